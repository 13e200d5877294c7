"""Reading other words as if they were a card's text."""

from __future__ import annotations

from collections.abc import Iterator

from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import CREATURE_TYPES
from keyforge_rules.text.reader import read
from keyforge_rules.text.reading import Reading
from keyforge_rules.text.words.lexicon import Lexicon
from keyforge_rules.text.words.sentences import Passage, Sentence, passage_of
from keyforge_rules.text.words.tokens import tokens_of


def reread(card: Card, text: str) -> Reading:
    """What the card would mean with this text."""
    x_power = card.power is None and card.type in CREATURE_TYPES
    return read(text, name=card.name, type=card.type, vocabulary=card.vocabulary, x_power=x_power)


def sentences_in(card: Card, text: str) -> list[Sentence]:
    """The text's sentences, with those inside its quotations."""
    words = Lexicon(card.name, card.vocabulary).words(tokens_of(text))
    return list(_sentences_of(passage_of(words, [])))


def _sentences_of(passage: Passage) -> Iterator[Sentence]:
    for sentence in passage.sentences:
        yield sentence
        for quotation in sentence.quotations:
            yield from _sentences_of(quotation)
