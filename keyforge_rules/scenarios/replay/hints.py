"""Reading a step's hints as a preference among the options of our own decisions."""

from __future__ import annotations

from typing import NamedTuple

from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.queries.values import plain_name
from keyforge_rules.scenarios.replay.recordings import Hint
from keyforge_rules.scenarios.replay.table import Table

Hints = tuple[Hint, ...]

_OWN_SIDE, _OTHER_SIDE = ("mine", "me", "my "), ("opponent",)
_DECLINING = ("no", "done", "stop")


class Lead(NamedTuple):
    """An option, the hints that it accounts for, and how far down the list the first of those was."""

    option: Option
    used: tuple[int, ...]
    distance: float


def leads(table: Table, state: State, hints: Hints) -> list[Lead]:
    """Every option of the pending decision, the likeliest first."""
    decision = state.decision
    assert decision is not None
    source = None if decision.source is None else table.label[state.pieces[decision.source.id].card]
    if decision.purpose == "line up from the left":
        return _lined_up(
            table, state, decision, [one.card for one in hints if one.card and one.source == source]
        )
    found = []
    for option in decision.options:
        label = None if option.card is None else table.label[state.pieces[option.card.id].card]
        lead = Lead(option, (), len(hints) + (0 if option.action in _DECLINING else 0.5))
        for index, hint in enumerate(hints):
            used = _fit(table, state, decision, option, label, source, hints, index)
            foreign = hint.source not in (None, source, label)
            if (
                used is not None
                and (distance := index + foreign * (len(hints) + 1)) < lead.distance + foreign
            ):
                lead = Lead(option, used, min(distance, len(hints) - 0.5))
                if not foreign:
                    break
            elif used is not None and foreign and not lead.used and hint.card is not None:
                lead = Lead(option, used, len(hints) - 1 / (index + 2))
        found.append(lead)
    return sorted(found, key=lambda lead: lead.distance)


def offered_in(table: Table, state: State, decision: Decision) -> frozenset[str]:
    """The labels of the cards among a decision's options."""
    return frozenset(table.label[state.pieces[one.card.id].card] for one in decision.options if one.card)


def _lined_up(table: Table, state: State, decision: Decision, swaps: list[str]) -> list[Lead]:
    """The creatures from left to right, as they stand after the hinted ones are swapped in pairs."""
    line = [table.label[piece.card] for seat in state.seats for piece in seat.battleline]
    for one, other in zip(swaps[::2], swaps[1::2], strict=False):
        line = [{one: other, other: one}.get(label, label) for label in line]
    slots = {table.number.get(label): slot for slot, label in enumerate(line)}
    found = [
        Lead(option, (), slots.get(state.pieces[option.card.id].card, len(line)))
        for option in decision.options
        if option.card is not None
    ]
    return sorted(found, key=lambda lead: lead.distance)


def _speaks_for(table: Table, state: State, option: Option, source: str | None) -> bool:
    """Whether a hint's source is the option's card, one of its upgrades, or a card under it."""
    if option.card is None:
        return False
    piece = state.pieces[option.card.id]
    cards = (piece.card, *piece.under, *(state.pieces[ref].card for ref in piece.upgrades))
    return any(table.label[card] == source for card in cards)


def _fit(
    table: Table,
    state: State,
    decision: Decision,
    option: Option,
    label: str | None,
    source: str | None,
    hints: Hints,
    index: int,
) -> tuple[int, ...] | None:
    """The hints that the option would account for, if the `index`-th speaks for it."""
    hint, action = hints[index], option.action
    words = plain_name(str(hint.name or (hint.option if hint.option is not None else "")))
    named = option.card is not None and words == state.pieces[option.card.id].current.name
    match decision.kind:
        case "card" if action == "unseen":
            side, _, pile = str(option.value).partition(" ")
            fits = (
                bool(pile)
                and pile in words
                and not words.startswith(_OTHER_SIDE if side == "own" else _OWN_SIDE)
            )
        case "card":
            fits = (
                words == "done" if action == "done" else label is not None and (hint.card == label or named)
            )
        case "place":
            if words.startswith("deploy") and index + 1 < len(hints):
                return (
                    (index, index + 1)
                    if _deploys_at(table, state, words, hints[index + 1]) == option.value
                    else None
                )
            flank = hints[index + 1].option if hint.card is not None and index + 1 < len(hints) else None
            if flank in ("left", "right") and len(decision.options) > 2:
                return (
                    (index, index + 1)
                    if _deploys_at(table, state, str(flank), hint) == option.value
                    else None
                )
            fits = words == action
        case "confirm" if decision.purpose == "ready":  # the entrenched that stay exhausted are picked
            kept = [at for at, other in enumerate(hints) if other.card == source and other.source is None]
            return (tuple(kept[:1]) if bool(kept) == (action == "no") else None) if not index else None
        case "order" if action == "first":
            if label is None or hint.card != label or not decision.source:
                return None
            return (index,) if set(hint.of or ()) == offered_in(table, state, decision) else ()
        case "confirm" if action == "yes" and words != "yes":
            if source is not None and hint.next == source:
                return (index,)
            return () if source is not None and hint.source == source and words not in _DECLINING else None
        case "confirm":
            fits = words == "yes" if action == "yes" else words in _DECLINING
        case "order":
            if label is not None and (hint.next == label or named):
                return (index,)
            return () if _speaks_for(table, state, option, hint.source) else None
        case "player":
            fits = words.startswith(_OWN_SIDE if option.value == decision.player else _OTHER_SIDE)
        case "option":
            fits = bool(words) and (action in words.split() or _describes(words, option))
        case _:
            fits = words.replace(" ", "") == str(option.value).replace(" ", "")
    return (index,) if fits else None


def _deploys_at(table: Table, state: State, words: str, beside: Hint) -> int | None:
    if beside.card not in table.number:
        return None
    piece = table.piece(state, beside.card)
    assert state.decision is not None
    mover = None if state.decision.source is None else state.decision.source.id
    line = [one for one in state.battleline_of(piece) if one.ref != mover]
    return line.index(piece) + words.endswith("right") if piece in line else None


def _describes(words: str, option: Option) -> bool:
    """Whether a button's words name the verb, or the icon, of an effect."""
    if option.effect is None:
        return False
    terms = {
        part for node in option.effect.walk() for part in (node.kind.split("_")[0], getattr(node, "icon", ""))
    }
    return words.split()[0] in terms
