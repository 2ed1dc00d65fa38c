keep: false
heaters: false
