# shellcheck shell=bash
# For a test to source after harness.sh. `run_page FILE` checks that the console examples of a page
# print what they show. There "..." stands for any text, and "$ cat FILE" creates a FILE that does
# not yet exist.
# shellcheck disable=SC2154  # the harness sets $output

mkdir "$SCRATCH/bin"
ln -s "$TILELISP" "$SCRATCH/bin/tilelisp"
PATH=$SCRATCH/bin:$PATH

# matches TEXT EXPECTED
# shellcheck disable=SC2317  # check calls it
matches() {
    local pattern
    pattern=$(sed 's/[][*?\\()|]/\\&/g; s/\.\.\./*/g' <<<"$2")
    # shellcheck disable=SC2053  # the right side is meant as a pattern
    [[ $1 == $pattern ]]
}

# run_example COMMAND EXPECTED
run_example() {
    [ -n "$1" ] || return
    if [[ $1 =~ ^cat\ ([^ ]+)$ && ! -e ${BASH_REMATCH[1]} ]]; then
        printf '%s' "$2" >"${BASH_REMATCH[1]}"
        return
    fi
    run_command bash -c "{ $1; } 2>&1"
    check "the page shows: $2" matches "$output" "$2"
}

# shellcheck disable=SC2016  # the backquotes are Markdown's
run_page() {
    local line command='' expected=''
    while IFS= read -r -u 3 line; do
        case $line in
        '$ '* | '```'*)
            run_example "$command" "$expected"
            command='' expected=''
            [[ $line != '$ '* ]] || command=${line#'$ '}
            ;;
        *) expected+=$line$'\n' ;;
        esac
    done 3< <(sed -n '/^```console/,/^```/p' "$1")
}
