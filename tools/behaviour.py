"""Look for text that reads well and yet plays wrongly, by playing cards that the grammar makes up.

    python tools/behaviour.py [pairs|triggers|lasting] [--one-in N] [--seed N]

- `pairs`: two cards that differ in one word and in their ASTs play differently on some board.
- `triggers`: a trigger that is accepted with no warning fires on some board.
- `lasting`: no lasting effect undoes its own condition for ever.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from pathlib import Path
from random import Random

from keyforge_rules import Card, Game
from keyforge_rules import effects as fx
from keyforge_rules.catalog.reading import reading_of
from keyforge_rules.checks.playing.outcomes import MOST_DECISIONS, Outcome, is_loop, outcome_of
from keyforge_rules.checks.playing.stage import Stage, Where, with_card
from keyforge_rules.checks.possibility import possibility_findings
from keyforge_rules.effects.declared_acts import MOMENTS
from keyforge_rules.effects.terms import Act
from keyforge_rules.engine.faces import why_unplayable
from keyforge_rules.text.parsing.productions import Production
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.printing import print_abilities

sys.path.append(str(Path(__file__).resolve().parents[1]))  # so that a script finds the other tools
from tools.minimal_pairs import figments_with, meaning_of, pairs_in, slice_of
from tools.random_text import NAME

DOINGS: dict[Act, tuple[str, ...]] = {
    "forge": ("Forge a key at no cost.",),
    "unforge": ("Forge a key at no cost. Unforge one of your keys.",),
    "raise tide": ("Raise the tide.",),
    "play": (
        "Play a card from your hand.",
        "Play a card from your discard pile.",
        "Play the top card of your deck.",
    ),
    "enter play": ("Make a token creature.", "Play a card from your hand."),
    "leave play": ("Return a creature to its owner's hand.",),
    "enter discard": ("Destroy a creature.",),
    "leave archives": ("Archive a card. Discard a card from your archives.",),
    "finish action": ("Play an action card from your hand.",),
    "make token": ("Make a token creature.",),
    "use": ("Ready and reap with a friendly creature.",),
    "reap": ("Ready and reap with a friendly creature.",),
    "fight": ("Ready and fight with a friendly creature.",),
    "attach": ("Play an upgrade from your hand.",),
    "ready": ("Exhaust each creature. Ready each creature.",),
    "exhaust": ("Ready each creature. Exhaust each creature.",),
    "stun": ("Stun a creature.",),
    "unstun": ("Stun each creature. Unstun each creature.",),
    "enrage": ("Enrage a creature.",),
    "ward": ("Ward a creature.",),
    "lose ward": ("Ward each creature. Deal 1D to each creature.",),
    "damage": ("Deal 2D to each creature.", "A friendly creature deals 2D to a creature, with 2D splash."),
    "prevent damage": ("Deal 1D to each creature.",),
    "heal": ("Deal 1D to each creature. Heal 1 damage from each creature.",),
    "destroy": ("Destroy a creature.", "A friendly creature deals 9D to a creature, with 9D splash."),
    "draw": ("Draw 2 cards.",),
    "discard": ("Discard a card.", "Discard the top card of each player's deck."),
    "archive": ("Archive a card.", "Archive a creature from play.", "Archive the top card of your deck."),
    "purge": ("Purge a card from your hand.", "Purge a creature.", "Purge a card from your discard pile."),
    "place under": ("Put a card from your hand facedown under a creature.",),
    "enter pile": (
        "Return a creature to its owner's hand.",
        "Shuffle a creature into its owner's deck.",
        "Destroy a creature.",
    ),
    "shuffle": ("Shuffle your discard pile into your deck.",),
    "reveal": ("Reveal your hand.", "Reveal the top card of each player's deck."),
    "gain": ("Gain 3A.",),
    "add to pool": ("Gain 3A.",),
    "lose": ("Gain 3A. Lose 3A.",),
    "steal": ("Your opponent gains 3A. Steal 3A.",),
    "pay": ("Gain 1A. Pay your opponent 1A.",),
    "capture": ("Your opponent gains 1A. A friendly creature captures 1A.",),
    "exalt": ("Exalt a creature.",),
    "place counters": ("Give a creature a +1 power counter.", "Put a doom counter on a creature."),
    "remove counters": (
        "Give each creature a +1 power counter. Remove each +1 power counter from each creature.",
    ),
    "gain chains": ("Gain 3 chains.",),
    "shed chains": ("Gain 3 chains. Lose 3 chains.",),
    "flip": ("Flip a creature.",),
    "take control": (
        "Take control of an enemy creature.",
        "Give control of a friendly creature to your opponent.",
    ),
    "move": ("Move a creature to a flank of its controller's battleline.",),
    "swap": ("Swap control of a friendly creature and an enemy creature.", "Swap 2 friendly creatures."),
    "resolve icon": ("Resolve the bonus icons on each creature.",),
    "resolve ability": ("Ready and reap with each friendly creature, one at a time.",),
    "become haunted": ("Shuffle your discard pile into your deck. Discard the top 10 cards of your deck.",),
    "become overwhelmed": ("Destroy each enemy creature. Your opponent makes 9 token creatures.",),
    "search": (
        "Search your deck for a card and put it into your hand.",
        "Search your discard pile for a card and archive it.",
    ),
    "look": (
        "Look at the top card of your deck.",
        "Look at your opponent's hand.",
        "Make a token creature. Look at a friendly token creature.",
        "Look at your hand.",
    ),
    "target": ("Stun a creature.",),
    "place amber": ("Exalt a creature.",),
    "move amber": ("Exalt each creature. Move 1A from each creature to your pool.",),
    "flip coin": ("Flip a coin.",),
    "roll": ("Roll a die.",),
}
"""Effects that bring each act about. The others are steps of a turn, or of setting up."""
MARK = fx.GainCounters(counter="mark")
"""An effect that shows in the log, and that nothing else has."""
_BRAWLS = tuple(
    f"Each creature gains {gain} this turn. Ready and fight with a friendly creature."
    for gain in ("splash-attack 4", "assault 4", "hazardous 4", "poison")
)
BOARDS = 40
_MOVES = 12
_DESCRIPTIONS = (
    "enemy creature", "friendly creature", "creature with power 3 or lower", "creature with power 4 or more",
    "creature with armor", "creature without elusive", "creature with elusive", "non-Mars creature",
    "Brobnar creature", "damaged creature", "flank creature", "artifact",
)  # fmt: skip
_LASTING = (
    "Take control of each {} until the end of the turn.",
    "Give control of each {} to your opponent until the end of the turn.",
    *(
        f"For the remainder of the turn, each {{}} {change}."
        for change in (
            "gets +3 power", "gets -3 power", "gains elusive", "loses elusive", "belongs to house Mars",
            "loses all its armor", "is considered to have 1 power", "is a creature with 4 power",
        )
    ),
)  # fmt: skip


def card_with(text: str, kind: str = "creature") -> Card | None:
    """A card that has the text, if the engine can play it."""
    stats = {"power": 6, "armor": 1} if kind == "creature" else {}
    card = Card(name=NAME, type=kind, house="brobnar", amber=1, text=text, **stats)
    return None if why_unplayable(card) else card


def playout(card: Card, stage: Stage, seed: int, doings: Sequence[str] = ()) -> Iterator[Game]:
    """A game after each of some random moves and `doings`. Every other seed has the card in play already."""
    position = replace(stage.position(seed, busy=True), active=int(seed % 4 == 2), tide="neutral")
    where: Where = "hand" if seed % 2 or card.type == "action" else "play"
    game = Game.from_position(with_card(position, card, where, seed, stage), seed=seed)
    for move in range(_MOVES):
        chance = Random(f"{seed} {move}")
        if game.decision and game.decision.kind == "move" and doings and chance.random() < 0.5:
            game.resolve(chance.choice(doings))
        elif game.decision:
            _choose(game, chance)
        for asked in range(MOST_DECISIONS):
            if not game.decision or game.decision.kind == "move":
                break
            _choose(game, Random(f"{seed} {move} {asked}"))
        yield game


def _choose(game: Game, chance: Random) -> None:
    assert game.decision is not None
    options = game.decision.options
    weights = [8 if str(one.card) == NAME else 3 if one.action == "end turn" else 1 for one in options]
    game.choose(chance.choices(options, weights)[0])


def _doings_for(card: Card) -> list[str]:
    events = [node for ability in card.abilities for node in ability.walk() if isinstance(node, fx.Event)]
    brawls = [one for one in _BRAWLS for event in events if event.other or str(event.cause) in one]
    return [doing for event in events for act in event.acts for doing in DOINGS.get(act, ())] + brawls * 2


# Pairs


def play_differently(card: Card, other: Card) -> bool:
    """Whether the same choices lead elsewhere on one of some boards."""
    stage, doings = Stage(card), _doings_for(card) + _doings_for(other)

    def outcomes(one: Card, seed: int) -> Iterator[Outcome]:
        return (outcome_of(game) for game in playout(one, stage, seed, doings))

    return any(
        ours != theirs
        for seed in range(BOARDS)
        for ours, theirs in zip(outcomes(card, seed), outcomes(other, seed), strict=True)
    )


def difference(one: object, other: object) -> str:
    """Where two ASTs first part, as in "event.cards"."""
    if isinstance(one, fx.Node) and type(one) is type(other):
        name = next(name for name, value in vars(one).items() if value != vars(other)[name])
        return difference(vars(one)[name], vars(other)[name]) or f"{one.kind}.{name}"
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        return next(difference(*pair) for pair in zip(one, other, strict=True) if pair[0] != pair[1])
    return ""


def search_pairs(productions: Sequence[Production], seed: int) -> tuple[Counter[str], list[str]]:
    """A pair for each field of the AST whose value never made a difference, in three pairs or more."""
    counts: Counter[str] = Counter()
    alike: dict[str, list[str]] = {}
    honoured = set()
    for production in productions:
        chance = Random(f"{seed} {production.rule} {production.symbols}")
        for figment in islice(figments_with(production, chance), 1):
            for pair, _ in pairs_in(figment, production):
                if meaning_of(pair.other) in (None, meaning_of(pair.text)):
                    continue
                card, other = card_with(pair.text), card_with(pair.other)
                if card and other and card.abilities != other.abilities and not _is_warned(card):
                    field = difference(card.abilities, other.abilities) or "abilities"
                    counts["pairs"] += 1
                    if play_differently(card, other):
                        counts["play differently"] += 1
                        honoured.add(field)
                    else:
                        alike.setdefault(field, []).append(f"{field}: {pair.text} | {pair.other}")
    counts["fields that count"] = len(honoured)
    return counts, [pairs[0] for field, pairs in alike.items() if field not in honoured and len(pairs) > 2]


def _is_warned(card: Card) -> bool:
    return any(possibility_findings(card, reading_of(card)))


# Triggers


def fires(card: Card, boards: int = 3 * BOARDS) -> bool:
    """Whether the card's `MARK` is made on one of some boards."""
    stage, doings = Stage(card), _doings_for(card)
    games = (list(playout(card, stage, seed, doings))[-1] for seed in range(boards))
    return any(event.kind == "player counters" for game in games for event in game.events())


def search_triggers(productions: Sequence[Production], seed: int) -> tuple[Counter[str], list[str]]:
    """Each made-up event that never sets its trigger off, though `check` does not say so."""
    events = {
        node: None
        for production in productions
        for figment in islice(figments_with(production, Random(f"{seed} {production.symbols}")), 2)
        for ability in meaning_of(figment.text()) or ()
        for node in ability.walk()
        if isinstance(node, fx.Event) and all(act in DOINGS or act in MOMENTS for act in node.acts)
        if not (node.step or node.nth or node.cause == "icon")  # random boards are too poor for these
        if not (node.timing and node.cards)
        if not any(part.label or hasattr(part, "of") for part in node.walk())
    }
    cards = [
        card_with(print_abilities((fx.Triggered(event=event, effect=MARK),), name=NAME)) for event in events
    ]
    tried = [card for card in cards if card and not _is_warned(card)]
    return Counter(triggers=len(tried)), [card.text for card in tried if not fires(card)]


# Lasting effects


def search_lasting(one_in: int, seed: int) -> tuple[Counter[str], list[str]]:
    """Each effect on all the cards of some description that does not settle."""
    texts = [f"Play: {effect.format(cards)}" for effect, cards in product(_LASTING, _DESCRIPTIONS)]
    cards = [
        card
        for text in Random(seed).sample(texts, len(texts) // one_in)
        if (card := card_with(text, "action"))
    ]
    return Counter(effects=len(cards)), [card.text for card in cards if not _settles(card)]


def _settles(card: Card) -> bool:
    stage = Stage(card)
    for seed in range(4):
        game = Game.from_position(stage.position(seed), seed=seed)
        game.resolve(card)
        for _ in range(MOST_DECISIONS):
            if game.decision and game.decision.kind != "move":
                game.choose(game.decision.options[0])
        controls = Counter(str(event.card) for event in game.events() if event.kind == "take control")
        if is_loop(game.events()) or max(controls.values(), default=0) > 8 or _is_unstable(game):
            return False
    return True


def _is_unstable(game: Game) -> bool:
    """Whether looking at the board anew finds it otherwise."""
    before = outcome_of(game).board
    game.resolve("For the remainder of the turn, keys cost +0A.")
    return outcome_of(game).board != before


def main(arguments: Sequence[str] | None = None) -> int:
    """Print each fault and the totals. The status is 1 if there was any."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("check", choices=("pairs", "triggers", "lasting"))
    parser.add_argument("--one-in", type=int, default=1, metavar="N", help="try one case in N")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    if options.check == "lasting":
        counts, faults = search_lasting(options.one_in, options.seed)
    elif options.check == "pairs":
        counts, faults = search_pairs(slice_of(grammar().productions, options.one_in), options.seed)
    else:
        counts, faults = search_triggers(slice_of(event_productions(), options.one_in), options.seed)
    print(
        *faults,
        f"{', '.join(f'{count} {what}' for what, count in counts.items())}; {len(faults)} faults",
        sep="\n",
    )
    return int(bool(faults))


def event_productions() -> list[Production]:
    """The alternatives that events are made of."""
    rules = (
        "event",
        "deed",
        "deed_verb",
        "happening",
        "passive",
        "handled",
        "becoming",
        "harm",
        "harm_event",
    )
    return [one for one in grammar().productions if one.rule in rules]


if __name__ == "__main__":
    sys.exit(main())
