format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
scenarios:
  - name: Immunity comes before the ward, and the ward before armor
    rules: [DMG-1]
    B: {battleline: [{card: Crab, warded: true}]}
    moves:
      - {resolve: Deal 3D to a creature., expect: {Crab: {warded: false, armor: 2, damage: 0}}}
      - {resolve: Deal 1D to a creature., expect: {Crab: {armor: 1, damage: 0}}}
      - {resolve: Deal 3D to a creature., expect: {Crab: {armor: 0, damage: 2}}}
      - {end turn: true, expect: {Crab: {armor: 2, damage: 2}}}
      - resolve: Ward a creature. For the remainder of the turn, each creature cannot be dealt damage.
      - {resolve: Deal 3D to a creature., expect: {Crab: {warded: true, armor: 2, damage: 2}}}

  - name: Redirected damage has passed armor, and meets no more
    rules: [DMG-1]
    cards:
      - {name: Shield Kin, power: 8, armor: 3, text: "Damage dealt to Shield Kin’s neighbors is dealt to Shield Kin instead."}
    B: {battleline: [Crab, Shield Kin]}
    moves: [{resolve: Deal 5D to a creature., choose: Crab}]
    expect: {Crab: {damage: 0, armor: 0}, Shield Kin: {damage: 3, armor: 3}}

  - name: Damage stays, and destroys once it reaches power
    rules: [DMG-2]
    B: {battleline: [Oaf]}
    moves:
      - resolve: Deal 2D to a creature.
      - {end turn: true, expect: {Oaf: {damage: 2, power: 3}}}
      - resolve: Deal 1D to a damaged creature.
    expect: {Oaf: {zone: discard}}

  - name: A creature with no power dies
    rules: [DMG-2, DMG-8]
    cards: [{name: Blight, type: artifact, text: "Each creature gets -2 power."}]
    A: {hand: [Blight]}
    B: {battleline: [Mite, Cub, Oaf]}
    moves: [play Blight]
    expect: {B: {battleline: [{card: Oaf, power: 1}]}, events: [{event: destroy, times: 2}]}

  - name: All of an ability's damage lands at once
    rules: [DMG-3]
    B: {battleline: [{card: Oaf, warded: true}]}
    moves: [resolve Deal 1D to a creature. Deal 2D to an enemy creature.]
    expect: {Oaf: {warded: false, damage: 0}}

  - name: Splash hits each neighbor of the target
    rules: [DMG-4]
    cards: [{name: Mortar, type: action, text: "Play: Deal 3D to a creature, with 1D splash."}]
    A: {hand: [Mortar]}
    B: {battleline: [Cub, Hulk, Oaf, Lout]}
    moves: [{play: Mortar, choose: Hulk}]
    expect:
      B: {battleline: [{damage: 1}, {damage: 3}, {damage: 1}, {damage: 0}]}
      events: [{event: damage, card: Hulk, other: Mortar}]

  - name: Armor adds up, and what is lost comes from the spent part
    rules: [DMG-5]
    cards: [{name: Plate, type: upgrade, text: "This creature gets +2 armor."}]
    B: {battleline: [{card: Crab, upgrades: [Plate]}]}
    moves:
      - {resolve: Deal 3D to a creature., expect: {Crab: {armor: 1}}}
      - resolve: Destroy an upgrade.
    expect: {Crab: {armor: 1, damage: 0}}

  - name: Total armor includes what is spent
    rules: [DMG-5]
    B: {battleline: [Crab, Cub]}
    moves:
      - {resolve: Deal 2D to a creature., choose: Crab}
      - resolve: Destroy each creature with armor.
    expect: {B: {battleline: [Cub]}}

  - name: Only a damaged creature is healed
    rules: [DMG-6]
    A: {battleline: [{card: Hulk, damage: 3}, Cub]}
    moves:
      - {resolve: Heal 2 damage from each creature. Draw a card for each creature healed this way., expect: {A: {hand: 1}}}
      - {resolve: Fully heal a creature., choose: {pick: Hulk, from: [Hulk, Cub]}}
    expect: {Hulk: {damage: 0}}

  - name: Moved damage passes ward and armor
    rules: [DMG-6]
    A: {battleline: [{card: Hulk, damage: 3}]}
    B: {battleline: [{card: Crab, warded: true}]}
    moves: [resolve Move 2 damage from a friendly creature to an enemy creature.]
    expect: {Hulk: {damage: 1}, Crab: {damage: 2, warded: true, armor: 2}}

  - name: A creature answers damage only if it takes some and lives
    rules: [DMG-7]
    cards: [{name: Pinata, power: 3, armor: 1, text: "After Pinata is dealt damage, gain 1A."}]
    A: {battleline: [Pinata]}
    moves:
      - {resolve: Deal 1D to a creature., expect: {A: {amber: 0}}}
      - {resolve: Deal 1D to a creature., expect: {A: {amber: 1}}}
      - {resolve: Deal 5D to a creature., expect: {A: {amber: 1, battleline: []}}}

  - name: Negative power deals no damage
    rules: [DMG-8]
    cards:
      - {name: Blight, type: artifact, text: "Each friendly creature gets -2 power."}
      - {name: Shade, power: 1, text: "Invulnerable."}
    A: {artifacts: [Blight], battleline: [Shade]}
    B: {battleline: [{card: Oaf, damage: 1}]}
    moves: [fight Shade]
    expect: {Oaf: {damage: 1}}

  - name: Damage is also dealt to each card that asks for it, but not passed along
    rules: [DMG-1, TEXT-21]
    cards: [{name: Sponge, power: 8, text: "Damage dealt to Sponge’s neighbors during fights is also dealt to Sponge."}]
    A: {battleline: [Oaf]}
    B: {battleline: [Sponge, Sponge, Wall, Sponge]}
    moves: [{fight: Oaf, choose: Wall}]
    expect: {B: {battleline: [{damage: 0}, {damage: 3}, {damage: 3}, {damage: 3}]}}

  - name: Additional damage enlarges the same hit, so one ward stops it all
    rules: [DMG-4]
    B: {battleline: [{card: Wall, warded: true}]}
    moves: [{resolve: "Deal 2D to a creature. If it is an enemy creature, deal an additional 3D to it."}]
    expect: {B: {battleline: [{card: Wall, damage: 0, warded: false}]}}
