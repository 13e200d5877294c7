"""Shorthand, loose phrases and other games' words read as the game's own, with a warning."""

import pytest

from keyforge_rules.text.reader import read


def reading(text, kind="creature"):
    return read(text, name="Mossy Oaf", type=kind)


@pytest.mark.parametrize(
    ("loose", "official"),
    [
        ("Play: Tap an enemy minion.", "Play: Exhaust an enemy creature."),
        ("Play: Exile a card from your graveyard.", "Play: Purge a card from your discard pile."),
        ("Play: Opponent mills 2.", "Play: Your opponent discards the top 2 cards of their deck."),
        ("Play: Bounce an artifact.", "Play: Return an artifact to its owner's hand."),
        ("Reap: 2 damage to an enemy.", "After Reap: Deal 2D to an enemy creature."),
        ("Play: Gain 2, then draw 1.", "Play: Gain 2A, then draw a card."),
        ("Play: Stun enemy creature.", "Play: Stun an enemy creature."),
        ("Play: Stun each creature with 4+ power.", "Play: Stun each creature with power 4 or higher."),
        ("Nobody can play artifacts.", "Each player cannot play artifacts."),
        ("Gets +2 armor while you are haunted.", "While you are haunted, Mossy Oaf gets +2 armor."),
        ("Fight: This guy captures 1.", "After Fight: Mossy Oaf captures 1A."),
        ("Fight: Stun the enemy.", "After Fight: Stun the attacked creature."),
        ("Reap: Ward it.", "After Reap: Ward Mossy Oaf."),
        ("Play: Roll a d6. On a 6, gain 2.", "Play: Roll a 6-sided die. If the result is 6, gain 2A."),
    ],
)
def test_loose_words_mean_what_the_official_ones_do(loose, official):
    found, wanted = reading(loose), reading(official)
    assert wanted.ok
    assert found.abilities == wanted.abilities
    assert "loose-wording" in {one.code for one in found.diagnostics}
    assert "loose-wording" not in {one.code for one in wanted.diagnostics}


def test_the_warning_points_at_the_loose_word_and_shows_how_it_was_taken():
    text = "Play: Draw a card and untap a creature."
    (warning,) = reading(text).diagnostics
    assert text[warning.column - 1 :].startswith("untap")
    assert '"draw a card and ready a creature"' in warning.message


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Play: Stun him.", "action"),
        ("Play: Ward it.", "action"),
        ("After Fight: Stun it.", "creature"),
        ("Play: Draw a card. Ward them.", "creature"),
        ("Play: Destroy each enemy token. Yours too.", "action"),
        ("Play: You may lose 1A. If you were able to, draw a card.", "action"),
        ("Play: Mill 1, then pitch a card. If the milled card is a creature, gain 1A.", "action"),
        ("Play: Look at your top 2 cards and your opponent's top card. Bottom one.", "action"),
        ("After Reap: Ready the creature to the left of Oaf, and stun the creature to his left.", "creature"),
        ("Before Fight: Stun Oaf and the creature it fights, if both survive.", "creature"),
        ("Before Fight: If the attacked creature survives, gain 1A.", "creature"),
    ],
)
def test_a_word_with_no_one_meaning_is_not_guessed(text, kind):
    assert not reading(text, kind).ok


def test_an_idiom_holds_only_as_the_kind_of_phrase_that_it_declares():
    """As a verb, "untap" never gives the adjective "ready"."""
    assert reading("Play: Exalt each ready creature.").ok
    assert not reading("Play: Exalt each untap creature.").ok


def test_a_hole_holds_one_whole_phrase():
    assert not reading("Play: Hit a creature and draw a card for 2.").ok


def test_a_phrase_with_two_meanings_is_refused_with_both():
    (fault,) = reading("Play: Deal 2D to a creature. He captures 1A.").diagnostics[:1]
    assert fault.code == "ambiguous"
    assert "Capture 1A" in fault.message
    assert "That creature captures 1A" in fault.message


def test_the_warning_shows_the_meaning_that_held():
    (warning,) = reading("Play: Your opponent discards a card. She draws a card.", "action").diagnostics
    assert '"that player draws a card"' in warning.message


def test_a_unit_is_supplied_only_where_no_other_has_been_named():
    assert reading("Play: Draw a card. Your opponent gains 1.").ok
    assert not reading("Play: Gain 2 chains. Your opponent gains 1.").ok


def test_a_spelling_leaves_a_kind_of_counter_alone():
    loose = reading("Play: Put a strength counter on a creature and tap it.")
    assert loose.require() == reading("Play: Put a strength counter on a creature and exhaust it.").require()


def test_a_rival_named_before_a_line_break_still_counts():
    assert not reading("Play: Gain 2 chains.\nYour opponent gains 1.").ok


def test_no_rival_meaning_goes_untried():
    assert reading("Play: " + "Ward him and gain 1A. " * 3).ok
    assert reading("Play: " + "Ward him and gain 1A. " * 30).diagnostics[0].code == "too-complex"
