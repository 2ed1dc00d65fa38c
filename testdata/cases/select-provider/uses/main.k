items = [make(n) for n in names]
