format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
scenarios:
  - name: Losing and paying take only what the pool holds
    rules: [AMBER-1]
    A: {amber: 1, battleline: [{card: Cub, amber: 2}]}
    B: {amber: 2}
    moves:
      - {resolve: Lose 3A., expect: {A: {amber: 0}, Cub: {amber: 2}}}
      - resolve: Your opponent pays you 3A.
    expect: {A: {amber: 2}, B: {amber: 0}}

  - name: A steal is limited to the opponent's pool
    rules: [AMBER-2]
    B: {amber: 2}
    moves: [resolve Steal 3A.]
    expect: {A: {amber: 2}, B: {amber: 0}}

  - name: Captured æmber is on the creature, and forges nothing
    rules: [AMBER-3]
    cards: [{name: Jailer, power: 2, text: "Play: Capture 5A."}]
    A: {amber: 5, hand: [Jailer]}
    B: {amber: 2}
    moves: [play Jailer, end turn, end turn]
    expect: {Jailer: {amber: 2}, A: {amber: 5, keys: 0}, B: {amber: 0}}

  - name: A capture from its own side takes its controller's æmber
    rules: [AMBER-3]
    A: {amber: 2}
    B: {amber: 2, battleline: [Cub]}
    moves: [resolve An enemy creature captures 1A from its own side.]
    expect: {A: {amber: 2}, B: {amber: 1}, Cub: {amber: 1}}

  - name: Exalted æmber comes from the supply and ends with the opponent
    rules: [AMBER-4]
    A: {battleline: [Cub]}
    B: {amber: 1}
    moves:
      - {resolve: Exalt a creature., expect: {Cub: {amber: 1}, B: {amber: 1}}}
      - resolve: Destroy a creature.
    expect: {B: {amber: 2}}

  - name: Moving æmber is no steal, capture or loss
    rules: [AMBER-5]
    cards: [{name: Strongbox, type: artifact, text: "Keys cost +5A. Your A cannot be stolen."}]
    B: {artifacts: [Strongbox], battleline: [{card: Cub, amber: 2}]}
    moves: [resolve Move 1A from a creature to your pool.]
    expect: {A: {amber: 1}, Cub: {amber: 1}, no events: [steal, capture, lose]}

  - name: Æmber that the supply has replaced can be captured again
    rules: [AMBER-3]
    cards:
      - {name: Tollman, power: 3, text: "After your opponent gains A by reaping, Tollman captures it."}
      - {name: Vault, type: artifact, text: "A stolen or captured from your pool is taken from the common supply instead."}
    A: {battleline: [Cub], artifacts: [Vault]}
    B: {battleline: [Tollman, Tollman]}
    moves: [reap Cub]
    expect: {A: {amber: 1}, B: {battleline: [{amber: 1}, {amber: 1}]}}
