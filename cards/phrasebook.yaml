# How the card language says things. `check` teaches from it, and `keyforge-rules phrases` looks things up in it.
#
# `cues` are the words that lead to a lesson, whatever their endings: the game's, everyday ones, and other games'.
# In a cue, # is any number, * is a few words of any kind, and $ is the end of a clause.
# Each example is the whole text of a creature; or of an artifact or an upgrade, if it says that it is one.
# tests/checks/test_phrasebook.py checks every one.
lessons:
  - title: a label
    cues: >-
      play :, reap :, fight :, when you play this, when played, on play, when this reaps, when this fights, on
      death, etb, upon, passive, ongoing, static
    advice: >-
      An instruction follows a label: Play, After Reap, After Fight, Before Fight, Action, Omni, Destroyed or
      Scrap. A trigger or a constant ability has none.
    examples: |
      Play: Draw 3 cards.
      Play/After Reap: Ward a friendly Beast creature.
      Before Fight: Deal 3D to the creature this creature fights.
      Destroyed: Your opponent loses 3A.
      Omni: Destroy this artifact. Heal 4 damage from each friendly creature.

  - title: a remark
    cues: >-
      yours too, including yours, both sides, no matter whose
    advice: >-
      "Each creature" takes in both players' creatures, so a remark that says so is only checked. For one card of
      each player's, write "on each side".
    examples: |
      Play: Deal 2D to each creature, yours too.
      Play: Stun the most powerful creature on each side.

  - title: saying it again
    cues: >-
      in other words, which means, yours now, from now on $, as usual, like normal
    advice: >-
      Words that only explain can be left out. The usual ones are checked against what they explain, and add nothing.
      A rule needs an instruction of its own.
    examples: |
      Play: Flip an exhausted enemy creature facedown.
      Play: Give control of a friendly artifact to your opponent.

  - title: counting first
    cues: >-
      count the, count your, count up, count how
    advice: >-
      Use a count in the very next verb, as "that much" or "that many". Or say "for each".
    examples: |
      Play: Count your artifacts and draw that many cards.
      Play: Draw a card for each friendly artifact.

  - title: an instruction
    cues: >-
      please
    advice: >-
      Give one order in each sentence, with a verb and all its objects named in full.
    examples: |
      Play: Choose a friendly creature. Ready it and give it a +1 power counter.
      Action: Each player draws 2 cards and loses 1A.
      Play: Deal 4D to an enemy creature. Its controller gains 1A.

  - title: a verb
    cues: >-
      verb
    advice: >-
      The game's verbs are gain, lose, steal, capture, draw, discard, archive, purge, deal, heal, destroy,
      stun, ward, enrage, exalt, ready, exhaust, use, make, flip, swap, move, put, return, shuffle, reveal,
      choose, forge.
    examples: |
      Play: Stun an enemy creature. Draw 2 cards.
      Play: Your opponent discards a random card from their hand and gains 1 chain.

  - title: a long sentence
    cues: >-
      ;, whichever, respectively
    advice: >-
      Write short sentences with one step in each. Choose the cards first, and then speak of "that creature"
      or "the chosen creature".
    examples: |
      Play: Choose an enemy creature. If it is damaged, destroy it. Otherwise, deal 3D to it.
      Play: Choose a creature with æmber on it. Destroy each artifact its controller controls.
      Play: Choose a house. Stun each creature of the chosen house. Draw a card for each creature stunned this way.

  - title: a reference
    cues: >-
      the other, the former, the latter, yours, theirs, that one, this one, one of them, whichever, the same
      one, both
    advice: >-
      "It" and "that creature" need just one earlier phrase that they could stand for. Where there are two, or
      none, name the thing again.
    examples: |
      Play: Choose a friendly creature and an enemy creature. Ready the friendly creature and stun the enemy creature.
      Play: Return a creature to its owner's hand. Its owner discards a random card from their hand.
      Play: Discard the top card of your deck. If the discarded card is a creature, gain 2A.
      Play: Destroy each damaged creature. For each creature destroyed this way, its controller draws a card.
      Play: Stun a friendly creature and an enemy creature. Exalt those creatures.

  - title: the card itself
    cues: >-
      he, she, him, her, his, hers, me, my, myself, himself, herself, itself, this $, ~, cardname, wielder,
      bearer, host, equipped, enchanted, attached creature
    advice: >-
      Say "this creature", "this artifact" or the card's full name, and begin the sentence with it. On an
      upgrade, "this creature" is the one that it is attached to.
    examples: |
      This creature cannot be stunned.
      While this creature is damaged, it gets +3 power.
      After this creature is dealt damage, draw a card.
      Action: Destroy this artifact. Gain 3A.
      This creature gets +2 armor and gains, "After Reap: Return this upgrade to its owner's hand."

  - title: a constant ability
    cues: >-
      always, permanently, has +, have +, no longer, counts as, considered, treated as
    advice: >-
      What is always so has a subject and no label: it "gets" power or armor, "gains" or "loses" keywords, or
      "cannot" do something.
    examples: |
      Each other friendly Giant creature gets +2 power and gains skirmish.
      This creature's neighbors get +1 armor.
      Enemy creatures lose elusive and taunt.
      This creature is considered a flank creature.
      While you control an artifact, this creature gains elusive.

  - title: a choice of cards
    cues: >-
      guy, dude, minion, unit, monster, character, permanent, thing, something, anything, everything,
      everybody, everyone, anyone, someone, of yours, of theirs, one of your, one of their, target, ally,
      allies, enemies, an enemy $, foe, both sides, either side, board, any other
    advice: >-
      Say how many, then whose, then what: "a", "each", "2", "up to 2" or "any number of"; "friendly" or
      "enemy"; "creature", "artifact", "upgrade" or "card".
    examples: |
      Play: Stun up to 2 enemy creatures.
      Play: Heal 3 damage from each other friendly creature.
      Play: Exhaust any number of friendly token creatures.
      Play: Destroy a friendly artifact and an enemy creature.
      Play: Deal 2D to another creature.
      Play: Return an enemy creature or artifact to its owner's hand.
      Play: Stun 3 creatures. They must be of different houses.

  - title: a description of cards
    cues: >-
      wounded, injured, hurt, healthy, big, small, non, that 's, that is, that has, with no, without
    advice: >-
      Adjectives go before the noun; "with …", "that is …" and "that has …" go after it.
    examples: |
      Play: Destroy each undamaged non-Mars creature with power 4 or lower.
      Play: Stun an enemy creature with no æmber on it.
      Play: Ready each friendly creature that is not on a flank.
      Play: Exalt a creature that has an upgrade attached.
      Play: Deal 3D to each creature without armor.
      Play: Ward each friendly creature with taunt or elusive.
      Play: Exhaust a creature that is not stunned.
      Play: Stun each enemy creature that reaped last turn.
      Play: Ready a friendly creature that entered play this turn.

  - title: exceptions
    cues: >-
      except, other than, but not, apart from, aside from, besides, excluding, not counting, the rest, all
      others, though, spare
    advice: >-
      Use "non-", "other" or "except"; or choose some cards first and speak of those "not chosen".
    examples: |
      Play: Stun each non-Imp creature with power 3 or lower.
      Play: Destroy each creature except the most powerful friendly creature.
      Play: Choose a friendly creature and an enemy creature. Deal 3D to each creature not chosen.
      Play: Choose 2 friendly creatures. Exhaust each other friendly creature.
      Play: Look at the top 4 cards of your deck. Put 1 into your hand and discard the rest.
      Play: Each player chooses a creature they control. Destroy each creature not chosen.

  - title: the most and the least
    cues: >-
      strongest, weakest, biggest, smallest, largest, highest, lowest, most, least, fewest, tie, tied,
      whichever
    advice: >-
      Say "the most powerful", "the least powerful", or "the creature with the most …". The active player
      breaks ties.
    examples: |
      Play: Stun the 2 most powerful enemy creatures.
      Play: Exalt the least powerful friendly creature.
      Play: Destroy the creature with the most æmber on it.
      Play: Deal 2D to each creature with the lowest power.
      While this creature is the most powerful creature in play, it gains taunt.

  - title: comparing power
    cues: >-
      stronger, weaker, bigger, smaller, power than, powerful than, below, above, no greater, at most, or
      under, equal power, same power, odd, even
    advice: >-
      Describe the card "with power 3 or lower", "with less power than" another, or "with power equal to or
      less than" an amount.
    examples: |
      Play: Destroy an enemy creature with less power than this creature.
      Play: Choose a friendly creature. Stun each enemy creature with power equal to or less than that creature's power.
      Play: Take control of an enemy creature with power less than the number of friendly creatures.
      Play: Choose a friendly creature and an enemy creature. If the friendly creature has more power than the enemy creature, steal 2A.
      Play: Exhaust each creature with odd power.
      This creature cannot be attacked by creatures with power 5 or higher.

  - title: a player
    cues: >-
      opp, the other player, enemy player, nobody, no one, both $, both players, everyone, each opponent,
      their side
    advice: >-
      Say "you", "your opponent", "each player", "its controller", "its owner" or "that player".
    examples: |
      Play: Your opponent draws 2 cards and loses 2A.
      Play: Each player discards the top card of their deck.
      Play: Destroy an artifact. Its controller draws 2 cards.
      After a player plays an artifact, that player loses 1A.
      Players cannot draw more than 6 cards each turn.
      Players cannot play upgrades.

  - title: whichever player
    cues: >-
      whoever, whichever player, the player who, the player with, winner, loser, leading, behind, ahead
    advice: >-
      Say "the player with the most …" or "each player who …", or write one "if" for each player.
    examples: |
      Play: The player with the most æmber loses 3A.
      Play: Each player who controls 4 or more creatures gains 1 chain.
      Play: If you control more artifacts than your opponent, gain 2A. If your opponent controls more artifacts than you, they gain 2A.
      Play: Each haunted player draws 2 cards.
      Play: The player with fewer forged keys gains 2A.

  - title: an amount
    cues: >-
      gain # $, steal # $, lose # $, draw # $, gain # for, gain # per, get #, deal # to, that many, that much,
      as many, as much, same amount, equal to, its power, x, worth
    advice: >-
      A number has its unit: "2A", "2 cards", "2D". A worked-out amount is "equal to" something, or "X, where
      X is" something.
    examples: |
      Play: Gain æmber equal to the number of friendly artifacts.
      Play: Deal damage to an enemy creature equal to this creature's power.
      Play: Draw X cards, where X is the number of enemy token creatures.
      Play: Discard any number of cards from your hand. Draw that many cards.
      Play: Destroy a friendly creature. Gain æmber equal to its armor.
      After this creature is dealt damage, deal that much damage to an enemy creature.
      Play: Capture up to 3A.

  - title: a count
    cues: >-
      for each, for every, per, each time, apiece, number of, count, how many
    advice: >-
      "For each" is followed by a whole noun phrase, at the start or the end of its sentence.
    examples: |
      Play: Draw a card for each damaged enemy creature.
      Play: For each friendly artifact, deal 2D to a creature.
      Play: Gain 1A for every 3 cards in your discard pile.
      Play: Gain 1A for each card you have played this turn.
      Play: Steal 1A for each forged key your opponent has.
      Play: Draw a card for each house represented among enemy creatures.
      This creature gets +1 power for each card in your hand.
      This creature gets +1 armor for each trait it has.
      Play: Gain 1A for each friendly Beast creature, to a maximum of 4.
      Play: Gain 1A for each enemy creature destroyed this turn.
      Play: Draw a card for each upgrade attached to this creature.

  - title: what was just done
    cues: >-
      this way, they lost, you lost, you made, you drew, you discarded, you destroyed, you just, moved,
      returned, removed, shuffled, healed, because of, as a result
    advice: >-
      Name the cards or the amount by the verb and "this way", or ask "if you do".
    examples: |
      Play: Exhaust up to 3 friendly creatures. Gain 1A for each creature exhausted this way.
      Play: Heal up to 4 damage from a creature. If you healed 4 damage this way, draw a card.
      Play: Make 2 token creatures. Ready each token creature made this way.
      Play: Return up to 2 artifacts from your discard pile to your hand. Gain 1 chain for each card returned this way.
      Play: Remove each +1 power counter from a creature. Draw a card for each counter removed this way.
      Play: Heal 2 damage from each creature. Gain 1A for every 3 damage healed this way.
      Play: Lose up to 3A. Draw a card for each æmber lost this way.
      Play: Look at the top 2 cards of your deck. Put 1 into your hand. If you put an upgrade into your hand this way, gain 1A.
      Play: Destroy each friendly artifact. If 2 or more were destroyed, steal 2A.
      Play: Remove 3 of your chains. Draw a card for each chain removed this way.

  - title: arithmetic
    cues: >-
      half, double, twice, triple, plus, minus, difference, total, sum, combined, in excess, beyond, over #,
      after the first, times, rounded, round up, round down, =
    advice: >-
      Work the number out with "half", "twice", "plus", "minus", "in excess of" or "the total".
    examples: |
      Play: Your opponent loses half of their æmber, rounding down.
      Play: Gain æmber equal to the highest armor among friendly creatures.
      Play: Draw cards equal to the lesser of this creature's power and the number of enemy creatures.
      Play: Gain æmber equal to the amount of æmber in your pool.
      Play: Deal damage to a creature equal to twice the number of friendly artifacts.
      Play: Draw X cards, where X is the number of friendly token creatures plus 1.
      Play: Make a token creature for each enemy creature in excess of friendly creatures.
      Play: Gain 1A for each card in your hand in excess of 4.
      Play: Deal damage to an enemy creature equal to the total power of friendly Beast creatures.
      Play: Double the number of +1 power counters on a creature.
      Play: Draw cards equal to the difference between your æmber and your opponent's æmber.

  - title: a condition
    cues: >-
      if, unless, only if, as long as, provided, while, in case
    advice: >-
      "If …," and "While …," take a whole clause with its own subject and verb.
    examples: |
      Play: If your opponent has more æmber than you, steal 2A.
      Play: If you control 3 or more artifacts, draw 2 cards.
      Play: If there are no enemy creatures in play, gain 3A.
      Play: If you have fewer cards in your hand than your opponent, draw 2 cards.
      Play: If your opponent has 6A or more, they lose 3A.
      Play: If you have no forged keys and you are haunted, archive a card.
      While you have exactly 2 forged keys, this creature gets +4 power.
      Play: If there is an even number of creatures in play, gain 1A.
      Play: If there are 3 or more houses represented among friendly creatures, gain 2A.
      Play: If your opponent has enough æmber to forge a key, capture 2A.
      Play: If it is your opponent's turn, gain 1A.
      After Reap: If this creature is on a flank, steal 1A.

  - title: this turn and the last
    cues: >-
      this turn, last turn, previous turn, already, so far, yet, first time, second time, earlier,
      consecutive, again this turn
    advice: >-
      Ask what a player or a card "has" done "this turn", or did "on their previous turn".
    examples: |
      Play: If you have played 3 or more cards this turn, gain 2A.
      Play: If your opponent forged a key on their previous turn, steal 3A.
      Play: If an enemy creature was destroyed this turn, draw 2 cards.
      After Fight: If this is the first time this creature has fought this turn, ready it.
      At the end of your turn, if this creature fought this turn, destroy it.
      At the end of your turn, if you did not play a creature this turn, draw a card.

  - title: one result or another
    cues: >-
      otherwise, if not, else, if so, if you do, if you cannot, if you do not, ?, instead $, or #
    advice: >-
      Put "Otherwise, …" or "If you do, …" in a sentence of its own. After "If …", "instead" repeats the whole
      instruction.
    examples: |
      Play: You may discard a card. If you do, steal 2A. Otherwise, draw a card.
      Play: Draw 2 cards. If you are haunted, draw 4 cards instead.
      Play: Reveal the top card of your deck. If it is a creature, put it into your hand. Otherwise, discard it.
      Play: Deal 2D to a creature. If it is stunned, destroy it instead.

  - title: choices and costs
    cues: >-
      pay, spend, cost, either, you can, choose one, pick, select, their choice, your choice, has to, have to,
      in order to, optional
    advice: >-
      Say "you may … to …", "… unless …", or "Choose one:" with a sentence for each option.
    examples: |
      Play: You may lose 2A to destroy an enemy artifact.
      Action: Exhaust a friendly creature. If you do, draw 2 cards.
      Play: Choose one: Draw 3 cards. Gain 2A.
      Play: Stun an enemy creature or ready a friendly creature.
      Play: Your opponent chooses an enemy creature. Destroy it.
      Your opponent must pay you 1A in order to play an artifact.
      You must lose 2A in order to play this creature.
      At the end of your turn, destroy this creature unless you lose 1A.

  - title: a duration
    cues: >-
      until, till, eot, end of turn, this turn, next turn, temporarily, for a turn, for one turn, for the
      turn, rest of, remainder, forever, for good
    advice: >-
      Put "For the remainder of the turn," "Until the end of your next turn," or "During your opponent's next
      turn," before something that stays true.
    examples: |
      Play: For the remainder of the turn, each friendly creature gets +2 power and gains skirmish.
      Play: Choose a creature. Until the start of your next turn, that creature cannot be dealt damage.
      Play: During your opponent's next turn, they cannot play artifacts.
      Play: Until the end of your opponent's next turn, enemy creatures get -2 power.
      Play: For the remainder of the turn, after a friendly creature fights, gain 1A.
      Play: Take control of an enemy artifact until this creature leaves play.
      Play: Enrage an enemy creature. Until the end of your opponent's next turn, it gets -1 power.
      Play: Take control of an enemy creature until it is dealt damage.

  - title: something that happens later
    cues: >-
      next time, the next, later, at end, end of turn, start of your next turn, at the end, afterwards, when
      it dies, if it dies
    advice: >-
      Say when with "At the end of the turn," "At the start of your next turn," or "The next time …,".
    examples: |
      Play: Ready each friendly Beast creature. At the end of the turn, stun those creatures.
      Play: At the start of your next turn, deal 3D to each enemy creature.
      Play: The next time you play an artifact this turn, draw 2 cards.
      Play: The next creature you play this turn enters play ready.
      Play: Choose an enemy creature. For the remainder of the turn, it gains, "Destroyed: Your opponent gains 2A."
      Play: During your opponent's next turn, after they play a creature, stun it.

  - title: a trigger
    cues: >-
      when, whenever, after, any time, every time, each time, once * is, gets stolen
    advice: >-
      Begin with "After", then who does what or what happens to which card, then a comma and an instruction.
    examples: |
      After you play an artifact, draw 2 cards.
      After an enemy creature reaps, its controller loses 1A.
      After another friendly creature is destroyed, give this creature a +1 power counter.
      After your opponent forges a key, archive the top card of your deck.
      After a creature enters play, if it is a Beast creature, ward it.
      After you discard a card from your hand, deal 1D to a creature.
      After your opponent steals æmber, draw a card.
      After this creature is used, exalt it.
      After this creature leaves play, each player draws 2 cards.
      After your opponent draws a card outside of their draw cards step, capture 1A.
      After a friendly creature is healed, draw a card.

  - title: the start and end of a turn
    cues: >-
      start of, beginning of, end of, upkeep, each turn, every turn, ends their turn, draw step, ready step,
      step, phase
    advice: >-
      Say "At the start of your turn," or "At the end of each player's turn,". A step is named in full, as in
      "your ready cards step".
    examples: |
      At the start of your turn, discard the top card of your deck.
      At the end of your opponent's turn, ready this creature and heal 1 damage from it.
      At the end of each player's turn, that player loses 1A.
      At the start of your ready cards step, ward a friendly creature.
      At the end of your turn, if you control exactly 2 token creatures, make a token creature.

  - title: limits
    cues: >-
      once, once per turn, once a turn, only once, first time, the first, more than, no more, max, maximum,
      limit, at most, second, third
    advice: >-
      Say "The first time … each turn," or "Once per turn, after …"; or say that a player "cannot … more than"
      so many.
    examples: |
      The first time you discard a card each turn, gain 1A.
      Once per turn, after a friendly creature is destroyed, make a token creature.
      Your opponent cannot play more than 3 cards each turn.
      After you play your third card in a turn, steal 1A.
      The first creature you play each turn enters play ready.
      After you discard a card, gain 1A. This can happen only once per turn.
      After one or more enemy creatures are destroyed, draw a card.
      Your opponent cannot have more than 8A in their pool.
      Each player cannot control more than 6 creatures.
      Your opponent cannot steal more than 2A each turn.

  - title: doing something in place of an event
    cues: >-
      would, instead of, rather than, in place of, replace, redirect, goes to * instead
    advice: >-
      Say "If … would …, … instead", with a whole instruction before "instead".
    examples: |
      If this creature would be destroyed, fully heal it and exhaust it instead.
      If you would draw a card, you may archive the top card of your deck instead.
      If you would make a token creature, make 2 token creatures instead.
      Any æmber your opponent would gain by reaping is captured by this creature instead.
      Damage dealt to this creature's neighbors is dealt to this creature instead.
      If a friendly token creature would leave play, purge it instead.
      If this creature would be stunned, deal 2D to it instead.
      If your opponent would play an action card, purge it instead.

  - title: bans
    cues: >-
      cannot, can only, only, may not, never, no one can, nobody can, won't, must, immune, unable, prevent,
      playable, is not allowed
    advice: >-
      Name who or what "cannot" do it, and add "while …" or "unless …" for when.
    examples: |
      This creature cannot reap unless you have less æmber than your opponent.
      Friendly artifacts cannot be destroyed.
      This creature cannot be played unless you are haunted.
      Enemy creatures cannot attack this creature's neighbors.
      This creature cannot fight non-Beast creatures.
      Your opponent cannot raise the tide while they have 3A or fewer.
      Your æmber cannot be stolen.
      Your opponent cannot take control of this creature.
      Enemy creatures must fight when used, if able.
      Token creatures cannot be flipped.
      Play: Your opponent cannot take their archives into their hand during their next turn.
      Your opponent cannot use Action abilities.
      This creature cannot be chosen by your opponent's card abilities.

  - title: æmber
    cues: >-
      gold, mana, money, ember, aether, coin $, drain, earn, collect, cash, give * amber, take * amber, bank,
      pool, supply
    advice: >-
      Æmber is gained, lost, stolen, paid or captured, and moved between cards and pools. Write "2A" or "2
      æmber".
    examples: |
      Play: Your opponent gains 2A. Steal 1A.
      Play: Your opponent pays you 2A.
      Play: Lose all your æmber.
      Play: Your opponent loses all but 4A.
      Action: Move 1A from your pool to this artifact.
      Omni: Move all æmber from this artifact to your pool.
      Play: Move all æmber from a friendly creature to an enemy creature.
      Action: Put 1A from the common supply on this artifact.
      Play: Move 2A from a creature to the common supply.
      You may spend æmber on this artifact as if it were in your pool.

  - title: capturing and exalting
    cues: >-
      capture, exalt, hold, hoard
    advice: >-
      A creature "captures" æmber from its opponent, unless the text names another pool.
    examples: |
      Play: A friendly creature captures 3A.
      Play: An enemy creature captures 2A from its own side.
      Play: Each friendly Knight creature captures 1A.
      After your opponent plays an action card, this creature captures 1A.
      After Reap: You may exalt this creature to draw 2 cards.

  - title: keys
    cues: >-
      key, forge, unforge, win, victory
    advice: >-
      Keys "cost" more or less, and are forged "at current cost" or "at no cost".
    examples: |
      Your opponent's keys cost +2A.
      Your keys cost -1A for each friendly artifact.
      Play: Forge a key at +4A current cost.
      Play: Your opponent skips the "forge a key" step during their next turn.
      Play: If your opponent has more forged keys than you, unforge one of their keys.
      Play: Keys cost +4A during your opponent's next turn.
      After you forge a key, move all æmber from this artifact to your pool.
      Your opponent cannot forge keys while they control a token creature.
      Your third key costs -2A.
      Your keys cannot cost more than 7A.

  - title: chains
    cues: >-
      chain, shed
    advice: >-
      Players "gain" and "shed" chains.
    examples: |
      Play: Gain 2 chains.
      Play: Shed 1 chain. Your opponent gains 1 chain.
      Play: If you have more chains than your opponent, draw 2 cards.
      This creature gets +1 power for each chain you have.
      After you shed a chain, gain 1A.

  - title: damage
    cues: >-
      damage, hit, ping, zap, burn, inflict, shoot, blast, hurt, wound, carry over, excess, overkill, trample,
      pierce
    advice: >-
      Say "Deal 2D to" some cards.
    examples: |
      Play: Deal 3D to an enemy creature with 1D splash.
      Play: Deal 5D divided among any number of enemy creatures.
      Play: Deal 2D to each creature, ignoring armor.
      Play: Choose a friendly creature. It deals damage equal to its power to an enemy creature.
      Play: Choose a creature. Deal damage equal to its power to each of its neighbors.
      Play: Deal 1D to an enemy creature for each friendly token creature.
      Play: Move up to 3 damage from a friendly creature to an enemy creature.
      Play: Choose 2 creatures. Deal damage to each of them equal to the other's power.

  - title: preventing and changing damage
    cues: >-
      prevent, immune, protection, no damage, cannot be damaged, less damage, more damage, extra damage,
      double damage, damage is doubled, reduce, shield, indestructible
    advice: >-
      A creature "cannot be dealt damage", perhaps "by" something; or damage dealt to it is "reduced" or
      "increased".
    examples: |
      This creature cannot be dealt damage by token creatures.
      While you have no forged keys, this creature cannot be dealt damage.
      Damage dealt to friendly creatures is reduced by 1.
      Enemy token creatures take double damage.
      This creature deals +3D while attacking a flank creature.
      This creature deals no damage when fighting.
      The first time this creature would be dealt damage each turn, prevent that damage.

  - title: healing
    cues: >-
      heal, restore, cure, repair, mend, regenerate, health, hp, life
    advice: >-
      Say "Heal 2 damage from" some creatures, or "Fully heal" them.
    examples: |
      Play: Heal 4 damage from a friendly creature.
      Play: Fully heal each creature.
      At the end of your turn, heal 2 damage from this creature.

  - title: destroying
    cues: >-
      kill, slay, die, dies, dead, death, sac, sacrifice, blow up, defeat, eliminate, bury, wipe, trash, pop,
      smash, survive
    advice: >-
      Say "destroy" and "is destroyed". To ask about a blow, say "if this damage destroys" it, or "if it is
      not destroyed".
    examples: |
      Play: Destroy a friendly artifact. If you do, make 2 token creatures.
      Play: Deal 3D to a creature. If this damage destroys that creature, draw 2 cards.
      Play: Deal 2D to a friendly creature. If it is not destroyed, gain 2A.
      After an enemy creature is destroyed fighting this creature, gain 1A.
      After a creature with a bounty counter on it is destroyed, gain 2A.
      After this creature is dealt damage and survives, make a token creature.
      Play: Choose an enemy creature. If it is destroyed this turn, gain 2A.
      Destroyed: Deal 2D to the creature that destroyed this creature.

  - title: fights
    cues: >-
      fight, attack, attacker, defender, block, combat, duel, battle, defend
    advice: >-
      Use "Before Fight:" and "After Fight:", and speak of "the creature this creature fights".
    examples: |
      After Fight: Destroy the creature this creature fights.
      Before Fight: Stun each neighbor of the creature this creature fights.
      Play: Ready and fight with a friendly creature against an enemy flank creature.
      This creature gets +3 power while attacking.
      After this creature is attacked, deal 2D to the attacking creature.
      After an enemy creature is destroyed in a fight, steal 1A.
      After a friendly creature fights and survives, draw a card.
      After Fight: If the creature this creature fought is still in play, stun it.
      Enemy creatures must attack this creature if able.

  - title: splash-attack
    cues: >-
      splash, cleave
    advice: >-
      Write the keyword "Splash-attack 2". A creature "gains" it, and its values add up.
    examples: |
      Splash-attack 2.
      Each friendly token creature gains splash-attack 1.
      Play: Choose a friendly creature. For the remainder of the turn, it gains splash-attack 3.
      This creature gains splash-attack X, where X is the number of friendly artifacts.
      This creature gains splash-attack 1 for each forged key you have.
      Friendly creatures cannot be dealt damage by splash-attack.
      After an enemy creature is destroyed by splash-attack damage, gain 1A.
      Play: Ready each friendly creature with splash-attack.
      While this creature is a Giant, it gains splash-attack 2.
      After this creature's splash-attack destroys a creature, make a token creature.
      Splash-attack X, where X is the amount of damage on this creature.
      Damage dealt by splash-attack is increased by 1.
      After an enemy creature is dealt damage by splash-attack, stun it.
      Play: Gain 1A for each point of splash-attack among friendly creatures.

  - title: token creatures
    cues: >-
      token, spawn, summon, generate, copy token
    advice: >-
      Say "Make a token creature", and "token creature" in full. Its stats come from the deck's token card.
    examples: |
      Play: Make 3 token creatures.
      Play: Make a token creature and ready it.
      Play: Your opponent makes a token creature.
      Play: Destroy each friendly token creature. Make a token creature for each creature destroyed this way.
      Friendly token creatures enter play ready.
      After you make a token creature, ward it.
      After your opponent makes a token creature, make a token creature.
      Play: Make a token creature on the left flank.
      Destroyed: Make a token creature in this creature's position.
      Play: Put the top card of your discard pile into play as a token creature.
      Play: Make token creatures until you control 4 creatures.
      Token creatures you make enter play warded.
      Play: Make a token creature. If you are haunted, make 2 token creatures instead.
      The first time you make a token creature each turn, ready it.

  - title: flipping
    cues: >-
      flip, turn * faceup, turn * facedown, turn * over, flip * over, faceup, facedown, transform, unflip,
      morph, other side, underneath
    advice: >-
      "Flip" a token creature "faceup", or another creature "facedown", which makes it a token creature. Ask
      what it is in the next sentence.
    examples: |
      Play: Flip a friendly token creature faceup.
      Play: Flip an enemy non-token creature facedown.
      Action: Flip a token creature faceup. If it is a creature, ready it. Otherwise, gain 2A.
      After Reap: Flip this creature.
      After a creature is flipped, give this creature a +1 power counter.
      After you flip a creature facedown, draw a card.
      Play: Look at the facedown side of an enemy token creature.
      Play: Flip each friendly token creature faceup. Gain 1A for each creature flipped this way that is still in play.
      After a token creature is flipped faceup, ward it.
      If this creature would be destroyed, fully heal it and flip it facedown instead.
      Enemy creatures cannot be flipped facedown.

  - title: control
    cues: >-
      control, exchange, trade, borrow, steal * creature, steal * artifact, take * creature, take * artifact,
      give * creature, give * token, you get, kidnap, your side, home, get it back, give it back, own, gave,
      received
    advice: >-
      Say "take control of", "give control of … to", or "swap control of".
    examples: |
      Play: Take control of an enemy creature with power 3 or lower.
      Play: Give control of a friendly token creature to your opponent.
      Play: Swap control of a friendly creature and an enemy creature.
      Play: Take control of an enemy flank creature until the end of the turn.
      Play: Swap control of a friendly creature and an enemy creature until the end of the turn.
      Play: Gain 1A for each creature you control that you do not own.
      Play: Give control of each enemy creature you own to its owner.
      Play: Return each creature to its owner's control.
      At the start of your turn, if you are haunted, your opponent takes control of this creature.
      After you take control of a creature, ward it.
      You control this creature.
      After control of a creature changes, gain 1A.
      Each creature you control but do not own gets +2 power.
      Play: Swap control of the least powerful friendly creature and the least powerful enemy creature.

  - title: the battleline
    cues: >-
      flank, neighbor, next to, adjacent, beside, between, left, right, center, middle, position, spot, place,
      move, swap, side of, edge, row, line
    advice: >-
      Speak of "flanks", "neighbors" and "the center of your battleline".
    examples: |
      Play: Move a friendly creature to a flank of your battleline.
      Play: Swap 2 friendly creatures.
      Play: Move an enemy creature anywhere in its controller's battleline.
      Play: Stun a creature and each of its neighbors.
      While this creature is in the center of your battleline, it gains skirmish.
      This creature's neighbors gain, "After Reap: Capture 1A."
      Play: Ward each friendly creature that shares a house with one of its neighbors.
      Play: Deal 3D to the creature on your opponent's left flank.
      Each token creature next to this creature gets +2 power.
      Action: Move this creature to the center of your battleline.

  - title: readying and using
    cues: >-
      tap, untap, unexhaust, refresh, ready, exhaust, use, activate, vigilance, haste, freeze, frozen
    advice: >-
      Creatures are "readied", "exhausted" and "used"; you "reap with" or "fight with" them.
    examples: |
      Play: Ready and use a friendly creature.
      Play: Ready and reap with up to 2 friendly creatures, one at a time.
      Play: Exhaust up to 3 enemy creatures.
      Play: Choose an enemy creature. It does not ready during your opponent's next turn.
      Play: Choose an enemy creature. It cannot ready until the end of your opponent's next turn.
      Action: Use an enemy artifact as if it were yours.
      Play: For the remainder of the turn, you may fight with friendly Beast creatures.
      This creature does not exhaust when it fights.

  - title: entering play
    cues: >-
      come in, come into, enter, arrive, put into play, straight into, for free, cheat, revive, resurrect,
      reanimate, replay, cast, recur
    advice: >-
      Cards "enter play ready" or "stunned". You "play" a card from a pile, or "put" it "into play".
    examples: |
      This creature enters play stunned.
      Friendly artifacts enter play ready.
      Friendly Beast creatures enter play ready and warded.
      This creature enters play with 2 +1 power counters.
      Play: Put a creature from your discard pile into play stunned.
      Play: Play an action card from your discard pile. Purge it.
      Play: Play the top card of your deck.
      This creature enters play under your opponent's control.
      This creature enters play on your left flank.

  - title: stun, ward and enrage
    cues: >-
      stun, ward, enrage, daze, paralyze, rage, angry, cleanse
    advice: >-
      These are verbs of their own, and are undone with "unstun" or "remove".
    examples: |
      Play: Stun and enrage an enemy creature.
      Play: Unstun each friendly creature.
      Play: Remove each ward from each creature.
      Play: Remove a ward from a creature. If you do, ward a friendly creature.
      After an enemy creature is stunned, deal 2D to it.
      Play: Remove the enrage counter from a creature.

  - title: power and armor
    cues: >-
      power, armor, strength, toughness, attack power, stats, buff, debuff, shrink, grow, boost, pump, + #, -
      #
    advice: >-
      A creature "gets +2 power" while something lasts. For good, give it "+1 power counters".
    examples: |
      This creature gets -1 power for each card in your hand.
      Play: Give a friendly creature three +1 power counters.
      Play: For the remainder of the turn, an enemy creature gets -3 power.
      This creature's power is equal to the total power of friendly token creatures.
      Each other friendly Soldier creature gets +2 power while this creature is damaged.
      Play: For the remainder of the turn, each enemy creature loses all of its armor.
      Play: Give an enemy creature two -1 power counters.
      Play: Give a friendly creature a +1 armor counter.
      Play: Double a friendly creature's power for the remainder of the turn.

  - title: counters
    cues: >-
      counter, marker, charge, mark
    advice: >-
      The word before "counter" names its kind, which may be your own. Name it each time.
    examples: |
      Action: Put a steam counter on this artifact.
      Omni: Remove a steam counter from this artifact. If you do, draw 2 cards.
      At the start of your turn, if there are 4 or more steam counters on this artifact, remove each steam counter from it and gain 3A.
      Play: Put a bounty counter on an enemy creature. Stun each creature with a bounty counter on it.
      Your keys cost -1A for every 2 steam counters on this artifact.
      Play: Move each +1 power counter from a creature to another creature.
      Play: Your opponent gains a dread counter.

  - title: keywords and abilities
    cues: >-
      keyword, ability, abilities, text box, blank, silence, grant, flying, first strike, deathtouch,
      lifelink, hexproof, stealth, guard, copy, clone, trigger, resolve
    advice: >-
      Cards "gain" and "lose" keywords and quoted abilities. A set can define its own under `keywords` in its
      card file.
    examples: |
      Each friendly Thief creature gains elusive and, "After Reap: Steal 1A."
      While you are haunted, this creature gains elusive.
      Enemy creatures lose all their keywords.
      Play: Until the start of your next turn, an enemy creature's text box is considered blank.
      Enemy creatures lose their after reap abilities.
      Play: Resolve the destroyed ability of a friendly creature.
      Play: Resolve the play effect of another friendly creature as if you had just played it.
      This creature enters play as a copy of another friendly creature.
      Play: Resolve the bonus icons of a friendly creature.

  - title: houses and traits
    cues: >-
      house, trait, faction, tribe, type, color, name a, off house, any turn, whatever house, no matter,
      regardless
    advice: >-
      "Choose a house" or "a trait", and then speak of cards "of the chosen house", or that "share" one.
    examples: |
      Play: Choose a house. Deal 1D to each creature that is not of the chosen house.
      Play: Choose a trait. Stun each creature with the chosen trait.
      Play: Choose a friendly creature. Ready each creature that shares a trait with it.
      You may play one non-Logos card each turn.
      This creature may be used as if it belonged to the active house.
      Play: Choose a house. Your opponent cannot choose that house as their active house on their next turn.
      Play: Choose a house. Your opponent must choose that house as their active house on their next turn.
      Each friendly creature gains the Beast trait.
      This creature gains the traits of each of its neighbors.
      Play: For the remainder of the turn, each friendly creature belongs to house Mars.
      Your opponent cannot choose the same house two turns in a row.

  - title: a pile
    cues: >-
      graveyard, library, draw pile, discard $, from discard, from hand, from deck, to hand, in hand,
      battlefield, field, bin, zone, theirs
    advice: >-
      Name the pile and its owner: "your hand", "their deck", "your opponent's discard pile", "its owner's
      archives".
    examples: |
      Play: Return a creature from your discard pile to your hand.
      Play: Purge a card from your opponent's discard pile.
      Play: Archive a card from your hand or discard pile.
      Play: Shuffle any number of artifacts from your discard pile into your deck.
      Play: Shuffle the bottom 4 cards of your discard pile into your deck.
      Play: Put a card from your hand on the bottom of your deck.

  - title: drawing and discarding
    cues: >-
      draw, discard, loot, cycle, hand size, refill, redraw, toss, ditch, at random, random
    advice: >-
      Say "Draw 2 cards" and "discard a card", with "random" where nobody chooses.
    examples: |
      Play: Draw 3 cards, then discard 2 cards.
      Play: Your opponent discards 2 random cards from their hand.
      Play: Discard your hand. Draw a card for each card discarded this way.
      Play: Each player draws cards until they have 5 cards in their hand.
      During your "draw cards" step, refill your hand to 2 additional cards.
      Play: Your opponent chooses a card from their hand and discards it.

  - title: discarding from a deck
    cues: >-
      mill, dig, top of, top card, bottom card, top #, until you hit, until you find, until you reveal, until
      they reveal
    advice: >-
      Say "discard the top 2 cards of" a deck, or "discard cards from the top of" it "until …".
    examples: |
      Play: Your opponent discards the top 3 cards of their deck.
      Play: Discard the top card of each player's deck. Gain 1A for each creature discarded this way.
      Play: Discard cards from the top of your deck until you discard an artifact. Put that artifact into your hand.
      Play: Discard the top card of your deck. If it is a Geistoid card, gain 2A.

  - title: looking and searching
    cues: >-
      look, peek, scry, show, reveal, search, tutor, find, fetch, dig through, see, reorder, rearrange
    advice: >-
      "Look at", "reveal" or "search … for" cards, and then say where they go.
    examples: |
      Play: Look at the top 3 cards of your deck and put them back in any order.
      Play: Look at the top card of your opponent's deck. You may discard it.
      Play: Search your deck for an artifact, reveal it, and put it into your hand. Shuffle your deck.
      Play: Search your deck for a card and archive it.
      Play: Look at your opponent's hand and discard a creature from it.
      Play: Reveal a random card from your opponent's hand. If it is an action card, steal 1A.
      Play: Reveal the top card of each player's deck. If they share a card type, gain 2A.
      After your opponent searches their deck, gain 1A.

  - title: returning, archiving and purging
    cues: >-
      bounce, return, back to, exile, banish, remove * from the game, purge, archive, stash, hide, under,
      tuck, set aside, shuffle
    advice: >-
      "Return" cards "to their owner's hand", "shuffle" them "into their owner's deck", "archive" or "purge"
      them.
    examples: |
      Play: Return 2 enemy creatures to their owners' hands.
      After Reap: You may return this creature to its owner's hand.
      Play: Shuffle an enemy artifact into its owner's deck.
      Play: Put an enemy creature on top of its owner's deck.
      Play: Purge an enemy creature with power 6 or higher. Purge this card.
      Play: Your opponent archives a random card from their hand.
      Play: Purge each card in each player's archives.
      Action: Put a card from your hand facedown under this artifact.
      After you forge a key, play a card from under this artifact.

  - title: upgrades
    cues: >-
      upgrade, attach, equip, equipment, aura, enchantment, attachment
    advice: >-
      An upgrade says what "this creature" gets and gains. Its labelled abilities go in quotes.
    examples: |
      This creature gets +3 power and gains taunt.
      This creature gains, "After Fight: Deal 1D to this creature."
      Play: Ready this creature.
      If this creature would be destroyed, fully heal it and destroy this upgrade instead.
      Play: Destroy each upgrade attached to an enemy creature.
      Play: Attach a friendly upgrade to another creature.
      Play: Destroy an upgrade. Deal 2D to the creature it was attached to.

  - title: repeating
    cues: >-
      repeat, again, twice, once more, do it, do this, do both
    advice: >-
      Say "Repeat the preceding effect", or write the instruction out again.
    examples: |
      Play: Deal 2D to a creature. You may exalt a friendly creature to repeat the preceding effect.
      Play: Steal 1A. If your opponent has more æmber than you, steal 1A.
      Play: Deal 3D to a creature. If this damage destroys that creature, repeat this effect.
      Play: Exalt an enemy creature 3 times.

  - title: the tide, and being haunted
    cues: >-
      tide, haunted, overwhelmed
    advice: >-
      Ask whether "the tide is high" or "low", or whether a player "is haunted" or "overwhelmed".
    examples: |
      Play: If the tide is low, raise the tide. Otherwise, gain 2A.
      After your opponent raises the tide, steal 1A.
      While you are overwhelmed, each other friendly creature gains hazardous 2.
      Play: If the tide is low for your opponent, they discard a random card from their hand.
      After you become haunted, draw 2 cards.

  - title: coins and dice
    cues: >-
      roll * die, coin, heads, tails, a die, dice, roll, d6, d 6, toss, chance, luck, reroll
    advice: >-
      "Flip a coin" or "Roll a die", and say what follows in sentences of their own.
    examples: |
      Play: Flip a coin. If it lands on heads, gain 2A. Otherwise, lose 1A.
      Play: Flip 3 coins. Draw a card for each heads.
      Play: Roll a die. Deal damage to a creature equal to the result.
      Play: Roll a die. If the result is 4 or higher, steal 2A.
      After Reap: Roll a die. If the result is greater than this creature's power, gain 2A.

  - title: turns and steps
    cues: >-
      skip, extra turn, another turn, end your turn, end the turn, pass
    advice: >-
      Players "skip" a step by its full name, "end" their turn, or "take another turn".
    examples: |
      Play: Your opponent skips their "draw cards" step during their next turn.
      Play: Draw 5 cards. End your turn.
      Play: Take another turn after this one. Gain 6 chains.
