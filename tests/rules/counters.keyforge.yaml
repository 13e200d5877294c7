# Counters of no named kind.
format: keyforge-rules/scenarios
version: 2
library: [cards.yaml]
scenarios:
  - name: The player says which counter is removed
    rules: [TEXT-3]
    B: {battleline: [{card: Hulk, counters: {power: 2}, warded: true, stunned: true}]}
    moves:
      - {resolve: Remove a counter from a creature., choose: value ward}
    expect: {Hulk: {counters: {power: 2}, warded: false, stunned: true}}
  - name: One counter is a stun or an enrage, not both
    rules: [STATUS-1]
    B: {battleline: [{card: Hulk, enraged: true, stunned: true}]}
    moves:
      - {resolve: "Remove a counter from a creature. If you do, gain 1A.", choose: value enrage}
    expect: {Hulk: {enraged: false, stunned: true}, A: {amber: 1}}
  - name: The player says which counter is moved
    rules: [TEXT-3]
    A: {battleline: [{card: Hulk, counters: {power: 2}, stunned: true}]}
    B: {battleline: [Oaf]}
    moves:
      - {resolve: Move a counter from a friendly creature to an enemy creature., choose: value stun}
    expect: {Hulk: {counters: {power: 2}, stunned: false}, Oaf: {stunned: true}}
  - name: All counters go with no question
    rules: [STATUS-1]
    B: {battleline: [{card: Hulk, counters: {power: 2}, warded: true, stunned: true, enraged: true, amber: 1}]}
    moves: [resolve Remove all counters from a creature.]
    expect: {Hulk: {power: 6, warded: false, stunned: false, enraged: false, amber: 1}}
