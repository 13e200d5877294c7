"""The second lowering pass: loops, branches, replacements and conditions take their final shape."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.text import drafts
from keyforge_rules.text.building.amounts import at_rate
from keyforge_rules.text.building.events import provided_that
from keyforge_rules.text.labels import defined_in, used_in
from keyforge_rules.text.meaning import replacing, viewpoint
from keyforge_rules.text.meaning.branches import with_shared_cards_first
from keyforge_rules.text.meaning.cases import (
    cases_within,
    check_each_case_can_be_reached,
    check_test_is_not_overtaken,
)
from keyforge_rules.text.meaning.events import with_past_in_event
from keyforge_rules.text.meaning.hindsight import check_x_stays_the_same
from keyforge_rules.text.meaning.inaction import without_inaction
from keyforge_rules.text.meaning.likewise import with_target_kept
from keyforge_rules.text.meaning.rewriting import (
    Labeller,
    after_choosing,
    refusal,
    taken_out,
    with_targets_first,
    without,
)
from keyforge_rules.text.meaning.sequencing import Sequencer
from keyforge_rules.text.meaning.tenses import check_past_is_remembered
from keyforge_rules.text.meaning.timing import Timings
from keyforge_rules.text.meaning.wording import Wording
from keyforge_rules.text.narrowing import CHOOSERS, narrowed
from keyforge_rules.text.trees import changed, contains, nodes_in, rewritten, with_replaced

_AT_RANDOM = drafts.Picking(how="random")
_LOOKING_BACK = (
    drafts.DidIt,
    drafts.Earlier,
    drafts.Already,
    drafts.Formerly,
    drafts.Instead,
    drafts.Likewise,
)


class Flow:
    """The pass, for one ability."""

    def __init__(self, ability: fx.Ability, labels: Labeller, wording: Wording) -> None:
        self.whole, self.wording = ability, wording
        self.sequencer = Sequencer(labels, wording)
        self.timings = Timings(ability, labels, wording)

    def abilities(self) -> list[fx.Ability]:
        """The abilities that the draft stands for."""
        lowered = rewritten(
            _waiting_only_in_effects(self.whole), self._lower, fx.Effect, fx.Ability, fx.Occurrences
        )
        listed = lowered if isinstance(lowered, list) else [lowered]
        listed = [with_past_in_event(without_inaction(one)) for one in listed]
        for one in listed:
            check_past_is_remembered(one)
            check_each_case_can_be_reached(one)
            check_x_stays_the_same(one, self.wording)
        return [without(one, drafts.Earlier, drafts.Formerly, drafts.Awaited) for one in listed]

    def _lower(self, node: Any) -> Any:
        if isinstance(node, fx.Effect):
            return self._effect(node)
        if isinstance(node, fx.Ability):
            return self._ability(node)
        if isinstance(node, fx.Occurrences) and isinstance(node.previous_turn_of, drafts.LastTurn):
            return self.timings.last_turn(node)
        return node

    def _effect(self, node: fx.Effect) -> fx.Effect:
        match node:
            case drafts.Paragraph():
                return self.sequencer.joined(node.sentences)
            case fx.Sequence() if contains(node, *_LOOKING_BACK) or _tests_each_player(node):
                return self.sequencer.joined(node.effects, clauses=True)
            case fx.Sequence() if contains(node, fx.Flip) and contains(node, drafts.OutOf):
                return self.sequencer.joined(node.effects, clauses=True)
            case drafts.Per():
                return _shown_together(_for_each(node.rate, node.effect))
            case fx.Times() if used_in(node.count) & defined_in(node.effect):
                return _with_measured_cards_first(node)
            case fx.Times():
                return _shown_together(node)
            case fx.Until():
                return with_target_kept(node)
            case fx.If() if contains(node.condition, drafts.Awaited):
                return self.timings.awaited(node)
            case fx.If() if cases := cases_within(node, self.wording):
                return self.sequencer.joined((self._effect(cases[0]), *cases[1:]))
            case fx.If():
                check_test_is_not_overtaken(node, self.wording)
                return with_targets_first(node)
            case fx.ChooseOne():
                return with_shared_cards_first(node)
            case fx.Lasting():
                return self.timings.lasting(node)
            case fx.Swap():
                node = viewpoint.across_battlelines(node, self.whole)
            case fx.Gain() | fx.Lose() | fx.Steal() | fx.Pay() | fx.Capture():
                node = viewpoint.from_named_pool(node)
        return (
            _from_each_player(self._with_alternatives(node))
            if isinstance(node, fx.PlayerVerb | fx.Choose)
            else node
        )

    def _ability(self, node: fx.Ability) -> Any:
        match node:
            case fx.Triggered(event=drafts.EachCounter(nth=None) as each):
                if node.per_turn or any(map(_waits_for_a_counter, nodes_in(self.whole, fx.Lasting))):
                    return self._ability(_for_one_counter(node))
                times = fx.Times(count=fx.ThatAmount(of=each.label), effect=node.effect)
                return self._ability(changed(node, event=fx.Event(**each.__dict__), effect=times))
            case fx.Triggered() if contains(node.effect, drafts.Instead):
                return replacing.in_place_of_event(node)
            case fx.Triggered(event=fx.Event(acts=("play",))) if _finds_action_discarded(node):
                return changed(node, event=changed(node.event, acts=("finish action",)))
            case fx.Timed(timings=("destroyed",)) if contains(node.effect, drafts.Instead):
                return _as_often(replacing.in_place_of_destruction(node.effect), node.per_turn)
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


def _as_often(ability: fx.Ability, per_turn: int | None) -> fx.Ability:
    if isinstance(ability, fx.While):
        return changed(ability, abilities=(_as_often(ability.abilities[0], per_turn),))
    return changed(ability, per_turn=per_turn)


def _waiting_only_in_effects(ability: fx.Ability) -> fx.Ability:
    """At the end of a turn there is nothing left to wait for, so "if it dies this turn" looks back."""
    ends_turn = isinstance(ability, fx.Triggered) and ability.event.acts == ("end turn",)
    return without(ability, drafts.Awaited) if ends_turn else ability


def _by_pile(pick: fx.Pick) -> fx.Cards:
    """For "a random card from your hand or archives", the pile is chosen and the card is not."""
    each = pick.among
    if not (isinstance(each, fx.Each) and _AT_RANDOM in each.where):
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
    if rate.most is not None and amount not in (None, fx.ONE):
        raise refusal(
            "Say whether the maximum is of times or of the amount, as in two sentences.", rate, "ambiguous"
        )
    return _with_measured_cards_first(fx.Times(count=at_rate(fx.ONE, rate), effect=effect))


def _with_measured_cards_first(loop: fx.Times) -> fx.Effect:
    """What tells how many times is chosen once. "Stun a creature for each æmber on it" cannot mean that."""
    measured = used_in(loop.count)
    effect, selectors = taken_out(loop.effect, lambda node: node.label in measured)
    chosen = [fx.Those(of=one.label) for one in selectors if not isinstance(one, fx.Each)]
    for verb in nodes_in(effect, fx.CardVerb):
        if verb.cards in chosen and isinstance(getattr(verb, "amount", fx.All()), fx.All):
            message = "This would be done to one card again and again. To count for this card, name it."
            raise refusal(message, loop, "ambiguous")
    return after_choosing(selectors, changed(loop, effect=effect), one_by_one=True)


def _shown_together(loop: fx.Effect) -> fx.Effect:
    """A card that is shown stays where it is, so "reveal the top card for each …" goes that deep."""
    match loop:
        case fx.Times(effect=fx.Reveal(cards=cards) | fx.LookAt(cards=cards), label=None):
            if (
                isinstance(cards, fx.Top | fx.Pick)
                and cards.count == fx.ONE
                and not contains(cards, fx.EachPlayer, drafts.Picking)
            ):
                return changed(loop.effect, cards=changed(cards, count=loop.count))
    return loop


def _from_each_player(verb: fx.Effect) -> fx.Effect:
    """What is counted out of each player's pile is counted once for each."""
    if not contains(verb, fx.EachPlayer):
        return verb
    counted = (fx.Top, fx.Pick, fx.Ranked, fx.SwapPiles)
    owners = [
        part.player
        for node in nodes_in(verb)
        if isinstance(node, counted)
        for part in nodes_in(node, fx.Zone, fx.ControlledBy)
        if isinstance(part.player, fx.EachPlayer)
    ]
    if not owners:
        return verb
    if any(owner != owners[0] for owner in owners):
        raise refusal('Begin with "each player", to say that each does all of this.', owners[-1])
    verb, players = taken_out(verb, lambda node: node == owners[0])
    players = players[:1]
    if spared := next((node.but for node in nodes_in(verb, fx.Except)), None):
        if not (spared.label and players[0].label in used_in(spared)):
            raise refusal('Begin with "each player", to say that each does all of this.', spared)
        choices = after_choosing(players, fx.Choose(what=spared), one_by_one=True)
        return fx.Sequence(effects=(choices, with_replaced(verb, spared, fx.Those(of=spared.label))))
    if isinstance(verb, fx.Destroy) and verb.cards.label is not None:  # chosen in turn, destroyed together
        choices = after_choosing(players, fx.Choose(what=verb.cards), one_by_one=True)
        return fx.Sequence(effects=(choices, changed(verb, cards=fx.Those(of=verb.cards.label))))
    return after_choosing(players, verb, one_by_one=True)


def _finds_action_discarded(trigger: fx.Triggered) -> bool:
    """An action that was played reaches the discard pile only once it has resolved."""
    played = fx.Those(of=trigger.event.label or 0)
    found = (node for node in nodes_in(trigger.effect, fx.Each) if node.among == played)
    return any(
        isinstance(part, fx.Zone) and part.pile == "discard" for each in found for part in nodes_in(each)
    )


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


def _tests_each_player(clauses: fx.Sequence) -> bool:
    """Whether it goes on, as in "each player flips a coin, then if it is heads, they …", for each."""
    loops = (one.over for one in clauses.effects if isinstance(one, fx.ForEach))
    players = {over.label for over in loops if isinstance(over, fx.EachPlayer)}
    return any(isinstance(one, fx.If) and not players.isdisjoint(used_in(one)) for one in clauses.effects)


def _waits_for_a_counter(lasting: fx.Lasting) -> bool:
    return lasting.once and isinstance(getattr(lasting.abilities[0], "event", None), drafts.EachCounter)


def _for_one_counter(trigger: fx.Triggered) -> fx.Triggered:
    """What answers "a counter" once per turn, or the next time, does so once, however many come together."""
    if (trigger.per_turn or 1) > 1 or contains(trigger.effect, fx.ThatAmount):
        raise refusal('Several may come at once. Write "one or more".', trigger.event)
    return changed(trigger, event=fx.Event(**trigger.event.__dict__))
