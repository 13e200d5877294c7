format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
cards:
  - {name: Pump, type: artifact, text: "Action: Gain 2A."}
  - {name: Orb, type: artifact, house: Logos, text: "Omni: Gain 2A."}
scenarios:
  - name: Using needs a ready card, and exhausts it
    rules: [USE-1]
    A: {battleline: [{card: Cub, upgrades: [Sash]}, {card: Oaf, exhausted: true}], artifacts: [Pump, Urn]}
    moves:
      - expect: {options: [reap Cub, action Pump, end turn]}
      - reap Cub
      - action Pump
    expect: {options: [end turn], Cub: {exhausted: true}, Pump: {exhausted: true}}

  - name: One use resolves one action ability
    rules: [USE-1]
    cards: [{name: Fork, type: artifact, text: "Action: Gain 1A.\nAction: Draw a card."}]
    A: {artifacts: [Fork]}
    moves: [{action: Fork, choose: resolve Fork (2)}]
    expect: {A: {amber: 0, hand: 1}}

  - name: Omni ignores the active house, and Action does not
    rules: [USE-2]
    house: Dis
    A: {artifacts: [Pump, Orb]}
    expect: {options: [omni Orb, end turn]}

  - name: An action exhausts, resolves, and then counts as used
    rules: [USE-3]
    cards:
      - {name: Clerk, power: 1, text: "After a friendly artifact is used, draw a card."}
      - {name: Gauge, type: artifact, text: "Action: Gain 1A for each exhausted artifact."}
    A: {artifacts: [Gauge], battleline: [Clerk]}
    moves: [action Gauge]
    expect: {A: {amber: 1}, events: [gain, draw]}

  - name: A cost of using is paid first, and must be affordable
    rules: [USE-3]
    cards: [{name: Toller, power: 1, text: "Your opponent must pay you 2A in order to use an artifact."}]
    A: {amber: 1, artifacts: [Pump], battleline: [Cub]}
    B: {battleline: [Toller]}
    moves:
      - {action: Pump, illegal: true}
      - reap Cub
      - action Pump
    expect: {events: [pay, use Pump], A: {amber: 2}, B: {amber: 2}}

  - name: A reap gains 1, then opens one window
    rules: [USE-4]
    cards:
      - {name: Gleaner, power: 1, text: "After Reap: Draw 4 cards."}
      - {name: Silo, type: artifact, text: "After a creature reaps, gain 2A."}
    A: {battleline: [Gleaner], artifacts: [Silo]}
    moves:
      - reap: Gleaner
        choose:
          pick: resolve Silo
          from: [resolve Gleaner, resolve Silo]
          expect: {A: {amber: 1}, Gleaner: {exhausted: true}}
    expect: {A: {amber: 3, hand: 4}}

  - name: Ready and fight with no enemy leaves the creature ready
    rules: [USE-5]
    A: {battleline: [{card: Cub, exhausted: true}]}
    moves: [resolve Ready and fight with an exhausted friendly creature.]
    expect: {Cub: {exhausted: false}}

  - name: An ordered reap is a use
    rules: [USE-5]
    A: {battleline: [Cub]}
    moves: [resolve Reap with a friendly creature.]
    expect: {Cub: {exhausted: true}, events: [use Cub]}

  - name: A card used as if it were yours works for you, and stays theirs
    rules: [USE-6]
    B: {artifacts: [Pump]}
    moves: [resolve Use a ready enemy artifact as if it were yours.]
    expect: {A: {amber: 2}, B: {amber: 0}, Pump: {controller: B, exhausted: true}}

  - name: An allowance counts cards, so one that is readied can go again
    rules: [USE-7]
    house: Brobnar
    A: {battleline: [Sage, Sage]}
    moves:
      - resolve: You may use one non-Brobnar creature this turn.
      - reap Sage#1
      - resolve: Ready each creature.
    expect: {options: [reap Sage#1, end turn]}

  - name: Play or use grants one of the two
    rules: [USE-7]
    house: Brobnar
    A: {battleline: [Sage], hand: [Memo]}
    moves:
      - resolve: You may play or use one non-Brobnar card this turn.
      - play Memo
      - {reap: Sage, illegal: true}

  - name: Uses that need no allowance leave it
    rules: [USE-8]
    house: Brobnar
    A: {battleline: [Cub, Sage, Sage]}
    moves:
      - resolve: You may use one non-Mars creature this turn.
      - reap Cub
      - {resolve: Reap with a friendly Logos creature., choose: Sage#1}
    expect: {can: [reap Sage#2]}

  - name: Using a stunned creature only removes the stun
    rules: [STUN-1]
    A: {battleline: [{card: Cub, stunned: true}, {card: Oaf, stunned: true}]}
    B: {battleline: [Wall]}
    moves:
      - expect: {options: [unstun Cub, unstun Oaf, end turn]}
      - unstun Cub
      - {resolve: Fight with a friendly creature., choose: Oaf}
    expect:
      A: {amber: 0, battleline: [{stunned: false, exhausted: true}, {stunned: false, exhausted: true}]}
      events: [use Cub, use Oaf]
      no events: [fight, reap]

  - name: Its own omni lets a creature of another house shed its stun
    rules: [STUN-1]
    cards: [{name: Hermit, house: Logos, power: 1, text: "Omni: Gain 2A."}]
    house: Brobnar
    A: {battleline: [{card: Hermit, stunned: true}, {card: Sage, stunned: true}]}
    expect: {options: [unstun Hermit, end turn]}

  - name: A stunned creature hits back, and unstunning does not exhaust it
    rules: [STUN-2]
    A: {battleline: [Lout]}
    B: {battleline: [{card: Hulk, stunned: true}]}
    moves: [fight Lout, resolve Unstun a creature.]
    expect: {Lout: {zone: discard}, Hulk: {stunned: false, exhausted: false}}

  - name: An enraged creature must fight, which calms it
    rules: [RAGE-1]
    A: {battleline: [{card: Hulk, enraged: true}]}
    B: {battleline: [Mite]}
    moves: [{reap: Hulk, illegal: true}, fight Hulk]
    expect: {Hulk: {enraged: false}}

  - name: With nobody to fight it may reap, and stays enraged
    rules: [RAGE-1]
    A: {battleline: [{card: Hulk, enraged: true}]}
    moves: [reap Hulk]
    expect: {Hulk: {enraged: true}, A: {amber: 1}}

  - name: An effect can have an enraged creature reap
    rules: [RAGE-1]
    A: {battleline: [{card: Hulk, enraged: true}]}
    B: {battleline: [Mite]}
    moves: [resolve Reap with a friendly creature.]
    expect: {Hulk: {enraged: true}, A: {amber: 1}}

  - name: A ward stops damage, destruction or leaving play, once
    rules: [WARD-1]
    B: {battleline: [{card: Cub, warded: true, copies: 3}]}
    moves:
      - {resolve: Deal 9D to a creature., choose: Cub#1}
      - {resolve: Destroy a creature., choose: Cub#2}
      - {resolve: Return a creature to its owner’s hand., choose: Cub#3}
    expect:
      B: {battleline: [{warded: false, damage: 0}, {warded: false}, {warded: false}]}
      no events: [destroy]

  - name: A ward that comes after the tag is too late
    rules: [WARD-2]
    cards: [{name: Nanny, power: 1, text: "Destroyed: Ward each friendly creature."}]
    B: {battleline: [Nanny, Cub]}
    moves: [resolve Destroy each creature.]
    expect: {B: {battleline: []}, events: [ward Cub]}

  - name: A second ward adds nothing, but power counters stack
    rules: [STATUS-1]
    B: {battleline: [{card: Oaf, warded: true, counters: {power: 1, doom: 1}}]}
    moves:
      - {resolve: Ward a creature., choose: Oaf}
      - resolve: Give an enemy creature two +1 power counters.
      - resolve: Deal 1D to a creature.
    expect: {Oaf: {warded: false, power: 6, counters: {power: 3, doom: 1}}}
