limits: [etcd, helm]
exclude: ["hack/**"]
rules:
  docs/bloat: {severity: error, max-share: 60%}
  versions/deprecated: off
  custom/short: note
ignore:
  - {rule: versions/unserved, crd: "widgets.*", reason: kept for one more release}
keep: ["spec.paint.coats"]
custom:
  - {id: no-todo, keyword: description, matches: '\bTODO\b', message: unfinished documentation}
  - {id: short, keyword: description, matches: '^.{0,18}$', field: [spec.paint, status]}
