format: keyforge-rules/scenarios
version: 1

cards:
  - name: Fair Trade
    type: action
    house: Ekwidon
    text: "Play: Swap control of a friendly creature and an enemy creature."
  - {name: Iron Collar, type: upgrade, house: Ekwidon, text: "This creature gets +2 power."}
  - {name: Bog Ox, house: Ekwidon, power: 6}
  - {name: Marsh Wren, house: Ekwidon, power: 2}
  - {name: Pond Skater, house: Ekwidon, power: 1}

scenarios:
  - name: Swapped creatures change controller, not owner
    rules: [SWAP-1]
    A: {hand: [Fair Trade], battleline: [Marsh Wren]}
    B: {battleline: [Bog Ox]}
    moves:
      - play: Fair Trade
        expect:
          Bog Ox: {controller: A, owner: B}
          Marsh Wren: {controller: B, owner: A}
      - reap: Marsh Wren
        illegal: true
      - fight: Bog Ox
    expect:
      A: {discard: [Marsh Wren, Fair Trade]}

  - name: Each takes the other's exact slot
    rules: [SWAP-2]
    A: {hand: [Fair Trade], battleline: [Pond Skater, Marsh Wren, Pond Skater]}
    B: {battleline: [Pond Skater, Pond Skater, Bog Ox, Pond Skater]}
    moves:
      - play: Fair Trade
        choose: [Marsh Wren, Bog Ox]
    expect:
      A: {battleline: [Pond Skater, Bog Ox, Pond Skater]}
      B: {battleline: [Pond Skater, Pond Skater, Marsh Wren, Pond Skater]}

  - name: Each keeps all that is on it
    rules: [SWAP-3]
    A:
      hand: [Fair Trade]
      battleline: [{card: Marsh Wren, exhausted: true, counters: {power: 1}, warded: true}]
    B:
      battleline: [{card: Bog Ox, damage: 3, amber: 2, upgrades: [Iron Collar]}]
    moves:
      - play: Fair Trade
    expect:
      Marsh Wren: {side: B, exhausted: true, power: 3, warded: true}
      Bog Ox: {side: A, damage: 3, amber: 2, power: 8}
      Iron Collar: {controller: B}

  - name: With no enemy creature, nothing is swapped
    rules: [SWAP-4]
    A: {hand: [Fair Trade], battleline: [Marsh Wren]}
    moves:
      - play: Fair Trade
    expect:
      A: {battleline: [Marsh Wren]}
      no events: [swap]

  - name: A plain swap trades slots within one battleline
    rules: [SWAP-4]
    A: {battleline: [Bog Ox, Marsh Wren, Pond Skater]}
    moves:
      - resolve: Swap the positions of two friendly creatures.
        choose: [Bog Ox, Pond Skater]
    expect:
      A: {battleline: [Pond Skater, Marsh Wren, Bog Ox]}

  - name: A deck and a discard pile are each turned over as they are swapped
    rules: [SWAP-4]
    A: {deck: [Bog Ox, Marsh Wren], discard: [Pond Skater, Iron Collar]}
    moves:
      - resolve: Swap your deck and your discard pile.
    expect:
      A: {deck: [Iron Collar, Pond Skater], top of discard: [Marsh Wren, Bog Ox]}
