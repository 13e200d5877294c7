"""Matching an `Event` against a happening."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Cause
from keyforge_rules.engine.core.records import NOBODY, UNRECORDED, Happening, Outcome, Scope
from keyforge_rules.engine.core.rules import EventMatch, PastMatches
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.terms import MIXED, SHARE
from keyforge_rules.engine.queries.compilers import condition_of, players_of, references, values_of
from keyforge_rules.engine.queries.players import with_player
from keyforge_rules.engine.queries.selectors import includes, with_card
from keyforge_rules.engine.queries.values import holding

_FieldTest = Callable[[State, Scope, Happening], bool]
_PASSING: Final = (fx.InState, fx.Having, fx.Beside, fx.Between)
_RESULT_DESCRIBED: Final = frozenset(("flip", "make token"))  # "a token creature" is what these leave
_TAKES_IN: Final[dict[Cause, tuple[Cause, ...]]] = {
    "fight": ("splash-attack",),
    "splash": ("splash-attack",),
    "ability": ("splash",),
}


def match_of(event: fx.Event) -> EventMatch:
    """For a happening of one of the event's acts: the scope with its labels bound, if it fits."""
    if event.reaching is not None:
        return _reaching(event.replace(reaching=None), event.reaching)
    fits = _fields_match(event)
    if event.nth is None:
        return fits
    earlier, nth, apart = (
        history_of(as_it_then_was(event).replace(nth=None, apart=False)),
        event.nth,
        event.apart,
    )

    def match(state: State, scope: Scope, happening: Happening) -> Scope | None:
        bound = fits(state, scope, happening)
        if bound is None:
            return None
        past = _before(state, happening)
        so_far = [old for old in earlier(state, scope, past) if not apart or old.player == happening.player]
        return bound if len(so_far) + 1 == nth else None

    return match


def as_it_then_was(event: fx.Event) -> fx.Event:
    """For counting earlier times: a creature that reaped on a flank was one, wherever it stands now."""
    tests = () if event.cards is None else event.cards.walk()
    passing = any(isinstance(test, _PASSING) for test in tests)
    return event.replace(as_it_was=True) if passing and _RESULT_DESCRIBED.isdisjoint(event.acts) else event


def _reaching(event: fx.Event, total: int) -> EventMatch:
    fits, earlier = match_of(event), history_of(event)

    def match(state: State, scope: Scope, happening: Happening) -> Scope | None:
        past = earlier(state, scope, _before(state, happening))
        so_far = sum([old.amount for old in past if old.player == happening.player])
        return fits(state, scope, happening) if so_far < total <= so_far + happening.amount else None

    return match


def _before(state: State, happening: Happening) -> list[Happening]:
    """What happened before it in this turn."""
    history = state.turn.history
    return history if happening.serial == UNRECORDED else history[: happening.serial]


def history_of(event: fx.Event) -> PastMatches:
    """Those of some past happenings that fit the event."""
    acts, match = event.acts, match_of(event)
    return lambda state, scope, past: [
        happening
        for happening in past
        if happening.act in acts and match(state, scope, happening) is not None
    ]


def _fields_match(event: fx.Event) -> EventMatch:
    checks = list(_checks(event))
    labels = {part.label for part in (event, *event.children()) if part.label is not None}
    checks_need_labels = not labels.isdisjoint(references(event))

    def match(state: State, scope: Scope, happening: Happening) -> Scope | None:
        if checks_need_labels:
            scope = _bind(state, scope, event, happening)
        for check in checks:
            if not check(state, scope, happening):
                return None
        return _bind(state, scope, event, happening) if labels and not checks_need_labels else scope

    return match


def _bind(state: State, scope: Scope, event: fx.Event, happening: Happening) -> Scope:
    attribute = "color" if happening.act == "forge" else "house"
    doer = _remover(state, happening) if _names_who_removes(event) else happening.player
    if event.label is not None:
        outcome = Outcome(
            cards=() if happening.card == NOBODY else (happening.card,),
            players=(doer,),
            values=(happening.value,),
            amount=happening.amount or int(event.together),
            others=() if happening.other == NOBODY else (happening.other,),
            attribute=attribute,
        )
        scope = scope.binding(event.label, outcome)
    for selector, ref in ((event.cards, happening.card), (event.other, happening.other)):
        if selector is not None and ref != NOBODY and not isinstance(selector, fx.Pick | fx.Ranked):
            scope = with_card(scope, selector.label, state.pieces[ref])
    for who, player in ((event.player, doer), (event.victim, happening.victim)):
        if who is not None and player != NOBODY and not isinstance(who, fx.PickPlayer):
            scope = with_player(scope, who.label, player)
    if (
        event.values is not None
        and event.values.label is not None
        and not isinstance(event.values, fx.PickValue)
    ):
        scope = scope.binding(event.values.label, holding(attribute, [happening.value]))
    return scope


def _checks(event: fx.Event) -> Iterable[_FieldTest]:
    if event.player is not None and _names_who_removes(event):
        doers = players_of(event.player)
        yield lambda state, scope, happening: _remover(state, happening) in doers(state, scope)
    elif event.player == fx.YOU:
        yield lambda state, scope, happening: happening.player == scope.you
    elif event.player is not None:
        players = players_of(event.player)
        yield lambda state, scope, happening: happening.player in players(state, scope)
    if event.cards is not None and event.as_it_was:
        yield _as_it_was(event.cards)
    elif event.cards is not None:
        is_card = includes(event.cards)
        yield (
            lambda state, scope, happening: (
                happening.card != NOBODY and is_card(state, scope, state.pieces[happening.card])
            )
        )
    if event.other is not None:
        is_other = includes(event.other)
        yield (
            lambda state, scope, happening: (
                happening.other != NOBODY and is_other(state, scope, state.pieces[happening.other])
            )
        )
    if "damage" in event.acts:
        unseen = SHARE if event.other is None else MIXED
        yield lambda state, scope, happening: happening.value != unseen
    if event.victim is not None:
        victims = players_of(event.victim)
        yield lambda state, scope, happening: happening.victim in victims(state, scope)
    if event.zone is not None:
        pile, holders = event.zone.pile, players_of(event.zone.player or fx.EachPlayer())
        yield (
            lambda state, scope, happening: (
                happening.pile == pile
                and (pile in ("under", "grafted") or happening.victim in holders(state, scope))
            )
        )
    elif _is_of_cards_in_play(event):
        yield lambda state, scope, happening: happening.pile == "play"
    elif "discard" in event.acts and event.player is not None:
        yield lambda state, scope, happening: happening.act != "discard" or happening.pile == "hand"  # DISC-1
    if event.values is not None:
        values = values_of(event.values)
        yield lambda state, scope, happening: happening.value in values(state, scope)
    if event.cause is not None:
        causes = (event.cause, *_TAKES_IN.get(event.cause, ()))
        yield lambda state, scope, happening: happening.cause in causes
    if detail := event.icon or event.timing or event.counter or event.face or event.to:
        yield lambda state, scope, happening: happening.value == detail
    if event.by is not None:
        yield _by_ability_of(event.by)
    if event.control:
        yield lambda state, scope, happening: happening.value == "control"
    if least := event.least:
        yield lambda state, scope, happening: happening.amount >= least
    if event.flank is not None:
        flanks = (event.flank, "both")
        yield lambda state, scope, happening: happening.value in flanks
    if event.step is not None:
        step, inside = event.step, not event.outside_step
        yield (
            lambda state, scope, happening: (
                ((happening.step if happening.serial != UNRECORDED else state.turn.step) == step) == inside
            )
        )
    if event.step == "ready cards" and event.acts == ("ready",) and not event.outside_step:
        yield (
            lambda state, scope, happening: happening.cause == "rules"
        )  # the step's own readying, not an ability's meanwhile
    if event.where is not None:
        holds = condition_of(event.where)
        yield lambda state, scope, happening: holds(state, scope)


def _names_who_removes(event: fx.Event) -> bool:
    """With no pile named, "you purge a card" is about who does it, and not whose card it is."""
    no_pile = event.zone is None or event.zone.pile == "play"
    return no_pile and not {"archive", "purge"}.isdisjoint(event.acts)


def _is_of_cards_in_play(event: fx.Event) -> bool:
    """Only a card in play is "friendly" or "enemy", though these acts can take one from a pile too."""
    sided = isinstance(event.cards, fx.Each) and any(
        type(one) is fx.ControlledBy for one in event.cards.where
    )
    returned = event.acts == ("enter pile",) and event.to in ("hand", "deck")
    return sided and not event.cards.zones and (returned or {"archive", "purge"}.issuperset(event.acts))  # type: ignore[union-attr]


def _remover(state: State, happening: Happening) -> int:
    """Players archive and purge from their own hands and decks. The active player does the rest (TEXT-3)."""
    if happening.act not in ("archive", "purge") or happening.pile in ("hand", "deck"):
        return happening.player
    this_turn = happening.serial == UNRECORDED or happening in state.turn.history
    return state.active if this_turn else happening.by


def _by_ability_of(player: fx.Player) -> _FieldTest:
    """A fight or a bonus icon has a cause of its own, even when an ability brings it about."""
    players = players_of(player)

    def test(state: State, scope: Scope, happening: Happening) -> bool:
        by = state.scope.you if happening.serial == UNRECORDED else happening.by
        return happening.cause in ("ability", "splash") and by in players(state, scope)

    return test


def _as_it_was(cards: fx.Cards) -> _FieldTest:
    """Which card it is, is asked of the card itself; what it is like, of the record of how it was."""
    if isinstance(cards, fx.Together):
        parts = [_as_it_was(part) for part in cards.parts]
        return lambda state, scope, happening: any(part(state, scope, happening) for part in parts)
    filters = cards.where if isinstance(cards, fx.Each) else ()
    naming = [part for part in filters if any(isinstance(node, fx.Among | fx.Where) for node in part.walk())]
    is_card = includes(cards.replace(where=tuple(naming)) if filters else cards)
    was_like = includes(fx.Each(where=tuple([part for part in filters if part not in naming])))

    def test(state: State, scope: Scope, happening: Happening) -> bool:
        if happening.card == NOBODY or not is_card(state, scope, state.pieces[happening.card]):
            return False
        return was_like(
            state, scope, state.pieces[happening.card if happening.was == NOBODY else happening.was]
        )

    return test
