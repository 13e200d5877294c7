"""Effects made of other effects: sequences, branches, options and loops."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import ask, card_options, chosen, credit, expect, number
from keyforge_rules.engine.core.records import EARLIER, NOBODY, RETARGET, Outcome, Run, Scope
from keyforge_rules.engine.core.state import State, Task, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.interpreter.costs import enough_cards
from keyforge_rules.engine.interpreter.notes import notes_of, outcome_of
from keyforge_rules.engine.interpreter.preparing import is_choice, swapped
from keyforge_rules.engine.interpreter.steps import Action, Step, action_of, step_of
from keyforge_rules.engine.procedures.abilities import goes_on_for_ever
from keyforge_rules.engine.queries.compilers import (
    Query,
    UnsupportedError,
    amount_of,
    cards_of,
    condition_of,
    players_of,
    references,
)
from keyforge_rules.engine.queries.selectors import follow, member_label
from keyforge_rules.engine.queries.values import holding

Gathered = Mapping[int, Outcome]

_MOST_ROUNDS = 500
_ORDER_MATTERS = (fx.Use, fx.Play, fx.PutIntoPlay, fx.ResolveAbility)


def _running(label: int | None, steps: list[Step]) -> list[Task]:
    """The work of doing the steps, and of telling a label what they did between them."""
    work = [step.task for step in steps]
    return work if label is None else [*work, (_sum_up, label, tuple(step.label for step in steps))]


@task
def _sum_up(g: State, label: int, parts: tuple[int, ...]) -> None:
    outcome = g.scope[label]._replace(short=0 if parts else 1)
    for part in parts:
        outcome = outcome.plus(g.scope[part])
    g.scope = g.scope.binding(label, outcome)


def _forget(g: State, step: Step) -> None:
    """An effect that is skipped has done nothing, whatever it did in an earlier round."""
    s = g.scope
    if any(label in s.bound for label in step.labels):
        bound = {label: outcome for label, outcome in s.bound.items() if label not in step.labels}
        g.scope = Scope(s.this, s.you, s.giver, s.stamp, bound)


@action_of.register(fx.Sequence)
def _sequence(node: fx.Sequence) -> Action:
    work = _running(node.label, [step_of(effect) for effect in node.effects])[::-1]
    return lambda g, s: g.tasks.extend(work)


@action_of.register(fx.If)
def _if(node: fx.If) -> Action:
    holds, then = condition_of(node.condition), step_of(node.then)
    otherwise = [] if node.otherwise is None else [step_of(node.otherwise)]
    if_so, if_not = _running(node.label, [then]), _running(node.label, otherwise)

    def branch(g: State, s: Scope) -> None:
        if holds(g, s):
            g.push(*if_so)
        else:
            _forget(g, then)
            g.push(*if_not)

    return branch


@action_of.register(fx.May)
def _may(node: fx.May) -> Action:
    step = step_of(node.effect)
    options = (Option("yes", effect=node.effect), Option("no", effect=node.effect))
    return lambda g, s: ask(g, "confirm", step.purpose, options, _accept, step, node.label)


@task
def _accept(g: State, option: Option, step: Step, label: int | None) -> None:
    _forget(g, step)
    g.push(*_running(label, [step] if option.action == "yes" else []))


@action_of.register(fx.ChooseOne)
def _choose_one(node: fx.ChooseOne) -> Action:
    steps = tuple(step_of(effect) for effect in node.options)
    options = [Option("option", None, index, effect) for index, effect in enumerate(node.options)]
    chooser = players_of(fx.ActivePlayer() if node.player == fx.YOU else node.player)  # TEXT-3

    def choose(g: State, s: Scope) -> None:
        for player in chooser(g, s)[:1]:
            ask(g, "option", "choose one", options, _take_option, steps, node.label, player=player)

    return choose


@task
def _take_option(g: State, option: Option, steps: tuple[Step, ...], label: int | None) -> None:
    g.push(*_running(label, [steps[number(option)]]))


@action_of.register(fx.Choose)
def _choose(node: fx.Choose) -> Action:
    what = outcome_of(node.what)

    def choose(g: State, s: Scope) -> None:
        if node.label is not None:
            outcome = what(g, s)
            expect(g, node.label, 1)
            credit(g, node.label, int(bool(outcome.cards or outcome.players or outcome.values)))
            g.scope = g.scope.binding(node.label, outcome._replace(short=g.scope[node.label].short))

    return choose


def _gather(g: State, body: Step, gathered: Gathered) -> Gathered:
    """Add what the round just done has bound to what the earlier ones did."""
    bound = g.scope.bound
    now = {label: bound[label] for label in body.labels if label in bound}
    _forget(g, body)
    return {
        **gathered,
        **{label: gathered[label].plus(one) if label in gathered else one for label, one in now.items()},
    }


def _may_go_round(g: State) -> bool:
    """Loops inside loops multiply, so all those of one move share a budget."""
    g.resolved += 1
    return g.resolved <= 10 * _MOST_ROUNDS


def _close_loop(g: State, body: Step, gathered: Gathered, label: int | None) -> None:
    if gathered:
        s = g.scope
        g.scope = Scope(s.this, s.you, s.giver, s.stamp, {**s.bound, **gathered})
    if label is not None and body.label is not None:
        _sum_up(g, label, (body.label,))


@action_of.register(fx.Times)
def _times(node: fx.Times) -> Action:
    count, body = amount_of(node.count), step_of(node.effect)
    if isinstance(node.count, fx.Number) and node.count.value > _MOST_ROUNDS:
        raise UnsupportedError(f"an effect can be done at most {_MOST_ROUNDS} times")
    return lambda g, s: _next_time(g, body, min(count(g, s), _MOST_ROUNDS), {}, node.label)


@task
def _next_time(g: State, body: Step, left: int, gathered: Gathered, label: int | None) -> None:
    gathered = _gather(g, body, gathered)
    if left > 0 and _may_go_round(g):
        g.push(body.task, (_next_time, body, left - 1, gathered, label))
    else:
        _close_loop(g, body, gathered, label)


@action_of.register(fx.ForEach)
def _for_each(node: fx.ForEach) -> Action:
    over, body, member = outcome_of(node.over), step_of(node.effect), member_label(node.over)
    ordered = not isinstance(node.over, fx.Pick) and any(
        isinstance(one, _ORDER_MATTERS) for one in node.effect.walk()
    )

    discards = any(isinstance(one, fx.Discard) for one in node.effect.walk())

    def loop(g: State, s: Scope) -> None:
        whole = over(g, s)
        if isinstance(node.over, fx.Cards):
            members = [Outcome((ref,), (g.pieces[ref].controller,), amount=1) for ref in whole.cards]
        elif isinstance(node.over, fx.Player):
            members = [Outcome(players=(player,)) for player in whole.players]
            if discards and len(members) == 2 and _discards_are_watched(g):  # DISC-1
                options = [Option("player", None, player) for player in whole.players]
                rest = (body, member, tuple(members), {member: whole}, node.label, False)
                ask(g, "player", "discard first", options, _start_member, *rest)
                return
        else:
            members = [holding(whole.attribute, [value]) for value in whole.values]
        assert member is not None
        _next_member(
            g, body, member, tuple(members), {member: s.bound.get(member, whole)}, node.label, ordered
        )

    return loop


def _discards_are_watched(g: State) -> bool:
    return "discard" in g.index or any("scrap" in piece.look.timed for piece in g.seats[g.active].hand)


@task
def _next_member(
    g: State,
    body: Step,
    member: int,
    left: tuple[Outcome, ...],
    gathered: Gathered,
    label: int | None,
    ordered: bool,
) -> None:
    gathered = _gather(g, body, gathered)
    if not left or not _may_go_round(g):
        _close_loop(g, body, gathered, label)
    elif ordered and len(left) > 1 and left[0].cards:
        options = card_options(g.pieces[one.cards[0]] for one in left)
        ask(g, "card", body.purpose, options, _start_member, body, member, left, gathered, label, ordered)
    else:
        _start_member(g, None, body, member, left, gathered, label, ordered)


@task
def _start_member(
    g: State,
    option: Option | None,
    body: Step,
    member: int,
    left: tuple[Outcome, ...],
    gathered: Gathered,
    label: int | None,
    ordered: bool,
) -> None:
    index = 0
    if option is not None and option.card is None:
        index = [one.players[0] for one in left].index(number(option))
    elif option is not None:
        index = [one.cards[0] for one in left].index(chosen(g, option).ref)
    g.scope = g.scope.binding(member, left[index])
    g.push(
        body.task, (_next_member, body, member, left[:index] + left[index + 1 :], gathered, label, ordered)
    )


@action_of.register(fx.Until)
def _until(node: fx.Until) -> Action:
    _ending(node)
    return lambda g, s: _next_round(g, step_of(node), {}, 0)


@lru_cache(maxsize=256)
def _ending(node: fx.Until) -> tuple[Query[bool], bool, Query[Scope] | None]:
    """The loop's condition, whether it is about the round just done, and what binds its labels."""
    if node.condition is None:
        return (lambda g, s: False), False, None
    about_round = not references(node.condition).isdisjoint(step_of(node.effect).labels)
    return condition_of(node.condition), about_round, notes_of(node.condition)


@task
def _next_round(g: State, loop: Step, gathered: Gathered, rounds: int) -> None:
    node, (body,) = loop.node, loop.inner
    assert isinstance(node, fx.Until) and body.label is not None
    holds, about_round, note = _ending(node)
    stuck = rounds > 0 and (g.scope[body.label].short > 0 or rounds >= _MOST_ROUNDS or not _may_go_round(g))
    over = stuck or ((rounds > 0 or not about_round) and holds(g, g.scope))
    if note is not None:
        g.scope = note(g, g.scope)
    gathered = _gather(g, body, gathered)
    g.scope = g.scope.binding(EARLIER, gathered.get(body.label, Outcome()))
    if over:
        _close_loop(g, body, gathered, loop.label)
    elif node.may_stop and rounds > 0:
        options = (Option("yes", effect=node.effect), Option("no", effect=node.effect))
        ask(g, "confirm", body.purpose, options, _go_round_again, loop, gathered, rounds)
    else:
        g.push(body.task, (_next_round, loop, gathered, rounds + 1))


@task
def _go_round_again(g: State, option: Option, loop: Step, gathered: Gathered, rounds: int) -> None:
    if option.action == "yes":
        g.push(loop.inner[0].task, (_next_round, loop, gathered, rounds + 1))
    else:
        _close_loop(g, loop.inner[0], gathered, loop.label)


@action_of.register(fx.Repeat)
def _repeat(node: fx.Repeat) -> Action:
    players, on = players_of(node.player), None if node.on is None else cards_of(node.on)

    def repeat(g: State, s: Scope) -> None:
        root = g.run.root
        left_play = s.this != NOBODY and follow(g, s.this).gone and node.scope == "this"
        if root is None or left_play or goes_on_for_ever(g, s.this):
            return
        again, possible = _repetition(root, node)
        if again is None or not all(enough(g, s) for enough in possible):
            return
        if on is not None:
            s = s.binding(RETARGET, Outcome(tuple(piece.ref for piece in on(g, s))))
        for player in players(g, s)[:1]:
            g.push(again.task, (_back_from_repeat, s.you, g.run))
            g.scope = s.seen_by(player)

    return repeat


@task
def _back_from_repeat(g: State, you: int, run: Run) -> None:
    g.scope, g.run = g.scope.seen_by(you), run


@lru_cache(maxsize=256)
def _repetition(root: Step, repeat: fx.Repeat) -> tuple[Step | None, list[Query[bool]]]:
    """What a repeat clause runs (TEXT-14), and the tests that it can be done in full."""
    effect = root.node if repeat.scope == "this" else _preceding(root.node, repeat)
    if effect is None:
        return None, []
    picks = [one for one in effect.walk() if isinstance(one, fx.Cards) and is_choice(one)]
    if repeat.on is not None and picks:
        effect = swapped(effect, picks[0], fx.Those(of=RETARGET, label=picks[0].label))
    return step_of(effect), [enough_cards(pick) for pick in picks] if repeat.only_in_full else []


def _preceding(effect: fx.Effect, repeat: fx.Repeat) -> fx.Effect | None:
    """The sentences before the one that holds the repeat clause, less an optional price paid for it."""
    holder = next(
        (one for one in effect.children() if isinstance(one, fx.Effect) and repeat in one.walk()), None
    )
    if holder is None:
        return None
    if not isinstance(effect, fx.Sequence) or holder is effect.effects[0]:
        return _preceding(holder, repeat)
    before = effect.effects[: effect.effects.index(holder)]
    if len(before) > 1 and isinstance(before[-1], fx.May) and before[-1].label in references(holder):
        before = before[:-1]
    return fx.Sequence(effects=before)
