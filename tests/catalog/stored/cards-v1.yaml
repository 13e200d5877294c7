# A card file of version 1. Every later release must open it whole: never edit it.
format: keyforge-rules/cards
version: 1
name: Harbor Lights
code: HL
houses: [Deep Choir]
ignore: [unused-trait]
notes: Model-written cards for tests.
x-owner: anyone
cards:
  - name: Quay Bully  # the plain case
    house: Brobnar
    type: creature
    power: 4
    armor: 1
    traits: [Giant, Docker]
    text: |
      Taunt.
      After Fight: Gain 2A.
    rarity: Common
    number: "007"
    flavor: He was here first.
  - {name: "Ebb, Then Flow!", id: ebb, house: Deep Choir, type: action, amber: 1, text: 'Play: Draw 4 cards.',
     ignore: [outdated-wording], notes: Too strong.}
  - {name: Lamp of Æmber, house: Star Alliance, type: artifact, traits: Item, text: "Action: Gain 3A."}
  - {name: Echo, house: Deep Choir, type: creature, power: X, x-art: none}
  - {name: Minnow, house: Deep Choir, type: token creature, power: 1}
  - {name: Old Hull, house: Brobnar, type: creature, power: 12, half: bottom, text: "Quay Bully gets +1 power."}
  - {name: Old Hull, house: Brobnar, type: creature, amber: 1, half: top}
