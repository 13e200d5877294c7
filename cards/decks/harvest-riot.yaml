# Grows a wide battleline of tokens, and clears the other with splash-attack.
format: keyforge-rules/deck
version: 1
name: Harvest Riot
houses: [Brobnar, Sanctum, Untamed]
token: seedling
cards:
  # Brobnar
  - {card: kettle-thumper, count: 2}
  - scree-slinger
  - aunt-avalanche
  - gate-leaner
  - {card: prize-brawler, count: 2}
  - barn-door-maul
  - {card: last-orders, count: 2}
  - rolling-boulder
  - supper-gong
  # Sanctum
  - {card: tithe-warden, count: 2}
  - {card: sister-almoner, count: 2}
  - orchard-sentry
  - bell-ringer
  - thresher-knight
  - {card: pass-the-plate, count: 2}
  - call-to-vespers
  - clean-slate
  - borrowed-halo
  # Untamed
  - {card: hedge-midwife, count: 2}
  - {card: thaw-caller, count: 2}
  - trellis-bear
  - burr-hog
  - scatter-seed
  - {card: bumper-crop, count: 2}
  - gone-to-seed
  - strangling-ivy
  - potting-shed
