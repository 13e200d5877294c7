"""Verbs that run the procedures of a turn: playing, using, forging, and changing the turn itself."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import ask, credit, expect, number
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Scope
from keyforge_rules.engine.core.state import TIME, State, task
from keyforge_rules.engine.decisions import Option
from keyforge_rules.engine.interpreter.choices import one_at_a_time
from keyforge_rules.engine.interpreter.operands import by_players, on_cards, spot_of
from keyforge_rules.engine.interpreter.steps import Action, action_of
from keyforge_rules.engine.procedures.hands import change_chains
from keyforge_rules.engine.procedures.icons import resolve_icon, resolve_icons
from keyforge_rules.engine.procedures.keys import Price, forge, unforge
from keyforge_rules.engine.procedures.playing import Manner, faces_to_play, play
from keyforge_rules.engine.procedures.references import fulfill, raise_tide
from keyforge_rules.engine.procedures.using import Usage, order_use
from keyforge_rules.engine.procedures.windows import resolve_one_of
from keyforge_rules.engine.procedures.zones import held_back, locate_all
from keyforge_rules.engine.queries.compilers import amount_of, cards_of, values_of

_ZERO = fx.Number(value=0)


@action_of.register(fx.Play)
def _play(node: fx.Play) -> Action:
    spot, on = spot_of(node.place), None if node.on is None else cards_of(node.on)
    free_choice = isinstance(node.cards, fx.Pick) and not node.cards.random

    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        hosts = None if on is None else tuple(piece.ref for piece in on(g, s))
        manner = Manner(player, "ability", spot(g, s), node.states, hosts, node.label)
        found = [piece for piece in locate_all(g, pieces) if not piece.live]
        g.seen = g.seen.union([piece.card for piece in found])
        together = tuple([piece.card for piece in found])
        one_at_a_time(g, node.cards, "play", found, (_order_play, manner, together, free_choice))

    return on_cards(node, act)


@task
def _order_play(g: State, ref: int, manner: Manner, together: tuple[int, ...], free_choice: bool) -> None:
    piece = g.pieces[ref]
    pile = g.places[piece.card][0]
    if pile in ("play", "half", "limbo"):
        return
    if piece.base.card.half and not (free_choice and pile == "hand"):  # GIANT-3
        halves = {
            g.pieces[card].base.card.half for card in together if g.pieces[card].base.name == piece.base.name
        }
        if len(halves) < 2:
            return
    faces = faces_to_play(g, piece, manner)
    options = [
        Option("attach" if face.look.type == "upgrade" else "play", piece.handle, face.ref) for face in faces
    ]
    if options:
        ask(g, "option", "play", options, _play_face, manner, source=ref)


@task
def _play_face(g: State, option: Option, manner: Manner) -> None:
    ref = number(option)
    if not held_back(g, g.current(g.pieces[ref].card), (play, ref, manner)):
        play(g, ref, manner)


@action_of.register(fx.Use)
def _use(node: fx.Use) -> Action:
    against = None if node.against is None else cards_of(node.against)

    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        targets = None if against is None else tuple(piece.ref for piece in against(g, s))
        usage = Usage(player, "ability", targets, node.ignoring, node.label)
        usable = [
            piece for piece in pieces if piece.live and (node.as_if_yours or piece.controller == player)
        ]
        one_at_a_time(g, node.cards, node.to or "use", usable, (order_use, node.to, usage))

    return on_cards(node, act)


@action_of.register(fx.ResolveAbility)
def _resolve_ability(node: fx.ResolveAbility) -> Action:
    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        able = [piece for piece in pieces if node.timing in piece.look.timed]
        for piece in able:
            credit(g, node.label, 1, piece.ref)
        one_at_a_time(g, node.cards, "resolve", able, (resolve_one_of, node.timing, player))

    return on_cards(node, act)


@action_of.register(fx.ResolveIcons)
def _resolve_icons(node: fx.ResolveIcons) -> Action:
    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in reversed(pieces):
            credit(g, node.label, 1, piece.ref)
            resolve_icons(g, player, piece.card if piece.token and piece.gone else piece.ref)

    return on_cards(node, act)


@action_of.register(fx.ResolveAsIcon)
def _resolve_as_icon(node: fx.ResolveAsIcon) -> Action:
    def act(g: State, s: Scope, player: int) -> None:
        replacing = g.run.replacing
        g.tasks.append((resolve_icon, player, s.this if replacing is None else replacing.card, node.icon))

    return by_players(node, act)


@action_of.register(fx.Forge)
def _forge(node: fx.Forge) -> Action:
    extra, reduction = amount_of(node.extra or _ZERO), amount_of(node.reduction or _ZERO)

    def act(g: State, s: Scope, player: int) -> None:
        expect(g, node.label, 1)
        price = Price(extra(g, s) - reduction(g, s), node.least, node.free)
        g.tasks.append((forge, player, "ability", price, node.color, node.label))

    return by_players(node, act)


@action_of.register(fx.Unforge)
def _unforge(node: fx.Unforge) -> Action:
    def act(g: State, s: Scope, player: int) -> None:
        seat = g.seats[player]
        colors = [past.value for past in seat.last_turn if past.act == "forge" and past.player == player]
        expect(g, node.label, 1)
        g.tasks.append((unforge, player, tuple(colors) if node.just_forged else seat.keys, node.label))

    return by_players(node, act)


@action_of.register(fx.GainChains)
def _gain_chains(node: fx.GainChains) -> Action:
    amount = amount_of(node.amount)

    def act(g: State, s: Scope, player: int) -> None:
        expect(g, node.label, abs(amount(g, s)))
        credit(g, node.label, change_chains(g, player, amount(g, s)))

    return by_players(node, act)


@action_of.register(fx.RaiseTide)
def _raise_tide(node: fx.RaiseTide) -> Action:
    def act(g: State, s: Scope, player: int) -> None:
        expect(g, node.label, 1)
        raise_tide(g, player, node.label)

    return by_players(node, act)


@action_of.register(fx.ResetTide)
def _reset_tide(node: fx.ResetTide) -> Action:
    def act(g: State, s: Scope) -> None:
        g.tide = NOBODY
        g.dirty |= TIME

    return act


@action_of.register(fx.ActivateHouse)
def _activate_house(node: fx.ActivateHouse) -> Action:
    houses = values_of(node.houses)

    def act(g: State, s: Scope) -> None:
        if options := [Option("value", None, house) for house in houses(g, s)]:
            ask(g, "value", "choose a house", options, _switch_house)

    return act


@task
def _switch_house(g: State, option: Option) -> None:
    g.house = str(option.value)
    g.dirty |= TIME


@action_of.register(fx.EndTurn)
def _end_turn(node: fx.EndTurn) -> Action:
    return lambda g, s: setattr(g.turn, "over", True)


@action_of.register(fx.ExtraTurn)
def _extra_turn(node: fx.ExtraTurn) -> Action:
    return by_players(node, lambda g, s, player: setattr(g, "extra_turns", (*g.extra_turns, player)))


@action_of.register(fx.Fulfill)
def _fulfill(node: fx.Fulfill) -> Action:
    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        for piece in pieces:
            fulfill(g, piece, node.label)

    return on_cards(node, act)


@action_of.register(fx.Cancel)
def _cancel(node: fx.Cancel) -> Action:
    return lambda g, s: setattr(g, "cancelled", True)


@action_of.register(fx.AimFightDamage)
def _aim(node: fx.AimFightDamage) -> Action:
    def act(g: State, s: Scope, player: int, pieces: Sequence[Piece]) -> None:
        if g.fight is not None:
            g.fight = g.fight._replace(aimed=tuple(piece.ref for piece in pieces))

    return on_cards(node, act)
