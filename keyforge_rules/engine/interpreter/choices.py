"""Making the choices in an effect: cards, players, values and numbers. Each ends up under its label."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.asking import ask, card_options, chosen, number
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Outcome, Value
from keyforge_rules.engine.core.reporting import happen_unlogged
from keyforge_rules.engine.core.rules import Chooser, CompiledEffect, Query
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.core.tasks import Continuation, awaiting, later, task
from keyforge_rules.engine.core.terms import Location
from keyforge_rules.engine.decisions import DONE, Option
from keyforge_rules.engine.interpreter.performing import chooser_of
from keyforge_rules.engine.procedures.interrupts import forbidden, is_barred
from keyforge_rules.engine.procedures.zones import can_see
from keyforge_rules.engine.queries.amounts import MOST_AMOUNT, share_of
from keyforge_rules.engine.queries.compilers import (
    amount_of,
    cards_of,
    condition_of,
    label_of,
    players_of,
    values_of,
)
from keyforge_rules.engine.queries.players import eligible_players
from keyforge_rules.engine.queries.selectors import includes
from keyforge_rules.engine.queries.values import ATTRIBUTES, attribute_of, holding


def _decider(state: State, effect: CompiledEffect) -> int:
    """Who makes a choice: the active player, unless the text has another player choose (TEXT-3)."""
    deciders = () if effect.decider is None else effect.decider(state, state.scope)
    return deciders[0] if deciders else state.active


def _bind(state: State, label: int, outcome: Outcome) -> None:
    state.scope = state.scope.binding(label, outcome)


def can_target(state: State, piece: Piece) -> bool:
    """Whether the resolving ability may choose the card."""
    return not (piece.live and is_barred(state, "target", state.scope.you, piece.ref, state.scope.this))


def searching(state: State, player: int, place: Location) -> Happening:
    """The player's search of one pile."""
    return Happening("search", player, cause="ability", pile=place[0], victim=place[1])


def _may_search(state: State, player: int, piece: Piece) -> bool:
    return not forbidden(state, searching(state, player, state.locations[piece.card]))


def picks_upgrades(cards: fx.Cards) -> bool:
    """Whether it is a choice among the upgrades in some piles."""
    among = cards.among if isinstance(cards, fx.Pick) else None
    return isinstance(among, fx.Each) and bool(among.zones) and fx.OfType(type="upgrade") in among.where


class Picking(NamedTuple):
    """A choice of `wanted` cards for a label of an effect: those `taken`, and the `refs` still on offer."""

    effect: CompiledEffect
    label: int
    refs: tuple[int, ...]
    taken: tuple[int, ...]
    wanted: int


class _Picker:
    """Picks cards one at a time."""

    def __init__(self, node: fx.Pick) -> None:
        self.node, self.label = node, label_of(node)
        self.among = cards_of(node.among)
        self.count = None if node.count is None or node.one_of_each else amount_of(node.count)
        self.provided = None if node.provided is None else condition_of(node.provided)
        self.constrained = bool(node.distinct or node.alike)
        self.optional = node.up_to or (node.count is None and not node.one_of_each)
        self.fresh, self.random, self.least = node.fresh, node.random, node.least
        self.one_of_each = node.distinct if node.one_of_each else None
        filters = node.among.where if isinstance(node.among, fx.Each) and node.count == fx.ONE else ()
        self.by_name = len(filters) == 1 and isinstance(filters[0], fx.Named) and filters[0].name is not None
        self.upgrades = includes(node.among.replace(zones=())) if picks_upgrades(node) else None
        self.piles = cards_of(node.among.replace(where=())) if picks_upgrades(node) else self.among

    def __call__(self, state: State, effect: CompiledEffect) -> None:
        pieces = self.among(state, state.scope)
        if self.by_name and state.scope.giver != NOBODY:  # TEXT-6: in an upgrade's text, the host's own name
            host = state.pieces[state.scope.giver].host
            pieces = [piece for piece in pieces if piece.ref == host] or pieces
        if self.upgrades is not None and effect.purpose == "play":  # PLAY-8
            faces = [state.upgrade_faces.get(piece.card, piece) for piece in self.piles(state, state.scope)]
            pieces = [state.pieces[face.card] for face in faces if self.upgrades(state, state.scope, face)]
        if self.fresh:
            earlier = state.scope[-self.label].cards
            pieces = [piece for piece in pieces if piece.ref not in earlier]
        if "target" in state.index.bans and not self.random:
            pieces = [piece for piece in pieces if can_target(state, piece)]
        if effect.purpose == "destroy":
            pieces = [piece for piece in pieces if not piece.tagged]  # DEST-8
        elif effect.searcher is not None:
            for player in effect.searcher(state, state.scope)[:1] if "search" in state.index.bans else ():
                pieces = [piece for piece in pieces if _may_search(state, player, piece)]
            state.seen = state.seen.union([piece.card for piece in pieces])
        wanted = len(pieces) if self.count is None else self.count(state, state.scope)
        self.go_on(state, effect, pieces, (), wanted)

    def go_on(
        self,
        state: State,
        effect: CompiledEffect,
        pieces: Sequence[Piece],
        taken: tuple[int, ...],
        wanted: int,
    ) -> None:
        """Ask for one more of the cards, or finish."""
        if self.constrained and taken:
            pieces = [piece for piece in pieces if self._fits(piece, [state.pieces[ref] for ref in taken])]
        refs = tuple([piece.ref for piece in pieces])
        if self.one_of_each:
            pieces = _of_next_value(self.one_of_each, pieces, [state.pieces[ref] for ref in taken])
        if len(taken) >= wanted or not pieces:
            self.finish(state, taken, wanted)
            return
        player = _decider(state, effect)
        options: list[Option] = []
        unseen: list[
            Location
        ] = []  # INFO-2: among cards that the player may not see, they choose only the pile
        for piece in pieces:
            if not self.random and (piece.live or can_see(state, player, piece)):
                options.append(piece.options.get("card") or piece.option("card"))
            elif (place := state.locations[piece.card]) not in unseen:
                unseen.append(place)
        for place in unseen:
            options.append(Option("unseen", None, _pile_name(state, player, place)))
        if (self.optional or effect.searcher is not None) and len(taken) >= self.least:
            options.append(DONE)
        picking = Picking(effect, self.label, refs, taken, wanted)
        if len(options) == 1 and options[0].action == "unseen":
            _take(state, options[0], picking)
        else:
            ask(state, "card", effect.purpose, options, awaiting(_take, picking), player=player)

    def _fits(self, piece: Piece, taken: list[Piece]) -> bool:
        node = self.node
        if node.distinct:
            read = ATTRIBUTES[node.distinct]
            if all(any(value in read(other) for other in taken) for value in read(piece)):
                return False
        if node.alike:
            read = ATTRIBUTES[node.alike]
            return any(all(value in read(other) for other in taken) for value in read(piece))
        return True

    def finish(self, state: State, taken: tuple[int, ...], wanted: int) -> None:
        needed = self.least if self.optional or self.count is None else wanted
        _bind(state, self.label, Outcome(taken, amount=len(taken), shortfall=max(needed - len(taken), 0)))
        if self.provided is not None and not self.provided(state, state.scope):
            _bind(state, self.label, Outcome(shortfall=1))
        if self.fresh:
            _bind(state, -self.label, Outcome(state.scope[-self.label].cards + taken))
        if "target" in state.heeded and not self.random:
            for ref in [ref for ref in taken if state.pieces[ref].live]:
                happen_unlogged(
                    state, Happening("target", state.scope.you, ref, state.scope.this, cause="ability")
                )


def _of_next_value(attribute: str, pieces: Sequence[Piece], taken: list[Piece]) -> list[Piece]:
    """For "one of each": the cards of the first value that has no card yet."""
    read = ATTRIBUTES[attribute]
    covered = {value for piece in taken for value in read(piece)}
    value = next((value for piece in pieces for value in read(piece) if value not in covered), None)
    return [piece for piece in pieces if value in read(piece)]


def _pile_name(state: State, player: int, place: tuple[str, int]) -> str:
    pile, at = place
    return pile if pile in ("play", "under", "grafted") else f"{'own' if at == player else 'enemy'} {pile}"


chooser_of.register(fx.Pick)(_Picker)


@task("take")
def _take(state: State, option: Option, picking: Picking) -> None:
    effect, label, refs, taken, wanted = picking
    picker = effect.choosers[label]
    assert isinstance(picker, _Picker)
    if option.action == "done":
        picker.finish(state, taken, wanted)
        return
    if option.action == "unseen":
        player = _decider(state, effect)
        pieces = [state.pieces[ref] for ref in refs]
        there = [
            piece
            for piece in pieces
            if _pile_name(state, player, state.locations[piece.card]) == option.value
        ]
        ref = state.chance.pick(
            [piece for piece in there if picker.random or not can_see(state, player, piece)]
        ).ref
    else:
        ref = chosen(state, option).ref
    if len(taken) + 1 >= wanted:
        picker.finish(state, (*taken, ref), wanted)
    else:
        picker.go_on(
            state, effect, [state.pieces[other] for other in refs if other != ref], (*taken, ref), wanted
        )


@chooser_of.register(fx.Ranked)
def _ranked(node: fx.Ranked) -> Chooser:
    among, count, label = cards_of(node.among), amount_of(node.count or fx.ONE), label_of(node)
    sign = -1 if node.end == "most" else 1

    def choose(state: State, effect: CompiledEffect) -> None:
        """Take the cards that are clearly the most or least powerful, and ask among those tied (TEXT-13)."""
        pieces, wanted = (
            sorted(among(state, state.scope), key=lambda piece: sign * piece.current.power),
            count(state, state.scope),
        )
        cut = pieces[min(wanted, len(pieces)) - 1].current.power if pieces and wanted > 0 else None
        sure = tuple(
            piece.ref for piece in pieces if cut is not None and sign * piece.current.power < sign * cut
        )
        tied = tuple(piece.ref for piece in pieces if piece.current.power == cut)
        _break_tie(state, None, Picking(effect, label, tied, sure, wanted))

    return choose


@task("break_tie")
def _break_tie(state: State, option: Option | None, picking: Picking) -> None:
    effect, label, tied, taken, wanted = picking
    if option is not None:
        taken += (chosen(state, option).ref,)
        tied = tuple(ref for ref in tied if ref not in taken)
    if tied and len(taken) < wanted:
        options = card_options(state.pieces[ref] for ref in tied)
        then = awaiting(_break_tie, Picking(effect, label, tied, taken, wanted))
        ask(state, "card", effect.purpose, options, then, player=_decider(state, effect))
    else:
        _bind(state, label, Outcome(taken, amount=len(taken), shortfall=wanted - len(taken)))


@chooser_of.register(fx.HalfOfLine)
def _half(node: fx.HalfOfLine) -> Chooser:
    players, label = players_of(node.player), label_of(node)

    def choose(state: State, effect: CompiledEffect) -> None:
        _bind(state, label, Outcome())
        state.push_all(
            *[later(_offer_halves, effect, label, player) for player in players(state, state.scope)]
        )

    return choose


@task("offer_halves")
def _offer_halves(state: State, effect: CompiledEffect, label: int, player: int) -> None:
    length = len(state.seats[player].battleline)
    sizes = dict.fromkeys([length // 2, (length + 1) // 2])
    options = [Option(side, None, size) for side in ("left", "right") for size in sizes]
    then = awaiting(_take_half, label, player)
    ask(state, "option", effect.purpose, options if length else options[:1], then)


@task("take_half")
def _take_half(state: State, option: Option, label: int, player: int) -> None:
    line, size = state.seats[player].battleline, number(option)
    half = line[:size] if option.action == "left" else line[len(line) - size :]
    _bind(state, label, state.scope[label].plus(Outcome(tuple(piece.ref for piece in half), amount=size)))


@chooser_of.register(fx.PickPlayer)
def _player(node: fx.PickPlayer) -> Chooser:
    players, label = eligible_players(node), label_of(node)

    def choose(state: State, effect: CompiledEffect) -> None:
        _bind(state, label, Outcome(shortfall=1))
        if options := [Option("player", None, player) for player in players(state, state.scope)]:
            then = awaiting(_take_player, label)
            ask(state, "player", effect.purpose, options, then, player=_decider(state, effect))

    return choose


@task("take_player")
def _take_player(state: State, option: Option, label: int) -> None:
    _bind(state, label, Outcome(players=(number(option),)))


@chooser_of.register(fx.PickValue)
def _value(node: fx.PickValue) -> Chooser:
    among, label, attribute = values_of(node.among), label_of(node), attribute_of(node)

    def choose(state: State, effect: CompiledEffect) -> None:
        _bind(state, label, holding(attribute, ()))
        state.push_all(*[later(_offer_values, effect, label, tuple(among(state, state.scope)))] * node.count)

    return choose


@task("offer_values")
def _offer_values(state: State, effect: CompiledEffect, label: int, values: tuple[Value, ...]) -> None:
    attribute = state.scope[label].attribute
    kind: Literal["number", "value"] = "number" if attribute == "power" else "value"
    if values:
        options = [Option(kind, None, value) for value in values]
        then = awaiting(_take_value, label)
        ask(state, kind, f"choose a {attribute}", options, then, player=_decider(state, effect))
    else:
        _bind(state, label, state.scope[label]._replace(shortfall=1))


@task("take_value")
def _take_value(state: State, option: Option, label: int) -> None:
    assert option.value is not None
    held = state.scope[label]
    _bind(state, label, holding(held.attribute, (*held.values, option.value)))


@chooser_of.register(fx.UpTo)
def _up_to(node: fx.UpTo) -> Chooser:
    most, label = share_of(node.most), label_of(node)
    of_all = any(isinstance(inner, fx.All) for inner in node.walk())

    def choose(state: State, effect: CompiledEffect) -> None:
        limit = most(state, state.scope, _available(effect.node)(state, state.scope) if of_all else 0)
        options = [Option("number", None, amount) for amount in range(min(limit, MOST_AMOUNT), -1, -1)]
        ask(state, "number", effect.purpose, options, awaiting(_take_number, label))

    return choose


@lru_cache(maxsize=256)
def _available(verb: fx.Effect) -> Query[int]:
    """How much æmber, damage or counters there is for a verb to take: what "all" means to it."""
    source: fx.Holder = fx.YOU
    counter = verb.counter if isinstance(verb, fx.MoveCounters | fx.RemoveCounters) else "damage"
    match verb:
        case fx.MoveCounters():
            source = verb.source
        case fx.RemoveCounters() | fx.Heal():
            source = verb.cards
        case fx.Capture():
            source = verb.source or fx.OPPONENT
        case fx.PlayerVerb():
            source = fx.Opponent(of=verb.player) if isinstance(verb, fx.Steal) else verb.player
    if isinstance(source, fx.Cards):
        return amount_of(fx.Total(quantity="counters", name=counter, cards=source))
    assert isinstance(source, fx.Player)
    return amount_of(fx.Held(quantity="amber", player=source))


@task("take_number")
def _take_number(state: State, option: Option, label: int) -> None:
    _bind(state, label, Outcome(amount=number(option)))


class Allotment(NamedTuple):
    """An amount that is being shared among cards: see `allot`."""

    purpose: str
    room: tuple[tuple[int, int], ...]
    amount: int
    shares: tuple[int, ...]
    then: Continuation[tuple[int, ...]]


def allot(
    state: State, purpose: str, room: dict[int, int], amount: int, then: Continuation[tuple[int, ...]]
) -> None:
    """Share an amount among cards, up to the `room` of each, a point at a time (TEXT-22).

    `then` is given the shares: they hold a card's ref once for each point.
    """
    _allot(state, None, Allotment(purpose, tuple(room.items()), min(amount, MOST_AMOUNT), (), then))


@task("allot")
def _allot(state: State, option: Option | None, allotment: Allotment) -> None:
    purpose, room, amount, shares, then = allotment
    shares += () if option is None else (chosen(state, option).ref,)
    left = {ref: most - shares.count(ref) for ref, most in room if most > shares.count(ref)}
    owed = amount - len(shares)
    if owed > 0 and len(left) > 1 and sum(left.values()) > owed:
        options = card_options(state.pieces[ref] for ref in left)
        ask(state, "card", purpose, options, awaiting(_allot, allotment._replace(shares=shares)))
        return
    shares += tuple([ref for ref, most in left.items() for _ in range(min(most, owed))])
    then.run(state, shares)


@task("in_any_order")
def in_any_order(
    state: State, option: Option | None, purpose: str, refs: tuple[int, ...], each: Continuation[int]
) -> None:
    """Do `each` for the cards one at a time, in the active player's order (TEXT-11)."""
    if (
        option is None
        and len(refs) > 1
        and all(can_see(state, state.active, state.pieces[ref]) for ref in refs)
    ):
        then = awaiting(in_any_order, purpose, refs, each)
        ask(state, "card", purpose, card_options(state.pieces[ref] for ref in refs), then)
    elif refs:
        first = refs[0] if option is None else chosen(state, option).ref
        rest = tuple(ref for ref in refs if ref != first)
        state.push_all(each.given(first), later(in_any_order, None, purpose, rest, each))


def one_at_a_time(
    state: State, node: fx.Cards, purpose: str, pieces: Sequence[Piece], each: Continuation[int]
) -> None:
    """As `in_any_order`, but cards that were picked one by one already have their order."""
    if isinstance(node, fx.Pick) or len(pieces) == 1:
        state.push_all(*[each.given(piece.ref) for piece in pieces])
    else:
        in_any_order(state, None, purpose, tuple([piece.ref for piece in pieces]), each)
