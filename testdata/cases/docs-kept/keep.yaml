keep: [a, b]
rules:
  docs/bloat: {min-size: 1}
  docs/repeated: {min-size: 1}
