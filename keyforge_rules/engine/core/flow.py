"""The means by which procedures talk: ask a player, record a happening, report to a label."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Outcome
from keyforge_rules.engine.core.state import HISTORY, State
from keyforge_rules.engine.decisions import NO, YES, Decision, DecisionKind, Option
from keyforge_rules.engine.events import EVERYONE, note


def ask(
    g: State,
    kind: DecisionKind,
    purpose: str,
    options: Sequence[Option],
    then: Callable[..., None],
    *arguments: object,
    player: int = NOBODY,
    source: int = NOBODY,
) -> None:
    """Go on with `then(g, option, *arguments)` once the active player has chosen (TEXT-3).

    This must be the last thing that a task does. A lone option is taken without asking.
    """
    if len(options) == 1 and not (g.ask_forced and kind == "card"):
        g.tasks.append((then, options[0], *arguments))
        return
    if source == NOBODY:
        source = g.scope.this
    handle = None if source == NOBODY else g.pieces[source].handle
    g.decision = Decision(g.active if player == NOBODY else player, kind, tuple(options), purpose, handle)
    g.resume = (then, *arguments)


def confirm(
    g: State, purpose: str, then: Callable[..., None], *arguments: object, source: int = NOBODY
) -> None:
    """Ask yes or no."""
    ask(g, "confirm", purpose, (YES, NO), then, *arguments, source=source)


def card_options(pieces: Iterable[Piece]) -> list[Option]:
    return [piece.options["card"] for piece in pieces]


def chosen(g: State, option: Option) -> Piece:
    """The card that an option names."""
    assert option.card is not None
    return g.pieces[option.card.id]


def number(option: Option) -> int:
    """The number that an option holds."""
    assert isinstance(option.value, int)
    return option.value


def record(g: State, happening: Happening, seen_by: int = EVERYONE) -> Happening:
    """Enter a proposal in the turn's history, and return it as recorded. The caller opens its window."""
    turn, h = g.turn, happening
    happening = Happening(
        h.act,
        h.player,
        h.card,
        h.other,
        h.amount,
        h.cause,
        h.value,
        h.pile,
        h.victim,
        turn.step,
        len(turn.history),
    )
    turn.history.append(happening)
    g.dirty |= HISTORY
    if g.log is not None:
        note(g, happening, seen_by)
    return happening


def happen(g: State, happening: Happening, seen_by: int = EVERYONE) -> None:
    """Record a happening, and let its triggers resolve as soon as the present task is done (TEXT-4)."""
    happening = record(g, happening, seen_by)
    act, card = happening.act, happening.card
    if act in g.index or (card != NOBODY and act in g.pieces[card].look.own):
        g.raised += (happening,)


def happen_quietly(g: State, happening: Happening) -> None:
    """`happen`, for what the log has in words of its own."""
    log, g.log = g.log, None
    happen(g, happening)
    g.log = log


def expect(g: State, label: int | None, wanted: int, at_least: int = 1) -> None:
    """Say how much the labelled effect must do to count as done in full (TEXT-8)."""
    if label is not None:
        outcome = g.scope[label]
        g.scope = g.scope.binding(label, outcome._replace(short=outcome.short + max(wanted, at_least)))


def credit(g: State, label: int | None, amount: int = 1, card: int = NOBODY) -> None:
    """Tell the labelled effect of something that it really did (TEXT-15)."""
    if label is not None:
        old = g.scope[label]
        cards = old.cards if card == NOBODY or card in old.cards else (*old.cards, card)
        outcome = Outcome(cards, old.players, (), old.amount + amount, old.short - amount, (), old.destroyed)
        g.scope = g.scope.binding(label, outcome)


def credit_kill(g: State, label: int | None, card: int) -> None:
    """Tell the labelled damage or fight of a creature that it destroyed."""
    if label is not None:
        outcome = g.scope[label]
        g.scope = g.scope.binding(label, outcome._replace(destroyed=(*outcome.destroyed, card)))
