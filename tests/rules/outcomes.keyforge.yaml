# Effects that ask about damage which has yet to land, and replacements that meet their own result.
format: keyforge-rules/scenarios
version: 2
library: [cards.yaml]
cards:
  - {name: Martyr, power: 4, text: "If a friendly creature would be destroyed, you may destroy Martyr instead. If you do, draw a card."}
  - {name: Shield, power: 3, text: "If a friendly creature would be destroyed, instead fully heal it and deal 3D to Shield."}
scenarios:
  - name: Damage that is measured by earlier damage waits for it
    rules: [DMG-3, TEXT-15]
    B: {battleline: [Hulk, Crab, Wall]}
    moves:
      - resolve: Deal 3D to a creature. Deal 1D to its neighbors for each damage dealt this way.
        choose: Crab
    expect: {Hulk: {damage: 1}, Wall: {damage: 1}}
  - name: Damage to the creatures damaged this way waits too
    rules: [DMG-3, TEXT-15]
    B: {battleline: [Hulk, Crab]}
    moves: [resolve Deal 1D to each creature. Deal 3D to each creature damaged this way.]
    expect: {Hulk: {damage: 4}, Crab: {damage: 0}}
  - name: A gain between two lots of damage sees the first
    rules: [DMG-3]
    A: {battleline: [Wall]}
    B: {battleline: [Hulk]}
    moves:
      - resolve Deal 2D to an enemy creature. Gain 1A for each damage dealt this way. Deal 1D to a friendly creature.
    expect: {A: {amber: 2}}
  - name: A count of the damaged between two lots of damage sees the first
    rules: [DMG-3]
    A: {battleline: [Wall]}
    B: {battleline: [Hulk]}
    moves:
      - resolve Deal 2D to an enemy creature. Gain 1A for each damaged creature. Deal 1D to a friendly creature.
    expect: {A: {amber: 1}}
  - name: A ward that is given after damage does not stop it
    rules: [DMG-3, TEXT-2]
    A: {battleline: [Wall]}
    B: {battleline: [Hulk]}
    moves: [resolve Deal 2D to a friendly creature and ward it. Deal 1D to an enemy creature.]
    expect: {Wall: {damage: 2, warded: true}}
  - name: The damage of whichever branch was taken is counted
    rules: [TEXT-15]
    B: {battleline: [Hulk]}
    moves:
      - resolve Deal 2D to a creature. If you are haunted, deal 4D instead. Gain 1A for each damage dealt this way.
    expect: {A: {amber: 2}}
  - name: A replacement of destruction is not offered for its own result
    rules: [TEXT-21, DEST-4]
    A: {battleline: [Martyr, Hulk]}
    moves:
      - {resolve: Destroy each creature with power 6., choose: "yes"}
    expect: {A: {battleline: [Hulk], hand: 1}}
  - name: Nor does it apply to a destruction by the damage that it deals
    rules: [TEXT-21, DEST-4]
    A: {battleline: [Shield, Hulk]}
    moves: [resolve Destroy each creature with power 6.]
    expect: {A: {battleline: [Hulk], discard: [Shield]}}
  - name: A card that is destroyed in place of its own destruction is destroyed
    rules: [TEXT-21, DEST-4]
    A: {battleline: [Martyr]}
    moves:
      - {resolve: Destroy each creature., choose: "yes"}
    expect: {A: {discard: [Martyr], hand: 1}}
  - name: New damage in place of damage must get past armor
    rules: [DMG-1, TEXT-16]
    cards: [{name: Thorn, power: 3, text: "If Thorn would be dealt damage, prevent that damage and deal 3D to each enemy creature."}]
    A: {battleline: [Thorn]}
    B: {battleline: [Crab]}
    moves: [resolve Deal 1D to a friendly creature.]
    expect: {Thorn: {damage: 0}, Crab: {damage: 1}}
  - name: Each creature that deals damage at once is a source of it, and the victim is dealt it once
    rules: [DMG-3, DMG-4]
    cards:
      - {name: Hex, power: 9, text: "After Hex is dealt damage by an enemy creature, stun that creature.\nAfter Hex is dealt damage, gain 1A."}
    A: {battleline: [Oaf, Hulk]}
    B: {battleline: [Hex]}
    moves: [resolve Each friendly creature deals 1D to an enemy creature.]
    expect: {Oaf: {stunned: true}, Hulk: {stunned: true}, B: {amber: 1}, Hex: {damage: 2}}
  - name: A destroyed card stays if its leaving play is replaced
    rules: [TEXT-16, DEST-4]
    cards:
      - {name: Guard, power: 4, text: "If a friendly creature would leave play, destroy Guard instead.\nDestroyed: Gain 1A."}
    A: {battleline: [Guard, Hulk]}
    moves: [resolve Destroy each creature with power 6.]
    expect: {A: {battleline: [Hulk], discard: [Guard], amber: 1}}
  - name: Unless the replacement destroys that very card
    rules: [TEXT-21, DEST-4]
    cards: [{name: Guard, power: 4, text: "If a friendly creature would leave play, destroy Guard instead."}]
    A: {battleline: [Guard]}
    moves: [resolve Destroy each creature.]
    expect: {A: {discard: [Guard]}}
  - name: Splash-attack ignores armor too
    rules: [SPLASH-2, DMG-1]
    cards: [{name: Ram, power: 4, text: "Splash-attack 2.\nWhile Ram is attacking, ignore armor."}]
    A: {battleline: [Ram]}
    B: {battleline: [Cub, Crab]}
    moves: [{fight: Ram, choose: Cub}]
    expect: {Crab: {damage: 2}}
