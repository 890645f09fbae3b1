#!/usr/bin/env bash
# tilelisp check runs macros and #. forms, but they can do no harm.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

mkdir own
echo precious >own/notes.txt
state() { find own "$TILELISP_CACHE" -printf '%p %s %m %T@\n' 2>/dev/null; }
before=$(state)

while IFS= read -r form; do
    printf '(defmacro m () %s nil)\n(defun f () (m))\n' "$form" >macro.lisp
    printf '#.%s\n' "$form" >reader.lisp
    run check macro.lisp # silent if the macro uses OPEN, so the state of the files tells below
    run check reader.lisp
    expect_status 1
    expect_error_has 'no file may change'
done <<'LISP'
(open "own/new.txt" :direction :output)
(open "own/notes.txt" :direction :output :if-exists :supersede)
(open "own/notes.txt" :direction :output :if-exists :append)
(open "own/notes.txt" :direction :io :if-exists :overwrite)
(open "own/notes.txt" :direction :output :if-exists :rename)
(open "own/new.txt" :if-does-not-exist :create)
(delete-file "own/notes.txt")
(rename-file "own/notes.txt" "other.txt")
(ensure-directories-exist "own/deeper/")
(dribble "own/log.txt")
LISP

# A search may build pattern tables, but it does not keep them.
echo "#.(progn (pattern-distance '(1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15)) nil)" >tables.lisp
run check tables.lisp
expect_status 0
check 'no file has changed' test "$(state)" = "$before"

echo '(defun f () #.(with-open-file (in "own/notes.txt") (read-line in)))' >reads.lisp
run check reads.lisp
expect_status 0

printf '(defun f ())\n(defmacro m ()\n  (loop (f)))\n(defun g () (m))\n' >endless.lisp
run check --timeout 0.3 endless.lisp
expect_status 1
expect_error_has endless.lisp: 'still running after 0.30 seconds'

echo '(defmacro m () (loop collect (make-array 1000))) (defun f () (m))' >greedy.lisp
run check --memory 64 greedy.lisp
expect_status 1
expect_error_has greedy.lisp:1 memory

echo '#.(exit)' >leaves.lisp
run check leaves.lisp
expect_status 1
expect_error_has 'called EXIT'

# COMPILE-FILE is part of a running program, which may write what it likes.
echo '#.(close (open "made.txt" :direction :output))' >writes.lisp
run -e '(compile-file "writes.lisp")'
check 'compile-file may write' test -f made.txt

finish
