format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
cards:
  - {name: Bully, power: 4, text: "After Fight: Gain 5A."}
scenarios:
  - name: A fight needs an enemy creature
    rules: [FIGHT-1]
    A: {battleline: [Cub, Oaf]}
    moves: [{fight: Cub, illegal: true}]

  - name: The attacker is exhausted, and picks an enemy
    rules: [FIGHT-2]
    A: {battleline: [Hulk, Mite]}
    B: {battleline: [Cub, Oaf]}
    moves: [{fight: Hulk, choose: {pick: Oaf, from: [Cub, Oaf]}}]
    expect: {Hulk: {exhausted: true}, B: {battleline: [Cub]}}

  - name: Before Fight, assault and hazardous share a window, and all resolve
    rules: [FIGHT-3]
    cards:
      - {name: Lancer, power: 6, text: "Assault 2.\nBefore Fight: Gain 1A."}
      - {name: Burr, power: 2, text: "Hazardous 3."}
    A: {battleline: [Lancer]}
    B: {battleline: [Burr]}
    moves: [fight Lancer]
    expect: {Lancer: {damage: 3}, A: {amber: 1}, B: {battleline: []}}

  - name: A death before the fight skips it, but the creature has fought
    rules: [FIGHT-4]
    cards:
      - name: Lancer
        power: 6
        text: "Assault 2.\nAfter Fight: Gain 1A.\nAfter a creature is destroyed fighting Lancer, gain 2A."
      - {name: Gong, type: artifact, text: "After a friendly creature fights, draw a card."}
    A: {battleline: [Lancer], artifacts: [Gong]}
    B: {battleline: [Cub]}
    moves: [fight Lancer]
    expect: {Lancer: {damage: 0}, A: {amber: 0, hand: 1}, B: {battleline: []}}

  - name: Both creatures deal their power at once
    rules: [FIGHT-5, FIGHT-6]
    A: {battleline: [{card: Lout, damage: 1}]}
    B: {battleline: [Oaf]}
    moves: [fight Lout]
    expect: {A: {discard: [Lout]}, B: {discard: [Oaf]}, events: [damage, damage, destroy, destroy]}

  - name: Destruction completes before After Fight
    rules: [FIGHT-6]
    cards: [{name: Martyr, power: 1, text: "Destroyed: Draw 4 cards."}]
    A: {battleline: [Bully]}
    B: {battleline: [Martyr]}
    moves: [fight Bully]
    expect: {events: [draw, leave play Martyr, gain]}

  - name: After Fight is for an attacker that survives
    rules: [FIGHT-7]
    A: {battleline: [Bully, Mite]}
    B: {battleline: [Wall, Bully]}
    moves:
      - {fight: A's Bully, choose: Wall}
      - {fight: Mite, choose: B's Bully}
    expect: {A: {amber: 0, battleline: []}, B: {amber: 0}}

  - name: A kill counts only for a creature that survives it
    rules: [FIGHT-8]
    cards: [{name: Hunter, power: 3, text: "After a creature is destroyed fighting Hunter, gain 1A."}]
    A: {battleline: [Hunter, Hunter]}
    B: {battleline: [Oaf, Mite]}
    moves:
      - {fight: Hunter#1, choose: Oaf, expect: {A: {amber: 0}}}
      - {fight: Hunter#2, expect: {A: {amber: 1}}}

  - name: An attacker that hazardous has destroyed deals no assault damage
    rules: [FIGHT-3]
    cards:
      - {name: Lancer, power: 2, text: "Assault 2."}
      - {name: Thorn, power: 5, text: "Hazardous 3."}
    A: {battleline: [Lancer]}
    B: {battleline: [Thorn]}
    moves: [{fight: Lancer, choose: resolve Thorn}]
    expect: {Lancer: {zone: discard}, Thorn: {damage: 0}}

  - name: A creature that was tagged before the fight still deals its damage
    rules: [FIGHT-4, DEST-1]
    cards: [{name: Diehard, power: 3, text: "Destroyed: Ready and fight with Diehard."}]
    A: {battleline: [Diehard]}
    B: {battleline: [Wall]}
    moves: [resolve Destroy a friendly creature.]
    expect: {Diehard: {zone: discard}, Wall: {damage: 3}}
