#!/bin/sh
# Stands on PATH for the program in a golden case, so that no form of shell command can hide a
# status. It is a file of its own, since a script that one thread has just written cannot be run
# while another thread's child still holds it open.
"$CRDTRIM" "$@"
status=$?
echo "$status" >>"$CRDTRIM_STATUSES"
exit "$status"
