"""Entering play, whether played, put there, or made as a token."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import ask, confirm, credit, number, record
from keyforge_rules.engine.core.look import Alteration, Look, altered, whole_giant
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, UNBOUND, Happening, Scope
from keyforge_rules.engine.core.state import LAYOUT, SOURCES, STATUS, State, Task, task
from keyforge_rules.engine.decisions import YES, Option
from keyforge_rules.engine.procedures.abilities import scope_of, start_ability, use_up
from keyforge_rules.engine.procedures.battleline import FLANK, Spot, slots
from keyforge_rules.engine.procedures.constants import refresh
from keyforge_rules.engine.procedures.interrupts import forbidden, matching
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.procedures.zones import DISCARD, PLAYERS_PILES, Destination, lay, lift

if TYPE_CHECKING:
    from keyforge_rules.engine.queries.rules import Rule

_ENTERING = frozenset({"entering by play", "entering by enter play", "entering by make token"})
_ANYWHERE = Spot("anywhere")
_STATES = {
    "ready": ("exhausted", False),
    "stunned": ("stunned", True),
    "enraged": ("enraged", True),
    "warded": ("warded", True),
}


class Entry(NamedTuple):
    """A lifted card on its way into play by `act`: "play", "make token" or plain "enter play".

    `then` is the task that takes over once it is there, given the new piece's ref and this entry.
    """

    card: int
    face: Look
    player: int
    controller: int
    act: str = "enter play"
    spot: Spot = FLANK
    states: tuple[str, ...] = ()
    host: int = NOBODY
    half: int = NOBODY
    token: bool = False
    label: int | None = None
    origin: Happening | None = None  # the proposed play
    settled: tuple[tuple[Rule, int], ...] = ()  # entry modifiers that have been dealt with
    then: Task = ()


def other_half(g: State, piece: Piece, among: Sequence[Piece]) -> Piece | None:
    """The card that makes half of a gigantic creature whole (GIANT-2)."""
    card = piece.base.card
    halves = (
        one
        for one in among
        if one.base.name == piece.base.name and one.base.card.half not in (None, card.half)
    )
    return next((one for one in halves if one.owner == piece.owner), None)


def entry_of(g: State, piece: Piece, half: Piece | None, player: int, controller: int, act: str) -> Entry:
    """Lift a card, and its other half, to bring it into play face up."""
    lift(g, piece.card)
    if half is None:
        return Entry(piece.card, piece.base, player, controller, act)
    lift(g, half.card)
    return Entry(piece.card, whole_giant(piece.base, half.base), player, controller, act, half=half.card)


@task
def make_token(g: State, player: int, card: int, spot: Spot, label: int | None) -> None:
    """A card, by default the top one of the player's deck, enters play face down (TOKEN-2, TOKEN-9)."""
    seat = g.seats[player]
    if card == NOBODY and seat.deck:
        card = seat.deck[-1].card
    if seat.token is not None and card != NOBODY and not forbidden(g, Happening("make token", player)):
        lift(g, card)
        approach(g, Entry(card, seat.token, player, player, "make token", spot, token=True, label=label))


@task
def approach(g: State, entry: Entry) -> None:
    """Settle what the card enters as and where, and then bring it in."""
    if entry.face.own or not _ENTERING.isdisjoint(g.index):
        for rule, scope in _modifiers(g, _preview(g, entry), entry):
            core = rule.core
            assert isinstance(core, fx.Entering)
            if core.optional:
                confirm(
                    g, "change how it enters play", _accept_modifier, entry, rule, scope, source=scope.this
                )
                return
            if core.anywhere or core.copy_of or core.changes:
                _accept_modifier(g, YES, entry, rule, scope)
                return
    if entry.settled and entry.origin is not None and _copy_is_barred(g, entry, entry.origin):
        send_back(g, entry)
    elif entry.face.type == "action":
        _hand_over(g, g.add_piece(entry.card, g.pieces[entry.card].owner, entry.player, entry.face), entry)
    elif entry.face.type == "creature":
        _choose_slot(g, entry)
    else:
        _arrive(g, None, entry)


def _copy_is_barred(g: State, entry: Entry, play: Happening) -> bool:
    """A card played as a copy obeys the copied alpha and restrictions (COPY-1)."""
    if entry.face.card is g.pieces[entry.card].base.card or entry.half != NOBODY:
        return False
    too_late = g.turn.acted and "alpha" in entry.face.keywords
    found = matching(g, "cannot play", replace(play, card=_preview(g, entry).ref))
    return too_late or any(rule.home == "own" for rule, _ in found)


def send_back(g: State, entry: Entry) -> None:
    """A play that fails leaves its card where it was (PLAY-1)."""
    assert entry.origin is not None
    pile, holder = entry.origin.pile, entry.origin.victim
    for card in sorted({entry.card, entry.half} - {NOBODY}):
        lay(g, card, Destination(pile, holder) if pile in PLAYERS_PILES else DISCARD)


def _preview(g: State, entry: Entry) -> Piece:
    """The card as it would be in play, for abilities to look at before it is."""
    piece = g.add_piece(entry.card, g.pieces[entry.card].owner, entry.controller, entry.face)
    piece.token = entry.token
    return piece


def _modifiers(g: State, piece: Piece, entry: Entry) -> list[tuple[Rule, Scope]]:
    found: list[tuple[Rule, Scope]] = []
    origin = entry.origin or Happening(entry.act, entry.player)
    for act in dict.fromkeys((entry.act, "enter play") if entry.face.type != "action" else ("play",)):
        key = "entering by " + act
        proposal = Happening(
            act, entry.player, piece.ref, cause=origin.cause, pile=origin.pile, victim=origin.victim
        )
        found += matching(g, key, proposal)
        if key not in piece.look.own:  # BLANK-2
            own = (
                (borne.rule, scope_of(piece, borne, entry.controller))
                for borne in piece.base.own.get(key, ())
            )
            found += [(rule, bound) for rule, s in own if (bound := rule.match(g, s, proposal))]
    return [(rule, scope) for rule, scope in found if _instance(rule, scope) not in entry.settled]


def _instance(rule: Rule, scope: Scope) -> tuple[Rule, int]:
    """What tells one entry modifier from another. A card's own is the same before and after it arrives."""
    return rule, 0 if rule.home == "own" else scope.stamp


@task
def _accept_modifier(g: State, option: Option, entry: Entry, rule: Rule, scope: Scope) -> None:
    core = rule.core
    assert isinstance(core, fx.Entering)
    use_up(g, rule, scope)
    entry = entry._replace(settled=(*entry.settled, _instance(rule, scope)))
    if option == YES:
        entry = entry._replace(
            states=entry.states + core.states, spot=_ANYWHERE if core.anywhere else entry.spot
        )
    if option == YES and rule.step is None and core.changes:
        entry = entry._replace(
            face=altered(entry.face, tuple((one, one.read(g, scope)) for one in rule.alterations))
        )
    if option == YES and rule.step is not None:
        g.tasks.append((approach, entry))
        start_ability(g, rule.step, scope, last=(_become_copy, rule, len(g.tasks) - 1))
    else:
        approach(g, entry)


@task
def _become_copy(g: State, rule: Rule, waiting_at: int) -> None:
    """Give the waiting entry the face of the card just chosen (COPY-1)."""
    function, entry = g.tasks[waiting_at]
    for model in rule.cards(g, g.scope)[:1]:
        changes = _retyping(g, model) + tuple((one, one.read(g, g.scope)) for one in rule.alterations)
        face = model.look.copied or model.base
        face = altered(face, changes) if changes else face
        g.tasks[waiting_at] = (function, entry._replace(face=face))


def _retyping(g: State, piece: Piece) -> tuple[tuple[Alteration, Hashable], ...]:
    """All that a card was given as it became a creature, which a copy of it has too (TYPE-2)."""
    for rule, source in reversed(g.index.get("modify", ())):
        if rule.retypes and (scope := rule.on(g, source)) and piece in rule.cards(g, scope):
            return tuple((one, one.read(g, scope)) for one in rule.alterations)
    return ()


def gains_on_entry(g: State, card: int, face: Look, controller: int, keyword: str) -> bool:
    """Whether a card would have a keyword as it enters play (PLAY-5)."""
    if keyword in face.keywords:
        return True
    givers = [(rule, s) for rule, s in g.index.get("modify", ()) if keyword in rule.keywords_given]
    if not givers:
        return False
    piece = Piece(card, card, g.pieces[card].owner, controller, face)
    return any((bound := rule.on(g, s)) and rule.includes(g, bound, piece) for rule, s in givers)


def _choose_slot(g: State, entry: Entry) -> None:
    if gains_on_entry(g, entry.card, entry.face, entry.controller, "treachery"):
        entry = entry._replace(controller=1 - entry.controller)
    spot = (
        _ANYWHERE
        if entry.spot == FLANK and gains_on_entry(g, entry.card, entry.face, entry.controller, "deploy")
        else entry.spot
    )
    line = g.seats[entry.controller].line
    options = slots(g, line, spot)
    if entry.origin is not None and "cannot play" in g.index:
        options = [
            one for one in options if not _flank_barred(g, entry.origin, number(one), len(line))
        ] or options
    ask(g, "place", "enter play", options, _arrive, entry, source=NOBODY if entry.token else entry.card)


def flank_name(index: int, length: int) -> str:
    """Which flank a creature is on, if it goes in at that index of a line of that length."""
    return "both" if not length else "left" if not index else "right" if index == length else ""


def _flank_barred(g: State, play: Happening, index: int, length: int) -> bool:
    return forbidden(g, replace(play, value=flank_name(index, length)))


@task
def _arrive(g: State, slot: Option | None, entry: Entry) -> None:
    face, controller = entry.face, entry.controller
    if entry.host != NOBODY and not g.pieces[entry.host].live:
        lay(g, entry.card, DISCARD)
        return
    if slot is None and "treachery" in face.keywords:
        controller = 1 - controller
    piece = g.add_piece(entry.card, g.pieces[entry.card].owner, controller, face)
    piece.live, piece.token, piece.half, piece.host = True, entry.token, entry.half, entry.host
    piece.exhausted = entry.host == NOBODY
    piece.scope = Scope(piece.ref, controller, NOBODY, g.tick(), UNBOUND)
    g.places[entry.card] = ("play", piece.ref)
    if entry.half != NOBODY:
        g.places[entry.half] = ("half", piece.ref)
    g.in_play.append(piece)
    if entry.host != NOBODY:
        g.pieces[entry.host].upgrades += (piece.ref,)
    elif slot is None:
        g.seats[controller].artifacts.append(piece)
    else:
        g.seats[controller].line.insert(number(slot), piece)
    g.dirty |= LAYOUT | SOURCES if face.passive else LAYOUT
    found = _modifiers(g, piece, entry) if not _ENTERING.isdisjoint(g.index) else []  # it may blank these
    refresh(g)
    if face.own or not _ENTERING.isdisjoint(g.index):
        found += _modifiers(g, piece, entry)  # PLAY-5: its own text counts now
    states = entry.states
    for rule, scope in found:
        assert isinstance(rule.core, fx.Entering)
        states += rule.core.states
        use_up(g, rule, scope)
    for state in states:
        if state == "ready" or face.type == "creature":
            setattr(piece, *_STATES[state])
            g.dirty |= STATUS
    _hand_over(g, piece, entry)


def _hand_over(g: State, piece: Piece, entry: Entry) -> None:
    if g.scope.bound and piece.live and not entry.token:
        _follow_back(g, piece)
    credit(g, entry.label, 1, piece.ref)
    if entry.then:
        function, *arguments = entry.then
        function(g, piece.ref, entry, *arguments)
    else:
        open_window(g, Window(arrival_of(g, piece, entry)))


def _follow_back(g: State, piece: Piece) -> None:
    """An ability that brings a departed card back into play goes on to mean it as it now is."""
    for label, outcome in g.scope.bound.items():
        if any(g.pieces[ref].gone and g.pieces[ref].card == piece.card for ref in outcome.cards):
            cards = tuple([piece.ref if g.pieces[ref].card == piece.card else ref for ref in outcome.cards])
            g.scope = g.scope.binding(label, outcome._replace(cards=cards))


def arrival_of(g: State, piece: Piece, entry: Entry) -> tuple[Happening, ...]:
    """Record what happened as the card came in."""
    found = []
    if entry.token:
        made = Happening("make token", entry.player, piece.ref, entry.card, 1)
        found.append(record(g, made, piece.controller))
    found.append(record(g, Happening("enter play", piece.controller, piece.ref, amount=1)))
    if entry.host != NOBODY:
        found.append(record(g, Happening("attach", entry.player, piece.ref, entry.host)))
    return tuple(found)
