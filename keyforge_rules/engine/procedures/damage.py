"""Dealing damage, past immunity, ward, armor and replacements, and healing it (DMG-1 to DMG-7)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.progress import Hit, Resolving
from keyforge_rules.engine.core.records import NOBODY, Happening
from keyforge_rules.engine.core.reporting import credit, happen, note, recalling, record_unlogged
from keyforge_rules.engine.core.rules import ReplacementRule
from keyforge_rules.engine.core.state import DAMAGE, State
from keyforge_rules.engine.core.tasks import later, task
from keyforge_rules.engine.core.terms import LOOKING_BACK, MIXED, SHARE
from keyforge_rules.engine.procedures.abilities import before_ability_ends
from keyforge_rules.engine.procedures.constant_abilities import refresh
from keyforge_rules.engine.procedures.destruction import Claim, destroy, is_invulnerable
from keyforge_rules.engine.procedures.interrupts import (
    attempt,
    forbidden,
    offer_replacements,
    replacements,
)
from keyforge_rules.engine.procedures.statuses import ward_saves
from keyforge_rules.engine.procedures.windows import Window, open_window
from keyforge_rules.engine.queries.totals import armor_left


def add_pending(state: State, hits: Sequence[Hit], passed_on: bool = True) -> None:
    """The running ability deals damage. It lands with the rest (DMG-3), or with what it replaces.

    Damage that is not `passed_on`, and hits other creatures, is new: it has defenses to get past.
    """
    replacing = state.resolving.replacing
    if (
        replacing is not None
        and _is_redirecting(state.resolving)
        and (passed_on or all(hit.target == replacing.card for hit in hits))
    ):
        state.redirected_damage += tuple(hit._replace(tried=state.resolving.tried) for hit in hits)
    elif hits:
        if not state.pending_damage:
            before_ability_ends(state, later(land_pending))
        state.pending_damage += tuple(hits)


def _is_redirecting(resolving: Resolving) -> bool:
    """Whether the running ability is a replacement whose damage carries on in place of the original."""
    assert resolving.replacing is not None
    rule, _ = resolving.tried[-1]
    enlarges = isinstance(rule, ReplacementRule) and rule.enlarges
    return resolving.replacing.act == "damage" and (resolving.replacing.value == "dealt" or enlarges)


@task("land_pending")
def land_pending(state: State) -> None:
    """Deal all the damage that the resolving ability has aimed so far."""
    hits, state.pending_damage = state.pending_damage, ()
    deal_damage(state, hits)


@task("deal_damage")
def deal_damage(state: State, hits: Sequence[Hit]) -> None:
    """Deal some hits all at once: replacements first, then ward and armor, then the damage itself."""
    if "damage" in state.index.replacements:
        _replace_hits(state, tuple(hits), (), dealt=False)
    elif hits:
        _land(state, _past_defenses(state, hits))


def _proposal(state: State, hit: Hit, stage: str = "", was: int = NOBODY) -> Happening:
    target = state.pieces[hit.target]
    return Happening(
        "damage",
        target.controller,
        hit.target,
        other=hit.source,
        amount=hit.amount,
        cause=hit.cause,
        value=stage,
        was=was,
    )


def _is_attempted(state: State, hit: Hit) -> bool:
    piece = state.pieces[hit.target]
    return hit.amount > 0 and piece.live and piece.current.type == "creature"


def _immune(state: State, hit: Hit) -> bool:
    if not _is_attempted(state, hit) or is_invulnerable(state, state.pieces[hit.target]):
        return True
    return "damage" in state.index.bans and forbidden(state, _proposal(state, hit))


def _past_defenses(state: State, hits: Sequence[Hit]) -> list[Hit]:
    """The hits that get past immunity, ward and armor, less what the armor stopped."""
    by_target: dict[int, list[Hit]] = {}
    for hit in hits:
        if not _immune(state, hit):
            by_target.setdefault(hit.target, []).append(hit)
    through = []
    for ref, aimed in by_target.items():
        piece = state.pieces[ref]
        if ward_saves(state, piece):
            continue
        through += _past_armor(state, piece, aimed) if piece.current.armor else aimed
    return through


def _ignores_armor(state: State, hit: Hit) -> bool:
    if hit.ignore_armor or "prevent damage" not in state.index.bans:
        return hit.ignore_armor
    return forbidden(state, replace(_proposal(state, hit), act="prevent damage"))


def _past_armor(state: State, piece: Piece, hits: list[Hit]) -> list[Hit]:
    through = []
    armor = unspent = armor_left(state, piece)
    for hit in hits:
        stopped = 0 if _ignores_armor(state, hit) else min(armor, hit.amount)
        armor -= stopped
        if stopped < hit.amount:
            through.append(hit._replace(amount=hit.amount - stopped))
    if armor < unspent:
        state.turn.armor_spent[piece.ref] = state.turn.armor_spent.get(piece.ref, 0) + unspent - armor
        prevented = Happening(
            "prevent damage", piece.controller, piece.ref, hits[0].source, amount=unspent - armor
        )
        note(state, prevented)
        if "prevent damage" in state.index.triggers:
            open_window(state, Window((prevented,)))
    return through


def _replace_hits(state: State, hits: tuple[Hit, ...], kept: tuple[Hit, ...], dealt: bool) -> None:
    """Offer each hit to the replacements: before defenses to those that deal no damage, after to the rest."""
    for index, hit in enumerate(hits):
        immune = _immune(state, hit)
        if immune and (dealt or not _is_attempted(state, hit)):
            continue
        proposal = _proposal(state, hit, "dealt" if dealt else "")
        # Damage that is "also dealt" elsewhere can be redirected, but is not dealt yet again.
        is_echo = any(isinstance(rule, ReplacementRule) and rule.also for rule, _ in hit.tried)
        found = tuple(
            (rule, scope)
            for rule, scope in replacements(state, proposal, hit.tried + state.resolving.tried)
            if (rule.effect.deals_damage and not rule.enlarges) == dealt and not (is_echo and rule.also)
            if not immune or _about_the_source(rule)  # DMG-9: that acts on the attempt
        )
        if found:
            tried = (*hit.tried, *((rule, scope.stamp) for rule, scope in found))
            rest = hits[index + 1 :]
            declined = later(_take_up_redirected, hit, (hit._replace(tried=tried), *rest), kept, dealt)
            if not dealt and all(_about_the_source(rule) for rule, _ in found):
                rest = tuple(other for other in rest if other.source != hit.source)  # it deals all at once
            accepted = later(_take_up_redirected, hit, rest, kept, dealt)
            offer_replacements(state, proposal, found, hit.tried + state.resolving.tried, declined, accepted)
            return
        kept += (hit,)
    if dealt:
        _land(state, kept)
    else:
        _replace_hits(state, tuple(_past_defenses(state, kept)), (), dealt=True)


def _about_the_source(rule: ReplacementRule) -> bool:
    return rule.event.cards is None and rule.event.other is not None


@task("take_up_redirected")
def _take_up_redirected(
    state: State, original: Hit, hits: tuple[Hit, ...], kept: tuple[Hit, ...], dealt: bool
) -> None:
    """Redirected damage is still the original's: its source, its cause, its poison."""
    moved = tuple(
        original._replace(target=hit.target, amount=hit.amount, tried=hit.tried)
        for hit in state.redirected_damage
    )
    state.redirected_damage = ()
    _replace_hits(state, moved + hits, kept, dealt)


def _land(state: State, hits: Sequence[Hit]) -> None:
    if not hits:
        return
    totals: dict[int, Hit] = {}
    poisoned = set()
    claims: list[Claim] = []
    was: dict[int, int] = {}
    mixed: tuple[int, ...] = ()
    for hit in hits:
        piece = state.pieces[hit.target]
        if not piece.live:
            continue
        if LOOKING_BACK in state.heeded and hit.target not in was:
            was[hit.target] = recalling(state, _proposal(state, hit)).was
        piece.damage += hit.amount
        first = totals.get(hit.target)
        totals[hit.target] = hit if first is None else first._replace(amount=first.amount + hit.amount)
        if first is not None and first.source != hit.source:
            mixed += (hit.target,)
        if hit.poison:
            poisoned.add(hit.target)
        if hit.label is not None:
            credit(state, hit.label, hit.amount, hit.target)
            claims.append((hit.target, hit.label, True))
    state.dirty |= DAMAGE
    dealt = tuple(
        [
            note(state, _proposal(state, hit, MIXED if ref in mixed else "", was.get(ref, NOBODY)))
            for ref, hit in totals.items()
        ]
    )
    shares = _record_shares(state, [hit for hit in hits if hit.target in mixed], was) if mixed else ()
    if "damage" in state.index.triggers:
        open_window(state, Window(dealt + shares))  # DMG-7: beneath the destruction, so after it
    fatal = poisoned | {ref for ref in totals if state.pieces[ref].damage >= state.pieces[ref].current.power}
    refresh(state)  # only now: a bonus for being damaged needs the creature to survive the damage
    victims = [
        Happening(
            "destroy",
            happening.player,
            happening.card,
            other=happening.other,
            amount=1,
            cause=happening.cause,
        )
        for happening in dealt
        if (piece := state.pieces[happening.card]).damage >= piece.current.power or happening.card in fatal
    ]
    if victims:
        destroy(state, victims, tuple(dict.fromkeys(claims)))


def _record_shares(state: State, hits: list[Hit], was: dict[int, int]) -> tuple[Happening, ...]:
    """Each source has dealt its own part, though the creature is dealt it all as one."""
    shares: dict[tuple[int, int], Happening] = {}
    for hit in hits:
        if (hit.target, hit.source) in shares:
            shares[hit.target, hit.source].amount += hit.amount
        else:
            shares[hit.target, hit.source] = _proposal(state, hit, SHARE, was.get(hit.target, NOBODY))
    return tuple([record_unlogged(state, share) for share in shares.values()])


def heal(state: State, player: int, piece: Piece, amount: int, label: int | None) -> None:
    """Remove damage from a creature, up to what it has (DMG-6)."""
    happening = Happening("heal", player, piece.ref, amount=min(amount, piece.damage), cause="ability")
    if piece.live and happening.amount > 0:
        attempt(state, happening, _mend, happening, label)


@task("mend")
def _mend(state: State, happening: Happening, label: int | None) -> None:
    happening = recalling(state, happening)
    state.pieces[happening.card].damage -= happening.amount
    state.dirty |= DAMAGE
    credit(state, label, happening.amount, happening.card)
    happen(state, happening)
