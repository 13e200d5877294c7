"""How each `Change` alters a card's look (CONST-2)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.look import (
    COPY,
    FIX,
    GAIN,
    LOSE,
    PRINTED,
    RETIME,
    SWITCH,
    Alteration,
    Borne,
    Look,
)
from keyforge_rules.engine.core.records import NOBODY, Scope
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.compilers import (
    Query,
    UnsupportedError,
    alteration_of,
    amount_of,
    cards_of,
    players_of,
    references,
    values_of,
)
from keyforge_rules.engine.queries.rules import rules_of
from keyforge_rules.engine.queries.values import attribute_of

_MOST_INSTANCES = 3  # two cards that keep gaining each other's text would double it without end


def _nothing(g: State, s: Scope) -> None:
    return None


def _setting(name: str) -> Callable[[Look, Any], None]:
    return lambda look, value: setattr(look, name, value)


def _adding(name: str) -> Callable[[Look, Any], None]:
    return lambda look, value: setattr(look, name, getattr(look, name) + value)


def _merged(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(old + new))


def _tuple_of(node: fx.Values) -> Query[Hashable]:
    values = values_of(node)
    return lambda g, s: tuple(values(g, s))


@alteration_of.register(fx.AddPower, fx.AddArmor)
def _add(node: fx.AddPower | fx.AddArmor) -> Alteration:
    return Alteration(
        GAIN, amount_of(node.amount), _adding("power" if isinstance(node, fx.AddPower) else "armor")
    )


@alteration_of.register(fx.SetPower, fx.SetArmor)
def _set(node: fx.SetPower | fx.SetArmor) -> Alteration:
    name = "power" if isinstance(node, fx.SetPower) else "armor"
    return Alteration(PRINTED if node.printed else FIX, amount_of(node.amount), _setting(name))


@alteration_of.register(fx.SwitchPowerAndArmor)
def _switch(node: fx.SwitchPowerAndArmor) -> Alteration:
    def switch(look: Look, _: None) -> None:
        look.power, look.armor = look.armor, look.power

    return Alteration(SWITCH, _nothing, switch)


@alteration_of.register(fx.Grant)
def _grant(node: fx.Grant) -> Alteration:
    keywords = [one for one in node.abilities if isinstance(one, fx.Keyword)]
    amounts = [amount_of(one.value or fx.Number(value=0)) for one in keywords]
    quoted = [one for one in node.abilities if not isinstance(one, fx.Keyword)]
    granted = rules_of(quoted)
    inner = [part for one in quoted for part in one.walk()]
    names_giver = any(isinstance(part, fx.Giver) or part == fx.Named() for part in inner)
    outer = sorted({label for one in quoted for label in references(one)} - {part.label for part in inner})

    def read(g: State, s: Scope) -> Hashable:
        bound = tuple([(label, s[label]) for label in outer])
        return tuple([amount(g, s) for amount in amounts]), s.this if names_giver else NOBODY, bound

    def grant(look: Look, value: Any) -> None:
        numbers, giver, bound = value
        for keyword, number in zip(keywords, numbers, strict=True):
            if number > 0 or keyword.value is None:
                look.gain_keyword(keyword.name, number)
        look.abilities += tuple(Borne(rule, giver, bound) for rule in granted)

    return Alteration(GAIN, read, grant)


@alteration_of.register(fx.GrantValues)
def _grant_values(node: fx.GrantValues) -> Alteration:
    def keywords(look: Look, names: tuple[str, ...]) -> None:
        for name, _, number in (one.partition(" ") for one in names):
            look.gain_keyword(name, int(number or 0))

    def merging(name: str) -> Callable[[Look, Any], None]:
        return lambda look, values: setattr(look, name, _merged(getattr(look, name), values))

    ways = {"keyword": keywords, "trait": merging("traits"), "house": merging("houses")}
    attribute = attribute_of(node.values) or "house"
    if attribute not in ways:
        raise UnsupportedError(f"a card cannot gain a {attribute}")
    return Alteration(GAIN, _tuple_of(node.values), ways[attribute])


@alteration_of.register(fx.SetHouse)
def _set_house(node: fx.SetHouse) -> Alteration:
    return Alteration(GAIN, _tuple_of(node.houses), _setting("houses"))


@alteration_of.register(fx.UsableAs)
def _usable_as(node: fx.UsableAs) -> Alteration:
    return Alteration(GAIN, _tuple_of(node.houses), _adding("usable_as"))


@alteration_of.register(fx.SetType)
def _set_type(node: fx.SetType) -> Alteration:
    if node.type not in ("creature", "artifact"):
        raise UnsupportedError(f"a card in play cannot become an {node.type}")
    return Alteration(PRINTED, lambda g, s: node.type, _setting("type"))


@alteration_of.register(fx.LoseKeywords)
def _lose_keywords(node: fx.LoseKeywords) -> Alteration:
    def lose(look: Look, _: None) -> None:
        look.keywords = {name: value for name, value in look.keywords.items() if name not in node.keywords}

    return Alteration(LOSE, _nothing, lose)


@alteration_of.register(fx.LoseAbilities)
def _lose_abilities(node: fx.LoseAbilities) -> Alteration:
    def blank(look: Look, _: None) -> None:
        look.keywords, look.abilities = {}, ()

    def lose(look: Look, _: None) -> None:
        kept = [
            borne._replace(rule=rule) for borne in look.abilities if (rule := borne.rule.without(node.timing))
        ]
        look.abilities = tuple(kept)

    return Alteration(LOSE, _nothing, blank if node.timing is None else lose)


@alteration_of.register(fx.ShareTiming)
def _share_timing(node: fx.ShareTiming) -> Alteration:
    def share(look: Look, _: None) -> None:
        shared = [borne._replace(rule=borne.rule.sharing(node.timing, node.also)) for borne in look.abilities]
        look.abilities = tuple(shared)

    return Alteration(RETIME, _nothing, share)


@alteration_of.register(fx.LoseTraits)
def _lose_traits(node: fx.LoseTraits) -> Alteration:
    return Alteration(LOSE, lambda g, s: (), _setting("traits"))


@alteration_of.register(fx.GainTextBox)
def _gain_text_box(node: fx.GainTextBox) -> Alteration:
    cards = cards_of(node.of)

    def gain(look: Look, sources: tuple[Look, ...]) -> None:
        for source in sources:
            look.traits = _merged(look.traits, source.traits)
            for borne, instances in Counter(source.abilities).items():
                look.abilities += () if borne.rule.defines_x else (borne,) * min(instances, _MOST_INSTANCES)
            for name, value in source.keywords.items():
                look.gain_keyword(name, value)

    return Alteration(GAIN, lambda g, s: tuple([piece.look for piece in cards(g, s)]), gain)


@alteration_of.register(fx.CopyOf)
def _copy_of(node: fx.CopyOf) -> Alteration:
    cards = cards_of(node.of)

    def copy(look: Look, sources: tuple[Look, ...]) -> None:
        for source in sources[:1]:
            for name in ("name", "houses", "traits", "power", "armor", "icons", "keywords", "abilities"):
                setattr(look, name, getattr(source, name))
            look.copied = source

    return Alteration(
        COPY, lambda g, s: tuple([piece.look.copied or piece.base for piece in cards(g, s)]), copy
    )


@alteration_of.register(fx.SetController)
def _set_controller(node: fx.SetController) -> Alteration:
    players = players_of(node.player)
    return Alteration(
        GAIN, lambda g, s: next(((one, s.stamp) for one in players(g, s)), None), _setting("claim")
    )


@alteration_of.register(fx.SetFightDamage)
def _fight_damage(node: fx.SetFightDamage) -> Alteration:
    apply = _adding("fight_bonus") if node.bonus else _setting("fight_damage")
    return Alteration(GAIN, amount_of(node.amount), apply)


@alteration_of.register(fx.Ignore)
def _ignore(node: fx.Ignore) -> Alteration:
    return Alteration(GAIN, lambda g, s: node.keywords + ("armor",) * node.armor, _adding("ignores"))


@alteration_of.register(fx.CountAsFlank, fx.ExtendTaunt)
def _quirk(node: fx.Change) -> Alteration:
    name = "counts_as_flank" if isinstance(node, fx.CountAsFlank) else "wide_taunt"
    return Alteration(GAIN, lambda g, s: True, _setting(name))
