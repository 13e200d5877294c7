# What is done to several cards, or in several rounds: each has its own test and amount, and all count together.
format: keyforge-rules/scenarios
version: 1
library: [../rules/cards.yaml]
scenarios:
  - name: Those that pass a test are found before any is destroyed
    B: {battleline: [Mite, Cub, Oaf, Lout]}
    moves:
      - resolve Destroy each creature if it is on a flank.
    expect: {B: {battleline: [Cub, Oaf]}}
  - name: '"Up to" is chosen for each creature'
    A: {battleline: [{card: Hulk, damage: 3}, {card: Wall, damage: 3}]}
    moves:
      - {resolve: Heal up to 2 damage from each creature., choose: [2, 1]}
    expect: {A: {battleline: [{card: Hulk, damage: 1}, {card: Wall, damage: 2}]}}
  - name: What is waited for is counted over all the rounds
    A: {deck: [Oaf, Dud, Cub, Memo, Mite]}
    moves:
      - resolve Discard cards from the top of your deck until you discard 2 creatures.
    expect: {A: {deck: [Memo, Mite]}}
  - name: So are two kinds of card
    A: {deck: [Oaf, Dud, Urn, Memo, Mite]}
    moves:
      - resolve Discard cards from the top of your deck until you discard a creature and an artifact.
    expect: {A: {deck: [Memo, Mite]}}
  - name: What is repeated until a creature is destroyed keeps to that creature
    B: {battleline: [Oaf, Hulk]}
    moves:
      - {resolve: Deal 1D to a creature. Repeat this until it is destroyed., choose: Oaf}
    expect: {B: {battleline: [Hulk]}}


  - name: What is listed after an exception may be a second card
    A: {battleline: [Oaf, Cub], artifacts: [Urn]}
    moves:
      - {resolve: Destroy a creature other than the most powerful creature and an artifact.}
    expect: {A: {battleline: [Oaf], artifacts: []}}
  - name: Each player draws as many as they themselves discarded
    A: {hand: [Dud, Dud], deck: [Memo, Memo, Memo, Memo]}
    B: {hand: [Dud], deck: [Memo, Memo, Memo, Memo]}
    moves:
      - resolve Both players discard their hands and draw that many cards.
    expect: {A: {hand: [Memo, Memo]}, B: {hand: [Memo]}}


  - name: Each player's choice of a house counts
    A: {battleline: [Sage]}
    B: {battleline: [Oaf]}
    moves:
      - {resolve: Each player chooses a house. Destroy each creature of those houses., choose: [logos, brobnar]}
    expect: {A: {battleline: []}, B: {battleline: []}}


  - name: '"Another card" is not other than the one drawn'
    A: {deck: [Dud, Dud]}
    moves:
      - resolve Draw a card. For the remainder of the turn, after you play another card, gain 1A.
      - play Dud
    expect: {A: {amber: 1}}
  - name: '"If there is not one" is asked just before the card would be taken'
    A: {hand: [Urn], deck: [Dud]}
    moves:
      - resolve Discard a card. Return an artifact from your discard pile to your hand. If there isn't one there, gain 1A.
    expect: {A: {amber: 0, hand: [Urn]}}
