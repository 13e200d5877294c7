"""Make up cards from the grammar, and check that each one accepted prints, reads back and plays.

    python tools/generate_cards.py --cards 2000 --games 2

A card's seed settles its text and its games, so `--seed SEED --cards 1` tries a failed one again, for as
long as the grammar is unchanged. `accepted_cards` gives the cards to other tools. Their texts are rarely
good English, and join phrases in ways that no designer would: that is what they are for.
"""

from __future__ import annotations

import argparse
import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from random import Random
from typing import NamedTuple

from keyforge_rules import Card, Deck, DeckCard, Game, Library
from keyforge_rules.catalog.card import CardType
from keyforge_rules.engine.faces import why_unplayable, why_unsupported
from keyforge_rules.engine.invariants import faults
from keyforge_rules.text.printing import print_abilities
from keyforge_rules.text.reader import read
from keyforge_rules.text.reading import Reading

sys.path.append(str(Path(__file__).resolve().parents[1]))  # so that a script finds the other tools
from tools.random_text import DEEPEST, NAME, VOCABULARY, Writer, as_sentence
from tools.time_cap import Stopped, time_cap

HOUSES = ("brobnar", "logos", "shadows")
TURNS = 8
MOST_DECISIONS = 600  # in a game
_MOST_SECONDS = 60  # of processor time for a game, beyond which it hangs
COPIES = 12  # in each deck
_LABELS = ("Play", "Play/After Reap", "Action", "After Fight", "Destroyed")
_TYPES: tuple[CardType, ...] = ("creature", "creature", "creature", "action", "artifact", "upgrade")
_MOST_WORDS = 24  # longer texts are nearly all refused, and slowly


class Failure(NamedTuple):
    """What went wrong with a card: at the `stage` "read", "print", "compile", "play" or "read back"."""

    stage: str
    detail: str


def _sentence(start: str, chance: Random, depth: int) -> str:
    def quotation() -> str:
        return _ability(chance, depth=DEEPEST // 2)

    return as_sentence(word.text for word in Writer(chance, quotation).words(start, depth))


def _ability(chance: Random, *, depth: int = 0, labels: Sequence[str] = _LABELS) -> str:
    if len(labels) > 1 and chance.random() < 0.35:
        return _sentence(chance.choice(("statements", "trigger")), chance, depth)
    starts = chance.choices(("action", "effect", "effect_sentence"), (4, 1, 1), k=chance.choice((1, 1, 2)))
    return f"{chance.choice(labels)}: {' '.join(_sentence(start, chance, depth) for start in starts)}"


def generated_card(seed: int) -> Card:
    """A card whose text follows the grammar, though it may mean nothing."""
    chance = Random(seed)
    kind = chance.choice(_TYPES)
    labels = {"creature": _LABELS, "action": ("Play",)}.get(kind, ("Play", "Action"))
    while len((text := _ability(chance, labels=labels)).split()) > _MOST_WORDS:
        continue
    power = 3 if kind == "creature" else None
    return Card(
        id=f"figment-{seed}",
        name=NAME,
        house=HOUSES[0],
        type=kind,
        power=power,
        text=text,
        vocabulary=VOCABULARY,
    )


@lru_cache(maxsize=4)
def _reading(card: Card, text: str) -> Reading:
    return read(text, name=card.name, type=card.type, vocabulary=card.vocabulary)


def accepted_cards(seed: int = 0) -> Iterator[Card]:
    """Without end, the cards from this seed on whose text the reader accepts."""
    return (card for card in map(generated_card, count(seed)) if _reading(card, card.text).ok)


@cache
def _starter_cards() -> list[Card]:
    library = Library.load(Path(__file__).parents[1] / "cards" / "starter.yaml")
    return [card for card in library if card.half is None and not why_unplayable(card)]


def _deck_with(card: Card, chance: Random) -> Deck:
    playable = [one for one in _starter_cards() if one.type in _TYPES]
    token = next(one for one in _starter_cards() if one.type == "token creature")
    cards = [card] * COPIES + chance.choices(playable, k=36 - COPIES)
    copies = tuple(DeckCard(card=one, house=HOUSES[place % 3]) for place, one in enumerate(cards))
    return Deck(name="Figments", houses=HOUSES, cards=copies, token=token)


def _play(card: Card, chance: Random) -> str | None:
    """The first broken invariant of a short random game, if there is one."""
    game = Game.start(_deck_with(card, chance), _deck_with(card, chance), seed=chance.getrandbits(32))
    for _ in range(MOST_DECISIONS):
        if (decision := game.decision) is None or game.turn > TURNS:
            break
        options = decision.options
        if decision.kind == "move":
            if broken := next(iter(faults(game._state)), None):
                return str(broken)
            options = tuple(option for option in options if option.card is not None) or options
        game.choose(chance.choice(options))
    return None


def failure_of(card: Card, games: int) -> Failure | None:
    """The first thing that goes wrong with the card. One that is refused has nothing wrong."""
    stage = "read"
    try:
        if not (reading := _reading(card, card.text)).ok:
            return None
        stage = "print"
        text = print_abilities(reading.abilities, name=card.name, type=card.type)
        again = _reading(card, text)
        stage = "compile"
        if reason := why_unsupported(reading.abilities):
            return Failure(stage, reason)
        stage = "play"
        for game in range(games):
            with time_cap(_MOST_SECONDS):
                if broken := _play(card, Random(f"{card.id} {game}")):
                    return Failure(stage, broken)
    except (Exception, Stopped) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return Failure(stage, f"{error!r} at {Path(frame.filename).name}:{frame.lineno}")
    if again.ok and again.abilities == reading.abilities:
        return None
    return Failure("read back", f"{'another meaning' if again.ok else again.diagnostics[0].code}: {text}")


def main(arguments: Sequence[str] | None = None) -> int:
    """Print each failure and the totals. The status is 1 if there was any."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cards", type=int, default=500, help="how many accepted cards to try")
    parser.add_argument("--games", type=int, default=1, help="how many games to play with each")
    parser.add_argument("--seed", type=int, default=0, help="the seed of the first card")
    options = parser.parse_args(arguments)
    stages: Counter[str] = Counter()
    accepted = 0
    cards = map(generated_card, count(options.seed))
    while accepted < options.cards:
        card = next(cards)
        failure = failure_of(card, options.games)
        accepted += failure.stage != "read" if failure else _reading(card, card.text).ok
        stages["generated"] += 1
        if failure:
            stages[failure.stage] += 1
            print(f"{card.id} ({card.type}): {card.text}\n    {failure.stage}: {failure.detail}")
    print(f"{stages.pop('generated', 0)} generated, {accepted} accepted; failures: {dict(stages) or 'none'}")
    return int(bool(stages))


if __name__ == "__main__":
    sys.exit(main())
