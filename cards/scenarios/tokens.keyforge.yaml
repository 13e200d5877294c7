format: keyforge-rules/scenarios
version: 1

cards:
  - {name: Clay Sentry, type: token creature, house: Ekwidon, power: 2, traits: [golem], text: "After Reap: Draw 4 cards."}
  - {name: Reed Runner, type: token creature, house: Untamed, power: 1}
  - {name: Kiln Fire, type: action, house: Ekwidon, text: "Play: Make a token creature."}
  - {name: Potter’s Wheel, type: artifact, house: Ekwidon, text: "Action: Make a token creature."}
  - {name: Lucky Find, type: action, house: Ekwidon, amber: 2, text: "Play: Gain 3A."}
  - {name: Bog Ox, house: Ekwidon, power: 6}

scenarios:
  - name: A token is made from the top of the deck, face down and exhausted
    rules: [TOKEN-1, TOKEN-2]
    A: {token: Clay Sentry, battleline: [Bog Ox], hand: [Kiln Fire], deck: [Lucky Find, Filler]}
    moves:
      - play: Kiln Fire
        choose: {pick: left, from: [left, right]}
    expect:
      A:
        battleline: [{card: Clay Sentry, hidden: Lucky Find, exhausted: true, type: creature}, Bog Ox]
        deck: [Filler]
      events: [enter play Clay Sentry]

  - name: A token has the reference card's power, traits and house, not the hidden card's
    rules: [TOKEN-3]
    B:
      battleline: [{card: Reed Runner, hidden: Bog Ox}]
    A:
      battleline: [Clay Sentry]
    expect:
      Reed Runner: {power: 1, houses: [Untamed], token: true}
      Clay Sentry: {power: 2, traits: [golem]}

  - name: A token reaps like any creature, and resolves its ability
    rules: [TOKEN-3, TOKEN-4]
    A: {battleline: [Clay Sentry]}
    moves:
      - reap: Clay Sentry
    expect:
      A: {amber: 1, hand: 4}

  - name: An ability about creatures reaches a token that hides an action
    rules: [TOKEN-4]
    B:
      battleline: [{card: Clay Sentry, hidden: Lucky Find}]
    moves:
      - resolve: Stun each creature.
    expect:
      Clay Sentry: {stunned: true}

  - name: Only its controller sees what a token hides
    rules: [TOKEN-5, TOKEN-6]
    A: {token: Clay Sentry, hand: [Kiln Fire], deck: [Lucky Find]}
    moves:
      - play: Kiln Fire
    expect:
      seen by A:
        Clay Sentry: {hidden: Lucky Find}
        events: [{event: make token, other: Lucky Find}]
      seen by B:
        Clay Sentry: {hidden: unseen}
        events: [{event: make token, other: unseen}]

  - name: A token dies as a creature, and is its printed card in the discard pile
    rules: [TOKEN-7]
    cards:
      - {name: Shard Picker, house: Ekwidon, power: 3, text: "After an enemy creature is destroyed, gain 1A."}
    A: {battleline: [Shard Picker]}
    B:
      battleline: [{card: Reed Runner, hidden: Lucky Find}]
    moves:
      - fight: Shard Picker
    expect:
      A: {amber: 1}
      Lucky Find: {zone: discard, side: B, type: action}

  - name: A taken token stays the token that it was made as
    rules: [TOKEN-8]
    A: {token: Clay Sentry}
    B:
      battleline: [{card: Reed Runner, hidden: Bog Ox}]
    moves:
      - resolve: Take control of an enemy creature.
    expect:
      A:
        battleline: [{card: Reed Runner, power: 1, owner: B}]
      seen by A: {Reed Runner: {hidden: Bog Ox}}
      seen by B: {Reed Runner: {hidden: unseen}}

  - name: With no reference card, a taken artifact makes nothing
    rules: [TOKEN-9]
    A:
      artifacts: [{card: Potter’s Wheel, owner: B}]
      deck: [Lucky Find]
    B: {token: Reed Runner}
    moves:
      - action: Potter’s Wheel
    expect:
      A: {battleline: [], deck: [Lucky Find]}
      B: {battleline: []}

  - name: Making a token is not playing the hidden card
    rules: [TOKEN-10]
    A: {token: Clay Sentry, artifacts: [Potter’s Wheel], deck: [Lucky Find]}
    moves:
      - action: Potter’s Wheel
    expect:
      A: {amber: 0, battleline: [Clay Sentry]}
      no events: [play, resolve icon]

  - name: The flank is chosen before the hidden card is seen
    rules: [TOKEN-10]
    A: {token: Clay Sentry, battleline: [Bog Ox], hand: [Kiln Fire], deck: [Lucky Find]}
    moves:
      - play: Kiln Fire
        choose:
          pick: left
          expect:
            seen by A: {Lucky Find: {zone: unseen}}

  - name: An empty deck makes no token
    rules: [TOKEN-10]
    A: {token: Clay Sentry, hand: [Kiln Fire], deck: [], discard: [Lucky Find]}
    moves:
      - play: Kiln Fire
    expect:
      A: {battleline: [], discard: [Kiln Fire, Lucky Find]}

  - name: A named token needs that very reference card
    rules: [TOKEN-11]
    cards:
      - {name: Sentry Mould, type: action, house: Ekwidon, text: "Play: Make a Clay Sentry."}
    A: {token: Reed Runner, hand: [Sentry Mould]}
    B: {token: Clay Sentry, hand: [Sentry Mould]}
    moves:
      - play: A's Sentry Mould
      - end turn
      - play: B's Sentry Mould
    expect:
      A: {battleline: []}
      B: {battleline: [Clay Sentry]}

  - name: A former token comes back into play only if its card is a creature
    rules: [TOKEN-13]
    A: {battleline: [{card: Clay Sentry, hidden: Bog Ox}, {card: Clay Sentry, hidden: Potter’s Wheel}]}
    moves:
      - resolve: Destroy each friendly creature. Put them into play.
    expect:
      A: {battleline: [Bog Ox], artifacts: [], discard: [Potter’s Wheel]}

  - name: A face-up copy of a token is no token
    rules: [TOKEN-12]
    cards:
      - name: Wax Double
        house: Ekwidon
        power: 4
        text: Wax Double enters play as a copy of another creature.
    A:
      hand: [{card: Wax Double, as: copy}]
    B: {battleline: [Clay Sentry]}
    moves:
      - play: copy
      - resolve: Destroy each token creature.
    expect:
      copy: {power: 2, token: false}
      B: {battleline: []}
