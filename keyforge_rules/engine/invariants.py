"""What must be true of a game whenever it waits for a decision. Each check yields what is wrong.

A fault reads "kind: particulars", so that faults can be grouped.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from keyforge_rules.engine.core.look import Look
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.state import EVERYTHING, UNCHECKED, State
from keyforge_rules.engine.procedures.constants import refresh
from keyforge_rules.engine.procedures.destruction import indestructible
from keyforge_rules.engine.procedures.moves import legal_moves
from keyforge_rules.engine.procedures.zones import PLAYERS_PILES
from keyforge_rules.engine.view import CardView, View, view_of


def recompute(g: State) -> None:
    """Work out the computed values anew, without starting or forgetting anything that follows from them."""
    unchecked, displaced, looping = g.dirty & g.watched, g.displaced, g.looping
    g.modified = tuple([piece.ref for piece in g.in_play if piece.look is not piece.base])
    g.dirty = EVERYTHING
    refresh(g)
    g.dirty, g.displaced, g.looping = UNCHECKED if unchecked else 0, displaced, looping


def between_moves(g: State) -> bool:
    """Whether no ability or procedure is under way."""
    return g.decision is not None and g.decision.kind in ("move", "house")


def faults(g: State) -> Iterator[str]:
    """Everything that is wrong. Some things need hold only between moves."""
    yield from unsoundness(g)
    for player in (0, 1):
        viewed = g if "revealed" in g.index else _secrets_only(g, player)
        yield from _leaks(g, view_of(viewed, player), player)
    if g.decision is not None:
        yield from _bad_options(g)
        yield from _stale_values(g)
    if between_moves(g):
        yield from _unfinished_business(g)


def unsoundness(g: State) -> Iterator[str]:
    """What is wrong whatever the rules and the cards may say, so that no release could have saved it."""
    yield from _strays(g)
    yield from _misplacements(g)
    yield from _negative_counts(g)
    if g.winner is None and (g.decision is None or not g.decision.options or g.decision.player == NOBODY):
        yield f"nobody has won, and nobody has a choice: {g.decision!r}"


def _strays(g: State) -> Iterator[str]:
    """Each piece must be of a card that has a place. Copies of a game share all that are not in play."""
    for piece in g.pieces:
        if piece.card not in g.places or g.pieces[piece.card].card != piece.card:
            yield f"a piece is of no card: {piece!r}"
    live = _live(g)
    standing = {piece for seat in g.seats for piece in seat.line + seat.artifacts}
    if len(live) != len(g.in_play) or {*live} != {*g.in_play} or not standing <= {*live}:
        yield f"the list of cards in play is not the cards that are live: {g.in_play!r}"


def _misplacements(g: State) -> Iterator[str]:
    """Each card must be in exactly one place, and `places` must say which."""
    found: list[tuple[int, tuple[str, int]]] = []
    standing = []
    for player, seat in enumerate(g.seats):
        for place in ((pile, player) for pile in PLAYERS_PILES):
            found += [(piece.ref, place) for piece in seat.pile(place[0])]  # out of play, a ref is its card
        found += [(piece.card, ("reference", player)) for piece in seat.references]
        for piece in seat.line + seat.artifacts:
            standing += [piece, *(g.pieces[ref] for ref in piece.upgrades)] if piece.upgrades else [piece]
            if piece.controller != player and between_moves(g):
                yield f"a card is on the wrong side: {piece!r}"
    found += [(piece.card, ("play", piece.ref)) for piece in standing]
    found += [(piece.half, ("half", piece.ref)) for piece in standing if piece.half != NOBODY]
    for host in (*standing, *g.seats[0].references, *g.seats[1].references):
        for card in host.under:
            found.append((card, ("grafted" if g.places[card][0] == "grafted" else "under", host.ref)))
    places = dict(found)
    if len(places) < len(found):
        ((twice, _),) = Counter(card for card, _ in found).most_common(1)
        yield f"a card is in two places: {g.pieces[twice]!r}"
    for card in () if places == g.places else places.keys() | g.places.keys():
        noted = g.places.get(card, ("play", card))
        # While an ability resolves, a card can be on its way; a replay can leave one out of the game.
        moving = noted[0] in ("limbo", "play") and card not in places and not between_moves(g)
        if places.get(card) != noted and not moving and noted != ("limbo", g.pieces[card].owner):
            yield f"a card noted in {noted[0]} is in {places.get(card, ['no pile'])[0]}: {g.pieces[card]!r}"
    if between_moves(g) and (len(standing) != len(g.in_play) or {*standing} != {*g.in_play}):
        yield "the list of cards in play is not the cards on the table: " + repr(g.in_play)


def _live(g: State) -> list[Piece]:
    return [piece for piece in g.pieces if piece.live]


def _negative_counts(g: State) -> Iterator[str]:
    for player, seat in enumerate(g.seats):
        if min(seat.amber, seat.chains) < 0:
            yield f"a player has a negative count: player {player}"
    for piece in g.in_play:
        if min(piece.damage, piece.amber, piece.look.armor, *piece.counters.values()) < 0:
            yield f"a card has a negative count: {piece!r}"


def _unfinished_business(g: State) -> Iterator[str]:
    for seat in g.seats:
        for piece in seat.line:
            proposal = Happening("destroy", piece.controller, piece.ref, amount=1)
            if piece.damage >= piece.look.power and not indestructible(g, piece, proposal):
                yield f"a creature stands with lethal damage: {piece!r}"
            if piece.tagged:
                yield f"a creature stays tagged for destruction: {piece!r}"
    for name in ("pending", "redirected", "raised", "doomed", "last_words", "standing", "fight"):
        if getattr(g, name):
            yield f"a move has ended with work left in '{name}': {getattr(g, name)!r}"


def _bad_options(g: State) -> Iterator[str]:
    assert g.decision is not None
    options = g.decision.options
    if len(set(options)) < len(options):
        yield f"a decision has an option twice: {g.decision!r}"


def _stale_values(g: State) -> Iterator[str]:
    """What was kept up incrementally must equal a recomputation from the printed faces."""
    fresh = g.copy()
    for piece in fresh.in_play:
        piece.look = piece.base
    recompute(fresh)
    for kept, piece in zip(g.in_play, fresh.in_play, strict=True):
        if kept.look is not piece.look and _properties(kept.look) != _properties(piece.look):
            yield f"a card's look is stale: {piece!r}"
    for key in sorted(g.index.keys() | fresh.index.keys()):
        if list(g.index.get(key, ())) != list(fresh.index.get(key, ())):
            yield f"the index of abilities is stale: {key}"
    if g.decision is not None and g.decision.kind == "move" and g.decision.options != legal_moves(fresh):
        yield f"the moves on offer are stale: {g.decision.options!r}"


def _properties(look: Look) -> list[object]:
    return [getattr(look, name) for name in look.__match_args__]


def _secrets_only(g: State, viewer: int) -> State:
    """The game without the cards that hide nothing from the viewer, which are most of the cost of a view."""
    twin = object.__new__(State)
    twin.__dict__ = g.__dict__ | {"seats": tuple(seat.copy(g.pieces) for seat in g.seats), "index": {}}
    for seat in twin.seats:
        seat.discard, seat.purged = [], []
        for row in (seat.line, seat.artifacts, seat.references):
            row[:] = [piece for piece in row if piece.controller != viewer and (piece.token or piece.under)]
    twin.seats[viewer].hand, twin.seats[viewer].archives = [], []
    return twin


def _leaks(g: State, view: View, player: int) -> Iterator[str]:
    """INFO-1, stated again without the engine's own test of who sees what."""
    shown = set(g.faceup) | (set(g.seen) if player == g.active else set())
    for rule, scope in g.index.get("revealed", ()):
        if bound := rule.on(g, scope):
            shown.update(piece.card for piece in rule.cards(g, bound))
    secret: list[CardView | None] = []
    for owner, side in enumerate(view.sides):
        secret += side.deck if owner == player else side.deck + side.hand + side.archives
        for card in side.battleline + side.artifacts + side.references:
            if card.controller != player:
                secret += card.under
                if card.hidden is not None:
                    yield f"a view shows the face of an enemy token: {card!r}"
    yield from (f"a view shows a hidden card: {card!r}" for card in secret if card and card.id not in shown)
    if g.decision is not None and g.decision.player == player:
        for option in g.decision.options:
            piece = None if option.card is None else g.pieces[option.card.id]
            if piece is not None and piece.ref == piece.card and piece.card not in shown:
                pile, at = g.places[piece.card]
                if pile == "deck" or (pile in ("hand", "archives") and at != player):
                    yield f"the decision '{g.decision.purpose}' shows a hidden card: {piece!r}"
