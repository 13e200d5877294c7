"""Text whose words would miss their cards, their moment or their side. It is read rightly, or refused."""

import pytest

from keyforge_rules import Card
from keyforge_rules.checks.verdicts import verdict_on
from keyforge_rules.text.printing import print_abilities
from keyforge_rules.text.reader import read

# The text, and a plainer wording of it. "~" is the card's name, and ">" a label.
HONOURED = """
Each of ~'s neighbors gets +1 power for each damage on it. | ~'s neighbors get +1 power for each damage on them.
Before Fight: Stun the creature ~ attacks. | Before Fight: Stun the creature ~ fights.
> Search your deck for a Robot and archive it. Steal 1A. If you do not find one, gain 2A. | > Search your deck for a Robot. Archive it. Steal 1A. If you did not find any, gain 2A.
~ cannot be moved. | ~ cannot be moved or swapped.
> Make a token creature unless you control another token creature. | > If you control no other token creatures, make a token creature.
~ cannot be damaged by anything. | ~ cannot be dealt damage.
~ takes 1 less damage from everything. | ~ takes 1 less damage.
If a neighbor would be destroyed, you may destroy ~ instead. If you do, fully heal it. | If a neighbor would be destroyed, you may destroy ~ instead. If you do, fully heal that creature.
> An enemy creature captures 1A from its own side. If you are haunted, it captures 2A instead. | > An enemy creature captures 1A from its own side. If you are haunted, it captures 2A from its own side instead.
> Your opponent discards a random card. If it is a creature, they discard another. | > Your opponent discards a random card. If it is a creature, they discard another random card.
> Deal 1D to each enemy creature. If you are haunted, do that again. | > Deal 1D to each enemy creature. If you are haunted, repeat the preceding effect.
> Gain 1A for each of your creatures that has been destroyed this turn. | > Gain 1A for each friendly creature destroyed this turn.
> Deal 1D to each friendly creature. Deal 3D to an enemy creature. That damage cannot be prevented by armor. | > Deal 1D to each friendly creature. Deal 3D to an enemy creature (this damage cannot be prevented by armor).
> Discard a creature or destroy one. | > Discard a creature or destroy a creature.
> Flip each creature facedown and draw a card for each Mars creature flipped this way. | > Flip each creature facedown. Draw a card for each Mars creature flipped this way.
> Destroy each creature with no armor or amber on it. | > Destroy each creature with no armor and no amber on it.
> Destroy a creature and an artifact your opponent controls. | > Destroy an enemy creature and an enemy artifact.
> If each friendly creature is damaged or is stunned, gain 1A. | > If each friendly creature is damaged or stunned, gain 1A.
> If 2 friendly creatures are damaged or are stunned, gain 1A. | > If you control 2 or more damaged or stunned creatures, gain 1A.
> Deal 3D to a creature, and make a token if that destroys it. | > Deal 3D to a creature. If this damage destroys that creature, make a token creature.
> Make a ready token creature. If you are haunted, make 2 instead. | > If you are haunted, make 2 ready token creatures. Otherwise, make a ready token creature.
> Make a stunned token creature. | > Make a token creature. It enters play stunned.
> Make a token creature. Make a token creature. It enters play ready. | > Make a token creature. Make a ready token creature.
> Destroy an enemy creature. Its previous controller draws a card. | > Destroy an enemy creature. Its controller draws a card.
> Take control of an enemy creature. The player who controlled it draws a card. | > Take control of an enemy creature. Its previous controller draws a card.
> Gain 1A for each Mars creature (including this one). | > Gain A equal to the number of other Mars creatures plus 1.
> Steal 2A. Draw a card. If your opponent had 7A, ward ~. | > If your opponent has 7A, steal 2A, draw a card, and ward ~. Otherwise, steal 2A and draw a card.
> Raise the tide. If the tide is already high, ward ~. | > Raise the tide. If the tide was already high, ward ~.
> Discard the most powerful creature. | > Discard the most powerful creature from play.
> Discard a creature with A on it. | > Discard a creature with A on it from play.
> Lose 1A. Repeat this until you have 2A. | > Lose 1A. Repeat this until you have 2A or less.
> Stun the leftmost and rightmost creature. | > Stun each flank creature.
> Choose a creature. Make a token creature to its left. | > Choose a friendly creature. Make a token creature to its left.
> Move a creature to the left of ~. | > Move a friendly creature to the left of ~.
> Make the top card of your opponent's deck a token creature. | > Put the top card of your opponent's deck into play as a token creature under your control.
After Fight: Stun each neighbor damaged by splash-attack. | After Fight: Stun each neighbor of the attacked creature damaged by splash-attack.
> Any player may draw a card. | > Each player may draw a card.
> Gain 4A. Draw a card. If you are haunted, steal 4A instead. | > Gain 4A. If you are haunted, steal 4A instead. Draw a card.
Each creature enters play under your opponent's control. | Each friendly creature gains treachery.
After you discard a card from your opponent's hand, ward ~. | During your turn, after your opponent discards a card from their hand, ward ~.
"""  # noqa: E501

# The text, and words of the cause.
REFUSED = """
When your opponent would gain amber, ~ captures 1 of it instead. | rest would be lost
When your opponent would gain amber, ~ captures half of it instead. | rest would be lost
~ deals no damage to the creature it attacks. | when it is attacked
> Make a token creature. If you are haunted, make 2 more. Ready them. | before them too
> Stun a creature. If you are haunted, stun 2 more. Exhaust them. | before them too
> Draw a card. If you are haunted, draw 2 more. Discard them. | before them too
~'s neighbors get +1 power for each damage on it. | or its neighbors
~'s neighbors gain splash-attack X, where X is its armor. | or its neighbors
> Resolve the play abilities of a friendly creature. | Only one ability
> Resolve a friendly creature's reap effects. | Only one ability
> Reveal the top card of your deck. Draw a card. If you do not find one, gain 1A. | needs a search
> Search your deck for 2 Robots and archive them. If you find any, gain 1A. | any or all
> Each player searches their deck for a Robot and archives it. If you find one, gain 1A. | that player alone
> Your opponent cannot reap next turn unless they pay you 1A. | or each time
> You and your opponent each gain 1A. If you are haunted, gain 2A instead. | one player's part
> Each player draws a card. If you are haunted, draw 2 cards instead. | one player's part
> Steal 1A. If your opponent has 7A, steal 1 more. If you are haunted, steal 3A instead. | before it too
> Draw 2 cards. Discard them unless they are creatures. | or all together
> Stun each creature to the left of a friendly creature. | Choose that creature first
> Deal 1D to a creature 3 times. Stun it. | chosen anew
While there were 2 enemy creatures, enemy creatures cannot reap. | how things are now
> Have your opponent discard a card or lose 1A. | who does the rest
> Flip a coin for each token creature. If it is heads, gain 1A. | any one of them
> If you did not reap and fight this turn, gain 1A. | did neither
After a creature reaps for the second time in a turn, gain 1A. | card by card
> If a friendly creature reaped this turn and is damaged, gain 1A. | two questions
~'s neighbors get +2 power while it is ready. | either card
> Draw a card. Give control of it to your opponent. | not in play
> Destroy an enemy creature and take control of it. | not in play
> Reveal the top card of your deck. If it is a creature, it gains taunt this turn. | not in play
Scrap: Capture 2A. | not in play
Omni: Sacrifice ~. Exalt ~. | not in play
> Choose an artifact. Stun it. | only to a creature
> Put 2 damage on an artifact. | only to a creature
> Attach an artifact to ~. | Only an upgrade
> Search your deck for a creature. | what is done
> Swap your hand with your opponent's hand. | their own piles
> Put a creature from your opponent's discard pile into play. | on which side
> Look at your opponent's hand. Put them back in any order. | Say where they go
After Fight: If ~ is attacking a token creature, gain 4A. | fight is over
After Reap: Resolve it as a draw icon. | about to happen
If your opponent controls ~, destroy it. | whoever controls
While ~ is damaged, your opponent controls it. | whoever controls
> Flip an artifact. | Only a creature
> Play a friendly creature. | Say where
> Return an action to your hand. | never in play
> Put a card on top of your deck. | Say where
> Purge a card from the discard pile. | whose discard pile
> Make an enemy creature a token creature. | in play already
> Put an upgrade from your discard pile into play. | attach
> Swap a friendly creature with a creature in your hand. | in a pile
> Destroy each token creature. Each token's controller gains 4A. | just left play
> Make a token creature. If it is an action, gain 4A. | hidden card
> Destroy a friendly token creature. If it is a Mars card, gain 4A. | the card that it was made from
> Destroy a creature. Make a token creature in its place. | other battleline
> Destroy a token creature. Purge each creature of that card's house. | the card that it was made from
> Swap control of a friendly creature and an enemy creature. Ready the friendly creature. | changed sides
> Stun each creature. Exhaust each creature. Token creatures are unaffected. | earlier ones too
> Make 2 token creatures. The first enters play ready. | Nothing before
> Draw a card. Make 2 more. | Nothing before
> Use an enemy artifact. | only their own cards
> Fight with a friendly creature against a friendly creature. | only an enemy
> ~ fights each enemy creature. | one other at a time
> Shuffle ~ into your opponent's deck. | its owner's
> Swap control of 2 friendly creatures. | different players
Enemy creatures enter play under your opponent's control. | anyway
> If a creature was damaged, gain 4A. | does not remember
> Destroy each creature that was on a flank. | does not remember
> Gain 4A for each creature your opponent controlled. | does not remember
> Fully heal a creature. Gain 4A for each damage that was on it. | does not remember
After your opponent forges a key, if they had 8A, ward ~. | does not remember
After Fight: If ~ was undamaged, gain 4A. | does not remember
After ~ fights an undamaged creature, gain 4A. | as the fight begins
After the most powerful creature is destroyed, gain 4A. | no longer ranked
After Fight: Deal 2D to a creature. If ~ destroyed a creature, gain 4A. | the fight alone
After Fight: If its splash-attack destroyed both neighbors, gain 4A. | Say how many
After ~ destroys a creature with hazardous, gain 4A. | the means
> Roll 2 dice. If you roll a 6, gain 4A. | any one of them
> If you have 1 card in hand, gain 4A. | exactly 1
> Move 2A from friendly creatures to your pool. | or in all
> Gain half of your opponent's A. | not in the pool
> Gain 2A for each artifact (to a maximum of 3 cards). | Give the maximum
> Each player loses 4A. If you do, draw a card. | for that player to do
> If a friendly creature did not reap this turn, gain 4A. | no such card
> Deal 2D to each creature. If a creature is a token, deal 4D to it instead. | or for all
> You may reap with ~ again this turn. | readied
> The next time your opponent steals A, draw a card. | how long this waits
> Take control of an enemy creature next turn. | two ways
If ~ would fight, gain 4A instead of being attacked. | just what would happen
If ~ would be dealt damage, exalt it instead of being dealt splash-attack damage. | just what would happen
After you steal A, steal 1 more. | set itself off
After you play a creature and an artifact, gain 4A. | one card at a time
The first time each creature reaps each turn, gain 4A. | card by card
While ~ is exhausted, it may be used. | Nothing says when
~ gains the text box of a friendly creature. | which of these cards
~ ignores deploy. | hinders an attacker
"""

# The card's type, its text, and the warning.
WARNED = """
creature | After a stunned creature reaps, gain 4A. | never-triggers
creature | After a friendly creature attacks a friendly creature, gain 4A. | never-triggers
creature | After ~'s splash-attack destroys one of ~'s neighbors, gain 4A. | never-triggers
creature | After you draw a card from your discard pile, gain 4A. | never-triggers
creature | After you forge your third key, gain 4A. | never-triggers
creature | After Reap: Stun the creature ~ fights. | never-triggers
creature | Friendly token creatures gain, "Play: Gain 4A." | never-triggers
creature | While ~ is a token creature, it gets +2 power. | impossible-target
artifact | Action: Deal 2D to each of ~'s neighbors. | impossible-target
creature | > Flip a token creature facedown. | impossible-target
artifact | Friendly creatures without splash-attack gain splash-attack 1. | endless-loop
artifact | Each creature with power 3 or lower gets +3 power. | endless-loop
creature | Destroyed: Fully heal ~. | expires-unused
creature | After Reap: Gain 4A. Your opponent cannot play actions. | loose-wording
"""


def cause_of_refusing(text):
    reading = read(text, name="Oaf")
    assert not reading.ok
    return reading.diagnostics[0].message


def rows(table):
    spelt_out = table.replace("~", "Oaf").replace("> ", "Play: ")
    return [tuple(line.split(" | ")) for line in spelt_out.strip().splitlines()]


def meaning(text):
    return read(text, name="Oaf").require()


@pytest.mark.parametrize(("text", "plainer"), rows(HONOURED))
def test_it_means_the_plainer_wording(text, plainer):
    abilities = meaning(text)
    assert abilities == meaning(plainer)
    assert meaning(print_abilities(abilities, name="Oaf")) == abilities


@pytest.mark.parametrize(("text", "cause"), rows(REFUSED))
def test_it_is_refused_with_the_cause(text, cause):
    assert cause in cause_of_refusing(text)


def test_what_is_lost_just_after_a_draw_is_not_taken_for_amber():
    assert not read("Play: Draw 3 cards, then lose 1.", name="Oaf").ok


@pytest.mark.parametrize(("type", "text", "code"), rows(WARNED))
def test_what_can_do_nothing_is_warned_of(type, text, code):
    card = Card(name="Oaf", type=type, text=text, **({"power": 4} if type == "creature" else {}))
    assert code in [finding.code for finding in verdict_on(card).findings]
