"""Set-up, and the turn with its five steps (SETUP-2 to SETUP-4, TURN-1 to TURN-4)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import ask, card_options, chosen, confirm, happen
from keyforge_rules.engine.core.records import NOBODY, Happening, Ongoing, Scope
from keyforge_rules.engine.core.state import EVERYTHING, SOURCES, TIME, UNCHECKED, State, Task, Turn, task
from keyforge_rules.engine.decisions import DONE, NO, YES, Decision, Option
from keyforge_rules.engine.procedures.abilities import start_ability
from keyforge_rules.engine.procedures.hands import draw, refill
from keyforge_rules.engine.procedures.interrupts import forbidden, matching
from keyforge_rules.engine.procedures.keys import forge, offer_extra_keys
from keyforge_rules.engine.procedures.marks import set_status
from keyforge_rules.engine.procedures.moves import main_step
from keyforge_rules.engine.procedures.zones import Destination, lay, lift, relocate, shuffle_deck
from keyforge_rules.engine.queries.totals import HAND_SIZE, applies, total
from keyforge_rules.engine.queries.values import HOUSES

if TYPE_CHECKING:
    from keyforge_rules.engine.queries.rules import Rule

STEPS = ("forge a key", "choose a house", "main", "ready cards", "draw cards")
_SKIPS = {step: f"skip {step}" for step in STEPS}
_BOUNDARIES = frozenset({"start step", "end step"})
_MOST_IDLE = 20  # turns in a row with no move for either player


def set_up(g: State) -> None:
    """Queue all that comes before the first turn, and that turn."""
    players = (g.active, 1 - g.active)
    g.push(
        *[(_announce_setup, "set up", player) for player in players],
        *[(refill, player, HAND_SIZE + (player == g.active)) for player in players],
        *[(_offer_mulligan, player) for player in players],
        *[(_announce_setup, "draw opening hand", player) for player in players],
        (_start_turn,),
    )


@task
def _announce(g: State, act: str, player: int, step: str = "") -> None:
    if act in g.index:
        happen(g, Happening(act, player, value=step))


@task
def _announce_setup(g: State, act: str, player: int) -> None:
    """It is nobody's turn yet, so each player stands as the active one for their own set-up (ARCHON-1)."""
    if act in g.index:
        g.push((_make_active, player), (_announce, act, player), (_make_active, g.active))


@task
def _make_active(g: State, player: int) -> None:
    g.active = player
    g.dirty |= EVERYTHING & ~SOURCES


@task
def _offer_mulligan(g: State, player: int) -> None:
    if g.seats[player].hand and not forbidden(g, Happening("mulligan", player)):
        ask(g, "confirm", "mulligan", (YES, NO), _mulligan, player, player=player)


@task
def _mulligan(g: State, option: Option, player: int) -> None:
    if option == YES:
        hand = g.seats[player].hand[:]
        for piece in hand:
            lift(g, piece.card)
            lay(g, piece.card, Destination("deck"))
        happen(g, Happening("mulligan", player))
        shuffle_deck(g, player)
        draw(g, player, len(hand) - 1, "rules")


def resume_turn(g: State, step: str) -> None:
    """Queue the rest of a turn that is already in the given step."""
    g.turn.step = step
    g.push(*_WORK[step], (_leave_step, STEPS.index(step)))


@task
def _start_turn(g: State) -> None:
    g.tasks.append((_begin_step, 0))
    happen(g, Happening("start turn", g.active))


@task
def _begin_step(g: State, index: int) -> None:
    turn = g.turn
    if index == len(STEPS) or turn.over:
        turn.step = ""
        g.tasks.append((_pass_turn,))
        if "at will" in g.index:
            g.push(*[(_offer_at_will, rule, scope) for rule, scope in g.index["at will"]])
        happen(g, Happening("end turn", g.active))
        return
    turn.step = step = STEPS[index]
    turn.acted = turn.step_over = False
    if _SKIPS[step] in g.index and applies(g, _SKIPS[step], g.active):
        _begin_step(g, index + 1)
    elif _BOUNDARIES.isdisjoint(g.index) and step != "main":
        g.push(*_WORK[step], (_begin_step, index + 1))
    else:
        g.push(*_WORK[step], (_leave_step, index))
        _announce(g, "start step", g.active, step)


@task
def _offer_at_will(g: State, rule: Rule, scope: Scope) -> None:
    """What a player may do at will has a last chance as either player's turn ends."""
    if rule.step is not None and (bound := rule.on(g, scope)):
        confirm(g, rule.step.purpose, _take_at_will, rule, bound, source=scope.this)


@task
def _take_at_will(g: State, option: Option, rule: Rule, scope: Scope) -> None:
    if option == YES and rule.step is not None:
        start_ability(g, rule.step, scope)


@task
def _leave_step(g: State, index: int) -> None:
    g.tasks.append((_begin_step, index + 1))
    if not g.turn.over:
        _announce(g, "end step", g.active, STEPS[index])


@task
def _pass_turn(g: State) -> None:
    g.seats[g.active].last_turn = g.turn.history
    if g.extra_turns:
        g.active, g.extra_turns = g.extra_turns[0], g.extra_turns[1:]
    else:
        g.active = 1 - g.active
    g.house = ""
    g.turn_number += 1
    idle, g.turn = g.turn.idle + 1, Turn()
    g.turn.idle = idle
    g.resolved, g.rounds = 0, {}
    g.dirty |= EVERYTHING & ~SOURCES
    if g.ongoing:
        g.ongoing = tuple([later for ongoing in g.ongoing if (later := _next_turn(g, ongoing))])
        g.dirty |= SOURCES
    if idle <= _MOST_IDLE:
        g.tasks.append((_start_turn,))
    else:
        _break_deadlock(g)


def _break_deadlock(g: State) -> None:
    """SIX-2. What keeps both players from moving goes, and since not all can, this turn has a main step."""
    g.ongoing = tuple([one for one in g.ongoing if not any(map(_takes_turns_away, one.rules))])
    g.looping += tuple(
        [piece.card for piece in g.in_play if any(_takes_turns_away(one.rule) for one in piece.look.passive)]
    )
    g.dirty |= SOURCES | UNCHECKED
    resume_turn(g, "main")


def _takes_turns_away(rule: Rule) -> bool:
    nodes = rule.node.walk()
    return any(isinstance(n, fx.EndTurn) or (isinstance(n, fx.SkipStep) and n.step == "main") for n in nodes)


def _next_turn(g: State, ongoing: Ongoing) -> Ongoing | None:
    """What becomes of a lasting effect as a turn begins (LAST-2, TURN-4)."""
    if ongoing.span == "this turn":
        return None
    if ongoing.span == "indefinitely":
        return ongoing if _still_relevant(g, ongoing) else None
    if "next turn" not in ongoing.span or ongoing.player not in (NOBODY, g.active):
        return ongoing
    return None if ongoing.span == "until next turn" else ongoing._replace(span="this turn")


def _still_relevant(g: State, ongoing: Ongoing) -> bool:
    """An effect with no end is dropped once every card that it names is out of its reach."""
    if not all(rule.names_cards for rule in ongoing.rules):
        return True
    refs = [ongoing.scope.this, *(ref for outcome in ongoing.scope.bound.values() for ref in outcome.cards)]
    pieces = [g.pieces[ref] for ref in refs if ref != NOBODY]
    return any(
        g.places[piece.card][0] in ("archives", "reference") or g.current(piece.card).live for piece in pieces
    )


@task
def _forge_step(g: State) -> None:
    if "keys a step" in g.index:
        g.tasks.append((offer_extra_keys, total(g, "keys a step", g.active)))
    forge(g, g.active, "rules")


def house_options(g: State) -> list[str]:
    """HOUSE-2."""
    player, index = g.active, g.index
    houses = dict.fromkeys(g.seats[player].houses)
    for piece in g.in_play:
        if piece.controller == player:
            for house in piece.look.houses:
                houses[house] = None
    options = list(houses)
    if "cannot choose house" in index:
        options = [
            house for house in options if not forbidden(g, Happening("choose house", player, value=house))
        ]
    if "must choose house" in index:
        key = "must choose house"
        options = [
            house for house in options if matching(g, key, Happening("choose house", player, value=house))
        ] or options
    return options


@task
def house_step(g: State) -> None:
    if g.turn.over:
        return
    options = tuple([_HOUSE_OPTIONS.get(house) or Option("house", None, house) for house in house_options(g)])
    if not options:
        _offer_archives(g)
    else:
        g.decision = Decision(g.active, "house", options)
        g.resume = (_choose_house,)


@task
def _choose_house(g: State, option: Option) -> None:
    g.house = str(option.value)
    g.tasks.append((_offer_archives,))
    g.dirty |= TIME
    happen(g, Happening("choose house", g.active, value=g.house))


@task
def _offer_archives(g: State) -> None:
    if not g.seats[g.active].archives or g.turn.over or forbidden(g, Happening("take archives", g.active)):
        return
    if applies(g, "take some archives", g.active):
        _pick_archives(g, None, ())
    else:
        confirm(
            g, "take archives", _take_archives, tuple([piece.ref for piece in g.seats[g.active].archives])
        )


@task
def _pick_archives(g: State, option: Option | None, refs: tuple[int, ...]) -> None:
    if option == DONE:
        _take_archives(g, YES if refs else NO, refs)
        return
    refs += () if option is None else (chosen(g, option).ref,)
    left = [piece for piece in g.seats[g.active].archives if piece.ref not in refs]
    ask(g, "card", "take archives", [*card_options(left), DONE], _pick_archives, refs)


@task
def _take_archives(g: State, option: Option, refs: tuple[int, ...]) -> None:
    if option == YES:
        happen(g, Happening("take archives", g.active, amount=len(refs)))
        relocate(g, [g.pieces[ref] for ref in refs], Destination("hand", cause="rules"))


@task
def _ready_step(g: State) -> None:
    seat = g.seats[g.active]
    refs = [piece.ref for piece in seat.line + seat.artifacts if piece.exhausted and not g.turn.over]
    if "cannot ready" in g.index:
        refs = [ref for ref in refs if not forbidden(g, Happening("ready", g.active, ref, cause="rules"))]
    instead: list[Task] = []
    for rule, scope in g.index.get("instead of ready", ()):
        if isinstance(rule.core, fx.Replacement) and rule.core.event.step and rule.core.event.label is None:
            # It takes the place of the step's readying as a whole, not of each card's.
            covered = [
                ref for ref in refs if rule.match(g, scope, Happening("ready", g.active, ref, cause="rules"))
            ]
            refs = [ref for ref in refs if ref not in covered]
            instead += [(start_ability, rule.step, scope)] * bool(covered)
    g.push(*instead, (_ready_each, tuple(refs)))


@task
def _ready_each(g: State, refs: tuple[int, ...]) -> None:
    """Cards ready singly, each with its triggers. Their order is asked for if there are any."""
    pieces = [piece for ref in refs if (piece := g.pieces[ref]).live and piece.exhausted]
    if pieces and ("ready" in g.index or "instead of ready" in g.index):
        ask(g, "card", "ready", card_options(pieces), _ready_next, tuple([piece.ref for piece in pieces]))
        return
    for piece in pieces:
        if "entrench" in piece.look.keywords:
            _ready_next(g, piece.options["card"], refs[refs.index(piece.ref) :])
            return
        set_status(g, "ready", g.active, piece.ref, "rules")


@task
def _ready_next(g: State, option: Option, refs: tuple[int, ...]) -> None:
    piece = chosen(g, option)
    g.tasks.append((_ready_each, tuple([ref for ref in refs if ref != piece.ref])))
    if "entrench" in piece.look.keywords:
        confirm(g, "ready", _ready_entrenched, piece.ref, source=piece.ref)
    else:
        set_status(g, "ready", g.active, piece.ref, "rules")


@task
def _ready_entrenched(g: State, option: Option, ref: int) -> None:
    if option == YES:
        set_status(g, "ready", g.active, ref, "rules")


@task
def _draw_step(g: State) -> None:
    if not g.turn.over:
        refill(g, g.active)


_HOUSE_OPTIONS = {house: Option("house", None, house) for house in HOUSES}
_WORK: dict[str, tuple[Task, ...]] = {
    "forge a key": ((_forge_step,),),
    "choose a house": ((house_step,),),
    "main": ((main_step,),),
    "ready cards": ((_ready_step,),),
    "draw cards": ((_draw_step,),),
}
