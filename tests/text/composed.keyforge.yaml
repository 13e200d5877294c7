# Known phrases put together in new ways, each on a board where a misreading would show.
format: keyforge-rules/scenarios
version: 1
library: [../rules/cards.yaml]
scenarios:
  # How a card was destroyed
  - name: A Destroyed ability knows that its card fell in a fight
    cards: [{name: Martyr, power: 2, text: "Destroyed: If Martyr was destroyed in a fight, gain 2A."}]
    A: {battleline: [Martyr]}
    B: {battleline: [Wall]}
    moves: [fight Martyr]
    expect: {A: {amber: 2}}
  - name: A Destroyed ability knows that its card did not fall in a fight
    cards: [{name: Martyr, power: 2, text: "Destroyed: If it died in a fight, gain 2A."}]
    A: {battleline: [Martyr]}
    moves: [resolve Deal 3D to each creature.]
    expect: {A: {amber: 0}, Martyr: {zone: discard}}
  - name: A Destroyed ability knows what kind of card destroyed its own
    cards:
      - {name: Martyr, power: 2, text: "Destroyed: If Martyr was destroyed by an action card, gain 2A."}
      - {name: Doom, type: action, text: "Play: Destroy each creature."}
    A: {battleline: [Martyr], hand: [Doom]}
    moves: [play Doom]
    expect: {A: {amber: 2}}
  # The fight at hand
  - name: The damage that it dealt and took are those of this fight
    cards: [{name: Leech, power: 4, text: "After Fight: Gain 1A for each damage it dealt. Draw a card for each damage Leech took."}]
    A: {battleline: [{card: Leech, damage: 1}]}
    B: {battleline: [Cub]}
    moves: [fight Leech]
    expect: {A: {amber: 4, hand: 2}}
  - name: Both must survive
    cards: [{name: Duelist, power: 5, text: "After Fight: If both creatures survive, gain 1A."}]
    A: {battleline: [{card: Duelist, as: first}, {card: Duelist, as: second}]}
    B: {battleline: [Mite, {card: Lout, warded: true}]}
    moves:
      - {fight: first, choose: [Mite], expect: {A: {amber: 0}}}
      - {fight: second, choose: [Lout]}
    expect: {A: {amber: 1}}
  - name: How often one creature has fought
    cards: [{name: Brawler, power: 9, text: "After Fight: If Brawler has fought twice this turn, gain 2A."}]
    A: {battleline: [Brawler, Hulk]}
    B: {battleline: [Mite, Cub, Oaf]}
    moves:
      - {fight: Hulk, choose: [Oaf]}
      - {fight: Brawler, choose: [Mite], expect: {A: {amber: 0}}}
      - resolve Ready each creature.
      - fight Brawler
    expect: {A: {amber: 2}}
  # Costs, and the æmber of a reap
  - name: A card that costs æmber cannot be played without it
    cards: [{name: Hireling, power: 4, text: Hireling costs 2A to play.}]
    A: {hand: [Hireling], battleline: [Cub], amber: 1}
    moves: [{play: Hireling, illegal: true}, reap Cub, play Hireling]
    expect: {A: {amber: 0}, B: {amber: 0}, Hireling: {zone: battleline}}
  - name: A creature that cannot reap unless its controller pays
    cards: [{name: Toll, type: upgrade, text: This creature cannot reap unless its controller pays their opponent 2A.}]
    A: {battleline: [{card: Cub, upgrades: [Toll]}, Mite], amber: 1}
    moves: [{reap: Cub, illegal: true}, reap Mite, reap Cub]
    expect: {A: {amber: 1}, B: {amber: 2}}
  - name: Cards in place of the æmber of one creature's reap
    cards: [{name: Scribe, power: 2, text: "After Reap: Draw 2 cards instead of gaining æmber."}]
    A: {battleline: [Scribe, Cub]}
    moves: [reap Scribe, reap Cub]
    expect: {A: {amber: 1, hand: 2}}
  # Entering, leaving and moving
  - name: Tokens that enter ready under a condition can be spoken of again
    A: {token: Pawn}
    tide: A
    moves: ["resolve Make 2 token creatures. If the tide is high, they enter play ready. Ward them."]
    expect: {Pawn#1: {exhausted: false, warded: true}, Pawn#2: {exhausted: false, warded: true}}
  - name: Tokens that enter exhausted as the condition fails can be spoken of again
    A: {token: Pawn}
    moves: ["resolve Make a token creature. If the tide is high, it enters play ready. Ward it."]
    expect: {A: {battleline: [Pawn]}, Pawn: {exhausted: true, warded: true}}
  - name: A creature is purged until its jailer leaves
    cards: [{name: Jailer, power: 2, text: "Play: Purge an enemy creature until Jailer leaves play."}]
    A: {hand: [Jailer]}
    B: {battleline: [{card: Wall, damage: 2}]}
    moves:
      - {play: Jailer, expect: {Wall: {zone: purged}}}
      - resolve Destroy each friendly creature.
    expect: {B: {battleline: [Wall]}, Wall: {damage: 0}}
  - name: An upgrade flips its creature back, and not itself
    cards: [{name: Mask, type: upgrade, text: "Play: Flip this creature facedown. When Mask leaves play, flip it back."}]
    A: {hand: [Mask], battleline: [Wall], token: Pawn}
    moves: [{play: Mask, expect: {A: {battleline: [Pawn]}}}, resolve Destroy each upgrade.]
    expect: {A: {battleline: [Wall]}}
  - name: One place to the right
    A: {battleline: [Mite, Cub, Oaf]}
    moves:
      - {resolve: Move a creature one position to the right., choose: [Mite]}
      - {resolve: Move a creature one position to the right., choose: [Oaf]}
    expect: {A: {battleline: [Cub, Mite, Oaf]}}
  - name: Only the last counter sets it off
    cards: [{name: Fuse, type: artifact, text: "When the last charge counter is removed from Fuse, gain 3A."}]
    A: {artifacts: [{card: Fuse, counters: {charge: 2}}]}
    moves:
      - {resolve: Remove a charge counter from an artifact., expect: {A: {amber: 0}}}
      - resolve Remove a charge counter from an artifact.
    expect: {A: {amber: 3}}
  # Amounts
  - name: Stealing until level closes the gap from both ends
    A: {amber: 1}
    B: {amber: 7}
    moves: [resolve Steal æmber until you have as much as your opponent.]
    expect: {A: {amber: 4}, B: {amber: 4}}
  - name: Only your own actions deal more
    cards:
      - {name: Lens, type: artifact, text: Your action cards deal 1 extra damage.}
      - {name: Zap, type: action, text: "Play: Deal 2D to each creature."}
    A: {artifacts: [Lens], hand: [Zap]}
    B: {artifacts: [{card: Lens, as: theirs}], battleline: [Wall]}
    moves: [play Zap]
    expect: {Wall: {damage: 3}}
  - name: A ban for the next turn asks how things are then
    B: {amber: 8}
    moves:
      - resolve Your opponent cannot forge a key on their next turn unless they have at least 9A.
      - resolve Your opponent gains 1A.
      - end turn
    expect: {B: {keys: 1}}
