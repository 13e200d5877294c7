"""Verbs about æmber, counters and damage."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import ask, card_options, chosen, credit, expect, number
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import BORROWED, NOBODY, Hit, Scope
from keyforge_rules.engine.core.state import POOLS, State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.interpreter.choices import allot
from keyforge_rules.engine.interpreter.operands import amounts_for, by_players, on_cards
from keyforge_rules.engine.interpreter.steps import Action, action_of
from keyforge_rules.engine.procedures import amber
from keyforge_rules.engine.procedures.damage import add_pending, armor_left, heal
from keyforge_rules.engine.procedures.marks import add_counters
from keyforge_rules.engine.queries.amounts import share_of
from keyforge_rules.engine.queries.compilers import UnsupportedError, cards_of, players_of, refers_to
from keyforge_rules.engine.queries.players import with_player
from keyforge_rules.engine.queries.selectors import member_label, with_card


@action_of.register(fx.Gain, fx.Lose, fx.Steal, fx.Pay)
def _pool_verb(node: fx.AmountVerb) -> Action:
    share, label = share_of(node.amount), node.label

    def act(g: State, s: Scope, player: int) -> None:
        amount = share(g, s, g.seats[1 - player if isinstance(node, fx.Steal) else player].amber)
        expect(g, label, amount)
        match node:
            case fx.Gain():
                amber.gain(g, player, amount, "ability", NOBODY, label)
            case fx.Steal():
                amber.steal(g, player, amount, "ability", label)
            case fx.Lose():
                amber.lose(g, player, amount, label)
            case _:
                amber.pay(g, player, amount, label)

    return by_players(node, act)


@action_of.register(fx.Capture)
def _capture(node: fx.Capture) -> Action:
    cards, share, label = cards_of(node.cards), share_of(node.amount), node.label
    sources, member = None if node.source is None else players_of(node.source), member_label(node.cards)
    member = member if refers_to(node.amount, member) or refers_to(node.source, member) else None
    by_itself = node.cards == fx.THIS

    def victims(g: State, s: Scope, piece: Piece) -> Sequence[int]:
        if sources is not None:
            return sources(g, s)
        replacing = g.run.replacing
        if replacing is not None and replacing.act in ("gain", "add to pool", "steal", "capture", "lose"):
            return (replacing.victim,)
        return (1 - (s.you if piece.ref in s[BORROWED].cards else piece.controller),)

    def act(g: State, s: Scope) -> None:
        if by_itself and _is_reference(g, s.this) and (line := g.seats[s.you].line):
            # AMBER-3: a reference card can hold no æmber, so a friendly creature captures for it.
            pools = [(v, 0 if v == NOBODY else g.seats[v].amber) for v in victims(g, s, line[0])]
            wanted = tuple([(victim, share(g, s, pool)) for victim, pool in pools])
            expect(g, label, sum(amount for _, amount in wanted))
            ask(g, "card", "capture", card_options(line), _capture_onto, wanted, label)
            return
        claims: dict[int, dict[int, int]] = {}
        for piece in cards(g, s):
            own = with_card(s, member, piece)
            for victim in victims(g, own, piece) if piece.live else ():
                pool = 0 if victim == NOBODY else g.seats[victim].amber
                claims.setdefault(victim, {})[piece.ref] = share(g, own, pool)
        if node.any_mix and len(claims) == 2:
            expect(g, label, sum(claims[0].values()))
            g.push(*[(_mix_capture, ref, amount, label) for ref, amount in claims[0].items()])
            return
        totals = {victim: (max if node.divided else sum)(room.values()) for victim, room in claims.items()}
        expect(g, label, sum(totals.values()))
        g.push(
            *[
                (_share_capture, victim, tuple(claims[victim].items()), totals[victim], label)
                for victim in claims
            ]
        )

    return act


def _is_reference(g: State, ref: int) -> bool:
    return ref != NOBODY and g.places[g.pieces[ref].card][0] == "reference"


@task
def _capture_onto(g: State, option: Option, wanted: tuple[tuple[int, int], ...], label: int | None) -> None:
    ref = chosen(g, option).ref
    g.push(*[(_share_capture, victim, ((ref, amount),), amount, label) for victim, amount in wanted])


@task
def _share_capture(
    g: State, victim: int, room: tuple[tuple[int, int], ...], wanted: int, label: int | None
) -> None:
    """Where there is too little for all, the active player allots it (TEXT-11)."""
    amount = wanted if victim == NOBODY else min(wanted, g.seats[victim].amber)
    allot(g, "capture", dict(room), amount, _capture_shares, victim, label)


@task
def _capture_shares(g: State, shares: tuple[int, ...], victim: int, label: int | None) -> None:
    for ref, amount in Counter(shares).items():
        amber.capture(g, ref, amount, victim, "ability", label)


@task
def _mix_capture(g: State, ref: int, amount: int, label: int | None) -> None:
    own, other = (g.seats[player].amber for player in (g.scope.you, 1 - g.scope.you))
    amount = min(amount, own + other)
    options = [Option("number", None, mine) for mine in range(max(amount - other, 0), min(own, amount) + 1)]
    ask(g, "number", "capture from your own pool", options, _capture_mixed, ref, amount, label)


@task
def _capture_mixed(g: State, option: Option, ref: int, amount: int, label: int | None) -> None:
    amber.capture(g, ref, number(option), g.scope.you, "ability", label)
    amber.capture(g, ref, amount - number(option), 1 - g.scope.you, "ability", label)


@action_of.register(fx.Exalt)
def _exalt(node: fx.Exalt) -> Action:
    shares = amounts_for(node.cards, node.amount)

    def act(g: State, s: Scope, player: int) -> None:
        found = shares(g, s)
        expect(g, node.label, sum(amount for _, amount in found))
        for piece, amount in found:
            for _ in range(min(amount, 1000)):
                amber.exalt(g, player, piece, node.label)

    return by_players(node, act)


@action_of.register(fx.AddCounters)
def _add_counters(node: fx.AddCounters) -> Action:
    shares = amounts_for(node.cards, node.amount, lambda g, piece: piece.count(node.counter))

    def act(g: State, s: Scope) -> None:
        room = {piece.ref: amount for piece, amount in shares(g, s)}
        total = max(room.values(), default=0) if node.divided else sum(room.values())
        expect(g, node.label, total)
        if node.divided:
            allot(g, f"add {node.counter}", room, total, _place_counters, node.counter, node.label)
            return
        for ref, amount in room.items():
            add_counters(g, g.pieces[ref], node.counter, amount)
            credit(g, node.label, amount, ref)

    return act


@task
def _place_counters(g: State, shares: tuple[int, ...], counter: str, label: int | None) -> None:
    for ref, amount in Counter(shares).items():
        if g.pieces[ref].live:
            add_counters(g, g.pieces[ref], counter, amount)
            credit(g, label, amount, ref)


def _take_off(g: State, piece: Piece, counter: str | None, amount: int) -> dict[str, int]:
    """Remove up to so many of a counter; with no kind named, of every kind that is not æmber or damage."""
    taken = {}
    for name in [counter] if counter is not None else [*piece.counters, "ward"]:
        taken[name] = min(amount, piece.count(name))
        amount -= taken[name]
        add_counters(g, piece, name, -taken[name])
    if counter is None and amount > 0:
        piece.stunned = piece.enraged = False
    return taken


def _holds(piece: Piece, counter: str | None) -> int:
    if counter is not None:
        return piece.count(counter)
    return sum(piece.counters.values()) + piece.warded + piece.stunned + piece.enraged


@action_of.register(fx.RemoveCounters)
def _remove_counters(node: fx.RemoveCounters) -> Action:
    shares = amounts_for(node.cards, node.amount, lambda g, piece: _holds(piece, node.counter))

    def act(g: State, s: Scope) -> None:
        found = shares(g, s)
        expect(g, node.label, sum(amount for _, amount in found))
        for piece, amount in found:
            if removed := sum(_take_off(g, piece, node.counter, amount).values()):
                credit(g, node.label, removed, piece.ref)

    return act


@action_of.register(fx.MoveCounters)
def _move_counters(node: fx.MoveCounters) -> Action:
    if node.counter != "amber" and not (isinstance(node.source, fx.Cards) and isinstance(node.to, fx.Cards)):
        raise UnsupportedError("only æmber can be in a pool")
    share, member, label = share_of(node.amount), member_label(node.source), node.label
    to_cards = cards_of(node.to) if isinstance(node.to, fx.Cards) else None
    to_pools = players_of(node.to) if isinstance(node.to, fx.Player) else None

    def move(g: State, s: Scope, piece: Piece | None, player: int) -> int:
        """Move from one card, or else from the player's pool. Returns how much was asked for."""
        amount = share(g, s, g.seats[player].amber if piece is None else _holds(piece, node.counter))
        cards = [one for one in to_cards(g, s) if one.live and one is not piece] if to_cards else []
        pools = to_pools(g, s) if to_pools else ()
        if not cards and not pools:
            return amount
        if piece is None:
            taken = {"amber": min(amount, g.seats[player].amber)}
            g.seats[player].amber -= taken["amber"]
            g.dirty |= POOLS
        else:
            taken = _take_off(g, piece, node.counter, amount)
        for counter, count in taken.items():
            if cards:
                add_counters(g, cards[0], counter, count)
            else:
                amber.add_to_pool(g, pools[0], count)
            if count:
                credit(g, label, count, NOBODY if piece is None else piece.ref)
        return amount

    if isinstance(node.source, fx.Cards):
        sources = cards_of(node.source)
        return lambda g, s: expect(
            g,
            label,
            sum([move(g, with_card(s, member, one), one, NOBODY) for one in sources(g, s) if one.live]),
        )
    payers = players_of(node.source)
    return lambda g, s: expect(
        g, label, sum([move(g, with_player(s, member, one), None, one) for one in payers(g, s)])
    )


@action_of.register(fx.Redistribute)
def _redistribute(node: fx.Redistribute) -> Action:
    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        refs = tuple(piece.ref for piece in pieces if piece.live)
        total = sum(g.pieces[ref].count(node.counter) for ref in refs)
        credit(g, node.label, len(pieces))
        allot(
            g, f"redistribute {node.counter}", dict.fromkeys(refs, total), total, _reshare, refs, node.counter
        )

    return on_cards(node, act)


@task
def _reshare(g: State, shares: tuple[int, ...], refs: tuple[int, ...], counter: str) -> None:
    for ref in refs:
        if (piece := g.pieces[ref]).live:
            add_counters(g, piece, counter, shares.count(ref) - piece.count(counter))


@action_of.register(fx.DealDamage)
def _deal_damage(node: fx.DealDamage) -> Action:
    shares, label = amounts_for(node.cards, node.amount), node.label
    splash = None if node.splash is None else share_of(node.splash)
    sources = cards_of(node.source or fx.THIS)
    member = None if node.source is None else member_label(node.source)

    def deal(g: State, s: Scope, source: int) -> None:
        found = shares(g, s)
        expect(g, label, 1 - bool(found), at_least=0)  # it is done once it is aimed, though it lands later
        if node.divided:
            total = max((amount for _, amount in found), default=0)
            even = total // len(found) if found and node.divided == "evenly" else 0
            room = {piece.ref: 1 if node.divided == "evenly" else total for piece, _ in found}
            model = Hit(NOBODY, even, source, "ability", False, node.ignore_armor, label)
            g.tasks.append((_divide_damage, tuple(room.items()), total - even * len(found), model))
            return
        hits = [
            Hit(piece.ref, amount, source, "ability", False, node.ignore_armor, label)
            for piece, amount in found
        ]
        if splash is not None:
            beside = [(hit, neighbor) for hit in hits for neighbor in g.neighbors(g.pieces[hit.target])]
            hits += [hit._replace(target=neighbor.ref, amount=splash(g, s, 0)) for hit, neighbor in beside]
        add_pending(g, hits)

    def act(g: State, s: Scope) -> None:
        if node.source is None:
            deal(g, s, s.this)
            return
        for piece in sources(g, s):
            deal(g, with_card(s, member, piece), piece.ref)

    return act


@task
def _divide_damage(g: State, room: tuple[tuple[int, int], ...], amount: int, model: Hit) -> None:
    allot(g, "deal damage", dict(room), amount, _deal_shares, tuple(dict(room)), model)


@task
def _deal_shares(g: State, shares: tuple[int, ...], refs: tuple[int, ...], model: Hit) -> None:
    add_pending(g, [model._replace(target=ref, amount=model.amount + shares.count(ref)) for ref in refs])


@action_of.register(fx.Heal)
def _heal(node: fx.Heal) -> Action:
    shares = amounts_for(node.cards, node.amount, lambda g, piece: piece.damage)

    def act(g: State, s: Scope, player: int) -> None:
        found = shares(g, s)
        expect(g, node.label, sum(amount for _, amount in found))
        for piece, amount in found:
            heal(g, player, piece, amount, node.label)

    return by_players(node, act)


@action_of.register(fx.LoseArmor)
def _lose_armor(node: fx.LoseArmor) -> Action:
    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            if piece.live and (lost := armor_left(g, piece)):
                g.turn.armor_spent[piece.ref] = piece.look.armor
                credit(g, node.label, lost, piece.ref)

    return on_cards(node, act)
