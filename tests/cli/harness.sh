# shellcheck shell=bash
# What every whole-process test sources. A test reads:
#
#     source "$(dirname "$0")/harness.sh"
#     run -e '(+ 1 2)'
#     expect_status 0
#     expect_output 3
#     run <<<'(car 5)'
#     expect_error_has 'not a list'
#     finish
#
# It runs in an empty temporary folder, $WORK, with a home and a cache of its own.
# $ROOT is the source tree, and $TILELISP the program under test.

set -u
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
TILELISP=$(realpath "${TILELISP:-$ROOT/build/tilelisp}")
SCRATCH=$(mktemp -d)
WORK=$SCRATCH/work
export ROOT TILELISP HOME=$SCRATCH/home TILELISP_CACHE=$SCRATCH/cache
export XDG_CACHE_HOME=$HOME/.cache XDG_STATE_HOME=$HOME/.local/state
unset NO_COLOR INPUTRC INSIDE_EMACS
mkdir "$WORK" "$HOME"
cd "$WORK" || exit 1
exec </dev/null

passed=0 failed=0 skipped=0 status=0 output='' error='' last_command=''

# A test that starts something in the background redefines this to stop it.
clean_up() { :; }

# A command for the test's own tmux server, which lasts until the test ends. It is never restarted,
# since a server that is still on its way out would take the next client with it.
terminal() { tmux -u -f /dev/null -S "$SCRATCH/tmux" "$@"; }

leave_nothing() {
    clean_up
    [[ ! -S $SCRATCH/tmux ]] || terminal kill-server
    chmod -R u+w "$SCRATCH"
    rm -rf "$SCRATCH"
}
trap leave_nothing EXIT

# Runs any command for at most $TIME_LIMIT seconds, and sets $status, $output and $error.
run_command() {
    last_command=$*
    timeout --signal=KILL "${TIME_LIMIT:-120}" "$@" >"$SCRATCH/output" 2>"$SCRATCH/error"
    status=$?
    output=$(tr -d '\0' <"$SCRATCH/output")
    error=$(tr -d '\0' <"$SCRATCH/error")
}

run() { run_command "$TILELISP" "$@"; }

# Like run, but no file can grow, as on a full disk. Both streams come back through pipes.
run_on_full_disk() {
    # shellcheck disable=SC2016 # for the inner shell
    run_command bash -o pipefail -c \
        '{ (ulimit -f 0 && "$TILELISP" "$@") 2>&1 >&3 | cat >&2; } 3>&1 | cat' - "$@"
}

# The same, with standard output going to a file on that disk.
run_into_full_file() {
    # shellcheck disable=SC2016 # for the inner shell
    run_command bash -o pipefail -c \
        '(ulimit -f 0 && "$TILELISP" "${@:2}") 2>&1 >"$1" | cat >&2' - "$SCRATCH/full" "$@"
}

# Like run, on a pseudo-terminal. $output is all that the terminal was sent, and $status is unset.
run_on_terminal() {
    local sent end='the command has ended' tries
    needs tmux
    last_command="on a terminal: $*" status='' error=''
    sent=$(mktemp "$SCRATCH/sent.XXXXXX")
    # The shell waits for a line before and after, so that none of the output is missed.
    # shellcheck disable=SC2016 # for the inner shell
    terminal new-session -d -x 80 -y 40 \
        bash -c 'read -r; TERM=xterm "${@:2}"; echo "$1"; read -r' - "$end" "$TILELISP" "$@" \; \
        pipe-pane "cat >>'$sent'" \; send-keys Enter
    for ((tries = 0; tries < 20 * ${TIME_LIMIT:-120}; tries++)); do
        grep -q "$end" "$sent" && break
        sleep 0.05
    done
    output=$(<"$sent")
}

# check DESCRIPTION COMMAND...: passes if the command succeeds.
check() {
    local description=$1
    shift
    if "$@"; then
        passed=$((passed + 1))
        return
    fi
    failed=$((failed + 1))
    printf '%s:%s: FAIL: %s\n' "$0" "${BASH_LINENO[-2]}" "$description"
    printf '  command: %.500s\n  status: %s\n  output: %.2000s\n  error: %.2000s\n' \
        "$last_command" "$status" "$output" "$error"
}

# contains TEXT PART, in any letter case.
contains() { [[ ${1,,} == *"${2,,}"* ]]; }
lacks() { ! contains "$@"; }

check_each() {
    local description=$1 test=$2 text=$3 part
    for part in "${@:4}"; do check "$description: $part" "$test" "$text" "$part"; done
}

expect_status() { check "the status is $1" test "$status" = "$1"; }

# These two compare the whole text, given one argument a line, less its final newlines.
expect_output() { check "the output is: $*" test "$output" = "$(printf '%s\n' "$@")"; }
expect_error() { check "standard error is: $*" test "$error" = "$(printf '%s\n' "$@")"; }

expect_output_has() { check_each 'the output has' contains "$output" "$@"; }
expect_output_lacks() { check_each 'the output lacks' lacks "$output" "$@"; }
expect_error_has() { check_each 'standard error has' contains "$error" "$@"; }
expect_error_lacks() { check_each 'standard error lacks' lacks "$error" "$@"; }

# holds FILE TEXT: passes if that is all the file has, less its final newlines.
holds() { check "$1 holds $2" test "$(cat "$1" 2>&1)" = "$2"; }

# needs COMMAND...: ends the test as a failure if one is missing. scripts/test installs them all.
needs() {
    local name
    for name in "$@"; do
        command -v "$name" >/dev/null && continue
        echo "$0: FAIL: this test needs $name; scripts/test installs it"
        exit 1
    done
}

# skip WHAT-AND-WHY: for checks that this system or build cannot make. scripts/test lists them.
skip() {
    skipped=$((skipped + 1))
    echo "SKIPPED in ${0##*/}: $1"
}

# For tests of grade. On a system that cannot confine a process, adds --unconfined to that command,
# and fails.
can_confine() {
    [[ $("$TILELISP" -e '(sys::can-confine-p)') == T ]] && return
    skip 'the confinement of submissions, which this system lacks'
    run grade anything.lisp
    expect_status 2
    expect_output ''
    expect_error_has --unconfined
    # shellcheck disable=SC2016 # for the script
    printf '#!/usr/bin/env bash\n[[ ${1:-} != grade ]] || set -- grade --unconfined "${@:2}"
            exec %q "$@"\n' "$TILELISP" >"$SCRATCH/unconfined"
    TILELISP=$SCRATCH/unconfined
    chmod +x "$TILELISP"
    return 1
}

# The last command of a test.
finish() {
    echo "$passed passed, $failed failed, $skipped skipped"
    ((failed == 0 && passed > 0))
}
