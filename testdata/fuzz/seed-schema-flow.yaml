properties: {a: {description: b,
  type: c, # d
  title: e}, f: {title: g}}
not:
  description: It is. So
    it is.
