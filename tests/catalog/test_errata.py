"""Errata apply to every official printing, from any file, and never to a designer's edit."""

import json

import pytest

from keyforge_rules import Library, check
from keyforge_rules.catalog.rewordings import all_errata, erratum_of
from keyforge_rules.cli.app import main

TEXTS = [erratum.id for erratum in all_errata() if erratum.text]


def shown(capsys, *arguments):
    with pytest.raises(SystemExit):
        main(list(map(str, arguments)))
    return capsys.readouterr().out


@pytest.mark.parametrize("card_id", TEXTS)
def test_every_printing_plays_by_the_erratum(official, card_id):
    wordings = official.wordings(card_id)
    reports = check(*wordings, library=official).cards
    assert {report.status for report in reports} == {"ok"} and any(report.erratum for report in reports)
    assert len({card.abilities for card in wordings}) == 1


@pytest.mark.parametrize(
    ("code", "card_id", "trait"),
    [
        ("MoMu", "bawretchadontius", "dinosaur"),
        ("MoMu", "bawretchadontius2", "dinosaur"),
        ("WoE", "haedroth-s-wall", "location"),
        ("GR", "well-of-memory", "location"),
    ],
)
def test_a_misprinted_trait_is_put_right(shared, code, card_id, trait):
    assert Library.load(shared / "packs" / f"{code}.json")[card_id].traits == (trait,)


def test_a_card_in_a_designers_file_keeps_its_erratum_until_it_is_edited(official, write):
    wall, sample = official["haedroth-s-wall"], official["sample-42-c"]
    entries = [
        {"id": "copied", "name": wall.name, "text": wall.text, "traits": ["Item"]},
        {"id": "retyped", "name": wall.name, "text": wall.text, "traits": ["Ship"]},
        {"id": "renamed", "name": "Rampart", "text": wall.text, "traits": ["Item"]},
        {"id": "same", "name": sample.name, "text": sample.text},
        {"id": "edited", "name": sample.name, "text": sample.text.replace("4", "5").replace("52", "42")},
    ]
    cards = [{"house": "Logos", "type": "artifact", **entry} for entry in entries]
    library = Library.load(
        write("set.json", {"format": "keyforge-rules/cards", "version": 1, "cards": cards})
    )
    assert [card.id for card in library if erratum_of(card)] == ["copied", "same"]
    assert [card.traits for card in library][:3] == [("location",), ("ship",), ("item",)]


def test_explain_and_deck_say_so(shared, write, capsys):
    packs = ["--cards", shared / "packs" / "PV.json"]
    assert "plays by an erratum, not as printed. It is purged" in shown(
        capsys, "explain", "sample-42-c", *packs
    )
    deck = ["deck", write("deck.txt", "1 Atrocity\n"), "--allow-illegal", *packs]
    assert "Erratum: Atrocity does not play as printed" in shown(capsys, *deck)
    assert list(json.loads(shown(capsys, *deck, "--json"))["decks"][0]["errata"]) == ["atrocity"]
