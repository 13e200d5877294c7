"""Alliance decks, of one house from each of three decks: making them, and whether they are legal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from keyforge_rules.catalog import names, sets
from keyforge_rules.catalog.deck import Deck, DeckNote, reference_cards
from keyforge_rules.catalog.gaps import gaps
from keyforge_rules.catalog.legality import HOUSES, deck_problems
from keyforge_rules.catalog.restricted import RestrictedList
from keyforge_rules.errors import DeckError

Pod = tuple[Deck, str]

_RULED_REFERENCES = {
    "the tide": ("alliance-tide", "the tide card", 1),
    "token creature": ("alliance-token", "a token", 1),
    "prophecy": ("alliance-prophecies", "prophecies", None),
}
"""For each kind of reference card that the format has a rule for: a code, its name, and how many."""


def alliance_deck(
    *pods: tuple[Deck, str], name: str | None = None, references_from: Deck | None = None
) -> Deck:
    """A deck of one house from each of three decks, given as `(deck, house)` pairs.

    The token and other reference cards come from one of them: `references_from`, where they differ.
    Any deck that can be played is made. Whether a tournament allows it is for `alliance_problems` to say.
    """
    for problem in _pod_problems(pods, references_from):
        raise DeckError(problem.message)
    deck = _joined(pods, name, references_from)
    if problems := deck_problems(deck):
        raise DeckError(f'"{deck.name}" is not a legal deck: {"; ".join(map(str, problems))}')
    return deck


def alliance_problems(
    *pods: tuple[Deck, str] | Deck,
    references_from: Deck | None = None,
    restricted: RestrictedList | None = None,
    sealed: bool = False,
) -> list[DeckNote]:
    """Every way in which an Alliance is not legal in a tournament.

    Give what you would give to `alliance_deck`, or else one finished deck. `restricted` replaces the list
    that comes with this release. It does not bind a `sealed` event, nor three houses of one unchanged deck.
    """
    pairs = [pod for pod in pods if not isinstance(pod, Deck)]
    if len(pods) == 1 and isinstance(pods[0], Deck):
        deck, problems, unchanged = pods[0], [], pods[0].vault_id is not None
    elif len(pairs) < len(pods):
        raise TypeError("give (deck, house) pairs, or one finished deck")
    else:
        problems = list(_pod_problems(pairs, references_from))
        deck, unchanged = _joined(pairs, None, references_from), _is_one_deck(pairs)
    problems += deck_problems(deck)
    if len(deck.houses) == 1 and not problems:
        problems.append(DeckNote("house-count", f"an Alliance needs {HOUSES} different houses"))
    problems += (note for note in deck.warnings if note.code in ("mixed-sets", "unknown-set"))
    problems += _reference_problems(deck)
    if not (sealed or unchanged):
        problems += _restricted_problems(deck, restricted or RestrictedList.default())
    return problems


def _pod_problems(pods: Sequence[Pod], references_from: Deck | None) -> Iterator[DeckNote]:
    """What keeps these pods from being joined at all."""
    for deck, house in pods:
        if (house := names.house_id(house)) not in deck.houses:
            has = ", ".join(map(names.house_name, deck.houses))
            yield DeckNote(
                "no-such-pod", f'"{deck.name}" has no house {names.house_name(house)}; it has {has}'
            )
    decks = [deck for deck, _ in pods]
    if references_from is not None and references_from not in decks:
        message = f'"{references_from.name}" gives no house, so it cannot give the reference cards'
        yield DeckNote("references-from", message)
    if references_from is None and len({tuple(reference_cards(deck)) for deck in decks} - {()}) > 1:
        message = (
            "these decks differ in their token or reference cards; say whose to take with references_from"
        )
        yield DeckNote("references-from", message)


def _joined(pods: Sequence[Pod], name: str | None, references_from: Deck | None) -> Deck:
    houses = tuple(names.house_id(house) for _, house in pods)
    decks = [deck for deck, _ in pods]
    giver = references_from or next(filter(reference_cards, decks), None)
    codes = {deck.set_code for deck in decks}
    joined = Deck(
        name=name or "Alliance of " + ", ".join(map(names.house_name, houses)),
        houses=houses,
        cards=tuple(
            copy
            for deck, house in zip(decks, houses, strict=True)
            for copy in deck.cards
            if copy.house == house
        ),
        token=giver.token if giver else None,
        references=giver.references if giver else (),
        vault_id=decks[0].vault_id if _is_one_deck(pods) else None,
        set_code=codes.pop() if len(codes) == 1 else None,
    )
    # An Enhance card's icons may have gone to a house that was left behind, so only the sources can tell.
    doubts = [note for deck in decks for note in deck.warnings if note.code == "no-enhancements"]
    warnings = [*gaps(joined), *doubts, *(() if _is_one_deck(pods) else _set_notes(decks))]
    return joined.model_copy(update={"warnings": tuple(dict.fromkeys(warnings))})


def _is_one_deck(pods: Sequence[Pod]) -> bool:
    return bool(pods) and all(deck == pods[0][0] for deck, _ in pods)


def _set_notes(decks: Sequence[Deck]) -> Iterator[DeckNote]:
    codes = list(dict.fromkeys(deck.set_code for deck in decks if deck.set_code))
    if len(codes) > 1:
        yield DeckNote("mixed-sets", f"its houses must be of one set, and are of {', '.join(codes)}")
    for deck in decks:
        if deck.set_code is None:
            yield DeckNote("unknown-set", f'the set of "{deck.name}" is not known, so it cannot be checked')


def _reference_problems(deck: Deck) -> Iterator[DeckNote]:
    """A custom set may have what it likes. No rule is known for archon powers, nor for Menagerie's tokens."""
    if deck.set_code not in sets.SET_NAMES:
        return
    set_name = sets.SET_NAMES[deck.set_code]
    held = Counter[str](card.type for card in reference_cards(deck))
    for kind, (code, what, most) in _RULED_REFERENCES.items():
        if sets.REFERENCE_TYPE_OF.get(deck.set_code) != kind:
            if held[kind] and (deck.set_code, kind) != ("MG24", "token creature"):
                yield DeckNote(code, f"an Alliance of {set_name} may not have {what}")
        elif not held[kind]:
            yield DeckNote(code, f"an Alliance of {set_name} must have {what}")
        elif most and held[kind] > most:
            yield DeckNote(code, f"an Alliance of {set_name} must have {what}, and has {held[kind]}")


def _restricted_problems(deck: Deck, restricted: RestrictedList) -> Iterator[DeckNote]:
    limits = {names.search_key(title): limit for title, limit in restricted.limits.items()}
    cards = (copy.card for copy in deck.cards if copy.card.half != "top")
    copies = Counter(card.name for card in cards if names.search_key(card.name) in limits)
    the_list = f"the restricted list of {restricted.date}"
    if len(copies) > 1:
        titles = ", ".join(f'"{title}"' for title in copies)
        yield DeckNote("restricted-cards", f"it may have one card of {the_list}, and has {titles}")
    for title, count in copies.items():
        if (limit := limits[names.search_key(title)]) is not None and count > limit:
            yield DeckNote("restricted-copies", f'it has {count} of "{title}", and {the_list} allows {limit}')
