format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
cards:
  - {name: Banner, type: artifact, text: "Each friendly creature gets +2 power."}
  - {name: Wax Double, power: 1, text: "Wax Double enters play as a copy of another creature."}
  - {name: Fog Bank, type: artifact, text: "Each creature’s text box is considered blank (except for traits)."}
scenarios:
  - name: A constant ability works while its card is in play, even exhausted
    rules: [CONST-1]
    A: {hand: [Banner], battleline: [Cub]}
    moves:
      - {play: Banner, expect: {Banner: {exhausted: true}, Cub: {power: 4}}}
      - resolve: Destroy an artifact.
    expect: {Cub: {power: 2}}

  - name: Modifiers sum, and a fixed value overrides them all
    rules: [CONST-2]
    A: {artifacts: [Banner, Banner], hand: [{card: Banner, as: third}], battleline: [Cub]}
    moves:
      - expect: {Cub: {power: 6}}
      - resolve: For the remainder of the turn, each creature is considered to have 1 power.
      - play third
    expect: {Cub: {power: 1}}

  - name: Loses beats gains
    rules: [CONST-2]
    A: {battleline: [Cub]}
    moves:
      - resolve: For the remainder of the turn, each creature loses elusive.
      - resolve: For the remainder of the turn, each creature gains elusive and taunt.
    expect: {Cub: {keywords: [taunt]}}

  - name: Constant effects feed one another, whichever came first
    rules: [CONST-3]
    cards: [{name: Totem, type: artifact, text: "Each creature with power 4 or higher gains taunt."}]
    A: {artifacts: [Totem], hand: [Banner], battleline: [Cub]}
    moves: [play Banner]
    expect: {Cub: {keywords: [taunt]}}

  - name: An effect that keeps undoing itself loses its source
    rules: [CONST-4]
    cards: [{name: Seesaw, type: artifact, text: "Each creature with power 3 or lower gets +2 power."}]
    A: {hand: [Seesaw], battleline: [Cub]}
    moves: [play Seesaw]
    expect: {Seesaw: {zone: discard}, Cub: {power: 2}, no events: [destroy]}

  - name: A standing condition is checked in the middle of an ability, and outlasts a ward
    rules: [CONST-5]
    cards: [{name: Idol, power: 2, text: "If you have no A in your pool, destroy Idol."}]
    A: {amber: 1, battleline: [{card: Idol, warded: true}]}
    moves: [resolve Lose 1A. Gain 2A.]
    expect: {A: {amber: 2, discard: [Idol]}}

  - name: A lasting effect outlives its source, covers newcomers and ends with the turn
    rules: [LAST-1]
    cards:
      - {name: Flare, type: artifact, text: "Action: Destroy Flare. For the remainder of the turn, each friendly creature gets +3 power."}
    A: {artifacts: [Flare], hand: [Cub]}
    moves:
      - action Flare
      - {play: Cub, expect: {Cub: {power: 5}}}
      - {end turn: true, expect: {Cub: {power: 2}}}

  - name: The next time happens once, and only this turn
    rules: [LAST-2]
    A: {hand: [Cub, Oaf, Lout]}
    moves:
      - resolve: The next time you play a creature this turn, gain 1A.
      - play Cub
      - play Oaf
      - resolve: The next time you play a creature this turn, gain 1A.
      - end turn
      - end turn
      - play Lout
    expect: {A: {amber: 1}}

  - name: Until your next turn ends before that turn's start
    rules: [LAST-2]
    cards: [{name: Rooster, power: 1, text: "At the start of your turn, gain A equal to Rooster’s power."}]
    A: {battleline: [Rooster]}
    moves:
      - resolve: Until the start of your next turn, each friendly creature gets +3 power.
      - {end turn: true, expect: {Rooster: {power: 4}}}
      - {end turn: true, expect: {A: {amber: 1}}}

  - name: A blank text box loses keywords and abilities, granted ones too
    rules: [BLANK-1]
    cards:
      - {name: Gleaner, power: 2, armor: 1, traits: [beast], text: "Taunt.\nAfter Reap: Gain 3A."}
      - {name: Cloak, type: upgrade, text: "This creature gains elusive and deploy."}
    A: {artifacts: [Fog Bank], battleline: [{card: Gleaner, counters: {power: 1}, upgrades: [Cloak]}]}
    moves: [reap Gleaner]
    expect: {Gleaner: {keywords: [], traits: [beast], power: 3, armor: 1}, A: {amber: 1}}

  - name: Blanking spares alpha and entry modifiers
    rules: [BLANK-2]
    cards:
      - {name: Opener, power: 1, text: "Alpha."}
      - {name: Early Bird, power: 1, text: "Deploy. Early Bird enters play ready."}
    A: {artifacts: [Fog Bank], hand: [Opener, Early Bird]}
    moves: [play Early Bird, {play: Opener, illegal: true}]
    expect: {Early Bird: {exhausted: false}}

  - name: A copy takes the base card alone, with its entry text
    rules: [COPY-1]
    cards: [{name: Early Bird, power: 3, text: "Taunt.\nEarly Bird enters play ready."}]
    A: {hand: [{card: Wax Double, as: copy}]}
    B: {artifacts: [Banner], battleline: [{card: Early Bird, damage: 1, counters: {power: 2}, upgrades: [Sash]}]}
    moves: [play copy]
    expect: {copy: {power: 3, damage: 0, upgrades: [], keywords: [taunt], exhausted: false}}

  - name: A gained text box brings traits, keywords and abilities, and no numbers
    rules: [COPY-2]
    cards:
      - {name: Ape, power: 1, text: "Skirmish.\nPlay: For the remainder of the turn, Ape gains the text box of an enemy creature."}
      - {name: Gleaner, house: Dis, power: 5, armor: 1, traits: [beast], text: "Taunt.\nAfter Reap: Gain 3A."}
    A: {hand: [Ape]}
    B: {battleline: [Gleaner]}
    moves: [play Ape, resolve Ready and reap with a friendly creature.]
    expect:
      Ape: {keywords: [skirmish, taunt], traits: [beast], power: 1, armor: 0, houses: [Brobnar]}
      A: {amber: 4}

  - name: An artifact becomes a creature without entering play
    rules: [TYPE-1]
    cards: [{name: Pump, type: artifact, text: "Action: Gain 2A."}]
    A: {artifacts: [Pump]}
    moves:
      - resolve: Move a friendly artifact to a flank of your battleline. For the remainder of the turn, it is a creature with 4 power.
      - resolve: Destroy each artifact.
    expect:
      Pump: {zone: battleline, type: creature, power: 4, exhausted: false}
      can: [action Pump, reap Pump]
      no events: [enter play]

  - name: An action that attaches itself is an upgrade
    rules: [TYPE-3]
    cards:
      - &sticker
        name: Sticker
        type: action
        text: 'Play: Attach Sticker to a creature as an upgrade with the text, "This creature gets +2 power."'
    A: {hand: [Sticker]}
    B: {battleline: [Cub]}
    moves: [play Sticker]
    expect: {Sticker: {zone: upgrades, type: upgrade, controller: A}, Cub: {power: 4}}

  - name: With no host it is discarded
    rules: [TYPE-3]
    cards: [*sticker]
    A: {hand: [Sticker]}
    moves: [play Sticker]
    expect: {Sticker: {zone: discard, type: action}}

  - name: Only the card whose text keeps switching is discarded
    rules: [CONST-4]
    cards:
      - {name: Gorgon, power: 3, text: "Each card that has a stone counter on it is considered an artifact."}
      - {name: Hush, power: 3, text: "Each artifact’s text box is considered blank (except for traits)."}
    A: {battleline: [Gorgon]}
    B: {battleline: [Hush]}
    moves: [resolve Put a stone counter on an enemy creature.]
    expect: {Gorgon: {zone: battleline}, Hush: {zone: discard}}

  - name: A copy of an artifact made a creature has what that was given, but not its counters
    rules: [TYPE-2, COPY-1]
    cards:
      - name: Golem
        type: artifact
        text: "Action: Move Golem to a flank of your battleline as a creature with 3 power and taunt."
      - {name: Echo, power: 1, text: "Echo enters play as a copy of another creature in play."}
    A: {artifacts: [{card: Golem, counters: {power: 2}}], hand: [Echo]}
    moves: [action Golem, play Echo]
    expect: {A: {battleline: [{power: 5}, {power: 3, keywords: [taunt]}]}}

  - name: An artifact used as if it were yours cannot join your battleline
    rules: [TYPE-2, USE-6]
    cards:
      - name: Golem
        type: artifact
        text: "Action: Move Golem to a flank of your battleline as a creature with 3 power and taunt."
    B: {artifacts: [Golem]}
    moves: [resolve Use an enemy artifact as if it were yours.]
    expect: {Golem: {zone: artifacts, type: artifact, exhausted: true}}

  - name: A copy of a copy is of the card first copied
    rules: [COPY-1]
    cards:
      - {name: Echo, power: 1, text: "Echo enters play as a copy of a token creature."}
      - {name: Mold, power: 6, text: "Action: For the remainder of the turn, each friendly token creature is a copy of Mold."}
    A: {battleline: [Mold, Pawn], hand: [Echo]}
    moves: [action Mold, play Echo]
    expect: {A: {battleline: [{power: 6}, {power: 6}, {power: 6}]}}

  - name: What a player may do at will is offered once more as a turn ends
    rules: [CONST-1]
    cards: [{name: Wisp, power: 1, text: "While you are haunted, you may return Wisp from your discard pile to your hand."}]
    A: {hand: 6, discard: [Wisp, {card: Dud, copies: 9}]}
    house: Brobnar
    moves: [{end turn: true, choose: "yes"}]
    expect: {Wisp: {zone: hand}, A: {hand: 7}}
