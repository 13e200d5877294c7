"""Verbs about the cards in play: their state, their places and their controllers."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import ask, card_options, chosen, credit, expect
from keyforge_rules.engine.core.look import as_upgrade
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.state import LAYOUT, PILES, SOURCES, State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.interpreter.choices import one_at_a_time
from keyforge_rules.engine.interpreter.operands import by_players, on_cards, spot_of
from keyforge_rules.engine.interpreter.steps import Action, action_of
from keyforge_rules.engine.procedures import battleline
from keyforge_rules.engine.procedures.battleline import Spot
from keyforge_rules.engine.procedures.destruction import destroy
from keyforge_rules.engine.procedures.entering import Entry, approach, entry_of, make_token, other_half
from keyforge_rules.engine.procedures.marks import set_status
from keyforge_rules.engine.procedures.references import flip_prophecy
from keyforge_rules.engine.procedures.zones import PLAYERS_PILES, lift, locate, locate_all, unseat
from keyforge_rules.engine.queries.amounts import share_of
from keyforge_rules.engine.queries.compilers import cards_of, players_of
from keyforge_rules.engine.queries.rules import rules_of
from keyforge_rules.engine.queries.values import plain_name


@action_of.register(fx.Ready, fx.Exhaust, fx.Stun, fx.Unstun, fx.Enrage, fx.Ward)
def _status(node: fx.CardVerb) -> Action:
    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        doer = g.active if node.player == fx.YOU else player  # TEXT-3
        for piece in pieces:
            set_status(g, node.kind, doer, piece.ref, "ability", node.label)

    return on_cards(node, act)


@action_of.register(fx.Destroy)
def _destroy(node: fx.Destroy) -> Action:
    label = node.label

    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        victims = [
            Happening("destroy", piece.controller, piece.ref, s.this, 1, "ability") for piece in pieces
        ]
        destroy(g, victims, () if label is None else tuple([(piece.ref, label, False) for piece in pieces]))

    return on_cards(node, act)


@action_of.register(fx.MakeToken)
def _make_token(node: fx.MakeToken) -> Action:
    share, spot = share_of(node.amount), spot_of(node.place)
    name = None if node.name is None else plain_name(node.name)

    def act(g: State, s: Scope, player: int) -> None:
        seat, count = g.seats[player], share(g, s, 0)
        expect(g, node.label, count)
        if seat.token is not None and name in (None, seat.token.name):  # TOKEN-11
            g.push(*[(make_token, player, NOBODY, spot(g, s), node.label)] * min(count, len(g.places)))

    return by_players(node, act)


@action_of.register(fx.PutIntoPlay)
def _put_into_play(node: fx.PutIntoPlay) -> Action:
    spot = spot_of(node.place)
    controllers = None if node.controller is None else players_of(node.controller)
    kinds = [one.type for one in getattr(node.cards, "where", ()) if isinstance(one, fx.OfType)]

    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        controller = NOBODY if controllers is None else next(iter(controllers(g, s)), NOBODY)
        # GIANT-3: only an effect on all of some cards covers both halves of a gigantic creature.
        found = locate_all(g, pieces, both_halves=isinstance(node.cards, fx.Each))
        # TOKEN-7: what left play as a creature may be another type of card by now.
        found = [piece for piece in found if piece.live or all(piece.base.type == kind for kind in kinds)]
        refs = tuple([piece.ref for piece in found])
        each = (_bring_in, refs, player, controller, spot(g, s), node.states, node.as_token, node.label)
        one_at_a_time(g, node.cards, "put into play", found, each)

    return on_cards(node, act)


@task
def _bring_in(
    g: State,
    ref: int,
    together: tuple[int, ...],
    player: int,
    controller: int,
    spot: Spot,
    states: tuple[str, ...],
    as_token: bool,
    label: int | None,
) -> None:
    piece = g.pieces[ref]
    if piece.live and piece.host != NOBODY and g.pieces[piece.card].base.type == "creature":
        _stand_up(g, piece)
        piece.exhausted = "ready" not in states
        battleline.place(g, piece.ref, piece.controller, spot)
        return
    if piece.live or g.places[piece.card][0] in ("play", "half"):
        return
    controller = piece.owner if controller == NOBODY else controller
    if as_token:
        make_token(g, controller, piece.card, spot, label)
        return
    loose = [
        g.pieces[other] for other in together if g.places[g.pieces[other].card][0] not in ("play", "half")
    ]
    half = other_half(g, piece, loose) if piece.base.card.half else None
    if piece.base.type in ("creature", "artifact") and (half or not piece.base.card.half):  # GIANT-3
        entry = entry_of(g, piece, half, player, controller, "enter play")
        approach(g, entry._replace(spot=spot, states=states, label=label))


def _stand_up(g: State, piece: Piece) -> None:
    """A creature that lies in play as an upgrade becomes a creature again."""
    unseat(g, piece)
    piece.host, piece.exhausted = NOBODY, True
    piece.show(g.pieces[piece.card].base)
    g.seats[piece.controller].line.append(piece)
    g.dirty |= LAYOUT | SOURCES


@action_of.register(fx.Flip)
def _flip(node: fx.Flip) -> Action:
    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if piece.look.type == "prophecy":
                credit(g, node.label, int(flip_prophecy(g, piece)))
            elif piece.live and node.face != ("down" if piece.token else "up"):
                battleline.flip(g, piece)
                credit(g, node.label, 1, piece.ref)

    return on_cards(node, act)


@action_of.register(fx.Move)
def _move(node: fx.Move) -> Action:
    spot = spot_of(node.place)

    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        creatures = [piece for piece in pieces if piece.live and piece.look.type == "creature"]
        for piece in creatures:
            if piece.host != NOBODY:
                _stand_up(g, piece)
        g.push(
            *[(battleline.place, piece.ref, piece.controller, spot(g, s), node.label) for piece in creatures]
        )

    return on_cards(node, act)


@action_of.register(fx.TakeControl)
def _take_control(node: fx.TakeControl) -> Action:
    spot = spot_of(node.place)

    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if piece.live and piece.controller == player:
                battleline.take_control(g, piece.ref, player, spot(g, s), node.label)
        moving = [piece for piece in pieces if piece.controller != player]
        one_at_a_time(
            g, node.cards, "take control", moving, (battleline.take_control, player, spot(g, s), node.label)
        )

    return on_cards(node, act)


@action_of.register(fx.Rearrange)
def _rearrange(node: fx.Rearrange) -> Action:
    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        credit(g, node.label, len(pieces))
        for side, seat in enumerate(g.seats):
            g.tasks.append(
                (_line_up, None, side, tuple(piece.ref for piece in seat.line if piece in pieces), ())
            )

    return on_cards(node, act)


@task
def _line_up(
    g: State, option: Option | None, player: int, refs: tuple[int, ...], order: tuple[int, ...]
) -> None:
    """Ask for the creatures from left to right. They move only when all have their places."""
    order += () if option is None else (chosen(g, option).ref,)
    if left := [g.pieces[ref] for ref in refs if ref not in order]:
        ask(g, "card", "line up from the left", card_options(left), _line_up, player, refs, order)
        return
    line = g.seats[player].line
    movers = iter([g.pieces[ref] for ref in order if g.pieces[ref] in line])
    line[:] = [next(movers) if piece.ref in refs else piece for piece in line[:]]
    g.dirty |= LAYOUT


@action_of.register(fx.Swap)
def _swap(node: fx.Swap) -> Action:
    both = cards_of(node.cards if node.other is None else fx.Together(parts=(node.cards, node.other)))

    def act(g: State, s: Scope) -> None:
        pieces = both(g, s)
        expect(g, node.label, 2)
        if len(pieces) != 2 or any(piece.gone for piece in pieces):
            return  # SWAP-4
        one, other = pieces
        if one.live and other.live and (one.controller != other.controller) == node.control:
            battleline.swap(g, one, other)
            if node.leave_counters:
                battleline.swap_belongings(g, one, other)
        elif all(g.places[piece.card][0] in PLAYERS_PILES for piece in pieces):
            _trade_piles(g, one, other)
        else:
            return
        for piece in pieces:
            credit(g, node.label, 1, piece.ref)

    return act


def _trade_piles(g: State, one: Piece, other: Piece) -> None:
    places = [g.places[piece.card] for piece in (one, other)]
    piles = [g.seats[player].pile(name) for name, player in places]
    indexes = [pile.index(piece) for pile, piece in zip(piles, (one, other), strict=True)]
    for piece, place, pile, index in zip((other, one), places, piles, indexes, strict=True):
        pile[index], g.places[piece.card] = piece, place
    g.dirty |= PILES


@action_of.register(fx.Attach)
def _attach(node: fx.Attach) -> Action:
    hosts, text = cards_of(node.host), rules_of(node.text)

    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        host = next((one for one in hosts(g, s) if one.live and one.host == NOBODY), None)
        last_held = {one.card: one.controller for one in pieces if one.gone and one.host != NOBODY}
        for piece in filter(None, [locate(g, one) for one in pieces]) if host is not None else ():
            assert host is not None
            if piece.live and piece.host != NOBODY:
                battleline.reattach(g, player, piece, host)
                credit(g, node.label, 1, piece.ref)
            elif not piece.live and (text or piece.base.type == "upgrade"):
                face = as_upgrade(piece.base, text) if text else piece.base
                lift(g, piece.card)
                controller = last_held.get(piece.card, player)  # PLAY-3
                g.tasks.append(
                    (approach, Entry(piece.card, face, player, controller, host=host.ref, label=node.label))
                )

    return on_cards(node, act)
