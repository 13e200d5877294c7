"""Other games' labels and terms are read as the game's own, and refused where they have two meanings."""

import pytest

from keyforge_rules.text.reader import read


def reading(text, kind="creature", name="Mossy Oaf"):
    return read(text, name=name, type=kind)


@pytest.mark.parametrize(
    ("loose", "official"),
    [
        ("ETB: draw a card.", "Play: Draw a card."),
        ("ETB and on reap, draw a card.", "Play/After Reap: Draw a card."),
        ("When played or destroyed, draw a card.", "Play/Destroyed: Draw a card."),
        ("On death draw a card.", "Destroyed: Draw a card."),
        ("On play, fight with a friendly creature.", "Play: Fight with a friendly creature."),
        ("On attack: draw a card.", "Before Fight: Draw a card."),
        ("Reap => draw a card.", "After Reap: Draw a card."),
        ("Tap: draw a card.", "Action: Draw a card."),
        ("{T}: draw a card.", "Action: Draw a card."),
        ("Exhaust this to draw a card.", "Action: Draw a card."),
        ("Tap, discard a card: gain 1A.", "Action: Discard a card. If you do, gain 1A."),
        ("Omni, sacrifice this: gain 1A.", "Omni: Destroy Mossy Oaf. If you do, gain 1A."),
        ("Action (discard a card): gain 1A.", "Action: Discard a card. If you do, gain 1A."),
        ("Action: discard a card -> gain 1A.", "Action: Discard a card. If you do, gain 1A."),
        ("Deathrattle - goes to your archives.", "Destroyed: Put Mossy Oaf into your archives."),
        ("Stealth (elusive).", "Elusive."),
        ("Cleave 2 (splash attack 2).", "Splash-attack 2."),
        ("Play: Freeze (stun) a creature.", "Play: Stun a creature."),
        ("Play: Loot (draw 1, then discard 1).", "Play: Draw a card, then discard a card."),
        (
            "Play: Mill two (discard the top 2 cards of your deck).",
            "Play: Discard the top 2 cards of your deck.",
        ),
        ("Lord: your other Imps get +1 power.", "Each other friendly Imp gets +1 power."),
    ],
)
def test_a_loose_label_or_term_means_what_the_official_one_does(loose, official):
    assert reading(loose).require() == reading(official).require()


@pytest.mark.parametrize(
    "text",
    [
        "Cleave 2 (splash attack 3).",
        "Play: Mill 3 (discard the top 2 cards of your deck).",
        "Action: Gain 1A. Use Mossy Oaf only if you are haunted.",
        "Stealth (can't reap).",
        "Play: Freeze (exalt) a creature.",
        "Play: Banish chosen character.",
        "Reap: Discard a card: gain 1A.",
        "Action: Destroy an enemy creature: gain 1A.",
        "Upon reaping with an Imp, gain 1A.",
        "Play: Draw a card, discard a card, gain 1A if you are haunted.",
        "Mossy Oaf is unaffected by enemy action cards.",
        "Keys cost 1 more for each key that player has forged.",
        "Play: Reveal cards from the top of your deck until you find a creature. Discard the others.",
    ],
)
def test_what_has_no_one_meaning_is_refused(text):
    assert not reading(text).ok


def test_another_games_label_gets_a_warning_that_shows_the_official_one():
    (warning,) = reading("ETB/on reap: Draw a card.").diagnostics
    assert (warning.code, warning.column) == ("loose-wording", 1)
    assert '"Play/After Reap:"' in warning.message


def test_a_word_of_the_cards_name_may_be_a_verb():
    found = reading("Action: Sac another creature.", name="Sac Outlet")
    assert found.require() == reading("Action: Destroy another friendly creature.").require()
