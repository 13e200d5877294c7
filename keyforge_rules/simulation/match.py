"""Two decks and their bots, and the playing of single games between them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b

from keyforge_rules._collector import collector_relaxed
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, cards_used
from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.engine.game import Game
from keyforge_rules.engine.layout import deal
from keyforge_rules.errors import DeckError
from keyforge_rules.simulation.bots import DEFAULT_BOT, BotMaker, bot_named
from keyforge_rules.simulation.live_view import Replay, ReplayingView, seed_for
from keyforge_rules.simulation.referee import play_out
from keyforge_rules.simulation.tally import Tally

MAX_TURNS = 200
MOST_CHAINS = 24  # CHAIN-1
Bots = str | BotMaker | tuple[str | BotMaker, str | BotMaker]


def play_game(
    deck: Deck,
    other: Deck,
    *,
    seed: int = 0,
    bots: Bots = DEFAULT_BOT,
    max_turns: int = MAX_TURNS,
    blank_unsupported: bool = False,
    chains: tuple[int, int] = (0, 0),
) -> Game:
    """One game between bots, played out with its log. Player `seed % 2` goes first.

    With the seed of a simulation's game, and its other arguments, it is that very game.
    """
    match = Match.of(deck, other, bots, max_turns, blank_unsupported, chains=chains)
    return match.play(seed, Tally(), log=True)


@dataclass(frozen=True)
class Match:
    """All that a process needs in order to play any game of a simulation."""

    decks: tuple[Deck, Deck]
    bots: tuple[BotMaker, ...]
    max_turns: int
    seed: int = 0
    chains: tuple[int, int] = (0, 0)

    @classmethod
    def of(
        cls,
        deck: Deck,
        other: Deck,
        bots: Bots,
        max_turns: int,
        blank_unsupported: bool,
        seed: int = 0,
        chains: tuple[int, int] = (0, 0),
    ) -> Match:
        """A match from its users' arguments, checked."""
        pair = bots if isinstance(bots, tuple | list) else (bots, bots)
        if len(pair) != 2:
            raise ValueError("bots must be one for both decks, or a pair")
        makers = tuple(bot_named(bot) if isinstance(bot, str) else bot for bot in pair)
        if not all(map(callable, makers)):
            raise TypeError("each game needs a new bot: give its name, its class, or a function of a seed")
        if max_turns < 1:
            raise ValueError(f"max_turns must be at least 1, not {max_turns}")
        if len(chains) != 2 or not all(0 <= count <= MOST_CHAINS for count in chains):
            raise ValueError(f"chains must be a pair of numbers from 0 to {MOST_CHAINS}, not {chains}")
        if not blank_unsupported:
            refuse_unplayable(deck, other)
        return cls((deck, other), makers, max_turns, seed, chains)

    def seed_of(self, number: int) -> int:
        """The seed of one game."""
        return game_seed(self.seed, number)

    def tally(self, numbers: Iterable[int]) -> Tally:
        """Play these games. One that fails is counted as that, and the others go on."""
        with collector_relaxed():  # until each game is freed, so that it is never looked through
            tallies = [self._tally_of(number) for number in numbers]
        return tallies[0] if len(tallies) == 1 else Tally.of_all(tallies)

    def _tally_of(self, number: int) -> Tally:
        try:
            self.play(self.seed_of(number), tally := Tally())
        except Exception as error:
            return self.lost(number, error)
        return tally

    def lost(self, number: int, error: BaseException) -> Tally:
        """The tally of a game that failed."""
        return Tally.of_failure(number, self.seed_of(number), error)

    def play(self, seed: int, tally: Tally, *, log: bool = False) -> Game:
        """Play one game, counting it in an empty tally."""
        replay = Replay(partial(self._start, seed), log)
        views = [ReplayingView(replay, player) for player in (0, 1)]
        choosers = [maker(seed_for(view)).choose for maker, view in zip(self.bots, views, strict=True)]
        with collector_relaxed():
            play_out(replay, choosers, views, seed % 2, self.max_turns, tally)
        return replay.game

    def _start(self, seed: int, log: bool, remembers: bool) -> Game:
        state = deal(self.decks, Chance(seed), seed % 2, self.chains, forgetful=not log)
        state.remembers = remembers
        return Game._begin(state, log)


def game_seed(seed: int, number: int) -> int:
    """The seed of a run's `number`-th game: even and odd by turns, and small enough for any JSON reader."""
    digest = blake2b(f"{seed}/{number}".encode(), digest_size=6).digest()
    return int.from_bytes(digest, "big") * 2 + number % 2


def refuse_unplayable(*decks: Deck) -> None:
    """Raise `DeckError` for a deck that cannot be played as written, listing each card at fault."""
    for deck in decks:
        if cards := unplayable_cards(deck):
            reasons = "".join(f"\n  {card.name}: {why_unplayable(card)}" for card in cards)
            raise DeckError(f"{deck.name} has cards that can only be played as blank:{reasons}")


def unplayable_cards(deck: Deck) -> list[Card]:
    """Those of a deck's cards that cannot be played as written."""
    return [card for card in cards_used(deck) if why_unplayable(card)]
