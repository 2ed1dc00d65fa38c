ignore:
  - {rule: diff/field-removed, field: "*.secret", reason: moved to a Secret}
  - {rule: diff/enum, crd: widgets.*}
