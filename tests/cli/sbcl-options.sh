#!/usr/bin/env bash
# The command lines that handouts give for SBCL do the same in tilelisp.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
needs sbcl tmux

# like_sbcl INPUT ARGUMENT...: tilelisp prints what SBCL does, and ends with the same status.
like_sbcl() {
    run_command sbcl "${@:2}" <<<"$1"
    local wanted_output=$output wanted_status=$status
    run "${@:2}" <<<"$1"
    expect_output "$wanted_output"
    expect_status "$wanted_status"
}

echo '(princ (rest sb-ext:*posix-argv*)) (require :asdf) (princ (uiop:command-line-arguments))' >show
printf '#!/usr/bin/env -S tilelisp --script\n(princ (read))\n' >reads.lisp
echo '(princ 1) (error "no") (princ 2)' >fails.lisp
echo '(princ 1) (break) (princ 2)' >breaks.lisp
echo '(princ :loaded)' >loads.lisp
cp loads.lisp check

like_sbcl '' --script show one --two -e
like_sbcl '' --script check
like_sbcl word --script reads.lisp
like_sbcl '' --script fails.lisp
like_sbcl continue --script breaks.lisp
like_sbcl '(princ 1) (+ 2 3) (princ (read)) word' --script
like_sbcl '(princ 1) (error "no") (princ 2)' --script
like_sbcl '(princ 1)' --noinform --non-interactive
like_sbcl '(princ 1)' --noinform --quit
like_sbcl '' --noinform --no-sysinit --no-userinit --non-interactive --load loads.lisp
like_sbcl '' --noinform --non-interactive --load fails.lisp --load loads.lisp
like_sbcl '' --noinform --disable-debugger --load breaks.lisp --quit
like_sbcl '' --noinform --non-interactive --eval '(sb-ext:exit :code 3)'

run --script <<<'(princ 1)
(car 5)'
expect_error_has '<stdin>:2:1: error'

run --disable-debugger <<<'1 (car 5) 2'
expect_output 1
expect_status 1

run --quit -i
expect_status 2
expect_error_has -i --quit

# Only a terminal gets the greeting.
first_screen() {
    terminal new-session -d -s "$1" "$TILELISP" "--$1"
    for _ in {1..600}; do
        output=$(terminal capture-pane -p -t "$1")
        ! contains "$output" '>' || break
        sleep 0.1
    done
}
first_screen no-userinit
expect_output_has 'Type help'
first_screen noinform
expect_output '>'

finish
