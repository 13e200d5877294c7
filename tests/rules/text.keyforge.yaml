format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
scenarios:
  - name: Card text beats the rules
    rules: [TEXT-1]
    cards: [{name: Early Bird, power: 1, text: "Deploy. Early Bird enters play ready."}]
    A: {hand: [Early Bird]}
    moves: [play Early Bird, reap Early Bird]
    expect: {A: {amber: 1}}

  - name: Do all that can be done, in order
    rules: [TEXT-2]
    cards: [{name: Wild Swing, type: action, text: "Play: Destroy a creature. Lose 2A. Gain 1A."}]
    A: {hand: [Wild Swing]}
    moves: [play Wild Swing]
    expect: {A: {amber: 1}}

  - name: The active player decides for the opponent's cards
    rules: [TEXT-3]
    cards: [{name: Keg, power: 1, text: "Destroyed: Deal 1D to an enemy creature."}]
    A: {battleline: [Hulk, Wall]}
    B: {battleline: [Keg]}
    moves:
      - {resolve: Destroy an enemy creature., choose: [Keg, {pick: Wall, expect: {decider: A}}]}
    expect: {Wall: {damage: 1}}

  - name: A trigger interrupts the ability that sets it off
    rules: [TEXT-4]
    cards: [{name: Mourner, power: 5, text: "After an enemy creature is destroyed, gain 2A."}]
    A: {battleline: [Mourner]}
    B: {battleline: [Cub]}
    moves: [resolve Destroy an enemy creature. Lose 1A.]
    expect: {A: {amber: 1}}

  - name: A card sees its own play
    rules: [TEXT-4]
    cards: [{name: Greeter, power: 1, text: "After you play a creature, gain 1A."}]
    A: {hand: [Greeter]}
    moves: [play Greeter]
    expect: {A: {amber: 1}}

  - name: Abilities work in play and on cards in play
    rules: [TEXT-5]
    cards: [{name: Toll, type: artifact, text: "Keys cost +2A."}]
    A: {hand: [Toll, Cub], discard: [Toll, Oaf]}
    moves: [resolve Purge each creature.]
    expect: {A: {key cost: 6, purged: []}}

  - name: An ability finishes without its card, and follows a dead one to the discard pile
    rules: [TEXT-5]
    cards: [{name: Flare, type: artifact, text: "Action: Destroy Flare. Destroy a creature. Purge that creature."}]
    A: {artifacts: [Flare]}
    B: {battleline: [Cub]}
    moves: [action Flare]
    expect: {B: {purged: [Cub]}}

  - name: You means the controller, and a card's name that one card
    rules: [TEXT-6]
    cards: [{name: Sleeper, power: 1, text: "After Reap: Gain 1A. Stun Sleeper."}]
    A: {battleline: [{card: Sleeper, owner: B}, Sleeper]}
    moves: [reap Sleeper#1]
    expect: {A: {amber: 2, battleline: [{stunned: true}, {stunned: false}]}}

  - name: An upgrade's name in the text that it grants means the upgrade
    rules: [TEXT-6]
    cards: [{name: Fuse, type: upgrade, text: 'This creature gains, "After Reap: Destroy Fuse."'}]
    A: {battleline: [{card: Cub, upgrades: [Fuse]}]}
    moves: [reap Cub]
    expect: {A: {battleline: [Cub], discard: [Fuse]}}

  - name: May covers its own sentence only
    rules: [TEXT-7]
    moves: [{resolve: You may draw a card. Gain 1A., choose: no}]
    expect: {A: {hand: 0, amber: 1}}

  - name: If you do needs the whole of it done
    rules: [TEXT-8]
    A: {amber: 3}
    moves:
      - {resolve: "Lose 2A. If you do, draw a card.", expect: {A: {hand: 1}}}
      - {resolve: "Lose 2A. If you do, draw a card.", expect: {A: {hand: 1, amber: 0}}}

  - name: A steal that becomes a capture is no steal
    rules: [TEXT-8, TEXT-16]
    cards:
      - {name: Net Keeper, power: 2, text: "When your opponent would steal A, an enemy creature captures it instead."}
    A: {battleline: [Cub]}
    B: {amber: 2, battleline: [Net Keeper]}
    moves: [{resolve: "Steal 1A. If you do, draw a card."}]
    expect: {A: {amber: 0, hand: 0}, Cub: {amber: 1}, no events: [steal]}

  - name: Cannot beats an order
    rules: [TEXT-9]
    cards: [{name: Idler, power: 2, text: "Deploy. Idler cannot reap."}]
    A: {battleline: [Idler]}
    moves: [resolve Reap with a friendly creature.]
    expect: {A: {amber: 0}}

  - name: The tighter limit holds
    rules: [TEXT-9]
    cards:
      - {name: Rope, type: artifact, text: "Your opponent cannot play more than 3 cards each turn."}
      - {name: Chain Gate, type: artifact, text: "Your opponent cannot play more than 1 card each turn."}
    A: {hand: [Cub, Oaf]}
    B: {artifacts: [Rope, Chain Gate]}
    moves: [play Cub, {play: Oaf, illegal: true}]

  - name: Up to and any number allow none
    rules: [TEXT-10]
    B: {battleline: [Cub, Oaf]}
    moves:
      - {resolve: Destroy up to 2 creatures., choose: done}
      - {resolve: Destroy any number of enemy creatures., choose: done}
    expect: {B: {battleline: 2}}

  - name: Each means both sides
    rules: [TEXT-11]
    A: {battleline: [Cub]}
    B: {battleline: [Oaf]}
    moves: [resolve Deal 1D to each creature.]
    expect: {Cub: {damage: 1}, Oaf: {damage: 1}}

  - name: The active player allots æmber that is too little for each to capture
    rules: [TEXT-11]
    A: {battleline: [Cub, Oaf]}
    B: {amber: 1}
    moves: [{resolve: Each undamaged friendly creature captures 1A., choose: Oaf}]
    expect: {Cub: {amber: 0}, Oaf: {amber: 1}}

  - name: For each picks a target every time, and its damage lands at once
    rules: [TEXT-12]
    A: {battleline: [Mite, Mite, Mite]}
    B: {battleline: [{card: Cub, warded: true}, Oaf]}
    moves:
      - {resolve: "For each friendly creature, deal 1D to an enemy creature.", choose: [Cub, Cub, Oaf]}
    expect: {Cub: {warded: false, damage: 0}, Oaf: {damage: 1}}

  - name: The count of a for each is fixed first
    rules: [TEXT-12]
    B: {battleline: [Cub, Cub, Cub]}
    moves: [{resolve: "For each enemy creature, destroy a creature."}]
    expect: {B: {battleline: []}}

  - name: The active player breaks a tie at the cut
    rules: [TEXT-13]
    B: {battleline: [Oaf, Hulk, Sage, Mite]}
    moves: [{resolve: Destroy the 2 most powerful creatures., choose: {pick: Sage, from: [Oaf, Sage]}}]
    expect: {B: {battleline: [Oaf, Mite]}}

  - name: Repeat this effect goes on, and repeat the preceding effect goes once
    rules: [TEXT-14]
    B: {amber: 12}
    moves:
      - resolve: Steal 1A. If your opponent has more A than you, repeat the preceding effect.
        expect: {A: {amber: 2}}
      - resolve: Steal 1A. If your opponent has more A than you, repeat this effect.
        expect: {A: {amber: 6}}

  - name: This way counts what really happened
    rules: [TEXT-15]
    B: {battleline: [Mite, Cub, {card: Oaf, warded: true}]}
    moves:
      - {resolve: Destroy a creature., choose: Mite}
      - resolve: Destroy each creature. Gain 1A for each creature destroyed this way.
    expect: {A: {amber: 1}}

  - name: Instead replaces an earlier part of its ability
    rules: [TEXT-16]
    A: {battleline: [Cub]}
    moves: [{resolve: "Gain 1A. If there are no enemy creatures in play, gain 3A instead."}]
    expect: {A: {amber: 3}}

  - name: A forbidden event is not replaced
    rules: [TEXT-16]
    cards:
      - {name: Net Keeper, power: 2, text: "When your opponent would steal A, an enemy creature captures it instead."}
      - {name: Strongbox, type: artifact, text: "Keys cost +5A. Your A cannot be stolen."}
    A: {battleline: [Cub]}
    B: {amber: 2, battleline: [Net Keeper], artifacts: [Strongbox]}
    moves: [resolve Steal 1A.]
    expect: {B: {amber: 2}, Cub: {amber: 0}}

  - name: An X that cannot be worked out is 0
    rules: [TEXT-17]
    moves: [{resolve: "Destroy a creature. Gain X A, where X is that creature’s power."}]
    expect: {A: {amber: 0}}

  - name: A search reveals what it finds, and shuffles
    rules: [TEXT-18]
    A: {deck: [Dud, Cub, Memo]}
    moves: [{resolve: Search your deck for a creature and put it into your hand., choose: Cub}]
    expect: {A: {hand: [Cub]}, seen by B: {events: [reveal Cub]}, events: [shuffle]}

  - name: A search may fail on purpose
    rules: [TEXT-18]
    A: {deck: [Dud, Cub, Memo]}
    moves: [{resolve: Search your deck for a creature and put it into your hand., choose: done}]
    expect: {A: {hand: []}, events: [shuffle]}

  - name: Shuffling in nothing still shuffles, and looking moves nothing
    rules: [TEXT-18]
    A: {deck: [Dud, Cub, Memo]}
    moves:
      - {resolve: Look at the top 2 cards of your deck., expect: {A: {deck: [Dud, Cub, Memo]}}}
      - {resolve: Shuffle your discard pile into your deck., expect: {events: [shuffle]}}

  - name: Choose one resolves one option, even a useless one
    rules: [TEXT-19]
    moves: [{resolve: "Choose one:\n• Gain 1A.\n• Destroy a creature.", choose: option 2}]
    expect: {A: {amber: 0}}

  - name: Another with a card's own name means any such card
    rules: [TEXT-20]
    cards: [{name: Lemming, power: 1, text: "Play: Gain 1A for each other Lemming in play."}]
    A: {hand: [{card: Lemming, as: new}], battleline: [Lemming, Cub]}
    B: {battleline: [Lemming]}
    moves: [play new]
    expect: {A: {amber: 2}}

  - name: A replacement does not replace its own result
    rules: [TEXT-21]
    cards: [{name: Lens, type: artifact, text: "Double all damage dealt to enemy creatures."}]
    A: {artifacts: [Lens]}
    B: {battleline: [Wall]}
    moves: [resolve Deal 2D to a creature.]
    expect: {Wall: {damage: 4}}

  - name: Divided damage goes in whole points and lands at once
    rules: [TEXT-22]
    B: {battleline: [{card: Cub, warded: true}, Oaf]}
    moves: [{resolve: Deal 3D divided among any number of creatures., choose: [Cub, Cub, Oaf]}]
    expect: {Cub: {warded: false, damage: 0}, Oaf: {damage: 1}}

  - name: Redistributed damage is moved, and kills only once all is placed
    rules: [TEXT-23]
    B: {battleline: [Mite, {card: Crab, damage: 3}]}
    moves: [{resolve: Redistribute the damage on enemy creatures among enemy creatures., choose: [Mite, Mite, Mite]}]
    expect: {B: {battleline: [{card: Crab, damage: 0}]}, no events: [damage]}

  - name: The active player is the one who readies, whoever has the ability
    rules: [TEXT-3]
    cards:
      - {name: Rooster, power: 1, text: "Destroyed: Ready a friendly Beast creature."}
      - {name: Mule, power: 4, traits: [beast]}
      - {name: Bell, type: artifact, text: "After a player readies a card, they gain 1A."}
    A: {artifacts: [Bell]}
    B: {battleline: [Rooster, {card: Mule, exhausted: true}]}
    moves: [{resolve: Destroy a creature., choose: Rooster}]
    expect: {A: {amber: 1}, B: {amber: 0}, Mule: {exhausted: false}}

  - name: An ability that is lost and gained again joins its window anew
    rules: [TEXT-4]
    cards:
      - {name: Pivot, power: 5, text: "While Pivot is in the center of your battleline, it gains, “After Reap: Gain 2A.”"}
      - {name: Hook, type: upgrade, text: "This creature gains, “After Reap: Destroy a friendly creature.”"}
    A: {battleline: [Cub, {card: Pivot, upgrades: [Hook, Hook]}, Oaf]}
    moves: [{reap: Pivot, choose: [resolve Pivot (1), Cub, Oaf]}]
    expect: {A: {amber: 5}}

  - name: An ability in a pile joins its window anew when its card comes back
    rules: [TEXT-4]
    cards:
      - name: Cinder
        power: 2
        text: At the start of your turn, if Cinder is in your discard pile, you may destroy a friendly creature. If you do, put Cinder into play.
    B: {battleline: [Oaf], discard: [{card: Cinder, as: first}, {card: Cinder, as: second}]}
    house: Brobnar
    moves: [{end turn: true, choose: [resolve first, "yes", "yes", "yes", "no"]}]
    expect: {first: {zone: battleline}, events: [{event: destroy, times: 3}]}

  - name: With no card and no side to go by, the player's own deck is shuffled
    rules: [TEXT-18]
    moves: [resolve Choose up to 2 creatures. Shuffle each chosen creature into its owner’s deck.]
    expect: {events: [{event: shuffle, player: A, times: 1}]}

  - name: The next action is not one that is already resolving
    rules: [LAST-2]
    cards:
      - {name: Spur, type: action, text: "Play: Reap with a friendly creature."}
      - name: Scribe
        power: 3
        text: "After Reap: The next time you resolve an action card this turn, put it into your hand instead."
    A: {battleline: [Scribe], hand: [Spur, Dud]}
    moves: [play Spur, play Dud]
    expect: {A: {discard: [Spur], hand: [Dud]}}
