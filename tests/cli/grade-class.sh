#!/usr/bin/env bash
# tilelisp grade --class and --package: folders as they are downloaded, and Gradescope's files.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
can_confine

homework=$ROOT/tests/homework
right=$homework/class/right/HW1.LSP
grade() { run grade --assignment "$homework/assignment.lisp" "$@"; }

grade --class "$homework/class" --feedback out
expect_status 1
expect_output "$(<"$homework/expected.csv")"
check 'a breach has its line' grep -q 'hw1.lsp, line 10: MAPCAR' out/uses-mapcar.txt
check 'a missing file is explained' grep -q 'only essay.pdf' out/no-file.txt

# Canvas: the last upload counts, and a student reads no other's files.
mkdir canvas
echo '(defun flatten (x) 0)' >canvas/adal_LATE_11_500_hw1.lsp
cp "$right" canvas/adal_LATE_11_600_hw1-1.lsp
cp "$homework/class/two-files/hw1.lsp" canvas/bob_12_510_hw1.lsp
cp "$homework/class/two-files/helpers.lsp" canvas/bob_12_511_helpers-2.lsp
cp "$homework/class/two-files/hw1.lsp" canvas/bob_13_520_hw1.lsp
echo '(load "adal_LATE_11_600_hw1-1.lsp") (load "solution.lsp")' >canvas/eve_14_530_hw1.lsp
touch canvas/.DS_Store canvas/zed_15_540_hw1.zip
grade --class canvas --format csv
expect_output student,total,flatten,subsets,sat adal,20,6,8,6 bob_12,20,6,8,6 bob_13,12,6,0,6 \
    eve,0,0,0,0 zed,0,0,0,0
expect_error_has 'unpack hw1.zip'

# Gradescope's export, names that are not plain, and a link out of a student's folder
mkdir -p export/submission_{1,2,3}/'my [work]*'
cp "$right" 'export/submission_1/my [work]*/hw1 (1).lisp'
cp "$right" export/submission_2/hw1.lsp
ln -s "$right" export/submission_3/hw1.lsp
printf '%s\n' --- submission_1: '  :submitters:' '  - :name: Ada L' "    :sid: '1'" \
    submission_2: '  :submitters:' '  - :name: "=1+1"' '  - :name: ../Bob' \
    >export/submission_metadata.yml
grade --class export --feedback export/out
expect_output student,total,flatten,subsets,sat ../Bob,20,6,8,6 "'=1+1,20,6,8,6" 'Ada L,20,6,8,6' \
    submission_3,0,0,0,0
check 'feedback stays in its folder' test -f export/out/Bob.txt -a -f 'export/out/Ada L.txt'
grade --class export --feedback export/out --format table
expect_output_has '3 of 4 submissions' 20/20

touch class.zip
grade --class class.zip
expect_status 2
expect_error_has unpack

grade --format gradescope "$homework/class/loops-in-helper"
expect_output_has '"score": 17,' 'LOOP is forbidden' '"score": 1, "max_score": 2,'

# The package holds all that its command needs, wherever the teacher's files were.
mkdir -p course/{common,"week 1's"}
echo '(defun wanted () 42)' >course/common/shared.lisp
echo '(assignment "W") (load "../common/shared.lisp") (question "q" () (check (list (quote f)) :is (wanted)))' \
    >"course/week 1's/a.lisp"
run grade --assignment "course/week 1's/a.lisp" --timeout 0.5 --package course
expect_status 2
run grade --assignment "course/week 1's/a.lisp" --timeout 0.5 --package autograder/source
expect_status 0
check 'it has the sources' cmp autograder/source/tilelisp/src/cli/main.c "$ROOT/src/cli/main.c"
rm -r course
mkdir autograder/{submission,results,source/tilelisp/build}
ln -s "$TILELISP" autograder/source/tilelisp/build/tilelisp
echo '(defun f () 42)' >autograder/submission/mine.lisp
sed -i "s|/autograder/|$WORK/autograder/|" autograder/source/run_autograder
run_command autograder/source/run_autograder
expect_status 0
check 'it grades' grep -q '^  "score": 1,' autograder/results/results.json
rm -r autograder/results/results.json autograder/source/assignment/common
run_command autograder/source/run_autograder
check 'a fault of the grader leaves no score' test ! -e autograder/results/results.json
finish
