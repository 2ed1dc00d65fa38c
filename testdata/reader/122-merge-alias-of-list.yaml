apiVersion: example.com/v1
kind: T
metadata: {name: a}
l: &l [{a: 1}]
v: {<<: *l}
