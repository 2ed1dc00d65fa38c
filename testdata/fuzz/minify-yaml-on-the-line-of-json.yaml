{"apiVersion":"example.com/v1","kind":"T","v":1} v:CustomResourceDefinitionom\u00e9nd: T
metadata: {name: a}
