#!/usr/bin/env bash
# tilelisp test: what passes, what fails, and that no check is skipped in silence.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# script SUMMARY [TEXT...]: runs the script on standard input, whose report must hold each TEXT.
script() {
    cat >script.lisp
    run test script.lisp
    expect_status "$([[ $1 == *', 0 failed'* ]] && echo 0 || echo 1)"
    check "the last line is: $1" test "${output##*$'\n'}" = "$1"
    expect_output_has "${@:2}"
}

script '13 passed, 0 failed, 1 skipped' <<'END'
#!/usr/bin/env tilelisp
(floor 7 2)                   ;=> 3 1
(floor 7 2)                   ;=> 3
(car 5)                       ;!! NOT A LIST
(format t "~%a  ~%~%  b~%~%")
;>> a
;>>
;>>   b
(print 'x)                    ;=> x
                              ;>> X
(list 1 2 3)
;=> (1    ; a remark
;=>  2 3)
(list #\( #\; "a ;=> \" b" '|;=> 1|) #| 2 #| |# |# ;=> (#\( #\; "a ;=> \" b" |;=> 1|)
#+nil (error "never") ;=> 1
#+nil #+nil (print 1) (error "never")
;;; =================
(defstruct point x)
(make-point :x 1) ;=> #S(point :x 1)
(let ((x (list 1))) (list x x)) ;=> ((1) (1))
(let ((x (list 1))) (setf (cdr x) x)) ;=> #1=(1 . #1#)
(no-such-package::x) ;!! no-such-package
(progn (setf *print-length* 1 *print-base* 2) '(7 8)) ;=> (7 8)
(labels ((down (n) (1+ (down n)))) (down 0)) ;!! stack
END

script '1 passed, 5 failed' 'script.lisp:2:' 'script.lisp:3:' 'script.lisp:4:' 'second marker' <<'END'
(+ 1 1) ;=> 2
(+ 2 2) ; bad input ;!! oops
;; (commented out) ;=> 1
#| ;=> 2 |#
(+ 1 1) ;=> 2 ;>> hello
(check-board '(1 1 2)) ;!! board
END

# A check that floods its output or fills the heap fails alone.
cat >greedy.lisp <<'END'
(defvar *all* '())
(loop (princ "more and more")) ;>> less
(loop (push (make-array 9999) *all*)) ;=> 1
(length (make-list 500000)) ;=> 500000
END
run test --memory 64 greedy.lisp
expect_output_has '1 passed, 2 failed'

cat >script.lisp <<'END'
(defvar *out* (open "full.txt" :direction :output))
(write-line "a" *out*) ;=> "a"
END
run_on_full_disk test script.lisp
expect_status 1
expect_output_has '1 passed, 1 failed' 'was lost'

echo '(defun twice (n) (* 2 n))' >mine.lisp
printf '%s\n' '(twice 4) ;=> 8' '(format t "~c[2J" (code-char 27)) ;>> x' >script.lisp
run test -l mine.lisp script.lisp
expect_output_has '1 passed, 1 failed' '<U+001B>[2J'

script '1 passed, 1 failed' 'script.lisp:2' '(+ 1 1)' 'expected: 3' 'actual:   2' <<'END'
; A failure shows place, form, expected and actual.
(+ 1 1) ;=> 3
(+ 1 2) ;=> 3
END

script '0 passed, 10 failed' <<'END'
1.0 ;=> 1
"a" ;=> "A"
(values) ;=> nil
1 ;=> 1 2
1 ;!! anything
(error "this") ;!! that
(princ "a") ;>> b
(progn (princ "a") (error "this")) ;>> a
(progn (princ "a") 1) ;=> 2
;>> a
(progn (setf *print-length* 1) '(1 2)) ;=> (1 3)
END

script '1 passed, 1 failed' 'script.lisp:1' 'not a list' <<<$'(car 5)\n1 ;=> 1'
script '0 passed, 1 failed' 'no expectation' <<<'(+ 1 1)'
script '0 passed, 1 failed' 'no expectation' </dev/null
script '1 passed, 1 failed' 'script.lisp:2' 'exited' <<<$'1 ;=> 1\n(quit)\n2 ;=> 2'
script '1 passed, 1 failed' 'no form before it' <<<$';=> 1\n1 ;=> 1'
script '1 passed, 1 failed' 'inside a form' <<<$'(progn 1 ;=> 1\n 2) ;=> 2'
script '1 passed, 1 failed' 'script.lisp:2' <<<$'1 ;=> 1\n(list 2 ;=> (2)'
script '1 passed, 1 failed' 'script.lisp:1' <<<$'(list 1))\n2 ;=> 2'
script '0 passed, 1 failed' 'unfinished' <<<'(list 1) ;=> (1'
for marker in ';=>' ';!! ' ';>>' ';=> ; nothing'; do
    script '1 passed, 1 failed' 'nothing to expect' <<<"1 $marker"$'\n2 ;=> 2'
done
for miss in '; =>' ';;=>' ';; >>' '; !!' ';==>' ';->' ';=' ';>>>' '; one ;=>'; do
    script '1 passed, 1 failed' 'nearly a marker' <<<"1 $miss 1"$'\n2 ;=> 2'
done

# Latin-1 outside a comment is an error, as in any source; a real U+FFFD is not.
script '1 passed, 1 failed' < <(printf '(length "\357\277\275") ;=> 1\n(length "\351") ;=> 1\n')
expect_output_has 'save the file as UTF-8'

# A byte order mark, Windows line ends, and Latin-1 in a comment.
script '2 passed, 0 failed' < <(printf '\357\273\277; caf\351\r\n1 ;=> 1\r\n(princ 2)\r\n;>> 2\r\n')

# Each file starts fresh, with the same seed.
echo "(list (fboundp 'mine) (defun mine ())) ;=> (nil mine)" >fresh.lisp
run test fresh.lisp fresh.lisp
expect_output '2 passed, 0 failed'
echo '(random 1000000000) ;=> nil' >random.lisp
run test random.lisp
first=$output
run test random.lisp
check 'the seed is fixed' test "$output" = "$first"
run test --seed 2 random.lisp
check '--seed changes it' test "$output" != "$first"
second=$output
run --seed 2 test random.lisp
check 'an option may come before the command' test "$output" = "$second"

printf '(princ "ok 9") ;=> "ok 9"\n"# SKIP" ;=> "# SKIP"\n1 ;=> 2\n' >tap.lisp
run test --tap tap.lisp
expect_status 1
expect_output 'ok 1 - tap.lisp:1: (princ "ok 9")' 'ok 2 - tap.lisp:2: "\# SKIP"' \
    'not ok 3 - tap.lisp:3: failed' '#  form:     1' '#  expected: 2' '#  actual:   1' \
    '1..3' '# 2 passed, 1 failed'

run test absent.lisp fresh.lisp
expect_status 1
expect_output_has absent.lisp '1 passed, 1 failed'

echo '(loop (ignore-errors (loop))) ;=> 1' >endless.lisp
run test --timeout 0.3 endless.lisp
expect_status 124
expect_error_has endless.lisp: 'still running'

# Whatever the reader skips may lie between a form and its expectation.
for space in '\v' '\xc2\xa0' '\xe2\x80\x89' '\xe2\x80\xaf' '\xe3\x80\x80'; do
    printf '(+ 1 2)%b;=> 3\n(+ 1 2) %b ;=> 99\n' "$space" "$space" >spaces.lisp
    run test spaces.lisp
    expect_output_has '1 passed, 1 failed'
done

echo "(fboundp 'ida*) ;=> nil" >bare.lisp
run test --bare bare.lisp
expect_status 0

for command in test solve tables grade; do
    run "$command" --help
    expect_status 0
    expect_output_has "Usage: tilelisp $command"
    run "$command" --no-such-option
    expect_status 2
    expect_error_has no-such-option
done
run test
expect_status 2
expect_error_has 'needs a file'
finish
