apiVersion: example.com/v1
kind: Peer
metadata:
  name: edge
spec:
  asn: 4200000000
