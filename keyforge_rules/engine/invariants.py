"""What must be true of a game whenever it waits for a decision. Each check yields what is wrong.

A fault reads "kind: particulars", so that faults can be grouped.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import fields

from keyforge_rules.engine.core.characteristics import Characteristics
from keyforge_rules.engine.core.index import NO_ABILITIES
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.state import EVERYTHING, UNCHECKED, State
from keyforge_rules.engine.core.terms import PLAYERS_PILES, Location
from keyforge_rules.engine.procedures.constant_abilities import refresh
from keyforge_rules.engine.procedures.destruction import indestructible
from keyforge_rules.engine.procedures.moves import legal_moves
from keyforge_rules.engine.view import CardView, View
from keyforge_rules.engine.viewing import view_of


def recompute(state: State) -> None:
    """Work out the computed values anew, without starting or forgetting anything that follows from them."""
    unchecked, displaced, looping = state.dirty & state.watched, state.displaced, state.looping
    state.modified = {piece.ref: () for piece in state.in_play if piece.current is not piece.base}
    state.dirty, work = EVERYTHING, state.work
    refresh(state)
    state.work = work
    state.dirty, state.displaced, state.looping = UNCHECKED if unchecked else 0, displaced, looping


def between_moves(state: State) -> bool:
    """Whether no ability or procedure is under way."""
    return state.decision is not None and state.decision.kind in ("move", "house")


def faults(state: State) -> Iterator[str]:
    """Everything that is wrong. Some things need hold only between moves."""
    yield from unsoundness(state)
    for player in (0, 1):
        viewed = state if state.index.revealed else _secrets_only(state, player)
        yield from _leaks(state, view_of(viewed, player), player)
    if state.decision is not None:
        yield from _bad_options(state)
        yield from _stale_values(state)
    if between_moves(state):
        yield from _unfinished_business(state)


def glaring_faults(state: State) -> Iterator[str]:
    """Those of the `faults` between moves that take next to no time to find."""
    yield from _negative_counts(state)
    yield from _unfinished_business(state)


def unsoundness(state: State) -> Iterator[str]:
    """What is wrong whatever the rules and the cards may say, so that no release could have saved it."""
    yield from _strays(state)
    yield from _misplacements(state)
    yield from _negative_counts(state)
    if state.winner is None and (
        state.decision is None or not state.decision.options or state.decision.player == NOBODY
    ):
        yield f"nobody has won, and nobody has a choice: {state.decision!r}"


def _strays(state: State) -> Iterator[str]:
    """Each piece must be of a card that has a place. Copies of a game share all that are not in play."""
    for piece in state.pieces:
        if piece.card not in state.locations or state.pieces[piece.card].card != piece.card:
            yield f"a piece is of no card: {piece!r}"
    live = _live(state)
    standing = {piece for seat in state.seats for piece in seat.battleline + seat.artifacts}
    if len(live) != len(state.in_play) or {*live} != {*state.in_play} or not standing <= {*live}:
        yield f"the list of cards in play is not the cards that are live: {state.in_play!r}"


def _misplacements(state: State) -> Iterator[str]:
    """Each card must be in exactly one place, and `places` must say which."""
    found: list[tuple[int, Location]] = []
    standing = []
    for player, seat in enumerate(state.seats):
        for place in ((pile, player) for pile in PLAYERS_PILES):
            found += [(piece.ref, place) for piece in seat.pile(place[0])]  # out of play, a ref is its card
        found += [(piece.card, ("reference", player)) for piece in seat.references]
        for piece in seat.battleline + seat.artifacts:
            standing += [piece, *(state.pieces[ref] for ref in piece.upgrades)] if piece.upgrades else [piece]
            if piece.controller != player and between_moves(state):
                yield f"a card is on the wrong side: {piece!r}"
    found += [(piece.card, ("play", piece.ref)) for piece in standing]
    found += [(piece.half, ("half", piece.ref)) for piece in standing if piece.half != NOBODY]
    for host in (*standing, *state.seats[0].references, *state.seats[1].references):
        for card in host.under:
            found.append((card, ("grafted" if state.locations[card][0] == "grafted" else "under", host.ref)))
    places = dict(found)
    if len(places) < len(found):
        ((twice, _),) = Counter(card for card, _ in found).most_common(1)
        yield f"a card is in two places: {state.pieces[twice]!r}"
    for card in () if places == state.locations else places.keys() | state.locations.keys():
        noted = state.locations.get(card, ("play", card))
        # While an ability resolves, a card can be on its way; a replay can leave one out of the game.
        moving = noted[0] in ("limbo", "play") and card not in places and not between_moves(state)
        if places.get(card) != noted and not moving and noted != ("limbo", state.pieces[card].owner):
            actual = places[card][0] if card in places else "no pile"
            yield f"a card noted in {noted[0]} is in {actual}: {state.pieces[card]!r}"
    if between_moves(state) and (len(standing) != len(state.in_play) or {*standing} != {*state.in_play}):
        yield "the list of cards in play is not the cards on the table: " + repr(state.in_play)


def _live(state: State) -> list[Piece]:
    return [piece for piece in state.pieces if piece.live]


def _negative_counts(state: State) -> Iterator[str]:
    for player, seat in enumerate(state.seats):
        if seat.amber < 0 or seat.chains < 0:
            yield f"a player has a negative count: player {player}"
    for piece in state.in_play:
        counters = min(piece.counters.values()) if piece.counters else 0
        if piece.damage < 0 or piece.amber < 0 or piece.current.armor < 0 or counters < 0:
            yield f"a card has a negative count: {piece!r}"


def _unfinished_business(state: State) -> Iterator[str]:
    for seat in state.seats:
        for piece in seat.battleline:
            if piece.damage >= piece.current.power and not indestructible(
                state, piece, Happening("destroy", piece.controller, piece.ref, amount=1)
            ):
                yield f"a creature stands with lethal damage: {piece!r}"
            if piece.tagged:
                yield f"a creature stays tagged for destruction: {piece!r}"
    left = (
        state.pending_damage,
        state.redirected_damage,
        state.raised,
        state.doomed,
        state.doomed_by,
        state.destroyed_abilities,
        state.standing,
        state.fight,
    )
    for work in filter(None, left):
        yield f"a move has ended with work left: {work!r}"


def _bad_options(state: State) -> Iterator[str]:
    assert state.decision is not None
    options = state.decision.options
    if len(set(options)) < len(options):
        yield f"a decision has an option twice: {state.decision!r}"


def _stale_values(state: State) -> Iterator[str]:
    """What was kept up incrementally must equal a recomputation from the printed faces."""
    fresh = state.copy()
    for piece in fresh.in_play:
        piece.current, piece.moves = piece.base, ()
    recompute(fresh)
    for kept, piece in zip(state.in_play, fresh.in_play, strict=True):
        if kept.current is not piece.current and _properties(kept.current) != _properties(piece.current):
            yield f"a set of characteristics is stale: {piece!r}"
    if state.index.entries != fresh.index.entries:
        yield f"the index of abilities is stale: {[rule.node.kind for rule, _ in state.index.entries]}"
    if (
        state.decision is not None
        and state.decision.kind == "move"
        and state.decision.options != legal_moves(fresh)
    ):
        yield f"the moves on offer are stale: {state.decision.options!r}"


def _properties(current: Characteristics) -> list[object]:
    return [getattr(current, field.name) for field in fields(current) if field.init]


def _secrets_only(state: State, viewer: int) -> State:
    """The game without the cards that hide nothing from the viewer, which are most of the cost of a view."""
    twin = state.copy()
    twin.index = NO_ABILITIES
    for seat in twin.seats:
        seat.discard, seat.purged = [], []
        for row in (seat.battleline, seat.artifacts, seat.references):
            row[:] = [piece for piece in row if piece.controller != viewer and (piece.token or piece.under)]
    twin.seats[viewer].hand, twin.seats[viewer].archives = [], []
    return twin


def _leaks(state: State, view: View, player: int) -> Iterator[str]:
    """Hidden cards that a player is shown (INFO-1), found without the engine's own test of who sees what."""
    shown = set(state.faceup) | (set(state.seen) if player == state.active else set())
    for rule, scope in state.index.revealed:
        if bound := rule.on(state, scope):
            shown.update(piece.card for piece in rule.cards(state, bound))
    secret: list[CardView | None] = []
    for owner, side in enumerate(view.sides):
        secret += side.deck if owner == player else side.deck + side.hand + side.archives
        for card in side.battleline + side.artifacts + side.references:
            if card.controller != player:
                secret += card.under
                if card.hidden is not None:
                    yield f"a view shows the face of an enemy token: {card!r}"
    yield from (f"a view shows a hidden card: {card!r}" for card in secret if card and card.id not in shown)
    if state.decision is not None and state.decision.player == player:
        for option in state.decision.options:
            piece = None if option.card is None else state.pieces[option.card.id]
            if piece is not None and piece.ref == piece.card and piece.card not in shown:
                pile, at = state.locations[piece.card]
                if pile == "deck" or (pile in ("hand", "archives") and at != player):
                    yield f"the decision '{state.decision.purpose}' shows a hidden card: {piece!r}"
