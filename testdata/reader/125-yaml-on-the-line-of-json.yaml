{"apiVersion":"example.com/v1","kind":"T","v":1} v: 2
apiVersion: example.com/v1
kind: T
metadata: {name: a}
