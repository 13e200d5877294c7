format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
scenarios:
  - name: A card enters play, then resolves its icons, then its ability
    rules: [PLAY-1]
    cards: [{name: Crier, power: 2, amber: 1, text: "Play: Draw a card."}]
    A: {hand: [Crier]}
    moves: [play Crier]
    expect: {events: [enter play Crier, gain, ability Crier, draw]}

  - name: An action reaches the discard pile only after its text
    rules: [PLAY-1]
    cards: [{name: Tally, type: action, text: "Play: Gain 1A for each card in your discard pile."}]
    A: {hand: [Tally], discard: 2}
    moves: [play Tally]
    expect: {A: {amber: 2, discard: 3, top of discard: Tally}}

  - name: A restriction keeps a card in hand
    rules: [PLAY-1]
    cards: [{name: Bailiff, power: 2, text: "Your opponent cannot play artifacts."}]
    A: {hand: [Urn]}
    B: {battleline: [Bailiff]}
    moves: [{play: Urn, illegal: true}]
    expect: {can: [discard Urn]}

  - name: Creatures and artifacts arrive exhausted, a creature on either flank
    rules: [PLAY-2]
    A: {hand: [Cub, Urn], battleline: [Oaf, Lout]}
    moves:
      - {play: Cub, choose: {pick: left, from: [left, right]}}
      - play Urn
    expect:
      A: {battleline: [{card: Cub, exhausted: true}, Oaf, Lout], artifacts: [{card: Urn, exhausted: true}]}

  - name: An upgrade on an enemy creature is its player's, but its granted text is the host's
    rules: [PLAY-3, TEXT-6]
    cards: [{name: Tip Cup, type: upgrade, text: 'This creature gains, "After Reap: Gain 2A."'}]
    A: {hand: [Tip Cup], battleline: [Cub]}
    B: {battleline: [Oaf]}
    moves:
      - {play: Tip Cup, choose: {pick: Oaf, from: [Cub, Oaf]}}
      - end turn
      - reap Oaf
    expect: {Tip Cup: {controller: A}, B: {amber: 3}, A: {amber: 0}}

  - name: An upgrade needs a creature
    rules: [PLAY-3]
    A: {hand: [Sash]}
    moves: [{play: Sash, illegal: true}]

  - name: Putting into play enters play and is no play
    rules: [PLAY-4]
    cards:
      - {name: Crier, power: 2, amber: 1, text: "Play: Gain 3A."}
      - {name: Knocker, type: artifact, text: "After a creature enters play, draw a card."}
      - {name: Bailiff, power: 2, text: "Your opponent cannot play creatures."}
    A: {hand: [Crier], artifacts: [Knocker]}
    B: {battleline: [Bailiff]}
    moves: [resolve Put a creature from your hand into play.]
    expect: {A: {amber: 0, hand: [Filler], battleline: [Crier]}, no events: [play]}

  - name: An entry modifier covers its own card
    rules: [PLAY-5]
    cards: [{name: Whip Hand, power: 2, text: "Friendly creatures enter play ready."}]
    A: {hand: [Whip Hand, Cub]}
    moves: [play Whip Hand, play Cub]
    expect: {Whip Hand: {exhausted: false}, Cub: {exhausted: false}}

  - name: An ability plays and uses cards of any house
    rules: [PLAY-6]
    house: Brobnar
    A: {deck: [Memo], battleline: [Sage]}
    moves: [resolve Play the top card of your deck. Reap with a friendly creature.]
    expect: {A: {amber: 1, discard: [Memo]}, events: [play Memo]}

  - name: An ability's play still obeys a ban
    rules: [PLAY-6]
    cards: [{name: Bailiff, power: 2, text: "Your opponent cannot play creatures."}]
    A: {deck: [Cub]}
    B: {battleline: [Bailiff]}
    moves: [resolve Play the top card of your deck.]
    expect: {A: {deck: [Cub], battleline: []}}

  - name: An allowance covers one play
    rules: [PLAY-7]
    house: Brobnar
    A: {hand: [Sage, Memo]}
    moves:
      - resolve: You may play a non-Brobnar card this turn.
      - play Sage
      - {play: Memo, illegal: true}

  - name: A play that was legal anyway uses the allowance up
    rules: [PLAY-7]
    house: Brobnar
    A: {hand: [Sage, Cub]}
    moves:
      - {resolve: You may play a non-Mars card this turn., expect: {can: [play Sage]}}
      - play Cub
      - {play: Sage, illegal: true}

  - name: A creature that can be an upgrade gets round a ban on creatures
    rules: [PLAY-8]
    cards:
      - name: Leech
        power: 1
        text: 'Leech may be played as an upgrade instead of a creature, with the text: "This creature gets +2 power."'
      - {name: Bailiff, power: 2, text: "Your opponent cannot play creatures."}
    A: {hand: [Leech], battleline: [Cub]}
    B: {battleline: [Bailiff]}
    moves:
      - expect: {Leech: {type: creature}, options: [attach Leech, discard Leech, reap Cub, fight Cub, end turn]}
      - {attach: Leech, choose: Cub}
    expect: {Cub: {power: 4}, Leech: {type: upgrade}}

  - name: A card killed by its own icon resolves the other icons, but not its ability
    rules: [ICON-1]
    cards: [{name: Crier, power: 1, text: "Play: Gain 3A."}]
    A: {hand: [{card: Crier, icons: [damage, amber]}]}
    moves: [play Crier]
    expect: {A: {amber: 1, discard: [Crier]}, events: [destroy Crier, gain]}

  - name: Each kind of icon does its work
    rules: [ICON-2]
    A:
      battleline: [Oaf]
      hand: [{card: Dud, icons: [amber, capture, damage, draw, discard, power]}, Memo]
    B: {amber: 2, battleline: [Lout]}
    moves:
      - {play: Dud, choose: [Oaf, {pick: Lout, from: [Oaf, Lout]}, Memo, {pick: Oaf, from: [Oaf, Lout]}]}
    expect:
      A: {amber: 1, hand: [Filler], discard: [Dud, Memo]}
      B: {amber: 1}
      Oaf: {amber: 1, power: 4}
      Lout: {damage: 1}

  - name: A house icon gives a second house, and does not resolve
    rules: [ICON-3]
    house: Logos
    A: {hand: [{card: Cub, icons: [Logos]}]}
    moves: [play Cub]
    expect: {Cub: {zone: battleline, houses: [Brobnar, Logos]}, no events: [resolve icon]}

  - name: Icons that resolve an additional time do so one by one
    rules: [ICON-4]
    cards: [{name: Tip, type: action, amber: 1}]
    A: {hand: [{card: Tip, icons: [draw]}]}
    moves:
      - resolve: The next time you play an action card this turn, resolve each of its bonus icons an additional time.
      - play Tip
    expect: {A: {amber: 2, hand: 2}, events: [gain, gain, draw, draw]}

  - name: Enhance does nothing in a game
    rules: [ICON-5]
    cards: [{name: Gilder, power: 2, text: "Enhance AR."}]
    A: {hand: [Gilder]}
    moves: [play Gilder]
    expect: {A: {amber: 0, hand: 0}, Gilder: {icons: []}}

  - name: Cards are discarded singly from the hand, in the player's order
    rules: [DISC-1]
    cards: [{name: Husk, power: 1, text: "Scrap: Gain 1A for each card in your hand."}]
    A: {hand: [Husk, Oaf, Lout]}
    moves: [{resolve: Discard your hand., choose: [Oaf, Husk]}]
    expect: {A: {amber: 1, hand: [], top of discard: [Lout, Husk, Oaf]}}

  - name: Discarding the hand catches cards drawn meanwhile
    rules: [DISC-1]
    cards: [{name: Husk, power: 1, text: "Scrap: Draw a card."}]
    A: {hand: [Husk]}
    moves: [resolve Discard your hand.]
    expect: {A: {hand: [], discard: [Husk, Filler]}}

  - name: The active player picks who discards first
    rules: [DISC-1]
    cards: [{name: Husk, power: 1, text: "Scrap: Gain 1A for each card in your opponent’s discard pile."}]
    A: {hand: [Husk]}
    B: {hand: [Oaf]}
    moves: [{resolve: Each player discards their hand., choose: B}]
    expect: {A: {amber: 1}, events: [discard Oaf, discard Husk]}

  - name: Scrap resolves only from the active player's hand
    rules: [SCRAP-1]
    cards: [{name: Husk, power: 1, text: "Scrap: Gain 1A."}]
    A: {hand: [{card: Husk, as: held}, Husk], deck: [Husk]}
    B: {hand: [Husk]}
    moves:
      - {discard: held, expect: {A: {amber: 1}}}
      - {resolve: Discard a card., expect: {A: {amber: 2}}}
      - resolve: Discard the top card of your deck. Your opponent discards a random card from their hand.
    expect: {A: {amber: 2, discard: 3}, B: {amber: 0, discard: 1}}

  - name: Plays and uses of one name stop at six
    rules: [SIX-1]
    A: {battleline: [{card: Cub, copies: 5}, Oaf], hand: [Cub, Cub]}
    moves: [reap Cub#1, reap Cub#2, reap Cub#3, reap Cub#4, play Cub#6, reap Cub#5]
    expect: {can: [reap Oaf, discard Cub], cannot: [play Cub]}

  - name: Tokens share one count
    rules: [SIX-1]
    A: {battleline: [{card: Pawn, copies: 7}]}
    moves: [reap Pawn#1, reap Pawn#2, reap Pawn#3, reap Pawn#4, reap Pawn#5, reap Pawn#6]
    expect: {options: [end turn]}

  - name: An endless loop ends with its card discarded, not destroyed
    rules: [SIX-2]
    cards:
      - name: Treadmill
        power: 2
        text: "After Treadmill is readied, exhaust it.\nAfter Treadmill is exhausted, ready it.\nDestroyed: Gain 3A."
    A: {battleline: [Treadmill]}
    moves: [resolve Exhaust a creature.]
    expect: {A: {amber: 0, discard: [Treadmill]}, no events: [destroy]}

  - name: The active player orders a discarded hand
    rules: [DISC-1]
    A: {hand: [Cub, Oaf, Lout]}
    moves: [{resolve: Discard your hand., choose: [Lout, Cub]}]
    expect: {A: {top of discard: [Oaf, Cub, Lout]}}

  - name: A trigger on discarding with no zone named watches the hand
    rules: [DISC-1]
    cards: [{name: Ragman, power: 3, text: "After you discard a card, gain 1A."}]
    A: {battleline: [Ragman], hand: [Cub]}
    moves:
      - {resolve: Discard the top card of your deck., expect: {A: {amber: 0}}}
      - {discard: Cub, expect: {A: {amber: 1}}}

  - name: What replaces an action's play effect applies to an action with none
    rules: [TEXT-16]
    cards:
      - {name: Heckler, power: 3, text: "When your opponent plays an action card, instead of resolving its play effect, gain 2A."}
    A: {hand: [Dud]}
    B: {battleline: [Heckler]}
    moves: [play Dud]
    expect: {B: {amber: 2}}
