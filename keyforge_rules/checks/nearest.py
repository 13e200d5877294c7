"""For a sentence that cannot be read, the nearest wordings that can. Each is tried before it is offered."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator, Sequence

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.reading import read_as
from keyforge_rules.checks.findings import Finding, offset_of
from keyforge_rules.checks.phrasebook import translations
from keyforge_rules.checks.rereading import sentences_in
from keyforge_rules.text.parsing import earley
from keyforge_rules.text.parsing.parser import parse, terminals_of
from keyforge_rules.text.parsing.productions import is_literal, spellings
from keyforge_rules.text.words.lexicon import Word, known_words
from keyforge_rules.text.words.sentences import Sentence
from keyforge_rules.text.words.spelling import nearest

_MENDED = ("unknown-word", "unknown-phrase")
_MOST_OFFERED, _MOST_SENTENCES, _MOST_TRIED, _LONGEST, _FEW_CHOICES = 3, 4, 80, 45, 10
_SECONDS = 1.5  # only text built to be slow gets near this; the count of tries bounds the rest
_COMMON = (
    *("a", "the", "to", "of", "from", "on", "in", "your", "each", "for", "and", "with", ","),
    *(
        "creature",
        "creatures",
        "card",
        "cards",
        "amber",
        "damage",
        "power",
        "pile",
        "turn",
        "is",
        "it",
        "you",
    ),
)
_QUESTION = re.compile(r': did you mean ".*"\?$')


def with_nearest_wordings(card: Card, findings: Sequence[Finding]) -> list[Finding]:
    """The findings, with suggestions that make their sentence read, and without those that would not."""
    mended = list(findings)
    if not any(finding.code in _MENDED for finding in findings):
        return mended
    mender = _Mender(card)
    faulty = [(one, here) for one in sentences_in(card, card.text) if (here := _faults_in(one, findings))]
    for sentence, here in faulty[:_MOST_SENTENCES]:
        numeric = any(
            card.text[findings[i].start : findings[i].end].isdigit() and findings[i].code == "unknown-word"
            for i in here
        )
        if len(sentence.words) <= _LONGEST and not numeric:
            for index, finding in zip(here, mender.mend(sentence, [findings[i] for i in here]), strict=True):
                mended[index] = finding
    return mended


def _faults_in(sentence: Sentence, findings: Sequence[Finding]) -> list[int]:
    own = [word.span for word in sentence.words if word.role("QUOTATION") is None]
    return [
        index
        for index, finding in enumerate(findings)
        if finding.code in _MENDED and any(span.start <= finding.start < span.end for span in own)
    ]


class _Mender:
    def __init__(self, card: Card) -> None:
        self.card = card
        self.deadline = time.process_time() + _SECONDS

    def mend(self, sentence: Sentence, faults: list[Finding]) -> list[Finding]:
        start, end = sentence.words[0].span.start, sentence.words[-1].span.end
        typed = corrected = self.card.text[start:end]
        for fault in sorted(faults, key=lambda one: -one.start):
            corrected = (
                fault._replace(start=fault.start - start, end=fault.end - start).applied_to(corrected)
                or corrected
            )
        translated = [_capitalised_like(typed, one) for one in translations(typed)]
        found = [one for one in translated if self._reads(one, start, end)][:1]
        if not found and corrected != typed and self._reads_in_place(corrected, start, end):
            return faults
        if not found and len(faults) == 1 and (respelt := self._respelt(faults[0], start, end)):
            return [respelt]
        if time.process_time() > self.deadline:
            return faults
        for _, wording in zip(
            range(0 if found else _MOST_TRIED), self._edits([typed, *translated][-1]), strict=False
        ):
            wording = _capitalised_like(typed, wording)
            if len(found) < _MOST_OFFERED and wording not in found and self._reads(wording, start, end):
                found.append(wording)
        first, *rest = (fault._replace(suggestion=None) for fault in faults)
        if found:
            first = self._offering(first, found, start, end)
            rest = [fault._replace(message=_QUESTION.sub(".", fault.message)) for fault in rest]
        return [first, *rest]

    def _respelt(self, fault: Finding, start: int, end: int) -> Finding | None:
        """An unknown word's fault with another near word, where the nearest does not fit."""
        text = self.card.text
        typed = text[fault.start : fault.end]
        for word in nearest(typed.lower(), known_words(), 1) if fault.code == "unknown-word" else ():
            word = _capitalised_like(typed, word)
            if self._reads_in_place(text[start : fault.start] + word + text[fault.end : end], start, end):
                return fault._replace(
                    message=f'Unknown word "{typed}": did you mean "{word}"?', suggestion=word
                )
        return None

    def _offering(self, fault: Finding, wordings: list[str], start: int, end: int) -> Finding:
        """The fault, widened just enough to take in all that the first wording changes."""
        typed, best = self.card.text[start:end], wordings[0]
        same_start = min(_alike_for(typed, best), fault.start - start)
        same_end = _alike_for(typed[same_start:][::-1], best[same_start:][::-1])
        same_end = max(min(same_end, end - fault.end), 0)
        while same_start and typed[same_start - 1].isalnum():
            same_start -= 1
        while same_end and typed[-same_end].isalnum():
            same_end -= 1
        heading = (
            "The nearest wording that works:" if len(wordings) == 1 else "The nearest wordings that work:"
        )
        listed = "".join(f"\n  {' '.join(wording.split())}." for wording in wordings)
        cause = _QUESTION.sub(".", fault.message).partition(" If it is the card's own name")[0]
        suggestion = best[same_start : len(best) - same_end]
        return Finding(
            fault.code, f"{cause} {heading}{listed}", start + same_start, end - same_end, suggestion
        )

    def _reads(self, wording: str, start: int, end: int) -> bool:
        if time.process_time() > self.deadline:
            return False
        sentences = sentences_in(self.card, wording)
        try:
            if not (sentences and sentences[0].words and parse(tuple(sentences[0].words))):
                return False
        except earley.TooComplexError:
            return False
        return self._reads_in_place(wording, start, end)

    def _reads_in_place(self, wording: str, start: int, end: int) -> bool:
        if time.process_time() > self.deadline:
            return False
        text = self.card.text[:start] + wording + self.card.text[end:]
        for one in read_as(self.card, text).diagnostics:
            at = offset_of(text, one.line, one.column)
            if (
                (one.severity == "error" or one.code == "agreement")
                and at < start + len(wording)
                and at + one.length > start
            ):
                return False
        return True

    def _edits(self, text: str) -> Iterator[str]:
        """Small changes near where the sentence stops making sense, those that keep the most first."""
        words = next((sentence.words for sentence in sentences_in(self.card, text)), [])
        at, next_words = _stuck(words)
        typed = [text[word.span.start : word.span.end] for word in words]

        def edited(first: int, last: int, *new: str) -> str:
            before = text[: words[first - 1].span.end] if first else ""
            after = text[words[last].span.start :] if last < len(words) else ""
            return re.sub(r" (?=,|['’]s\b)", "", " ".join(filter(None, [before, *new, after])))

        near = [place for place in (at, at - 1, at + 1) if 0 <= place < len(words)]
        yield from (
            edited(place, place + 2, typed[place + 1], typed[place]) for place in near if typed[place + 1 :]
        )
        yield from (edited(at, at, word) for word in next_words)
        yield from (edited(place, place + 1) for place in near if words[place].text in _COMMON)
        yield from (edited(at, at + 1, word) for word in next_words if at < len(words))
        earlier_words = _stuck(words[: at - 1])[1] if at else []
        yield from (edited(at - 1, at - 1, word) for word in earlier_words)
        for length in range(1, len(words) // 2 + 1):
            firsts = range(max(at - length + 1, 0), min(at, len(words) - length) + 1)
            yield from (edited(first, first + length) for first in [*reversed(firsts)][:3])


def _stuck(words: Sequence[Word]) -> tuple[int, list[str]]:
    """Where the words stop making sense, and the likeliest words that could stand there."""
    try:
        stuck = earley.where_stuck([terminals_of(word) for word in words])
    except earley.TooComplexError:
        return len(words), []
    literals = sorted(filter(is_literal, stuck.expected))
    possible = {word for literal in literals for word in spellings(literal)}
    choices = [word for word in _COMMON if word in possible]
    if len(literals) <= _FEW_CHOICES:
        choices += [next(spellings(literal)) for literal in literals]
    choices += ["1"] * ("NUMBER" in stuck.expected)
    return stuck.at, [word.replace("amber", "æmber") for word in dict.fromkeys(choices)]


def _alike_for(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


def _capitalised_like(typed: str, wording: str) -> str:
    return wording[:1].upper() + wording[1:] if typed[:1].isupper() else wording
