"""Keeps the computed values true: the abilities in force, and each card's characteristics (CONST-3)."""

from __future__ import annotations

from collections import Counter
from typing import Final

from keyforge_rules.effects.terms import STAT_COUNTERS
from keyforge_rules.engine.core.characteristics import (
    COUNTED_STATS,
    TEXT_BOXES,
    Alteration,
    Changes,
    Characteristics,
    altered,
)
from keyforge_rules.engine.core.index import AbilityIndex, InForce
from keyforge_rules.engine.core.piece import Piece
from keyforge_rules.engine.core.records import NOBODY, Scope
from keyforge_rules.engine.core.rules import ModifierRule
from keyforge_rules.engine.core.state import DAMAGE, EVERYTHING, FACES, LAYOUT, SOURCES, UNCHECKED, State
from keyforge_rules.engine.core.terms import BECOMINGS
from keyforge_rules.engine.procedures.abilities import scope_of
from keyforge_rules.engine.procedures.runaway import LOOKS_A_TASK, MOST_WORK
from keyforge_rules.engine.queries.selectors import with_card

CardChanges = dict[int, Changes]

_MOST_PASSES: Final = 16
_MOST_IN_A_PASS: Final = MOST_WORK // 20  # modifiers, times cards in play


def refresh(state: State) -> None:
    """Bring the index and the characteristics up to date, as far as `State.dirty` calls for."""
    dirty, modifiers = state.dirty, state.index.modifiers
    if dirty & SOURCES:
        _reindex(state)
    if dirty & state.modifiers_read or modifiers != state.index.modifiers:
        _stabilize(state)
    state.dirty = UNCHECKED


def _reindex(state: State) -> None:
    """File the abilities of the cards in play, of the cards that work from a pile, and of lasting effects."""
    index = AbilityIndex()
    entries = index.entries
    first, second = state.seats
    references = first.references + second.references
    for piece in (
        state.in_play + [card for card in references if card.activated] if references else state.in_play
    ):
        for ability in piece.current.passive:
            entries.append((ability.rule, scope_of(piece, ability, piece.controller)))
    for piece in state.remote:
        for ability in piece.current.remote:
            entries.append((ability.rule, scope_of(piece, ability, piece.owner)))
    watched = SOURCES | DAMAGE | UNCHECKED
    if state.heeded and not state.heeded.isdisjoint(BECOMINGS):
        watched = EVERYTHING
    for lasting in state.lasting:
        if lasting.made_by is not None:
            watched = EVERYTHING
        if lasting.span != "during next turn":
            for rule in lasting.rules:
                entries.append((rule, lasting.scope))
    for rule, scope in entries:
        rule.file(index, scope)
    if len(index.modifiers) > 1:
        index.modifiers.sort(key=lambda entry: entry[1].stamp)
    # The card that a lasting effect is on may yet enter play.
    reads = FACES | LAYOUT if state.lasting and index.modifiers else FACES
    for modifier, _ in index.modifiers:
        reads |= modifier.reads
    for standing, _ in index.standing:
        watched |= standing.reads | LAYOUT
    index.noticed = state.heeded.union(index.triggers) if index.triggers else state.heeded
    if state.forgets and not index.standing:  # which tells by the history whether its effect did anything
        index.quiet = state.forgets.difference(
            index.triggers, index.restricted, index.replacements, index.supplies
        )
    index.weight += len(entries) // LOOKS_A_TASK
    state.index, state.modifiers_read, state.watched = index, reads, watched | reads


def _stabilize(state: State) -> None:
    """Work out every card's characteristics from the present ones, until they no longer change."""
    for _ in range(_MOST_PASSES):
        if not _apply(state, _changes(state, _modifiers(state))):
            return
    _leave_out_the_unstable(state)


def _leave_out_the_unstable(state: State) -> None:
    """Leave out the modifiers that never settle. An X is then 0; any other's card is discarded (CONST-4)."""
    before = [(entry, _changes(state, [entry])) for entry in _modifiers(state)]
    _apply(state, _changes(state, _modifiers(state)))
    after = [(entry, _changes(state, [entry])) for entry in _modifiers(state)]
    unstable = [share[0] for share in before + after if share not in before or share not in after]
    for _ in range(_MOST_PASSES):
        if not _apply(
            state, _changes(state, [entry for entry in _modifiers(state) if entry not in unstable])
        ):
            break
    sources = [scope.this for rule, scope in unstable if scope.this != NOBODY and not rule.defining]
    state.looping += tuple([state.pieces[ref].card for ref in sources])


def _modifiers(state: State) -> InForce[ModifierRule]:
    """The modifiers to apply in one pass over the cards. The pass counts towards the bound on work."""
    modifiers = state.index.modifiers
    looks = len(modifiers) * len(state.in_play)
    if looks > _MOST_IN_A_PASS:
        modifiers, looks = _cut_down(state, modifiers), _MOST_IN_A_PASS
    state.work += looks // LOOKS_A_TASK
    return modifiers


def _cut_down(state: State, modifiers: InForce[ModifierRule]) -> InForce[ModifierRule]:
    """The modifiers have multiplied beyond the bound, so the card with the most is discarded."""
    counts = Counter([scope.this for _, scope in modifiers])
    printed = [
        piece
        for piece in state.in_play
        if any(isinstance(own.rule, ModifierRule) for own in piece.base.passive)
    ]
    if printed:
        state.looping += (max(printed, key=lambda piece: counts[piece.ref]).card,)
    return modifiers[: _MOST_IN_A_PASS // len(state.in_play)]


def _stats_from_counters(piece: Piece) -> tuple[int, int]:
    power = armor = 0
    for counter, count in piece.counters.items():
        each_power, each_armor = STAT_COUNTERS.get(counter, (0, 0))
        power, armor = power + each_power * count, armor + each_armor * count
    return power, armor


def _changes(state: State, modifiers: InForce[ModifierRule]) -> CardChanges:
    """What counters and the modifiers do to each card in play that they alter."""
    changes: CardChanges = {}
    for piece in state.in_play:
        if piece.counters and (added := _stats_from_counters(piece)) != (0, 0):
            changes[piece.ref] = ((COUNTED_STATS, added),)
    borrowing: dict[Piece, list[Piece]] = {}
    for rule, source in modifiers:
        scope = rule.on(state, source) if rule.conditions or rule.from_pile else source
        if scope is None:
            continue
        made = rule.fixed
        for piece in rule.cards(state, scope):
            if piece.live:
                if made is None or rule.member is not None:
                    made = read_changes(state, with_card(scope, rule.member, piece), rule.alterations)
                    rule.fixed = made if rule.constant else None
                changes[piece.ref] = changes[piece.ref] + made if piece.ref in changes else made
                if rule.text_boxes is not None:
                    models = rule.text_boxes(state, with_card(scope, rule.member, piece))
                    borrowing.setdefault(piece, []).extend(models)
    if borrowing:
        changes.update({piece.ref: _with_text_boxes(piece, borrowing, changes) for piece in borrowing})
    return changes


def _with_text_boxes(piece: Piece, borrowing: dict[Piece, list[Piece]], changes: CardChanges) -> Changes:
    """A card's changes, with the text boxes that it gains, and those that their cards gain in turn (COPY-2).

    That of a card in play counts once, by however many ways it comes, and never comes back to its card.
    """
    reached = [piece]
    for borrower in reached:
        for model in borrowing.get(borrower, ()):
            if not model.live or model not in reached:
                reached.append(model)
    boxes = [
        model.current
        if not model.live
        else altered(model.base, changes[model.ref])
        if changes.get(model.ref)
        else model.base
        for model in reached[1:]
    ]
    return (*changes[piece.ref], (TEXT_BOXES, tuple(boxes)))


def read_changes(state: State, scope: Scope, alterations: tuple[Alteration, ...]) -> Changes:
    """What some alterations come to now."""
    changes: Changes = ()
    for alteration in alterations:
        changes += ((alteration, alteration.read(state, scope)),)
    return changes


def _apply(state: State, changes: CardChanges) -> bool:
    """Give each card its new characteristics. True if that may in turn alter what the modifiers do."""
    before, state.modified = state.modified, changes
    if changes == before and not state.dirty & FACES:
        return False
    circular = state.index.circular
    moved = deeper = new_sources = False
    for ref in changes | before:
        piece, made = state.pieces[ref], changes.get(ref)
        old = piece.current
        if not piece.live or (made == before.get(ref) and made and old is not piece.base):
            continue
        new = piece.current = piece.base if made is None else altered(piece.base, made)
        if new is not old:
            if new.ways != old.ways:
                piece.moves = ()
            moved = moved or (circular and _numbers_and_text(old) != _numbers_and_text(new))
            if new.armor < old.armor and ref in state.turn.armor_spent:  # DMG-5: the spent part goes first
                state.turn.armor_spent[ref] = max(state.turn.armor_spent[ref] - old.armor + new.armor, 0)
            deeper = deeper or old.identity != new.identity
            new_sources = new_sources or old.passive != new.passive
            state.displaced = state.displaced or old.claim != new.claim or old.type != new.type
    if new_sources:
        _reindex(state)
    return new_sources or deeper or moved


def _numbers_and_text(current: Characteristics) -> object:
    """The properties that only a `circular` modifier looks at."""
    return current.power, current.armor, current.keywords, current.abilities, current.icons
