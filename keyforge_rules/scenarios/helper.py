"""Scenarios written in Python."""

from __future__ import annotations

from functools import cache
from typing import Self, Unpack

from keyforge_rules.catalog.library import Library
from keyforge_rules.errors import ScenarioError
from keyforge_rules.scenarios.cast import Cast
from keyforge_rules.scenarios.nodes import Node
from keyforge_rules.scenarios.runner import run_script
from keyforge_rules.scenarios.schema import (
    CardFacts,
    CardMove,
    Choices,
    Facts,
    Name,
    Player,
    SideSpec,
    Start,
    Tide,
)
from keyforge_rules.scenarios.script import read_script


class Scenario:
    """A position, moves and expectations, with the keys and the meaning that a scenario file gives them.

    Each call checks the scenario so far, and raises `ScenarioError` if that fails; the call is then left
    out of it. A card is a `Card`, or a title or id from `library`, which is by default `Library.default()`.
    """

    def __init__(
        self,
        *,
        a: SideSpec | None = None,
        b: SideSpec | None = None,
        active: Player | None = None,
        house: str | None = None,
        tide: Tide | None = None,
        start: Start | None = None,
        seed: int | None = None,
        choose: Choices | None = None,
        library: Library | None = None,
    ) -> None:
        __tracebackhide__ = True
        self._cast = Cast(_default_library if library is None else lambda: library)
        self._start = _given(
            A=a, B=b, active=active, house=house, tide=tide, start=start, seed=seed, choose=choose
        )
        self._moves: list[dict[str, object]] = []
        self._add()

    def move(
        self, verb: CardMove, card: Name, *, choose: Choices | None = None, illegal: bool = False
    ) -> Self:
        """Make a move with a card. An `illegal` one must be refused, or with `choose` its last choice."""
        __tracebackhide__ = True
        return self._add({verb: card, **_given(choose=choose, illegal=illegal)})

    def choose_house(self, house: str, *, choose: Choices | None = None, illegal: bool = False) -> Self:
        """Choose the active house."""
        __tracebackhide__ = True
        return self._add(_given(house=house, choose=choose, illegal=illegal))

    def end_turn(self, *, choose: Choices | None = None) -> Self:
        """End the turn, and run on to the next choice of house."""
        __tracebackhide__ = True
        return self._add(_given(end_turn=True, choose=choose))

    def raise_tide(self, *, choose: Choices | None = None, illegal: bool = False) -> Self:
        """Raise the tide, as a move."""
        __tracebackhide__ = True
        return self._add(_given(raise_tide=True, choose=choose, illegal=illegal))

    def resolve(self, text: str, *, source: Name | None = None, choose: Choices | None = None) -> Self:
        """Resolve effect text for the active player, as if it were on the card `source`."""
        __tracebackhide__ = True
        return self._add(_given(resolve=text, source=source, choose=choose))

    def expect(self, **facts: Unpack[Facts]) -> Self:
        """Check the position. Events are those of the last move."""
        __tracebackhide__ = True
        return self._add({"expect": facts})

    def expect_card(self, name: Name, /, **facts: Unpack[CardFacts]) -> Self:
        """Check one card, wherever it is."""
        __tracebackhide__ = True
        return self._add({"expect": {name: facts}})

    def _add(self, *moves: dict[str, object]) -> Self:
        __tracebackhide__ = True
        script = read_script(Node({**self._start, "moves": [*self._moves, *moves]}), self._cast)
        if failure := run_script(script):
            raise ScenarioError(str(failure))
        self._moves += moves
        return self


@cache
def _default_library() -> Library:
    return Library.default()


def _given(**values: object) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None}
