"""Why a sentence does not parse, in a player's words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from keyforge_rules.effects import Ability
from keyforge_rules.text.diagnostics import Fault, Span
from keyforge_rules.text.parsing import earley
from keyforge_rules.text.parsing.parser import parse, terminals_of
from keyforge_rules.text.parsing.productions import is_literal, spellings
from keyforge_rules.text.vocabulary import Vocabulary
from keyforge_rules.text.words.lexicon import Lexicon, Word, known_words
from keyforge_rules.text.words.sentences import LABEL_WORDS
from keyforge_rules.text.words.spelling import distance, nearest
from keyforge_rules.text.words.tokens import tokens_of

_MOST_TRIED = 12
_MOST_LISTED = 6
_LONGEST_TRIED = 40
_LONGEST_LABEL = 9
_PRINTED = {"amber": "æmber", "staralliance": "Star Alliance", "ironyxrebels": "Ironyx Rebels"}
_CLASSES = {"NUMBER": "a number", "HOUSE": "a house", "TRAIT": "a trait", "QUOTATION": "a quoted ability"}
_PLAIN = frozenset(("aember", "star", "alliance", *LABEL_WORDS))


def faults_of(words: Sequence[Word], text: str, *, thorough: bool = True) -> list[Fault]:
    """Each unknown word; or else where the sentence stops making sense. `thorough` tries corrections out."""
    unknown = [place for place, word in enumerate(words) if not terminals_of(word)]
    if unknown:
        return [_unknown_word(words, place, text, thorough and len(unknown) == 1) for place in unknown]
    if slip := _label_slip(words, text):
        return [slip]
    stuck = earley.where_stuck([terminals_of(word) for word in words])
    slip = _real_word_slip(words, stuck, text) if thorough else None
    return [slip or _unknown_phrase(words, stuck, text)]


def _typed(span: Span, text: str) -> str:
    return " ".join(text[span.start : span.end].split())


def _parses_with(words: Sequence[Word], place: int, correction: str) -> bool:
    mended = Lexicon("", Vocabulary()).words(tokens_of(correction))
    trial = (*words[:place], *(replace(word, span=words[place].span) for word in mended), *words[place + 1 :])
    try:
        return len(words) <= _LONGEST_TRIED and bool(parse(trial))
    except earley.TooComplexError:
        return False


def _in_same_case(correction: str, typed: str) -> str:
    correction = _PRINTED.get(correction, correction)
    return (
        correction.upper()
        if typed.isupper() and len(typed) > 1
        else correction.capitalize()
        if typed[:1].isupper()
        else correction
    )


def _unknown_word(words: Sequence[Word], place: int, text: str, thorough: bool) -> Fault:
    word = words[place]
    typed = _typed(word.span, text)
    if not word.text.isalpha():
        cause = "is too large a number" if word.text.isdigit() else "has no meaning in card text"
        return Fault("unknown-word", f'"{typed}" {cause}.', word.span)
    candidates = nearest(word.text, known_words() | _PLAIN, 1 if len(word.text) < 5 else 2)
    if any(other.text == ":" for other in words[place:_LONGEST_LABEL]):
        candidates.sort(key=lambda one: one not in LABEL_WORDS)
    fitting = (one for one in candidates[:_MOST_TRIED] if thorough and _parses_with(words, place, one))
    best = next(fitting, candidates[0] if candidates else None) if len(candidates) != 1 else candidates[0]
    if best is None:
        hint = " If it is the card's own name, give the card that name." if word.token.capitalised else ""
        return Fault("unknown-word", f'Unknown word "{typed}".{hint}', word.span)
    suggestion = _in_same_case(best, typed)
    return Fault(
        "unknown-word", f'Unknown word "{typed}": did you mean "{suggestion}"?', word.span, suggestion
    )


def _label_slip(words: Sequence[Word], text: str) -> Fault | None:
    """A mistyped label may be another word, as "Pay:" is."""
    colon = next((place for place, word in enumerate(words[:_LONGEST_LABEL]) if word.text == ":"), 0)
    for word in words[:colon]:
        if word.text not in LABEL_WORDS and (near := nearest(word.text, LABEL_WORDS, 1)):
            typed = _typed(word.span, text)
            suggestion = _in_same_case(near[0], typed)
            return Fault(
                "unknown-word", f'"{typed}" is no label: did you mean "{suggestion}"?', word.span, suggestion
            )
    return None


def _real_word_slip(words: Sequence[Word], stuck: earley.Stuck, text: str) -> Fault | None:
    """A slip of one letter that happens to give another word of the language, as "form" is not "from"."""
    for place in (stuck.at, stuck.at - 1):
        if 0 <= place < len(words) and words[place].text.isalpha():
            word = words[place]
            near = (
                one for one in nearest(word.text, known_words(), 1)[:_MOST_TRIED] if distance(word.text, one)
            )
            if best := next((one for one in near if _parses_with(words, place, one)), None):
                typed = _typed(word.span, text)
                suggestion = _in_same_case(best, typed)
                return Fault(
                    "unknown-phrase",
                    f'"{typed}" does not fit here: did you mean "{suggestion}"?',
                    word.span,
                    suggestion,
                )
    return None


def _unknown_phrase(words: Sequence[Word], stuck: earley.Stuck, text: str) -> Fault:
    whole = Span(words[0].span.start, words[-1].span.end)
    choices = sorted({next(spellings(one)) if is_literal(one) else one for one in stuck.expected})
    listed = [
        _CLASSES.get(one) or f'"{_PRINTED.get(one, one)}"'
        for one in choices
        if one in _CLASSES or one.islower()
    ]
    hint = f" It could go on with {' or '.join(listed)}." if 0 < len(listed) <= _MOST_LISTED else ""
    if stuck.at == len(words):
        return Fault(
            "unknown-phrase", f"This sentence is not complete, or its parts do not fit together.{hint}", whole
        )
    span = Span(words[stuck.at].span.start, whole.end)
    if stuck.at == 0:
        return Fault("unknown-phrase", f'No sentence begins with "{_typed(words[0].span, text)}".', span)
    before = Span(words[max(0, stuck.at - 4)].span.start, words[stuck.at - 1].span.end)
    found = _typed(words[stuck.at].span, text)
    return Fault("unknown-phrase", f'"{found}" cannot follow "{_typed(before, text)}".{hint}', span)


def two_readings(span: Span, one: Sequence[Ability], other: Sequence[Ability], name: str) -> Fault:
    """The fault for a sentence whose readings differ, with each in the publisher's wording."""
    from keyforge_rules.text.printing import print_abilities  # seldom needed, and slow to import

    first, second = (" ".join(print_abilities(each, name=name).split()) for each in (one, other))
    ways = f': as "{first}", or as "{second}"' if first != second else ", by what its last phrases describe."
    return Fault("ambiguous", f"This can be read in two ways{ways} Reword or split it.", span)
