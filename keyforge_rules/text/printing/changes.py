"""How cards are changed: "gets +2 power and gains taunt"."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import get_args

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import KeywordName
from keyforge_rules.text.narrowing import STABLE
from keyforge_rules.text.printing import abilities, amounts, players, selectors, values
from keyforge_rules.text.printing.discourse import Discourse, Rank
from keyforge_rules.text.printing.shapes import ZERO
from keyforge_rules.text.printing.words import Phrase, indefinite, listed, no_printing, spaced

_STATS: dict[type[fx.Change], str] = {
    fx.AddPower: "power",
    fx.AddArmor: "armor",
    fx.SetPower: "power",
    fx.SetArmor: "armor",
}


def keyword(word: fx.Keyword, cx: Discourse) -> str:
    """As in "assault 2"."""
    return spaced(word.name, word.value and amounts.figure(word.value, cx))


def signed(amount: fx.Amount, cx: Discourse) -> str:
    """As in "+2" and "-X"."""
    match amount:
        case fx.Number(value=value):
            return f"{value:+}"
        case fx.Product(each=fx.Number(value=-1), per=size):
            return f"-{amounts.figure(size, cx)}"
    return f"+{amounts.figure(amount, cx)}"


def ignored(change: fx.Ignore) -> str:
    """As in "armor and taunt"."""
    return listed([*["armor"] * change.armor, *change.keywords])


def is_feature(change: fx.Change) -> bool:
    """Whether it can follow "a creature with"."""
    if isinstance(change, fx.Grant):
        return all(isinstance(one, fx.Keyword) for one in change.abilities)
    return isinstance(change, fx.SetPower | fx.SetArmor) and change.printed


def features(changes: Sequence[fx.Change], cx: Discourse) -> str:
    """As in "with 4 power and taunt"."""
    words: list[str] = []
    for change in changes:
        if isinstance(change, fx.Grant):
            words += [keyword(one, cx) for one in change.abilities if isinstance(one, fx.Keyword)]
        elif isinstance(change, fx.SetPower | fx.SetArmor):
            words.append(f"{amounts.figure(change.amount, cx)} {_STATS[type(change)]}")
    return f"with {listed(words)}" if words else ""


def possessed(changes: Sequence[fx.Change]) -> str | None:
    """What follows the cards' possessive, for changes that are said of something that they have."""
    match changes:
        case (fx.LoseAbilities(timing=None),):
            return "text box is considered blank, except for traits"
        case (fx.LoseAbilities(timing=None), fx.LoseTraits()):
            return "text box is considered blank"
        case (fx.SwitchPowerAndArmor(),):
            return "power and armor are switched"
        case (fx.Scale() as scale,):
            return _scaled(scale, "is")
        case (fx.ExtendTaunt(),):
            return "taunt also applies to its neighbors' neighbors"
        case (fx.ShareTiming(timing=first, also=also), *others) if all(
            isinstance(one, fx.ShareTiming) for one in others
        ):
            if not others:
                return f"{first} effect is {indefinite(first)}/{also} effect"
            if list(others) == [fx.ShareTiming(timing=also, also=first)]:
                return f"{first} effects and {also} effects are {first}/{also} effects"
    return None


def _scaled(scale: fx.Scale, verb: str) -> str:
    """As in "power is doubled"."""
    noun = scale.what if scale.what in ("power", "armor") else f"{scale.what} value"
    factor, _, rounding = scale.factor.partition(" ")
    return spaced(noun, verb, f"halved (rounding {rounding})" if rounding else f"{factor}d")


def of_theirs(ability: fx.Modify, cx: Discourse) -> str:
    """The statement of changes for which `possessed` has words."""
    words = possessed(ability.changes) or ""
    noun, is_so, rest = words.partition(" is ")
    if isinstance(ability.changes[0], fx.LoseAbilities | fx.Scale) and not selectors.has_possessive(
        ability.cards
    ):
        return f"the {noun} of {selectors.cards(ability.cards, cx)}{is_so}{rest}"
    return f"{selectors.whose(ability.cards, cx)} {words}"


def predicates(changes: Sequence[fx.Change], subject: Phrase, cx: Discourse, noun: str) -> list[str]:
    """What is said of the cards. `noun` is what text that they gain calls them."""
    said: list[str] = []
    rest = list(changes)
    with cx.within(Rank.MINOR):
        while rest:
            count = _run_length(rest, cx)
            if isinstance(rest[0], fx.SetType):
                noun = rest[0].type
            said += _run(rest[:count], subject, cx, noun)
            del rest[:count]
    return said


def _run_length(changes: list[fx.Change], cx: Discourse) -> int:
    """How many of the first changes share a verb."""
    first = changes[0]

    def fits(other: fx.Change) -> bool:
        if isinstance(first, fx.SetType):
            return is_feature(other) and (
                not isinstance(other, fx.Grant) or (is_feature(changes[1]) and changes[1] is not other)
            )
        if _inherited(first):
            return _inherited(other) == _inherited(first)
        if isinstance(first, fx.AddPower | fx.AddArmor) and isinstance(other, fx.AddPower | fx.AddArmor):
            one, two = amounts.rate_in(first.amount, cx), amounts.rate_in(other.amount, cx)
            return (one and one[1:]) == (two and two[1:]) and not _inherited(other)
        return all(
            isinstance(one, fx.SetPower | fx.SetArmor) and isinstance(one.amount, fx.Number)
            for one in (first, other)
        )

    return next((at for at in range(1, len(changes)) if not fits(changes[at])), len(changes))


def _inherited(change: fx.Change) -> fx.Cards | None:
    """The card whose armor, keywords or traits are gained."""
    match change:
        case fx.AddArmor(amount=fx.Total(quantity="armor", cards=cards)) if isinstance(cards, STABLE):
            return cards
        case fx.GrantValues(values=fx.ValuesOf(attribute="keyword" | "trait", cards=cards)):
            return cards
    return None


def _run(run: list[fx.Change], subject: Phrase, cx: Discourse, noun: str) -> list[str]:
    first = run[0]
    if source := _inherited(first):
        parts = (
            f"{values.attribute_of(one.values, cx)}s" if isinstance(one, fx.GrantValues) else "armor"
            for one in run
        )
        if not selectors.has_possessive(source):
            return [subject.verb(f"gain the {listed(parts)} of {selectors.cards(source, cx)}")]
        return [subject.verb(f"gain {selectors.whose(source, cx)} {listed(parts)}")]
    match first:
        case fx.SetType():
            return [
                spaced(
                    subject.be, len(run) == 1 and "considered", indefinite(first.type), features(run[1:], cx)
                )
            ]
        case fx.AddPower() | fx.AddArmor():
            return [
                subject.verb(
                    f"get {_bonuses([one for one in run if isinstance(one, fx.AddPower | fx.AddArmor)], cx)}"
                )
            ]
        case fx.SetPower(amount=fx.Number(), printed=True) | fx.SetArmor(amount=fx.Number(), printed=True):
            stats = (one for one in run if isinstance(one, fx.SetPower | fx.SetArmor))
            bases = [f"a base {_STATS[type(one)]} of {amounts.figure(one.amount, cx)}" for one in stats]
            return [subject.verb(f"have {listed(bases)}")]
        case fx.SetPower(amount=fx.Number()) | fx.SetArmor(amount=fx.Number()) if run != [
            fx.SetArmor(amount=ZERO)
        ]:
            return [f"{subject.be} considered to have {features(run, cx).removeprefix('with ')}"]
        case fx.Grant():
            return _granted(first.abilities, subject, cx, noun)
    return [_change(first, subject, cx)]


def _bonuses(run: list[fx.AddPower | fx.AddArmor], cx: Discourse) -> str:
    rates = [amounts.rate_in(one.amount, cx) for one in run]
    parts = [
        f"{signed(rate.each if rate else one.amount, cx)} {_STATS[type(one)]}"
        for one, rate in zip(run, rates, strict=True)
    ]
    return spaced(listed(parts), rates[0] and amounts.for_each(rates[0], cx))


def _granted(granted: Sequence[fx.Ability], subject: Phrase, cx: Discourse, noun: str) -> list[str]:
    parts: list[str] = []
    for is_keyword, group in groupby(granted, lambda one: isinstance(one, fx.Keyword)):
        if is_keyword:
            parts += [keyword(one, cx) for one in group if isinstance(one, fx.Keyword)]
        else:
            parts.append(abilities.quotation(tuple(group), cx, "granted", noun))
    comma = "," if granted and not isinstance(granted[0], fx.Keyword) else ""
    return [f"{subject.verb('gain')}{comma} {listed(parts)}"]


def _change(change: fx.Change, subject: Phrase, cx: Discourse) -> str:
    its, it = ("their", "they") if subject.plural else ("its", "it")
    match change:
        case fx.SetArmor(amount=fx.Number(value=0)):
            words = f"lose all of {its} armor"
        case fx.SetPower() | fx.SetArmor():
            words = f"have {_STATS[type(change)]} equal to {amounts.value(change.amount, cx)}"
        case fx.GrantValues() if values.attribute_of(change.values, cx) == "house":
            words = f"belong to {values.values(change.values, cx)} in addition to {its} other houses"
        case fx.GrantValues():
            words = f"gain {values.values(change.values, cx)}"
        case fx.SetHouse():
            words = f"belong to {values.values(change.houses, cx)}"
        case fx.UsableAs():
            words = f"may be used as if {it} belonged to {values.values(change.houses, cx)}"
        case fx.LoseKeywords():
            every = change.keywords == get_args(KeywordName)
            words = "lose all keywords" if every else f"lose {listed(change.keywords)}"
        case fx.LoseAbilities():
            words = spaced(f"lose each of {its}", change.timing, "abilities")
        case fx.LoseTraits():
            words = f"lose each of {its} traits"
        case fx.GainTextBox():
            words = f"gain the text box of {selectors.cards(change.of, cx)}"
        case fx.SetFightDamage(bonus=True):
            words = f"deal {signed(change.amount, cx)} damage"
        case fx.SetFightDamage():
            dealt = "no" if change.amount == ZERO else amounts.figure(change.amount, cx)
            words = f"{'only deal' if change.at_most else 'deal'} {dealt} damage when fighting"
        case fx.Ignore():
            words = f"ignore {ignored(change)}"
        case fx.SwitchPowerAndArmor():
            words = f"switch {its} power and armor"
        case fx.Scale():
            words = f"have {its} {_scaled(change, '')}"
        case fx.ExtendTaunt():
            words = f"extend {its} taunt to {its} neighbors' neighbors"
        case fx.ShareTiming():
            words = f"have {its} {change.timing} effects as {change.also} effects too"
        case fx.CopyOf():
            return f"{subject.be} a copy of {selectors.cards(change.of, cx)}"
        case fx.CountAsFlank():
            return f"{subject.be} considered a flank creature"
        case fx.SetController():
            return f"{subject.be} controlled by {players.player(change.player, cx)}"
        case _:
            raise no_printing(change)
    return subject.verb(words)
