"""From the grammar's alternatives to drafts. Each module here serves the grammar file of its name."""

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
    players,
    properties,
    selectors,
    verbs,
    words,
)
from keyforge_rules.text.building.registry import MisfitError, Phrase, build

__all__ = ["MisfitError", "Phrase", "build"]
