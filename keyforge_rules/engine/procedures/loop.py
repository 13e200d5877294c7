"""The loop that runs a game: a task, then what follows from the new state, then triggers."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules.engine.core.asking import ask, card_options, chosen
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.rules import CompiledEffect, Rule
from keyforge_rules.engine.core.state import SOURCES, UNCHECKED, State
from keyforge_rules.engine.core.tasks import awaiting, task
from keyforge_rules.engine.core.terms import BECOMINGS
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.procedures.abilities import start_ability
from keyforge_rules.engine.procedures.battleline import (
    FLANK,
    Spot,
    claim_goes_ahead,
    place,
    rightful_controller,
)
from keyforge_rules.engine.procedures.constant_abilities import refresh
from keyforge_rules.engine.procedures.destruction import destroy, indestructible
from keyforge_rules.engine.procedures.moves import main_step
from keyforge_rules.engine.procedures.player_states import notice_player_states
from keyforge_rules.engine.procedures.runaway import goes_on_for_ever, out_of_work
from keyforge_rules.engine.procedures.turns import house_step
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.procedures.zones import DISCARD, leave_play


def ask_afresh(state: State) -> None:
    """Work the pending choice of a move or a house out again, after the position was changed by hand."""
    if state.decision is not None and state.decision.kind in ("move", "house"):
        state.push(main_step if state.decision.kind == "move" else house_step)
        state.decision = None
        run(state)


def run(state: State, answer: Option | None = None) -> None:
    """Take any `answer` to the decision, and do the pending work until a player must decide, or has won."""
    if answer is not None:
        state.decision, resume = None, state.resume
        assert resume is not None
        if resume.arguments:
            resume.function(state, answer, *resume.arguments)
        else:
            resume.function(state, answer)
    tasks = state.tasks
    while state.decision is None and state.winner is None:
        if state.raised:
            open_window(state, Window(state.raised))
            state.raised = ()
        if state.dirty & state.watched:
            _settle(state)  # its work goes on top, so ahead of triggers (CONST-5)
            continue
        state.work += state.index.weight
        function, arguments = tasks.pop()
        if not arguments:  # Python makes a call with a star several times as slowly
            function(state)
        elif (count := len(arguments)) == 1:
            function(state, arguments[0])
        elif count == 3:
            function(state, arguments[0], arguments[1], arguments[2])
        else:
            function(state, *arguments)
    if state.dirty & state.watched & ~UNCHECKED:
        refresh(state)


def _settle(state: State) -> None:
    """Start the first thing that the state itself calls for. Leave it marked if there may be more."""
    if state.dirty & (SOURCES | state.modifiers_read):
        refresh(state)
    state.dirty = UNCHECKED
    if state.lasting and _end_lapsed(state):
        return
    if (
        (state.looping and _break_loops(state))
        or (state.displaced and _move_displaced(state))
        or _destroy_the_dying(state)
        or (state.heeded and not state.heeded.isdisjoint(BECOMINGS) and notice_player_states(state))
    ):
        return
    state.dirty = 0
    if state.index.standing and not out_of_work(state):
        _enforce_standing(state)


def _end_lapsed(state: State) -> bool:
    kept = [
        lasting
        for lasting in state.lasting
        if lasting.made_by is None
        or lasting.made_by.lasts is None
        or lasting.made_by.lasts(state, lasting.scope)
    ]
    if len(kept) == len(state.lasting):
        return False
    state.lasting = tuple(kept)
    state.dirty |= SOURCES
    return True


def _break_loops(state: State) -> bool:
    """Discard the cards that were found to keep an endless loop going (SIX-2). True if there were any."""
    pieces = [piece for card in dict.fromkeys(state.looping) if (piece := state.piece_of(card)).live]
    state.looping = ()
    if pieces:
        leave_play(state, pieces, DISCARD)
    return bool(pieces)


def _move_displaced(state: State) -> bool:
    """Move the cards that a change of control or of type has left in the wrong place, one at a time."""
    astray = [piece for piece in state.in_play if _is_astray(state, piece)]
    if astray and goes_on_for_ever(state, astray[0].ref):
        return True
    state.displaced = False
    if not astray:
        return False
    state.dirty = 0
    first = astray[0]
    placed_anyway = first in _placed_next(state)
    state.push(_check_again)
    player = rightful_controller(first)
    if player != first.holder and not claim_goes_ahead(state, first, player):
        return True
    rivals = [
        piece for piece in astray if piece.current.type == "creature" and rightful_controller(piece) == player
    ]
    if placed_anyway:
        place(state, first.ref, player, Spot("right flank"))
    elif first in rivals and len(rivals) > 1:  # CTRL-3: their order shows in the battleline
        ask(state, "card", "move", card_options(rivals), awaiting(_move_chosen))
    else:
        place(state, first.ref, player, FLANK)
    return True


def _is_astray(state: State, piece: Piece) -> bool:
    if rightful_controller(piece) != piece.controller:
        return True
    in_line = piece in state.seats[piece.controller].battleline
    return piece.host == NOBODY and in_line != (piece.current.type == "creature")


def _placed_next(state: State) -> Sequence[Piece]:
    """The cards whose place the next effect settles, so that there is no need to ask twice."""
    if state.tasks:
        _, arguments = state.tasks[-1]
        if len(arguments) == 1 and isinstance(effect := arguments[0], CompiledEffect) and effect.moves:
            return effect.moves(state, state.scope)
    return ()


@task("reseat_chosen")
def _move_chosen(state: State, option: Option) -> None:
    piece = chosen(state, option)
    player = rightful_controller(piece)
    if player == piece.holder or claim_goes_ahead(state, piece, player):
        place(state, piece.ref, player, FLANK)


@task("check_again")
def _check_again(state: State) -> None:
    state.displaced = True
    state.dirty |= UNCHECKED


def _destroy_the_dying(state: State) -> bool:
    """Destroy the creatures whose damage has reached their power (DMG-2). True if there were any."""
    victims = []
    for piece in state.seats[0].battleline + state.seats[1].battleline:
        if piece.damage >= piece.current.power and not piece.tagged:
            proposal = Happening("destroy", piece.controller, piece.ref, amount=1)
            if not indestructible(state, piece, proposal):
                victims.append(proposal)
    if victims and not any(goes_on_for_ever(state, happening.card) for happening in victims):
        destroy(state, victims)
    return bool(victims)


def _enforce_standing(state: State) -> None:
    """Start an ability whose condition holds, unless it is resolving or its card is doomed (CONST-5)."""
    for rule, source in state.index.standing:
        key = (rule, source.stamp)
        if key in state.standing or (source.this != NOBODY and state.pieces[source.this].tagged):
            continue
        scope = rule.on(state, source)
        if scope is not None and (scope := rule.holds(state, scope)) is not None:
            state.standing += (key,)
            state.push(_after_standing, rule, source, len(state.turn.history), _is_warded(state, source))
            start_ability(state, rule.effect, scope)
            return


def _is_warded(state: State, source: Scope) -> bool:
    return source.this != NOBODY and state.pieces[source.this].warded


@task("after_standing")
def _after_standing(state: State, rule: Rule, source: Scope, history: int, was_warded: bool) -> None:
    """Check again, unless the effect achieved nothing: then only a later change can make a difference."""
    state.standing = tuple(key for key in state.standing if key != (rule, source.stamp))
    if len(state.turn.history) != history or _is_warded(state, source) != was_warded:
        state.dirty |= UNCHECKED
