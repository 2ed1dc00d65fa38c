custom:
  - {id: no-todo, keyword: description, matches: TODO, message: unfinished documentation}
