sede: 2
