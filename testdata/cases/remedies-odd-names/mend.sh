#!/bin/sh
# mend.sh FILE NAME VERSION: writes a CRD with these names beside one with plain names, runs the
# commands that `check` prints for the first, and shows the findings that are left.
set -e
{
    NAME=$2 VERSION=$3 awk '{ if ($NF in ENVIRON) { n = $NF; sub(/[A-Z]+$/, ""); $0 = $0 ENVIRON[n] } print }' crd.yaml
    echo ---
    sed -e s/NAME/gates.example.com/ -e s/VERSION/v0/ crd.yaml
} >"$1"
crdtrim check "$1" | sed -n 's/^ *[a-z]*, giving up [^:]*: crdtrim/crdtrim/p' | grep -vF gates.example.com: | tee commands
sh -e commands >/dev/null
crdtrim check "$1" | grep '^[a-z]*\['
