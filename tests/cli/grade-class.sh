#!/usr/bin/env bash
# tilelisp grade --class: folders as each platform lets them be downloaded, and --roster.
# shellcheck source=tests/cli/grading.bash
source "$(dirname "$0")/grading.bash"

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
    eve,0,0,0,0 zed,,,,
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

# totals ROW...: the class in c has these students and totals. Then it is cleared away.
totals() {
    class
    check "the totals are: $*" test "$(tail -n +2 <<<"$output" | cut -d, -f1,2)" = "$(printf '%s\n' "$@")"
    rm -r c
}

# Canvas
wrong ada_11_100_hw1.lisp anon_k2WWe_9004_notes.lisp bo_LATE_12_90_hw1-7.lisp cy_13_text.html
right ada_11_200_hw1.lsp bo_LATE_12_9006_hw1-8f14e45f-ceea-467a-9575-1c3a5d2b7e90.lisp \
    anon_k2WWe_9003_hw1.lisp LATE_anon_b3Tzp_9002_hw1-1.lisp dee/hw1.lisp ada.lisp
right jo_10_20_main-2.lisp
wrong notes.pdf
totals ada,10 ada_11,10 b3Tzp,10 bo,10 cy,0 dee,10 jo,0 k2WWe,10
expect_error_has 'a Canvas download of 6 students, and 2 more' 'notes.pdf: note: passed over' \
    'only main-2.lisp' 'late, with no points taken off: b3Tzp, bo'
expect_error_lacks main.lisp

# Canvas adds its number to a browser's, and puts it before the last dot.
right al_21_612_hw1.lisp-1.txt 'lee_14_603_hw1 (1)-1.lisp' oz_16_9_hw1-1.lisp
wrong oz_16_8_hw1.lisp
hand_in '(load "aid.lisp")' wu_15_1_hw1.lisp
right 'wu_15_2_aid (2)-1.lisp'
totals al,10 lee,10 oz,10 wu,10
expect_error_has 'hw1-1.lisp is graded, and not hw1.lisp'

# One student of a download is graded again, with all their files, and the others are left alone.
wrong ada_11_1_aid.lisp bo_12_3_hw1.lisp
hand_in '(load "aid.lisp")' ada_11_2_hw1.lisp
class --feedback regraded
right ada_11_1_aid.lisp bo_12_3_hw1.lisp
for student in Ada 11; do
    class --feedback regraded --student $student
    expect_output student,total,twice ada,10,10
done
check 'only that feedback is new' test "$(grep -h ': .* of 10' regraded/*)" = \
    "$(printf '%s\n' {ada,twice}': 10 of 10' {bo,twice}': 0 of 10')"
class --student cy
expect_status 2
expect_error_has 'nobody in the class'
rm -r c

# Feedback that lies in the class's folder is no student, and hides none.
right ada/hw1.lisp bo/hw1.lisp
class --feedback c/told
class --feedback c/bo
expect_output student,total,twice ada,10,10 bo,10,10
expect_error_has 'told: note: passed over'
totals ada,10 bo,10

# With no :file, a file of the teacher's that was handed back is not taken for the student's work.
echo '(defun aid ())' >aid.lisp
header=':support "aid.lisp"' homework '' "(check '(twice 2) :is 4)"
right ada/mine.lisp bo_12_3_mine.lisp cy/aid.lisp
wrong ada/aid.lisp bo_12_4_aid-1.lisp
run grade --assignment a.lisp --class c
expect_output student,total,q ada,1,1 bo,1,1 cy,1,1
rm -r c

# An archive leaves the score empty until it is unpacked, even if there is an earlier upload.
wrong hal_8_18_hw1.zip ivy_9_19_hw1.lisp ivy_9_29_hw1-1.zip
class --feedback told
expect_status 2
expect_output student,total,twice hal,, ivy,,
expect_error_has 'unpack hw1.zip into the folder c/hal_8_18_hw1,'
check 'the note is for the teacher' test -z "$(ls told)"
right hal_8_18_hw1/src/hw1.lisp ivy_9_29_hw1-1/hw1.lisp
totals hal,10 ivy,10

# Blackboard
wrong 'Week 1_adoe_attempt_2026-10-04-09-00-00_hw1.lisp' \
    'Week 1_b_roe_attempt_2026-10-05-12-00-00'{_util.lisp,.txt} \
    'Week 1_cpoe_attempt_2026-10-06-12-00-00.txt'
right 'Week 1_'{adoe,b_roe,cpoe}_attempt_2026-10-05-12-00-00_hw1.lisp
totals adoe,10 b_roe,10 cpoe,0
expect_error_has Blackboard 'cpoe: note: in the latest attempt'
right Lab_1_{1001,1002}_attempt_2026-10-05-12-00-00_hw1.lisp
totals 1001,10 1002,10

# Brightspace, whose downloads have had folders and files
wrong '7001-300 - Ann Doe - Oct '{'4, 2026 905 AM','10, 2026 1201 AM'}/hw1.lisp index.html \
    '7003-300 - Bo - Ng - Dec 31, 2026 1159 PM - hw1.lisp'
right '7001-300 - Ann Doe - Oct 10, 2026 1159 AM/hw1.lisp' \
    '7002-300 - Ann Doe - 4 October, 2026 905 PM/hw1.lisp' \
    '7003-300 - Bo - Ng - Jan 1, 2027 100 AM - hw1.lisp'
totals 'Ann Doe_7001,10' 'Ann Doe_7002,10' 'Bo - Ng,10'
expect_error 'c: note: read as a Brightspace download of 3 students'

# Moodle, with and without folders, and inside the folder that unpacking has made
right 'all/Ann Doe_5001_assignsubmission_file/hw1.lisp' 'all/Bo_5002_assignsubmission_file_/hw1.lisp' \
    'all/Cy_5003_assignsubmission_file_hw1.lisp'
wrong all/{'Ann Doe_5001',Di_5004}_assignsubmission_onlinetext/onlinetext.html
totals 'Ann Doe,10' Bo,10 Cy,10 Di,0
expect_error_has Moodle

# Gradescope's index is YAML.
right submission_1/hw1.lisp
wrong submission_2/hw1.lisp
cat >c/submission_metadata.yml <<'END'
submission_1:
  :submitters:
  - :name: 'Ann O''Neil'
  - :name: !binary |-
      Sm9zw6k=
  - {":name": "Zo\xE9", ":sid": '7'}
submission_2:
  :submitters:
  - :sid: '8'
    :name: Zoé
END
totals "Ann O'Neil,10" José,10 Zoé_7,10 Zoé_8,0

# A folder for each student
right '#12 Zed/hw1.lisp' ada/hw1.lisp 'bob/hw1 (1).lisp' 'cy/hw1 (10).lisp' 'di~/hw1.lisp'
wrong bob/hw1.lisp 'cy/hw1 (9).lisp' 'ada/#hw1.lisp#' ada/hw1.lisp~
totals '#12 Zed,10' ada,10 bob,0 cy,10 di~,10
expect_error_has 'bob: note: hw1.lisp is graded, and not hw1 (1).lisp'

# A roster: marks go by id, and nothing that the gradebook has is lost.
right doeann_11_1_hw1.lisp
wrong doeann_LATE_12_2_hw1.lisp hal_15_3_hw1.zip
cat >roster.csv <<'END'
Student,ID,SIS User ID,SIS Login ID,Section,Week 10 (76),Week 1 (77),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Doe, Ann",12,s12,adoe2,A,1,4.00,50
"Doe, Ann",11,s11,adoe,A,1,,50
"Roe, Bo",13,s13,broe,A,1,EX,50
=Cy,14,11,cy,B,1,-1.5,50
Hal,15,s15,hal,B,1,7,50
END
gradebook=('Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (77)' '    Points Possible,,,,,10'
    '"Doe, Ann",12,s12,adoe2,A,0' '"Doe, Ann",11,s11,adoe,A,10' '"Roe, Bo",13,s13,broe,A,EX'
    "'=Cy,14,11,cy,B,-1.5" 'Hal,15,s15,hal,B,7')
class --roster roster.csv
expect_status 2
expect_output "${gradebook[@]}"
expect_error_has 'late, with no points taken off: doeann_12'
rm c/hal*
{ printf '\357\273\277' && sed 's/,/;/g; s/; /, /; s/\./,/g; s/$/\r/' roster.csv; } >excel.csv
class --roster excel.csv
expect_status 1
expect_output "${gradebook[@]/-1.5/\"-1,5\"}"
right zed_99_4_hw1.lisp
class --roster roster.csv
expect_status 2
expect_output "${gradebook[@]}"
expect_error_has 'zed: error' 'matches nobody'
rm c/zed*
printf '%s\n' 'Student,ID,Section,Week 10 (76)' Ann,11,A,3 Ann,12,A,3 Bo,13,A,3 >new.csv
class --roster new.csv
expect_output 'Student,ID,Section,Week 1' '    Points Possible,,,10' Ann,11,A,10 Ann,12,A,0 Bo,13,A,
right 11.lisp
class --roster new.csv
expect_status 2
expect_output_has $'Ann,11,A,\n'
expect_error_has 'the same row'
class --roster week1.lisp
expect_status 2
expect_error_has 'not a gradebook'
finish
