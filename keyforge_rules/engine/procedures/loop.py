"""The loop that runs a game: a task, then what follows from the new state, then triggers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.state import SOURCES, UNCHECKED, State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.abilities import goes_on_for_ever, start_ability
from keyforge_rules.engine.procedures.battleline import FLANK, Spot, place, rightful_controller
from keyforge_rules.engine.procedures.constants import refresh
from keyforge_rules.engine.procedures.destruction import destroy, indestructible
from keyforge_rules.engine.procedures.moves import main_step
from keyforge_rules.engine.procedures.turns import house_step
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.procedures.zones import DISCARD, leave_play

if TYPE_CHECKING:
    from keyforge_rules.engine.queries.rules import Rule


def answer(g: State, option: Option) -> None:
    """Carry on from the pending decision, until the next one or the end of the game."""
    g.decision = None
    g.resume[0](g, option, *g.resume[1:])
    run(g)


def ask_afresh(g: State) -> None:
    """Work the pending choice of a move or a house out again, after the position was changed by hand."""
    if g.decision is not None and g.decision.kind in ("move", "house"):
        g.tasks.append((main_step if g.decision.kind == "move" else house_step,))
        g.decision = None
        run(g)


def run(g: State) -> None:
    tasks = g.tasks
    while g.decision is None and g.winner is None:
        if g.raised:
            open_window(g, Window(g.raised))
            g.raised = ()
        if g.dirty & g.watched:
            _settle(g)  # its work goes on top, so ahead of triggers (CONST-5)
            continue
        work = tasks.pop()
        work[0](g, *work[1:])
    if g.dirty & g.watched & ~UNCHECKED:
        refresh(g)


def _settle(g: State) -> None:
    """Start the first thing that the state itself calls for. Leave it marked if there may be more."""
    refresh(g)
    if g.ongoing and _end_lapsed(g):
        return
    if (g.looping and _break_loops(g)) or (g.displaced and _reseat(g)) or _destroy_the_dying(g):
        return
    g.dirty = 0
    if "standing" in g.index:
        _enforce_standing(g)


def _end_lapsed(g: State) -> bool:
    kept = [
        one
        for one in g.ongoing
        if one.made_by is None or one.made_by.lasts is None or one.made_by.lasts(g, one.scope)
    ]
    if len(kept) == len(g.ongoing):
        return False
    g.ongoing = tuple(kept)
    g.dirty |= SOURCES
    return True


def _break_loops(g: State) -> bool:
    """SIX-2."""
    pieces = [piece for card in dict.fromkeys(g.looping) if (piece := g.current(card)).live]
    g.looping = ()
    if pieces:
        leave_play(g, pieces, DISCARD)
    return bool(pieces)


def _reseat(g: State) -> bool:
    """Move a card that a change of control or of type has left in the wrong place."""
    for piece in g.in_play:
        player = rightful_controller(piece)
        in_line = piece in g.seats[piece.controller].line
        if player != piece.controller or (
            piece.host == NOBODY and in_line != (piece.look.type == "creature")
        ):
            if goes_on_for_ever(g, piece.ref):
                return True
            g.dirty, g.displaced = 0, False
            g.tasks.append((_check_again,))
            place(g, piece.ref, player, Spot("right flank") if _about_to_move(g) else FLANK)
            return True
    g.displaced = False
    return False


def _about_to_move(g: State) -> bool:
    """Whether the next effect places the card anyway, so that there is no need to ask twice."""
    upcoming = g.tasks[-2] if len(g.tasks) > 1 else ()
    return len(upcoming) == 2 and isinstance(getattr(upcoming[1], "node", None), fx.Move)


@task
def _check_again(g: State) -> None:
    g.displaced = True
    g.dirty |= UNCHECKED


def _destroy_the_dying(g: State) -> bool:
    """DMG-2."""
    dying = [
        piece
        for seat in g.seats
        for piece in seat.line
        if piece.damage >= piece.look.power and not piece.tagged
    ]
    if not dying:
        return False
    victims = [Happening("destroy", piece.controller, piece.ref, amount=1) for piece in dying]
    victims = [one for one, piece in zip(victims, dying, strict=True) if not indestructible(g, piece, one)]
    if victims and not any(goes_on_for_ever(g, one.card) for one in victims):
        destroy(g, victims)
    return bool(victims)


def _enforce_standing(g: State) -> None:
    """CONST-5. A condition is not checked while its own effect resolves, or while its card is doomed."""
    for rule, source in g.index["standing"]:
        key = (rule, source.stamp)
        if key in g.standing or (source.this != NOBODY and g.pieces[source.this].tagged):
            continue
        scope = rule.on(g, source)
        if scope is not None and rule.holds is not None and rule.holds(g, scope):
            g.standing += (key,)
            g.tasks.append((_after_standing, rule, source, len(g.turn.history), _is_warded(g, source)))
            assert rule.step is not None
            start_ability(g, rule.step, scope if rule.found is None else rule.found(g, scope))
            return


def _is_warded(g: State, source: Scope) -> bool:
    return source.this != NOBODY and g.pieces[source.this].warded


@task
def _after_standing(g: State, rule: Rule, source: Scope, history: int, was_warded: bool) -> None:
    """Check again, unless the effect achieved nothing: then only a later change can make a difference."""
    g.standing = tuple(key for key in g.standing if key != (rule, source.stamp))
    if len(g.turn.history) != history or _is_warded(g, source) != was_warded:
        g.dirty |= UNCHECKED
