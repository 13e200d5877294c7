"""What is said of players: their keys, hands, bans, costs and permissions."""

from __future__ import annotations

from itertools import pairwise
from typing import Any, Literal, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute, Cause, Color, Icon, KeywordName, Step
from keyforge_rules.text import drafts
from keyforge_rules.text.building.abilities import provided, unless_provided
from keyforge_rules.text.building.amounts import at_rate, negative
from keyforge_rules.text.building.changes import grant_one, keyword_of, modifying
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.event_lists import merged, with_own_objects
from keyforge_rules.text.building.events import (
    BonusIcon,
    Fields,
    during_step,
    event_of,
    in_steps_of,
    outside_step,
    resolving_icon,
)
from keyforge_rules.text.building.players import require_own
from keyforge_rules.text.building.registry import Phrase, builds, require
from keyforge_rules.text.building.turn import resolve_as
from keyforge_rules.text.building.words import flattened
from keyforge_rules.text.drafts import SOMEONE
from keyforge_rules.text.narrowing import narrowed
from keyforge_rules.text.trees import changed, contains

Abilities = tuple[fx.Ability, ...]
_KEYS_TO_WIN = 3


class Surcharge(NamedTuple):
    """A change in the cost of keys, and when it holds."""

    amount: fx.Amount
    condition: fx.Condition | None = None


@builds
def player_has(player: fx.Player, said: Any, *, at: Phrase) -> fx.Ability:
    require_own(player, at)
    return in_steps_of(player, _said_of(player, said))


def _said_of(player: fx.Player, said: Any) -> fx.Ability:
    return drafts.Has(subject=player, abilities=flattened(said if isinstance(said, tuple) else (said,)))


@builds
def in_own_ready_step(owner: fx.Player, player: fx.Player, said: Any) -> fx.Ability:
    require(isinstance(player, fx.You if isinstance(owner, fx.You) else drafts.PlayerPronoun))
    bans = said if isinstance(said, tuple) else (said,)
    require(all(isinstance(ban, fx.Cannot) and ban.event.acts == ("ready",) for ban in bans))
    require(not any(ban.event.step for ban in bans))
    return _said_of(owner, tuple(changed(ban, event=changed(ban.event, step="ready cards")) for ban in bans))


@builds
def yours(said: fx.Ability, *, at: Phrase) -> fx.Ability:
    return player_has(fx.YOU, said, at=at)


@builds
def surcharge_of(amount: fx.Amount, rate: drafts.Rate | None, condition: fx.Condition | None) -> Surcharge:
    return Surcharge(at_rate(amount, rate), condition)


@builds
def surcharge_by(amount: fx.Amount, direction: str, rate: drafts.Rate | None) -> Surcharge:
    return Surcharge(at_rate(amount if direction == "more" else negative(amount), rate))


@builds
def keys_cost(player: fx.Player | None, color: Color | None, surcharges: tuple[Surcharge, ...]) -> fx.Ability:
    require(len(surcharges) > 1 or surcharges[0].condition is None)
    costs = []
    for amount, condition in surcharges:
        cost = fx.KeyCost(player=SOMEONE, amount=amount, color=color)
        costs.append(provided(condition, cost) if condition else cost)
    return _said_of(player or fx.EachPlayer(), tuple(costs))


@builds
def keys_cost_for(surcharges: tuple[Surcharge, ...], player: fx.Player) -> fx.Ability:
    counted = isinstance(player, fx.EachPlayer) and player.where
    require(
        not counted, 'This may count those players, or name who pays. Write "each … player\'s keys cost".'
    )
    return keys_cost(player, None, surcharges)


@builds
def amber_safe(victim: fx.Player, event: fx.Event) -> fx.Ability:
    require(event.victim is None and event.player is None)
    return _said_of(victim, fx.Cannot(event=changed(event, victim=SOMEONE)))


@builds
def player_forbidden(events: tuple[fx.Event, ...], time: Fields | None, *, at: Phrase) -> Abilities:
    caused = any(event.acts in (("destroy",), ("damage",)) for event in events)
    require(
        not caused, 'Say what cannot happen to the cards, as in "… cannot be destroyed by card abilities".'
    )
    return tuple(
        fx.Cannot(event=event_of(SOMEONE, event, time, at=at)) for event in merged(with_own_objects(events))
    )


@builds
def leaves_exhausted(cards: fx.Cards, time: Fields | None, *, at: Phrase) -> Abilities:
    readying = fx.Event(acts=("ready",), cards=cards)
    return player_forbidden((readying,), time or during_step(None, "ready cards"), at=at)


@builds
def no_more(event: fx.Event, noun: Noun, *, at: Phrase) -> Abilities:
    require(noun.plural)
    return player_forbidden((changed(event, cards=noun.each()),), None, at=at)


@builds
def forbidden_outside(
    events: tuple[fx.Event, ...], owner: fx.Player | None, step: Step, *, at: Phrase
) -> Abilities:
    return player_forbidden(events, outside_step(owner, step), at=at)


@builds
def only_allowed(events: tuple[fx.Event, ...], condition: fx.Condition, *, at: Phrase) -> Abilities:
    return tuple(unless_provided(condition, ban) for ban in player_forbidden(events, None, at=at))


@builds
def limited(event: fx.Event, most: int, noun: Noun, per: Attribute | None, time: Fields | None) -> fx.Ability:
    return fx.Limit(
        event=changed(event, player=SOMEONE, cards=noun.each(), **(time or {})), most=most, per=per
    )


@builds
def limited_to(event: fx.Event, most: int, noun: Noun, time: Fields | None) -> fx.Ability:
    return limited(event, most, noun, None, time)


@builds
def limited_times(event: fx.Event, times: fx.Amount, time: Fields | None) -> fx.Ability:
    require(isinstance(times, fx.Number) and event.cards is None)
    return fx.Limit(event=changed(event, player=SOMEONE, **(time or {})), most=times.__dict__["value"])


@builds
def keys_limited(most: int) -> fx.Ability:
    return fx.Limit(event=fx.Event(acts=("forge",), player=SOMEONE), most=most)


@builds
def compelled(event: fx.Event) -> fx.Ability:
    require(event.acts == ("choose house",) and event.values)
    return fx.Must(event=changed(event, player=SOMEONE))


@builds
def cost_of(price: fx.Effect, event: fx.Event, *, at: Phrase) -> fx.Ability:
    """The price is paid by the sentence's subject."""
    return fx.Cost(
        event=changed(event, player=SOMEONE), effect=drafts.Does(player=at.mark(SOMEONE), effect=price)
    )


@builds
def cost_last(event: fx.Event, price: fx.Effect, *, at: Phrase) -> fx.Ability:
    return cost_of(price, event, at=at)


@builds
def own_cost(event: fx.Event, price: fx.Effect, *, at: Phrase) -> fx.Ability:
    return cost_first(event, fx.YOU, price, at=at)


@builds
def cost_first(event: fx.Event, player: fx.Player, price: fx.Effect, *, at: Phrase) -> fx.Ability:
    return player_has(player, cost_of(price, event, at=at), at=at)


@builds
def skips(step: Step) -> fx.Ability:
    return fx.SkipStep(player=SOMEONE, step=step)


@builds
def refills(count: int, direction: str, rate: drafts.Rate | None) -> fx.Ability:
    amount = fx.Number(value=count if direction == "more" else -count)
    return fx.HandSize(player=SOMEONE, amount=at_rate(amount, rate))


@builds
def hand_resized(player: fx.Player, way: str, count: fx.Amount, rate: drafts.Rate | None) -> fx.Ability:
    amount = at_rate(count if way == "increased" else negative(count), rate)
    return _said_of(player, fx.HandSize(player=SOMEONE, amount=amount))


@builds
def may_resolve_as(player: fx.Player, icon: BonusIcon, others: tuple[Icon, ...], *, at: Phrase) -> fx.Ability:
    require(isinstance(player, fx.You))
    at.take("tense")
    return fx.Replacement(event=at.mark(resolving_icon(icon)), effect=resolve_as(others), optional=True)


@builds
def surcharge_equal_to(direction: str, amount: fx.Amount) -> Surcharge:
    return surcharge_by(amount, direction, None)


@builds
def refilling_if(condition: fx.Condition, said: fx.Ability, *, at: Phrase) -> fx.Ability:
    return provided(condition, yours(said, at=at))


def _having_keyword(cards: fx.Cards, keyword: KeywordName) -> fx.Ability:
    return drafts.Has(subject=cards, abilities=modifying(grant_one(keyword_of(keyword))))


@builds
def may_stay_exhausted(cards: fx.Cards) -> fx.Ability:
    return _having_keyword(cards, "entrench")


@builds
def permits(acts: tuple[Any, ...], cards: fx.Cards, as_if_active: str | None, *, at: Phrase) -> fx.Ability:
    further = not {"additional", "extra"}.isdisjoint(at.words)
    require(
        not further or contains(cards, fx.OfHouse, fx.Sharing),
        'Cards of the active house need no allowance. Say of which house, as with "off-house".',
    )
    if acts == ("use",) and isinstance(cards, drafts.OwnName | drafts.ThisCard) and as_if_active:
        return _having_keyword(cards, "versatile")
    after_any = [after for word, after in pairwise(at.words) if word == "any"][:1]
    if (
        isinstance(cards, fx.Pick)
        and cards.count == fx.ONE
        and "any" in at.words[:4]
        and after_any != ["one"]
    ):
        require(after_any == ["of"], 'This may allow one such card, or all. Write "one", or the plural.')
        cards = cards.among
    if isinstance(cards, fx.Pick):
        return fx.Allow(acts=acts, cards=cards.among, player=SOMEONE, count=cards.count)
    require(not isinstance(cards, fx.Together | drafts.Counted))
    if acts == ("play",) and not as_if_active and _from_another_pile(cards):
        cards = narrowed(cards, fx.Sharing(values=fx.ActiveHouse()))  # the pile is allowed, not the house
    return fx.Allow(
        acts=acts,
        cards=cards,
        player=SOMEONE,
        count=fx.ONE if isinstance(cards, drafts.Alternatives) else None,
    )


def _from_another_pile(cards: fx.Cards) -> bool:
    piles = {node.pile for node in cards.walk() if isinstance(node, fx.Zone)}
    return bool(piles - {"hand", "play"}) and not contains(cards, fx.OfHouse, fx.Sharing, drafts.Alternatives)


@builds
def spends_from(cards: fx.Cards) -> fx.Ability:
    return fx.Spendable(cards=cards, player=SOMEONE)


@builds
def spendable_by_you(cards: fx.Cards, *, at: Phrase) -> fx.Ability:
    require("your" in at.words[-2:] or isinstance(cards, drafts.OwnName | drafts.ThisCard))
    return yours(spends_from(cards), at=at)


@builds
def spends_from_pool(most: fx.Amount | None, owner: fx.Player) -> fx.Ability:
    return fx.SpendableFromPool(player=SOMEONE, pool=owner, most=most)


@builds
def spends_card(cards: fx.Cards) -> fx.Ability:
    return fx.Spendable(cards=cards, player=SOMEONE, itself=True)


@builds
def forges_more(count: fx.Amount, *, at: Phrase) -> fx.Ability:
    require(not {"additional", "extra", "more", "another"}.isdisjoint(at.words))
    return fx.ExtraKeys(player=SOMEONE, amount=count, what="step")


@builds
def needs_more(count: fx.Amount, *, at: Phrase) -> fx.Ability:
    return changed(forges_more(count, at=at), what="to win")


@builds
def keeps_control(cards: fx.Cards) -> fx.Ability:
    return fx.Modify(cards=cards, changes=(fx.SetController(player=SOMEONE),))


@builds
def counted_as(state: Literal["haunted", "overwhelmed"]) -> fx.Ability:
    return fx.CountsAs(player=SOMEONE, state=state)


@builds
def gets_key_payment(payer: fx.Player, *, at: Phrase) -> fx.Ability:
    label = at.new_label()
    gain = fx.Gain(player=SOMEONE, amount=fx.ThatAmount(of=label))
    return fx.Triggered(event=fx.Event(acts=("forge",), player=payer, label=label), effect=gain)


@builds
def takes_some() -> fx.Ability:
    return fx.TakeSomeArchives(player=SOMEONE)


@builds
def skips_forging() -> fx.Ability:
    return skips("forge a key")


@builds
def draws_fewer(count: int) -> fx.Ability:
    return refills(count, "less", None)


@builds
def surcharge_extra(amount: fx.Amount, rate: drafts.Rate | None) -> Surcharge:
    return surcharge_by(amount, "more", rate)


@builds
def keys_cost_them(player: fx.Player, surcharges: tuple[Surcharge, ...]) -> fx.Ability:
    return keys_cost(player, None, surcharges)


@builds
def all_keys_cost(surcharges: tuple[Surcharge, ...]) -> fx.Ability:
    return keys_cost(None, None, surcharges)


@builds
def pays_for_keys(surcharge: Surcharge) -> fx.Ability:
    require(surcharge.condition is None)
    return fx.KeyCost(player=SOMEONE, amount=surcharge.amount)


@builds
def gains_none(cause: Cause, *, at: Phrase) -> Abilities:
    return player_forbidden((fx.Event(acts=("gain",), cause=cause),), None, at=at)


@builds
def permits_as_from_hand(cards: fx.Cards, *, at: Phrase) -> fx.Ability:
    require(_from_another_pile(cards) and not isinstance(cards, fx.Pick | fx.Top))
    return permits(("play",), cards, None, at=at)


@builds
def needs_so_many(keys: int) -> fx.Ability:
    require(keys > _KEYS_TO_WIN)
    return fx.ExtraKeys(player=SOMEONE, amount=fx.Number(value=keys - _KEYS_TO_WIN), what="to win")
