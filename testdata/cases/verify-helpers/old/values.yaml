limits:
  length: 5
  other: 6
