format: keyforge-rules rewordings
version: 1
rewordings: []
