"""What "each player" does. They act in turn, but the second must not see what the first has just done."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Final

from keyforge_rules import effects as fx
from keyforge_rules.engine.queries.compilers import references

_CHOICES: Final = (fx.Pick, fx.PickPlayer, fx.PickValue, fx.UpTo, fx.Ranked)


def measured_at_once(node: Any, spare: Iterator[int]) -> Any:
    """Where each player's part depends on what the other's changes, both are measured before either acts."""
    match node:
        case fx.ForEach(
            over=fx.EachPlayer(where=None) as each, effect=fx.If(otherwise=None, label=None) as branch
        ) if _looks_across(branch.condition, each):
            return node.replace(over=each.replace(where=branch.condition), effect=branch.then)
        case fx.ForEach(over=fx.EachPlayer(where=None) as each, effect=fx.Sequence(label=None) as steps) if (
            _goes_step_by_step(steps, each)
        ):
            loops = [measured_at_once(_by_each(each, step), spare) for step in steps.effects]
            return fx.Sequence(effects=tuple(loops), label=node.label)
        case fx.ForEach(over=fx.EachPlayer() as each, effect=fx.Times() as times) if _is_open_to_both(
            times.count, each
        ):
            return _counted_first(node.replace(effect=measured_at_once(times, spare)), each, spare)
        case fx.AmountVerb(player=fx.EachPlayer(where=None) as each) if _is_altered_by_the_other(node, each):
            labels = {player: next(spare) for player in (fx.YOU, fx.OPPONENT)}
            notes = [
                fx.Choose(what=_seen_by(node, node.amount, each, player), label=n)
                for player, n in labels.items()
            ]
            parts = [
                node.replace(player=player, amount=fx.ThatAmount(of=n), label=None)
                for player, n in labels.items()
            ]
            return fx.Sequence(effects=(*notes, fx.Sequence(effects=tuple(parts), label=node.label)))
    return node.map(lambda child: measured_at_once(child, spare))


def _is_plain(part: fx.Node) -> bool:
    return not any(isinstance(inner, _CHOICES) or inner.label is not None for inner in part.walk())


def _looks_across(part: fx.Node, each: fx.EachPlayer) -> bool:
    return _is_plain(part) and fx.Opponent(of=fx.ThatPlayer(of=each.label or 0)) in part.walk()


def _is_open_to_both(count: fx.Amount, each: fx.EachPlayer) -> bool:
    """Whether it counts the opponent's cards or æmber, or everyone's."""
    if isinstance(count, fx.Number) or not (_is_plain(count) and references(count) <= {each.label}):
        return False
    return _looks_across(count, each) or not references(count)


def _counted_first(loop: fx.ForEach, each: fx.EachPlayer, spare: Iterator[int]) -> fx.Effect:
    """The loop, with the second player's number of times noted before the first player acts."""
    times, noted, own = loop.effect, next(spare), next(spare)
    assert isinstance(times, fx.Times)
    player = each.label or next(spare)
    each = each.replace(label=player)
    seconds = _seen_by(times, times.count, each, fx.Opponent(of=fx.ActivePlayer()))
    count = fx.If(
        condition=fx.PlayerIs(player=fx.ThatPlayer(of=player), state="active"),
        then=fx.Choose(what=times.count, label=own),
        otherwise=fx.Choose(what=fx.ThatAmount(of=noted), label=own),
    )
    part = fx.Sequence(effects=(count, times.replace(count=fx.ThatAmount(of=own))))
    return fx.Sequence(effects=(fx.Choose(what=seconds, label=noted), loop.replace(over=each, effect=part)))


def _goes_step_by_step(steps: fx.Sequence, each: fx.EachPlayer) -> bool:
    """Whether a step measures the opponent, and none needs what an earlier one chose or did."""
    measures = any(isinstance(part, fx.Amount) and _looks_across(part, each) for part in steps.walk())
    return measures and references(steps).isdisjoint([part.label for part in steps.walk()])


def _by_each(each: fx.EachPlayer, step: fx.Effect) -> fx.Effect:
    own = isinstance(step, fx.AmountVerb) and step.player == fx.ThatPlayer(of=each.label or 0)
    return step.replace(player=each) if own else fx.ForEach(over=each, effect=step)


def _is_altered_by_the_other(verb: fx.AmountVerb, each: fx.EachPlayer) -> bool:
    """Whether the first player's part could change the amount of the second's."""
    parts = list(verb.amount.walk())
    if not _is_plain(verb.amount) or verb.__dict__.get("place"):
        return False
    if fx.All() in parts:
        return isinstance(verb, fx.Steal | fx.Pay)
    if each.label in references(verb.amount):
        return _looks_across(verb.amount, each) or isinstance(verb, fx.Steal | fx.Pay)
    if isinstance(verb, fx.MakeToken | fx.Draw):
        return any(
            isinstance(part, fx.Each) and bool(part.zones) == isinstance(verb, fx.Draw) for part in parts
        )
    return any(isinstance(part, fx.Held) for part in parts)


def _seen_by(verb: fx.Effect, part: Any, each: fx.EachPlayer, player: fx.Player) -> Any:
    """The verb's amount, or a part of it, for that one player."""
    if isinstance(part, fx.ThatPlayer) and part.of == each.label:
        return player
    if isinstance(part, fx.All):
        return fx.Held(
            quantity="amber", player=fx.Opponent(of=player) if isinstance(verb, fx.Steal) else player
        )
    return part.map(lambda child: _seen_by(verb, child, each, player))


def changing_sides_at_once(node: Any, spare: Iterator[int]) -> Any:
    """Where each player takes or gives cards, the second passes over those that the first has just moved."""
    subject = node.over if isinstance(node, fx.ForEach) else getattr(node, "player", None)
    both = isinstance(node, fx.Effect) and isinstance(subject, fx.EachPlayer)
    if not (both and any(isinstance(part, fx.TakeControl | fx.SetController) for part in node.walk())):
        return node.map(lambda child: changing_sides_at_once(child, spare))
    yours, theirs = fx.ControlledBy(player=fx.YOU), fx.ControlledBy(player=fx.OPPONENT)
    label = next(spare)
    noted = fx.Among(cards=fx.Those(of=label))
    unmoved = fx.Either(
        filters=(fx.Both(filters=(noted, yours)), fx.Both(filters=(fx.Non(filters=(noted,)), theirs)))
    )

    def narrowed(part: Any, moving: bool) -> Any:
        if moving and isinstance(part, fx.Each) and not part.zones:
            return part.replace(where=(*part.where, unmoved))
        moving = moving or isinstance(part, fx.TakeControl | fx.Choose | fx.Modify)
        return part.map(lambda child: narrowed(child, moving and not isinstance(child, fx.Place)))

    return fx.Sequence(effects=(fx.Choose(what=fx.Each(where=(yours,), label=label)), narrowed(node, False)))
