format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
cards:
  - {name: Eel, power: 2, text: "Elusive."}
  - {name: Asp, power: 1, text: "Poison."}
  - {name: Burr, power: 2, text: "Hazardous 2."}
scenarios:
  - name: Alpha must come first
    rules: [KW-ALPHA]
    cards: [{name: Opener, power: 1, text: "Alpha."}]
    A: {hand: [Opener, Dud]}
    moves:
      - expect: {can: [play Opener]}
      - discard Dud
      - {play: Opener, illegal: true}

  - name: Omega lets pending effects finish, then ends the step
    rules: [KW-OMEGA]
    cards: [{name: Closer, power: 1, text: "Omega.\nPlay: Destroy Closer. Play the top card of your deck."}]
    A: {hand: [Closer], deck: [Cub, Filler]}
    moves: [play Closer]
    expect: {active: B, A: {battleline: [{card: Cub, exhausted: false}]}}

  - name: Deploy goes anywhere in the line, played or not
    rules: [KW-DEPLOY]
    cards: [{name: Wedge, power: 1, text: "Deploy."}]
    A: {hand: [Wedge], discard: [Wedge], battleline: [Cub, Oaf]}
    moves:
      - {play: Wedge#1, choose: {pick: right of Cub, from: [left, right of Cub, right]}}
      - {resolve: Put a creature from your discard pile into play., choose: right of Cub}
    expect: {A: {battleline: [Cub, Wedge#2, Wedge#1, Oaf]}}

  - name: Elusive spoils the first attack of each turn
    rules: [KW-ELUSIVE]
    A: {battleline: [Mite, Hulk]}
    B: {battleline: [Eel]}
    moves:
      - {fight: Mite, expect: {Mite: {damage: 0}, Eel: {damage: 0}}}
      - end turn
      - end turn
      - {fight: Mite, expect: {Eel: {damage: 0}}}
      - {fight: Hulk, expect: {Hulk: {damage: 2}, Eel: {zone: discard}}}

  - name: Elusive does not stop assault
    rules: [KW-ELUSIVE]
    cards: [{name: Lancer, power: 6, text: "Assault 1."}]
    A: {battleline: [Lancer]}
    B: {battleline: [Eel]}
    moves: [fight Lancer]
    expect: {Eel: {damage: 1}}

  - name: Skirmish spares an attacker from power, not from hazardous
    rules: [KW-SKIRMISH]
    cards: [{name: Darter, power: 3, text: "Skirmish."}]
    A: {battleline: [Darter]}
    B: {battleline: [Burr, Mite]}
    moves:
      - {fight: Darter, choose: Burr, expect: {Darter: {damage: 2}}}
      - end turn
      - {fight: Mite, expect: {Darter: {zone: discard}}}

  - name: Taunt shields its neighbors from attacks alone
    rules: [KW-TAUNT]
    cards: [{name: Heckler, power: 5, text: "Taunt."}]
    A: {battleline: [Wall]}
    B: {battleline: [Cub, Heckler, Heckler, Oaf, Mite]}
    moves:
      - {fight: Wall, choose: Cub, illegal: true}
      - {fight: Wall, choose: {pick: Mite, from: [Heckler, Mite]}}
      - {resolve: Destroy an enemy creature., choose: Cub}
    expect: {B: {battleline: [Heckler, Heckler, Oaf]}}

  - name: Poison kills with any power damage that is dealt, attacking or defending
    rules: [KW-POISON]
    A: {battleline: [Wall, Crab]}
    B: {battleline: [Asp, Asp]}
    moves: [fight Wall, fight Crab]
    expect: {A: {battleline: [{card: Crab, damage: 0}], discard: [Wall]}}

  - name: Other damage carries no poison
    rules: [KW-POISON]
    cards: [{name: Spitter, power: 1, text: "Poison.\nAction: Deal 1D to an enemy creature."}]
    A: {battleline: [Spitter]}
    B: {battleline: [Wall]}
    moves: [action Spitter]
    expect: {Wall: {damage: 1}}

  - name: Assault adds up, and is for attacking only
    rules: [KW-ASSAULT]
    cards:
      - {name: Lancer, power: 6, text: "Assault 1."}
      - {name: Pike, type: upgrade, text: "This creature gains assault 2 and deploy."}
    A: {battleline: [{card: Lancer, upgrades: [Pike]}]}
    B: {battleline: [Oaf, Cub]}
    moves:
      - {fight: Lancer, choose: Oaf, expect: {Lancer: {damage: 0}, Oaf: {zone: discard}}}
      - end turn
      - {fight: Cub, expect: {Lancer: {damage: 2}}}

  - name: Hazardous adds up, and strikes first
    rules: [KW-HAZARDOUS]
    cards: [{name: Spikes, type: upgrade, text: "This creature gains hazardous 1."}]
    A: {battleline: [Oaf]}
    B: {battleline: [{card: Burr, upgrades: [Spikes]}]}
    moves: [fight Oaf]
    expect: {Oaf: {zone: discard}, Burr: {damage: 0}}

  - name: An invulnerable creature can only be moved away
    rules: [KW-INVULNERABLE]
    cards: [{name: Shade, power: 0, text: "Invulnerable."}]
    B: {battleline: [Shade]}
    moves:
      - {resolve: Deal 3D to a creature., expect: {Shade: {damage: 0}}}
      - {resolve: Destroy a creature., expect: {Shade: {zone: battleline}}}
      - {resolve: Purge a creature., expect: {Shade: {zone: purged}}}

  - name: A treacherous card works for the opponent from the start
    rules: [KW-TREACHERY, WORD-7]
    cards: [{name: Turncoat, power: 2, amber: 1, text: "Treachery.\nPlay: Draw a card."}]
    A: {hand: [Turncoat]}
    B: {battleline: [Cub]}
    moves: [{play: Turncoat, choose: {pick: left, expect: {decider: A}}}]
    expect: {B: {battleline: [Turncoat, Cub], hand: 1}, A: {hand: 0, amber: 1}}

  - name: Versatile helps to use a card, not to play it
    rules: [KW-VERSATILE, WORD-6]
    cards: [{name: Temp, house: Logos, power: 2, text: "Versatile."}]
    house: Brobnar
    A: {battleline: [Temp], hand: [Temp]}
    expect: {options: [reap Temp, end turn]}

  - name: Entrench may leave a creature exhausted
    rules: [KW-ENTRENCH]
    cards: [{name: Digger Bee, power: 2, text: "Entrench."}]
    A: {battleline: [{card: Digger Bee, exhausted: true}, Digger Bee]}
    moves: [{end turn: true, choose: no}]
    expect: {A: {battleline: [{exhausted: true}, {exhausted: false}]}}

  - name: Elusive does not stop splash-attack, and is used up by an attack that ignores it
    rules: [KW-ELUSIVE]
    cards:
      - {name: Eel, power: 9, text: Elusive.}
      - {name: Flail, power: 1, text: Skirmish. Splash-attack 1.}
      - {name: Hound, power: 2, text: "Skirmish. While Hound is attacking, ignore elusive."}
    A: {battleline: [Flail, Hound, Mite]}
    B: {battleline: [Eel, Oaf, Eel]}
    moves:
      - {fight: Flail, choose: ["Eel #1"]}
      - {expect: {B: {battleline: [{card: Eel, damage: 0}, {card: Oaf, damage: 1}, Eel]}}}
      - {fight: Hound, choose: ["Eel #2"]}
      - {fight: Mite, choose: ["Eel #2"]}
    expect: {B: {battleline: [Eel, Oaf, {card: Eel, damage: 3}]}}
