"""From the grammar's alternatives to drafts. Each module serves a grammar file, or one part of it."""

from keyforge_rules.text.building import (  # noqa: F401 - importing them registers their builders
    abilities,
    actions,
    amounts,
    changes,
    conditions,
    counters,
    descriptions,
    effects,
    events,
    lasting,
    player_statements,
    players,
    properties,
    references,
    selectors,
    triggers,
    verbs,
    words,
)
from keyforge_rules.text.building.registry import MisfitError, Phrase, build

__all__ = ["MisfitError", "Phrase", "build"]
