# A deck file of version 2. Every later release must open it whole: never edit it.
format: keyforge-rules/deck
version: 2
name: Day Shift
vault_id: 0a1b2c3d-0000-4000-8000-0123456789ab
set: HL
ratings: {sas_rating: 71.0, efficiency: -0.25}
cards:
  - {card: quay-bully, count: 12}
  - {card: ebb, count: 12}
  - {card: lamp-of-æmber, count: 12}
