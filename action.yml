name: crdtrim
description: Lint Kubernetes CRDs for size and memory, or shrink them without changing what they accept.
branding: {icon: scissors, color: blue}

inputs:
  command:
    description: check, size, diff, strip or fit.
    default: check
  paths:
    description: Files and folders, one to a line. The default is `paths` in .crdtrim.yaml, or else the whole workspace.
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
    description: For check, a file from --write-baseline. Only what is new or has grown is reported. The default is `baseline` in .crdtrim.yaml.
    default: ""
  write:
    description: For strip and fit, true rewrites the files; false fails the step if any would change.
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
  crds:
    description: The number of CRDs read; for diff, those of the base.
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
        INPUT_BASE: ${{ inputs.base }}
        INPUT_LIMITS: ${{ inputs.limits }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_WRITE: ${{ inputs.write }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
