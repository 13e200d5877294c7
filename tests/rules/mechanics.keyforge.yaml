format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
cards:
  - {name: Omen, type: prophecy, text: "During your opponent’s turn, after your opponent reaps with a creature, fulfill Omen."}
  - {name: Portent, type: prophecy, text: "During your opponent’s turn, after your opponent plays an artifact, fulfill Portent."}
  - {name: Doom Note, house: Logos, type: action, amber: 1, text: "Play: Draw a card.\nFate: Lose 2A.\nScrap: Draw a card."}
scenarios:
  - name: Without a tide card there is no tide
    rules: [TIDE-1]
    moves: [{raise tide: true, illegal: true}]

  - name: The tide starts neutral, neither high nor low
    rules: [TIDE-1]
    tide: neutral
    moves: [{resolve: "If the tide is high, gain 1A. If the tide is low, gain 2A."}]
    expect: {A: {amber: 0}, can: [raise tide]}

  - name: A tide that is high cannot be raised again
    rules: [TIDE-2]
    tide: B
    moves:
      - {resolve: Raise the tide., expect: {tide: A, events: [raise tide]}}
      - {resolve: Raise the tide., expect: {no events: [raise tide], cannot: [raise tide]}}

  - name: Raising the tide by the rules costs 3 chains, each time
    rules: [TIDE-3]
    tide: neutral
    moves: [raise tide, resolve Your opponent raises the tide., raise tide]
    expect: {tide: A, A: {chains: 6}}

  - name: Ten discarded cards make a player haunted
    rules: [HAUNT-1]
    A: {discard: 9}
    moves:
      - {resolve: "If you are haunted, gain 1A.", expect: {A: {amber: 0}}}
      - {resolve: "Discard the top card of your deck. If you are haunted, gain 1A.", expect: {A: {amber: 1}}}

  - name: Fewer creatures make a player overwhelmed
    rules: [OVER-1]
    A: {battleline: [Cub]}
    B: {battleline: [Oaf]}
    moves:
      - {resolve: "If you are overwhelmed, gain 1A.", expect: {A: {amber: 0}}}
      - {resolve: "Destroy a friendly creature. If you are overwhelmed, gain 1A.", expect: {A: {amber: 1}}}

  - name: A grafted card is face up and out of play
    rules: [GRAFT-1]
    cards: [{name: Trellis, type: artifact, text: "Action: Graft a card from your hand onto Trellis."}]
    A: {artifacts: [Trellis], hand: [Cub]}
    moves:
      - action Trellis
      - {resolve: Destroy each creature., expect: {seen by B: {Trellis: {grafted: [Cub]}}}}
      - resolve: Destroy an artifact.
    expect: {A: {discard: [Trellis, Cub]}}

  - name: An inactive prophecy does nothing, and is not in play
    rules: [FATE-1]
    A: {battleline: [Cub]}
    B: {references: [Omen, Portent]}
    moves: [reap Cub]
    expect: {Omen: {zone: references, activated: false}, no events: [fulfill]}

  - name: One prophecy a turn is activated with any card, on top of the first turn's play
    rules: [FATE-2]
    start: first turn
    A: {references: [Omen, Portent, Omen, Portent], hand: [Cub, Doom Note, Dud]}
    moves:
      - play Cub
      - {activate: Portent#1, choose: Doom Note, expect: {no events: [play, discard]}}
    expect:
      options: [end turn]
      Portent#1: {activated: true, under: [Doom Note]}
      seen by B: {Portent#1: {under: [unseen]}}

  - name: Fulfilling resolves only the fate, against the active player
    rules: [FATE-3, FATE-4]
    A: {amber: 3, battleline: [Cub]}
    B: {amber: 3, references: [{card: Omen, under: [Doom Note]}, Portent]}
    moves: [reap Cub]
    expect:
      A: {amber: 2, hand: 0}
      B: {amber: 3, hand: 0, discard: [Doom Note]}
      Omen: {activated: false, under: []}

  - name: Fate does nothing when its card is played
    rules: [FATE-4]
    A: {amber: 3, hand: [Doom Note]}
    moves: [play Doom Note]
    expect: {A: {amber: 4}}

  - name: An active prophecy that flips keeps its card
    rules: [FATE-5]
    cards: [{name: Weathervane, type: prophecy, text: "At the end of your turn, flip Weathervane."}]
    A: {references: [{card: Weathervane, under: [Doom Note]}, Omen]}
    moves: [end turn]
    expect: {Omen: {activated: true, under: [Doom Note]}, Weathervane: {activated: false}}

  - name: An archon power is always on, and out of reach
    rules: [ARCHON-1]
    cards: [{name: Birthright, type: archon power, text: "Each friendly creature gets +4 power."}]
    A: {references: [Birthright], battleline: [Cub]}
    moves: [resolve Destroy each artifact.]
    expect: {Cub: {power: 6}, Birthright: {zone: references}}

  - name: Each player sees what is public, and their own hand and archives
    rules: [INFO-1]
    A:
      {hand: [Cub], archives: [Oaf], deck: [Lout], discard: [Dud, Memo], purged: [Mite], artifacts: [{card: Urn, under: [Hulk]}]}
    expect:
      seen by A:
        A: {hand: [Cub], archives: [Oaf], deck: [unseen]}
        Urn: {under: [Hulk]}
      seen by B:
        A: {hand: [unseen], archives: [unseen], deck: [unseen], top of discard: [Dud, Memo], purged: [Mite]}
        Urn: {under: [unseen]}

  - name: A pick among unseen cards is made by chance
    rules: [INFO-2]
    B: {archives: [Cub, Oaf], battleline: [Lout]}
    moves:
      - resolve: Purge a creature from play or from your opponent’s archives.
        choose: {pick: unseen, from: [Lout, unseen enemy archives]}
    expect: {B: {archives: 1, purged: 1}}
