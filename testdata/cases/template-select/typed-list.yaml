apiVersion: example.com/v1
kind: DashList
items:
- metadata: {name: a}
