#!/usr/bin/env bash
# The plain examples need nothing of tilelisp: they run without its library, and hold in SBCL.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
needs sbcl

for example in "$ROOT"/examples/*-plain.lisp; do
    run --bare "$example"
    expect_status 0
    run_command "$ROOT/scripts/check-with-sbcl" "$example"
    expect_status 0
done

run "$ROOT/examples/report.lisp" .
expect_status 0
check 'the report has a line for each heuristic and depth' test "$(grep -c '^[0-9]' report.csv)" = 21
check 'its plot has a point for each' test "$(grep -c '<circle' report.svg)" = 21

finish
