format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
cards:
  - {name: Colossus, half: bottom, power: 12, text: "Play: Draw a card."}
  - {name: Colossus, half: top, amber: 2}
scenarios:
  - name: A card enters play under whoever plays it
    rules: [CTRL-1]
    B: {deck: [Cub]}
    moves: [resolve Play the top card of your opponent’s deck.]
    expect: {Cub: {controller: A, owner: B}}

  - name: A taken creature goes to a flank with all that is on it
    rules: [CTRL-2]
    A: {battleline: [Oaf, Lout]}
    B: {battleline: [{card: Cub, exhausted: true, damage: 1, upgrades: [Sash]}]}
    moves: [{resolve: Take control of an enemy creature., choose: {pick: left, from: [left, right]}}]
    expect:
      A: {battleline: [{card: Cub, exhausted: true, damage: 1}, Oaf, Lout]}
      Sash: {controller: B}
      no events: [enter play, leave play]

  - name: When a control effect ends, the one before it decides
    rules: [CTRL-3]
    cards: [{name: Leash, type: upgrade, text: "You control this creature. This creature gets +5 armor."}]
    A: {hand: [Leash]}
    B: {hand: [Leash], battleline: [Cub]}
    moves:
      - play A's Leash
      - end turn
      - {play: B's Leash, expect: {Cub: {controller: B}}}
      - {resolve: Destroy an upgrade., choose: B's Leash, expect: {Cub: {controller: A}}}
      - {resolve: Destroy an upgrade., expect: {Cub: {controller: B}}}

  - name: A lone creature is on both flanks
    rules: [POS-1]
    A: {battleline: [Hulk]}
    B: {battleline: [Cub, Oaf, Lout]}
    moves: [resolve Stun each creature on a left flank. Enrage each creature on a right flank.]
    expect:
      Hulk: {stunned: true, enraged: true}
      B:
        battleline: [{stunned: true, enraged: false}, {stunned: false, enraged: false}, {stunned: false, enraged: true}]

  - name: Neighbors are directly left and right
    rules: [POS-2]
    A: {battleline: [Wall]}
    B: {battleline: [Mite, Cub, Oaf, Lout]}
    moves: [{resolve: Choose a creature. Destroy each of its neighbors., choose: Cub}]
    expect: {B: {battleline: [Cub, Lout]}, A: {battleline: [Wall]}}

  - name: Only an odd line has a center
    rules: [POS-3]
    A: {battleline: [Hulk, Wall]}
    B: {battleline: [Cub, Oaf, Lout]}
    moves: [resolve Destroy each creature in the center of its controller’s battleline.]
    expect: {A: {battleline: 2}, B: {battleline: [Cub, Lout]}}

  - name: A moved creature keeps its side, and may stay where it is
    rules: [POS-4]
    A: {battleline: [Wall]}
    B: {battleline: [Cub, Oaf]}
    moves:
      - resolve: Move an enemy creature to a flank of its controller’s battleline.
        choose: [Cub, {pick: left, from: [left, right]}]
    expect: {B: {battleline: [Cub, Oaf]}}

  - name: Two halves are one play and one creature, and two cards afterwards
    rules: [GIANT-1, GIANT-2]
    A: {hand: [colossus, colossus2]}
    moves:
      - play: colossus
        expect:
          A: {amber: 2, hand: [Filler], battleline: [{power: 12}]}
          events: [{event: play, times: 1}]
      - resolve: Destroy a creature.
    expect: {A: {discard: [colossus, colossus2]}}

  - name: One half cannot be played
    rules: [GIANT-2]
    A: {hand: [colossus], discard: [colossus2]}
    moves: [{play: colossus, illegal: true}]

  - name: An effect that reaches one half leaves it where it is
    rules: [GIANT-3]
    A: {deck: [colossus], hand: [colossus2]}
    moves: [resolve Play the top card of your deck.]
    expect: {A: {deck: [colossus], hand: [colossus2], battleline: []}}

  - name: An effect that reaches both halves works
    rules: [GIANT-3]
    A: {discard: [colossus, colossus2]}
    moves: [resolve Put each creature from your discard pile into play.]
    expect: {A: {discard: [], battleline: [{power: 12}]}}

  - name: The player picks which other half to play
    rules: [GIANT-2]
    A: {hand: [colossus, colossus2, {card: colossus2, icons: [amber], as: gilded}]}
    moves: [{play: colossus, choose: gilded}]
    expect: {A: {amber: 3}}

  - name: The cards that an effect purged include both halves
    rules: [GIANT-3]
    cards:
      - name: Jar
        type: artifact
        text: "Action: Purge a creature. If Jar leaves play, return to play all cards purged by Jar."
    A: {artifacts: [Jar]}
    B: {battleline: [colossus]}
    moves: [action Jar, resolve Destroy an artifact.]
    expect: {B: {purged: [], battleline: [{power: 12}]}}

  - name: A lasting effect on a gigantic creature that has left play covers both its cards
    rules: [GIANT-2]
    B: {battleline: [colossus]}
    moves:
      - resolve: Put an enemy creature into your archives. If it leaves your archives, put it into its owner’s hand instead.
      - resolve: Discard each card from your archives.
    expect: {B: {hand: [colossus, colossus2], discard: []}}

  - name: Purging a destroyed gigantic creature takes one of its cards
    rules: [GIANT-2]
    B: {battleline: [colossus]}
    moves: [{resolve: "Deal 12D to a creature. If this damage destroys that creature, purge it.", choose: colossus2}]
    expect: {B: {purged: [colossus2], discard: [colossus]}}

  - name: The active player orders the creatures that return together
    rules: [CTRL-3]
    cards: [{name: Lure, type: artifact, text: "Action: Take control of each enemy creature until Lure leaves play."}]
    A: {artifacts: [Lure]}
    B: {battleline: [Cub, Oaf, Lout]}
    moves:
      - {action: Lure, choose: [Cub, Oaf]}
      - {resolve: Destroy an artifact., choose: [Lout, Cub]}
    expect: {B: {battleline: [Lout, Cub, Oaf]}}

  - name: An upgrade that is attached again from the discard pile keeps its controller
    rules: [PLAY-3]
    cards:
      - name: Burr
        type: upgrade
        text: "This creature gains, “After Reap: Destroy this creature and attach Burr to another creature.”"
    A: {battleline: [{card: Cub, upgrades: [{card: Burr, owner: B}]}, Oaf]}
    moves: [reap Cub]
    expect: {Oaf: {upgrades: [{card: Burr, controller: B}]}}

  - name: A swap needs two things
    rules: [SWAP-4]
    A: {battleline: [Oaf]}
    B: {battleline: [Cub]}
    moves: [{resolve: "Swap 2 friendly creatures. If you do, gain 1A."}]
    expect: {A: {amber: 0, battleline: [Oaf]}, B: {battleline: [Cub]}}

  - name: A plain swap trades slots within one battleline
    rules: [SWAP-4]
    A: {battleline: [Oaf, Cub, Mite]}
    B: {battleline: [Lout]}
    moves: [{resolve: Swap 2 friendly creatures., choose: [Oaf, {pick: Mite, from: [Cub, Mite]}]}]
    expect: {A: {battleline: [Mite, Cub, Oaf]}}

  - name: A trigger on moving sees a creature that stays put
    rules: [POS-4]
    cards: [{name: Post, type: artifact, text: "After a creature is moved, gain 1A."}]
    A: {battleline: [Oaf, Cub], artifacts: [Post]}
    moves: [{resolve: Move a friendly creature to a flank., choose: [Oaf, left]}]
    expect: {A: {amber: 1, battleline: [Oaf, Cub]}}

  - name: A creature and an artifact do not trade places
    rules: [SWAP-4]
    A: {battleline: [Oaf], artifacts: [Urn]}
    moves: [resolve Swap 2 friendly cards in play.]
    expect: {A: {battleline: [Oaf], artifacts: [Urn]}}
