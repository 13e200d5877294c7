"""Measure how well card text is read, on the official packs.

    python tools/measure_text.py PACKS [MEASURE ...] [--sample N] [--seed N] [--list] [--hold-out SET]

The cards that first appear in a held-out set count in its row of the coverage, and nowhere else.
"""

from __future__ import annotations

import argparse
import string
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any, TypeVar
from unittest import mock

from keyforge_rules._files import bundled
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.card_files import read_card_files
from keyforge_rules.catalog.library import Library, index_of, library_of
from keyforge_rules.catalog.reading import read_as, reading_of, sentences_of
from keyforge_rules.checks.checker import check
from keyforge_rules.checks.report import CardReport
from keyforge_rules.checks.verdicts import reading_findings
from keyforge_rules.effects.base import KINDS
from keyforge_rules.text.building import recipe_for
from keyforge_rules.text.parsing import earley, forest
from keyforge_rules.text.parsing.parser import terminals_of
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.typos import is_english
from keyforge_rules.text.words.lexicon import Word

T = TypeVar("T")

CHANGES = {
    "friendly": ("enemy", ""),
    "enemy": ("friendly", ""),
    "your opponent 's": ("your",),
    "your opponent": ("you",),
    "you may": ("",),
    "up to": ("",),
    "non": ("",),
    "other": ("",),
    "another": ("a",),
    "most": ("least",),
    "least": ("most",),
    "top": ("bottom",),
    "bottom": ("top",),
    "if you do ,": ("",),
}


@dataclass
class Figure:
    """A count of trials, and a line for each that fell short."""

    name: str
    total: int = 0
    failures: list[str] = field(default_factory=list)

    def add(self, passed: bool, failure: str) -> None:
        self.total += 1
        self.failures += [] if passed else [" ".join(failure.split())]

    @property
    def share(self) -> float:
        return 1 - len(self.failures) / self.total if self.total else 0.0

    def __str__(self) -> str:
        return f"{self.name}: {self.total - len(self.failures)} of {self.total} ({self.share:.1%})"


class Corpus:
    """The packs. With a `sample`, only so many cards or changes are tried in each measure."""

    def __init__(
        self, packs: Path, sample: int | None = None, seed: int = 0, hold_out: Iterable[str] = ()
    ) -> None:
        self.packs, self.size, self.seed = packs, sample, seed
        self.library = Library.load(packs)
        first_set = {card.id: self.library.sets_of(card)[0] for card in self.library}
        self.held_out = {
            card.id for card in self.library if first_set[card.id] in hold_out and card.type != "prophecy"
        }

    def sample(self, items: Iterable[T]) -> list[T]:
        items = list(items)
        return items if self.size is None else Random(self.seed).sample(items, min(self.size, len(items)))

    @cached_property
    def reports(self) -> dict[str, CardReport]:
        cards = [self.packs] if self.size is None else self.sample(self.library)
        return {report.card.id: report for report in check(*cards, library=self.library).cards}

    @cached_property
    def ok(self) -> list[CardReport]:
        return [
            one for one in self.reports.values() if one.status == "ok" and one.card.id not in self.held_out
        ]

    @cached_property
    def as_printed(self) -> list[Card]:
        """The cards that are read from their own text."""
        return [one.card for one in self.ok if one.abilities and not one.reworded]


def _spliced(card: Card, start: int, end: int, new: str) -> tuple[str, str]:
    """The changed text, and a line that shows the change."""
    before, old, after = card.text[:start], card.text[start:end], card.text[end:]
    return before + new + after, f"{card.id}: {before[-60:]}[{old} -> {new}]{after[:40]}"


def round_trip(corpus: Corpus) -> list[Figure]:
    own = library_of(read_card_files([bundled("cards")], allow_empty=True))
    figure = Figure("Cards whose printed text reads back to an equal AST")
    for report in (*corpus.ok, *check(*corpus.sample(own), library=own).cards):
        if report.status == "ok":
            again = read_as(report.card, report.canonical or "")
            figure.add(
                again.ok and again.abilities == report.abilities, f"{report.card.id}: {report.canonical}"
            )
    return [figure]


def _changes(card: Card) -> Iterator[tuple[Card, int, int, str]]:
    for sentence in sentences_of(card, card.text):
        words = sentence.words
        for place, word in enumerate(words):
            if isinstance(number := word.role("NUMBER"), int) and word.text.isdigit():
                yield card, word.span.start, word.span.end, str(number + 1)
            for old, news in CHANGES.items():
                run = words[place : place + len(old.split())]
                if [one.text for one in run] == old.split():
                    end = run[-1].span.end + (old == "non")
                    yield from ((card, word.span.start, end, new) for new in news)
                    break


def changed_word(corpus: Corpus) -> list[Figure]:
    figure = Figure("One meaningful word changed: the AST changes, or the card is refused")
    changes = [change for card in corpus.as_printed for change in _changes(card)]
    for card, start, end, new in corpus.sample(changes):
        text, shown = _spliced(card, start, end, new)
        reading = read_as(card, text)
        figure.add(not reading.ok or reading.abilities != card.abilities, shown)
    return [figure]


def _mistyped(word: str, chance: Random) -> str:
    at, letter = chance.randrange(1, len(word)), chance.choice(string.ascii_lowercase)
    dropped, added = word[:at] + word[at + 1 :], word[:at] + letter + word[at:]
    changed, swapped = (
        word[:at] + letter + word[at + 1 :],
        word[:at] + word[at : at + 2][::-1] + word[at + 2 :],
    )
    return chance.choice([dropped, added, changed, swapped])


def _grammar_words(card: Card) -> Iterator[Word]:
    for sentence in sentences_of(card, card.text):
        for word in (*sentence.label, *sentence.words):
            typed = card.text[word.span.start : word.span.end]
            if (
                len(typed) > 3
                and typed.lower() == word.text
                and word.text in grammar().words
                and not word.role("SELF")
            ):
                yield word


def typos(corpus: Corpus) -> list[Figure]:
    """In words of four letters or more. A slip that spells another of the grammar's words is no typo."""
    chance = Random(corpus.seed)
    refused, suggested = (
        Figure("One-letter typos refused"),
        Figure("Of those that spell no English word, the right word is suggested"),
    )
    for card in corpus.as_printed:
        if not (words := [*_grammar_words(card)]):
            continue
        word = chance.choice(words)
        right = card.text[word.span.start : word.span.end]
        wrong = _mistyped(right, chance)
        if wrong.lower() in grammar().words:
            continue
        text, shown = _spliced(card, word.span.start, word.span.end, wrong)
        mistyped = card.model_copy(
            update={"text": text, "vocabulary": index_of(corpus.library).vocabulary.narrowed(text)}
        )
        reading = read_as(mistyped, text)
        refused.add(not reading.ok, shown)
        if not reading.ok and not is_english(wrong.lower()):  # a real word may be meant, so it gets no fix
            first = reading_findings(mistyped, reading)[0]
            suggested.add((first.suggestion or "").lower() == right.lower(), f"{shown}: {first.message}")
    return [refused, suggested]


def warnings(corpus: Corpus) -> list[Figure]:
    figure = Figure("Cards with no warning, other than for outdated wording")
    for report in corpus.ok:
        found = [f"{one.code}: {one.message}" for one in report.diagnostics if one.code != "outdated-wording"]
        figure.add(not found, f"{report.card.id}: {' '.join(found)}")
    return [figure]


def coverage(corpus: Corpus) -> list[Figure]:
    figures = []
    groups = {code: {card.id for card in corpus.library.cards_of(code)} for code in corpus.library.sets}
    for name, ids in (groups | {"all sets": set(corpus.reports)}).items():
        reports = [corpus.reports[one] for one in sorted(ids & corpus.reports.keys())]
        figures.append(Figure(f"ok in {name} ({sum(one.reworded for one in reports)} reworded)"))
        for report in reports:
            why = "" if report.status == "ok" else f"{report.card.id}: {report.diagnostics[0].message}"
            figures[-1].add(
                not why, why if name == "all sets" and report.card.id not in corpus.held_out else ""
            )
    return figures


@dataclass(frozen=True)
class _Traced:
    """A builder's value, with the rules that it came by."""

    value: Any
    rules: frozenset[str] = field(compare=False)


def _rule_name(production: Any) -> str:
    rule = production.rule.partition("{")[0]
    return rule if rule == production.builder else f"{rule} -> {production.builder}"


def _rules_used(card: Card) -> set[str]:
    """The rules behind the preferred readings. Alternatives that share a builder count as one rule."""

    def traced_recipe(production: Any) -> SimpleNamespace:
        recipe = recipe_for(production)

        def build(parts: Any, phrase: Any) -> _Traced:
            plain = tuple(one.value if isinstance(one, _Traced) else one for one in parts)
            inner = (one.rules for one in parts if isinstance(one, _Traced))
            return _Traced(recipe.build(plain, phrase), frozenset({_rule_name(production)}).union(*inner))

        return SimpleNamespace(build=build, passes_on=False, first_layer=recipe.first_layer)

    used: set[str] = set()
    text = reading_of(card).text
    with mock.patch.object(forest, "recipe_for", traced_recipe):
        for sentence in sentences_of(card, text):
            if root := earley.forest_of([terminals_of(word) for word in sentence.words]):
                for readings in forest.readings(root, sentence.words)[0].values():
                    used.update(*(one.value.rules for one in readings[:1]))
    return used


def generality(corpus: Corpus) -> list[Figure]:
    rules = {_rule_name(one) for one in grammar().productions if not one.rule.startswith("__")}
    figures = []
    for what, known, used_by in (
        ("Grammar rules", rules, lambda report: _rules_used(report.card)),
        ("AST nodes", set(KINDS), lambda report: {n.kind for one in report.abilities for n in one.walk()}),
    ):
        uses = [(name, report.card.id) for report in corpus.ok for name in used_by(report) & known]
        counts, user = Counter(name for name, _ in uses), dict(uses)
        alone = sum(count == 1 for count in counts.values())
        figures.append(
            Figure(f"{what}: {len(known)} in all, {alone} used by one card alone; used by several")
        )
        for name, count in sorted(counts.items()):
            figures[-1].add(count > 1, f"{name}: {user[name]}")
    return figures


MEASURES: dict[str, Callable[[Corpus], list[Figure]]] = {
    measure.__name__.replace("_", "-"): measure
    for measure in (round_trip, changed_word, typos, warnings, coverage, generality)
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("packs", type=Path, help="the folder of official packs")
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"any of: {', '.join(MEASURES)}")
    parser.add_argument("--sample", type=int, metavar="N", help="try only N cards, and N changes")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--list", action="store_true", help="show each case that falls short")
    parser.add_argument("--hold-out", default="", metavar="SET", help="a set to leave out")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.measures) - MEASURES.keys():
        parser.error(f"there is no measure {min(unknown)}")
    corpus = Corpus(arguments.packs, arguments.sample, arguments.seed, arguments.hold_out.split(","))
    for name in arguments.measures or MEASURES:
        for figure in MEASURES[name](corpus):
            print(figure, flush=True)
            for failure in filter(None, figure.failures if arguments.list else ()):
                print(f"  {failure}")


if __name__ == "__main__":
    main()
