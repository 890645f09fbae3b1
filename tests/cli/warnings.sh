#!/usr/bin/env bash
# Warnings on loading, `tilelisp check` and compile-file. warnings/expected.tsv lists every warning
# that the files beside it deserve, and which of the two first shows it.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
cp "$ROOT"/tests/cli/warnings/* .

# expect_warnings FILE PATTERN: standard error has those of FILE's rows whose command matches.
expect_warnings() {
    local file line command word lines=()
    while IFS=$'\t' read -r file line command word; do
        [[ $file == "$1" && $command =~ $2 ]] || continue
        lines+=("$line")
        check "line $line mentions $word" contains "$(grep -A3 "^$1:$line:.*warning" <<<"$error")" "$word"
    done <expected.tsv
    check "no other line is blamed" test "$(sed -n "s/^$1:\([0-9]*\):.*warning.*/\1/p" <<<"$error" |
        sort -nu | xargs)" = "${lines[*]}"
}

for file in *.lisp; do
    run "$file"
    expect_status 0
    expect_warnings "$file" load
    run check "$file"
    expect_status "$([[ $file == clean.lisp ]] && echo 0 || echo 1)"
    expect_output ''
    [[ $file != style.lisp && $file != clean.lisp ]] || expect_warnings "$file" .
done

# warns TEXT PART...: loading TEXT gives a warning with each PART, or with none, no warning.
warns() {
    printf '%b\n' "$1" >m.lisp
    run m.lisp
    if (($# > 1)); then expect_error_has warning "${@:2}"; else expect_error_lacks warning; fi
}

warns '(defun f () (incf total))' TOTAL
warns '(defun f () (flet ((g (x) x)) (g 1 2)))' 'takes 1'
warns '(defstruct node cost) (defun f () (make-node :cots 1))' :COTS
warns '(defun f () (return 1))' block
warns '(defun f () (later 1)) (defun later (x) x)'
warns '(defun f () (setq seen 1)) (defun g () seen)'
warns '(defun f () (declare (special depth)) depth)'
warns '(defun f () (ignore-errors (car 1 2)))'
warns '(declaim (sb-ext:muffle-conditions warning)) (defun f () (missing))'
warns '(defun f () (declare (sb-ext:muffle-conditions warning)) (missing))'

# A load that is cut short is judged, but what it has not reached may yet define a name.
warns '(defun f () (lenght 1))\n(car 5)' LENGHT
warns '(defun f () (later))\n(car 5)\n(defun later () 1)'
printf '(defun f () (lenght 1))\n(loop)\n' >m.lisp
run --timeout 0.2 m.lisp
expect_error_has LENGHT 'timed out'

# Several files are one program.
echo '(defun caller () (helper))' >first.lisp
echo '(defun helper () 1)' >second.lisp
for way in '-l first.lisp -l second.lisp' 'check first.lisp second.lisp'; do
    read -r -a words <<<"$way"
    run "${words[@]}"
    expect_error ''
done
run -e '(with-compilation-unit () (load "first") (load "second"))'
expect_error ''

run <<<'(defun f (x) (later x)) (defun g (x) (lenght x))'
expect_error_has LENGHT
expect_error_lacks 'LATER is undefined'

# check follows a load, runs nothing else, and goes on past an unbalanced definition.
cat >main.lisp <<'LISP'
(load "second")
(defmacro twice (form) `(progn ,form ,form))
(with-open-file (out "made.txt" :direction :output) (print (helper) out))
(defun unclosed (x) (list x)
(defun unused (y) (twice (helper 1)))
LISP
run check main.lisp
expect_status 1
expect_error_has main.lisp:4: 'Y is never used' 'HELPER takes'
check 'nothing was run' test ! -e made.txt
run check missing.lisp
expect_status 1
echo '(defmethod size ((x list)) 1) (defun f (x) (declare (ignore x)) (dotimes (i 2) (print 1)))' >m.lisp
run check m.lisp
expect_status 0

for case in clean:'(NIL NIL)' style:'(T NIL)' malformed:'(T T)'; do
    run -e "(rest (multiple-value-list (compile-file \"${case%:*}\")))"
    expect_output "${case#*:}"
done

finish
