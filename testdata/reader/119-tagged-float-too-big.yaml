apiVersion: example.com/v1
kind: T
metadata: {name: a}
v: !!float 9223372036854775808
