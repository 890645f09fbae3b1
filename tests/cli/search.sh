#!/usr/bin/env bash
# Long searches and the search library, seen from outside: limits, the terminal and the pictures.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
needs dot

# Hours of work for the misplaced-tiles heuristic.
hard="'(14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15) :heuristic :misplaced"

# A time-out stops either search, and no handler holds it up. Off a terminal, no progress shows.
for search in "(ida* $hard)" "(astar $hard :limit nil)" "(check-heuristic (lambda (b) (loop)))"; do
    run --timeout 0.7 -e "(loop (ignore-errors $search))"
    expect_status 124
    expect_error_lacks nodes
done
run_command timeout --preserve-status --signal=INT 0.5 "$TILELISP" -e "(ida* $hard)"
expect_status 130

# --memory covers A*, and each failed search gives its memory back.
run --memory 32 -e "(astar $hard :limit nil)"
expect_status 1
expect_error_has 'out of memory' 'ida*'
run --memory 32 -e "(loop repeat 3
                          count (handler-case (astar $hard :limit nil) (storage-condition () t)))
                    (ida* '(1 0 2 3))"
expect_output 3 '(1)'

# A heuristic that never returns is reported, with its board.
run -e "(check-heuristic (lambda (board) (if (eql (first board) 0) 0 (loop))) :size 2)"
expect_output_has 'On (1 0 2 3) the heuristic was still running after 5 seconds'

# So is an error, with its line, even if it is that the heap is full.
printf '(defun guess (board)\n  (car (car board)))\n(defun hoard (board) (loop (push 0 board)))' >hw.lisp
run --memory 32 -l hw.lisp -e "(check-heuristic 'guess :size 2) (check-solver 'hoard)"
expect_status 0
expect_output_has '0 is not a list (hw.lisp, line 2)' 'It signalled an error'

# Users' text stays text in a plot, a table and a tree.
run -e '(compare-heuristics (list (list :manhattan :label "=<b>&\"")) :depths (list 2 4)
                            :csv "t.csv" :plot "t.svg")
        (draw-search "t.dot" "a\\N\"<" :goal-p (lambda (s) (> (length s) 6)) :algorithm :rbfs
                     :successors (lambda (s) (list (format nil "~a&" s))))'
expect_status 0
check 'the cell is no formula' grep -qF $'2,"\'=<b>&""",7.00,' t.csv
check 'the label is no markup' grep -qF '>=&#60;b&#62;&#38;&#34;<' t.svg
run_command dot -Tsvg t.dot
expect_status 0
expect_output_has '>&quot;a\\N\&quot;&lt;&amp;&amp;&quot;<' '3 nodes, solved'

# A copy of find-path.lisp is an ordinary program, and a change to it takes effect.
sed 's/(constantly 1)/(constantly 7)/' "$ROOT/lib/search/find-path.lisp" >mine.lisp
run -l mine.lisp -e "(loop for search in '(find-path tilelisp:find-path)
                           collect (nth-value 1 (funcall search 0 #'plusp (constantly '(1)))))"
expect_output '(7 1)'
expect_error ''

# On a terminal there is a progress line, which is erased, and playback moves the cursor up.
run_on_terminal --timeout 1.2 -e "(ida* $hard)"
expect_output_has $'\rbound ' 'million nodes' $'\r\033[K'
run_on_terminal -e "(check-heuristic (lambda (board) (sleep 0.07) 0) :size 2)"
expect_output_has 'estimating board' $'\r\033[KChecked all 12'
run_on_terminal -e "(animate '(1 0 2 3))"
expect_output_has $'move 0 of 1\r\n\033[3A_ 1'

# The pictures in the docs are the ones that the library draws.
run -e "(draw-solution \"solution.svg\" '(3 1 2 7 6 5 4 8 0))"
check 'docs/solution.svg is up to date' cmp solution.svg "$ROOT/docs/solution.svg"
check 'each of the 8 moves marks one tile' test "$(grep -c '#f7b643' solution.svg)" = 8

# A* expands 23 nodes on this board, and the 11 moves of its solution are marked.
run -e "(draw-search \"astar.dot\" '(1 0 5 4 3 8 7 6 2) :goal :blank-last)
        (draw-search \"ida.dot\" '(1 0 5 4 3 8 7 6 2) :goal :blank-last :algorithm :ida*)
        (draw-search \"cut.dot\" '(1 0 5 4 3 8 7 6 2) :goal :blank-last :limit 5)"
expect_status 0
counts() { echo "$(grep -c '<table' "$1") $(grep -c -e '->' "$1") $(grep -c penwidth "$1")"; }
check 'the tree of A* is whole' test "$(counts astar.dot)" = '23 22 11'
run -e "(setq *print-base* 2) (draw-search \"binary.dot\" '(1 0 5 4 3 8 7 6 2) :goal :blank-last)"
check 'a picture ignores the print variables' cmp astar.dot binary.dot
check 'the tree of IDA* has the solution' test "$(grep -c penwidth ida.dot)" = 11
check 'a tree stops at the limit' test "$(counts cut.dot)" = '5 4 0'
run_command dot -Tplain astar.dot ida.dot cut.dot
expect_status 0
expect_error ''

# The frontier has the boards that A* queued and never expanded.
run -e "(draw-search \"frontier.dot\" '(1 0 5 4 3 8 7 6 2) :goal :blank-last :frontier t)
        (let ((met (list '(1 0 5 4 3 8 7 6 2))))
          (astar (first met) :blank-last
                 :trace (lambda (board g h parent)
                          (when (> h 0) (setf met (union (neighbors board) met :test #'equal)))))
          (length met))"
check 'each board met has a box' test "$(counts frontier.dot)" = "${output##*$'\n'} $((${output##*$'\n'} - 1)) 11"
run_command dot -Tplain frontier.dot
expect_error ''

# A page stands alone, and no text of the user's can end its script. tests/web drives the pages.
run -e '(defun echo (text) text)
        (draw-calls "echo.html" (echo (format nil "</script><!--~c" (code-char #xD800))) echo)
        (defun fail (n) (error "lost at ~d" n))
        (draw-calls "fail.html" (fail 3) fail)'
expect_status 1
expect_error_has 'lost at 3'
check 'a page has its two scripts' test "$(grep -o -e '</script' -e '<!--' echo.html | wc -l)" -eq 2
check 'a page links to nothing' test "$(grep -c -e 'src=' -e 'href=' -e 'url(' echo.html)" = 0
check 'the calls before an error are drawn' grep -qF 'lost at 3' fail.html

# Every public name of the library is withheld by --bare, and tracing needs none of them.
run --bare -e '(defun add (a b) (+ a b)) (trace add) (add 1 2)'
expect_status 0
run --bare -e '(loop for symbol being the external-symbols of :tilelisp when (fboundp symbol) collect symbol)'
expect_output NIL

# A picture that cannot be drawn leaves the file as it was.
echo precious >kept
for call in "(draw-solution \"kept\" '(0 2 1 3))" "(draw-search \"kept\" '(0 2 1 3))" \
    "(draw-search \"kept\" '(1 0 2 3) :heuristic #'error)" "(draw-solution '(1 0 2 3) \"kept\")"; do
    run -e "$call"
    expect_status 1
    check 'the file is unchanged' test "$(<kept)" = precious
done
expect_error_has 'PATH must be'

finish
