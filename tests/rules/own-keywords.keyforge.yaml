format: keyforge-rules/scenarios
version: 1
keywords:
  - {name: Echo, text: "After Reap: Draw X cards."}
  - {name: Bulk, text: This creature gets +X power.}
  - {name: Last Gasp, text: "Destroyed: Gain XA."}
  - {name: Pack Hunter, text: This creature gets +1 power for each other friendly creature with pack hunter.}
  - {name: Veteran, text: Taunt. Echo X.}
  - {name: Hasty, text: Alpha. This creature enters play ready.}
  - {name: Mill, text: "Play: Your opponent discards the top X cards of their deck."}
  - {name: Vengeful, text: "After a friendly creature is destroyed, choose an enemy creature. Deal XD to it."}
labels:
  - {name: Encore, trigger: After you play an action card}
  - {name: Dusk, trigger: "At the end of your turn,"}
  - {name: Welcome, trigger: After another creature enters play}
cards:
  - {name: Bat, power: 2, text: Echo 2.}
  - {name: Oaf, power: 3}
  - {name: Errand, type: action, text: "Play: Gain 1A."}
  - {name: Cull, type: action, text: "Play: Destroy each friendly Imp creature."}
  - {name: Cave, type: artifact, text: Each friendly creature gains echo 1.}
scenarios:
  - name: A keyword stands for its text, with its value for X
    A: {battleline: [Bat]}
    moves: [reap Bat]
    expect: {A: {hand: 2, amber: 1}, Bat: {keywords: [echo 2]}}
  - name: Its values add up, into one ability
    A: {battleline: [Bat, Oaf], artifacts: [Cave]}
    moves: [reap Bat, reap Oaf]
    expect: {A: {hand: 4}, Bat: {keywords: [echo 3]}, Oaf: {keywords: [echo 1]}}
  - name: It can be gained for a while
    cards: [{name: Shout, type: action, text: "Play: A friendly creature gains echo 3 this turn."}]
    A: {battleline: [Oaf], hand: [Shout]}
    moves: [play Shout, reap Oaf, {expect: {A: {hand: 3}}}, end turn]
    expect: {Oaf: {keywords: []}}
  - name: It can be lost
    cards: [{name: Hush, type: artifact, text: Each creature loses echo.}]
    A: {battleline: [Bat], artifacts: [Cave, Hush]}
    moves: [reap Bat]
    expect: {A: {hand: 0}, Bat: {keywords: []}}
  - name: It is lost with all keywords
    cards: [{name: Hush, type: artifact, text: Each creature loses all keywords.}]
    A: {battleline: [Bat], artifacts: [Hush]}
    moves: [reap Bat]
    expect: {A: {hand: 0}}
  - name: It can be asked for
    cards: [{name: Net, type: action, text: "Play: Stun each creature with echo. Exalt each creature without echo."}]
    A: {battleline: [Bat, Oaf], hand: [Net]}
    moves: [play Net]
    expect: {Bat: {stunned: true, amber: 0}, Oaf: {stunned: false, amber: 1}}
  - name: Its value can be worked out
    cards: [{name: Hog, power: 1, text: "Hog gains bulk X, where X is the number of friendly artifacts. Bulk 2."}]
    A: {battleline: [Hog], artifacts: [Cave]}
    expect: {Hog: {power: 4}}
  - name: It comes with a text box, and with a creature's keywords
    cards:
      - {name: Ape, power: 1, text: Ape gains the text box of each of its neighbors.}
      - {name: Mynah, power: 1, text: Mynah gains the keywords of each of its neighbors.}
    A: {battleline: [Ape, Bat, Mynah]}
    moves: [reap Ape, reap Mynah]
    expect: {A: {hand: 4}}
  - name: A Destroyed ability has the value that the card had
    cards: [{name: Wisp, power: 1, traits: [Imp], text: Last Gasp 2. Last Gasp 1.}]
    A: {battleline: [Wisp], hand: [Cull]}
    moves: [play Cull]
    expect: {A: {amber: 3}}
  - name: A keyword may ask for itself
    cards: [{name: Jackal, power: 1, text: Pack Hunter.}, {name: Dingo, power: 2, text: Pack hunter. Pack hunter.}]
    A: {battleline: [Jackal, Dingo, Oaf]}
    expect: {Jackal: {power: 2}, Dingo: {power: 3}}
  - name: A keyword may give others
    cards: [{name: Sarge, power: 1, text: Veteran 2. Echo 1.}]
    A: {battleline: [Sarge]}
    moves: [reap Sarge]
    expect: {A: {hand: 3}, Sarge: {keywords: [echo 3, taunt, veteran 2]}}
  - name: It works as the card is played
    cards: [{name: Hare, power: 1, text: Hasty.}, {name: Stoat, power: 1, text: Hasty.}]
    A: {hand: [Hare, Stoat]}
    moves: [play Hare, {play: Stoat, illegal: true}]
    expect: {Hare: {exhausted: false}}
  - name: An action can have one, under another game's word
    cards: [{name: Grind, type: action, text: Mill 3.}]
    A: {hand: [Grind]}
    moves: [play Grind]
    expect: {B: {discard: 3}}
  - name: Its text may choose and refer back
    cards: [{name: Kin, power: 1, text: Vengeful 2.}, {name: Wisp, power: 1, traits: [Imp]}]
    A: {battleline: [Kin, Wisp], hand: [Cull]}
    B: {battleline: [Oaf]}
    moves: [play Cull]
    expect: {Oaf: {damage: 2}}
  - name: A label is a triggered ability
    cards: [{name: Bard, power: 1, text: "Encore: Gain 2A. Draw a card. Dusk: Exalt Bard."}]
    A: {battleline: [Bard], hand: [Errand]}
    moves: [play Errand, {expect: {A: {amber: 3, hand: 1}, Bard: {amber: 0}}}, end turn]
    expect: {Bard: {amber: 1}}
  - name: Its effect may refer to the event, and it may be granted
    cards: [{name: Hat, type: upgrade, text: 'This creature gains, "Welcome: Stun it."'}]
    A: {battleline: [{card: Bat, upgrades: [Hat]}], hand: [Oaf]}
    moves: [play Oaf]
    expect: {Oaf: {stunned: true}, Bat: {stunned: false}}
  - name: It may share an effect with other labels
    cards: [{name: Bard, power: 1, text: "Play/Encore: Gain 2A. Draw a card. Bard gets +1 power."}]
    A: {hand: [Bard, Errand]}
    moves: [play Bard, play Errand]
    expect: {A: {amber: 5, hand: 2}, Bard: {power: 2}}
  - name: A scenario's own definition holds over the file's
    keywords: [{name: Echo, text: "After Reap: Gain XA."}]
    A: {battleline: [Bat]}
    moves: [reap Bat]
    expect: {A: {hand: 0, amber: 3}}
