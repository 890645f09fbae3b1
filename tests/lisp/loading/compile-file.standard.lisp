;;;; COMPILE-FILE. tests/cli/compile-file.sh has what needs a second process.

(defvar *source* (format nil "compile-~d.lisp" (random 1000000 (make-random-state t))))
(defvar *events* '())
(defun note (event) (push event *events*))
(defun compile-and-load (text)
  "Returns what was noted while TEXT was compiled, and while the result was loaded."
  (with-open-file (out *source* :direction :output)
    (write-string text out))
  (let* ((*events* '())
         (*compile-verbose* nil)
         (*compile-print* nil)
         (compiled (unwind-protect (compile-file *source*) (delete-file *source*)))
         (early (reverse (shiftf *events* '()))))
    (unwind-protect (load compiled) (delete-file compiled))
    (values early (reverse *events*))))

(file-namestring (compile-file-pathname "a/work.lisp"))  ;=> "work.fasl"
(file-namestring (compile-file-pathname "work.lisp" :output-file "other")) ;=> "other.fasl"
(list *compile-file-pathname* *compile-file-truename*)   ;=> (nil nil)

;;; When each form runs
(compile-and-load "(eval-when (:compile-toplevel) (note 1))
                   (eval-when (:load-toplevel) (note 2))
                   (eval-when (:execute) (note 3))
                   (eval-when (:compile-toplevel :load-toplevel)
                     (eval-when (:execute) (note 4))
                     (eval-when (:load-toplevel) (note 5)))
                   (eval-when (:compile-toplevel) (eval-when (:load-toplevel) (note 6)))
                   (when t (eval-when (:compile-toplevel :execute) (note 7)))") ;=> (1 4) (2 5 7)
(compile-and-load "(macrolet ((early (x) `(eval-when (:compile-toplevel) (note ,x))))
                     (symbol-macrolet ((two 2))
                       (locally (early 1) (progn (early two)) (note two))))")
;=> (1 2) (2)
(compile-and-load "(defun late () 1)
                   (defvar *late* (note :initial))
                   (eval-when (:compile-toplevel) (note (list (fboundp 'late) (boundp '*late*))))
                   (note (load-time-value (progn (note :once) (late))))
                   (note #.(pathname-type *compile-file-truename*))")
;=> ((nil nil)) (:initial :once 1 "lisp")

;;; Macros run while the file is compiled, and never again.
(compile-and-load "(defmacro noisy (x) (note (list :expanding x)) x)
                   (defun quiet () (noisy 1))
                   (note (quiet))")                      ;=> ((:expanding 1)) (1)
(compile-and-load "(defmacro both (form)
                     `(list (macrolet ((which () 1)) ,form) (macrolet ((which () 2)) ,form)))
                   (note (both (which)))")               ;=> () ((1 2))

;;; Constants come back alike, and what was one object still is.
(compile-and-load
 "(note '(1/2 -0.0 1d300 #c(1 2) #\\Return #*101 #2a((a) (\"b\")) #p\"a/b.c\" . :z))")
;=> () ((1/2 -0.0 1d300 #c(1 2) #\Return #*101 #2a((a) ("b")) #p"a/b.c" . :z))
(compile-and-load "(note (map 'list #'char-code #.(map 'string #'code-char '(13 10 0 26 65279))))
                   (note (array-element-type #.(make-array 1 :element-type '(unsigned-byte 8))))
                   (note (package-name #.(find-package :keyword)))
                   (note (gethash \"k\" #.(let ((table (make-hash-table :test 'equal)))
                                           (setf (gethash \"k\" table) 'v)
                                           table)))")
;=> () ((13 10 0 26 65279) (unsigned-byte 8) "KEYWORD" v)
(compile-and-load "(let ((ring '#1=(a #(#1#) . #1#)))
                     (note (list (eq ring (cddr ring)) (eq ring (aref (cadr ring) 0)))))
                   (defmacro twins ()
                     (let ((name (gensym))) `(progn (defun ,name () 5) (note (,name)))))
                   (twins)")                             ;=> () ((t t) 5)

;;; A macro works with its helpers as they are when the file is compiled, whatever the file itself
;;; goes on to make of them.
(defun placeholderp (word) (eq word 's))
(defmacro blanked (&rest words) `',(substitute-if '? #'placeholderp words))
(compile-and-load "(defun placeholderp (word) (eq word '?s))
                   (note (blanked s ?s))")               ;=> () ((? ?s))

;;; Numbers come back as they were, wherever they stand.
(compile-and-load "(note '(0 -1 (-2 . 3) 1/2 -4.5 #c(1 -1)))
                   (note (aref #2a((7 -7)) 0 1))")
;=> () ((0 -1 (-2 . 3) 1/2 -4.5 #c(1 -1)) -7)

;;; MAKE-LOAD-FORM. A child is made from its parent, whose list of children is filled in later.
(defclass kin () ((parent :initarg :parent :reader parent) (children :accessor children)))
(defmethod make-load-form ((kin kin) &optional environment)
  (declare (ignore environment))
  (values `(make-instance 'kin :parent ',(parent kin)) `(setf (children ',kin) ',(children kin))))
(defun only-child ()
  (let* ((parent (make-instance 'kin :parent nil))
         (child (make-instance 'kin :parent parent)))
    (setf (children parent) (list child) (children child) '())
    child))
(compile-and-load "(let ((child #.(only-child)))
                     (note (eq child (first (children (parent child))))))")
;=> () (t)
(defstruct spot x y)
(defmethod make-load-form ((spot spot) &optional environment)
  (make-load-form-saving-slots spot :environment environment))
(compile-and-load "(note #s(spot :x 1 :y (2)))")         ;=> () (#s(spot :x 1 :y (2)))

;;; A handler sees the warnings, and they still count if it declines them.
(let ((seen 0)
      (*compile-verbose* nil))
  (with-open-file (out *source* :direction :output)
    (write-string "(defun wrong (x) (car x x))" out))
  (multiple-value-bind (compiled warningsp failurep)
      (handler-bind ((warning (lambda (warning) (declare (ignore warning)) (incf seen))))
        (compile-file *source*))
    (mapc #'delete-file (list *source* compiled))
    (list warningsp failurep seen)))                     ;=> (t t 1)

;;; A method may call the next through a macro that is gone by the time of loading.
(compile-and-load "(eval-when (:compile-toplevel) (defmacro onward () '(call-next-method)))
                   (defmethod relayed (x) x)
                   (defmethod relayed ((x integer)) (list (onward)))
                   (eval-when (:compile-toplevel) (fmakunbound 'onward))
                   (note (relayed 1))")                  ;=> () ((1))
