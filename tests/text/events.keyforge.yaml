# Triggers, bans, replacements and history, each on a board where a misreading would show.
format: keyforge-rules/scenarios
version: 1
library: [../rules/cards.yaml]
cards:
  - {name: Flail, power: 4, text: Splash-attack 2.}
  - {name: Boar, power: 4, traits: [Beast]}
scenarios:
  # A description is of the card as it was
  - name: An enemy creature that is taken was an enemy
    cards: [{name: Idol, type: artifact, text: "After you take control of an enemy creature, gain 2A."}]
    A: {artifacts: [Idol]}
    B: {battleline: [Oaf]}
    moves: [resolve Take control of an enemy creature.]
    expect: {A: {amber: 2}}
  - name: The same in a swap, where only one of the two was
    cards: [{name: Idol, type: artifact, text: "After an enemy creature changes control, stun it."}]
    A: {artifacts: [Idol], battleline: [Lout]}
    B: {battleline: [Oaf]}
    moves: [resolve Swap control of a friendly creature and an enemy creature.]
    expect: {Oaf: {stunned: true}, Lout: {stunned: false}}
  - name: A token that is flipped was a token, and a creature that becomes one was not
    cards: [{name: Idol, type: artifact, text: "After you flip a token creature, gain 1A."}]
    A: {artifacts: [Idol], token: Pawn, deck: [Oaf]}
    moves:
      - resolve Make a token creature.
      - {resolve: Flip a friendly creature., expect: {A: {amber: 1}}}
      - resolve Flip a friendly creature.
    expect: {A: {amber: 1}}
  - name: A trait of a creature flipped faceup is of the face that is shown
    cards: [{name: Idol, type: artifact, text: "After a Beast creature is flipped faceup, gain 1A."}]
    A: {artifacts: [Idol], token: Pawn, deck: [Boar, Oaf]}
    moves: [{resolve: Make 2 token creatures., choose: [right]}, resolve Flip each friendly creature.]
    expect: {A: {amber: 1}}
  - name: A damaged creature is healed, and an undamaged one is damaged
    cards:
      - name: Idol
        type: artifact
        text: "After a damaged creature is healed, gain 1A.\nAfter an undamaged creature is dealt damage, gain 2A."
    A: {artifacts: [Idol], battleline: [Wall]}
    moves: [resolve Deal 1D to a creature., resolve Deal 1D to a creature., resolve Fully heal a creature.]
    expect: {A: {amber: 3}}

  # A trigger that names its own card outlives the event
  - name: A creature sees itself flipped either way
    cards: [{name: Mask, power: 3, text: "After Mask is flipped facedown, gain 1A.\nAfter Mask is flipped faceup, gain 2A."}]
    A: {battleline: [Mask], token: Pawn}
    moves: [{resolve: Flip a creature., expect: {A: {amber: 1}}}, resolve Flip a creature.]
    expect: {A: {amber: 3}}
  - name: An action sees itself flipped faceup, though that discards it
    cards: [{name: Trap, type: action, text: "After Trap is flipped faceup, gain 2A."}]
    A: {token: Pawn, deck: [Trap]}
    moves: [resolve Make a token creature., resolve Flip a creature.]
    expect: {A: {amber: 2, discard: [Trap]}}
  - name: An upgrade sees its creature destroyed
    cards: [{name: Will, type: upgrade, text: "When this creature is destroyed, gain 2A."}]
    A: {battleline: [{card: Oaf, upgrades: [Will]}, Lout]}
    moves: [resolve Destroy each creature.]
    expect: {A: {amber: 2}}
  - name: This creature or another
    cards: [{name: Crow, power: 1, text: "After Crow or another friendly creature is destroyed, gain 1A."}]
    A: {battleline: [Crow]}
    moves: [resolve Destroy each creature.]
    expect: {A: {amber: 1}}

  # One or more
  - name: One or more destroyed together
    cards: [{name: Idol, type: artifact, text: "After one or more enemy creatures are destroyed, gain 1A."}]
    A: {artifacts: [Idol]}
    B: {battleline: [Oaf, Lout]}
    moves: [resolve Destroy each creature.]
    expect: {A: {amber: 1}}
  - name: One or more made by one instruction are all meant, and counted
    cards: [{name: Idol, type: artifact, text: "After you make one or more token creatures, ward them and gain that much A."}]
    A: {artifacts: [Idol], token: Pawn}
    moves: [{resolve: Make 2 token creatures., choose: [right]}]
    expect: {A: {amber: 2}}
  - name: Two instructions are two times
    cards: [{name: Idol, type: artifact, text: "After you draw one or more cards, gain 1A."}]
    A: {artifacts: [Idol]}
    moves: [resolve Draw 2 cards. Draw 3 cards.]
    expect: {A: {amber: 2, hand: 5}}

  # Once per turn
  - name: Once per turn is not used up by what came before the card
    cards: [{name: Imp, power: 3, text: "Once per turn, after you play an action card, gain 1A."}]
    A: {hand: [Dud, Imp, Dud, Dud]}
    moves: [play Dud, play Imp, play Dud, play Dud]
    expect: {A: {amber: 1}}
  - name: Nor by declining it
    cards: [{name: Imp, power: 3, text: "Once per turn, after you play an action card, you may gain 1A."}]
    A: {battleline: [Imp], hand: [Dud, Dud, Dud]}
    moves: [{play: Dud, choose: ["no"]}, {play: Dud, choose: ["yes"]}, play Dud]
    expect: {A: {amber: 1}}
  - name: It does not set itself off
    cards: [{name: Imp, power: 3, text: "After you draw a card, draw a card. This can happen only once per turn."}]
    A: {battleline: [Imp]}
    moves: [resolve Draw a card.]
    expect: {A: {hand: 2}}
  - name: A replacement, once per turn
    cards: [{name: Idol, type: artifact, text: "Once per turn, if a friendly creature would be stunned, exalt it instead."}]
    A: {artifacts: [Idol], battleline: [Oaf]}
    moves: [resolve Stun a creature., resolve Stun a creature.]
    expect: {Oaf: {amber: 1, stunned: true}}
  - name: The first time, though that time is replaced
    cards: [{name: Idol, type: artifact, text: "The first time each turn a creature would be dealt damage, prevent that damage."}]
    A: {artifacts: [Idol], battleline: [Wall]}
    moves: [resolve Deal 1D to a creature., resolve Deal 2D to a creature.]
    expect: {Wall: {damage: 2}}
  - name: A label, once per turn
    cards: [{name: Imp, power: 3, text: "After Reap: Ready Imp. Use this ability only once per turn."}]
    A: {battleline: [Imp]}
    moves: [reap Imp, reap Imp]
    expect: {Imp: {exhausted: true}, A: {amber: 2}}

  # Fights
  - name: When it attacks is before the damage
    cards: [{name: Imp, power: 2, text: "When Imp attacks, it gets +3 power for the remainder of the turn."}]
    A: {battleline: [Imp]}
    B: {battleline: [Lout]}
    moves: [{fight: Imp, choose: [Lout]}]
    expect: {Imp: {damage: 4}, B: {battleline: []}}
  - name: Only those that survive
    cards: [{name: Idol, type: artifact, text: "After a friendly creature fights and survives, gain 1A."}]
    A: {artifacts: [Idol], battleline: [Mite, Wall]}
    B: {battleline: [Hulk]}
    moves: [{fight: Mite, choose: [Hulk]}, {fight: Wall, choose: [Hulk]}]
    expect: {A: {amber: 1}}
  - name: It must be attacked
    cards: [{name: Bait, power: 1, text: Enemy creatures must attack Bait if able.}]
    A: {battleline: [Wall]}
    B: {battleline: [Oaf, Lout, Bait]}
    moves: [fight Wall]
    expect: {B: {battleline: [Oaf, Lout]}}

  # Splash
  - name: Only what the splash destroys
    cards: [{name: Imp, power: 5, text: "Splash-attack 2. After its splash-attack destroys a creature, gain 1A."}]
    A: {battleline: [Imp]}
    B: {battleline: [Mite, Cub, Lout]}
    moves: [{fight: Imp, choose: [Cub]}]
    expect: {A: {amber: 1}}
  - name: What the splash of this fight damaged, and not of the last
    cards: [{name: Imp, power: 9, text: "Splash-attack 1. After Fight: Exalt each creature damaged by its splash-attack."}]
    A: {battleline: [Imp]}
    B: {battleline: [Hulk, Mite, Wall, Lout, Cub]}
    moves: [{fight: Imp, choose: [Mite]}, resolve Ready a friendly creature., {fight: Imp, choose: [Cub]}]
    expect: {Hulk: {amber: 1}, Wall: {amber: 1}, Lout: {amber: 1}}
  - name: Splash damage is of both sorts, and no other
    cards: [{name: Imp, power: 9, text: Imp takes no splash damage.}]
    A: {battleline: [Flail]}
    B: {battleline: [Imp, Wall]}
    moves:
      - {fight: Flail, choose: [Wall]}
      - {resolve: "Deal 1D to a creature, with 3D splash.", choose: [Wall]}
      - resolve Deal 1D to each creature.
    expect: {Imp: {damage: 1}}
  - name: Splash-attack that is doubled and ignores armor
    cards:
      - {name: Idol, type: artifact, text: "Splash-attack damage is doubled.\nSplash-attack damage ignores armor."}
    A: {battleline: [Flail], artifacts: [Idol]}
    B: {battleline: [Crab, Wall]}
    moves: [{fight: Flail, choose: [Wall]}]
    expect: {Crab: {damage: 4}, Wall: {damage: 4}}

  # Entering play
  - name: Counters are there from the start
    cards: [{name: Imp, power: 0, text: Imp enters play with three +1 power counters on it.}]
    A: {hand: [Imp]}
    moves: [play Imp]
    expect: {Imp: {power: 3}}
  - name: Only the tokens that you make
    cards: [{name: Idol, type: artifact, text: Token creatures you make enter play ready with a +1 power counter.}]
    A: {artifacts: [Idol], token: Pawn}
    B: {token: Pawn}
    moves: [resolve Each player makes a token creature.]
    expect: {A: {battleline: [{card: Pawn, exhausted: false, power: 3}]}, B: {battleline: [{card: Pawn, exhausted: true, power: 2}]}}
  - name: Tokens too enter play under the opponent's control
    cards: [{name: Idol, type: artifact, text: "Each token creature enters play under your opponent's control."}]
    A: {artifacts: [Idol], token: Pawn}
    moves: [resolve Make a token creature.]
    expect: {A: {battleline: 0}, B: {battleline: 1}}

  # Making tokens
  - name: Each token becomes two
    cards: [{name: Idol, type: artifact, text: "If you would make a token creature, make 2 token creatures instead."}]
    A: {artifacts: [Idol], token: Pawn}
    moves: [{resolve: Make 2 token creatures., choose: [right, right, right]}]
    expect: {A: {battleline: 4}}
  - name: One more than that many
    cards:
      - name: Idol
        type: artifact
        text: If you would make one or more token creatures, make that many plus 1 token creatures instead.
    A: {artifacts: [Idol], token: Pawn}
    moves: [{resolve: Make 2 token creatures., choose: [right, right]}]
    expect: {A: {battleline: 3}}
  - name: An additional token does not bring yet another
    cards: [{name: Idol, type: artifact, text: "When you make a token creature, make an additional token creature."}]
    A: {artifacts: [Idol], token: Pawn}
    moves: [resolve Make a token creature.]
    expect: {A: {battleline: 2, artifacts: [Idol]}}
  - name: A token on its way to a discard pile, but no other card
    cards: [{name: Idol, type: artifact, text: "If a token creature would be put into a discard pile, purge it instead."}]
    A: {artifacts: [Idol], token: Pawn, deck: [Dud], battleline: [Oaf]}
    moves: [{resolve: Make a token creature., choose: [right]}, resolve Destroy each creature.]
    expect: {A: {discard: [Oaf], purged: [Dud]}}

  # Control
  - name: A ban on taking control stops a taking, a loan and a swap
    cards: [{name: Imp, power: 3, text: Your opponent cannot take control of Imp.}]
    A: {battleline: [Oaf]}
    B: {battleline: [Imp]}
    moves:
      - resolve Take control of an enemy creature.
      - resolve Take control of an enemy creature until the end of the turn.
      - resolve Swap control of a friendly creature and an enemy creature.
    expect: {A: {battleline: [Oaf]}, B: {battleline: [Imp]}}
  - name: One swap is one deed, and one loss of control
    cards:
      - name: Idol
        type: artifact
        text: "After you exchange control of a creature, gain 1A.\nAfter you lose control of a creature, draw a card."
    A: {battleline: [Oaf], artifacts: [Idol]}
    B: {battleline: [Lout]}
    moves: [resolve Swap control of a friendly creature and an enemy creature.]
    expect: {A: {amber: 1, hand: 1}}

  # Players
  - name: Becoming haunted happens once, and being so from the start is not becoming
    cards: [{name: Idol, type: artifact, text: "After a player becomes haunted, that player gains 1A."}]
    A: {artifacts: [Idol], discard: [Dud, Dud, Dud, Dud, Dud, Dud, Dud, Dud, Dud]}
    B: {discard: [Dud, Dud, Dud, Dud, Dud, Dud, Dud, Dud, Dud, Dud]}
    moves: [resolve Discard the top 3 cards of your deck.]
    expect: {A: {amber: 1}, B: {amber: 0}}
  - name: Either of two events
    cards: [{name: Idol, type: artifact, text: "After you make a token creature or play a creature, exalt it. Gain 1A."}]
    A: {artifacts: [Idol], token: Pawn, hand: [Oaf]}
    moves: [play Oaf, {resolve: Make a token creature., choose: [right]}]
    expect: {A: {amber: 2}, Oaf: {amber: 1}, Pawn: {amber: 1}}
  - name: An ability that is not the opponent's still works
    cards: [{name: Imp, power: 3, text: "Imp cannot be stunned or destroyed by your opponent's card abilities."}]
    A: {battleline: [{card: Imp, as: own}]}
    B: {battleline: [{card: Imp, as: other}]}
    moves: [{resolve: Stun each creature., expect: {own: {stunned: true}, other: {stunned: false}}}, resolve Destroy each creature.]
    expect: {A: {battleline: 0}, B: {battleline: 1}}
  - name: Added damage comes before armor
    cards: [{name: Idol, type: artifact, text: Splash-attack damage is increased by 1.}]
    A: {battleline: [Flail], artifacts: [Idol]}
    B: {battleline: [Crab, Wall]}
    moves: [{fight: Flail, choose: [Wall]}]
    expect: {Crab: {damage: 1}, Wall: {damage: 4}}
  - name: A splash is dealt once, however many it hits
    cards: [{name: Idol, type: artifact, text: "After a friendly creature deals splash-attack damage, gain 1A."}]
    A: {battleline: [Flail], artifacts: [Idol]}
    B: {battleline: [Hulk, Wall, Lout]}
    moves: [{fight: Flail, choose: [Wall]}]
    expect: {A: {amber: 1}}
  - name: The type of a destroyed token is its card's
    cards: [{name: Idol, type: artifact, text: "After a friendly token creature is destroyed, if it is a creature, gain 1A."}]
    A: {artifacts: [Idol], token: Pawn, deck: [Dud, Oaf]}
    moves: [{resolve: Make 2 token creatures., choose: [right]}, resolve Destroy each creature.]
    expect: {A: {amber: 1}}
  - name: Declining what is offered instead lets the token be made
    cards: [{name: Idol, type: artifact, text: "Instead of making a token creature, you may draw a card."}]
    A: {artifacts: [Idol], token: Pawn}
    moves: [{resolve: Make a token creature. It enters play ready., choose: ["no"]}]
    expect: {Pawn: {exhausted: false}}
  - name: One that changes sides goes alone
    cards: [{name: Imp, power: 3, text: "After Imp reaps, it switches sides."}]
    A: {battleline: [Imp]}
    moves: [reap Imp]
    expect: {A: {amber: 1}, B: {battleline: [Imp]}}
  - name: A card that is taken speaks for the player who lost it
    cards: [{name: Imp, power: 2, text: "After your opponent takes control of Imp, gain 2A."}]
    B: {battleline: [Imp]}
    moves: [resolve Take control of an enemy creature.]
    expect: {A: {amber: 0}, B: {amber: 2}}
  - name: And so does one that is swapped away
    cards: [{name: Imp, power: 9, text: "After you exchange control of a creature, gain 1A."}]
    A: {battleline: [Imp]}
    B: {battleline: [Oaf]}
    moves: [resolve Swap control of a friendly creature and an enemy creature.]
    expect: {A: {amber: 1}, B: {amber: 0}}
  - name: An upgrade is discarded when its creature goes
    cards: [{name: Will, type: upgrade, text: "When this upgrade is discarded, gain 1A."}]
    A: {battleline: [{card: Oaf, upgrades: [Will]}]}
    moves: [resolve Destroy a creature.]
    expect: {A: {amber: 1}}
  - name: One more instead is one more in all
    cards: [{name: Idol, type: artifact, text: "If you would gain A, gain 1 additional A instead."}]
    A: {artifacts: [Idol]}
    moves: [resolve Gain 3A.]
    expect: {A: {amber: 4}}
  - name: Only the first token of a turn
    cards: [{name: Idol, type: artifact, text: The first token creature you make each turn enters play ready.}]
    A: {artifacts: [Idol], token: Pawn}
    moves: [{resolve: Make 2 token creatures., choose: [right]}]
    expect: {A: {battleline: [{card: Pawn, exhausted: false}, {card: Pawn, exhausted: true}]}}
  - name: A limit on tokens
    cards: [{name: Idol, type: artifact, text: You cannot make more than 1 token creature each turn.}]
    A: {artifacts: [Idol], token: Pawn}
    moves: [resolve Make 2 token creatures.]
    expect: {A: {battleline: 1}}
  - name: A chain is shed by drawing
    cards: [{name: Idol, type: artifact, text: "After you shed a chain, gain 1A."}]
    A: {artifacts: [Idol], chains: 2}
    moves: [end turn]
    expect: {A: {amber: 1, chains: 1, hand: 5}}
  # What is asked too early or too late
  - name: If it was a token is asked of the card before the flip
    cards: [{name: Idol, type: artifact, text: "After a creature is flipped, if it was not a token, gain 1A."}]
    A: {artifacts: [Idol], battleline: [Oaf], token: Pawn}
    moves: [resolve Flip a friendly creature.]
    expect: {A: {amber: 1}}
  - name: How an attack went is asked once it is over
    cards: [{name: Hero, power: 9, text: "When Hero attacks, if it destroys the defender, gain 1A."}]
    A: {battleline: [Hero]}
    B: {battleline: [Boar]}
    moves: [resolve Ready and fight with a friendly creature.]
    expect: {A: {amber: 1}}
  - name: Hazardous that is gained as the attack is made strikes first
    cards: [{name: Hedgehog, power: 5, text: "When Hedgehog is attacked, it gains hazardous 4 for that fight."}]
    A: {battleline: [Boar]}
    B: {battleline: [Hedgehog]}
    moves: [resolve Ready and fight with a friendly creature.]
    expect: {A: {battleline: []}, Hedgehog: {damage: 0}}
  - name: What you destroy with splash-attack does not need to have it
    cards:
      - {name: Idol, type: artifact, text: "After you destroy a creature with splash-attack, gain 1A."}
      - {name: Gnat, power: 1}
    A: {artifacts: [Idol], battleline: [Flail]}
    B: {battleline: [Boar, Gnat]}
    moves: [{resolve: Ready and fight with a friendly creature., choose: [Boar]}]
    expect: {A: {amber: 1}, B: {battleline: []}}
  - name: An undamaged creature is one that had no damage before
    cards: [{name: Hero, power: 9, text: "After an undamaged creature is dealt damage, gain 1A and stun it."}]
    A: {battleline: [Hero]}
    moves: [resolve Deal 1D to a creature., resolve Deal 1D to a creature.]
    expect: {A: {amber: 1}, Hero: {stunned: true}}
  - name: A creature that destroys another in a fight, and dies too, has not survived
    cards:
      - {name: Duelist, power: 4, text: "When Duelist destroys a creature in a fight and survives, gain 1A."}
      - {name: Gnat, power: 1}
    A: {battleline: [Duelist]}
    B: {battleline: [Boar, Gnat]}
    moves:
      - {resolve: Ready and fight with a friendly creature., choose: [Gnat], expect: {A: {amber: 1}}}
      - resolve Ready and fight with a friendly creature.
    expect: {A: {amber: 1, battleline: []}, B: {battleline: []}}
  - name: A later sentence says how long control lasts
    A: {battleline: [Flail]}
    B: {battleline: [Boar]}
    moves:
      - resolve: Take control of an enemy creature. You control it until the end of the turn.
        expect: {B: {battleline: []}}
      - end turn
    expect: {B: {battleline: [Boar]}}
  - name: The turn that it is played is over when that turn ends
    cards: [{name: Cub, power: 1, text: "Cub gets +3 power on the turn it enters play."}]
    A: {hand: [Cub]}
    moves:
      - {resolve: Play a creature from your hand., expect: {Cub: {power: 4}}}
      - end turn
    expect: {Cub: {power: 1}}
