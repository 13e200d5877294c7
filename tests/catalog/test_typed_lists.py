"""Deck lists as people type them."""

from collections import Counter

import pytest

from keyforge_rules import Library, UnknownCardError, read_deck

PODS = {
    "Brobnar": [("Oaf", 1, 9), ("3-4 Shuffle", 2, 2), ("Old Hull", 45, 1)],
    "Dis": [("Xylo Imp", 54, 11), ("Plan 7", 55, 1)],
    "Mars": [("Zap, the Last", 206, 12)],
}
EXPECTED = {name: count for pod in PODS.values() for name, _, count in pod}


@pytest.fixture(scope="module")
def library(pack):
    cards = [
        {"name": name, "house": house, "number": f"{number:03}"}
        for house, pod in PODS.items()
        for name, number, _ in pod
    ]
    outside = [{"name": name, "type": "prophecy", "power": None} for name in ("Soon, Perhaps", "Never")]
    return Library.load(pack("X", *cards, *outside))


def typed(form, *, each_copy=False, heading="{house}", end=""):
    lines, line = [], 0
    for house, pod in PODS.items():
        lines.append(heading.format(house=house))
        copies = [card for card in pod for _ in range(card[2] if each_copy else 1)]
        for place, (name, number, count) in enumerate(copies, 1):
            line += 1
            lines.append(form.format(name=name, number=number, count=count, line=line, place=place))
    return "\n".join([*lines, end]).encode()


def assert_right(deck):
    assert (Counter(copy.card.name for copy in deck.cards), deck.warnings) == (EXPECTED, ())


@pytest.mark.parametrize(
    "count",
    ["{count}x {}", "{count} {}", "{count:02} {}", "x{count} {}", "{count}x{}", "{count} × {}",
     "({count}) {}", "{count} - {}", "{count},{}", "{count}\t{}", "{count} copies of {}",
     "| {count} | {} |", "{} x{count}", "{} x {count}", "{} {count}x", "{} ({count})", "{} [{count}]",
     "{} (x{count})", "{} {count}", "{}: {count}", "{}, {count}", "{} - {count}", "{}\t{count}",
     "{}×{count}", "- **{}** x{count}"],
)  # fmt: skip
def test_counts_before_or_after_the_name(library, count):
    assert_right(read_deck(typed(count.replace("{}", "{name}")), library))


@pytest.mark.parametrize(
    "form",
    ["{number:03} {name}", "{number} {name}", "#{number} {name}", "{name} #{number:03}", "{name} ({number})",
     "{name} {number:03}", "CotA-{number:03} {name}", "{name} (CotA) {number}", "{name} (Rare)",
     "{line}. {name}", "{line}) {name}", "{line} {name}", "{place:02} - {name}",
     "{line}. {number:03} {name}"],
)  # fmt: skip
def test_collector_numbers_and_numbering_are_not_counts(library, form):
    assert_right(read_deck(typed(form, each_copy=True), library))


@pytest.mark.parametrize(
    "form",
    ["{count}x {number:03} {name}", "{number} {name} x{count}", "{count} {name} ({number})",
     "{number} {name} ({count})", "{line}. {count} {name}", "{line} {name} {count}",
     "{count} {number:03} {name}"],
)  # fmt: skip
def test_a_count_beside_another_number(library, form):
    assert_right(read_deck(typed(form), library))


@pytest.mark.parametrize(
    "total", ["Total: 36", "36 cards", "Total cards - 36", "(36 cards total)", "TOTAL 12"]
)
@pytest.mark.parametrize("heading", ["**{house}**", "House 1: {house} (12)", "{house} x12\nCreatures (12):"])
def test_totals_and_headings(library, total, heading):
    assert_right(read_deck(typed("{count} {name}", heading=heading, end=total), library))


def test_a_wrong_count_is_never_taken_for_a_collector_number(library):
    text = typed("1 {name}", each_copy=True, end="Total: 36").replace(b"1 Old Hull", b"2 Old Hull")
    deck = read_deck(text, library, allow_illegal=True)
    assert (len(deck.cards), deck.warnings[0].code) == (37, "wrong-total")


def test_a_near_miss_gets_a_suggestion_and_no_guess(library):
    with pytest.raises(UnknownCardError, match=r':4:1: There is no card "Old Hul"\. Did you mean "Old Hull"'):
        read_deck(typed("{name} ({count})").replace(b"Hull", b"Hul"), library)


def test_what_stands_above_the_list(library):
    link = "https://www.keyforgegame.com/deck-details/0a1b2c3d-0000-4000-8000-0123456789ab"
    head = f"My Deck (2)\n{link}\nSet: Prophetic Visions\nProphecies: Soon, Perhaps, Never\n"
    deck = read_deck(head.encode() + typed("{count} {name}"), library)
    assert (deck.name, deck.vault_id, deck.set_code) == ("My Deck (2)", link[-36:], "PV")
    assert [card.name for card in deck.references] == ["Soon, Perhaps", "Never"]
