# Version 1 of the format, as users have stored it. It must pass unchanged in every release.
format: keyforge-rules/scenarios
version: 1
notes: A tour of the format.
library: [cards.yaml]
vocabulary: {names: [Far Cousin], traits: [moonkin], houses: [Lunar]}
cards:
  - {name: Pawn, type: token creature, power: 2}
  - {name: Hulk, power: 6, armor: 1, text: "Taunt. Assault 1."}
  - {name: Sash, type: upgrade, text: "This creature gets +1 power."}
  - {name: Pump, type: artifact, text: "Action: Gain 2A.\nOmni: Draw a card."}
  - {name: Titan, half: bottom, power: 12}
  - {name: Titan, half: top}
  - {name: Omen, type: prophecy, text: "During your opponent’s turn, after your opponent archives a card, fulfill Omen."}
scenarios:
  - name: A position holds what was laid out
    rules: [INFO-1]
    notes: Nothing moves.
    active: B
    house: Lunar
    tide: A
    A:
      amber: 2
      chains: 3
      keys: [blue]
      houses: [Brobnar, Logos, Untamed]
      token: Pawn
      battleline:
        - {card: Hulk, as: big, damage: 1, amber: 2, counters: {power: 1}, upgrades: [{card: Sash, owner: B}]}
        - {card: Pawn, hidden: Spark, exhausted: true, stunned: true, enraged: true, warded: true}
        - {card: titan, half: titan2}
      artifacts: [{card: Pump, under: [Sash], grafted: [Moss Cub]}]
      references: [{card: Omen, activated: true}, Omen]
      hand: [{card: Spark, house: Dis, icons: [draw], copies: 2}]
      deck: [Sash, Filler]
      discard: [Hulk, Pump]
      archives: 1
      purged: [Sash]
    expect:
      active: B
      decider: B
      house: Lunar
      turn: 2
      step: main
      tide: A
      winner: none
      options: [raise tide, end turn]
      A:
        amber: 2
        chains: 3
        keys: 1
        key cost: 6
        houses: [Brobnar, Logos, Untamed]
        token: Pawn
        battleline: [big, {card: Pawn, token: true, hidden: Spark}, {power: 12}]
        artifacts: [{under: [Sash], grafted: 1}]
        references: [{activated: true}, {activated: false}]
        hand: [{houses: [Dis], icons: [amber, draw]}, Spark]
        deck: 2
        top of deck: [Sash]
        discard: [Pump, Hulk]
        top of discard: [Hulk]
        archives: [Filler]
        purged: [Sash]
      big:
        {zone: battleline, side: A, owner: A, controller: A, type: creature, power: 8, armor: 1, damage: 1, amber: 2}
      A's Hulk#1: {counters: {power: 1}, keywords: [taunt, assault 1], traits: [], upgrades: [{owner: B}]}
      Pawn: {exhausted: true, stunned: true, enraged: true, warded: true}
      seen by B:
        A: {hand: [unseen, unseen]}

  - name: Moves and their choices
    cards: [{name: Cub, power: 3}]
    A:
      battleline: [Moss Cub, Hulk, {card: Cub, stunned: true}]
      artifacts: [Pump, Pump]
      hand: [Pump, Sash, Spark, Cub]
      references: [Omen, Omen]
    B: {battleline: [Pawn, Hulk]}
    tide: neutral
    moves:
      - house: Brobnar
      - {reap: Moss Cub, illegal: true}
      - {fight: A's Hulk, choose: Pawn, illegal: true}
      - {attach: Sash, choose: {pick: A's Hulk, from: [Moss Cub, Hulk, Cub, Pawn], expect: {decider: A}}}
      - fight A's Hulk
      - {play: Cub, choose: left}
      - unstun Cub
      - action Pump#1
      - omni Pump#2
      - discard Pump
      - {activate: Omen#1, choose: Spark}
      - raise tide
      - resolve: Stun this creature.
        source: Cub#2
        expect: {Cub#2: {stunned: true}, can: [end turn], cannot: [raise tide]}
      - end turn
      - end turn
      - {reap: Moss Cub, choose: [yes]}
    expect:
      events: [{event: damage, card: Hulk, other: Hulk, player: B, amount: 7, cause: fight, times: 1}, reap]
      no events: [{event: choose house, player: A, detail: Logos}]

  - name: A game from its set-up
    start: setup
    seed: 4
    A: {deck: [{card: Spark, copies: 12}]}
    active: A
    choose: [yes, no]
    moves: [play Spark]
    expect: {A: {amber: 1, hand: 5}, turn: 1}
