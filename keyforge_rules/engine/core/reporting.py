"""Recording what has happened: in the turn's history, for triggers, and in the outcome of the effect."""

from __future__ import annotations

from dataclasses import replace

from keyforge_rules.engine.core.log import EVERYONE, log_happening
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Outcome
from keyforge_rules.engine.core.state import HISTORY, State
from keyforge_rules.engine.core.terms import LOOKING_BACK


def note(state: State, happening: Happening, seen_by: int = EVERYONE) -> Happening:
    """Enter a new happening in the turn's history and in the log. The caller sees to its triggers."""
    turn = state.turn
    happening.step, happening.serial, happening.by = turn.step, len(turn.history), state.scope.you
    turn.history.append(happening)
    state.dirty |= HISTORY
    if state.log is not None:
        log_happening(state, happening, seen_by)
    return happening


def record(state: State, proposal: Happening, seen_by: int = EVERYONE) -> Happening:
    """`note` what was proposed. The proposal stays as it is, since copies of the game may hold it."""
    return note(state, proposal.copy(), seen_by)


def trigger(state: State, happening: Happening) -> None:
    """Let the triggers on a recorded happening resolve as soon as the present task is done (TEXT-4)."""
    act, card = happening.act, happening.card
    if act in state.index.noticed or (card != NOBODY and act in state.pieces[card].current.own_acts):
        state.raised += (happening,)


def happen(state: State, proposal: Happening, seen_by: int = EVERYONE) -> None:
    """Record what was proposed, and have its triggers resolve."""
    if proposal.act not in state.index.quiet:
        trigger(state, record(state, proposal, seen_by))


def happen_unlogged(state: State, happening: Happening) -> None:
    """`happen`, without a line in the log: the caller writes a better one, or none is wanted."""
    trigger(state, record_unlogged(state, happening))


def record_unlogged(state: State, proposal: Happening) -> Happening:
    """`record`, without a line in the log."""
    log, state.log = state.log, None
    happening = record(state, proposal)
    state.log = log
    return happening


def happen_if_noticed(state: State, happening: Happening) -> None:
    """`happen_unlogged`, for an act that is recorded only if some card could tell."""
    if happening.act in state.index.noticed:
        happen_unlogged(state, happening)


def recalling(state: State, happening: Happening) -> Happening:
    """The happening that is about to change its card, with a record of the card as it still is."""
    if LOOKING_BACK not in state.heeded or happening.card == NOBODY:
        return happening
    return replace(happening, was=record_of(state, state.pieces[happening.card]))


def record_of(state: State, piece: Piece) -> int:
    """The ref of a frozen copy of the card as it is now, or `NOBODY` if no text asks how a card was."""
    if LOOKING_BACK not in state.heeded:
        return NOBODY
    was = piece.copy()
    was.ref, was.live, was.gone = len(state.pieces), False, True
    was.show(piece.base)
    was.current = piece.current
    was.last_battleline = tuple(
        [was.ref if other is piece else other.ref for other in state.battleline_of(piece)]
    )
    state.pieces.append(was)
    return was.ref


def expect(state: State, label: int | None, wanted: int, at_least: int = 1) -> None:
    """Say how much the labelled effect must do to count as done in full (TEXT-8)."""
    if label is not None:
        outcome = state.scope[label]
        state.scope = state.scope.binding(
            label, outcome._replace(shortfall=outcome.shortfall + max(wanted, at_least))
        )


def credit(state: State, label: int | None, amount: int = 1, card: int = NOBODY) -> None:
    """Tell the labelled effect of something that it really did (TEXT-15)."""
    if label is not None:
        old = state.scope[label]
        cards = old.cards if card == NOBODY or card in old.cards else (*old.cards, card)
        outcome = Outcome(
            cards,
            players=old.players,
            amount=old.amount + amount,
            shortfall=old.shortfall - amount,
            others=(),
            destroyed=old.destroyed,
        )
        state.scope = state.scope.binding(label, outcome)


def credit_kill(state: State, label: int | None, card: int) -> None:
    """Tell the labelled damage or fight of a creature that it destroyed."""
    if label is not None:
        outcome = state.scope[label]
        state.scope = state.scope.binding(label, outcome._replace(destroyed=(*outcome.destroyed, card)))
