"""Why a sentence does not parse, in a player's words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from keyforge_rules.effects import Ability
from keyforge_rules.text.diagnostics import Fault, Span
from keyforge_rules.text.language import language_of
from keyforge_rules.text.parsing import earley
from keyforge_rules.text.parsing.parser import terminals_of
from keyforge_rules.text.parsing.productions import is_literal, spellings
from keyforge_rules.text.typos import corrections, is_english
from keyforge_rules.text.words.lexicon import Word

_MOST_LISTED = 6
_HAVING = frozenset(("gain", "gains", "lose", "loses", "has", "have", "with", "without"))
_INDEFINITE = re.compile(r"(any|some|every|no)(thing|one|body)?|whatever|plenty|enough|several|many")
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
        hint = "" if faults[0].suggestion else _how_to_define(words, text)
        return (
            [replace(faults[0], message=faults[0].message.partition(" If it is")[0] + hint), *faults[1:]]
            if hint
            else faults
        )
    if fault := _misused_keyword(words, text):
        return [fault]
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


def _how_to_define(words: Sequence[Word], text: str) -> str:
    """A hint, if the first unknown words stand where a keyword or a label would."""
    words = [word for word in words if word.text not in "()"]
    shape = "".join(map(_shape_of, words))
    if found := re.match("w{0,3}uw*u*(?=:)", shape):
        name = _typed(Span(words[0].span.start, words[found.end() - 1].span.end), text)
        key, entry = "label", f'{{name: {name}, trigger: "After you play an action card"}}'
    elif found := re.fullmatch(
        "(?P<name>[uw]{1,3})(?P<value>n?)|[^u]*h(?P<had>u{1,3})(?P<its_value>n?).*", shape
    ):
        first, last = found.span("name" if found["name"] else "had")
        name = _typed(Span(words[first].span.start, words[last - 1].span.end), text).title()
        effect = "Draw X cards" if found["value"] or found["its_value"] else "Draw a card"
        key, entry = "keyword", f'{{name: {name}, text: "After Reap: {effect}."}}'
    else:
        return ""
    return (
        f' If "{name}" is a {key} of your own, define it in your card or scenario file, '
        f"as in `{key}s: [{entry}]`. "
        "For a sheet or --text, give such a file with --cards."
    )


def _shape_of(word: Word) -> str:
    """A letter for each kind of word: unknown, number, a verb of having, a colon, or any other."""
    if word.text == "x" or word.role("NUMBER") is not None:
        return "n"
    if not terminals_of(word) and not _INDEFINITE.fullmatch(word.text):  # "have some" names no keyword
        return "u"
    return "h" if word.text in _HAVING else ":" if word.text == ":" else "w"


def _misused_keyword(words: Sequence[Word], text: str) -> Fault | None:
    """A set's own keyword by itself, without the number that it takes, or with one that it does not."""
    shape = "".join(map(_shape_of, words))
    if shape == "w" and words[0].role("VALUED_KEYWORD"):
        why = "needs a number after it, since its definition has an X"
    elif shape in ("wn", "wwnw") and words[0].role("KEYWORD"):
        why = "takes no number, since its definition has no X"
    else:
        return None
    return Fault("unsupported-phrase", f'"{_typed(words[0].span, text)}" {why}.', words[0].span)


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
    if words[stuck.at].span.start < before.end:  # both came from one idiom, and share its place
        return Fault("unknown-phrase", f'"{found}" is not understood here.', span)
    return Fault("unknown-phrase", f'"{found}" cannot follow "{_typed(before, text)}".{hint}', span)


def two_readings(span: Span, one: Sequence[Ability], other: Sequence[Ability], name: str) -> Fault:
    """The fault for a sentence whose readings differ, with each in the publisher's wording."""
    from keyforge_rules.text.printing import print_abilities  # seldom needed, and slow to import

    first, second = (" ".join(print_abilities(each, name=name).split()) for each in (one, other))
    ways = f': as "{first}", or as "{second}"' if first != second else ", by what its last phrases describe."
    return Fault("ambiguous", f"This can be read in two ways{ways} Reword or split it.", span)
