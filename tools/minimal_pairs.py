"""Look for words that make no difference, in every alternative of the grammar.

    python tools/minimal_pairs.py [--one-in N] [--seed N] [--cards N] [--only BUILDER]

For each alternative, make up a card that uses it and is accepted. Then change one word of that alternative:
leave it out, or put another of its slash-list or of a contrast such as "your" and "their" in its place. The
changed card must be refused or mean something else, unless `grammar/synonyms.txt` says that it need not.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from keyforge_rules.effects import Ability
from keyforge_rules.text.parsing.compiling import STARTS
from keyforge_rules.text.parsing.earley import TooComplexError
from keyforge_rules.text.parsing.parser import parse
from keyforge_rules.text.parsing.productions import Production, choices, is_literal, spellings
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.reader import read
from keyforge_rules.text.words.lexicon import Lexicon
from keyforge_rules.text.words.sentences import passage_of
from keyforge_rules.text.words.synonyms import are_synonyms, is_filler, word_list
from keyforge_rules.text.words.tokens import tokens_of

sys.path.append(str(Path(__file__).resolve().parents[1]))  # so that a script finds the other tools
from tools.random_text import DEEPEST, NAME, VOCABULARY, Writer, Written, as_sentence

CONTRASTS = (("your", "their"), ("each", "a", "both"), ("is", "was"), ("are", "were"), ("and", "or"))
_OPENINGS = (
    "Play:",
    "Play: Deal 2 damage to an enemy creature.",
    "Play: Choose a house. Your opponent discards the top 2 cards of their deck.",
    "Before Fight: Steal 2 amber.",
)
"""What comes before an effect, so that its references have something to refer to."""
_CARDS = ("a creature", "each enemy creature", NAME, "it", "friendly creatures", "2 creatures")
_PLAIN = {
    **dict.fromkeys(("cards", "single", "group"), _CARDS),
    **dict.fromkeys(("nominal", "noun"), ("creature", "creatures", "cards", "enemy creatures")),
    **dict.fromkeys(("effect", "clause", "clauses", "action", "predicate"), ("draw a card", "gain 2 amber")),
    **dict.fromkeys(("predicates", "predicate_run"), ("draw a card", "loses 2 amber")),
    **dict.fromkeys(("statement", "statements", "plain_statements"), ("enemy creatures cannot reap",)),
    **dict.fromkeys(("zone", "zones"), ("your deck", "your discard pile", "your opponent 's hand")),
    **dict.fromkeys(("count", "exact_count"), ("2",)),
    "reference": (NAME, "it", "those cards"),
    "player": ("you", "your opponent", "each player"),
    "whose": ("your", "your opponent 's"),
    "whose_card": (f"{NAME} 's", "its"),
    "verb": ("stun", "destroy", "play", "use", "flip", "reveal", "take control of"),
    "determiner": ("a", "each"),
    "condition": ("you are haunted",),
    "event": ("a creature reaps", "you play a card"),
    "value": ("the number of enemy creatures",),
    "tally": ("enemy creature",),
    "rate": ("for each enemy creature",),
    "duration": ("this turn",),
    "values": ("house Logos",),
}
"""Phrases that make sense nearly anywhere, so that the card around an alternative is seldom refused."""
_JOINTS = (",", "and", "or")
_TRIES = 30
_MOST_WORDS = 24


class Pair(NamedTuple):
    """Two texts that differ in a word. `change` is the word left out, or `old>new`."""

    builder: str
    change: str
    text: str
    other: str


class Figment(NamedTuple):
    """A made-up card's text: its opening, and the words of its last sentence."""

    opening: str
    words: tuple[Written, ...]

    def text(self, place: int = 0, *new: str) -> str:
        """The text, with the word at that place changed if a `new` one is given."""
        texts = [word.text for word in self.words]
        texts[place : place + len(new)] = new
        return f"{self.opening} {as_sentence(filter(None, texts))}".strip()


@cache
def _parents() -> dict[str, list[Production]]:
    """For each rule, the alternatives that have it as a part and are near to a whole sentence."""
    distance = dict.fromkeys(STARTS, 0)
    parents = defaultdict(list)
    for level in range(len(grammar().productions)):
        if not (reached := [one for one in grammar().productions if distance.get(one.rule) == level]):
            break
        for one in reached:
            for symbol in one.symbols:
                if level <= distance.setdefault(symbol, level + 1) + 1 and symbol != one.rule:
                    parents[symbol].append(one)
    return parents


def _route_to(production: Production, chance: Random) -> list[Production]:
    route = [production]
    while route[0].rule not in STARTS:
        ways = _parents()[route[0].rule]
        route.insert(0, chance.choices(ways, [len(one.symbols) ** -3 for one in ways])[0])
    return route


@lru_cache(maxsize=16)
def meaning_of(text: str) -> tuple[Ability, ...] | None:
    """The text's abilities, if it is accepted as it stands."""
    sentences = passage_of(_lexicon().words(tokens_of(text)), []).sentences
    try:
        if not (sentences and parse(tuple(sentences[-1].words))):  # spares the search for idioms and fixes
            return None
    except TooComplexError:
        return None
    reading = read(text, name=NAME, vocabulary=VOCABULARY)
    return reading.abilities if reading.ok else None


@cache
def _lexicon() -> Lexicon:
    return Lexicon(NAME, VOCABULARY)


def figments_with(production: Production, chance: Random) -> Iterator[Figment]:
    """The accepted cards among some that use the alternative."""
    writer = Writer(chance, lambda: "After Reap: Draw a card.", _PLAIN)
    for _ in range(_TRIES):
        route = _route_to(production, chance)
        words = tuple(writer.words(route[0].rule, DEEPEST // 2, route))
        opening = chance.choice(_OPENINGS) if route[0].rule == "effect_sentence" else ""
        if len(words) <= _MOST_WORDS and meaning_of(Figment(opening, words).text()):
            yield Figment(opening, words)


def _changes(word: Written) -> list[str]:
    """What could stand in the word's place, nothing included."""
    listed = [list(spellings(f'"{one}"')) for one in choices(word.symbol)] if is_literal(word.symbol) else []
    others = [forms[0] for forms in listed if word.text not in forms]
    contrasting = [other for group in CONTRASTS if word.text in group for other in group]
    return [other for other in dict.fromkeys(("", *others, *contrasting)) if other != word.text]


def is_excused(word: Written, new: str) -> bool:
    """Whether the reviewed list lets the word be left out, or `new` stand in its place."""
    listed = word_list()
    if (is_filler(word.text) and not new) or are_synonyms(word.text, new):
        return True
    change = f"{word.text}>{new}" if new else word.text
    if any(change in listed.alike.get(name, ()) for one in word.within for name in (one.builder, one.name)):
        return True
    idle = listed.idle.get(word.within[-1].builder, frozenset())
    forms = (word.text, word.text.removesuffix("s"), word.text.removesuffix("es"))
    return (is_filler(word.text) or not idle.isdisjoint(forms)) and (not new or new in idle or is_filler(new))


def _is_said_twice(figment: Figment, place: int, new: str) -> bool:
    """As "your" is in "your own", and either word in a made-up list such as "warded and warded"."""
    texts = ["", "", *(word.text for word in figment.words), "", ""]
    far_left, left, word, right, far_right = texts[place : place + 5]
    if new:
        return word in ("and", "or") and left == right
    in_a_list = (word == far_left and left in _JOINTS) or (word == far_right and right in _JOINTS)
    return in_a_list or (word in ("your", "their") and right == "own")


def pairs_in(figment: Figment, production: Production) -> Iterator[tuple[Pair, bool]]:
    """Each pair that changes a word of the alternative or its parts, and whether the word is lost."""
    text = figment.text()
    for place, word in enumerate(figment.words):
        for new in _changes(word) if production in word.within[-3:] and is_literal(word.symbol) else ():
            other = figment.text(place, new)
            excused = is_excused(word, new) or _is_said_twice(figment, place, new)
            lost = not excused and meaning_of(other) == meaning_of(text)
            yield Pair(word.within[-1].builder, f"{word.text}>{new}".rstrip(">"), text, other), lost


def slice_of(productions: Sequence[Production], one_in: int) -> list[Production]:
    """A share of the alternatives. Each stays in it or out of it however the rest of the grammar changes."""
    return [one for one in productions if Random(f"{one.rule} {one.symbols}").randrange(one_in) == 0]


def search(productions: Sequence[Production], seed: int, cards: int = 1) -> tuple[Counter[str], list[Pair]]:
    """How many alternatives and pairs were tried, and one pair for each word that was lost."""
    counts: Counter[str] = Counter()
    found: dict[tuple[str, str], Pair] = {}
    for production in productions:
        chance = Random(f"{seed} {production.rule} {production.symbols}")
        figments = list(islice(figments_with(production, chance), cards))
        counts["alternatives"] += 1
        counts["on an accepted card"] += bool(figments)
        for pair, lost in (each for figment in figments for each in pairs_in(figment, production)):
            counts["pairs"] += 1
            if lost:
                found.setdefault((pair.builder, pair.change), pair)
    return counts, list(found.values())


def main(arguments: Sequence[str] | None = None) -> int:
    """Print each lost word and the totals. The status is 1 if there was any."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--one-in", type=int, default=1, metavar="N", help="try one alternative in N")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cards", type=int, default=1, help="how many cards to try for each alternative")
    parser.add_argument("--only", metavar="BUILDER", help="try only the alternatives of this builder")
    options = parser.parse_args(arguments)
    productions = [one for one in grammar().productions if options.only in (None, one.builder)]
    counts, found = search(slice_of(productions, options.one_in), options.seed, options.cards)
    for pair in found:
        print(f"{pair.builder}: {pair.change}\n    {pair.text}\n    {pair.other}")
    print(f"{', '.join(f'{count} {what}' for what, count in counts.items())}; {len(found)} words lost")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
