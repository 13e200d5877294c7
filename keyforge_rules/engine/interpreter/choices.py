"""Making the choices in an effect: cards, players, values and numbers. Each ends up under its label."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import ask, card_options, chosen, number
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import Outcome, Value
from keyforge_rules.engine.core.state import State, Task, task
from keyforge_rules.engine.decisions import DONE, DecisionKind, Option
from keyforge_rules.engine.interpreter.steps import Chooser, Step, chooser_of
from keyforge_rules.engine.procedures.zones import can_see
from keyforge_rules.engine.queries.amounts import MOST_AMOUNT, share_of
from keyforge_rules.engine.queries.compilers import (
    Query,
    amount_of,
    cards_of,
    condition_of,
    label_of,
    players_of,
    values_of,
)
from keyforge_rules.engine.queries.players import eligible_players
from keyforge_rules.engine.queries.values import ATTRIBUTES, attribute_of, holding


def _decider(g: State, step: Step) -> int:
    """TEXT-3: the active player, unless the text has another player choose."""
    if isinstance(step.node, fx.Choose) and step.node.player != fx.YOU:
        return next(iter(step.subject(g, g.scope)), g.active)
    return g.active


def _bind(g: State, label: int, outcome: Outcome) -> None:
    g.scope = g.scope.binding(label, outcome)


class _Picker:
    """Picks cards one at a time."""

    def __init__(self, node: fx.Pick) -> None:
        self.node, self.label = node, label_of(node)
        self.among = cards_of(node.among)
        self.count = None if node.count is None or node.one_of_each else amount_of(node.count)
        self.provided = None if node.provided is None else condition_of(node.provided)
        self.constrained = bool(node.distinct or node.alike)

    def __call__(self, g: State, step: Step) -> None:
        pieces = self.among(g, g.scope)
        if self.node.fresh:
            earlier = g.scope[-self.label].cards
            pieces = [piece for piece in pieces if piece.ref not in earlier]
        if isinstance(step.node, fx.Destroy):
            pieces = [piece for piece in pieces if not piece.tagged]  # DEST-8
        elif isinstance(step.node, fx.Search):
            g.seen = g.seen.union([piece.card for piece in pieces])
        wanted = len(pieces) if self.count is None else self.count(g, g.scope)
        self.go_on(g, step, pieces, (), wanted)

    def go_on(
        self, g: State, step: Step, pieces: Sequence[Piece], taken: tuple[int, ...], wanted: int
    ) -> None:
        node = self.node
        if self.constrained and taken:
            pieces = [piece for piece in pieces if self._fits(piece, [g.pieces[ref] for ref in taken])]
        refs = tuple([piece.ref for piece in pieces])
        if node.one_of_each and node.distinct:
            pieces = _of_next_value(node.distinct, pieces, [g.pieces[ref] for ref in taken])
        if len(taken) >= wanted or not pieces:
            self.finish(g, taken, wanted)
            return
        player = _decider(g, step)
        optional = (
            node.up_to or (node.count is None and not node.one_of_each) or isinstance(step.node, fx.Search)
        )
        options = (
            []
            if node.random
            else card_options([one for one in pieces if one.live or can_see(g, player, one)])
        )
        if len(options) < len(pieces):
            # INFO-2: among cards that the player may not see, they choose only the pile.
            unseen = [one for one in pieces if node.random or not can_see(g, player, one)]
            piles = dict.fromkeys([g.places[one.card] for one in unseen])
            options += [Option("unseen", None, _pile_name(g, player, pile)) for pile in piles]
        if optional and len(taken) >= node.least:
            options.append(DONE)
        if len(options) == 1 and options[0].action == "unseen":
            _take(g, options[0], step, self.label, refs, taken, wanted)
        else:
            ask(g, "card", step.purpose, options, _take, step, self.label, refs, taken, wanted, player=player)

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

    def finish(self, g: State, taken: tuple[int, ...], wanted: int) -> None:
        node = self.node
        needed = node.least if node.up_to or self.count is None else wanted
        _bind(g, self.label, Outcome(taken, (), (), len(taken), max(needed - len(taken), 0)))
        if self.provided is not None and not self.provided(g, g.scope):
            _bind(g, self.label, Outcome(short=1))
        if node.fresh:
            _bind(g, -self.label, Outcome(g.scope[-self.label].cards + taken))


def _of_next_value(attribute: str, pieces: Sequence[Piece], taken: list[Piece]) -> list[Piece]:
    """For "one of each": the cards of the first value that has no card yet."""
    read = ATTRIBUTES[attribute]
    covered = {value for piece in taken for value in read(piece)}
    value = next((value for piece in pieces for value in read(piece) if value not in covered), None)
    return [piece for piece in pieces if value in read(piece)]


def _pile_name(g: State, player: int, place: tuple[str, int]) -> str:
    pile, at = place
    return pile if pile in ("play", "under", "grafted") else f"{'own' if at == player else 'enemy'} {pile}"


chooser_of.register(fx.Pick)(_Picker)


@task
def _take(
    g: State,
    option: Option,
    step: Step,
    label: int,
    refs: tuple[int, ...],
    taken: tuple[int, ...],
    wanted: int,
) -> None:
    picker = step.choosers[label]
    assert isinstance(picker, _Picker)
    if option.action == "done":
        picker.finish(g, taken, wanted)
        return
    if option.action == "unseen":
        player = _decider(g, step)
        pieces = [g.pieces[ref] for ref in refs]
        there = [one for one in pieces if _pile_name(g, player, g.places[one.card]) == option.value]
        ref = g.chance.pick([one for one in there if picker.node.random or not can_see(g, player, one)]).ref
    else:
        ref = chosen(g, option).ref
    if len(taken) + 1 >= wanted:
        picker.finish(g, (*taken, ref), wanted)
    else:
        picker.go_on(g, step, [g.pieces[other] for other in refs if other != ref], (*taken, ref), wanted)


@chooser_of.register(fx.Ranked)
def _ranked(node: fx.Ranked) -> Chooser:
    among, count, label = cards_of(node.among), amount_of(node.count or fx.ONE), label_of(node)
    sign = -1 if node.end == "most" else 1

    def choose(g: State, step: Step) -> None:
        """TEXT-13."""
        pieces, wanted = (
            sorted(among(g, g.scope), key=lambda piece: sign * piece.look.power),
            count(g, g.scope),
        )
        cut = pieces[min(wanted, len(pieces)) - 1].look.power if pieces and wanted > 0 else None
        sure = tuple(one.ref for one in pieces if cut is not None and sign * one.look.power < sign * cut)
        tied = tuple(one.ref for one in pieces if one.look.power == cut)
        _break_tie(g, None, step, label, sure, tied, wanted)

    return choose


@task
def _break_tie(
    g: State,
    option: Option | None,
    step: Step,
    label: int,
    taken: tuple[int, ...],
    tied: tuple[int, ...],
    wanted: int,
) -> None:
    if option is not None:
        taken += (chosen(g, option).ref,)
        tied = tuple(ref for ref in tied if ref not in taken)
    if tied and len(taken) < wanted:
        options = card_options(g.pieces[ref] for ref in tied)
        ask(g, "card", step.purpose, options, _break_tie, step, label, taken, tied, wanted)
    else:
        _bind(g, label, Outcome(taken, amount=len(taken), short=wanted - len(taken)))


@chooser_of.register(fx.HalfOfLine)
def _half(node: fx.HalfOfLine) -> Chooser:
    players, label = players_of(node.player), label_of(node)

    def choose(g: State, step: Step) -> None:
        _bind(g, label, Outcome())
        g.push(*[(_offer_halves, step, label, player) for player in players(g, g.scope)])

    return choose


@task
def _offer_halves(g: State, step: Step, label: int, player: int) -> None:
    length = len(g.seats[player].line)
    sizes = dict.fromkeys([length // 2, (length + 1) // 2])
    options = [Option(side, None, size) for side in ("left", "right") for size in sizes]
    ask(g, "option", step.purpose, options if length else options[:1], _take_half, label, player)


@task
def _take_half(g: State, option: Option, label: int, player: int) -> None:
    line, size = g.seats[player].line, number(option)
    half = line[:size] if option.action == "left" else line[len(line) - size :]
    _bind(g, label, g.scope[label].plus(Outcome(tuple(piece.ref for piece in half), amount=size)))


@chooser_of.register(fx.PickPlayer)
def _player(node: fx.PickPlayer) -> Chooser:
    players, label = eligible_players(node), label_of(node)

    def choose(g: State, step: Step) -> None:
        _bind(g, label, Outcome(short=1))
        if options := [Option("player", None, player) for player in players(g, g.scope)]:
            ask(g, "player", step.purpose, options, _take_player, label, player=_decider(g, step))

    return choose


@task
def _take_player(g: State, option: Option, label: int) -> None:
    _bind(g, label, Outcome(players=(number(option),)))


@chooser_of.register(fx.PickValue)
def _value(node: fx.PickValue) -> Chooser:
    among, label, attribute = values_of(node.among), label_of(node), attribute_of(node)

    def choose(g: State, step: Step) -> None:
        _bind(g, label, holding(attribute, ()))
        g.push(*[(_offer_values, step, label, tuple(among(g, g.scope)))] * node.count)

    return choose


@task
def _offer_values(g: State, step: Step, label: int, values: tuple[Value, ...]) -> None:
    attribute = g.scope[label].attribute
    kind: DecisionKind = "number" if attribute == "power" else "value"
    if values:
        options = [Option(kind, None, value) for value in values]
        ask(g, kind, f"choose a {attribute}", options, _take_value, label, player=_decider(g, step))
    else:
        _bind(g, label, g.scope[label]._replace(short=1))


@task
def _take_value(g: State, option: Option, label: int) -> None:
    assert option.value is not None
    held = g.scope[label]
    _bind(g, label, holding(held.attribute, (*held.values, option.value)))


@chooser_of.register(fx.UpTo)
def _up_to(node: fx.UpTo) -> Chooser:
    most, label = share_of(node.most), label_of(node)
    of_all = any(isinstance(inner, fx.All) for inner in node.walk())

    def choose(g: State, step: Step) -> None:
        limit = most(g, g.scope, _available(step.node)(g, g.scope) if of_all else 0)
        options = [Option("number", None, amount) for amount in range(min(limit, MOST_AMOUNT), -1, -1)]
        ask(g, "number", step.purpose, options, _take_number, label)

    return choose


@lru_cache(maxsize=256)
def _available(verb: fx.Effect) -> Query[int]:
    """All that a verb could take."""
    source: fx.Holder = fx.YOU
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
        return amount_of(fx.Total(quantity="counters", name=getattr(verb, "counter", "damage"), cards=source))
    assert isinstance(source, fx.Player)
    return amount_of(fx.Held(quantity="amber", player=source))


@task
def _take_number(g: State, option: Option, label: int) -> None:
    _bind(g, label, Outcome(amount=number(option)))


def allot(
    g: State, purpose: str, room: dict[int, int], amount: int, then: Callable[..., None], *more: object
) -> None:
    """Share an amount among cards, up to the `room` of each, a point at a time (TEXT-22).

    Goes on with `then(g, shares, *more)`, where `shares` holds a card's ref once for each point.
    """
    _allot(g, None, purpose, tuple(room.items()), min(amount, MOST_AMOUNT), (), (then, *more))


@task
def _allot(
    g: State,
    option: Option | None,
    purpose: str,
    room: tuple[tuple[int, int], ...],
    amount: int,
    shares: tuple[int, ...],
    then: Task,
) -> None:
    shares += () if option is None else (chosen(g, option).ref,)
    left = {ref: most - shares.count(ref) for ref, most in room if most > shares.count(ref)}
    owed = amount - len(shares)
    if owed > 0 and len(left) > 1 and sum(left.values()) > owed:
        options = card_options(g.pieces[ref] for ref in left)
        ask(g, "card", purpose, options, _allot, purpose, room, amount, shares, then)
        return
    shares += tuple([ref for ref, most in left.items() for _ in range(min(most, owed))])
    then[0](g, shares, *then[1:])


@task
def in_any_order(g: State, option: Option | None, purpose: str, refs: tuple[int, ...], each: Task) -> None:
    """Do `each[0](g, ref, *each[1:])` for the cards one at a time, in the active player's order (TEXT-11)."""
    if option is None and len(refs) > 1 and all(can_see(g, g.active, g.pieces[ref]) for ref in refs):
        ask(
            g, "card", purpose, card_options(g.pieces[ref] for ref in refs), in_any_order, purpose, refs, each
        )
    elif refs:
        first = refs[0] if option is None else chosen(g, option).ref
        rest = tuple(ref for ref in refs if ref != first)
        g.push((each[0], first, *each[1:]), (in_any_order, None, purpose, rest, each))


def one_at_a_time(g: State, node: fx.Cards, purpose: str, pieces: Sequence[Piece], each: Task) -> None:
    """As `in_any_order`, but cards that were picked one by one already have their order."""
    if isinstance(node, fx.Pick) or len(pieces) == 1:
        g.push(*[(each[0], piece.ref, *each[1:]) for piece in pieces])
    else:
        in_any_order(g, None, purpose, tuple([piece.ref for piece in pieces]), each)
