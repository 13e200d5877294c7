"""Abilities that are likely to set themselves off for ever. Anything optional or conditional is let be."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from keyforge_rules import effects as fx
from keyforge_rules.checks.findings import Finding
from keyforge_rules.checks.possibility import description_of
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.text.reading import Reading

_ACTS_OF = {kind: set(verb.raises) for kind, verb in VERBS.items() if verb.repeatable}


def loop_findings(reading: Reading) -> Iterator[Finding]:
    """Each ability that nothing in its text would stop."""
    triggers = [ability for ability in reading.abilities if isinstance(ability, fx.Triggered)]
    for ability, span in zip(reading.abilities, reading.spans, strict=True):
        whys = (_why_endless(node, triggers) for node in ability.walk())
        if why := next(filter(None, whys), None) or _why_unstable(ability):
            yield Finding("endless-loop", f"This is likely to go on for ever: {why}.", span.start, span.end)


def _why_endless(node: fx.Node, triggers: Sequence[fx.Triggered]) -> str | None:
    if not isinstance(node, fx.Timed | fx.Triggered | fx.Standing):
        return None
    steps = list(_certain(node.effect))
    if any(isinstance(step, fx.Repeat) and step.scope == "this" and not step.only_in_full for step in steps):
        return 'it repeats itself with no "may" or "if" to end it'
    if isinstance(node, fx.Triggered) and not node.per_turn and _comes_round(node, triggers):
        return "its effect leads to the very thing that sets it off"
    if isinstance(node, fx.Standing) and _stays_true(node.condition, steps):
        return 'with no label such as "Play:", it happens again for as long as its condition holds'
    return None


def _why_unstable(ability: fx.Ability) -> str | None:
    """A constant change that undoes its own description switches itself on and off (CONST-4)."""
    if isinstance(ability, fx.While):
        return next(filter(None, map(_why_unstable, ability.abilities)), None)
    if not isinstance(ability, fx.Modify):
        return None
    ranked = ability.cards.end if isinstance(ability.cards, fx.Ranked) else None
    for change in ability.changes:
        bonus = getattr(change.amount, "value", 1) if isinstance(change, fx.AddPower) else 0
        outranked = bonus and ranked == ("least" if bonus > 0 else "most")
        if outranked or any(_undoes(change, bonus, test) for test in description_of(ability.cards) or ()):
            return "once changed, a card no longer fits the description, so the change comes and goes"
    return None


def _undoes(change: fx.Change, bonus: int, test: fx.Filter) -> bool:
    match test, change:
        case fx.Having(quantity="power"), fx.AddPower():
            return test.comparison[0] in ("=", "<" if bonus > 0 else ">")
        case fx.Non(filters=(fx.WithKeyword(keyword=name),)), fx.Grant():
            return any(isinstance(one, fx.Keyword) and one.name == name for one in change.abilities)
        case fx.WithKeyword(), fx.LoseKeywords():
            return test.keyword in change.keywords
        case fx.Non(filters=(fx.OfHouse(house=name) | fx.OfTrait(trait=name),)), (
            fx.SetHouse(houses=fx.Stated() as given) | fx.GrantValues(values=fx.Stated() as given)
        ):
            return name in given.values
        case fx.OfHouse(), fx.SetHouse(houses=fx.Stated() as given):
            return test.house not in given.values
    return (type(test), type(change)) in ((fx.OfType, fx.SetType), (fx.WithKeyword, fx.LoseAbilities))


def _certain(effect: fx.Effect) -> Iterator[fx.Effect]:
    if isinstance(effect, fx.Sequence):
        for part in effect.effects:
            yield from _certain(part)
    else:
        yield effect


def _comes_round(first: fx.Triggered, others: Sequence[fx.Triggered]) -> bool:
    waiting, reached = [first], set[fx.Triggered]()
    while waiting:
        trigger = waiting.pop()
        steps = list(_certain(trigger.effect))
        if any(
            isinstance(step, fx.Destroy | fx.Purge | fx.Put | fx.Archive) and isinstance(step.cards, fx.This)
            for step in steps
        ):
            continue
        for other in {first, *(one for one in others if not one.per_turn)} - reached:
            if any(_sets_off(step, other.event, trigger.event) for step in steps):
                reached.add(other)
                waiting.append(other)
    return first in reached


def _sets_off(effect: fx.Effect, event: fx.Event, cause: fx.Event) -> bool:
    """Whether the effect, which answers `cause`, is sure to match the event."""
    if not (isinstance(effect, fx.PlayerVerb) and _ACTS_OF.get(type(effect), set()).intersection(event.acts)):
        return False
    narrowed = event.face or event.least or event.counter not in (None, getattr(effect, "counter", None))
    if narrowed or any(
        (event.nth, event.where, event.other, event.zone, event.cause not in (None, "ability"))
    ):
        return False
    same_player = isinstance(effect.player, fx.EachPlayer) or effect.player == event.player
    if isinstance(effect.player, fx.ThatPlayer):
        same_player = effect.player.of == cause.label and cause.player == event.player
    if not (same_player or event.player is None or isinstance(event.player, fx.EachPlayer)):
        return False
    if event.cards is None:
        return True
    if isinstance(effect, fx.CardVerb):
        cards = (
            cause.cards
            if isinstance(effect.cards, fx.Those) and effect.cards.of == cause.label
            else effect.cards
        )
        if cards == event.cards:
            return True
        given = description_of(cards)
    else:
        token = fx.OfType(type="creature"), fx.InState(state="token"), fx.ControlledBy(player=effect.player)
        another = fx.Non(filters=(fx.Among(cards=fx.This()),))
        given = (*token, another) if isinstance(effect, fx.MakeToken) else ()
    wanted = description_of(event.cards)
    return wanted is not None and given is not None and set(wanted) <= set(given)


def _stays_true(condition: fx.Condition, steps: Sequence[fx.Effect]) -> bool:
    if not all(isinstance(step, fx.Gain) for step in steps):
        return False
    if isinstance(condition, fx.Compare) and condition.comparison in (">", ">="):
        return isinstance(condition.right, fx.Number)
    return not any(isinstance(node, fx.Held) and node.quantity == "amber" for node in condition.walk())
