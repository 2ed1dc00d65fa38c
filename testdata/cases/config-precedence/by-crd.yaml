ignore:
  - {rule: yaml/retyped-key, crd: "points.*"}
