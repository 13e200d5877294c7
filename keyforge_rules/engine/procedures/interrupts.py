"""What stands between a proposed happening and its taking place: bans, limits, costs and replacements."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from keyforge_rules.engine.core.asking import ask, number
from keyforge_rules.engine.core.characteristics import Characteristics
from keyforge_rules.engine.core.index import ByAct, InForce
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.progress import Instances, Resolving
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.rules import (
    BanRule,
    CostRule,
    EventRule,
    LimitRule,
    MustRule,
    ReplacementRule,
    SupplyRule,
)
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import Arguments, Task, awaiting, later, task
from keyforge_rules.engine.core.terms import ALL_AT_ONCE, AnyAct
from keyforge_rules.engine.decisions import NO, Option
from keyforge_rules.engine.procedures.abilities import draw_ration, handle_of, scope_of, start_ability, use_up
from keyforge_rules.engine.queries.values import ATTRIBUTES

_Watching = TypeVar("_Watching", bound=EventRule)

Replacements = Sequence[tuple[ReplacementRule, Scope]]


class Offer(NamedTuple):
    """The replacements that the active player is choosing among: see `offer_replacements`."""

    happening: Happening
    found: Replacements
    tried: Instances
    otherwise: Task
    afterwards: Task | None


def answering(
    state: State, kind: type[_Watching], filed: ByAct[_Watching], happening: Happening
) -> InForce[_Watching]:
    """The abilities of one kind that the happening fits: those `filed` in the index, and its card's own."""
    found = []
    for rule, scope in filed.get(happening.act, ()):
        if (bound := rule.match(state, scope, happening)) is not None:
            found.append((rule, bound))
    if happening.card != NOBODY and happening.act in (piece := state.pieces[happening.card]).current.own_acts:
        you = piece.controller if piece.live or piece.gone else happening.player
        found += own_answers(state, kind, piece, piece.current, you, happening)
    return found


def own_answers(
    state: State, kind: type[_Watching], piece: Piece, face: Characteristics, you: int, happening: Happening
) -> InForce[_Watching]:
    """The abilities of one kind on a face of the happening's card that it fits, wherever the card is."""
    found: InForce[_Watching] = []
    for ability in face.own:
        rule = ability.rule
        if isinstance(rule, kind) and happening.act in rule.acts:
            bound = rule.match(state, scope_of(piece, ability, you), happening)
            if bound is not None:
                found.append((rule, bound))
    return found


def forbidden(state: State, happening: Happening) -> bool:
    """Whether a "cannot" stops the happening (TEXT-9)."""
    return bool(answering(state, BanRule, state.index.bans, happening))


def obligatory(state: State, happening: Happening) -> bool:
    """Whether a "must" calls for the happening."""
    return bool(answering(state, MustRule, state.index.obligations, happening))


def from_supply(state: State, happening: Happening) -> bool:
    """Whether a steal or a capture takes its æmber from the common supply, and not from a pool."""
    return happening.act in state.index.supplies and bool(
        answering(state, SupplyRule, state.index.supplies, happening)
    )


def _counted(state: State, rule: LimitRule, scope: Scope, player: int) -> list[Happening]:
    """What the player has done this turn that counts towards the limit."""
    return [past for past in rule.past(state, scope, state.turn.history) if past.player == player]


def over_limit(state: State, happening: Happening) -> bool:
    """Whether the happening's player has done the same as often this turn as a limit allows."""
    for rule, scope in answering(state, LimitRule, state.index.limits, happening):
        done = _counted(state, rule, scope, happening.player)
        if rule.per is not None:
            read = ATTRIBUTES[rule.per]
            values = set(read(state.pieces[happening.card]))
            done = [past for past in done if not values.isdisjoint(read(state.pieces[past.card]))]
        if len(done) >= rule.most:
            return True
    return False


def within_limits(state: State, happening: Happening) -> int:
    """How much of a gain, steal or capture the limits leave room for."""
    room = happening.amount
    for rule, scope in answering(state, LimitRule, state.index.limits, happening):
        done = [past.amount for past in _counted(state, rule, scope, happening.player)]
        room = min(room, rule.most - sum(done) if rule.by_amount else room * (len(done) < rule.most))
    return room


def is_barred(state: State, act: AnyAct, player: int, card: int, other: int = NOBODY) -> bool:
    """Whether an ability is `forbidden` to do this act to the card. It is quick where there is no ban."""
    return act in state.index.bans and forbidden(state, Happening(act, player, card, other, cause="ability"))


def allowed(state: State, happening: Happening) -> bool:
    """Whether a play or use is neither forbidden, over a limit, nor too costly."""
    index, act = state.index, happening.act
    own = act in state.pieces[happening.card].current.own_acts
    if (own or act in index.bans) and forbidden(state, happening):
        return False
    if (own or act in index.limits) and over_limit(state, happening):
        return False
    if not own and act not in index.costs:
        return True
    owed = 0
    for rule, scope in answering(state, CostRule, state.index.costs, happening):
        if not rule.affordable(state, scope.seen_by(happening.player)):
            return False
        owed += rule.amber
    return owed <= state.seats[happening.player].amber


def costs_of(state: State, happening: Happening) -> list[Task]:
    """The work of paying for a play or use. If that is not done in full, the game is marked `cancelled`."""
    found = answering(state, CostRule, state.index.costs, happening)
    return [later(_pay_cost, rule, scope.seen_by(happening.player)) for rule, scope in found]


@task("pay_cost")
def _pay_cost(state: State, rule: CostRule, scope: Scope) -> None:
    if not state.cancelled:
        assert rule.effect.label is not None
        start_ability(state, rule.effect, scope, last=later(_check_payment, rule.effect.label))


@task("check_payment")
def _check_payment(state: State, label: int) -> None:
    state.cancelled = state.scope[label].shortfall > 0


def replacements(state: State, happening: Happening, tried: Instances = ()) -> Replacements:
    """The abilities that could replace the happening, less those `tried`, which led to it (TEXT-21)."""
    found = answering(state, ReplacementRule, state.index.replacements, happening)
    if not found:
        return ()
    resolving = Happening("resolve ability", happening.player, happening.card, value="destroyed")
    return tuple(
        [
            (rule, scope)
            for rule, scope in found
            if (rule, scope.stamp) not in tried
            and rule.event.together == (happening.value == ALL_AT_ONCE)
            and not (rule.is_destroyed_ability and forbidden(state, resolving))
        ]
    )


def replaced(state: State, happening: Happening, otherwise: Task) -> bool:
    """Whether replacements have taken the happening over. If all are declined, `otherwise` is done."""
    found = replacements(state, happening, state.resolving.tried)
    if found:
        state.push(offer_replacements, happening, found, state.resolving.tried, otherwise, None)
    return bool(found)


def goes_ahead(state: State, happening: Happening, otherwise: Task) -> bool:
    """Whether the happening can take place now: it is not over a limit, `forbidden` or `replaced`."""
    if happening.act not in state.index.restricted and happening.act not in state.index.replacements:
        return True
    return not (
        over_limit(state, happening) or forbidden(state, happening) or replaced(state, happening, otherwise)
    )


def attempt(
    state: State, happening: Happening, then: Callable[[State, *Arguments], None], *arguments: *Arguments
) -> None:
    """Do `then(state, *arguments)` if the happening `goes_ahead`, or once its replacements are declined."""
    if goes_ahead(state, happening, (then, arguments)):
        then(state, *arguments)


@task("offer_replacements")
def offer_replacements(
    state: State,
    happening: Happening,
    found: Replacements,
    tried: Instances,
    otherwise: Task,
    afterwards: Task | None,
) -> None:
    """Ask which replacement applies (TEXT-16). If one does, `afterwards` is done; if none, `otherwise`."""
    options = [
        Option("option", handle_of(state, scope), index, rule.effect.node)
        for index, (rule, scope) in enumerate(found)
    ]
    if all(rule.optional for rule, _ in found):
        options.append(NO)
    _, first = found[0]
    offer = Offer(happening, found, tried, otherwise, afterwards)
    ask(state, "option", f"replace {happening.act}", options, awaiting(_replace, offer), source=first.this)


@task("replace")
def _replace(state: State, option: Option, offer: Offer) -> None:
    happening, found, tried, otherwise, afterwards = offer
    if option == NO:
        state.tasks.append(otherwise)
        return
    index = number(option)
    rule, scope = found[index]
    if rule.also:  # the event stands, so the others still get their turn
        rest = (*found[:index], *found[index + 1 :])
        state.tasks.append(
            later(offer_replacements, happening, rest, tried, otherwise, afterwards) if rest else otherwise
        )
    elif afterwards is not None:
        state.tasks.append(afterwards)
    use_up(state, rule, scope)
    resolving = Resolving(rule.effect, happening, (*tried, (rule, scope.stamp)))
    start_ability(state, rule.effect, scope, resolving=resolving, last=draw_ration(state, rule, scope))
