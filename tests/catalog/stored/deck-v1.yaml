# A deck file of version 1. Every later release must open it whole: never edit it.
format: keyforge-rules/deck
version: 1
name: Night Shift
notes: Uses the cards of cards-v1.yaml.
houses: [Brobnar, Deep Choir, Star Alliance]
token: minnow
references: [omen, portent]
cards:
  - {card: quay-bully, count: 9}
  - {card: Quay Bully, icons: [amber, draw, Deep Choir]}
  - old-hull
  - old-hull2
  - {card: ebb, house: deepchoir, count: 11}
  - {card: quay-bully, house: deepchoir}
  - {card: lamp-of-æmber, count: 11}
  - stowaway
definitions:
  - {name: Stowaway, house: staralliance, type: creature, power: 2, text: Each Docker creature gets +3 power.}
  - {name: Omen, type: prophecy}
  - {name: Portent, type: prophecy}
