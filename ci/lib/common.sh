# shellcheck shell=bash
# What every script in ci/ starts with. Messages go to standard error, since standard output may
# carry crdtrim's payload. This file and those that it sources keep to bash 3.2 and to the flags
# of BSD tools, which is what a Mac has.
set -euo pipefail

ROOT=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
export K8S_BIN=${K8S_BIN:-${HOME:-}/.cache/k8s/bin}

say() {
    printf '%s\n' "$*" >&2
}

step() {
    printf '\n== %s\n' "$*" >&2
}

die() {
    say "crdtrim: $*"
    exit 2
}

# Runs a program, and shows its output, less ninja's progress, only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || {
        sed -E '/^\[[0-9]+\/[0-9]+\] /d' <<<"$output" >&2
        die "this failed: $*"
    }
}

# Runs the Python tests in a folder of ci/tests against $CRDTRIM. More arguments go to unittest.
run_python_tests() {
    local folder=$ROOT/ci/tests/$1
    shift
    PYTHONPATH=$ROOT/ci python3 -m unittest discover --start-directory "$folder" "$@"
}

# shellcheck source=ci/lib/checksums.sh
. "$ROOT/ci/lib/checksums.sh"
# shellcheck source=ci/lib/packages.sh
. "$ROOT/ci/lib/packages.sh"
# shellcheck source=ci/lib/build.sh
. "$ROOT/ci/lib/build.sh"
