"""Which word a designer meant to type.

A word of English is never taken for a slip: "mills" is one letter from "kills", and means something else.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from keyforge_rules.text.parsing import earley
from keyforge_rules.text.parsing.parser import parse, terminals_of
from keyforge_rules.text.vocabulary import Vocabulary
from keyforge_rules.text.words.lexicon import Lexicon, Word, known_words
from keyforge_rules.text.words.sentences import passage_of
from keyforge_rules.text.words.spelling import distance, nearest, stem
from keyforge_rules.text.words.timing_labels import LABEL_WORDS
from keyforge_rules.text.words.tokens import tokens_of

_MOST_TRIED = 12
_LONGEST_TRIED = 40
_SHORT, _LONG = 3, 7  # a short word may have a letter lost or two swapped; a long one, two slips
_OBSCURE = 50  # the frequency that the dictionary gives to a word that it has never met
_PREFIXES = ("un", "re", "de", "non", "pre", "dis", "mis")
_OTHER_SPELLINGS = frozenset(("aember", "star", "alliance", *LABEL_WORDS))
_CONFUSED = {
    "form": "from",
    "loose": "lose",
    "looses": "loses",
    "there": "their",
    "then": "than",
    "steel": "steal",
}
"""The few English words that are only ever misspellings, where card text has no use for them."""


def is_english(word: str) -> bool:
    """Whether the dictionary has the word, or it is one of ours with a prefix, as "unexhaust" is."""
    made_up = any(
        word.removeprefix(prefix) in known_words() for prefix in _PREFIXES if word.startswith(prefix)
    )
    return made_up or word in _dictionary()


@cache
def _dictionary() -> Mapping[str, int]:
    """English words, with how often each occurs in a large body of text."""
    from spellchecker import SpellChecker  # takes a third of a second, so only a refusal pays for it

    return SpellChecker().word_frequency.dictionary


def corrections(words: Sequence[Word], place: int, *, thorough: bool = True) -> list[str]:
    """The known words, each of another meaning, that the word at this place may be a slip for.

    If `thorough`, they are tried in the sentence, and only those that fit best are given.
    """
    typed = words[place].text
    if typed in _CONFUSED:
        return [one for one in [_CONFUSED[typed]] if thorough and _parses(_with_word(words, place, one))]
    near = nearest(typed, known_words() | _OTHER_SPELLINGS, 1 if len(typed) < _LONG else 2)
    near = [one for one in near if distance(typed, one) == distance(typed, near[0])][:_MOST_TRIED]
    if len(typed) <= _SHORT:
        near = [one for one in near if len(one) > len(typed) or sorted(one) == sorted(typed)]
    if not near or typed in near:
        return []
    if is_english(typed):  # but "paly" is more likely "play" than a term of heraldry
        is_obscure = 0 < _dictionary().get(typed, 0) <= _OBSCURE
        near = [one for one in near if is_obscure and sorted(one) == sorted(typed)]
    if thorough and len(near) > 1:
        trials = {one: _with_word(words, place, one) for one in near}
        whole = [one for one in near if _parses(trials[one])]
        near = whole or [one for one in near if _gets_past(trials[one], place)] or near
    return list({stem(one): one for one in reversed(near)}.values())[::-1]


def _with_word(words: Sequence[Word], place: int, word: str) -> tuple[Word, ...]:
    others = Lexicon("", Vocabulary()).words(tokens_of(word))
    return (*words[:place], *(replace(one, span=words[place].span) for one in others), *words[place + 1 :])


def _parses(words: tuple[Word, ...]) -> bool:
    sentences = passage_of(words, []).sentences  # a mended label is no longer part of the sentence
    try:
        return len(words) <= _LONGEST_TRIED and all(
            one.words and parse(tuple(one.words)) for one in sentences
        )
    except earley.TooComplexError:
        return False


def _gets_past(words: tuple[Word, ...], place: int) -> bool:
    return place < _LONGEST_TRIED and earley.stuck_at([*map(terminals_of, words[: place + 1])]) > place
