not:
  ? title
type: object
