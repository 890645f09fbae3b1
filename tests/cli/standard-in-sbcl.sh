#!/usr/bin/env bash
# The expectations in the files named *.standard.lisp are SBCL's too, and the check of that can fail.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
needs sbcl

for file in "$ROOT"/tests/lisp/*/*.standard.lisp; do
    run_command "$ROOT/scripts/check-with-sbcl" "$file"
    expect_status 0
done

cat >wrong.lisp <<'END'
(+ 1 1) ;=> 3
(+ 1 1) ;!! anything
(car 5) ;!! words that SBCL would never use
END
run_command "$ROOT/scripts/check-with-sbcl" wrong.lisp
expect_status 1
expect_output_has 'wrong.lisp:1' 'wrong.lisp:2' '1 passed, 2 failed'

printf '1 ;=> 1\n(sb-ext:exit)\n2 ;=> 3\n' >early.lisp
run_command "$ROOT/scripts/check-with-sbcl" early.lisp
expect_status 1
finish
