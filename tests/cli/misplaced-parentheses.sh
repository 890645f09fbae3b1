#!/usr/bin/env bash
# check must notice 95% of the parentheses that are moved from the end of one line to the end of
# another, and find nothing in the examples as they are. To measure other files, or by another seed:
#     SEED=2 FILES="$HOME/paip/lisp/*.lisp" bash tests/cli/misplaced-parentheses.sh
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# findings FILE: the line and the message of each, when FILE is checked alone in its folder.
findings() {
    (cd "$(dirname "$1")" && "$TILELISP" check "$(basename "$1")" 2>&1) |
        sed -n 's/^[^:]*:\([0-9]*\):[0-9]*: warning:/\1/p' | sort -u
}

versions=0 noticed=0
for file in ${FILES:-"$ROOT"/examples/*.lisp}; do
    rm -rf original versions && mkdir original versions && cp "$file" original/
    "$TILELISP" "$ROOT/tests/random/misplaced-parentheses.lisp" "${SEED:-1}" "$file" versions
    findings original/* >before
    [[ -n ${FILES:-} ]] || check "$file has no finding" test ! -s before
    while read -r version; do
        versions=$((versions + 1))
        if [[ -n $(findings "$version" | comm -13 before -) ]]; then
            noticed=$((noticed + 1))
        else
            echo "not noticed, in $file:"
            diff original/* "$version"
        fi
    done < <(find versions -type f)
done
echo "$noticed of $versions noticed"
check 'there are versions' test "$versions" -gt 40
check '95% are noticed' test $((100 * noticed)) -ge $((95 * versions))
finish
