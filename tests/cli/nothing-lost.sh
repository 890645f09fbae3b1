#!/usr/bin/env bash
# However a program ends, what it printed or appended stays, and what it was replacing comes back.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

has_only() { check "the folder has only $*" test "$(LC_ALL=C ls -A)" = "$(printf '%s\n' "$@")"; }

# signalled SIGNAL ARGUMENT...: runs tilelisp, and sends SIGNAL once it has called (ready).
mkfifo "$SCRATCH/ready"
READY="(progn (defun ready () (with-open-file (o \"$SCRATCH/ready\" :direction :output
                                                 :if-exists :append) (terpri o)))
              (values))"
signalled() {
    last_command=$*
    env --default-signal "$TILELISP" --timeout 60 -e "$READY" "${@:2}" \
        >"$SCRATCH/output" 2>"$SCRATCH/error" &
    read -rt 60 <>"$SCRATCH/ready"
    kill "-$1" $!
    wait $! 2>/dev/null
    status=$? output=$(<"$SCRATCH/output") error=$(<"$SCRATCH/error")
}
ulimit -c 0

# with_files FORM: prints, dribbles, appends to a new file and replaces two, and then runs FORM.
with_files() {
    rm -rf ./* && echo old >superseded && echo old >renamed && echo older >renamed.bak
    program="(block nil (dribble \"dribbled\") (princ \"printed\")
      (with-open-file (a \"log\" :direction :output :if-exists :append :if-does-not-exist :create)
        (with-open-file (b \"superseded\" :direction :output :if-exists :supersede)
          (with-open-file (c \"renamed\" :direction :output :if-exists :rename)
            (dolist (file (list a b c)) (princ \"new\" file))
            (finish-output b)
            $1))))"
}

nothing_is_lost() {
    expect_output_has printed
    check 'the transcript stays' contains "$(<dribbled)" printed
    holds log new
    holds superseded old
    holds renamed old
    holds renamed.bak older
    has_only dribbled log renamed renamed.bak superseded
}

with_files 1
run -e "$program"
holds superseded new
holds renamed new
holds renamed.bak old
has_only dribbled log renamed renamed.bak superseded

for ending in '(error "x")' '(return)' '(exit :code 3)' \
    '(labels ((f () (handler-bind ((error (lambda (c) (f) c))) (1+ (f))))) (f))' \
    '(let ((all nil)) (loop (ignore-errors (loop (push 1 all)))))'; do
    with_files "$ending"
    run --memory 16 -e "$program"
    nothing_is_lost
done

# The second has cleanup forms that never end.
for ending in '(loop)' '(unwind-protect (loop) (loop))'; do
    for signal in INT TERM HUP USR1 QUIT ABRT; do
        with_files "(ready) $ending"
        signalled $signal -e "$program"
        expect_status $((128 + $(kill -l $signal)))
        nothing_is_lost
    done
    with_files "$ending"
    run --timeout 1 -e "$program"
    expect_status 124
    nothing_is_lost
done

# Cleanups that are skipped, in a run that goes on to end well
with_files '(unwind-protect (loop) (loop))'
run -e "(sys::call-stoppably (lambda () $program) :seconds 1/2)"
expect_status 0
holds superseded old

# A pipe that nobody reads holds up the end for only a second.
mkfifo "$SCRATCH/unread"
FLOOD='(unwind-protect (progn (ready) (loop (print 1))) (loop (print 2)))'
with_files "(with-open-file (*standard-output* \"$SCRATCH/unread\" :direction :io
                                               :if-exists :overwrite) $FLOOD)"
signalled TERM -e "$program"
expect_status 143
nothing_is_lost

signalled TERM -e '(unwind-protect (progn (ready) (loop)) (princ "cleaned"))'
expect_output cleaned

# Under nohup, a closed terminal ends nothing.
signalled HUP -e '(progn (ready) (loop))'
expect_status 129
# shellcheck disable=SC2016 # for the inner shell
run_command bash -c 'trap "" HUP; "$TILELISP" -e "$1" -e "(progn (ready) (sleep 1/2) 7)" &
                     read -r <"$2"; kill -HUP $!; wait $!' - "$READY" "$SCRATCH/ready"
expect_output 7

# A write that fails, here at a limit on the size of files
rm -f ./*
echo old >f
for options in '"log" :if-exists :append :if-does-not-exist :create' '"f" :if-exists :supersede'; do
    # shellcheck disable=SC2016
    run_command bash -c 'ulimit -f 1; "$TILELISP" -e "$1"' - \
        "(with-open-file (o $options :direction :output) (dotimes (i 9999) (print i o)))"
    expect_error_has 'cannot write'
done
check 'the log keeps what fitted' test "$(wc -c <log)" = 1024
holds f old

# A name that leaves no room for that of a backup, a link, and a file's permissions
long=$(printf 'n%.0s' {1..255})
echo old >"$long"
ln -s f link
chmod 640 f
for name in "$long" link; do
    replace="(with-open-file (o \"$name\" :direction :output :if-exists :supersede) (princ 1 o)"
    run -e "$replace (finish-output o) (error \"x\"))"
    holds "$name" old
    run -e "$replace)"
    holds "$name" 1
done
check 'the link and the permissions stay' test -L link -a "$(stat -c %a f)" = 640
has_only f link log "$long"

# A child process leaves its parent's files alone.
echo old >f
run -e '(with-open-file (o "f" :direction :output :if-exists :supersede)
          (princ "once" o)
          (sys::map-in-children (function identity) (list 1 2) 1 (function list))
          (error "x"))'
holds f old
run -e '(with-open-file (o "f" :direction :output :if-exists :supersede)
          (princ "once" o)
          (sys::map-in-children (function identity) (list 1 2) 1 (function list)))'
holds f once

# A character that the encoding lacks
for encoding in '955 :latin-1' '233 :ascii'; do
    run -e "(with-open-file (o \"f\" :direction :output :if-exists :supersede
                                   :external-format ${encoding#* })
              (write-char (code-char ${encoding% *}) o))"
    expect_status 1
    expect_error_has 'no such character'
    holds f once
done

# A stream that leads back to itself
for variable in standard-output error-output standard-input terminal-io query-io; do
    synonym="(make-synonym-stream '*$variable*)"
    for stream in "$synonym" "(make-two-way-stream $synonym $synonym)" \
        "(make-broadcast-stream $synonym)"; do
        run --timeout 60 <<<"(progn (setq *$variable* $stream) (print 1 *$variable*))
                             (list (open-stream-p *$variable*) 7)"
        expect_output_has '(T 7)'
        expect_error_lacks overflow 'timed out'
    done
done
run -e "(let ((*query-io* (make-synonym-stream '*query-io*))) (input-stream-p *query-io*))"
expect_error_has '*QUERY-IO* leads back to itself'

finish
