"""What designers often write, in everyday English or the words of other games, and the game's way to say it.

These are only ever suggested: the reader does not accept them, since the designer may mean something else.
"""

from __future__ import annotations

import re

_PHRASES = {
    r"(?:kill|slay|defeat|eliminate|bury)(s?)": r"destroy\1",
    r"killed|slain|defeated": "destroyed",
    r"dies": "is destroyed",
    r"untap(s?)|unexhaust|refresh": "ready",
    r"untapped|unexhausted": "ready",
    r"tap(s?)": r"exhaust\1",
    r"tapped": "exhausted",
    r"(?:exile|banish)(s?)": r"purge\1",
    r"remove (.+?) from the game": r"purge \1",
    r"bounce (.+)": r"return \1 to its owner's hand",
    r"mill (\w+)(?: cards?)?": r"discard the top \1 cards of your deck",
    r"(?:cast|summon)(s?)": r"play\1",
    r"(?:spawn|generate)(s?)": r"make\1",
    r"(?:inflict|do)(s?)(?= \d)": r"deal\1",
    r"(?:earn|receive|collect|get)(s?)(?= \d)": r"gain\1",
    r"(?:restore|cure|repair)(s?)": r"heal\1",
    r"(?:pick|select)(s?)": r"choose\1",
    r"each (deals .+) to the other": (
        r"the first creature \1 to the second creature, then the second creature \1 to the first creature"
    ),
    r"gain control": "take control",
    r"graveyard|trash|discard(?= *$)": "discard pile",
    r"library|draw pile": "deck",
    r"(?:the )?(?:battlefield|board|field)": "play",
    r"(?:minion|monster|unit|character)(s?)": r"creature\1",
    r"spell(s?)": r"action card\1",
    r"(?:enchantment|aura|equipment|attachment)(s?)": r"upgrade\1",
    r"mana|gold|aether|ember": "æmber",
    r"strength|toughness|health": "power",
    r"wounded|injured|hurt": "damaged",
    r"unwounded|uninjured|unhurt|healthy": "undamaged",
    r"allied": "friendly",
    r"an ally": "a friendly creature",
    r"allies": "friendly creatures",
    r"opposing|hostile|opponent(?= creature| artifact)": "enemy",
    r"an enemy(?= *$)": "an enemy creature",
    r"enemies": "enemy creatures",
    r"(?:target|each|an|the) opponent|the (?:other|enemy) player": "your opponent",
    r"target(?= [aeiou])": "an",
    r"(?<!the )target": "a",
    r"adjacent": "neighboring",
    r"strongest|biggest|largest": "most powerful",
    r"weakest|smallest": "least powerful",
    r"(?:until )?(?:end of turn|eot)": "for the remainder of the turn",
    r"at the beginning of": "at the start of",
    r"you can(?! ?not|'t|’t)": "you may",
    r"(?:points? of )(?=damage)": "",
    r"~|cardname": "this creature",
}
_PATTERNS = [(re.compile(rf"(?<!\w)(?:{old})(?!\w)", re.IGNORECASE), new) for old, new in _PHRASES.items()]


def translations(sentence: str) -> list[str]:
    """The sentence with one phrase put the game's way, for each that it has; and then with all of them."""
    singles, whole = [], sentence
    for pattern, new in _PATTERNS:
        singles.append(pattern.sub(new, sentence))
        whole = pattern.sub(new, whole)
    return [one for one in dict.fromkeys([*singles, whole]) if one != sentence]
