"""How clauses and sentences join: cases, "otherwise", "if you do", "instead", and doing something again."""

import pytest

from tests.text.test_whereabouts import cause_of_refusing, meaning, rows

# The text, and a plainer wording of it. "~" is the card's name, and ">" a label.
HONOURED = """
> If you have a forged key, unforge a key. If you have no forged keys, gain 3A. | > If you have a forged key, unforge a key. Otherwise, if you have no forged keys, gain 3A.
> If you have an odd amount of æmber, gain 1A. If you have an even amount of æmber, draw a card. | > If you have an odd amount of æmber, gain 1A. Otherwise, if you have an even amount of æmber, draw a card.
> If ~ is ready and undamaged, exhaust ~. If ~ is exhausted, ready ~. | > If ~ is ready and undamaged, exhaust ~. Otherwise, if ~ is exhausted, ready ~.
> If ~ has taunt, ~ loses taunt this turn. If ~ does not have taunt, draw a card. | > If ~ has taunt, ~ loses taunt this turn. Otherwise, if ~ does not have taunt, draw a card.
> If ~ is on a flank, move ~ to the center of your battleline. If ~ is in the center of your battleline, gain 1A. | > If ~ is on a flank, move ~ to the center of your battleline. Otherwise, if ~ is in the center of your battleline, gain 1A.
> If you have no æmber, gain 2A. If you have exactly 1A, gain 1A. If you have 2A or more, draw a card. | > If you have no æmber, gain 2A. Otherwise, if you have exactly 1A, gain 1A. Otherwise, if you have 2A or more, draw a card.
> If the tide is high, gain 1A. If the tide is low, draw a card. Otherwise, raise the tide. | > If the tide is high, gain 1A. Otherwise, if the tide is low, draw a card. Otherwise, raise the tide.
> Roll a die. If the result is 1 or 2, gain 1A. If the result is 3 or 4, draw a card. Otherwise, steal 1A. | > Roll a die. If the result is 1 or 2, gain 1A. Otherwise, if the result is 3 or 4, draw a card. Otherwise, steal 1A.
> Choose a creature. If it is ready, exhaust it, and if it is exhausted, ready it. | > Choose a creature. If it is ready, exhaust it. Otherwise, if it is exhausted, ready it.
> Choose a creature. If it is damaged, destroy it, but if it is undamaged, ward it. | > Choose a creature. If it is damaged, destroy it. If it is undamaged, ward it.
> You may discard a card. If you do, gain 1A, but if you do not, lose 1A. | > You may discard a card. If you do, gain 1A. Otherwise, lose 1A.
> You may roll a die. If the result is 3 or less, lose 1A. | > You may roll a die and lose 1A if the result is 3 or less.
> If you are haunted, gain 1A. Otherwise, choose a house. Destroy each creature not of that house. | > If you are haunted, gain 1A. Otherwise, choose a house and destroy each creature not of that house.
> If you are haunted, gain 1A. Otherwise, roll a die. If the result is 2 or less, lose 1A. | > If you are haunted, gain 1A. Otherwise, roll a die, then if the result is 2 or less, lose 1A.
> If you are haunted, gain 1A. Otherwise, you may discard a card. If you do not, lose 1A. | > If you are haunted, gain 1A. Otherwise, lose 1A unless you discard a card.
> Each player loses 1A. If they do, they draw a card. If they do not, they discard a card. | > Each player loses 1A. If they do, they draw a card; if they do not, they discard a card.
> For each creature, if it is ready, exhaust it. If it is exhausted, ready it. | > For each creature, if it is ready, exhaust it; otherwise, if it is exhausted, ready it.
> Exhaust a creature if it is ready. Ready it if it is exhausted. | > Choose a creature. If it is ready, exhaust it. Otherwise, if it is exhausted, ready it.
> Lose 1A to gain 2A. If you do not, draw a card. | > Lose 1A. If you do, gain 2A. If you do not, draw a card.
> Draw a card, then if you are haunted, you may discard a card. If you do not, lose 1A. | > Draw a card. If you are haunted, lose 1A unless you discard a card.
> You may roll a die. If the result is 1, gain 1A. If the result is 2, draw a card. Otherwise, steal 1A. | > You may roll a die. If the result is 1, gain 1A. Otherwise, if the result is 2, draw a card. Otherwise, steal 1A.
> Roll a die. If the result is 4 or more, gain that much æmber. Otherwise, lose that much. | > Roll a die. If the result is 4 or more, gain æmber equal to the result. Otherwise, lose æmber equal to the result.
> You may reveal a card from your hand. Destroy each creature that does not share a house with it. | > You may reveal a card from your hand and destroy each creature that does not share a house with it.
> You may reveal your hand. If it contains no creatures, gain 2A. | > You may reveal your hand, then gain 2A if it contains no creatures.
> Make a token creature. If you are haunted, make 2 instead. They enter play ready. | > If you are haunted, make 2 ready token creatures. Otherwise, make a ready token creature.
> Exhaust a creature. Stun it. If it was ready, gain 1A. | > Exhaust and stun a creature. If it was ready, gain 1A.
> Destroy a neighbor. If ~ was on a flank, gain 1A. | > If ~ is on a flank, destroy a neighbor and gain 1A. Otherwise, destroy a neighbor.
> Use a friendly creature. If it was stunned, gain 1A. | > Choose a friendly creature. If it is stunned, use it and gain 1A. Otherwise, use it.
> Choose a creature. If it is damaged, stun it. If it is also a Beast, destroy it. | > Choose a creature. If it is damaged, stun it, then if it is a Beast, destroy it.
> If each creature's power is 3 or less, gain 1A. | > If each creature has power 3 or less, gain 1A.
> If the tide is high for a player, they gain 1A. | > If a player has the high tide, they gain 1A.
> Choose one: Draw a card. Gain 1A. Either way, discard a card. | > Draw a card or gain 1A. Discard a card.
> For each artifact, choose a creature. Deal 2D to it. | > For each artifact, choose a creature and deal 2D to it.
> Each player draws a card. They gain 1A. If they are haunted, they draw 2 cards instead. | > Each player draws a card. If they are haunted, they draw 2 cards instead. They gain 1A.
> Your opponent discards a card and you discard a card. If you cannot, lose 1A. | > Your opponent discards a card. Discard a card. If you cannot, lose 1A.
> Discard a random card. If you are haunted, discard 2 cards of your choice instead. | > If you are haunted, discard 2 cards. Otherwise, discard a random card.
> Stun a creature. If it was already stunned, destroy it. Otherwise, draw a card. | > Choose a creature. If it is stunned, stun it and destroy it. Otherwise, stun it and draw a card.
> If your opponent has 6A or more, steal 2A. If this leaves them with 5A or less, draw a card. | > If your opponent has 6A or more, steal 2A. Then, if they have 5A or less, draw a card.
> If ~ is ready, exhaust it. Either way, if it is exhausted, gain 1A. | > If ~ is ready, exhaust it. Then, if it is exhausted, gain 1A.
> If you have no æmber, gain 2A, then draw a card if you have 2A or more. | > If you have no æmber, gain 2A, then if you have 2A or more, draw a card.
> If ~ is damaged, heal it. If it has no damage, gain 1A. | > If ~ is damaged, heal it. Otherwise, if it has no damage, gain 1A.
> Choose a creature. If you control it, give control of it to your opponent. If your opponent controls it, take control of it. | > Choose a creature. If you control it, give control of it to your opponent. Otherwise, if your opponent controls it, take control of it.
> If you control no token creatures, make a token creature. If there is a friendly token creature, gain 1A. | > If you control no token creatures, make a token creature. Otherwise, if there is a friendly token creature, gain 1A.
> If you control a creature, gain 1A. If you control a Mars creature, gain 2A instead. | > If you control a creature, gain 1A, or 2A if you control a Mars creature.
> If you played a card this turn, gain 1A. If you played 3 or more cards this turn, gain 2A instead. | > If you played a card this turn, gain 1A, or 2A if you played 3 or more cards this turn.
> Twice, you may discard a card. If you do, gain 1A. | > Twice, you may discard a card to gain 1A.
"""  # noqa: E501

REFUSED = """
> Discard a card. If you discarded a creature, gain 1A. If you discarded an artifact, draw a card. Otherwise, steal 1A. | or both
> If you are haunted, draw a card and gain 1A if you are overwhelmed. Otherwise, steal 1A. | the last part alone
While the tide is high, ~ gets +2 power. While the tide is low, it gains taunt. Otherwise, it gains elusive. | the one before it
> If you are haunted, gain 1A, but if you are overwhelmed, lose 1A. | depends on the first
> Reveal the top card of your deck. If it is a creature, draw a card. If it is an artifact, gain 1A. | tested before
> Choose a creature. If it is damaged, stun another creature. Otherwise, exhaust it. | tested before
> Steal 1A and draw a card if your opponent has no æmber. | before all the clauses, or the last
> Heal ~ and gain 1A if it is undamaged. | before all the clauses, or the last
> Gain 1A or draw a card if you are haunted. | choice or an exception
> Lose 1A, or if you are haunted, lose 2A. | choice or an exception
> If you are haunted, draw 2 cards. Then discard 2 cards. | or done anyway
> At the end of the turn, draw a card. Discard a card. | may wait
> Do the following twice: draw a card. Discard a card. | each time, or once
> If you are haunted, choose a house. Draw a card. Destroy each creature not of that house. | may not have been made
> Steal 1A. If you cannot, discard a card. If you do, gain 1A. | first thing to do, or the second
> Steal 1A. If you do not, you may discard a card. If you do, gain 1A. | first thing to do, or the second
> If you own ~, gain 1A. If you do not, lose 1A. | repeat the last test
> If ~ reaped this turn, steal 1A. If it did not, gain 1A. | repeat the last test
> If you can forge a key, gain 1A. If you cannot, steal 1A. | repeat the last test
> If you have 6A or more and you are haunted, steal 1A. If you do not, gain 1A. | repeat the last test
> Gain 1A. If you are haunted, discard a card instead. If you do, draw a card. | one of these branches
> Gain 1A. If you have 5 or more creatures, gain 3A instead. If you have 3 or more creatures, gain 2A instead. | never happen
> Stun a creature. Draw a card. If you are haunted, destroy a creature instead. | or an earlier one
> Draw 2 cards, then discard a card. If you are haunted, archive a card instead. | a part of the sentence
> For each friendly creature, gain 1A. If you are haunted, steal 1A instead. | for each, or in all
> Play a creature from your discard pile. If you are haunted, play 2 creatures instead. | same pile
> If you have 3 or more creatures, gain 1A. If you have 2 or more artifacts, gain 2A instead. | enough alone
> Draw a card. Your opponent may pay you 1A. If they do not, draw 3 cards instead. | done by then
> Steal 1A. If you are haunted, gain 2A instead. Draw that many cards. | whichever is taken
If ~ would be destroyed, instead lose 2A if able. | Begin with the test
If ~ would be destroyed, lose 2A instead if able. | Begin with the test
Friendly creatures get +1 power. While you are haunted, ~ gets +3 power instead. | this one alone
~ gets +1 power. ~ gains taunt. While you are haunted, it gets +3 power instead. | the one before it
> Choose a creature. Deal 1D to it. Do this three times. | once, or each time
> Exhaust an enemy creature and gain 1A. Do the same to an enemy artifact. | which part
> If you are haunted, draw a card. Your opponent does the same. | same condition
> Archive a creature from your discard pile. Do the same to an enemy creature. | in that pile, or in play
> Stun ~'s neighbors. Your opponent does the same. | not your opponent's
> Gain 1A. Repeat the preceding effect. Draw a card. Repeat the preceding effect. | second repetition
> If you control a Mars creature, gain 1A. If you control a Logos creature, draw a card. Otherwise, lose 1A. | or both
> Choose a creature. If it is ready, exhaust it. If it is stunned, unstun it. If it is exhausted, ready it. | rule this out
> Steal 1A, then make a token creature. If it is damaged, steal 2A instead. | not happened by then
> Deal 2D to a creature unless you lose 1A. If it is damaged, its controller loses 1A instead. | not happened by then
> At the end of the turn, exalt a friendly creature. Now draw a card. Ready that creature. | not happened by then
> You may draw a card. If you are haunted, gain 1A instead. Otherwise, steal 1A. | already says
> Discard a card. If that card is a creature, deal 2D to a creature. If it is an artifact, gain 1A. | tested before
> Choose a creature. If its power is 3 or less, stun another creature. Otherwise, stun it. | Say which
> If ~ is on a flank, stun a creature. If it is not on a flank, gain 1A. | tested before
> You may discard a card. If you do, gain 1A. Draw a card. If you do not, lose 1A. | the sentence after it
> You may discard a card. Steal 1A. If you cannot, lose 1A. | the sentence after it
> Pay your opponent 2A. If you can't, destroy ~ instead. | cannot undo
> Destroy ~ unless you lose 1A, then draw a card. | belong to the price
> Deal 3D divided among enemy creatures. If you are haunted, deal 2D to each enemy creature instead. | in the same way
> Put a card from your hand on the bottom of your deck. If you are haunted, put 2 cards from your hand on top of your deck instead. | in the same way
> Gain 1A. If you are haunted, deal 2D to a creature. If it is destroyed, repeat the preceding effect. | its own part
> Discard the top card of your deck. If it is a creature, gain 1A and do it again. | the last clause, or the sentence before
> If you are haunted, gain 1A and draw a card if you control an artifact. | the last part alone
~ gets +2 power and cannot reap unless you are haunted. | the last part alone
> If you are haunted, destroy a creature unless your opponent pays you 1A. Otherwise, draw a card. | the choice under it
> If you are haunted, you may discard a card. If not, gain 1A. | the choice under it
> For each creature, if it has power 3 or less, stun it. If it has power 6 or more, exhaust it. Otherwise, ward it. | or both
> Reveal the top card of your deck. Lose 1A unless you reveal a creature. | something more to do
> Steal 1A. Steal 1A for each artifact. You cannot steal more than 3A this way. | the earlier ones too
> You may draw a card and must discard a card. | the first "may"
> You may discard a card, then you draw a card. | depend on the "may"
> Steal 1A, then discard a card. If you do, draw 2 cards. | the last clause, or all
> You may discard a card for each artifact. If you do, gain 1A. | each time, or once
> If you are haunted: Gain 1A. Draw a card. | or done anyway
> If you are haunted, gain 1A. Afterwards, draw a card. | or done anyway
> Lose 1A to draw a card, then discard a card. | depend on the price
> Lose 1A to have your opponent discard a card. If they cannot, gain 1A. | the price, or what it buys
> Discard up to 3 cards. If you discarded 1 card, gain 1A. If you discarded 2 cards, draw a card. | just so many, or more
> If a friendly creature is damaged or an enemy creature is stunned, destroy it. | either test
> If you don't control an artifact or have a card in your archives, gain 1A. | "neither"
> If 2 creatures share a house, gain 1A. | only of named cards
> If there are no creatures in either discard pile, gain 1A. | either
> Guess a house. Reveal the top card of your deck. If you guessed right, destroy a creature. If you guessed wrong, lose 1A. | The guess
> You may discard the top card of your deck. Draw a card. If the discarded card is a creature, gain 1A. Otherwise, lose 1A. | there may not be
> Steal 2A. If your opponent had 7A or more and now has 5A or less, gain 1A. | before and after
> Deal 2D to a creature. If it was undamaged and is destroyed, gain 1A. | before and after
> Deal 1D to a creature. Heal it. If it was damaged, gain 1A. | at first, or before the last
> If you are haunted, steal 1A. If your opponent had 7A or more, draw a card. | enough alone
> Lose X æmber and draw X cards, where X is the amount of æmber in your pool. | X would have changed
> Deal 2D to 2 creatures. If you are haunted, make that 3. | the number of creatures
> Give 2 creatures a +1 power counter each, or 3 if you are haunted. | the number of creatures
> Choose one: gain 1A; draw a card. Gain a chain. | where the options begin
Destroyed: Discard a card. If it is a creature, fully heal ~ instead. | replace the destruction
If ~ would be destroyed, gain 1A. If you are haunted, archive it instead. | replace the event
If you have no cards in hand, draw a card. If you have 7 or more cards in hand, discard a card. | always hold
"""  # noqa: E501


@pytest.mark.parametrize(("text", "plainer"), rows(HONOURED))
def test_it_means_the_plainer_wording(text, plainer):
    assert meaning(text) == meaning(plainer)


@pytest.mark.parametrize(("text", "cause"), rows(REFUSED))
def test_it_is_refused_with_the_cause(text, cause):
    assert cause in cause_of_refusing(text)


def test_a_line_that_could_stand_alone_is_not_taken_under_the_label_above():
    text = "After Reap: Draw a card.{}If there are no enemy creatures, destroy Oaf."
    assert "always hold" in cause_of_refusing(text.format("\n"))
    assert len(meaning(text.format(" "))) == 1
