rules:
  size/repeated-subtree: {min-nodes: 6, min-subtree: 3}
