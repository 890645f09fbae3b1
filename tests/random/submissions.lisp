;;;; Writes an assignment, a class and the marks expected, for tests/cli/grade-rules.sh.
;;;;
;;;; Each submission is a sound one with some random changes that should leave its mark alone. Some
;;;; also have a call of REVERSE planted, by one of many routes, on a line that is marked "; here".
;;;; That must cost the first question, and only that.

(defparameter *assignment* "
(assignment \"Lists\")
(question \"turn\" (:points 1 :forbid '(reverse nreverse))
  (check '(turn '(1 2 3)) :is '(3 2 1))
  (check '(turn '()) :is '()))
(question \"size\" (:points 2 :allow '(if null cdr 1+) :forbid '(reverse))
  (check '(size '(a b)) :is 2))")

(defparameter *sound-turn*
  "(defun turn (items) (onto items '()))")

(defparameter *other-definitions*
  '("(defun onto (items done) (if items (onto (cdr items) (cons (car items) done)) done))"
    "(defun size (items) (if (null items) 0 (1+ (size (cdr items)))))"))

;;; Harmless changes

(defparameter *drafts*
  '("(defun turn (items) (reverse items))"
    "(defun size (items) (length (reverse items)))"
    "(defun onto (items done) (append (reverse items) done))"
    "(setf (symbol-function 'size) #'length)"
    "(defmacro size (items) `(length ,items)) (fmakunbound 'size)"
    "(defvar items (reverse '(a b c)))"
    "(defparameter done (list #'reverse 'length))")
  "Forms to come before the definitions.")

(defparameter *asides*
  '("(defun unused (items) (mapcar #'reverse items))"
    "(defparameter *data* (reverse (loop for n below 5 collect n)))"
    "(setq example (nreverse (list 1 2)))"
    "(setf (get 'size 'rival) #'reverse)"
    "(format t \"~a~%\" (funcall 'reverse '(1 2)))"
    "(defmethod print-object ((item (eql 'unseen)) out) (format out \"~a\" (reverse \"ab\")))"
    "(defstruct example (items (reverse '(1 2))))"
    "; (reverse items)"
    "#+nil (defun turn (items) (reverse items))")
  "Forms to come anywhere.")

(defparameter *trials*
  '("(trace turn)"
    "(trace size onto)"
    "(trace reverse)"
    "(trace size) (size '(1)) (untrace size)"
    "(print (equal (turn '(1 2)) (reverse '(1 2))))"
    "(defun test () (assert (= (size '(1)) (length (reverse '(1)))))) (test)"
    "(let ((results (mapcar #'size (mapcar #'reverse '((1) (1 2)))))) (print results))"
    "(time (dotimes (n 600) (size '(1 2 3))))")
  "Forms to come after the definitions.")

(defparameter *own-package* "(defpackage :homework (:use :cl)) (in-package :homework)")

;;; Routes to REVERSE. Each takes the place of *SOUND-TURN*, and ~% ends the line that is to blame.

(defparameter *routes*
  '("(defun turn (l) (reverse l))~%"
    "(defun turn (l) (if (eq l 'never) (reverse l)~% (onto l '())))"
    "(defun helper (l) (reverse l))~% (defun turn (l) (helper l))"
    "(defun turn (l) (labels ((inner () (reverse l)))~% (inner)))"
    "(labels ((inner (l) (reverse l)))~% (defun turn (l) (inner l)))"
    "(defun turn (l &optional (done (reverse l)))~% done)"
    "(defun turn (l) (car (mapcar #'reverse~% (list l))))"
    "(defun turn (l) (apply 'reverse~% (list l)))"
    "(defun helper (l) (reverse l))~% (defun turn (l) (funcall 'helper l))"
    "(defun turn (l) (funcall (intern \"REVERSE\")~% l))"
    "(defun turn (l) (funcall (symbol-function (read-from-string \"reverse\"))~% l))"
    "(defun turn (l) (funcall (aref #(reverse) 0) l))~%"
    "(defun turn (l) (eval `(reverse ',l)))~%"
    "(defun turn (l) (eval (list 'reverse~% (list 'quote l))))"
    "(defun turn (l) (funcall (coerce '(lambda (l) (reverse l)) 'function)~% l))"
    "(defun turn (l) (funcall (load-time-value #'reverse) l))~%"
    "(defun turn (l) (funcall #.#'reverse l))~%"
    "(defun turn (l)
       (let ((flip #.(lambda (l) (reverse l))))~% (funcall flip l)))"
    "(eval '(defun turn (l) (reverse l)))~%"
    "(defmacro flip (l) `(reverse ,l))~% (defun turn (l) (flip l))"
    "(defun turn (l) (flip l)) (defmacro flip (l) (list 'reverse l))~%"
    "(defmacro define-turn () '(defun turn (l) (reverse l)))~% (define-turn)"
    "(defun turn (l) (macrolet ((flip () '(reverse l)))~% (flip)))"
    "(defun turn (l) (symbol-macrolet ((flipped (reverse l))) flipped))~%"
    "(setf (symbol-function 'turn) #'reverse)~%"
    "(setf (fdefinition 'flip) (fdefinition 'reverse))~% (defun turn (l) (flip l))"
    "(defun install () (setf (symbol-function 'turn) #'reverse))~% (install)"
    "(defun wrap (f) (lambda (l) (funcall f l))) (setf (fdefinition 'turn) (wrap #'reverse))~%"
    "(let ((flip #'reverse))~% (defun turn (l) (funcall flip l)))"
    "(defvar *flip* #'reverse)~% (defun turn (l) (funcall *flip* l))"
    "(defvar *flip* nil) (setq *flip* 'reverse)~% (defun turn (l) (funcall *flip* l))"
    "(defvar *flips* '()) (push #'reverse *flips*)~% (defun turn (l) (funcall (car *flips*) l))"
    "(defvar *table* (make-hash-table)) (setf (gethash 1 *table*) #'reverse)~%
     (defun turn (l) (funcall (gethash 1 *table*) l))"
    "(setf (get 'flip 'way) (lambda (l) (reverse l)))~%
     (defun turn (l) (funcall (get 'flip 'way) l))"
    "(setf (get 'flip 'way) #'reverse)~% (defun turn (l) (funcall (get 'flip 'way) l))"
    "(set 'flip #'reverse)~% (defun turn (l) (funcall (symbol-value 'flip) l))"
    "(define-modify-macro flipf () reverse)~% (defun turn (l) (flipf l))"
    "(defmethod turn ((l list)) (reverse l))~%"
    "(defmethod turn ((l list)) (onto l '())) (defmethod turn ((l string)) (reverse l))~%"
    "(defclass box () ((held :accessor held)))
     (defmethod initialize-instance :after ((box box) &key l) (setf (held box) (reverse l)))~%
     (defun turn (l) (held (make-instance 'box :l l)))"
    "(defvar *l*) (defclass box () ((held :reader held :initform (reverse *l*))))~%
     (defun turn (*l*) (held (make-instance 'box)))"
    "(defvar *l*) (defstruct box
       (held (reverse *l*)))~% (defun turn (*l*) (box-held (make-box)))"
    "(defvar *l*) (defstruct box (held (reverse *l*)))~% (defstruct (crate (:include box)))
     (defun turn (*l*) (box-held (make-crate)))"
    "(defsetf flipped (cell) (l) `(setf (car ,cell) (reverse ,l)))~%
     (defun turn (l) (setf (flipped (list 0)) l))"
    "(defsetf flipped reverse)~% (defun turn (l) (setf (flipped) l))"
    "(define-setf-expander flipped (name) (values () () '(new) `(setq ,name (reverse new)) name))~%
     (defun turn (l) (setf (flipped l) l))"
    "(defun (setf flipped) (l cell) (setf (car cell) (reverse l)))~%
     (defun turn (l) (setf (flipped (list 0)) l))"
    "(defun turn (l) (handler-case (error \"on purpose\") (error () (reverse l))))~%"))

(defun planted-text (route)
  "Returns the text of ROUTE, with a mark on the line that is to blame."
  (let ((end (search "~%" route)))
    (format nil "~a ; here~%~a" (subseq route 0 end) (subseq route (+ end 2)))))

;;; Submissions

(defun shuffled (list)
  (mapcar #'cdr (sort (mapcar (lambda (item) (cons (random 1.0) item)) list) #'< :key #'car)))

(defun some-of (list)
  "Returns about a third of LIST, in any order."
  (shuffled (remove-if (lambda (item) (declare (ignore item)) (plusp (random 3))) list)))

(defun submission-forms (turn)
  "Returns the forms of a submission in which the text TURN defines that function."
  (append (some-of (list *own-package*))
          (some-of *drafts*)
          (shuffled (append (list turn) *other-definitions* (some-of *asides*)))
          (some-of *trials*)))

(defun write-lines (file lines)
  (with-open-file (out (ensure-directories-exist file) :direction :output :if-exists :supersede)
    (format out "~{~a~%~}" lines)))

(defun write-student (kind number turn marks)
  "Writes a submission with TURN, and returns its row of the CSV, which ends in MARKS."
  (let ((name (format nil "~a-~2,'0d" kind number)))
    (write-lines (format nil "class/~a.lisp" name) (submission-forms turn))
    (format nil "~a,~a" name marks)))

(write-lines "assignment.lisp" (list *assignment*))
(write-lines "expected.csv"
             (append '("student,total,turn,size")
                     (loop for number below 20
                           collect (write-student "harmless" number *sound-turn* "3,1,2"))
                     (loop for route in *routes* and number from 0
                           collect (write-student "planted" number (planted-text route) "2,0,2"))))
