"""Putting a decision to a player, and reading the answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Final

from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import Continuation
from keyforge_rules.engine.decisions import NO, YES, CardRef, Decision, DecisionKind, Option

_Fields = tuple[int, DecisionKind, tuple[Option, ...], str, CardRef | None]

decision_of: Final[Callable[[_Fields], Decision]] = partial(tuple.__new__, Decision)
"""`Decision._make`, without its call back into Python."""


def ask(
    state: State,
    kind: DecisionKind,
    purpose: str,
    options: Sequence[Option],
    then: Continuation[Option],
    *,
    player: int = NOBODY,
    source: int = NOBODY,
) -> None:
    """Go on with `then` once a player has chosen one of the options.

    That is the active player (TEXT-3) unless `player` is given, and the card that asks is by default the one
    whose ability is resolving. A lone option is taken without asking. Asking must be the last thing that a
    task does.
    """
    if len(options) == 1 and not (state.ask_forced and kind == "card"):
        state.tasks.append(then.given(options[0]))
        return
    if source == NOBODY:
        source = state.scope.this
    handle = None if source == NOBODY else state.pieces[source].handle
    player = state.active if player == NOBODY else player
    state.decision = decision_of((player, kind, tuple(options), purpose, handle))
    state.resume = then


def confirm(state: State, purpose: str, then: Continuation[Option], *, source: int = NOBODY) -> None:
    """`ask` for yes or no."""
    ask(state, "confirm", purpose, (YES, NO), then, source=source)


def card_options(pieces: Iterable[Piece]) -> list[Option]:
    """The options of a decision among these cards."""
    return [piece.options.get("card") or piece.option("card") for piece in pieces]


def chosen(state: State, option: Option) -> Piece:
    """The card that an option names."""
    assert option.card is not None
    return state.pieces[option.card.id]


def number(option: Option) -> int:
    """The number that an option holds."""
    assert isinstance(option.value, int)
    return option.value
