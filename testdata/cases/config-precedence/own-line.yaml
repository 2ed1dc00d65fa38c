custom:
  - {id: no-todo, keyword: description, matches: TODO}
rules:
  no-todo: note
  custom: error
  yaml: off
