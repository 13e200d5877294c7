format: keyforge-rules/scenarios
version: 2
library: [cards.yaml]
scenarios:
  - name: A replacement of the damage that a card would deal comes before every defense
    rules: [DMG-9, TEXT-16]
    cards:
      - &cutpurse {name: Cutpurse, power: 9, text: "When Cutpurse would deal damage, steal 1A instead."}
      - {name: Ghost, power: 2, text: "Ghost cannot be dealt damage."}
      - {name: Idol, power: 1, text: Invulnerable.}
    A: {amber: 5, battleline: [Ghost, Idol, {card: Crab, warded: true}]}
    B: {battleline: [Cutpurse]}
    moves: [fight Ghost, fight Idol, fight Crab]
    expect: {B: {amber: 3}, Crab: {warded: true, armor: 2}}

  - name: Where skirmish or elusive sets no damage, there is none to replace
    rules: [DMG-9]
    cards: [*cutpurse, {name: Fencer, power: 2, text: Skirmish.}, {name: Hare, power: 2, text: Elusive.}]
    A: {amber: 3, battleline: [Fencer, Cutpurse]}
    B: {amber: 3, battleline: [Cutpurse, Hare]}
    moves: [{fight: Fencer, choose: [B's Cutpurse]}, {fight: A's Cutpurse, choose: [Hare]}]
    expect: {A: {amber: 3}, B: {amber: 3}}

  - name: Damage that is also dealt keeps its poison, and is not passed on again
    rules: [DMG-4]
    cards:
      - {name: Twin, power: 9, text: "Damage dealt to Twin's neighbors is also dealt to Twin."}
      - {name: Adder, power: 1, text: Poison. Skirmish.}
    A: {battleline: [Adder]}
    B: {battleline: [Wall, Twin, Twin]}
    moves: [{fight: Adder, choose: [Wall]}]
    expect: {B: {battleline: [{card: Twin#2, damage: 0}]}}

  - name: Elusive does not stop power damage that is aimed at another creature
    rules: [KW-ELUSIVE]
    cards:
      - &lobber {name: Lobber, power: 3, text: "Before Fight: Choose a creature. Lobber deals its damage to that creature instead of the creature it is fighting."}
      - &hare {name: Hare, power: 5, text: Elusive.}
    A: {battleline: [Lobber]}
    B: {battleline: [Hare, Wall]}
    moves: [{fight: Lobber, choose: [Hare, Wall]}]
    expect: {Wall: {damage: 3}, Lobber: {damage: 0}}

  - name: Nor does it guard a creature that was not attacked
    rules: [KW-ELUSIVE]
    cards: [*lobber, *hare]
    A: {battleline: [Lobber]}
    B: {battleline: [Hare, Mite]}
    moves: [{fight: Lobber, choose: [Mite, Hare]}]
    expect: {Hare: {damage: 3}}

  - name: It still guards the defender if the damage is aimed at that
    rules: [KW-ELUSIVE]
    cards: [*lobber, *hare]
    A: {battleline: [Lobber]}
    B: {battleline: [Hare]}
    moves: [{fight: Lobber, choose: [Hare, Hare]}]
    expect: {Hare: {damage: 0}}

  - name: An attacker that ignores keywords is not poisoned, and harms the invulnerable
    rules: [KW-POISON, KW-INVULNERABLE]
    cards:
      - {name: Juggernaut, power: 5, text: "While Juggernaut is attacking, ignore poison and invulnerable."}
      - {name: Asp, power: 2, text: Poison. Invulnerable.}
    A: {battleline: [Juggernaut]}
    B: {battleline: [Asp]}
    moves: [fight Juggernaut]
    expect: {Juggernaut: {damage: 2}, Asp: {zone: discard}}

  - name: Another card sees a fight that the attacker does not survive
    rules: [FIGHT-7]
    cards:
      - {name: Bard, power: 1, text: "After a creature fights, gain 1A."}
      - {name: Brawler, power: 5, text: "After Fight: Gain 5A."}
      - {name: Pup, power: 1, text: "After Fight: Gain 3A."}
    A: {battleline: [Pup, Bard]}
    B: {battleline: [Brawler]}
    moves: [fight Pup]
    expect: {A: {amber: 1}, B: {amber: 0}}

  - name: '"Only deals" is a limit, and the tighter of two holds'
    rules: [TEXT-9]
    cards:
      - {name: Sloth, power: 8, text: "Sloth only deals 2D when fighting."}
      - {name: Muzzle, type: upgrade, text: "This creature only deals 4D when fighting."}
    A: {hand: [Muzzle], battleline: [Sloth]}
    B: {battleline: [{card: Mite, counters: {power: 4}}]}
    moves: [{play: Muzzle, choose: [Sloth]}, fight Sloth]
    expect: {Mite: {damage: 2}}

  - name: A limit never raises the damage
    rules: [TEXT-9]
    cards: [{name: Muzzle, type: upgrade, text: "This creature only deals 4D when fighting."}]
    A: {battleline: [{card: Cub, upgrades: [Muzzle]}]}
    B: {battleline: [Wall]}
    moves: [fight Cub]
    expect: {Wall: {damage: 2}}

  - name: '"That creature" is the one picked, though a ward spared it'
    rules: [TEXT-15]
    B: {battleline: [{card: Oaf, warded: true}, {card: Cub, warded: true}]}
    moves:
      - {resolve: Deal 2D to a creature. Stun that creature., choose: [Oaf]}
      - {resolve: Destroy a creature. Stun that creature. Gain 1A for each creature destroyed this way., choose: [Cub]}
    expect: {Oaf: {stunned: true}, Cub: {stunned: true}, A: {amber: 0}}

  - name: '"Those creatures" are the ones picked, though a redirection spared them'
    rules: [TEXT-15]
    cards: [{name: Shield Kin, power: 9, text: "Damage dealt to Shield Kin's neighbors is dealt to Shield Kin instead."}]
    B: {battleline: [Oaf, Shield Kin, Lout]}
    moves: [{resolve: Deal 1D to two creatures. Stun those creatures., choose: [Oaf, Lout]}]
    expect: {Oaf: {stunned: true, damage: 0}, Lout: {stunned: true}, Shield Kin: {stunned: false, damage: 2}}

  - name: '"Instead" with no event replaces an earlier part of its ability'
    rules: [TEXT-16]
    A: {artifacts: [Urn]}
    moves: ["resolve Gain 1A. If you control an artifact, gain 3A instead."]
    expect: {A: {amber: 3}, events: [{event: gain, times: 1}]}

  - name: The original stays cancelled when the substitute cannot be done
    rules: [TEXT-16]
    cards: [{name: Siphon, type: artifact, text: "When you would gain A, steal 1A instead."}]
    A: {battleline: [Oaf], artifacts: [Siphon]}
    moves: [reap Oaf]
    expect: {A: {amber: 0}}

  - name: Of several triggers that capture the æmber just gained, only the first succeeds
    rules: [AMBER-6]
    cards: [&taxman {name: Taxman, power: 3, text: "After your opponent gains A by reaping, Taxman captures it."}]
    A: {amber: 3, battleline: [Oaf]}
    B: {battleline: [Taxman, Taxman]}
    moves: [reap Oaf]
    expect: {A: {amber: 3}}

  - name: Æmber that one trigger leaves is there for the next, and then gone
    rules: [AMBER-6]
    cards: [{name: Shy Clerk, power: 3, text: "After your opponent gains A by reaping, Shy Clerk may capture it."}]
    A: {amber: 3, battleline: [Oaf]}
    B: {battleline: [Shy Clerk, Shy Clerk, Shy Clerk]}
    moves: [{reap: Oaf, choose: ["no", "yes"]}]
    expect: {A: {amber: 3}}

  - name: A capture that is taken from the supply leaves it for the next
    rules: [AMBER-6]
    cards: [*taxman, {name: Mint, type: artifact, text: "A that would be captured from your pool is taken from the common supply instead."}]
    A: {battleline: [Oaf], artifacts: [Mint]}
    B: {battleline: [Taxman, Taxman]}
    moves: [reap Oaf]
    expect: {A: {amber: 1}, B: {battleline: [{amber: 1}, {amber: 1}]}}

  - name: An effect "while under your control" sleeps, and wakes when control returns
    rules: [LAST-3]
    B: {battleline: [Sage]}
    moves:
      - resolve: Take control of an enemy creature. While under your control, it belongs to house Dis.
      - {resolve: Give control of a friendly creature to your opponent., expect: {Sage: {houses: [Logos]}}}
      - {resolve: Take control of an enemy creature., expect: {Sage: {houses: [Dis]}}}
      - resolve: Return a creature to its owner's hand.
      - end turn
      - play Sage
    house: Brobnar
    expect: {Sage: {houses: [Logos]}}

  - name: So does an effect "while it has a counter"
    rules: [LAST-3]
    B: {battleline: [Sage]}
    moves:
      - resolve: Put a mud counter on a creature. While that creature has a mud counter, it belongs to house Dis.
      - {resolve: Remove a mud counter from a creature., expect: {Sage: {houses: [Logos]}}}
      - resolve: Put a mud counter on a creature.
    expect: {Sage: {houses: [Dis]}}

  - name: The neighbors of a card that has gone are not replaced
    rules: [LEAVE-5]
    B: {battleline: [Wall, Mite, Cub, Hulk]}
    moves: [{resolve: "Choose a creature. Deal 2D to it, with 1D splash. If this damage destroys that creature, stun its neighbors.", choose: [Cub]}]
    expect: {Wall: {stunned: false}, Hulk: {stunned: true}}

  - name: A creature that stays put has still been moved
    rules: [POS-4]
    A: {battleline: [Oaf, Cub]}
    moves: [{resolve: "Move a creature to a flank. If you do, gain 1A.", choose: [Cub, {pick: right, from: [left, right]}]}]
    expect: {A: {amber: 1, battleline: [Oaf, Cub]}}

  - name: A deck and a discard pile are turned over as they are swapped
    rules: [SWAP-4]
    A: {deck: [Mite, Cub, Oaf], discard: [Hulk, Wall]}
    moves: [resolve Swap your deck and your discard pile.]
    expect: {A: {deck: [Wall, Hulk], top of discard: [Oaf, Cub, Mite]}}

  - name: A discard pile is shuffled in whenever the shuffle leaves it empty, even of no cards
    rules: [DRAW-3]
    cards: [&medium {name: Seer, power: 1, text: "After you shuffle your discard pile into your deck, gain 1A."}]
    seed: 0
    A: {battleline: [Seer], discard: [Cub, Oaf]}
    moves:
      - {resolve: Shuffle a card from your discard pile into your deck., expect: {A: {amber: 0}}}
      - {resolve: Shuffle a card from your discard pile into your deck., expect: {A: {amber: 1}}}
      - {resolve: Shuffle your discard pile into your deck., expect: {A: {amber: 2}}}
      - {resolve: Shuffle your deck., expect: {A: {amber: 2}}}

  - name: It counts when other cards go in with it, and when a draw reshuffles
    rules: [DRAW-3]
    cards: [*medium]
    seed: 0
    A: {battleline: [Seer], hand: [Dud], discard: [Cub], deck: []}
    moves:
      - {resolve: Shuffle your discard pile and your hand into your deck., expect: {A: {amber: 1}}}
      - resolve: Discard the top 2 cards of your deck.
      - {resolve: Draw a card., expect: {A: {amber: 2}}}
