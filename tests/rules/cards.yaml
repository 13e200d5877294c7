# Cards with no text, or next to none, for the scenarios in this folder.
format: keyforge-rules/cards
version: 1
cards:
  - {name: Mite, house: Brobnar, power: 1}
  - {name: Cub, house: Brobnar, power: 2}
  - {name: Oaf, house: Brobnar, power: 3}
  - {name: Lout, house: Brobnar, power: 4}
  - {name: Hulk, house: Brobnar, power: 6}
  - {name: Wall, house: Brobnar, power: 9}
  - {name: Crab, house: Brobnar, power: 5, armor: 2}
  - {name: Pawn, house: Brobnar, type: token creature, power: 2}
  - {name: Dud, house: Brobnar, type: action}
  - {name: Urn, house: Brobnar, type: artifact}
  - {name: Sash, house: Brobnar, type: upgrade}
  - {name: Sage, house: Logos, power: 3}
  - {name: Memo, house: Logos, type: action}
