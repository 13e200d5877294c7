"""The second lowering pass: loops, branches, replacements and conditions take their final shape."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import at_rate
from keyforge_rules.text.building.events import provided_that
from keyforge_rules.text.labels import defined_in, used_in
from keyforge_rules.text.meaning.rewriting import (
    Labeller,
    after_choosing,
    in_order,
    refusal,
    taken_out,
    with_targets_first,
)
from keyforge_rules.text.meaning.sequencing import Sequencer, without
from keyforge_rules.text.narrowing import CHOOSERS, description_of, narrowed
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten

_STEPS_AFTER_MAIN = ("ready cards", "draw cards")
_OWN_MOVES = frozenset(("play", "use", "reap", "fight", "forge", "choose house"))


class Flow:
    """The pass."""

    def __init__(self, labels: Labeller) -> None:
        self.labels = labels
        self.sequencer = Sequencer(labels)

    def abilities(self, ability: fx.Ability) -> list[fx.Ability]:
        """The abilities that a draft stands for."""
        lowered = rewritten(ability, self._lower)
        return [without(one, drafts.Earlier) for one in (lowered if isinstance(lowered, list) else [lowered])]

    def _lower(self, node: Any) -> Any:
        match node:
            case drafts.Paragraph():
                return self.sequencer.joined(node.sentences)
            case fx.Sequence() if contains(node, drafts.DidIt):
                return self.sequencer.joined(node.effects)
            case drafts.Per():
                return _for_each(node.rate, node.effect)
            case fx.If():
                return with_targets_first(node)
            case fx.PlayerVerb() | fx.Choose():
                return _from_each_player(self._with_alternatives(node))
            case fx.Lasting(duration=drafts.NextStep() as duration):
                return _during_next_step(node, duration)
            case fx.Lasting(duration=drafts.NextTurn(until=until)):
                player = fx.YOU if all(map(_is_for_your_turn, node.abilities)) else fx.OPPONENT
                return changed(
                    node, duration=fx.Duration(span="during next turn", player=player, until=until)
                )
            case fx.Occurrences(previous_turn_of=drafts.LastTurn()):
                return changed(node, previous_turn_of=fx.YOU if _is_your_move(node.event) else fx.OPPONENT)
            case fx.Triggered(event=drafts.EachCounter(nth=None) as each):
                times = fx.Times(count=fx.ThatAmount(of=each.label), effect=node.effect)
                return self._lower(changed(node, event=fx.Event(**each.__dict__), effect=times))
            case fx.Triggered() if contains(node.effect, drafts.Instead):
                return _replacement(node.event, node.effect)
            case fx.Triggered(event=fx.Event(acts=("play",))) if _finds_action_discarded(node):
                return changed(node, event=changed(node.event, acts=("finish action",)))
            case fx.Timed(timings=("destroyed",)) if contains(node.effect, drafts.Instead):
                return _in_place_of_destruction(node.effect)
            case fx.While():
                return _while(node)
        return node

    def _with_alternatives(self, verb: fx.Effect) -> fx.Effect:
        """With "a random card or the top card of your deck", the choice is between two effects."""
        for field, value in verb.__dict__.items():
            value = _by_pile(value) if isinstance(value, fx.Pick) else value
            if isinstance(value, drafts.Alternatives) and not all(map(_is_plain_choice, value.parts)):
                parts = (changed(part, label=value.label) for part in value.parts)
                return fx.ChooseOne(options=tuple(changed(verb, **{field: part}) for part in parts))
        return verb


def _by_pile(pick: fx.Pick) -> fx.Cards:
    """For "a random card from your hand or archives", the pile is chosen and the card is not."""
    each = pick.among
    if not (isinstance(each, fx.Each) and drafts.Picking(how="random") in each.where):
        return pick
    located = next(
        (one for one in each.where if isinstance(one, drafts.Located) and len(one.zones) > 1), None
    )
    if located is None:
        return pick
    rest = changed(pick, among=changed(each, where=tuple(one for one in each.where if one is not located)))
    parts = tuple(narrowed(rest, drafts.Located(zones=(zone,))) for zone in located.zones)
    return drafts.Alternatives(parts=parts, label=pick.label)


def _is_plain_choice(cards: fx.Cards) -> bool:
    """Whether it is one card that the chooser can see."""
    if isinstance(cards, fx.Pick):
        return cards.count == fx.ONE and not contains(cards, drafts.Picking)
    return isinstance(cards, fx.This | fx.Host | fx.Giver | fx.Foe)


def _for_each(rate: drafts.Rate, effect: fx.Effect) -> fx.Effect:
    count = rate.count
    over = (
        count.cards
        if isinstance(count, fx.Count)
        else count.values
        if isinstance(count, fx.CountValues)
        else None
    )
    if over and over.label in used_in(effect):
        if rate.most is not None:
            raise refusal("A maximum cannot say which of these are left out.", over)
        return fx.ForEach(over=over, effect=effect)
    counts_its_target = used_in(rate) & defined_in(effect)
    amount = getattr(effect, "amount", None)
    scales = (
        amount is not None and not contains(amount, fx.All, fx.UpTo) and not getattr(effect, "splash", None)
    )
    if amount and scales and (counts_its_target or not contains(effect, *CHOOSERS, fx.PickPlayer)):
        return changed(effect, amount=at_rate(amount, rate))
    effect, selectors = taken_out(effect, lambda node: node.label in counts_its_target)
    return after_choosing(selectors, fx.Times(count=at_rate(fx.ONE, rate), effect=effect), one_by_one=True)


def _from_each_player(verb: fx.Effect) -> fx.Effect:
    """What is counted out of each player's pile is counted once for each."""
    counted = (fx.Top, fx.Pick, fx.Ranked, fx.SwapPiles)
    owners = [
        part.player
        for node in nodes_in(verb)
        if isinstance(node, counted)
        for part in nodes_in(node)
        if isinstance(part, fx.Zone | fx.ControlledBy) and isinstance(part.player, fx.EachPlayer)
    ]
    if not owners:
        return verb
    verb, players = taken_out(verb, lambda node: node is owners[0])
    if isinstance(verb, fx.Destroy) and verb.cards.label is not None:  # chosen in turn, destroyed together
        choices = after_choosing(players, fx.Choose(what=verb.cards), one_by_one=True)
        return fx.Sequence(effects=(choices, changed(verb, cards=fx.Those(of=verb.cards.label))))
    return after_choosing(players, verb, one_by_one=True)


def _during_next_step(lasting: fx.Lasting, duration: drafts.NextStep) -> fx.Effect:
    assert duration.player is not None
    in_step = rewritten(
        lasting, lambda node: changed(node, step=duration.step) if _lacks_step(node, duration) else node
    )
    next_turn = changed(in_step, duration=fx.Duration(span="during next turn", player=duration.player))
    if duration.step not in _STEPS_AFTER_MAIN:
        return next_turn  # type: ignore[no-any-return]
    their_turn = fx.PlayerIs(player=duration.player, state="active")
    return fx.If(condition=their_turn, then=changed(in_step, duration=fx.Duration()), otherwise=next_turn)


def _is_for_your_turn(ability: fx.Ability) -> bool:
    """Whether it is about what you or your cards do, so that "next turn" can only be yours."""
    event: fx.Event | None = getattr(ability, "event", None)
    return _is_your_move(event) if event else isinstance(getattr(ability, "player", None), fx.You)


def _is_your_move(event: fx.Event) -> bool:
    each = description_of(event.cards) if event.cards else None
    yours = isinstance(event.cards, fx.This) or bool(each and fx.ControlledBy(player=fx.YOU) in each.where)
    return _OWN_MOVES.issuperset(event.acts) and (yours or isinstance(event.player, fx.You))


def _lacks_step(node: fx.Node, duration: drafts.NextStep) -> bool:
    return isinstance(node, fx.Event) and node.step is None and duration.step != "choose a house"


def _finds_action_discarded(trigger: fx.Triggered) -> bool:
    """An action that was played reaches the discard pile only once it has resolved."""
    played = fx.Those(of=trigger.event.label or 0)
    found = (node for node in nodes_in(trigger.effect) if isinstance(node, fx.Each) and node.among == played)
    return any(
        isinstance(part, fx.Zone) and part.pile == "discard" for each in found for part in nodes_in(each)
    )


def _replacement(event: fx.Event, effect: fx.Effect) -> fx.Ability:
    effect = without(effect, drafts.Instead)
    if isinstance(effect, fx.If) and effect.otherwise is None:
        event, effect = provided_that(event, effect.condition), effect.then
    if isinstance(effect, fx.May) and effect.label is None:
        return fx.Replacement(event=event, effect=effect.effect, optional=True)
    return fx.Replacement(event=event, effect=effect)


def _in_place_of_destruction(effect: fx.Effect) -> fx.Ability:
    event = fx.Event(acts=("destroy",), cards=fx.THIS)
    first, *later = effect.effects if isinstance(effect, fx.Sequence) else [effect]
    if not (isinstance(first, fx.If) and first.otherwise is None and contains(first, drafts.Instead)):
        if any(contains(one, drafts.Instead) and not isinstance(one, fx.If) for one in (first, *later)):
            return _replacement(event, effect)
        # The ability resolves as usual, and only some way through it decides to replace the destruction.
        return fx.Timed(
            timings=("destroyed",), effect=in_order([first, *(_deferred(event, one) for one in later)])
        )
    # What the condition finds is found again when the effect needs it.
    body = first if used_in(first.then) & defined_in(first.condition) else first.then
    body = without(fx.Sequence(effects=(body, *later)) if later else body, drafts.Instead)
    replacement = (
        fx.Replacement(event=event, effect=body) if isinstance(body, fx.If) else _replacement(event, body)
    )
    self_contained = used_in(first.condition)
    condition = rewritten(
        first.condition, lambda n: n if n.label in self_contained else changed(n, label=None)
    )
    return fx.While(condition=condition, abilities=(replacement,))


def _deferred(event: fx.Event, effect: fx.Effect) -> fx.Effect:
    if not contains(effect, drafts.Instead):
        return effect
    if isinstance(effect, fx.If) and effect.otherwise is None:
        return changed(effect, then=_deferred(event, effect.then))
    return fx.Lasting(abilities=(_replacement(event, effect),), once=True)


def _while(ability: fx.While) -> fx.Ability | list[fx.Ability]:
    """A condition about each of the cards that a statement covers is one more test of those cards."""
    match ability.condition:
        case fx.Is(cards=fx.This(), where=(drafts.Located(zones=(fx.Zone(pile="play", player=None),)),)):
            return list(ability.abilities)  # an ability is on only while its card is in play anyway
        case fx.Is(cards=fx.This(), where=(fx.InState(state="attacking"),)) if all(
            map(_only_ignores, ability.abilities)
        ):
            return list(ability.abilities)
    tested = used_in(ability.condition) - defined_in(ability.condition)
    if not any(tested & defined_in(one) for one in ability.abilities):
        return ability
    return [_narrowed_by(one, tested, ability.condition) for one in ability.abilities]


def _only_ignores(ability: fx.Ability) -> bool:
    """What a creature ignores matters only while it attacks anyway."""
    own = isinstance(ability, fx.Modify) and isinstance(ability.cards, fx.This)
    return own and all(isinstance(part, fx.Ignore | fx.This) for part in ability.children())


def _narrowed_by(ability: fx.Ability, tested: set[int], condition: fx.Condition) -> fx.Ability:
    def narrow(node: Any) -> Any:
        if node.label not in tested:
            return node
        if isinstance(node, fx.Event):
            return provided_that(node, condition)
        if not isinstance(node, fx.Cards):
            return node
        each = (
            node if isinstance(node, fx.Each) else fx.Each(among=changed(node, label=None), label=node.label)
        )
        return narrowed(each, fx.Where(condition=condition))

    result: fx.Ability = rewritten(ability, narrow)
    if result is ability:
        raise refusal("This condition is not about the cards that the sentence covers.", condition)
    return result
