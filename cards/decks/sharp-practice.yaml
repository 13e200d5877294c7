# Trades its tokens for the opponent's best creatures, flips the rest, and steals.
format: keyforge-rules/deck
version: 1
name: Sharp Practice
houses: [Ekwidon, Logos, Shadows]
token: errand-runner
cards:
  # Ekwidon
  - crooked-bargain
  - horse-trader
  - {card: hiring-clerk, count: 2}
  - {card: strongbox-porter, count: 2}
  - tariff-officer
  - {card: trade-in, count: 2}
  - buyout
  - closing-sale
  - night-market
  # Logos
  - {card: patent-clerk, count: 2}
  - peer-reviewer
  - {card: lab-mop, count: 2}
  - tenured-automaton
  - double-blind
  - unexpected-result
  - {card: red-tape, count: 2}
  - product-recall
  - filing-engine
  # Shadows
  - {card: quick-change-artist, count: 2}
  - {card: coat-checker, count: 2}
  - alley-barber
  - back-room-bouncer
  - {card: inside-job, count: 2}
  - mistaken-identity
  - loose-slates
  - skim-the-till
  - false-moustache
