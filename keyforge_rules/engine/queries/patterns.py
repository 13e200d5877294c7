"""Matching an `Event` against a happening."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.queries.compilers import condition_of, players_of, values_of
from keyforge_rules.engine.queries.players import with_player
from keyforge_rules.engine.queries.selectors import includes, with_card
from keyforge_rules.engine.queries.values import holding

Check = Callable[[State, Scope, Happening], bool]
Match = Callable[[State, Scope, Happening], Scope | None]


def match_of(event: fx.Event) -> Match:
    """For a happening of one of the event's acts: the scope with its labels bound, if it fits."""
    fits = _fields_match(event)
    if event.nth is None:
        return fits
    earlier, nth = history_of(event.replace(nth=None)), event.nth

    def match(g: State, s: Scope, happening: Happening) -> Scope | None:
        bound = fits(g, s, happening)
        past = g.turn.history if happening.serial < 0 else g.turn.history[: happening.serial]
        return bound if bound is not None and len(earlier(g, s, past)) + 1 == nth else None

    return match


def history_of(event: fx.Event) -> Callable[[State, Scope, Iterable[Happening]], list[Happening]]:
    """Those of some past happenings that fit the event."""
    acts, match = event.acts, match_of(event)
    return lambda g, s, past: [one for one in past if one.act in acts and match(g, s, one) is not None]


def _fields_match(event: fx.Event) -> Match:
    checks = list(_checks(event))
    labelled = any(part is not None and part.label is not None for part in (event, *event.children()))

    def match(g: State, s: Scope, happening: Happening) -> Scope | None:
        if labelled:
            s = _bind(g, s, event, happening)
        for check in checks:
            if not check(g, s, happening):
                return None
        return s

    return match


def _bind(g: State, s: Scope, event: fx.Event, happening: Happening) -> Scope:
    values = holding("color" if happening.act == "forge" else "house", [happening.value])
    if event.label is not None:
        cards, others = (() if ref == NOBODY else (ref,) for ref in (happening.card, happening.other))
        outcome = values._replace(
            cards=cards, players=(happening.player,), amount=happening.amount, others=others
        )
        s = s.binding(event.label, outcome)
    for selector, ref in ((event.cards, happening.card), (event.other, happening.other)):
        if selector is not None and ref != NOBODY and not isinstance(selector, fx.Pick | fx.Ranked):
            s = with_card(s, selector.label, g.pieces[ref])
    for who, player in ((event.player, happening.player), (event.victim, happening.victim)):
        if who is not None and player != NOBODY and not isinstance(who, fx.PickPlayer):
            s = with_player(s, who.label, player)
    if (
        event.values is not None
        and event.values.label is not None
        and not isinstance(event.values, fx.PickValue)
    ):
        s = s.binding(event.values.label, values)
    return s


def _checks(event: fx.Event) -> Iterable[Check]:
    if event.player is not None:
        players = players_of(event.player)
        yield lambda g, s, h: h.player in players(g, s)
    if event.cards is not None:
        is_card = includes(event.cards)
        yield lambda g, s, h: h.card != NOBODY and is_card(g, s, g.pieces[h.card])
    if event.other is not None:
        is_other = includes(event.other)
        yield lambda g, s, h: h.other != NOBODY and is_other(g, s, g.pieces[h.other])
    if event.victim is not None:
        victims = players_of(event.victim)
        yield lambda g, s, h: h.victim in victims(g, s)
    if event.zone is not None:
        pile, holders = event.zone.pile, players_of(event.zone.player or fx.EachPlayer())
        yield lambda g, s, h: h.pile == pile and (pile in ("under", "grafted") or h.victim in holders(g, s))
    elif "discard" in event.acts and event.player is not None:
        yield lambda g, s, h: h.act != "discard" or h.pile == "hand"  # DISC-1
    if event.values is not None:
        values = values_of(event.values)
        yield lambda g, s, h: h.value in values(g, s)
    if event.cause is not None:
        causes = ("fight", "splash-attack") if event.cause == "fight" else (event.cause,)
        yield lambda g, s, h: h.cause in causes
    if detail := event.icon or event.timing or event.counter:
        yield lambda g, s, h: h.value == detail
    if event.flank is not None:
        flanks = (event.flank, "both")
        yield lambda g, s, h: h.value in flanks
    if event.step is not None:
        step, inside = event.step, not event.outside_step
        yield lambda g, s, h: ((h.step if h.serial >= 0 else g.turn.step) == step) == inside
    if event.step == "ready cards" and event.acts == ("ready",) and not event.outside_step:
        yield lambda g, s, h: h.cause == "rules"  # the step's own readying, not an ability's meanwhile
    if event.where is not None:
        holds = condition_of(event.where)
        yield lambda g, s, h: holds(g, s)
