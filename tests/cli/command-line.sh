#!/usr/bin/env bash
# Options, exit statuses, the REPL on a pipe, and output that cannot be written.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# gives STATUS OUTPUT ARGUMENT...
gives() {
    run "${@:3}"
    expect_status "$1"
    expect_output "$2"
}

# refuses TEXT ARGUMENT...
refuses() {
    gives 2 '' "${@:2}"
    expect_error_has "$1" 'tilelisp --help'
}

echo '(prin1 *args*)' >arguments.lisp
echo '(defun f () (princ "f") 1)' >f.lisp
printf '(princ 1)\n(car 5)\n(princ 2)\n' >faulty.lisp
printf '#!/usr/bin/env tilelisp\n(princ 3)\n' >plain

# Files, -l, -e and -i
gives 0 '("a" "-e" "b c" "é")' arguments.lisp a -e 'b c' é
gives 0 NIL arguments.lisp
gives 0 3 ./plain
gives 0 $'3\n1\n"a"' -e '(floor 7 2) (values) "a"'
gives 0 $'NIL\nf\n1' -e "(fboundp 'f)" -l f.lisp -e '(f)'
gives 0 $'1\n("x")' -e 1 arguments.lisp x
gives 0 $'f\n1' -l f.lisp -i <<<'(f)'
gives 0 $'f\n1' -i f.lisp <<<'(f)'
gives 0 '' -l f.lisp <<<'(f)'
gives 1 1 faulty.lisp
gives 1 1 -l faulty.lisp -e 5
gives 1 $'1\n6' -l faulty.lisp -i <<<6
gives 1 1 -e '1 (car 5) 2'
gives 1 '' missing.lisp
expect_error_has missing.lisp 'No such file'
echo '(princ 4)' >'ida*[1].lisp'
gives 0 4 'ida*[1].lisp'

# Leaving
gives 0 1 -e '1 (quit) 2'
gives 3 '' -e '(exit :code 3)'
gives 4 '' -e '(ext:exit 4)'
gives 5 '' -e '(sb-ext:quit :unix-status 5)'
gives 0 cleaned -e '(unwind-protect (ignore-errors (bye)) (princ "cleaned"))'
gives 1 '' -e '(exit :code 256)'
gives 0 '' <<<'exit 1'
gives 0 $'7\n7' <<<'(setq quit 7) quit'
gives 0 5 -e '(print 5 (open "left-open.txt" :direction :output))'
check 'a file left open is written' grep -q 5 left-open.txt

# Usage
run --version
check 'the version is shown' grep -qE '^tilelisp [0-9]+\.[0-9]+\.[0-9]+$' <<<"$output"
refuses frobnicate --frobnicate
refuses 'requires an argument' -e
refuses 'did you mean solve' slove
refuses ./plain plain
refuses 'use -e' '(+ 1 2)'
refuses solve -e 1 solve
for value in 0 -1 soon '' '#.1'; do refuses --timeout --timeout "$value" -e 1; done
refuses --memory --memory 1.5 -e 1
refuses --seed --seed x -e 1

# --seed, --clisp and --bare
draw() { "$TILELISP" "$@" -e '(random (expt 10 30))'; }
check 'a seed repeats' test "$(draw --seed 1)" = "$(draw --seed 1)"
check 'seeds differ' test "$(draw --seed 1)" != "$(draw --seed 2)"
check 'no seed, no repeat' test "$(draw)" != "$(draw)"
gives 0 3.0 -e '(sqrt 9)'
gives 0 3 --clisp -e '(sqrt 9)'
for call in "(ida* '(1 0 2 3))" "(tilelisp:ida* '(1 0 2 3))" "(sys::ranks-by-depth '(0 1 2 3))" \
    "(funcall (sys::original-function 'tilelisp:ida*) '(1 0 2 3))" '(make-heap)'; do
    run -e "$call"
    expect_status 0
    gives 1 '' --bare -e "$call"
done
expect_error_has --bare
gives 0 $'IDA*\n(2 1)' --bare -e "(defun ida* (b) (reverse b)) (ida* '(1 2))"

# The REPL on a pipe
gives 0 $'1\n2\n3\n(3 2 1)' <<<$'1 2\n3 (list * **\n ***)'
gives 0 "($(seq -s ' ' 100))" <<<'(loop for i from 1 to 100 collect i)'
gives 0 $'"next line"\nNIL\nWORD' <<<$'(read-line)\nnext line\n(read) word'
gives 0 $'#1=(1 2 . #1#)\n#1=#(#1#)\n((1) (1))' <<<"'#1=(1 2 . #1#) '#1=#(#1#) '(#1=(1) #1#)"
gives 1 $'1\n2' <<<$'1\n(car 5)\n2'
expect_error_has '<stdin>:2:1: error: 5 is not a list' '| (car 5)'
gives 1 '' <<<'(car 5) (quit)'
gives 0 '' <<<'(car 5) (exit :code 0)'
gives 1 3 <<<$'(defun f ()\n  (list 1, 2)\n  (princ "never"))\n3'
gives 1 1 <<<$'1\n(list 2'
gives 1 $'1\n2' < <(printf '1\n\xff\n2\n')
gives 1 $'3\n2' <<<'(setq *error-output* 3) (car 5) 2'
expect_error_has '5 is not a list'
gives 0 $'T\n2' <<<'(close (setq *standard-output* (open "out.txt" :direction :output))) 2'
gives 1 '' <"$WORK"
gives 0 '' </dev/null

# Each answer arrives before the next question is read.
coproc "$TILELISP"
echo '(+ 1 2)' >&"${COPROC[1]}"
read -r -t 20 output <&"${COPROC[0]}"
expect_output 3
echo '(exit)' >&"${COPROC[1]}"
wait

# A full disk or a closed pipe never passes for success.
# shellcheck disable=SC2016 # for the inner shell
for forms in 1 '(progn (princ 1) (exit))' '(progn (ignore-errors (princ 1) (finish-output)) (exit))' \
    '(loop (print 1))'; do
    run_into_full_file -e "$forms"
    expect_status 1
    expect_error_has 'cannot write'
done
run_on_full_disk -e '(with-open-file (s "new.txt" :direction :output) (print 1 s))'
expect_status 1
expect_output ''
# shellcheck disable=SC2016
for producer in '"$TILELISP" -e "(loop (print 1))"' 'yes 1 2>/dev/null | "$TILELISP"'; do
    run_command bash -c "$producer"' | head -n 2; exit "${PIPESTATUS[-2]}"'
    expect_status 1
done

run --clisp -e '(aref (make-array 3) 0)'
expect_output NIL

finish
