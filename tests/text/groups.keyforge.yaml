# Questions about several cards, and words left out, each on a board where a misreading would show.
format: keyforge-rules/scenarios
version: 1
library: [../rules/cards.yaml]
cards:
  - {name: Lamp, type: artifact}
  - {name: Imp, house: dis, power: 2, traits: [imp]}
  - {name: Gnat, house: mars, power: 2}
  - {name: Elf, power: 5}
  - {name: Mote, type: token creature, power: 1}
  - {name: Twin, power: 3, text: "After Reap: If both of Twin's neighbors have the same power, gain 2A."}
  - {name: Duelist, power: 3, text: "After Duelist fights a creature, gain 1A if both creatures survived."}
  - {name: Chest, type: artifact, text: "When Chest leaves play, put each card under it into your hand."}
  - {name: Dandy, power: 3, text: "When Dandy is destroyed, gain 1A for each upgrade on it."}
scenarios:
  - name: The cards under a card are taken as it leaves
    A: {artifacts: [{card: Chest, under: [Imp]}]}
    moves: [resolve Destroy an artifact.]
    expect: {A: {hand: [Imp], discard: [Chest]}}
  - name: A creature's upgrades are counted as it is destroyed
    A: {battleline: [{card: Dandy, upgrades: [Sash]}]}
    moves: [resolve Destroy a creature.]
    expect: {A: {amber: 1}}
  - name: One survivor is not both
    A: {battleline: [Duelist]}
    B: {battleline: [Imp]}
    moves: [fight Duelist]
    expect: {A: {amber: 0}}
  - name: One that is still in play is not both
    B: {battleline: [Imp, Elf]}
    moves: [{resolve: "Deal 2D to 2 creatures. If both are still in play, gain 1A."}]
    expect: {A: {amber: 0}}
  - name: Both fighters survived
    A: {battleline: [{card: Duelist, warded: true}]}
    B: {battleline: [Elf]}
    moves: [fight Duelist]
    expect: {A: {amber: 1}}
  - name: A card that has left play had an upgrade
    A: {battleline: [{card: Imp, upgrades: [Sash]}]}
    moves: [resolve Archive a friendly creature from play. Gain 1A if it had an upgrade.]
    expect: {A: {amber: 1}}
  - name: Both were ready
    B: {battleline: [Imp, Gnat]}
    moves: ["resolve Exhaust 2 creatures. If both were ready, gain 1A."]
    expect: {A: {amber: 1}}
  - name: Whether any were exhausted is asked once
    B: {battleline: [Imp, Gnat, Elf]}
    moves:
      - resolve Exhaust each creature with power 2.
      - resolve: Exhaust each enemy creature. If any were already exhausted, gain 1A.
    expect: {A: {amber: 1}}
  - name: Whether none were damaged is asked once
    A: {battleline: [Imp, Gnat, Elf]}
    moves:
      - resolve Deal 1D to each creature with power 5.
      - resolve: Fully heal each friendly creature. If none were damaged, gain 1A instead.
    expect: {A: {amber: 0}}
  - name: Not all of them were stunned
    B: {battleline: [Imp, Elf]}
    moves:
      - resolve Stun each creature with power 5.
      - resolve: Stun 2 creatures. If all of them were already stunned, destroy them.
    expect: {B: {battleline: [Imp, Elf]}}
  - name: Two of them were enemy creatures
    B: {battleline: [Imp, Gnat]}
    moves: [resolve Return each creature to its owner's hand. Gain 1A if at least two of them were enemy creatures.]
    expect: {A: {amber: 1}}
  - name: Several cards that are called "it" are tested one by one
    B: {battleline: [Imp, Gnat]}
    moves: [{resolve: "Exhaust each enemy creature. If it was ready, gain 1A."}]
    expect: {A: {amber: 2}}
  - name: Two are not all 3
    B: {battleline: [Imp, Gnat]}
    moves: [{resolve: "Deal 1D to 3 creatures. If all 3 are damaged, gain 1A."}]
    expect: {A: {amber: 0}}
  - name: All 3 are destroyed
    B: {battleline: [Imp, Gnat, Elf]}
    moves: [{resolve: "Deal 5D to 3 creatures. If all 3 are destroyed, gain 1A."}]
    expect: {A: {amber: 1}}
  - name: Both neighbors have the same power
    A: {battleline: [Imp, Twin, Gnat]}
    moves: [resolve Reap with a creature with power 3.]
    expect: {A: {amber: 3}}
  - name: Each one still in play is one of those that were hit
    A: {battleline: [Twin], deck: [Lamp, Lamp, Lamp]}
    B: {battleline: [Imp, Elf]}
    moves: [resolve Deal 2D to each enemy creature. Draw a card for each one still in play.]
    expect: {A: {hand: [Lamp]}}
  - name: Each one healed is a creature
    A: {battleline: [Imp, Elf]}
    moves:
      - resolve Deal 3D to each creature with power 5.
      - resolve Fully heal each creature. Gain 1A for each one healed.
    expect: {A: {amber: 1}}
  - name: There was no damage to remove
    A: {battleline: [Elf]}
    moves: [{resolve: "Remove all damage from a creature. If there was none, gain 1A."}]
    expect: {A: {amber: 1}}
  - name: Less than the number just tested
    A: {amber: 3}
    moves: [{resolve: "If you have exactly 8A, draw a card. If you have less, gain 1A."}]
    expect: {A: {amber: 4}}
  - name: A difference that is tested runs both ways
    B: {amber: 5}
    moves: [resolve Swap your æmber pool with your opponent's if the difference is 2 or less.]
    expect: {A: {amber: 0}, B: {amber: 5}}
  - name: The leader's loss does not bring about the tie
    A: {amber: 2}
    B: {amber: 5}
    moves: [{resolve: "The player with more æmber loses 3A. If you have the same amount, you both lose 1A."}]
    expect: {A: {amber: 2}, B: {amber: 2}}
  - name: Everything else is what was not counted
    A: {hand: [Imp, Lamp]}
    moves: [{resolve: "Reveal your hand. Gain 1A for each Imp creature revealed, and discard everything else."}]
    expect: {A: {amber: 1, hand: [Imp]}}
  - name: A "then" after a closing "whenever" is done now
    A: {battleline: [Imp]}
    moves: [{resolve: "This turn, gain 1A whenever a friendly creature is destroyed. Then deal 2D to a friendly creature."}]
    expect: {A: {amber: 1}}
  - name: Another friendly creature is not the one that has just changed sides
    cards:
      - {name: Broker, power: 3, text: "Play: Take control of an enemy creature. Ward another friendly creature."}
    A: {battleline: [Imp], hand: [Broker]}
    B: {battleline: [Elf]}
    moves: [{play: Broker, choose: [{pick: Broker, from: [Imp, Broker]}]}]
    expect: {Broker: {warded: true}, Elf: {controller: A}}
  - name: Each other creature spares the card itself, if it was named with another
    cards:
      - {name: Herald, power: 3, text: "Play: Exalt Herald and stun an enemy creature. Deal 1D to each other creature."}
    A: {hand: [Herald]}
    B: {battleline: [Imp, Elf]}
    moves: [{play: Herald, choose: [Imp]}]
    expect: {Herald: {damage: 0}, Imp: {damage: 0}, Elf: {damage: 1}}
  - name: A creature with one neighbor or none is not weaker than both of its neighbors
    A: {battleline: [Gnat]}
    B: {battleline: [Elf, Imp, Elf, Dandy]}
    moves: [resolve Destroy each creature that has less power than both of its neighbors.]
    expect: {A: {battleline: [Gnat]}, B: {battleline: [Elf, Elf, Dandy]}}
