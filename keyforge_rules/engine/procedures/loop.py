"""The loop that runs a game: a task, then what follows from the new state, then triggers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from keyforge_rules.engine.core.flow import ask, card_options, chosen
from keyforge_rules.engine.core.piece import Piece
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
    """Move the cards that a change of control or of type has left in the wrong place, one at a time."""
    astray = [piece for piece in g.in_play if _is_astray(g, piece)]
    if astray and goes_on_for_ever(g, astray[0].ref):
        return True
    g.displaced = False
    if not astray:
        return False
    g.dirty = 0
    first = astray[0]
    placed_anyway = first in _placed_next(g)
    g.tasks.append((_check_again,))
    player = rightful_controller(first)
    rivals = [one for one in astray if one.look.type == "creature" and rightful_controller(one) == player]
    if placed_anyway:
        place(g, first.ref, player, Spot("right flank"))
    elif first in rivals and len(rivals) > 1:  # CTRL-3: their order shows in the battleline
        ask(g, "card", "move", card_options(rivals), _reseat_chosen)
    else:
        place(g, first.ref, player, FLANK)
    return True


def _is_astray(g: State, piece: Piece) -> bool:
    if rightful_controller(piece) != piece.controller:
        return True
    in_line = piece in g.seats[piece.controller].line
    return piece.host == NOBODY and in_line != (piece.look.type == "creature")


def _placed_next(g: State) -> Sequence[Piece]:
    """The cards whose place the next effect settles, so that there is no need to ask twice."""
    places = getattr(g.tasks[-1][-1], "places", None) if g.tasks else None
    return () if places is None else places(g, g.scope)


@task
def _reseat_chosen(g: State, option: Option) -> None:
    piece = chosen(g, option)
    place(g, piece.ref, rightful_controller(piece), FLANK)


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
