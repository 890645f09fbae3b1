#!/usr/bin/env bash
# tilelisp solve: the files in tests/boards, as they are and as people save them; and its options.
# shellcheck disable=SC2317  # the filters below are called through a variable
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

as_it_is() { cat; }
with_crlf() { sed 's/\r*$/\r/'; }
with_cr() { tr -d '\r' | tr '\n' '\r'; }
with_mark_and_no_last_newline() { printf '\357\273\277%s' "$(sed '1s/^\xef\xbb\xbf//')"; }
with_trailing_space() { sed 's/\r*$/ /' && printf '\n  \n'; }

while IFS=$'\037' read -r -u 3 file options wanted lines message; do
    read -r -a options <<<"$options"
    for change in as_it_is with_crlf with_cr with_mark_and_no_last_newline with_trailing_space; do
        "$change" <"$ROOT/tests/boards/$file" >"$file"
        run solve "${options[@]}" "$file"
        expect_status "$wanted"
        expect_output "${lines//|/$'\n'}"
        [ -z "$message" ] || expect_error_has "$message"
    done
done 3< <(tail -n +2 "$ROOT/tests/boards/expected.tsv" | tr '\t' '\037')

# Boards as arguments, in files and on standard input, in the order given.
run solve 102345678 lisp.txt - '[[1,0,2],[3,4,5]]' 1/0/2/3 <<<'312045678'
expect_output '(1)' '(1)' '(8 7 6 3)' '(3)' '(1)' '(1)'

# A goal that the file labels is for the boards after it if it comes first, and else for those before.
for text in 'Start: 123405786\nGoal: 123456780' 'goal_state = [1,2,3,4,5,6,7,8,0]\n123405786' \
    '1 2 3\n4 0 5\n7 8 6\n\nTarget\n1 2 3\n4 5 6\n7 8 0' 'goal: blank-last\n1 2 3 4 x 5 7 8 6' \
    'goal,board\n123456780,123405786' '{"start": [1,2,3,4,0,5,7,8,6], "goal": [1,2,3,4,5,6,7,8,0]}' \
    "{\"goal\": [\\n$(printf '  %s,\\n' 1 2 3 4 5 6 7 8)  0\\n],\\n\"start\": \"123405786\"}"; do
    printf '%b\n' "$text" >labelled.txt
    run solve labelled.txt
    expect_output '(5 6)'
    expect_error ''
    run solve --goal 123450786 labelled.txt
    expect_output '(5)'
done
run solve - <<<$'Start: 1023\nGoal: 0123\nStart: 1203\nGoal: 1230'
expect_output '(1)' '(3)'
run solve - <<<$'Goal: 1123\n1023'
expect_output ERROR
expect_error_has 'in the goal at line 1'
run solve - <<<$'The boards below are for the goal of week 4\n102345678'
expect_error_has '<stdin>:1: note: no goal is read'
run solve start-then-goal.txt
expect_error_has --pairs
run solve --pairs - <<<$'123405786,123456780\n102345678'
expect_output '(5 6)' ERROR

# The manual and the code have the same rules.
documented=$(sed -n '/^|---/,$s/^| \([^|]*\) |.*/\1/p' "$ROOT/docs/boards.md" | sort)
coded=$(sed -n 's/^;;; Rule: //p' "$ROOT"/lib/board-files/*.lisp | sort)
check 'each rule has one row and one section' test "${documented:-none}" = "$coded"

run solve - <<<'{"name": "week four", "goal": [0,1,2,3,4,5,6,7,8], "boards": [[1,0,2,3,4,5,6,7,8]]}'
expect_output '(1)'
expect_error ''
run solve --pairs - <<<$'2x3\n4 1 3 0 2 5\n1 2 3 4 5 0'
expect_output '(4 1 2 5)'
run solve --pairs - <<<'{"start": "123405786", "goal": "123456780"}'
expect_output '(5 6)'

# A large board as Lisp prints it, over several lines
"$TILELISP" -e '(apply-moves (goal-board 10) (list 1 11))' >wrapped.txt
run solve wrapped.txt
expect_output '(11 1)'

# Tables
run solve - <<<$'id,board\n1,\033[2Jx'
expect_error_has '<U+001B>'
expect_error_lacks $'\033'
"$TILELISP" solve --format csv 312645780 012345678 021345678 '1 0 2;3 4 5' >own.csv 2>/dev/null
run solve own.csv
expect_output '(8 7 6 3)' NIL FAIL '(1)'
run solve - <<<$'id;note;config\n1;"two\nlines";"3,1,2,6,4,5,7,8,0"\n;;\n2;no board;\n3;;102345678'
expect_output '(8 7 6 3)' ERROR '(1)'
for row in 1,1.02346E+08 '1,"12,345,678"' 1,1023456 '1,1,0,2,3'; do
    run solve - <<<$'id,board\n'"$row"$'\n2,102345678'
    expect_error_has '<stdin>:2: '
done
run solve - <<<$'student name,board\nAnn,\nBo,102345678\nCy,#N/A\nname,board\nDi,312645780.0\nEd,3.1E+08'
expect_status 1
expect_output ERROR '(1)' ERROR '(8 7 6 3)' ERROR
run solve - <<<$'id,board\n3,\n4,102345678'
expect_output ERROR '(1)'
run solve - <<<$',0,1,2,3,4,5,6,7,8\n0,3,1,2,6,4,5,7,8,0\n1,1,0,2,3,4,5,6,7,8'
expect_output '(8 7 6 3)' '(1)'
run solve - <<<$'1,2,3\n4,,5\n7,8,6'
expect_error_has 'write the blank as 0'
run solve 31264578o
check 'a letter is not blamed on a spreadsheet' test "${error/spreadsheet/}" = "$error"
run solve 1 0 2 3 4 5 6 7 8
expect_output '(1)'
run solve --goal 123804765 123840765
expect_output '(4)'
run solve --goal 1230 102345678
expect_status 1
expect_error_has 'the goal is 2x2'

for heuristic in manhattan misplaced linear-conflict pattern-distance zero best; do
    for algorithm in ida astar; do
        run solve --heuristic "$heuristic" --algorithm "$algorithm" --threads 2 \
            312645780 012345678 021345678
        expect_output '(8 7 6 3)' NIL FAIL
    done
done
run solve --algorithm astar --heuristic manhattan --format csv 806547231
expect_output_has ',31,' # far past the cut-off of the astar builtin

run solve --format csv --heuristic manhattan 724506831 012345678 021345678 112345678 '1 0 2;3 4 5'
expect_status 1
output=$(cut -d, -f1-5 <<<"$output")
expect_output 'board,length,tiles,generated,expanded' \
    '7 2 4 5 0 6 8 3 1,26,5 7 2 5 6 1 3 8 7 6 1 3 8 7 6 1 3 4 5 2 1 3 4 5 2 1,6289,3837' \
    '0 1 2 3 4 5 6 7 8,0,,1,0' '0 2 1 3 4 5 6 7 8,,FAIL,0,0' ',,ERROR,,' '1 0 2 / 3 4 5,1,1,2,1'

run solve --format text --goal blank-last 123405786
expect_output_has 'Start:' 'Goal:' '7 8 _' '2 moves: 5 6' generated

# A bad board keeps its place, and its line is named.
for cell in NaN '' '#DIV/0!' '#N/A' 1.5 -2 １; do
    printf '%s\n' '1;0;2;3;4;5;6;7;8' "$cell;0;2;3;4;5;6;7;8" '3;1;2;0;4;5;6;7;8' >cells.csv
    run solve cells.csv
    expect_status 1
    expect_output '(1)' ERROR '(3)'
    expect_error_has cells.csv:2
done
printf '%s\n' '1 0 2' '3 4 5' '6 7' '' '1 0 2' '3 4 5' '6 7 1' '3 1 2' '0 4 5' '6 7 8' >typos.txt
run solve typos.txt
expect_output ERROR ERROR '(3)'
expect_error_has typos.txt:1 typos.txt:5

printf 'Latin-1: caf\351\n102345678\n' >latin.txt
run solve latin.txt
expect_output '(1)'
: >empty.txt
printf '\377\3761\0000\0002\0003\0\n\0' >utf16.txt
for case in 'empty.txt:no boards' 'utf16.txt:UTF-8' 'absent.txt:absent.txt' '.:directory'; do
    run solve "${case%%:*}" 102345678
    expect_status 1
    expect_output '(1)'
    expect_error_has "${case#*:}"
done

for wrong in '--goal up' '--algorithm bfs' '--heuristic h3' '--threads 0' '--format xml'; do
    run solve "${wrong% *}" "${wrong#* }" 102345678
    expect_status 2
    expect_error_has "${wrong% *}"
done
run solve
expect_status 2

run_into_full_file solve digits.txt
expect_status 1

# Memory does not grow with the file.
yes 312645780 | head -n 100000 >long.txt
run solve --memory 12 long.txt
expect_status 0
check 'every board is solved' test "$(uniq -c <<<"$output" | xargs)" = '100000 (8 7 6 3)'

# An answer is written before the next board arrives.
coproc SOLVER { timeout 60 "$TILELISP" solve -; }
for pair in '1 0 2 3 4 5 6 7 8:(1)' '312045678:(3)' $'1 0 2\n3 4 5\n6 7 8\n:(1)'; do
    echo "${pair%:*}" >&"${SOLVER[1]}"
    read -r -t 30 -u "${SOLVER[0]}" output
    expect_output "${pair#*:}"
done
input=${SOLVER[1]}
exec {input}>&-
wait
finish
