format: keyforge-rules/cards
version: 1
cards:
  - {name: Moss Cub, house: Untamed, power: 2, traits: [beast], text: "Elusive.\nAfter Reap: You may draw a card."}
  - {name: Spark, house: Logos, type: action, amber: 1, text: "Play: Deal 7D to a creature."}
  - {name: Riddle, house: Logos, type: action, text: "Play: Ponder the moon."}
