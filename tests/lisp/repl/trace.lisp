;;;; TRACE.

(load "../reports")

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

;;; A call that had been made into a loop shows too.
(defun entry-for (key entries) (find key entries :key #'car))
(trace find)
(entry-for 1 '((1 a)))
;>>   0: (FIND 1 ((1 A)) :KEY #<FUNCTION CAR>)
;>>   0: FIND returned (1 A)
(untrace find)
(printed (entry-for 1 '((1 a))))        ;=> ""
