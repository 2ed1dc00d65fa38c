apiVersion: example.com/v1
kind: T
metadata: {name: a}
v: {! <<: {a: 1}, !!merge <<: {b: 2}, !!str <<: 3}
