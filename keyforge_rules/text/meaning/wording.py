"""The words behind a draft, for the checks that depend on how a thing was said and not only on what."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.text.labels import end_of, start_of
from keyforge_rules.text.trees import nodes_in
from keyforge_rules.text.words.lexicon import Word

EVERY = frozenset(("each", "every", "all", "both"))
_BEFORE_A_PHRASE = frozenset(
    ("to", "on", "under", "beneath", "from", "with", "between", "and", "or", ",", "if")
)
_OPENING_A_PHRASE = (EVERY | _BEFORE_A_PHRASE).union(
    ("the", "a", "an", "any", "another", "no", "of", "your", "their", "its", "'s", ".", ":", "then", "turn")
)
_LONGEST_OPENING = 5
LEADING_ON = frozenset(("then", "now", "afterward", "afterwards", "after", "next", "finally", "lastly"))
_TESTING = frozenset(("if", "unless", "provided", "providing", "long"))
_TYPED_WORD = re.compile(r"\w+|,")


class Wording(NamedTuple):
    """A text's words as the parser got them, and the place at which each sentence starts."""

    words: Sequence[Word]
    sentence_starts: Sequence[int]
    typed: str

    def typed_from(self, node: fx.Node) -> str:
        """What was typed from the node's first word to the end of that sentence, idle words and all."""
        start = first_word(node)
        rest = "" if start is None else self.typed[self.words[start].span.start :]
        return re.split(r"[.\n]", rest.lower(), maxsplit=1)[0]

    def typed_before(self, node: fx.Node) -> str:
        """What was typed from the start of the sentence up to the node's first word, idle words and all."""
        start = first_word(node)
        said = "" if start is None else self.typed[: self.words[start].span.start]
        return re.split(r"[.\n]", said.lower())[-1]

    def typed_around(self, node: fx.Node) -> tuple[list[str], list[str]]:
        """The words and commas that were typed in its sentence before the node, and those from it on."""
        return _TYPED_WORD.findall(self.typed_before(node)), _TYPED_WORD.findall(self.typed_from(node))

    def around_the_if_of(self, effect: fx.Effect) -> tuple[list[str], list[str]]:
        """What was typed before the "if" that governs the effect, and what was typed as its test."""
        before, after = self.typed_around(effect)
        if "if" not in before:
            return before, after[after.index("if") :] if "if" in after else []
        at = len(before) - 1 - before[::-1].index("if")
        test = before[at:]
        if "," in test:  # in "if …, then draw", "then" only opens the effect
            return before[:at], test[: len(test) - 1 - test[::-1].index(",")]
        return before[:at], test[:-1] if test[-1] == "then" else test

    def leads_on(self, effect: fx.Effect) -> bool:
        """Whether its sentence opens with a word of time, as "then", "after that" and "you may then" do."""
        opening = _TYPED_WORD.findall(f"{self.typed_before(effect)} {self.typed_from(effect)}")[:3]
        return "then" in opening or not LEADING_ON.isdisjoint(opening[:1])

    def has_closing_test(self, effect: fx.Effect) -> bool:
        """Whether the effect's condition comes after it, in its sentence."""
        said, rest = self.sentence_of(effect), self.rest_of_sentence(effect)
        return _TESTING.isdisjoint(said[: len(said) - len(rest)]) and not _TESTING.isdisjoint(rest)

    def rest_of_sentence(self, node: fx.Node) -> list[str]:
        """The words from the node's first to the end of that sentence."""
        if (start := first_word(node)) is None:
            return []
        opening = self.sentence_starts[bisect_right(self.sentence_starts, start) - 1]
        return self.sentence_of(node)[start - opening :]

    def between(self, start: int, end: int) -> list[str]:
        """The words from one place up to another."""
        return [word.text for word in self.words[max(start, 0) : max(end, 0)]]

    def of(self, node: fx.Node) -> list[str]:
        """The node's own words."""
        return self.between(start_of(node.label or 0), end_of(node.label or 0))

    def sentence_of(self, node: fx.Node) -> list[str]:
        """All the words of the sentence in which the node begins."""
        if (start := first_word(node)) is None:
            return []
        following = bisect_right(self.sentence_starts, start)
        ends = [*self.sentence_starts[following : following + 1], len(self.words)]
        return self.between(self.sentence_starts[following - 1], ends[0])

    def is_definite(self, description: fx.Each) -> bool:
        """Whether the last determiner before its noun is "the"."""
        noun = start_of(description.label or 0)
        before = reversed(self.between(noun - _LONGEST_OPENING, noun + 1))
        return next((word for word in before if word in _OPENING_A_PHRASE), None) == "the"

    def determiners_of(self, cards: fx.Cards) -> set[str]:
        """The words that lead up to its noun, such as "each of its"."""
        end = end_of(cards.label or 0)
        said: set[str] = set()
        for word in reversed(self.between(end - 1 - _LONGEST_OPENING, end)):
            if word in _BEFORE_A_PHRASE:
                break
            said.add(word)
        return said


def first_word(node: fx.Node) -> int | None:
    """The place of the first word that any part of it came from."""
    return min(
        (start_of(one.label) for one in nodes_in(node) if one.label and end_of(one.label)), default=None
    )
