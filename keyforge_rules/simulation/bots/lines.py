"""Lines: ways to play the rest of a turn, and how to tell that two of them come to the same."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from operator import attrgetter
from typing import NamedTuple

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.view import CardView, View
from keyforge_rules.simulation.bots.profiles import profile_of

LONGEST_LINE = 150  # decisions: some cards can go round for ever
_STATE = attrgetter(
    "card.name", "power", "armor", "damage", "amber", "exhausted", "stunned", "warded", "enraged"
)


class Step(NamedTuple):
    """One choice in a line. If others are worth trying, `game` is as it was before, and lines share it.

    A step that changes what instinct would do is taken `instead_of` that. A move has a `juncture`, which is
    the same in all lines that have come to one position by the same choices, in whatever order.
    """

    game: Game | None
    decision: Decision
    option: Option
    instead_of: Option | None = None
    juncture: Hashable = None

    def is_like(self, decision: Decision) -> bool:
        """Whether another game has come to this same decision. Its cards' ids may differ."""
        mine = self.decision
        asks_alike = (mine.kind, mine.purpose) == (decision.kind, decision.purpose)
        return asks_alike and list(map(gist_of, mine.options)) == list(map(gist_of, decision.options))

    def option_in(self, decision: Decision) -> Option | None:
        """The same choice in another game, if it is on offer there."""
        if self.is_like(decision):
            return decision.options[self.decision.options.index(self.option)]
        if self.option.action == "end turn" or self.decision.purpose != decision.purpose:
            return None
        return next((one for one in decision.options if gist_of(one) == gist_of(self.option)), None)

    def overrules(self, decision: Decision, instinctive: Option) -> bool:
        """Whether this change applies in another line, where instinct has this answer to the decision."""
        if self.option not in decision.options:
            return False
        if decision.kind == "move":
            return self.option.card == instinctive.card or self.instead_of == instinctive
        return self.decision.purpose == decision.purpose and self.decision.source == decision.source


class Line(NamedTuple):
    """The `steps` of a turn, and the `value` of the position that they lead to.

    A `repeat` comes to the same as an earlier line, and its steps stop where it meets that.
    """

    value: float
    steps: tuple[Step, ...]
    repeat: bool = False


def gist_of(option: Option) -> tuple[str, str, str]:
    """What the option is in any game, where its card may have another id."""
    return option.action, option.card.card.name if option.card else "", str(option.value)


def position_of(view: View, player: int) -> Hashable:
    """What tells one position from another that the same turn may lead to."""
    own, enemy = view.sides[player], view.sides[1 - player]
    line = _states(own.battleline)
    if not any("taunt" in card.keywords or profile_of(card.card).minds_neighbors for card in own.battleline):
        line.sort()
    return (
        *[(side.amber, side.keys, side.key_cost, side.chains, len(side.discard)) for side in view.sides],
        *[tuple(sorted([card.card.name for card in pile if card])) for pile in (own.hand, own.archives)],
        (len(enemy.hand), len(enemy.archives), view.tide, view.active, view.winner),
        sum([card.activated for card in own.references]),
        *line,
        *sorted(_states(own.artifacts)),
        len(enemy.battleline),
        *_states(enemy.battleline + enemy.artifacts),
    )


def _states(cards: Sequence[CardView]) -> list[tuple[object, int, int, int]]:
    return [(_STATE(card), len(card.upgrades), len(card.under), len(card.counters)) for card in cards]
