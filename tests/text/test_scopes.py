"""Words whose reach is open: over clauses, branches, several cards, or a sentence that they replace."""

import pytest

from keyforge_rules import Card
from keyforge_rules.checks.verdicts import verdict_on
from keyforge_rules.text.reader import read
from tests.text.test_whereabouts import cause_of_refusing, meaning, rows

# The text, and a plainer wording of it. "~" is the card's name, and ">" a label.
HONOURED = """
> A creature gets +3 power this turn, then fight with it. | > A creature gets +3 power this turn. Fight with it.
> Ward a creature. It gets +3 armor this turn and is purged at the end of the turn. | > Ward a creature. It gets +3 armor this turn. At the end of the turn, purge it.
> A friendly creature gains poison this turn, and takes 1 damage when your turn ends. | > A friendly creature gains poison this turn. At the end of your turn, deal 1D to it.
> Stun and enrage a creature at the end of the turn. | > At the end of the turn, stun and enrage a creature.
> Reveal your hand. Archive a creature revealed this way. Ward a creature for each other creature revealed this way. | > Reveal your hand. Archive a creature revealed this way. For each other creature revealed this way, ward a creature.
> Purge a creature from your discard pile. Deal 2D to a creature for each other creature in your discard pile. | > Purge a creature from your discard pile. For each other creature in your discard pile, deal 2D to a creature.
> Ready a friendly creature other than ~ and enrage it. | > Ready a friendly creature other than ~. Enrage that creature.
> Choose a creature except ~. Ward it. | > Choose a creature except ~. Ward that creature.
> Lose up to 2 chains. Gain 3A if you have none left. | > Lose up to 2 chains. If you have no chains, gain 3A.
> Return a friendly creature to your hand. Move ~ where it was. | > Return a friendly creature to your hand. Move ~ where that creature was.
> Draw 3 cards, then purge one from your hand. | > Draw 3 cards. Purge a card from your hand.
> Purge a creature. Draw a card if it had power 3 or more. | > Purge a creature. If it had power 3 or more, draw a card.
> Destroy a creature. Make a token creature if it was damaged. | > Destroy a creature. If it was damaged, make a token creature.
Enemy creatures cannot attack ~. It gets +2 power. | Enemy creatures cannot attack ~. ~ gets +2 power.
After ~ reaps, draw a card. It gains elusive while damaged. | After ~ reaps, draw a card. While ~ is damaged, it gains elusive.
~ cannot be returned to hand. | ~ cannot be returned to its owner's hand.
> If you are haunted, you may discard a card. If you do not, lose 1A. | > If you are haunted, you may discard a card, then if you do not, lose 1A.
> Destroy a creature or return it to its owner's hand. | > Choose a creature. Destroy it or return it to its owner's hand.
> Flip each friendly token creature. Stun it if it is a Mars creature. | > Flip each friendly token creature. If it is a Mars creature, stun it.
> For each friendly token creature, flip it. If it is damaged, ready it. | > For each friendly token creature, flip it. For each of those creatures, if it is damaged, ready it.
> At the start of your next turn, draw a card. Then discard a card. | > At the start of your next turn, draw a card and discard a card.
> Flip an enemy creature facedown. If you are haunted, flip 2 instead. | > If you are haunted, flip 2 enemy creatures facedown. Otherwise, flip an enemy creature facedown.
> Deal 2D to a creature, ignoring armor. If you are haunted, deal 4D to it instead. | > Deal 2D to a creature, ignoring armor. If you are haunted, deal 4D instead.
> Use an enemy artifact as if it were yours. If you are haunted, use 2 instead. | > If you are haunted, use 2 enemy artifacts as if they were yours. Otherwise, use an enemy artifact as if it were yours.
> Destroy a friendly creature to draw 2 cards. If you are haunted, draw 3 instead. | > Destroy a friendly creature. If you do, draw 2 cards. If you are haunted, draw 3 cards instead.
> Exhaust an enemy creature. It cannot ready as long as ~ is exhausted. | > Exhaust an enemy creature. While ~ is exhausted, that creature cannot ready.
> Gain 1A, and draw a card for each Mars creature. | > Gain 1A. Draw a card for each Mars creature.
> Gain 2A for each enemy creature (to a maximum of 6). | > Gain 2A for each enemy creature (to a maximum of 6A).
> For each friendly creature, you may discard a card. If you do, gain 1A. | > For each friendly creature, you may discard a card, then if you do, gain 1A.
> Take control of an enemy creature. Whoever controlled it gains 2A. | > Take control of an enemy creature. Its previous controller gains 2A.
> Take control of an enemy artifact. Destroy a creature. Whoever controlled that creature gains 1A. | > Take control of an enemy artifact. Destroy a creature. That creature's controller gains 1A.
> Swap 2 friendly creatures. Destroy one of them. The player who controlled it gains 2A. | > Swap 2 friendly creatures. Destroy one of them. Its controller gains 2A.
> Give your opponent a token creature in exchange for an artifact. | > Swap control of a friendly token creature and an enemy artifact.
> Each player gives control of a creature to their opponent. | > Each player gives control of a creature they control to their opponent.
> Deal 1D to a creature. Repeat this for each friendly artifact. | > Deal 1D to a creature. For each friendly artifact, repeat the preceding effect.
> Deal 2D to a creature and 1 more to it if you are haunted. | > Deal 2D to a creature. If you are haunted, deal 1D to it.
> Your opponent loses 1A, and gains 1 chain if you are haunted. | > Your opponent loses 1A. If you are haunted, your opponent gains 1 chain.
> Gain 1A and gain 1 more if you are haunted. | > Gain 1A. If you are haunted, gain 1A.
> Your opponent loses 1A, then gains 1 chain if you are haunted. | > Your opponent loses 1A. If you are haunted, your opponent gains 1 chain.
> You can use any of your creatures this turn. | > You may use friendly creatures this turn.
> If ~ has æmber on it, destroy it. If it does not, draw a card. | > If ~ has æmber on it, destroy it. Otherwise, draw a card.
> Draw a card for each token creature you control, then discard that many. | > Draw a card for each token creature you control, then discard that many cards.
> Make a token creature, then swap it with an enemy creature. | > Make a token creature, then swap control of it and an enemy creature.
"""  # noqa: E501

REFUSED = """
> Ward a creature. It captures 2A and is purged at the end of the turn. | that of the last part
> Ward a creature. It captures 2A and takes 1 damage at the start of your next turn. | that of the last part
> Deal 2D to a creature for each other friendly creature. | could leave out
> Exalt an enemy flank creature. If there is no flank creature, gain 1A instead. | none at all
> Archive an artifact from your discard pile. If there are no artifacts, gain 1A. | none at all
> Destroy a creature. A friendly creature captures æmber equal to its power. | two ways
> Make a token creature. If you are haunted, make three. | in all
> Deal 2D to a creature. If it is stunned, deal 4. | in all
> Destroy any creature with a doom counter. | one such card, or all
> If you have no forged keys, gain 3A. If you have one, gain 2A. | exactly 1
> Your opponent loses 1A for each key they have forged. If they have none, draw a card. | either of two things
After you make a token creature, look at the card under it. | itself the facedown card
At the end of your turn, pay your opponent 2A or they take control of ~. | met in full
At the end of your turn, discard a card or destroy ~. | met in full
> Reveal the top card of your deck. Action: Archive it. | the ability before
Each creature and upgrade attached to it cannot be purged. | Nothing before
> Stun a creature. Purge each creature and upgrade attached to it. | of the creatures too
> Archive a creature from your hand and stun an enemy one. | just its noun
> Discard a creature from your hand to ready an exhausted one. | just its noun
> Exalt a creature in your battleline and an enemy one. | just its noun
> Stun a neighboring creature and an enemy one. | just its noun
> Destroy a creature you own and an enemy one. | just its noun
> Exhaust a ready enemy creature and ready a friendly one. | just its noun
> Steal 1A, and draw a card if you stole A earlier this turn. | Put the test first
> Deal 1D to a creature and 2D to another creature, ignoring armor. | "ignoring armor"
> Destroy a creature, or an artifact if you are haunted. | or them all
> Deal 2D to a creature, and 1D to its neighbors for each Mars creature. | "for each"
> Give a creature a +1 power counter, and a ward counter if it is Mars. | or them all
~ gets +2 power, and +1 armor if you are haunted. | or them all
> If no key was forged last turn, gain 1A. | whose last turn
> Deal 2D to a creature, and 3D to its neighbors if it is Mars. | two ways
> Take control of a creature. Its previous controller gains 2A. | on that side already
> Take control of an enemy creature. Destroy it. The player who controlled it gains 2A. | changed sides
> Take control of an enemy artifact. Move an enemy creature to your left flank. | another player's battleline
> Take control of an enemy creature. Make a token creature on its owner's left flank. | another player's
> Take control of an enemy artifact. Fight with an enemy creature. | only their own cards
> Take control of an enemy creature until it is destroyed or you forge a key. | part of "until"
> Take control of an enemy creature until it is destroyed or ~ is destroyed. | part of "until"
Friendly non-token Mars creatures and artifacts cannot be destroyed. | or of them all
> At the start of your next turn, gain 1A for each creature destroyed this turn. | "that turn"
> At the start of your next turn, gain A equal to the number of creatures you control now. | and not now
> At the start of your next turn, gain 1A for each creature you currently control. | and not now
> At the start of your next turn, gain 1A for each æmber currently on ~. | and not now
> ~ gets +1 power for each æmber currently in your pool until the end of your next turn. | and not now
> Friendly creatures get +2 power until the end of the turn, after which you lose 1A. | when that ends
> Take control of an enemy creature until the end of the turn, then destroy it. | when that ends
> For the rest of the turn, friendly creatures get +2 power. Afterwards, destroy them. | when that ends
> Enemy creatures lose taunt until the end of the turn. After that, lose 1A. | when that ends
> Purge a creature until the end of the turn, then return it to play. | when that ends
> You may play a Mars card this turn. If you do, gain 1A. | nothing is done yet
> You may use a friendly Mars creature this turn. If you do not, lose 1A. | nothing is done yet
> Your opponent cannot play creatures during their next turn. If they do, gain 1A. | nothing is done yet
> Your opponent cannot gain more than 2A until the end of your next turn. | in each turn
> Gain 1A for each creature with armor in excess of 1. | "more than"
> Gain 1A for each friendly creature with armor above 1. | "more than"
> Capture 3A onto two friendly creatures. | or in all
> Put 3 +1 power counters on two friendly creatures. | or in all
> Lose 1A and return a creature from your discard pile to your hand, if you have one. | or them all
> Make a token creature. Your opponent does the same. Stun it. | of either player
> You may use any friendly creature this turn. | one such card, or all
> Each player chooses a creature and destroys the rest. | the rest on that side
> If you are haunted, gain 1A. Also draw a card. | under the condition before it
> You may discard a card. If you do, gain 1A. Draw a card as well. | under the condition before it
If you are haunted, ~ gains taunt. ~ also cannot reap. | under the condition before it
> Gain 1A and draw a card for each Mars creature. | the last part alone
> Draw a card and discard a card twice. | the last part alone
> Gain 2A and draw a card at the start of your next turn. | the last part alone
> Gain 1A, then steal 1A, but only if you are haunted. | the last part alone
~ gets +1 power and gains assault 1 for each Mars creature. | the last part alone
~ gains taunt and its neighbors get +1 power while you are haunted. | the last part alone
> Destroy each creature and each artifact of the active house. | the last of these cards
> Destroy each creature next to a token creature or a Mars creature. | part of the description
> Destroy a creature next to each token creature. | one for each of those
> If ~ is next to each friendly token creature, gain 1A. | one for each of those
> Deal 2D to each enemy creature. If they survive, stun them. | each, or all together
> If enemy creatures are damaged, gain 1A. | any of them, or all
> Gain 2A for each enemy creature (max 3). | of what is counted
> Gain 1A plus 1A for each enemy creature (max 3). | of the extra part
> Deal 2D to a creature. If it survives, do it again. | the same card again
> Gain 1A and draw a card. If you are haunted, steal 1A instead. | a part of the sentence before
> Gain 1A or draw a card. If you are haunted, gain 2A instead. | a part of the sentence before
> Destroy a creature and an artifact. If you are haunted, purge the creature instead. | a part of the sentence before
> A creature gets +2 power and gains taunt this turn. If you are haunted, it gets +4 power instead. | a part of the sentence before
> Gain 1A for each Mars creature. If you are haunted, gain 2A instead. | for each, or in all
> Take control of an enemy creature this turn. If you are haunted, take control of 2 instead. | or for good
> If you are overwhelmed, gain 1A. If you are haunted, gain 2A instead. | enough alone
> If you are haunted, stun a creature. Otherwise, exhaust a creature. Deal 1D to it. | of one branch alone
> If you are haunted, you may discard a card. If you do, gain 1A. Otherwise, lose 1A. | the one before too
When your opponent would gain amber, ~ captures 1A instead. | however much it is
> ~'s neighbors capture 1A. Ward it. | the card or its neighbors
> Make 2 token creatures. Ready it. | what it refers to
> Make a token creature on either side of ~. | one token or two
The 2 most powerful creatures get +1 power. | A tie
> Gain 1A and draw a card or steal 1A. | which two parts
> Gain 1A or draw a card and discard a card. | which two parts
> Gain 1A or draw a card for each enemy creature. | the last part alone
> Discard a card and draw a card for each Mars creature. | the last part alone
> Stun a creature and draw a card at the end of the turn. | the last part alone
> Choose one: Stun a creature. Exhaust a creature. Then deal 1D to it. | of one branch alone
> If your creatures have 10 or more power, gain 1A. | for each, or in all
> Choose 2 creatures. If their power is 3 or less, gain 1A. | for each, or in all
> If there are 3 or more cards in your hand or archives, gain 1A. | in either pile
> Destroy 2 creatures. Their controllers gain A equal to their power. | only their own
> Destroy each creature with no armor and taunt. | how far
> Purge 2 cards from discard piles. | whose these are
> Discard the top 3 cards of your deck. If there is a creature, gain 1A. | the cards in play
> Discard the top 3 cards of your deck. Return a creature to your hand. | the cards in play
> Deal damage equal to its power to each enemy creature. | what it refers to
> Ready each enemy creature you took control of this turn. | as they are now
> Search your opponent's deck for a card and discard it. Shuffle. | whose deck
> If there is a creature in the center of each battleline, stun those creatures. | each player's cards
> You may destroy a creature. If you do not, stun it. | may not have been chosen
> Flip a coin. If heads, destroy a creature. If tails, ward it. | may not have been chosen
> Destroy an enemy creature unless its controller pays you 2A. If they do, stun it. | about the price
> Steal 1A. If you are haunted, steal 1 more. Draw that many cards. | the one before too
After you play a creature or a friendly creature is destroyed, gain 1A (once per turn). | cannot be shared
> Move each creature to the other flank. | from card to card
Keys cost +1A for each creature their owner controls. | what it refers to
Token creatures gain "Destroyed: If this creature is an action, gain 1A." | its hidden card
~ gets +2 power for each token creature (to a maximum of 4 tokens). | of what is counted
> Draw up to 6. | so many in all
> Resolve the reap effect of an enemy creature as if it had just reaped. | for its controller
> Swap control of each token creature with an enemy creature. | one card for them all
After Fight: Stun the creature that attacked ~. | not the one attacked
~ may be used on your opponent's turn. | in one's own turn
"""  # noqa: E501

WARNED = """
creature | > Take control of an enemy creature. Its controller gains 2A. | written-order
creature | > Take control of an enemy creature. Stun its neighbors. | written-order
creature | > Flip a creature facedown. Gain A equal to its power. | written-order
creature | After a creature is flipped facedown, if it is a Mars creature, gain 1A. | written-order
creature | > Stun a creature. If it is stunned, destroy it. | written-order
creature | > Fully heal a creature. Gain 1A for each damage on it. | written-order
creature | > Discard your hand. Draw a card for each card in your hand. | written-order
creature | > Lose all your A. Draw cards equal to your A. | written-order
creature | > Fight with a friendly creature. It gains skirmish this turn. | written-order
creature | > If you have not played a creature this turn, gain 1A. | written-order
creature | Splash-attack 1. While you are haunted, ~ has splash-attack 3. | surprising-rule
creature | > Ready each exhausted creature and exhaust each ready creature. | written-order
creature | > Make a token creature and fight with it. | written-order
creature | Destroyed: If you control no creatures, gain 2A. | written-order
creature | After Reap: If no creatures have reaped this turn, gain 1A. | written-order
creature | When you have 6A, steal 1A. | surprising-rule
upgrade | Destroyed: Gain 2A. | surprising-rule
creature | At the end of your turn, if ~ is exhausted, gain 1A. | surprising-rule
creature | Entrench. At the end of your turn, if ~ is exhausted, gain 1A. | none
action | > If you have not played a creature this turn, gain 1A. | none
creature | > Take control of an enemy creature. Its previous controller gains 2A. | none
creature | > Flip a creature facedown. If it was a Mars creature, gain 1A. | none
creature | > Flip a token creature faceup. Gain A equal to its power. | none
creature | Splash-attack 1. While you are haunted, ~ gains splash-attack 3. | none
"""


@pytest.mark.parametrize(("text", "plainer"), rows(HONOURED))
def test_it_means_the_plainer_wording(text, plainer):
    assert meaning(text) == meaning(plainer)


@pytest.mark.parametrize(("text", "cause"), rows(REFUSED))
def test_it_is_refused_with_the_cause(text, cause):
    assert cause in cause_of_refusing(text)


def test_the_neighbors_that_an_upgrade_speaks_of_are_its_creatures():
    text = "Play: Deal 1D to this creature. If it is destroyed, attach Oaf to one of {} neighbors."
    one, other = (
        read(text.format(whose), name="Oaf", type="upgrade") for whose in ("its", "this creature's")
    )
    assert one.ok
    assert one.abilities == other.abilities


def test_other_cards_of_a_lot_leave_out_the_one_picked_from_it():
    text = "Play: Discard 4 cards. Archive a creature discarded this way. "
    (ability,) = meaning(text + "Stun a creature. Purge each other creature discarded this way.")
    _, archiving, _, purging = ability.effect.effects
    assert [node.cards.of for node in purging.walk() if node.kind == "among"] == [archiving.cards.label]


def test_a_limit_that_limits_nothing_is_refused():
    assert not read("Play: Deal 2D to an enemy creature. Only one of your choice.").ok


@pytest.mark.parametrize(("type", "text", "code"), rows(WARNED))
def test_a_result_that_will_surprise_is_warned_of(type, text, code):
    verdict = verdict_on(
        Card(name="Oaf", type=type, text=text, **({"power": 4} if type == "creature" else {}))
    )
    codes = {finding.code for finding in verdict.findings} & {"written-order", "surprising-rule"}
    assert (verdict.status, codes) == ("ok", {code} - {"none"})


def test_their_opponent_needs_a_player_before_it():
    assert "Nothing before" in cause_of_refusing("Play: Their opponent loses 1A.")
    assert "Nothing before" in cause_of_refusing("Their opponent cannot reap.")


def test_a_denial_in_the_past_is_of_the_card_as_it_was():
    text = "Play: Exalt a creature. If it {} not have A on it, draw a card."
    assert meaning(text.format("did")) != meaning(text.format("does"))
