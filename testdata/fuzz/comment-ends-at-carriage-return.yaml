l:
- a # c- b
