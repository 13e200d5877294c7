"""Text made up from the grammar: whatever is accepted prints and plays, and nearly all reads back."""

from itertools import islice

from keyforge_rules import Card, check
from keyforge_rules.catalog.reading import read_as
from tools import generate_cards
from tools.generate_cards import accepted_cards, failure_of, generated_card


def test_a_seed_settles_the_card():
    assert generated_card(7) == generated_card(7)
    assert len({generated_card(seed).text for seed in range(50)}) > 40


def test_accepted_cards_print_and_play():
    failures = {card.text: failure_of(card, games=1) for card in islice(accepted_cards(), 40)}
    stages = {text: failure.stage for text, failure in failures.items() if failure}
    assert {text: failures[text] for text in stages if stages[text] in ("read", "print", "play")} == {}
    assert list(stages.values()).count("read back") <= 3


def test_the_canonical_text_of_every_ok_card_reads_back():
    reports = [one for one in check(*islice(accepted_cards(), 150)).cards if one.status == "ok"]
    assert len(reports) > 75
    for report in reports:
        assert read_as(report.card, report.canonical).abilities == report.card.abilities


def test_a_wrong_printing_is_found(monkeypatch):
    card = Card(name="Figment", house="Logos", power=1, text="Play: Gain 2A.")
    assert failure_of(card, games=1) is None
    monkeypatch.setattr(generate_cards, "print_abilities", lambda *_, **__: "Play: Gain 3A.")
    assert failure_of(card, games=0).stage == "read back"
