# Official errata that some printing lacks, in our own words. They are those of Master Rulebook 18.4 and earlier.
# `of` holds the fingerprint of each printed text that is corrected (see keyforge_rules/catalog/rewordings.py),
# and `$self` stands for the card's own name. An erratum with a `name` is only for a card of that name, since a
# designer could hit on the same text. `misprinted` traits are replaced by `traits`.
format: keyforge-rules errata
version: 1
errata:
  - id: ask-again-later
    rulebook: "18.3"
    of: ["fbbbf760726a"]
    change: It triggers as the opponent's turn starts, not as they choose a house.
    text: |
      At the start of your opponent's turn, they name one house on your identity card. Reveal the topmost card of your deck. Fulfill $self if that card is not of the named house.
  - id: atrocity
    rulebook: "18.3"
    of: ["e7d3c300a6f4"]
    change: It works once, on being played, and does not damage itself.
    text: |
      Play: At the start of your opponent's next turn, they discard the topmost card of their deck. This turn, they must choose the house of the discarded card as their active house.
  - id: auto-legionary
    name: Auto-Legionary
    rulebook: "14"
    of: ["347ac39aaadc"]
    change: It has versatile, and does not belong to every house.
    text: |
      Action: Move $self to a flank of your battleline as a creature with 5 power and versatile.
  - id: bait-and-switch
    rulebook: "14"
    of: ["cdb4ef674d7d"]
    change: It repeats once at most.
    text: |
      Play: Steal 1 æmber if your opponent has more æmber than you. Then, steal 1 æmber if your opponent has more æmber than you.
  - id: bawretchadontius
    name: Bawretchadontius
    rulebook: "18.4"
    of: ["e173d28202fc"]
    change: It is a Dinosaur.
    misprinted: []
    traits: [dinosaur]
  - id: biomatrix-backup
    rulebook: "14"
    of: ["16cbc76e7e0f"]
    change: It is compulsory.
    text: |
      This creature gains, "Destroyed: Place this creature in its owner's archives."
  - id: collector-worm
    name: Collector Worm
    rulebook: "16.0"
    of: ["38d2b9605239"]
    change: The creature goes into the archives of the Worm's controller.
    text: |
      After Fight: Place the creature $self fights in your archives. If it would leave your archives, place it in its owner's hand instead.
  - id: cosmic-recompense
    rulebook: "18.3"
    of: ["d32f30db9e88"]
    change: Its Fate forbids playing cards, but not using or discarding them.
    text: |
      Play: An enemy creature is dealt 3 damage. Steal 1 æmber if it is not destroyed. Repeat the preceding effect.
      Fate: This turn, you cannot play cards.
  - id: custom-virus
    name: Custom Virus
    rulebook: "14"
    of: ["c8917c5ebec9"]
    change: The purge is optional.
    text: |
      Omni: Destroy $self. You may purge one creature from your hand. If you do, destroy all creatures that share a trait with the purged creature.
  - id: ecto-charge
    name: Ecto-Charge
    rulebook: "17.3"
    of: ["d7245a51fc8b"]
    change: The key costs at least 6.
    text: |
      Play: Forge a key at +20 æmber current cost, reduced by 1 æmber for every card in your discard pile (to a minimum of 6). Purge $self if you do.
  - id: experimental-therapy
    rulebook: "14"
    of: ["d722f5c926ab"]
    change: The creature has versatile, and does not belong to every house.
    text: |
      This creature has versatile. Play: Stun this creature, then exhaust it.
  - id: haedroth-s-wall
    name: Haedroth’s Wall
    rulebook: "18.4"
    of: ["2b7cfbc99f57"]
    change: It is a Location, not an Item.
    misprinted: [item]
    traits: [location]
  - id: keyforgery
    rulebook: "14"
    of: ["c7f637d656d1"]
    change: It works only during the opponent's own turn.
    text: |
      When your opponent would forge a key during their turn, they name one house. Reveal one random card from your hand. If it is not of the named house, destroy $self and they do not forge that key.
  - id: library-access
    name: Library Access
    rulebook: "14"
    of: ["b0008fcd28b2"]
    change: It purges itself.
    text: |
      Play: This turn, after you play another card, draw one card. Then purge $self.
  - id: missile-officer-myers
    rulebook: "18.0"
    of: ["5da874e94a03"]
    change: Its Scrap lets you play one card from outside the active house, and does nothing else.
    text: |
      Deploy. Play/After Reap: Resolve a neighboring creature's play effect as if you had played it.
      Scrap: This turn, you may play one card that is not of the active house.
  - id: ragatha
    rulebook: "18.1"
    of: ["0449918f2b2b"]
    change: The damage is its own trigger, and no ability of the creature that reaps.
    text: |
      Treachery. After an enemy creature reaps, each of $self's neighbors is dealt 3 damage.
  - id: sample-42-c
    rulebook: "18.1"
    of: ["0ee5ac4ae845"]
    change: It is purged only once it holds 4 æmber.
    text: |
      Action: Move 1 æmber from your opponent's pool onto $self. If $self has at least 4 æmber on it, forge a key at no cost and purge $self.
      Fate: The most powerful enemy creature captures half your æmber, rounding down.
  - id: sci-officer-qincan
    rulebook: "18.3"
    of: ["7aaf7a1cbff1", "f5e104f3a8be"]
    change: It looks for cards of the house as it resolves, not as the house is chosen.
    text: |
      Elusive. After a player chooses a house, steal 1 æmber if there are no cards of the active house in play.
  - id: scoop-up
    name: Scoop Up
    rulebook: "17.3"
    of: ["2dec0dd9b5b6"]
    change: Either card goes to its owner's hand, if you do not own it.
    text: |
      Play: Place one friendly non-Mars creature and one enemy non-Mars creature in your archives. If either card leaves your archives and you do not own it, place it in its owner's hand instead.
  - id: symon
    name: Symon
    rulebook: "18.4"
    of: ["70396309b44c", "c7328be5516e"]
    change: It is an Alien, not an Elf.
    misprinted: [elf, thief]
    traits: [alien, thief]
  - id: tendrils-of-pain
    rulebook: "14"
    of: ["8b5426e0f47a"]
    change: The larger damage replaces the smaller.
    text: |
      Play: Each creature is dealt 1 damage. If your opponent forged a key during their last turn, each creature is dealt 4 damage instead.
  - id: trade-blows
    rulebook: "18.3"
    of: ["bcc637e0f8af"]
    change: The damage to a friendly creature is compulsory, and is dealt together with the other.
    text: |
      Play: Deal 1 damage to a friendly creature and 1 damage to an enemy creature. You may repeat this effect if that enemy creature is not destroyed.
  - id: well-of-memory
    name: Well of Memory
    rulebook: "17.3"
    of: ["261bd7e5313d"]
    change: It is a Location.
    misprinted: []
    traits: [location]
