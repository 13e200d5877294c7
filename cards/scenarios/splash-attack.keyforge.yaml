format: keyforge-rules/scenarios
version: 1

cards:
  - {name: Flail Swinger, house: Brobnar, power: 4, text: "Splash Attack (2)."}
  - {name: Long Chain, type: upgrade, house: Brobnar, text: "This creature gains splash-attack 1."}
  - {name: Bog Ox, house: Ekwidon, power: 6}
  - {name: Marsh Wren, house: Ekwidon, power: 2}

scenarios:
  - name: Splash-attack hits both neighbors of the defender, and nobody else
    rules: [SPLASH-1, KW-SPLASH]
    A: {battleline: [Flail Swinger]}
    B: {battleline: [Bog Ox, Marsh Wren, Bog Ox, Bog Ox]}
    moves:
      - fight: Flail Swinger
        choose: Marsh Wren
    expect:
      B:
        battleline: [{damage: 2}, {damage: 2}, {damage: 0}]
      Flail Swinger: {damage: 2}

  - name: A defender's splash-attack does nothing
    rules: [SPLASH-1]
    A: {battleline: [Marsh Wren, Bog Ox]}
    B: {battleline: [Flail Swinger]}
    moves:
      - fight: Bog Ox
    expect:
      Marsh Wren: {damage: 0}

  - name: Splash lands with the fight's damage, while a dying neighbor still helps the defender
    rules: [SPLASH-2]
    cards:
      - {name: Drum Sprite, house: Ekwidon, power: 1, text: "Each of Drum Sprite’s neighbors gets +2 power."}
    A: {battleline: [Flail Swinger]}
    B: {battleline: [Drum Sprite, Marsh Wren]}
    moves:
      - fight: Flail Swinger
        choose: Marsh Wren
    expect:
      A: {discard: [Flail Swinger]}
      B: {discard: [Drum Sprite, Marsh Wren]}

  - name: Splash lands although the attacker dies
    rules: [SPLASH-2]
    A: {battleline: [Flail Swinger]}
    B: {battleline: [Bog Ox, Marsh Wren]}
    moves:
      - fight: Flail Swinger
        choose: Bog Ox
    expect:
      A: {battleline: []}
      B:
        battleline: [{card: Bog Ox, damage: 4}]

  - name: What splash destroys is destroyed in the fight
    rules: [SPLASH-3]
    cards:
      - name: Trophy Taker
        house: Brobnar
        power: 5
        text: Splash-attack 2. After an enemy creature is destroyed fighting Trophy Taker, gain 1A.
    A: {battleline: [Trophy Taker]}
    B: {battleline: [Marsh Wren, Marsh Wren, Marsh Wren]}
    moves:
      - fight: Trophy Taker
        choose: Marsh Wren#2
    expect:
      A: {amber: 3}
      B: {battleline: []}

  - name: Instances of splash-attack add up
    rules: [SPLASH-4]
    A:
      battleline: [{card: Flail Swinger, upgrades: [Long Chain, Long Chain]}]
    B: {battleline: [Bog Ox, Marsh Wren]}
    moves:
      - fight: Flail Swinger
        choose: Marsh Wren
    expect:
      Flail Swinger: {keywords: [splash-attack 4]}
      Bog Ox: {damage: 4}
