;;;; Sequencing, iterating and multiple values.

(let ((x 1)) (list (prog1 x (incf x)) (prog2 (incf x) x (incf x)) x)) ;=> (1 3 4)
(multiple-value-list (prog1 (values 1 2)))               ;=> (1)
(multiple-value-list (prog2 0 (values 1 2)))             ;=> (1)
(prog ((n 3) (sum 0))
 again (when (zerop n) (return sum))
       (incf sum n)
       (decf n)
       (go again))                                       ;=> 6
(let ((a 1)) (list (prog ((a 2) (b a)) (return b)) (prog* ((a 2) (b a)) (return b)))) ;=> (1 2)
(prog () 'ignored)                                       ;=> nil
(do* ((i 0 (1+ i)) (seen (list i) (cons i seen))) ((= i 2) seen)) ;=> (2 1 0)
(let (a b c) (list (multiple-value-setq (a b c) (floor 7 2)) a b c)) ;=> (3 3 1 nil)
(values-list '(1 2))                                     ;=> 1 2
(ecase 'b ((a b) 1) (c 2))                               ;=> 1
(handler-case (ecase 'z (a 1) ((b c) 2))
  (type-error (e) (list (type-error-datum e) (type-error-expected-type e)))) ;=> (z (member a b c))

;;; Outside COMPILE-FILE, only :EXECUTE counts.
(eval-when (:execute) (values 1 2))                      ;=> 1 2
(eval-when (:compile-toplevel :load-toplevel) 'never)    ;=> nil
(defvar *times* 0)
(defun once () (load-time-value (list (incf *times*))))
(list (eq (once) (once)) *times*)                        ;=> (t 1)

;;; T and OTHERWISE come last, or in a list of keys.
(defun early-t (x) (case x (t 'any) (0 'zero)))
(early-t 0)                                              ;!! must be the last
(defun early-otherwise (x) (case x (otherwise 'any) (0 'zero)))
(early-otherwise 0)                                      ;!! must be the last
(case 0 ((t) 'true) (0 'zero))                           ;=> zero
(typecase 0 (t 'any) (integer 'integer))                 ;=> any
