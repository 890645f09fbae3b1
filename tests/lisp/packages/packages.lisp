;;;; Using a package whose names the user has already.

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
(defstruct cell row)
(defmethod manhattan ((cell cell)) 'mine)
(use-package :tilelisp)                                   ;=> t
(defun h1 (board) board)
(list (manhattan (make-cell)) (h1 5) (tilelisp:h1 '(1 0 2 3))) ;=> (mine 5 1)

;; The standard's names stay where they are.
(unintern 'car :cl)                                       ;!! is standard
