format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
scenarios:
  - name: A game starts with no æmber or keys, and with hands of 7 and 6
    rules: [SETUP-1, SETUP-2]
    start: setup
    active: B
    A: {deck: 36, token: Pawn}
    B: {deck: 36}
    choose: [no, no]
    expect:
      A: {amber: 0, keys: 0, hand: 6, deck: 30, token: Pawn, battleline: []}
      B: {amber: 0, keys: 0, hand: 7, deck: 29}
      active: B
      seen by B: {A: {token: Pawn}}

  - name: The first player mulligans first, and each draws one fewer
    rules: [SETUP-3]
    start: setup
    active: A
    choose:
      - {pick: yes, expect: {decider: A}}
      - {pick: yes, expect: {decider: B}}
    expect: {A: {hand: 6, deck: 24}, B: {hand: 5}, step: choose a house}

  - name: Starting chains shrink the hand and shed once, mulligan or not
    rules: [SETUP-4]
    start: setup
    active: A
    A: {chains: 7}
    B: {chains: 3}
    choose: [no, yes]
    expect: {A: {hand: 5, chains: 6}, B: {hand: 4, chains: 2}}

  - name: The first turn allows one play or discard
    rules: [SETUP-5]
    start: first turn
    A: {hand: [Cub, Dud]}
    B: {hand: [Oaf, Lout]}
    moves:
      - {discard: Dud, expect: {options: [end turn]}}
      - end turn
      - play Oaf
      - play Lout
    expect: {B: {battleline: [Oaf, Lout]}}

  - name: A granted play lifts the first turn's cap
    rules: [SETUP-5]
    cards: [{name: Pass, type: action, text: "Play: You may play a non-Brobnar card this turn."}]
    start: first turn
    A: {hand: [Pass, Sage, Cub]}
    moves: [play Pass]
    expect: {options: [play Sage, end turn]}

  - name: The steps of a turn come in order
    rules: [TURN-1]
    cards:
      - {name: Rooster, power: 1, text: "At the start of your turn, gain 4A."}
      - {name: Owlet, power: 1, text: "At the end of your turn, gain 2A."}
    active: B
    A: {amber: 2, battleline: [Rooster, Owlet], hand: 5}
    B: {hand: 6}
    moves: [end turn, reap Owlet, end turn]
    expect:
      events:
        - {event: start turn, player: A}
        - ability Rooster
        - forge
        - choose house
        - reap Owlet
        - ready Owlet
        - {event: draw, player: A}
        - ability Owlet
        - {event: start turn, player: B}
      A: {keys: 1, amber: 3}

  - name: Only the active player's cards ready
    rules: [TURN-1]
    A: {battleline: [{card: Cub, exhausted: true}]}
    B: {battleline: [{card: Oaf, exhausted: true}]}
    moves: [end turn]
    expect: {Cub: {exhausted: false}, Oaf: {exhausted: true}}

  - name: The main step offers cards of the active house alone
    rules: [TURN-2]
    house: Brobnar
    A: {hand: [Dud, Memo], battleline: [Cub, Sage]}
    B: {battleline: [Oaf]}
    expect: {options: [play Dud, discard Dud, reap Cub, fight Cub, end turn]}

  - name: A skipped forge step forges nothing, but an ability still can
    rules: [TURN-3]
    B: {amber: 6}
    moves:
      - resolve: Draw a card. Your opponent skips the “forge a key” step during their next turn.
      - {end turn: true, expect: {B: {keys: 0, amber: 6}}}
      - resolve: Forge a key at current cost.
    expect: {B: {keys: 1, amber: 0}}

  - name: Ending the turn skips readying and drawing, but not the end of the turn
    rules: [TURN-3]
    cards: [{name: Owlet, power: 1, text: "At the end of your turn, gain 2A."}]
    A: {battleline: [{card: Owlet, exhausted: true}]}
    moves: [resolve End your turn.]
    expect: {active: B, A: {amber: 2, hand: 0}, Owlet: {exhausted: true}}

  - name: Extra turns add up, and an effect on the opponent's next turn waits
    rules: [TURN-4]
    B: {amber: 6}
    moves:
      - resolve: Take another turn after this one.
      - resolve: Take another turn after this one.
      - resolve: During your opponent’s next turn, keys cost +1A.
      - {end turn: true, expect: {active: A}}
      - {end turn: true, expect: {active: A}}
      - {end turn: true, expect: {active: B, B: {key cost: 7, keys: 0}}}

  - name: The hand refills to 6, and a larger one is kept
    rules: [DRAW-1]
    A: {hand: 2}
    B: {hand: 8}
    moves: [end turn, end turn]
    expect: {A: {hand: 6}, B: {hand: 8}}

  - name: An effect changes the refill
    rules: [DRAW-1]
    cards: [{name: Satchel, type: artifact, text: "During your “draw cards” step, refill your hand to 2 additional cards."}]
    A: {artifacts: [Satchel]}
    moves: [end turn]
    expect: {A: {hand: 8}}

  - name: Drawing from an empty deck reshuffles the discard pile
    rules: [DRAW-2]
    A: {deck: [Cub], discard: 4}
    moves: [resolve Draw 2 cards.]
    expect: {A: {hand: [Cub, Filler], deck: 3, discard: 0}, events: [draw Cub, shuffle, draw Filler]}

  - name: Discarding from an empty deck does not
    rules: [DRAW-2]
    A: {deck: [], discard: 4}
    moves: [resolve Discard the top card of your deck.]
    expect: {A: {deck: 0, discard: 4}}

  - name: Chains stop at 24
    rules: [CHAIN-1]
    A: {chains: 23}
    moves: [resolve Gain 3 chains.]
    expect: {A: {chains: 24}}

  - name: Each six chains begun cost a card of the refill, and no other draw
    rules: [CHAIN-2, CHAIN-3]
    A: {chains: 7}
    B: {chains: 6}
    moves:
      - {resolve: Draw 2 cards., expect: {A: {hand: 2, chains: 7}}}
      - end turn
      - end turn
    expect: {A: {hand: 4, chains: 6}, B: {hand: 5, chains: 5}}

  - name: A chain is shed only if it withheld a card
    rules: [CHAIN-3]
    A: {chains: 2, hand: 6}
    B: {chains: 2, hand: 5}
    moves: [end turn, end turn]
    expect: {A: {chains: 2}, B: {hand: 5, chains: 1}}

  - name: Your opponent's turn does not end during your own
    rules: [TURN-3]
    moves: [resolve Your opponent's turn ends.]
    expect: {active: A}
