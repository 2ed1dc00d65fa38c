rules:
  size/deep-schema: off
  size/repeated-subtree: {min-nodes: 4, min-subtree: 4}
