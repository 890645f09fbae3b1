#!/usr/bin/env bash
# Past each limit comes an error that a program can catch and the REPL survives,
# and nothing outlasts --timeout or Ctrl-C.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

DEFINITIONS='(progn
  (defun deep (n) (let ((x nil)) (dotimes (i n x) (setq x (list x)))))
  (defun ring () (let ((x (list 1 2))) (setf (cddr x) x)))
  (defun knot () (let ((x (list 1 2))) (setf (first x) x (second x) x)))
  (defun down (n) (if (= n 0) 0 (1+ (down (1- n)))))
  (defun mapping (x) (mapcar (function mapping) (list x)))
  (defun sorting (a b) (sort (list a b) (function sorting)))
  (defmacro growing () (list (quote list) (list (quote growing))))
  (values))'

session() { run --memory 256 --timeout 100 -e "$DEFINITIONS" -i < <(printf '%s\n' "$@"); }

# limited TEXT FORM: the error mentions TEXT, can be caught, and can happen again.
limited() {
    session "(handler-case (progn (eval '$2) :finished) (error () :caught))" "(progn $2 1)" '(down 3)'
    expect_status 1
    expect_output :CAUGHT 3
    expect_error_has "$1"
    check 'the report is short' test "${#error}" -lt 4000
}

copes() {
    session "$2"
    expect_status 0
    expect_output "$1"
}

copes 1000000 '(down 1000000)'
limited stack '(down -1)'
limited stack '(mapping 1)'
limited stack '(sorting 1 2)'
limited stack '(growing)'
limited stack '(labels ((f () (handler-bind ((warning (function print))) (1+ (f))))) (f))'
limited stack '(labels ((f () (unwind-protect (f) (list 1)))) (f))'
limited memory '(let ((x nil)) (loop (push (make-array 100) x)))'
limited memory '(loop for i from 0 collect i)'
limited memory '(make-array 1000000000000)'
limited memory '(make-string 1000000000000)'
limited integer '(expt 7 (expt 10 12))'
limited integer '(ash 1 (expt 2 28))'
limited nest '(read-from-string (make-string 100000 :initial-element (code-char 40)))'
limited error '(equal (deep 5000000) (deep 5000000))'
limited error '(copy-tree (deep 5000000))'
limited error '(prin1-to-string (deep 5000000))'
for form in '(length (ring))' '(member 3 (ring))' '(equal (ring) (ring))'; do
    limited circular "$form"
done
limited 'not a number' '(+ 1 (ring))'
limited 'not a number' '(down (knot))'
limited 'not a number' '(down (make-list 1000000))'
limited 'not a number' '(down (make-string 1000000 :initial-element #\a))'
limited 'not a list' '(car (ash 1 100000000))'
limited 'not a number' '(down (list (ash 1 100000000)))'
copes 1 "(length (read-from-string \"$(printf '%.0s(' {1..9999})$(printf '%.0s)' {1..9999})\"))"

# A heap that a variable keeps full leaves room to empty it, and is then free again.
for item in 1 '(make-array 100)' '(make-hash-table)' '(let ((x (random 5))) (lambda () x))'; do
    fill="(loop (push $item *all*))"
    run --memory 24 <<<"(defvar *all* nil) $fill $fill (setq *all* nil) (length (make-list 500000))"
    expect_output '*ALL*' NIL 500000
    run --memory 24 -e "(defvar *all* nil)" -e "(progn (ignore-errors $fill) (setq *all* nil)
                                                       (catch :out (length (make-list 500000))))"
    expect_output '*ALL*' 500000
done

# Filling it again and again does not wear it out.
run --memory 8 -e '(loop repeat 80 count (handler-case (loop collect 1) (error () t)))'
expect_output 80

# can_start_under ULIMIT-OPTION KIB: AddressSanitizer cannot, and an emulator would run out first.
can_start_under() {
    [[ $TILELISP != */emulated ]] && (ulimit "$@" && "$TILELISP" --version) &>/dev/null && return
    skip "running out of memory under ulimit $*, under which this build cannot run"
    return 1
}

# The heap also keeps within the system's limits.
for cap in -v -d; do
    can_start_under "$cap" 700000 || continue
    # shellcheck disable=SC2016 # for the inner shell
    run_command bash -c 'ulimit "$1" 700000 && "$TILELISP"' - "$cap" <<<'(loop collect 1) 7'
    expect_output 7
    expect_error_has 'out of memory'
done

# GMP, whose memory is outside the heap, would abort.
for form in '(expt 7 47000000)' '(ash 1 130000000)' '(length (princ-to-string (ash 1 40000000)))' \
    '(let ((x (1- (ash 1 24000000)))) (gcd (* x x) (+ x 2)) (* x x x))'; do
    can_start_under -v 330000 || break
    # shellcheck disable=SC2016 # for the inner shell
    run_command bash -c 'ulimit -v 330000 && "$TILELISP"' <<<"(progn $form 1) (expt 7 30)"
    expect_output 22539340290692258087863249
    expect_error_has 'out of memory'
done

run -e "(let ((x (make-list 10000000 :initial-element 1)))
          (list (equal x (copy-tree x)) (length (write-to-string x :pretty nil))))"
expect_output '(T 20000001)'

# A hard 24-puzzle keeps a search busy.
BOARD="'(24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0)"
ENDLESS=(
    '(loop)'
    '(loop (ignore-errors (loop)))'
    '(loop (handler-case (loop) (condition () nil)))'
    '(labels ((f () (f))) (f))'
    '(unwind-protect (loop) (loop))'
    '(tagbody again (unwind-protect (loop) (go again)))'
    '(loop (block b (unwind-protect (loop) (return-from b))))'
    '(labels ((f () (unwind-protect (loop) (f)))) (f))'
    '(progn (defmacro same () (list (quote same))) (eval (quote (same))))'
    '(nthcdr (expt 2 60) (ring))'
    '(search (append (make-list 99999) (list 1)) (make-list 999999))'
    '(let ((x (list 1))) (dotimes (i 99) (setq x (cons x x))) (tree-equal x x))'
    '(mapc (function identity) (ring))'
    '(format (make-broadcast-stream) "~{~v%~}" (make-list 9999 :initial-element 999999))'
    '(prin1 (ring) (make-broadcast-stream))'
    '(length (princ-to-string (1- (ash 1 130000000))))'
    '(gcd (1+ (ash (expt 3 900000) 30000000)) (1- (expt 5 9000000)))'
    '(sleep 1000)'
    "(ida* $BOARD :heuristic :manhattan)"
)
for form in "${ENDLESS[@]}"; do
    TIME_LIMIT=30 run --timeout 0.1 -e "$DEFINITIONS" -e "$form"
    expect_status 124
    expect_error_has 'timed out'
done

# Output and cleanup forms are not lost, and waiting for input counts.
run --timeout 0.2 -e '(unwind-protect (progn (princ "begun ") (loop)) (princ "cleaned"))'
expect_output 'begun cleaned'
run --timeout 0.1 -e '(block b (unwind-protect (loop) (return-from b (exit))))'
expect_status 124
mkfifo silent
run --timeout 0.1 <>silent
expect_status 124
# shellcheck disable=SC2016 # for the inner shell
TIME_LIMIT=30 run_command bash -c '"$TILELISP" --timeout 0.1 -e "(loop (print 1))" 1<>silent'
expect_status 124
run --timeout 0.2 -e '(progn (princ "kept") (princ-to-string (1- (ash 1 130000000))))'
expect_output kept
run --timeout 60 -e 1
expect_status 0

# Ctrl-C, once the program has said that it is under way
for form in "${ENDLESS[@]:0:6}" "${ENDLESS[@]: -3}"; do
    last_command=$form
    coproc { exec env --default-signal=INT "$TILELISP" --timeout 30 2>/dev/null \
        -e "(progn (princ 1) (terpri) (finish-output) $form)"; }
    program=$COPROC_PID
    read -r <&"${COPROC[0]}"
    kill -INT "$program"
    wait "$program"
    status=$?
    expect_status 130
done

finish
