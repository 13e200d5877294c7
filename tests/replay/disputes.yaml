# Where the recordings go against a card's text or a rule. Model-labelled. tools/coverage_page.py reads this.
- cards: [pocket-universe, safe-place, uncommon-currency, shĭzyokŭ-buggy]
  rule: TEXT-2
  recorded: An action that would do nothing is not offered
- cards: [red-aeronaut, pull-up-stakes, lost-in-the-wild, lost-in-the-woods, summoned-counsel, rockatiel, bear-flute, windrow-composting, relegated-relics]
  rule: TEXT-18
  recorded: A deck is not shuffled after a search or when no card goes in, or is shuffled for no cause
- cards: [saurus-rex, master-the-theory, custom-virus]
  rule: TEXT-7
  recorded: A "may" covers another sentence too, or each repetition apart
- cards: [combat-pheromones, katha-the-wise]
  rule: USE-7, PLAY-6
  recorded: An allowance has its cards picked at once, or a play now becomes an allowance
- cards: [distant-void-prober, envyx-glider]
  rule: KEY-2
  recorded: Another player's key cost changes than the text says
- cards: [drecker, friendship]
  rule: TEXT-21
  recorded: Redirected damage is not redirected by another card
- cards: [abond-the-armorsmith]
  rule: TEXT-6
  recorded: A bonus for other creatures reaches the card itself
- cards: [z-wave-emitter]
  rule: TEXT-6
  recorded: An upgrade's "you" is the host's controller
- cards: [spyyyder, fight-to-the-end]
  rule: CONST-1, LAST-1
  recorded: A keyword stays after the fight, or the turn, that it was for
- cards: [big-magnet]
  rule: HOUSE-2
  recorded: The house of an upgrade that a player took is not offered
- cards: [cyber-clone]
  rule: LEAVE-5
  recorded: The purged creature counts as printed, not as it last was in play
- cards: [fresh-marks, nepenthe-seed, well-of-memory, lightsmith-clariel-evil-twin, lightbringer-outpost, the-old-tinker, barter-and-games]
  rule: TEXT-2
  recorded: Less is done than is possible
- cards: [stasis-nexus]
  rule: KEY-5
  recorded: A key that must be forged can be declined
- cards: [überking-tablets]
  rule: TEXT-8
  recorded: Readying a ready creature satisfies "if you do"
- cards: [badgemagus, ghosthawk]
  rule: TEXT-11
  recorded: Neighbors are found anew after each use
- cards: [digging-up-the-monster, tomes-gigantica, build-your-champion]
  rule: GIANT-1
  recorded: The two halves may be of different creatures
- cards: [mighty-tiger]
  rule: FIGHT-3
  recorded: Hazardous is lost once assault has destroyed the defender
- cards: [banish]
  rule: LEAVE-1
  recorded: A card goes to its owner's archives though the text names the other player's
- cards: [archimedes]
  rule: DEST-2
  recorded: A granted ability that a card had when tagged is lost with its giver
- cards: [replicator]
  rule: SWAP-4
  recorded: A plain swap crosses battlelines
- cards: [singing-scythe]
  rule: CONST-1
  recorded: A card can be returned outside the main step
- cards: [kretchee]
  rule: TEXT-12
  recorded: Repeated captures by one creature count as one
- cards: [aero-o-fore]
  rule: TEXT-2
  recorded: The card moves too, though only other creatures are rearranged
- cards: [spartasaur]
  rule: LEAVE-5
  recorded: A destroyed creature's controller is taken to be its owner
- cards: [corrode]
  rule: PLAY-3
  recorded: The position has an upgrade lying among the artifacts
- cards: [redeemer-amara]
  rule: DEST-6
  recorded: The destruction of a creature that has changed sides is missed
- cards: [trade-blows, atrocity, sample-42-c, ask-again-later, cosmic-recompense]
  rule: TEXT-2
  recorded: The sentences are carried out in another order, at another time or under another condition than written
