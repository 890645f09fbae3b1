#!/usr/bin/env bash
# No argument makes a function crash. For a longer hunt, set SEED and CALLS.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# All builtins but those that act on processes, on the terminal, on this test's own limits, or on the
# functions that it is itself made of.
mapfile -t builtins < <(
    find "$ROOT/src/builtins" -name '*.c' ! -name 'process.c' ! -name 'confine.c' -print0 | sort -z |
        xargs -0 grep -hzoP 'BUILTIN\(\s*\w+,\s*"\K[^"]+' | tr '\0' '\n' |
        grep -vx -e set-memory-limit -e replace-function -e set-function-lambda-list
)
check 'the builtins were found' test "${#builtins[@]}" -gt 100

TIME_LIMIT=3000 run --seed "${SEED:-1}" --memory 256 "$ROOT/tests/random/wrong-arguments.lisp" \
    "${CALLS:-40}" "${builtins[@]}"
expect_error_lacks 'runtime error:' 'Sanitizer'
error=$(grep -a '^(' "$SCRATCH/error" | tail -n 1 && grep -av '^(' "$SCRATCH/error" | head -n 20)
expect_status 0
expect_output_has 'functions survived'

finish
