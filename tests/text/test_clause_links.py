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
> Twice, you may discard a card. If you do, gain 1A. | > Twice, you may discard a card to gain 1A.
"""  # noqa: E501

REFUSED = """
> Discard a card. If you discarded a creature, gain 1A. If you discarded an artifact, draw a card. Otherwise, steal 1A. | or both
> If you are haunted, draw a card and gain 1A if you are overwhelmed. Otherwise, steal 1A. | or both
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
