;;;; Packages, and docstrings.

(defpackage :tiles (:use :cl) (:nicknames :tl) (:shadow #:length) (:export #:slide #:manhattan))
(in-package :tiles)
(defun length (x) (* 2 (cl:length x)))
(defun slide (x) "Slides X." (length x))
(defun manhattan () :ours)
(in-package :cl-user)

(list (tiles:slide '(1)) (tl::length '(1 2)) (length '(1 2))) ;=> (2 4 2)
(list (package-name :tl) (package-nicknames :tiles) (find-package :nowhere))
;=> ("TILES" ("TL") nil)
(mapcar (lambda (name) (nth-value 1 (find-symbol name :tiles))) '("SLIDE" "LENGTH" "CAR" "NONE"))
;=> (:external :internal :inherited nil)
(mapcar #'symbol-name (package-shadowing-symbols :tiles)) ;=> ("LENGTH")
(sort (loop for s being the external-symbols of :tiles collect (symbol-name s)) #'string<)
;=> ("MANHATTAN" "SLIDE")
(let ((n 0)) (do-external-symbols (s :cl n) s (incf n))) ;=> 978
(let ((n 0)) (do-symbols (s :tiles n) (when (string= s "LENGTH") (incf n)))) ;=> 1

(use-package :tiles) ;=> t
(list (slide '(1)) (manhattan)) ;=> (2 :ours)

(defpackage :other (:use) (:import-from :tiles #:slide) (:intern #:spare))
(eq (find-symbol "SLIDE" :other) 'slide) ;=> t
(list (nth-value 1 (intern "NEW" :other)) (nth-value 1 (intern "NEW" :other))) ;=> (nil :internal)
(let ((s (find-symbol "SPARE" :other)))
  (list (export s :other) (nth-value 1 (find-symbol "SPARE" :other))
        (unexport s :other) (unintern s :other) (symbol-package s) (unintern s :other)))
;=> (t :external t t nil nil)
(package-name (symbol-package (gentemp "G" :other))) ;=> "OTHER"
(defun other::clash () 1)
(defun tiles::clash () 2)
(import 'tiles::clash :other) ;!! another symbol
(progn (shadowing-import 'tiles::clash :other) (funcall (find-symbol "CLASH" :other))) ;=> 2
(package-name (rename-package :other :renamed)) ;=> "RENAMED"
(list (delete-package :renamed) (find-package :renamed)) ;=> (t nil)
(make-package :tiles) ;!! already
(in-package :nowhere) ;!! no package

(defvar *board* nil "The board.")
(list (documentation 'slide 'function) (documentation #'slide t) (documentation '*board* 'variable))
;=> ("Slides X." "Slides X." "The board.")
(progn (setf (documentation 'slide 'function) "Moves.") (documentation 'slide 'function))
;=> "Moves."
(documentation 'nothing-at-all 'function) ;=> nil

;;; Iterating, and conflicts

(progn (defpackage :left (:use) (:export :same :only) (:intern :inner))
       (defpackage :right (:use) (:export :same))
       (defpackage :above (:use :left :right) (:shadow :same) (:export :own))
       t)  ;=> t
(with-package-iterator (next :above :internal :external :inherited)
  (sort (loop for (more symbol status) = (multiple-value-list (next))
              while more collect (list (symbol-name symbol) status))
        #'string< :key #'first))
;=> (("ONLY" :inherited) ("OWN" :external) ("SAME" :internal))
(with-package-iterator (next '(:left :right) :external) (loop while (next) count t))  ;=> 3
(unintern (find-symbol "SAME" :above) :above)  ;!! one name
(import (list (find-symbol "SAME" :left) (find-symbol "SAME" :right)) (make-package :both))
;!! one name
(use-package :keyword :left)  ;!! keyword
(eval '(defpackage :torn (:intern :a) (:export :a)))  ;!! both
(eval '(defpackage :twice (:size 1) (:size 2)))  ;!! :SIZE twice

;;; Packages as objects
(defpackage :lender (:use) (:export "LOAN"))
(defpackage :borrower (:use :lender))
(list (packagep *package*) (packagep :lender) (typep *package* 'package)) ;=> (t nil t)
(mapcar #'package-name (package-used-by-list :lender))   ;=> ("BORROWER")
(and (member (find-package :lender) (list-all-packages)) t) ;=> t
(shadow "LOAN" :borrower)                                ;=> t
(sort (mapcar (lambda (symbol) (package-name (symbol-package symbol))) (find-all-symbols "LOAN"))
      #'string<)                                         ;=> ("BORROWER" "LENDER")
(do-all-symbols (symbol :missed) (when (eq symbol 'lender:loan) (return :met))) ;=> :met
(list (unuse-package :lender :borrower) (package-use-list :borrower)) ;=> (t nil)
(handler-case (export 'lender:loan :borrower)
  (package-error (e) (package-name (package-error-package e)))) ;=> "BORROWER"
