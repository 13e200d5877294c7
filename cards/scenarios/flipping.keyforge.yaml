format: keyforge-rules/scenarios
version: 1

cards:
  - {name: Clay Sentry, type: token creature, house: Ekwidon, power: 3}
  - {name: Reed Runner, type: token creature, house: Untamed, power: 1}
  - {name: Unmask, type: action, house: Ekwidon, text: "Play: Flip a token creature faceup."}
  - {name: Mud Mask, type: action, house: Ekwidon, text: "Play: Flip a creature facedown."}
  - {name: Iron Collar, type: upgrade, house: Ekwidon, text: "This creature gets +2 power."}
  - {name: Lucky Find, type: action, house: Ekwidon, amber: 2}
  - {name: Bog Ox, house: Ekwidon, power: 6}
  - {name: Marsh Wren, house: Ekwidon, power: 2}

scenarios:
  - name: A flipped card keeps its place
    rules: [FLIP-1]
    A:
      hand: [Unmask]
      battleline: [Marsh Wren, {card: Clay Sentry, hidden: Bog Ox, exhausted: true}, Marsh Wren]
    moves:
      - play: Unmask
    expect:
      A:
        battleline: [Marsh Wren, {card: Bog Ox, token: false, power: 6, exhausted: true}, Marsh Wren]

  - name: Damage, æmber and counters stay through a flip
    rules: [FLIP-2]
    A:
      hand: [Unmask]
      battleline: [{card: Clay Sentry, hidden: Bog Ox, damage: 2, amber: 1, counters: {power: 1}, stunned: true}]
    moves:
      - play: Unmask
    expect:
      Bog Ox: {power: 7, damage: 2, amber: 1, stunned: true}

  - name: Old damage is lethal to a smaller face
    rules: [FLIP-2]
    A: {hand: [Mud Mask]}
    B:
      token: Clay Sentry
      battleline: [{card: Bog Ox, damage: 3}]
    moves:
      - play: Mud Mask
    expect:
      B: {battleline: [], discard: [Bog Ox]}
      events: [flip, destroy Clay Sentry]

  - name: Upgrades stay through a flip
    rules: [FLIP-3]
    A:
      hand: [Mud Mask]
      token: Clay Sentry
      battleline: [{card: Bog Ox, upgrades: [Iron Collar]}]
    moves:
      - play: Mud Mask
    expect:
      Clay Sentry: {power: 5, hidden: Bog Ox, upgrades: [Iron Collar]}

  - name: A flip neither enters nor leaves play
    rules: [FLIP-4]
    cards:
      - {name: Door Bell, type: artifact, house: Ekwidon, text: "After a creature enters play, gain 1A."}
      - {name: Loud Herald, house: Ekwidon, power: 3, text: "Play: Gain 3A."}
    A:
      hand: [Unmask]
      artifacts: [Door Bell]
      battleline: [{card: Clay Sentry, hidden: Loud Herald}]
    moves:
      - play: Unmask
    expect:
      A: {amber: 0, battleline: [Loud Herald]}
      no events: [enter play, leave play]

  - name: An action cannot lie in a battleline, so it is discarded
    rules: [FLIP-5]
    A: {hand: [Unmask]}
    B:
      battleline: [{card: Clay Sentry, hidden: Lucky Find}]
    moves:
      - play: Unmask
    expect:
      B: {amber: 0, battleline: [], discard: [Lucky Find]}
      no events: [destroy]

  - name: A ward does not save such a card, and its æmber goes to the supply
    rules: [FLIP-5, FLIP-6]
    A: {hand: [Unmask]}
    B:
      battleline: [{card: Clay Sentry, hidden: Lucky Find, warded: true, amber: 2, upgrades: [Iron Collar]}]
    moves:
      - play: Unmask
    expect:
      A: {amber: 0}
      B: {amber: 0, discard: [Lucky Find, Iron Collar]}

  - name: A taken creature flips into its owner's token
    rules: [FLIP-6]
    A:
      hand: [Mud Mask]
      token: Clay Sentry
      battleline: [{card: Bog Ox, owner: B}]
    B: {token: Reed Runner}
    moves:
      - play: Mud Mask
    expect:
      A:
        battleline: [{card: Reed Runner, hidden: Bog Ox}]

  - name: A creature whose owner has no token is discarded when flipped
    rules: [FLIP-6]
    A: {hand: [Mud Mask], token: Clay Sentry}
    B: {battleline: [Bog Ox]}
    moves:
      - play: Mud Mask
    expect:
      B: {battleline: [], discard: [Bog Ox]}
