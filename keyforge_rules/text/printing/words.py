"""English: lists, articles, plurals and the forms of verbs."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from keyforge_rules import effects as fx

AMBER = "æmber"
PILES = {"discard": "discard pile", "purged": "purged zone", "play": "battleline"}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_HOUSES = {"staralliance": "Star Alliance", "ironyxrebels": "Ironyx Rebels"}
_SO_MUCH_AMBER = re.compile(rf"\b(\d+|X) {AMBER}\b(?! bonus)")
_SO_MUCH_DAMAGE = re.compile(r"\b((?:[Dd]eal[st]?|with) [+-]?(?:\d+|X)) damage\b(?! on | bonus)")
_THIRD_PERSON = {"have": "has", "do": "does", "be": "is"}
_PASTS = {
    "become": ("became", "become"),
    "choose": ("chose", "chosen"),
    "deal": ("dealt", "dealt"),
    "draw": ("drew", "drawn"),
    "fight": ("fought", "fought"),
    "flip": ("flipped", "flipped"),
    "leave": ("left", "left"),
    "lose": ("lost", "lost"),
    "make": ("made", "made"),
    "ready": ("readied", "readied"),
    "pay": ("paid", "paid"),
    "shed": ("shed", "shed"),
    "swap": ("swapped", "swapped"),
    "unstun": ("unstunned", "unstunned"),
    "steal": ("stole", "stolen"),
    "stun": ("stunned", "stunned"),
    "take": ("took", "taken"),
}


@dataclass(frozen=True, slots=True)
class Phrase:
    """Words that can be a subject, and whether their verb is plural, as it is after "you" too."""

    text: str
    plural: bool = False

    def __str__(self) -> str:
        return self.text

    @property
    def be(self) -> str:
        """Its form of "to be"."""
        return "are" if self.plural else "is"

    def verb(self, words: str) -> str:
        """The words, with the first of them made to agree."""
        return words if self.plural else third_person(words)

    def does(self, words: str) -> str:
        """The clause with this subject."""
        return spaced(self.text, self.verb(words))


def no_printing(node: fx.Node) -> TypeError:
    """The error for a kind of node that has been given no words."""
    return TypeError(f"{type(node).__name__} has no printing")


def spaced(*parts: object) -> str:
    """The parts that are not empty, with spaces between."""
    return " ".join([text for part in parts if part and (text := str(part))])


def listed(parts: Iterable[object], word: str = "and") -> str:
    """As in "A and B" and "A, B, and C"."""
    items = [str(part) for part in parts]
    if len(items) < 3:
        return f" {word} ".join(items)
    return f"{', '.join(items[:-1])}, {word} {items[-1]}"


def indefinite(words: str) -> str:
    """The words after "a" or "an"."""
    start = words[:3].lower()
    if words.startswith("other "):
        return "an" + words
    return f"an {words}" if start[:1] in "aeiouæ" and start not in ("uni", "use") else f"a {words}"


def possessive(words: str) -> str:
    """As in "your opponent's" and "those creatures'"."""
    return f"{words}'" if words.endswith("s") and words.rsplit(maxsplit=1)[-1].islower() else f"{words}'s"


def plural_of(noun: str) -> str:
    """The regular plural."""
    if noun.endswith(("s", "x", "ch", "sh")):
        return noun + "es"
    return noun[:-1] + "ies" if noun.endswith("y") and noun[-2:-1] not in "aeiou" else noun + "s"


def third_person(words: str) -> str:
    """As in "gains 1" and "fully heals"."""
    verb, space, rest = words.partition(" ")
    if verb in ("may", "must", "cannot"):
        return words
    if verb in ("fully", "only", "randomly"):
        return f"{verb} {third_person(rest)}"
    return (_THIRD_PERSON.get(verb) or plural_of(verb)) + space + rest


def past(words: str, *, participle: bool = False) -> str:
    """As in "stole", or "stolen"."""
    verb, space, rest = words.partition(" ")
    form = _PASTS[verb][participle] if verb in _PASTS else verb.removesuffix("e") + "ed"
    return form + space + rest


def simple_past(participle: str) -> str:
    """As in "stole", for "stolen"."""
    return next((simple for simple, done in _PASTS.values() if done == participle), participle)


def number_word(value: int) -> str:
    """A small number spelled out."""
    return _NUMBERS[value] if 0 <= value < len(_NUMBERS) else str(value)


def ordinal(value: int) -> str:
    """As in "second" and "21st"."""
    if 0 < value <= len(_ORDINALS):
        return _ORDINALS[value - 1]
    return (
        f"{value}{'th' if value % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(value % 10, 'th')}"
    )


def capitalised(words: str) -> str:
    """The words with a capital first, and the rest as they are."""
    return words[:1].upper() + words[1:]


def titled(words: str) -> str:
    """A trait as it is printed."""
    return "AI" if words == "ai" else " ".join(map(capitalised, words.split(" ")))


def house_name(house: str) -> str:
    """A house id as it is printed."""
    return _HOUSES.get(house) or capitalised(house)


def timing_name(timing: str) -> str:
    """As in "after reap"."""
    return f"after {timing}" if timing in ("reap", "fight") else timing


def step_name(step: str) -> str:
    """As in '"draw cards" step'."""
    return "main step" if step == "main" else f'"{step}" step'


def counter_name(counter: str | None, plural: bool) -> str:
    """What lies on a card: æmber, damage, or a kind of counter."""
    if counter in ("amber", "damage"):
        return AMBER if counter == "amber" else counter
    noun = {"power": "+1 power counter", "ward": "ward"}.get(counter or "") or spaced(counter, "counter")
    return noun + "s" * plural


def icon_name(icon: str | None) -> str:
    """As in "damage bonus icon"."""
    return spaced(AMBER if icon == "amber" else icon, "bonus icon")


def ended(words: str) -> str:
    """The words as a sentence, with "2A" and "2D" where the publisher prints a figure and a symbol."""
    words = _SO_MUCH_DAMAGE.sub(r"\1D", _SO_MUCH_AMBER.sub(r"\1A", words))
    closed = words.endswith((":", ".")) or words.rstrip("\"'")[-1:] == "."
    return capitalised(words) + ("" if closed else ".")
