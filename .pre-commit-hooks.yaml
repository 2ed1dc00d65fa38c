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
  description: Removes the documentation of CRDs, or what .crdtrim.yaml names, in place.
  entry: ci/hook strip --batch -i
  language: script
  files: *manifests
  require_serial: true

- id: crdtrim-fit
  name: crdtrim fit
  description: Removes as little documentation, and what .crdtrim.yaml allows, as the limits need, in place.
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

- id: crdtrim-strip-system
  name: crdtrim strip
  description: As the hook `crdtrim-strip`, with the program that is on PATH.
  entry: crdtrim strip --batch -i
  language: system
  files: *manifests
  require_serial: true

- id: crdtrim-fit-system
  name: crdtrim fit
  description: As the hook `crdtrim-fit`, with the program that is on PATH.
  entry: crdtrim fit --batch -i
  language: system
  files: *manifests
  require_serial: true

# These pass no files, so they read the `paths` of .crdtrim.yaml, as a Makefile and CI do.
- id: crdtrim-all
  name: crdtrim check
  description: As the hook `crdtrim`, on the configured paths as a whole.
  entry: ci/hook check
  language: script
  files: *manifests
  pass_filenames: false

- id: crdtrim-strip-all
  name: crdtrim strip
  description: As the hook `crdtrim-strip`, on the configured paths as a whole.
  entry: ci/hook strip -i
  language: script
  files: *manifests
  pass_filenames: false

- id: crdtrim-fit-all
  name: crdtrim fit
  description: As the hook `crdtrim-fit`, on the configured paths as a whole.
  entry: ci/hook fit -i
  language: script
  files: *manifests
  pass_filenames: false

# A changed object needs its CRD, and a changed CRD may refuse any object, so these pass no files
# either. They read what `validate` in .crdtrim.yaml names. With --batch, it is no error that there
# is no object to judge yet.
- id: crdtrim-validate
  name: crdtrim validate
  description: Reports custom objects that an API server would refuse.
  entry: ci/hook validate --batch
  language: script
  files: *manifests
  pass_filenames: false

- id: crdtrim-validate-system
  name: crdtrim validate
  description: As the hook `crdtrim-validate`, with the program that is on PATH.
  entry: crdtrim validate --batch
  language: system
  files: *manifests
  pass_filenames: false

# A vendored folder depends on its source, the objects and the configuration, whatever their names.
- id: crdtrim-vendor
  name: crdtrim vendor --check
  description: Fails if a folder under `vendor` in .crdtrim.yaml is out of date, or an object is invalid.
  entry: ci/hook vendor --check
  language: script
  always_run: true
  pass_filenames: false

- id: crdtrim-vendor-system
  name: crdtrim vendor --check
  description: As the hook `crdtrim-vendor`, with the program that is on PATH.
  entry: crdtrim vendor --check
  language: system
  always_run: true
  pass_filenames: false
