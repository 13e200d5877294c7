"""Verbs that run the procedures of a turn: playing, using, forging, and changing the turn itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.asking import ask, number
from keyforge_rules.engine.core.log import log_event
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Happening, Scope
from keyforge_rules.engine.core.reporting import credit, expect, happen_if_noticed
from keyforge_rules.engine.core.rules import Action
from keyforge_rules.engine.core.state import POOLS, TIME, State
from keyforge_rules.engine.core.tasks import awaiting, later, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.interpreter.choices import one_at_a_time, picks_upgrades
from keyforge_rules.engine.interpreter.operands import by_players, on_cards, spot_of
from keyforge_rules.engine.interpreter.performing import action_of
from keyforge_rules.engine.procedures.allowances import spend_allowance
from keyforge_rules.engine.procedures.hands import change_chains
from keyforge_rules.engine.procedures.icons import resolve_icon, resolve_icons
from keyforge_rules.engine.procedures.keys import Price, forge, unforge
from keyforge_rules.engine.procedures.playing import Manner, faces_to_play, play
from keyforge_rules.engine.procedures.tide_and_prophecies import fulfill, raise_tide
from keyforge_rules.engine.procedures.using import Usage, order_use
from keyforge_rules.engine.procedures.windows import resolve_one_of
from keyforge_rules.engine.procedures.zones import held_back, locate_all
from keyforge_rules.engine.queries.compilers import amount_of, cards_of, values_of

_ZERO: Final = fx.Number(value=0)

_MOST_THROWS: Final = 100


@action_of.register(fx.Play)
def _play(node: fx.Play) -> Action:
    spot, on = spot_of(node.place), None if node.on is None else cards_of(node.on)
    as_upgrades = picks_upgrades(node.cards)
    free_choice = isinstance(node.cards, fx.Pick) and not node.cards.random

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        hosts = None if on is None else tuple(piece.ref for piece in on(state, scope))
        manner = Manner(player, "ability", spot(state, scope), node.states, hosts, node.label)
        found = [piece for piece in locate_all(state, pieces) if not piece.live]
        if as_upgrades and hosts is None:  # PLAY-8
            manner = replace(manner, hosts=tuple([piece.ref for piece in state.in_play]))
        state.seen = state.seen.union([piece.card for piece in found])
        together = tuple([piece.card for piece in found])
        one_at_a_time(state, node.cards, "play", found, awaiting(_order_play, manner, together, free_choice))

    return on_cards(node, act)


@task("order_play")
def _order_play(state: State, ref: int, manner: Manner, together: tuple[int, ...], free_choice: bool) -> None:
    piece = state.pieces[ref]
    pile = state.locations[piece.card][0]
    if pile in ("play", "half", "limbo"):
        return
    if piece.base.card.half and not (free_choice and pile == "hand"):  # GIANT-3
        halves = {
            state.pieces[card].base.card.half
            for card in together
            if state.pieces[card].base.name == piece.base.name
        }
        if len(halves) < 2:
            return
    faces = faces_to_play(state, piece, manner)
    options = [
        Option("attach" if face.current.type == "upgrade" else "play", piece.handle, face.ref)
        for face in faces
    ]
    if options:
        ask(state, "option", "play", options, awaiting(_play_face, manner), source=ref)


@task("play_face")
def _play_face(state: State, option: Option, manner: Manner) -> None:
    ref = number(option)
    if not held_back(state, state.piece_of(state.pieces[ref].card), later(play, ref, manner)):
        state.push(play, ref, manner)
        if state.index.play_allowances and manner.player == state.active:
            spend_allowance(state, state.pieces[ref], "play")


@action_of.register(fx.Use)
def _use(node: fx.Use) -> Action:
    against = None if node.against is None else cards_of(node.against)

    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        targets = None if against is None else tuple(piece.ref for piece in against(state, scope))
        usage = Usage(player, "ability", targets, node.ignoring, node.label)
        usable = [
            piece for piece in pieces if piece.live and (node.as_if_yours or piece.controller == player)
        ]
        one_at_a_time(state, node.cards, node.to or "use", usable, awaiting(order_use, node.to, usage))

    return on_cards(node, act)


@action_of.register(fx.ResolveAbility)
def _resolve_ability(node: fx.ResolveAbility) -> Action:
    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        able = [piece for piece in pieces if node.timing in piece.current.timed]
        for piece in able:
            credit(state, node.label, 1, piece.ref)
        one_at_a_time(state, node.cards, "resolve", able, awaiting(resolve_one_of, node.timing, player))

    return on_cards(node, act)


@action_of.register(fx.ResolveIcons)
def _resolve_icons(node: fx.ResolveIcons) -> Action:
    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in reversed(pieces):
            credit(state, node.label, 1, piece.ref)
            ref = piece.card if piece.token and piece.gone else piece.ref
            resolve_icons(state, Happening("play", player, ref, amount=1, cause="ability"))  # ICON-6

    return on_cards(node, act)


@action_of.register(fx.ResolveAsIcon)
def _resolve_as_icon(node: fx.ResolveAsIcon) -> Action:
    def act(state: State, scope: Scope, player: int) -> None:
        replacing = state.resolving.replacing
        state.push(resolve_icon, player, scope.this if replacing is None else replacing.card, node.icon)

    return by_players(node, act)


@action_of.register(fx.Forge)
def _forge(node: fx.Forge) -> Action:
    extra, reduction = amount_of(node.extra or _ZERO), amount_of(node.reduction or _ZERO)

    def act(state: State, scope: Scope, player: int) -> None:
        expect(state, node.label, 1)
        price = Price(extra(state, scope) - reduction(state, scope), node.least, node.free)
        state.push(forge, player, "ability", price, node.color, node.label)

    return by_players(node, act)


@action_of.register(fx.Unforge)
def _unforge(node: fx.Unforge) -> Action:
    def act(state: State, scope: Scope, player: int) -> None:
        seat = state.seats[player]
        now, before = (
            [past.value for past in turn if past.act == "forge" and past.player == player]
            for turn in (state.turn.history, seat.last_turn)
        )
        colors = now[-1:] or before
        expect(state, node.label, 1)
        state.push(unforge, player, tuple(colors) if node.just_forged else seat.keys, node.label)

    return by_players(node, act)


@action_of.register(fx.GainChains)
def _gain_chains(node: fx.GainChains) -> Action:
    amount = amount_of(node.amount)

    def act(state: State, scope: Scope, player: int) -> None:
        expect(state, node.label, abs(amount(state, scope)))
        change_chains(state, player, amount(state, scope), node.label)

    return by_players(node, act)


@action_of.register(fx.GainCounters)
def _gain_counters(node: fx.GainCounters) -> Action:
    amount = amount_of(node.amount)

    def act(state: State, scope: Scope, player: int) -> None:
        seat, wanted = state.seats[player], amount(state, scope)
        held = seat.counters.get(node.counter, 0)
        change = max(wanted, -held)
        expect(state, node.label, abs(wanted))
        credit(state, node.label, abs(change))
        if change:
            counters = {**seat.counters, node.counter: held + change}
            seat.counters = {name: count for name, count in counters.items() if count}
            state.dirty |= POOLS
            log_event(state, "player counters", player, amount=change, detail=node.counter)

    return by_players(node, act)


@action_of.register(fx.FlipCoins, fx.RollDice)
def _leave_to_chance(node: fx.FlipCoins | fx.RollDice) -> Action:
    amount = amount_of(node.amount)

    def act(state: State, scope: Scope, player: int) -> None:
        for _ in range(min(amount(state, scope), _MOST_THROWS)):
            if isinstance(node, fx.RollDice):
                result = state.chance.below(node.sides) + 1
                log_event(state, "roll", player, amount=result)
            else:
                result = state.chance.below(2)
                log_event(state, "coin", player, detail="heads" if result else "tails")
            expect(state, node.label, max(result, 1))
            credit(state, node.label, result)
            happen_if_noticed(
                state,
                Happening("roll" if isinstance(node, fx.RollDice) else "flip coin", player, amount=result),
            )

    return by_players(node, act)


@action_of.register(fx.RaiseTide)
def _raise_tide(node: fx.RaiseTide) -> Action:
    def act(state: State, scope: Scope, player: int) -> None:
        expect(state, node.label, 1)
        raise_tide(state, player, node.label)

    return by_players(node, act)


@action_of.register(fx.ResetTide)
def _reset_tide(node: fx.ResetTide) -> Action:
    def act(state: State, scope: Scope) -> None:
        state.tide = NOBODY
        state.dirty |= TIME

    return act


@action_of.register(fx.ActivateHouse)
def _activate_house(node: fx.ActivateHouse) -> Action:
    houses = values_of(node.houses)

    def act(state: State, scope: Scope) -> None:
        if options := [Option("value", None, house) for house in houses(state, scope)]:
            ask(state, "value", "choose a house", options, awaiting(_switch_house))

    return act


@task("switch_house")
def _switch_house(state: State, option: Option) -> None:
    state.house = str(option.value)
    state.dirty |= TIME


@action_of.register(fx.EndTurn)
def _end_turn(node: fx.EndTurn) -> Action:
    def act(state: State, scope: Scope, player: int) -> None:
        if player == state.active or node.player == fx.YOU:  # that stands for "end the turn" too
            state.turn.over = True

    return by_players(node, act)


@action_of.register(fx.ExtraTurn)
def _extra_turn(node: fx.ExtraTurn) -> Action:
    def act(state: State, scope: Scope, player: int) -> None:
        state.extra_turns += (player,)

    return by_players(node, act)


@action_of.register(fx.Win)
def _win(node: fx.Win) -> Action:
    def act(state: State, scope: Scope, player: int) -> None:
        if state.winner is None:
            state.winner = player
            log_event(state, "win", player)

    return by_players(node, act)


@action_of.register(fx.Fulfill)
def _fulfill(node: fx.Fulfill) -> Action:
    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            fulfill(state, piece, node.label)

    return on_cards(node, act)


@action_of.register(fx.Cancel)
def _cancel(node: fx.Cancel) -> Action:
    def act(state: State, scope: Scope) -> None:
        state.cancelled = state.cancelled or state.resolving.replacing is None

    return act


@action_of.register(fx.AimFightDamage)
def _aim(node: fx.AimFightDamage) -> Action:
    def act(state: State, scope: Scope, player: int, pieces: Sequence[Piece]) -> None:
        if state.fight is not None:
            state.fight = state.fight._replace(aimed=tuple(piece.ref for piece in pieces))

    return on_cards(node, act)
