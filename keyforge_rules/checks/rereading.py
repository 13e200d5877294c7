"""Reading other words as if they were a card's text."""

from __future__ import annotations

from collections.abc import Iterator

from keyforge_rules.catalog.card import Card
from keyforge_rules.text.words.lexicon import Lexicon
from keyforge_rules.text.words.sentences import Passage, Sentence, passage_of
from keyforge_rules.text.words.tokens import tokens_of


def sentences_in(card: Card, text: str) -> list[Sentence]:
    """The text's sentences, with those inside its quotations."""
    words = Lexicon(card.name, card.vocabulary).words(tokens_of(text))
    return list(_sentences_of(passage_of(words, [])))


def _sentences_of(passage: Passage) -> Iterator[Sentence]:
    for sentence in passage.sentences:
        yield sentence
        for quotation in sentence.quotations:
            yield from _sentences_of(quotation)
