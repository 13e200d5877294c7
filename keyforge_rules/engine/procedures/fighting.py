"""Fights (FIGHT-1 to FIGHT-8), with the keywords that bear on them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from keyforge_rules.effects.terms import Cause
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.progress import Fight, Hit
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.reporting import credit_kill, note
from keyforge_rules.engine.core.rules import MustRule
from keyforge_rules.engine.core.state import STATUS, TIME, State
from keyforge_rules.engine.core.tasks import later, task
from keyforge_rules.engine.procedures.constant_abilities import refresh
from keyforge_rules.engine.procedures.damage import deal_damage
from keyforge_rules.engine.procedures.interrupts import answering, forbidden
from keyforge_rules.engine.procedures.windows import Window, open_window

_ASSAULT: Final[Cause] = "assault"
_HAZARDOUS: Final[Cause] = "hazardous"


class Clash(NamedTuple):
    """A fight whose damage is still to be dealt."""

    used: Happening
    attack: Happening
    first_attack: bool  # on the defender in this turn
    ignoring: tuple[str, ...]
    label: int | None
    outer: Fight | None  # the fight that it interrupts
    doomed: tuple[int, ...]  # those of the two that were tagged for destruction before it began


def defenders(state: State, attacker: Piece, player: int, ignoring: Sequence[str] = ()) -> list[Piece]:
    """The creatures that the attacker can attack, as taunt, bans and obligations allow."""
    line = state.seats[1 - player].battleline
    found = [piece for piece in line if piece is not attacker]
    if "taunt" not in ignoring and "taunt" not in attacker.current.ignores:
        for index, guard in enumerate(line):
            if "taunt" in guard.current.keywords:
                reach = 2 if guard.current.wide_taunt else 1
                covered = line[max(index - reach, 0) : index + reach + 1]
                found = [
                    piece for piece in found if piece not in covered or "taunt" in piece.current.keywords
                ]
    if "fight" in state.index.bans:
        found = [
            piece
            for piece in found
            if not forbidden(state, Happening("fight", player, attacker.ref, other=piece.ref))
        ]
    if "fight" in state.index.obligations:
        return [piece for piece in found if _must_be_attacked(state, attacker, player, piece)] or found
    return found


def _must_be_attacked(state: State, attacker: Piece, player: int, defender: Piece) -> bool:
    attack = Happening("fight", player, attacker.ref, other=defender.ref)
    return any(rule.event.other for rule, _ in answering(state, MustRule, state.index.obligations, attack))


def fight(
    state: State, used: Happening, defender: Piece, ignoring: tuple[str, ...], label: int | None
) -> None:
    """The creature that has just been used, and exhausted, attacks."""
    attacker, turn = state.pieces[used.card], state.turn
    first_attack = defender.ref not in turn.attacked
    turn.attacked += (defender.ref,)
    turn.foes[attacker.ref], turn.foes[defender.ref] = defender.ref, attacker.ref
    attack = Happening(
        "fight", used.player, used.card, defender.ref, amount=1, cause=used.cause, was=used.was
    )
    note(state, attack)
    doomed = tuple([piece.ref for piece in (attacker, defender) if piece.tagged]) if state.doomed else ()
    state.push(_deal_fight_damage, Clash(used, attack, first_attack, ignoring, label, state.fight, doomed))
    state.fight, state.cancelled = Fight(attacker.ref, defender.ref), False
    state.dirty |= TIME | STATUS
    if state.dirty & state.watched:
        refresh(state)
    if ignoring or attacker.current.ignores:
        state.fight = state.fight._replace(ignoring=ignoring + attacker.current.ignores)
    hits = _first_strikes(attacker, defender, ignoring)
    triggers = [(hit.source, later(deal_damage, (hit,))) for hit in hits]
    answered = "fight" in state.index.before or "before fight" in attacker.current.timed
    if answered:
        state.push(_strike_with_gains, attack, ignoring, hits)
    if triggers or answered:
        open_window(
            state,
            Window((attack,), attacker.ref, "before fight", before=True, keyword_triggers=tuple(triggers)),
        )


def _first_strikes(attacker: Piece, defender: Piece, ignoring: tuple[str, ...]) -> tuple[Hit, ...]:
    hits: tuple[Hit, ...] = ()
    for keyword, dealer, target in ((_ASSAULT, attacker, defender), (_HAZARDOUS, defender, attacker)):
        if keyword in dealer.current.keywords and keyword not in ignoring + attacker.current.ignores:
            hits += (Hit(target.ref, dealer.current.keywords[keyword], source=dealer.ref, cause=keyword),)
    return hits


@task("strike_with_gains")
def _strike_with_gains(
    state: State, attack: Happening, ignoring: tuple[str, ...], dealt: tuple[Hit, ...]
) -> None:
    """Assault or hazardous that was gained in the window strikes at its end (FIGHT-3)."""
    attacker, defender = state.pieces[attack.card], state.pieces[attack.other]
    if state.cancelled or not (attacker.live and defender.live):
        return
    had = {hit.cause: hit.amount for hit in dealt}
    gains = [
        hit._replace(amount=hit.amount - had.get(hit.cause, 0))
        for hit in _first_strikes(attacker, defender, ignoring)
        if hit.amount > had.get(hit.cause, 0)
    ]
    if gains:
        deal_damage(state, gains)


@task("trade_blows")
def _deal_fight_damage(state: State, clash: Clash) -> None:
    """The creatures strike, unless the window destroyed one. Being `doomed` earlier is no bar (FIGHT-4)."""
    used, attack, first_attack, ignoring, label, outer, doomed = clash
    attacker, defender = state.pieces[attack.card], state.pieces[attack.other]
    fighting = not state.cancelled and all(
        piece.live and (not piece.tagged or piece.ref in doomed) for piece in (attacker, defender)
    )
    happenings = (used,) if state.cancelled else (attack, used)
    state.cancelled = False
    open_window(state, Window(happenings, attacker.ref, "fight" if fighting else ""))
    state.push(_end_fight, outer, attacker.ref if attacker.enraged else NOBODY, defender.ref, label)
    if fighting:
        deal_damage(
            state, _fight_damage(state, attacker, defender, first_attack, ignoring + attacker.current.ignores)
        )


def _fight_damage(
    state: State, attacker: Piece, defender: Piece, first_attack: bool, ignoring: tuple[str, ...]
) -> list[Hit]:
    keywords = attacker.current.keywords
    assert state.fight is not None
    eludes = first_attack and "elusive" in defender.current.keywords and "elusive" not in ignoring
    targets = [ref for ref in state.fight.aimed or (defender.ref,) if not eludes or ref != defender.ref]
    piercing = "armor" in ignoring or "foes' armor" in ignoring
    hits = [_hit_by(attacker, target, ignoring, piercing) for target in targets]
    if not eludes and "skirmish" not in keywords:
        hits.append(_hit_by(defender, attacker.ref, ignoring, "armor" in ignoring))
    if "splash-attack" in keywords:  # SPLASH-1, SPLASH-2
        splash = keywords["splash-attack"]
        hits += [
            Hit(neighbor.ref, splash, source=attacker.ref, cause="splash-attack", ignore_armor=piercing)
            for neighbor in state.neighbors(defender)
        ]
    return hits


def _hit_by(piece: Piece, target: int, ignoring: tuple[str, ...], piercing: bool) -> Hit:
    current = piece.current
    amount = (current.power if current.fight_damage is None else current.fight_damage) + current.fight_bonus
    if current.fight_limit is not None:
        amount = min(amount, current.fight_limit)
    poison = "poison" in current.keywords and "poison" not in ignoring
    return Hit(target, amount, source=piece.ref, cause="fight", poison=poison, ignore_armor=piercing)


@task("end_fight")
def _end_fight(state: State, outer: Fight | None, enraged: int, defender: int, label: int | None) -> None:
    state.fight = outer
    if enraged != NOBODY and state.pieces[enraged].live:
        state.pieces[enraged].enraged = False  # RAGE-1
    state.dirty |= TIME | STATUS
    if state.pieces[defender].tagged:
        credit_kill(state, label, defender)
