;;;; Where structures, methods, conditions, LOOP and packages are more lenient than in SBCL.

;; A slot's type is not checked, and LOOP accepts more.
(defstruct cell (row nil :type integer))
(cell-row (make-cell))                                    ;=> nil
(loop for i from 9 by -4 while (plusp i) collect i)       ;=> (9 5 1)
(loop for x in '(1 2) sum x into s finally return s)      ;=> 3
(loop for x in '(1 2 3) collect x for i below 2)          ;=> (1 2)
(loop (for i from 1 to 3) (print i))                      ;!! take no parentheses

;; Loading a definition again leaves its instances usable. A changed one takes effect.
(defparameter *cell* (make-cell :row 1))
(defstruct cell (row 0))
(cell-row *cell*)                                         ;=> 1
(defstruct cell row column)
(cell-column (make-cell :column 2))                       ;=> 2
(cell-column *cell*)                                      ;!! cell

;; A method replaces one of tilelisp's functions, or the user's own.
(defmethod manhattan ((cell cell)) 'mine)
(list (manhattan (make-cell)) (tilelisp:manhattan '(1 0 2 3))) ;=> (mine 1)

;; A symbol with no definition of the user's gives way. One with a definition stops the whole step.
(defpackage :mine (:export :h2 :spare :taken))
(defun mine:h2 () 'exported)
(defun taken () 'spare)
(use-package :mine)                                       ;!! another symbol named TAKEN
(h2 '(1 0 2 3))                                           ;=> 1
(fmakunbound 'taken)
(use-package :mine)                                       ;=> t
(h2)                                                      ;=> exported

;; Using tilelisp's package changes nothing about whose names they are.
(use-package :tilelisp)                                   ;=> t
(defun h1 (board) board)
(list (manhattan (make-cell)) (h1 5) (tilelisp:h1 '(1 0 2 3))) ;=> (mine 5 1)

;; A program's own :POSITION is not taken for a place in the source.
(define-condition off-board (error) ((square :initarg :position :reader square)))
(let ((condition (make-condition 'off-board :position 12)))
  (list (square condition) (sys::condition-position condition))) ;=> (12 nil)

;; A message whose format string is wrong still gets out.
(error "no tile ~a in ~a" 9)                              ;!! no tile ~a in ~a 9

(deftype endless () 'endless)
(typep 1 'endless)                                        ;!! stack
(unintern 'car :cl)                                       ;!! is standard
(prin1-to-string (make-condition 'type-error))            ;=> "#<TYPE-ERROR>"

;; An accessor with a standard name is the user's in a place too.
(defstruct (tally (:conc-name nil)) count last)
(let ((tallies (list (make-tally :count 1))))
  (incf (count (car tallies)))
  (push 'a (last (car tallies)))
  (list (count (car tallies)) (last (car tallies))))      ;=> (2 (a))
