"""Faults of words that parse well enough, but that the publisher would not print today."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from keyforge_rules.text.diagnostics import Fault, Span
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.sentences import Sentence
from keyforge_rules.text.words.timing_labels import is_borrowed

_REPLACED = {
    ("sacrifice",): "destroy",
    ("each", "time"): "after",
    ("trigger", "this", "effect", "again"): "repeat this effect",
    ("beneath",): "under",
}
_UNOFFICIAL = {
    ("create",): "make",
    ("creates",): "makes",
    ("exchange", "control"): "swap control",
    ("kill",): "destroy",
    ("dies",): "is destroyed",
}
_OLD_PHRASES = _REPLACED | _UNOFFICIAL
_OLD_OPENINGS = frozenset(("splash", *(phrase[0] for phrase in _OLD_PHRASES)))
_DONE_OR_SUFFERED = frozenset(("attacked", "fought", "moved", "healed", "flipped", "readied"))
_IN_A_LIST_OF_TYPES = frozenset((",", "and", "or", "/", "creature", "artifact", "upgrade", "action"))
_COUNTED_NOUNS = frozenset(
    noun + ending
    for noun in ("card", "creature", "artifact", "upgrade", "chain", "counter")
    for ending in ("", "s")
)


def warnings_for(sentence: Sentence) -> Iterator[Fault]:
    """Outdated wordings, slips of agreement and unclear short forms in a sentence that parses."""
    if sentence.timings and is_borrowed(sentence.label):
        names = (f"after {one}" if one in ("reap", "fight") else one for one in sentence.timings)
        printed = "/".join(names).title()
        message = f'In the game\'s own words, this is read as "{printed}:".'
        yield Fault("loose-wording", message, Span(sentence.label[0].span.start, sentence.label[-1].span.end))
    else:
        yield from _old_labels(sentence.label)
    yield from _old_phrases(sentence.words)
    yield from _is_or_has(sentence.words)
    for number, noun in pairwise(sentence.words):
        if number.token.typed == noun.token.typed == "A":
            yield Fault(
                "ambiguous", 'This may be one æmber, or two. Write the number, as in "2A".', noun.span
            )
        if noun.text not in _COUNTED_NOUNS:
            continue
        count = 1 if number.text in ("a", "an") else number.role("NUMBER")
        if count is not None and noun.role("NAME") is None:
            right = noun.text.removesuffix("s") + ("" if count == 1 else "s")
            if right != noun.text and not _is_adjective(noun, sentence.words):
                yield Fault(
                    "agreement",
                    f'"{number.token.typed} {noun.token.typed}" does not agree.',
                    noun.span,
                    right,
                )


def _is_or_has(words: Sequence[Word]) -> Iterator[Fault]:
    """In "if it's attacked this turn", it may have attacked, or be attacked."""
    for at, word in enumerate(words[1:], 1):
        if word.text in _DONE_OR_SUFFERED and words[at - 1].text in ("is", "'s"):
            short = words[at - 1].text == "'s" or words[at - 1].span == words[at - 2].span
            if short and [one.text for one in words[at + 1 : at + 3]] == ["this", "turn"]:
                yield Fault("ambiguous", 'This may be "is", or "has". Write it out.', words[at - 1].span)


def _is_adjective(noun: Word, words: Sequence[Word]) -> bool:
    """Whether it comes before "cards", alone or in a list: "2 creature or artifact cards"."""
    later = (one.text for one in words if one.span.start > noun.span.start)
    return next((text for text in later if text not in _IN_A_LIST_OF_TYPES), "") == "cards"


def _old_labels(label: Sequence[Word]) -> Iterator[Fault]:
    for place, word in enumerate(label):
        if word.text in ("reap", "fight") and (place == 0 or label[place - 1].text == "/"):
            newer = f"After {word.text.capitalize()}"
            yield Fault(
                "outdated-wording", f'"{word.token.typed}" is now written "{newer}".', word.span, newer
            )


def _old_phrases(words: Sequence[Word]) -> Iterator[Fault]:
    texts = [word.text for word in words]
    for place, word in enumerate(words):
        if word.text not in _OLD_OPENINGS:
            continue
        if word.token.typed.lower() == "attacco" and place + 1 < len(words):
            span = Span(word.span.start, words[place + 1].span.end)
            yield Fault(
                "outdated-wording", 'In English this keyword is "Splash-attack".', span, "Splash-attack"
            )
        for old, newer in _OLD_PHRASES.items():
            end = place + len(old)
            if tuple(texts[place:end]) == old and texts[end : end + 1] not in (
                ["against"],
                [")"],
                ["counter"],
                [],
            ):
                newer = newer.capitalize() if word.token.capitalised else newer
                span = Span(word.span.start, words[end - 1].span.end)
                when = "now" if old in _REPLACED else "officially"
                yield Fault(
                    "outdated-wording", f'"{" ".join(old)}" is {when} written "{newer.lower()}".', span, newer
                )
