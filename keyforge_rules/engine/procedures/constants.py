"""Keeps the computed values true: which abilities are in force, and how each card looks (CONST-3)."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from keyforge_rules.engine.core.look import POWER_COUNTERS, Alteration, Look, altered
from keyforge_rules.engine.core.records import NOBODY, Scope
from keyforge_rules.engine.core.state import DAMAGE, EVERYTHING, LAYOUT, SOURCES, UNCHECKED, State
from keyforge_rules.engine.procedures.abilities import scope_of
from keyforge_rules.engine.queries.selectors import with_card

if TYPE_CHECKING:
    from keyforge_rules.engine.queries.rules import Rule

Changes = dict[int, tuple[tuple[Alteration, Hashable], ...]]

_MOST_PASSES = 16


def refresh(g: State) -> None:
    """Bring the index and the looks up to date, doing only what the changes since the last time call for."""
    dirty = g.dirty
    if dirty & SOURCES:
        _reindex(g)
    if dirty & (SOURCES | g.modifiers_read):
        _stabilize(g)
    g.dirty = UNCHECKED


def _reindex(g: State) -> None:
    index: dict[str, list[tuple[Rule, Scope]]] = {}
    bearers = [piece for piece in g.in_play if piece.look.passive]
    for seat in g.seats:
        if seat.references:
            bearers += [piece for piece in seat.references if piece.activated]
    for piece in bearers:
        for borne in piece.look.passive:
            entry = borne.rule, scope_of(piece, borne, piece.controller)
            for key in borne.rule.keys:
                index.setdefault(key, []).append(entry)
    for piece in g.remote:
        for borne in piece.look.remote:
            for key in borne.rule.keys:
                index.setdefault(key, []).append((borne.rule, scope_of(piece, borne, piece.owner)))
    watched = SOURCES | DAMAGE | UNCHECKED
    for ongoing in g.ongoing:
        if ongoing.made_by is not None:
            watched = EVERYTHING
        if ongoing.span != "during next turn":
            for rule in ongoing.rules:
                for key in rule.keys:
                    index.setdefault(key, []).append((rule, ongoing.scope))
    reads = 0
    if "modify" in index:
        index["modify"].sort(key=lambda entry: entry[1].stamp)
        for rule, _ in index["modify"]:
            reads |= rule.reads
    for rule, _ in index.get("standing", ()):
        watched |= rule.reads | LAYOUT
    g.index, g.modifiers_read, g.watched = index, reads, watched | reads


def _stabilize(g: State) -> None:
    """Recompute every look from the present ones, until they no longer change."""
    for _ in range(_MOST_PASSES):
        if not _apply(g, _changes(g, ())):
            return
    # CONST-4: what keeps switching is left out. An X is then 0, and any other source is discarded.
    before = _shares(g)
    _apply(g, _changes(g, ()))
    after = _shares(g)
    unstable = [share[0] for share in before + after if share not in before or share not in after]
    for _ in range(_MOST_PASSES):
        if not _apply(g, _changes(g, unstable)):
            break
    g.looping += tuple(
        g.pieces[scope.this].card for rule, scope in unstable if scope.this != NOBODY and not rule.defines_x
    )


def _shares(g: State) -> list[tuple[tuple[Rule, Scope], Changes]]:
    """Each modifier in force, with what it alone does."""
    entries = g.index.get("modify", ())
    return [(entry, _changes(g, [other for other in entries if other is not entry])) for entry in entries]


def _changes(g: State, left_out: Sequence[tuple[Rule, Scope]]) -> Changes:
    """For each card that is altered: how."""
    changes: Changes = {}
    for piece in g.in_play:
        if piece.counters and "power" in piece.counters:
            changes[piece.ref] = ((POWER_COUNTERS, piece.counters["power"]),)
    for entry in g.index.get("modify", ()):
        rule, source = entry
        if left_out and entry in left_out:
            continue
        scope = rule.on(g, source)
        if scope is None:
            continue
        shared = None
        for piece in rule.cards(g, scope):
            if piece.live:
                if shared is None or rule.member is not None:
                    own = with_card(scope, rule.member, piece)
                    shared = tuple([(one, one.read(g, own)) for one in rule.alterations])
                changes[piece.ref] = changes.get(piece.ref, ()) + shared
    return changes


def _apply(g: State, changes: Changes) -> bool:
    """Give each card its new look. True if that may in turn alter what the modifiers do."""
    moved = deeper = new_sources = False
    for ref in {*changes, *g.modified}:
        piece = g.pieces[ref]
        old, new = piece.look, altered(piece.base, changes[ref]) if ref in changes else piece.base
        if new is not old and piece.live:
            piece.look = new
            moved = True
            if new.armor < old.armor and ref in g.turn.armor_spent:  # DMG-5: the spent part goes first
                g.turn.armor_spent[ref] = max(g.turn.armor_spent[ref] - old.armor + new.armor, 0)
            deeper = deeper or _identity(old) != _identity(new)
            new_sources = new_sources or old.passive != new.passive
            g.displaced = g.displaced or old.claim != new.claim or old.type != new.type
    g.modified = tuple(changes)
    if new_sources:
        _reindex(g)
    return new_sources or deeper or (moved and any(rule.circular for rule, _ in g.index.get("modify", ())))


def _identity(look: Look) -> object:
    """The properties that any modifier may select cards by."""
    return look.name, look.type, look.houses, look.traits, look.counts_as_flank
