#!/usr/bin/env bash
# The break prompt, step, the options of trace, --debug and --profile, all on pipes.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

cat >m.lisp <<'LISP'
(defun inner (x)
  (let ((y (* x 2)))
    (flet ((scaled (n) (* n y)))
      (break "y is ~d" y)
      (scaled y))))
(defun outer (a) (list (inner (1+ a))))
(defun down (n) (if (zerop n) 0 (1+ (down (1- n)))))
(defun relay (x) (fault x))
(defun fault (x) (car x))
LISP

# at_break INPUT: runs OUTER, with the lines of INPUT for the prompt.
at_break() { run -l m.lisp -e '(outer 1)' < <(printf '%b\n' "$1"); }

at_break ''
expect_status 0
expect_output '(16)'
expect_error_has 'm.lisp:4:7: break: y is 4' 'X = 2' '[CONTINUE]'
at_break '(list x\n y (scaled 10))\n(setq y 3)\n:continue\n(print :late)'
expect_output '(2 4 40)' 3 '(9)'
at_break ':up\na\n:down\n:down\ny\n:backtrace\n:abort'
expect_status 1
expect_output 1 4
expect_error_has 'innermost call' '> (INNER 2)' '  (OUTER 1)'
at_break '(car 5)\n:nonsense\nx\n:0'
expect_output 2 '(16)'
expect_error_has 'not a list' 'no command :nonsense'
run -e '(restart-case (break) (retry () :report "Try again." 7))' <<<':1'
expect_output 7
expect_error_has '[RETRY] Try again.'

run -l m.lisp -e '(step (down 1))' <<<$'\n\n:next\nn\n:continue'
expect_output '(down 1)   ; <-e>:1' '  (if (zerop n) 0 (1+ (down (1- n))))   ; m.lisp:7' \
    '    (zerop n)   ; m.lisp:7' '    => NIL' '    (1+ (down (1- n)))   ; m.lisp:7' 1 1
run -l m.lisp -e '(step (down 1)) (down 2)'
check 'stepping ends with its form' test "$(tail -n 3 <<<"$output" | xargs)" = '=> 1 1 2'

run -l m.lisp -e '(trace down :depth 1) (down 5)'
expect_output '(DOWN)' '  0: (DOWN 5)' '  0: DOWN returned 5' 5
run -l m.lisp -e '(trace down :when (= n 3)) (down 5)'
expect_output '(DOWN)' '      2: (DOWN 3)' '      2: DOWN returned 3' 5
run -l m.lisp -e '(trace down :limit 2) (down 5)'
expect_output_has '(DOWN 4)' 'the limit is 2'
expect_output_lacks '(DOWN 3)'
run -l m.lisp -e '(trace down :deep 1)'
expect_error_has :depth

run -l m.lisp -e '(relay 5)'
expect_error_lacks 'in (RELAY'
run --debug -l m.lisp -e '(relay 5)'
expect_status 1
expect_error_has 'in (RELAY 5)'
expect_error_lacks :abort

cat >slow.lisp <<'LISP'
(defun light (list) (first list))
(defun heavy (list)
  (reverse list))
(defun both (list) (light list) (heavy list) nil)
(let ((list (make-list 20000))) (dotimes (i 2000) (both list)))
LISP
run --profile slow.lisp
expect_status 0
expect_output ''
check 'the heavy function comes first' contains "$(sed -n 3p <<<"$error")" 'HEAVY at slow.lisp:2, most at line 3'

# A sample is safe wherever one can be taken: round builtins, among several values, while unwinding.
cat >sampled.lisp <<'LISP'
(defun distinct (xs) (= (length xs) (length (remove-duplicates xs))))
(defun leave (n) (unwind-protect (throw 'out (values-list (list n 2 3))) (distinct '(1 1))))
(sys::set-ticks :always)
(prin1 (list (distinct '(1 2)) (multiple-value-list (catch 'out (mapcar #'leave '(1))))
             (handler-case (sort (list 1 'a) (lambda (a b) (< a b))) (type-error () 'refused))))
LISP
for mode in never always; do
    TILELISP_NATIVE=$mode run --profile sampled.lisp
    expect_status 0
    expect_output '(T (1 2 3) REFUSED)'
    expect_error_has 'DISTINCT at sampled.lisp:1'
done

finish
