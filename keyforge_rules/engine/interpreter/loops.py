"""Effects that are done again and again: so many times, for each of some things, or until something holds."""

from __future__ import annotations

from functools import lru_cache
from typing import Final, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.declared_verbs import VERBS
from keyforge_rules.effects.terms import Act
from keyforge_rules.engine.core.asking import ask, card_options, chosen, number
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import EARLIER, Outcome, Scope
from keyforge_rules.engine.core.rules import Action, CompiledEffect, Query, Select
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import Task, awaiting, later, task
from keyforge_rules.engine.decisions import DONE, ONE_AT_A_TIME, Option
from keyforge_rules.engine.interpreter.bindings import bindings_of, outcome_of
from keyforge_rules.engine.interpreter.control_flow import forget, sum_up
from keyforge_rules.engine.interpreter.performing import action_of, effect_of
from keyforge_rules.engine.interpreter.preparing import (
    is_choice,
    neighbors_of,
    picks_in_turn,
    swapped,
    takes_turns,
)
from keyforge_rules.engine.procedures.damage import land_pending
from keyforge_rules.engine.procedures.ordering import ask_order, is_watched
from keyforge_rules.engine.procedures.runaway import LOOP_ROUND, out_of_work
from keyforge_rules.engine.procedures.zones import can_see
from keyforge_rules.engine.queries.compilers import (
    UnsupportedError,
    amount_of,
    cards_of,
    condition_of,
    label_of,
    references,
    refers_to,
)
from keyforge_rules.engine.queries.selectors import member_label
from keyforge_rules.engine.queries.values import holding

Gathered = dict[int, Outcome]

_MOST_ROUNDS: Final = 500

_RAISES: Final[dict[type[fx.Node], tuple[Act, ...]]] = {
    kind: VERBS[kind].raises for kind in (fx.MakeToken, fx.Play, fx.Destroy, fx.Draw, fx.Refill)
}
"""The verbs whose triggers can tell which player went first."""


class Members(NamedTuple):
    """The cards, players or values that a loop has `left`. Its effect knows each in turn as `member`."""

    member: int
    left: tuple[Outcome, ...]
    gathered: Gathered  # from the rounds so far
    label: int | None
    ordered: bool = False  # by the active player


def _gather(state: State, body: CompiledEffect, gathered: Gathered) -> Gathered:
    """Add what the round just done has bound to what the earlier ones did."""
    bound = state.scope.bound
    now = {label: bound[label] for label in body.labels if label in bound}
    forget(state, body)
    return {
        **gathered,
        **{
            label: gathered[label].plus(outcome) if label in gathered else outcome
            for label, outcome in now.items()
        },
    }


def _close_loop(state: State, body: CompiledEffect, gathered: Gathered, label: int | None) -> None:
    if gathered:
        scope = state.scope
        state.scope = scope.with_labels({**scope.bound, **gathered})
    if label is not None and body.label is not None:
        sum_up(state, label, (body.label,))


@action_of.register(fx.Times)
def _times(node: fx.Times) -> Action:
    count, body = amount_of(node.count), effect_of(node.effect)
    if isinstance(node.count, fx.Number) and node.count.value > _MOST_ROUNDS:
        raise UnsupportedError(f"an effect can be done at most {_MOST_ROUNDS} times")
    return lambda state, scope: _next_time(
        state, body, min(count(state, scope), _MOST_ROUNDS), {}, node.label
    )


@task("next_time")
def _next_time(state: State, body: CompiledEffect, left: int, gathered: Gathered, label: int | None) -> None:
    gathered = _gather(state, body, gathered)
    if left > 0 and not out_of_work(state, LOOP_ROUND):
        state.push_all(body.task, later(_next_time, body, left - 1, gathered, label))
    else:
        _close_loop(state, body, gathered, label)


@action_of.register(fx.ForEach)
def _for_each(node: fx.ForEach) -> Action:
    if picks_in_turn(node.over):
        _candidates(node)
        return lambda state, scope: _pick_next(state, effect_of(node), (), {})
    over, body, member = outcome_of(node.over), effect_of(node.effect), member_label(node.over)
    ordered = not isinstance(node.over, fx.Pick) and takes_turns(node.effect)
    beside = neighbors_of(node.over) if ordered and node.over.label is not None else None
    centers = None if beside is None else cards_of(beside.of)

    discards = any(isinstance(part, fx.Discard) for part in node.effect.walk())
    assert member is not None  # `prepare` gave it one

    def loop(state: State, scope: Scope) -> None:
        whole = over(state, scope)
        if centers is not None and len(centers(state, scope)) == 1:
            _next_neighbor(state, effect_of(node), ("left", "right"), {member: whole})
            return
        left = _each_of(state, node.over, whole)
        if isinstance(node.over, fx.Player) and len(left) == 2:
            players = Members(member, left, {member: whole}, node.label)
            if discards and _discards_are_watched(state):  # DISC-1
                options = [Option("player", None, player) for player in whole.players]
                ask(state, "player", "discard first", options, awaiting(_start_member, body, players))
                return
            if _players_order_is_watched(state, node.effect):
                options = [Option("first", None, player) for player in whole.players]
                ask(state, "order", body.purpose, options, awaiting(_start_member, body, players))
                return
        gathered = {member: scope.bound.get(member, whole)}
        _next_member(state, body, Members(member, left, gathered, node.label, ordered))

    return loop


def _each_of(state: State, over: fx.Node, whole: Outcome) -> tuple[Outcome, ...]:
    if isinstance(over, fx.Cards):
        return tuple([Outcome((ref,), (state.pieces[ref].controller,), amount=1) for ref in whole.cards])
    if isinstance(over, fx.Player):
        return tuple([Outcome(players=(player,)) for player in whole.players])
    return tuple([holding(whole.attribute, [value]) for value in whole.values])


def _discards_are_watched(state: State) -> bool:
    return "discard" in state.index.triggers or any(
        "scrap" in piece.current.timed for piece in state.seats[state.active].hand
    )


def _players_order_is_watched(state: State, body: fx.Effect) -> bool:
    """Whether a card can tell which player does the effect first."""
    for part in body.walk():
        if isinstance(part, fx.Forge) or (
            isinstance(part, fx.PutIntoPlay) and is_watched(state, "enter play")
        ):
            return True
        if any(act in state.index.triggers for act in _RAISES.get(type(part), ())):
            return True
    return False


@lru_cache(maxsize=256)
def _rounds_depend_on_order(body: CompiledEffect, member: int) -> bool:
    """Whether one card's round can alter another's: it has its icons resolve, or narrows what is chosen."""
    if body.deals_damage:  # that lands all at once
        return False
    parts = [part for part in body.node.walk() if is_choice(part) or isinstance(part, fx.ResolveIcons)]
    return any(refers_to(part, member) for part in parts)


@task("next_member")
def _next_member(state: State, body: CompiledEffect, members: Members) -> None:
    members = members._replace(gathered=_gather(state, body, members.gathered))
    if not members.left or out_of_work(state, LOOP_ROUND):
        _close_loop(state, body, members.gathered, members.label)
        return
    pieces = [state.pieces[outcome.cards[0]] for outcome in members.left if outcome.cards]
    if len(pieces) > 1 and members.ordered:
        ask(state, "card", body.purpose, card_options(pieces), awaiting(_start_member, body, members))
    elif (
        len(pieces) > 1
        and _rounds_depend_on_order(body, members.member)
        and all(can_see(state, state.active, piece) for piece in pieces)
    ):
        ask_order(state, body.purpose, pieces, awaiting(_start_member, body, members))
    else:
        _start_member(state, None, body, members)


@task("start_member")
def _start_member(state: State, option: Option | None, body: CompiledEffect, members: Members) -> None:
    index, left = 0, members.left
    if option is not None and option.card is None:
        index = [outcome.players[0] for outcome in left].index(number(option))
    elif option is not None:
        index = [outcome.cards[0] for outcome in left].index(chosen(state, option).ref)
    state.scope = state.scope.binding(members.member, left[index])
    rest = members._replace(left=left[:index] + left[index + 1 :])
    state.push_all(body.task, later(_next_member, body, rest))


def _start_round(state: State, loop: CompiledEffect, piece: Piece, following: Task) -> None:
    """Do a loop's effect for one card, and then the `following` work."""
    assert isinstance(loop.node, fx.ForEach)
    outcome = Outcome((piece.ref,), players=(piece.controller,), amount=1)
    state.scope = state.scope.binding(label_of(loop.node.over), outcome)
    state.push_all(loop.inner[0].task, following)


@lru_cache(maxsize=256)
def _candidates(loop: fx.ForEach) -> tuple[Select, Query[int] | None]:
    """The cards among which a loop picks, and how many it may take."""
    pick = loop.over
    assert isinstance(pick, fx.Pick)
    return cards_of(pick.among), None if pick.count is None else amount_of(pick.count)


@task("pick_next")
def _pick_next(state: State, loop: CompiledEffect, taken: tuple[int, ...], gathered: Gathered) -> None:
    """Offer one more card, or to stop, now that the last is dealt with (TEXT-10)."""
    assert isinstance(loop.node, fx.ForEach)
    gathered = _gather(state, loop.inner[0], gathered)
    among, most = _candidates(loop.node)
    more = (most is None or len(taken) < most(state, state.scope)) and not out_of_work(state, LOOP_ROUND)
    pieces = [piece for piece in among(state, state.scope) if piece.ref not in taken] if more else []
    options = card_options([piece for piece in pieces if can_see(state, state.active, piece)])
    if options:
        ask(state, "card", ONE_AT_A_TIME, [*options, DONE], awaiting(_take_next, loop, taken, gathered))
    else:
        _take_next(state, DONE, loop, taken, gathered)


@task("take_next")
def _take_next(
    state: State, option: Option, loop: CompiledEffect, taken: tuple[int, ...], gathered: Gathered
) -> None:
    if option == DONE:
        assert isinstance(loop.node, fx.ForEach)
        whole = {label_of(loop.node.over): Outcome(taken, amount=len(taken))}
        _close_loop(state, loop.inner[0], gathered | whole, loop.label)
    else:
        piece = chosen(state, option)
        _start_round(state, loop, piece, later(_pick_next, loop, (*taken, piece.ref), gathered))


@lru_cache(maxsize=256)
def _neighbor_on(neighbors: fx.Node, side: str) -> Select:
    beside = neighbors_of(neighbors)
    assert beside is not None
    return cards_of(swapped(neighbors, beside, beside.replace(side=side)))


def _neighbors_left(state: State, loop: CompiledEffect, sides: tuple[str, ...]) -> dict[int, str]:
    """The creatures that now stand on these sides, each with its side."""
    assert isinstance(loop.node, fx.ForEach)
    over = loop.node.over
    return {piece.ref: side for side in sides for piece in _neighbor_on(over, side)(state, state.scope)}


@task("next_neighbor")
def _next_neighbor(state: State, loop: CompiledEffect, sides: tuple[str, ...], gathered: Gathered) -> None:
    """Each side comes once, and is read only when its turn comes (TEXT-24)."""
    body = loop.inner[0]
    gathered = _gather(state, body, gathered)
    pieces = [state.pieces[ref] for ref in _neighbors_left(state, loop, sides)]
    if len(pieces) > 1:
        then = awaiting(_take_neighbor, loop, sides, gathered)
        ask(state, "card", body.purpose, card_options(pieces), then)
    elif pieces:
        _take_neighbor(state, pieces[0].option("card"), loop, sides, gathered)
    else:
        _close_loop(state, body, gathered, loop.label)


@task("take_neighbor")
def _take_neighbor(
    state: State, option: Option, loop: CompiledEffect, sides: tuple[str, ...], gathered: Gathered
) -> None:
    piece = chosen(state, option)
    taken = _neighbors_left(state, loop, sides)[piece.ref]
    rest = tuple([side for side in sides if side != taken])
    _start_round(state, loop, piece, later(_next_neighbor, loop, rest, gathered))


@action_of.register(fx.Until)
def _until(node: fx.Until) -> Action:
    _ending(node)
    return lambda state, scope: _next_round(state, effect_of(node), {}, 0)


@lru_cache(maxsize=256)
def _ending(node: fx.Until) -> tuple[Query[bool], bool, bool, Query[Scope] | None]:
    """The loop's condition, whether it is about the round just done, whether it counts all rounds, and what
    binds its labels.
    """
    if node.condition is None:
        return (lambda state, scope: False), False, False, None
    about_round = not references(node.condition).isdisjoint(effect_of(node.effect).labels)
    return condition_of(node.condition), about_round, _counts_all_rounds(node), bindings_of(node.condition)


def _counts_all_rounds(loop: fx.Until) -> bool:
    """As "until you discard 2 creatures" does, or "a creature and an artifact". A roll stands by itself."""
    test = loop.condition
    if isinstance(test, fx.And):
        return all(isinstance(part, fx.Exists) for part in test.conditions)
    return (
        isinstance(test, fx.Compare)
        and test.comparison in (">=", ">", "==")
        and test.right != fx.Number(value=0)
        and not any(
            isinstance(part, fx.RollDice) or (isinstance(part, fx.Total) and isinstance(part.cards, fx.Those))
            for part in loop.walk()
        )
    )


@task("next_round")
def _next_round(state: State, loop: CompiledEffect, gathered: Gathered, rounds: int) -> None:
    node, (body,) = loop.node, loop.inner
    assert isinstance(node, fx.Until) and body.label is not None
    if state.pending_damage:  # each round's damage lands before the next is thought of
        state.push_all(later(land_pending), later(_next_round, loop, gathered, rounds))
        return
    holds, about_round, counts_all, bind = _ending(node)
    stuck = rounds > 0 and (
        state.scope[body.label].shortfall > 0 or rounds >= _MOST_ROUNDS or out_of_work(state, LOOP_ROUND)
    )
    seen = state.scope
    gathered = _gather(state, body, gathered)
    if counts_all:
        seen = seen.with_labels({**seen.bound, **gathered})
    over = stuck or ((rounds > 0 or not about_round) and holds(state, seen))
    if bind is not None:
        state.scope = bind(state, seen)
        forget(state, body)
    state.scope = state.scope.binding(EARLIER, gathered.get(body.label, Outcome()))
    if over:
        _close_loop(state, body, gathered, loop.label)
    elif node.may_stop and rounds > 0:
        options = (Option("yes", effect=node.effect), Option("no", effect=node.effect))
        ask(state, "confirm", body.purpose, options, awaiting(_go_round_again, loop, gathered, rounds))
    else:
        state.push_all(body.task, later(_next_round, loop, gathered, rounds + 1))


@task("go_round_again")
def _go_round_again(
    state: State, option: Option, loop: CompiledEffect, gathered: Gathered, rounds: int
) -> None:
    if option.action == "yes":
        state.push_all(loop.inner[0].task, later(_next_round, loop, gathered, rounds + 1))
    else:
        _close_loop(state, loop.inner[0], gathered, loop.label)
