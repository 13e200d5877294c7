- id: keyforge-rules-check
  name: keyforge-rules check
  description: Check that custom KeyForge cards are legal, can be played, and are well worded.
  entry: python -P -m keyforge_rules.cli.hook check
  language: python
  files: (?i)(^|/|\.)cards(/.*)?\.(ya?ml|json|csv|tsv|xlsx)$
  exclude: (?i)(\.keyforge\.ya?ml$|(^|/)decks/)
  require_serial: true
- id: keyforge-rules-format
  name: keyforge-rules format
  description: Rewrite the text of custom KeyForge cards to current official wording.
  entry: python -P -m keyforge_rules.cli.hook format
  language: python
  files: (?i)(^|/|\.)cards(/.*)?\.(ya?ml|json|csv|tsv|xlsx)$
  exclude: (?i)(\.keyforge\.ya?ml$|(^|/)decks/)
  require_serial: true
