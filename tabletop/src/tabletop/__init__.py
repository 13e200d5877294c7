"""Referees for two tabletop games: `tabletop.saga` and `tabletop.gears`."""

from tabletop._errors import TabletopError

__all__ = ["TabletopError"]
