"""References cover all that they name and nothing else. One with two equal readings is refused."""

import pytest

from keyforge_rules import effects as fx
from keyforge_rules.engine.faces import why_unsupported
from keyforge_rules.text import reader
from keyforge_rules.text.meaning import finishing
from keyforge_rules.text.printing import print_abilities
from keyforge_rules.text.reader import read

PAIR = "Omni: Exalt a friendly creature and an enemy creature. "
APART = "Omni: Choose a Beast creature. Choose a Robot creature. "
DIG = "Omni: Reveal the top card of your deck. "

# The text, a plainer wording of it, and a wording of the sense that it does not have.
SENSES = [
    (
        APART + "Ward them.",
        APART + "Ward the Beast creature and the Robot creature.",
        APART + "Ward the Robot creature. Ward the Beast creature.",
    ),
    (PAIR + "Ward both creatures.", PAIR + "Ward them.", PAIR + "Ward each creature."),
    (PAIR + "Ward both of them.", PAIR + "Ward those two creatures.", PAIR + "Ward the enemy creature."),
    (
        "Omni: Swap Oaf with a friendly creature. Ward them.",
        "Omni: Swap Oaf with a friendly creature. Ward Oaf and that creature.",
        "Omni: Swap Oaf with a friendly creature. Ward that creature.",
    ),
    (
        "After Fight: Exalt both creatures.",
        "After Fight: Exalt the attacker and the attacked creature.",
        "After Fight: Exalt each creature.",
    ),
    (
        "Omni: Stun a creature. Ward another creature. Exalt another creature.",
        "Omni: Stun a creature. Ward another creature. Exalt a third creature.",
        "Omni: Stun a creature. Ward another creature. Exalt a creature other than that creature.",
    ),
    (
        "Omni: Choose a creature. Purge a card from your hand. Ward it.",
        "Omni: Choose a creature. Purge a card from your hand. Ward the chosen creature.",
        "Omni: Ward a creature. Purge a card from your hand. Ward that card.",
    ),
    (
        "Omni: Exalt a creature. Stun each of its neighbors. Ward it.",
        "Omni: Exalt a creature. Stun each of its neighbors. Ward that creature.",
        "Omni: Exalt a creature. Stun each of its neighbors. Ward them.",
    ),
    (
        "After Oaf attacks a creature, exhaust it.",
        "After Oaf attacks a creature, exhaust that creature.",
        "After Oaf attacks a creature, exhaust Oaf.",
    ),
    (
        "After Oaf destroys a creature in a fight, exalt it.",
        "After Oaf destroys a creature in a fight, exalt Oaf.",
        "After Oaf destroys a creature in a fight, exalt that creature.",
    ),
    (
        "Omni: Stun each Beast creature. Its owner draws a card.",
        "Omni: Stun each Beast creature. For each of those creatures, its owner draws a card.",
        "Omni: Stun each Beast creature. Their owners draw a card.",
    ),
    (
        "Omni: Reveal the top 4 cards of your deck. Archive those artifacts.",
        "Omni: Reveal the top 4 cards of your deck. Archive each artifact from among them.",
        "Omni: Reveal the top 4 cards of your deck. Archive those cards.",
    ),
    (
        "Omni: Choose a trait. Ward each creature with the same trait.",
        "Omni: Choose a trait. Ward each creature with that trait.",
        "Omni: Ward each creature that shares a trait with Oaf.",
    ),
    (
        "Omni: Exhaust an artifact. Purge this artifact.",
        "Omni: Exhaust an artifact. Purge that artifact.",
        "Omni: Exhaust an artifact. Purge Oaf.",
    ),
    (
        "Omni: Look at your opponent's archives and purge an upgrade.",
        "Omni: Look at your opponent's archives and purge an upgrade from among them.",
        "Omni: Look at your opponent's archives and purge an upgrade in play.",
    ),
    (
        "Omni: Return an artifact to its owner's hand. That player draws 4 cards.",
        "Omni: Return an artifact to its owner's hand. Its owner draws 4 cards.",
        "Omni: Return an artifact to its owner's hand. Your opponent draws 4 cards.",
    ),
    (
        "Omni: Sacrifice an artifact and destroy an enemy artifact. Lose 1A per card sacrificed this way.",
        "Omni: Sacrifice an artifact. Destroy an enemy artifact. Lose 1A per card sacrificed this way.",
        "Omni: Sacrifice an artifact and destroy an enemy artifact. Lose 1A per card destroyed this way.",
    ),
    (
        "Omni: Purge an upgrade. Purge an artifact. Lose 1A for each card purged this way.",
        "Omni: Purge an upgrade and purge an artifact. Lose 1A for each card purged this way.",
        "Omni: Purge an upgrade. Purge an artifact. Lose 1A for each artifact purged this way.",
    ),
    (
        "Omni: Purge your hand and gain 4A. Draw that many cards.",
        "Omni: Purge your hand and gain 4A. Draw a card for each card purged this way.",
        "Omni: Purge your hand and gain 4A. Draw a card for each A gained this way.",
    ),
    (
        "Omni: Your opponent may lose 4A. If they cannot, raise the tide.",
        "Omni: If your opponent has 4A or more, they may lose 4A. Otherwise, raise the tide.",
        "Omni: Your opponent may lose 4A. If they do not, raise the tide.",
    ),
    (
        "Omni: Give control of each artifact to its owner.",
        "Omni: For each artifact, its owner takes control of it.",
        "Omni: Give control of each artifact to your opponent.",
    ),
    (
        "Omni: Ward an enemy creature's neighbors.",
        "Omni: Ward each neighbor of an enemy creature.",
        "Omni: Ward each creature adjacent to an enemy creature.",
    ),
    (
        "Omni: Stun a creature. Steal 4A from its controller.",
        "Omni: Stun a creature. If it is under your opponent's control, steal 4A.",
        "Omni: Stun a creature. Steal 4A.",
    ),
    (
        DIG + "If it is an upgrade, lose 4A. If it is an artifact, lose 5A. Otherwise, lose 7A.",
        DIG + "If it is an upgrade, lose 4A. Otherwise, if it is an artifact, lose 5A. Otherwise, lose 7A.",
        DIG
        + "If it is an upgrade, lose 4A. If it is an artifact, lose 5A. If it is not an artifact, lose 7A.",
    ),
    # Each or all, now or later
    (
        "Omni: If there are 4 or more cards in each player's archives, lose 5A.",
        "Omni: If each player has 4 or more cards in their archives, lose 5A.",
        "Omni: If there is a combined total of 4 or more cards in each player's archives, lose 5A.",
    ),
    (
        "Omni: If there is a doom counter on each enemy creature, lose 5A.",
        "Omni: If each enemy creature has a doom counter on it, lose 5A.",
        "Omni: If there is a doom counter on an enemy creature, lose 5A.",
    ),
    (
        "Omni: Take control of each enemy artifact for the remainder of the turn.",
        "Omni: Choose each enemy artifact. Take control of them for the remainder of the turn.",
        "Omni: Take control of each enemy artifact.",
    ),
    (
        "Omni: Each creature with taunt loses taunt this turn.",
        "Omni: Choose each creature with taunt. They lose taunt this turn.",
        "Omni: Each creature loses taunt this turn.",
    ),
    (
        "Omni: Choose a creature. If it fights this turn, lose 5A.",
        "Omni: Choose a creature. The next time it fights this turn, lose 5A.",
        "Omni: Choose a creature. If it fought this turn, lose 5A.",
    ),
    (
        "Omni: The next time an enemy creature reaps, ward it.",
        "Omni: The next time an enemy creature reaps for the rest of the game, ward it.",
        "Omni: The next time an enemy creature reaps this turn, ward it.",
    ),
    (
        "Destroyed: Keys cost +4A until the end of your turn.",
        "Destroyed: For the remainder of your turn, keys cost +4A.",
        "Destroyed: Keys cost +4A until the end of the turn.",
    ),
    (
        "Omni: Ready each creature. Ward each creature that was exhausted.",
        "Omni: Ready each creature and ward each creature that was already exhausted.",
        "Omni: Ready each creature. Ward each creature that is exhausted.",
    ),
    (
        "Omni: Ward a creature. Draw a card. If it was warded, lose 5A.",
        "Omni: Ward a creature and draw a card. If that creature was already warded, lose 5A.",
        "Omni: Ward a creature. Draw a card. If that creature is warded, lose 5A.",
    ),
    (
        "Each artifact you play gains versatile.",
        "Before you play an artifact, it gains versatile until Oaf leaves play.",
        "Each artifact you played this turn gains versatile.",
    ),
    (
        "Your opponent must destroy an enemy artifact in order to play an upgrade.",
        "Your opponent must sacrifice an artifact in order to play an upgrade.",
        "Your opponent must destroy a friendly artifact in order to play an upgrade.",
    ),
    (
        "Omni: Swap a friendly artifact with an enemy artifact.",
        "Omni: Swap control of a friendly artifact and an enemy artifact.",
        "Omni: Swap a friendly artifact with an artifact.",
    ),
    (
        "Omni: Capture A equal to the amount of A in your pool.",
        "Omni: Capture 1A for each A in your pool.",
        "Omni: Capture all of your A.",
    ),
    (
        "Omni: Lose 4A. If you are haunted, you may lose 5A instead.",
        "Omni: If you are haunted, lose 5A or lose 4A. Otherwise, lose 4A.",
        "Omni: If you are haunted, you may lose 5A. Otherwise, lose 4A.",
    ),
    (
        "After a creature fights, if it is warded, stun it. Otherwise, exalt it instead.",
        "After a creature fights, if it is warded, stun it. Otherwise, exalt it.",
        "When a creature would fight, exalt it instead.",
    ),
]

# The text, and what its refusal must say.
REFUSED = [
    (PAIR + "Ward it.", '"a friendly creature", or "an enemy creature"'),
    (PAIR + "Ward that creature.", '"a friendly creature", or "an enemy creature"'),
    (PAIR + "Ward all three of them.", "Nothing before"),
    (APART + "Ward it.", "Nothing is done with"),
    ("Omni: Exalt a creature. Ward them.", "Nothing before"),
    ("Omni: Exalt 4 creatures. Ward that creature.", "Nothing before"),
    ("Omni: Exalt Oaf. Stun 4 creatures. Ward it.", '"Oaf", or "4 creatures"'),
    ("Omni: Exalt an artifact. Ward that creature.", "Nothing before"),
    ("Omni: Ward both creatures.", "Nothing before"),
    ("After a creature deals damage to another creature, exalt it.", "two ways"),
    ("Omni: Purge a creature. Deal damage to an enemy creature equal to its power.", "two ways"),
    ("Omni: Look at your opponent's hand. Discard an upgrade.", "or a card in hand"),
    ("Omni: Stun a creature. Ward each adjacent creature.", "next to this card"),
    ("Omni: Your opponent may lose 4A. If you do, raise the tide.", "for that player to do"),
    ("Omni: Choose one:\n• Stun a creature.\n• Ward that creature.", "Nothing before"),
    ("Omni: Lose all of your opponent's A.", "not in the pool"),
    ("Omni: Friendly creatures gain poison next turn.", "two ways"),
    (
        "Omni: If you have 4A or more, lose 1A. If you have 7A or more, lose 2A. Otherwise, lose 3A.",
        "two ways",
    ),
    ("After a creature reaps, exalt it instead.", "the event is over"),
    ("When Oaf would be destroyed, if you are haunted, ward it instead. Otherwise, lose 4A.", "Only part"),
    ("While Oaf is warded, it gains poison. It also gains taunt.", "two ways"),
]


# Effects with words left out: the text, the same in full, and a sense that it does not have.
LEFT_OUT = [
    (
        "Destroy a friendly creature and an enemy one.",
        "Destroy a friendly creature and an enemy creature.",
        "Destroy a friendly creature and an enemy card.",
    ),
    (
        "Draw 2 cards, then discard 1.",
        "Draw 2 cards. Discard a card.",
        "Draw 2 cards. Discard one of them.",
    ),
    (
        "Purge the top 2 cards of your deck. If you are haunted, purge 1 instead.",
        "If you are haunted, purge the top card of your deck. Otherwise, purge the top 2 cards of your deck.",
        "If you are haunted, purge a card. Otherwise, purge the top 2 cards of your deck.",
    ),
    (
        "Discard the top card of your deck. If it is a creature, discard another.",
        "Discard the top card of your deck. If it is a creature, discard the top card of your deck.",
        "Discard the top card of your deck. If it is a creature, discard a card.",
    ),
    (
        "If you have 2 or more chains, steal 1A. If you have 5 or more, draw a card.",
        "If you have 2 or more chains, steal 1A. If you have 5 or more chains, draw a card.",
        "If you have 2 or more chains, steal 1A. If you have 5A or more, draw a card.",
    ),
    (
        "Put a doom counter on Oaf. If it has 3 or more, destroy it.",
        "Put a doom counter on Oaf. If Oaf has 3 or more doom counters on it, destroy Oaf.",
        "Put a doom counter on Oaf. If Oaf has 3 or more damage on it, destroy Oaf.",
    ),
    (
        "Destroy any number of friendly artifacts. Gain 1A for each.",
        "Destroy any number of friendly artifacts. Gain 1A for each card destroyed this way.",
        "Destroy any number of friendly artifacts. Gain 1A for each friendly artifact.",
    ),
    (
        "Sacrifice a creature. Your opponent does the same.",
        "Destroy a friendly creature. Your opponent destroys an enemy creature.",
        "Destroy a friendly creature. Your opponent destroys a friendly creature.",
    ),
    (
        "Stun a creature, then do the same to its neighbors.",
        "Stun a creature. Stun each of its neighbors.",
        "Stun a creature. Stun each of Oaf's neighbors.",
    ),
    ("Stun a creature. Do this twice.", "Twice, stun a creature.", "Stun a creature. Repeat this twice."),
    (
        "Gain 2A. If you are haunted, double that amount.",
        "Gain 2A. If you are haunted, gain 4A instead.",
        "Gain 2A. If you are haunted, gain 4A.",
    ),
    (
        "Draw a card, and gain 1A if you are haunted.",
        "Draw a card. If you are haunted, gain 1A.",
        "Draw a card and gain 1A if you are haunted.",
    ),
    (
        "Discard the top card of your deck and gain 1A if it is a creature.",
        "Discard the top card of your deck. If it is a creature, gain 1A.",
        "Discard the top card of your deck. Gain 1A.",
    ),
    (
        "Destroy the most powerful creature. If there is a tie, destroy them all.",
        "Destroy each creature with the highest power.",
        "Destroy the most powerful creature. If there is a tie, you choose.",
    ),
    (
        "Choose 2 creatures. Each deals 1D to the other.",
        "Choose 2 creatures. Each of those creatures deals 1D to the others.",
        "Choose 2 creatures. Deal 1D to each other creature.",
    ),
    (
        "Each player makes a token creature. Ready yours.",
        "Each player makes a token creature. Ready each friendly card made this way.",
        "Each player makes a token creature. Ready each friendly creature.",
    ),
    (
        "Heal each of Oaf's neighbors fully. Gain 1A for each one that was healed.",
        "Fully heal each of Oaf's neighbors. Gain 1A for each card healed this way.",
        "Fully heal each of Oaf's neighbors. Gain 1A for each of Oaf's neighbors.",
    ),
    (
        "Choose a creature. Move 1A from your pool to it.",
        "Choose a creature. Move 1A from your pool to that creature.",
        "Move 1A from your pool to Oaf.",
    ),
    (
        "Stun a creature. Oaf deals 2D to it.",
        "Stun a creature. Oaf deals 2D to that creature.",
        "Stun a creature. Oaf deals 2D to itself.",
    ),
    (
        "Destroy another creature. Oaf captures A equal to its power.",
        "Destroy another creature. Oaf captures A equal to that creature's power.",
        "Destroy another creature. Oaf captures A equal to Oaf's power.",
    ),
    (
        "Discard the top 3 cards of your deck. Gain 1A for each creature.",
        "Discard the top 3 cards of your deck. Gain 1A for each creature from among them.",
        "Discard the top 3 cards of your deck. Gain 1A for each creature in play.",
    ),
    (
        "If you are haunted, gain 1A. If your opponent is too, steal 1A.",
        "If you are haunted, gain 1A. If your opponent is haunted, steal 1A.",
        "If you are haunted, gain 1A. If your opponent is overwhelmed, steal 1A.",
    ),
    (
        "Draw a card or gain 1A. If you are haunted, do both.",
        "If you are haunted, draw a card and gain 1A. Otherwise, draw a card or gain 1A.",
        "Draw a card or gain 1A. If you are haunted, draw a card and gain 1A.",
    ),
    (
        "Purge a creature. Give Oaf a +1 power counter for each bonus icon on it.",
        "Purge a creature. Give Oaf a +1 power counter for each bonus icon on that creature.",
        "Purge a creature. Give Oaf a +1 power counter for each bonus icon on Oaf.",
    ),
    (
        "Choose a creature. If Oaf is damaged, stun it.",
        "Choose a creature. If Oaf is damaged, stun that creature.",
        "Stun a creature. If Oaf is damaged, stun Oaf.",
    ),
    (
        "Choose 2 creatures. Destroy the one with lower power. Exalt the other.",
        "Choose 2 creatures. Destroy the least powerful of them. Exalt the rest.",
        "Choose 2 creatures. Destroy the least powerful of them. Exalt each other creature.",
    ),
    (
        "Flip each token creature faceup. Gain 1A for each token creature flipped this way.",
        "Flip each token creature faceup. Gain 1A for each card flipped this way.",
        "Flip each token creature faceup. Gain 1A for each creature flipped this way.",
    ),
    (
        "Gain 1A. If you have 3 or more, draw a card. If you have 5 or more chains, steal 1A.",
        "Gain 1A. If you have 3A or more, draw a card. If you have 5 or more chains, steal 1A.",
        "Gain 1A. If you have 3 or more chains, draw a card. If you have 5 or more chains, steal 1A.",
    ),
    (
        "Choose 3 creatures. Exalt one. Stun the other creatures.",
        "Choose 3 creatures. Exalt one of them. Stun the rest.",
        "Choose 3 creatures. Exalt one. Stun each other creature.",
    ),
]

LEFT_OUT_REFUSED = [
    ("Destroy a creature. Ward the other.", "Nothing before"),
    ("Lose 2A and gain 3 chains. Draw that many cards.", "two ways"),
    ("Ward a creature. If Oaf is on a flank, ready it.", "two ways"),
    ("Exhaust a friendly creature. Deal 2D to an enemy creature for each upgrade on it.", "two ways"),
    ("Destroy a friendly creature. Your opponent destroys one.", "either player"),
    ("Each player destroys a friendly creature.", "each player's side"),
    ("Sacrifice any number of creatures. Gain 1A for each creature.", "all that are in play"),
    ("Your opponent discards a card of your choice.", "also chooses"),
    ("Destroy another one.", "Nothing before this"),
    ("Gain 1A. If there is a tie, draw a card.", "does not compare"),
    ("Draw a card. Gain 1A. Your opponent does the same.", "two ways"),
    ("Stun a creature. If you are haunted, double that amount.", "no one amount"),
    ("Reveal the top card of your deck. If it is a creature, reveal another.", "how many cards"),
]

SENSES += [tuple(f"Omni: {text}" for text in texts) for texts in LEFT_OUT]
REFUSED += [(f"Omni: {text}", cause) for text, cause in LEFT_OUT_REFUSED]


def meaning(text):
    return read(text, name="Oaf").require()


@pytest.mark.parametrize(("text", "plainer", "rival"), SENSES)
def test_it_means_the_plainer_wording_and_not_the_rival(text, plainer, rival):
    abilities = meaning(text)
    assert abilities == meaning(plainer)
    assert abilities != read(rival, name="Oaf").abilities
    assert meaning(print_abilities(abilities, name="Oaf")) == abilities
    assert why_unsupported(abilities) is None


@pytest.mark.parametrize(("text", "cause"), REFUSED)
def test_it_is_refused_with_the_cause(text, cause):
    reading = read(text, name="Oaf")
    assert not reading.ok
    assert cause in reading.diagnostics[0].message


def test_other_sets_aside_every_card_that_was_chosen():
    destroy = meaning(APART + "Destroy each other creature.")[0].effect.effects[-1]
    assert {node.of for node in destroy.walk() if isinstance(node, fx.Those)} == {1, 2}


def test_if_you_do_is_about_your_own_deed():
    yours, _, branch = meaning(
        "Omni: You may lose 4A. Your opponent may lose 5A. If you do, raise the tide."
    )[0].effect.effects
    assert branch.condition == fx.Did(of=yours.label)


def test_a_plural_is_linked_to_each_of_its_antecedents():
    text = APART + "Ward them."
    links = read(text).references
    assert [text[one.antecedent.start : one.antecedent.end] for one in links] == [
        "a Beast creature",
        "a Robot creature",
    ]


def test_a_pass_that_loses_a_word_is_caught(monkeypatch):
    def careless(ability):
        return ability.replace(effect=ability.effect.effects[0]) if isinstance(ability, fx.Timed) else ability

    monkeypatch.setattr(finishing.Patterns, "lower", lambda _, ability: careless(ability))
    assert "left out" in reader.read("Omni: Lose 4A. Raise the tide.").diagnostics[0].message
