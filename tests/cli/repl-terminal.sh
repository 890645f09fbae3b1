#!/usr/bin/env bash
# The REPL on a real pseudo-terminal, driven through a tmux server of its own.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
needs tmux

HISTORY=$XDG_STATE_HOME/tilelisp/history

# Passes once the screen ends with the given lines, each a pattern.
screen_ends_with() {
    local pattern tries
    pattern=$(printf '%s\n' "$@")
    for ((tries = 0; tries < 400; tries++)); do
        output=$(terminal capture-pane -p -t "$session" | sed 's/ *$//')
        # shellcheck disable=SC2053 # it is meant as a pattern
        [[ $'\n'$output == *$'\n'$pattern ]] && return
        sleep 0.03
    done
    return 1
}

see() { check "the screen ends with: $*" screen_ends_with "$@"; }
press() { terminal send-keys -t "$session" "$@"; }
write() { press -l -- "$1"; }
enter() { write "$1" && press Enter; }

# paste_text TEXT [-p], where -p brackets the paste.
paste_text() {
    printf '%s' "$1" | terminal load-buffer -
    terminal paste-buffer -t "$session" "${@:2}"
}

# start NAME [VARIABLE=VALUE...] COMMAND...
start() {
    session=$1 last_command=$*
    # shellcheck disable=SC2016 # for the inner shell
    terminal new-session -d -x 80 -y 40 -s "$1" \
        bash -c 'trap : INT; env "$@"; echo "status $?"; sleep 60' - "${@:2}"
    see '>'
}

start main "$TILELISP"
enter '(+ 1 2)' && see '> (+ 1 2)' 3 '>'
enter '(floor 7 2)' && see 3 1 '>'
enter '(list * ** 0)' && see '(3 3 0)' '>'
enter '(princ "é→")' && see 'é→' '"é→"' '>'

# Continuation lines are indented, and the whole form is one entry in the history.
enter '(defun twice (x)' && see '> (defun twice (x)'
write '(list x' && see '    (list x' && press Enter
write 'x))' && see '> (defun twice (x)' '    (list x' '          x))'
press Enter && see TWICE '>'
press Up && see TWICE '> (defun twice (x)' '    (list x' '          x))'
press Up && see TWICE '> (princ "é→")'
press Down Left Left Up && write ' 0' && press Enter && see TWICE '>'
enter '(twice 1)' && see '(1 0 1)' '>'
enter '(list #\( ")" ; )' && see '> (list #\\( ")" ; )'
enter '#| ) |# 1)' && see '(#\\( ")" 1)' '>'

# The cursor visits the matching parenthesis.
cursor_reaches() {
    local tries
    for ((tries = 0; tries < 50; tries++)); do
        [[ $(terminal display -p -t "$session" '#{cursor_x}') == "$1" ]] && return
        ((tries % 10 == 9)) && press BSpace ')'
        sleep 0.02
    done
    return 1
}
write "(car (list 'a #\\()" && check 'the parenthesis is matched' cursor_reaches 7
enter ')' && see A '>'

# Completion
write '(twi' && see '> (twi' && press Tab && see '> (twice'
write "(tilelisp:linear-c" && see '*linear-c' && press Tab && see '*linear-conflict'
write ':blank-f' && see '*blank-f' && press Tab && see '*:blank-first'
press C-c && see '*^C' '>'
write "(help 'tilelisp:id" && see '*:id' && press Tab && write '!' && see "*:ida\\* !"
press C-c && see '*^C' '>'
write '(heap-p' && see '> (heap-p' && press Tab && see 'heap-pop *heap-push' '> (heap-p'
press C-c && see '*^C' '>'
echo '(defun loaded () 42)' >homework.lisp
write '(load "home' && see '*home' && press Tab && see '> (load "homework.lisp"'
enter ')' && see T '>'

# Ctrl-C at the prompt, within a form, in a search of the history and in a computation
write 'abc' && see '> abc' && press C-c && see '> abc^C' '>'
enter '(list 1' && see '> (list 1' && press C-c && see '*^C' '>'
press C-r && write 'twi' && see '*search*' && press C-c && see '*^C' '>'
enter '(progn (princ 1) (terpri) (loop (ignore-errors (loop))))' && see 1
press C-c && see 'tilelisp: interrupted' '>'
enter '(tagbody again (unwind-protect (progn (print 2) (terpri) (loop)) (go again)))' && see 2
press C-c && see 'tilelisp: interrupted' '>'
enter '(loaded)' && see 42 '>'

# Ctrl-D within a form
enter '(list 1' && see '> (list 1' && press C-d && see '*error*' '*' '>'
enter '(loaded)' && see 42 '>'

# Pastes with tabs, bracketed or not
forms=$'(defun tabbed (x)\n\t(list\tx\t"a\tb"))\n(length (second (tabbed 1)))\n'
paste_text "$forms" -p && press Enter && see TABBED 3 '>'
press C-l && paste_text "$forms" && see TABBED '> (length (second (tabbed 1)))' 3 '>'

# A program's own prompt
enter '(progn (princ "Name? ") (read-line))' && see 'Name?'
enter 'Ada (' && see 'Name? Ada (' '"Ada ("' NIL '>'
enter '(read)' && see '> (read)' && enter '(a b)' && see '(A B)' '>'
enter '(read-line)' && see '> (read-line)' && press C-c && see 'tilelisp: interrupted' '>'

# Errors, with colour, and no debugger
enter '(twice (car 5))' && see '*error: 5 is not a list' '* | (twice (car 5))' '* |        ^' '>'
check 'errors are coloured' contains "$(terminal capture-pane -e -p -t main)" $'\e[31merror'
enter 'help' && see '*Tab completes*' '>'

enter '(dribble "log.txt")' && enter '(loaded)' && see 42 '>'
enter '(car 6)' && enter '(dribble)' && see '> (dribble)' '>'
output=$(<log.txt)
expect_output_has $'> (loaded)\n42\n> (car 6)\n' '6 is not a list'
expect_output_lacks $'\e'

# Two REPLs share the history, and a third recalls what both left.
start second NO_COLOR=1 LC_ALL=C "$TILELISP"
enter '(car "é\\")' && see '*"é\\\\" is not a list' '*' '>'
check 'NO_COLOR is heeded' lacks "$(terminal capture-pane -e -p -t second)" $'\e[3'
session=main && enter "'#1=(1 . #1#)" && see '#1=(1 . #1#)' '>'
enter exit && see 'status 0'
session=second && press C-d && see 'status 0'
output=$(<"$HISTORY")
expect_output_has '(defun twice (x)\n    (list x\n          x))' $'(car "é\\\\\\\\")\n\'#1=(1 . #1#)\nexit'
check 'the history is private' test "$(stat -c %a "$HISTORY")" = 600
start third "$TILELISP" --timeout 0.3 -l homework.lisp -e '(car 7)' -i
press Up Up && see "> '#1=(1 . #1#)" && press Up && see '> (car "é\\\\")' && press C-c
see '*^C' '>' && enter '(loop)' && see 'tilelisp: timed out' '>'
enter '(exit :code (loaded))' && see 'status 42'

start unwritable XDG_STATE_HOME="$WORK/homework.lisp" "$TILELISP"
enter 1 && see '*history is not being saved*' 1 '>'
enter 2 && see '> 2' 2 '>'
press Up Up && see '> 1'

# As Emacs runs it
start emacs TERM=dumb "$TILELISP"
paste_text $'(list\t1\n\t2)\n' && see '(1 2)' '>'
enter '(car 5)' && see '<stdin>:3:1: error: 5 is not a list' '*' '>'
enter '(progn (print 3) (terpri) (loop))' && see 3 && press C-c && see 'tilelisp: interrupted' '>'
press C-d && see 'status 0'

# The user's locale stands if it is one of UTF-8, and in any locale Backspace takes a whole é.
own_locale=$(locale -a | grep -i 'utf-*8' | grep -vx C.UTF-8 | head -n 1)
for locale in "$own_locale" C; do
    start "locale${#locale}" LC_ALL="$locale" "$TILELISP"
    write '(length "aé' && press BSpace && enter '")' && see 1 '>'
    [[ $locale == C ]] || { enter '(ext:getenv "LC_ALL")' && see "\"$locale\"" '>'; }
done

finish
