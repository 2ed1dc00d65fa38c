apiVersion: example.com/v1
kind: T
metadata: {name: a}
v: [0b+1, 0b-11, -0b1, 0B-1, 0x-1]
