"""Holding a parse to what idioms claim of it: that the words they wrote are a verb, a player, a duration."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from keyforge_rules.text.parsing import earley, forest
from keyforge_rules.text.parsing.earley import ForestNode
from keyforge_rules.text.parsing.parser import Parse, terminals_of
from keyforge_rules.text.words.rewording import Claim, Words


def upheld(found: Parse, words: Words, claims: Iterable[Claim]) -> Parse:
    """Those of the sentence's preferred readings in which every claim is true."""
    root = earley.forest_of([terminals_of(word) for word in words])
    for claim in claims:
        root = root and _Narrowing(claim).of(root, is_phrase=True)
    every = forest.readings(root, words).found.values() if root else ()
    drafts = [one.value for each in every for one in each]
    return replace(
        found,
        effects=tuple(one for one in found.effects if one in drafts),
        abilities=tuple(one for one in found.abilities if one in drafts),
    )


class _Narrowing:
    """Copies a parse forest, with only the derivations that have the phrase that is claimed."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.done: dict[ForestNode, ForestNode | None] = {}

    def of(self, node: object, *, is_phrase: bool) -> ForestNode | None:
        """The node narrowed, or None if nothing is left. One that is no phrase is the beginning of one."""
        kind, start, end = self.claim
        if not (isinstance(node, ForestNode) and node.start <= start and end <= node.end):
            return None
        if node not in self.done:
            fits = is_phrase and (kind.before or node.start == start) and (kind.after or node.end == end)
            narrowed = ForestNode(None, node.start, node.end)
            for rule, left, right in node.derivations:
                if fits and rule.production.name in kind.rules:
                    narrowed.add_family(None, rule, node.start, left, right)
                elif last := self.of(right, is_phrase=True):
                    narrowed.add_family(None, rule, node.start, left, last)
                elif beginning := self.of(left, is_phrase=False):
                    narrowed.add_family(None, rule, node.start, beginning, right)
            self.done[node] = narrowed if narrowed.derivations else None
        return self.done[node]
