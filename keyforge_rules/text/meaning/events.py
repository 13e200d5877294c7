"""Lowering what a trigger's words leave implied: how often it works, and when its description is tested."""

from __future__ import annotations

from typing import Any

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_acts import ACTS, REMOVALS, Aspect
from keyforge_rules.text import drafts
from keyforge_rules.text.labels import unlabelled
from keyforge_rules.text.meaning.rewriting import Labeller, refusal
from keyforge_rules.text.narrowing import CREATURE, TOKEN, description_of, opponent_of, said_of
from keyforge_rules.text.trees import changed, contains, filled, nodes_in, rewritten

_RATIONED = (fx.Timed, fx.Triggered, fx.Replacement)
_ARRIVALS = ("play", "enter play", "make token")
_DEPARTED = drafts.OutOf(cards=drafts.Departed())
_IN_LOTS = frozenset(("make token", "draw"))  # several of these can be replaced at once
_BROUGHT_ABOUT_BY = {
    "ready": "ready",
    "exhausted": "exhaust",
    "stunned": "stun",
    "enraged": "enrage",
    "warded": "ward",
}
_ASPECTS: dict[str, Aspect] = {
    "ready": "readiness",
    "exhausted": "readiness",
    "stunned": "stun",
    "enraged": "enrage",
    "warded": "ward",
    "damaged": "damage",
    "damage": "damage",
    "amber": "counters",
    "counters": "counters",
    "flank": "place",
    "left flank": "place",
    "right flank": "place",
    "center": "place",
}


def with_answers_settled(ability: fx.Ability, labels: Labeller) -> fx.Ability:
    """The ability with "once per turn" as a field, and with "that damage" as its event's."""
    ability = _after_the_fight(ability)
    match ability:
        case fx.Standing(condition=fx.Compare(left=fx.Occurrences(in_fight=True) as harm, right=fx.ONE)):
            # "If its splash-attack destroys a creature, …", with no label
            ability = fx.Triggered(event=changed(harm.event, together=True), effect=ability.effect)

    def settled(node: Any) -> Any:
        if isinstance(node, fx.Is) and node.where in ((_DEPARTED,), (fx.Non(filters=(_DEPARTED,)),)):
            in_play = changed(node, where=(drafts.Located(zones=(fx.Zone(pile="play"),)),))
            return fx.Not(condition=in_play) if node.where == (_DEPARTED,) else in_play
        if isinstance(node, drafts.About) and isinstance(node.subject, fx.Together):
            return changed(node, said=rewritten(node.said, _with_none_missing, fx.Is))
        if isinstance(node, _RATIONED) and contains(node.effect, drafts.Ration):
            node = _rationed(node)
        if isinstance(node, fx.Triggered) and contains(node.effect, drafts.OfDamage):
            node = _of_its_damage(changed(node, event=labels.labelled(node.event)))
        return node

    result: fx.Ability = (
        rewritten(ability, settled)
        if contains(ability, drafts.Ration, drafts.OfDamage, drafts.Departed)
        else ability
    )
    return result


def _with_none_missing(test: fx.Is) -> fx.Is:
    """For "if both survived". A bare place would be searched for any one of the cards."""
    if test.where != (drafts.Located(zones=(fx.Zone(pile="play"),)),):
        return test
    return changed(test, where=(fx.Among(cards=fx.Each(where=test.where)),))


def _rationed(ability: Any) -> Any:
    rations: list[drafts.Ration] = nodes_in(ability.effect, drafts.Ration)
    sentences = list(_sentences(ability.effect))
    said = [one for one in sentences if not isinstance(one, drafts.Ration)]
    one_thing = all(contains(one, drafts.DidIt, drafts.Otherwise, drafts.Instead) for one in said[1:])
    ration = rations[0]
    covers_all = ration is sentences[0] or (ration is sentences[-1] and (ration.whole or one_thing))
    if len(rations) > 1 or ability.per_turn or not said or not covers_all:
        message = (
            'This can be read in two ways: as a limit on a part, or on all. Begin with "Once per turn,".'
        )
        raise refusal(message, ration, "ambiguous")
    effect = said[0] if len(said) == 1 else drafts.Paragraph(sentences=tuple(said))
    waiting = nodes_in(effect, fx.Triggered, fx.Replacement)
    if len(waiting) == 1 and ration is sentences[-1]:  # it is about the trigger that the effect sets up
        limited = changed(waiting[0], per_turn=ration.times)
        return changed(
            ability, effect=rewritten(effect, lambda node: limited if node is waiting[0] else node)
        )
    return changed(ability, effect=effect, per_turn=ration.times)


def _sentences(effect: fx.Effect) -> list[fx.Effect]:
    if isinstance(effect, drafts.Paragraph) and contains(effect, drafts.Ration):
        return [one for sentence in effect.sentences for one in _sentences(sentence)]
    return [effect]


def _of_its_damage(trigger: fx.Triggered) -> fx.Triggered:
    event = trigger.event
    if event.acts != ("damage",) or (contains(trigger.effect, drafts.Instead) and not trigger.before):
        raise refusal('This needs damage that is still to come, as in "if … would be dealt damage".', event)

    def answered(node: Any) -> Any:
        if not isinstance(node, drafts.OfDamage):
            return node
        effect = filled(node.effect, drafts.Variable, fx.ThatAmount(of=event.label))
        return filled(effect, drafts.Elided, fx.Those(of=event.label))

    result: fx.Triggered = rewritten(trigger, answered)
    return result


def is_of_several(ability: fx.Triggered | fx.Replacement) -> bool:
    """Whether it says "one or more", where that differs from answering each card."""
    cards = ability.event.cards
    if not (isinstance(cards, drafts.Counted) and (cards.comparison, cards.amount) == (">=", fx.ONE)):
        return False
    return (
        _IN_LOTS.issuperset(ability.event.acts) if isinstance(ability, fx.Replacement) else not ability.before
    )


def as_proposed(event: fx.Event) -> fx.Event:
    """An event that is forbidden or replaced. A token enters play only by being made."""
    each = description_of(event.cards)
    if event.acts == ("enter play",) and each and TOKEN in each.where:
        return changed(event, acts=("make token",))
    return event if _IN_LOTS.issuperset(event.acts) else changed(event, together=False)


def looking_back(event: fx.Event, *also_altered: Aspect) -> fx.Event:
    """An event that is over, marked if its description is of the card before the act changed it."""
    parts = event.cards.parts if isinstance(event.cards, fx.Together) else (event.cards,)
    tests = [test for part in parts if (each := description_of(part)) for test in each.where]
    altered = {aspect for act in event.acts for aspect in (*ACTS[act].alters, *also_altered)}
    if altered.isdisjoint(_aspect(node) for test in tests for node in nodes_in(test)):
        return event
    if any(_is_result(test, event) for test in tests):
        return event
    of_its_face = [test for test in tests if test != CREATURE and "face" in map(_aspect, nodes_in(test))]
    if event.face == "up" and of_its_face and TOKEN not in tests:  # "a Beast is flipped faceup"
        return event
    return changed(event, as_it_was=True)


def check_still_known(event: fx.Event) -> None:
    """Of an event that is over, the game remembers the first card as it was, but not the others."""
    tests = [node for test in said_of(event.other) for node in nodes_in(test)]
    if event.acts == ("fight",) and any(_aspect(test) in ("damage", "ward") for test in tests):
        raise refusal(
            'The fight may change this. To ask it as the fight begins, write "when … attacks".', event
        )
    if isinstance(event.cards, fx.Ranked) and REMOVALS.issuperset(event.acts):
        raise refusal("By then it is no longer ranked with the others.", event)
    if not {"destroy", "leave play"}.isdisjoint(event.acts) and any(map(_needs_others, said_of(event.cards))):
        raise refusal(
            "This compares it with cards that may have left play with it. Ask it of the card alone.", event
        )


def _needs_others(test: fx.Filter) -> bool:
    """Whether it is told by the cards around or under the described one. An upgrade is remembered."""
    if any(isinstance(one.of, fx.Each) for one in nodes_in(test, fx.Beside)):
        return True
    related = [each for each in nodes_in(test, fx.Each) if contains(each, fx.Those) and not each.zones]
    beneath = any(zone.host for zone in nodes_in(test, fx.Zone))
    several = any(
        one.right != fx.ONE and one.right != fx.Number(value=0) for one in nodes_in(test, fx.Compare)
    )
    return beneath or any(
        several or len(each.where) > 2 or not contains(each, fx.AttachedTo) for each in related
    )


def as_it_happened(times: fx.Occurrences) -> fx.Occurrences:
    """A count of past events, marked if its description is of something that may have changed since.

    Where cards are counted, as in "each damaged creature that fought this turn", their state is today's.
    """
    event = looking_back(times.event)
    if times.previous_turn_of and event.where == fx.PlayerIs(
        player=unlabelled(times.previous_turn_of), state="active"
    ):
        event = changed(event, where=None)  # it was their turn
    each = description_of(event.cards)
    tests = [node for test in (each.where if each else ()) for node in nodes_in(test)]
    sided = not event.player and any(isinstance(test, fx.ControlledBy) for test in tests)
    passing = any(_aspect(test) not in (None, "face", "controller") for test in tests)
    token = TOKEN in tests and (event.acts != ("make token",) or len(each.where if each else ()) > 2)
    changeable = sided or token or (passing and times.counting != "cards")
    stays = all(ACTS[act].alters or act in _ARRIVALS for act in event.acts)
    result = each is not None and any(_is_result(test, event) for test in each.where)
    altered = any(_aspect(test) in ACTS[act].alters for test in tests for act in event.acts)
    return changed(
        times,
        event=changed(event, as_it_was=True) if changeable and stays and not (result or altered) else event,
    )


def _is_result(test: fx.Filter, event: fx.Event) -> bool:
    """Whether the test can only be of the card afterwards, as in "after a stunned creature is stunned"."""
    if isinstance(test, fx.ControlledBy) and event.acts == ("take control",):
        taker = event.player or (event.victim and opponent_of(unlabelled(event.victim)))
        return taker is not None and unlabelled(test.player) == unlabelled(taker)
    if event.face == "down":
        return test == TOKEN
    return isinstance(test, fx.InState) and event.acts == (_BROUGHT_ABOUT_BY.get(test.state),)


def _aspect(test: fx.Node) -> Aspect | None:
    match test:
        case fx.ControlledBy():
            return "controller"
        case fx.Beside() | fx.Between():
            return "place"
        case fx.InState():
            return _ASPECTS.get(test.state, "face")
        case fx.Having():
            return _ASPECTS.get(test.quantity, "face")
        case fx.OfType() | fx.OfHouse() | fx.OfTrait() | fx.Named() | fx.Sharing() | fx.WithKeyword():
            return "face"
    return None


def with_fights_awaited(ability: fx.Ability) -> fx.Ability:
    """What is done "after the fight" waits for the one that the ability starts, or that it comes before."""
    if not contains(ability, drafts.AfterTheFight):
        return ability
    nodes = nodes_in(ability)
    owner = next((node for node in nodes if isinstance(node, fx.Timed | fx.Triggered)), None)

    def settled(node: drafts.AfterTheFight) -> fx.Effect:
        if any(isinstance(one, fx.Use) and one.to == "fight" for one in nodes[: nodes.index(node)]):
            return fx.If(condition=drafts.DidVerb(verb="used", label=node.label), then=node.effect)
        if isinstance(owner, fx.Timed) and owner.timings == ("fight",):
            return node.effect
        attacks = isinstance(owner, fx.Triggered) and owner.before and owner.event.acts == ("fight",)
        if not (attacks or (isinstance(owner, fx.Timed) and owner.timings == ("before fight",))):
            raise refusal("No fight is spoken of before this.", node, "unbound-reference")
        ending = fx.Triggered(event=fx.Event(acts=("fight",)), effect=node.effect)
        return fx.Lasting(abilities=(ending,), once=True)

    result: fx.Ability = rewritten(ability, settled, drafts.AfterTheFight)
    return result


def check_fight_is_meant(ability: fx.Ability) -> None:
    """What was "destroyed by splash-attack" or "in this fight" needs a fight to look back to."""
    nodes = nodes_in(ability) if contains(ability, fx.Occurrences) else []
    asked = [node for node in nodes if isinstance(node, fx.Occurrences)]
    asking = next((times for times in asked if times.in_fight), None)
    if asking and not any(map(_is_of_a_fight, nodes)):
        raise refusal(
            'No fight is spoken of here. Say when, as with "this turn".', asking.event, "unbound-reference"
        )


def _is_of_a_fight(node: fx.Node) -> bool:
    match node:
        case fx.Timed():
            return "fight" in node.timings
        case fx.Triggered():
            return node.event.acts == ("fight",) or node.event.cause in ("fight", "splash-attack", "splash")
    return isinstance(node, fx.Use) and node.to == "fight"


def _after_the_fight(ability: fx.Ability) -> fx.Ability:
    """A trigger "when it attacks" that asks how the fight went has to wait for it."""

    def waiting(node: fx.Triggered) -> Any:
        if node.event.acts != ("fight",):
            return node
        if not node.before:  # what lasts "for that fight" must begin with it
            return changed(node, before=any(map(_lasts_for_the_fight, nodes_in(node.effect))))
        sentences = node.effect.sentences if isinstance(node.effect, drafts.Paragraph) else (node.effect,)
        asking = [any(map(_is_outcome_of_fight, nodes_in(one))) for one in sentences]
        if any(asking) and not asking[0]:
            raise refusal('The fight is still to come. Begin a new sentence with "After Fight:".', node.event)
        return changed(node, before=False) if any(asking) else node

    result: fx.Ability = rewritten(ability, waiting, fx.Triggered)
    return result


def _lasts_for_the_fight(node: fx.Node) -> bool:
    test = node.condition if isinstance(node, fx.Duration) else None
    return isinstance(test, fx.Is) and test.where == (fx.InState(state="attacking"),)


def _is_outcome_of_fight(node: fx.Node) -> bool:
    return isinstance(node, drafts.Departed) or (isinstance(node, fx.Occurrences) and node.in_fight)


def with_past_in_event(ability: fx.Ability) -> fx.Ability:
    """In "after a creature is flipped, if it was a token", the test is of the card before the act."""

    def moved(node: Any) -> Any:
        if not isinstance(node, fx.Triggered) or node.before or not contains(node, drafts.Earlier):
            return node
        event = node.event
        altered = {aspect for act in event.acts for aspect in ACTS[act].alters}
        past = [
            one
            for one in nodes_in(node, drafts.Earlier)
            if not altered.isdisjoint(map(_aspect, nodes_in(one)))
        ]
        if not past:
            return node
        match node.effect, event.cards, description_of(event.cards):
            case (
                fx.If(
                    condition=drafts.Earlier(condition=fx.Is(cards=fx.Those(of=it)) as test), otherwise=None
                ),
                fx.Cards() as cards,
                fx.Each() as each,
            ) if it in (cards.label, event.label) and past == [node.effect.condition]:
                narrower = changed(each, where=(*each.where, *test.where))
                cards = rewritten(cards, lambda one: narrower if one is each else one)
                return changed(node, event=changed(event, cards=cards), effect=node.effect.then)
        raise refusal(
            'Say this of the card in the trigger, as in "after a token creature is flipped".', past[0]
        )

    result: fx.Ability = rewritten(ability, moved) if contains(ability, drafts.Earlier) else ability
    return result
