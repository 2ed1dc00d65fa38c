apiVersion: example.com/v1
kind: T
metadata: {name: a}
items: {}
