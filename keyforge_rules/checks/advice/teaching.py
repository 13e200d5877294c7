"""Refusals that teach: the part not understood, what it seems to be, and how the language says that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.reading import sentences_of
from keyforge_rules.checks.advice.fixes import safe_fix
from keyforge_rules.checks.advice.parts import Part, parts_not_understood
from keyforge_rules.checks.advice.phrasebook import Cue, Lesson, phrasebook, stems_of
from keyforge_rules.checks.findings import Finding
from keyforge_rules.text.parsing.earley import TooComplexError
from keyforge_rules.text.words.lexicon import Word

_UNPARSED = ("unknown-word", "unknown-phrase")
LESSON_FOR_CODE: dict[str, str | None] = {
    "unknown-word": None,
    "unknown-phrase": None,
    "unused-word": None,
    "unsupported-phrase": None,
    "ambiguous": "a long sentence",
    "unbound-reference": "a reference",
    "missing-label": "a label",
    "missing-duration": "a duration",
}
"""The errors that get a lesson, and the one that each always gets."""
_MOST_SENTENCES, _LONGEST_SEARCHED = 6, 45
_MOST_LESSONS, _EXAMPLES_EACH, _LEAST_EXAMPLES = 4, 3, 6
_WEIGHT_OF_A_KIND = 5.0  # as much as a cue of one rare word
_SHARE_ELSEWHERE, _SHARE_OF_THE_BEST = 0.5, 0.45


def with_advice(card: Card, findings: Sequence[Finding]) -> list[Finding]:
    """The findings, with a fix or with lessons on the first error of each refused sentence."""
    advised = list(findings)
    for words, places in [*_faulty_sentences(card, findings)][:_MOST_SENTENCES]:
        if open_places := [place for place in places if findings[place].suggestion is None]:
            try:
                faults = [findings[place] for place in open_places]
                advised[open_places[0]] = _advised(card, words, faults, has_typos=open_places != places)
            except TooComplexError:
                continue
    return advised


def _faulty_sentences(card: Card, findings: Sequence[Finding]) -> Iterator[tuple[list[Word], list[int]]]:
    """Each sentence with errors that get a lesson, and their places among the findings."""
    for sentence in sentences_of(card, card.text):
        own = [word.span for word in sentence.label + sentence.words if word.role("QUOTATION") is None]
        places = [
            place
            for place, finding in enumerate(findings)
            if finding.code in LESSON_FOR_CODE and any(span.start <= finding.start < span.end for span in own)
        ]
        if places and sentence.words:
            yield sentence.words, places


def _advised(card: Card, words: Sequence[Word], faults: Sequence[Finding], *, has_typos: bool) -> Finding:
    fault = faults[0]
    searched = fault.code in _UNPARSED and not has_typos and len(words) <= _LONGEST_SEARCHED
    if searched and fault.code == "unknown-phrase" and (fix := safe_fix(card, words)):
        return fix
    parts, is_all = (
        parts_not_understood(words) if searched else ([_marked_by(one, words) for one in faults], False)
    )
    stems = stems_of(word.text if word.role("NUMBER") is None else "0" for word in words)
    lessons = _lessons(stems, parts, LESSON_FOR_CODE[fault.code])
    if searched:
        named = [_named(part, words, card.text, stems) for part in parts]
        if fault.code == "unknown-phrase":
            fault = Finding(
                fault.code, "", words[parts[0].first].span.start, words[parts[-1].last - 1].span.end
            )
        elif len(parts) == 1 and parts[0].last - parts[0].first == 1:  # the word has been named already
            named = [named[0].partition(" is not understood.")[2].strip()]
        said = [fault.message, *named, "The rest of the sentence is understood." if is_all else ""]
        fault = fault._replace(message=" ".join(filter(None, said)))
    focus = [word for part in parts for word in stems[part.first : part.last]]
    return fault._replace(message="\n".join([fault.message, *_taught(lessons, stems, focus)]))


def _marked_by(fault: Finding, words: Sequence[Word]) -> Part:
    places = [place for place, word in enumerate(words) if fault.start <= word.span.start < fault.end] or [0]
    return Part(places[0], places[-1] + 1)


def _named(part: Part, words: Sequence[Word], text: str, stems: Sequence[str]) -> str:
    """A sentence or two that name the part, and its kind or else its topic."""
    typed = " ".join(text[words[part.first].span.start : words[part.last - 1].span.end].split()).strip(", ")
    if part.misplaced:
        return f'"{typed}" is {part.kind}, but the language cannot put one here.'
    cues = [cue for cue in phrasebook().cues_in(stems) if _touches(cue, part)]
    topic = f"about {max(cues, key=lambda cue: cue.weight).lesson.title}" if cues else None
    seems = part.kind or topic
    return f'"{typed}" is not understood.' + (f" It seems to be {seems}." if seems else "")


def _touches(cue: Cue, part: Part) -> bool:
    return cue.first < part.last and part.first < cue.last


def _lessons(stems: Sequence[str], parts: Sequence[Part], always: str | None) -> list[Lesson]:
    """The lessons with the most telling cues, those in a faulty part first; and those on the parts' kinds."""
    book = phrasebook()
    weights: dict[str, list[float]] = {part.kind: [_WEIGHT_OF_A_KIND] for part in parts if part.kind}
    for cue in book.cues_in(stems):
        share = 1 if any(_touches(cue, part) for part in parts) else _SHARE_ELSEWHERE
        weights.setdefault(cue.lesson.title, []).append(cue.weight * share)
    scores = Counter({title: max(each) + sum(each) / 10 for title, each in weights.items()}).most_common()
    telling = [title for title, score in scores if score >= scores[0][1] * _SHARE_OF_THE_BEST]
    return [book.lessons[title] for title in dict.fromkeys(filter(None, [always, *telling]))][:_MOST_LESSONS]


def _taught(lessons: Sequence[Lesson], stems: Sequence[str], focus: Sequence[str]) -> Iterator[str]:
    """Each lesson with its examples that are most like the sentence, and then the nearest of all others."""
    shown: set[str] = set()

    def fresh_examples(lesson: Lesson | None, most: int) -> tuple[str, ...]:
        nearest = phrasebook().nearest_examples(stems, focus, lesson)
        examples = [one for one in nearest if one not in shown][:most]
        shown.update(examples)
        return tuple(examples)

    for rank, lesson in enumerate(lessons):
        yield str(Lesson(lesson.title, lesson.advice, fresh_examples(lesson, _EXAMPLES_EACH - bool(rank))))
    others = fresh_examples(None, max(_LEAST_EXAMPLES - len(shown), 2))
    yield "\n  ".join(["With words like yours, these are understood:", *others])
