"""Checks on what the pending decision offers."""

from __future__ import annotations

from collections.abc import Iterator

from keyforge_rules.catalog.names import search_key
from keyforge_rules.scenarios import schema
from keyforge_rules.scenarios.expectations.sight import (
    Check,
    Mismatch,
    Sight,
    filled,
    written,
)
from keyforge_rules.scenarios.naming import Names, Phrase
from keyforge_rules.scenarios.nodes import Node


def options_check(node: Node, known: Names, key: str) -> Check:
    """That the pending decision offers exactly these `options`, or that one `can` or `cannot` pick them."""
    entries = node.items() if key == "options" else filled(node, node.items())
    phrases = [known.phrase(entry, offered=key != "cannot") for entry in entries]

    def check(sight: Sight) -> Iterator[Mismatch]:
        state, decision = sight.state, sight.state.decision
        options = decision.options if decision else ()
        meant = [sight.roster.matching(state, phrase, decision) if decision else [] for phrase in phrases]
        wrong: list[Phrase] = [
            phrase
            for phrase, found in zip(phrases, meant, strict=True)
            if bool(found) == (key == "cannot") or _out_of_place(phrase, sight)
        ]
        if wrong or (key == "options" and {one for found in meant for one in found} != set(options)):
            listed = written([phrase.text for phrase in (phrases if key == "options" else wrong)])
            expected = {"can": f"{listed} among them", "cannot": f"such a decision without {listed}"}
            actual = written(sight.roster.labels(state, decision) if decision else [])
            yield Mismatch(node, "the options", expected.get(key, listed), actual)

    return check


def _out_of_place(phrase: Phrase, sight: Sight) -> bool:
    """Whether a decision of this kind could never offer it, so that its absence proves nothing."""
    decision = sight.state.decision
    is_move = phrase.verb in schema.CARD_MOVES or phrase.key in map(search_key, schema.PLAIN_MOVES)
    if decision is None:
        return False
    if decision.kind == "house":
        return phrase.key not in map(search_key, sight.roster.names.layout.houses())
    return is_move != (decision.kind == "move")
