# Restatements, in our own words, of official cards whose text cannot be read as it stands.
# `of` holds the fingerprint of each text that is restated (see keyforge_rules/catalog/rewordings.py),
# and `$self` stands for the card's own name.
format: keyforge-rules rewordings
version: 1
rewordings:
  - id: adaptoid
    of: ["b2a655be165c", "0831845dbaa8"]
    reason: >-
      Phrasing: its options stand inside a sentence.
    text: |
      Enhance capture damage draw. After you play a card that has a bonus icon, choose one:
      • $self gets +2 armor this turn.
      • $self has assault 2 this turn.
      • $self has "After Fight: Steal 1 æmber" this turn.
  - id: ambassador-liu
    of: ["48aca2ea080e"]
    reason: >-
      Typo: the data has "it" for "if".
    text: |
      Action: Discard a card. Steal 1 æmber if it is a Dis or Shadows card. Gain 2 æmber if it is a Logos or Untamed card. Capture 3 æmber if it is a Sanctum or Saurian card.
  - id: avenging-aura
    of: ["aca7e371e454"]
    reason: >-
      Typo: an older printing's data lacks the label.
    text: |
      Play: This turn, friendly creatures have assault equal to the number of keys your opponent has forged.
  - id: barter-and-games
    of: ["0db02872d20c"]
    reason: >-
      Phrasing: "their revealed card" may be one that the other player owns.
    text: |
      Play: Each player reveals a random card from their hand or archives and gains 1 æmber for each æmber bonus icon on it. Destroy each creature that shares a house with the revealed cards. Discard the revealed cards.
  - id: captain-kresage
    of: ["1478a234fecd"]
    reason: >-
      Phrasing: "That keyword" stands for each of a list.
    text: |
      $self has elusive while you control another creature with elusive.
      $self has taunt while you control another creature with taunt.
      $self has poison while you control another creature with poison.
      $self has skirmish while you control another creature with skirmish.
  - id: cladogenesis
    of: ["e2746d75ac49"]
    reason: >-
      Phrasing: its second sentence gives an order about "their" cards, and names no pile.
    text: |
      Play: Each player discards the top card of their deck, reveals their hand, and discards each card in their hand that shares a house with their discarded card. Then each player refills their hand.
  - id: corrosive-monk
    of: ["6b843c83eb49"]
    reason: >-
      Phrasing: a fixed value already overrides every gain (CONST-2).
    text: |
      All creatures are considered to have 0 armor. Fate: For each enemy Mutant creature, destroy one friendly creature.
  - id: election
    of: ["113ee901af88"]
    reason: >-
      Phrasing: two kinds of counter share one noun.
    text: |
      Each creature has "After Reap: Add a yea counter to $self or add a nay counter to $self." If $self has at least 6 yea counters, destroy it, then destroy all creatures.
      If $self has at least 6 nay counters, destroy all artifacts.
  - id: fight-to-the-end
    of: ["8795cf5aa416"]
    reason: >-
      Phrasing: it gives no duration, and so lasts while the creature stays in play.
    text: |
      Play: Choose one friendly creature. If you are haunted, it has skirmish for the rest of the game. Ready it and fight with it.
  - id: flying-broomstick
    of: ["e0a85b3e72a2"]
    reason: >-
      Phrasing: two verbs share the end of a phrase.
    text: |
      This creature has elusive and "After Reap: Fully heal a creature, remove all æmber from it, and remove all counters from it."
  - id: galactic-census
    of: ["cc813694ce2d", "eb997304226c"]
    reason: >-
      Phrasing: it leaves out what is counted.
    text: |
      Play: If there are at least 3 houses among creatures, gain 1 æmber. If there are exactly 5 houses among creatures, gain 2 æmber instead. If there are at least 6 houses among creatures, gain 3 æmber instead.
  - id: groggins
    of: ["1ebfd0066411"]
    reason: >-
      Phrasing: its opening clause adds nothing.
    text: |
      $self may only fight creatures that are on a flank.
  - id: high-priest-torvus
    of: ["0f0528e4c02f", "f7a2da09c646"]
    reason: >-
      Phrasing: no other card speaks of resolving a next action.
    text: |
      After Reap: You may exalt $self. If you do, the next time you resolve an action card this turn, put it into your hand instead.
  - id: improvised-aviation
    of: ["17d0df0b8d68"]
    reason: >-
      Phrasing: it refers to a creature that is yet to be played.
    text: |
      Play: The next creature you play this turn enters play ready. The next time you play a creature this turn, it has "After Fight: Shuffle an artifact into its owner's deck" this turn.
  - id: kretchee
    of: ["0f7a6c48395a"]
    reason: >-
      Phrasing: one pronoun serves two different events.
    text: |
      After a creature is exalted, add 1 æmber to it. After a creature captures æmber, add 1 æmber to it.
  - id: lethal-distraction
    of: ["222da99a0e04"]
    reason: >-
      Phrasing: its "this creature" is the chosen one, and its added damage does not set it off again.
    text: |
      Play: Choose one creature. Damage dealt to that creature is increased by 2 this turn.
  - id: lithomancy
    of: ["d08c709e4e9c"]
    reason: >-
      Typo: the data has a word too many.
    text: |
      Action: Reveal the top card from your deck. If it is of the active house, discard it, then gain 2 æmber.
  - id: loyal-packmate
    of: ["83040bbbe628"]
    reason: >-
      Phrasing: its condition is about the defender.
    text: |
      Taunt. Enemy creatures cannot fight friendly creatures without taunt.
  - id: malifi-dragon
    of: ["dc20f7144458"]
    reason: >-
      Typo: an older printing's data lacks an "of".
    text: |
      At the end of your turn, gain 2 æmber if you have at most 4 æmber.
  - id: mercurial-wormhole
    of: ["01d9a7f7d0ef"]
    reason: >-
      Phrasing: "That card" is the one played, and there is none if the top card cannot be played.
    text: |
      Play: Play the top card of your deck. If you do, its house becomes your active house.
  - id: near-future-lens
    of: ["023db8443ba8"]
    reason: >-
      Typo: an older printing's data has "is" for "if".
    text: |
      Play with the topmost card of your deck revealed.
      Omni: Play the topmost card of your deck.
  - id: ol--paddy
    of: ["1b8334a5f75d"]
    reason: >-
      Phrasing: its alternative is a phrase, not a sentence.
    text: |
      After Reap: Discard the bottom card from your deck. If the tide is high, discard the bottom 3 cards from your deck instead. Play each creature discarded this way.
  - id: ol--paddy-evil-twin
    of: ["c4d2f4fa2e1f"]
    reason: >-
      Phrasing: its alternative is a phrase, not a sentence.
    text: |
      After Reap: Discard the bottom card from your opponent's deck. If the tide is high, discard the bottom 3 cards from their deck instead. Destroy a creature that shares a house with any card discarded this way.
  - id: penance-of-balance
    of: ["46156f8a7d06"]
    reason: >-
      Phrasing: it defines X under a condition.
    text: |
      Play: If there are more enemy creatures than æmber in your opponent's pool, choose one:
      • Destroy X enemy creatures. X is the difference.
      • Your opponent loses X æmber.
  - id: rustgnawer
    of: ["92a4ad74cee5"]
    reason: >-
      Phrasing: an older printing gains "that much" of a bonus that it only asks about.
    text: |
      After Fight: Destroy an artifact, then gain æmber equal to the æmber bonus of that artifact.
  - id: sneklifter
    of: ["c70f1dede274", "b875298d41c4", "6866610528db"]
    reason: >-
      Phrasing: its condition is tested once, though it stands inside the duration.
    text: |
      Play: Gain control of one enemy artifact. If it does not belong to one of your identity houses, it belongs to house Shadows while under your control.
  - id: soul-lock
    of: ["d38f0281be2a"]
    reason: >-
      Phrasing: the cards that it puts under itself are all faceup, so the word restricts nothing.
    text: |
      Your opponent cannot use cards that share a house with a card under $self. Action: Discard each card under $self. Place one enemy creature faceup under $self.
  - id: stir-up-trouble
    of: ["5394fe9007d4"]
    reason: >-
      Phrasing: no other card has two creatures act on each other.
    text: |
      Play: Choose a creature. Choose one of its neighbors. The first creature deals damage equal to its power to the second creature, and the second creature deals damage equal to its power to the first creature.
  - id: tectonic-shift
    of: ["bbfeb10b5f6e"]
    reason: >-
      Phrasing: no other card divides a battleline.
    text: |
      Play: Destroy each creature in one half of your battleline and each creature in one half of your opponent's battleline.
  - id: the-archivist
    of: ["198cf432ed96"]
    reason: >-
      Phrasing: no other card speaks of picking up archives.
    text: |
      Play with $self from your archives revealed.
      While $self is in your archives, you may take any number of cards from your archives instead of all of them.
  - id: the-colosseum
    of: ["2df05a2cdb68"]
    reason: >-
      Phrasing: it leaves out what is removed.
    text: |
      After an enemy creature is destroyed in a fight, $self gets a glory counter.
      Omni: If $self has at least 6 glory counters, remove 6 glory counters from it and forge a key.
  - id: titanic-bumblebird
    of: ["2e8674e2187f"]
    reason: >-
      Typo: the data lacks an apostrophe.
    text: |
      Play/After Reap: Destroy one enemy creature. If you do, give one friendly creature +1 power counters equal to the power of the destroyed creature.
  - id: xarn-trax
    of: ["b6865e5d96e5"]
    reason: >-
      Typo: the data lacks a "to".
    text: |
      Elusive. After Reap: Move 1 æmber from one creature to your pool. If you do, deal 2 damage to it.
  - id: xenos-darkshadow
    of: ["011d6dcf79b6"]
    reason: >-
      Typo: the data does not say that its armor is X too.
    text: |
      Assault X. Hazardous X. Splash-attack X. $self gets +X armor. X is the number of cards you have in your discard pile. Destroyed: Archive $self if you are haunted.
