#!/usr/bin/env bash
# Each call that is done in line gives what APPLY gives, in the VM and in machine code.
# FIRST_SEED chooses other arguments.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

for mode in never always; do
    TILELISP_NATIVE=$mode run -l "$ROOT/tests/random/programs.lisp" \
        -l "$ROOT/tests/random/open-coding.lisp" -e "(check-open-coding ${FIRST_SEED:-1})"
    expect_status 0
    check "no call differs: $output" test "${output%% in *}" = '0 faults'
done
finish
