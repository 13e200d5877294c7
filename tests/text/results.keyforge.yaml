# What an earlier verb did, and descriptions, each on a board where a misreading would show.
format: keyforge-rules/scenarios
version: 1
library: [../rules/cards.yaml]
cards:
  - {name: Lamp, type: artifact}
  - {name: Imp, house: dis, power: 2}
  - {name: Gnat, house: mars, power: 2}
  - {name: Elf, power: 3}
  - {name: Mote, type: token creature, power: 1}
scenarios:
  - name: Only what went to the hand was put into the hand
    A: {deck: [Oaf, Lamp]}
    moves:
      - resolve: >-
          Look at the top 2 cards of your deck. Put 1 into your hand and 1 on the bottom of your deck.
          Gain 1A for each creature you put into your hand this way.
          Gain 2A for each creature put on the bottom of your deck this way.
        choose: [Lamp]
    expect: {A: {amber: 2}}
  - name: Cards that were discarded from a hand are no longer there
    A: {hand: [Oaf, Lamp]}
    moves: [resolve Discard your hand. Gain 1A for each card discarded from your hand.]
    expect: {A: {amber: 2}}
  - name: An enemy's card that was put into your archives counts
    B: {battleline: [Oaf]}
    moves: [resolve Put an enemy creature into your archives. Gain 1A for each card put into your archives this way.]
    expect: {A: {amber: 1}}
  - name: Chains that were removed are those that there were
    A: {chains: 2}
    moves: [resolve Remove 3 of your chains. Gain 1A for each chain removed this way.]
    expect: {A: {amber: 2}}
  - name: Counters that were placed add up over the cards
    A: {battleline: [Oaf, Wall]}
    moves: [resolve Give each creature two +1 power counters. Gain 1A for each counter placed this way.]
    expect: {A: {amber: 4}}
  - name: A player's counters that were spent
    moves:
      - resolve Gain 2 favor counters.
      - resolve Spend 3 favor counters. Gain 1A for each favor counter spent this way.
    expect: {A: {amber: 2}}
  - name: What a search found
    A: {deck: [Lamp, Oaf]}
    moves:
      - resolve: Search your deck for a card and archive it. If you find a creature this way, gain 1A.
        choose: [Oaf]
    expect: {A: {amber: 1}}
  - name: Only cards that had æmber had it moved from them
    A: {battleline: [{card: Oaf, amber: 2}, Wall]}
    moves:
      - resolve Move each A from each creature to your pool. Stun each creature that had A moved from it this way.
    expect: {Oaf: {stunned: true}, Wall: {stunned: false}}
  - name: Damage that was moved can destroy
    A: {battleline: [{card: Wall, damage: 5}]}
    B: {battleline: [Imp]}
    moves:
      - resolve: >-
          Move all damage from a friendly creature to an enemy creature.
          If the enemy creature is destroyed, gain 1A.
    expect: {A: {amber: 1}}
  - name: Æmber that would be stolen comes from the pool of its victim
    cards: [{name: Jar, type: artifact, text: "When your opponent would steal A, put that A on Jar instead."}]
    B: {amber: 3, artifacts: [Jar]}
    moves: [resolve Steal 2A.]
    expect: {A: {amber: 0}, B: {amber: 1}, Jar: {amber: 2}}
  - name: Houses differ only if there are several cards, and no two share one
    A: {battleline: [Imp]}
    B: {battleline: [Gnat, Gnat]}
    moves:
      - resolve If friendly creatures belong to different houses, gain 1A.
      - resolve If enemy creatures belong to different houses, gain 2A.
      - resolve Destroy an enemy creature.
      - resolve If each creature belongs to a different house, gain 4A.
    expect: {A: {amber: 4}}
  - name: The lesser and the greater of two amounts
    A: {battleline: [Imp]}
    B: {amber: 3}
    moves:
      - resolve Gain A equal to the lesser of the number of creatures and the amount in your opponent's pool.
      - resolve Gain chains equal to the greater of the number of creatures and the amount in your opponent's pool.
    expect: {A: {amber: 1, chains: 3}}
  - name: The highest of a number is that of one card, and can be part of a constant
    cards: [{name: Mimic, power: 1, text: "Mimic gets +X armor, where X is the highest power among enemy creatures."}]
    A: {battleline: [Mimic]}
    B: {battleline: [Imp, Oaf, Gnat]}
    moves: [resolve Gain A equal to the lowest power among enemy creatures.]
    expect: {A: {amber: 2}, Mimic: {armor: 3}}
  - name: The difference in power is the same whichever is greater
    A: {battleline: [Imp]}
    B: {battleline: [Oaf]}
    moves:
      - resolve Stun a friendly creature and an enemy creature. Gain A equal to the difference in their power.
    expect: {A: {amber: 1}}
  - name: The second from the left, and those between two others
    B: {battleline: [Imp, Oaf, Wall, Gnat]}
    moves:
      - resolve Stun the second enemy creature from the left.
      - {resolve: Choose 2 enemy creatures. Enrage each creature between them., choose: [Oaf, Gnat]}
    expect: {Oaf: {stunned: true, enraged: false}, Wall: {stunned: false, enraged: true}, Imp: {enraged: false}}
  - name: A loop that lowers the other player's count stops when it has come down to yours
    A: {battleline: [Wall]}
    B: {battleline: [Gnat, Gnat, Gnat]}
    moves:
      - resolve Destroy enemy creatures until you and your opponent control the same number of creatures.
      - resolve Gain 1A for each enemy creature.
    expect: {A: {amber: 1}}
  - name: A chosen number is an amount
    B: {battleline: [Wall]}
    moves: [{resolve: Choose a number from 2 to 5. Deal that much damage to each creature., choose: [3]}]
    expect: {Wall: {damage: 3}}
  - name: A creature that is flipped until a card leaves play comes back then
    cards: [{name: Cage, type: artifact, text: "Omni: Flip an enemy creature facedown until Cage leaves play."}]
    A: {artifacts: [Cage]}
    B: {battleline: [Wall], token: Mote}
    moves:
      - omni Cage
      - resolve Gain 1A for each token creature.
      - resolve Destroy each artifact.
      - resolve Gain 2A for each token creature.
    expect: {A: {amber: 1}}
  - name: Odd or even is chosen once, for every creature
    B: {battleline: [Imp, Elf]}
    moves:
      - {resolve: Choose odd or even. Stun each creature with power of the chosen parity., choose: [odd]}
    expect: {Imp: {stunned: false}, Elf: {stunned: true}}
  - name: What was dealt or stolen this turn is added up
    B: {battleline: [Wall], amber: 5}
    moves:
      - resolve Deal 1D to an enemy creature.
      - resolve Deal 2D to an enemy creature.
      - resolve Steal 2A.
      - resolve Gain chains equal to the damage dealt to enemy creatures this turn.
      - resolve Gain 1A for each A stolen this turn.
    expect: {A: {amber: 4, chains: 3}}
  - name: A card that leaves play only by being destroyed stays through all else
    cards: [{name: Rock, power: 3, text: Rock cannot leave play except by being destroyed.}]
    B: {battleline: [Rock]}
    moves:
      - resolve Return each creature to its owner's hand.
      - resolve Shuffle each creature into its owner's deck.
      - resolve Archive each creature.
      - resolve Purge each creature.
      - resolve Gain 1A for each creature.
      - resolve Destroy each creature.
      - resolve Gain 2A for each creature.
    expect: {A: {amber: 1}}
  - name: In a description within another, "it" is the outer card
    B: {battleline: [Imp, Oaf, Wall]}
    moves: [resolve Stun each creature that has a neighbor with higher power than it.]
    expect: {Imp: {stunned: true}, Oaf: {stunned: true}, Wall: {stunned: false}}
  - name: Only the creatures that were another's change control
    A: {battleline: [Imp]}
    B: {battleline: [Oaf]}
    moves:
      - resolve Take control of an enemy creature.
      - resolve Each player takes control of each creature they own. Gain 1A for each creature that changed control this way.
    expect: {A: {amber: 1}}
  - name: Wards that were removed from some of the creatures
    A: {battleline: [Imp]}
    B: {battleline: [Oaf, Wall]}
    moves:
      - resolve Ward each creature with power 5 or lower.
      - resolve Remove each ward from each creature. Gain 1A for each ward removed from an enemy creature this way.
    expect: {A: {amber: 1}}
  - name: What is gained by reaping with one creature is replaced, and no other's
    cards: [{name: Monk, power: 1, text: "If you would gain A by reaping with Monk, gain 2 chains instead."}]
    A: {battleline: [Monk, Oaf]}
    moves: [reap Oaf, reap Monk]
    expect: {A: {amber: 1, chains: 2}}
  - name: Two sides are compared after their cards have left play
    A: {battleline: [Imp, Gnat]}
    B: {battleline: [Oaf]}
    moves:
      - resolve Destroy each creature. If more friendly creatures than enemy creatures were destroyed this way, gain 1A.
    expect: {A: {amber: 1}}
  - name: The player who lost nothing is the one who draws
    A: {amber: 4}
    B: {amber: 1}
    moves: [resolve Each player with 4A or more loses 2A. Each player who did not lose A this way gains 3 chains.]
    expect: {A: {amber: 2, chains: 0}, B: {chains: 3}}
  - name: A loan that lasts until the tide is low is not renewed
    tide: neutral
    B: {battleline: [Oaf]}
    moves:
      - resolve Take control of an enemy creature until the tide is low.
      - resolve Gain 1A for each friendly creature.
      - resolve Your opponent raises the tide.
      - resolve Gain 4A for each friendly creature.
      - resolve Raise the tide.
      - resolve Gain 2A for each friendly creature.
    expect: {A: {amber: 1}}
  - name: A stun counter is among the counters that were removed
    A: {battleline: [Imp]}
    moves:
      - resolve Stun each creature.
      - resolve Remove all stun and enrage counters from each creature. If you removed any, gain 1A.
    expect: {A: {amber: 1}}
  - name: A creature that fought and died is not one in play that fought
    A: {battleline: [Imp]}
    B: {battleline: [Wall]}
    moves:
      - fight Imp
      - resolve Gain 1A for each friendly creature that fought this turn.
      - resolve Gain 2A for each friendly creature in play that fought this turn.
      - resolve Gain 4A for each creature you control that fought this turn.
    expect: {A: {amber: 1}}
