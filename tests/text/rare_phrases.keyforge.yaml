# Phrases that few official cards have, each on a card of our own.
format: keyforge-rules/scenarios
version: 2
library: [../rules/cards.yaml]
scenarios:
  - name: Control is given one creature at a time, and "if you do" needs them all
    cards:
      - name: Trade
        type: action
        text: "Play: Give control of 2 friendly creatures to your opponent, one at a time. If you do, gain 3A."
    A: {hand: [Trade], battleline: [Oaf]}
    moves: [play Trade]
    expect: {A: {amber: 0, battleline: []}, B: {battleline: [Oaf]}}

  - name: Two kinds of counter are removed, and counted together
    cards:
      - name: Melt
        type: action
        text: >-
          Play: Move each damage and each A from friendly creatures to the common supply. Forge a key at
          current cost, reduced by 2A for the total number of damage and A moved to the common supply this way.
    A: {amber: 1, hand: [Melt], battleline: [{card: Oaf, damage: 1, amber: 2}]}
    moves: [{play: Melt, choose: [red]}]
    expect: {A: {amber: 1, keys: 1}}

  - name: Whether any counters were removed
    cards:
      - {name: Drain, type: action, text: "Play: Remove each A from a creature. If 2 or more A are removed this way, gain 1A."}
    A: {hand: [Drain, Drain], battleline: [{card: Oaf, amber: 2}]}
    moves: [play Drain, play Drain]
    expect: {A: {amber: 1}}

  - name: A color that both players have forged counts once
    cards: [{name: Prism, type: action, text: "Play: Gain 1A for each color represented among forged keys."}]
    A: {keys: [red], hand: [Prism]}
    B: {keys: [red, blue]}
    moves: [play Prism]
    expect: {A: {amber: 2}}

  - name: Shares of the opponent's pool add up
    cards: [{name: Tap, type: artifact, text: "You may spend up to 2A from your opponent's pool when forging keys."}]
    A: {amber: 2, artifacts: [Tap, Tap]}
    B: {amber: 5}
    moves: [{resolve: Forge a key at current cost., choose: [red]}]
    expect: {A: {amber: 0, keys: 1}, B: {amber: 1}}

  - name: Only the cards drawn in the step count
    cards:
      - name: Spy
        type: artifact
        text: At the end of your turn, if you drew 5 or more cards during your "draw cards" step, gain 1A.
    A: {artifacts: [Spy], deck: [Oaf, Oaf, Oaf, Oaf, Oaf, Oaf, Oaf]}
    moves: [{resolve: Draw 2 cards.}, end turn]
    expect: {A: {amber: 0, hand: 6}}

  - name: More powerful than the most powerful creature is more than each, however many tie
    cards:
      - {name: Lid, type: artifact, text: You cannot play creatures more powerful than the most powerful creature in play.}
      - {name: Three, power: 3}
      - {name: Four, power: 4}
    A: {artifacts: [Lid], hand: [Three, Four]}
    B: {battleline: [Three, Three]}
    moves: [{play: Four, illegal: true}, play Three]

  - name: Æmber that is taken from a creature is gained by reaping all the same, and taken only once
    cards:
      - name: Well
        type: artifact
        text: Any A you would gain by reaping may be taken from A among friendly creatures instead of the common supply.
      - {name: Tally, type: artifact, text: "After you gain A by reaping, draw a card."}
    A: {artifacts: [Well, Well, Tally], battleline: [{card: Oaf, amber: 2}], deck: [Cub]}
    moves: [{reap: Oaf, choose: [Oaf]}]
    expect: {A: {amber: 1, hand: [Cub], battleline: [{card: Oaf, amber: 1}]}}
