# Cards known by another, effects that last until an event, and changes to the rules of a turn.
format: keyforge-rules/scenarios
version: 1
library: [../rules/cards.yaml]
scenarios:
  - name: The creature that an upgrade was attached to
    cards: [{name: Hat, type: upgrade, text: This creature gets +1 power.}]
    B: {battleline: [Oaf, {card: Wall, upgrades: [Hat]}]}
    moves: [resolve Destroy an upgrade. Deal 2D to the creature it was attached to.]
    expect: {Wall: {damage: 2}, Oaf: {damage: 0}}
  - name: The creature that a played upgrade is attached to
    cards:
      - {name: Hat, type: upgrade, text: This creature gets +1 power.}
      - {name: Idol, type: artifact, text: "After you play an upgrade, ward the creature it is attached to."}
    A: {battleline: [Oaf, Wall], artifacts: [Idol], hand: [Hat]}
    moves: [{play: Hat, choose: [Wall]}]
    expect: {Wall: {warded: true}, Oaf: {warded: false}}
  - name: The creature that destroyed it, and none when an action did
    cards: [{name: Imp, power: 1, text: "Destroyed: Stun the creature that destroyed it."}]
    A: {battleline: [Wall, Oaf]}
    B: {battleline: [Imp, Imp]}
    moves:
      - {fight: Wall, choose: [Imp]}
      - resolve Destroy each enemy creature.
    expect: {Wall: {stunned: true}, Oaf: {stunned: false}}
  - name: A trigger finds the destroyer and the damager
    cards:
      - {name: Idol, type: artifact, text: "After a friendly creature is destroyed, exalt the creature that destroyed it."}
      - {name: Imp, power: 2, armor: 11, text: "After Imp is dealt damage, stun the creature that damaged it."}
    A: {battleline: [Wall, {card: Oaf, counters: {power: 9}}]}
    B: {battleline: [Mite, Imp], artifacts: [Idol]}
    moves: [{fight: Wall, choose: [Mite]}, {fight: Oaf}]
    expect: {Wall: {amber: 1, stunned: false}, Oaf: {amber: 0, stunned: true}}
  - name: Each is dealt the other's power, at once
    A: {battleline: [Oaf]}
    B: {battleline: [Wall]}
    moves:
      - resolve Choose a friendly creature and an enemy creature. Deal damage to each of them equal to the other's power.
    expect: {Wall: {damage: 3}, A: {discard: [Oaf]}}
  - name: Control lasts over turns, until the event
    B: {battleline: [Wall]}
    moves:
      - resolve Take control of an enemy creature until it is dealt damage.
      - end turn
      - end turn
      - {resolve: Draw a card., expect: {A: {battleline: [Wall]}}}
      - resolve Deal 1D to a creature.
    expect: {B: {battleline: [Wall]}}
  - name: An event from before does not end an effect
    A: {battleline: [Oaf], deck: [Cub, Mite]}
    moves:
      - resolve Draw a card.
      - {resolve: "Until you draw a card, friendly creatures get +1 power.", expect: {Oaf: {power: 4}}}
      - resolve Draw a card.
    expect: {Oaf: {power: 3}}
  - name: A swap is undone by the event
    A: {battleline: [Oaf]}
    B: {battleline: [Wall]}
    moves:
      - resolve Swap control of a friendly creature and an enemy creature until you gain A.
      - {resolve: Draw a card., expect: {A: {battleline: [Wall]}}}
      - resolve Gain 1A.
    expect: {A: {battleline: [Oaf]}, B: {battleline: [Wall]}}
  - name: A loss of everything spares the gain beside it
    cards: [{name: Imp, power: 2, traits: [demon], text: Elusive.}]
    A: {battleline: [Imp]}
    moves:
      - resolve For the remainder of the turn, a creature loses all traits and gains the Beast trait.
      - resolve For the remainder of the turn, a creature loses all keywords and gains taunt.
      - resolve Exalt each Beast creature with taunt. Stun each Demon creature. Enrage each elusive creature.
    expect: {Imp: {amber: 1, stunned: false, enraged: false}}
  - name: A key's cost is bounded after all changes
    cards:
      - {name: Idol, type: artifact, text: Your keys cannot cost more than 7A.}
      - {name: Toll, type: artifact, text: Keys cost +3A.}
    A: {artifacts: [Idol, Toll]}
    expect: {A: {key cost: 7}, B: {key cost: 9}}
  - name: Only the key that is named costs less
    cards: [{name: Idol, type: artifact, text: Your second key costs -2A.}]
    A: {artifacts: [Idol], keys: 1}
    B: {artifacts: [Idol]}
    expect: {A: {key cost: 4}, B: {key cost: 6}}
  - name: A creature stays ready for one way of use alone
    cards: [{name: Imp, power: 9, text: Imp does not exhaust when it fights.}]
    A: {battleline: [Imp]}
    B: {battleline: [Mite]}
    moves: [{fight: Imp, expect: {Imp: {exhausted: false}}}, reap Imp]
    expect: {Imp: {exhausted: true}}
  - name: A cost is on one kind of ability alone
    cards:
      - {name: Toll, type: artifact, text: Your opponent must pay you 1A in order to use an Action ability.}
      - {name: Well, type: artifact, text: "Action: Gain 1 chain."}
      - {name: Bell, type: artifact, text: "Omni: Gain 1 chain."}
    A: {artifacts: [Well, Bell], battleline: [Oaf], amber: 1}
    B: {artifacts: [Toll]}
    moves: [action Well, omni Bell, reap Oaf]
    expect: {A: {amber: 1, chains: 2}, B: {amber: 1}}
  - name: A ban is on one kind of ability alone
    cards:
      - {name: Gag, type: artifact, text: Your opponent cannot use Action abilities.}
      - {name: Imp, power: 2, text: "Action: Gain 3A."}
    A: {battleline: [Imp]}
    B: {artifacts: [Gag]}
    moves: [{action: Imp, illegal: true}, reap Imp]
    expect: {A: {amber: 1}}
  - name: A creature enters where it must
    cards: [{name: Imp, power: 2, text: Imp must be played on your left flank.}]
    A: {battleline: [Oaf], hand: [Imp]}
    moves: [play Imp]
    expect: {A: {battleline: [Imp, Oaf]}}
  - name: Enrage is removed, and "if you do" knows
    A: {battleline: [{card: Oaf, enraged: true}]}
    moves:
      - resolve Remove the enrage counter from a creature. If you do, gain 1A.
      - resolve Remove the enrage counter from a creature. If you do, gain 1A.
    expect: {Oaf: {enraged: false}, A: {amber: 1}}
  - name: Each deals its power to the other, though one of them dies
    A: {battleline: [Oaf]}
    B: {battleline: [Wall]}
    moves:
      - resolve Choose an enemy creature and a friendly creature. Each deals damage equal to its power to the other.
    expect: {Wall: {damage: 3}, A: {discard: [Oaf]}}
  - name: Two that were chosen together damage each other
    A: {battleline: [Oaf]}
    B: {battleline: [Wall, Mite]}
    moves:
      - {resolve: Choose 2 creatures. They deal damage to each other equal to their power., choose: [Wall, Oaf]}
    expect: {Wall: {damage: 3}, Mite: {damage: 0}, A: {discard: [Oaf]}}
  - name: What the next attacker gets, its defender does not
    A: {battleline: [Oaf, Wall]}
    B: {battleline: [Wall]}
    moves:
      - resolve The next time a creature fights this turn, it gets +7 power.
      - fight Oaf
    expect: {B: {battleline: []}}
  - name: A second test is of the same foe
    cards:
      - {name: Imp, power: 20, text: "After Fight: If the creature Imp fought is destroyed, steal 2A. If it survived, gain 1A."}
      - {name: Ox, power: 2, armor: 30}
    A: {battleline: [Imp, Imp]}
    B: {battleline: [Mite, Ox], amber: 5}
    moves: [{fight: Imp, choose: [Mite], expect: {A: {amber: 2}}}, {fight: Imp}]
    expect: {A: {amber: 3}, B: {amber: 3}}
  - name: Only the next attacker stays ready
    A: {battleline: [Wall]}
    B: {battleline: [Mite, Mite]}
    moves:
      - resolve The next creature that fights this turn does not exhaust when it fights.
      - {fight: Wall, choose: [Mite], expect: {Wall: {exhausted: false}}}
      - fight Wall
    expect: {Wall: {exhausted: true}}
  - name: A creature and its choice damage each other
    cards: [{name: Imp, power: 4, text: "Action: Imp and an enemy creature each deal damage equal to their power to the other."}]
    A: {battleline: [Imp, Cub]}
    B: {battleline: [Oaf, Wall]}
    moves: [{action: Imp, choose: [Oaf]}]
    expect: {Imp: {damage: 3}, Cub: {damage: 0}, B: {battleline: [Wall]}, Wall: {damage: 0}}
