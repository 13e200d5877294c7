"""Why a sentence does not parse, in a player's words."""

from __future__ import annotations

import re
from collections.abc import Sequence

from keyforge_rules.effects import Ability
from keyforge_rules.text.diagnostics import Fault, Span
from keyforge_rules.text.language import language_of
from keyforge_rules.text.parsing import earley
from keyforge_rules.text.parsing.parser import terminals_of
from keyforge_rules.text.parsing.productions import is_literal, spellings
from keyforge_rules.text.typos import corrections, is_english
from keyforge_rules.text.words.lexicon import Word

_MOST_LISTED = 6
_REST_OF_A_LABEL = re.compile(r" (reap|fight)[:/]", re.IGNORECASE)
_PRINTED = {"amber": "æmber", "staralliance": "Star Alliance", "ironyxrebels": "Ironyx Rebels"}
_CLASSES = {"NUMBER": "a number", "HOUSE": "a house", "TRAIT": "a trait", "QUOTATION": "a quoted ability"}


def faults_of(words: Sequence[Word], text: str, *, thorough: bool = True) -> list[Fault]:
    """Each unknown word; or else where the sentence stops making sense. `thorough` tries corrections out."""
    faults = []
    for place, word in enumerate(words):
        if not terminals_of(word):
            near = corrections(words, place, thorough=thorough) if word.text.isalpha() else []
            if _REST_OF_A_LABEL.match(text, word.span.end):
                near = [one for one in near if one in ("after", "before")]
            faults.append(_unknown_word(word, near, text))
    if faults:
        return faults
    stuck = earley.where_stuck([terminals_of(word) for word in words])
    for place in (stuck.at, stuck.at - 1):
        if 0 <= place < len(words) and (near := corrections(words, place, thorough=thorough)):
            typed = _typed(words[place].span, text)
            meant = in_case_of(typed, near[0])
            message = f'"{typed}" does not fit here: did you mean "{meant}"?'
            return [Fault("unknown-phrase", message, words[place].span, meant)]
    return [_unknown_phrase(words, stuck, text)]


def in_another_language(words: Sequence[Word], text: str) -> Fault | None:
    """The one fault of a text that is not English, in place of one for each of its words."""
    spelled = [word for word in words if word.text[0].isalpha() and not word.roles and word.text != "amber"]
    unknown = [word.text for word in spelled if not terminals_of(word)]
    if len(unknown) * 2 < len(spelled) or not unknown:
        return None
    language = language_of(text, least=1)
    if language == "English" or (
        language is None and len([w for w in unknown if not is_english(w)]) * 2 < max(len(spelled), 5)
    ):
        return None
    said = f"This text is in {language}" if language else "This text does not seem to be in English"
    message = f'{said}, and only English card text can be read. Translate it, as in "Play: Draw 2 cards."'
    return Fault("not-english", message, Span(words[0].span.start, words[-1].span.end))


def in_case_of(typed: str, word: str) -> str:
    """A word of the grammar as it is printed, with the capitals of what it is to replace."""
    word = _PRINTED.get(word, word)
    if typed.isupper() and len(typed) > 1:
        return word.upper()
    return word[0].upper() + word[1:] if typed[:1].isupper() else word


def _typed(span: Span, text: str) -> str:
    return " ".join(text[span.start : span.end].split())


def _unknown_word(word: Word, near: Sequence[str], text: str) -> Fault:
    typed = _typed(word.span, text)
    if not word.text.isalpha():
        cause = "is too large a number" if word.text.isdigit() else "has no meaning in card text"
        return Fault("unknown-word", f'"{typed}" {cause}.', word.span)
    if not near:
        may_be_name = word.token.capitalised and not is_english(word.text)
        hint = " If it is the card's own name, give the card that name." if may_be_name else ""
        return Fault("unknown-word", f'Unknown word "{typed}".{hint}', word.span)
    meant = [in_case_of(typed, one) for one in near[:3]]
    message = f'Unknown word "{typed}": did you mean ' + " or ".join(f'"{one}"' for one in meant) + "?"
    return Fault("unknown-word", message, word.span, meant[0] if len(meant) == 1 else None)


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
