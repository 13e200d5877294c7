# Why each recording of known_failures.tsv fails, model-labelled. tools/coverage_page.py reads this.
# `recordings` fail first for this reason, and those of `later` show it after an earlier failure.

# Settled: what is `recorded` goes against the `rule`, of docs/rules.md.
- cards: [pocket-universe, safe-place, niche-market, game-changer, breaker-hill]
  rule: TEXT-2
  recorded: An action that would do nothing is not offered
  recordings: [CotA-pocket-universe-1, game-AS-33, game-AS-4, game-AS-44, game-AoA-17, game-AoA-37,
    game-CotA-16, game-CotA-21, game-CotA-31, game-MM-4, game-MoMu-29, game-MoMu-38, game-WC-21, game-WC-23,
    game-WC-27]
- cards: [red-aeronaut, pull-up-stakes, lost-in-the-wild, lost-in-the-woods, summoned-counsel, bear-flute,
    windrow-composting, relegated-relics, sedimentary-nap, techno-shade]
  rule: TEXT-18
  recorded: A deck is not shuffled after a search or when no card goes in, or is shuffled for no cause
  recordings: [CotA-bear-flute-4, DM-techno-shade-2, WoE-red-aeronaut-1, WoE-red-aeronaut-3,
    WoE-red-aeronaut-5, game-AS-39, game-CC-34, game-CC-53, game-CC-7, game-GR-3, game-GR-32, game-GR-42,
    game-GR-48, game-GR-51, game-MoMu-11, game-PV-13, game-PV-2, game-PV-26, game-PV-39, game-PV-46,
    game-PV-7, game-VM25-58, game-WoE-106, game-WoE-124, game-WoE-32, game-WoE-46, game-WoE-68, game-WoE-72]
- cards: [custom-virus]
  rule: TEXT-7
  recorded: A "may", or an "if you do", covers another sentence too
  recordings: [CotA-custom-virus-1, CotA-custom-virus-5, game-CC-22, game-CotA-59]
- cards: [combat-pheromones]
  rule: USE-7
  recorded: An allowance has its cards picked at once
  recordings: [CotA-combat-pheromones-1, CotA-combat-pheromones-3, game-AoA-33, game-AoA-34, game-AoA-44,
    game-AoA-8, game-CotA-18, game-CotA-24]
- cards: [distant-void-prober, envyx-glider]
  rule: KEY-2
  recorded: Another player's key cost changes than the text says
  recordings: [AS-envyx-glider-1, AS-envyx-glider-2, GR-distant-void-prober-2, GR-distant-void-prober-4,
    game-AS-22, game-AS-28, game-AS-48, game-GR-41, game-GR-59]
- cards: [friendship]
  rule: TEXT-16
  recorded: Redirected damage is not redirected by another card
  recordings: [WoE-friendship-6, WoE-friendship-8]
- cards: [abond-the-armorsmith]
  rule: TEXT-2
  recorded: A bonus for other creatures reaches the card itself
  recordings: [AoA-abond-the-armorsmith-2, WC-the-golden-spiral-5, WC-the-golden-spiral-6, game-AoA-13,
    game-AoA-27, game-AoA-52, game-AoA-59]
- cards: [z-wave-emitter, thoughtswim]
  rule: TEXT-6
  recorded: '"You" in an upgrade''s own text is the host''s controller, or in text that it grants its own'
  recordings: [MM-z-wave-emitter-2, game-DT-6, game-GR-53, game-MM-13, game-MM-41, game-MM-56, game-MoMu-12,
    game-MoMu-46]
- cards: [spyyyder]
  rule: CONST-1
  recorded: A keyword stays after the fight that it was for
  recordings: [AoA-spyyyder-1, CotA-shadow-self-9, ToC-unbinding-3, game-WC-13, game-WC-59]
- cards: [big-magnet]
  rule: HOUSE-2
  recorded: The house of an upgrade that a player took is not offered
  recordings: [WoE-big-magnet-13, WoE-big-magnet-17, game-WoE-101, game-WoE-27]
- cards: [fresh-marks, nepenthe-seed, well-of-memory, lightbringer-outpost, the-old-tinker, exeldon-yash,
    lightsmith-clariel-evil-twin]
  rule: TEXT-2
  recorded: Less is done than is possible
  recordings: [DM-exeldon-yash-6, DT-lightsmith-clariel-evil-twin-1,
    WoE-lightbringer-outpost-5, WoE-lightbringer-outpost-6,
    WoE-lightbringer-outpost-7, WoE-the-old-tinker-2, game-AoA-4, game-CotA-58, game-GR-36, game-VM25-1,
    game-VM25-3, game-WoE-103, game-WoE-11, game-WoE-114]
- cards: [stasis-nexus]
  rule: KEY-5
  recorded: A key that must be forged can be declined
  recordings: [CC-stasis-nexus-4]
- cards: [überking-tablets, resonant-orb]
  rule: TEXT-8
  recorded: '"If you do" is satisfied by readying a ready creature, or by doing half'
  recordings: [CC-überking-tablets-1, CC-überking-tablets-2, game-CC-13, game-PV-43]
- cards: [mighty-tiger, fyre-breath]
  rule: FIGHT-3
  recorded: 'Hazardous, or a Before Fight: ability, is lost once assault has destroyed the defender'
  recordings: [WC-fyre-breath-2, rules-keywords-4]
- cards: [replicator]
  rule: SWAP-4
  recorded: A plain swap crosses battlelines
  recordings: [CotA-replicator-10]
- cards: [kretchee, endless-hordes]
  rule: TEXT-12
  recorded: The rounds of a "for each" happen at once, not one by one
  recordings: [WoE-kretchee-6, game-WoE-26]
- cards: [aero-o-fore]
  rule: TEXT-2
  recorded: The card moves too, though only other creatures are rearranged
  recordings: [AS-aero-o-fore-3]
- cards: [spartasaur]
  rule: TEXT-6
  recorded: A destroyed creature's controller is taken to be its owner
  recordings: [WC-spartasaur-4, WC-spartasaur-5]
- cards: [corrode]
  rule: PLAY-3
  recorded: The position has an upgrade lying among the artifacts
  recordings: [DT-corrode-10, DT-corrode-5, DT-corrode-6, DT-corrode-7, DT-corrode-8, DT-corrode-9]
- cards: [sample-42-c]
  rule: AMBER-5
  recorded: Æmber that is to be moved from an empty pool comes from the supply
  recordings: [game-PV-32, game-PV-41]
- cards: [ankylo-formation]
  rule: LAST-1
  recorded: A lasting effect on each friendly creature misses later arrivals
  recordings: [game-DT-18, game-WoE-117, game-WoE-123, game-WoE-37]
- cards: [ixxyxli-fixfinger, hastatus-raptor, baldric-the-bold]
  rule: DMG-5
  recorded: Lost armor comes out of the unspent part
  recordings: [game-AoA-58, game-DT-39, game-MoMu-53]
- cards: [photon-blast, redeemer-amara, nautilixian]
  rule: TOKEN-4
  recorded: A destroyed token no longer counts as the creature that it was
  recordings: [game-MG24-13, game-ToC-31, game-WoE-14]
- cards: [transposition-sandals, teleporter-chief-tink, varad-the-indulgent]
  rule: TEXT-2
  recorded: '"Another" creature can be the card itself'
  recordings: [game-AoA-36, game-MoMu-4, game-ToC-17]
- cards: [destructive-analysis, harmonic-pack]
  rule: DMG-4
  recorded: '"Additional" damage is a hit of its own, or is lost'
  recordings: [AS-harmonic-pack-6, AoA-destructive-analysis-4]
- cards: [mindworm]
  rule: DMG-4
  recorded: Damage that one creature is made to deal has another as its source
  recordings: [MM-shoulder-id-6]
- cards: [mimic-gel]
  rule: PLAY-1
  recorded: A card whose play has failed cannot be played again
  recordings: [WC-mimic-gel-36, rules-alpha-2]
- cards: [might-makes-right, decree-of-primus, baron-mengevin, disruption-field]
  rule: TEXT-2
  recorded: Something happens that the text does not say, or a trigger is missed
  recordings: [AoA-might-makes-right-3, WC-disruption-field-4, game-AoA-46, game-CC-46]
- cards: [the-ulfberht-device, harmonic-pack]
  rule: LAST-1
  recorded: The result rests on a turn, or a lasting effect, from before the recording starts
  recordings: [AS-harmonic-pack-10, DT-the-ulfberht-device-2, DT-the-ulfberht-device-3]
- cards: [armageddon-cloak]
  rule: DEST-4
  recorded: 'A replacement comes before the Destroyed: abilities'
  recordings: [game-CotA-34]
- cards: [ihaka-of-the-depths]
  rule: CHAIN-3
  recorded: No chain is shed though chains withheld a card
  recordings: [GR-ihaka-of-the-depths-5]
- cards: [friendship]
  rule: WARD-1
  recorded: A ward does not stop the destruction that redirected poison causes
  recordings: [WoE-friendship-14]
- cards: [poltergeistoids]
  rule: HOUSE-3
  recorded: An older effect that sets a house outlasts a newer one
  recordings: [game-VM25-38]
- cards: [cxo-taber]
  rule: USE-7
  recorded: A card that an allowance covers can be used only once
  recordings: [game-WoE-108]
- cards: [helper-bot, matter-maker]
  rule: PLAY-7
  recorded: An allowance is not used up by a play that something else permits
  recordings: [AoA-helper-bot-4, MM-matter-maker-5]
- cards: [thermal-depletion]
  rule: TEXT-2
  recorded: A ban on readying creatures stops artifacts too
  recordings: [game-DM-7]
- cards: [cladogenesis]
  rule: TEXT-15
  recorded: '"Their discarded card" is whichever card is on top of the pile by then'
  later: [game-PV-26]
- cards: [katha-the-wise]
  rule: PLAY-6
  recorded: A play that an ability orders now becomes an allowance for later
  recordings: [CC-katha-the-wise-1, CC-katha-the-wise-2]

# Open: no rule or ruling decides between what is `recorded` and `ours`.
- cards: [cyber-clone]
  recorded: A creature whose ward stopped the purge is copied all the same
  ours: Nothing was purged, so nothing is copied
  recordings: [MM-cyber-clone-4]
- cards: [cyber-clone]
  recorded: The power that it takes on is a base, to which modifiers add (COPY-3)
  ours: That power is fixed, and overrides modifiers (CONST-2)
  recordings: [game-MoMu-1]
- cards: [animating-force]
  recorded: The power that an artifact gets as a creature is fixed (CONST-2), though not with other such cards
  ours: It is a base, to which modifiers add (TYPE-2)
  recordings: [WC-mimic-gel-44, game-GR-44, game-ToC-54, game-VM25-2]
- cards: [the-chosen-one]
  recorded: An entrenched creature that stays exhausted does not count, as it was not to ready
  ours: Every exhausted creature counts
  recordings: [DT-the-chosen-one-8, game-DM-11]
- cards: [grey-augur]
  recorded: A granted ability that is lost and gained again in one window resolves again
  ours: It resolves once in that window
  recordings: [DT-badgemagus-8]
- cards: [commander-dhrxgar, big-magnet]
  recorded: An upgrade that is moved to a creature is not "attached" to it
  ours: It is attached
  recordings: [WoE-big-magnet-19]
- cards: [bear-flute]
  recorded: What a search finds reaches the hand before the deck is shuffled
  ours: The deck is shuffled first, and what that sets off resolves before the find moves
  recordings: [CotA-bear-flute-8]
- cards: [keyforgery]
  recorded: It applies to a key that is forged on either turn
  ours: Only on the turn of the player who forges, by the erratum of rulebook 14, which may have been
    withdrawn
  recordings: [WC-keyforgery-13]
- cards: [banish]
  recorded: A creature that the opponent controls and does not own goes to its owner's archives
  ours: It goes to the opponent's, whose zone the text names (LEAVE-1 can be read either way)
  recordings: [AoA-banish-2, game-AoA-41]
- cards: [archimedes]
  recorded: 'A granted Destroyed: ability is lost if its giver leaves first'
  ours: What a card had when it was tagged resolves, whatever leaves (DEST-2 says only that nothing else does)
  recordings: [game-AoA-21, game-ToC-22]
- cards: [gargantodon]
  recorded: All the captures that replace one steal are picked first, and happen at once
  ours: They happen one by one, so a creature that dies of one takes no more
  recordings: [WC-gargantodon-18]
- cards: [doppelganger]
  recorded: A gained text box that defines X sets the power too
  ours: A text box brings no power (COPY-2), even one of X
  recordings: [game-AS-58]
- cards: [lightsmith-clariel-evil-twin]
  recorded: The base values are switched, and counters and modifiers are then added
  ours: Each value becomes what the other was, modifiers included
  recordings: [DT-lightsmith-clariel-evil-twin-4, game-DT-4]
- cards: [martian-propagandist]
  recorded: A lasting effect on its neighbors ends as it leaves play
  ours: It goes on for the neighbors that it last had (LEAVE-5, LAST-1)
  later: [game-CC-7]
- cards: [obsidian-forge]
  recorded: 'One order of nine Destroyed: abilities, for which the recording gives no hints'
  ours: The same rules, it seems, but the search does not find that order within its bound
  recordings: [rules-destroy-2]
