apiVersion: example.com/v1
kind: T
metadata: {name: a}
v: [a b, "c", # d
  {e: 1,
"f":2}, -, -1,
]
