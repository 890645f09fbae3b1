;;;; Each warning points at the word or the clause at fault. It stands in brackets here.

(defun marked (text)
  "Returns the one line TEXT with brackets round what its first finding blames."
  (let ((finding (first (sys::check-text "<text>" text))))
    (flet ((index (position) (1- (sys::position-column position))))
      (let ((start (index (sys::finding-start finding)))
            (end (index (sys::finding-end finding))))
        (format nil "~a[~a]~a" (subseq text 0 start) (subseq text start end) (subseq text end))))))

(defun misplaced (&rest texts)
  "Returns, as they are really marked, those of TEXTS whose brackets are not where they belong."
  (loop for text in texts
        for result = (marked (remove-if (lambda (character) (find character "[]")) text))
        unless (string= result text) collect result))

(defun misplaced-within (&rest texts)
  "Like MISPLACED, for TEXTS as the bodies of functions of X."
  (apply #'misplaced (loop for text in texts
                           collect (format nil "(defun f (x) (print x) ~a)" text))))

(defun two (a b) (list a b))
(defstruct node cost)
(defmacro both (a b) `(list ,a ,b))
(defmacro keyed (&key a) a)

;;; Too many arguments: the first extra one. Too few: the operator.
(misplaced-within "(car x [x] x)" "([cons] x)" "(two x x [x])" "([two] x)"
                  "(flet ((g (a) a)) (g x [2]))" "(flet ((two (a) a)) ([two]))"
                  "((lambda (a) a) x [2])" "([(lambda (a b) (+ a b))] x)"
                  "(later x [x])) (defun later (a) (print a)"
                  "([format] \"~a\" x)")                               ;=> ()
(misplaced-within "(if x 1 2 [3])" "([if] 1)" "(quote a [b])" "([throw] x)" "([when])"
                  "(incf x 1 [2])" "([push] x)" "(defvar a x \"d\" [4])" "([defun] g)"
                  "(both x x [x])" "([both] x)" "(macrolet ((m (a) a)) (m x [x]))"
                  "(dolist [(a)] x)")                                  ;=> ()

;;; The same in a place, unless something else may store in it
(misplaced-within "(setf (car x [x]) 3)" "(setf x 1 ([gethash] x) 3)" "(incf (node-cost x [1]))"
                  "(push 1 (cdr x [x]))" "(rotatef x (car x [x]))" "(pop ([nth] x))") ;=> ()
(loop for text in '("(defun f (x) (flet (((setf car) (v a b) (list v a b))) (setf (car x x) 3)))"
                    "(defun f (x) (macrolet ((car (a b) `(elt ,a ,b))) (setf (car x x) 3)))"
                    "(defun f (x) (setf (g x x) 3)) (defun g (a) a)
                     (defun (setf g) (v a b) (list v a b))"
                    "(defun f (x) (setf (gethash x x 0) 3 (getf x 1 2) 3 (aref x 1 2) 3))")
      append (sys::check-text "<text>" text))                          ;=> ()

;;; A macro or a special operator where a function is wanted
(misplaced-within "(mapcar #'[when] x)" "(reduce #'[and] x)" "(apply #'[if] x)" "#'[both]"
                  "#'[soon]) (defmacro soon () (print 1)")             ;=> ()

;;; Keywords
(misplaced-within "(member x x [:test])" "(find x x [#'car])" "(make-node [x] :cost 2)"
                  "(member :tset x [:tset] 1)" "(keyed [:b] x)")         ;=> ()

;;; Constants as variables
(misplaced-within "(setq [nil] x)" "(setq x t [t] 1)" "(setf x nil [nil] 1)" "(psetq [nil] x)"
                  "(push x [nil])" "(incf [nil])" "(rotatef x [nil])"
                  "(multiple-value-setq ([nil]) x)" "(let ((a t) ([t] 1)) a)"
                  "(lambda (&optional (a 1 [t])) a)" "(dolist ([3] x) x)"
                  "(loop for [t] in x collect 1)")                     ;=> ()

;;; Other malformed forms
(misplaced-within "([return] x)" "(return-from [nowhere] x)" "(block [3] x)" "(function [nil])"
                  "(flet (([3] () 1)) x)" "(eval-when [a] x)" "([pprint-pop])" "(['car] x)"
                  "(cond (x 1) [nil])" "(with-slots ([3]) x x)"
                  "(loop for a [on])" "(loop for a in x for [a] in x collect a)"
                  "(loop for a from 1 [from] 2 collect a)" "(loop for [(a b)] from 1 collect a)"
                  "(flet ((g (a [&rest]) a)) (g x))")                  ;=> ()

;;; Here the list itself is the mistake.
(misplaced-within "(print [(1 2 3)])" "[(t x)]" "[(declare (ignore x))]") ;=> ()

;;; Definitions, whether they fail as they are compiled or as they are made
(misplaced "(defun [3] () 1)" "(defun [nil] () 1)" "(defclass c [a] (b))"
           "(defclass c () ((a :allocation [:each])))" "(defclass c () () (:metaclass [other]))"
           "(defstruct (s (:include [nope])) a)" "(defpackage :p (:use [:nope]))"
           "(defparameter *a* (list [(/ 1 0)]))")                      ;=> ()

;;; The other warnings
(misplaced-within "([lenght] x)" "(list x [unknown])" "(setq [unread] x)" "(+ x [\"a\"])"
                  "(format t [\"~a ~a\"] x)" "([eq] x \"a\")" "(cond (t 1) [(x 2)])"
                  "(progn [(+ x 1)] x)" "(sort ['(2 1)] x)" "(nth [(sqrt x)] x)"
                  "(let (([a] 1)) x)")                                 ;=> ()
