# pre-commit passes only the files that changed, in batches: --batch keeps crdtrim from taking them
# for the whole set. crdtrim has threads of its own, hence require_serial.
- id: crdtrim
  name: crdtrim check
  description: Reports CRDs that are too big, too costly or invalid.
  entry: ci/hook check --batch
  language: script
  files: &manifests '(?i)\.(ya?ml|json)$'
  require_serial: true

- id: crdtrim-strip
  name: crdtrim strip
  description: Removes the documentation of CRDs, in place.
  entry: ci/hook strip --batch -i
  language: script
  files: *manifests
  require_serial: true

- id: crdtrim-fit
  name: crdtrim fit
  description: Removes as little documentation as the size limits need, in place.
  entry: ci/hook fit --batch -i
  language: script
  files: *manifests
  require_serial: true

- id: crdtrim-system
  name: crdtrim check
  description: As the hook `crdtrim`, with the program that is on PATH.
  entry: crdtrim check --batch
  language: system
  files: *manifests
  require_serial: true
