#!/usr/bin/env bash
# Each command's declaration gives its parsing, and the manual page and the completion agree with it.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=src/cli/completion.bash
source "$ROOT/src/cli/completion.bash"

# complete_words WORD...: sets $output to the completions of the last, sorted.
complete_words() {
    COMP_WORDS=("$TILELISP" "$@") COMP_CWORD=$# last_command="complete $*"
    _tilelisp "$TILELISP" "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
    output=$(printf '%s\n' "${COMPREPLY[@]}" | sort -u)
}

# manual_part COMMAND: prints the manual's text on COMMAND, or on the program's own options.
manual_part() {
    awk -v head="${1:-OPTIONS}" '/^\.S[HS] / { inside = $2 == head } inside' "$ROOT/docs/tilelisp.1" |
        sed 's/\\-/-/g; s/\\f.//g'
}

# A line for each option: its command, its name and what it takes.
cat >declared.lisp <<'LISP'
(dolist (command (cons sys::*program* sys::*commands*))
  (dolist (option (funcall (sys::original-function 'sys::command-options) command))
    (format t "~@[~a~]:--~(~a~):~@[~a~]~%" (slot-value command 'sys::name)
            (slot-value option 'sys::name) (slot-value option 'sys::placeholder))))
LISP
declared=$("$TILELISP" declared.lisp)
commands=$(cut -d: -f1 <<<"$declared" | sort -u | grep .)
check 'the commands are found' contains "$commands" solve

complete_words ''
check 'the commands are completed' test "$(grep -vF . <<<"$output")" = "$commands"
check 'the manual has the commands' \
    test "$(sed -n '/^\.SH COMMANDS/,/^\.SH/s/^\.SS //p' "$ROOT/docs/tilelisp.1" | sort)" = "$commands"

for command in '' $commands; do
    options=$({ grep "^$command:" <<<"$declared" | cut -d: -f2 && echo --help; } | sort)
    complete_words ${command:+"$command"} --
    expect_output "$options"
    output=$({ manual_part "$command" | grep -oE -- '--[a-z-]+' && echo --help; } | sort -u)
    last_command="the manual page on '$command'"
    expect_output "$options"

    # A bad value is refused even by a command that has no use for the option.
    for option in --seed --timeout --memory; do
        run ${command:+"$command"} "$option" banana 102345678
        expect_status 2
        expect_error_has "$option takes" banana
    done
done

while IFS=: read -r command option takes; do
    [[ $takes == *'|'* ]] || continue
    complete_words "$command" "$option" ''
    expect_output "$(tr '|' '\n' <<<"$takes" | grep '^[a-z]' | sort)"
    check "the manual has $option $takes" contains "$(manual_part "$command")" "$takes"
    run "$command" "$option" banana 102345678
    expect_status 2
    expect_error_has "$option takes" banana
done <<<"$declared"

complete_words decl
expect_output declared.lisp
complete_words tables v
expect_output verify
complete_words --seed 1 grade --format t
expect_output table

# The ways to write an option
for spelling in '--eval 7' --eval=7 '--ev 7' '-e 7' -e7 '-ie 7'; do
    read -r -a words <<<"$spelling"
    run "${words[@]}"
    expect_output 7
done
run solve 1023 --format lisp -- 1023
expect_output '(1)' '(1)'
for wrong in '--bare=1:takes no value' '--evl:did you mean --eval' '-z:unrecognized' \
    'solve --t 1:ambiguous' 'solve --goal:requires an argument' 'test --goal spiral:--goal'; do
    read -r -a words <<<"${wrong%:*}"
    run "${words[@]}"
    expect_status 2
    expect_error_has "${wrong#*:}"
done

finish
