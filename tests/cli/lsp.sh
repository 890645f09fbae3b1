#!/usr/bin/env bash
# tilelisp lsp, driven as an editor would: the protocol, checking, and programs of several files.
# shellcheck disable=SC2016  # the dollar signs are jq's
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
needs jq
export LC_ALL=C # so that bash counts bytes

folder="$WORK/my cöurse"
folder_uri=file://$WORK/my%20c%C3%B6urse
mkdir -p "$folder/later"
version=0 id=0

send_text() { printf 'Content-Length: %d\r\n\r\n%s' "${#1}" "$1" >&3; }

# Puts the next message in $output.
receive() {
    local header
    output=''
    read -r -t 120 -u 4 header && read -r -u 4 _ && read -r -N "${header//[^0-9]/}" -u 4 output
}

# await FILTER: passes over messages until one makes the jq FILTER true.
await() { while receive && ! jq -e "$1" <<<"$output" >/dev/null; do :; done; }

# is FILTER JSON: checks a part of the last message.
is() { check "$1 is $2" test "$(jq -c "$1" <<<"$output")" = "$2"; }

notify() { send_text "{\"jsonrpc\":\"2.0\",\"method\":\"$1\",\"params\":$2}"; }

request() {
    last_command="$1 $2"
    send_text "{\"jsonrpc\":\"2.0\",\"id\":$((++id)),\"method\":\"$1\",\"params\":$2}"
    await ".id == $id"
}

start_server() {
    rm -f "$SCRATCH"/{to,from}
    mkfifo "$SCRATCH"/{to,from}
    "$TILELISP" lsp "$@" <"$SCRATCH/to" >"$SCRATCH/from" &
    server=$!
    exec 3>"$SCRATCH/to" 4<"$SCRATCH/from"
}

# tell didOpen|didChange TEXT: gives the server the TEXT, as for printf, of the document $uri.
tell() {
    last_command="$1 $2" version=$((version + 1))
    notify "textDocument/$1" "$(printf '%b' "$2" | jq -Rsc --arg uri "$uri" --argjson v $version \
        '{textDocument: {$uri, version: $v, text: .}, contentChanges: [{text: .}]}')"
}

# A slow check publishes an empty list first, so these wait for some findings, or for none.
await_findings() { await ".params | .uri == \"$uri\" and .version == $version and .diagnostics != []"; }
await_clean() {
    await ".params | .uri == \"$uri\" and .version == $version"
    is .params.diagnostics '[]'
}
edit() { tell didChange "$1" && await_findings; }
place() { echo "{\"line\":$1,\"character\":$2}"; }

# ask METHOD LINE CHARACTER
ask() {
    local at
    at=$(place "$2" "$3")
    request "textDocument/$1" "{\"textDocument\":{\"uri\":\"$uri\"},\"position\":$at,
        \"range\":{\"start\":$at,\"end\":$at},\"context\":{\"includeDeclaration\":false}}"
}
ranges='[.. | .range? // empty | [.start[], .end[]]]'

start_server --timeout 100 --memory 64
request textDocument/hover '{}'
is .error.code -32002
request initialize "{\"rootUri\":\"$folder_uri\",\"capabilities\":{}}"
is .result.capabilities.hoverProvider true
notify initialized '{}'

# Faulty messages get errors, and the server goes on.
send_text '{"id": 1,' && receive
is '[.id, .error.code]' '[null,-32700]'
request no/such '{}'
is .error.code -32601
uri=$folder_uri/main.lisp
ask hover 0 0
is .error.code -32602
notify '$/cancelRequest' '{"id":1}'

# A finding and its fix, in UTF-16 units, after CR LF, in a file that has never been saved
tell didOpen ';; é\r\n(defun f (x)\r\n  (list "😀é" (lenght x)))\r\n' && await_findings
is "$ranges" '[[2,15,2,21]]'
is '.params.diagnostics[0] | [.severity, (.message | test("LENGHT"))]' '[1,true]'
ask codeAction 2 17
is '.result[0].edit.changes[][0] | [.range.start[], .range.end[], .newText]' '[2,15,2,21,"length"]'
tell didChange '(defun f (x) (length x))' && await_clean
ask codeAction 2 17
is .result '[]'

edit '(defun f (x)\n  (car x)\n\n(defun g (y) (car y y))\n'
is '[.params.diagnostics[].range.start.line]' '[0,3]'

# Other files: one that is loaded, one in a folder below, and one that is open but not saved
printf '(defun make-queue (size) "Makes one." size)\n(defmacro twice (&body body) body nil)\n' \
    >"$folder/queue.lisp"
echo '(make-queue 2)' >"$folder/later/use.lisp"
echo '(in-package :own) (defun make-queue ()) (make-queue)' >"$folder/later/own.lisp"
echo '(in-package :borrower) (make-queue 3)' >"$folder/later/borrowed.lisp"
echo '(defpackage :borrower (:import-from :cl-user #:make-queue))' >"$folder/later/package.lisp"
edit '(load "queue")\n(defun f () (make-queue))\n(twice\n 1)'
is '.params.diagnostics | map(.range.start.line)' '[1]'
ask definition 1 15
is "[.result[].uri, $ranges]" "[\"$folder_uri/queue.lisp\",[[0,7,0,17]]]"
ask references 1 15
is '[.result[].uri | sub(".*urse/"; "")]' \
    '["main.lisp","later/borrowed.lisp","later/package.lisp","later/use.lisp"]'
ask hover 1 15
is '.result.contents.value | test("make-queue size.*Makes one"; "p")' true
request textDocument/formatting "{\"textDocument\":{\"uri\":\"$uri\"}}"
is "[$ranges, .result[].newText]" '[[[3,0,3,1]],"  "]'

main_version=$version
uri=$folder_uri/queue.lisp tell didOpen '(defun make-queue ()) (defmacro twice (x) x)'
version=$main_version await_clean
uri=$folder_uri/queue.lisp
notify textDocument/didClose "{\"textDocument\":{\"uri\":\"$uri\"}}"
uri=$folder_uri/main.lisp
version=$main_version await_findings

# The glossary knows what a macro has defined.
edit '(defmacro define-twin (name) `(defun ,name (left right) (list left right)))
(define-twin pair)\n(defun f () (pair 1))'
for ((tries = 0; tries < 600; tries++)); do
    ask signatureHelp 2 18
    [[ $output != *left* ]] || break
    sleep 0.05
done
is '.result.signatures[0].label' '"(pair left right)"'

# Checking is harmless: no file changes, and the protocol's own streams are out of reach.
edit '#.(delete-file "queue.lisp")'
is '.params.diagnostics[0].message | test("no file may change")' true
check 'the file is still there' test -f "$folder/queue.lisp"
edit '#.(progn (print 1 *terminal-io*) (with-open-file (in "/dev/stdin") (read-line in nil)) nil)
(car)'
is '.params.diagnostics | map(.range.start.line)' '[1]'
edit '#.(loop collect (make-array 1000))'
is '.params.diagnostics[0].message | test("memory")' true

# While a check does not end, requests are answered and the old findings go. An edit drops it.
tell didChange '(defun spin ()) #.(loop)'
ask documentSymbol 0 0
is '.result[].name' '"spin"'
edit '(cdr)'
tell didChange '#.(loop)' && await_clean
{ tell didChange '(car)' && tell didChange '(list)'; } 3>"$SCRATCH/both"
cat "$SCRATCH/both" >&3
receive
is '[.params.version, .params.diagnostics]' "[$version,[]]"

request shutdown null
is .result null
notify exit null
wait "$server"
status=$?
expect_status 0

# The time limit, and an editor that goes away
start_server --timeout 0.2
request initialize '{}'
uri=untitled:1
tell didOpen '\n(defmacro m () (loop))\n(m)' && await_findings
is '.params.diagnostics[0].message | test("still running")' true
exec 3>&-
wait "$server"
status=$?
expect_status 1

run lsp <<<$'hello\n'
expect_status 1
expect_error_has 'for an editor'

finish
