"""Changes to the rules of a turn: which house, what a key costs, how a card is used, where it enters play."""

from __future__ import annotations

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Cause, Timing
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import provided
from keyforge_rules.text.building.amounts import at_rate
from keyforge_rules.text.building.entries import require_own_line
from keyforge_rules.text.building.events import Fields, choosing_another
from keyforge_rules.text.building.player_statements import Abilities, Surcharge, keys_cost, refills
from keyforge_rules.text.building.players import house_chosen_last
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.drafts import SOMEONE, SUBJECT

_USUAL_HAND = 6
_USUAL_KEY_COST = 6


@builds
def choosing_anew(player: fx.Player, *, at: Phrase) -> fx.Event:
    return choosing_another(house_chosen_last(player, at=at))


@builds
def choosing_again() -> fx.Event:
    return fx.Event(acts=("choose house",), values=fx.PreviousHouse(player=SOMEONE))


@builds
def using_ability(timing: Timing, cards: fx.Cards | None) -> fx.Event:
    require(timing in ("action", "omni"))
    return fx.Event(acts=("use",), timing=timing, cards=cards)


@builds
def using_ability_of(cards: fx.Cards, timing: Timing) -> fx.Event:
    return using_ability(timing, cards)


@builds
def nth_key_costs(player: fx.Player, ordinal: int, surcharges: tuple[Surcharge, ...]) -> fx.Ability:
    require(isinstance(player, fx.You | fx.Opponent))
    keys = fx.Held(quantity="forged keys", player=player)
    is_next = fx.Compare(left=keys, comparison="==", right=fx.Number(value=ordinal - 1))
    return provided(is_next, keys_cost(player, None, surcharges))


@builds
def keys_bounded(player: fx.Player | None, direction: str, bound: int) -> fx.Ability:
    limit = fx.KeyCostBound(player=SOMEONE, bound=bound, end="most" if direction == "more" else "least")
    return drafts.Has(subject=player or fx.EachPlayer(), abilities=(limit,))


@builds
def refills_to(size: int, usual: int) -> fx.Ability:
    require(usual == _USUAL_HAND and size != usual)
    return fx.HandSize(player=SOMEONE, amount=fx.Number(value=size - usual))


@builds
def stays_ready(way: Cause, *, at: Phrase) -> Abilities:
    at.take("owner")
    return (fx.Cannot(event=fx.Event(acts=("exhaust",), cards=SUBJECT, cause=way)),)


def _at(place: str, at: Phrase) -> Fields:
    require_own_line(at)
    return {"place": place}


@builds
def entry_on_flank(side: str, *, at: Phrase) -> Fields:
    return _at(f"{side} flank", at)


@builds
def entry_in_center(*, at: Phrase) -> Fields:
    return _at("center", at)


@builds
def played_there(place: Fields) -> Abilities:
    return (fx.Entering(event=fx.Event(acts=("play",), cards=SUBJECT), **place),)


@builds
def unenrage() -> fx.Effect:
    return remove_enrage(SUBJECT)


@builds
def remove_enrage(cards: fx.Cards) -> fx.Effect:
    return fx.RemoveCounters(cards=cards, counter="enrage")


@builds
def remove_stun_and_enrage(cards: fx.Cards, *, at: Phrase) -> fx.Effect:
    return drafts.Shared(cards=cards, effects=(at.mark(fx.Unstun(cards=SUBJECT)), at.mark(unenrage())))


@builds
def hand_size_is(player: fx.Player, size: int, usual: int = _USUAL_HAND) -> fx.Ability:
    return drafts.Has(subject=player, abilities=(refills_to(size, usual),))


@builds
def hand_refills(player: fx.Player, count: int, direction: str, rate: drafts.Rate | None) -> fx.Ability:
    return drafts.Has(subject=player, abilities=(refills(count, direction, rate),))


@builds
def forging_costs(player: fx.Player | None, surcharge: Surcharge) -> fx.Ability:
    return keys_cost(player, None, (surcharge,))


@builds
def forging_costs_for(surcharge: Surcharge, player: fx.Player) -> fx.Ability:
    return forging_costs(player, surcharge)


@builds
def surcharge_to(cost: int, usual: int) -> Surcharge:
    require(usual == _USUAL_KEY_COST and cost != usual)
    return Surcharge(fx.Number(value=cost - usual))


@builds
def pays_so_much(cost: int, usual: int) -> fx.Ability:
    return fx.KeyCost(player=SOMEONE, amount=surcharge_to(cost, usual).amount)


@builds
def keys_cost_for_each(surcharge: Surcharge, player: fx.Player, rate: drafts.Rate) -> fx.Ability:
    require(isinstance(surcharge.amount, fx.Number))
    return forging_costs(player, surcharge._replace(amount=at_rate(surcharge.amount, rate)))


@builds
def own_abilities_unusable(*parts: object) -> fx.Ability:
    using = using_ability(first(str, parts), drafts.SUBJECT)  # type: ignore[arg-type]
    return drafts.Has(subject=first(fx.Cards, parts), abilities=(fx.Cannot(event=using),))
