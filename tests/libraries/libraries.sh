#!/usr/bin/env bash
# Debian's Lisp libraries load without a warning, and pass each of their own tests that they pass
# in SBCL, with machine code as usual and with it always on. `scripts/test libraries` installs them
# and runs this. Given names, it tests only those libraries.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/../cli/harness.sh"
needs sbcl

here=$ROOT/tests/libraries
export CL_SOURCE_REGISTRY=/usr/share/common-lisp/source//
TIME_LIMIT=900
[[ $# -gt 0 ]] || set -- alexandria fiveam split-sequence cl-ppcre iterate esrap flexi-streams yason \
    trivial-gray-streams

# own_tests WAY COMMAND...: runs the tests of $library in the folder WAY, and leaves there the
# files `log` and `passed`.
own_tests() (
    mkdir "$1" && cd "$1" || exit
    timeout --signal=KILL "$TIME_LIMIT" "${@:2}" "$here/own-tests.lisp" "$library" results >log 2>&1
    sed -n 's/^passed //p' results | sort >passed
)

# Prints the tests that SBCL passes and that tilelisp should.
required_tests() {
    sed -n "s/^$library //p" "$here/sbcl-only.txt" | grep -vxEf - sbcl/passed
}

# compare WAY
compare() {
    last_command="the tests of $library, $1"
    output=$(required_tests | comm -23 - "$1/passed")
    error=$(tail -c 1500 "$1/log")
    check "$library passes all that it does in SBCL (the output lists the others)" test -z "$output"
}

for library in "$@"; do
    mkdir "$WORK/$library" && cd "$WORK/$library" || exit 1
    run -e "(asdf:load-system :$library)"
    expect_status 0
    expect_error ''

    own_tests sbcl sbcl --script &
    own_tests usual "$TILELISP"
    own_tests native env TILELISP_NATIVE=always "$TILELISP"
    wait

    error=$(tail -c 1500 sbcl/log)
    check "SBCL has run the tests of $library" test -s sbcl/passed
    compare usual
    compare native
    echo "$library: SBCL passes $(wc -l <sbcl/passed) of $(wc -l <sbcl/results);" \
        "$(required_tests | wc -l) are not for SBCL alone; tilelisp passes $(wc -l <usual/passed)"
done
finish
