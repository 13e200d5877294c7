# Meanings that no official card has, each on a board where a misreading would show.
format: keyforge-rules/scenarios
version: 1
library: [../rules/cards.yaml]
cards:
  - {name: Flail, power: 4, text: Splash-attack 2.}
scenarios:
  # Numbers of a card
  - name: Doubling comes after counters, and ends with the turn
    A: {battleline: [{card: Oaf, counters: {power: 1}}]}
    moves:
      - {resolve: Double a friendly creature's power for the remainder of the turn., expect: {Oaf: {power: 8}}}
      - end turn
    expect: {Oaf: {power: 4}}
  - name: Halving rounds as it is told
    B: {battleline: [Wall]}
    moves: [resolve Halve an enemy creature's power (rounding up) for the remainder of the turn.]
    expect: {Wall: {power: 5}}
  - name: A doubled splash-attack
    cards: [{name: Idol, type: artifact, text: Each friendly creature's splash-attack value is doubled.}]
    A: {battleline: [Flail], artifacts: [Idol]}
    B: {battleline: [Mite, Wall]}
    moves: [{fight: Flail, choose: [Mite]}]
    expect: {Wall: {damage: 4}}
  - name: The value of a keyword is an amount, and can be tested
    A: {battleline: [Flail, Oaf]}
    moves:
      - resolve Gain 1A for each point of splash-attack among friendly creatures.
      - resolve Stun each creature with splash-attack 2 or less.
    expect: {A: {amber: 2}, Flail: {stunned: true}, Oaf: {stunned: false}}
  - name: Unspent armor is what damage has left
    A: {battleline: [Crab]}
    moves:
      - resolve Deal 1D to each creature.
      - resolve Gain 1A for each point of unspent armor among friendly creatures.
    expect: {A: {amber: 1}}
  - name: Excess damage counts earlier damage, and not what armor stopped
    B: {battleline: [{card: Crab, damage: 2}, Wall]}
    moves: [{resolve: Deal 7D to a creature. Deal any excess damage to one of its neighbors., choose: [Crab]}]
    expect: {Wall: {damage: 2}}
  - name: There is no excess if the creature lives
    B: {battleline: [Wall]}
    moves: [resolve Deal 7D to a creature. Gain 1A for each point of excess damage.]
    expect: {A: {amber: 0}}
  - name: Excess damage in a fight
    cards: [{name: Ram, power: 6, text: "After Fight: Gain 1A for each point of excess damage."}]
    A: {battleline: [Ram]}
    B: {battleline: [Cub]}
    moves: [fight Ram]
    expect: {A: {amber: 4}}

  # Ceilings
  - name: A pool with a ceiling
    cards: [{name: Idol, type: artifact, text: Players cannot have more than 6A in their pool.}]
    A: {artifacts: [Idol], amber: 5}
    B: {amber: 5}
    moves: [resolve Each player gains 3A.]
    expect: {A: {amber: 6}, B: {amber: 6}}
  - name: A battleline with a ceiling takes no creature by any way
    cards: [{name: Idol, type: artifact, text: Your opponent cannot have more than 2 creatures in play.}]
    A: {battleline: [Oaf], hand: [Lout, Dud], token: Pawn, discard: [Cub]}
    B: {artifacts: [Idol], battleline: [Wall, Hulk, Mite]}
    moves:
      - {resolve: Make 3 token creatures., choose: [right], expect: {cannot: [play Lout], can: [play Dud]}}
      - resolve Take control of each enemy creature.
      - resolve Put a creature from your discard pile into play.
    expect: {A: {battleline: [Oaf, Pawn], discard: [Cub]}, B: {battleline: [Wall, Hulk, Mite]}}
  - name: A limit on æmber gained is for the whole turn, and spares steals
    cards: [{name: Idol, type: artifact, text: Your opponent cannot gain more than 3A each turn.}]
    B: {artifacts: [Idol], amber: 2}
    moves: [resolve Gain 2A., resolve Gain 2A., resolve Steal 1A., resolve Gain 1A.]
    expect: {A: {amber: 4}}
  - name: A creature with room for one upgrade
    cards: [{name: Imp, power: 2, text: Imp cannot have more than 1 upgrade attached to it.}]
    A: {battleline: [Imp], hand: [Sash, Sash]}
    moves: [play Sash]
    expect: {cannot: [play Sash]}
  - name: Damage with a ceiling
    cards: [{name: Imp, power: 5, text: Imp cannot be dealt more than 2 damage at a time.}]
    A: {battleline: [Imp]}
    moves: [resolve Deal 9D to a creature., resolve Deal 1D to a creature.]
    expect: {Imp: {damage: 3}}
  - name: So much in a turn adds up, and is answered once
    cards: [{name: Idol, type: artifact, text: "After your opponent gains 3 or more A in a single turn, gain 1A."}]
    B: {artifacts: [Idol]}
    moves: [{resolve: Gain 2A., expect: {B: {amber: 0}}}, resolve Gain 2A., resolve Gain 3A.]
    expect: {B: {amber: 1}}
  - name: A move of its own, once a turn
    cards: [{name: Idol, type: artifact, text: "Once per turn, you may discard a card. If you do, gain 1A."}]
    A: {artifacts: [Idol], hand: [Memo, Sage]}
    moves: [{activate: Idol, choose: [Memo]}]
    expect: {A: {amber: 1, hand: [Sage]}, cannot: [activate Idol]}
  - name: No creature takes more than its share
    B: {battleline: [Wall, Hulk]}
    moves:
      - resolve Deal 6D divided among any number of enemy creatures. No creature can be dealt more than 3 damage this way.
    expect: {Wall: {damage: 3}, Hulk: {damage: 3}}
  - name: No creature is chosen twice
    A: {battleline: [Oaf, Cub]}
    B: {battleline: [Wall]}
    moves: ["resolve For each friendly creature, deal 1D to an enemy creature. You cannot choose the same creature twice."]
    expect: {Wall: {damage: 1}}

  # Contests
  - name: Each player's own result
    A: {amber: 8}
    B: {amber: 4}
    moves: [resolve Each player loses half their A. The player who lost less A gains 3 chains.]
    expect: {A: {chains: 0}, B: {chains: 3}}
  - name: Nobody rolls more than the die shows, and everybody at least 1
    moves:
      - resolve Each player rolls a 2-sided die. Each player who rolled 3 or more gains 5A.
      - resolve Each player rolls a die. Each player who rolled 1 or more gains 1A.
    expect: {A: {amber: 1}, B: {amber: 1}}
  - name: Whoever discarded the most
    A: {hand: [Dud]}
    B: {hand: [Oaf, Cub]}
    moves: [resolve Each player discards their hand. The player who discarded the most cards gains 2A.]
    expect: {A: {amber: 0}, B: {amber: 2}}
  - name: Winning outright
    moves: [resolve You lose the game.]
    expect: {winner: B}

  # Hidden sides and places
  - name: What is seen of a token is its hidden side
    B: {battleline: [{card: Pawn, hidden: Dud}]}
    moves: ["resolve Look at the facedown side of an enemy token creature. If it is a creature, gain 1A. Otherwise, gain 2 chains."]
    expect: {A: {amber: 0, chains: 2}}
  - name: Tokens by their hidden sides
    A: {battleline: [{card: Pawn, hidden: Dud}, {card: Pawn, hidden: Oaf}, Cub]}
    moves: [resolve Gain 1A for each friendly creature whose facedown side is a creature.]
    expect: {A: {amber: 1}}
  - name: A flip for a turn
    A: {battleline: [Wall], token: Pawn}
    moves:
      - {resolve: Flip a friendly creature facedown until the end of the turn., expect: {A: {battleline: [Pawn]}}}
      - end turn
    expect: {A: {battleline: [Wall]}}
  - name: Whole battlelines keep their order
    A: {battleline: [Oaf]}
    B: {battleline: [Wall, Hulk, Mite]}
    moves: [resolve Exchange control of all friendly creatures and all enemy creatures.]
    expect: {A: {battleline: [Wall, Hulk, Mite]}, B: {battleline: [Oaf]}}
  - name: Two for one, for a turn
    A: {battleline: [Oaf, Cub]}
    B: {battleline: [Wall]}
    moves:
      - resolve: Exchange control of 2 friendly creatures and an enemy creature until the end of the turn.
        choose: [Oaf, left]
        expect: {A: {battleline: [Wall]}, B: {battleline: [Cub, Oaf]}}
      - end turn
    expect: {B: {battleline: [Wall]}}
  - name: To the center
    A: {battleline: [Oaf, Cub, Wall]}
    moves: [{resolve: Move a friendly creature to the center of your battleline., choose: [Oaf]}]
    expect: {A: {battleline: [Cub, Oaf, Wall]}}
  - name: Third from the top
    B: {artifacts: [Urn], deck: [Oaf, Cub, Wall]}
    moves: ["resolve Put an enemy artifact into its owner's deck, third from the top."]
    expect: {B: {deck: [Oaf, Cub, Urn, Wall]}}
  - name: The neighbors that a taken creature had
    A: {battleline: [Hulk]}
    B: {battleline: [Oaf, Wall, Lout]}
    moves:
      - resolve: Take control of an enemy flank creature. Deal 2D to each creature that was its neighbor.
        choose: [Oaf, left]
    expect: {Wall: {damage: 2}, Hulk: {damage: 0}, Lout: {damage: 0}}
  - name: After the fight, and only if there is one
    A: {battleline: [Hulk]}
    moves: ["resolve Ready and fight with a friendly creature. After the fight, destroy it."]
    expect: {A: {battleline: [Hulk]}}
  - name: After the fight that is to come
    cards: [{name: Ram, power: 6, text: "Before Fight: Gain 1A. After the fight, fully heal Ram."}]
    A: {battleline: [Ram]}
    B: {battleline: [Cub]}
    moves: [fight Ram]
    expect: {A: {amber: 1}, Ram: {damage: 0}}

  # Quiet acts
  - name: Only the other side's choices are barred
    cards: [{name: Imp, power: 5, text: Imp cannot be chosen by your opponent's card abilities.}]
    B: {battleline: [Imp, Wall]}
    moves: [resolve Stun a creature., resolve Deal 1D to each creature.]
    expect: {Imp: {stunned: false, damage: 1}, Wall: {stunned: true}}
  - name: A deck that cannot be shuffled runs out
    cards: [{name: Idol, type: artifact, text: Your opponent cannot shuffle their deck.}]
    A: {deck: [Oaf], discard: [Cub]}
    B: {artifacts: [Idol]}
    moves: [resolve Draw 2 cards., resolve Shuffle your discard pile into your deck.]
    expect: {A: {hand: [Oaf], discard: [Cub]}}
  - name: A play that is replaced has no Play effect
    cards:
      - {name: Idol, type: artifact, text: "If your opponent would play an action card, purge it instead."}
      - {name: Boon, type: action, amber: 1, text: "Play: Gain 2A."}
    A: {hand: [Boon]}
    B: {artifacts: [Idol]}
    moves: [play Boon]
    expect: {A: {amber: 0, purged: [Boon], discard: []}}
  - name: A look at a hand is one look
    cards: [{name: Idol, type: artifact, text: "After you look at your opponent's hand, gain 1A."}]
    A: {artifacts: [Idol]}
    B: {hand: [Oaf, Cub]}
    moves: [resolve Look at your opponent's hand., resolve Look at the top card of your deck.]
    expect: {A: {amber: 1}}
  - name: Æmber is placed by any means
    cards: [{name: Imp, power: 5, text: "After A is placed on Imp, gain 1 chain."}]
    A: {battleline: [Imp]}
    B: {amber: 2}
    moves: [resolve Exalt a creature., resolve A friendly creature captures 2A.]
    expect: {A: {chains: 2}}
