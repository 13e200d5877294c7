"""Play random games, checking the engine's invariants after every move.

    python tools/stress.py --cards PACKS --games 50000 --jobs 2

A game's seed settles its decks and every choice, so `--seed SEED --games 1 --verbose` plays a failed one
again. A third of the games are within one set, a third between two sets, and a third between decks that
mix all the cards. With `--generated`, every other game is instead between decks of cards made from the
grammar, which meet copies of themselves on both sides. The players also make the moves that the `random` bot
never makes.
"""

from __future__ import annotations

import argparse
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import islice
from pathlib import Path
from random import Random
from time import perf_counter
from typing import NamedTuple

from keyforge_rules import Card, Decision, Deck, DeckCard, DeckError, Game, Library, Option, random_deck
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.engine.invariants import between_moves, faults

sys.path.append(str(Path(__file__).resolve().parents[1]))  # so that a script finds the other tools
from tools.time_cap import Stopped, time_cap

MOST_TURNS = 120
MOST_DECISIONS = 3000  # in a turn
MOST_SECONDS = 20  # of processor time, in a game
COPIES = 4  # of each generated card, in each deck
WITHIN_A_MOVE = 0.2
RATE = 0.0003  # the share of decisions at which a game is saved or redealt


class Pool(NamedTuple):
    """Where the cards come from. With no `sets`: every set that can make a deck."""

    paths: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    generated: int = 0


class Outcome(NamedTuple):
    """How a game went. A `cause` is the same for failures of one kind."""

    seed: int
    moves: int
    cause: str = ""
    detail: str = ""


class BrokenError(Exception):
    """An invariant does not hold. The message reads "kind: particulars"."""


@cache
def cards_of(pool: Pool) -> tuple[Library, list[str], list[Card], list[Card]]:
    """The library, the codes of its sets that make decks, their cards, and the generated ones."""
    library = Library.load(*pool.paths) if pool.paths else Library.default()
    codes, cards = [], {}
    for code in library.sets:
        if code in pool.sets or not pool.sets:
            cards.update({card.id: card for card in library.cards_of(code)})
            try:
                random_deck(library, code, seed=0)
                codes.append(code)
            except DeckError:
                continue
    generated: list[Card] = []
    if pool.generated:
        from tools.generate_cards import accepted_cards

        generated = list(islice(accepted_cards(), pool.generated))
    return library, codes, [*cards.values(), *generated], generated


def decks_for(pool: Pool, seed: int) -> list[Deck]:
    """The two decks of a game."""
    library, codes, cards, generated = cards_of(pool)
    chance = Random(seed)
    if generated and seed % 2:
        tokens = [card for card in cards if card.type == "token creature"]
        return [_mixed_deck(library, [*generated, *tokens], chance, alike=COPIES)] * 2
    if seed % 3 == 2 or not codes:
        return [_mixed_deck(library, cards, chance) for _ in range(2)]
    sets = [chance.choice(codes)] * 2 if seed % 3 == 0 else chance.choices(codes, k=2)
    return [random_deck(library, code, seed=chance.getrandbits(32)) for code in sets]


def _mixed_deck(library: Library, cards: Sequence[Card], chance: Random, alike: int = 1) -> Deck:
    """Any playable cards, so many `alike`, as mavericks of three houses, with any token and tide."""

    def some(*types: str) -> Iterator[Card]:
        among = [card for card in cards if card.type in types]
        chance.shuffle(among)
        return (card for card in among if not why_unplayable(card))

    houses = ("brobnar", "logos", "shadows")
    copies: list[DeckCard] = []
    for card in some("creature", "action", "artifact", "upgrade"):
        house = houses[len(copies) // 12]
        icons = chance.choices(("amber", "capture", "damage", "draw", "discard"), k=chance.random() < 0.2)
        halves = [card, *filter(None, [library.other_half(card)])]
        copies += [DeckCard(card=half, house=house, icons=tuple(icons)) for half in halves] * alike
        if len(copies) >= 36:
            break
    token = next(some("token creature"), None)
    references = [card for _, card in zip(range(4), some("prophecy"), strict=False) if chance.random() < 0.5]
    references += [card for _, card in zip(range(1), some("the tide"), strict=False)]
    return Deck(name="Mixed", houses=houses, cards=tuple(copies), token=token, references=tuple(references))


def _pick(decision: Decision, chance: Random) -> Option:
    options = decision.options
    if decision.kind == "move" and chance.random() < 0.97:
        options = tuple(option for option in options if option.card is not None) or options
    return chance.choice(options)


def _redealt(game: Game, chance: Random) -> Game:
    player = chance.randrange(2)
    redealt = game.redeal(player, seed=chance.getrandbits(32))
    own = game.decision is not None and game.decision.player == player
    if redealt.view(player) != game.view(player) or (own and redealt.decision != game.decision):
        raise BrokenError(f"a view or decision depends on hidden cards: player {player}")
    return redealt


def _checked_choices(game: Game, chance: Random, rate: float) -> Iterator[tuple[int, Decision, Option]]:
    """Each choice, with its turn, just before it is made.

    At this `rate` the game is redealt, or saved; the loaded game must then keep in step with it.
    """
    loaded, turn, decisions = None, 0, 0
    while (decision := game.decision) is not None and game.turn <= MOST_TURNS:
        turn, decisions = game.turn, decisions + 1 if game.turn == turn else 0
        if decisions > MOST_DECISIONS:
            raise BrokenError(f"a turn never ends: turn {turn}")
        option = _pick(decision, chance)
        yield turn, decision, option
        game.choose(option)
        if loaded is not None:
            loaded.choose(option)
        if (roll := chance.random()) < rate / 2:
            game, loaded = _redealt(game, chance), None
        elif roll < rate:
            loaded = Game.from_json(game.to_json())
        # Always after a move, and within one at a sample of the decisions.
        due = between_moves(game._state) or game.decision is None or roll < WITHIN_A_MOVE
        if due and (fault := next(faults(game._state), None)):
            raise BrokenError(fault)
        if loaded is not None and loaded.decision != game.decision:
            raise BrokenError(f"a loaded game asks something else: {loaded.decision}")
    if loaded is not None and (loaded.view(), loaded.events()) != (game.view(), game.events()):
        raise BrokenError(f"a loaded game ends differently: turn {turn}")


def play(pool: Pool, seed: int, rate: float = RATE, verbose: bool = False) -> Outcome:
    """Play one game."""
    moves, last = 0, "at the start"
    try:
        game = Game.start(*decks_for(pool, seed), seed=seed, log=seed % 5 == 0, blank_unsupported=True)
        with time_cap(MOST_SECONDS):
            for turn, decision, option in _checked_choices(game, Random(f"choices {seed}"), rate):
                if decision.kind in ("move", "house"):
                    moves, last = moves + 1, f"turn {turn}, after '{option}'"
                if verbose:
                    print(f"turn {turn}, player {decision.player}, {decision.purpose or '-'}: {option}")
    except (Exception, Stopped) as error:
        if verbose:
            traceback.print_exc()
        cause, detail = _explained(error)
        return Outcome(seed, moves, cause, f"{' '.join(detail.split())[:200]} ({last})")
    return Outcome(seed, moves)


def _explained(error: BaseException) -> tuple[str, str]:
    if isinstance(error, Stopped):
        return "a hang", f"the game {error}"
    if isinstance(error, BrokenError):
        cause, _, detail = str(error).partition(": ")
        return cause, detail
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((one for one in reversed(frames) if "keyforge_rules" in one.filename), frames[-1])
    return f"{type(error).__name__} in {frame.name} ({Path(frame.filename).name}:{frame.lineno})", str(error)


def outcomes(one: Callable[[int], Outcome], seeds: range, jobs: int) -> Iterator[Outcome]:
    """Each game's outcome, in the order of the seeds."""
    if jobs == 1:
        yield from map(one, seeds)
        return
    executor = ProcessPoolExecutor(jobs)
    try:
        yield from executor.map(one, seeds, chunksize=10)
    finally:
        executor.shutdown(cancel_futures=True)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--cards", action="append", default=[], help="card files (default: the library's)")
    parser.add_argument("--set", action="append", default=[], help="use only this set; repeatable")
    parser.add_argument(
        "--generated", type=int, default=0, help="mix in this many cards made from the grammar"
    )
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="the first game's; the others follow on")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop after this long")
    parser.add_argument("--rate", type=float, default=RATE, help="how often to save or redeal a game")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="print each choice, and tracebacks")
    given = parser.parse_args(arguments)
    pool, seeds = (
        Pool(tuple(given.cards), tuple(given.set), given.generated),
        range(given.seed, given.seed + given.games),
    )
    counts: Counter[str] = Counter()
    examples: dict[str, list[Outcome]] = {}
    moves, start = 0, perf_counter()
    for outcome in outcomes(partial(play, pool, rate=given.rate, verbose=given.verbose), seeds, given.jobs):
        moves += outcome.moves
        counts[outcome.cause] += 1
        if outcome.cause and counts[outcome.cause] <= 3:
            examples.setdefault(outcome.cause, []).append(outcome)
        if perf_counter() - start > given.seconds:
            break
    for cause in sorted(examples, key=lambda cause: -counts[cause]):
        print(f"{counts[cause]} x {cause}")
        for outcome in examples[cause]:
            print(f"    --seed {outcome.seed}: {outcome.detail}")
    failed = counts.total() - counts[""]
    print(f"{counts.total():,} games, {moves:,} moves, {failed:,} failed, in {perf_counter() - start:.0f} s")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
