"""The games by which cards are valued: pairs of decks that differ only in the cards on trial.

Both decks begin as one random deck. In each house that has cards on trial, a few slots are given over to
such cards, or to a blank. The rest stay as they were dealt, so that a card is judged among the creatures
and commons that it will really meet. The pair then plays twice on one seed, changing seats.

Where a house has few cards on trial, a deck gets several copies of one and the other deck none. The two
games then share most of their luck, and the evidence is their mean margin. Where it has many, each deck
gets single copies, whatever the other has, and the evidence is what came of each hand (`hands.py`). That
would mislead with the first kind of deck, where a card in the hand tells of the copies still to come.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from keyforge_rules.catalog.building import dealt_enhancements, random_deck
from keyforge_rules.catalog.card import Card
from keyforge_rules.catalog.deck import Deck, DeckCard
from keyforge_rules.catalog.legality import HOUSE_SIZE, HOUSES
from keyforge_rules.catalog.library import Library, index_of
from keyforge_rules.catalog.names import REFERENCE_TYPES
from keyforge_rules.engine.view import CardView
from keyforge_rules.simulation.bots.profiles import profile_of
from keyforge_rules.simulation.ratings.evidence import CARD, FIRST_ENTRY, OTHER, Evidence, column_of_icon
from keyforge_rules.simulation.ratings.hands import play_noting_hands

BLANK = Card(name="Blank", type="action")
_MOST_IN_A_POD = 3  # different cards on trial
_CARDS_TO_A_BLANK = 9
_SINGLES, _FEWEST_FOR_SINGLES = 4, 8  # in a pod, and on trial in a house


class Entry(NamedTuple):
    """A card on trial, or both halves of a gigantic creature. With no `house`, it joins any."""

    cards: tuple[Card, ...]
    house: str


class Trial(NamedTuple):
    """Two decks to play on this seed, with the `columns` of their cards on trial, which may come `singly`."""

    deck: Deck
    other: Deck
    seed: int
    columns: Mapping[Card, int]
    singly: bool


class TrialMaker:
    """Makes trials of the entries, in decks of the `sets` that bring one of the `tokens`, if any is given."""

    def __init__(
        self, entries: Sequence[Entry], library: Library, sets: Sequence[str], tokens: Sequence[Card]
    ) -> None:
        self._entries, self._library = entries, library
        self._columns = {card: at for at, entry in enumerate(entries, FIRST_ENTRY) for card in entry.cards}
        houses = {entry.house for entry in entries} - {""}
        self.singly = len(entries) >= _FEWEST_FOR_SINGLES * max(len(houses), HOUSES)
        self._houses_of = {code: _full_houses(library, code) for code in sets}
        profiles = [profile_of(entry.cards[0]) for entry in entries]
        makes_tokens = any(tag.kind == "make token" for profile in profiles for tag in profile.tags)
        self._own_tokens = tokens
        self._spare_tokens = [card for card in library if makes_tokens and card.type == "token creature"]
        minds_tide = any(profile.minds_tide for profile in profiles)
        self._tide = tuple(card for card in library if minds_tide and card.type == "the tide")[:1]

    def make(self, seed: int) -> Trial:
        """The trial of this seed."""
        chance = Random(seed)
        base, houses = self._base(chance)
        sides: tuple[list[tuple[Card, str]], ...] = [], []
        for house, original in houses.items():
            dealt = [copy.card for copy in base.cards if copy.house == original]
            for side, pod in zip(sides, self._pods(house, dealt, chance), strict=True):
                side += [(card, house) for card in pod]
        token = self._token(base, chance)
        references = base.references + tuple(card for card in self._tide if card not in base.references)
        deck, other = (
            Deck(
                name="Trial",
                houses=tuple(houses),
                cards=_enhanced(side, seed),
                token=token,
                references=references,
            )
            for side in sides
        )
        columns = {card: self._columns[card] for side in sides for card, _ in side if card in self._columns}
        return Trial(deck, other, seed, columns, self.singly)

    def _pods(self, house: str, dealt: list[Card], chance: Random) -> Iterator[list[Card]]:
        """Each deck's pod of this house: some entries, filled up from the pod that was `dealt`."""
        chance.shuffle(dealt)
        dealt.sort(key=lambda card: card.half is None)  # so that no gigantic creature is cut in two
        for tried, slots in self._deal(house, chance):
            pod: list[Card] = []
            for index in tried:
                entry = (BLANK,) if index is None else self._entries[index].cards
                copies = entry * max(slots // len(entry), 1)
                pod += [*copies, *[BLANK] * (slots - len(copies))]
            yield pod + dealt[: HOUSE_SIZE - len(pod)]

    def _token(self, base: Deck, chance: Random) -> Card | None:
        """A token that came with the cards on trial, or else the deck's own, or else any if they need one."""
        if self._own_tokens or (base.token is None and self._spare_tokens):
            return chance.choice(self._own_tokens or self._spare_tokens)
        return base.token

    def _base(self, chance: Random) -> tuple[Deck, dict[str, str]]:
        """A random deck, and for each house of the trial, the house whose cards fill it up."""
        wanted: list[str] = []
        for _ in range(HOUSES):  # a house comes as often as it has cards on trial
            if left := [entry.house for entry in self._entries if entry.house not in ("", *wanted)]:
                wanted.append(chance.choice(left))
        shared = {code: [house for house in wanted if house in has] for code, has in self._houses_of.items()}
        most = max(map(len, shared.values()))
        code = chance.choice([code for code, houses in shared.items() if len(houses) == most])
        base = random_deck(self._library, code, seed=chance.getrandbits(48), houses=shared[code])
        strangers = [house for house in wanted if house not in base.houses]
        return base, {
            strangers.pop() if strangers and house not in wanted else house: house for house in base.houses
        }

    def _deal(self, house: str, chance: Random) -> list[tuple[list[int | None], int]]:
        """For each deck: the entries that this pod tries, None for a blank, and the slots that each takes."""
        bag: list[int | None] = [index for index, entry in enumerate(self._entries) if entry.house == house]
        # A card of no house is tried in every house, so it is offered less often in each.
        bag += [
            index
            for index, entry in enumerate(self._entries)
            if not (entry.house or chance.randrange(HOUSES))
        ]
        bag += [None] * (len(bag) // _CARDS_TO_A_BLANK + 1)
        if self.singly:
            return [(chance.sample(bag, min(len(bag) // 2, _SINGLES)), 1) for _ in range(2)]
        count = min(len(bag) // 2, _MOST_IN_A_POD)
        drawn, slots = chance.sample(bag, 2 * count), 3 if count <= 2 else 2
        return [(drawn[:count], slots), (drawn[count:], slots)]


def _full_houses(library: Library, code: str) -> set[str]:
    """The houses of which the set can fill a pod."""
    printings = index_of(library).find_set(code).printings
    sizes = Counter(
        one.house for one in printings if not one.joins_any_house and one.type not in REFERENCE_TYPES
    )
    return {house for house, size in sizes.items() if size >= min(HOUSE_SIZE, max(sizes.values()) // 2)}


def _enhanced(cards: list[tuple[Card, str]], seed: int) -> tuple[DeckCard, ...]:
    icons = dealt_enhancements(cards, Random(seed))
    return tuple(
        DeckCard(card=card, house=house, icons=tuple(given))
        for (card, house), given in zip(cards, icons, strict=True)
    )


def play_trial(fading: float, trial: Trial) -> tuple[tuple[int, int], Evidence]:
    """The first deck's margins, in either seat, and what the games show. `fading` is for the hands."""
    (first, hands), (second, more) = (
        play_noting_hands(decks, trial.seed, fading)
        for decks in ((trial.deck, trial.other), (trial.other, trial.deck))
    )
    evidence = Evidence()
    if trial.singly:
        for hand in hands + more:
            evidence.add(_counts(hand.cards, trial.columns), hand.gain)
    else:
        surplus, lacking = (
            Counter(trial.columns.get(copy.card, OTHER) for copy in deck.cards if copy.card != BLANK)
            for deck in (trial.deck, trial.other)
        )
        surplus.subtract(lacking)
        evidence.add(surplus, (first - second) / 2)
    return (first, -second), evidence


def _counts(cards: Sequence[CardView], columns: Mapping[Card, int]) -> Counter[int]:
    counts = Counter([columns.get(card.card, OTHER) for card in cards if card.card != BLANK])
    counts.update([column_of_icon(icon) for card in cards for icon in card.icons[card.card.amber :]])
    counts[CARD] = len(cards)
    return counts
