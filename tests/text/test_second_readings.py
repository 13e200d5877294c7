"""Texts with a tempting wrong reading: each has the meaning that players give it, or is refused."""

import pytest

from keyforge_rules.text.reader import read

TOP = "Before Fight: Purge the top card of your deck. "
UPGRADED = "After you play an upgrade on Oaf, "

# The text with a gap, words for the gap, and plainer ones.
SENSES = [
    *(
        (TOP + said, "that card", "the first card")
        for said in [
            "Deal 3D to the defender for each bonus icon on {}.",
            "Deal 3D to each flank creature for each bonus icon on {}.",
            "If the defender shares a house with {}, steal 1A.",
        ]
    ),
    *(
        (UPGRADED + said, "it", "Oaf")
        for said in [
            "if {} has 2 or more upgrades, draw a card.",
            "gain 1A for each upgrade on {}.",
            "if {} is exhausted, draw a card.",
        ]
    ),
    (
        "After an enemy creature is returned to its owner's hand, {} gains 1 chain.",
        "that player",
        "its owner",
    ),
    ("Play: Enrage Oaf.\nWhile {} is enraged, your keys cost -1A.", "it", "Oaf"),
    ("Action: If Oaf is on a flank, ward each of its neighbors. Otherwise, stun {}.", "it", "Oaf"),
    ("After Fight: If the creature Oaf fought survived and has armor, stun {}.", "it", "the defender"),
    (
        "Play: Choose a creature. If it is not warded, ward it. {} it has a ward, draw a card.",
        "If",
        "Otherwise, if",
    ),
]

# The text with a gap, words that leave two readings, and words that leave one.
AMBIGUOUS = [
    *(
        (f"Play: Each player {first}{{}} {second}.", ". Each player", " and")
        for first, second in [
            ("destroys a creature they control", "gains A equal to its power"),
            ("discards a card", "gains 1A for each bonus icon on the discarded card"),
            ("makes a token creature", "gives it a +1 power counter"),
            ("chooses a house", "discards each card of that house from their hand"),
        ]
    ),
    ("Play: Each player discards a card. If it is a creature, {} 1A.", "each player loses", "they lose"),
    ("After you play a creature, deal 1D to each enemy creature and ready {}.", "it", "them"),
    ("After an enemy creature reaps, ward each friendly creature and stun {}.", "it", "them"),
    ("After Reap: Deal 1D to each other creature. Then ward {}.", "it", "Oaf"),
    ("Before Fight: Deal 1D to each friendly creature. {} gains skirmish for the fight.", "It", "Oaf"),
    ("Play: Stun a creature. Stun a creature of {} house.", "another", "a different"),
    ("Play: Discard a card. Play a card of {} house.", "another", "a non-active"),
    ("Oaf gets +1 power for each neighbor of {} house.", "another", "a different"),
    ("Play: Deal 2D to each {}. If Oaf is on a flank, it takes 1D instead.", "creature", "enemy creature"),
    (
        "Play: Stun each Mars creature. If {}, stun Oaf instead.",
        "you are haunted",
        "there are no Mars creatures",
    ),
    ("Oaf gets +2 power{} your keys cost -1A while it is on a flank.", " and", ", and"),
    ("Oaf gains taunt{} enemy creatures get -1 power while it is ready.", " and", ", and"),
    ("Oaf gets +1 power{} enemy creatures get -1 power while the tide is high.", " and", ", and"),
    ("Play: Gain 2A. If you are haunted, your opponent gains {}.", "only 1A", "1A instead"),
    (TOP + "Stun a creature. Gain 1A for each bonus icon on {}.", "that card", "that creature"),
    ("Play: Reveal a card from your hand. Stun a creature and archive {}.", "that card", "that creature"),
    (
        "Before Fight: Exalt a friendly creature. Deal 1D to the defender for each æmber on {}.",
        "that creature",
        "the exalted creature",
    ),
    ("Oaf enters play stunned. After a friendly creature fights, unstun {}.", "it", "Oaf"),
    ("Oaf cannot reap. After you play a Mars card, ward {}.", "it", "Oaf"),
    (
        "Splash-attack 1.\n{} no neighbors, draw a card.",
        "After Fight: If the defender had",
        "Before Fight: If the defender has",
    ),
    ("Play: This turn, after a creature reaps, gain 1A{} you are haunted, draw a card.", ". If", ", and if"),
    ("Play: If the tide is high, ward a creature{} another creature.", ". Ward", " and ward"),
    ("Play: If the tide is high, draw a card. Draw {} card.", "another", "a"),
    ("Play: Stun a Beast or {} Soldier.", "Alien", "an Alien"),
    ("Play: Stun each Alien Soldier {} creature.", "or Beast", "creature and each Beast"),
    ("If a player would gain æmber, {} a card instead.", "draw", "you draw"),
    ("Destroyed: Choose a creature. Move {} upgrades to that creature.", "its", "Oaf's"),
    ("Play: Make a token creature. Flip a creature facedown. Ward {}.", "the token", "each token"),
    ("Play: Discard a card. Stun two creatures {}.", "of the same house", "of the same house as that card"),
    ("Play: Discard a card. Stun two creatures {}.", "of the same house", "that share a house"),
]


@pytest.mark.parametrize(("text", "words", "plainer"), SENSES)
def test_it_means_the_plainer_wording(text, words, plainer):
    said, meant = (read(text.format(one), name="Oaf") for one in (words, plainer))
    assert said.ok
    assert said.abilities == meant.abilities


@pytest.mark.parametrize(("text", "unclear", "clear"), AMBIGUOUS)
def test_only_the_clear_wording_is_accepted(text, unclear, clear):
    assert "ambiguous" in [one.code for one in read(text.format(unclear), name="Oaf").diagnostics]
    assert read(text.format(clear), name="Oaf").ok


@pytest.mark.parametrize("verb", ["destroy", "stun"])
@pytest.mark.parametrize("event", ["is destroyed", "leaves play"])
def test_a_card_that_has_gone_is_not_harmed_again(event, verb):
    assert not read(f"When Oaf {event}, {verb} it.", name="Oaf").ok
    assert read(f"When Oaf {event}, {verb} a creature.", name="Oaf").ok


@pytest.mark.parametrize("first", ["each Mars enemy creature", "each enemy creature on a flank"])
def test_each_of_yours_drops_no_description(first):
    assert not read(f"Play: Stun {first} and ward each of yours.", name="Oaf").ok
