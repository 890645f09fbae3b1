;;;; TRACE, TIME, HELP, APROPOS and DESCRIBE.

(defmacro printed (&body body)
  `(with-output-to-string (*standard-output*)
     (let ((*trace-output* *standard-output*)) ,@body)))

(defun mentions (text &rest parts)
  (every (lambda (part) (search part text)) parts))

;;; TRACE prints as SBCL does.
(defun count-down (n) (if (= n 0) (values :done 0) (count-down (1- n))))
(trace count-down)                      ;=> (COUNT-DOWN)
(count-down 1)                          ;=> :DONE 0
;>>   0: (COUNT-DOWN 1)
;>>     1: (COUNT-DOWN 0)
;>>     1: COUNT-DOWN returned :DONE 0
;>>   0: COUNT-DOWN returned :DONE 0

;;; It outlasts a new definition, and tracing twice is tracing once.
(defun count-down (n) (car n))
(trace count-down)
(trace)                                 ;=> (COUNT-DOWN)
(count-down '(1))
;>>   0: (COUNT-DOWN (1))
;>>   0: COUNT-DOWN returned 1
(defun count-down (n) (cdr n))
(mentions (printed (ignore-errors (count-down 5)) (count-down '(1 2)))
          "  0: COUNT-DOWN returned (2)")
;=> T
(help 'count-down)
;>> (count-down n)  [function]
(untrace)                               ;=> T
(printed (count-down nil))              ;=> ""
(count-down '(1 2))                     ;=> (2)
(trace no-such-function)                ;!! undefined
(trace when)                            ;!! cannot be traced
(trace)                                 ;=> NIL

;;; Arguments are shown whole, unless they are circular.
(defun ignoring (x) (declare (ignore x)) nil)
(trace 'ignoring)
(progn (ignoring '((((((1))))))) (ignoring '#1=(1 . #1#)))
;>>   0: (IGNORING ((((((1)))))))
;>>   0: IGNORING returned NIL
;>>   0: (IGNORING #1=(1 . #1#))
;>>   0: IGNORING returned NIL

;;; Only the user's calls of a builtin show.
(trace manhattan)
(manhattan '(1 0 2 3))
;>>   0: (MANHATTAN (1 0 2 3))
;>>   0: MANHATTAN returned 1
(printed (astar '(1 0 2 3)))            ;=> ""
(untrace manhattan)

;;; TIME
(let ((*trace-output* (make-broadcast-stream))) (time (floor 7 2))) ;=> 3 1
(mentions (printed (time (ida* '(1 0 2 3)))) "real time" "generated" "ida*") ;=> T
(mentions (printed (time (+ 1 2))) "generated") ;=> NIL
(let ((text (printed (time (sleep 0.05)))))
  (>= (read-from-string text t nil :start 1) 0.05)) ;=> T

;;; HELP, APROPOS and DESCRIBE
(defmacro swap (a b &key ((:using test) #'eq) (depth '(1))) "Swaps A and B." (list a b test depth))
(help 'swap)
;>> (swap a b &key ((:using test) #'eq) (depth '(1)))  [macro]
;>>   Swaps A and B.
(defvar *tile-limit* 8 "The last tile.")
(help '*tile-limit*)
;>> *tile-limit* = 8  [variable]
;>>   The last tile.
(mentions (printed (help 'if)) "(if test then &optional else)") ;=> T
(mentions (printed (help "mapcar")) "(mapcar ") ;=> T
(mentions (printed (help #'mapcar)) "(mapcar ") ;=> T
(mentions (printed (help 'mapcra)) "did you mean MAPCAR?") ;=> T
(mentions (printed (help 'ed)) "leaves it out") ;=> T
(mentions (printed (help 'board-error)) "[type]") ;=> T
(apropos "tile-lim")
;>> *TILE-LIMIT*                  variable
(apropos-list "NTHC" :cl)               ;=> (NTHCDR)
(defstruct node depth)
(describe (make-node :depth 3))
;>> #S(NODE :DEPTH 3) is of type NODE.
;>>   depth: 3

(disassemble '(lambda (x) (cons x 1)))
;>> ;   0  cons_constant        r1 <- r0 1
;>> ;   1  return               r1
