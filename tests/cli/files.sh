#!/usr/bin/env bash
# Files, the standard streams, LOAD, and output that cannot be written.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# Runs its argument as a file, so that no values are echoed.
run_forms() {
    printf '%s\n' "$1" >forms.lisp
    run forms.lisp
}

write_with() { run_forms "(with-open-file (out \"a.txt\" :direction :output $1) $2)"; }

# Writing, in any locale
LC_ALL=C write_with '' '(write-line "é→" out)'
holds a.txt 'é→'
write_with '' '(princ 1 out)'
expect_error_has 'already exists' ':supersede'
write_with ':if-exists :append' '(princ "two" out)'
holds a.txt $'é→\ntwo'
write_with ':if-exists :supersede' '(princ "three" out)'
holds a.txt three
write_with ':if-exists :overwrite' '(princ "TH" out)'
holds a.txt THree
write_with ':if-exists :supersede' '(princ "half" out) (error "stop")'
holds a.txt THree
check 'no temporary file is left' test "$(echo a.txt*)" = a.txt
run_forms '(with-open-file (out "new.txt" :direction :output) (error "stop"))'
check 'an unfinished new file is removed' test ! -e new.txt
write_with ':if-exists :supersede' \
    '(princ "THree!" out) (finish-output out) (with-open-file (in "a.txt") (princ (read-line in)))
     (close out :abort t)'
expect_output 'THree!'
run_forms '(princ "unclosed" (open "b.txt" :direction :output))'
holds b.txt unclosed

# Positions, bytes and encodings
run_forms '(with-open-file (s "a.txt" :direction :io :if-exists :overwrite)
             (read-char s) (peek-char nil s) (write-char #\h s) (file-position s :start)
             (print (list (read-line s) (file-position s) (file-length s))))'
expect_output '' '("Three" 5 5) '
printf 'caf\xe9\r\n' >latin.txt
run_forms '(with-open-file (in "latin.txt" :element-type (quote (unsigned-byte 8)))
             (princ (loop for byte = (read-byte in nil) while byte collect byte)))
           (with-open-file (in "latin.txt" :external-format :latin-1) (prin1 (read-line in)))
           (with-open-file (in "latin.txt") (read-line in))'
expect_output '(99 97 102 233 13 10)"café"'
expect_error_has 'line 1 of latin.txt' UTF-8

# The file system
run_forms '(ensure-directories-exist "x/y/z.txt")
           (rename-file "b.txt" "x/y/z")
           (prin1 (mapcar (function file-namestring) (directory "x/*/*.*")))
           (delete-file "x/y/z.txt")
           (prin1 (list (probe-file "x/y/z.txt") (open "none" :if-does-not-exist nil)
                        (handler-case (open "none") (file-error (e) (file-error-pathname e)))))'
expect_output '("z.txt")(NIL NIL #P"none")'

# LOAD and REQUIRE
mkdir course
echo '(load "helper") (load (quote other)) (require :part) (require :part)' >course/main.lisp
echo '(princ (pathname-name *load-truename*)) (defpackage :inner) (in-package :inner)' \
    >course/helper.lsp
echo '(princ (package-name *package*))' >course/other.lisp
echo '(provide :part) (princ "!")' >course/part.lisp
run_forms '(load (compile-file "course/main"))'
expect_output 'helperCOMMON-LISP-USER!'
run_forms '(prin1 (load "none" :if-does-not-exist nil)) (load "none")'
expect_output NIL
expect_error_has 'cannot load none'
run_forms '(load "course")'
expect_error_has directory

# The standard streams
run_forms '(princ 1 *query-io*) (princ 2 *debug-io*) (princ 3 *trace-output*) (princ 4 *error-output*)'
expect_output 13
expect_error 24

# Output is flushed before input is read: the answer is sent only once the question has come.
echo '(princ "Name? ") (princ (read-line))' >ask.lisp
mkfifo answer
# shellcheck disable=SC2016
TIME_LIMIT=20 run_command bash -c \
    '"$TILELISP" ask.lisp <answer | { exec 3>answer; head -c 6; echo Ann >&3; cat; }'
expect_output 'Name? Ann'

# A full disk or a closed pipe never passes for success
run_on_full_disk -e '(with-open-file (out "full.txt" :direction :output) (princ 1 out))'
expect_status 1
expect_error_has 'cannot write to full.txt'
for forms in '(princ 1)' '(ignore-errors (princ 1) (finish-output))'; do
    echo "$forms" >forms.lisp
    run_into_full_file forms.lisp
    expect_status 1
done
echo '(loop (print 1))' >forms.lisp
# shellcheck disable=SC2016
run_command bash -c 'set -o pipefail; "$TILELISP" forms.lisp | head -c 1'
expect_status 1

# ** stands for any number of directories.
mkdir -p tree/a/b tree/c
touch tree/1.txt tree/a/2.txt tree/a/b/3.txt tree/c/4.csv
run -e '(mapcar (function file-namestring) (directory "tree/**/*.txt"))'
expect_output '("1.txt" "2.txt" "3.txt")'

ln -s .. tree/a/up
mkdir 'tree/cs [fall]'
touch tree/.hidden.txt tree/plain 'tree/cs [fall]/5[1].txt'
run -e '(dolist (pattern (list "tree/**/*.txt" "tree/*.*" "tree/cs [fall]/*.*" "tree/*/[2-4].?s?"))
          (format t "~{~a~^ ~}~%" (mapcar (lambda (file) (enough-namestring file (truename "tree")))
                                          (directory pattern))))'
expect_output '1.txt a/2.txt a/b/3.txt cs [fall]/5[1].txt' '1.txt a/ c/ cs [fall]/ plain' \
    'cs [fall]/5[1].txt' c/4.csv NIL

# A name need not be UTF-8, where the file system allows that.
if mkdir $'caf\xe9' 2>/dev/null; then
    echo '(princ (file-length (open (first (directory "caf*/*.lisp"))))) (car 1)' >$'caf\xe9/\xff.lisp'
    run $'caf\xe9/\xff.lisp'
    expect_output 71
    expect_error_has '(car 1)'
    run -e '(close (open (first *args*) :direction :output))' $'caf\xe9/\xff.lisp' $'new\xc3'
    check 'the bytes of the name are kept' test -e $'new\xc3'
fi

# Integers are stored lowest byte first.
run_forms '(with-open-file (out "wide" :direction :output :element-type (quote (signed-byte 16)))
             (write-sequence (list -1 300 -32768) out))
           (with-open-file (in "wide" :element-type (quote (signed-byte 16)))
             (file-position in 1)
             (prin1 (list (file-length in) (read-byte in) (read-byte in) (read-byte in nil))))
           (with-open-file (in "wide" :element-type (quote (unsigned-byte 32)))
             (prin1 (read-byte in))
             (read-byte in nil))'
expect_output '(3 300 -32768 NIL)19726335'
expect_error_has 'ends within'
check 'the bytes are in order' test "$(od -An -tx1 wide)" = ' ff ff 2c 01 00 80'
write_with ':if-exists :supersede :element-type (quote (unsigned-byte 8))' '(write-byte 256 out)'
expect_error_has '256 is not a byte'
run -e '(list (file-author "wide") (file-string-length (open "wide") "aé→"))'
expect_output "(\"$(id -un)\" 6)"

# Pathnames are garbage like any other object.
run --memory 16 -e '(dotimes (i 200000 :done) (make-pathname :name (princ-to-string i)))'
expect_output :DONE
finish
