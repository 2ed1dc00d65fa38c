rules:
  schema: off
  size/huge-schema: {max-nodes: 5}
