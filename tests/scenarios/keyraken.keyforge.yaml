# The official cards of house Keyraken. The results are model-labelled, from each text and the rules.
# These need the official cards, so test_unrecorded.py runs them. A name starts with the id that it pins.
format: keyforge-rules/scenarios
version: 1
cards:
  - {name: Ox, power: 6}
  - {name: Wren, power: 2}
  - {name: Titan, power: 12}
  - {name: Fiend, power: 3, house: Dis}
  - {name: Squid, power: 4, house: Keyraken}
  - {name: Arm, power: 2, house: Keyraken, traits: [tentacle]}
  - {name: Lamp, type: artifact, house: Logos}
  - {name: Ripple, type: action, house: Keyraken}
scenarios:
  - name: legendary-keyraken grows with keys and forges at a discount
    A: {battleline: [legendary-keyraken, Arm, Arm], keys: 1, amber: 9}
    B: {battleline: [Arm]}
    moves: [reap legendary-keyraken]
    expect: {A: {amber: 0, keys: 2}, legendary-keyraken: {power: 20}}

  - name: legendary-keyraken does not forge when short
    A: {battleline: [legendary-keyraken], amber: 10}
    moves: [reap legendary-keyraken]
    expect: {A: {amber: 11, keys: 0}, legendary-keyraken: {power: 10}}

  - name: beast-of-dark-legend plays a purged creature and readies it
    A: {hand: [beast-of-dark-legend], purged: [Squid, Ox]}
    B: {purged: [Arm]}
    moves: [play beast-of-dark-legend]
    expect: {A: {battleline: [{card: Squid, exhausted: false}], purged: [Ox]}}

  - name: swift-current has each tentacle capture
    A: {artifacts: [swift-current], battleline: [Arm, Squid, Arm]}
    B: {amber: 3}
    moves: [action swift-current]
    expect: {Arm#1: {amber: 1}, Arm#2: {amber: 1}, B: {amber: 1}}

  - name: tide-down archives one card for each discard
    A: {hand: [tide-down, Ox, Wren, Fiend], discard: [Lamp]}
    moves: [{play: tide-down, choose: [Ox, Wren, done, Lamp, Ox]}]
    expect: {A: {hand: [Fiend], archives: [Lamp, Ox], discard: [Wren, tide-down]}}

  - name: titanic-maw arms its one host
    A: {hand: [titanic-maw], battleline: [Squid, legendary-keyraken]}
    B: {battleline: [Wren, Titan, Ox]}
    moves: [play titanic-maw, {fight: legendary-keyraken, choose: [Titan]}]
    expect: {legendary-keyraken: {damage: 0}, Ox: {damage: 3}, B: {discard: [Wren]}}

  - name: titanic-maw cannot go on another creature
    A: {hand: [titanic-maw], battleline: [Squid]}
    B: {battleline: [legendary-keyraken]}
    moves: [reap Squid, {play: titanic-maw, illegal: true}]
    expect: {A: {hand: [titanic-maw]}}

  - name: behold-its-grandeur counts creatures beside their own house
    A: {hand: [behold-its-grandeur], battleline: [Ox, Wren, Fiend, Titan]}
    B: {battleline: [Arm, Arm]}
    moves: [play behold-its-grandeur]
    expect: {A: {amber: 2}}

  - name: behold-its-grandeur stops at four
    A: {hand: [behold-its-grandeur], battleline: [{card: Ox, copies: 5}]}
    moves: [play behold-its-grandeur]
    expect: {A: {amber: 4}}

  - name: devour-whole destroys a creature or an artifact
    A: {hand: [devour-whole], battleline: [legendary-keyraken]}
    B: {battleline: [Ox], artifacts: [Lamp]}
    moves: [{play: devour-whole, choose: {pick: Lamp, from: [Ox, Lamp]}}]
    expect: {B: {discard: [Lamp]}}

  - name: devour-whole does nothing alone
    A: {hand: [devour-whole]}
    B: {battleline: [legendary-keyraken]}
    moves: [play devour-whole]
    expect: {B: {discard: []}}

  - name: drag-to-your-doom buries a flank creature
    A: {hand: [drag-to-your-doom]}
    B: {battleline: [Ox, Wren, Fiend], deck: [Lamp]}
    moves: [{play: drag-to-your-doom, choose: {pick: Ox, from: [Ox, Fiend]}}]
    expect: {B: {deck: [Lamp, Ox]}}

  - name: into-the-abyss replaces the opponent's hand
    A: {hand: [into-the-abyss, Lamp]}
    B: {hand: [Ox, Wren]}
    moves: [play into-the-abyss]
    expect: {A: {hand: [Lamp]}, B: {hand: 4, discard: [Ox, Wren]}}

  - name: left-in-its-wake exhausts a house on both sides
    A: {hand: [left-in-its-wake], battleline: [Wren]}
    B: {battleline: [Ox, Fiend]}
    moves: [{play: left-in-its-wake, choose: [Brobnar]}]
    expect: {Wren: {exhausted: true}, Ox: {exhausted: true}, Fiend: {exhausted: false}}

  - name: primordial draws when its host reaps
    A: {hand: [primordial], battleline: [Squid, legendary-keyraken]}
    moves: [play primordial, reap legendary-keyraken]
    expect: {A: {hand: 2}}

  - name: the-evil-in-the-ranks turns both flanks inward
    A: {hand: [the-evil-in-the-ranks]}
    B: {battleline: [Ox, Titan, Wren]}
    moves: [play the-evil-in-the-ranks]
    expect: {Titan: {damage: 8}, Ox: {damage: 0}, Wren: {damage: 0}}

  - name: the-evil-in-the-ranks has a pair hit each other at once
    A: {hand: [the-evil-in-the-ranks]}
    B: {battleline: [Ox, Wren]}
    moves: [play the-evil-in-the-ranks]
    expect: {Ox: {damage: 2}, B: {discard: [Wren]}}

  - name: tidal-trouble stuns a house on both sides
    A: {hand: [tidal-trouble], battleline: [Wren]}
    B: {battleline: [Ox, Fiend]}
    moves: [{play: tidal-trouble, choose: {pick: Ox, from: [Ox, Fiend]}}]
    expect: {Wren: {stunned: true}, Ox: {stunned: true}, Fiend: {stunned: false}}

  - name: whirpool-eddy passes over the stunned
    A: {artifacts: [whirpool-eddy]}
    B: {battleline: [Ox, Wren, {card: Fiend, stunned: true}]}
    moves: [{action: whirpool-eddy, choose: {pick: Ox, from: [Ox, Wren]}}]
    expect: {Ox: {stunned: true, exhausted: true}}

  - name: zealot-s-revelation draws four
    A: {hand: [zealot-s-revelation]}
    moves: [play zealot-s-revelation]
    expect: {A: {hand: 4}}

  - name: ascending-jet adds three power
    A: {artifacts: [ascending-jet], battleline: [Wren]}
    B: {battleline: [Ox]}
    moves: [action ascending-jet]
    expect: {Wren: {power: 5, counters: {power: 3}}}

  - name: crimson-churning aims once for each tentacle
    A: {hand: [crimson-churning], battleline: [Arm, Arm, Squid]}
    B: {battleline: [Ox, Titan]}
    moves: [{play: crimson-churning, choose: [Ox, Titan]}]
    expect: {Ox: {damage: 1}, Titan: {damage: 1}}

  - name: defend-the-keyraken wards three in a row
    A: {hand: [defend-the-keyraken], battleline: [Ox, Squid, Wren, Fiend]}
    moves: [play defend-the-keyraken]
    expect: {Ox: {warded: true}, Squid: {warded: true}, Wren: {warded: true}, Fiend: {warded: false}}

  - name: emergence plays from the deck or the discard pile
    A: {hand: [emergence, emergence], deck: [Ox, Squid], discard: [Arm, Wren]}
    moves:
      - {play: emergence#1, choose: [Squid]}
      - {play: emergence#2, choose: [Arm]}
    expect: {A: {battleline: [Squid, Arm], deck: [Ox]}, events: [play Squid, play Arm]}

  - name: preternatural-will heals its own house and side
    A: {hand: [preternatural-will], battleline: [{card: Squid, damage: 3}, {card: Ox, damage: 1}]}
    B: {battleline: [{card: Arm, damage: 1}]}
    moves: [play preternatural-will]
    expect: {Squid: {damage: 0}, Ox: {damage: 1}, Arm: {damage: 1}}

  - name: race-to-the-surface keeps its own house from five cards
    A: {hand: [race-to-the-surface], deck: [Ox, Squid, Wren, Ripple, Lamp, Arm], discard: [Arm]}
    moves: [play race-to-the-surface]
    expect: {A: {archives: [Squid, Ripple], deck: [Arm], discard: 5}}

  - name: crushing-tentacle assaults
    A: {battleline: [legendary-keyraken, crushing-tentacle]}
    B: {battleline: [Fiend]}
    moves: [fight crushing-tentacle]
    expect: {crushing-tentacle: {damage: 0}, B: {discard: [Fiend]}}

  - name: grappling-tentacle captures three
    A: {battleline: [legendary-keyraken], hand: [grappling-tentacle]}
    B: {amber: 4}
    moves: [play grappling-tentacle]
    expect: {grappling-tentacle: {amber: 3}, B: {amber: 1}}

  - name: lashing-tentacle skirmishes
    A: {battleline: [legendary-keyraken, lashing-tentacle]}
    B: {battleline: [Ox]}
    moves: [fight lashing-tentacle]
    expect: {lashing-tentacle: {damage: 0}, Ox: {damage: 3}}

  - name: shield-tentacle deploys and taunts
    A: {battleline: [legendary-keyraken, Squid], hand: [shield-tentacle]}
    B: {battleline: [Wren]}
    moves: [{play: shield-tentacle, choose: [right of legendary-keyraken]}, end turn, fight Wren]
    expect: {A: {battleline: [legendary-keyraken, {card: shield-tentacle, damage: 2}, Squid]}}

  - name: slippery-tentacle reaps for two
    A: {battleline: [legendary-keyraken, slippery-tentacle]}
    moves: [reap slippery-tentacle]
    expect: {A: {amber: 2}}

  - name: tenacious-tentacle steals as it reaps
    A: {battleline: [legendary-keyraken, tenacious-tentacle]}
    B: {amber: 2}
    moves: [reap tenacious-tentacle]
    expect: {A: {amber: 2}, B: {amber: 1}}

  - name: tenacious-tentacle is archived when played alone
    A: {hand: [tenacious-tentacle]}
    B: {battleline: [legendary-keyraken]}
    moves: [play tenacious-tentacle]
    expect: {A: {battleline: [], archives: [tenacious-tentacle]}}

  - name: legendary-keyraken is hurt by each tentacle destroyed
    A: {battleline: [Ox]}
    B:
      keys: 2
      battleline: [legendary-keyraken, crushing-tentacle, grappling-tentacle, lashing-tentacle,
                   shield-tentacle, slippery-tentacle, tenacious-tentacle]
    moves: [{resolve: Destroy each Tentacle creature.}]
    expect: {legendary-keyraken: {damage: 18}, B: {discard: 6}}

  - name: legendary-keyraken leaves, and every tentacle is archived
    A: {hand: [drag-to-your-doom]}
    B:
      battleline: [legendary-keyraken, crushing-tentacle, grappling-tentacle, lashing-tentacle,
                   shield-tentacle, slippery-tentacle, tenacious-tentacle]
    moves: [{play: drag-to-your-doom, choose: [legendary-keyraken]}]
    expect: {B: {battleline: [], archives: 6}}
