name: crdtrim
description: Lint Kubernetes CRDs for size and memory, shrink them, or validate custom objects against them.
branding: {icon: scissors, color: blue}

inputs:
  command:
    description: check, validate, size, diff, strip, fit or vendor.
    default: check
  paths:
    description: Files and folders, one to a line. The default is `paths` in .crdtrim.yaml (for validate, those under `validate`; for vendor, each entry of `vendor`), or else the whole workspace.
    default: ""
  crds:
    description: For validate, the files and folders that hold the CRDs, one to a line. The default is `crds` under `validate` in .crdtrim.yaml, or else the paths.
    default: ""
  base:
    description: For diff, a branch, tag or commit. The paths are compared with its merge base. The default is the base branch of the pull request.
    default: ""
  limits:
    description: For check, diff and fit, the limits that count, from apply, etcd, helm and olm, with commas between.
    default: ""
  fail-on:
    description: The least severity that fails the step, from error, warning, note and never. The default is `fail-on` in .crdtrim.yaml, or else error.
    default: ""
  baseline:
    description: For check and validate, a file from --write-baseline. Only what is new or has grown is reported. The default is `baseline` in .crdtrim.yaml.
    default: ""
  write:
    description: For strip, fit and vendor, true rewrites the files; false fails the step if any would change.
    default: "false"
  args:
    description: More arguments for crdtrim, one to a line.
    default: ""
  sarif-file:
    description: Where to write the SARIF report. The default is outside the workspace.
    default: ""
  download:
    description: The URL of a mirror that has each release's files in a folder named for its tag, or false to build from source. The default is the releases of this action's repository.
    default: ""

outputs:
  exit-code:
    description: The exit status of crdtrim.
    value: ${{ steps.run.outputs.exit-code }}
  errors:
    description: The number of findings that are errors.
    value: ${{ steps.run.outputs.errors }}
  warnings:
    description: The number of warnings.
    value: ${{ steps.run.outputs.warnings }}
  notes:
    description: The number of notes.
    value: ${{ steps.run.outputs.notes }}
  breaking:
    description: The number of breaking changes that diff found.
    value: ${{ steps.run.outputs.breaking }}
  risky:
    description: The number of risky changes.
    value: ${{ steps.run.outputs.risky }}
  valid:
    description: The number of objects that validate found valid.
    value: ${{ steps.run.outputs.valid }}
  invalid:
    description: The number of objects that a server would refuse.
    value: ${{ steps.run.outputs.invalid }}
  unchecked:
    description: The number of objects that were not judged, or only in part.
    value: ${{ steps.run.outputs.unchecked }}
  without-crd:
    description: The number of objects that have no CRD, built-in kinds among them.
    value: ${{ steps.run.outputs.without-crd }}
  crds:
    description: The number of CRDs measured; for diff, those of the base. validate measures none.
    value: ${{ steps.run.outputs.crds }}
  apply-bytes:
    description: Their size as kubectl apply counts it, before any rewrite.
    value: ${{ steps.run.outputs.apply-bytes }}
  heap-bytes:
    description: An estimate of the heap that they take in each API server, before any rewrite.
    value: ${{ steps.run.outputs.heap-bytes }}
  saved-bytes:
    description: How much of apply-bytes strip or fit removes, or would remove. For diff, what the change saves; growth is negative.
    value: ${{ steps.run.outputs.saved-bytes }}
  sarif-file:
    description: The path of the SARIF report.
    value: ${{ steps.run.outputs.sarif-file }}
  report-file:
    description: The path of the JSON report.
    value: ${{ steps.run.outputs.report-file }}

runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/ci/action" install'
      env:
        INPUT_DOWNLOAD: ${{ inputs.download }}
        SERVER_URL: ${{ github.server_url }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
    - id: run
      shell: bash
      run: '"$GITHUB_ACTION_PATH/ci/action" run'
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CRDS: ${{ inputs.crds }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_LIMITS: ${{ inputs.limits }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_WRITE: ${{ inputs.write }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
