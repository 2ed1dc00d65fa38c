{"kind":"A"}
kind: B
---
kind: CustomResourceDefinition
