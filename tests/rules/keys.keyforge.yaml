format: keyforge-rules/scenarios
version: 1
library: [cards.yaml]
scenarios:
  - name: The third key wins at once
    rules: [KEY-1]
    A: {keys: 2, amber: 6}
    moves: [resolve Forge a key at current cost. Gain 3A.]
    expect: {winner: A, A: {keys: 3, amber: 0}, options: []}

  - name: Key cost sums its modifiers, for both players unless one is named
    rules: [KEY-2]
    cards:
      - {name: Toll, type: artifact, text: "Keys cost +2A."}
      - {name: Miser, power: 1, text: "Your opponent’s keys cost +3A."}
    A: {artifacts: [Toll], battleline: [Miser]}
    moves:
      - expect: {A: {key cost: 8}, B: {key cost: 11}}
      - resolve: Destroy a creature.
    expect: {B: {key cost: 8}}

  - name: Key cost stops at 0
    rules: [KEY-2]
    cards: [{name: Rebate, type: artifact, text: "Your keys cost -4A."}]
    A: {artifacts: [Rebate, Rebate]}
    expect: {A: {key cost: 0}, B: {key cost: 6}}

  - name: One key must be forged, and no more
    rules: [KEY-3]
    B: {amber: 13}
    moves: [end turn]
    expect: {B: {keys: 1, amber: 7}, A: {amber: 0}}

  - name: Spendable æmber makes a key affordable, in a mix that the player picks
    rules: [KEY-4]
    cards: [{name: Piggy Jar, type: artifact, text: "You may spend A on Piggy Jar when forging keys."}]
    B: {amber: 4, artifacts: [{card: Piggy Jar, amber: 3}]}
    moves:
      - {end turn: true, choose: {pick: 3, from: [2, 3]}}
    expect: {B: {keys: 1, amber: 1}, Piggy Jar: {amber: 0}}

  - name: An ability forges at its own price, or not at all
    rules: [KEY-5]
    A: {amber: 8}
    moves:
      - {resolve: Forge a key at +3A current cost., expect: {A: {keys: 0, amber: 8}}}
      - {resolve: Forge a key at no cost., expect: {A: {keys: 1, amber: 8}}}
      - {resolve: Forge a key at +2A current cost., expect: {A: {keys: 2, amber: 0}}}

  - name: Any unforged color may be picked
    rules: [KEY-6]
    B: {amber: 6, keys: [blue]}
    moves:
      - {end turn: true, choose: {pick: yellow, from: [red, yellow]}}
    expect: {B: {keys: [blue, yellow]}}

  - name: An unforged key is gone, and gives nothing back
    rules: [KEY-7]
    B: {keys: 2}
    moves: [resolve Unforge an opponent’s key. Gain 1A for each key your opponent has forged.]
    expect: {B: {keys: 1, amber: 0}, A: {amber: 1}}

  - name: A creature that is spent is discarded, ward or not
    rules: [KEY-8]
    cards:
      - name: Gilt Hen
        power: 1
        text: "You may spend Gilt Hen as if it were A in your pool.\nDestroyed: Gain 3A."
    B: {amber: 5, battleline: [{card: Gilt Hen, warded: true, amber: 1}]}
    moves: [end turn]
    expect: {B: {keys: 1, amber: 0, discard: [Gilt Hen]}, A: {amber: 1}, no events: [destroy]}

  - name: Any house can be a deck's, and has no rules of its own
    rules: [HOUSE-1]
    A: {houses: [Star Alliance, Ouboros, Skyborn]}
    moves:
      - expect: {options: [Star Alliance, Ouboros, Skyborn]}
      - house: Ouboros
    expect: {house: Ouboros, options: [end turn]}

  - name: Cards in play add their houses to the choice, and cards in hand do not
    rules: [HOUSE-2]
    A: {houses: [Dis, Mars, Shadows], battleline: [{card: Cub, owner: B}], hand: [Memo]}
    expect: {options: [Dis, Mars, Shadows, Brobnar]}

  - name: Cannot choose beats must choose
    rules: [HOUSE-2, TEXT-9]
    B: {houses: [Dis, Mars, Shadows]}
    moves:
      - resolve: Choose a house. Your opponent must choose that house as their active house on their next turn.
        choose: Dis
      - resolve: Choose a house. Your opponent cannot choose that house as their active house on their next turn.
        choose: Dis
      - end turn
    expect: {options: [Mars, Shadows]}

  - name: Must choose leaves one house
    rules: [HOUSE-2]
    B: {houses: [Dis, Mars, Shadows]}
    moves:
      - resolve: Choose a house. Your opponent must choose that house as their active house on their next turn.
        choose: Mars
      - end turn
    expect: {options: [Mars]}

  - name: With no house left, the turn has none
    rules: [HOUSE-2]
    B: {houses: [Dis]}
    moves:
      - resolve: Choose a house. Your opponent cannot choose that house as their active house on their next turn.
        choose: Dis
      - end turn
    expect: {active: B, house: none, step: main}

  - name: The newest house replaces the others, and a maverick has its copy's house
    rules: [HOUSE-3]
    A: {battleline: [{card: Cub, house: Dis}]}
    moves:
      - expect: {Cub: {houses: [Dis]}}
      - resolve: For the remainder of the turn, each creature belongs to house Mars.
      - resolve: For the remainder of the turn, each creature belongs to house Logos.
    expect: {Cub: {houses: [Logos]}}

  - name: A house that becomes active is not chosen
    rules: [HOUSE-4]
    house: Brobnar
    A: {houses: [Brobnar, Dis, Mars], hand: [Dud, Memo], archives: [Cub]}
    moves: [resolve Logos becomes your active house.]
    expect:
      house: Logos
      options: [play Memo, discard Memo, end turn]
      A: {archives: [Cub]}
      no events: [choose house]

  - name: A card is archived from the hand, face down
    rules: [ARCH-1]
    A: {hand: [Cub, Oaf], discard: [Lout], battleline: [Hulk]}
    moves:
      - {resolve: Archive a card., choose: {pick: Cub, from: [Cub, Oaf]}}
    expect: {A: {archives: [Cub]}, seen by B: {A: {archives: [unseen]}}}

  - name: The archives are taken whole
    rules: [ARCH-2]
    A: {archives: [Cub, Memo]}
    moves:
      - {house: Brobnar, choose: {pick: yes, from: [yes, no]}}
    expect: {A: {archives: [], hand: [Cub, Memo]}}

  - name: The archives may be left
    rules: [ARCH-2]
    A: {archives: [Cub, Memo]}
    moves: [{house: Brobnar, choose: no}]
    expect: {A: {archives: 2, hand: 0}}
