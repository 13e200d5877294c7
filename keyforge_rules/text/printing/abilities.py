"""A text box, or a quotation: labels, keywords, and where its lines break."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.text.narrowing import said_of
from keyforge_rules.text.printing import amounts, changes, conditions, flow, statements, triggers
from keyforge_rules.text.printing.discourse import Discourse, Voice
from keyforge_rules.text.printing.shapes import parts_of
from keyforge_rules.text.printing.words import capitalised, ended, house_name
from keyforge_rules.text.trees import rewritten

_LABELS = {"fight": "After Fight", "reap": "After Reap", "before fight": "Before Fight"}
_ICON_LETTERS = {"amber": "A", "capture": "PT", "damage": "D", "draw": "R"}
_OWN_DESTRUCTION = fx.Event(acts=("destroy",), cards=fx.THIS)


def host_noun(ability: fx.AttachesTo) -> str:
    """What the text of an upgrade that goes on these cards calls its host."""
    return next((one.type for one in said_of(ability.cards) if isinstance(one, fx.OfType)), "creature")


def quotation(
    abilities: Sequence[fx.Ability], cx: Discourse, kind: Literal["attached", "granted"], noun: str
) -> str:
    """Text that a card gains, in quotation marks."""
    mark = "'" if cx.voice.depth % 2 else '"'
    voice = Voice(cx.voice.name, kind, noun, cx.voice.depth + 1)
    return f"{mark}{' '.join(lines(abilities, voice))}{mark}"


def lines(abilities: Sequence[fx.Ability], voice: Voice, *, reminders: bool = False) -> Iterator[str]:
    """The paragraphs of the text."""
    notes = [_reminder(ability) if reminders else "" for ability in abilities]
    abilities = (
        [rewritten(ability, _only_named) for ability in abilities]
        if _has_own_keyword(abilities)
        else abilities
    )
    keywords: list[str] = []
    variable: fx.Amount | None = None
    at = 0
    while at < len(abilities):
        ability = abilities[at]
        cx = Discourse(voice, ability)
        count = 1
        if isinstance(ability, fx.Keyword | fx.Enhance):
            keywords.append(_keyword(ability, cx) + notes[at])
            variable = cx.variable or variable
            if notes[at]:  # a reminder ends its line
                yield " ".join(keywords)
                keywords.clear()
        else:
            if keywords:
                yield " ".join(keywords)
                keywords.clear()
            if isinstance(statements.subject_of(ability, cx), fx.This | fx.Host):
                count = statements.sharing(abilities[at:], cx)
            run = abilities[at : at + count]
            if isinstance(ability, fx.Standing) and at and count == 1 and _ends_in_effect(abilities[at - 1]):
                yield _standing(ability, cx, "when")  # "if" would carry that effect on
            else:
                yield _paragraph(ability, cx) if count == 1 else _together(run, Discourse(voice, *run))
            variable = None if _printed_power(ability) else variable
            voice = cx.voice
        at += count
    if keywords:
        yield " ".join(keywords)
    if variable is not None:
        yield _defined(variable, Discourse(voice, variable))


def _keyword(ability: fx.Keyword | fx.Enhance, cx: Discourse) -> str:
    if isinstance(ability, fx.Keyword):
        return ended(changes.keyword(ability, cx))
    words: list[str] = []
    for lettered, icons in groupby(ability.icons, _ICON_LETTERS.__contains__):
        if lettered:
            words.append("".join(_ICON_LETTERS[icon] for icon in icons))
        else:
            words += [icon if icon in ("discard", "power") else house_name(icon) for icon in icons]
    return f"Enhance {' '.join(words)}."


def _reminder(ability: fx.Ability) -> str:
    """What a set's own keyword stands for, if its value is a plain number."""
    if not (
        isinstance(ability, fx.Keyword) and ability.abilities and isinstance(ability.value, fx.Number | None)
    ):
        return ""
    meaning = ability.meaning(ability.value.value if ability.value else 0)
    return f" ({' '.join(' '.join(lines(meaning, Voice('', 'card'))).split())})"


def _has_own_keyword(abilities: Sequence[fx.Ability]) -> bool:
    return any(isinstance(node, fx.Keyword) and node.abilities for one in abilities for node in one.walk())


def _only_named(node: fx.Node) -> fx.Node:
    """A keyword's meaning is not said, so nothing may be taken to refer to it."""
    return node.replace(abilities=()) if isinstance(node, fx.Keyword) else node


def _printed_power(ability: fx.Ability) -> fx.Amount | None:
    match ability:
        case fx.Modify(cards=fx.This(), changes=(fx.SetPower(printed=True, amount=amount),)):
            return amount
    return None


def _defined(amount: fx.Amount, cx: Discourse) -> str:
    return f"X is {amounts.value(amount, cx)}."


def _together(run: Sequence[fx.Ability], cx: Discourse) -> str:
    return flow.sentence(statements.joined(run, cx), cx)


def _replaced(ability: fx.Replacement, cx: Discourse, opening: str) -> str:
    """The sentence with "instead", and then any that begin with "if"."""
    effects = parts_of(ability.effect)
    cut = next((at for at in range(1, len(effects)) if isinstance(effects[at], fx.If)), None)
    if cut is None:
        return flow.sentence(opening + triggers.outcome(ability, cx), cx)
    first = ability.replace(effect=effects[0] if cut == 1 else fx.Sequence(effects=effects[:cut]))
    return f"{_replaced(first, cx, opening)} {flow.paragraph(fx.Sequence(effects=effects[cut:]), cx)}"


def _paragraph(ability: fx.Ability, cx: Discourse, opening: str = "") -> str:
    if amount := _printed_power(ability):
        return _defined(amount, cx)
    match ability:
        case fx.Timed():
            cx.on_destruction = ability.timings == ("destroyed",)
            label = "/".join(_LABELS.get(timing) or capitalised(timing) for timing in ability.timings)
            return f"{label}: {flow.paragraph(ability.effect, cx, triggers.ration(ability))}"
        case fx.Replacement() if ability.event == _OWN_DESTRUCTION and not (opening or ability.per_turn):
            return f"Destroyed: {_replaced(ability, cx, '')}"
        case fx.While(abilities=(fx.Replacement() as inner,)) if inner.event == _OWN_DESTRUCTION and not (
            opening or inner.per_turn
        ):
            found_again = isinstance(inner.effect, fx.If) and inner.effect.otherwise is None
            test, inner = (
                (inner.effect.condition, inner.replace(effect=inner.effect.then))
                if isinstance(inner.effect, fx.If) and found_again
                else (ability.condition, inner)
            )
            return "Destroyed: " + _replaced(inner, cx, f"if {conditions.condition(test, cx)}, ")
        case fx.While(abilities=(fx.Triggered() as inner,)):
            return _paragraph(inner, cx, f"{opening}while {conditions.condition(ability.condition, cx)}, ")
        case fx.Triggered() if words := statements.of_cards_played(ability, cx):
            return flow.sentence(opening + words, cx)
        case fx.Triggered():
            ability = triggers.as_said(ability, cx)
            if words := triggers.special(ability, cx):
                return flow.sentence(opening + words, cx)
            return flow.paragraph(ability.effect, cx, opening + triggers.opening(ability, cx))
        case fx.Replacement():
            words = triggers.special(ability, cx)
            return (
                flow.sentence(words, cx) if words else _replaced(ability, cx, triggers.opening(ability, cx))
            )
        case fx.AtWill(per_turn=int()):
            return flow.paragraph(ability.effect, cx, opening + triggers.ration(ability))
        case fx.While(abilities=(fx.AtWill(per_turn=int()) as inner,)):
            return _paragraph(inner, cx, f"while {conditions.condition(ability.condition, cx)}, ")
        case fx.Standing():
            return _standing(ability, cx, "if")
    return _together((ability,), cx)


def _ends_in_effect(ability: fx.Ability) -> bool:
    return isinstance(ability, fx.Timed | fx.Triggered)


def _standing(ability: fx.Standing, cx: Discourse, word: str) -> str:
    return flow.paragraph(ability.effect, cx, f"{word} {conditions.condition(ability.condition, cx)}, ")
