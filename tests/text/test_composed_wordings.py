"""A phrase fits wherever its kind does, and is refused where the whole would have no one meaning."""

import pytest

from keyforge_rules.text.reader import read

REFUSED = [
    "Play: Choose an enemy creature. It makes a token creature.",
    "After Reap: Gain 1A. Oaf stuns any creature it fights.",
    "Play: If Oaf took damage, steal 1A.",
    "Play: If your creatures have fought 3 or more times this turn, gain 2A.",
    "Play: If a creature has fought twice this turn, gain 2A.",
    "Play: Steal 2A instead of gaining æmber.",
    "After Reap: Draw a card instead of gaining æmber. Stun a creature.",
    "Increase the splash-attack of each friendly creature by 1.",
    "Play: Make a token creature. It enters play ready if you control no other creatures.",
    "Play: Make 2 token creatures. If you control 3 or more token creatures, they enter play ready.",
    "Play: Choose an enemy creature with 2 neighbors. It takes damage equal to their combined power.",
    "Action: Purge the card under a token creature.",
    "Play: If Oaf is between 2 token creatures, ready all 3 of them.",
    "Play: Each friendly token creature captures 1A. If you have none, make a token creature instead.",
    "Friendly Mars creatures get +1 power. All other friendly creatures get +1 armor.",
    "Oaf has elusive and gets +2 power when it attacks.",
    "Play: Give your opponent a token creature until you forge a key.",
    "Oaf cannot reap until you are haunted.",
    "Play: Destroy a creature. If it is a Beast creature, purge it instead of discarding it.",
    "Play: Reveal your top 2 cards. If exactly 1 of them is a creature, gain 1A. Purge both cards.",
    "The first time Oaf would be destroyed, fully heal it instead.",
    "Oaf gains taunt against Beast creatures.",
    "Play: Deal 3D to a creature. If it is destroyed and had an upgrade, draw a card.",
    "Play: Destroy a creature. Draw a card for each upgrade on it.",
    "After a creature is destroyed, if it had an upgrade, draw a card.",
    "Play: Purge a creature. All æmber on it goes to your pool rather than your opponent's.",
    "Play: Deal 3D to a creature. If this destroys it, move its æmber to your pool.",
    "Play: Destroy a creature. If you do, move its +1 power counters to Oaf.",
    "Play: Put a creature from your discard pile into play. It enters stunned with 1 damage.",
    "After Reap: Deal 1D to each of Oaf's neighbors, then destroy it.",
    "Play: This turn, whenever a creature is destroyed, gain 1A. Then deal 2D to a creature.",
    "Play: Flip each token creature faceup. Draw a card for each creature that stays in play.",
    "Play: If your opponent has 6A or more, steal 1A. If you have more, gain 1A.",
    "Play with the top card of your opponent's deck revealed. After Reap: You may have them discard it.",
    "Play: Return an upgrade from your discard pile to your hand, then archive 1.",
    "Play: Stun a creature. It cannot reap that turn.",
    "Oaf gets +2 power when it fights a stunned creature.",
]


@pytest.mark.parametrize("text", REFUSED)
def test_a_composition_with_no_one_meaning_is_refused(text):
    assert not read(text, name="Oaf").ok
