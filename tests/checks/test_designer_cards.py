"""The hundred cards in a designer's plain wording."""

from pathlib import Path

from keyforge_rules.checks.checker import check
from keyforge_rules.checks.formatting import format_files

CARDS = Path(__file__).with_name("designer_cards.yaml")


def test_most_are_accepted_and_mean_the_same_once_formatted(tmp_path):
    before = check(CARDS).cards
    assert len(before) == 100
    assert sum(card.status == "ok" for card in before) >= 98
    copy = tmp_path / CARDS.name
    copy.write_bytes(CARDS.read_bytes())
    (file,) = format_files(copy)
    file.save()
    assert [name for name, _ in file.skipped] == [card.card.name for card in before if card.status != "ok"]
    assert [card.abilities for card in check(copy).cards] == [card.abilities for card in before]
    assert format_files(copy)[0].changed == ()
