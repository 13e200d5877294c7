# Phrases that no official card has, each on a board where a misreading would show.
format: keyforge-rules/scenarios
version: 1
library: [../rules/cards.yaml]
scenarios:
  - name: The leftmost of a kind need not be on a flank
    B: {battleline: [Oaf, {card: Lout, damage: 1}, {card: Hulk, damage: 1}]}
    moves: [resolve Destroy the leftmost damaged enemy creature.]
    expect: {B: {battleline: [Oaf, Hulk]}}

  - name: The two rightmost creatures
    B: {battleline: [Oaf, Lout, Hulk]}
    moves: [resolve Destroy the 2 rightmost enemy creatures.]
    expect: {B: {battleline: [Oaf]}}

  - name: And/or allows one of each
    B: {battleline: [Oaf, Lout], artifacts: [Urn]}
    moves: [{resolve: Destroy an enemy creature and/or an enemy artifact., choose: [Oaf, Urn]}]
    expect: {B: {battleline: [Lout], artifacts: []}}

  - name: Æmber is redistributed among the cards that are named
    A: {battleline: [{card: Oaf, amber: 2}], artifacts: [Urn]}
    moves: [resolve Redistribute the A on friendly creatures among friendly artifacts.]
    expect: {Oaf: {amber: 0}, Urn: {amber: 2}}

  - name: Spending takes from the pool, and then from cards whose æmber may be spent
    cards: [{name: Jar, type: artifact, text: You may spend A on Jar as if it were in your pool.}]
    A: {amber: 1, artifacts: [{card: Jar, amber: 3}], deck: [Dud, Dud]}
    moves: [resolve Spend 3A to draw a card., resolve Lose 1A to draw a card.]
    expect: {A: {amber: 0, hand: 1}, Jar: {amber: 1}}

  - name: A step that is yours is not your opponent's
    cards: [{name: Frost, type: artifact, text: Creatures cannot ready during your ready cards step.}]
    A: {battleline: [{card: Oaf, exhausted: true}], artifacts: [Frost]}
    B: {battleline: [{card: Lout, exhausted: true}]}
    moves: [end turn, house Brobnar, end turn]
    expect: {Oaf: {exhausted: true}, Lout: {exhausted: false}}

  - name: A swap of control for a turn takes the exact places, and is then undone
    A: {battleline: [Mite, Oaf, Cub]}
    B: {battleline: [Lout]}
    moves:
      - resolve: Exchange control of a friendly creature and an enemy creature until the end of the turn.
        choose: Oaf
      - expect: {A: {battleline: [Mite, Lout, Cub]}, B: {battleline: [Oaf]}}
      - end turn
    expect: {A: {battleline: 3}, B: {battleline: [Lout]}}

  - name: Counters that lower power and raise armor
    B: {battleline: [Lout, Cub]}
    moves: [resolve Give each enemy creature two -1 power counters and a +1 armor counter.]
    expect: {B: {battleline: [Lout]}, Lout: {power: 2, armor: 1}}

  - name: Counters on a player are counted, and cannot be lost beyond what there is
    cards: [{name: Hex, type: artifact, text: Your opponent's keys cost +1A for each curse counter they have.}]
    A: {artifacts: [Hex]}
    moves:
      - resolve Your opponent gains 3 curse counters.
      - expect: {A: {key cost: 6}, B: {key cost: 9}}
      - resolve Your opponent loses 4 curse counters. If they do, gain 1A.
    expect: {A: {amber: 0}, B: {key cost: 6}}

  - name: Each coin is heads or tails
    moves: [resolve Flip 9 coins. Gain 1A for each heads. Gain 1A for each tails.]
    expect: {A: {amber: 9}}

  - name: A die shows one of its faces
    moves: ["resolve Roll a die. If the result is 1-3, gain 1A. If the result is 4 or more, gain 1A."]
    expect: {A: {amber: 1}}

  - name: A difference is the same whoever is ahead
    A: {amber: 1}
    B: {amber: 4}
    moves: [resolve Gain A equal to the difference between the players' pools.]
    expect: {A: {amber: 4}}

  - name: Whoever has more loses down to the other's pool
    A: {amber: 1}
    B: {amber: 4}
    moves: [resolve Whoever has more aember loses aember until both players have the same amount.]
    expect: {A: {amber: 1}, B: {amber: 1}}

  - name: Tokens are made until the sides are even
    A: {token: Pawn, battleline: [Oaf], deck: [Dud, Dud, Dud, Dud]}
    B: {battleline: [Mite, Cub, Lout]}
    moves: [resolve Make token creatures until you have the same number of creatures as your opponent.]
    expect: {A: {battleline: 3}}

  - name: Healing among creatures shares the amount
    A: {battleline: [{card: Hulk, damage: 1}, {card: Wall, damage: 2}]}
    moves: [{resolve: Heal 3 damage from among friendly creatures., choose: [Hulk]}]
    expect: {Hulk: {damage: 0}, Wall: {damage: 0}}

  - name: A key at a stated price
    A: {amber: 4}
    moves: [resolve Forge a key for 3 aember.]
    expect: {A: {amber: 1, keys: 1}}
  - name: Counters on a player are laid out and expected
    A: {counters: {favor: 2}}
    moves: [resolve Spend a favor counter to gain 2A.]
    expect: {A: {amber: 2, counters: {favor: 1}}, nothing else changed: true}

  - name: Chains are handed over, but no more than there are
    A: {chains: 1}
    moves: [resolve Give your opponent 2 of your chains.]
    expect: {A: {chains: 0}, B: {chains: 1}}

  - name: Pools are swapped
    A: {amber: 1}
    B: {amber: 5}
    moves: [resolve Swap aember pools with your opponent.]
    expect: {A: {amber: 5}, B: {amber: 1}}

  - name: A card's damage is compared with its own armor
    A: {battleline: [{card: Hulk, damage: 1}, Wall]}
    moves: [resolve Destroy each creature with more damage than armor.]
    expect: {A: {battleline: [Wall]}}
  - name: A surcharge on the next key waits for it, and then ends
    B: {amber: 20}
    moves:
      - resolve Your opponent's next key costs +3A.
      - end turn
    expect: {B: {amber: 11, keys: 1, key cost: 6}}

  - name: A surcharge on the next key outlasts a turn without one
    B: {amber: 7}
    moves:
      - resolve Your opponent's next key costs +3A.
      - end turn
    expect: {B: {amber: 7, keys: 0, key cost: 9}}

  - name: An exception is looked for in the same pile
    A: {hand: [Oaf, Dud]}
    moves: [resolve Discard your hand except for creatures.]
    expect: {A: {hand: [Oaf]}}

  - name: A price is lowered for each, and the key is forged once
    A: {amber: 10, battleline: [Oaf, Hulk]}
    moves: [resolve Forge a key at -1A current cost for each friendly creature.]
    expect: {A: {amber: 6, keys: 1}}

  - name: A creature crosses to the other flank
    A: {battleline: [Oaf, Hulk, Wall]}
    moves: [{resolve: Move a friendly flank creature to the other flank., choose: [Wall]}]
    expect: {A: {battleline: [Wall, Oaf, Hulk]}}
  - name: Every flip of a repeated one is counted
    moves: [resolve Flip a coin 10 times. Gain 1A for each heads. Gain 1A for each tails.]
    expect: {A: {amber: 10}}
