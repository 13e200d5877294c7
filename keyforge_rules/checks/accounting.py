"""Whether a rewording accounts for each word of the original: `format`'s guard against a misreading.

Equal ASTs are not enough, since a word that the reader had passed over would be missing from both.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from keyforge_rules._files import bundled
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.reading import sentences_of
from keyforge_rules.text.diagnostics import Span
from keyforge_rules.text.reading import Reading
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.spelling import stem
from keyforge_rules.text.words.synonyms import is_filler, synonyms_of

FILE = "restatements.txt"
_ANYWHERE = "*"


def unaccounted_for(card: Card, old: Reading, new: Reading) -> Iterator[Word]:
    """The words of the old text that nothing in the same ability of the new one stands for.

    The two readings have the same abilities.
    """
    new_words = _words_in(card, new)
    for word in _words_in(card, old):
        places = [place for place, span in enumerate(old.spans) if _is_within(word, [span])]
        spans = [new.spans[place] for place in places] or [Span(0, len(new.text))]
        said = {form for other in new_words if _is_within(other, spans) for form in _forms(other)}
        if not (is_filler(word.text) or word.role("QUOTATION") is not None or _is_carried(word, said)):
            yield word


def _is_carried(word: Word, said: set[str]) -> bool:
    forms = _forms(word)
    restatements = (one for form in forms for one in _restatements().get(form, ()))
    return not forms.isdisjoint(said) or any(one <= said | {_ANYWHERE} for one in restatements)


def _forms(word: Word) -> set[str]:
    """What a word is compared by: the stems of its synonyms, and the values that it has in open classes."""
    if word.role("SELF"):
        return {"~"}
    synonyms = {stem(one) for spelling in word.spellings for one in (spelling, *synonyms_of(spelling))}
    return synonyms | {f"{role.removesuffix('S')} {value}" for role, value in word.roles if role != "COUNTER"}


def _words_in(card: Card, reading: Reading) -> list[Word]:
    return [word for sentence in sentences_of(card, reading.text) for word in sentence.label + sentence.words]


def _is_within(word: Word, spans: Iterable[Span]) -> bool:
    return any(span.start <= word.span.start < span.end for span in spans)


@cache
def _restatements() -> dict[str, list[frozenset[str]]]:
    """For the stem of a word, each set of stems that together carry its meaning."""
    table: dict[str, list[frozenset[str]]] = {}
    for line in (bundled("cards") / FILE).read_text(encoding="utf-8").splitlines():
        words, _, ways = line.partition("#")[0].partition(" -> ")
        for word in words.split():
            table.setdefault(stem(word), []).extend(
                frozenset(map(stem, way.split())) for way in ways.split(", ")
            )
    return table
