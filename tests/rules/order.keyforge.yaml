format: keyforge-rules/scenarios
version: 2
library: [cards.yaml]
scenarios:
  - name: The active player stacks the destroyed, if a card can read the order
    rules: [DEST-5]
    cards: [&rake {name: Rake, type: artifact, text: "Action: Return the top card of your discard pile to your hand."}]
    A: {battleline: [Cub, Oaf, Lout], artifacts: [Rake]}
    moves: [{resolve: Destroy each creature., choose: [Lout, Oaf]}, action Rake]
    expect: {A: {hand: [Cub], top of discard: [Oaf, Lout]}}

  - name: An upgrade is stacked with its host
    rules: [DEST-5]
    cards: [*rake]
    A: {battleline: [{card: Cub, upgrades: [Sash]}], deck: [Rake]}
    moves: [{resolve: Destroy each creature., choose: [first Sash]}]
    expect: {A: {top of discard: [Cub, Sash]}}

  - name: Left unsaid, they go from the left, and a later choice keeps its decision
    rules: [DEST-5]
    cards: [*rake]
    A: {battleline: [Cub, Oaf, Lout], artifacts: [Rake]}
    moves: [{resolve: Destroy each creature. Return a creature from your discard pile to your hand., choose: [Oaf]}]
    expect: {A: {hand: [Oaf], top of discard: [Lout, Cub]}}

  - name: With no such card, nobody is asked
    rules: [DEST-5]
    A: {battleline: [Cub, Oaf], hand: [Dud]}
    moves: [{resolve: Destroy each creature. Discard a card., choose: [{pick: Dud, from: [Dud]}]}]
    expect: {A: {top of discard: [Dud, Oaf, Cub]}}

  - name: The active player says which was the first to be destroyed
    rules: [DEST-5, TEXT-3]
    cards: [{name: Tally, type: artifact, text: "Each turn, after the first creature is destroyed, its owner gains 1A."}]
    A: {battleline: [Cub], artifacts: [Tally]}
    B: {battleline: [Oaf]}
    moves: [{resolve: Destroy each creature., choose: [Oaf]}]
    expect: {A: {amber: 0}, B: {amber: 1}}

  - name: The active player orders the players
    rules: [TEXT-3, TEXT-11]
    cards: [{name: Heckler, power: 2, text: "After an enemy creature enters play, deal 1D to it."}]
    A: {hand: [Oaf]}
    B: {hand: [Heckler]}
    moves: [{resolve: Each player puts each creature from their hand into play., choose: [B]}]
    expect: {Oaf: {damage: 1}}

  - name: Cards are exhausted singly, in the active player's order
    rules: [TEXT-11]
    cards: [{name: Snare, power: 1, text: "After a creature is exhausted, deal 1D to it."}]
    A: {battleline: [Snare, Oaf, Lout]}
    moves: [{resolve: Exhaust each creature., choose: [Oaf, Snare]}]
    expect: {Oaf: {damage: 1}, Lout: {damage: 0, exhausted: true}}

  - name: Rounds that are tied to cards come in the active player's order
    rules: [TEXT-12]
    A: {battleline: [Oaf, Wall]}
    B: {battleline: [Cub]}
    moves:
      - resolve: For each friendly creature, destroy a creature with lower power.
        choose: [first Wall, Cub]
    expect: {A: {battleline: [Oaf, Wall]}, B: {battleline: []}}

  - name: Each round is done, triggers and all, before the next picks its target
    rules: [TEXT-12]
    cards: [{name: Herald, power: 1, text: "Destroyed: Make a token creature."}]
    A: {artifacts: [Urn, Urn]}
    B: {token: Pawn, battleline: [Herald]}
    moves: [{resolve: "For each friendly artifact, destroy a creature.", choose: [Herald, Pawn]}]
    expect: {B: {battleline: []}}

  - name: After "choose a creature", every round hits that one
    rules: [TEXT-12]
    A: {artifacts: [Urn, Urn]}
    B: {battleline: [Wall, Hulk]}
    moves: [{resolve: "Choose a creature. For each friendly artifact, deal 2D to it.", choose: [Hulk]}]
    expect: {Hulk: {damage: 4}, Wall: {damage: 0}}

  - name: Up to so many, one at a time, are each picked after the last is done
    rules: [TEXT-10]
    cards: [{name: Herald, power: 5, text: "After Reap: Make a token creature."}]
    A: {token: Pawn, battleline: [Herald]}
    moves: [{resolve: "Ready and reap with up to 3 friendly creatures, one at a time.", choose: [Herald, Pawn]}]
    expect: {A: {amber: 2}}

  - name: And the player may stop after any of them
    rules: [TEXT-10]
    A: {battleline: [Oaf, Cub]}
    moves:
      - resolve: Reap with any number of friendly creatures, one at a time.
        choose: [Oaf, {pick: done, expect: {A: {amber: 1}}}]
    expect: {A: {amber: 1}}

  - name: The active player picks between tied players
    rules: [TEXT-13]
    A: {battleline: [Oaf]}
    B: {battleline: [Cub]}
    moves: [{resolve: The player with the fewest creatures in play gains 1A., choose: [B]}]
    expect: {A: {amber: 0}, B: {amber: 1}}

  - name: The least powerful fill from the bottom, with a tie at the cut broken
    rules: [TEXT-13]
    B: {battleline: [Mite, Oaf, Sage, Wall]}
    moves: [{resolve: Stun the 2 least powerful creatures., choose: [{pick: Sage, from: [Oaf, Sage]}]}]
    expect: {Mite: {stunned: true}, Sage: {stunned: true}, nothing else changed: true}

  - name: The second neighbor is read when its turn comes
    rules: [TEXT-24]
    cards:
      - &foreman {name: Foreman, power: 3, text: "Action: Reap with each neighboring creature, one at a time."}
      - {name: Vandal, power: 3, text: "After Reap: Destroy a creature."}
    A: {battleline: [Vandal, Foreman, Cub, Oaf]}
    moves: [{action: Foreman, choose: [Vandal, Cub]}]
    expect: {A: {amber: 2}, Oaf: {exhausted: true}}

  - name: Each side is taken once
    rules: [TEXT-24]
    cards: [*foreman, {name: Mayfly, power: 1, text: "After Reap: Destroy Mayfly."}]
    A: {battleline: [Oaf, Mayfly, Foreman, Cub]}
    moves: [{action: Foreman, choose: [Mayfly]}]
    expect: {A: {amber: 2}, Oaf: {exhausted: false}, Cub: {exhausted: true}}

  - name: A creature that has arrived on the other side is taken too
    rules: [TEXT-24]
    cards:
      - {name: Sergeant, power: 3, text: "Action: Ready and reap with each of Sergeant's neighbors, one at a time."}
      - {name: Herald, power: 5, text: "After Reap: Make a token creature."}
    A: {token: Pawn, battleline: [Herald, Sergeant]}
    moves: [action Sergeant]
    expect: {A: {amber: 2}}

  - name: A trigger's "if" is tested as it resolves
    rules: [TEXT-25]
    cards:
      - &miser {name: Miser, power: 1, text: "After you play a card, if you have 1A or more, draw a card."}
      - &patron {name: Patron, power: 1, text: "After you play a card, gain 1A."}
    A: {hand: [Dud], battleline: [Miser, Patron]}
    moves: [{play: Dud, choose: [resolve Patron]}]
    expect: {A: {hand: 1}}

  - name: Once it has resolved to no effect, it does not return
    rules: [TEXT-25]
    cards: [*miser, *patron]
    A: {hand: [Dud], battleline: [Miser, Patron]}
    moves: [{play: Dud, choose: [resolve Miser]}]
    expect: {A: {hand: 0, amber: 1}}

  - name: The flank that a creature was played on is fixed as it is played
    rules: [TEXT-25]
    cards:
      - {name: Usher, power: 1, text: "After you play a creature on your left flank, gain 1A."}
      - {name: Drifter, power: 1, text: "Play: Move Drifter to the right flank."}
    A: {hand: [Drifter], battleline: [Usher]}
    moves: [{play: Drifter, choose: [left]}]
    expect: {A: {amber: 1, battleline: [Usher, Drifter]}}

  - name: '"An additional time" covers each play effect, and each runs twice in a row'
    rules: [TEXT-26]
    cards:
      - {name: Encore, power: 1, text: "After you play a creature with a play effect, trigger its play effect an additional time."}
      - {name: Banner, type: artifact, text: 'Each friendly creature gains, "Play: Draw a card."'}
      - {name: Busker, power: 1, text: "Play: Gain 1A."}
    A: {hand: [Busker], battleline: [Encore], artifacts: [Banner]}
    moves: [{play: Busker, choose: [resolve Busker (1)]}]
    expect: {A: {amber: 2, hand: 2}, events: [gain, gain, draw, draw]}

  - name: '"An additional time" works for every timing that is an act'
    rules: [TEXT-26]
    cards:
      - {name: Encore, power: 1, text: "After a friendly creature reaps, trigger its reap effect an additional time."}
      - {name: Miner, power: 1, text: "After Reap: Gain 2A."}
    A: {battleline: [Encore, Miner]}
    moves: [reap Miner]
    expect: {A: {amber: 5}}

  - name: '"The" effect of a card that has several is one of them'
    rules: [TEXT-26]
    cards: [{name: Juggler, power: 1, text: "Play: Gain 1A.\nPlay: Draw a card."}]
    A: {battleline: [Juggler]}
    moves: [{resolve: Resolve the play effect of a creature., choose: [resolve Juggler (2)]}]
    expect: {A: {amber: 0, hand: 1}}

  - name: An effect that is timed before another goes first
    rules: [TEXT-27]
    cards:
      - &charm {name: Charm, type: upgrade, text: "After an action card is played, but before resolving its play effect, ward this creature."}
      - {name: Blight, type: action, text: "Play: Destroy each creature."}
    A: {hand: [Blight], battleline: [{card: Oaf, upgrades: [Charm]}]}
    moves: [play Blight]
    expect: {Oaf: {zone: battleline, warded: false}}

  - name: If it appears once the other has begun, it is too late
    rules: [TEXT-27]
    cards: [*charm, {name: Dig, type: action, text: "Play: Play the top card of your deck."}]
    A: {hand: [Dig], battleline: [Oaf], deck: [Charm]}
    moves: [play Dig]
    expect: {Oaf: {warded: false, upgrades: [Charm]}}
  - name: An "if" that goes on from a trigger is checked only as that resolves
    rules: [CONST-5]
    cards:
      - {name: Jar, type: artifact, text: "After a creature reaps, put 1A on Jar. If there are 2A or more on Jar, destroy it."}
      - {name: Vase, type: artifact, text: "After a creature reaps, put 1A on Vase. When there are 2A or more on Vase, destroy it."}
      - {name: Jug, type: artifact, text: "Omni: Put 1A on Jug. When there are 2A or more on Jug, destroy it."}
    A: {artifacts: [{card: Jar, amber: 2}, {card: Vase, amber: 2}, {card: Jug, amber: 2}], battleline: [Oaf]}
    moves: [{expect: {A: {artifacts: 3}}}, reap Oaf, omni Jug]
    expect: {A: {artifacts: 0}}

  - name: A card that arrives during a play effect can still have it resolve again
    rules: [TEXT-4, TEXT-26]
    cards:
      - {name: Echo, power: 1, text: "After you play a creature with a play effect, trigger its play effect an additional time."}
      - {name: Lure, power: 1, text: "Play: Take control of an enemy creature."}
    A: {hand: [Lure]}
    B: {battleline: [Echo, Oaf]}
    moves: [{play: Lure, choose: [Echo, left, left]}]
    expect: {B: {battleline: []}}
