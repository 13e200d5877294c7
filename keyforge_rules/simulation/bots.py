"""Bots: the protocol, and the two that we ship."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from random import Random
from typing import Protocol

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.simulation.heuristic import HeuristicBot
from keyforge_rules.simulation.live_view import LiveView

__all__ = ["BOTS", "DEFAULT_BOT", "Bot", "BotMaker", "HeuristicBot", "LiveView", "RandomBot", "bot_named"]

_WITH_CARDS = frozenset({"play", "attach", "discard", "reap", "fight", "action", "omni", "unstun"})
_END_TURN = Option("end turn")


class Bot(Protocol):
    """Anything that can make one player's decisions."""

    def choose(self, decision: Decision, view: LiveView) -> Option:
        """One of `decision.options`. The view is that of the player who decides."""


BotMaker = Callable[[int], Bot]
"""Makes a bot for one game, from a seed. A bot's class will usually do."""


class RandomBot:
    """Picks evenly among plays, discards and uses, and ends its turn only when none is left.

    In any other decision it picks evenly among all the options.
    """

    def __init__(self, seed: int = 0) -> None:
        self._random = Random(seed).random  # the one method whose results Python promises to keep

    def choose(self, decision: Decision, view: LiveView) -> Option:
        """An option picked by chance."""
        options = decision.options
        option = options[int(self._random() * len(options))]
        if decision.kind != "move" or option.action in _WITH_CARDS:
            return option
        # Drawing again after a miss is still even, and spares most moves this list.
        moves = [option for option in options if option.action in _WITH_CARDS]
        return moves[int(self._random() * len(moves))] if moves else _END_TURN


BOTS: Mapping[str, BotMaker] = {"heuristic": HeuristicBot, "random": RandomBot}
DEFAULT_BOT = "heuristic"


def bot_named(name: str) -> BotMaker:
    """The maker of one of the bots that we ship."""
    if name not in BOTS:
        raise KeyForgeError(f"there is no bot named {name!r}. The bots are: {', '.join(BOTS)}")
    return BOTS[name]
