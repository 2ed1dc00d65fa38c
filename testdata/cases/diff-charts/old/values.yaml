install: true
extra: true
length: 5
replicas: 1
