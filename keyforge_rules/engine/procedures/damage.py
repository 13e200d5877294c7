"""Damage (DMG-1 to DMG-7)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from keyforge_rules import effects as fx
from keyforge_rules.engine.core.flow import credit, happen, record
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import Happening, Hit
from keyforge_rules.engine.core.state import DAMAGE, State, task
from keyforge_rules.engine.procedures.abilities import before_ability_ends
from keyforge_rules.engine.procedures.constants import refresh
from keyforge_rules.engine.procedures.destruction import Claim, destroy
from keyforge_rules.engine.procedures.interrupts import forbidden, offer_replacements, replacements
from keyforge_rules.engine.procedures.marks import ward_saves
from keyforge_rules.engine.procedures.windows import Window, open_window

if TYPE_CHECKING:
    from keyforge_rules.engine.queries.rules import Rule


def add_pending(g: State, hits: Sequence[Hit]) -> None:
    """The running ability deals damage. It lands with the rest (DMG-3), or with what it replaces."""
    if g.run.replacing is not None and g.run.replacing.act == "damage" and g.run.replacing.value == "dealt":
        g.redirected += tuple(hit._replace(tried=g.run.tried) for hit in hits)
    elif hits:
        if not g.pending:
            before_ability_ends(g, (land_pending,))
        g.pending += tuple(hits)


@task
def land_pending(g: State) -> None:
    hits, g.pending = g.pending, ()
    deal_damage(g, hits)


@task
def deal_damage(g: State, hits: Sequence[Hit]) -> None:
    """All the hits land together."""
    if "instead of damage" in g.index:
        _replace_hits(g, tuple(hits), (), dealt=False)
    elif hits:
        _land(g, _past_defenses(g, hits))


def _proposal(g: State, hit: Hit, stage: str = "") -> Happening:
    target = g.pieces[hit.target]
    return Happening("damage", target.controller, hit.target, hit.source, hit.amount, hit.cause, stage)


def _immune(g: State, hit: Hit) -> bool:
    piece = g.pieces[hit.target]
    if (
        hit.amount <= 0
        or not piece.live
        or piece.look.type != "creature"
        or "invulnerable" in piece.look.keywords
    ):
        return True
    return "cannot damage" in g.index and forbidden(g, _proposal(g, hit))


def _past_defenses(g: State, hits: Sequence[Hit]) -> list[Hit]:
    """What is left after immunity, ward and armor."""
    by_target: dict[int, list[Hit]] = {}
    for hit in hits:
        if not _immune(g, hit):
            by_target.setdefault(hit.target, []).append(hit)
    through = []
    for ref, aimed in by_target.items():
        piece = g.pieces[ref]
        if ward_saves(g, piece):
            continue
        through += _past_armor(g, piece, aimed) if piece.look.armor else aimed
    return through


def armor_left(g: State, piece: Piece) -> int:
    """A creature's armor that is not yet spent this turn."""
    return max(piece.look.armor - g.turn.armor_spent.get(piece.ref, 0), 0)


def _past_armor(g: State, piece: Piece, hits: list[Hit]) -> list[Hit]:
    through = []
    armor = unspent = armor_left(g, piece)
    for hit in hits:
        stopped = 0 if hit.ignore_armor else min(armor, hit.amount)
        armor -= stopped
        if stopped < hit.amount:
            through.append(hit._replace(amount=hit.amount - stopped))
    if armor < unspent:
        g.turn.armor_spent[piece.ref] = g.turn.armor_spent.get(piece.ref, 0) + unspent - armor
        record(g, Happening("prevent damage", piece.controller, piece.ref, hits[0].source, unspent - armor))
        if "prevent damage" in g.index:
            open_window(g, Window((g.turn.history[-1],)))
    return through


@task
def _replace_hits(g: State, hits: tuple[Hit, ...], kept: tuple[Hit, ...], dealt: bool) -> None:
    """Offer each hit to the replacements: before defenses to those that deal no damage, after to the rest."""
    for index, hit in enumerate(hits):
        if _immune(g, hit):
            continue
        proposal = _proposal(g, hit, "dealt" if dealt else "")
        is_echo = any(_adds_to_it(rule) for rule, _ in hit.tried)
        found = tuple(
            (rule, scope)
            for rule, scope in replacements(g, proposal, hit.tried + g.run.tried)
            if rule.step is not None
            and rule.step.deals_damage == dealt
            and not (is_echo and _adds_to_it(rule))
        )
        if found:
            tried = (*hit.tried, *((rule, scope.stamp) for rule, scope in found))
            rest = hits[index + 1 :]
            declined = (_take_up_redirected, hit, (hit._replace(tried=tried), *rest), kept, dealt)
            if not dealt and all(_about_the_source(rule) for rule, _ in found):
                rest = tuple(other for other in rest if other.source != hit.source)  # it deals all at once
            accepted = (_take_up_redirected, hit, rest, kept, dealt)
            offer_replacements(g, proposal, found, hit.tried, declined, accepted)
            return
        kept += (hit,)
    if dealt:
        _land(g, kept)
    else:
        _replace_hits(g, tuple(_past_defenses(g, kept)), (), dealt=True)


def _adds_to_it(rule: Rule) -> bool:
    """Whether it has damage "also dealt" elsewhere. That can be redirected, but is not dealt yet again."""
    return isinstance(rule.core, fx.Replacement) and rule.core.also


def _about_the_source(rule: Rule) -> bool:
    return (
        isinstance(rule.core, fx.Replacement)
        and rule.core.event.cards is None
        and bool(rule.core.event.other)
    )


@task
def _take_up_redirected(
    g: State, original: Hit, hits: tuple[Hit, ...], kept: tuple[Hit, ...], dealt: bool
) -> None:
    """Redirected damage is still the original's: its source, its cause, its poison."""
    moved = tuple(
        original._replace(target=hit.target, amount=hit.amount, tried=hit.tried) for hit in g.redirected
    )
    g.redirected = ()
    _replace_hits(g, moved + hits, kept, dealt)


def _land(g: State, hits: Sequence[Hit]) -> None:
    if not hits:
        return
    totals: dict[int, Hit] = {}
    poisoned = set()
    claims: list[Claim] = []
    for hit in hits:
        piece = g.pieces[hit.target]
        if not piece.live:
            continue
        piece.damage += hit.amount
        first = totals.get(hit.target)
        totals[hit.target] = hit if first is None else first._replace(amount=first.amount + hit.amount)
        if hit.poison:
            poisoned.add(hit.target)
        if hit.label is not None:
            credit(g, hit.label, hit.amount, hit.target)
            claims.append((hit.target, hit.label, True))
    g.dirty |= DAMAGE
    dealt = tuple([record(g, _proposal(g, hit)) for hit in totals.values()])
    if "damage" in g.index:
        open_window(g, Window(dealt))  # DMG-7: beneath the destruction, so after it
    fatal = poisoned | {ref for ref in totals if g.pieces[ref].damage >= g.pieces[ref].look.power}
    refresh(g)  # only now: a bonus for being damaged needs the creature to survive the damage
    victims = [
        Happening("destroy", one.player, one.card, one.other, 1, one.cause)
        for one in dealt
        if (piece := g.pieces[one.card]).damage >= piece.look.power or one.card in fatal
    ]
    if victims:
        destroy(g, victims, tuple(dict.fromkeys(claims)))


def heal(g: State, player: int, piece: Piece, amount: int, label: int | None) -> None:
    """DMG-6."""
    happening = Happening("heal", player, piece.ref, amount=min(amount, piece.damage), cause="ability")
    if piece.live and happening.amount > 0 and not forbidden(g, happening):
        piece.damage -= happening.amount
        g.dirty |= DAMAGE
        credit(g, label, happening.amount, piece.ref)
        happen(g, happening)
