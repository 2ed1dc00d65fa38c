rules: {size/memory: {budget: 2Ki}}
