"""Loose phrases with two meanings are refused, at the phrase and with the cause; their plain kin are read."""

import pytest

from keyforge_rules.text.reader import read


def reading(text, kind="creature"):
    return read(text, name="Mossy Oaf", type=kind)


@pytest.mark.parametrize(
    "marked",
    [
        "Play: Make a token creature [from your discard pile].",
        "Play: Make a token [out of] each friendly artifact.",
        "Play: [Take] an enemy creature and archive it.",
        "Play: [Retake control] of a creature and ready it.",
        "Play: [Smash] the top card of your deck.",
        "Play: Make a token [on both flanks].",
        "Play: Look at your opponent's deck and purge [the top card].",
        "Play: Exalt up to 1 friendly creature. [In exchange], draw 4 cards.",
        "Play: [Take] 2 of their cards.",
        "Play: [Borrow] an enemy artifact.",
        "After a creature [becomes damaged], stun it.",
        "Play: [Regain control] of each artifact.",
        "Play: Move an enemy creature to [the other side].",
        "Play: [Take] an enemy artifact and put it into your archives.",
        "Play: [Trade] an enemy creature with another enemy creature.",
        "Play: Enrage the biggest enemy creature and [the smallest].",
        "Play: Enrage each enemy creature, [including] yours.",
        "Play: Draw 4 cards. Archive 2 [new] cards.",
        "Play: Choose a creature. Remove all [your] damage.",
        "Play: Ward the biggest enemy creature. Stun [the smallest].",
        "Play: Shuffle your opponent's deck. Purge [the top card].",
        "Play: Reveal your opponent's hand. Purge a card from [hand].",
        "Play: Enrage each creature [on either side].",
        "Play: Enrage [2 neighboring creatures].",
        "Play: Enrage an enemy creature [on both flanks].",
        "During your [upkeep], you cannot draw cards.",
        "At start of [turn], the active player gains a chain.",
        "Play: Draw 4 cards, but you must [first] purge a card from your hand.",
        "Play: You may exalt a friendly creature. [In exchange], draw 4 cards.",
        "Play: You may exalt a friendly creature. [So] draw 4 cards.",
        "Play: Gain 4A and exalt a creature [if you want].",
        "Play: Gain 4A. Exalt a creature. If you are haunted, [repeat that].",
        "Mossy Oaf can fight [immediately].",
        "After Mossy Oaf [successfully] attacks, gain 4A.",
        "If you have [ever] forged a key, Mossy Oaf gains poison.",
        "Reap: If Mossy Oaf [still has armor], gain 4A.",
        "Play: Draw 4 cards. Your opponent [gets 1].",
        "Play: Gain 4 chains. Your opponent [gains 1].",
        "Play: [Pay 4] to draw a card.",
        "Play: [Toss] one of your tokens.",
        "Play: Look at the top 4 cards of your deck, [keep] one and discard the rest.",
        "Play: Give your opponent [a token].",
    ],
)
def test_a_phrase_in_doubt_is_refused(marked):
    text = marked.replace("[", "").replace("]", "")
    fault = reading(text).diagnostics[0]
    assert fault.code == "unsupported-phrase"
    assert (fault.column - 1, fault.length) == (marked.index("["), marked.index("]") - marked.index("[") - 1)


@pytest.mark.parametrize(
    "text",
    [
        "Play: Enrage a token. This cannot fight this turn.",
        "Whenever someone forges a key, the opponent gains a chain.",
        "After a player forges a key, each other player gains a chain.",
        "At the end of each player's turn, the opponent gains a chain.",
        "Play: Enrage a creature. This gets +2 armor for the rest of the turn.",
        "Play: Deal 4D to a creature. If he dies, draw a card.",
    ],
)
def test_a_phrase_that_points_two_ways_is_refused_with_both(text):
    fault = reading(text).diagnostics[0]
    assert fault.code == "ambiguous"
    assert '", or as "' in fault.message


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Play: Borrow an enemy artifact this turn.", "creature"),
        ("Play: Regain control of each artifact you own.", "creature"),
        ("Play: Enrage each friendly creature, including Mossy Oaf.", "creature"),
        ("Play: The opponent gains a chain.", "creature"),
        ("Play: Enrage 2 neighboring creatures.", "action"),
        ("Play: Draw 4 cards. In exchange, your opponent gains 1A.", "creature"),
        ("Play: Exalt a creature. If you are haunted, do that again.", "creature"),
        ("Play: Shuffle your opponent's deck. Reap: Purge the top card.", "creature"),
        ("Play: Shuffle your opponent's deck.\nAfter you forge a key, purge the top card.", "creature"),
    ],
)
def test_the_same_words_are_read_where_nothing_casts_doubt(text, kind):
    assert reading(text, kind).ok


@pytest.mark.parametrize(
    "deed",
    [
        "takes control of an enemy artifact",
        "chooses an enemy artifact and takes control of it",
        "sacrifices a friendly artifact",
    ],
)
def test_a_side_is_not_guessed_where_each_player_acts(deed):
    assert "they control" in reading(f"Play: Each player {deed}.").diagnostics[0].message


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Play: Make 3 token creatures on either side of Mossy Oaf.", "creature"),
        ("Play: Enrage up to 2 adjacent creatures.", "action"),
    ],
)
def test_a_place_is_not_guessed(text, kind):
    assert not reading(text, kind).ok


def test_that_many_chains_are_those_just_lost():
    text = "Play: Each player loses 4A. Lose 3 chains, and your opponent gains {}."
    assert (
        reading(text.format("that many chains")).require()
        == reading(text.format("1 chain for each chain lost this way")).require()
    )
