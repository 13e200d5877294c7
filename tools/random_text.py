"""Random phrases of the grammar, each word with the alternatives that gave it."""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import NamedTuple

from keyforge_rules.text.parsing.productions import Production, is_literal, is_terminal, spellings
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.vocabulary import Definition, Vocabulary

NAME = "Figment"
_OPEN_CLASSES = {
    "NUMBER": ("1", "2", "2", "3"),
    "ORDINAL": ("first", "second"),
    "SELF": (NAME,),
    "NAME": ("Phantasm",),
    "NAMES": ("Phantasms",),
    "TRAIT": ("Beast", "Human"),
    "TRAITS": ("Beasts", "Humans"),
    "HOUSE": ("Brobnar", "Logos", "Shadows"),
    "COUNTER": ("doom",),
    "KEYWORD": ("bolster",),
    "VALUED_KEYWORD": ("echo",),
}
_WORD_COST = 0.72  # how much less likely each further word makes an alternative
DEEPEST = 14
_PLAIN_SHARE = 0.9
VOCABULARY = Vocabulary(
    names=frozenset(_OPEN_CLASSES["NAME"]),
    definitions=(
        Definition("keyword", "Bolster", "This creature gets +1 armor."),
        Definition("keyword", "Echo", "After Reap: Draw X cards."),
    ),
)


class Written(NamedTuple):
    """A word, the `symbol` that it spells, and the alternatives around it, the outermost first."""

    text: str
    symbol: str
    within: tuple[Production, ...]


@cache
def alternatives() -> dict[str, list[tuple[Production, int]]]:
    """Each rule's productions, with the fewest words that each can give."""
    fewest: dict[str, int] = {}
    sizes: dict[Production, int] = {}
    settled = False
    while not settled:
        settled = True
        for one in grammar().productions:
            if all(is_terminal(symbol) or symbol in fewest for symbol in one.symbols):
                sizes[one] = sum(fewest.get(symbol, 1) for symbol in one.symbols)
                if sizes[one] < fewest.get(one.rule, sys.maxsize):
                    fewest[one.rule], settled = sizes[one], False
    rules = defaultdict(list)
    for one in grammar().productions:
        rules[one.rule].append((one, sizes[one]))
    return rules


@cache
def _weights(rule: str, depth: int) -> list[float]:
    """The forms of one alternative share its chance, and short ones are favored more at depth."""
    options = alternatives()[rule]
    forms = Counter(one.builder for one, _ in options if one.builder != rule)
    least = min(size for _, size in options)
    cost = _WORD_COST ** (1 + depth / 4) if depth < DEEPEST else 1e-6
    return [
        cost ** (size - least) * (0.2 if rule in one.symbols else 1) / forms.get(one.builder, 1)
        for one, size in options
    ]


@dataclass
class Writer:
    """Makes its choices by `chance`. `quotation` gives the text for a pair of quotation marks.

    Where it is free to, it mostly writes a rule that has `plain` phrases as one of those.
    """

    chance: Random
    quotation: Callable[[], str]
    plain: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def words(
        self,
        symbol: str,
        depth: int = 0,
        route: Sequence[Production] = (),
        within: tuple[Production, ...] = (),
    ) -> Iterator[Written]:
        """A phrase of the symbol. It takes the alternatives of the `route`, each inside the one before."""
        if is_terminal(symbol):
            yield Written(self._spelled(symbol), symbol, within)
            return
        if not route and symbol in self.plain and self.chance.random() < _PLAIN_SHARE:
            yield from (
                Written(text, symbol, within) for text in self.chance.choice(self.plain[symbol]).split()
            )
            return
        options = alternatives()[symbol]
        one = route[0] if route else self.chance.choices(options, _weights(symbol, depth))[0][0]
        onward = one.symbols.index(route[1].rule) if route[1:] else None
        for place, part in enumerate(one.symbols):
            deeper = depth + (len(one.symbols) > 1)
            yield from self.words(part, deeper, route[1:] if place == onward else (), (*within, one))

    def _spelled(self, symbol: str) -> str:
        if is_literal(symbol):
            choices = list(spellings(symbol))
            return choices[0] if self.chance.random() < 0.5 else self.chance.choice(choices)
        return f'"{self.quotation()}"' if symbol == "QUOTATION" else self.chance.choice(_OPEN_CLASSES[symbol])


def as_sentence(words: Iterable[str]) -> str:
    """The words with a capital, a full stop and the usual spaces."""
    text = re.sub(r" ([,;:)]|'s)|(?<=[(+-]) ", r"\1", " ".join(words))
    return f"{text[:1].upper()}{text[1:]}."
