anyOf:
- description: &a It is. So it is.
  default: *a
- &b {title: t, type: x, "example": [1]} # c
items:
  <<: *b
  ? description
  : !!str "It is. So it is."
