"""Entering play, whether played, put there, or made as a token."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final

from keyforge_rules.effects.terms import Act, EntryState
from keyforge_rules.engine.core.asking import ask, confirm, number
from keyforge_rules.engine.core.characteristics import Changes, Characteristics, altered, whole_giant
from keyforge_rules.engine.core.index import InForce
from keyforge_rules.engine.core.log import EVERYONE
from keyforge_rules.engine.core.memory import learn, leave_unseen
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.progress import Instances
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.reporting import credit, note, record_of
from keyforge_rules.engine.core.rules import BanRule, EntryRule, ReplacementRule, Rule
from keyforge_rules.engine.core.state import LAYOUT, RULE_OF_SIX, SOURCES, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.core.terms import ALL_AT_ONCE, PLAYERS_PILES, AnyAct
from keyforge_rules.engine.decisions import YES, Option
from keyforge_rules.engine.procedures.abilities import start_ability, use_up
from keyforge_rules.engine.procedures.battleline import FLANK, Spot, slots
from keyforge_rules.engine.procedures.constant_abilities import read_changes, refresh
from keyforge_rules.engine.procedures.interrupts import (
    answering,
    forbidden,
    goes_ahead,
    is_barred,
    offer_replacements,
    own_answers,
    replaced,
    replacements,
)
from keyforge_rules.engine.procedures.statuses import add_counters, apply_status
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.procedures.zones import DISCARD, Destination, lay, lift

_ANYWHERE: Final = Spot("anywhere")
_STATUS_ACTS: Final[dict[EntryState, AnyAct]] = {
    "ready": "ready",
    "stunned": "stun",
    "enraged": "enrage",
    "warded": "ward",
}


@dataclass(slots=True)
class Entry:
    """A lifted card on its way into play by `act`: "play", "make token" or plain "enter play".

    `then` is the task that takes over once it is there, given the new piece's ref and this entry.
    """

    card: int
    face: Characteristics
    player: int
    controller: int
    act: Act = "enter play"
    spot: Spot = FLANK
    states: tuple[EntryState, ...] = ()
    host: int = NOBODY
    half: int = NOBODY
    token: bool = False
    label: int | None = None
    origin: Happening | None = None  # the proposed play
    settled: Instances = ()  # entry modifiers that have been dealt with
    then: Callable[[State, int, Any], None] | None = None
    proposed: bool = False  # what could replace its play, entry or attachment has had its chance


def other_half(state: State, piece: Piece, among: Sequence[Piece]) -> Piece | None:
    """The card that makes half of a gigantic creature whole (GIANT-2)."""
    card = piece.base.card
    halves = (
        other
        for other in among
        if other.base.name == piece.base.name and other.base.card.half not in (None, card.half)
    )
    return next((other for other in halves if other.owner == piece.owner), None)


def lift_whole(state: State, piece: Piece, half: Piece | None) -> Characteristics:
    """Lift a card, and its other half, to bring it into play face up. Returns the face that it will show."""
    lift(state, piece.card)
    if half is None:
        return piece.base
    lift(state, half.card)
    return whole_giant(piece.base, half.base)


@task("make_token")
def make_token(
    state: State, player: int, card: int, spot: Spot, label: int | None, states: tuple[EntryState, ...] = ()
) -> None:
    """A card, by default the top one of the player's deck, enters play face down (TOKEN-2, TOKEN-9)."""
    seat = state.seats[player]
    if seat.token is not None and (card != NOBODY or seat.deck):
        making = later(_turn_into_token, player, card, spot, label, states)
        if _making_is_watched(state):
            proposal = _making(state, player, card, 1)
            if is_barred(state, "enter play", player, proposal.card) or not goes_ahead(
                state, proposal, making
            ):
                return
        _turn_into_token(state, player, card, spot, label, states)


def make_tokens(
    state: State, player: int, count: int, spot: Spot, label: int | None, states: tuple[EntryState, ...] = ()
) -> None:
    """Make so many tokens, one by one. What replaces "one or more" of them replaces them all."""
    deck = state.seats[player].deck
    if count and deck and "make token" in state.index.replacements:
        lot = replace(_making(state, player, NOBODY, count), value=ALL_AT_ONCE)
        if forbidden(state, lot) or replaced(
            state, lot, later(_make_each, player, count, spot, label, states)
        ):
            return
    _make_each(state, player, count, spot, label, states)


@task("make_each")
def _make_each(
    state: State, player: int, count: int, spot: Spot, label: int | None, states: tuple[EntryState, ...] = ()
) -> None:
    state.push_all(
        *[later(make_token, player, NOBODY, spot, label, states)] * min(count, len(state.locations))
    )


def _making_is_watched(state: State) -> bool:
    return "make token" in state.index.restricted or "make token" in state.index.replacements


def _making(state: State, player: int, card: int, count: int) -> Happening:
    face = state.seats[player].token
    assert face is not None
    card = state.seats[player].deck[-1].card if card == NOBODY else card
    token = _preview(state, Entry(card, face, player, player, token=True))
    return Happening("make token", player, token.ref, amount=count)


@task("turn_into_token")
def _turn_into_token(
    state: State, player: int, card: int, spot: Spot, label: int | None, states: tuple[EntryState, ...] = ()
) -> None:
    seat = state.seats[player]
    if card == NOBODY and seat.deck:
        card = seat.deck[-1].card
    if seat.token is not None and card != NOBODY and state.locations[card][0] not in ("play", "half"):
        leave_unseen(state, [card])
        if state.locations[card][0] in ("discard", "purged"):
            learn(state, EVERYONE, [card])
        lift(state, card)
        approach(
            state,
            Entry(card, seat.token, player, player, "make token", spot, states, token=True, label=label),
        )


@task("approach")
def approach(state: State, entry: Entry) -> None:
    """Settle what the card enters as and where, and then bring it in."""
    if (state.index.replacements or entry.face.own) and not entry.proposed and _is_replaced(state, entry):
        return
    if entry.face.own or state.index.entering:
        for rule, scope in _modifiers(state, _preview(state, entry), entry):
            if rule.optional:
                then = awaiting(_accept_modifier, entry, rule, scope)
                confirm(state, "change how it enters play", then, source=scope.this)
                return
            if rule.place or rule.choose_model or rule.alterations:
                _accept_modifier(state, YES, entry, rule, scope)
                return
    if entry.settled and entry.origin is not None and _copy_is_barred(state, entry, entry.origin):
        send_back(state, entry)
    elif entry.face.type == "action":
        _announce_arrival(state, state.add_piece(entry.card, entry.player, entry.face), entry)
    elif entry.face.type == "creature":
        _choose_slot(state, entry)
    else:
        _arrive(state, None, entry)


def _is_replaced(state: State, entry: Entry) -> bool:
    """Whether replacements have taken over the card's play, its entry or its attachment (TEXT-16)."""
    index = state.index.replacements
    own = any(isinstance(ability.rule, ReplacementRule) for ability in entry.face.own)
    if not (own or "play" in index or "enter play" in index or "attach" in index):
        return False
    ref = _preview(state, entry).ref
    proposals = [] if entry.origin is None else [replace(entry.origin, card=ref)]
    if entry.face.type != "action":
        proposals.append(Happening("enter play", entry.controller, ref, amount=1))
    if entry.host != NOBODY:
        proposals.append(Happening("attach", entry.player, ref, other=entry.host))
    tried = state.resolving.tried
    for proposal in proposals:
        if found := replacements(state, proposal, tried):
            declined = later(approach, replace(entry, proposed=True))
            offer_replacements(state, proposal, found, tried, declined, later(_abandon, entry))
            return True
    return False


@task("abandon")
def _abandon(state: State, entry: Entry) -> None:
    """A card that a replacement has left on its way goes to the discard pile."""
    for card in sorted({entry.card, entry.half} - {NOBODY}):
        if state.locations[card][0] == "limbo":
            lay(state, card, DISCARD)


def _copy_is_barred(state: State, entry: Entry, play: Happening) -> bool:
    """A card played as a copy obeys the copied alpha and restrictions, and its name's six (COPY-1, SIX-1)."""
    if entry.face.card is state.pieces[entry.card].base.card or entry.half != NOBODY:
        return False
    if state.turn.uses.get(entry.face.name, 0) >= RULE_OF_SIX:
        return True
    too_late = state.turn.acted and "alpha" in entry.face.keywords
    found = answering(state, BanRule, state.index.bans, replace(play, card=_preview(state, entry).ref))
    return too_late or any(rule.home == "own" for rule, _ in found)


def send_back(state: State, entry: Entry) -> None:
    """A play that fails leaves its card where it was (PLAY-1)."""
    assert entry.origin is not None
    pile, holder = entry.origin.pile, entry.origin.victim
    for card in sorted({entry.card, entry.half} - {NOBODY}):
        lay(state, card, Destination(pile, holder) if pile in PLAYERS_PILES else DISCARD)


def _preview(state: State, entry: Entry) -> Piece:
    """The card as it would be in play, for abilities to look at before it is."""
    piece = state.add_piece(entry.card, entry.controller, entry.face)
    piece.token = entry.token
    return piece


def _modifiers(state: State, piece: Piece, entry: Entry) -> InForce[EntryRule]:
    """The abilities that have yet to say how the card enters play."""
    found: InForce[EntryRule] = []
    origin = entry.origin or Happening(entry.act, entry.player)
    if (
        entry.act != "enter play" and piece.controller != entry.player
    ):  # PLAY-5: treachery leaves it "yours" here
        piece = _preview(state, replace(entry, controller=entry.player))
    acts: list[Act] = ["play"] if entry.face.type == "action" else [entry.act, "enter play"]
    for act in dict.fromkeys(acts):
        proposal = Happening(
            act, entry.player, piece.ref, cause=origin.cause, pile=origin.pile, victim=origin.victim
        )
        found += answering(state, EntryRule, state.index.entering, proposal)
        intact = any(isinstance(own.rule, EntryRule) and act in own.rule.acts for own in piece.current.own)
        if not intact:  # BLANK-2: how it enters play is read before anything can blank it
            found += own_answers(state, EntryRule, piece, piece.base, entry.controller, proposal)
    return [(rule, scope) for rule, scope in found if _instance(rule, scope) not in entry.settled]


def _instance(rule: Rule, scope: Scope) -> tuple[Rule, int]:
    """What tells one entry modifier from another. A card's own is the same before and after it arrives."""
    return rule, 0 if rule.home == "own" else scope.stamp


@task("accept_modifier")
def _accept_modifier(state: State, option: Option, entry: Entry, rule: EntryRule, scope: Scope) -> None:
    use_up(state, rule, scope)
    entry = replace(entry, settled=(*entry.settled, _instance(rule, scope)))
    if option == YES:
        entry = replace(
            entry, states=entry.states + rule.states, spot=Spot(rule.place) if rule.place else entry.spot
        )
    if option == YES and rule.choose_model is None and rule.alterations:
        entry = replace(entry, face=altered(entry.face, read_changes(state, scope, rule.alterations)))
    if option == YES and rule.choose_model is not None:
        state.push(approach, entry)
        start_ability(state, rule.choose_model, scope, last=later(_become_copy, rule, len(state.tasks) - 1))
    else:
        approach(state, entry)


@task("become_copy")
def _become_copy(state: State, rule: EntryRule, waiting_at: int) -> None:
    """Give the waiting entry the face of the card just chosen (COPY-1)."""
    _, (entry,) = state.tasks[waiting_at]
    assert isinstance(entry, Entry)
    for model in rule.model(state, state.scope)[:1]:
        changes = retyping(state, model) + read_changes(state, state.scope, rule.alterations)
        face = model.current.copied or model.base
        face = altered(face, changes) if changes else face
        state.tasks[waiting_at] = later(approach, replace(entry, face=face))


def retyping(state: State, piece: Piece) -> Changes:
    """All that a card was given as it became a creature, which a copy of it has too (TYPE-2)."""
    for rule, source in reversed(state.index.modifiers):
        if rule.retypes and (scope := rule.on(state, source)) and piece in rule.cards(state, scope):
            return read_changes(state, scope, rule.alterations)
    return ()


def gains_on_entry(
    state: State, card: int, face: Characteristics, controller: int, keyword: str, token: bool = False
) -> bool:
    """Whether a card would have a keyword as it enters play (PLAY-5)."""
    if keyword in face.keywords:
        return True
    if keyword not in state.index.keywords_given:
        return False
    givers = [(rule, scope) for rule, scope in state.index.modifiers if keyword in rule.keywords_given]
    piece = state.pieces[card].anew(card, controller, face)
    piece.token = token
    return any(
        (bound := rule.on(state, scope)) and rule.includes(state, bound, piece) for rule, scope in givers
    )


def _choose_slot(state: State, entry: Entry) -> None:
    spot, face = entry.spot, entry.face
    if face.keywords or state.index.keywords_given:
        if spot == FLANK and gains_on_entry(state, entry.card, face, entry.controller, "deploy", entry.token):
            spot = _ANYWHERE
        if gains_on_entry(state, entry.card, face, entry.controller, "treachery", entry.token):
            entry = replace(entry, controller=1 - entry.controller)
    line = state.seats[entry.controller].battleline
    options = slots(state, line, spot)
    if entry.origin is not None and flanks_may_be_barred(state):
        options = [
            option for option in options if not _flank_barred(state, entry.origin, number(option), len(line))
        ] or options
    then = awaiting(_arrive, entry)
    ask(state, "place", "enter play", options, then, source=NOBODY if entry.token else entry.card)


def flank_name(index: int, length: int) -> str:
    """Which flank a creature is on, if it goes in at that index of a line of that length."""
    return "both" if not length else "left" if not index else "right" if index == length else ""


def flanks_may_be_barred(state: State) -> bool:
    """Whether any ability forbids playing creatures on one flank."""
    return "play" in state.index.bans and any(rule.event.flank for rule, _ in state.index.bans["play"])


def _flank_barred(state: State, play: Happening, index: int, length: int) -> bool:
    return forbidden(state, replace(play, value=flank_name(index, length)))


@task("arrive")
def _arrive(state: State, slot: Option | None, entry: Entry) -> None:
    face, controller = entry.face, entry.controller
    if entry.host != NOBODY and not state.pieces[entry.host].live:
        lay(state, entry.card, DISCARD)
        return
    if slot is None and "treachery" in face.keywords:
        controller = 1 - controller
    piece = state.add_piece(entry.card, controller, face)
    piece.live, piece.token, piece.half, piece.host = True, entry.token, entry.half, entry.host
    piece.exhausted = entry.host == NOBODY
    piece.scope = Scope(piece.ref, controller, stamp=state.tick())
    state.locations[entry.card] = ("play", piece.ref)
    if entry.half != NOBODY:
        state.locations[entry.half] = ("half", piece.ref)
    state.in_play.append(piece)
    if entry.host != NOBODY:
        state.pieces[entry.host].upgrades += (piece.ref,)
    elif slot is None:
        state.seats[controller].artifacts.append(piece)
    else:
        state.seats[controller].battleline.insert(number(slot), piece)
    state.dirty |= LAYOUT | SOURCES if face.passive else LAYOUT
    found = _modifiers(state, piece, entry) if state.index.entering else []  # it may blank these
    if state.dirty & state.watched or (slot is not None and face.power <= 0):
        refresh(state)
    if face.own or state.index.entering:
        found += _modifiers(state, piece, entry)  # PLAY-5: its own text counts now
    states = entry.states
    counted: list[tuple[Rule, int]] = []
    for rule, scope in found:
        states += rule.states
        use_up(state, rule, scope)
        if _instance(rule, scope) not in counted:
            counted.append(_instance(rule, scope))
            for counter, amount in rule.counters:
                add_counters(state, piece, counter, max(amount(state, scope), 0))
    for status in states:
        if status == "ready" or face.type == "creature":
            apply_status(state, piece, _STATUS_ACTS[status])
    _announce_arrival(state, piece, entry)


def _announce_arrival(state: State, piece: Piece, entry: Entry) -> None:
    if state.scope.bound and piece.live and not entry.token:
        _follow_back(state, piece)
    if entry.label is not None:
        credit(state, entry.label, 1, piece.ref)
    if entry.then is not None:
        entry.then(state, piece.ref, entry)
    elif happenings := arrival_of(state, piece, entry):
        open_window(state, Window(happenings))


def _follow_back(state: State, piece: Piece) -> None:
    """An ability that brings a departed card back into play goes on to mean it as it now is."""
    for label, outcome in state.scope.bound.items():
        if any(state.pieces[ref].gone and state.pieces[ref].card == piece.card for ref in outcome.cards):
            cards = tuple(
                [piece.ref if state.pieces[ref].card == piece.card else ref for ref in outcome.cards]
            )
            state.scope = state.scope.binding(label, outcome._replace(cards=cards))


def arrival_of(state: State, piece: Piece, entry: Entry) -> tuple[Happening, ...]:
    """Record what happened as the card came in."""
    found, was = [], record_of(state, piece)
    if entry.token and "make token" not in state.forgets:
        made = Happening("make token", entry.player, piece.ref, other=entry.card, amount=1, was=was)
        found.append(note(state, made, seen_by=piece.controller))
    if "enter play" not in state.forgets:
        found.append(note(state, Happening("enter play", piece.controller, piece.ref, amount=1, was=was)))
    if entry.host != NOBODY:
        found.append(note(state, Happening("attach", entry.player, piece.ref, other=entry.host)))
    return tuple(found)
