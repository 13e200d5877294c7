"""Statements, triggers and replacements, and what is said of players."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeVar

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Attribute, Cause, Color, EntryState, KeywordName, Step, Timing
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import at_rate, negative
from keyforge_rules.text.building.changes import grant_one, keyword_of, modifying
from keyforge_rules.text.building.descriptions import Noun
from keyforge_rules.text.building.events import (
    Fields,
    during_step,
    event_of,
    merged,
    nth_happening,
    once_done,
    outside_step,
    provided_that,
    require_own_affairs,
)
from keyforge_rules.text.building.registry import Phrase, builds, first, require
from keyforge_rules.text.building.words import flattened
from keyforge_rules.text.drafts import SOMEONE, SUBJECT
from keyforge_rules.text.narrowing import narrowed, parts_of
from keyforge_rules.text.trees import changed, contains, filled, rewritten

N = TypeVar("N", bound=fx.Node)
Abilities = tuple[fx.Ability, ...]
_SCALABLE = (fx.AddPower, fx.AddArmor, fx.KeyCost, fx.HandSize)


def defined_as(node: N, amount: fx.Amount) -> N:
    """The node with the amount in place of X."""
    require(contains(node, drafts.Variable))
    return filled(node, drafts.Variable, amount)


# Whole sentences


@builds
def stated_together(*abilities: fx.Ability) -> fx.Ability:
    return drafts.Several(abilities=abilities)


@builds
def and_also(*abilities: fx.Ability) -> fx.Ability:
    return drafts.Several(abilities=abilities)


@builds
def enhance_with(*icons: str) -> fx.Ability:
    return fx.Enhance(icons=icons)


@builds
def or_otherwise(ability: fx.Ability) -> fx.Ability:
    return drafts.Else(abilities=(ability,))


@builds
def tide_face() -> fx.Ability:
    return drafts.Inert()


@builds
def at_will_while(condition: fx.Condition, effect: fx.Effect) -> fx.Ability:
    return provided(condition, fx.AtWill(effect=drafts.Does(player=fx.YOU, effect=effect)))


@builds
def provided(condition: fx.Condition, ability: fx.Ability) -> fx.Ability:
    return fx.While(condition=condition, abilities=(ability,))


@builds
def provided_last(ability: fx.Ability, condition: fx.Condition) -> fx.Ability:
    return provided(condition, ability)


@builds
def unless_provided(condition: fx.Condition, ability: fx.Ability) -> fx.Ability:
    return provided(fx.Not(condition=condition), ability)


@builds
def unless_provided_last(ability: fx.Ability, condition: fx.Condition) -> fx.Ability:
    return unless_provided(condition, ability)


@builds
def while_it_is(*parts: object) -> fx.Ability:
    statement = first(drafts.Has, parts)
    # "May be used while exhausted" would lift a rule that a permission does not.
    require(not (contains(statement, fx.Allow) and isinstance(first(fx.Filter, parts), fx.InState)))
    require(not any(isinstance(node, fx.Event) and node.nth for node in statement.walk()))
    holds: fx.Condition = fx.Is(cards=SUBJECT, where=parts_of(first(fx.Filter, parts)))
    condition = fx.Not(condition=holds) if "not" in parts else holds
    return changed(statement, abilities=(fx.While(condition=condition, abilities=statement.abilities),))


@builds
def in_turn_of(*parts: object) -> fx.Ability:
    ability, condition = first(fx.Ability, parts), fx.PlayerIs(player=first(fx.Player, parts), state="active")
    if isinstance(ability, fx.Triggered | fx.Replacement):
        return changed(ability, event=provided_that(ability.event, condition))
    return provided(condition, ability)


@builds
def scaled(rate: drafts.Rate, ability: fx.Ability) -> fx.Ability:
    require(contains(ability, *_SCALABLE) and not contains(ability, fx.Grant))
    result: fx.Ability = rewritten(
        ability, lambda n: changed(n, amount=at_rate(n.amount, rate)) if type(n) in _SCALABLE else n
    )
    return result


@builds
def with_x(ability: fx.Ability, amount: fx.Amount) -> fx.Ability:
    require(not isinstance(ability, fx.Triggered))  # there it is the effect's
    return defined_as(ability, amount)


# Triggers and replacements


@builds
def triggered_before(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    return fx.Triggered(event=event, effect=effect, before=True)


@builds
def triggered(*parts: object) -> fx.Ability:
    return fx.Triggered(event=once_done(first(fx.Event, parts)), effect=first(fx.Effect, parts))


@builds
def triggered_while(event: fx.Event, condition: fx.Condition, effect: fx.Effect) -> fx.Ability:
    return provided(condition, triggered(event, effect))


@builds
def triggered_before_while(event: fx.Event, condition: fx.Condition, effect: fx.Effect) -> fx.Ability:
    return provided(condition, triggered_before(event, effect))


@builds
def triggered_last(effect: fx.Effect, event: fx.Event) -> fx.Ability:
    """In "stun each creature after it enters play", the description is the event's, and "it" the verb's."""
    objects = [node.cards for node in effect.walk() if isinstance(node, fx.CardVerb | drafts.Shared)]
    described = next((cards for cards in objects if isinstance(cards, fx.Each | fx.Pick)), None)
    if described is None or not isinstance(event.cards, drafts.Pronoun):
        return triggered(event, effect)
    return triggered(
        changed(event, cards=described),
        rewritten(effect, lambda node: fx.Those(of=event.label) if node is described else node),
    )


@builds
def nth_triggered(ordinal: int, event: fx.Event, effect: fx.Effect) -> fx.Ability:
    return triggered(changed(event, nth=ordinal), effect)


@builds
def nth_happening_triggered(ordinal: int, noun: Noun, event: fx.Event, effect: fx.Effect) -> fx.Ability:
    return triggered(nth_happening(ordinal, noun, event), effect)


@builds
def first_triggered(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    require(not contains(effect, fx.May, fx.If))  # one that can pass leaves its use for a later time
    return nth_triggered(1, event, effect)


@builds
def at_setup(effect: fx.Effect) -> fx.Ability:
    return fx.Triggered(event=fx.Event(acts=("set up",), player=fx.YOU), effect=effect)


@builds
def instead_of_play_effect(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    require(event.acts == ("play",))
    return fx.Replacement(event=changed(event, acts=("resolve ability",), timing="play"), effect=effect)


@builds
def instead_of_deed(
    event: fx.Event, time: Fields | None, player: fx.Player, said: Any, *, at: Phrase
) -> fx.Ability:
    """With "players" or "a player", it is the one who would have done the deed."""
    anyone = isinstance(player, fx.EachPlayer | fx.PickPlayer)
    doer = at.mark(fx.ThatPlayer(of=event.label)) if anyone else player
    event = event_of(player if anyone else changed(player, label=None), event, time, at=at)
    return fx.Replacement(event=event, effect=drafts.Does(player=doer, effect=said.effect))


def _replacing(event: fx.Event, effect: fx.Effect, at: Phrase, *, also: bool = False) -> fx.Ability:
    """The effect's X is how much the event carried."""
    label = at.new_label()
    effect = filled(effect, drafts.Variable, fx.ThatAmount(of=label))
    effect = filled(effect, drafts.Elided, fx.Those(of=label))
    return fx.Replacement(event=changed(event, label=label), effect=effect, also=also)


def _damage_to(cards: fx.Cards, harm: Fields | None) -> fx.Event:
    return fx.Event(acts=("damage",), cards=cards, **(harm or {}))


@builds
def amber_replaced(event: fx.Event, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    if at.words[0] == "each" and contains(effect, fx.Pick):  # a choice for each æmber
        effect = fx.Times(count=drafts.Variable(), effect=changed(effect, amount=fx.ONE))
    return _replacing(event, effect, at)


@builds
def gain_replaced(player: fx.Player, cause: Cause | None, effect: fx.Effect, *, at: Phrase) -> fx.Ability:
    return _replacing(fx.Event(acts=("gain",), player=player, cause=cause), effect, at)


@builds
def captured_instead(cards: fx.Cards) -> fx.Effect:
    return fx.Capture(cards=cards, amount=drafts.Variable())


@builds
def stolen_instead() -> fx.Effect:
    return fx.Steal(amount=drafts.Variable())


@builds
def damage_moved(cards: fx.Cards, harm: Fields | None, to: fx.Cards, *, at: Phrase) -> fx.Ability:
    return _replacing(_damage_to(cards, harm), fx.DealDamage(cards=to, amount=drafts.Variable()), at)


@builds
def damage_copied(cards: fx.Cards, harm: Fields | None, to: fx.Cards, *, at: Phrase) -> fx.Ability:
    return changed(damage_moved(cards, harm, to, at=at), also=True)


@builds
def damage_resized(cards: fx.Cards, harm: Fields | None, way: str, by: int, *, at: Phrase) -> fx.Ability:
    dealt, step = drafts.Variable(), fx.Number(value=by)
    amount = fx.Sum(parts=(dealt, step)) if way == "increased" else fx.Excess(amount=dealt, over=step)
    return _replacing(_damage_to(cards, harm), fx.DealDamage(cards=drafts.Elided(), amount=amount), at)


@builds
def resize_damage(way: str, cards: fx.Cards, harm: Fields | None, by: int, *, at: Phrase) -> fx.Ability:
    return damage_resized(cards, harm, way, by, at=at)


@builds
def damage_doubled(cards: fx.Cards, harm: Fields | None, *, at: Phrase) -> fx.Ability:
    amount = fx.Product(each=fx.Number(value=2), per=drafts.Variable())
    return _replacing(_damage_to(cards, harm), fx.DealDamage(cards=drafts.Elided(), amount=amount), at)


@builds
def doubly_harmed(harm: Fields | None, *, at: Phrase) -> Abilities:
    return (damage_doubled(SUBJECT, harm, at=at),)


# What is said of players


class Surcharge(NamedTuple):
    """A change in the cost of keys, and when it holds."""

    amount: fx.Amount
    condition: fx.Condition | None = None


@builds
def player_has(player: fx.Player, said: Any, *, at: Phrase) -> fx.Ability:
    require_own_affairs(player, at)
    return _said_of(player, said)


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
def yours(said: fx.Ability) -> fx.Ability:
    return _said_of(fx.YOU, said)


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
def amber_safe(victim: fx.Player, event: fx.Event) -> fx.Ability:
    require(event.victim is None and event.player is None)
    return _said_of(victim, fx.Cannot(event=changed(event, victim=SOMEONE)))


@builds
def player_forbidden(events: tuple[fx.Event, ...], time: Fields | None, *, at: Phrase) -> Abilities:
    return tuple(fx.Cannot(event=event_of(SOMEONE, event, time, at=at)) for event in merged(events))


@builds
def leaves_exhausted(cards: fx.Cards, time: Fields | None, *, at: Phrase) -> Abilities:
    readying = fx.Event(acts=("ready",), cards=cards)
    return player_forbidden((readying,), time or during_step("ready cards"), at=at)


@builds
def no_more(event: fx.Event, noun: Noun, *, at: Phrase) -> Abilities:
    require(noun.plural)
    return player_forbidden((changed(event, cards=noun.each()),), None, at=at)


@builds
def forbidden_outside(events: tuple[fx.Event, ...], step: Step, *, at: Phrase) -> Abilities:
    return player_forbidden(events, outside_step(step), at=at)


@builds
def limited(event: fx.Event, most: int, noun: Noun, per: Attribute | None, time: Fields | None) -> fx.Ability:
    return fx.Limit(
        event=changed(event, player=SOMEONE, cards=noun.each(), **(time or {})), most=most, per=per
    )


@builds
def keys_limited(most: int) -> fx.Ability:
    return fx.Limit(event=fx.Event(acts=("forge",), player=SOMEONE), most=most)


@builds
def compelled(event: fx.Event) -> fx.Ability:
    require(event.acts == ("choose house",) and event.values)
    return fx.Must(event=changed(event, player=SOMEONE))


@builds
def cost_of(price: fx.Effect, event: fx.Event, *, at: Phrase) -> fx.Ability:
    """Within a cost, "you" is whoever pays it."""
    effect = drafts.Does(
        player=at.mark(fx.YOU), effect=price.effect if isinstance(price, drafts.Against) else price
    )
    require(not any(isinstance(node, drafts.PlayerPronoun) for node in effect.walk()))
    return fx.Cost(event=changed(event, player=SOMEONE), effect=effect)


@builds
def cost_first(event: fx.Event, player: fx.Player, price: fx.Effect, *, at: Phrase) -> fx.Ability:
    return _said_of(player, cost_of(price, event, at=at))


@builds
def skips(step: Step) -> fx.Ability:
    return fx.SkipStep(player=SOMEONE, step=step)


@builds
def refills(count: int, direction: str, rate: drafts.Rate | None) -> fx.Ability:
    amount = fx.Number(value=count if direction == "more" else -count)
    return fx.HandSize(player=SOMEONE, amount=at_rate(amount, rate))


@builds
def refills_hand(ability: fx.Ability, *, at: Phrase) -> fx.Ability:
    require(at.words[0].startswith("refill"))  # "draws 1 more card" does not say when
    return ability


@builds
def hand_resized(player: fx.Player, way: str, count: int) -> fx.Ability:
    return _said_of(player, refills(count, "more" if way == "increased" else "less", None))


@builds
def refilling_if(condition: fx.Condition, said: fx.Ability) -> fx.Ability:
    return provided(condition, yours(said))


def _having_keyword(cards: fx.Cards, keyword: KeywordName) -> fx.Ability:
    return drafts.Has(subject=cards, abilities=modifying(grant_one(keyword_of(keyword))))


@builds
def may_stay_exhausted(cards: fx.Cards) -> fx.Ability:
    return _having_keyword(cards, "entrench")


@builds
def permits(acts: tuple[Any, ...], cards: fx.Cards, *, at: Phrase) -> fx.Ability:
    if acts == ("use",) and isinstance(cards, drafts.OwnName | drafts.ThisCard) and "active" in at.words:
        return _having_keyword(cards, "versatile")
    if isinstance(cards, fx.Pick):
        return fx.Allow(acts=acts, cards=cards.among, player=SOMEONE, count=cards.count)
    require(not isinstance(cards, fx.Together | drafts.Counted))
    if acts == ("play",) and "active" not in at.words and _from_another_pile(cards):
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
    require(at.words[-2:] == ["your", "pool"])
    return yours(spends_from(cards))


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


# Other rules


@builds
def play_only_if(condition: fx.Condition) -> fx.Ability:
    return unless_provided(condition, fx.Cannot(event=fx.Event(acts=("play",), cards=fx.THIS)))


@builds
def attaches_only_to(cards: fx.Cards) -> fx.Ability:
    return fx.AttachesTo(cards=cards)


@builds
def damage_prevented(cards: fx.Cards, harm: Fields | None) -> fx.Ability:
    return drafts.Has(subject=cards, abilities=(fx.Cannot(event=_damage_to(SUBJECT, harm)),))


@builds
def abilities_barred(timing: Timing) -> fx.Ability:
    return fx.Cannot(event=fx.Event(acts=("resolve ability",), timing=timing))


@builds
def healing_barred() -> fx.Ability:
    return fx.Cannot(event=fx.Event(acts=("heal",)))


@builds
def arrives_so(event: fx.Event, states: tuple[EntryState, ...]) -> fx.Ability:
    require(event.acts in (("play",), ("make token",)) and event.cards)
    return fx.Entering(event=event, states=states)


@builds
def once_a_turn(statement: fx.Ability) -> fx.Ability:
    """A permission for one card is for one each turn already."""
    said = statement.abilities if isinstance(statement, drafts.Has) else ()
    require(len(said) == 1 and isinstance(said[0], fx.Allow) and said[0].count == fx.ONE)
    return statement


@builds
def played_as_copy(card: fx.Cards, original: fx.Cards) -> fx.Ability:
    return fx.Entering(event=fx.Event(acts=("play",), cards=card), copy_of=original)
