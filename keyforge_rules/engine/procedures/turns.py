"""Set-up, and the turn with its five steps (SETUP-2 to SETUP-4, TURN-1 to TURN-4)."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import Act, Step
from keyforge_rules.engine.core.asking import ask, card_options, chosen, confirm, decision_of
from keyforge_rules.engine.core.progress import LastingEffect
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.reporting import note, trigger
from keyforge_rules.engine.core.rules import AtWillRule, Rule
from keyforge_rules.engine.core.state import (
    EVERYTHING,
    HISTORY,
    SOURCES,
    STATUS,
    TIME,
    UNCHECKED,
    State,
    Turn,
)
from keyforge_rules.engine.core.tasks import Task, awaiting, later, task
from keyforge_rules.engine.decisions import DONE, NO, YES, Option
from keyforge_rules.engine.procedures.abilities import start_ability
from keyforge_rules.engine.procedures.hands import draw, refill
from keyforge_rules.engine.procedures.interrupts import forbidden, obligatory
from keyforge_rules.engine.procedures.keys import forge, offer_extra_keys
from keyforge_rules.engine.procedures.moves import main_step
from keyforge_rules.engine.procedures.statuses import set_status
from keyforge_rules.engine.procedures.windows import open_batch
from keyforge_rules.engine.procedures.zones import Destination, lay, lift, relocate, shuffle_deck
from keyforge_rules.engine.queries.totals import HAND_SIZE, KEY_COST, applies, total

STEPS: Final[tuple[Step, ...]] = ("forge a key", "choose a house", "main", "ready cards", "draw cards")
_MOST_IDLE: Final = 20  # turns in a row with no move for either player


def set_up(state: State) -> None:
    """Queue all that comes before the first turn, and that turn."""
    players = (state.active, 1 - state.active)
    state.push_all(
        *[later(_announce_setup, "set up", player) for player in players],
        *[later(refill, player, HAND_SIZE + (player == state.active)) for player in players],
        *[later(_offer_mulligan, player) for player in players],
        *[later(_announce_setup, "draw opening hand", player) for player in players],
        later(_start_turn),
    )


@task("announce")
def _announce(state: State, act: Act, player: int, step: str = "") -> None:
    if act in state.index.triggers:
        trigger(state, note(state, Happening(act, player, value=step)))


@task("announce_setup")
def _announce_setup(state: State, act: Act, player: int) -> None:
    """It is nobody's turn yet, so each player stands as the active one for their own set-up (ARCHON-1)."""
    if act in state.index.triggers:
        state.push_all(
            later(_make_active, player), later(_announce, act, player), later(_make_active, state.active)
        )


@task("make_active")
def _make_active(state: State, player: int) -> None:
    state.active = player
    state.dirty |= EVERYTHING & ~SOURCES


@task("offer_mulligan")
def _offer_mulligan(state: State, player: int) -> None:
    if state.seats[player].hand and not forbidden(state, Happening("mulligan", player)):
        ask(state, "confirm", "mulligan", (YES, NO), awaiting(_mulligan, player), player=player)


@task("mulligan")
def _mulligan(state: State, option: Option, player: int) -> None:
    if option == YES:
        hand = state.seats[player].hand[:]
        for piece in hand:
            lift(state, piece.card)
            lay(state, piece.card, Destination("deck"))
        trigger(state, note(state, Happening("mulligan", player)))
        shuffle_deck(state, player)
        draw(state, player, len(hand) - 1, "rules")


def resume_turn(state: State, step: Step) -> None:
    """Queue the rest of a turn that is already in the given step."""
    state.turn.step = step
    state.push_all(later(_WORK[step]), _LEAVE[step])


def _tell_of_turn(state: State, act: Act, value: str = "") -> bool:
    """Record one of the turn's own acts. True if nothing follows from it, so that the turn can go on."""
    if act not in state.index.quiet:
        trigger(state, note(state, Happening(act, state.active, value=value)))
    return not (state.raised or state.dirty & state.watched)


@task("start_turn")
def _start_turn(state: State) -> None:
    if not _tell_of_turn(state, "start turn"):
        state.push(_begin_step, 0)
    elif _may_forge(state) or "start step" in state.index.triggers or "end step" in state.index.triggers:
        _begin_step(state, 0)
    else:
        _begin_step(state, 1)  # nothing could happen in the first


@task("begin_step")
def _begin_step(state: State, index: int) -> None:
    """Go through the steps from this one on, until one of them leaves something pending."""
    turn, tasks = state.turn, state.tasks
    for step in STEPS[index:]:
        if turn.over:
            break
        turn.step, turn.acted, turn.step_over = step, False, False
        triggers = state.index.triggers
        if state.index.skips and _is_skipped(state, step):
            continue
        if "start step" in triggers:
            state.push_all(later(_WORK[step]), _LEAVE[step])
            _announce(state, "start step", state.active, step)
            return
        end_matters = step == "main" or "end step" in triggers
        tasks.append(_LEAVE[step] if end_matters else _NEXT[step])
        height = len(tasks)
        _WORK[step](state)
        if (
            state.decision
            or end_matters
            or len(tasks) > height
            or state.raised
            or state.dirty & state.watched
        ):
            return
        tasks.pop()
    _end_turn(state)


def _end_turn(state: State) -> None:
    state.turn.step = ""
    if _tell_of_turn(state, "end turn") and not state.index.at_will:
        _pass_turn(state)
    else:
        offers = [later(_offer_at_will, rule, scope) for rule, scope in state.index.at_will]
        state.push_all(*offers, later(_pass_turn))


def _is_skipped(state: State, step: Step) -> bool:
    return any(
        rule.step == step and rule.scope_for(state, scope, state.active) for rule, scope in state.index.skips
    )


@task("offer_at_will")
def _offer_at_will(state: State, rule: AtWillRule, scope: Scope) -> None:
    """What a player may do at will has a last chance as either player's turn ends."""
    if not rule.per_turn and (bound := rule.on(state, scope)):
        confirm(state, rule.effect.purpose, awaiting(_take_at_will, rule, bound), source=scope.this)


@task("take_at_will")
def _take_at_will(state: State, option: Option, rule: AtWillRule, scope: Scope) -> None:
    if option == YES:
        start_ability(state, rule.effect, scope)


@task("leave_step")
def _leave_step(state: State, index: int) -> None:
    if "end step" in state.index.triggers and not state.turn.over:
        state.push(_begin_step, index + 1)
        _announce(state, "end step", state.active, STEPS[index])
    else:
        _begin_step(state, index + 1)


@task("pass_turn")
def _pass_turn(state: State) -> None:
    state.seats[state.active].last_turn = state.turn.history
    if state.extra_turns:
        state.active, state.extra_turns = state.extra_turns[0], state.extra_turns[1:]
    else:
        state.active = 1 - state.active
    state.house = ""
    state.turn_number += 1
    idle, state.turn = state.turn.idle + 1, Turn()
    state.turn.idle = idle
    state.work = state.resolved = 0
    state.dirty |= TIME | HISTORY
    if state.index.bans or state.index.standing:  # one may have kept a creature alive, or be due again
        state.dirty |= UNCHECKED
    if state.lasting:
        _age_lasting_effects(state)
    if idle > _MOST_IDLE:
        _break_deadlock(state)
    elif state.dirty & state.watched:
        state.push(_start_turn)
    else:
        _start_turn(state)


def _break_deadlock(state: State) -> None:
    """Remove what keeps both players from moving (SIX-2). Not all of it can go, so force a main step."""
    state.lasting = tuple(
        [lasting for lasting in state.lasting if not any(map(_takes_turns_away, lasting.rules))]
    )
    state.looping += tuple(
        [
            piece.card
            for piece in state.in_play
            if any(_takes_turns_away(ability.rule) for ability in piece.current.passive)
        ]
    )
    state.dirty |= SOURCES | UNCHECKED
    resume_turn(state, "main")


def _takes_turns_away(rule: Rule) -> bool:
    nodes = rule.node.walk()
    return any(isinstance(n, fx.EndTurn) or (isinstance(n, fx.SkipStep) and n.step == "main") for n in nodes)


def _age_lasting_effects(state: State) -> None:
    aged = tuple([kept for lasting in state.lasting if (kept := _next_turn(state, lasting))])
    if aged != state.lasting:
        state.lasting = aged
        state.dirty |= SOURCES


def _next_turn(state: State, lasting: LastingEffect) -> LastingEffect | None:
    """What becomes of a lasting effect as a turn begins (LAST-2, TURN-4)."""
    if lasting.span == "this turn":
        return None
    if lasting.span == "indefinitely":
        return lasting if _still_relevant(state, lasting) else None
    if "next turn" not in lasting.span or lasting.player not in (NOBODY, state.active):
        return lasting
    return None if lasting.span == "until next turn" else lasting._replace(span="this turn")


def _still_relevant(state: State, lasting: LastingEffect) -> bool:
    """An effect with no end is dropped once every card that it names is out of its reach."""
    if not all(rule.names_cards for rule in lasting.rules):
        return True
    refs = [lasting.scope.this, *(ref for outcome in lasting.scope.bound.values() for ref in outcome.cards)]
    pieces = [state.pieces[ref] for ref in refs if ref != NOBODY]
    return any(
        state.locations[piece.card][0] in ("archives", "reference") or state.piece_of(piece.card).live
        for piece in pieces
    )


@task("forge_step")
def _forge_step(state: State) -> None:
    if "keys a step" in state.index.for_players:
        state.push(offer_extra_keys, total(state, "keys a step", state.active))
    forge(state, state.active, "rules")


def _may_forge(state: State) -> bool:
    """A quick test of whether a key might be within the active player's reach."""
    index = state.index
    return state.seats[state.active].amber >= KEY_COST or bool(
        index.key_costs or index.spendable or index.open_pools
    )


def house_options(state: State) -> list[str]:
    """The houses on the identity card and of the cards controlled, as bans and musts allow (HOUSE-2)."""
    player, index = state.active, state.index
    options = list(state.seats[player].houses)
    for piece in state.in_play:
        if piece.controller == player:
            for house in piece.current.houses:
                if house not in options:
                    options.append(house)
    if "choose house" in index.bans:
        options = [
            house for house in options if not forbidden(state, Happening("choose house", player, value=house))
        ]
    if "choose house" in index.obligations:
        options = [
            house for house in options if obligatory(state, Happening("choose house", player, value=house))
        ] or options
    return options


@lru_cache(maxsize=256)
def _as_options(*houses: str) -> tuple[Option, ...]:
    return tuple([Option("house", None, house) for house in dict.fromkeys(houses)])


@task("house_step")
def house_step(state: State) -> None:
    """Ask the active player for the active house."""
    if state.turn.over:
        return
    options = _as_options(*house_options(state))
    if not options:
        _offer_archives(state)
    else:
        state.decision = decision_of((state.active, "house", options, "", None))
        state.resume = _CHOOSE_HOUSE


@task("choose_house")
def _choose_house(state: State, option: Option) -> None:
    state.house = str(option.value)
    state.dirty |= TIME
    if not _tell_of_turn(state, "choose house", state.house) or state.seats[state.active].archives:
        state.push(_offer_archives)


@task("offer_archives")
def _offer_archives(state: State) -> None:
    if (
        not state.seats[state.active].archives
        or state.turn.over
        or forbidden(state, Happening("take archives", state.active))
    ):
        return
    if applies(state, "take some archives", state.active):
        _pick_archives(state, None, ())
    else:
        then = awaiting(_take_archives, tuple([piece.ref for piece in state.seats[state.active].archives]))
        confirm(state, "take archives", then)


@task("pick_archives")
def _pick_archives(state: State, option: Option | None, refs: tuple[int, ...]) -> None:
    if option == DONE:
        _take_archives(state, YES if refs else NO, refs)
        return
    refs += () if option is None else (chosen(state, option).ref,)
    left = [piece for piece in state.seats[state.active].archives if piece.ref not in refs]
    ask(state, "card", "take archives", [*card_options(left), DONE], awaiting(_pick_archives, refs))


@task("take_archives")
def _take_archives(state: State, option: Option, refs: tuple[int, ...]) -> None:
    if option == YES:
        trigger(state, note(state, Happening("take archives", state.active, amount=len(refs))))
        relocate(state, [state.pieces[ref] for ref in refs], Destination("hand", cause="rules"))


@task("ready_step")
def _ready_step(state: State) -> None:
    if state.turn.over:
        return
    seat = state.seats[state.active]
    pieces, unopposed = [], "ready" in state.index.quiet
    for piece in seat.battleline + seat.artifacts:
        if piece.exhausted:
            pieces.append(piece)
            unopposed = unopposed and "entrench" not in piece.current.keywords
    if unopposed:
        for piece in pieces:
            piece.exhausted = False
        state.dirty |= STATUS if pieces else 0
    elif pieces:
        _propose_readying(state, [piece.ref for piece in pieces])


def _propose_readying(state: State, refs: list[int]) -> None:
    if "ready" in state.index.bans:
        refs = [
            ref for ref in refs if not forbidden(state, Happening("ready", state.active, ref, cause="rules"))
        ]
    instead: list[Task] = []
    for rule, scope in state.index.replacements.get("ready", ()):
        if rule.event.step and rule.event.label is None:
            # It takes the place of the step's readying as a whole, not of each card's.
            covered = [
                ref
                for ref in refs
                if rule.match(state, scope, Happening("ready", state.active, ref, cause="rules"))
            ]
            refs = [ref for ref in refs if ref not in covered]
            instead += [later(start_ability, rule.effect, scope)] * bool(covered)
    open_batch(state, ("ready",))
    if instead:
        state.push_all(*instead, later(_ready_each, tuple(refs)))
    else:
        _ready_each(state, tuple(refs))


@task("ready_each")
def _ready_each(state: State, refs: tuple[int, ...]) -> None:
    """Cards ready singly, each with its triggers. Their order is asked for if there are any."""
    pieces = [piece for ref in refs if (piece := state.pieces[ref]).live and piece.exhausted]
    if pieces and ("ready" in state.index.triggers or "ready" in state.index.replacements):
        then = awaiting(_ready_next, tuple([piece.ref for piece in pieces]))
        ask(state, "card", "ready", card_options(pieces), then)
        return
    for piece in pieces:
        if "entrench" in piece.current.keywords:
            _ready_next(state, piece.option("card"), refs[refs.index(piece.ref) :])
            return
        set_status(state, "ready", state.active, piece.ref, "rules")


@task("ready_next")
def _ready_next(state: State, option: Option, refs: tuple[int, ...]) -> None:
    piece = chosen(state, option)
    state.push(_ready_each, tuple([ref for ref in refs if ref != piece.ref]))
    if "entrench" in piece.current.keywords:
        confirm(state, "ready", awaiting(_ready_entrenched, piece.ref), source=piece.ref)
    else:
        set_status(state, "ready", state.active, piece.ref, "rules")


@task("ready_entrenched")
def _ready_entrenched(state: State, option: Option, ref: int) -> None:
    if option == YES:
        set_status(state, "ready", state.active, ref, "rules")


@task("draw_step")
def _draw_step(state: State) -> None:
    if not state.turn.over:
        refill(state, state.active)


_CHOOSE_HOUSE: Final = awaiting(_choose_house)
_NEXT: Final = {step: later(_begin_step, index + 1) for index, step in enumerate(STEPS)}
_LEAVE: Final = {step: later(_leave_step, index) for index, step in enumerate(STEPS)}
_WORK: Final[dict[Step, Callable[[State], None]]] = {
    "forge a key": _forge_step,
    "choose a house": house_step,
    "main": main_step,
    "ready cards": _ready_step,
    "draw cards": _draw_step,
}
