# shellcheck shell=bash
# What the tests of tilelisp grade source, in place of harness.sh.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"
needs jq
can_confine

# expect_json FILTER RESULT: the output is JSON, of which jq's FILTER makes RESULT.
expect_json() { check "$1 is $2" test "$(jq -c "$1" <<<"$output")" = "$2"; }

# homework OPTIONS CHECK...: writes an assignment of one question, with a point for each check.
# $header has any options of the assignment.
homework() {
    printf '%s\n' "(assignment \"Trial\" ${header:-})" "(question \"q\" ($1)" "${@:2}" ')' >a.lisp
}

# gets SCORE SUBMISSION [TEXT...]: the text SUBMISSION gets SCORE, and feedback with each TEXT.
gets() {
    echo "$2" >s.lisp
    run grade --assignment a.lisp --format csv --feedback out s.lisp
    expect_output_has "s.lisp,$1,"
    check_each 'the feedback has' contains "$(<out/s.txt)" "${@:3}"
}

# right FILE... and wrong FILE... hand in work to the class in the folder c.
hand_in() {
    local file
    for file in "${@:2}"; do
        mkdir -p "c/$(dirname "$file")"
        echo "$1" >"c/$file"
    done
}
right() { hand_in '(defun twice (n) (+ n n))' "$@"; }
wrong() { hand_in '(defun twice (n) 0)' "$@"; }

# class [OPTION...] grades that class, for 10 points.
class() {
    echo "(assignment \"Week 1\" :file \"hw1.lisp\")
          (question \"twice\" (:points 10) (check '(twice 2) :is 4) (check '(twice 57) :is 114))" \
        >week1.lisp
    run grade --assignment week1.lisp --class c "$@"
}
