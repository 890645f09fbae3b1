#!/usr/bin/env bash
# The benchmark programs print what SBCL prints for them.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

for program in "$ROOT"/tests/bench/{untuned,programs,course,features,cliffs}/*.lisp; do
    run "$program"
    expect_status 0
    expect_output "$(<"${program%.lisp}.out")"
done
finish
