"""Play random games, checking the engine's invariants as they go.

    python tools/stress.py --cards PACKS --generated 1000 --games 50000 --checked 0.02

A game's seed settles its decks and every choice, so `--seed SEED --games 1 --verbose` plays a failed one
again. Each five games have the same decks: of one set, of two sets, or a mix of all the cards, by turns. With
`--generated`, half are instead of cards made from the grammar, which meet copies of themselves on both sides.
The players also make the moves that the `random` bot never makes.

Counts, lethal damage and leftover work are checked after every move. All the invariants, with every computed
value worked out anew, are checked at the end of a game and at the `--checked` share of its decisions. One
game in five keeps a log, and must stay in step with a twin that, as in a simulation, keeps none.
"""

from __future__ import annotations

import argparse
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path
from random import Random
from time import perf_counter
from typing import NamedTuple

from keyforge_rules import Card, Decision, Deck, DeckCard, DeckError, Game, Library, Option, random_deck
from keyforge_rules.engine.core.chance import Chance
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.engine.invariants import between_moves, faults, glaring_faults
from keyforge_rules.engine.layout import deal

sys.path.append(str(Path(__file__).resolve().parents[1]))  # so that a script finds the other tools
from tools.time_cap import Stopped, time_cap

MOST_TURNS = 120
MOST_DECISIONS = 3000  # in a turn
MOST_SECONDS = 20  # of processor time, in a game
COPIES = 4  # of each generated card, in each deck
GAMES_A_PAIR = 5  # of decks


class Pool(NamedTuple):
    """Where the cards come from. With no `sets`: every set that can make a deck."""

    paths: tuple[str, ...] = ()
    sets: tuple[str, ...] = ()
    generated: int = 0


class Rigor(NamedTuple):
    """The shares of decisions at which all invariants are `checked`, and a game is `saved` or redealt."""

    checked: float = 1.0
    saved: float = 0.0003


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


@lru_cache(maxsize=1)
def decks_for(pool: Pool, seed: int) -> list[Deck]:
    """A pair of decks."""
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
        return (card for card in chance.sample(among, min(len(among), 100)) if not why_unplayable(card))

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
    options: Sequence[Option] = decision.options
    if decision.kind == "move" and chance.random() < 0.97:
        options = [option for option in options if option.card is not None] or options
    return options[int(chance.random() * len(options))]


def _start(decks: Sequence[Deck], seed: int, log: bool) -> Game:
    return Game._begin(deal((decks[0], decks[1]), Chance(seed), None, (0, 0), forgetful=not log), log)


def _redealt(game: Game, chance: Random) -> Game:
    player = chance.randrange(2)
    redealt = game.redeal(player, seed=chance.getrandbits(32))
    own = game.decision is not None and game.decision.player == player
    if redealt.view(player) != game.view(player) or (own and redealt.decision != game.decision):
        raise BrokenError(f"a view or decision depends on hidden cards: player {player}")
    return redealt


def _checked_choices(
    game: Game, twin: Game | None, chance: Random, rigor: Rigor
) -> Iterator[tuple[int, Decision, Option]]:
    """Each choice, with its turn, just before it is made. The twin, or else a save, must keep in step."""
    turn, decisions = 0, 0
    while (decision := game.decision) is not None and (state := game._state).turn_number <= MOST_TURNS:
        turn, decisions = state.turn_number, decisions + 1 if state.turn_number == turn else 0
        if decisions > MOST_DECISIONS:
            raise BrokenError(f"a turn never ends: turn {turn}")
        option = _pick(decision, chance)
        yield turn, decision, option
        game.choose(option)
        if twin is not None:
            twin.choose(option)
            if twin.decision != game.decision:
                raise BrokenError(f"a twin or a loaded game asks something else: {twin.decision}")
        if (roll := chance.random()) < rigor.saved / 2:
            game, twin = _redealt(game, chance), None
        elif roll < rigor.saved:
            twin = Game.from_json(game.to_json())
        if roll < rigor.checked:
            _refuse(faults(game._state))
        elif between_moves(state):
            _refuse(glaring_faults(state))
    _refuse(faults(game._state))
    if twin is not None and (twin.view() != game.view() or twin.events() not in ((), game.events())):
        raise BrokenError(f"a twin or a loaded game ends differently: turn {turn}")


def _refuse(found: Iterator[str]) -> None:
    for fault in found:
        raise BrokenError(fault)


def play(pool: Pool, rigor: Rigor, seed: int, verbose: bool = False) -> Outcome:
    """Play one game."""
    moves, last = 0, None
    try:
        decks, logged = decks_for(pool, seed // GAMES_A_PAIR), seed % GAMES_A_PAIR == 0
        game, twin = _start(decks, seed, logged), _start(decks, seed, False) if logged else None
        with time_cap(MOST_SECONDS):
            for turn, decision, option in _checked_choices(game, twin, Random(f"choices {seed}"), rigor):
                if decision.kind in ("move", "house"):
                    moves, last = moves + 1, (turn, option)
                if verbose:
                    print(f"turn {turn}, player {decision.player}, {decision.purpose or '-'}: {option}")
    except (Exception, Stopped) as error:
        if verbose:
            traceback.print_exc()
        cause, detail = _explained(error)
        when = "at the start" if last is None else f"turn {last[0]}, after '{last[1]}'"
        return Outcome(seed, moves, cause, f"{' '.join(detail.split())[:200]} ({when})")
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
    parser.add_argument(
        "--checked", type=float, default=Rigor().checked, help="how often to check everything"
    )
    parser.add_argument(
        "--rate", type=float, default=Rigor().saved, help="how often to save or redeal a game"
    )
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
    one_game = partial(play, pool, Rigor(given.checked, given.rate), verbose=given.verbose)
    for outcome in outcomes(one_game, seeds, given.jobs):
        moves += outcome.moves
        counts[outcome.cause] += 1
        if outcome.cause and counts[outcome.cause] <= 3:
            examples.setdefault(outcome.cause, []).append(outcome)
            print(f"--seed {outcome.seed} fails: {outcome.cause}: {outcome.detail}", file=sys.stderr)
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
