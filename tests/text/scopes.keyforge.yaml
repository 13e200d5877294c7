# Branches that are not taken, cards that are not there, and two players who act in turn.
format: keyforge-rules/scenarios
version: 1
library: [../rules/cards.yaml]
scenarios:
  - name: What was never offered is not declined
    A: {amber: 1, hand: [Dud]}
    moves:
      - resolve If you are haunted, you may discard a card. If you do not, lose 1A.
    expect: {A: {amber: 1}}
  - name: Later words are about the cards of whichever branch is taken
    A: {token: Pawn, deck: [Dud]}
    moves:
      - resolve Make a token creature. If you are haunted, make 2 instead. Destroy them.
    expect: {A: {discard: [Dud]}}
  - name: A creature that is not there has no power, high or low
    moves:
      - resolve Destroy an enemy creature. If its power was 3 or less, gain 1A.
    expect: {A: {amber: 0}}
  - name: Nor has an action card
    A: {deck: [Dud]}
    moves:
      - resolve Discard the top card of your deck. If it has power 3 or lower, gain 1A.
    expect: {A: {amber: 0}}
  - name: To do it to none of any number is not to do it
    moves:
      - resolve Destroy up to 2 friendly creatures. If you do, gain 2A.
    expect: {A: {amber: 0}}
  - name: Both players' shares are measured before either steals
    A: {amber: 4}
    B: {amber: 6}
    moves:
      - resolve Each player steals half of their opponent's A.
    expect: {A: {amber: 5}, B: {amber: 5}}
  - name: The second player does not count the first one's tokens
    A: {token: Pawn, battleline: [Oaf], deck: [Dud, Dud]}
    B: {token: Pawn, deck: [Memo, Memo]}
    moves:
      - resolve Each player makes a token creature for each creature in play.
    expect: {A: {deck: [Dud]}, B: {deck: [Memo]}}
  - name: Both take a step that measures the other before either takes the next
    A: {hand: [Dud, Dud]}
    B: {hand: [Memo]}
    moves:
      - resolve Each player gains 1A for each card in their opponent's hand, then discards their hand.
    expect: {A: {amber: 1}, B: {amber: 2}}
  - name: After "if you do not", "if you do" asks about the same offer
    A: {amber: 1, hand: [Dud], deck: [Memo]}
    moves:
      - resolve Discard a card. If you do not, lose 1A. If you do, draw a card.
    expect: {A: {hand: [Memo]}}
  - name: A card is tested where it is, and not where it is about to be put
    A: {token: Pawn, deck: [Dud]}
    moves:
      - resolve Make a token creature. Flip it. If it is not a creature, put it into your hand.
    expect: {A: {hand: [Dud]}}
  - name: What was destroyed by this damage leaves out what another verb destroyed
    B: {battleline: [Mite], artifacts: [Urn]}
    moves:
      - resolve Destroy an artifact. Deal 2D to a creature. Gain 1A for each card destroyed by this damage.
    expect: {A: {amber: 1}}
  - name: '"That player" keeps its meaning after "their opponent"'
    cards:
      - name: Toll
        house: Brobnar
        type: artifact
        text: After a player draws a card, their opponent gains 1A and that player loses 1A.
    A: {amber: 2, deck: [Dud], artifacts: [Toll]}
    moves:
      - resolve Draw a card.
    expect: {A: {amber: 1}, B: {amber: 1}}
  - name: Each player is tested before either loses
    A: {amber: 5}
    B: {amber: 4}
    moves:
      - resolve Each player loses 2A if they have more æmber than their opponent.
    expect: {A: {amber: 3}, B: {amber: 4}}
  - name: Where some are spared "instead", all are tested before any is destroyed
    B: {battleline: [Mite, Mite, Mite, Mite]}
    moves:
      - resolve Destroy each creature. If it is not on a flank, archive it instead.
    expect: {B: {battleline: [], discard: [Mite, Mite], archives: [Mite, Mite]}}
