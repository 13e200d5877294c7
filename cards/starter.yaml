# The starter set: cards of our own, for the demo, the docs and a first game.
format: keyforge-rules/cards
version: 1
name: Starter
code: starter
cards:
  # Brobnar: splash-attack
  - name: Kettle Thumper
    house: Brobnar
    power: 5
    traits: [Giant]
    text: "Splash-attack 2. After Fight: Make a token creature."
  - name: Scree Slinger
    house: Brobnar
    power: 3
    traits: [Goblin]
    text: "Skirmish. Splash-attack 1. Play: Deal 1D to each enemy flank creature."
  - name: Aunt Avalanche
    house: Brobnar
    power: 7
    traits: [Giant, Leader]
    text: Each of Aunt Avalanche's neighbors gains splash-attack 2.
  - name: Gate Leaner
    house: Brobnar
    power: 6
    armor: 1
    traits: [Giant]
    text: "Taunt. Play: If your opponent has 5A or more, they lose 2A."
  - name: Prize Brawler
    house: Brobnar
    power: 5
    traits: [Giant]
    text: Splash-attack 1. After a creature is destroyed fighting Prize Brawler, gain 1A.
  - name: Barn Door Maul
    house: Brobnar
    type: upgrade
    amber: 1
    text: This creature gets +1 power and gains splash-attack 2.
  - name: Last Orders
    house: Brobnar
    type: action
    amber: 1
    text: "Play: Make a token creature. Ready and fight with a friendly creature."
  - name: Rolling Boulder
    house: Brobnar
    type: action
    text: "Play: Deal 3D to an enemy creature, with 2D splash."
  - name: Supper Gong
    house: Brobnar
    type: artifact
    amber: 1
    traits: [Item]
    text: "Action: Heal 2 damage from each friendly creature. Make a token creature."

  # Untamed: many tokens, and what grows from them
  - name: Seedling
    house: Untamed
    type: token creature
    power: 2
    traits: [Plant]
    text: "After Fight: Heal 1 damage from Seedling and give it a +1 power counter."
  - name: Hedge Midwife
    house: Untamed
    power: 3
    traits: [Human, Witch]
    text: "Play: Make a token creature. After Reap: Give a friendly token creature a +1 power counter."
  - name: Thaw Caller
    house: Untamed
    power: 4
    traits: [Human, Witch]
    text: "Play/After Reap: You may flip a friendly token creature faceup."
  - name: Trellis Bear
    house: Untamed
    power: 5
    traits: [Beast]
    text: Assault 1. Each friendly token creature gets +2 power.
  - name: Burr Hog
    house: Untamed
    power: 3
    traits: [Beast]
    text: "Hazardous 2. Destroyed: Make a token creature."
  - name: Scatter Seed
    house: Untamed
    type: action
    amber: 1
    text: "Play: Make 2 token creatures. Your opponent draws a card."
  - name: Bumper Crop
    house: Untamed
    type: action
    amber: 1
    text: "Play: If you control 2 or more token creatures, gain 2A. Otherwise, make a token creature."
  - name: Gone to Seed
    house: Untamed
    type: action
    amber: 1
    text: "Play: Flip an enemy non-token creature facedown."
  - name: Strangling Ivy
    house: Untamed
    type: action
    amber: 1
    text: "Play: Destroy an enemy artifact. Make a token creature."
  - name: Potting Shed
    house: Untamed
    type: artifact
    traits: [Location]
    text: "Action: Return a creature from your discard pile to your hand. Make a token creature."

  # Sanctum: holding the line
  - name: Tithe Warden
    house: Sanctum
    power: 4
    armor: 2
    traits: [Human, Knight]
    text: "Play: Capture 2A. Ward a friendly token creature."
  - name: Sister Almoner
    house: Sanctum
    power: 3
    armor: 1
    traits: [Human, Monk]
    text: "After Reap: Capture 1A. Heal 2 damage from a friendly creature."
  - name: Orchard Sentry
    house: Sanctum
    power: 5
    armor: 1
    traits: [Spirit, Knight]
    text: Taunt. Each friendly token creature gets +1 armor.
  - name: Bell Ringer
    house: Sanctum
    power: 4
    armor: 1
    traits: [Human, Monk]
    text: While you control a token creature, your opponent's keys cost +1A.
  - name: Thresher Knight
    house: Sanctum
    power: 5
    armor: 1
    traits: [Human, Knight]
    text: "Splash-attack 1. After Fight: Capture 1A."
  - name: Pass the Plate
    house: Sanctum
    type: action
    amber: 1
    text: "Play: Make a token creature. Each friendly flank creature captures 1A."
  - name: Call to Vespers
    house: Sanctum
    type: action
    amber: 1
    text: "Play: Stun an enemy creature. Ready and reap with a friendly token creature."
  - name: Clean Slate
    house: Sanctum
    type: action
    text: "Play: Destroy each non-token creature. Gain 1 chain."
  - name: Borrowed Halo
    house: Sanctum
    type: upgrade
    amber: 1
    text: 'This creature gets +1 armor and gains, "After Fight/After Reap: Capture 1A."'

  # Ekwidon: control exchange
  - name: Errand Runner
    house: Ekwidon
    type: token creature
    power: 2
    traits: [Merchant]
    text: "Action: Discard a card. If you do, draw 2 cards."
  - name: Crooked Bargain
    house: Ekwidon
    type: action
    text: "Play: Swap control of a friendly creature and an enemy creature. Your opponent gains 1A."
  - name: Horse Trader
    house: Ekwidon
    power: 2
    traits: [Merchant]
    text: "Elusive. Action: Swap control of Horse Trader and an enemy creature."
  - name: Hiring Clerk
    house: Ekwidon
    power: 3
    traits: [Merchant]
    text: "Play: Make a token creature. After Reap: If you control a token creature, draw a card."
  - name: Strongbox Porter
    house: Ekwidon
    power: 5
    armor: 1
    traits: [Merchant]
    text: "Taunt. Play: Capture 1A. Make a token creature."
  - name: Tariff Officer
    house: Ekwidon
    power: 4
    traits: [Politician]
    text: After your opponent forges a key, make a token creature and draw a card.
  - name: Trade-In
    house: Ekwidon
    type: action
    text: "Play: Make a token creature. Swap control of a friendly token creature and an enemy flank creature."
  - name: Buyout
    house: Ekwidon
    type: action
    text: "Play: Take control of an enemy artifact. Make a token creature."
  - name: Closing Sale
    house: Ekwidon
    type: action
    amber: 1
    text: "Play: Destroy a friendly token creature. If you do, gain 2A."
  - name: Night Market
    house: Ekwidon
    type: artifact
    amber: 1
    traits: [Location]
    text: "Action: Make a token creature. Discard a card."

  # Shadows: theft and disguise
  - name: Quick-Change Artist
    house: Shadows
    power: 3
    traits: [Elf, Thief]
    text: "Elusive. After Reap: Steal 1A. Flip Quick-Change Artist facedown."
  - name: Coat Checker
    house: Shadows
    power: 2
    traits: [Elf, Thief]
    text: "Elusive. Play: If your opponent has more A than you, steal 1A."
  - name: Alley Barber
    house: Shadows
    power: 2
    traits: [Elf, Thief]
    text: "Skirmish. After Fight: Deal 2D to an enemy flank creature."
  - name: Back-Room Bouncer
    house: Shadows
    power: 5
    traits: [Human, Thief]
    text: "Taunt. Destroyed: Steal 1A and make a token creature."
  - name: Inside Job
    house: Shadows
    type: action
    amber: 1
    text: "Play: Flip a friendly token creature faceup. Steal 1A."
  - name: Mistaken Identity
    house: Shadows
    type: action
    amber: 1
    text: "Play: Flip the most powerful enemy creature facedown."
  - name: Loose Slates
    house: Shadows
    type: action
    amber: 1
    text: "Play: Deal 1D to each enemy creature. Deal 1D to each enemy token creature."
  - name: Skim the Till
    house: Shadows
    type: action
    text: "Play: If your opponent has 6A or more, steal 2A. Otherwise, make a token creature."
  - name: False Moustache
    house: Shadows
    type: upgrade
    amber: 1
    text: 'This creature gains elusive and, "After Reap: Make a token creature."'

  # Logos: cards, and second looks
  - name: Patent Clerk
    house: Logos
    power: 3
    traits: [Cyborg, Scientist]
    text: "Play: Archive a card. After Reap: Make a token creature."
  - name: Peer Reviewer
    house: Logos
    power: 4
    traits: [Cyborg, Scientist]
    text: "Play: Your opponent discards a random card from their hand. After Fight: Draw a card."
  - name: Lab Mop
    house: Logos
    power: 4
    armor: 1
    traits: [Robot]
    text: "Splash-attack 1. Destroyed: Draw 2 cards."
  - name: Tenured Automaton
    house: Logos
    power: 5
    traits: [Robot, Scientist]
    text: After you make a token creature, heal 2 damage from Tenured Automaton.
  - name: Double Blind
    house: Logos
    type: action
    amber: 1
    text: "Play: Each player makes a token creature. Draw 2 cards."
  - name: Unexpected Result
    house: Logos
    type: action
    amber: 1
    text: "Play: Flip a creature. Draw a card."
  - name: Red Tape
    house: Logos
    type: action
    amber: 1
    text: "Play: Make a token creature. Keys cost +2A during your opponent's next turn."
  - name: Product Recall
    house: Logos
    type: action
    text: "Play: Return an enemy creature and an enemy artifact to their owner's hand."
  - name: Filing Engine
    house: Logos
    type: artifact
    traits: [Item]
    text: "Action: Draw a card, then archive a card."
