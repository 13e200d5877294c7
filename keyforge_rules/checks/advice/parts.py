"""Which part of a refused sentence is not understood, and what kind of phrase belongs there.

The part is the shortest run of words that, left out or swapped for a plain phrase of some kind, lets the
rest be read. The sentence so mended is never shown, since it means something else.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from keyforge_rules.text.parsing import earley
from keyforge_rules.text.parsing.parser import parse, terminals_of
from keyforge_rules.text.vocabulary import Vocabulary
from keyforge_rules.text.words.lexicon import Lexicon, Word
from keyforge_rules.text.words.tokens import tokens_of

# The kinds of phrase, by the titles of their lessons in the phrasebook, and plain phrases of each.
STAND_INS = {
    "a verb": ("stuns", "stun"),
    "a choice of cards": ("a creature", "creature"),
    "a player": ("your opponent",),
    "an amount": ("2", "2 amber", "2 cards", "the number of creatures"),
    "a pile": ("your hand", "hand"),
    "a condition": ("the tide is high",),
    "a trigger": ("a creature reaps",),
    "an instruction": ("draw a card",),
    "a constant ability": ("cannot reap", "creatures cannot reap"),
}
# For each kind that a sentence can do without: a beginning that a phrase of the kind completes.
FRAMES = {
    "a duration": "creatures cannot reap",
    "a count": "draw a card",
    "a description of cards": "destroy each creature",
}
# The words that open a clause at the front of a sentence, and its kind.
_FRONTED = {
    **dict.fromkeys(("if", "unless", "while"), "a condition"),
    **dict.fromkeys(("after", "when", "whenever", "before", "at"), "a trigger"),
    **dict.fromkeys(("until", "during"), "a duration"),
}
_CLAUSES = ("an instruction", "a constant ability")
_MOST_TRIED = 120
_NEAR = 2  # a part may begin or end this near to the faulty word, or further off where a clause does
_BEFORE_A_CLAUSE = frozenset({",", "and", "or", "then", "may", *_FRONTED})
_AFTER_A_PHRASE = _BEFORE_A_CLAUSE | {"for", "to", "from", "instead", "on", "into", "this"}
_OPEN_A_PHRASE = _AFTER_A_PHRASE | {"a", "an", "the", "each", "all", "your", "that", "with", "you"}


class Part(NamedTuple):
    """The words `first` up to `last` of a sentence."""

    first: int
    last: int
    kind: str | None = None
    misplaced: bool = False
    """Whether it is a good phrase of its kind, and only out of place."""


def parts_not_understood(words: Sequence[Word]) -> tuple[list[Part], bool]:
    """The parts of a sentence that does not parse, and whether all the rest is known to be understood."""
    if part := _one_part(words):
        return [part], True
    comma = next((place for place, word in enumerate(words[:-1]) if word.text == ","), 0)
    if not comma:
        at = stuck_at(words)
        return [Part(0 if at <= _NEAR or at == len(words) else at, len(words))], False
    head, tail = tuple(words[:comma]), tuple(words[comma + 1 :])
    parts = []
    if not parses(
        completed := (
            *head,
            *words_of(", then" if head[0].text not in _FRONTED else ","),
            *words_of("draw a card"),
        )
    ):
        found = _one_part(completed)
        parts.append(found if found and found.last <= comma else Part(0, comma, _FRONTED.get(head[0].text)))
    if not parses(tail):
        later = parts_not_understood(tail)[0]
        parts += [one._replace(first=one.first + comma + 1, last=one.last + comma + 1) for one in later]
    return parts or [Part(0, len(words))], False


def _one_part(words: Sequence[Word]) -> Part | None:
    for first, last, kind, stand_in in islice(_trials(words), _MOST_TRIED):
        if parses((*words[:first], *stand_in, *words[last:])):
            return _part(words, first, last, kind)
    return None


def _part(words: Sequence[Word], first: int, last: int, kind: str | None) -> Part:
    """The run of words, for which a phrase of this kind could stand, or with no kind, nothing at all."""
    fronted = None if any(word.text == "," for word in words[:first]) else _FRONTED.get(words[0].text)
    if kind in _CLAUSES:  # "after you draw a card" is made of an instruction's words, too
        return Part(first, last, fronted or kind, misplaced=not fronted and parses(tuple(words[first:last])))
    framed = None if kind else _kind_by_frame(words[first:last])
    return Part(first, last, kind or framed, misplaced=framed is not None)


def _trials(words: Sequence[Word]) -> Iterator[tuple[int, int, str | None, tuple[Word, ...]]]:
    """Each run of words around the faulty one, the shortest first, with what could stand in for it."""
    expected: dict[int, frozenset[str]] = {}
    for first, last in sorted(_runs(words), key=lambda run: run[1] - run[0]):
        yield first, last, None, ()
        if first not in expected:
            expected[first] = earley.where_stuck([*map(terminals_of, words[:first])]).expected
        for kind, phrases in STAND_INS.items() if words[first].text not in _BEFORE_A_CLAUSE else ():
            fitting = (one for one in map(words_of, phrases) if terminals_of(one[0]) & expected[first])
            sized = (
                one for one in fitting if len(one) > 1 or last - first <= (1 if kind == "a verb" else _NEAR)
            )
            yield from ((first, last, kind, stand_in) for stand_in in sized)


def _runs(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """The runs that take in the faulty word and every unknown one, and have no comma inside."""
    texts, at = [word.text for word in words], min(stuck_at(words), len(words) - 1)
    until = max([at, *(place for place, word in enumerate(words) if not terminals_of(word))]) + 1
    for first in range(at + 1):
        if at - first <= _NEAR or texts[first] in _OPEN_A_PHRASE or texts[first - 1] in _BEFORE_A_CLAUSE:
            for last in range(until, len(words) + 1):
                ends = last == len(words) or last - until < _NEAR or texts[last] in _AFTER_A_PHRASE
                if ends and last - first < len(words) and "," not in texts[first + 1 : last - 1]:
                    yield first, last


def _kind_by_frame(part: Sequence[Word]) -> str | None:
    if part[0].text not in ("until", "for", "during", "this", "with", "that", "without"):
        return None
    return next((kind for kind, frame in FRAMES.items() if parses((*words_of(frame), *part))), None)


def stuck_at(words: Sequence[Word]) -> int:
    """The place of the first word that no sentence could have there; or the length, if all could."""
    return earley.stuck_at([*map(terminals_of, words)])


def parses(words: tuple[Word, ...]) -> bool:
    """Whether the words make a sentence."""
    try:
        return bool(words) and bool(parse(words))
    except earley.TooComplexError:
        return False


@lru_cache(maxsize=256)
def words_of(phrase: str) -> tuple[Word, ...]:
    """A phrase of the game's own words, as the parser sees it."""
    return tuple(Lexicon("", Vocabulary()).words(tokens_of(phrase)))
