"""Verbs about æmber, counters and damage."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.asking import ask, card_options, chosen, number
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.progress import Hit
from keyforge_rules.engine.core.records import BORROWED, NOBODY, Happening, Scope
from keyforge_rules.engine.core.reporting import credit, expect, happen_if_noticed
from keyforge_rules.engine.core.rules import Action
from keyforge_rules.engine.core.state import HISTORY, POOLS, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.interpreter.any_counters import counters_on, take_any_counters
from keyforge_rules.engine.interpreter.choices import allot, can_target
from keyforge_rules.engine.interpreter.operands import amounts_for, by_players, on_cards
from keyforge_rules.engine.interpreter.performing import action_of
from keyforge_rules.engine.procedures import amber
from keyforge_rules.engine.procedures.damage import add_pending, heal
from keyforge_rules.engine.procedures.keys import spendable_amber
from keyforge_rules.engine.procedures.statuses import add_counters, place_counters, stays_put
from keyforge_rules.engine.queries.amounts import share_of
from keyforge_rules.engine.queries.compilers import (
    UnsupportedError,
    amount_of,
    cards_of,
    players_of,
    refers_to,
)
from keyforge_rules.engine.queries.players import with_player
from keyforge_rules.engine.queries.selectors import member_label, with_card
from keyforge_rules.engine.queries.totals import armor_left

_MOST_EXALTS: Final = 1000


@action_of.register(fx.Gain, fx.Lose, fx.Steal, fx.Pay)
def _pool_verb(node: fx.AmountVerb) -> Action:
    share, label = share_of(node.amount), node.label
    unit = node.amount.each if isinstance(node.amount, fx.Product) else fx.ONE
    each = amount_of(unit) if isinstance(node.amount, fx.Product | fx.Count) else None  # "for each"

    def act(state: State, scope: Scope, player: int) -> None:
        amount = share(state, scope, state.seats[1 - player if isinstance(node, fx.Steal) else player].amber)
        expect(state, label, amount)
        if each is not None and isinstance(node, fx.Steal) and "steal" in state.index.triggers:
            size = max(each(state, scope), 1)  # TEXT-12: each steal has its own triggers
            rounds = min(amount, state.seats[1 - player].amber + size - 1) // size
            state.push_all(*[later(amber.steal, player, size, "ability", label)] * rounds)
            return
        match node:
            case fx.Gain():
                amber.gain(state, player, amount, "ability", NOBODY, label)
            case fx.Steal():
                amber.steal(state, player, amount, "ability", label)
            case fx.Lose():
                short = amount - state.seats[player].amber
                for piece in spendable_amber(state, player) if node.spending and short > 0 else ():
                    spent = min(short, piece.amber)  # the pool pays first
                    short -= spent
                    add_counters(state, piece, "amber", -spent)
                    credit(state, label, spent)
                amber.lose(state, player, amount, label)
            case _:
                amber.pay(state, player, amount, label)

    return by_players(node, act)


@action_of.register(fx.Capture)
def _capture(node: fx.Capture) -> Action:
    cards, share, label = cards_of(node.cards), share_of(node.amount), node.label
    sources, member = None if node.source is None else players_of(node.source), member_label(node.cards)
    member = member if refers_to(node.amount, member) or refers_to(node.source, member) else None
    by_itself = node.cards == fx.THIS

    def victims(state: State, scope: Scope, piece: Piece) -> Sequence[int]:
        if sources is not None:
            return sources(state, scope)
        replacing = state.resolving.replacing
        if replacing is not None and replacing.act in ("gain", "add to pool", "steal", "capture", "lose"):
            return (replacing.victim,)
        return (1 - (scope.you if piece.ref in scope[BORROWED].cards else piece.controller),)

    def act(state: State, scope: Scope) -> None:
        if by_itself and _is_reference(state, scope.this) and (line := state.seats[scope.you].battleline):
            # AMBER-3: a reference card can hold no æmber, so a friendly creature captures for it.
            pools = [(v, 0 if v == NOBODY else state.seats[v].amber) for v in victims(state, scope, line[0])]
            wanted = tuple([(victim, share(state, scope, pool)) for victim, pool in pools])
            expect(state, label, sum(amount for _, amount in wanted))
            ask(state, "card", "capture", card_options(line), awaiting(_capture_onto, wanted, label))
            return
        claims: dict[int, dict[int, int]] = {}
        for piece in cards(state, scope):
            own = with_card(scope, member, piece)
            for victim in victims(state, own, piece) if piece.live else ():
                pool = 0 if victim == NOBODY else state.seats[victim].amber
                claims.setdefault(victim, {})[piece.ref] = share(state, own, pool)
        if node.any_mix and len(claims) == 2:
            expect(state, label, sum(claims[0].values()))
            state.push_all(*[later(_mix_capture, ref, amount, label) for ref, amount in claims[0].items()])
            return
        totals = {victim: (max if node.divided else sum)(room.values()) for victim, room in claims.items()}
        expect(state, label, sum(totals.values()))
        state.push_all(
            *[
                later(_share_capture, victim, tuple(claims[victim].items()), totals[victim], label)
                for victim in claims
            ]
        )

    return act


def _is_reference(state: State, ref: int) -> bool:
    return ref != NOBODY and state.locations[state.pieces[ref].card][0] == "reference"


@task("capture_onto")
def _capture_onto(
    state: State, option: Option, wanted: tuple[tuple[int, int], ...], label: int | None
) -> None:
    ref = chosen(state, option).ref
    state.push_all(
        *[later(_share_capture, victim, ((ref, amount),), amount, label) for victim, amount in wanted]
    )


@task("share_capture")
def _share_capture(
    state: State, victim: int, room: tuple[tuple[int, int], ...], wanted: int, label: int | None
) -> None:
    """Where there is too little for all, the active player allots it (TEXT-11)."""
    amount = wanted if victim == NOBODY else min(wanted, state.seats[victim].amber)
    allot(state, "capture", dict(room), amount, awaiting(_capture_shares, victim, label))


@task("capture_shares")
def _capture_shares(state: State, shares: tuple[int, ...], victim: int, label: int | None) -> None:
    for ref in dict.fromkeys(shares):
        amber.capture(state, ref, shares.count(ref), victim, "ability", label)


@task("mix_capture")
def _mix_capture(state: State, ref: int, amount: int, label: int | None) -> None:
    own, other = (state.seats[player].amber for player in (state.scope.you, 1 - state.scope.you))
    amount = min(amount, own + other)
    options = [Option("number", None, mine) for mine in range(max(amount - other, 0), min(own, amount) + 1)]
    ask(state, "number", "capture from your own pool", options, awaiting(_capture_mixed, ref, amount, label))


@task("capture_mixed")
def _capture_mixed(state: State, option: Option, ref: int, amount: int, label: int | None) -> None:
    amber.capture(state, ref, number(option), state.scope.you, "ability", label)
    amber.capture(state, ref, amount - number(option), 1 - state.scope.you, "ability", label)


@action_of.register(fx.Exalt)
def _exalt(node: fx.Exalt) -> Action:
    shares = amounts_for(node.cards, node.amount)

    def act(state: State, scope: Scope, player: int) -> None:
        found = shares(state, scope)
        expect(state, node.label, sum(amount for _, amount in found))
        for piece, amount in found:
            for _ in range(min(amount, _MOST_EXALTS)):
                amber.exalt(state, player, piece, node.label)

    return by_players(node, act)


@action_of.register(fx.AddCounters)
def _add_counters(node: fx.AddCounters) -> Action:
    shares = amounts_for(node.cards, node.amount, lambda state, piece: piece.count(node.counter))

    def act(state: State, scope: Scope) -> None:
        room = {piece.ref: amount for piece, amount in shares(state, scope)}
        total = max(room.values(), default=0) if node.divided else sum(room.values())
        expect(state, node.label, total)
        if node.divided:
            allot(
                state, f"add {node.counter}", room, total, awaiting(_place_counters, node.counter, node.label)
            )
            return
        for ref, amount in room.items():
            place_counters(state, state.pieces[ref], node.counter, amount, node.label)

    return act


@task("place_counters")
def _place_counters(state: State, shares: tuple[int, ...], counter: str, label: int | None) -> None:
    for ref, amount in Counter(shares).items():
        place_counters(state, state.pieces[ref], counter, amount, label)


def _holds(piece: Piece, counter: str | None) -> int:
    return sum(counters_on(piece).values()) if counter is None else piece.count(counter)


@action_of.register(fx.RemoveCounters)
def _remove_counters(node: fx.RemoveCounters) -> Action:
    shares = amounts_for(node.cards, node.amount, lambda state, piece: _holds(piece, node.counter))

    def act(state: State, scope: Scope) -> None:
        found = shares(state, scope)
        expect(state, node.label, sum(amount for _, amount in found))
        for piece, amount in found:
            if node.counter is None:
                state.push(take_any_counters, piece.ref, amount, NOBODY, node.label)
            elif count := min(amount, piece.count(node.counter)):
                place_counters(state, piece, node.counter, -count, node.label)

    return act


@action_of.register(fx.MoveCounters)
def _move_counters(node: fx.MoveCounters) -> Action:
    if node.counter != "amber" and not (isinstance(node.source, fx.Cards) and isinstance(node.to, fx.Cards)):
        raise UnsupportedError("only æmber can be in a pool")
    share, member, label = share_of(node.amount), member_label(node.source), node.label
    to_cards = cards_of(node.to) if isinstance(node.to, fx.Cards) else None
    to_pools = players_of(node.to) if isinstance(node.to, fx.Player) else None

    def move(state: State, scope: Scope, piece: Piece | None, player: int) -> int:
        """Move from one card, or else from the player's pool. Returns how much was asked for."""
        amount = share(
            state, scope, state.seats[player].amber if piece is None else _holds(piece, node.counter)
        )
        cards = (
            [other for other in to_cards(state, scope) if other.live and other is not piece]
            if to_cards
            else []
        )
        pools = to_pools(state, scope) if to_pools else ()
        if not (cards or pools) or (node.counter and stays_put(state, node.counter, piece, cards)):
            return amount
        counter = node.counter
        if counter is None:
            assert piece is not None
            state.push(take_any_counters, piece.ref, amount, cards[0].ref, label)
            return amount
        count = min(amount, state.seats[player].amber if piece is None else piece.count(counter))
        if piece is None:
            state.seats[player].amber -= count
            state.dirty |= POOLS
        elif not count:
            return amount
        else:
            add_counters(state, piece, counter, -count)
            if counter == "amber":
                happen_if_noticed(state, Happening("move amber", state.active, piece.ref, amount=count))
        if cards:
            add_counters(state, cards[0], counter, count)
        else:
            amber.add_to_pool(state, pools[0], count)
        if count:
            credit(state, label, count, NOBODY if piece is None else piece.ref)
        return amount

    if isinstance(node.source, fx.Cards):
        sources = cards_of(node.source)
        return lambda state, scope: expect(
            state,
            label,
            sum(
                [
                    move(state, with_card(scope, member, piece), piece, NOBODY)
                    for piece in sources(state, scope)
                    if piece.live
                ]
            ),
        )
    payers = players_of(node.source)
    return lambda state, scope: expect(
        state,
        label,
        sum(
            [move(state, with_player(scope, member, player), None, player) for player in payers(state, scope)]
        ),
    )


@action_of.register(fx.Redistribute)
def _redistribute(node: fx.Redistribute) -> Action:
    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        fixed = [piece for piece in pieces if stays_put(state, node.counter, piece, [piece])]
        refs = tuple(piece.ref for piece in pieces if piece.live and piece not in fixed)
        total = sum(state.pieces[ref].count(node.counter) for ref in refs)
        credit(state, node.label, len(pieces))
        allot(
            state,
            f"redistribute {node.counter}",
            dict.fromkeys(refs, total),
            total,
            awaiting(_reshare, refs, node.counter),
        )

    return on_cards(node, act)


@task("reshare")
def _reshare(state: State, shares: tuple[int, ...], refs: tuple[int, ...], counter: str) -> None:
    for ref in refs:
        if (piece := state.pieces[ref]).live:
            add_counters(state, piece, counter, shares.count(ref) - piece.count(counter))


@action_of.register(fx.DealDamage)
def _deal_damage(node: fx.DealDamage) -> Action:
    shares, label = amounts_for(node.cards, node.amount), node.label
    splash = None if node.splash is None else share_of(node.splash)
    sources = cards_of(node.source or fx.THIS)
    member = None if node.source is None else member_label(node.source)
    passed_on = any(isinstance(part, fx.ThatAmount) for part in node.amount.walk())

    def deal(state: State, scope: Scope, source: int) -> None:
        found = shares(state, scope)
        expect(
            state, label, 1 - bool(found), at_least=0
        )  # it is done once it is aimed, though it lands later
        if node.divided:
            found = [share for share in found if node.divided == "evenly" or can_target(state, share[0])]
            total = max((amount for _, amount in found), default=0)
            even = total // len(found) if found and node.divided == "evenly" else 0
            room = {
                piece.ref: 1 if node.divided == "evenly" else node.most_each or total for piece, _ in found
            }
            model = Hit(
                NOBODY, even, source=source, cause="ability", ignore_armor=node.ignore_armor, label=label
            )
            state.push(_divide_damage, tuple(room.items()), total - even * len(found), model)
            return
        hits = [
            Hit(
                piece.ref, amount, source=source, cause="ability", ignore_armor=node.ignore_armor, label=label
            )
            for piece, amount in found
        ]
        if splash is not None:
            beside = [
                (hit, neighbor) for hit in hits for neighbor in state.neighbors(state.pieces[hit.target])
            ]
            hits += [
                hit._replace(target=neighbor.ref, amount=splash(state, scope, 0), cause="splash")
                for hit, neighbor in beside
            ]
        add_pending(state, hits, passed_on)

    def act(state: State, scope: Scope) -> None:
        if node.source is None:
            deal(state, scope, scope.this)
            return
        for piece in sources(state, scope):
            deal(state, with_card(scope, member, piece), piece.ref)

    return act


@task("divide_damage")
def _divide_damage(state: State, room: tuple[tuple[int, int], ...], amount: int, model: Hit) -> None:
    allot(state, "deal damage", dict(room), amount, awaiting(_deal_shares, tuple(dict(room)), model))


@task("deal_shares")
def _deal_shares(state: State, shares: tuple[int, ...], refs: tuple[int, ...], model: Hit) -> None:
    add_pending(state, [model._replace(target=ref, amount=model.amount + shares.count(ref)) for ref in refs])


@action_of.register(fx.Heal)
def _heal(node: fx.Heal) -> Action:
    shares = amounts_for(node.cards, node.amount, lambda state, piece: piece.damage)

    def act(state: State, scope: Scope, player: int) -> None:
        found = shares(state, scope)
        expect(state, node.label, sum(amount for _, amount in found))
        for piece, amount in found:
            heal(state, player, piece, amount, node.label)

    return by_players(node, act)


@action_of.register(fx.LoseArmor)
def _lose_armor(node: fx.LoseArmor) -> Action:
    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if piece.live and (lost := armor_left(state, piece)):
                state.turn.armor_spent[piece.ref] = piece.current.armor
                state.dirty |= HISTORY
                credit(state, node.label, lost, piece.ref)

    return on_cards(node, act)
