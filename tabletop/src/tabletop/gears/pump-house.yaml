# A small mission of our own invention. Its map, dice, figures and cards are not the publisher's.
format: tabletop/gears-mission
version: 1
name: The Pump House

dice:
  attack: [0, 0, 1, 1, 2, omen]
  defence: [0, 0, 0, 0, 1, 1]

areas:
  Levee:
    adjacent: [Yard]
    sees: [Yard, Sluice]
    cover: {sandbags: [{full_from: [Yard, Sluice]}]}
  Yard:
    adjacent: [Shed, Sluice]
    sees: [Shed, Sluice]
    cover:
      crates: [{full_from: [Sluice]}, {full_from: [Shed]}]
      trough: [{sees: [Levee, Sluice]}]
  Shed:
    adjacent: [Sluice]
    equipment: [{ammo: 2}]
  Sluice:
    adjacent: [Pump room]
    sees: [Pump room]
    cover: {winch: [{full_from: [Yard, Levee]}]}
  Pump room:
    equipment: []

weapons:
  carbine: {normal: 3, overkill: 5, range: 2, omen: {wounds: 1}}
  scattergun: {normal: 4, overkill: 6, range: 0, cards: 1, omen: {wounds: 2, limit: 1}}
  spike rifle: {normal: 3, overkill: 4, range: 3, cards: 1, omen: {ammo: 1}}
  flare pistol: {normal: 2, overkill: 4, range: 1, omen: {draw: 1}}
  satchel charge: {normal: 5, overkill: 5, range: 1, grenade: true, constant: [ignores cover, always spends ammo]}
weapon_deck: [flare pistol]

cogs:
  Scout: {area: Levee, defence: 2, weapons: {carbine: 3, satchel charge: 1}}
  Sergeant: {area: Levee, defence: 2, hand_limit: 7, weapons: {carbine: 3, scattergun: 2}}

locusts:
  Scuttler: {health: 2, attack: 2, defence: 0, figures: 3, markers: [{health: 1}]}
  Raider:
    health: 3
    attack: 3
    defence: 1
    figures: 3
    omen_wounds: 1
    markers: [{health: 2, weapon: spike rifle}, {health: 1, weapon: scattergun}]

orders:
  Rush: {copies: 6, reaction: follow, actions: [{move: 2}, {attack: 0}]}
  Steady aim: {copies: 6, reaction: guard, actions: [{attack: 2}]}
  Hit and run: {copies: 6, reaction: dodge, actions: [{attack: 0}, {move: 1}]}
  Patch up: {copies: 4, reaction: dodge, actions: [{draw: 2, chosen: true}, {ammo: 1, chosen: true}]}

ai:
  Scurry:
    kind: each
    copies: 2
    locust: Scuttler
    when: {within: 0}
    then: [{attack: true}]
    otherwise: [{move: 2}]
  Volley:
    kind: group
    copies: 3
    locust: Raider
    when: {figures: 1}
    then: [{move: 1, target: you}, {attack: true}]
    otherwise: [{spawn: {locust: Raider, area: Pump room}}]
  Burrow: {kind: event, then: [{spawn: {locust: Scuttler, area: Shed}}]}
  Falling slates: {kind: event, then: [{wound: 1}]}

objectives:
  - name: Start the pump
    goal: {activate: Pump room}
    spawn:
      - {locust: Scuttler, area: Shed}
      - {locust: Raider, area: Sluice}
      - {locust: Raider, area: Pump room, players: 2}
  - name: Clear the way back
    goal: {clear: true}
    spawn: [{locust: Raider, area: Yard}, {locust: Scuttler, area: Levee, players: 2}]
