#!/usr/bin/env bash
# tilelisp indent: its layouts, and what it does to files.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

layouts=$ROOT/tests/cli/indent/layouts.lisp
sed 's/^ *//' "$layouts" >flat.lisp
run indent flat.lisp
expect_status 0
check 'the layouts are those of Emacs' diff "$layouts" "$SCRATCH/output"

run indent --check "$layouts"
expect_status 0
expect_error ''
printf '(when a\nb\n  c)\n' >short.lisp
run indent --check short.lisp
expect_status 1
expect_output ''
expect_error 'short.lisp:2: indentation: this line should start with 2 spaces'

# rewrites BEFORE AFTER, both as for printf: --write, and printing, keep every other byte.
rewrites() {
    printf '%b' "$1" >bytes.lisp
    printf '%b' "$2" >expected
    run indent bytes.lisp
    check "prints $2" cmp expected "$SCRATCH/output"
    run indent --write bytes.lisp
    expect_output ''
    check "writes $2" cmp expected bytes.lisp
}
rewrites '(when a \r\n\tb)\r\n' '(when a \r\n  b)\r\n'
rewrites '(when a\rb)' '(when a\r  b)'
rewrites '\xef\xbb\xbf(when é\nb)\n' '\xef\xbb\xbf(when é\n  b)\n'
rewrites '(when a ; caf\xe9\nb)\n\f\n \n' '(when a ; caf\xe9\n  b)\n\f\n \n'
rewrites '(when a\n\xc2\xa0b)\n' '(when a\n  b)\n'
rewrites '' ''

# A file keeps its permissions and its links, and one that is right is not written.
chmod 750 short.lisp && ln -s short.lisp link.lisp
run indent --write link.lisp
check 'the link stays' test -L link.lisp
check 'the permissions stay' test "$(stat -c %a short.lisp)" = 750
touch -d 2001-01-01 short.lisp
run indent --write short.lisp
check 'the file is left alone' test "$(date -r short.lisp +%Y)" = 2001

# Macros are learnt from the folder, and nothing is run.
mkdir project
echo '#.(delete-file "short.lisp") (defmacro repeat (count &body body))' >project/macros.lisp
printf '(repeat 3\n(f))\n' | tee alone.lisp >project/main.lisp
run indent project/main.lisp alone.lisp
expect_output '(repeat 3' '  (f))' '(repeat 3' '        (f))'
check 'nothing was run' test -f short.lisp

# A file that cannot be indented is named, and the others are still done.
printf '\xff\xfe(\0)\0' >wide.lisp
run indent absent.lisp wide.lisp project short.lisp
expect_status 1
expect_error_has absent.lisp 'wide.lisp is not text in UTF-8' 'project: Is a directory'
expect_output '(when a' '  b' '  c)'

run indent
expect_status 2
run indent --write --check short.lisp
expect_status 2

finish
