# Cards that have moved, changed or left since the words first spoke of them.
format: keyforge-rules/scenarios
version: 1
library: [../rules/cards.yaml]
cards:
  - {name: Coin, house: Logos, type: action, amber: 2}
  - {name: Stander, house: Brobnar, power: 3, text: "After Reap: Return a friendly creature to your hand. Move Stander where it was."}
scenarios:
  # A token that has left play is the printed card
  - name: The bonus icons of a destroyed token are those of the hidden card
    A: {token: Pawn, deck: [Coin]}
    moves:
      - resolve Make a token creature.
      - resolve Destroy a friendly token creature. Gain 1A for each bonus icon on it.
    expect: {A: {amber: 2}}
  - name: Its type is looked up in whichever pile it went to
    A: {token: Pawn, deck: [Dud]}
    moves:
      - resolve Make a token creature.
      - resolve Return a friendly token creature to your hand. If it is an action, gain 1A.
    expect: {A: {amber: 1}}
  - name: A token that is flipped is of the type now shown
    A: {token: Pawn, deck: [Dud]}
    moves:
      - resolve Make a token creature.
      - resolve Flip a friendly token creature. If it is an action, gain 1A.
    expect: {A: {amber: 1}}

  # A card that is said to have been destroyed is in a discard pile
  - name: A creature destroyed this turn is returned from there, and an older one is not
    A: {battleline: [Oaf], discard: [Lout]}
    moves:
      - resolve Destroy a friendly creature.
      - resolve Return each friendly creature that was destroyed this turn to your hand.
    expect: {A: {hand: [Oaf], discard: [Lout]}}
  - name: A foe that was destroyed is purged from there
    cards: [{name: Ghoul, house: Brobnar, power: 6, text: "After Fight: If the attacked creature was destroyed, purge it."}]
    A: {battleline: [Ghoul]}
    B: {battleline: [Oaf]}
    moves: [fight Ghoul]
    expect: {B: {purged: [Oaf]}}
  - name: A creature that comes back as a token does so once it has left
    cards: [{name: Moth, house: Brobnar, power: 2, text: "Destroyed: Put Moth into play as a token creature."}]
    A: {token: Pawn, battleline: [Moth]}
    moves: [resolve Destroy a friendly creature.]
    expect: {A: {battleline: [Pawn], discard: 0}}
  - name: A warded survivor is no additional creature
    B: {battleline: [{card: Oaf, warded: true}]}
    moves: [resolve Destroy a creature. Destroy an additional creature.]
    expect: {B: {battleline: [Oaf]}}

  # History
  - name: A creature that reaped twice is one creature that reaped
    A: {battleline: [Oaf]}
    moves:
      - reap Oaf
      - resolve Ready and reap with a friendly creature.
      - resolve Gain 3A for each creature that reaped this turn.
    expect: {A: {amber: 5}}
  - name: A creature that reaped was on the side that it had then
    cards: [{name: Idol, type: artifact, house: Brobnar, text: "Action: If a friendly creature has reaped this turn, gain 3A."}]
    A: {battleline: [Oaf], artifacts: [Idol]}
    moves: [reap Oaf, resolve Give control of a friendly creature to your opponent., action Idol]
    expect: {A: {amber: 4}}
  - name: A token that entered play was one, though it has been flipped since
    cards: [{name: Idol, type: artifact, house: Brobnar, text: "Action: Gain 1A for each token creature that entered play this turn."}]
    A: {token: Pawn, deck: [Oaf], artifacts: [Idol]}
    moves: [resolve Make a token creature., resolve Flip a friendly creature., action Idol]
    expect: {A: {amber: 1}}
  - name: A creature and an artifact must both have been played
    A: {hand: [Oaf, Urn]}
    moves:
      - play Oaf
      - resolve If you have played a creature and an artifact this turn, gain 1A.
      - play Urn
      - resolve If you have played a creature and an artifact this turn, gain 2A.
    expect: {A: {amber: 2}}
  - name: A key that has just been forged is the one unforged
    A: {amber: 0}
    moves: [resolve Forge a key at no cost. Unforge that key.]
    expect: {A: {keys: 0}}

  # Who does it, and to whose cards
  - name: You purge an enemy creature, though it is not your card
    cards: [{name: Idol, type: artifact, text: "After you purge an enemy creature, gain 1A."}]
    A: {artifacts: [Idol]}
    B: {battleline: [Oaf]}
    moves: [resolve Purge an enemy creature.]
    expect: {A: {amber: 1}}
  - name: A creature that can only reap is not thereby of the active house
    cards: [{name: Monk, house: Logos, power: 3, text: Monk can only reap.}]
    A: {battleline: [Oaf, Monk]}
    house: Brobnar
    moves: [{reap: Monk, illegal: true}]
  - name: An enemy creature that can only reap cannot fight
    cards: [{name: Idol, type: artifact, text: Enemy creatures can only reap.}]
    A: {battleline: [Oaf]}
    B: {artifacts: [Idol], battleline: [Mite]}
    moves: [{fight: Oaf, illegal: true}, reap Oaf]
    expect: {A: {amber: 1}}

  # Loops
  - name: Creatures are destroyed until the number is reached from above
    B: {battleline: [Oaf, Oaf, Oaf, Oaf]}
    moves: [resolve Destroy enemy creatures until your opponent controls 2 creatures.]
    expect: {B: {battleline: 2}}
  - name: A card that is discarded twice is two cards
    A: {deck: [Oaf, Lout, Hulk]}
    moves: [resolve Discard the top card of your deck twice.]
    expect: {A: {discard: 2}}
  - name: An additional card does not call for one more
    cards: [{name: Idol, type: artifact, text: "After you draw a card, draw an additional card."}]
    A: {artifacts: [Idol], deck: [Oaf, Oaf, Oaf, Oaf]}
    moves: [resolve Draw a card.]
    expect: {A: {hand: 2}}
  - name: What a creature gains for a fight, it has in that fight
    cards: [{name: Fox, house: Brobnar, power: 2, text: "When Fox fights, it gains skirmish for that fight."}]
    A: {battleline: [Fox]}
    B: {battleline: [Wall]}
    moves: [fight Fox]
    expect: {Fox: {damage: 0}, Wall: {damage: 2}}
  - name: A card that is drawn from the bottom of the deck is drawn
    cards: [{name: Idol, type: artifact, text: "After you draw a card, gain 1A."}]
    A: {artifacts: [Idol], deck: [Oaf, Lout, Hulk]}
    moves: [resolve Draw the bottom card of your deck.]
    expect: {A: {hand: [Hulk], amber: 1}}
  - name: The creature that attacks and destroys is one creature
    cards: [{name: Idol, type: artifact, text: "After a friendly creature attacks and destroys an enemy creature, gain 1A."}]
    A: {artifacts: [Idol], battleline: [Hulk, Oaf]}
    B: {battleline: [Lout]}
    moves: [fight Hulk]
    expect: {A: {amber: 1}}
  - name: Each player has their own first card of the turn
    cards: [{name: Idol, type: artifact, text: "After a player draws their first card each turn, they gain 1A."}]
    A: {artifacts: [Idol], deck: [Oaf, Oaf]}
    B: {deck: [Oaf, Oaf]}
    moves: [resolve Each player draws 2 cards.]
    expect: {A: {amber: 1}, B: {amber: 1}}
  - name: Cards are drawn until the deck is empty
    A: {deck: [Oaf, Oaf, Oaf]}
    moves: [resolve Draw cards until your deck is empty.]
    expect: {A: {hand: 3}}

  # Before and after a flip, and both players at once
  - name: What a creature was is what it was before it was flipped
    cards: [{name: Martian, house: Mars, power: 3}]
    B: {token: Pawn, battleline: [Martian]}
    moves: ["resolve Flip an enemy creature facedown. If it was a Mars creature, gain 1A."]
    expect: {A: {amber: 1}}
  - name: The creatures flipped this way are described by the faces that they had
    cards: [{name: Martian, house: Mars, power: 3}]
    B: {token: Pawn, battleline: [Martian, Oaf]}
    moves: [resolve Flip each enemy creature facedown. Gain 1A for each Mars creature flipped this way.]
    expect: {A: {amber: 1}}
  - name: The second player does not take back what the first has taken
    A: {battleline: [Oaf]}
    B: {battleline: [Hulk]}
    moves: [resolve Each player takes control of their opponent's most powerful creature.]
    expect: {A: {battleline: [Hulk]}, B: {battleline: [Oaf]}}
  - name: To draw one of the cards shown is to choose it
    A: {deck: [Oaf, Lout, Hulk]}
    moves: [{resolve: Reveal the top 3 cards of your deck. Draw one., choose: [Lout]}]
    expect: {A: {hand: [Lout]}}
  - name: Both players are measured before either gains
    A: {amber: 1}
    B: {amber: 3}
    moves: [resolve Each player gains A equal to their opponent's A.]
    expect: {A: {amber: 4}, B: {amber: 4}}
  - name: Both players are compared before either loses
    A: {amber: 5}
    B: {amber: 4}
    moves: [resolve Each player loses 3A if they have more A than their opponent.]
    expect: {A: {amber: 2}, B: {amber: 4}}
  - name: What a creature had is what it had before a lasting change
    cards: [{name: Martian, house: Mars, power: 3}]
    B: {battleline: [Martian]}
    moves: ["resolve An enemy creature belongs to house Dis this turn. If it was a Mars creature, gain 1A."]
    expect: {A: {amber: 1}}
  - name: A card is followed into the hand that the text names
    A: {battleline: [Oaf]}
    moves: [resolve Return a friendly creature to its owner's hand. Discard it.]
    expect: {A: {hand: 0, discard: [Oaf]}}
  - name: One creature is not both
    A: {battleline: [Oaf]}
    moves: ["resolve Deal 9D to a friendly creature and an enemy creature. If both are destroyed, gain 2A."]
    expect: {A: {amber: 0, battleline: 0}}
  - name: Two creatures that are destroyed are both
    A: {battleline: [Oaf]}
    B: {battleline: [Lout]}
    moves: ["resolve Deal 9D to a friendly creature and an enemy creature. If both are destroyed, gain 2A."]
    expect: {A: {amber: 2}}
  - name: A search that fails is asked about after the shuffle
    A: {deck: [Oaf]}
    moves: ["resolve Search your deck for a Robot and put it into your hand. Shuffle your deck. If you do not find one, gain 1A."]
    expect: {A: {amber: 1}}
  - name: A search that succeeds is asked about after a verb that fails
    cards: [{name: Tin Oaf, house: Logos, power: 3, traits: [robot]}]
    A: {deck: [Tin Oaf]}
    moves: [{resolve: "Search your deck for a Robot and archive it. Steal 1A. If you find one, gain 2A.", choose: [Tin Oaf]}]
    expect: {A: {amber: 2}}
  - name: A creature that cannot be moved is not swapped
    cards: [{name: Post, house: Logos, power: 3, text: Post cannot be moved.}]
    A: {battleline: [Post, Oaf]}
    moves: [resolve Swap 2 friendly creatures.]
    expect: {A: {battleline: [Post, Oaf]}}
  - name: Damage that is done again lands by itself
    A: {battleline: [Oaf]}
    moves: [resolve Ward each creature., resolve Deal 9D to each creature. Do that again.]
    expect: {A: {battleline: 0}}
  - name: Tokens are made until the deck is empty
    A: {token: Pawn, deck: [Coin, Coin, Coin]}
    moves: [resolve Make token creatures until your deck is empty.]
    expect: {A: {battleline: 3, deck: 0}}
  - name: A card moves to where the other one was, and not to its own place
    A: {battleline: [Oaf, Lout, Oaf, Stander]}
    moves: [{reap: Stander, choose: [Lout]}]
    expect: {A: {battleline: [Oaf, Stander, Oaf]}}
