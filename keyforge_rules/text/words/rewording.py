"""A sentence on its way into the game's own words, one idiom at a time.

Each word that an idiom writes keeps the place of the typed words that it stands for.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from keyforge_rules.text.diagnostics import Span
from keyforge_rules.text.parsing.rules import grammar
from keyforge_rules.text.words.idioms import Idiom, Kind, idioms, kind_named
from keyforge_rules.text.words.lexicon import Word
from keyforge_rules.text.words.word_patterns import Match, is_hole

Words = tuple[Word, ...]

_BEFORE_AMBER = frozenset(("x", "no", "much", "more", "less", "the", "your", "their", "'s"))
_NAMING_CARDS = ("TRAIT", "TRAITS", "NAME", "NAMES")
_OF_LORCANA = frozenset(("character", "item", "exert", "exerted", "challenge", "opposing"))
_THIRD_PERSON = {"have": "has", "do": "does", "are": "is", "ready": "readies", "search": "searches"}


class Use(NamedTuple):
    """An idiom, applied to the typed words in this span."""

    idiom: Idiom
    span: Span


class Claim(NamedTuple):
    """That the words `start` to `end` are a phrase of this kind."""

    kind: Kind
    start: int
    end: int


class _Slot(NamedTuple):
    """A word, the kinds of phrase that idioms need it to be part of, and whether one of them wrote it."""

    word: Word
    within: frozenset[tuple[Use, int, Kind]] = frozenset()
    written: bool = False


@dataclass(frozen=True, slots=True)
class Rewording:
    """The sentence after these `uses`. `lead` spells out what comes before it in its ability."""

    slots: tuple[_Slot, ...]
    lead: tuple[str, ...]
    uses: frozenset[Use] = frozenset()

    @staticmethod
    def of(typed: Sequence[Word], earlier: Sequence[Word], card_type: str, *, quoted: bool) -> Rewording:
        """The sentence as it was typed, but for its spellings."""
        inked = any(word.text.removesuffix("s") in _OF_LORCANA for word in (*earlier, *typed))
        marks = (*("@lorcana",) * inked, f"@{card_type.split()[-1]}", *("@quoted",) * quoted)
        lead = (*marks, *_for_guards(earlier))
        wording = Rewording(tuple(map(_Slot, typed)), lead)
        found = sorted(wording._matches(spellings=True), key=lambda one: (-one[1].end, one[1].start))
        free = len(typed)
        for idiom, match in found:  # from the right, so that places hold
            if match.end <= free and not any(_is_named(word) for word in typed[match.start : match.end]):
                wording, free = wording._with(idiom, match) or wording, match.start
        return Rewording(tuple(map(_Slot, wording.words)), lead)

    @property
    def words(self) -> Words:
        """Its words, for the parser."""
        return tuple(slot.word for slot in self.slots)

    @property
    def claims(self) -> frozenset[Claim]:
        """What must be true of a reading of it, for its idioms to hold."""
        places: dict[tuple[Use, int, Kind], list[int]] = {}
        for place, slot in enumerate(self.slots):
            for claim in slot.within:
                places.setdefault(claim, []).append(place)
        return frozenset(Claim(kind, each[0], each[-1] + 1) for (_, _, kind), each in places.items())

    def next_steps(self) -> Iterator[tuple[Match, Rewording]]:
        """It with one more idiom applied. A phrase has one meaning throughout a sentence."""
        for idiom, match in self._matches(spellings=False):
            rivals = (one for one, _ in self.uses if one.family == idiom.family and one is not idiom)
            if not any(rivals) and (step := self._with(idiom, match)):
                yield match, step

    def for_second_try(self) -> Rewording:
        """It with every idiom applied that does not wait for a sentence to fail to parse."""
        steps = (self._with(*one) for one in self._matches(spellings=False, second_try=True))
        step = next(filter(None, steps), None)
        return step.for_second_try() if step else self

    def _matches(self, *, spellings: bool, second_try: bool = False) -> Iterator[tuple[Idiom, Match]]:
        said, guarded = spelled(self.words), _for_guards(self.words)
        for idiom in (one for one in idioms() if one.second_try) if second_try else idioms():
            for match in idiom.pattern.matches(said) if spellings == (idiom.kind is None) else ():
                before = (*self.lead, *guarded[: match.start])
                if all(bool(guard.matches(before)) == wanted for guard, wanted in idiom.guards):
                    yield idiom, match

    def _with(self, idiom: Idiom, match: Match) -> Rewording | None:
        """It with the idiom's meaning in place of the match, unless that would undo another idiom."""
        before, typed = list(self.slots[: match.start]), self.slots[match.start : match.end]
        after = list(self.slots[match.end :])
        around = typed or (*before[-1:], *after[:1])
        use = Use(idiom, _span_of(typed or around[:1]))
        unused = dict(enumerate(typed, match.start))
        meant = _meant(idiom, match, use, unused)
        if use in self.uses or any(slot.written for slot in unused.values()):
            return None
        inherited = frozenset.intersection(*(slot.within for slot in around))
        inherited = inherited if typed or (before and after) else frozenset()
        inherited = inherited.union(*(slot.within for slot in unused.values()))
        source = list(unused.values()) or (typed or around)[:1]
        slots = [one if isinstance(one, _Slot) else _written(one, source, inherited) for one in meant]
        if not (before or slots or after):
            return None
        if idiom.kind:
            # Where words only go, the claim is of the word that ends the phrase before or begins the next.
            holder, places = (slots, range(len(slots)))
            if not slots:
                holder, places = (before, range(-1, 0)) if idiom.kind.before else (after, range(1))
            if not holder:
                return None
            for place in places:
                holder[place] = _claimed(holder[place], (use, -1, idiom.kind))
        return Rewording((*before, *slots, *after), self.lead, self.uses | {use})


def spelled(words: Sequence[Word]) -> list[str]:
    """The words as patterns see them. The card's own name is "~", and a set's own keyword is hidden."""
    said: list[str] = []
    for word in words:
        is_amber = word.text == "a" and said and (not word.token.follows_space or word.token.capitalised)
        if word.role("KEYWORD") or word.role("VALUED_KEYWORD"):
            said.append("_")
        elif is_amber and (said[-1].isdigit() or said[-1] in _BEFORE_AMBER):
            said.append("amber")
        else:
            said.append("~" if word.role("SELF") else word.text)
    return said


def _for_guards(words: Sequence[Word]) -> list[str]:
    """The words as `spelled`, but with "@cards" for each trait and each other card's name."""
    return [
        "@cards"
        if text != "~" and text not in grammar().words and any(map(word.role, _NAMING_CARDS))
        else text
        for word, text in zip(words, spelled(words), strict=True)
    ]


def _is_named(word: Word) -> bool:
    """Whether it is a trait, a name or a kind of counter, and so no misspelling."""
    return any(role != "NUMBER" for role, _ in word.roles)


def _meant(idiom: Idiom, match: Match, use: Use, unused: dict[int, _Slot]) -> list[_Slot | str]:
    """The meaning: the typed words that it keeps, taken out of `unused`, and the spellings of new ones."""
    found = list(match.found)
    inflected = next((one.name for one in found if one.name.startswith("(")), None) == "(s)"
    kept: dict[int, list[_Slot]] = {}
    for index, part in enumerate(idiom.meaning):
        if part.startswith("<") or is_hole(part):
            kept[index] = []
            if one := next((one for one in found if one.name == part), None):
                found.remove(one)
                kept[index] = [unused.pop(place) for place in range(one.start, one.end)]
            if is_hole(part):
                kept[index] = [_claimed(slot, (use, index, kind_named(part))) for slot in kept[index]]
    meant: list[_Slot | str] = []
    for index, part in enumerate(idiom.meaning):
        stem, inflects, _ = part.partition("(s)")
        text = (_THIRD_PERSON.get(stem) or f"{stem}s") if inflects and inflected else stem
        forms = (text, stem, f"{stem}s") if inflects else (text,)
        alike = (place for place, slot in unused.items() if spelled([slot.word])[0] in forms)
        same = max(alike, key=lambda place: unused[place].written, default=None)
        meant += kept[index] if index in kept else [text if same is None else unused.pop(same)]
    return meant


def _claimed(slot: _Slot, claim: tuple[Use, int, Kind]) -> _Slot:
    return slot._replace(within=slot.within | {claim})


def _span_of(slots: Sequence[_Slot]) -> Span:
    return Span(min(slot.word.span.start for slot in slots), max(slot.word.span.end for slot in slots))


def _written(text: str, source: Sequence[_Slot], within: frozenset[tuple[Use, int, Kind]]) -> _Slot:
    span = _span_of(source)
    roles = (("NUMBER", int(text)),) if text.isdigit() else ()
    token = replace(source[0].word.token, word=text, typed=text, span=span)
    return _Slot(Word(text, roles, token, span), within, written=True)
