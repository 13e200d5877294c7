"""How each `Change` alters a card's characteristics (CONST-2)."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import OFFICIAL_KEYWORDS, Timing
from keyforge_rules.engine.core.characteristics import (
    COPY,
    FIX,
    GAIN,
    LOSE,
    PRINTED,
    RETIME,
    SWITCH,
    AbilityInstance,
    Alteration,
    Characteristics,
    add_power,
    gain_text_boxes,
    merged,
)
from keyforge_rules.engine.core.records import NOBODY, Scope
from keyforge_rules.engine.core.rules import KeywordRule, Query, ReplacementRule, Rule, TimedRule
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.interpreter.abilities import keyword_rules, keywords_of_arrival, rule_of, rules_of
from keyforge_rules.engine.queries.amounts import MOST_AMOUNT
from keyforge_rules.engine.queries.compilers import (
    UnsupportedError,
    alteration_of,
    amount_of,
    cards_of,
    players_of,
    references,
    values_of,
)
from keyforge_rules.engine.queries.values import attribute_of


def _nothing(state: State, scope: Scope) -> None:
    return None


def _tuple_of(node: fx.Values) -> Query[Hashable]:
    values = values_of(node)
    return lambda state, scope: tuple(values(state, scope))


@alteration_of.register(fx.AddPower, fx.AddArmor)
def _add(node: fx.AddPower | fx.AddArmor) -> Alteration:
    def apply(altering: Characteristics, amount: int) -> None:
        altering.armor += amount

    return Alteration(GAIN, amount_of(node.amount), add_power if isinstance(node, fx.AddPower) else apply)


@alteration_of.register(fx.SetPower, fx.SetArmor)
def _set(node: fx.SetPower | fx.SetArmor) -> Alteration:
    def apply(altering: Characteristics, amount: int) -> None:
        if isinstance(node, fx.SetPower):
            altering.power = amount
        else:
            altering.armor = amount

    return Alteration(PRINTED if node.printed else FIX, amount_of(node.amount), apply)


@alteration_of.register(fx.CountAsFlank, fx.ExtendTaunt)
def _quirk(node: fx.CountAsFlank | fx.ExtendTaunt) -> Alteration:
    def apply(altering: Characteristics, _: None) -> None:
        if isinstance(node, fx.CountAsFlank):
            altering.counts_as_flank = True
        else:
            altering.wide_taunt = True

    return Alteration(GAIN, _nothing, apply)


@alteration_of.register(fx.Scale)
def _scale(node: fx.Scale) -> Alteration:
    halves = {"double": 4, "triple": 6, "half down": 1, "half up": 1}[node.factor]
    what, lift = node.what, int(node.factor == "half up")

    def scaled(value: int) -> int:
        return min((max(value, 0) * halves + lift) // 2, MOST_AMOUNT)

    def apply(altering: Characteristics, _: None) -> None:
        if what == "power":
            altering.power = scaled(altering.power)
        elif what == "armor":
            altering.armor = scaled(altering.armor)
        elif what in altering.keywords:
            altering.keywords = {**altering.keywords, what: scaled(altering.keywords[what])}

    return Alteration(SWITCH, _nothing, apply)


@alteration_of.register(fx.SwitchPowerAndArmor)
def _switch(node: fx.SwitchPowerAndArmor) -> Alteration:
    def switch(altering: Characteristics, _: None) -> None:
        altering.power, altering.armor = altering.armor, altering.power

    return Alteration(SWITCH, _nothing, switch)


@alteration_of.register(fx.Grant)
def _grant(node: fx.Grant) -> Alteration:
    keywords = [ability for ability in node.abilities if isinstance(ability, fx.Keyword)]
    amounts = [amount_of(keyword.value or fx.Number(value=0)) for keyword in keywords]
    quoted = [ability for ability in node.abilities if not isinstance(ability, fx.Keyword)]
    granted = rules_of(quoted) + keyword_rules(keywords)
    for late in [name for keyword in keywords for name in keywords_of_arrival(keyword)]:
        raise UnsupportedError(f"a keyword that stands for {late} can be printed, but not gained")
    inner = [part for ability in quoted for part in ability.walk()]
    names_giver = any(isinstance(part, fx.Giver | fx.Named) for part in inner)
    outer = sorted(
        {label for ability in quoted for label in references(ability)} - {part.label for part in inner}
    )

    def read(state: State, scope: Scope) -> Hashable:
        return (
            tuple([amount(state, scope) for amount in amounts]) if amounts else (),
            scope.this if names_giver else NOBODY,
            tuple([(label, scope[label]) for label in outer]) if outer else (),
        )

    def grant(altering: Characteristics, value: Any) -> None:
        numbers, giver, bound = value
        for keyword, number in zip(keywords, numbers, strict=True):
            if number > 0 or keyword.value is None:
                altering.gain_keyword(keyword.name, number)
        altering.abilities += tuple(AbilityInstance(rule, giver, bound) for rule in granted)

    return Alteration(GAIN, read, grant)


@alteration_of.register(fx.GrantValues)
def _grant_values(node: fx.GrantValues) -> Alteration:
    if isinstance(node.values, fx.ValuesOf) and node.values.attribute == "keyword":
        return _gain_keywords_of(node.values)

    def traits(altering: Characteristics, names: tuple[str, ...]) -> None:
        altering.traits = merged(altering.traits, names)

    def houses(altering: Characteristics, names: tuple[str, ...]) -> None:
        altering.houses = merged(altering.houses, names)

    ways = {"keyword": _gain_keywords, "trait": traits, "house": houses}
    attribute = attribute_of(node.values) or "house"
    if attribute not in ways:
        raise UnsupportedError(f"a card cannot gain a {attribute}")
    return Alteration(GAIN, _tuple_of(node.values), ways[attribute])


def _gain_keywords_of(values: fx.ValuesOf) -> Alteration:
    """A set's own keywords bring along what they stand for."""
    cards, names = cards_of(values.cards), _tuple_of(values)

    def read(state: State, scope: Scope) -> Hashable:
        abilities = [ability for piece in cards(state, scope) for ability in piece.current.abilities]
        meanings = [ability for ability in abilities if isinstance(ability.rule, KeywordRule)]
        return names(state, scope), tuple(dict.fromkeys(meanings))

    def gain(altering: Characteristics, value: Any) -> None:
        _gain_keywords(altering, value[0])
        altering.abilities += value[1]

    return Alteration(GAIN, read, gain)


def _gain_keywords(altering: Characteristics, names: tuple[str, ...]) -> None:
    for name, _, number in (keyword.partition(" ") for keyword in names):
        altering.gain_keyword(name, int(number or 0))


@alteration_of.register(fx.SetHouse)
def _set_house(node: fx.SetHouse) -> Alteration:
    def apply(altering: Characteristics, houses: tuple[str, ...]) -> None:
        altering.houses = houses

    return Alteration(GAIN, _tuple_of(node.houses), apply)


@alteration_of.register(fx.UsableAs)
def _usable_as(node: fx.UsableAs) -> Alteration:
    def apply(altering: Characteristics, houses: tuple[str, ...]) -> None:
        altering.usable_as += houses

    return Alteration(GAIN, _tuple_of(node.houses), apply)


@alteration_of.register(fx.SetType)
def _set_type(node: fx.SetType) -> Alteration:
    if node.type not in ("creature", "artifact"):
        raise UnsupportedError(f"a card in play cannot become an {node.type}")

    def apply(altering: Characteristics, _: None) -> None:
        altering.type = node.type

    return Alteration(PRINTED, _nothing, apply)


@alteration_of.register(fx.LoseKeywords)
def _lose_keywords(node: fx.LoseKeywords) -> Alteration:
    every = set(node.keywords).issuperset(OFFICIAL_KEYWORDS)

    def lose(altering: Characteristics, _: None) -> None:
        altering.keywords = {
            name: value
            for name, value in altering.keywords.items()
            if not every and name not in node.keywords
        }

    return Alteration(LOSE, _nothing, lose)


@alteration_of.register(fx.LoseAbilities)
def _lose_abilities(node: fx.LoseAbilities) -> Alteration:
    def blank(altering: Characteristics, _: None) -> None:
        altering.keywords, altering.abilities = {}, ()

    def lose(altering: Characteristics, _: None) -> None:
        kept = [
            ability._replace(rule=rule)
            for ability in altering.abilities
            if (rule := _without(ability.rule, node.timing))
        ]
        altering.abilities = tuple(kept)

    return Alteration(LOSE, _nothing, blank if node.timing is None else lose)


def _without(rule: Rule, timing: Timing | None) -> Rule | None:
    """The rule without one timing, unless that was all that it had."""
    if timing == "destroyed" and isinstance(rule, ReplacementRule) and rule.is_destroyed_ability:
        return None
    if not isinstance(rule, TimedRule) or timing not in rule.timings:
        return rule
    rest = tuple([other for other in rule.timings if other != timing])
    return rule_of(rule.node.replace(timings=rest)) if rest else None


def _sharing(rule: Rule, change: fx.ShareTiming) -> Rule:
    """The rule with a second timing, if it has the first."""
    if isinstance(rule, TimedRule) and change.timing in rule.timings and change.also not in rule.timings:
        return rule_of(rule.node.replace(timings=(*rule.timings, change.also)))
    return rule


@alteration_of.register(fx.ShareTiming)
def _share_timing(node: fx.ShareTiming) -> Alteration:
    def share(altering: Characteristics, _: None) -> None:
        shared = [ability._replace(rule=_sharing(ability.rule, node)) for ability in altering.abilities]
        altering.abilities = tuple(shared)

    return Alteration(RETIME, _nothing, share)


@alteration_of.register(fx.LoseTraits)
def _lose_traits(node: fx.LoseTraits) -> Alteration:
    def apply(altering: Characteristics, _: None) -> None:
        altering.traits = ()

    return Alteration(LOSE, _nothing, apply)


@alteration_of.register(fx.GainTextBox)
def _gain_text_box(node: fx.GainTextBox) -> Alteration:
    cards = cards_of(node.of)
    return Alteration(
        GAIN, lambda state, scope: tuple([piece.current for piece in cards(state, scope)]), gain_text_boxes
    )


@alteration_of.register(fx.CopyOf)
def _copy_of(node: fx.CopyOf) -> Alteration:
    cards = cards_of(node.of)

    def copy(altering: Characteristics, sources: tuple[Characteristics, ...]) -> None:
        for source in sources[:1]:
            altering.name, altering.houses, altering.traits = source.name, source.houses, source.traits
            altering.power, altering.armor, altering.icons = source.power, source.armor, source.icons
            altering.keywords, altering.abilities = source.keywords, source.abilities
            altering.copied = source

    return Alteration(
        COPY,
        lambda state, scope: tuple([piece.current.copied or piece.base for piece in cards(state, scope)]),
        copy,
    )


@alteration_of.register(fx.SetController)
def _set_controller(node: fx.SetController) -> Alteration:
    players = players_of(node.player)

    def apply(altering: Characteristics, claim: tuple[int, int] | None) -> None:
        altering.claim = claim

    return Alteration(
        GAIN,
        lambda state, scope: next(((player, scope.stamp) for player in players(state, scope)), None),
        apply,
    )


@alteration_of.register(fx.SetFightDamage)
def _fight_damage(node: fx.SetFightDamage) -> Alteration:
    def apply(altering: Characteristics, amount: int) -> None:
        if node.bonus:
            altering.fight_bonus += amount
        elif node.at_most:
            altering.fight_limit = (
                amount if altering.fight_limit is None else min(altering.fight_limit, amount)
            )
        else:
            altering.fight_damage = amount

    return Alteration(GAIN, amount_of(node.amount), apply)


@alteration_of.register(fx.Ignore)
def _ignore(node: fx.Ignore) -> Alteration:
    armor = "foes' armor" if node.keeps_own else "armor"

    def apply(altering: Characteristics, _: None) -> None:
        altering.ignores += (*node.keywords, armor) if node.armor else node.keywords

    return Alteration(GAIN, _nothing, apply)
