#!/usr/bin/env bash
# The Lisp examples of the README and of each page of the manual do what they say, and their
# links lead somewhere.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

# Empties every line outside a lisp block, so that a failure has the line number of the page.
lisp_blocks() {
    awk '/^ *```/ { inside = ($0 ~ /^ *```lisp *$/); print ""; next } { print inside ? $0 : "" }' "$1"
}

for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
    grep -qs '^ *```lisp' "$page" || continue
    name=$(basename "$page")
    mkdir "$WORK/$name" && cd "$WORK/$name" || exit 1
    cp -R "$ROOT/examples" .
    lisp_blocks "$page" >"$name"
    run test "$name"
    expect_status 0
done

# Prints a page without its blocks of code.
prose() { awk '/^ *```/ { inside = !inside; next } !inside' "$1"; }

# Prints the anchor of each heading of a page, as GitHub makes it.
anchors() {
    prose "$1" | sed -n 's/^##* //p' | tr '[:upper:]' '[:lower:]' | tr -cd 'a-z0-9_ \n-' | tr ' ' -
}

for page in "$ROOT/README.md" "$ROOT"/docs/*.md; do
    while IFS='#' read -r file anchor; do
        target=$(dirname "$page")/${file:-$(basename "$page")}
        check "$page links to $file, which exists" test -e "$target"
        [[ -z $anchor ]] ||
            check "$page links to $file#$anchor" grep -qxF -- "$anchor" <(anchors "$target")
    done < <(prose "$page" | grep -o '\]([^): ]*)' | sed 's/^..//; s/.$//')
done
finish
