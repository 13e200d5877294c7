format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
cards:
  - {name: Martyr, power: 1, text: "Destroyed: Gain 1A."}
  - {name: Mourner, power: 5, text: "After a creature is destroyed, draw a card."}
scenarios:
  - name: Tagged cards are still in play
    rules: [DEST-1]
    cards: [{name: Auditor, power: 1, text: "Destroyed: Gain 1A for each friendly creature."}]
    A: {battleline: [Auditor, Cub, {card: Oaf, warded: true}]}
    moves: [resolve Destroy each creature.]
    expect: {A: {amber: 3, battleline: [Oaf]}}

  - name: The active player orders both sides' Destroyed abilities
    rules: [DEST-2]
    cards: [{name: Looter, power: 1, text: "Destroyed: Steal 4A."}]
    A: {battleline: [Looter]}
    B: {battleline: [Martyr]}
    moves:
      - resolve: Destroy each creature.
        choose: {pick: resolve Martyr, from: [resolve Looter, resolve Martyr], expect: {decider: A}}
    expect: {A: {amber: 1}, B: {amber: 0}}

  - name: A card destroyed by a Destroyed ability joins the batch
    rules: [DEST-3]
    cards: [{name: Keg, power: 1, text: "Destroyed: Destroy each enemy creature."}]
    A: {battleline: [Keg]}
    B: {battleline: [Martyr, Mourner]}
    moves: [resolve Destroy a friendly creature.]
    expect: {B: {amber: 1, hand: 0, battleline: []}, events: [ability Martyr, leave play Keg]}

  - name: A replacement comes after Destroyed abilities, and lifts the tag
    rules: [DEST-4]
    cards:
      - name: Charm
        type: upgrade
        text: If this creature would be destroyed, instead fully heal it and destroy Charm.
    A: {battleline: [{card: Martyr, upgrades: [Charm]}]}
    moves: [resolve Deal 1D to a creature.]
    expect: {A: {amber: 1, battleline: [{card: Martyr, damage: 0}], discard: [Charm]}}

  - name: Healing does not lift a tag
    rules: [DEST-4]
    cards: [{name: Medic, power: 1, text: "Destroyed: Fully heal each creature."}]
    A: {battleline: [Medic, Cub]}
    moves: [resolve Deal 2D to each creature.]
    expect: {A: {battleline: []}}

  - name: The dead go to their owners' piles, and the line closes up
    rules: [DEST-5, POS-1]
    A: {battleline: [Hulk, {card: Cub, owner: B}, Mite, Wall]}
    moves: [resolve Deal 2D to each creature.]
    expect: {A: {battleline: [Hulk, Wall], discard: [Mite]}, B: {discard: [Cub]}}

  - name: Only a survivor sees a destruction, once the victim is gone
    rules: [DEST-6]
    A: {battleline: [Mourner, Mite, Cub]}
    moves:
      - {resolve: Deal 1D to each creature., expect: {A: {hand: 1}, events: [leave play Mite, draw]}}
      - {resolve: Destroy each creature., expect: {A: {hand: 1}}}

  - name: A card that its Destroyed ability moves still counts as destroyed
    rules: [DEST-7]
    cards: [{name: Moth, power: 1, text: "Deploy. Destroyed: Archive Moth."}]
    A: {battleline: [Mourner, Moth]}
    moves: [resolve Destroy each creature with power 1 or lower. Gain 1A for each creature destroyed this way.]
    expect: {A: {archives: [Moth], discard: [], hand: 1, amber: 1}}

  - name: A tagged card cannot be picked for destruction
    rules: [DEST-8]
    cards: [{name: Keg, power: 1, text: "Destroyed: Destroy an enemy creature."}]
    A: {battleline: [Keg]}
    B: {battleline: [Mite, Oaf, Lout]}
    moves: [{resolve: Deal 1D to each creature., choose: {pick: Oaf, from: [Oaf, Lout]}}]
    expect: {B: {battleline: [Lout]}}

  - name: A tagged card is still the most powerful
    rules: [DEST-8]
    cards: [{name: Keg, power: 1, text: "Destroyed: Destroy the most powerful enemy creature."}]
    A: {battleline: [Keg]}
    B: {battleline: [{card: Hulk, damage: 5}, Oaf]}
    moves: [resolve Deal 1D to each creature.]
    expect: {B: {battleline: [Oaf]}}

  - name: A sacrifice destroys a friendly card
    rules: [DEST-9, WORD-3]
    A: {battleline: [Martyr, Cub]}
    B: {battleline: [Oaf]}
    moves: [{resolve: Sacrifice a creature., choose: {pick: Martyr, from: [Martyr, Cub]}}]
    expect: {A: {amber: 1}}

  - name: A card returns to its owner's hand, whatever the text says
    rules: [LEAVE-1]
    A: {battleline: [{card: Cub, owner: B}]}
    moves: [resolve Return a friendly creature to your hand.]
    expect: {A: {hand: []}, B: {hand: [Cub]}}

  - name: Text can put a card in the other player's archives
    rules: [LEAVE-1]
    B: {battleline: [Cub]}
    moves: [resolve Put an enemy creature into your archives.]
    expect: {A: {archives: [{card: Cub, owner: B}]}}

  - name: Æmber on a creature goes to the opponent, and on an artifact to the supply
    rules: [LEAVE-2]
    A: {battleline: [{card: Cub, amber: 2, owner: B}], artifacts: [{card: Urn, amber: 3}]}
    moves: [resolve Destroy each creature. Destroy each artifact.]
    expect: {A: {amber: 0}, B: {amber: 2}}

  - name: A card that leaves play comes back clean
    rules: [LEAVE-3]
    cards: [{name: Ribbon, type: upgrade}]
    A: {battleline: [{card: Oaf, damage: 1, stunned: true, counters: {power: 2}, upgrades: [Ribbon]}]}
    moves:
      - resolve: For the remainder of the turn, a friendly creature gains skirmish.
      - resolve: Return a creature to its owner’s hand.
      - play Oaf
    expect:
      Oaf: {damage: 0, stunned: false, power: 3, keywords: [], upgrades: []}
      A: {discard: [Ribbon]}
      no events: [destroy]

  - name: Cards under a card go to their owners' piles
    rules: [LEAVE-4]
    A: {artifacts: [{card: Urn, under: [Cub, {card: Oaf, owner: B}]}]}
    moves: [resolve Destroy an artifact.]
    expect: {A: {discard: [Urn, Cub]}, B: {discard: [Oaf]}}

  - name: Later text sees a departed card as it was
    rules: [LEAVE-5]
    B: {battleline: [Hulk, {card: Cub, counters: {power: 1}}, Wall, Lout]}
    moves:
      - resolve: Destroy a creature. Deal damage equal to its power to each of its neighbors.
        choose: Cub
    expect: {B: {battleline: [{damage: 3}, {damage: 3}, {damage: 0}]}}

  - name: A pending effect loses a card that goes to the hand
    rules: [LEAVE-6]
    cards: [{name: Moth, power: 1, text: "Deploy. Destroyed: Return Moth to your hand."}]
    B: {battleline: [Moth]}
    moves: [resolve Destroy a creature. Purge it.]
    expect: {B: {hand: [Moth], purged: []}}

  - name: A purged card is face up and out of the reshuffle
    rules: [LEAVE-7]
    A: {hand: [Cub], deck: []}
    moves: [resolve Purge a card from your hand. Draw a card.]
    expect: {A: {hand: []}, seen by B: {A: {purged: [Cub]}}}

  - name: A creature that is an artifact again keeps its upgrades and counters
    rules: [LEAVE-8, TYPE-2]
    A: {artifacts: [Urn], hand: [Sash]}
    moves:
      - resolve: Move a friendly artifact to a flank of your battleline. For the remainder of the turn, it is a creature with 4 power.
      - play Sash
      - resolve: Deal 2D to a creature.
      - end turn
    expect: {Urn: {zone: artifacts, type: artifact, damage: 2, upgrades: [Sash]}}

  - name: The active player orders the replacements of several tagged cards
    rules: [DEST-4]
    cards:
      - {name: Cork, power: 2, text: "Destroyed: Instead of destroying Cork, move it to the left flank."}
      - {name: Buoy, power: 2, text: "Destroyed: Instead of destroying Buoy, move it to the left flank."}
    A: {battleline: [Wall, Cork, Buoy]}
    moves: [{resolve: Destroy each creature with power 2 or lower., choose: resolve Buoy}]
    expect: {A: {battleline: [Cork, Buoy, Wall]}}

  - name: A token whose card is no creature does not come back as one
    rules: [TOKEN-7, LEAVE-5]
    A: {battleline: [{card: Pawn, hidden: Urn}, {card: Pawn, hidden: Oaf}]}
    moves: [resolve Purge each creature. Put each creature purged this way into play.]
    expect: {A: {battleline: [Oaf], artifacts: [], purged: [Urn]}}
