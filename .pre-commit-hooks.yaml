- id: keyforge-rules-check
  name: keyforge-rules check
  description: Check that custom KeyForge cards are legal, can be played, and are well worded.
  entry: keyforge-rules check
  language: python
  files: (^|/|\.)cards(/.*)?\.(ya?ml|json|csv|tsv|xlsx)$
  exclude: (\.keyforge\.ya?ml$|(^|/)decks/)
  require_serial: true
- id: keyforge-rules-format
  name: keyforge-rules format
  description: Rewrite the text of custom KeyForge cards to current official wording.
  entry: keyforge-rules format
  language: python
  files: (^|/|\.)cards(/.*)?\.(ya?ml|json|csv|tsv|xlsx)$
  exclude: (\.keyforge\.ya?ml$|(^|/)decks/)
  require_serial: true
