#!/usr/bin/env bash
# The console examples of the pages on the commands print what they show.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
can_confine
# shellcheck source=tests/cli/console-pages.bash
source "$ROOT/tests/cli/console-pages.bash"

run_page "$ROOT/docs/commands.md"
run_page "$ROOT/docs/repl.md"
run_page "$ROOT/docs/debugging.md"
run_page "$ROOT/docs/editors.md"

mkdir submissions
cp "$ROOT/examples/cs161-plain.lisp" submissions/ada.lisp
# shellcheck disable=SC2016  # $ is sed's last line
sed '/^(defun ida\*/,$s/(reachable-p board)/(and & (not (solved-p board)))/' \
    submissions/ada.lisp >submissions/bob.lisp
echo '(defun ida* (board) (tilelisp:ida* board))' >submissions/eve.lisp
for page in grading assignments grading-a-class gradescope; do run_page "$ROOT/docs/$page.md"; done
finish
