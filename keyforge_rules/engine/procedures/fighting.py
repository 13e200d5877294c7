"""Fights (FIGHT-1 to FIGHT-8), with the keywords that bear on them."""

from __future__ import annotations

from collections.abc import Sequence

from keyforge_rules.engine.core.flow import credit_kill, record
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Fight, Happening, Hit
from keyforge_rules.engine.core.state import STATUS, TIME, State, Task, task
from keyforge_rules.engine.procedures.constants import refresh
from keyforge_rules.engine.procedures.damage import deal_damage
from keyforge_rules.engine.procedures.interrupts import forbidden
from keyforge_rules.engine.procedures.windows import Window, open_window


def defenders(g: State, attacker: Piece, player: int, ignoring: Sequence[str] = ()) -> list[Piece]:
    """The creatures that it can attack."""
    line = g.seats[1 - player].line
    found = [piece for piece in line if piece is not attacker]
    if "taunt" not in ignoring and "taunt" not in attacker.look.ignores:
        for index, guard in enumerate(line):
            if "taunt" in guard.look.keywords:
                reach = 2 if guard.look.wide_taunt else 1
                covered = line[max(index - reach, 0) : index + reach + 1]
                found = [piece for piece in found if piece not in covered or "taunt" in piece.look.keywords]
    if "cannot fight" in g.index:
        found = [one for one in found if not forbidden(g, Happening("fight", player, attacker.ref, one.ref))]
    return found


def fight(g: State, used: Happening, defender: Piece, ignoring: tuple[str, ...], label: int | None) -> None:
    """The creature that has just been used, and exhausted, attacks."""
    attacker, turn = g.pieces[used.card], g.turn
    first_attack = defender.ref not in turn.attacked
    turn.attacked += (defender.ref,)
    turn.foes[attacker.ref], turn.foes[defender.ref] = defender.ref, attacker.ref
    attack = record(g, Happening("fight", used.player, attacker.ref, defender.ref, 1, used.cause))
    doomed = tuple([one.ref for one in (attacker, defender) if one.tagged]) if g.doomed else ()
    g.tasks.append((_trade_blows, used, attack, first_attack, ignoring, label, g.fight, doomed))
    g.fight, g.cancelled = Fight(attacker.ref, defender.ref), False
    g.dirty |= TIME | STATUS
    refresh(g)
    chores: list[tuple[int, Task]] = [
        (one.ref, (deal_damage, (Hit(other.ref, one.look.keywords[keyword], one.ref, keyword),)))
        for one, other, keyword in ((attacker, defender, "assault"), (defender, attacker, "hazardous"))
        if keyword in one.look.keywords and keyword not in ignoring and keyword not in attacker.look.ignores
    ]
    if chores or "before fight" in g.index or "before fight" in attacker.look.timed:
        open_window(g, Window((attack,), attacker.ref, "before fight", NOBODY, "before ", tuple(chores)))


@task
def _trade_blows(
    g: State,
    used: Happening,
    attack: Happening,
    first_attack: bool,
    ignoring: tuple[str, ...],
    label: int | None,
    outer: Fight | None,
    doomed: tuple[int, ...],
) -> None:
    """FIGHT-4: only a destruction in the window stops it, not that of those `doomed` before it began."""
    attacker, defender = g.pieces[attack.card], g.pieces[attack.other]
    fighting = not g.cancelled and all(
        one.live and (not one.tagged or one.ref in doomed) for one in (attacker, defender)
    )
    happenings = (used,) if g.cancelled else (attack, used)
    g.cancelled = False
    open_window(g, Window(happenings, attacker.ref, "fight" if fighting else ""))
    g.tasks.append((_end_fight, outer, attacker.ref if attacker.enraged else NOBODY, defender.ref, label))
    if fighting:
        deal_damage(g, _blows(g, attacker, defender, first_attack, ignoring + attacker.look.ignores))


def _blows(
    g: State, attacker: Piece, defender: Piece, first_attack: bool, ignoring: tuple[str, ...]
) -> list[Hit]:
    hits = []
    keywords = attacker.look.keywords
    if not (first_attack and "elusive" in defender.look.keywords and "elusive" not in ignoring):
        assert g.fight is not None
        hits += [_blow(attacker, target) for target in g.fight.aimed or (defender.ref,)]
        if "skirmish" not in keywords:
            hits.append(_blow(defender, attacker.ref))
        if "armor" in ignoring:
            hits = [hit._replace(ignore_armor=True) for hit in hits]
    if "splash-attack" in keywords:  # SPLASH-1, SPLASH-2
        splash = keywords["splash-attack"]
        hits += [
            Hit(neighbor.ref, splash, attacker.ref, "splash-attack") for neighbor in g.neighbors(defender)
        ]
    return hits


def _blow(piece: Piece, target: int) -> Hit:
    look = piece.look
    amount = (look.power if look.fight_damage is None else look.fight_damage) + look.fight_bonus
    return Hit(target, amount, piece.ref, "fight", "poison" in look.keywords)


@task
def _end_fight(g: State, outer: Fight | None, enraged: int, defender: int, label: int | None) -> None:
    g.fight = outer
    if enraged != NOBODY and g.pieces[enraged].live:
        g.pieces[enraged].enraged = False  # RAGE-1
    g.dirty |= TIME | STATUS
    if g.pieces[defender].tagged:
        credit_kill(g, label, defender)
