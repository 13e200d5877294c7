"""Verbs about the cards in play: their state, their places and their controllers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.effects.terms import EntryState
from keyforge_rules.engine.core.asking import ask, card_options, chosen
from keyforge_rules.engine.core.characteristics import as_upgrade
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Outcome, Scope
from keyforge_rules.engine.core.reporting import credit, expect
from keyforge_rules.engine.core.rules import Action, CompiledEffect
from keyforge_rules.engine.core.state import FACES, LAYOUT, PILES, SOURCES, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.core.terms import PLAYERS_PILES, AnyAct
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.interpreter.abilities import rules_of
from keyforge_rules.engine.interpreter.choices import one_at_a_time
from keyforge_rules.engine.interpreter.operands import by_players, on_cards, spot_of
from keyforge_rules.engine.interpreter.performing import action_of, effect_of
from keyforge_rules.engine.procedures import battleline
from keyforge_rules.engine.procedures.battleline import FLANK, Spot
from keyforge_rules.engine.procedures.destruction import destroy, destroy_after_all
from keyforge_rules.engine.procedures.entering import (
    Entry,
    approach,
    lift_whole,
    make_token,
    make_tokens,
    other_half,
)
from keyforge_rules.engine.procedures.interrupts import (
    attempt,
    forbidden,
    is_barred,
    over_limit,
    replaced,
)
from keyforge_rules.engine.procedures.ordering import in_chosen_order
from keyforge_rules.engine.procedures.statuses import has_status, set_status
from keyforge_rules.engine.procedures.tide_and_prophecies import flip_prophecy
from keyforge_rules.engine.procedures.zones import lift, locate, locate_all, remember_move, unseat
from keyforge_rules.engine.queries.amounts import share_of
from keyforge_rules.engine.queries.compilers import cards_of, players_of
from keyforge_rules.engine.queries.values import plain_name

_STATUS_ACTS: Final[dict[type[fx.CardVerb], AnyAct]] = {
    fx.Ready: "ready",
    fx.Exhaust: "exhaust",
    fx.Stun: "stun",
    fx.Unstun: "unstun",
    fx.Enrage: "enrage",
    fx.Ward: "ward",
}


@action_of.register(*_STATUS_ACTS)
def _status(node: fx.CardVerb) -> Action:
    status = _STATUS_ACTS[type(node)]

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        doer = state.active if node.player == fx.YOU else player  # TEXT-3
        if len(pieces) > 1 and status in ("ready", "exhaust") and status in state.index.triggers:  # TEXT-11
            each = awaiting(_set_status_of, status, doer, node.label)
            refs = tuple([piece.ref for piece in pieces if piece.live and not has_status(piece, status)])
            if isinstance(node.cards, fx.Pick):
                state.push_all(*[each.given(ref) for ref in refs])
            else:
                in_chosen_order(state, None, status, refs, each)
            return
        for piece in pieces:
            set_status(state, status, doer, piece.ref, "ability", node.label)

    return on_cards(node, act)


@task("set_status_of")
def _set_status_of(state: State, ref: int, act: AnyAct, player: int, label: int | None) -> None:
    set_status(state, act, player, ref, "ability", label)


@action_of.register(fx.Destroy)
def _destroy(node: fx.Destroy) -> Action:
    label = node.label

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        victims = [
            Happening("destroy", piece.controller, piece.ref, other=scope.this, amount=1, cause="ability")
            for piece in pieces
        ]
        destroy_after_all(state, victims, label)
        destroy(
            state, victims, () if label is None else tuple([(piece.ref, label, False) for piece in pieces])
        )

    return on_cards(node, act)


@action_of.register(fx.MakeToken)
def _make_token(node: fx.MakeToken) -> Action:
    share, spot = share_of(node.amount), spot_of(node.place)
    name = None if node.name is None else plain_name(node.name)

    def act(state: State, scope: Scope, player: int) -> None:
        seat, count = state.seats[player], share(state, scope, 0)
        expect(state, node.label, count)
        if seat.token is not None and name in (None, seat.token.name):  # TOKEN-11
            make_tokens(state, player, count, spot(state, scope), node.label, node.states)

    return by_players(node, act)


class Bringing(NamedTuple):
    """How a player puts some cards into play `together`. A `controller` of `NOBODY` is each one's owner."""

    together: tuple[int, ...]
    player: int
    controller: int
    spot: Spot
    states: tuple[EntryState, ...]
    as_token: bool
    label: int | None


@action_of.register(fx.PutIntoPlay)
def _put_into_play(node: fx.PutIntoPlay) -> Action:
    spot = spot_of(node.place)
    controllers = None if node.controller is None else players_of(node.controller)
    filters = node.cards.where if isinstance(node.cards, fx.Each | fx.Top) else ()
    kinds = [part.type for part in filters if isinstance(part, fx.OfType)]

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        controller = NOBODY if controllers is None else next(iter(controllers(state, scope)), NOBODY)
        # GIANT-3: only an effect on all of some cards covers both halves of a gigantic creature.
        found = locate_all(state, pieces, both_halves=isinstance(node.cards, fx.Each))
        # TOKEN-7: what left play as a creature may be another type of card by now.
        found = [piece for piece in found if piece.live or all(piece.base.type == kind for kind in kinds)]
        if not node.as_token:  # TOKEN-13
            tokens = [piece.card for piece in pieces if piece.gone and piece.token]
            found = [piece for piece in found if piece.card not in tokens or piece.base.type == "creature"]
        refs = tuple([piece.ref for piece in found])
        how = Bringing(refs, player, controller, spot(state, scope), node.states, node.as_token, node.label)
        one_at_a_time(state, node.cards, "put into play", found, awaiting(_bring_in, how))

    return on_cards(node, act)


@task("bring_in")
def _bring_in(state: State, ref: int, how: Bringing) -> None:
    together, player, controller, spot, states, as_token, label = how
    piece = state.pieces[ref]
    if piece.live and piece.host != NOBODY and state.pieces[piece.card].base.type == "creature":
        _become_creature(state, piece, player)
        piece.exhausted = "ready" not in states
        battleline.place(state, piece.ref, piece.controller, spot)
        return
    if piece.live or state.locations[piece.card][0] in ("play", "half"):
        return
    controller = piece.owner if controller == NOBODY else controller
    if as_token:
        make_token(state, controller, piece.card, spot, label, states)
        return
    if forbidden(state, Happening("enter play", controller, piece.ref)):
        return
    loose = [
        state.pieces[other]
        for other in together
        if state.locations[state.pieces[other].card][0] not in ("play", "half")
    ]
    half = other_half(state, piece, loose) if piece.base.card.half else None
    if piece.base.type in ("creature", "artifact") and (half or not piece.base.card.half):  # GIANT-3
        face, other = lift_whole(state, piece, half), NOBODY if half is None else half.card
        approach(
            state,
            Entry(piece.card, face, player, controller, spot=spot, states=states, half=other, label=label),
        )


def _become_creature(state: State, piece: Piece, player: int) -> None:
    """A creature that lies in play as an upgrade becomes a creature again, in the player's battleline."""
    unseat(state, piece)
    piece.holder = player
    battleline.set_controller(state, piece, player)
    piece.host, piece.exhausted = NOBODY, True
    piece.show(state.pieces[piece.card].base)
    state.seats[piece.controller].battleline.append(piece)
    state.dirty |= FACES | LAYOUT | SOURCES


@action_of.register(fx.Flip)
def _flip(node: fx.Flip) -> Action:
    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if piece.current.type == "prophecy":
                credit(state, node.label, int(flip_prophecy(state, piece)))
            elif piece.live and node.face != ("down" if piece.token else "up"):
                battleline.flip(state, piece, node.label)

    return on_cards(node, act)


@action_of.register(fx.Move)
def _move(node: fx.Move) -> Action:
    spot = spot_of(node.place)

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        creatures = [piece for piece in pieces if piece.live and piece.current.type == "creature"]
        for piece in creatures:
            if piece.host != NOBODY:
                _become_creature(state, piece, player)
        state.push_all(
            *[later(battleline.move, piece.ref, spot(state, scope), node.label) for piece in creatures]
        )

    return on_cards(node, act)


@action_of.register(fx.TakeControl)
def _take_control(node: fx.TakeControl) -> Action:
    spot = spot_of(node.place)

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if piece.live and piece.controller == player:
                battleline.take_control(state, piece.ref, player, spot(state, scope), node.label)
        moving = [piece for piece in pieces if piece.controller != player]
        one_at_a_time(
            state,
            node.cards,
            "take control",
            moving,
            awaiting(battleline.take_control, player, spot(state, scope), node.label),
        )

    return on_cards(node, act)


@action_of.register(fx.Rearrange)
def _rearrange(node: fx.Rearrange) -> Action:
    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        credit(state, node.label, len(pieces))
        for side, seat in enumerate(state.seats):
            state.push(
                _line_up, None, side, tuple(piece.ref for piece in seat.battleline if piece in pieces), ()
            )

    return on_cards(node, act)


@task("line_up")
def _line_up(
    state: State, option: Option | None, player: int, refs: tuple[int, ...], order: tuple[int, ...]
) -> None:
    """Ask for the creatures from left to right. They move only when all have their places."""
    order += () if option is None else (chosen(state, option).ref,)
    if left := [state.pieces[ref] for ref in refs if ref not in order]:
        then = awaiting(_line_up, player, refs, order)
        ask(state, "card", "line up from the left", card_options(left), then)
        return
    line = state.seats[player].battleline
    movers = iter([state.pieces[ref] for ref in order if state.pieces[ref] in line])
    line[:] = [next(movers) if piece.ref in refs else piece for piece in line[:]]
    state.dirty |= LAYOUT


_LOAN: Final = (
    9999  # a label that no text has: one card of a swap that will be undone, and who has it till then
)
_UNREPLACED: Final = 9998  # another such label: the replacements for a swap have been declined
_LENT: Final = fx.Modify(
    cards=fx.Those(of=_LOAN), changes=(fx.SetController(player=fx.ThatPlayer(of=_LOAN)),)
)


@action_of.register(fx.Swap)
def _swap(node: fx.Swap) -> Action:
    both = cards_of(node.cards if node.other is None else fx.Together(parts=(node.cards, node.other)))

    lend = (
        None if node.duration is None else action_of(fx.Lasting(abilities=(_LENT,), duration=node.duration))
    )

    in_groups = node.control and node.other is not None
    spot = FLANK if isinstance(node.cards, fx.Pick) else Spot("right flank")  # whole lines keep their order

    def trade(state: State, scope: Scope, first: Sequence[Piece], second: Sequence[Piece]) -> bool:
        pairs = list(zip(first, second, strict=False))
        left_over = [*first[len(pairs) :], *second[len(pairs) :]]
        proposals = [proposal for pair in pairs for proposal in battleline.swapping(state, *pair)]
        proposals += [battleline.taking(piece, 1 - piece.controller) for piece in left_over]
        if _UNREPLACED not in scope.bound and not _may_swap(state, proposals, node):
            return False
        before = [(piece, piece.holder, piece.controller) for piece in (*first, *second)]
        for pair in pairs:
            battleline.swap(state, *pair)
            if node.leave_counters:
                battleline.swap_belongings(state, *pair)
        for piece in () if lend else reversed(left_over):  # a loan moves them by itself
            piece.holder, piece.taken_at = 1 - piece.controller, state.tick()
            state.push(battleline.place, piece.ref, piece.holder, spot)
        for piece, holder, controller in before if lend else ():
            assert lend is not None
            piece.holder = holder
            lend(state, scope.binding(_LOAN, Outcome(cards=(piece.ref,), players=(1 - controller,))))
        return True

    def act(state: State, scope: Scope) -> None:
        pieces = both(state, scope)
        first = (
            [piece for piece in pieces if piece.controller == pieces[0].controller]
            if node.control
            else pieces[:1]
        )
        second = [piece for piece in pieces if piece not in first]
        expect(state, None if _UNREPLACED in scope.bound else node.label, max(len(pieces), 2))
        if (len(pieces) != 2 and not (in_groups and second)) or any(piece.gone for piece in pieces):
            return  # SWAP-4
        if all(piece.live for piece in pieces):
            if not second or (first[0].controller != second[0].controller) != node.control:
                return
            if not node.control and first[0].current.type != second[0].current.type:
                return  # neither could lie where the other does
            if not trade(state, scope, first, second):
                return
        elif len(pieces) == 2 and all(state.locations[piece.card][0] in PLAYERS_PILES for piece in pieces):
            _trade_piles(state, pieces[0], pieces[1])
        else:
            return
        for piece in pieces:
            credit(state, node.label, 1, piece.ref)

    return act


def _may_swap(state: State, proposals: list[Happening], node: fx.Swap) -> bool:
    """A swap happens whole or not at all (SWAP-4)."""
    if any(forbidden(state, proposal) or over_limit(state, proposal) for proposal in proposals):
        return False
    return not any(replaced(state, proposal, later(_swap_anyway, effect_of(node))) for proposal in proposals)


@task("swap_anyway")
def _swap_anyway(state: State, swap: CompiledEffect) -> None:
    swap.act(state, state.scope.binding(_UNREPLACED, Outcome()))


def _trade_piles(state: State, candidate: Piece, other: Piece) -> None:
    places = [state.locations[piece.card] for piece in (candidate, other)]
    piles = [state.seats[player].pile(name) for name, player in places]
    remember_move(state, [candidate, other])
    indexes = [pile.index(piece) for pile, piece in zip(piles, (candidate, other), strict=True)]
    for piece, place, pile, index in zip((other, candidate), places, piles, indexes, strict=True):
        pile[index], state.locations[piece.card] = piece, place
    state.dirty |= PILES


@action_of.register(fx.Attach)
def _attach(node: fx.Attach) -> Action:
    hosts, text = cards_of(node.host), rules_of(node.text)

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        host = next((piece for piece in hosts(state, scope) if piece.live and piece.host == NOBODY), None)
        last_held = {piece.card: piece.controller for piece in pieces if piece.gone and piece.host != NOBODY}
        for piece in filter(None, [locate(state, piece) for piece in pieces]) if host is not None else ():
            assert host is not None
            attaching = Happening("attach", player, piece.ref, other=host.ref)
            if piece.live and piece.host != NOBODY:
                attempt(state, attaching, _move_upgrade, attaching, node.label)
            elif forbidden(state, attaching) or is_barred(state, "enter play", player, piece.ref):
                continue
            elif not piece.live and (text or piece.base.type == "upgrade"):
                face = as_upgrade(piece.base, text) if text else piece.base
                lift(state, piece.card)
                controller = last_held.get(piece.card, player)  # PLAY-3
                state.push(
                    approach, Entry(piece.card, face, player, controller, host=host.ref, label=node.label)
                )

    return on_cards(node, act)


@task("move_upgrade")
def _move_upgrade(state: State, attaching: Happening, label: int | None) -> None:
    upgrade, host = state.pieces[attaching.card], state.pieces[attaching.other]
    if upgrade.live and host.live:
        battleline.reattach(state, attaching.player, upgrade, host)
        credit(state, label, 1, upgrade.ref)
