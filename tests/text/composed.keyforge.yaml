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
  # Where damage may come from
  - name: Only fights damage it
    cards: [{name: Ghost, power: 9, text: Ghost can only be damaged in fights.}]
    A: {battleline: [Cub]}
    B: {battleline: [Ghost]}
    moves: [resolve Deal 1D to each enemy creature., fight Cub]
    expect: {Ghost: {damage: 2}}
  - name: Only some creatures damage it, and nothing else does
    cards: [{name: Ghost, power: 9, text: Ghost can only be damaged by creatures with power 3 or higher.}]
    A: {battleline: [Cub, Oaf]}
    B: {battleline: [Ghost]}
    moves: [resolve Deal 1D to each enemy creature., fight Cub, fight Oaf]
    expect: {Ghost: {damage: 3}}
  - name: Damage goes back to its source
    cards:
      - {name: Thorn, power: 9, text: "After Thorn is dealt damage, deal that much damage back to the source."}
      - {name: Dart, power: 3, text: Skirmish.}
    A: {battleline: [Cub, Dart]}
    B: {battleline: [Thorn]}
    moves: [fight Dart]
    expect: {Cub: {damage: 0}, Dart: {zone: discard}}
  - name: Two creatures destroyed in one fight
    cards: [{name: Flail, power: 9, text: "Splash-attack 2. If Flail destroys 2 or more creatures in a single fight, gain 1A."}]
    A: {battleline: [{card: Flail, as: first}, {card: Flail, as: second}]}
    B: {battleline: [Mite, Wall, Oaf, Cub]}
    moves:
      - {fight: first, choose: [Mite], expect: {A: {amber: 0}}}
      - {fight: second, choose: [Oaf]}
    expect: {A: {amber: 1}}
  # What lies on cards
  - name: Two creatures swap their damage
    A: {battleline: [{card: Hulk, damage: 4}]}
    B: {battleline: [{card: Wall, damage: 1}]}
    moves: [{resolve: Swap the damage on two creatures., choose: [Wall]}]
    expect: {Hulk: {damage: 1}, Wall: {damage: 4}}
  - name: A destroyed creature's æmber goes elsewhere, and it is still destroyed
    cards:
      - name: Will
        type: artifact
        text: When a friendly creature is destroyed, the æmber on it goes to your pool instead of your opponent's.
    A: {battleline: [{card: Cub, amber: 2}, {card: Mite, amber: 4, warded: true}], artifacts: [Will]}
    B: {battleline: [{card: Oaf, amber: 1}]}
    moves: [resolve Destroy each creature.]
    expect: {A: {amber: 3}, B: {amber: 0}, Cub: {zone: discard}, Mite: {amber: 4}}
  # Becoming something else
  - name: An artifact is a creature for a turn
    cards: [{name: Golem, type: artifact, text: "Action: Golem becomes a 5-power creature until the end of the turn."}]
    A: {artifacts: [Golem]}
    moves: [{action: Golem, expect: {Golem: {zone: battleline, power: 5}}}, end turn]
    expect: {Golem: {zone: artifacts}}
  - name: A creature that gets a new power stays where it is
    A: {battleline: [Mite, Wall, Cub]}
    moves: [{resolve: Choose a creature. It becomes a 3-power creature until the end of the turn., choose: [Wall]}]
    expect: {A: {battleline: [Mite, Wall, Cub]}, Wall: {power: 3}}
  - name: A creature becomes a copy
    cards: [{name: Mimic, power: 1, text: "Play: Mimic becomes a copy of another creature."}]
    A: {hand: [Mimic]}
    B: {battleline: [Crab]}
    moves: [play Mimic]
    expect: {Mimic: {power: 5, armor: 2}}
  - name: A destroyed creature stays, facedown
    cards: [{name: Relic, power: 2, text: "Destroyed: Fully heal Relic and flip it facedown instead of discarding it."}]
    A: {battleline: [Relic], token: Pawn}
    moves: [resolve Deal 2D to each creature.]
    expect: {A: {battleline: [Pawn], discard: 0}}
  - name: A destroyed creature comes back next turn
    cards: [{name: Phoenix, power: 2, text: "Destroyed: Put Phoenix back into play at the start of your next turn."}]
    A: {battleline: [Phoenix]}
    moves: [resolve Destroy each creature., end turn, {house: Brobnar}, end turn]
    expect: {Phoenix: {zone: battleline}}
  - name: An upgrade goes to the hand as its creature leaves
    cards:
      - {name: Charm, type: upgrade, text: "When this creature leaves play, return Charm to your hand rather than discarding it."}
    A: {battleline: [{card: Cub, upgrades: [Charm]}]}
    moves: [resolve Destroy each creature.]
    expect: {Charm: {zone: hand}, Cub: {zone: discard}}
  - name: The same house as last turn
    cards:
      - {name: Rut, type: artifact, text: "After your opponent chooses a house, if it is the same house they chose last turn, gain 1A."}
    A: {artifacts: [Rut]}
    moves:
      - end turn
      - {house: Brobnar, expect: {A: {amber: 0}}}
      - end turn
      - house: Brobnar
      - end turn
      - house: Brobnar
    expect: {A: {amber: 1}}
  - name: Every token changes sides
    A: {battleline: [{card: Pawn, as: one}, {card: Pawn, as: two}, Cub], token: Pawn}
    B: {battleline: [Wall, {card: Pawn, as: three}], token: Pawn}
    moves: [resolve Exchange control of all token creatures.]
    expect: {one: {controller: B}, two: {controller: B}, three: {controller: A}, Cub: {controller: A}}
  # Guesses
  - name: A right guess at a house
    A: {deck: [Memo, Dud]}
    moves:
      - {resolve: "Guess a house. Reveal the top card of your deck. If you guessed right, gain 2A.", choose: [Logos]}
      - {resolve: "Guess a house. Reveal the top card of your deck. If you guessed right, gain 5A.", choose: [Brobnar]}
    expect: {A: {amber: 2}}
  - name: A guess at what a token hides is about the card, and not the token
    B: {battleline: [{card: Pawn, hidden: Urn}], token: Pawn}
    moves:
      - resolve: "Name a card type. Flip an enemy token creature faceup. If you guessed right, gain 2A."
        choose: [artifact]
    expect: {A: {amber: 2}}
  - name: An artifact that is flipped up is put into play
    A: {battleline: [{card: Pawn, hidden: Urn}], token: Pawn}
    moves: ["resolve Flip a token creature faceup. If it is an artifact, put it into play instead of discarding it."]
    expect: {A: {artifacts: [Urn], discard: 0}}
  - name: What a flip would discard goes to the hand, and a creature stays
    cards:
      - name: Net
        type: artifact
        text: Whenever one of your tokens is flipped faceup and is not a creature, put it in your hand instead of discarding it.
    A: {battleline: [{card: Pawn, hidden: Dud}, {card: Pawn, hidden: Wall}], artifacts: [Net], token: Pawn}
    moves: [resolve Flip each token creature faceup.]
    expect: {A: {hand: [Dud], battleline: [Wall], discard: 0}}
  # The next one, and against whom
  - name: Only the next fighter is stronger, in its fight and after it
    A: {battleline: [Oaf, Hulk]}
    B: {battleline: [Wall]}
    moves:
      - resolve The next creature you fight with this turn gets +7 power until the end of the turn.
      - {resolve: Ward each friendly creature.}
      - fight Oaf
    expect: {Wall: {zone: discard}, Oaf: {power: 10}, Hulk: {power: 6}}
  - name: A bonus against some creatures holds in defense too
    cards: [{name: Hunter, power: 2, text: Hunter gets +5 power against damaged creatures.}]
    A: {battleline: [{card: Wall, damage: 1}]}
    B: {battleline: [Hunter]}
    moves: [fight Wall]
    expect: {Wall: {damage: 8}}
  - name: Half of the damage
    cards: [{name: Sponge, power: 9, text: "Sponge takes half damage, rounded up."}]
    B: {battleline: [Sponge]}
    moves: [resolve Deal 5D to each creature.]
    expect: {Sponge: {damage: 3}}
  - name: A base power comes before counters
    cards: [{name: Drill, type: artifact, text: Your token creatures have a base power of 4.}]
    A: {battleline: [{card: Pawn, counters: {power: 1}}], artifacts: [Drill], token: Pawn}
    moves: [resolve Gain 1A.]
    expect: {Pawn: {power: 5}}
  - name: The æmber of a creature that is returned to hand is lost
    cards:
      - name: Drain
        type: artifact
        text: When a creature leaves play, its æmber goes to the common supply rather than to a player.
    A: {artifacts: [Drain]}
    B: {battleline: [{card: Cub, amber: 2}, {card: Oaf, amber: 1}]}
    moves:
      - {resolve: Return a creature to its owner's hand., choose: [Cub]}
      - resolve Destroy each creature.
    expect: {A: {amber: 0}, Cub: {zone: hand}, Oaf: {zone: discard}}
  - name: The flank creatures trade places
    A: {battleline: [Mite, Cub, Oaf]}
    moves: [resolve Swap your flank creatures.]
    expect: {A: {battleline: [Oaf, Cub, Mite]}}
  - name: A Destroyed ability strikes the attacker that it was fighting
    cards: [{name: Wasp, power: 1, text: "Destroyed: If Wasp died in a fight, destroy the creature it was fighting."}]
    A: {battleline: [Wall]}
    B: {battleline: [Wasp]}
    moves: [fight Wall]
    expect: {Wall: {zone: discard}}
  - name: The power that it had counts its counters
    A: {battleline: [{card: Hulk, counters: {power: 3}}]}
    moves: [resolve Destroy a friendly creature. Gain 1A for every 3 power it had.]
    expect: {A: {amber: 3}}
  - name: Some take less damage, and all take it at once
    B: {battleline: [{card: Hulk, stunned: true}, Wall]}
    moves: ["resolve Each creature takes 3 damage, except for stunned creatures, which take only 1."]
    expect: {Hulk: {damage: 1}, Wall: {damage: 3}}
  - name: A later sentence caps the amount
    A: {amber: 6}
    moves: [resolve Double the æmber in your pool. You cannot gain more than 4A this way.]
    expect: {A: {amber: 10}}
  - name: Only creatures that lose damage count as healed
    A: {battleline: [{card: Hulk, damage: 1}, Wall]}
    moves: [resolve Remove 2 damage from each creature. Gain 1A for each creature healed this way.]
    expect: {A: {amber: 1}}
  - name: Otherwise is about the card that was tested
    A: {deck: [Dud]}
    B: {battleline: [Wall]}
    moves:
      - resolve: Reveal the top card of your deck. If it is a creature, draw it and stun an enemy creature. Otherwise, discard it.
    expect: {A: {discard: [Dud]}, Wall: {stunned: false, zone: battleline}}
  - name: A house that is named on arrival holds while the card stays
    cards: [{name: Banner, type: artifact, text: "Play: Choose a house. Creatures of the chosen house get +2 power."}]
    A: {hand: [Banner], battleline: [Cub, Sage]}
    moves:
      - {play: Banner, choose: [Logos]}
      - {end turn: true, expect: {Sage: {power: 5}, Cub: {power: 2}}}
      - house: Brobnar
      - resolve Destroy each artifact.
    expect: {Sage: {power: 3}}
  - name: What would be destroyed this turn is purged, by this damage or by later damage
    B: {battleline: [Cub, Hulk, Mite]}
    moves:
      - {resolve: "Deal 3D to a creature. If it would be destroyed this turn, purge it instead.", choose: [Cub]}
      - {resolve: "Deal 3D to a creature. If it would be destroyed this turn, purge it instead.", choose: [Hulk]}
      - resolve Deal 3D to each creature.
    expect: {Cub: {zone: purged}, Hulk: {zone: purged}, Mite: {zone: discard}}
  - name: Twice as many tokens, but once, and only for you
    cards:
      - {name: Loom, type: artifact, text: "If one or more tokens would be made under your control, twice that many are made instead."}
    A: {artifacts: [Loom], token: Pawn}
    B: {token: Pawn}
    moves: [resolve Each player makes 2 token creatures.]
    expect: {A: {battleline: 4}, B: {battleline: 2}}
  - name: One creature for each player
    A: {battleline: [Cub]}
    B: {battleline: [Wall]}
    moves: ["resolve For each player, stun a creature that player controls."]
    expect: {Cub: {stunned: true}, Wall: {stunned: true}}
  - name: Played from the hand, or put into play
    cards: [{name: Guest, power: 2, text: "When Guest enters play, if you played it from your hand, gain 1A."}]
    A: {hand: [{card: Guest, as: first}], discard: [{card: Guest, as: second}]}
    moves: [play first, resolve Put a creature from your discard pile into play.]
    expect: {A: {amber: 1, battleline: 2}}
  - name: A destroyed creature passes on its counters
    cards: [{name: Elder, power: 2, text: "When Elder is destroyed, put its +1 power counters on another creature."}]
    A: {battleline: [{card: Elder, counters: {power: 2}}, Cub]}
    moves: [{resolve: Destroy a creature., choose: [Elder]}]
    expect: {Cub: {power: 4}}
  - name: Another's counters are taken as it goes, and not if it is saved
    cards: [{name: Heir, power: 9, text: "After another friendly creature is destroyed, move its +1 power counters to Heir."}]
    A: {battleline: [Heir, {card: Cub, counters: {power: 2}}, {card: Mite, counters: {power: 1}, warded: true}]}
    moves: [resolve Destroy each creature with power 4 or lower.]
    expect: {Heir: {power: 11}, Cub: {zone: discard}, Mite: {power: 2}}
  - name: At the end of the line it does something else instead
    cards:
      - name: Rover
        power: 2
        text: "After Reap: Move Rover one position to the right. If it is already on your right flank, archive it instead."
    A: {battleline: [Rover, Cub]}
    moves: [{reap: Rover, expect: {A: {battleline: [Cub, Rover]}}}, resolve Ready each creature., reap Rover]
    expect: {Rover: {zone: archives}}
  - name: At the left end it goes no further left
    A: {battleline: [Mite, Cub, Oaf]}
    moves: [{resolve: Move a creature one position to the left., choose: [Mite]}]
    expect: {A: {battleline: [Mite, Cub, Oaf]}}
  - name: Flank creatures of one power, and those between them
    cards: [{name: Arch, type: artifact, text: "While your flank creatures have the same power, each creature between them gets +1 power."}]
    A: {battleline: [{card: Cub, as: left}, Hulk, {card: Cub, as: right}], artifacts: [Arch]}
    moves:
      - {resolve: Gain 1A., expect: {Hulk: {power: 7}, left: {power: 2}}}
      - {resolve: Give a creature a +1 power counter., choose: [left]}
    expect: {Hulk: {power: 6}}
