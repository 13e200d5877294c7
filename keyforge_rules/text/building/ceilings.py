"""The most that there can be, or that can happen; and limits on a choice, in a later sentence."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Act
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import Rounding
from keyforge_rules.text.building.conditionals import AMOUNT_VERBS
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.effects import UNITS, Predicate, command
from keyforge_rules.text.building.events import Fields
from keyforge_rules.text.building.harm import Abilities, being_damaged, dealt_instead
from keyforge_rules.text.building.player_statements import player_has
from keyforge_rules.text.building.quiet_acts import takes_no_upgrades
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.tallies import count_of
from keyforge_rules.text.building.triggers import replacing, times_a_turn
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.trees import changed


@builds
def own_pool() -> None:
    """The subject's, as `player_has` checks."""


@builds
def ceiling(most: int, noun: Noun | None) -> fx.Ability:
    if noun is None:
        return fx.Ceiling(player=SOMEONE, most=most)
    lasting = (fx.OfType, fx.OfHouse, fx.OfTrait, fx.Named)
    where = tuple(one for one in noun.filters if one != drafts.Located(zones=(fx.Zone(pile="play"),)))
    tests = (
        part for one in where for part in one.walk() if not isinstance(part, fx.Non | fx.Either | fx.Both)
    )
    require(
        where and all(isinstance(one, lasting) or one == fx.InState(state="token") for one in tests),
        "Say what becomes of the extra cards, or forbid what would bring them.",
    )
    return fx.Ceiling(player=SOMEONE, cards=fx.Each(where=where), most=most)


@builds
def ceiling_for_all(most: int, noun: Noun | None, *, at: Phrase) -> fx.Ability:
    return player_has(at.mark(fx.EachPlayer()), ceiling(most, noun), at=at)


@builds
def amber_limited(acts: tuple[Act, ...], most: int) -> fx.Ability:
    return fx.Limit(event=fx.Event(acts=acts, player=SOMEONE), most=most, counting="amount")


@builds
def amber_limited_for_all(acts: tuple[Act, ...], most: int, *, at: Phrase) -> fx.Ability:
    return player_has(at.mark(fx.EachPlayer()), amber_limited(acts, most), at=at)


@builds
def amber_limited_for(
    player: fx.Player, acts: tuple[Act, ...], most: int, duration: fx.Duration, *, at: Phrase
) -> fx.Effect:
    one_turn = duration.span in ("this turn", "during next turn")
    require(one_turn, 'This may be in all, or in each turn. Add "each turn".')
    return fx.Lasting(abilities=(player_has(player, amber_limited(acts, most), at=at),), duration=duration)


@builds
def upgrades_limited(most: int, noun: Noun) -> Abilities:
    (ban,) = takes_no_upgrades(noun)
    attached = count_of(noun.plus(fx.AttachedTo(host=SUBJECT)))
    full = fx.Compare(left=attached, comparison=">=", right=fx.Number(value=most))
    return (fx.While(condition=full, abilities=(ban,)),)


@builds
def damage_reduced_to(damage: fx.Event, most: int, *, at: Phrase) -> fx.Ability:
    lesser = fx.DealDamage(cards=drafts.Elided(), amount=fx.Bounded(amount=drafts.Variable(), most=most))
    return replacing(damage, lesser, at)


@builds
def damage_capped(most: int, kind: Fields | None, *, at: Phrase) -> Abilities:
    return (damage_reduced_to(being_damaged(kind), most, at=at),)


@builds
def reduce_that_damage_to(most: int) -> fx.Effect:
    return dealt_instead(fx.Bounded(amount=drafts.Variable(), most=most))


@builds
def so_much_in_a_turn(act: Act, least: int) -> fx.Event:
    return fx.Event(acts=(act,), reaching=least)


@builds
def at_will_rationed(times: fx.Amount, offer: Predicate, *, at: Phrase) -> fx.Ability:
    require("may" in at.words[: at.words.index("you") + 2])
    return fx.AtWill(effect=command(offer, at=at), per_turn=times_a_turn(times))


# Limits on a choice, in a later sentence


@builds
def picked_together(rule: drafts.Picking, *, at: Phrase) -> fx.Effect:
    at.take("owner")
    return drafts.Amendment(what="limited", where=(rule,))


@builds
def never_twice(*, at: Phrase) -> fx.Effect:
    at.take("owner")
    return drafts.Amendment(what="never twice")


@builds
def picks_at_most(verb: Any, most: int, noun: Noun) -> fx.Effect:
    require(isinstance(verb, fx.Effect) and all(isinstance(one, fx.OfType) for one in noun.filters))
    kind = None if isinstance(verb, fx.Choose) else verb.kind
    types = tuple(one.type for one in noun.filters if isinstance(one, fx.OfType))
    return drafts.Amendment(what="at most", verb=kind, most=most, types=types)


@builds
def shares_at_most(most: int) -> fx.Effect:
    return drafts.Amendment(what="shares at most", most=most)


@builds
def share_capped(hit: fx.DealDamage, most: int) -> fx.Effect:
    require(hit.divided == "freely" and hit.most_each is None)
    return changed(hit, most_each=most)


@builds
def picked_within(most: int, *, at: Phrase) -> fx.Effect:
    return picked_together(drafts.Picking(how="total", comparison="<=", amount=fx.Number(value=most)), at=at)


@builds
def damage_halved(damage: fx.Event, rounding: Rounding | None, *, at: Phrase) -> fx.Ability:
    half = fx.Fraction(amount=drafts.Variable(), rounding=rounding or "down")
    require("damage" in at.words)  # a card's "splash-attack" is its value
    return replacing(damage, fx.DealDamage(cards=drafts.Elided(), amount=half), at)


@builds
def half_harmed(
    kind: Fields | None, harm: Fields | None, rounding: Rounding | None, *, at: Phrase
) -> Abilities:
    return (damage_halved(being_damaged(kind, harm), rounding, at=at),)


@builds
def amount_at_most(verb: str, most: int, unit: str | None, *, at: Phrase) -> fx.Effect:
    at.take("owner")
    kind = AMOUNT_VERBS[verb]
    require(unit in (None, UNITS[kind]))
    return drafts.Amendment(what="amount at most", verb=kind().kind, most=most)
