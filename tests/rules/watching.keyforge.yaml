format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
scenarios:
  - name: A trigger on a counter resolves for each, and one on one or more only once
    rules: [TEXT-4]
    cards:
      - {name: Tallyman, power: 1, text: "After a +1 power counter is placed on a creature, gain 1A."}
      - {name: Onlooker, power: 1, text: "After one or more doom counters are placed on Cub, gain 1A."}
    A: {battleline: [Tallyman, Onlooker, Cub]}
    moves:
      - {resolve: Give Cub three +1 power counters., expect: {A: {amber: 3}}}
      - {resolve: Put 3 doom counters on Cub., expect: {A: {amber: 4}}}
      - resolve Remove a +1 power counter from Cub.
    expect: {A: {amber: 4}}

  - name: A flip can be watched
    rules: [FLIP-1]
    cards: [{name: Onlooker, power: 1, text: "After a creature is flipped, ward it."}]
    A: {token: Pawn, battleline: [Onlooker, Cub]}
    moves: [resolve Flip Cub.]
    expect: {Pawn: {warded: true}}

  - name: Each creature of an exchange changes control
    rules: [SWAP-1]
    cards: [{name: Onlooker, type: artifact, text: "After you take control of a creature, stun it."}]
    A: {battleline: [Cub], artifacts: [Onlooker]}
    B: {battleline: [Hulk]}
    moves: [resolve Swap control of a friendly creature and an enemy creature.]
    expect: {Hulk: {stunned: true}, Cub: {stunned: false}}

  - name: A creature whose reap is replaced is used, and gains nothing
    rules: [TEXT-16]
    cards:
      - {name: Scarecrow, type: artifact, text: "When an enemy creature would reap, enrage it instead."}
      - {name: Picker, house: Brobnar, power: 2, text: "After Reap: Gain 4A."}
    A: {battleline: [Picker]}
    B: {artifacts: [Scarecrow]}
    moves: [reap Picker]
    expect: {A: {amber: 0}, Picker: {enraged: true, exhausted: true}}

  - name: A replaced fight deals no damage
    rules: [TEXT-16]
    cards: [{name: Sidler, power: 1, text: "When a creature would fight Sidler, stun it instead."}]
    A: {battleline: [Hulk]}
    B: {battleline: [Sidler]}
    moves: [fight Hulk]
    expect: {Hulk: {stunned: true, damage: 0}, Sidler: {damage: 0}}

  - name: A replaced exalting places no æmber
    rules: [TEXT-16]
    cards: [{name: Modesty, type: artifact, text: "When a creature would be exalted, ward it instead."}]
    A: {battleline: [Cub], artifacts: [Modesty]}
    moves: [resolve Exalt a creature.]
    expect: {Cub: {amber: 0, warded: true}}

  - name: Printed power leaves out counters
    rules: [CONST-2]
    A: {battleline: [{card: Cub, counters: {power: 3}}, Hulk]}
    moves:
      - resolve Choose a creature with power higher than its printed power. Gain A equal to its printed power.
    expect: {A: {amber: 2}}

  - name: A card can allow its own play from hand
    rules: [TEXT-5]
    cards:
      - name: Stray
        house: Logos
        power: 1
        text: While you are overwhelmed, you may play Stray as if it belonged to the active house.
    house: Brobnar
    A: {hand: [Stray]}
    B: {battleline: [Cub]}
    moves: [play Stray]
    expect: {A: {battleline: [Stray]}}

  - name: What you play can enter play ready
    rules: [TEXT-1]
    cards: [{name: Reveille, type: artifact, text: Creatures you play enter play ready.}]
    A: {hand: [Cub], artifacts: [Reveille]}
    moves: [play Cub]
    expect: {Cub: {exhausted: false}}
