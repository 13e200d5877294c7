"""Words that could hang on two places: a time after a condition, "or" after a description, and "it"."""

import pytest

from tests.text.test_whereabouts import cause_of_refusing, meaning, rows

# The text, and a plainer wording of it. "~" is the card's name, and ">" a label.
HONOURED = """
> If ~ has no neighbors, destroy it. | > If ~ has no neighbors, destroy ~.
> If ~ is the least powerful creature, ward it. | > If ~ is the least powerful creature, ward ~.
> Archive 1, or 2 if you are haunted. | > If you are haunted, archive 2 cards. Otherwise, archive a card.
> Each player discards a card. If a player discards a creature this way, they lose 1A. | > Each player discards a card. Each player who discarded a creature this way loses 1A.
> Purge a non-Mars creature and an artifact from your discard pile. | > Purge a non-Mars creature from your discard pile and an artifact from your discard pile.
> Destroy a damaged creature and an artifact controlled by your opponent. | > Destroy a damaged enemy creature and an enemy artifact.
> Stun a damaged Soldier or Robot. | > Stun a Soldier or Robot that is damaged.
> Destroy each artifact and creature with power 3 or less. | > Destroy each creature with power 3 or less and each artifact.
> Stun each creature except Beasts and creatures with taunt. | > Stun each creature except creatures with taunt and Beasts.
> Choose a friendly creature and an enemy creature. You and your opponent swap control of them. | > Choose a friendly creature and an enemy creature. Swap control of them.
> Deal 3D to a creature. Gain 1A. Heal that much damage from ~. | > Deal 3D to a creature. Gain 1A. Heal 1 damage from ~ for each damage dealt this way.
> If ~ is ready, exhaust it. If it is exhausted, ready it. | > If ~ is ready, exhaust it. Otherwise, if it is exhausted, ready it.
> If your opponent has more A than you, steal 2A. If you have more A than your opponent, draw a card. | > If your opponent has more A than you, steal 2A. Otherwise, if you have more A than your opponent, draw a card.
> Draw a card. Ready a neighbor. | > Draw a card. Ready a neighboring creature.
After you discard a card, a neighbor captures 1A. | After you discard a card, a neighboring creature captures 1A.
> Destroy an artifact. Stun a creature with less power. | > Destroy an artifact. Stun a creature with less power than ~.
> Destroy each creature with taunt or a damaged neighbor. | > Destroy each creature with either taunt or a damaged neighbor.
> For each card in your hand, reveal it and gain 1A if it is a creature. | > For each card in your hand, reveal it, and gain 1A if it is a creature.
After a player steals A from their opponent, they draw a card. | After a player steals A from their opponent, that player draws a card.
> If ~ is undamaged at the start of your next turn, gain 2A. | > At the start of your next turn, if ~ is undamaged, gain 2A.
> If you have 3 or more creatures at the end of the turn gain 1A. | > At the end of the turn, if you have 3 or more creatures, gain 1A.
> If you are haunted gain 1A at the end of the turn. | > If you are haunted, at the end of the turn, gain 1A.
> If your opponent controls no creatures next turn, they cannot forge a key. | > During your opponent's next turn, while there are no enemy creatures in play, they cannot forge keys.
> Destroy each creature without armor or an upgrade. | > Destroy each creature with neither armor nor an upgrade.
> Destroy each creature that doesn't have armor or an upgrade. | > Destroy each creature with neither armor nor an upgrade.
Each friendly creature with taunt or an upgrade gets +2 power. | Each friendly creature with either taunt or an upgrade gets +2 power.
After Reap: If ~ is next to a Mars creature, ready that creature. | After Reap: If there is a Mars neighbor of ~, ready that creature.
After Reap: Each creature next to ~ deals 1D to it. | After Reap: Each creature next to ~ deals 1D to ~.
> Put a creature from your discard pile on the left flank. | > Put a creature from your discard pile into play on the left flank.
> Play an upgrade from your hand on a friendly creature. | > Play an upgrade on a friendly creature.
> Draw 3 cards. If you are haunted, draw only 1. | > Draw 3 cards. If you are haunted, draw 1 card instead.
> Deal 4D to a creature. If it is a Mars creature, deal just 2D. | > Deal 4D to a creature. If it is a Mars creature, deal 2D instead.
Action: Discard a card: Draw a card. Gain 1A. | Action: Discard a card. If you do, draw a card and gain 1A.
> Choose a creature and sacrifice the rest. | > Choose a creature. Destroy each other friendly creature.
> Distribute 4 damage among enemy creatures. | > Split 4 damage among enemy creatures.
> Choose a creature. If it has an upgrade, destroy that upgrade. If it has a damaged neighbor, gain 1A. | > Choose a creature. If it has an upgrade, destroy that upgrade. If that creature has a damaged neighbor, gain 1A.
"""  # noqa: E501

REFUSED = """
> Stun a creature (and exhaust it if you are haunted). | the last words, or all
~ gains taunt (and elusive if you are haunted). | the last words, or all
After Fight: If ~ won the fight, gain A equal to its power. | the winner
> Look at the top 5 cards of your deck. Archive one and discard the other two. | Not so many
~ enters play stunned, with 2 +1 power counters if you are haunted. | the last part
> Take control of an enemy creature, permanently if it is a token. | the last words, or all
> Steal 1A, twice if you are haunted. | the last words, or all
> Make a token creature, stunned unless you are haunted. | the last words, or all
> Capture 1A (twice if ~ is on a flank). | the last words, or all
> Look at the top 3 cards of your deck. Archive 1, or 2 if you are haunted. | is chosen from
> Archive the top card of your deck, and another if you are haunted. | the first card, or the second
After Fight: If ~ won the fight, ready it. | the winner
> Deal 1D to each enemy creature. If a creature survives, stun it. | one such card, or each
If your opponent would draw a card, you draw it instead. | their own deck
> If you have lost a creature this turn, return it to your hand. | or an event
> Choose a house. Destroy each creature and each artifact of that house. | or them all
> Destroy a creature and an artifact that share a house. | compared with
> Draw and discard 2 cards. | how many are drawn
> Your opponent discards 2 random cards from their hand and archives. | between these piles
After Reap: Deal 2D to each enemy creature and then it flips facedown. | this card, or each of those
After ~ reaps, deal 2D to each enemy creature. Exhaust it. | one card, or each of those
> You may exalt ~. Draw a card. If you did, gain 1A. | the sentence after it
After you play a creature, a neighbor captures 1A. | or of this one
> Destroy each upgrade on ~ and its neighbors. | part of the description
> Discard each card under ~ and its neighbors. | part of the description
> Destroy each creature next to a Mars creature and a Dis creature. | part of the description
> Stun an enemy creature. Ready a neighbor. | or of this one
> For each damage on ~, heal it and gain 1A. | 1 each time
> Destroy a creature with armor or an upgrade. | another card to choose
> Deal 2D to a creature. If this destroys it, steal 1A. If it does, draw a card. | repeat the last test
> Your opponent draws a card. If you control an artifact, gain 1A. If they do, steal 1A. | the last test
Action: If ~ has a card under it, put it into your hand. | either card of the condition
Before Fight: If ~ is attacking a Mars creature, destroy it. | either card of the condition
> Gain 1A for each creature that reaps this turn. | or from now on
> Deal 2D to a creature with splash. | how much splash
> Your opponent keeps one creature, the rest are destroyed. | the rest on that side
Creatures next to ~ get +1 power for each A on it. | the card or the others
After you play your second creature each turn, ready both of them. | Only the last
> Choose 2 enemy creatures. Stun each creature next to both of them. | not to all
> Stun a creature that shares a house with a friendly artifact or a card in your hand. | part of the description
> If ~ shares a house with a Robot creature, ready that creature. | only describes another
"""  # noqa: E501


@pytest.mark.parametrize(("text", "plainer"), rows(HONOURED))
def test_it_means_the_plainer_wording(text, plainer):
    assert meaning(text) == meaning(plainer)


@pytest.mark.parametrize(("text", "cause"), rows(REFUSED))
def test_it_is_refused_with_the_cause(text, cause):
    assert cause in cause_of_refusing(text)
