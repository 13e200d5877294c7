# The restricted list of the Alliance format, as keyteki's deck builder had it on this date.
# To use another, copy this file, edit it, and load it with `RestrictedList.load`.
format: keyforge-rules/restricted
version: 1
date: 2026-04-03
limits:  # each card's id or title, and the most copies of it
  befuddle: any
  ghostform: any
  heart-of-the-forest: any
  infurnace: any
  jervi: any
  key-abduction: 1
  legionary-trainer: any
  reiteration: any
  strategic-feint: any
  united-action: any
  winds-of-death: any
