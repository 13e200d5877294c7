"""Attacks, wounds, and the dodge reaction."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from tabletop.gears._board import Board, Cog, GameOver, Locust, Roll
from tabletop.gears._components import Reaction
from tabletop.gears._dice import wounds_dealt
from tabletop.gears._questions import Procedure, ask

DODGE_DICE = 2
Shot = tuple[Locust, str, bool]  # the target, the weapon, and whether it is overkill


def discard_one(board: Board, cog: Cog, purpose: str) -> Procedure[None]:
    """The player discards an order card of their choice."""
    options = {f"discard {card}": card for card in cog.hand}
    board.discard(cog, (yield from ask(cog.name, "card", f"Discard which card {purpose}?", options)))


def reacts(board: Board, cog: Cog, reaction: Reaction, question: str) -> Procedure[bool]:
    """Whether the player discards a card that bears this reaction, to use it."""
    options: dict[str, str | None] = {"pass": None}
    options |= {f"{reaction} with {c}": c for c in cog.hand if board.mission.orders[c].reaction == reaction}
    card = yield from ask(cog.name, reaction, question, options)
    if card:
        board.discard(cog, card)
        board.log.append(f"{cog.name} discards {card} to {reaction}.")
    return card is not None


def shots(board: Board, cog: Cog, targets: Iterable[Locust]) -> dict[str, Shot]:
    """The attacks that a COG can make. Either mode needs a target in sight and a weapon with ammo."""
    return {
        f"{'overkill' if overkill else 'attack'} {locust.name} with {weapon}": (locust, weapon, overkill)
        for locust in targets
        if board.in_sight(cog, locust)
        for weapon, ammo in cog.weapons.items()
        if ammo
        for overkill in (False, True)
    }


def cog_attacks(board: Board, cog: Cog, targets: Iterable[Locust], extra_dice: int = 0) -> Procedure[None]:
    """The COG makes one attack on one of the targets, if it can."""
    if not (options := shots(board, cog, targets)):
        return
    locust, weapon, overkill = yield from ask(cog.name, "attack", "Attack what, and how?", options)
    if overkill or "always spends ammo" in board.mission.weapons[weapon].constant:
        cog.weapons[weapon] -= 1
    roll = board.cog_roll(cog, locust, weapon, overkill=overkill)
    attack = f"{cog.name} attacks {locust.name} with the {weapon}{' in overkill' if overkill else ''}"
    wounds, triggers = _roll(board, attack, replace(roll, attack=roll.attack + extra_dice))
    cog.weapons[weapon] += roll.omen.ammo * triggers
    board.draw(cog, roll.omen.draw * triggers)
    _wound_locust(board, locust, wounds)


def locust_attacks(board: Board, locust: Locust, cog: Cog) -> Procedure[None]:
    """The Locust attacks a COG, who may dodge once."""
    roll = board.locust_roll(locust, cog)
    if (yield from reacts(board, cog, "dodge", f"{locust.name} attacks. Dodge?")):
        roll = replace(roll, defence=roll.defence + DODGE_DICE)
    wounds, _ = _roll(board, f"{locust.name} attacks {cog.name}", roll)
    yield from wound_cog(board, cog, wounds)


def wound_cog(board: Board, cog: Cog, wounds: int) -> Procedure[None]:
    """Each wound costs a card, and one that cannot be paid downs the COG. If all are downed, they lose."""
    if wounds >= len(cog.hand):
        unpaid = wounds > len(cog.hand)
        for card in list(cog.hand):
            board.discard(cog, card)
        if unpaid:
            cog.downed, cog.cover = True, None
            board.log.append(f"{cog.name} is downed.")
            if not board.standing:
                raise GameOver(won=False)
        return
    for _ in range(wounds):
        yield from discard_one(board, cog, "for a wound")


def _roll(board: Board, attack: str, roll: Roll) -> tuple[int, int]:
    """The wounds dealt, and how often the omen ability is triggered."""
    faces = board.chance.choices(board.mission.dice.attack, k=roll.attack)
    shields = sum(board.chance.choices(board.mission.dice.defence, k=roll.defence))
    hits, omens = sum(face for face in faces if face != "omen"), faces.count("omen")
    wounds = wounds_dealt(hits, omens, shields, roll.omen)
    board.log.append(
        f"{attack}, {roll.attack} dice against {roll.defence}. "
        f"Wounds {hits}, omens {omens}, shields {shields}: {wounds} dealt."
    )
    return wounds, roll.omen.triggers(omens)


def _wound_locust(board: Board, locust: Locust, wounds: int) -> None:
    """Wounds do not add up: too few to kill mark a healthy Locust, and do nothing to a wounded one."""
    if not wounds:
        return
    marker = locust.marker or board.chance.choice(board.mission.locusts[locust.type].markers)
    if wounds >= board.health(locust):
        board.locusts.remove(locust)
        board.kills += 1
        board.log.append(
            f"{locust.name} is killed{f', and drops a {marker.weapon}' if marker.weapon else ''}."
        )
        if marker.weapon:
            board.dropped.append((locust.area, marker.weapon))
    elif not locust.marker:
        locust.marker = marker
        board.log.append(f"{locust.name} is wounded: its health is now {marker.health}.")
