"""A COG's own part of the turn: healing, an order card, and the special actions."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tabletop.gears._board import Board, Cog
from tabletop.gears._combat import cog_attacks, discard_one, shots
from tabletop.gears._components import Action
from tabletop.gears._movement import move_cog
from tabletop.gears._objectives import check_objectives
from tabletop.gears._questions import Procedure, ask

HEALING_CARDS = 2
MAX_WEAPONS = 4
AMMO_PICKED_UP = 2
BASIC_USES = {"move": Action(move=2), "attack": Action(attack=0)}


def healing_phase(board: Board, cog: Cog) -> Procedure[None]:
    """Draw up to two cards, within the hand limit."""
    options = {f"draw {count}": count for count in range(min(HEALING_CARDS, board.room_in_hand(cog)), -1, -1)}
    board.draw(cog, (yield from ask(cog.name, "heal", "Draw how many cards?", options)))


def orders_phase(board: Board, cog: Cog) -> Procedure[None]:
    """Play one card: for its own actions, to move two areas, or to attack. Special actions fit in between."""
    if not cog.hand:
        return
    card = yield from _card_to_play(board, cog)
    board.discard(cog, card)
    printed = board.mission.orders[card].actions
    uses = {"resolve": printed} | {use: (action,) for use, action in BASIC_USES.items()}
    question = f"Resolve {card} ({', '.join(map(str, printed))}), move 2, or attack?"
    use = yield from ask(cog.name, "use", question, {use: use for use in uses})
    board.log.append(f"{cog.name} plays {card}{'' if use == 'resolve' else f' to {use}'}.")
    for action in uses[use]:
        yield from _special_actions(board, cog)
        if use != "resolve" or (yield from _agrees(cog, action)):
            yield from _act(board, cog, action)
    yield from _special_actions(board, cog)


def _card_to_play(board: Board, cog: Cog) -> Procedure[str]:
    """The card that the player picks, perhaps after throwing weapons away."""
    while True:
        options = {f"play {card}": (card, False) for card in cog.hand}
        options |= {f"throw away {weapon}": (weapon, True) for weapon in cog.weapons}
        name, is_weapon = yield from ask(cog.name, "order", "Play which order card?", options)
        if not is_weapon:
            return name
        _throw_away(board, cog, name)


def _agrees(cog: Cog, action: Action) -> Procedure[bool]:
    return ask(cog.name, "action", f"The next action: {action}.", {"do it": True, "skip it": False})


def _act(board: Board, cog: Cog, action: Action) -> Procedure[None]:
    if action.chosen:
        near = {other.name: other for other in board.standing if other.area == cog.area}
        cog = yield from ask(cog.name, "cog", f"Who is it for: {action}?", near)
    if action.move:
        yield from move_cog(board, cog, action.move)
    elif action.draw:
        board.draw(cog, action.draw)
    elif action.ammo and cog.weapons:
        weapon = yield from ask(cog.name, "weapon", "Ammo for which weapon?", {w: w for w in cog.weapons})
        cog.weapons[weapon] += action.ammo
        board.log.append(f"{cog.name} gains {action.ammo} ammo for the {weapon}.")
    elif action.attack is not None:
        if not shots(board, cog, board.locusts):
            board.log.append(f"{cog.name} has no shot.")
        yield from cog_attacks(board, cog, board.locusts, action.attack)
    yield from check_objectives(board)


def _special_actions(board: Board, cog: Cog) -> Procedure[None]:
    """Offer the three special actions. Each costs a card, and can be done once a turn."""
    while cog.hand:
        offers: dict[str, tuple[str, Callable[[], Procedure[None]]] | None] = {}
        for other in board.cogs:
            if other.downed and other.area == cog.area:
                offers[f"revive {other.name}"] = ("revive", partial(_revive, board, cog, other))
        for area, weapon in board.dropped:
            if area == cog.area:
                offers[f"pick up {weapon}"] = ("pick up", partial(_pick_up, board, cog, weapon))
        if board.mission.areas[cog.area].equipment is not None:
            offers["activate the equipment"] = ("activate", partial(_activate, board, cog))
        offers = {
            name: offer for name, offer in offers.items() if offer and offer[0] not in board.specials_used
        }
        picked = yield from ask(cog.name, "special", "A special action, for a card?", offers | {"pass": None})
        if picked is None:
            return
        special, resolve = picked
        board.specials_used.add(special)
        yield from discard_one(board, cog, f"to {special}")
        yield from resolve()


def _revive(board: Board, cog: Cog, other: Cog) -> Procedure[None]:
    other.downed = False
    board.log.append(f"{cog.name} revives {other.name}.")
    yield from ()


def _activate(board: Board, cog: Cog) -> Procedure[None]:
    board.log.append(f"{cog.name} activates the equipment in {cog.area}.")
    board.activated.add(cog.area)
    for action in board.mission.areas[cog.area].equipment or ():
        yield from _act(board, cog, action)
    yield from check_objectives(board)


def _pick_up(board: Board, cog: Cog, weapon: str) -> Procedure[None]:
    """Gain the weapon's card, or if there is none left the weapon deck's top card, and ammo for it."""
    board.dropped.remove((cog.area, weapon))
    if weapon not in cog.weapons:
        if board.weapon_cards[weapon]:
            board.weapon_cards[weapon] -= 1
        elif board.weapon_deck:
            weapon = board.weapon_deck.draw()
        else:
            board.log.append(f"{cog.name} finds no weapon card left.")
            return
    board.log.append(f"{cog.name} picks up {'ammo for the' if weapon in cog.weapons else 'a'} {weapon}.")
    cog.weapons[weapon] = cog.weapons.get(weapon, 0) + AMMO_PICKED_UP
    grenades = [name for name in cog.weapons if board.mission.weapons[name].grenade]
    too_many = grenades if len(grenades) > 1 else list(cog.weapons) if len(cog.weapons) > MAX_WEAPONS else []
    if options := {f"throw away {name}": name for name in too_many}:
        _throw_away(board, cog, (yield from ask(cog.name, "weapon", "That is one too many.", options)))


def _throw_away(board: Board, cog: Cog, weapon: str) -> None:
    del cog.weapons[weapon]
    board.log.append(f"{cog.name} throws away the {weapon}.")
