# Puzzles for the bots. In each, A can `win` in this turn, or `save` the game from B's next forging, by exactly
# one line: one set of choices, apart from idle moves and from an order that makes no difference.
# Whoever is to win has two keys. A card in a position is its name, or a mapping with `card` and its state.
# Unless a puzzle has `houses`, Logos has been chosen.
cards:
  - {name: Mouse, power: 1}
  - {name: Hound, power: 3}
  - {name: Ox, power: 6}
  - {name: Mammoth, power: 9}
  - {name: Wall, power: 5, text: "Taunt."}
  - {name: Shade, power: 2, text: "Elusive."}
  - {name: Viper, power: 1, text: "Poison."}
  - {name: Thresher, power: 4, text: "Splash-attack 2."}
  - {name: Mugger, power: 3, text: "After Fight: Steal 1A."}
  - {name: Cutpurse, power: 2, text: "After Reap: Steal 1A."}
  - {name: Fence, power: 2, text: "Action: Steal 2A."}
  - {name: Bailiff, power: 4, text: "Play: Capture 2A."}
  - {name: Martyr, power: 2, text: "Destroyed: Steal 2A."}
  - {name: Miser, power: 3, text: "Your opponent's keys cost +3A."}
  - {name: Haggler, power: 3, text: "Your keys cost -2A."}
  - {name: Warden, power: 4, text: "Your æmber cannot be stolen."}
  - {name: Hoarder, power: 3, text: "You may spend A on Hoarder as if it were in your pool."}
  - {name: Locksmith, power: 3, text: "After Reap: Forge a key at current cost."}
  - {name: Duelist, power: 5, text: "After Fight: Forge a key at current cost."}
  - {name: Patron, power: 2, text: "After you play another creature, gain 1A."}
  - {name: Mourner, power: 4, text: "After a friendly creature is destroyed, your opponent loses 1A."}
  - {name: Spendthrift, power: 3, text: "Play: Your opponent gains 2A."}
  - {name: Seed Pod, power: 1, text: "Destroyed: Gain 2A."}
  - {name: Gatekeeper, power: 3, text: "Your opponent cannot forge keys."}
  - {name: Night Thief, house: shadows, power: 2, text: "After Reap: Steal 1A."}
  - {name: Wild Boar, house: untamed, power: 4}
  - {name: Sprout, type: token creature, power: 1}
  - {name: Mint, type: action, text: "Play: Forge a key at current cost."}
  - {name: Costly Mint, type: action, text: "Play: Lose 1A. If you do, forge a key at current cost."}
  - {name: Bare Mint, type: action, text: "Play: If you have no cards in your hand, forge a key at current cost."}
  - {name: Crowd Mint, type: action, text: "Play: Forge a key at +4A current cost, reduced by 1A for each friendly creature."}
  - {name: Tide Mint, type: action, text: "Play: If the tide is high, forge a key at current cost."}
  - {name: Blood Mint, type: action, text: "Play: If an enemy creature was destroyed this turn, forge a key at current cost."}
  - {name: Wild Mint, house: untamed, type: action, text: "Play: Forge a key at current cost."}
  - {name: Pilfer, type: action, text: "Play: Steal 1A."}
  - {name: Night Raid, house: shadows, type: action, text: "Play: Steal 1A."}
  - {name: Envy, type: action, text: "Play: If your opponent has more A than you, steal 2A."}
  - {name: Windfall Tax, type: action, text: "Play: If your opponent has 7A or more, they lose 3A."}
  - {name: Halve, type: action, text: "Play: Your opponent loses half of their A (rounding down)."}
  - {name: Bribe, type: action, text: "Play: Your opponent gains 1A. Draw a card."}
  - {name: Spite, type: action, text: "Play: Lose all your A. Your opponent loses 1A for each A you lost this way."}
  - {name: Picket, type: action, text: "Play: Each friendly creature captures 1A."}
  - {name: Embargo, type: action, text: "Play: Lose 3A. Keys cost +2A during your opponent's next turn."}
  - {name: Smite, type: action, text: "Play: Destroy a creature."}
  - {name: Dart, type: action, text: "Play: Deal 2D to a creature."}
  - {name: Bounty, type: action, text: "Play: Deal 2D to a creature. If this damage destroys that creature, steal 1A."}
  - {name: Flood, type: action, text: "Play: Destroy each creature."}
  - {name: Rouse, type: action, text: "Play: Ready a friendly creature."}
  - {name: Recall, type: action, text: "Play: Return a creature to its owner's hand."}
  - {name: Salvage, type: action, text: "Play: Return a card from your discard pile to your hand."}
  - {name: Order, type: action, text: "Play: Use a friendly creature."}
  - {name: Fork, type: action, text: "Play: Choose one: Gain 3A, or your opponent loses 1A."}
  - {name: Harvest Song, type: action, text: "Play: For the remainder of the turn, gain 1A after a friendly creature reaps."}
  - {name: Lure, type: action, text: "Play: Take control of an enemy creature."}
  - {name: Barter, type: action, text: "Play: Swap control of a friendly creature and an enemy creature."}
  - {name: Sow, type: action, text: "Play: Make a token creature."}
  - {name: Unmask, type: action, text: "Play: Flip a friendly token creature faceup."}
  - {name: Hasty End, type: action, amber: 2, text: "Omega."}
  - {name: Early Bird, type: action, text: "Alpha. Play: Steal 1A."}
  - {name: Sticky Glove, type: upgrade, text: "This creature gains, “After Reap: Steal 1A.”"}
  - {name: Whetstone, type: upgrade, text: "This creature gets +3 power."}
  - {name: Toll Gate, type: artifact, text: "Omni: Destroy Toll Gate. Your opponent skips the “forge a key” step during their next turn."}

puzzles:
  - name: Reap before forging
    goal: win
    A: {amber: 5, hand: [Costly Mint], battleline: [Hound, Ox]}
    B: {battleline: [Fence]}
  - name: Sing before reaping
    goal: win
    A: {amber: 2, hand: [Mint, Harvest Song], battleline: [Hound, Ox]}
  - name: Remove the tax first
    goal: win
    A: {amber: 6, hand: [Mint, Smite]}
    B: {battleline: [Mammoth, Miser, Fence]}
  - name: Free the captured æmber
    goal: win
    A: {amber: 4, hand: [Mint], battleline: [Ox]}
    B: {battleline: [Cutpurse, {card: Hound, amber: 2}, {card: Mammoth, amber: 4}]}
  - name: The locksmith reaps last
    goal: win
    A: {amber: 3, battleline: [Locksmith, Hound, Mouse]}
  - name: Empty the hand
    goal: win
    A: {amber: 6, hand: [Bare Mint, Hasty End]}
  - name: Creatures before the crowd's key
    goal: win
    A: {amber: 7, hand: [Crowd Mint, Hound, Sow], battleline: [{card: Ox, exhausted: true}], token: Sprout}
  - name: Raise the tide
    goal: win
    tide: neutral
    A: {amber: 6, hand: [Tide Mint]}
  - name: Draw blood first
    goal: win
    A: {amber: 6, hand: [Blood Mint], battleline: [Mouse]}
    B: {battleline: [Ox, Viper]}
  - name: The poorer house has the key
    goal: win
    houses: [logos, untamed, shadows]
    A: {amber: 5, hand: [Wild Mint, Hound, Ox, Bailiff], battleline: [Wild Boar, Cutpurse]}
    B: {amber: 3}
  - name: Destroy your own seed pod
    goal: win
    A: {amber: 3, hand: [Mint, Dart], battleline: [Seed Pod]}
    B: {battleline: [Fence]}
  - name: The patron goes first
    goal: win
    A: {amber: 4, hand: [Mammoth, Ox, Patron, Mint]}
  - name: Reap twice
    goal: win
    A: {amber: 4, hand: [Rouse, Mint], battleline: [Mouse, {card: Wild Boar, exhausted: true}]}
  - name: The duelist must survive
    goal: win
    A: {amber: 6, battleline: [Duelist]}
    B: {battleline: [{card: Wall, damage: 4}, Mouse, Shade]}
  - name: Dig up the key
    goal: win
    A: {amber: 6, hand: [Salvage], discard: [Mammoth, Mint, Fence]}
    B: {amber: 4}
  - name: Borrow the haggler
    goal: win
    A: {amber: 4, hand: [Lure, Mint]}
    B: {battleline: [Mammoth, Haggler, Fence]}
  - name: Through the wall to the gatekeeper
    goal: win
    A: {amber: 6, hand: [Mint], battleline: [Thresher]}
    B: {battleline: [{card: Gatekeeper, damage: 1}, Wall, Hound, Ox, Mouse]}
  - name: Take the æmber, not the denial
    goal: win
    A: {amber: 3, hand: [Fork, Mint]}
    B: {amber: 6}
  - name: Steal before you are rich
    goal: save
    A: {amber: 6, hand: [Envy], battleline: [Hound, Ox]}
    B: {amber: 7}
  - name: Tax before stealing
    goal: save
    A: {hand: [Pilfer, Windfall Tax], battleline: [Hound]}
    B: {amber: 7}
  - name: Push them over the line
    goal: save
    A: {hand: [Windfall Tax, Bribe]}
    B: {amber: 6}
  - name: The house that stops the key
    goal: save
    houses: [logos, untamed, shadows]
    A: {hand: [Night Raid, Mammoth, Ox, Pilfer, Hound], battleline: [Night Thief, Ox, Hound]}
    B: {amber: 7}
  - name: The mugger fights what it survives
    goal: save
    A: {battleline: [Mugger]}
    B: {amber: 6, battleline: [{card: Fence, amber: 3, counters: {power: 1}}, Shade, Ox]}
  - name: Spend the martyr
    goal: save
    A: {battleline: [Martyr]}
    B: {amber: 7, battleline: [Mouse, Mammoth]}
  - name: Kill the warden, then steal
    goal: save
    A: {hand: [Pilfer], battleline: [Ox]}
    B: {amber: 6, battleline: [Fence, Warden]}
  - name: Kill the hoarder
    goal: save
    A: {amber: 1, battleline: [Hound]}
    B: {amber: 5, battleline: [Fence, {card: Hoarder, amber: 1}]}
  - name: Kill the haggler
    goal: save
    A: {hand: [Dart], battleline: [Mouse]}
    B: {amber: 5, battleline: [Fence, Haggler]}
  - name: Play the bailiff twice
    goal: save
    A: {hand: [Recall], battleline: [{card: Bailiff, exhausted: true}]}
    B: {amber: 7, battleline: [Mammoth]}
  - name: Muster the picket
    goal: save
    A: {hand: [Picket, Sow, Mouse], token: Sprout}
    B: {amber: 7}
  - name: Reap for spite
    goal: save
    A: {amber: 1, hand: [Spite], battleline: [Hound, Ox]}
    B: {amber: 8}
  - name: Pay for the embargo
    goal: save
    A: {amber: 4, hand: [Embargo, Spendthrift]}
    B: {amber: 7}
  - name: Order the thief of another house
    goal: save
    A: {hand: [Order], battleline: [Wild Boar, Night Thief]}
    B: {amber: 6, battleline: [{card: Hound, amber: 4}]}
  - name: The glove goes on who can reap
    goal: save
    A: {hand: [Sticky Glove], battleline: [{card: Mammoth, exhausted: true}, Mouse, Wild Boar]}
    B: {amber: 6}
  - name: Halve before you steal
    goal: save
    A: {hand: [Pilfer, Halve], battleline: [Cutpurse]}
    B: {amber: 14}
  - name: Wound for the bounty
    goal: save
    A: {hand: [Bounty], battleline: [Hound]}
    B: {amber: 6, battleline: [Wall, Mammoth, Ox]}
  - name: Alpha before all else
    goal: save
    A: {hand: [Patron, Early Bird], battleline: [Fence]}
    B: {amber: 8}
  - name: Trade for the miser
    goal: save
    A: {hand: [Barter], battleline: [{card: Mammoth, exhausted: true}]}
    B: {amber: 8, battleline: [Mouse, Miser, Ox]}
  - name: Turn the miser face up
    goal: save
    A: {hand: [Unmask], token: Sprout, battleline: [{card: Mammoth, token: true}, {card: Miser, token: true}]}
    B: {amber: 7}
  - name: Throw the mice away
    goal: save
    A: {battleline: [{card: Mourner, exhausted: true}, Mouse, Viper]}
    B: {amber: 7, battleline: [{card: Mammoth, warded: true}]}
  - name: Sharpen the mugger
    goal: save
    A: {hand: [Whetstone], battleline: [Ox, Mugger]}
    B: {amber: 6, battleline: [Wall]}
