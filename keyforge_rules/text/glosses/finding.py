"""Finding the glosses of `grammar/glosses.txt` in a sentence, and the sentence that is left without them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from keyforge_rules._files import bundled
from keyforge_rules.text.diagnostics import Span
from keyforge_rules.text.glosses.borrowed import spelled_out
from keyforge_rules.text.reminders import explains_a_keyword
from keyforge_rules.text.words.idioms import lines_of, pattern_of
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.rewording import spelled
from keyforge_rules.text.words.word_patterns import Pattern

_MARKS = frozenset((",", ";", ":", "-"))
_JOINTS = _MARKS | {"and", "so", "but"}
_LEAD_INS = (("which", "means"), ("that", "is", ","), ("in", "other", "words"), ("meaning",), ("ie",))
_NEED_NO_JOINT = frozenset(("even", "regardless", "by", "from", "for", "without", "at", "as", "no"))
_OPEN_A_TEST = frozenset(("if", "unless", "while", "when", "whenever", "after", "until"))
_CLOSERS = _MARKS | {")", "and", "then", "but", "so"}


class Gloss(NamedTuple):
    """Words that are true if any one of the `claims` is. A keyword's reminder makes none."""

    span: Span
    claims: tuple[str, ...]
    is_a_term: bool = False
    """Whether it is rather another game's term, which the words after it spell out."""


class Plainer(NamedTuple):
    """A sentence's words without these glosses. None are left of a sentence that is only a gloss."""

    words: list[Word]
    glosses: tuple[Gloss, ...]


class _Stretch(NamedTuple):
    """A gloss, and the words `start` to `end` that go with it."""

    start: int
    end: int
    gloss: Gloss


def plainer_wordings(words: Sequence[Word]) -> Iterator[Plainer]:
    """The ways to read a sentence that cannot be read as it is, with the fewest words set aside first.

    Brackets that hold no gloss are taken off, so that their words count as part of the rule.
    """
    if term := spelled_out(words):
        name = Gloss(term.span, (), is_a_term=True)
        yield Plainer(term.words, (name,))
        yield from (Plainer(one.words, (name, *one.glosses)) for one in plainer_wordings(term.words))
    found = _stretches(words)
    in_brackets = [one for one in found if _is_bracketed(words, one.start)]
    others = [one for one in found if one not in in_brackets]
    seen = [list(words)]
    for chosen in (in_brackets, *([*in_brackets, one] for one in others), found):
        gone = {place for one in chosen for place in range(one.start, one.end)}
        closers = {one.end for one in chosen if _closes(words, one)}
        left, closed_up = (_without(words, places) for places in (gone, gone | closers))
        for wording in (left, closed_up, _unbracketed(left)):
            if wording not in seen:
                seen.append(wording)
                yield Plainer(wording, tuple(one.gloss for one in chosen))


def glosses_that_are(words: Sequence[Word]) -> tuple[Gloss, ...]:
    """The glosses that make up all of these words, if any do."""
    return next((one.glosses for one in plainer_wordings(words) if not one.words), ())


@cache
def _patterns() -> tuple[tuple[str, Pattern], ...]:
    lines = (line.partition(": ") for _, line in lines_of(bundled("grammar") / "glosses.txt"))
    return tuple((claim, pattern_of(source)) for claim, _, source in lines if not claim.startswith(" "))


def _stretches(words: Sequence[Word]) -> list[_Stretch]:
    """The glosses from left to right, each as long as it can be."""
    said = spelled(words)
    claims: dict[tuple[int, int], list[str]] = {place: [] for place in _reminders(words)}
    for claim, pattern in _patterns():
        for start, end, _ in pattern.matches(said):
            if start < end and (end == len(said) or said[end] in _CLOSERS):
                claims.setdefault((start, end), []).append(claim)
    found: list[_Stretch] = []
    for start, end in sorted(claims, key=lambda place: (place[0], -place[1])):
        opening, free = _opening(said, start), found[-1].end if found else 0
        if opening is not None and start >= free:
            span = Span(words[start].span.start, words[end - 1].span.end)
            found.append(_Stretch(max(opening, free), end, Gloss(span, tuple(claims[start, end]))))
    is_whole = sum(one.end - one.start for one in found) == len(said)
    return [one for one in found if one.start or is_whole]


def _reminders(words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """The insides of brackets that explain the keyword before them."""
    said = [word.text for word in words]
    for start in (place + 1 for place, text in enumerate(said) if text == "("):
        end = said.index(")", start) if ")" in said[start:] else start
        if explains_a_keyword(words[start:end], words[: start - 1]):
            yield start, end


def _opening(said: list[str], start: int) -> int | None:
    """Where the words that set off a gloss begin. There is none if it could be part of something else."""
    at = start
    at -= next((len(one) for one in _LEAD_INS if tuple(said[max(at - len(one), 0) : at]) == one), 0)
    while at and said[at - 1] in _JOINTS:
        at -= 1
    if at == 0 or said[at - 1] == "(":
        return at
    clause = said[max((place for place in range(at) if said[place] in _MARKS), default=0) : at]
    clause = clause[: clause.index("until")] if clause[-1:] == ["turn"] and "until" in clause[1:] else clause
    is_aside = said[start] == "even" and at < start
    if _OPEN_A_TEST.intersection(clause) and not is_aside:  # it would be part of the test, or its result
        return None
    return at if at < start or said[start] in _NEED_NO_JOINT else None


def _is_bracketed(words: Sequence[Word], place: int) -> bool:
    said = [word.text for word in words[:place]]
    return said.count("(") > said.count(")")


def _closes(words: Sequence[Word], stretch: _Stretch) -> bool:
    """Whether the gloss stands between two commas, or two dashes."""
    marks = [word.text for word in (words[stretch.start], *words[stretch.end : stretch.end + 1])]
    return marks in ([",", ","], ["-", "-"])


def _without(sentence: Sequence[Word], places: set[int]) -> list[Word]:
    """The other words, but for any brackets that are left empty."""
    words = [word for place, word in enumerate(sentence) if place not in places]
    empty = [at for at in range(len(words) - 1) if (words[at].text, words[at + 1].text) == ("(", ")")]
    return [word for at, word in enumerate(words) if at not in empty and at - 1 not in empty]


def _unbracketed(words: list[Word]) -> list[Word]:
    """The words without brackets, unless those are what shows how far back their words reach."""
    said = [word.text for word in words]
    for place in (place for place, text in enumerate(said[:-1]) if text == "("):
        follows_several = not {"and", "or", "then"}.isdisjoint(said[:place])
        opening = said[place + 1]
        reaches_one_way = opening in ("and", "from", "with", "that") and said[-1] == ")"
        if (follows_several or opening in ("or", "then") or not opening.isalpha()) and not reaches_one_way:
            return words
    return [word for word in words if word.text not in ("(", ")")]
