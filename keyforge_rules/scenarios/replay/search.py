"""Finding decisions of ours that lead from a move to the recorded position."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.decisions import STACKING, Option
from keyforge_rules.engine.procedures.loop import run
from keyforge_rules.scenarios.replay.hints import Hints, Lead, leads, offered_in
from keyforge_rules.scenarios.replay.recordings import Flat, Hint
from keyforge_rules.scenarios.replay.table import Table

MOST_DECISIONS = 4000


class Branch(NamedTuple):
    """A game partway through a move.

    `offers` pairs each hint of a card that was followed with the cards that we offered, and `picking` is
    the choice in progress with the cards taken for it so far.
    """

    state: State
    hints: Hints
    offers: tuple[tuple[Hint, frozenset[str], frozenset[str]], ...] = ()
    picking: tuple[object, frozenset[str]] = (None, frozenset())

    def disputed_targets(self) -> list[tuple[Hint, frozenset[str]]]:
        """The hints that list the cards on offer where we offered others, or never asked."""
        asked = [
            (hint, offered)
            for hint, offered, taken in self.offers
            if hint.of is not None and offered != {hint.card} and offered - taken != set(hint.of) - taken
        ]
        return asked + [(hint, frozenset()) for hint in self.hints if hint.of is not None]


def endings(table: Table, state: State, move: Option, hints: Hints) -> Iterator[tuple[Branch, Flat]]:
    """The positions that the move can lead to, those that depart least from the hints first."""
    ticket = count()
    queue: list[tuple[float, int, Branch, Lead]] = [(0, 0, Branch(state, hints), Lead(move, (), 0))]
    budget = MOST_DECISIONS
    while queue and budget > 0:
        cost, _, branch, lead = heapq.heappop(queue)
        while budget > 0:
            branch = _follow(table, branch, lead)
            budget -= _weight(branch.state)
            decision = branch.state.decision
            if decision is None or branch.state.winner is not None or decision.kind in ("move", "house"):
                yield branch, table.observe(branch.state)
                break
            lead, *others = leads(table, branch.state, branch.hints)
            if decision.purpose == STACKING:  # discard piles are compared as sets
                continue
            for other in others:
                # Going against a hint is less likely than trying another order, or another guess.
                against = bool(lead.used) and decision.kind != "order"
                heapq.heappush(
                    queue, (cost + (3 if against and not other.used else 1), next(ticket) + 1, branch, other)
                )


def _weight(state: State) -> int:
    """How many decisions one counts for. Each takes longer as a loop piles up effects, or in a huge game."""
    options = () if state.decision is None else state.decision.options
    return 1 + len(state.lasting) // 25 + (len(state.in_play) + len(options)) // 100


def _follow(table: Table, branch: Branch, lead: Lead) -> Branch:
    state, decision = branch.state, branch.state.decision
    assert decision is not None
    offers, picking = branch.offers, branch.picking
    hint = next((branch.hints[index] for index in lead.used if branch.hints[index].card is not None), None)
    if hint is not None and decision.kind in ("card", "order"):
        choice = (decision.purpose, decision.source)
        taken = picking[1] if picking[0] == choice else frozenset()
        offered = offered_in(table, state, decision)
        offers, picking = (*offers, (hint, offered, taken)), (choice, taken | {str(hint.card)})
    elif hint is not None and decision.kind == "confirm":  # we ask of each entrenched creature in turn
        entrenched = [
            one for one in state.seats[state.active].battleline if "entrench" in one.current.keywords
        ]
        ready = frozenset(table.label[one.card] for one in entrenched if not one.exhausted)
        offers += ((hint, frozenset(table.label[one.card] for one in entrenched), ready),)
    elif hint is not None:  # the creature to go beside: we offer the gaps of the same line
        line = state.battleline_of(table.piece(state, hint.card))
        offers += ((hint, frozenset(table.label[one.card] for one in line), frozenset()),)
    state = state.copy()
    run(state, lead.option)
    return Branch(
        state, tuple(one for index, one in enumerate(branch.hints) if index not in lead.used), offers, picking
    )
