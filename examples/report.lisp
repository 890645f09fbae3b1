;;;; A small project report: does it matter which tiles share a pattern database?
;;;;
;;;; Run it with   tilelisp examples/report.lisp [FOLDER]
;;;; It prints a table and, given a folder, writes report.csv and report.svg there.

;;; Two ways to split the eight tiles. The goal is   _ 1 2
;;;                                                  3 4 5
;;;                                                  6 7 8

(defparameter *neighbours* (make-pattern-heuristic '((1 2 4 5) (3 6 7 8)) :size 3))
(defparameter *strangers* (make-pattern-heuristic '((1 7) (2 6) (3 5) (4 8)) :size 3))

;;; An additive pattern database never overestimates, and never says less than Manhattan.

(defparameter *sample* (random-boards 50 3))

(loop for board in *sample*
      always (<= (manhattan board) (funcall *neighbours* board) (length (ida* board)))) ;=> T

;;; The experiment

(defun report-file (type)
  (and *args* (format nil "~a/report.~a" (first *args*) type)))

(defparameter *rows*
  (compare-heuristics `(:manhattan
                        (,*strangers* :label "pairs far apart")
                        (,*neighbours* :label "fours close together"))
                      :depths '(4 8 12 16 20 24 28) :count 50 :show '(:time :frontier)
                      :csv (report-file "csv") :plot (report-file "svg")))

;;; The conclusion: on the deepest boards, tiles that get in each other's way save the most.

(destructuring-bind (manhattan strangers neighbours) (mapcar #'first (rest (first (last *rows*))))
  (format t "~%At depth 28, the fours need ~,1f times fewer nodes than Manhattan.~%"
          (/ manhattan neighbours))
  (> manhattan strangers neighbours)) ;=> T
