"""The words for cards and options: what a scenario's phrase means, and how to write an option as one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, get_args

from keyforge_rules.catalog import names
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.names import search_key
from keyforge_rules.display.decisions import describe_option
from keyforge_rules.documents.document import shown
from keyforge_rules.effects.terms import CardKind, KeywordName
from keyforge_rules.engine.core.records import NOBODY
from keyforge_rules.engine.core.state import State
from keyforge_rules.engine.decisions import NO, CardRef, Decision, Option
from keyforge_rules.engine.position import Placed
from keyforge_rules.errors import KeyForgeError
from keyforge_rules.scenarios.layout import Layout
from keyforge_rules.scenarios.nodes import PLAYERS, Node
from keyforge_rules.scenarios.schema import CARD_MOVES, COLORS, PLAIN_MOVES
from keyforge_rules.text.hints import did_you_mean
from keyforge_rules.text.words.tokens import tokens_of

_REFERENCE = re.compile(r"(?:([AB])['’]s\s+)?(.*?)(?:\s*#([1-9][0-9]{0,3}))?", re.IGNORECASE | re.DOTALL)
_VERBS = (*CARD_MOVES, "right of", "resolve", "first")
_WITH_CARD = re.compile(rf"({'|'.join(_VERBS)})\s+(.*?)(?:\s*\(([1-9][0-9]?)\))?", re.IGNORECASE | re.DOTALL)
_WORDS = (
    *("yes", "no", "done", "left", "right", "left flank", "right flank", "unseen", "odd", "even"),
    *(*PLAYERS, *COLORS, *CARD_MOVES, *PLAIN_MOVES, *get_args(CardKind), *get_args(KeywordName)),
)
_OPEN_WORDS = re.compile(r"(option|left|right|resolveeffect)?[0-9]+|resolveeffect|first[ab]|(value|unseen).+")
_LONGEST = 500


class Reference(NamedTuple):
    """A card's name, narrowed to the side that it began on or to its n-th copy; or one copy's own name."""

    text: str
    face: Card | None = None
    side: int | None = None
    nth: int = 0
    placed: Placed | None = None


class Phrase(NamedTuple):
    """An option in words: a verb with its card, a card alone (verb "card"), or any other `key`.

    Words that are none of these can only describe an effect. `doubt` is the error for when they do not.
    """

    text: str
    key: str
    verb: str = ""
    card: Reference | None = None
    nth: int = 0
    doubt: KeyForgeError | None = None


class Names:
    """Reads references and phrases against a layout. No card joins a game, so all are known before it."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        shown_cards = [card for copy in layout.copies for card in (copy.face, copy.placed.card)]
        self.cards = list(dict.fromkeys([*shown_cards, *(token.card for token in layout.tokens.values())]))
        self._by_key = {search_key(card.name): card for card in reversed(self.cards)}
        self._by_key |= {search_key(card.id): card for card in self.cards}
        self._by_id = {card.id: card for card in self.cards}
        self._aliases = {search_key(alias): placed for alias, placed in layout.aliases.items()}
        traits = [trait for card in self.cards for trait in card.traits]
        self._words = [*_WORDS, *map(names.house_name, sorted(layout.houses())), *traits]
        self._word_keys = set(map(search_key, self._words))

    @property
    def known(self) -> list[str]:
        return [*self.layout.aliases, *(card.name for card in self.cards)]

    def title(self, card: Card) -> str:
        """The card's name, or its id where the name would be misread."""
        plain = (found := self.find(card.name)) and found.face == card and found.side is None
        return card.name if plain and found and not found.nth else card.id

    def find(self, text: str) -> Reference | None:
        if len(text) > _LONGEST:
            return None
        if placed := self._aliases.get(search_key(text)):
            return Reference(text, placed=placed)
        parts = _REFERENCE.fullmatch(text)
        if parts and (face := self._by_id.get(parts[2]) or self._by_key.get(search_key(parts[2]))):
            side = PLAYERS.index(parts[1].upper()) if parts[1] else None
            return Reference(text, face, side, int(parts[3] or 0))
        face = self._by_key.get(search_key(text))
        return Reference(text, face) if face else None

    def reference(self, node: Node, text: str | None = None) -> Reference:
        """The card that a value names. It must be in the position."""
        text = node.text() if text is None else text
        if isinstance(node.value, Card) and node.value in self.cards:
            return Reference(node.value.name, node.value)
        found = self.find(text)
        if found is None:
            raise node.error(
                f"there is no card {shown(text)} in the position{did_you_mean(text, self.known)}"
            )
        face = found.face
        if face is not None and face.type != "token creature":
            copies = [one for one in self.layout.copies if one.placed.card == face]
            count = sum(found.side in (None, one.side) for one in copies)
            if count < max(found.nth, 1):
                raise node.error(f"there is no {shown(text)}: the position has {count} such")
        return found

    def phrase(self, node: Node, *, offered: bool) -> Phrase:
        """The option that a value names. Unless it is to be seen `offered`, it cannot be in free words."""
        text = node.text()
        key = search_key(text[:_LONGEST])
        if self.find(text):
            return Phrase(text, key, "card", self.reference(node))
        parts = _WITH_CARD.fullmatch(text[:_LONGEST])
        if self.is_word(key):
            return Phrase(text, key)
        if parts and self.find(parts[2]):
            return Phrase(text, key, parts[1].lower(), self.reference(node, parts[2]), int(parts[3] or 0))
        hint = did_you_mean(parts[2] if parts else text, [*self.known, *self._words])
        doubt = node.error(f"{shown(text)} is no card in the position, nor any other option{hint}")
        if not offered:
            raise doubt
        return Phrase(text, key, doubt=doubt)

    def is_word(self, key: str) -> bool:
        return key in self._word_keys or bool(_OPEN_WORDS.fullmatch(key))


@dataclass(frozen=True)
class Roster:
    """Ties names to the physical cards of a game, by their `numbers`."""

    names: Names
    numbers: Mapping[Placed, int]

    def copies(self, state: State, face: Card) -> dict[int, int]:
        """The cards that show this face or have shown it, each with the side where it first did."""
        found: dict[int, int] = {}
        for copy in self.names.layout.copies:
            if face.id in (copy.face.id, copy.placed.card.id):
                found[self.numbers[copy.placed]] = copy.side
        for piece in state.pieces:
            if piece.token and piece.handle.card.id == face.id:
                found.setdefault(piece.card, piece.owner)
        return found

    def cards(self, state: State, reference: Reference) -> list[int]:
        """The physical cards that a reference may mean."""
        if reference.placed is not None:
            return [self.numbers[reference.placed]]
        assert reference.face is not None
        cards = [
            card
            for card, side in self.copies(state, reference.face).items()
            if reference.side in (None, side)
        ]
        return cards[reference.nth - 1 : reference.nth] if reference.nth else cards

    def fits(self, state: State, reference: Reference, card: CardRef | None) -> bool:
        """Whether the reference means this card. A name is that of the face shown, or a copy's own."""
        if card is None:
            return False
        physical = state.pieces[card.id].card
        if reference.face is None:
            return physical in self.cards(state, reference)
        if reference.face.id not in (card.card.id, _own_face(state, card).id):
            return False
        return (reference.side is None and not reference.nth) or physical in self.cards(state, reference)

    def label(self, state: State, card: CardRef) -> str:
        """The shortest reference that means this card and no other."""
        physical = state.pieces[card.id].card
        for alias, placed in self.names.layout.aliases.items():
            if self.numbers[placed] == physical:
                return alias
        face = _own_face(state, card)
        copies, title = self.copies(state, face), self.names.title(face)
        if len(copies) == 1 or physical not in copies:
            return title
        beside = [other for other, side in copies.items() if side == copies[physical]]
        whose = "" if len(beside) == len(copies) else f"{PLAYERS[copies[physical]]}'s "
        return whose + title + (f"#{beside.index(physical) + 1}" if len(beside) > 1 else "")

    def matching(self, state: State, phrase: Phrase, decision: Decision) -> list[Option]:
        """The options that a phrase may mean."""
        if phrase.doubt:
            return _described(phrase.text, decision)
        found = [option for option in decision.options if self._means(state, phrase, decision, option)]
        if not found and phrase.verb == "play":
            return self.matching(state, phrase._replace(verb="attach"), decision)
        if phrase.key.startswith("resolveeffect") and (digits := phrase.key.removeprefix("resolveeffect")):
            phrase = phrase._replace(nth=int(digits[:4]) if digits.isdecimal() else 0)
        return found[phrase.nth - 1 : phrase.nth] if phrase.nth else found

    def _means(self, state: State, phrase: Phrase, decision: Decision, option: Option) -> bool:
        verb = _verb(decision, option)
        if verb and option.card is not None:
            verbs = (verb, "card") if verb == "first" else (verb,)
            return (
                phrase.verb in verbs
                and phrase.card is not None
                and self.fits(state, phrase.card, option.card)
            )
        if option.action == "next":
            return phrase.key.startswith("resolveeffect")
        return phrase.key in map(search_key, _spellings(decision, option))

    def labels(self, state: State, decision: Decision) -> list[str]:
        """Each option as a phrase that means it alone."""
        labels = [self._phrase(state, decision, option) for option in decision.options]
        totals, seen = Counter(labels), Counter[str]()
        for index, label in enumerate(labels):
            seen[label] += 1
            if totals[label] > 1 and decision.kind == "order":
                labels[index] = f"{label} ({seen[label]})"
        return labels

    def _phrase(self, state: State, decision: Decision, option: Option) -> str:
        verb = _verb(decision, option)
        if verb and option.card is not None:
            return f"{verb} {self.label(state, option.card)}".removeprefix("card ")
        if option.action == "option":
            words = _effect_words(option)
            if self.matching(state, self.names.phrase(Node(words), offered=True), decision) == [option]:
                return words
        spellings = _spellings(decision, option)
        return next((one for one in spellings if self.names.is_word(search_key(one))), spellings[0])


def _own_face(state: State, card: CardRef) -> Card:
    """The face that a card shows; for one that shows as a copy of another, its own."""
    piece = state.pieces[card.id]
    is_copy = not piece.token and card.card == piece.handle.card and piece.half == NOBODY
    return state.pieces[piece.card].base.card if is_copy else card.card


def _effect_words(option: Option) -> str:
    return describe_option(option, PLAYERS).rstrip(".")


def _described(words: str, decision: Decision) -> list[Option]:
    """The options whose effects these words give in full; failing that, in part."""
    wanted = _plain_words(words)
    texts = {one: _plain_words(_effect_words(one)) for one in decision.options if one.action == "option"}
    whole = [option for option, text in texts.items() if text == wanted]
    return whole or [option for option, text in texts.items() if f" {wanted} " in f" {text} "]


def _plain_words(text: str) -> str:
    """The words alone, with `2A` and `2 æmber` made one."""
    words = " ".join(token.word for token in tokens_of(text[:_LONGEST]) if token.word.isalnum())
    return re.sub(r"(?<=\d) a\b", " amber", words)


def _verb(decision: Decision, option: Option) -> str:
    """The word before the option's card, if it is told by its card."""
    if decision.kind in ("move", "card"):
        return option.action
    return {"next": "resolve", "first": "first", "between": "right of"}.get(option.action, "")


def _spellings(decision: Decision, option: Option) -> list[str]:
    action, value = option.action, option.value
    match action:
        case "next":
            return ["resolve effect"]
        case "first":
            return [f"first {PLAYERS[int(value or 0)]}", PLAYERS[int(value or 0)]]
        case "player":
            return [PLAYERS[int(value or 0)]]
        case "house" | "value" | "number":
            return [names.OFFICIAL_HOUSES.get(str(value), str(value)), f"value {value}"]
        case "option":
            number = [one for one in decision.options if one.action == action].index(option) + 1
            return [f"option {number}", *(["yes"] if NO in decision.options else [])]
        case "unseen":
            return [f"unseen {value}", action]
        case "left" | "right":
            return [action, f"{action} flank"] if decision.kind == "place" else [f"{action} {value}", action]
    return [action]
