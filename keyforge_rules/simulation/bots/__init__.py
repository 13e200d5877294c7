"""Bots: the protocol, those that we ship, and finding one by name."""

from __future__ import annotations

from collections.abc import Callable
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Protocol, cast

from keyforge_rules.engine.decisions import END_TURN, Decision, Option
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.simulation.live_view import LiveView, seed_for

if TYPE_CHECKING:
    from keyforge_rules.simulation.bots.heuristic import HeuristicBot, SearchBot

__all__ = [
    "DEFAULT_BOT",
    "Bot",
    "BotMaker",
    "HeuristicBot",
    "LiveView",
    "RandomBot",
    "SearchBot",
    "bot_named",
    "seed_for",
]

_WITH_CARDS = frozenset({"play", "attach", "discard", "reap", "fight", "action", "omni", "unstun"})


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
        if decision.kind != "move" or option.action in _WITH_CARDS or len(options) == 1:
            return option
        # Drawing again after a miss is still even, and spares most moves this list.
        moves = [option for option in options if option.action in _WITH_CARDS]
        return moves[int(self._random() * len(moves))] if moves else END_TURN


BOTS = {"heuristic": "HeuristicBot", "search": "SearchBot", "random": "RandomBot"}
DEFAULT_BOT = "heuristic"


def bot_named(name: str) -> BotMaker:
    """The maker of one of the bots that we ship, or of the user's own as "module:Class"."""
    if name in BOTS:
        return cast(BotMaker, resolve_name(f"{__name__}:{BOTS[name]}"))
    if ":" not in name:
        known = ", ".join(BOTS)
        raise KeyForgeError(f"there is no bot named {name!r}. The bots are: {known}; or give module:Class")
    try:
        maker: BotMaker = resolve_name(name)
        bot = maker(0)
    except Exception as error:  # the user's own code may raise anything
        raise KeyForgeError(
            f"cannot make the bot {name} from a seed: {type(error).__name__}: {error}"
        ) from error
    if not callable(getattr(bot, "choose", None)):
        raise KeyForgeError(f"{name} is no bot: it has no method choose(decision, view)")
    return maker


if not TYPE_CHECKING:

    def __getattr__(name: str) -> BotMaker:
        """The thinking bots are imported on first use, since random play and users' own bots need neither."""
        if name not in ("HeuristicBot", "SearchBot"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return resolve_name(f"{__name__}.heuristic:{name}")
