"""Wordings that are easy to take in another sense. Each means what a plainer one does, and not its rival."""

import pytest

from keyforge_rules.engine.faces import why_unsupported
from keyforge_rules.text.printing import print_abilities
from keyforge_rules.text.reader import read

# The text, a plainer wording of it, and a wording of the sense that it does not have.
SENSES = [
    (
        "Omni: Make a ready token creature. If you are overwhelmed, make 3 token creatures instead.",
        "Omni: Make a ready token creature. If you are overwhelmed, make 3 ready token creatures instead.",
        "Omni: If you are overwhelmed, make 3 token creatures. Otherwise, make a ready token creature.",
    ),
    (
        "Omni: If you have no æmber, gain 5A. Then, if you have 3A or more, ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Next, if you have 3A or more, ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Otherwise, if you have 3A or more, ward Mossy Oaf.",
    ),
    (
        "Omni: If you have no æmber, gain 5A. Afterwards, if you have 3A or more, ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Next, if you have 3A or more, ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Otherwise, if you have 3A or more, ward Mossy Oaf.",
    ),
    (
        "Omni: If you have no æmber, gain 5A. If you now have 3A or more, ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Next, if you have 3A or more, ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Otherwise, if you have 3A or more, ward Mossy Oaf.",
    ),
    (
        "Omni: If you have no æmber, gain 5A. If you have 3A or more after that, ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Next, if you have 3A or more, ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Otherwise, if you have 3A or more, ward Mossy Oaf.",
    ),
    (
        "Omni: If you have no æmber, gain 5A. Ward Mossy Oaf if you now have 3A or more.",
        "Omni: If you have no æmber, gain 5A. Next, if you have 3A or more, ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Otherwise, if you have 3A or more, ward Mossy Oaf.",
    ),
    (
        "Omni: If you have no æmber, gain 5A. If you have 3A or more, then ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Otherwise, if you have 3A or more, ward Mossy Oaf.",
        "Omni: If you have no æmber, gain 5A. Then, if you have 3A or more, ward Mossy Oaf.",
    ),
    (
        "Omni: Choose an Imp. If it is on the left flank, move it to the right flank. "
        "If it is on the right flank, move it to the left flank.",
        "Omni: Choose an Imp. If it is on the left flank, move it to the right flank. "
        "Otherwise, if it is on the right flank, move it to the left flank.",
        "Omni: Choose an Imp. If it is on the left flank, move it to the right flank. "
        "Then, if it is on the right flank, move it to the left flank.",
    ),
    (
        "Omni: Choose a creature. If it is a token, flip it faceup. If it is not a token, flip it facedown.",
        "Omni: Choose a creature. If it is a token, flip it faceup. "
        "Otherwise, if it is not a token, flip it facedown.",
        "Omni: Choose a creature. If it is a token, flip it faceup. "
        "Then, if it is not a token, flip it facedown.",
    ),
    (
        "Omni: Choose a creature. If it is warded, remove its ward. If it is not warded, ward it.",
        "Omni: Choose a creature. If it is warded, remove its ward. Otherwise, if it is not warded, ward it.",
        "Omni: Choose a creature. If it is warded, remove its ward. Then, if it is not warded, ward it.",
    ),
    (
        "Omni: Choose a creature. If it has æmber on it, move that æmber to your pool. "
        "If it has none, exalt it.",
        "Omni: Choose a creature. If it has æmber on it, move that æmber to your pool. "
        "Otherwise, if it has none, exalt it.",
        "Omni: Choose a creature. If it has æmber on it, move that æmber to your pool. "
        "Then, if it has none, exalt it.",
    ),
    (
        "Omni: If Mossy Oaf has a rust counter, remove it. If Mossy Oaf has no rust counters, gain 5A.",
        "Omni: If Mossy Oaf has a rust counter, remove it. "
        "Otherwise, if Mossy Oaf has no rust counters, gain 5A.",
        "Omni: If Mossy Oaf has a rust counter, remove it. Then, if Mossy Oaf has no rust counters, gain 5A.",
    ),
    (
        "Omni: If there are no rust counters on Mossy Oaf, put a rust counter on it. "
        "If there is a rust counter on Mossy Oaf, gain 5A.",
        "Omni: If there are no rust counters on Mossy Oaf, put a rust counter on it. "
        "Otherwise, if there is a rust counter on Mossy Oaf, gain 5A.",
        "Omni: If there are no rust counters on Mossy Oaf, put a rust counter on it. "
        "Then, if there is a rust counter on Mossy Oaf, gain 5A.",
    ),
    (
        "Omni: If you are overwhelmed, make 3 token creatures. If you are not overwhelmed, gain 5A.",
        "Omni: If you are overwhelmed, make 3 token creatures. "
        "Otherwise, if you are not overwhelmed, gain 5A.",
        "Omni: If you are overwhelmed, make 3 token creatures. Then, if you are not overwhelmed, gain 5A.",
    ),
    (
        "Omni: If there is an enemy artifact, purge it. If there are no enemy artifacts, gain 5A.",
        "Omni: If there is an enemy artifact, purge it. Otherwise, if there are no enemy artifacts, gain 5A.",
        "Omni: If there is an enemy artifact, purge it. Then, if there are no enemy artifacts, gain 5A.",
    ),
    (
        "Omni: Gain 4A. Your opponent gains 1A. If you are haunted, gain 5A instead.",
        "Omni: Gain 4A. If you are haunted, gain 5A instead. Your opponent gains 1A.",
        "Omni: Gain 4A. If you are haunted, gain 5A. Otherwise, your opponent gains 1A.",
    ),
    (
        "Omni: Ward an enemy creature. Ward a friendly creature. "
        "If you are haunted, ward 2 enemy creatures instead.",
        "Omni: Ward an enemy creature. If you are haunted, ward 2 enemy creatures instead. "
        "Ward a friendly creature.",
        "Omni: Ward an enemy creature. If you are haunted, ward 2 enemy creatures. "
        "Otherwise, ward a friendly creature.",
    ),
    (
        "Omni: Deal 3D to Mossy Oaf. Deal 1D to each Imp. If you are haunted, deal 5D to Mossy Oaf instead.",
        "Omni: Deal 3D to Mossy Oaf. If you are haunted, deal 5D to Mossy Oaf instead. Deal 1D to each Imp.",
        "Omni: Deal 3D to Mossy Oaf. If you are haunted, deal 5D to Mossy Oaf. "
        "Otherwise, deal 1D to each Imp.",
    ),
    (
        "Omni: Your opponent loses 3A. You lose 1A. If you are haunted, your opponent loses 5A instead.",
        "Omni: Your opponent loses 3A. If you are haunted, your opponent loses 5A instead. You lose 1A.",
        "Omni: Your opponent loses 3A. If you are haunted, your opponent loses 5A. Otherwise, you lose 1A.",
    ),
    (
        "Omni: If Mossy Oaf has a rust counter on it, remove it.",
        "Omni: If Mossy Oaf has a rust counter on it, remove a rust counter from it.",
        "Omni: If Mossy Oaf has a rust counter on it, remove each rust counter from it.",
    ),
    (
        "Omni: If there is an æmber on Mossy Oaf, move it to your pool.",
        "Omni: If there is an æmber on Mossy Oaf, move 1A from Mossy Oaf to your pool.",
        "Omni: If there is an æmber on Mossy Oaf, move each æmber from Mossy Oaf to your pool.",
    ),
    (
        "Omni: If there is æmber on Mossy Oaf, move it to your pool.",
        "Omni: If there is æmber on Mossy Oaf, move each æmber from Mossy Oaf to your pool.",
        "Omni: If there is æmber on Mossy Oaf, move 1A from Mossy Oaf to your pool.",
    ),
    (
        "Omni: Ward Mossy Oaf. Discard a card. If you cannot, purge it.",
        "Omni: Ward Mossy Oaf. Discard a card. If you cannot, purge Mossy Oaf.",
        "Omni: Ward Mossy Oaf. Discard a card. If you cannot, purge a card from your hand.",
    ),
    (
        "Omni: If there is a card under Mossy Oaf, purge it.",
        "Omni: If there is a card under Mossy Oaf, purge that card.",
        "Omni: If there is a card under Mossy Oaf, purge Mossy Oaf.",
    ),
    (
        "Omni: If there is an upgrade attached to Mossy Oaf, ward it.",
        "Omni: If there is an upgrade attached to Mossy Oaf, ward Mossy Oaf.",
        "Omni: If there is an upgrade attached to Mossy Oaf, ward that upgrade.",
    ),
    (
        "After a friendly creature destroys an enemy creature in a fight, ward it.",
        "After an enemy creature is destroyed fighting a friendly creature, ward the friendly creature.",
        "After an enemy creature is destroyed fighting a friendly creature, ward the enemy creature.",
    ),
    (
        "Omni: Ward a creature with more power than any enemy creature.",
        "Omni: Ward a creature with power greater than the power of each enemy creature.",
        "Omni: Ward a creature with power greater than the combined power of enemy creatures.",
    ),
    (
        "Omni: Ward each creature that shares a trait with both of its neighbors.",
        "Omni: Ward each creature that shares a trait with 2 or more of its neighbors.",
        "Omni: Ward each creature that shares a trait with one of its neighbors.",
    ),
    (
        "Omni: Ward a creature that shares a trait with each enemy creature.",
        "Omni: Ward a creature that shares a trait with every enemy creature.",
        "Omni: Ward a creature that shares a trait with an enemy creature.",
    ),
    (
        "Omni: If you control all artifacts, lose 5A.",
        "Omni: If each artifact is under your control, lose 5A.",
        "Omni: If you control an artifact, lose 5A.",
    ),
    (
        "Omni: If you have 0 chains, lose 5A.",
        "Omni: If you have no chains, lose 5A.",
        "Omni: If you have 0 or more chains, lose 5A.",
    ),
    (
        "Omni: Stun a creature, ward another creature, and exalt a third creature.",
        "Omni: Stun a creature. Ward a second creature. Exalt a third creature.",
        "Omni: Stun a creature. Ward another creature. Exalt a third of all creatures.",
    ),
    (
        "Omni: Ward a different creature for each chain you have.",
        "Omni: For each chain you have, ward a different creature.",
        "Omni: For each chain you have, ward another creature.",
    ),
    (
        "Omni: Sacrifice 4 creatures and an upgrade.",
        "Omni: Destroy 4 friendly creatures and a friendly upgrade.",
        "Omni: Destroy 4 creatures and an upgrade.",
    ),
    (
        "Omni: Sacrifice the least powerful creature.",
        "Omni: Destroy the least powerful friendly creature.",
        "Omni: Destroy the least powerful creature.",
    ),
    (
        "Omni: Purge an upgrade and an artifact from your archives.",
        "Omni: Purge an upgrade from your archives and an artifact from your archives.",
        "Omni: Purge an upgrade in play and an artifact from your archives.",
    ),
    (
        "Omni: Draw 4 cards. Lose 5A. If you are haunted, draw 7 cards instead.",
        "Omni: If you are haunted, draw 7 cards. Otherwise, draw 4 cards. Lose 5A.",
        "Omni: Draw 4 cards. If you are haunted, draw 7 cards. Otherwise, lose 5A.",
    ),
    (
        "Omni: If you are haunted, choose a house. Ward each creature not of that house.",
        "Omni: If you are haunted, choose a house and ward each creature not of that house.",
        "Omni: Choose a house. Ward each creature not of that house.",
    ),
    (
        "Omni: You cannot play upgrades next turn.",
        "Omni: You cannot play upgrades during your next turn.",
        "Omni: You cannot play upgrades during your opponent's next turn.",
    ),
    (
        "Instead of forging a key, players draw 4 cards.",
        "When a player would forge a key, they draw 4 cards instead.",
        "When a player would forge a key, each player draws 4 cards instead.",
    ),
    (
        "After your opponent forges their first key, lose 5A.",
        "Lose 5A after your opponent forges their first key.",
        "After your opponent forges their second key, lose 5A.",
    ),
    (
        "Omni: Play an artifact. It enters play ready and gains versatile this turn.",
        "Omni: Play an artifact ready. It gains versatile this turn.",
        "Omni: Play an artifact. It gains versatile this turn.",
    ),
    (
        "While a creature is warded, it gets +4 armor.",
        "Each warded creature gets +4 armor.",
        "While there is a warded creature, each creature gets +4 armor.",
    ),
    (
        "Omni: Ward a creature. If it was warded, lose 5A.",
        "Omni: Ward a creature. If it is already warded, lose 5A.",
        "Omni: Ward a creature. If it is warded, lose 5A.",
    ),
    (
        "Omni: Purge a creature. If it was warded, lose 5A.",
        "Omni: Purge a creature. If it is warded, lose 5A.",
        "Omni: Purge a creature. If it is already warded, lose 5A.",
    ),
    (
        "Omni: Draw 7 cards. If you had no chains, lose 5A.",
        "Omni: If you have no chains, draw 7 cards and lose 5A. Otherwise, draw 7 cards.",
        "Omni: Draw 7 cards. If you have no chains, lose 5A.",
    ),
    (
        "Omni: If you played an upgrade last turn, lose 5A.",
        "Omni: If you played an upgrade on your previous turn, lose 5A.",
        "Omni: If you played an upgrade on your opponent's previous turn, lose 5A.",
    ),
    (
        "Omni: Ward a creature and each adjacent creature.",
        "Omni: Ward a creature and each of its neighbors.",
        "Omni: Ward a creature and each of Mossy Oaf's neighbors.",
    ),
    (
        "Omni: Draw a card for every 7 power among enemy creatures.",
        "Omni: Draw a card for every 7 points of power among enemy creatures.",
        "Omni: Draw a card for every 7 power values among enemy creatures.",
    ),
    (
        "Omni: Each player loses 5A unless they are haunted.",
        "Omni: Each player loses 5A if they are not haunted.",
        "Omni: If neither player is haunted, each player loses 5A.",
    ),
    (
        "After a doom counter is placed on a creature, lose 5A.",
        "After one or more doom counters are placed on a creature, lose 5A that many times.",
        "After one or more doom counters are placed on a creature, lose 5A.",
    ),
]

# Phrases with a plainer wording, and no likely rival.
PHRASES = [
    (
        "Omni: Purge an Imp, then purge an upgrade. Draw a card for each card purged this way.",
        "Omni: Purge an Imp and purge an upgrade. For each card purged this way, draw a card.",
    ),
    (
        "Omni: Choose one:\n• Lose 5A or draw 4 cards.\n• Raise the tide.",
        "Omni: Lose 5A, draw 4 cards, or raise the tide.",
    ),
    (
        "Omni: Each player with more chains than their opponent loses 5A.",
        "Omni: Each player who has more chains than their opponent loses 5A.",
    ),
    (
        "Omni: If you have fewer Imps in your hand than your opponent, lose 5A.",
        "Omni: If you have fewer Imps in hand than your opponent, lose 5A.",
    ),
    (
        "Omni: Ward each creature that has not fought this turn.",
        "Omni: Ward each creature that did not fight this turn.",
    ),
    (
        "Omni: Ward all but the least powerful creature.",
        "Omni: Ward each creature except the least powerful creature.",
    ),
    ("The creature in the center of your battleline has taunt.", "Each friendly center creature has taunt."),
    (
        "Omni: If neither of Mossy Oaf's neighbors is warded, lose 5A.",
        "Omni: If there are no warded neighbors, lose 5A.",
    ),
    ("Omni: Ward each non-Mars, non-Imp creature.", "Omni: Ward each non-Imp non-Mars creature."),
    ("Omni: Ward a creature that is on a flank or stunned.", "Omni: Ward a stunned or flank creature."),
    ("Omni: Put 4A from your pool on an artifact.", "Omni: Move 4A from your pool to an artifact."),
    ("Omni: Purge an upgrade from a creature.", "Omni: Purge an upgrade attached to a creature."),
    ("Omni: Your turn ends.", "Omni: End your turn."),
    ("Omni: You cannot play any more upgrades this turn.", "Omni: You cannot play upgrades this turn."),
    ("Omni: Lose all of your chains.", "Omni: Lose chains equal to the number of chains you have."),
    (
        "Omni: Draw a card for every 7 forged keys.",
        "Omni: For every 7 forged keys each player has, draw a card.",
    ),
    ("Mossy Oaf takes double damage.", "Double all damage dealt to Mossy Oaf."),
    ("Once per turn, you may use an Imp artifact.", "You may use an Imp artifact each turn."),
    (
        "After you purge a card while you are haunted, lose 5A.",
        "While you are haunted, after you purge a card, lose 5A.",
    ),
    ("Artifacts you play enter play ready.", "When you play an artifact, it enters play ready."),
    (
        "Omni: Choose a creature. Ward each creature in its battleline.",
        "Omni: Choose a creature. Ward each creature its controller controls.",
    ),
    (
        "Omni: Lose 5A unless you are haunted or overwhelmed.",
        "Omni: If you are not haunted and you are not overwhelmed, lose 5A.",
    ),
]


def meaning(text):
    return read(text, name="Mossy Oaf").require()


@pytest.mark.parametrize(("text", "plainer"), [row[:2] for row in SENSES + PHRASES])
def test_it_means_the_plainer_wording_prints_and_runs(text, plainer):
    abilities = meaning(text)
    assert abilities == meaning(plainer)
    assert meaning(print_abilities(abilities, name="Mossy Oaf")) == abilities
    assert why_unsupported(abilities) is None


@pytest.mark.parametrize(("text", "rival"), [(text, rival) for text, _, rival in SENSES])
def test_it_does_not_mean_the_rival(text, rival):
    assert meaning(text) != read(rival, name="Mossy Oaf").abilities


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("After Fight: If the defender survived, enrage it. Otherwise, ward it.", "not in play"),
        ("Before Fight: Deal 4D to the defender. If it is destroyed, ready it.", "not in play"),
        ("Omni: Deal 4D to an Imp. If it survives, stun it. Otherwise, ready it.", "not in play"),
        ("After an enemy creature is destroyed, stun each adjacent creature.", "next to"),
    ],
)
def test_a_destroyed_creature_that_may_not_be_meant_is_refused(text, cause):
    (fault,) = read(text, name="Mossy Oaf").diagnostics
    assert cause in fault.message


def test_an_upgrade_can_name_its_host():
    long, short = (f"{host} gets +4 power." for host in ("The creature Sash is attached to", "This creature"))
    assert read(long, name="Sash", type="upgrade").require() == read(short, type="upgrade").require()
