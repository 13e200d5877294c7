"""Texts of several parts: what a closing word governs, when a test is made, and what a pronoun means."""

import pytest

from tests.text.test_whereabouts import cause_of_refusing, meaning, rows

# The text, and a plainer wording of it. "~" is the card's name, and ">" a label.
HONOURED = """
> Gain 1A and draw a card. If you are haunted, gain 2A and draw 2 cards instead. | > If you are haunted, gain 2A and draw 2 cards. Otherwise, gain 1A and draw a card.
> Gain 1A. Draw a card. If you are haunted, gain 2A and draw 2 cards instead. | > If you are haunted, gain 2A and draw 2 cards. Otherwise, gain 1A and draw a card.
> Gain 1A. Draw a card. If you are haunted, gain 2A and stun a creature instead. | > If you are haunted, gain 2A and stun a creature. Otherwise, gain 1A. Draw a card.
> Gain 1A and draw a card. If you are haunted, steal 1A and draw 2 cards instead. | > If you are haunted, steal 1A and draw 2 cards. Otherwise, gain 1A and draw a card.
> Gain 1A and draw a card. If you are haunted, gain 2A and stun a creature instead. | > If you are haunted, gain 2A and stun a creature. Otherwise, gain 1A and draw a card.
> Your opponent loses 1A. Draw a card. If you are haunted, steal 1A instead. | > If you are haunted, steal 1A. Otherwise, your opponent loses 1A. Draw a card.
> Archive a card from your discard pile. If you are haunted, archive 2 cards instead. | > If you are haunted, archive 2 cards from your discard pile. Otherwise, archive a card from your discard pile.
> Discard the top card of your deck. If you are haunted, discard 2 cards instead. | > If you are haunted, discard the top 2 cards of your deck. Otherwise, discard the top card of your deck.
> For the remainder of the turn, after you play a creature, gain 1A. If you are haunted, gain 2A instead. | > For the remainder of the turn, after you play a creature, if you are haunted, gain 2A; otherwise, gain 1A.
> At the end of the turn, if you are haunted, gain 1A. Otherwise, draw a card. | > At the end of the turn, if you are haunted, gain 1A; otherwise, draw a card.
> Gain 2A at the start of your next turn if ~ is still in play. | > At the start of your next turn, if ~ is in play, gain 2A.
> Draw 2 cards, then discard a card at the end of the turn if you are haunted. | > Draw 2 cards. At the end of the turn, if you are haunted, discard a card.
> Your opponent cannot play creatures during their next turn unless they are haunted. | > During your opponent's next turn, while they are not haunted, they cannot play creatures.
> Your opponent cannot play creatures during their next turn if they have 7A or more. | > During your opponent's next turn, while they have 7A or more, they cannot play creatures.
> Enemy creatures cannot reap next turn if they are damaged. | > Damaged enemy creatures cannot reap during your opponent's next turn.
> You may discard a card and lose 1A to draw 3 cards. | > You may discard a card and lose 1A. If you do, draw 3 cards.
> You may discard a card or lose 1A to draw 3 cards. | > You may discard a card or lose 1A. If you do, draw 3 cards.
> Gain 1A and discard a card to draw a card. | > Gain 1A. Discard a card. If you do, draw a card.
> Each player loses 2A. Each player draws that many cards. | > Each player loses 2A. Each player draws 1 card for each A they lost this way.
> Destroy a creature. Draw a card. Its controller gains 1A. | > Destroy a creature. Draw a card. That creature's controller gains 1A.
> Stun a creature. Draw a card. Gain A equal to its power. | > Stun a creature. Draw a card. Gain A equal to that creature's power.
> Stun a creature. Archive a card. Stun its neighbors. | > Stun a creature. Archive a card. Stun each of that creature's neighbors.
After a friendly creature fights an enemy creature, sacrifice it. | After a friendly creature fights an enemy creature, destroy the friendly creature.
After ~ fights, stun another enemy creature. | After ~ is used to fight, stun an enemy creature that it is not fighting.
After a neighbor reaps, ready the other neighbor. | After a neighboring creature is used to reap, ready one of ~'s other neighbors.
Each creature gets +1 power for each adjacent Mars creature. | Each creature gets +1 power for each of its Mars neighbors.
> Gain 1A for each card in your battleline. | > Gain 1A for each friendly creature.
After your opponent plays a creature, play one. | After your opponent plays a creature, play a creature.
> Destroy a creature and a creature you control. | > Destroy a creature and a friendly creature.
The first time each player draws a card each turn, they gain 1A. | After a player draws their first card in a turn, they gain 1A.
~ cannot be dealt damage or be destroyed by card abilities. | ~ cannot be dealt damage or destroyed by card abilities.
> Make the top card of a player's deck a token creature. | > Put the top card of a player's deck into play as a token creature under your control.
> Choose a creature. Its owner gets it back. | > Choose a creature. Its owner takes control of that creature.
> Return 2 artifacts other than ~ from your discard pile to your hand. | > Return 2 artifacts from your discard pile other than ~ to your hand.
> Discard each card except Mars cards. | > Discard each non-Mars card from your hand.
> Discard each card except Mars cards from your hand. | > Discard each non-Mars card from your hand.
> Play a card other than a creature. | > Play a non-creature card from your hand.
> Sacrifice each creature except one creature. | > Destroy each friendly creature except a friendly creature.
> Destroy each enemy creature except the most powerful creature. | > Destroy each enemy creature except the most powerful enemy creature.
> Destroy each creature except those with A on them and those with damage on them. | > Destroy each creature except creatures with A on them and creatures with damage on them.
> Discard a creature and/or an artifact. | > Discard a creature and/or an artifact from your hand.
> Purge each creature and each artifact from your discard pile. | > Purge each creature and artifact from your discard pile.
> Look at your opponent's hand and discard a creature or an artifact. | > Look at your opponent's hand. Discard a creature from among them or an artifact from among them.
> Look at your opponent's hand and play a Dis creature or a Mars creature from it. | > Look at your opponent's hand and play a Dis or Mars creature from it.
> Give control of a creature or an artifact to your opponent. | > Give control of a friendly creature or artifact to your opponent.
> Discard the top 2 cards of your deck and your opponent's deck. | > Discard the top 2 cards of your deck and the top 2 cards of your opponent's deck.
> Discard a creature or an artifact at random. | > Discard a random creature or a random artifact.
> Destroy all creatures or artifacts. | > Destroy each creature or each artifact.
> Stun a damaged creature and an exhausted one. | > Stun a damaged creature and an exhausted creature.
> Deal 2D to each creature. If none survive, gain 1A. | > Deal 2D to each creature. If there are no cards not destroyed from among them, gain 1A.
> Deal 2D to 2 creatures. If either survives, gain 1A. | > Deal 2D to 2 creatures. If there is a card not destroyed from among them, gain 1A.
> Deal 2D to each enemy creature. If a creature survives, gain 1A. | > Deal 2D to each enemy creature. If there is a creature not destroyed from among them, gain 1A.
> If there is no damage on any creature, gain 1A. | > If there is no damage on creatures, gain 1A.
> If there are no cards in a discard pile, gain 1A. | > If there are no cards in your discard pile or there are no cards in your opponent's discard pile, gain 1A.
> If ~ is next to a Mars creature or a Dis creature, gain 1A. | > If ~ is next to a Mars creature or next to a Dis creature, gain 1A.
> If there are 10 or more cards in your discard pile, purge it. | > If there are 10 or more cards in your discard pile, purge them.
While both players are haunted, their creatures get +1 power. | While both players are haunted, friendly creatures get +1 power. While both players are haunted, enemy creatures get +1 power.
> Lose 2 chains, or gain 1A if you don't have any. | > If you have no chains, gain 1A. Otherwise, lose 2 chains.
> Ward a creature 3 times. | > 3 times, ward a creature.
> Reveal the top card of your deck twice. | > Reveal the top 2 cards of your deck.
"""  # noqa: E501

REFUSED = """
> Gain 1A. Stun a creature. Draw a card. If you are haunted, gain 2A and draw 2 cards instead. | or all of it
> A friendly creature captures 1A. If you are haunted, capture 2A instead. | Say which captures
> Take control of an enemy creature and give it +2 power until the end of the turn. | the last part alone
> Flip a friendly creature and flip an enemy creature until the end of the turn. | the last part alone
> You may lose 1A and ~ captures 2A. | may depend on the "may"
Destroyed: Draw a card. If ~ has A on it, fully heal it instead. | may replace the destruction
> Each player discards their hand. Each player draws a card for each card discarded this way. | their own part
> You may discard a card. If you do, you may destroy a creature. If you do not, gain 1A. | first thing to do
At the start of each player's turn, that player sacrifices a friendly creature. | from each player's side
> A friendly creature and an enemy creature fight. | only their own cards
~ cannot be attacked or be destroyed by Mars creatures. | the last of these alone
> Destroy a creature other than ~ and its neighbors. | may be excepted too
> Destroy each creature except the most powerful creature. Stun it. | the excepted card
> Destroy an upgrade on a Dis creature or a Mars creature. | part of the description
> Purge a card from your discard pile and your opponent's discard pile. | a card for each
> Put a creature and an artifact into play. | Say where
> If ~ has a damaged neighbor, heal it. | either card of the condition
> If there are 3 or more creatures in your discard pile, purge it. | one of the cards, or all
After you play ~, ready another creature. They cannot reap this turn. | one card, or two
~ gains taunt. If it already had taunt, it also gets +2 power. | how a card was
> Put ~ under 2 friendly creatures. | This takes one
> Attach an upgrade from your hand to each friendly creature. | This takes one
> Put a creature into each player's archives. | This takes one
> A friendly creature fights one of its neighbors. | only an enemy
> Swap a friendly creature with a friendly artifact. | Only two creatures
~ gains splash-attack 0. | add up
"""


@pytest.mark.parametrize(("text", "plainer"), rows(HONOURED))
def test_it_means_the_plainer_wording(text, plainer):
    assert meaning(text) == meaning(plainer)


@pytest.mark.parametrize(("text", "cause"), rows(REFUSED))
def test_it_is_refused_with_the_cause(text, cause):
    assert cause in cause_of_refusing(text)
