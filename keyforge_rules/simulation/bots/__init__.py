"""Bots: the protocol, those that we ship, and finding one by name."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from hashlib import blake2b
from pkgutil import resolve_name
from random import Random
from typing import Protocol

from keyforge_rules.engine.decisions import Decision, Option
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.simulation.bots.heuristic import HeuristicBot, SearchBot
from keyforge_rules.simulation.live_view import LiveView

__all__ = [
    "DEFAULT_BOT",
    "Bot",
    "BotMaker",
    "HeuristicBot",
    "LiveView",
    "RandomBot",
    "SearchBot",
    "bot_named",
]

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


BOTS: Mapping[str, BotMaker] = {"heuristic": HeuristicBot, "search": SearchBot, "random": RandomBot}
DEFAULT_BOT = "heuristic"


def bot_named(name: str) -> BotMaker:
    """The maker of one of the bots that we ship, or of the user's own as "module:Class"."""
    if name in BOTS:
        return BOTS[name]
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


def seed_for(view: LiveView) -> int:
    """A seed for the bot that has this view, made only of what it sees: so it cannot give away the game's."""
    hand = [(card.id, card.card.id) for card in view.sides[view.player].hand if card is not None]
    seen = repr((view.player, view.active, view.turn, hand))
    return int.from_bytes(blake2b(seen.encode(), digest_size=6).digest(), "big")
