apiVersion: example.com/v1
kind: T
metadata: {name: a}
v: [!!float 9007199254740993, !!float 1, !!float 0x10]
