#!/usr/bin/env bash
# --watch runs again when a file is saved, and (reload) loads the last file again.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

watcher=''
clean_up() {
    [[ -z $watcher ]] || { kill "$watcher" && wait "$watcher"; }
    watcher=''
} 2>/dev/null

watch() {
    clean_up
    last_command=$*
    : >"$SCRATCH/log"
    "$TILELISP" "$@" >>"$SCRATCH/log" 2>&1 &
    watcher=$!
}

# appears TEXT: waits for TEXT in the log, and then empties that.
# shellcheck disable=SC2317  # check calls it
appears() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        output=$(<"$SCRATCH/log")
        if contains "$output" "$1"; then
            : >"$SCRATCH/log"
            return
        fi
        sleep 0.05
    done
    return 1
}
see() { check "there appears: $1" appears "$1"; }

# A file that is loaded by another, saved within the second and with the same size
echo '(defvar *n* 1)' >part.lisp
echo '(load "part") (format t "n=~a ~a~%" *n* *args*)' >main.lisp
watch --watch main.lisp a
see '[finished' && expect_output_has 'n=1 (a)'
echo '(defvar *n* 2)' >part.lisp
see '[finished' && expect_output_has 'part.lisp was saved' 'n=2 (a)'

# Saved by renaming, and with an error that is then mended
echo '(car 5)' >new && mv new part.lisp
see '[status 1' && expect_output_has 'not a list'
echo '(defvar *n* 3)' >part.lisp
see 'n=3'

# A run that is still going is stopped, and the file that it was replacing comes back.
echo old >result.txt
echo '(with-open-file (out "result.txt" :direction :output :if-exists :supersede)
        (print (quote looping)) (finish-output) (loop))' >main.lisp
see looping
echo '(print (with-open-file (in "result.txt") (read in)))' >main.lisp
see '[finished' && expect_output_has OLD

# What a run writes does not start another.
echo 0 >score.txt
echo '(let ((score (with-open-file (in "score.txt") (read in))))
        (with-open-file (out "./score.txt" :direction :output :if-exists :supersede)
          (print (1+ score) out)))' >main.lisp
see '[finished'
sleep 0.4
check 'it ran once' test "$(tr -d ' \n' <score.txt)" = 1

echo '(load "part") *n* ;=> 4' >script.lisp
watch test --watch script.lisp
see '[status 1' && expect_output_has '1 failed'
echo '(defvar *n* 4)' >part.lisp
see '[finished' && expect_output_has '1 passed'

watch check --watch later.lisp
see '[status 1' && expect_output_has 'no such file'
echo '(defun f () (lenght nil))' >later.lisp
see '[status 1' && expect_output_has LENGHT

# Files that a run looks for in vain
echo '(load "middle")' >main.lisp
echo '(load "inner") (print (with-open-file (in "data.txt") (read in)))' >middle.lisp
watch --watch main.lisp
see '[status 1' && expect_output_has 'cannot load inner'
echo '(print 1)' >inner.lisp
see '[status 1' && expect_output_has 'inner.lisp was saved' data.txt
echo found >data.txt
see '[finished' && expect_output_has FOUND

rm inner.lisp
watch check --watch main.lisp
see '[status 1' && expect_output_has 'cannot load inner'
echo '(print 1)' >inner.lisp
see '[finished'

echo '(loop)' >endless.lisp
watch --watch --timeout 0.1 endless.lisp
see '[status 124'
clean_up

run --watch
expect_status 2
run --watch -i main.lisp
expect_error_has '(reload)'

# (reload)
echo '(load "part") (print (quote first))' >main.lisp
run <<'LISP'
(reload)
(load "main")
(with-open-file (out "main.lisp" :direction :output :if-exists :supersede) (print '(car 5) out))
(reload)
(with-open-file (out "main.lisp" :direction :output :if-exists :supersede) (print '(princ 42) out))
(reload)
LISP
expect_error_has 'no file has been loaded' 'not a list'
expect_output_has FIRST 42

finish
