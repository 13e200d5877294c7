# Rulings from keyteki's public bug reports. The results are model-labelled, from the rules and each thread.
# These need the official cards, so test_rulings.py runs them.
format: keyforge-rules/scenarios
version: 1
scenarios:
  - name: R1 A token that dies is purged as a creature would be
    notes: https://github.com/keyteki/keyteki/issues/3490
    rules: [TOKEN-7]
    A: {artifacts: [annihilation-ritual], hand: [gateway-to-dis]}
    B:
      battleline: [{card: grunt, hidden: anger}, {card: grunt, hidden: troll}]
    moves: [play gateway-to-dis]
    expect:
      A: {chains: 3}
      B: {battleline: [], purged: [anger, troll], discard: []}

  - name: R2 A dead token still counts as having been one
    notes: https://github.com/keyteki/keyteki/issues/3503
    rules: [LEAVE-5]
    A:
      battleline: [{card: cadet, hidden: anger}, bumpsy]
      hand: [symposium]
    B: {battleline: [troll]}
    moves:
      - {play: symposium, choose: [cadet, fight, troll, yes, bumpsy, reap]}
    expect:
      A: {amber: 1, battleline: [{card: bumpsy, amber: 1}], discard: [anger, symposium]}
      B: {amber: 1, battleline: [{card: troll, damage: 1}]}

  - name: R3 The hidden card's text works only from the discard pile
    notes: https://github.com/keyteki/keyteki/issues/3943
    rules: [TOKEN-7]
    A: {battleline: [troll]}
    B:
      battleline: [{card: warrior, hidden: nirbor-flamewing}, bumpsy]
    moves:
      - fight: troll
        choose: warrior
        expect:
          B: {battleline: [bumpsy], discard: [nirbor-flamewing]}
      - {end turn: true, choose: [yes, bumpsy]}
    expect:
      B: {battleline: [{card: nirbor-flamewing, exhausted: false}], discard: [bumpsy]}

  - name: R4 The token's abilities go with its face
    notes: https://github.com/keyteki/keyteki/issues/3529
    rules: [FLIP-1]
    A:
      battleline: [{card: explorer, hidden: kaupe}]
      hand: [temporal-purge]
      houses: [Star Alliance, Unfathomable, Brobnar]
    moves:
      - play: temporal-purge
        expect:
          A: {amber: 1, battleline: [{card: kaupe, token: false}]}
      - end turn
      - end turn
      - house: Unfathomable
      - reap: kaupe
        expect:
          A: {amber: 2}
          no events: [look, ability, discard]

  - name: R5 Æmber on a card that flips into an action is lost
    notes: https://github.com/keyteki/keyteki/issues/3957
    rules: [FLIP-5, FLIP-6]
    A: {hand: [temporal-purge]}
    B:
      battleline: [{card: grunt, hidden: anger, amber: 2}]
    moves: [play temporal-purge]
    expect:
      A: {amber: 1}
      B: {amber: 0, battleline: [], discard: [anger]}

  - name: R6 Flipping tokens passes over a copy of one
    notes: https://github.com/keyteki/keyteki/issues/3280
    rules: [TOKEN-12]
    A:
      hand: [{card: mimic-gel, as: copy}, temporal-purge]
    B:
      battleline: [{card: grunt, hidden: troll}]
    moves: [play copy, end turn, end turn, play temporal-purge]
    expect:
      B: {battleline: [{card: troll, token: false}]}
      copy: {zone: battleline, power: 3, houses: [Logos], token: false}

  - name: R7 Splash-attack goes through elusive
    notes: https://github.com/keyteki/keyteki/issues/3339
    rules: [KW-ELUSIVE, SPLASH-1]
    A: {battleline: [vulka]}
    B:
      battleline:
        - {card: blorb, hidden: anger}
        - {card: blorb, hidden: punch, as: middle}
        - {card: blorb, hidden: troll}
    moves:
      - {fight: vulka, choose: middle}
    expect:
      vulka: {damage: 0}
      B: {battleline: [{card: middle, damage: 0}], discard: [anger, troll]}

  - name: R8 Splash-attack carries no poison
    notes: https://github.com/keyteki/keyteki/issues/3452
    rules: [KW-POISON]
    house: Brobnar
    A: {battleline: [crogg-the-clumsy], artifacts: [kelping-hands]}
    B: {battleline: [bumpsy, troll, headhunter]}
    moves:
      - omni: kelping-hands
      - {fight: crogg-the-clumsy, choose: troll}
    expect:
      A: {battleline: []}
      B: {battleline: [{card: bumpsy, damage: 2}, {card: headhunter, damage: 2}], discard: [troll]}

  - name: R9 Splash-attack is damage in a fight
    notes: https://github.com/keyteki/keyteki/issues/3218
    rules: [SPLASH-2]
    A: {battleline: [crogg-the-clumsy]}
    B: {battleline: [drecker, bumpsy, dust-pixie]}
    moves:
      - {fight: crogg-the-clumsy, choose: dust-pixie}
    expect:
      crogg-the-clumsy: {damage: 1}
      B: {battleline: [{card: drecker, damage: 2}, {card: bumpsy, damage: 2}], discard: [dust-pixie]}

  - name: R10 The house that a taken token offers is the token's
    notes: https://github.com/keyteki/keyteki/issues/3448
    rules: [TOKEN-8, HOUSE-2]
    A: {houses: [Brobnar, Ekwidon, Saurian], battleline: [bumpsy], hand: [exchange-program]}
    B:
      battleline: [{card: grunt, hidden: kamalani}]
    moves: [play exchange-program, end turn, end turn]
    expect:
      A: {battleline: [grunt]}
      B: {battleline: [bumpsy]}
      options: [Brobnar, Ekwidon, Saurian, Mars]

  - name: R11 No swap without an enemy creature
    notes: https://github.com/keyteki/keyteki/issues/3447
    rules: [SWAP-4]
    A:
      artifacts: [tourist-trap]
      battleline: [{card: prospector, hidden: anger}]
    moves: [action tourist-trap]
    expect:
      tourist-trap: {exhausted: true}
      A: {battleline: [prospector]}
      B: {battleline: []}

  - name: R11 No swap without a friendly token
    rules: [SWAP-4]
    A: {artifacts: [tourist-trap]}
    B: {battleline: [troll]}
    moves: [action tourist-trap]
    expect:
      tourist-trap: {exhausted: true}
      A: {battleline: []}
      B: {battleline: [troll]}

  - name: R12 A dead creature's controller is its last one
    notes: https://github.com/keyteki/keyteki/issues/1383
    rules: [LEAVE-5, LEAVE-1]
    A: {amber: 2, hand: [berserker-slam]}
    B: {amber: 2, battleline: [{card: dust-pixie, owner: A}]}
    moves:
      - {play: berserker-slam, choose: dust-pixie}
    expect:
      A: {amber: 3, discard: [dust-pixie, berserker-slam]}
      B: {amber: 1}

  - name: R13 A taken creature goes to its owner's archives
    notes: https://github.com/keyteki/keyteki/issues/229
    rules: [LEAVE-1]
    A:
      battleline: [archimedes, {card: bumpsy, owner: B, upgrades: [collar-of-subordination]}]
    B: {battleline: [troll]}
    moves: [fight bumpsy]
    expect:
      A: {archives: [], discard: [collar-of-subordination]}
      B: {archives: [bumpsy], battleline: [{card: troll, damage: 5}]}

  - name: R14 A tagged creature wastes a destruction aimed at the most powerful
    notes: https://github.com/keyteki/keyteki/issues/1028
    rules: [DEST-8]
    A: {battleline: [troll, bumpsy], hand: [standardized-testing]}
    B:
      battleline: [{card: dust-pixie, upgrades: [soulkeeper]}]
    moves: [play standardized-testing]
    expect:
      A: {battleline: [bumpsy]}
      B: {battleline: []}

  - name: R15 A ward does not undo a tag
    notes: https://github.com/keyteki/keyteki/issues/2523
    rules: [WARD-2]
    A: {hand: [gateway-to-dis]}
    B: {battleline: [bumpsy, old-egad, troll]}
    moves: [play gateway-to-dis]
    expect:
      B: {discard: [bumpsy, old-egad, troll]}
      events: [{event: ward, times: 2}]

  - name: R16 A creature misses the deaths that come with its own
    notes: https://github.com/keyteki/keyteki/issues/271
    rules: [DEST-6]
    A: {battleline: [neffru, bumpsy], hand: [gateway-to-dis]}
    B: {battleline: [troll]}
    moves: [play gateway-to-dis]
    expect:
      A: {amber: 0, battleline: []}
      B: {amber: 0, battleline: []}
