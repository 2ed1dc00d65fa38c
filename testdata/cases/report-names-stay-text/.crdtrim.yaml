rules:
  schema/invalid: off
