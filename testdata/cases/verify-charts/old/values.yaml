sub:
  enabled: true
word: one
