# Players who are picked by a test, and comparisons, each on a board where a misreading would show.
format: keyforge-rules/scenarios
version: 1
cards:
  - {name: Lamp, type: artifact}
  - {name: Urn, type: artifact}
  - {name: Wren, power: 2}
  - {name: Hare, power: 3}
  - {name: Elf, power: 5}
  - {name: Ox, power: 6}
scenarios:
  - name: The cards that pick a player are that player's
    A: {battleline: [Wren]}
    B: {battleline: [Hare, Ox]}
    moves: [resolve The player with fewer creatures destroys them.]
    expect: {A: {battleline: []}, B: {battleline: [Hare, Ox]}}
  - name: Each player who passes a test has their own cards
    A: {artifacts: [Lamp]}
    B: {artifacts: [Urn]}
    moves: [resolve Each player who controls an artifact destroys it.]
    expect: {A: {discard: [Lamp]}, B: {discard: [Urn]}}
  - name: The creature that picks a player is the one destroyed
    A: {battleline: [Wren]}
    B: {battleline: [Hare, Ox]}
    moves: [resolve The player who controls the most powerful creature destroys it.]
    expect: {A: {battleline: [Wren]}, B: {battleline: [Hare]}}
  - name: The leader's pile is compared with the other player's
    A: {archives: 1}
    B: {archives: [Hare, Ox]}
    moves: [resolve The player with the most cards in their archives purges them.]
    expect: {A: {archives: 1}, B: {archives: 0}}
  - name: Those who do not are those who failed the test at first
    A: {amber: 3}
    B: {amber: 1}
    moves: [resolve Each player who has 3 or more æmber loses 1A. Each player who does not gains 3A.]
    expect: {A: {amber: 2}, B: {amber: 4}}
  - name: Not stronger than any is stronger than none
    A: {battleline: [Hare, Ox]}
    B: {battleline: [Wren, Elf]}
    moves: [resolve Destroy each enemy creature that is not more powerful than any friendly creature.]
    expect: {B: {battleline: [Elf]}}
  - name: No creature is stronger than even one
    A: {battleline: [Hare, Ox]}
    B: {battleline: [Elf]}
    moves: ["resolve If no enemy creature is more powerful than any friendly creature, gain 2A."]
    expect: {A: {amber: 0}}
  - name: Both players count before either destroys
    A: {battleline: [Wren]}
    B: {battleline: [Ox]}
    moves: [resolve Each player destroys a creature they control for each creature their opponent controls.]
    expect: {A: {battleline: []}, B: {battleline: []}}
  - name: Each player has their own number of times
    A: {battleline: [Wren], deck: 10}
    B: {battleline: [Hare, Elf, Ox], deck: 10}
    moves: [resolve Each player discards the top card of their deck for each creature their opponent controls.]
    expect: {A: {discard: 3}, B: {discard: 1}}
  - name: Damage equal to its power is the target's own
    B: {battleline: [Ox]}
    moves: [resolve Deal damage to an enemy creature equal to its power.]
    expect: {B: {battleline: []}}
  - name: Each side of a comparison has its own flanks
    A: {battleline: [Wren]}
    B: {battleline: [Hare, Ox]}
    moves: [resolve The player with fewer creatures on their flanks gains 1A.]
    expect: {A: {amber: 1}, B: {amber: 0}}
