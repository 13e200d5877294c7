# The official archon powers, and the tide. The results are model-labelled, from each text and the rules.
# These need the official cards, so test_unrecorded.py runs them. A name starts with the id that it pins.
format: keyforge-rules/scenarios
version: 1
cards:
  - {name: Ox, power: 6}
  - {name: Wren, power: 2}
  - {name: Farmer, power: 3, traits: [human]}
  - {name: Lizard, power: 3, house: Saurian, traits: [dinosaur]}
  - {name: Fiend, power: 3, house: Dis}
  - {name: Pilot, power: 3, house: Skyborn}
  - {name: Hound, power: 3, house: Untamed, traits: [beast]}
  - {name: Rider, power: 3, traits: [knight]}
  - {name: Oddity, power: 1, traits: [mutant]}
  - {name: Lamp, type: artifact, house: Logos}
  - {name: Coin, type: action, amber: 1}
  - {name: Memo, type: action, house: Logos}
scenarios:
  - name: the-tide is raised for three chains, and not again while high
    rules: [TIDE-1, TIDE-2, TIDE-3]
    A: {references: [the-tide], houses: [Brobnar, Dis, Logos]}
    moves:
      - {house: Brobnar, expect: {tide: neutral}}
      - raise tide
      - {raise tide: true, illegal: true}
    expect: {tide: A, A: {chains: 3}}

  - name: artificer frees artifacts alone from the house
    house: Brobnar
    A: {references: [artificer], hand: [Lamp, Lamp, Memo, Coin]}
    moves: [play Lamp#1, play Lamp#2]
    expect: {A: {artifacts: 2}, cannot: [play Memo]}

  - name: charismatic-inspiration readies its player's humans only
    A: {references: [charismatic-inspiration], hand: [Farmer, Ox]}
    B: {hand: [Farmer]}
    moves:
      - {play: A's Farmer, expect: {A's Farmer: {exhausted: false}}}
      - {play: Ox, expect: {Ox: {exhausted: true}}}
      - end turn
      - {play: B's Farmer, expect: {B's Farmer: {exhausted: true}}}

  - name: commanding-presence exalts on both sides, whoever chooses
    A: {battleline: [Lizard, Ox]}
    B: {references: [commanding-presence], battleline: [Wren]}
    moves: [{house: Saurian}]
    expect: {Lizard: {amber: 0}, Ox: {amber: 1}, Wren: {amber: 1}}

  - name: control turns an icon into a capture, or not
    A: {references: [control], battleline: [Wren, Ox], hand: [Coin, Coin]}
    B: {amber: 2}
    moves:
      - {play: Coin#1, choose: [option 1, Ox], expect: {A: {amber: 0}, B: {amber: 1}, Ox: {amber: 1}}}
      - {play: Coin#2, choose: [no], expect: {A: {amber: 1}, B: {amber: 1}}}

  - name: controling-expertise allows one stray card in each turn
    house: Brobnar
    A: {references: [controling-expertise], keys: [yellow], hand: [Coin, Memo, Lamp]}
    moves:
      - play Coin
      - {play: Memo, expect: {cannot: [play Lamp]}}
      - end turn
      - end turn
      - {house: Brobnar, expect: {can: [play Lamp]}}

  - name: controling-expertise allows nothing without its key
    house: Brobnar
    A: {references: [controling-expertise], keys: [red], hand: [Coin, Memo]}
    moves: [play Coin]
    expect: {cannot: [play Memo]}

  - name: controling-expertise taxes its color
    A: {references: [controling-expertise], keys: [red, blue], amber: 8}
    active: B
    moves: [end turn]
    expect: {A: {amber: 1}, winner: A}

  - name: deluge-of-power gives artifacts an action
    A: {references: [deluge-of-power], artifacts: [Lamp]}
    moves: [action Lamp]
    expect: {A: {amber: 2, artifacts: [], archives: [Lamp]}}

  - name: demonic-wrath adds damage to a reap
    A: {references: [demonic-wrath], battleline: [Fiend]}
    B: {battleline: [Ox]}
    moves: [{reap: Fiend, choose: {pick: Ox, from: [Fiend, Ox]}}]
    expect: {Ox: {damage: 1}}

  - name: divine-spark pays its own player, whoever chooses
    A: {references: [divine-spark], houses: [Sanctum, Dis, Mars]}
    B: {houses: [Sanctum, Dis, Mars]}
    moves:
      - {house: Sanctum, expect: {A: {amber: 2}}}
      - end turn
      - {house: Sanctum, expect: {A: {amber: 4}, B: {amber: 0}}}
      - end turn
      - {house: Dis, expect: {A: {amber: 4}}}

  - name: fighting-expertise steals after a fight
    A: {references: [fighting-expertise], keys: [red], battleline: [Ox]}
    B: {amber: 2, battleline: [Wren]}
    moves: [fight Ox]
    expect: {A: {amber: 1}, B: {amber: 1}}

  - name: fighting-expertise taxes the opponent's key too
    A: {references: [fighting-expertise]}
    B: {amber: 7}
    moves: [{end turn: true, choose: [red]}]
    expect: {B: {amber: 0, keys: [red]}}

  - name: fighting-expertise leaves the other colors within reach
    A: {references: [fighting-expertise]}
    B: {amber: 6, keys: [blue]}
    moves: [end turn]
    expect: {B: {amber: 0, keys: [blue, yellow]}}

  - name: forgemaster gives either player a second cheap key, and no third
    A: {references: [forgemaster]}
    B: {amber: 15}
    moves: [{end turn: true, choose: [yes]}]
    expect: {A: {key cost: 5}, B: {amber: 5, keys: 2}}

  - name: forgemaster leaves the second key optional
    A: {references: [forgemaster]}
    B: {amber: 10}
    moves: [{end turn: true, choose: [no]}]
    expect: {B: {amber: 5, keys: 1}}

  - name: librarian archives in place of an icon
    A: {references: [librarian], hand: [Coin, Memo]}
    moves: [{play: Coin, choose: [option 1]}]
    expect: {A: {amber: 0, archives: [Memo]}}

  - name: master-planner archives from its own player's deck
    A: {houses: [Mars, Dis, Logos]}
    B: {references: [master-planner], deck: [Ox, Wren, Coin]}
    moves: [{house: Mars}]
    expect: {A: {archives: []}, B: {archives: [Ox, Wren], deck: [Coin]}}

  - name: master-strategist moves a creature that reaps
    A: {references: [master-strategist], battleline: [Pilot, Ox, Wren]}
    moves: [{reap: Pilot, choose: [yes, right of Ox]}]
    expect: {A: {battleline: [Ox, Pilot, Wren]}}

  - name: master-strategist deploys a creature as it is played
    A: {references: [master-strategist], battleline: [Ox, Wren], hand: [Pilot]}
    moves: [{play: Pilot, choose: [right of Ox]}]
    expect: {A: {battleline: [Ox, Pilot, Wren]}}

  - name: nature-s-guardian draws for its own player
    A: {houses: [Untamed, Dis, Logos]}
    B: {references: [nature-s-guardian]}
    moves: [{house: Untamed}]
    expect: {A: {hand: 0}, B: {hand: 2}}

  - name: nature-s-strength lets a beast be used in any house
    house: Brobnar
    A: {references: [nature-s-strength], battleline: [Ox, Hound, Fiend]}
    moves: [reap Hound]
    expect: {A: {amber: 1}, cannot: [reap Fiend]}

  - name: noble-blood pays for its player's knights only
    A: {references: [noble-blood], hand: [Rider, Ox]}
    B: {hand: [Rider]}
    moves: [play A's Rider, play Ox, end turn, play B's Rider]
    expect: {A: {amber: 1}, B: {amber: 0}}

  - name: optimizer must purge as its player's turn starts
    A: {discard: [Coin]}
    B: {references: [optimizer], discard: [Ox, Wren]}
    moves: [{end turn: true, choose: {pick: Wren, from: [Ox, Wren]}}]
    expect: {B: {discard: [Ox], purged: [Wren]}}

  - name: overcharged archives three cards and forgoes the mulligan
    rules: [ARCHON-1, SETUP-3]
    start: setup
    active: A
    A: {references: [overcharged], deck: [{card: Ox, copies: 36}]}
    B: {deck: [{card: Wren, copies: 36}]}
    seed: 1
    choose: [{pick: no, expect: {decider: B}}, Ox#20, Ox#11, Ox#9]
    expect: {A: {hand: 7, archives: 3, deck: 26}, B: {hand: 6}, turn: 1, events: [reveal Ox]}

  - name: overcharged is searched by its own player, who goes second
    rules: [ARCHON-1]
    start: setup
    active: B
    A: {references: [overcharged], deck: [{card: Ox, copies: 36}]}
    B: {deck: [{card: Wren, copies: 36}]}
    seed: 1
    choose: [no, {pick: Ox#16, expect: {decider: A}}, Ox#11, Ox#9]
    expect: {A: {hand: 6, archives: 3}, B: {hand: 7}, active: B}

  - name: progenitor-of-giants pays for a fight
    A: {references: [progenitor-of-giants], battleline: [Ox]}
    B: {battleline: [Wren]}
    moves: [fight Ox]
    expect: {A: {amber: 1}}

  - name: rage deals damage for each icon
    A: {references: [rage], hand: [{card: Coin, icons: [draw]}]}
    B: {battleline: [Ox]}
    moves: [play Coin]
    expect: {A: {amber: 1, hand: 1}, Ox: {damage: 2}}

  - name: redeemer draws for a mutant lost on the opponent's turn
    A: {battleline: [Ox]}
    B: {references: [redeemer], battleline: [Oddity]}
    moves: [fight Ox]
    expect: {A: {hand: 0}, B: {hand: 1, discard: [Oddity]}}

  - name: schemer gives its keywords to the flanks
    A: {references: [schemer], battleline: [Ox, Wren, Farmer]}
    B: {battleline: [Hound]}
    moves: [fight Ox]
    expect:
      Ox: {damage: 0, keywords: [elusive, skirmish, taunt]}
      Farmer: {keywords: [elusive, skirmish, taunt]}
      Wren: {keywords: []}

  - name: scheming-expertise refills to eight
    A: {references: [scheming-expertise], keys: [blue]}
    moves: [end turn, end turn]
    expect: {A: {hand: 8}, B: {hand: 6}}

  - name: scheming-expertise taxes its color
    A: {references: [scheming-expertise]}
    B: {keys: [red, yellow], amber: 6}
    moves: [end turn]
    expect: {A: {hand: 6}, B: {amber: 6, keys: 2}}

  - name: signature-move archives copies before the hands are drawn
    rules: [ARCHON-1]
    start: setup
    active: B
    A: {references: [signature-move], deck: [{card: Coin, copies: 3}, Memo, {card: Ox, copies: 32}]}
    B: {deck: [{card: Wren, copies: 36}]}
    seed: 1
    choose: [{pick: value Coin, expect: {decider: A, A: {hand: 0}}}, Coin, Coin, Coin, no, no]
    expect: {A: {hand: 6, archives: [Coin, Coin, Coin], deck: 27}, active: B}

  - name: stasis-field exhausts an enemy as its player's turn starts
    A: {battleline: [Ox, Wren]}
    B: {references: [stasis-field]}
    moves: [{end turn: true, choose: [yes, Ox]}]
    expect: {Ox: {exhausted: true}, Wren: {exhausted: false}}

  - name: thievery steals only if it purges
    A: {references: [thievery], hand: [Ox, Wren]}
    B: {amber: 3}
    moves: [{discard: Ox, choose: [yes]}, {discard: Wren, choose: [no]}]
    expect: {A: {amber: 1, purged: [Ox], discard: [Wren]}, B: {amber: 2}}

  - name: tinkerer needs four cheap keys
    active: B
    A: {references: [tinkerer], keys: 2, amber: 8}
    moves:
      - {end turn: true, expect: {A: {amber: 4, keys: 3}, B: {key cost: 6}, winner: none}}
      - end turn
      - end turn
    expect: {A: {amber: 0}, winner: A}

  - name: warden-of-the-crucible gives creatures an action
    A: {references: [warden-of-the-crucible], battleline: [Wren]}
    B: {battleline: [Ox]}
    moves: [{action: Wren, choose: [Ox]}]
    expect: {Ox: {damage: 4}, Wren: {exhausted: true}}
