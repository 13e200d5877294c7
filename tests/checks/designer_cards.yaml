# One hundred cards in the plain wording of a designer, written without sight of the grammar.
format: keyforge-rules/cards
version: 1
name: First Drafts
code: FD
cards:
  - name: Cinder Pup
    house: Brobnar
    type: creature
    power: 2
    traits: [Beast]
    text: |
      Play: Deal 1 damage to an enemy creature.
  - name: Anvil Matron
    house: Brobnar
    type: creature
    power: 6
    armor: 1
    traits: [Giant]
    text: |
      Taunt.
      After Fight: Heal 2 damage from each of Anvil Matron's neighbors.
  - name: Slagheap Bruiser
    house: Brobnar
    type: creature
    power: 7
    traits: [Giant]
    text: |
      Splash Attack (2). This creature cannot reap.
  - name: Tavern Brawl
    house: Brobnar
    type: action
    amber: 1
    text: |
      Play: Choose a friendly creature and an enemy creature. Each deals damage equal to its power to the other.
  - name: Drum of the Deep
    house: Brobnar
    type: artifact
    traits: [Item]
    text: |
      Action: Ready a friendly Giant and fight with it.
  - name: Grudge Keeper
    house: Brobnar
    type: creature
    power: 4
    traits: [Goblin]
    text: |
      Grudge Keeper gets +1 power for each damage on it.
  - name: Spiked Pauldrons
    house: Brobnar
    type: upgrade
    amber: 1
    text: |
      This creature gets +2 armor and gains hazardous 2.
  - name: Rockslide
    house: Brobnar
    type: action
    text: |
      Play: Deal 3 damage to each flank creature. If 2 or more creatures are destroyed this way, gain 1 æmber.
  - name: Boastful Ogre
    house: Brobnar
    type: creature
    power: 5
    traits: [Giant]
    text: |
      At the end of your turn, if you control the most powerful creature in play, gain 1A.
  - name: Ember Tosser
    house: Brobnar
    type: creature
    power: 3
    traits: [Goblin]
    text: |
      Whenever you play an action card, deal 1D to a creature.
  - name: Warlord's Due
    house: Brobnar
    type: action
    text: |
      Play: Your opponent loses 1A for each enemy creature that was destroyed this turn.
  - name: Kettle Goblin
    house: Brobnar
    type: token creature
    power: 1
    traits: [Goblin]
    text: |
      Destroyed: Deal 1 damage to each of this creature's neighbours.
  - name: Last Stand
    house: Brobnar
    type: action
    amber: 1
    text: |
      Play: Until the end of the turn, friendly creatures get +3 power.
  - name: Toll Imp
    house: Dis
    type: creature
    power: 2
    traits: [Imp]
    text: |
      Elusive. Your opponent's keys cost +1A.
  - name: Soul Broker
    house: Dis
    type: creature
    power: 4
    traits: [Demon]
    text: |
      After Reap: You may sacrifice another friendly creature. If you do, draw 2 cards.
  - name: Cruel Bargain
    house: Dis
    type: action
    text: |
      Play: Exchange control of a friendly creature and an enemy creature with the same or lower power.
  - name: Ashen Urn
    house: Dis
    type: artifact
    amber: 1
    traits: [Item]
    text: |
      Each time an enemy creature is destroyed, put 1 æmber from the common supply on Ashen Urn.
      Omni: Destroy Ashen Urn. Gain all the æmber that was on it.
  - name: Memory Leech
    house: Dis
    type: creature
    power: 3
    traits: [Demon]
    text: |
      Play/After Reap: Your opponent discards a card at random.
  - name: Withering Brand
    house: Dis
    type: upgrade
    text: |
      This creature gets -2 power and cannot fight.
  - name: Midnight Harvest
    house: Dis
    type: action
    text: |
      Play: Destroy all damaged creatures. Gain 2 chains.
  - name: Grave Whisperer
    house: Dis
    type: creature
    power: 3
    traits: [Specter]
    text: |
      After Reap: Return a creature with power 3 or less from your discard pile to your hand.
  - name: Oubliette Warden
    house: Dis
    type: creature
    power: 5
    traits: [Demon]
    text: |
      Play: Purge the top card of each player's deck.
      Destroyed: Purge Oubliette Warden.
  - name: Puppet Strings
    house: Dis
    type: action
    text: |
      Play: Take control of the least powerful enemy creature until the end of your turn.
  - name: Hex of Silence
    house: Dis
    type: action
    amber: 1
    text: |
      Play: Your opponent cannot play action cards during their next turn.
  - name: Gloom Moth
    house: Dis
    type: creature
    power: 1
    traits: [Insect]
    text: |
      When Gloom Moth is destroyed, your opponent loses 2 æmber.
  - name: Pit of Echoes
    house: Dis
    type: artifact
    traits: [Location]
    text: |
      At the start of each player's turn, that player discards the top card of their deck.
  - name: Index Drone
    house: Logos
    type: creature
    power: 2
    traits: [Robot]
    text: |
      Play: Look at the top 3 cards of your deck. Put one into your hand and the rest on the bottom of your deck.
  - name: Peer Review
    house: Logos
    type: action
    amber: 1
    text: |
      Play: Draw 2 cards, then discard a card.
  - name: Cold Storage Unit
    house: Logos
    type: artifact
    traits: [Location]
    text: |
      Action: Archive a card from your hand. If you have 5 or more cards in your archives, gain 2A.
  - name: Professor Quill
    house: Logos
    type: creature
    power: 3
    traits: [Human, Scientist]
    text: |
      After Reap: Draw a card for each other friendly Scientist.
  - name: Feedback Coil
    house: Logos
    type: upgrade
    amber: 1
    text: |
      This creature gains "After Reap: Archive the top card of your deck."
  - name: Spare Parts Bot
    house: Logos
    type: creature
    power: 2
    armor: 1
    traits: [Robot]
    text: |
      Destroyed: Put Spare Parts Bot into your archives.
  - name: Blind Trial
    house: Logos
    type: action
    text: |
      Play: Reveal the top card of your deck. If it is a creature, play it. Otherwise, discard it.
  - name: Chrono Clerk
    house: Logos
    type: creature
    power: 3
    traits: [Cyborg]
    text: |
      Your hand size is increased by 1.
  - name: Grant Proposal
    house: Logos
    type: action
    text: |
      Play: Choose one: gain 2A; or draw 3 cards.
  - name: Recursion Engine
    house: Logos
    type: artifact
    traits: [Item]
    text: |
      Action: Shuffle up to three cards from your discard pile into your deck.
  - name: Lab Assistant
    house: Logos
    type: token creature
    power: 1
    traits: [Scientist]
    text: |
      Action: Draw a card, then destroy this creature.
  - name: Overclock
    house: Logos
    type: action
    text: |
      Alpha.
      Play: For the rest of the turn, whenever you play a Logos card, gain 1 æmber.
  - name: Saucer Scout
    house: Mars
    type: creature
    power: 2
    traits: [Martian, Soldier]
    text: |
      Skirmish.
      After Fight: Stun the creature Saucer Scout fought.
  - name: Probe Beam
    house: Mars
    type: action
    amber: 1
    text: |
      Play: Put an enemy creature into its owner's archives.
  - name: Hive Overseer
    house: Mars
    type: creature
    power: 4
    armor: 1
    traits: [Martian]
    text: |
      Other friendly Mars creatures get +1 power and +1 armor.
  - name: Spawning Vat
    house: Mars
    type: artifact
    traits: [Location]
    text: |
      Action: Create a token creature. If you control 6 or more creatures, destroy Spawning Vat.
  - name: Shrink Ray Mk II
    house: Mars
    type: action
    text: |
      Play: Return each creature with power 5 or higher to its owner's hand.
  - name: Tripod Walker
    house: Mars
    type: creature
    power: 8
    armor: 2
    traits: [Robot]
    text: |
      Tripod Walker enters play stunned.
      Before Fight: Deal 2D to each neighbor of the defending creature.
  - name: Mind Siphon
    house: Mars
    type: upgrade
    text: |
      This creature gains, "At the start of your turn, capture 1A."
  - name: Invasion Orders
    house: Mars
    type: action
    text: |
      Play: Ready up to 2 friendly Martians. They cannot reap this turn.
  - name: Brood Tender
    house: Mars
    type: creature
    power: 3
    traits: [Martian, Scientist]
    text: |
      After you make a token creature, give it a +1 power counter.
  - name: Xeno Auditor
    house: Mars
    type: creature
    power: 3
    traits: [Martian]
    text: |
      Play: Reveal any number of Mars cards from your hand. Capture 1A for each card revealed.
  - name: Chapel Sentry
    house: Sanctum
    type: creature
    power: 4
    armor: 2
    traits: [Human, Knight]
    text: |
      Deploy. Taunt. Play: Ward each neighboring creature.
  - name: Tithe Collector
    house: Sanctum
    type: creature
    power: 3
    armor: 1
    traits: [Spirit]
    text: |
      Play: Capture half of your opponent's æmber, rounded down.
  - name: Balm of Dawn
    house: Sanctum
    type: action
    amber: 1
    text: |
      Play: Fully heal a creature and remove its stun.
  - name: Shield Wall Drill
    house: Sanctum
    type: action
    text: |
      Play: Friendly creatures can't be dealt damage until the start of your next turn.
  - name: Reliquary Bell
    house: Sanctum
    type: artifact
    amber: 1
    traits: [Item]
    text: |
      Omni: Move 1A from a friendly creature to the common supply.
  - name: Squire's Oath
    house: Sanctum
    type: upgrade
    amber: 1
    text: |
      While this creature is on a flank, it gets +3 armor.
  - name: Penitent Captain
    house: Sanctum
    type: creature
    power: 5
    armor: 1
    traits: [Human, Knight]
    text: |
      While Penitent Captain is in the center of your battleline, each friendly Knight gains taunt.
  - name: Even Scales
    house: Sanctum
    type: action
    text: |
      Play: If your opponent controls more creatures than you, destroy an enemy creature.
  - name: Field Medic Oda
    house: Sanctum
    type: creature
    power: 2
    traits: [Human, Monk]
    text: |
      After Reap: Heal up to 3 damage from another creature. Gain 1A if you healed 3 damage this way.
  - name: Martyr's Banner
    house: Sanctum
    type: artifact
    traits: [Item]
    text: |
      Each friendly creature gains "Destroyed: Ward a friendly creature."
  - name: Day of Rest
    house: Sanctum
    type: action
    amber: 1
    text: |
      Play: Exhaust all creatures.
      Omega.
  - name: Alley Cutpurse
    house: Shadows
    type: creature
    power: 2
    traits: [Elf, Thief]
    text: |
      Elusive. After Reap: If your opponent has more æmber than you, steal 1.
  - name: Dockside Fence
    house: Shadows
    type: creature
    power: 3
    traits: [Elf, Thief]
    text: |
      Action: Discard an artifact from your hand to steal 2A.
  - name: Knife in the Fog
    house: Shadows
    type: action
    amber: 1
    text: |
      Play: Deal 2 damage to an undamaged creature. If that destroys it, steal 1A.
  - name: Smuggler's Cove
    house: Shadows
    type: artifact
    traits: [Location]
    text: |
      Your æmber cannot be stolen while you control a Thief.
  - name: Venom Vial
    house: Shadows
    type: upgrade
    text: |
      This creature gains poison and skirmish.
  - name: Long Con
    house: Shadows
    type: action
    text: |
      Play: If your opponent has 7 or more æmber, steal all but 5 of it.
  - name: Rooftop Lookout
    house: Shadows
    type: creature
    power: 1
    traits: [Faerie]
    text: |
      After your opponent forges a key, draw two cards.
  - name: Switcheroo Artist
    house: Shadows
    type: creature
    power: 2
    traits: [Elf]
    text: |
      Play: Swap the positions of two enemy creatures.
  - name: Marked for Later
    house: Shadows
    type: action
    amber: 1
    text: |
      Play: Put a bounty counter on an enemy creature. Then deal 2D to each creature with a bounty counter on it.
  - name: Counterfeit Key
    house: Shadows
    type: artifact
    traits: [Item]
    text: |
      Omni: Sacrifice Counterfeit Key. Forge a key at +2A current cost.
  - name: Bribe the Guard
    house: Shadows
    type: action
    text: |
      Play: Pay your opponent 1A. If you do, use an enemy artifact as if it were yours.
  - name: Bramble Hare
    house: Untamed
    type: creature
    power: 1
    traits: [Beast]
    text: |
      Play: Gain 1A if you have played another creature this turn.
  - name: Old Mossback
    house: Untamed
    type: creature
    power: 9
    traits: [Beast]
    text: |
      Old Mossback can only fight flank creatures.
  - name: Spring Flood
    house: Untamed
    type: action
    text: |
      Play: Each player returns a creature they control to their hand.
  - name: Wild Graft
    house: Untamed
    type: upgrade
    amber: 1
    text: |
      Play: Put two +1 power counters on this creature.
  - name: Hedge Witch Ilse
    house: Untamed
    type: creature
    power: 3
    traits: [Human, Witch]
    text: |
      Whenever another friendly Beast enters play, gain 1A.
  - name: Mushroom Ring
    house: Untamed
    type: artifact
    traits: [Location]
    text: |
      At the end of your turn, put a spore counter on Mushroom Ring.
      Action: Remove all spore counters from Mushroom Ring. Gain 1A for each counter removed this way.
  - name: Call of the Pack
    house: Untamed
    type: action
    amber: 1
    text: |
      Play: Search your deck for a Wolf, reveal it, and add it to your hand. Shuffle your deck.
  - name: Thicket Stalker
    house: Untamed
    type: creature
    power: 4
    traits: [Beast, Cat]
    text: |
      Assault 2. After an enemy creature is destroyed fighting Thicket Stalker, ready Thicket Stalker.
  - name: Swarm Mother
    house: Untamed
    type: creature
    power: X
    traits: [Insect]
    text: |
      Swarm Mother's power is equal to the number of cards in your hand.
  - name: Molting Season
    house: Untamed
    type: action
    text: |
      Play: Flip each friendly token creature face up.
  - name: Forum Orator
    house: Saurian
    type: creature
    power: 4
    traits: [Dinosaur, Politician]
    text: |
      After Reap: You may exalt Forum Orator. If you do, ready a neighboring creature.
  - name: Triumphal Arch
    house: Saurian
    type: artifact
    traits: [Location]
    text: |
      You may spend æmber on friendly creatures as if it were in your pool.
  - name: Legion Shieldbearer
    house: Saurian
    type: creature
    power: 5
    armor: 2
    traits: [Dinosaur, Soldier]
    text: |
      Damage that would be dealt to Legion Shieldbearer's neighbors is dealt to Legion Shieldbearer instead.
  - name: Bread and Games
    house: Saurian
    type: action
    amber: 1
    text: |
      Play: Enrage each enemy creature that has no æmber on it.
  - name: Proscription List
    house: Saurian
    type: action
    text: |
      Play: Choose a house. Destroy each creature of that house with power 4 or lower.
  - name: Ensign Varga
    house: Star Alliance
    type: creature
    power: 3
    traits: [Human]
    text: |
      Play/Fight/Reap: You may play a non-Star Alliance upgrade this turn.
  - name: Survey Team
    house: Star Alliance
    type: action
    text: |
      Play: Gain 1A for each house among friendly creatures, to a maximum of 3.
  - name: Shield Emitter
    house: Star Alliance
    type: upgrade
    amber: 1
    text: |
      This creature gains "After Fight/After Reap: Ward this creature."
  - name: Quartermaster Bex
    house: Star Alliance
    type: creature
    power: 4
    traits: [Alien]
    text: |
      Friendly creatures with an upgrade attached have elusive.
  - name: Emergency Recall
    house: Star Alliance
    type: action
    amber: 1
    text: |
      Play: Return a friendly creature and all upgrades on it to your hand.
  - name: Undertow Priest
    house: Unfathomable
    type: creature
    power: 3
    traits: [Aquan]
    text: |
      Play: Raise the tide.
      After Reap: If the tide is high, exhaust an enemy creature and its neighbors.
  - name: Crushing Depths
    house: Unfathomable
    type: action
    text: |
      Play: Destroy each exhausted creature. Its controller draws a card.
  - name: Kelp Snare
    house: Unfathomable
    type: upgrade
    text: |
      This creature does not ready during its controller's "ready cards" step.
  - name: Drowned Bell
    house: Unfathomable
    type: artifact
    traits: [Item]
    text: |
      Action: Look at your opponent's hand and choose a card from it. Your opponent discards that card.
  - name: Haggling Uncle
    house: Ekwidon
    type: creature
    power: 3
    traits: [Getrookya, Merchant]
    text: |
      After Reap: Each player gains 1A and draws a card.
  - name: Hostile Takeover Bid
    house: Ekwidon
    type: action
    text: |
      Play: Swap control of a friendly artifact and an enemy artifact. Your opponent gains 1A.
  - name: Attic Poltergeist
    house: Geistoid
    type: creature
    power: 2
    traits: [Specter]
    text: |
      If you are haunted, Attic Poltergeist gets +4 power.
      Scrap: Discard the top 2 cards of your deck.
  - name: Séance Circle
    house: Geistoid
    type: action
    amber: 1
    text: |
      Play: Discard cards from the top of your deck until you discard a creature. Put that creature into play.
  - name: Cloud Corsair
    house: Skyborn
    type: creature
    power: 4
    traits: [Pirate]
    text: |
      After Fight: If your red key is forged, steal 2A. Otherwise, capture 1A.
  - name: Tailwind Charter
    house: Skyborn
    type: action
    amber: 1
    text: |
      Enhance AD.
      Play: Move a creature to either flank of its controller's battleline. Deal X damage to it, where X is the number of keys you have forged.
