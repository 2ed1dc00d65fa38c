description: |
  One is. Two is.
     
type: object
