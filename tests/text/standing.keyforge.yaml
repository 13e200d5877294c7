format: keyforge-rules/scenarios
version: 2
notes: Which player a standing ability means, and as of when it describes a card.
cards:
  - {name: Ox, power: 6, traits: [Beast]}
  - {name: Elk, power: 5, traits: [Beast]}
  - {name: Wren, power: 2}
  - {name: Hat, type: upgrade}
scenarios:
  - name: A possessor's own keys count
    cards: [{name: Oaf, power: 4, text: "Each player's creatures get +1 power for each key they have forged."}]
    house: Brobnar
    A: {battleline: [Oaf], keys: 1}
    B: {battleline: [Ox], keys: 2}
    moves: [reap Oaf]
    expect: {Oaf: {power: 5}, Ox: {power: 8}}
  - name: Damage goes by each creature's own controller
    cards: [{name: Oaf, power: 4, text: "Omni: Deal 1D to each player's creatures for each key they have forged."}]
    house: Brobnar
    A: {battleline: [Oaf], keys: 1}
    B: {keys: 2, battleline: [Ox]}
    moves: [omni Oaf]
    expect: {Oaf: {damage: 1}, Ox: {damage: 2}}
  - name: The player who controlled the creature pays
    cards: [{name: Oaf, power: 4, text: "After a creature a player controls is destroyed, that player loses 1A."}]
    house: Brobnar
    A: {battleline: [Oaf], amber: 1}
    B: {battleline: [Ox], amber: 1}
    moves: [{resolve: "Destroy each enemy creature."}]
    expect: {A: {amber: 1}, B: {amber: 0}}
  - name: In each player's turn, their means the active player's
    cards: [{name: Oaf, power: 4, text: "During each player's turn, their creatures get +1 power."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    B: {battleline: [Ox]}
    moves: [reap Oaf]
    expect: {Oaf: {power: 5}, Ox: {power: 6}}
  - name: An earlier reaper that was damaged later was not the first
    cards: [{name: Oaf, power: 4, text: "The first time a damaged creature reaps each turn, draw a card."}]
    house: Brobnar
    A: {battleline: [Oaf, Ox, {card: Elk, damage: 1}]}
    moves: [reap Ox, {resolve: "Deal 1D to each exhausted creature."}, reap Elk]
    expect: {A: {hand: 1}}
  - name: An earlier reaper that has left the flank was still the first
    cards: [{name: Oaf, power: 4, text: "The first time a flank creature reaps each turn, draw a card."}]
    house: Brobnar
    A: {battleline: [Ox, Oaf, Elk], hand: [Wren]}
    moves: [reap Elk, play Wren, reap Ox]
    expect: {A: {hand: 1}}
  - name: A limit counts cards as they were when used
    cards: [{name: Oaf, power: 4, text: "You cannot use more than 1 flank creature each turn."}]
    house: Brobnar
    A: {battleline: [Ox, Oaf, Elk], hand: [Wren]}
    moves: [reap Elk, play Wren, {reap: Ox, illegal: true}]
    expect: {A: {amber: 1}}
  - name: Each player has their own first time
    cards: [{name: Oaf, power: 4, text: "After each player gains æmber for the first time each turn, they draw a card."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    moves: [{resolve: "Each player gains 1A."}]
    expect: {A: {hand: 1}, B: {hand: 1}}
  - name: Purging their card is not their purging
    cards: [{name: Oaf, power: 4, text: "After your opponent purges a card, gain 1A."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    B: {battleline: [Ox]}
    moves: [{resolve: "Purge each enemy creature."}]
    expect: {A: {amber: 0}}
  - name: The player who purges is the active one
    cards: [{name: Oaf, power: 4, text: "After a player purges a card, they gain 1A."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    B: {battleline: [Ox]}
    moves: [{resolve: "Purge each enemy creature."}]
    expect: {A: {amber: 1}, B: {amber: 0}}
  - name: Archiving an enemy creature is your doing
    cards: [{name: Oaf, power: 4, text: "After you archive a creature, gain 1A."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    B: {battleline: [Ox]}
    moves: [{resolve: "Archive each enemy creature."}]
    expect: {A: {amber: 1}}
  - name: A discard from hand is none from play
    cards: [{name: Oaf, power: 4, text: "After you discard a card from play, gain 1A."}]
    house: Brobnar
    A: {battleline: [Oaf], hand: [Ox]}
    moves: [discard Ox]
    expect: {A: {amber: 0}}
  - name: A discard from play is one
    cards: [{name: Oaf, power: 4, text: "After you discard a card from play, gain 1A."}]
    house: Brobnar
    A: {battleline: [Oaf, Ox]}
    moves: [{resolve: "Discard each friendly Beast from play."}]
    expect: {A: {amber: 1}}
  - name: A creature damaged only by its fight was not a damaged fighter
    cards: [{name: Oaf, power: 4, text: "After a damaged creature fights, draw a card."}]
    house: Brobnar
    A: {battleline: [Oaf, Ox]}
    B: {battleline: [Wren]}
    moves: [fight Ox]
    expect: {A: {hand: 0}}
  - name: A bonus that would undo its parity stays
    cards: [{name: Oaf, power: 4, text: "Omni: Each creature with odd power gets +1 power this turn."}]
    house: Brobnar
    A: {battleline: [Oaf, Elk]}
    moves: [omni Oaf]
    expect: {Elk: {power: 6}, Oaf: {power: 4}}
  - name: A second key is on record once it is forged
    cards: [{name: Oaf, power: 4, text: "Omni: Forge a key at no cost. If you have forged your second key this turn, draw a card."}]
    house: Brobnar
    A: {battleline: [Oaf], keys: 1}
    moves: [{omni: Oaf, choose: [yellow]}]
    expect: {A: {hand: 1}}
  - name: Their opponent is the named player's
    cards: [{name: Oaf, power: 4, text: "After a player gains æmber, Oaf captures 1A from their opponent."}]
    house: Brobnar
    A: {battleline: [Oaf], amber: 2}
    B: {amber: 2}
    moves: [{resolve: "Your opponent gains 1A."}]
    expect: {A: {amber: 1}, B: {amber: 3}}
  - name: A destroyed creature's upgrade is remembered
    cards: [{name: Oaf, power: 4, text: "After a creature with an upgrade is destroyed, draw a card."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    B: {battleline: [{card: Elk, upgrades: [Hat]}, Ox]}
    moves: [{resolve: "Destroy each enemy creature."}]
    expect: {A: {hand: 1}}
  - name: What lasts until an event describes its card as it was
    cards: [{name: Oaf, power: 4, text: "Omni: Take control of an enemy creature until a damaged creature reaps."}]
    house: Brobnar
    A: {battleline: [Oaf, Elk]}
    B: {battleline: [Ox]}
    moves: [omni Oaf, reap Elk, {resolve: "Deal 1D to each creature."}]
    expect: {B: {battleline: 0}}
  - name: A capture in place of a gain still takes from the opponent
    cards: [{name: Oaf, power: 4, text: "If you would gain æmber by reaping, capture 1A from your opponent instead."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    B: {amber: 3}
    moves: [reap Oaf]
    expect: {Oaf: {amber: 1}, A: {amber: 0}, B: {amber: 2}}
  - name: So does one that names no pool
    cards: [{name: Oaf, power: 4, text: "Reap: Capture 2A instead of gaining æmber."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    B: {amber: 3}
    moves: [reap Oaf]
    expect: {Oaf: {amber: 2}, B: {amber: 1}}
  - name: The very æmber that you stole is captured from your pool
    cards: [{name: Oaf, power: 4, text: "After you steal æmber, Oaf captures it."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    B: {amber: 3}
    moves: [{resolve: "Steal 1A."}]
    expect: {Oaf: {amber: 1}, A: {amber: 0}, B: {amber: 2}}
  - name: A limit holds for the discards of one instruction
    cards: [{name: Oaf, power: 4, text: "You cannot discard more than 1 card each turn."}]
    house: Brobnar
    A: {battleline: [Oaf], hand: [Ox, Ox]}
    moves: [{resolve: "Discard each card from your hand."}]
    expect: {A: {hand: 1}}
  - name: A ward that is given is a warding
    cards: [{name: Oaf, power: 4, text: "Enemy creatures cannot be warded."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    B: {battleline: [Ox]}
    moves: [{resolve: "Give each creature a ward."}]
    expect: {Ox: {warded: false}, Oaf: {warded: true}}
  - name: A replacement is not offered to one who lacks its price
    cards: [{name: Oaf, power: 4, text: "If you would draw a card, you may discard a card to gain 1A instead."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    moves: [{resolve: "Draw a card."}]
    expect: {A: {hand: 1, amber: 0}}
  - name: It is offered to one who has the price
    cards: [{name: Oaf, power: 4, text: "If you would draw a card, you may discard a card to gain 1A instead."}]
    house: Brobnar
    A: {battleline: [Oaf], hand: [Ox]}
    moves: [{resolve: Draw a card., choose: ["yes"]}]
    expect: {A: {hand: 0, amber: 1}}
  - name: A limit holds for discards from a deck
    cards: [{name: Oaf, power: 4, text: "You cannot discard more than 1 card from your deck each turn."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    moves: [{resolve: "Discard the top 3 cards of your deck."}]
    expect: {A: {discard: 1}}
  - name: A limit holds for moves
    cards: [{name: Oaf, power: 4, text: "You cannot move more than 1 creature each turn."}]
    house: Brobnar
    A: {battleline: [Ox, Elk, Oaf]}
    moves: [{resolve: "Move each creature with power 6 to the right flank."}, {resolve: "Move each creature with power 5 to the right flank."}]
    expect: {A: {battleline: [Elk, Oaf, Ox]}}
  - name: A permanent gift passes over later arrivals
    cards: [{name: Oaf, power: 4, text: "Omni: Give each friendly creature +1 power permanently."}]
    house: Brobnar
    A: {battleline: [Oaf], hand: [Ox]}
    moves: [omni Oaf, play Ox]
    expect: {Ox: {power: 6}, Oaf: {power: 5}}
  - name: A ban on cards in play spares those in piles
    cards: [{name: Oaf, power: 4, text: "Cards in play cannot be purged."}]
    house: Brobnar
    A: {battleline: [Oaf], discard: [Ox]}
    moves: [{resolve: "Purge each card from your discard pile. Purge each creature."}]
    expect: {Ox: {zone: purged}, Oaf: {zone: battleline}}
  - name: A friendly creature is one in play
    cards: [{name: Oaf, power: 4, text: "Friendly creatures cannot be returned to their owner's hand."}]
    house: Brobnar
    A: {battleline: [Oaf], discard: [Ox]}
    moves: [{resolve: "Return each card from your discard pile to your hand. Return each creature to its owner's hand."}]
    expect: {Ox: {zone: hand}, Oaf: {zone: battleline}}
  - name: An archiving from hand is none from play
    cards: [{name: Oaf, power: 4, text: "After you archive a creature from play, gain 1A."}]
    house: Brobnar
    A: {battleline: [Oaf], hand: [Ox]}
    B: {battleline: [Elk]}
    moves: [{resolve: "Archive a card. Archive each enemy creature."}]
    expect: {A: {amber: 1}}
  - name: A purge from a discard pile may be from theirs
    cards: [{name: Oaf, power: 4, text: "After you purge a card from a discard pile, gain 1A."}]
    house: Brobnar
    A: {battleline: [Oaf]}
    B: {discard: [Ox]}
    moves: [{resolve: "Purge each card from your opponent's discard pile."}]
    expect: {A: {amber: 1}}
  - name: Two kinds of card may come from one pile
    cards: [{name: Oaf, power: 4, text: "After you discard a creature or an artifact from your deck, gain 1A."}]
    house: Brobnar
    A: {battleline: [Oaf], deck: [Ox]}
    moves: [{resolve: "Discard the top card of your deck."}]
    expect: {A: {amber: 1}}
  - name: A moved ward does not get past a ban
    cards: [{name: Oaf, power: 4, text: "Enemy creatures cannot be warded."}]
    house: Brobnar
    A: {battleline: [Oaf, {card: Ox, warded: true}]}
    B: {battleline: [Elk]}
    moves: [{resolve: "Move a ward from each friendly Beast to an enemy creature."}]
    expect: {Ox: {warded: true}, Elk: {warded: false}}
  - name: A ward moved as a counter does not get past a ban
    cards: [{name: Oaf, power: 4, text: "Enemy creatures cannot be warded."}]
    house: Brobnar
    A: {battleline: [Oaf, {card: Ox, warded: true}]}
    B: {battleline: [Elk]}
    moves: [{resolve: "Move a counter from each friendly Beast to an enemy creature."}]
    expect: {Ox: {warded: true}, Elk: {warded: false}}
  - name: A stun moved as a counter does not get past a ban
    cards: [{name: Oaf, power: 4, text: "Enemy creatures cannot be stunned."}]
    house: Brobnar
    A: {battleline: [Oaf, {card: Ox, stunned: true}]}
    B: {battleline: [Elk]}
    moves: [{resolve: "Move a counter from each friendly Beast to an enemy creature."}]
    expect: {Ox: {stunned: true}, Elk: {stunned: false}}
