- op: replace
  path: /spec/versions/1/served
  value: true
