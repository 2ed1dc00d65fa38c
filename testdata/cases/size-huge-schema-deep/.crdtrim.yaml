rules:
  size/deep-schema: off
  size/huge-schema: {max-nodes: 10}
  size/repeated-subtree: {min-nodes: 4, min-subtree: 4}
