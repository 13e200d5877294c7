format: keyforge-rules/scenarios
version: 2
library: [cards.yaml]
scenarios:
  - name: An allowance adds its play to the first turn's one
    rules: [SETUP-5]
    cards: [{name: Pass, type: action, text: "Play: You may play a non-Brobnar card this turn."}]
    start: first turn
    A: {hand: [Pass, Sage, Memo, Cub]}
    moves: [play Pass, {play: Cub, illegal: true}, play Sage, {play: Memo, illegal: true}, {discard: Cub, illegal: true}]

  - name: An open permission lifts the first turn's cap on plays, and leaves its own limit
    rules: [SETUP-5]
    cards:
      - name: Open Gate
        type: action
        text: "Play: This turn, you may play cards from any house. You cannot play more than 3 cards this turn."
    start: first turn
    A: {hand: [Open Gate, Sage, Cub, Oaf]}
    moves: [play Open Gate, {discard: Oaf, illegal: true}, play Sage, play Cub, {play: Oaf, illegal: true}]

  - name: A play from the deck is outside the first turn's cap
    rules: [SETUP-5]
    cards: [{name: Dig, type: action, text: "Play: Play the top card of your deck."}]
    start: first turn
    A: {hand: [Dig], deck: [Sage]}
    moves: [play Dig]
    expect: {A: {battleline: [Sage]}}

  - name: A play from the discard pile leaves the first turn's one
    rules: [SETUP-5]
    cards: [{name: Spade, type: artifact, text: "You may play creatures from your discard pile."}]
    start: first turn
    house: Brobnar
    A: {artifacts: [Spade], hand: [Oaf], discard: [Cub]}
    moves: [play Cub, discard Oaf]
    expect: {A: {battleline: [Cub], discard: [Oaf]}}

  - name: A play that was legal anyway spends an allowance
    rules: [PLAY-7]
    cards: [{name: Pass, type: action, text: "Play: You may play one creature this turn."}]
    A: {hand: [Pass, Cub, Sage]}
    moves: [play Pass, {expect: {can: [play Sage]}}, play Cub, {play: Sage, illegal: true}]

  - name: So does a play that an ability orders, from any zone
    rules: [PLAY-7]
    cards:
      - {name: Pass, type: action, text: "Play: You may play a non-Brobnar card this turn."}
      - {name: Dig, type: action, text: "Play: Play the top card of your deck."}
    A: {hand: [Pass, Dig, Memo], deck: [Sage]}
    moves: [play Pass, play Dig, {play: Memo, illegal: true}]

  - name: One play spends one allowance, and the active player picks which
    rules: [PLAY-7]
    cards:
      - {name: Pass, type: action, text: "Play: You may play a non-Brobnar card this turn."}
      - {name: Warrant, type: action, text: "Play: You may play a non-Brobnar creature this turn."}
    A: {hand: [Pass, Warrant, Sage, Memo]}
    moves: [play Pass, play Warrant, {play: Sage, choose: [option 2]}, play Memo]
    expect: {A: {hand: []}}

  - name: A creature that can be an upgrade is played where only upgrades may be
    rules: [PLAY-8]
    cards:
      - &limpet {name: Limpet, house: Logos, power: 1, text: 'Limpet may be played as an upgrade instead of a creature, with the text: "This creature gets +2 power."'}
      - {name: Pass, type: action, text: "Play: You may play a non-Brobnar upgrade this turn."}
    A: {hand: [Pass, Limpet], battleline: [Oaf]}
    moves: [play Pass, {expect: {options: [attach Limpet, reap Oaf, end turn]}}, attach Limpet]
    expect: {Oaf: {power: 5}}

  - name: An ability that plays an upgrade can play such a creature, as an upgrade
    rules: [PLAY-8]
    cards: [*limpet]
    A: {discard: [Limpet], battleline: [Oaf]}
    moves: [resolve Play an upgrade from your discard pile.]
    expect: {Oaf: {power: 5}}

  - name: Out of play it is only a creature
    rules: [PLAY-8]
    cards: [*limpet]
    A: {discard: [Limpet]}
    moves: [resolve Return an upgrade from your discard pile to your hand.]
    expect: {nothing else changed: true}

  - name: An ability that plays a creature may play it either way
    rules: [PLAY-8]
    cards: [*limpet]
    A: {discard: [Limpet], battleline: [Oaf]}
    moves: [{resolve: Play a creature from your discard pile., choose: [{pick: attach, from: [play, attach]}]}]
    expect: {Oaf: {power: 5}}

  - name: A copy cannot be played once the copied name's six are spent
    rules: [SIX-1]
    cards: [{name: Mime, power: 0, text: "Mime enters play as a copy of another creature."}]
    A: {hand: [{card: Cub, copies: 6}, Mime]}
    moves: [play Cub#1, play Cub#2, play Cub#3, play Cub#4, play Cub#5, play Cub#6, play Mime]
    expect: {A: {hand: [Mime], battleline: 6}}

  - name: Uses that an ability orders count towards the six, and a resolved ability does not
    rules: [SIX-1]
    cards: [{name: Miner, power: 3, text: "After Reap: Gain 1A."}]
    A: {battleline: [Miner]}
    moves:
      - resolve: Resolve the reap effect of a friendly creature.
      - resolve: Ready and reap with a friendly creature 7 times.
    expect: {A: {amber: 13}, events: [{event: reap, times: 6}]}

  - name: A cost is paid before the card is exhausted, even to shed a stun
    rules: [USE-3]
    cards: [{name: Toll, type: artifact, text: "In order to use a creature, you must destroy a friendly ready creature."}]
    A: {battleline: [{card: Oaf, stunned: true}, Cub], artifacts: [Toll]}
    moves: [{unstun: Oaf, choose: [{pick: Cub, from: [Oaf, Cub]}]}]
    expect: {Oaf: {stunned: false, exhausted: true}, Cub: {zone: discard}}

  - name: A cost that removes the card ends the use
    rules: [USE-3]
    cards: [{name: Glutton, power: 5, text: "In order to use Glutton, you must destroy a friendly creature."}]
    A: {battleline: [Glutton]}
    moves: [reap Glutton]
    expect: {A: {amber: 0, discard: [Glutton]}, no events: [use, reap]}

  - name: '"Can only fight" binds the active house too, with nothing to fight'
    rules: [USE-9]
    cards:
      - &horn {name: War Horn, type: action, text: "Play: This turn, each friendly creature can be used as if they were in the active house, but can only fight."}
    A: {hand: [War Horn], battleline: [Oaf, Sage]}
    moves: [play War Horn]
    expect: {options: [end turn]}

  - name: It binds a use that an ability orders
    rules: [USE-9]
    cards: [*horn]
    A: {hand: [War Horn], battleline: [Oaf]}
    moves: [play War Horn, resolve Reap with a friendly creature.]
    expect: {A: {amber: 0}, Oaf: {exhausted: false}}
