apiVersion: example.com/v1
kind: T
metadata: {name: a}
v: {-0.0: a, 1e7: b, 0.00001: c}
