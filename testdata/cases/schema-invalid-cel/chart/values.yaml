most: 5
