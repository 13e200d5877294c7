"""From the grammar's alternatives to drafts. Each module serves a grammar file, or one part of it."""

from keyforge_rules.text.building import (  # noqa: F401 - importing them registers their builders
    abilities,
    actions,
    amber,
    amounts,
    battleline,
    chance,
    changes,
    conditions,
    counters,
    damage,
    deeds,
    descriptions,
    effects,
    ellipsis,
    events,
    harm,
    history,
    lasting,
    piles,
    player_statements,
    players,
    properties,
    ranges,
    references,
    replacements,
    selectors,
    triggers,
    turn,
    verbs,
    words,
)
from keyforge_rules.text.building.registry import Mark, MisfitError, Phrase, build

__all__ = ["Mark", "MisfitError", "Phrase", "build"]
