format: keyforge-rules/scenarios
version: 2
library: [cards.yaml]
scenarios:
  - name: Attaching an upgrade to its present host does nothing
    rules: [PLAY-3]
    cards:
      - {name: Burr, type: upgrade, text: 'This creature gains, "After Reap: Attach Burr to a creature."'}
      - {name: Tailor, type: artifact, text: "After an upgrade is attached to a creature, gain 1A."}
    A: {battleline: [{card: Oaf, upgrades: [Burr]}, Cub], artifacts: [Tailor]}
    moves:
      - {reap: Oaf, choose: [Oaf], expect: {A: {amber: 1}, no events: [attach]}}
      - resolve Ready each creature.
      - {reap: Oaf, choose: [Cub], expect: {A: {amber: 3}}}

  - name: An upgrade is its player's, and the text that it grants is the host's
    rules: [PLAY-3, TEXT-6]
    cards: [{name: Leech, type: upgrade, text: 'This creature gains, "Destroyed: Gain 2A."'}]
    A: {hand: [Leech]}
    B: {battleline: [Cub]}
    moves: [{play: Leech, expect: {Leech: {controller: A}}}, resolve Destroy a creature.]
    expect: {A: {amber: 0}, B: {amber: 2}}

  - name: An upgrade that granted text puts in "your" battleline joins its host's
    rules: [TEXT-6]
    cards:
      - name: Cocoon
        power: 2
        text: |
          Cocoon may be played as an upgrade instead of a creature, with the text: "This creature gains, 'Destroyed: Put Cocoon on the left flank of your battleline as a creature.'"
    A: {hand: [Cocoon]}
    B: {battleline: [Cub]}
    moves: [attach Cocoon, resolve Destroy an enemy creature.]
    expect: {A: {battleline: []}, B: {battleline: [Cocoon]}}

  - name: The host's name in an upgrade's text is the host alone
    rules: [TEXT-6]
    cards: [{name: Badge, type: upgrade, text: 'This creature gains, "After Reap: Ward Oaf."'}]
    A: {battleline: [{card: Oaf, as: host, upgrades: [Badge]}, {card: Oaf, as: twin}]}
    moves: [reap host]
    expect: {host: {warded: true}, twin: {warded: false}}

  - name: An effect that an upgrade set up as it was played stays on that host
    rules: [LAST-1]
    cards: [{name: Brand, type: upgrade, text: "Play: For the remainder of the turn, this creature gets +2 power."}]
    A: {hand: [Brand], battleline: [Oaf, Cub]}
    moves: [{play: Brand, choose: [Oaf]}, {resolve: Attach an upgrade to a creature., choose: [Cub]}]
    expect: {Oaf: {power: 5}, Cub: {power: 2, upgrades: [Brand]}}

  - name: '"Your" creatures are those that you play, though treachery hands them over'
    rules: [PLAY-5]
    cards:
      - {name: Reveille, type: artifact, text: "Your creatures enter play ready."}
      - {name: Turncoat, power: 2, text: Treachery.}
    A: {hand: [Turncoat], artifacts: [Reveille]}
    moves: [play Turncoat]
    expect: {Turncoat: {controller: B, exhausted: false}}

  - name: Nor are they the other player's
    rules: [PLAY-5]
    cards:
      - {name: Reveille, type: artifact, text: "Your creatures enter play ready."}
      - {name: Turncoat, power: 2, text: Treachery.}
    A: {hand: [Turncoat]}
    B: {artifacts: [Reveille]}
    moves: [play Turncoat]
    expect: {Turncoat: {controller: B, exhausted: true}}

  - name: Entering ready is not readying
    rules: [PLAY-5]
    cards:
      - {name: Early Bird, power: 1, text: "Early Bird enters play ready."}
      - {name: Bell, type: artifact, text: "After a creature is readied, gain 1A."}
    A: {hand: [Early Bird], artifacts: [Bell]}
    moves: [play Early Bird]
    expect: {A: {amber: 0}, Early Bird: {exhausted: false}}

  - name: Deploy, alpha and omega work when they are granted on entry
    rules: [PLAY-5]
    cards: [{name: Drill Yard, type: artifact, text: "Each friendly creature gains deploy, alpha, and omega."}]
    A: {hand: [Cub, Dud], battleline: [Oaf, Lout], artifacts: [Drill Yard]}
    moves: [{play: Cub, choose: [right of Oaf]}]
    expect: {A: {battleline: [Oaf, Cub, Lout]}, active: B}

  - name: A house icon gives its house in every zone, and does not resolve
    rules: [ICON-3]
    A: {hand: [{card: Sage, icons: [brobnar]}], discard: [{card: Memo, icons: [brobnar]}]}
    house: Brobnar
    moves: [play Sage, resolve Return a Brobnar card from your discard pile to your hand.]
    expect: {Sage: {houses: [Brobnar, Logos]}, A: {hand: [Memo]}, no events: [resolve icon]}

  - name: Either house of a card will do where its house must be chosen
    rules: [ICON-3]
    A: {hand: [Dud]}
    B: {houses: [Brobnar, Logos, Dis], deck: [{card: Sage, icons: [brobnar]}]}
    house: Brobnar
    moves:
      - resolve: >-
          Discard the top card of your opponent's deck. Your opponent must choose the discarded card's house as
          their active house on their next turn.
      - end turn
    expect: {options: [Brobnar, Logos]}

  - name: Icons resolved as if played meet an effect on the next card played, and use it up
    rules: [ICON-6]
    cards:
      - {name: Echo, type: action, text: "Play: The next time you play a card this turn, resolve each of its bonus icons an additional time."}
      - &coin {name: Coin, type: action, amber: 1}
    A: {hand: [Echo, Coin], discard: [Coin]}
    moves:
      - play Echo
      - resolve: Choose a card in your discard pile. Resolve its bonus icons as if you had played it.
        choose: [Coin#2]
        expect: {A: {amber: 2}}
      - play Coin#1
    expect: {A: {amber: 3}}

  - name: A ban on the icons of played cards holds for them
    rules: [ICON-6]
    cards: [*coin, {name: Damper, type: artifact, text: "Your opponent cannot resolve bonus icons on cards they play."}]
    A: {discard: [Coin]}
    B: {artifacts: [Damper]}
    moves: [resolve Choose a card in your discard pile. Resolve its bonus icons as if you had played it.]
    expect: {A: {amber: 0}}

  - name: A former token comes back as its printed card, if that is a creature
    rules: [TOKEN-13]
    A: {token: Pawn, battleline: [{card: Pawn, hidden: Oaf}, {card: Pawn, hidden: Urn}, {card: Pawn, hidden: Dud}]}
    moves: [resolve Destroy each friendly creature. Put each creature destroyed this way into play.]
    expect: {A: {battleline: [Oaf], artifacts: [], discard: [Urn, Dud]}}

  - name: Nor does "it" bring back a former token that is no creature
    rules: [TOKEN-13]
    A: {token: Pawn, battleline: [{card: Pawn, hidden: Urn}]}
    moves: [resolve Destroy a friendly creature. Put it into play.]
    expect: {A: {artifacts: [], discard: [Urn]}}

  - name: Two halves that are searched for may be of different creatures
    rules: [GIANT-1]
    cards:
      - {name: Titan, power: 9, half: bottom}
      - {name: Kraken, power: 9, half: top}
    A: {discard: [Titan, kraken2]}
    seed: 0
    moves: [{resolve: "Search your discard pile for two halves of a gigantic creature, and archive them.", choose: [Titan, kraken2]}]
    expect: {A: {archives: 2}}

  - name: Taking on power, armor and keywords takes the base values
    rules: [COPY-3]
    cards:
      - &husk {name: Husk, power: 1, text: "Play: Purge another creature. Until Husk leaves play, it has power equal to the purged creature's power, and gains that creature's armor and keywords."}
      - {name: Mail, type: upgrade, text: "This creature gets +1 armor and gains taunt."}
    A: {hand: [Husk]}
    B: {battleline: [{card: Crab, counters: {power: 2}, upgrades: [Mail]}]}
    moves: [play Husk]
    expect: {Husk: {power: 5, armor: 2, keywords: []}}

  - name: A copy gives its own printed power
    rules: [COPY-3]
    cards: [*husk, {name: Mime, power: 0, text: "Mime enters play as a copy of another creature."}]
    A: {hand: [Mime, Husk], battleline: [Hulk]}
    moves: [play Mime, {play: Husk, choose: [Mime]}]
    expect: {A: {battleline: [Hulk], discard: [Husk]}}

  - name: An artifact that was made a creature gives the power that it was given
    rules: [COPY-3, TYPE-2]
    cards: [*husk, {name: Golem, type: artifact, text: "Action: Move Golem to a flank of your battleline as a creature with 4 power."}]
    A: {hand: [Husk], artifacts: [Golem]}
    moves: [action Golem, resolve Give a creature a +1 power counter., play Husk]
    expect: {Husk: {power: 4}}
