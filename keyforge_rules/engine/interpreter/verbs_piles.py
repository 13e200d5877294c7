"""Verbs that move cards to and between the piles, or show them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.asking import ask, card_options, chosen
from keyforge_rules.engine.core.log import EVERYONE, log_event
from keyforge_rules.engine.core.memory import learn, lose_track
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.reporting import credit, expect, happen_if_noticed
from keyforge_rules.engine.core.rules import Action
from keyforge_rules.engine.core.state import PILES, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.core.terms import PLAYERS_PILES, Area
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.interpreter.choices import searching
from keyforge_rules.engine.interpreter.operands import by_players, on_cards
from keyforge_rules.engine.interpreter.performing import action_of
from keyforge_rules.engine.procedures.hands import discard, draw_all, draw_named, refill
from keyforge_rules.engine.procedures.interrupts import attempt, forbidden
from keyforge_rules.engine.procedures.zones import (
    Destination,
    can_see,
    locate_all,
    may_shuffle,
    relocate,
    shuffle_deck,
)
from keyforge_rules.engine.queries.amounts import share_of
from keyforge_rules.engine.queries.compilers import UnsupportedError, cards_of, players_of
from keyforge_rules.engine.queries.totals import HAND_SIZE


@action_of.register(fx.Draw)
def _draw(node: fx.Draw) -> Action:
    share = share_of(node.amount)

    def act(state: State, scope: Scope, player: int) -> None:
        count = share(state, scope, len(state.seats[player].deck))
        expect(state, node.label, count)
        state.push(draw_all, player, count, "ability", node.label)

    return by_players(node, act)


@action_of.register(fx.Refill)
def _refill(node: fx.Refill) -> Action:
    return by_players(node, lambda state, scope, player: state.push(refill, player, HAND_SIZE, "ability"))


@action_of.register(fx.Discard)
def _discard(node: fx.Discard) -> Action:
    cards = node.cards
    match cards:
        case fx.Each(zones=(fx.Zone(pile="hand"),), where=(), among=None):
            whole_hand = True
        case _:
            whole_hand = False

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        refs = tuple([piece.ref for piece in pieces])
        if whole_hand:
            holders = dict.fromkeys(state.locations[piece.card][1] for piece in pieces)
            state.push_all(*[later(_discard_the_rest, holder, refs, node.label) for holder in holders])
        state.push(discard, refs, "ability", node.label, isinstance(cards, fx.Pick | fx.Top))

    return on_cards(node, act)


@task("discard_the_rest")
def _discard_the_rest(state: State, player: int, tried: tuple[int, ...], label: int | None) -> None:
    """Discarding a whole hand also catches the cards that are drawn meanwhile (DISC-1)."""
    if refs := tuple([piece.ref for piece in state.seats[player].hand if piece.ref not in tried]):
        state.push_all(
            later(discard, refs, "ability", label, False),
            later(_discard_the_rest, player, tried + refs, label),
        )


@action_of.register(fx.Archive, fx.Purge)
def _set_aside(node: fx.CardVerb) -> Action:
    to = (
        Destination("archives", act="archive")
        if isinstance(node, fx.Archive)
        else Destination("purged", act="purge")
    )

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        pieces = [piece for piece in pieces if state.locations[piece.card][0] != to.pile]
        halves = locate_all(state, pieces) if len(pieces) == 1 and to.act == "purge" else ()
        if len(halves) == 2:  # GIANT-2: the one creature is two cards by now
            ask(state, "card", to.act, card_options(halves), awaiting(_set_half_aside, to, node.label))
        else:
            relocate(state, pieces, to, node.label)

    return on_cards(node, act)


@task("set_half_aside")
def _set_half_aside(state: State, option: Option, to: Destination, label: int | None) -> None:
    relocate(state, [chosen(state, option)], to, label)


@action_of.register(fx.Reveal)
def _reveal(node: fx.Reveal) -> Action:
    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            pile, holder = state.locations[piece.card]
            happening = Happening("reveal", player, piece.ref, pile=pile, victim=holder)
            attempt(state, happening, _show_to_all, happening, node.label)

    return on_cards(node, act)


@task("show_to_all")
def _show_to_all(state: State, happening: Happening, label: int | None) -> None:
    piece = state.pieces[happening.card]
    if not piece.live:
        learn(state, EVERYONE, [piece.card])
    if not piece.live or piece.token:
        state.seen |= {piece.card}
    credit(state, label, 1, piece.ref)
    log_event(state, "reveal", happening.player, piece.ref)
    happen_if_noticed(state, happening)


@action_of.register(fx.LookAt)
def _look_at(node: fx.LookAt) -> Action:
    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        if state.index.bans:
            pieces = [piece for piece in pieces if not forbidden(state, _looking(state, player, piece))]
        hidden = [piece.card for piece in pieces if not piece.live]
        if len(hidden) > 1:  # they may then go back in any order
            lose_track(state, 1 - player, [card for card in hidden if state.locations[card][0] == "deck"])
        learn(state, player, hidden)
        if player == state.active:
            state.seen = state.seen.union([piece.card for piece in pieces if not piece.live or piece.token])
        for piece in pieces:
            credit(state, node.label, 1, piece.ref)
            log_event(state, "look", player, piece.ref, seen_by=EVERYONE if piece.live else player)
            happen_if_noticed(state, _looking(state, player, piece))

    return on_cards(node, act)


def _looking(state: State, player: int, piece: Piece) -> Happening:
    pile, at = state.locations[piece.card]
    holder = at if pile in PLAYERS_PILES else piece.controller
    return Happening("look", player, piece.ref, amount=1, cause="ability", pile=pile, victim=holder)


@action_of.register(fx.Search)
def _search(node: fx.Search) -> Action:
    parts = list(node.cards.walk())
    piles = [(part.pile, players_of(part.player or fx.YOU)) for part in parts if isinstance(part, fx.Zone)]
    described = any(isinstance(part, fx.Filter) for part in parts)

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        """TEXT-18: the find is shown and the deck shuffled, even if the text does not go on to say so."""
        root = state.resolving.root
        reveals, shuffles = (False, False) if root is None else (root.reveals, root.shuffles)
        places = dict.fromkeys([(pile, owner) for pile, owners in piles for owner in owners(state, scope)])
        proposals = [searching(state, player, place) for place in places]
        searches = [search for search in proposals if not forbidden(state, search)]
        if len(searches) < len(places):
            searched = [(search.pile, search.victim) for search in searches]
            pieces = [piece for piece in pieces if state.locations[piece.card] in searched]
        for piece in pieces:
            credit(state, node.label, 1, piece.ref)
            if described and not reveals:
                log_event(state, "reveal", player, piece.ref)
        for search in searches:
            happen_if_noticed(state, search)
            if search.pile == "deck" and (shuffles or may_shuffle(state, search.victim)):
                shuffle_deck(state, search.victim, quietly=shuffles)
        state.seen = state.seen.union([piece.card for piece in pieces])
        learn(state, EVERYONE if described else player, [piece.card for piece in pieces])

    return on_cards(node, act)


@action_of.register(fx.Put)
def _put(node: fx.Put) -> Action:
    pile, label = node.to.pile, node.label
    if pile == "play":
        raise UnsupportedError("'put' cannot bring a card into play")
    players = None if node.to.player is None else players_of(node.to.player)
    hosts = cards_of(node.to.host or fx.THIS)
    named: list[Area] = [part.pile for part in node.cards.walk() if isinstance(part, fx.Zone)]
    source: Area | Literal[""] = "discard" if "discard" in named else named[0] if named else ""
    sides = [players_of(player) for player in _sides_meant(node.cards)]
    shuffled = node.position == "shuffled"
    asks_order = pile == "deck" and not shuffled and not isinstance(node.cards, fx.Pick | fx.Top)

    def destination(state: State, scope: Scope) -> Destination | None:
        if pile not in PLAYERS_PILES:
            host = next((piece for piece in hosts(state, scope) if piece.live or piece.activated), None)
            return None if host is None else Destination(pile, host.ref, "place under", faceup=node.faceup)
        at = (
            next(iter(players(state, scope)), NOBODY)
            if players is not None and pile == "archives"
            else NOBODY
        )
        return Destination(pile, at, bottom=node.position == "bottom", faceup=node.faceup, depth=node.depth)

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        to = destination(state, scope)
        found = locate_all(state, pieces)
        if to is None:
            return
        if node.drawn:
            own = [piece for piece in found if state.locations[piece.card] == ("deck", player)]
            state.push_all(*[later(draw_named, player, piece.ref, label) for piece in own])
            found = [piece for piece in found if piece not in own]
        if node.random_order:
            state.chance.shuffle(found)
            found.reverse()
        elif asks_order and len(found) > 1:
            _stack(state, None, tuple([piece.ref for piece in found]), (), to, label)
            return
        if shuffled:
            # TEXT-18: the deck that the text means is shuffled even if no card goes in.
            meant = [player for side in sides for player in side(state, scope)] if players is None else []
            if players is not None and not found:
                meant = list(players(state, scope))
            decks = dict.fromkeys(meant, source)
            for piece in found:
                if "discard" not in (source, decks.get(piece.owner)):
                    decks[piece.owner] = state.locations[piece.card][0]
                decks.setdefault(piece.owner, source)
            decks = decks or {player: source}
            if "shuffle" in state.index.restricted or "shuffle" in state.index.replacements:
                for owner in reversed(decks):
                    refs = tuple([piece.ref for piece in found if piece.owner == owner])
                    state.push(_propose_shuffling_in, owner, decks[owner], refs, to, label)
                return
            state.push_all(*[later(shuffle_deck, owner, origin) for owner, origin in decks.items()])
        relocate(state, found, to, label)
        if node.random_order and len(found) > 1:
            lose_track(state, EVERYONE, [piece.card for piece in found])

    return on_cards(node, act)


def _sides_meant(cards: fx.Cards) -> list[fx.Player]:
    """Whose cards a description takes in, whether or not there are any."""
    match cards:
        case fx.Together():
            return [player for part in cards.parts for player in _sides_meant(part)]
        case fx.Top(zone=fx.Zone(player=fx.Player() as player)):
            return [player]
        case fx.Pick(among=fx.Each() as among):
            return [player for player in _sides_meant(among) if player != fx.EachPlayer()]
        case fx.Each(among=None, zones=()):
            return [test.player for test in cards.where if isinstance(test, fx.ControlledBy)] or [
                fx.EachPlayer()
            ]
    return []


@task("stack")
def _stack(
    state: State,
    option: Option | None,
    left: tuple[int, ...],
    order: tuple[int, ...],
    to: Destination,
    label: int | None,
) -> None:
    """Ask which card goes onto a deck next. They move together, once all have their places."""
    if option is not None:
        order += (chosen(state, option).ref,)
    pieces = [state.pieces[ref] for ref in left if ref not in order]
    owners = [piece.owner for piece in pieces]
    rivals = [
        piece for piece in pieces if owners.count(piece.owner) > 1 and can_see(state, state.active, piece)
    ]
    if rivals:
        ask(state, "card", "put", card_options(rivals), awaiting(_stack, left, order, to, label))
    else:
        relocate(state, [*(state.pieces[ref] for ref in order), *pieces], to, label)


@task("propose_shuffling_in")
def _propose_shuffling_in(
    state: State,
    player: int,
    origin: Area | Literal[""],
    refs: tuple[int, ...],
    to: Destination,
    label: int | None,
) -> None:
    """Cards go into a deck only if it can be shuffled. "The discard pile" is all of that (DRAW-3)."""
    in_part = origin == "discard" and any(piece.ref not in refs for piece in state.seats[player].discard)
    if may_shuffle(
        state, player, "" if in_part else origin, later(_shuffle_in, player, origin, refs, to, label)
    ):
        _shuffle_in(state, player, origin, refs, to, label)


@task("shuffle_in")
def _shuffle_in(
    state: State,
    player: int,
    origin: Area | Literal[""],
    refs: tuple[int, ...],
    to: Destination,
    label: int | None,
) -> None:
    state.push(shuffle_deck, player, origin)
    relocate(state, [state.pieces[ref] for ref in refs], to, label)


@action_of.register(fx.Shuffle)
def _shuffle_verb(node: fx.Shuffle) -> Action:
    def act(state: State, scope: Scope, player: int) -> None:
        if may_shuffle(state, player):
            shuffle_deck(state, player)

    return by_players(node, act)


@action_of.register(fx.SwapPiles)
def _swap_piles(node: fx.SwapPiles) -> Action:
    first, second = node.first.pile, node.second.pile
    if first not in PLAYERS_PILES or second not in PLAYERS_PILES:
        raise UnsupportedError("only a player's piles can be swapped")
    owners = players_of(node.first.player or node.player)
    facing = -1 if {first, second} == {"deck", "discard"} else 1  # SWAP-4: each is turned over as a block

    def act(state: State, scope: Scope) -> None:
        for player in owners(state, scope):
            candidate, other = state.seats[player].pile(first), state.seats[player].pile(second)
            learn(
                state,
                EVERYONE,
                [piece.card for piece in state.seats[player].discard if "discard" in (first, second)],
            )
            candidate[:], other[:] = other[::facing], candidate[::facing]
            for name, pile in ((first, candidate), (second, other)):
                state.locations.update(dict.fromkeys([piece.card for piece in pile], (name, player)))
            state.dirty |= PILES

    return act
