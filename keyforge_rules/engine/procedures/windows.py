"""Timing windows: the abilities that answer one moment, resolved in the active player's order."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from keyforge_rules.engine.core.flow import ask, number
from keyforge_rules.engine.core.records import BORROWED, NOBODY, Happening, Outcome, Scope
from keyforge_rules.engine.core.state import State, Task, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.abilities import scope_of, start_ability, use_up
from keyforge_rules.engine.procedures.interrupts import forbidden, matching, replaced

if TYPE_CHECKING:
    from keyforge_rules.engine.queries.rules import Rule

    Identity = tuple[Rule | None, int, int, int, int]


class Window(NamedTuple):
    """One timing point: `happenings` for triggers, and the abilities of `card` with one `timing`.

    `you` is by default that card's controller. `chores` are keywords that resolve in it, each with its
    card. Cards that entered play after the ref `newest` do not see it (DEST-6).
    """

    happenings: tuple[Happening, ...]
    card: int = NOBODY
    timing: str = ""
    you: int = NOBODY
    prefix: str = ""
    chores: tuple[tuple[int, Task], ...] = ()
    newest: int | None = None


class Due(NamedTuple):
    """An ability that has yet to resolve in a window; with no `rule`, the `serial`-th chore."""

    rule: Rule | None
    scope: Scope
    serial: int

    @property
    def identity(self) -> Identity:
        return self.rule, self.scope.this, self.scope.giver, self.scope.stamp, self.serial


def open_window(g: State, window: Window) -> None:
    """Resolve the window next. What is in it is only settled when its time comes."""
    g.tasks.append((_window, window, g.clock, ()))


@task
def _window(g: State, window: Window, opened: int, done: tuple[Identity, ...]) -> None:
    # Looking afresh each time lets abilities join the window, and drop out of it (TEXT-4).
    # Only an effect for "the next time" that began after it was `opened` stays out.
    waiting = _due(g, window, opened)
    if not waiting or (len(waiting) == len(done) == 1 and waiting[0].identity == done[0]):
        return
    spent = list(done)
    distinct: dict[object, Due] = {}
    for due in waiting:
        if (identity := due.identity) in spent:
            spent.remove(identity)
        elif not (due.rule is not None and due.rule.claims_amber and _claimed(g, done, due.serial)):
            distinct.setdefault(identity, due)
    if spent:  # a labelled ability that its card has lost is a new one if it is gained again
        done = tuple(one for one in done if one[-1] != -1 or one not in spent)
    dues = tuple(distinct.values())
    if len(dues) == 1:
        _resolve_due(g, window, opened, done, dues[0])
    elif dues:
        ask(g, "order", "resolve", order_options(g, dues), _resolve_next, window, opened, done, dues)


def _claimed(g: State, done: tuple[Identity, ...], serial: int) -> bool:
    """Whether the very æmber that a happening brought has been taken already."""
    if "supply for capture" in g.index and serial >= 0 and (gain := g.turn.history[serial]).act == "gain":
        capture = Happening("capture", 1 - gain.player, amount=gain.amount, victim=gain.player)
        if matching(g, "supply for capture", capture):
            return False  # it is still in the pool
    return any(rule is not None and rule.claims_amber and other == serial for rule, _, _, _, other in done)


def order_options(g: State, dues: tuple[Due, ...]) -> list[Option]:
    return [
        Option(
            "next",
            None if due.scope.this == NOBODY else g.pieces[due.scope.this].handle,
            index,
            due.rule.step.node if due.rule and due.rule.step else None,
        )
        for index, due in enumerate(dues)
    ]


def _due(g: State, window: Window, opened: int) -> list[Due]:
    found = [
        Due(None, g.pieces[ref].scope, index)
        for index, (ref, _) in enumerate(window.chores)
        if ref != window.card or not g.pieces[ref].gone  # FIGHT-3: as its Before Fight: abilities
    ]
    if window.timing and not (piece := g.pieces[window.card]).gone:
        you = piece.controller if window.you == NOBODY else window.you
        for borne in piece.look.timed.get(window.timing, ()):
            found.append(Due(borne.rule, scope_of(piece, borne, you), -1))
    for happening in window.happenings:
        for rule, scope in matching(g, window.prefix + happening.act, happening):
            too_late = scope.stamp > opened and any(
                one.once and one.scope.stamp == scope.stamp for one in g.ongoing
            )
            if not too_late and (window.newest is None or scope.this <= window.newest):
                scope = _of_this_stay(g, scope) if rule.from_pile else scope
                found.append(Due(rule, scope, happening.serial if happening.serial >= 0 else -2))
    return found


def _of_this_stay(g: State, scope: Scope) -> Scope:
    """An ability that works from a pile is a new one each time that its card comes back there (TEXT-4)."""
    if scope.stamp:
        return scope
    exits = sum(one.act == "leave play" and g.pieces[one.card].card == scope.this for one in g.turn.history)
    return Scope(scope.this, scope.you, scope.giver, -exits, scope.bound)


@task
def _resolve_next(
    g: State, option: Option, window: Window, opened: int, done: tuple[Identity, ...], dues: tuple[Due, ...]
) -> None:
    _resolve_due(g, window, opened, done, dues[number(option)])


def _resolve_due(g: State, window: Window, opened: int, done: tuple[Identity, ...], due: Due) -> None:
    g.tasks.append((_window, window, opened, (*done, due.identity)))
    if due.rule is None:
        g.tasks.append(window.chores[due.serial][1])
    elif due.serial == -1:
        resolve_timed(g, due.rule, due.scope, window.timing)
    elif due.rule.step is not None:
        use_up(g, due.rule, due.scope)
        start_ability(g, due.rule.step, due.scope)


@task
def resolve_timed(g: State, rule: Rule, scope: Scope, timing: str) -> None:
    """Resolve a labelled ability, unless that is forbidden or replaced."""
    assert rule.step is not None
    if "cannot resolve ability" in g.index or "instead of resolve ability" in g.index:
        proposal = Happening("resolve ability", scope.you, scope.this, value=timing)
        if forbidden(g, proposal) or replaced(g, proposal, (start_ability, rule.step, scope, timing)):
            return
    if "resolve ability" in g.index:
        open_window(g, Window((Happening("resolve ability", scope.you, scope.this, value=timing),)))
    start_ability(g, rule.step, scope, timing)


@task
def resolve_one_of(g: State, ref: int, timing: str, you: int) -> None:
    """Resolve one of a card's abilities with that timing: whichever the active player picks."""
    piece = g.pieces[ref]
    abilities = dict.fromkeys(piece.look.timed.get(timing, ()))
    dues = tuple(Due(borne.rule, scope_of(piece, borne, you), -1) for borne in abilities)
    if piece.live and piece.controller != you:  # USE-6
        dues = tuple(due._replace(scope=due.scope.binding(BORROWED, Outcome((ref,)))) for due in dues)
    if dues:
        ask(g, "order", timing, order_options(g, dues), _resolve_picked, dues, timing, source=ref)


@task
def _resolve_picked(g: State, option: Option, dues: tuple[Due, ...], timing: str) -> None:
    rule, scope, _ = dues[number(option)]
    assert rule is not None
    resolve_timed(g, rule, scope, timing)
