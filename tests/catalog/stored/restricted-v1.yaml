# A restricted list of version 1. Every later release must open it whole: never edit it.
format: keyforge-rules/restricted
version: 1
date: 2031-02-03
notes: A house rule.
limits: {Dis Card: 12, logos-card: any, Mars Card: 1}
