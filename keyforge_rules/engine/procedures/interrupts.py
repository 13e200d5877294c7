"""What stands between a proposed happening and its taking place: bans, limits and replacements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import ask, number
from keyforge_rules.engine.core.records import NOBODY, Happening, Run, Scope
from keyforge_rules.engine.core.state import State, Task, task
from keyforge_rules.engine.decisions import NO, Option
from keyforge_rules.engine.procedures.abilities import scope_of, start_ability, use_up
from keyforge_rules.engine.queries.values import ATTRIBUTES

if TYPE_CHECKING:
    from keyforge_rules.engine.queries.rules import Rule

    Found = Sequence[tuple[Rule, Scope]]
    Tried = tuple[tuple[Rule, int], ...]


def matching(g: State, key: str, happening: Happening) -> Found:
    """The abilities filed under the key, in force or on the card concerned, that answer the happening."""
    entries = g.index.get(key, ())
    if happening.card != NOBODY and key in (piece := g.pieces[happening.card]).look.own:
        you = piece.controller if piece.live or piece.gone else happening.player
        entries = [*entries, *((borne.rule, scope_of(piece, borne, you)) for borne in piece.look.own[key])]
    if not entries:
        return ()
    return [(rule, bound) for rule, s in entries if (bound := rule.match(g, s, happening)) is not None]


def forbidden(g: State, happening: Happening) -> bool:
    """Whether a "cannot" stops it (TEXT-9)."""
    return bool(matching(g, "cannot " + happening.act, happening))


def over_limit(g: State, happening: Happening) -> bool:
    """Whether its player has done it as often this turn as a limit allows."""
    for rule, scope in matching(g, "limit " + happening.act, happening):
        assert isinstance(rule.core, fx.Limit) and rule.past is not None
        done = [past for past in rule.past(g, scope, g.turn.history) if past.player == happening.player]
        if rule.core.per is not None:
            read = ATTRIBUTES[rule.core.per]
            values = set(read(g.pieces[happening.card]))
            done = [past for past in done if not values.isdisjoint(read(g.pieces[past.card]))]
        if len(done) >= rule.core.most:
            return True
    return False


def allowed(g: State, happening: Happening) -> bool:
    """Whether a play or use is neither forbidden, over a limit, nor too costly."""
    if forbidden(g, happening) or over_limit(g, happening):
        return False
    costs = matching(g, "cost of " + happening.act, happening)
    owed = 0
    for rule, scope in costs:
        if rule.cost is not None and not rule.cost(g, scope.seen_by(happening.player)):
            return False
        if rule.step is not None and isinstance(paid := rule.step.node, fx.Lose | fx.Pay):
            owed += paid.amount.value if isinstance(paid.amount, fx.Number) else 0
    return owed <= g.seats[happening.player].amber


def costs_of(g: State, happening: Happening) -> list[Task]:
    """The work of paying for a play or use. If that is not done in full, the game is marked `cancelled`."""
    found = matching(g, "cost of " + happening.act, happening)
    return [(_pay_cost, rule, scope.seen_by(happening.player)) for rule, scope in found]


@task
def _pay_cost(g: State, rule: Rule, scope: Scope) -> None:
    if rule.step is not None and not g.cancelled:
        start_ability(g, rule.step, scope, last=(_check_payment, rule.step.label))


@task
def _check_payment(g: State, label: int) -> None:
    g.cancelled = g.scope[label].short > 0


def replacements(g: State, happening: Happening, tried: Tried) -> Found:
    """Those that could replace it. None applies to its own result (TEXT-21)."""
    found = matching(g, "instead of " + happening.act, happening)
    if not found:
        return ()
    last_word = Happening("resolve ability", happening.player, happening.card, value="destroyed")
    return [
        (rule, scope)
        for rule, scope in found
        if (rule, scope.stamp) not in tried and not (rule.is_last_word and forbidden(g, last_word))
    ]


def replaced(g: State, happening: Happening, otherwise: Task) -> bool:
    """Whether replacements have taken the happening over. If all are declined, `otherwise` is done."""
    found = replacements(g, happening, g.run.tried)
    if found:
        g.tasks.append((offer_replacements, happening, tuple(found), g.run.tried, otherwise, None))
    return bool(found)


@task
def offer_replacements(
    g: State, happening: Happening, found: Found, tried: Tried, otherwise: Task, afterwards: Task | None
) -> None:
    """The active player picks the one that applies (TEXT-16). `afterwards` is done only if one does."""
    options = [
        Option("option", g.pieces[scope.this].handle if scope.this != NOBODY else None, index, rule.step.node)
        for index, (rule, scope) in enumerate(found)
        if rule.step is not None
    ]
    if all(isinstance(rule.core, fx.Replacement) and rule.core.optional for rule, _ in found):
        options.append(NO)
    arguments = (happening, found, tried, otherwise, afterwards)
    ask(g, "option", f"replace {happening.act}", options, _replace, *arguments, source=found[0][1].this)


@task
def _replace(
    g: State,
    option: Option,
    happening: Happening,
    found: Found,
    tried: Tried,
    otherwise: Task,
    afterwards: Task | None,
) -> None:
    if option == NO:
        g.tasks.append(otherwise)
        return
    rule, scope = found[number(option)]
    assert isinstance(rule.core, fx.Replacement) and rule.step is not None
    if rule.core.also:  # the event stands, so the others still get their turn
        rest = (*found[: number(option)], *found[number(option) + 1 :])
        g.tasks.append(
            (offer_replacements, happening, rest, tried, otherwise, afterwards) if rest else otherwise
        )
    elif afterwards is not None:
        g.tasks.append(afterwards)
    use_up(g, rule, scope)
    start_ability(g, rule.step, scope, run=Run(rule.step, happening, (*tried, (rule, scope.stamp))))
