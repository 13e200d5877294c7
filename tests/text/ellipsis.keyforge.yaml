# Sentences that lean on earlier ones, in play.
format: keyforge-rules/scenarios
version: 2
cards:
  - {name: Mite, type: creature, house: Brobnar, power: 1}
  - {name: Ox, type: creature, house: Brobnar, power: 5}
  - {name: Yak, type: creature, house: Brobnar, power: 5}
  - {name: Urn, type: artifact, house: Brobnar}
scenarios:
  - name: Survivors are among those that were hit
    A: {battleline: [Yak]}
    B: {battleline: [Mite, Ox]}
    moves: [{resolve: Deal 1D to each enemy creature. Stun those that survive.}]
    expect: {A: {battleline: [{card: Yak, stunned: false}]}, B: {battleline: [{card: Ox, stunned: true}]}}

  - name: One creature on each side is spared
    A: {battleline: [Yak]}
    B: {battleline: [Mite, Ox]}
    moves: [{resolve: Choose a creature on each side. Destroy the rest., choose: [Mite]}]
    expect: {A: {battleline: [Yak]}, B: {battleline: [Mite]}}

  - name: That much is what the condition measured
    B: {battleline: [{card: Ox, amber: 3}]}
    moves: [{resolve: "Destroy a creature. If it had A on it, gain that much A."}]
    expect: {A: {amber: 6}}

  - name: A tie takes the place of the comparison
    A: {battleline: [Yak], amber: 2}
    B: {battleline: [Ox], amber: 2}
    moves: [{resolve: "The player with the most creatures loses 2A. If there is a tie, each player gains 1A."}]
    expect: {A: {amber: 3}, B: {amber: 3}}

  - name: What could not be stolen is counted
    B: {amber: 1}
    moves: [{resolve: "Steal 3A. For each A you could not steal, gain 1 chain."}]
    expect: {A: {amber: 1, chains: 2}}

  - name: There were none before the verb, not after it
    B: {artifacts: [Urn]}
    moves:
      - resolve: "Destroy an enemy artifact. If there are none, gain 1A."
      - resolve: "Destroy an enemy artifact. If there are none, gain 2A."
    expect: {A: {amber: 2}}

  - name: One of them is one of the subject's
    A: {battleline: [Yak]}
    B: {battleline: [Mite, Ox]}
    moves: [{resolve: "If your opponent has more creatures than you, destroy one of them.", choose: [Ox]}]
    expect: {A: {battleline: [Yak]}, B: {battleline: [Mite]}}

  - name: The one you got is the one that is now yours
    A: {battleline: [Yak]}
    B: {battleline: [Ox]}
    moves: [{resolve: Exchange control of a friendly creature and an enemy creature. Stun the one you got.}]
    expect: {A: {battleline: [{card: Ox, stunned: true}]}, B: {battleline: [{card: Yak, stunned: false}]}}

  - name: A keyword for that fight is there in time, and gone afterwards
    A: {battleline: [Yak]}
    B: {battleline: [{card: Ox, counters: {power: 9}}]}
    moves:
      - resolve: Ready and fight with a friendly creature. It gains skirmish for that fight.
      - resolve: Ready and fight with a friendly creature.
    expect: {A: {battleline: []}, B: {battleline: [{card: Ox, damage: 10}]}}

  - name: Each deals damage to the other
    A: {battleline: [Yak]}
    B: {battleline: [Mite]}
    moves: [{resolve: Choose a friendly creature and an enemy creature. They deal damage equal to their power to each other.}]
    expect: {A: {battleline: [{card: Yak, damage: 1}]}, B: {battleline: []}}

  - name: The rest were passed over in the search
    A: {deck: [Mite, Ox, Urn, Yak]}
    moves:
      - resolve: Reveal cards from the top of your deck until you reveal an artifact. Put it into play and discard the rest.
    expect: {A: {artifacts: [Urn], deck: [Yak]}}

  - name: Former neighbors are those that it had in play
    B: {battleline: [Ox, Mite, Yak]}
    moves: [{resolve: Destroy a creature. Deal 2D to each of its former neighbors., choose: [Mite]}]
    expect: {B: {battleline: [{card: Ox, damage: 2}, {card: Yak, damage: 2}]}}

  - name: Each player answers for themselves
    A: {amber: 3, battleline: [Yak]}
    B: {amber: 3}
    moves: [{resolve: Each player sacrifices a creature. Each player who cannot loses 2A.}]
    expect: {A: {amber: 3}, B: {amber: 1}}

  - name: Control of each creature is lent for those there at the time
    B: {battleline: [Ox], deck: [Yak]}
    moves:
      - resolve: Take control of each enemy creature until the end of the turn.
      - resolve: Put the top card of your opponent's deck into play under your opponent's control.
    expect: {A: {battleline: [Ox]}, B: {battleline: [Yak]}}

  - name: What comes back when this leaves play is the card that was purged
    cards:
      - name: Gaoler
        type: creature
        house: Brobnar
        power: 2
        text: "Play: Purge an enemy creature. When Gaoler leaves play, return it to play."
    A: {hand: [Gaoler]}
    B: {battleline: [Ox]}
    moves: [play Gaoler, {resolve: Destroy a friendly creature.}]
    expect: {A: {battleline: []}, B: {battleline: [Ox]}}

  - name: Those counters are the ones that were given
    A: {battleline: [{card: Yak, counters: {power: 1}}]}
    moves: [{resolve: "Give a creature three +1 power counters. Remove them at the end of the turn."}, end turn]
    expect: {A: {battleline: [{card: Yak, counters: {power: 1}}]}}

  - name: An effect is repeated until it has done its work
    B: {battleline: [{card: Ox, damage: 3}, Yak]}
    moves: [{resolve: Deal 1D to each creature. Repeat this effect until a creature is destroyed.}]
    expect: {B: {battleline: [{card: Yak, damage: 2}]}}

  - name: They are the creatures that the last lasting effect covers
    A: {battleline: [Yak]}
    B: {battleline: [Ox]}
    moves:
      - resolve: Until the end of the turn, friendly creatures get +2 power. They also gain skirmish.
      - resolve: Ready and fight with a friendly creature.
    expect: {A: {battleline: [{card: Yak, damage: 0}]}, B: {battleline: []}}
