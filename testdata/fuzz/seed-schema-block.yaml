title: |+
  a

description: >-
  One is. Two is. Three.
# c
type: object
