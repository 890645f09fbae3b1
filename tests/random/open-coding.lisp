;;;; Holds each call that is done in line to the function that it stands for.
;;;;
;;;; There are four tables of such calls: src/compiler/primitives.c, the compiler macros of
;;;; lib/boot/open-coding.lisp and of lib/language/open-*.lisp, and those of
;;;; src/native/library.h. Their entries are read from the running system, so a new one is tested at
;;;; once. For each, this looks among the samples for arguments that APPLY takes and for some that
;;;; it refuses, and then compiles calls of several shapes. Load it after programs.lisp, and call
;;;; (check-open-coding seed).

(defstruct point x y)
(defclass cell () ((x :initform 1 :initarg :x)))
(defmethod print-object ((cell cell) stream) (format stream "<~s>" (sys::instance-slots cell)))
(defgeneric meet (a b)
  (:method ((a cell) (b null)) 1)
  (:method ((a cons) (b integer)) 2)
  (:method (a b) 3))

(setf (get 'cell 'x) 1 (get 'cell 1) 'x (get t 'x) 2)

(defun typed (type dimensions &rest options)
  (apply #'make-array dimensions :element-type type options))

(defparameter *samples*
  '((0 0 1 1 2 3 -1 -7 63 64 97 255 1114112 most-positive-fixnum most-negative-fixnum)
    ((expt 2 62) (expt 2 63) (1- (expt 2 64)) (expt 2 64) (- (expt 2 63)) #x9E3779B97F4A7C15)
    (0.0 -0.0 1.5 -2.0 3e38 1e-45 0d0 -0d0 1.5d0 -2d0 1d308 1d-320 1/3 -7/2 #c(1 2))
    (#\a #\A #\z #\7 #\Space #\é #\É #\٣)
    (nil t 'x 'cell 'integer '(integer 0 5) '(or null cons) '(member x 1) 'single-float
     'double-float :x :test :initial-value)
    (nil (list 1) (list 0 1 2 3) (list 'x #\a 1.5d0 "a" (list 1)) (cons 'x 1) (list* 0 1 2)
     (list (cons 1 2) nil (cons 'x 3) (cons "a" 4)) (list (list (list 1) 2) (list 3 4) 5 6)
     (cons 4 0) (cons 8 56) (cons 64 0) (cons 0 3) (cons 9 60) (cons -1 2))
    ((vector) (vector 0 1 'x) (copy-seq "a") (copy-seq "abcd") (copy-seq #*1011) (typed t '(2 3))
     (typed 'bit '(2 3)) (typed 'double-float 3) (typed 'single-float 3) (typed '(signed-byte 8) 3)
     (typed '(unsigned-byte 64) 3 :initial-element (expt 2 63)) (typed 'double-float '(2 2))
     (typed t 2 :fill-pointer 2) (typed t 3 :fill-pointer 1) (typed 'character 3 :fill-pointer 1)
     (typed '(unsigned-byte 8) 3 :fill-pointer 0) (typed t 2 :displaced-to (vector 1 2 3)))
    (#'eq #'eql #'equal #'+ #'list #'oddp #'identity 'consp (lambda (x) (values x 2)))
    ((make-point :x 1) (make-instance 'cell)))
  "Forms for arguments, in groups of a kind.")

(defparameter *examples*
  '(((vector 0 1) 0) (0 (vector 0 1) 1) ((copy-seq "ab") 1) (#\a (copy-seq "ab") 1)
    ((copy-seq #*10) 1) (0 (copy-seq #*10) 0) ((typed 'bit '(2 3)) 1 2) (1 (typed 'bit '(2 3)) 1 2)
    (1.5d0 (typed 'double-float 3) 1) (1 (typed '(unsigned-byte 64) 3) 1) (1 (cons 4 0) 255)
    (1 (typed t 3 :fill-pointer 1)) (1 'double-float) ((list 1 'x 'x 2) 'x) ('cell 'x) (t 'x)
    (1 2 3) (1 2 3 0) (#\a #\A #\z) (#'oddp (list 0 1 2 3))
    ('x (list 1 'x) :test #'eq) (1 (list (cons 1 2)) :test #'equal)
    (1 (list 0 1 2 1) :key #'1+ :test #'<) (1 (vector 0 1 2 1) :test #'< :key #'1+)
    (#\b (copy-seq "aBcb") :test #'char-equal) (#'oddp (vector 0 1 2) :key #'1+)
    (#'oddp (list 0 1 2) :key #'1+) (#'list (list 0 1 2))
    (#'identity (list (list 1) 2 nil (list 3) 4))
    (#'+ (list 1 2) :key #'-) (#'list (list 1 2) :key nil) (#'list (list 1 2) :key '1+)
    (#'list (list 1 2) :initial-value :x :key #'-) (#'+ (list 1) :key 5)
    (#'+ (list 1 2) :initial-value 1) ('cell :x 1) ((make-instance 'cell) 'x 0) ((layout) 1 2)
    ((make-point) (first (sys::layout-ancestors (layout))))
    ((sys::structure-layout (make-instance 'cell)) (vector 2))
    ((method-cache) (make-instance 'cell) nil))
  "Lists of arguments that are good for some entries, and too rare to be found by chance.")

(defun table (&rest keys-and-values)
  "A key whose value is NIL is removed again, and so leaves a gap."
  (let ((table (make-hash-table)))
    (loop for (key value) on keys-and-values by #'cddr
          do (setf (gethash key table) value))
    (maphash (lambda (key value) (unless value (remhash key table))) table)
    table))

(defun examples-for (name)
  "A table prints with its address, so only a function that never returns its table is given one."
  (case name
    (maphash '((#'rplacd (table (list 1) 2 (list 3) 4))))
    (sys::hash-table-next '(((table 1 2 'x 4) 0) ((table 1 2 'x 4) 1) ((table 1 2 'x nil 5 6) 1)))
    (t *examples*)))

(defun layout () (sys::structure-layout (make-point)))

(defun method-cache ()
  (meet (make-instance 'cell) nil)
  (meet '(1) 2)
  (copy-list (sys::generic-cache (sys::find-generic 'meet))))

;;; The entries

(defstruct entry name counts)

(defun table-entry (row)
  (let ((*package* (find-package "SYSTEM")))
    (make-entry :name (read-from-string (car row))
                :counts (if (cdr row) (list (cdr row)) '(1 2 3 4)))))

(defun entries ()
  (multiple-value-bind (primitives in-machine-code) (sys::open-coded-calls)
    (append (mapcar #'table-entry (append primitives in-machine-code))
            (loop for name being the external-symbols of "COMMON-LISP"
                  when (compiler-macro-function name)
                    collect (make-entry :name name :counts '(1 2 3 4 6))))))

;;; Outcomes. An argument is kept as its form, since a call may change its value.

(defvar *makers* (make-hash-table :test #'equal) "A function for each form, which evaluates it.")

(defun make (form)
  (funcall (or (gethash form *makers*) (setf (gethash form *makers*) (eval `(lambda () ,form))))))

(defun outcome (function arguments)
  "Returns the values of FUNCTION for ARGUMENTS, or else the type of its error."
  (handler-case (multiple-value-list (apply function arguments))
    (error (condition) (if (typep condition 'type-error) 'type-error (type-of condition)))))

(defun too-large-p (name forms)
  (and (member name '(ash ldb dpb)) (member 1114112 forms)))

(defun good-p (name forms)
  (listp (outcome (fdefinition name) (mapcar #'make forms))))

;;; Choosing arguments

(defun sample () (pick (pick *samples*)))

(defun variation (forms)
  "Returns FORMS with another sample in place of one."
  (let ((copy (copy-list forms)))
    (setf (nth (below (length copy)) copy) (sample))
    copy))

(defun argument-lists (name count)
  "Returns good lists of COUNT arguments for NAME, and bad ones, most of them nearly good."
  (let ((good (loop for example in (examples-for name)
                    for forms = (subseq example 0 (min count (length example)))
                    when (and (= (length forms) count) (good-p name forms)) collect forms))
        (bad '()))
    (loop repeat (if (or good (<= count 4)) 1500 0) ; chance would find no good one
          until (>= (length good) 50)
          do (let ((forms (if (and good (plusp (below 8)))
                              (variation (pick good))
                              (loop repeat count collect (sample)))))
               (cond ((too-large-p name forms))
                     ((good-p name forms) (pushnew forms good :test #'equal))
                     (t (push forms bad)))))
    (values good (subseq bad 0 (min (length bad) 15)))))

;;; Shapes of call

(defun written-argument (variable form value)
  "Returns a way to write an argument: as VARIABLE, as a constant, or as fresh from arithmetic."
  (case (below (if (functionp value) 2 4))
    (0 (cond ((functionp value) form)
             ((or (numberp value) (keywordp value)) value)
             (t `',value)))
    (1 (typecase value
         (double-float `(if (floatp ,variable) (- (- ,variable)) ,variable))
         (integer `(if (integerp ,variable) (logxor ,variable 0) ,variable))
         (t variable)))
    (t (if (keywordp value) value variable))))

(defun written-call (name variables forms arguments)
  (let ((written (if (or (eq name 'eq) (member '#'eq forms :test #'equal))
                     variables            ; arithmetic need not give back the same box
                     (mapcar #'written-argument variables forms arguments))))
    (if (or (consp name) (zerop (below 4))) `(funcall #',name ,@written) `(,name ,@written))))

(defparameter *uses*
  (list (lambda (call) call) (lambda (call) `(list ,call)) (lambda (call) `(if ,call 1 2)))
  "Each makes a form that wants all the values of a call, the first, or its truth.")

(defun compiled (variables form)
  (handler-bind ((warning #'muffle-warning))
    (eval `(lambda ,variables (declare (ignorable ,@(remove '&rest variables))) ,form))))

(defun contents (object)
  (if (hash-table-p object)
      (loop for key being the hash-keys of object collect key)
      object))

(defun observe (function arguments)
  "Returns a text with all that calling FUNCTION gives, and does to its ARGUMENTS."
  (let ((*print-circle* (notany #'functionp arguments)) ; a written lambda is another object
        (*print-pretty* nil))
    (prin1-to-string (list (outcome function arguments) (mapcar #'contents arguments)))))

(defvar *calls* 0)
(defvar *faults* 0)

(defun check-call (name forms others)
  "Compiles a call for the arguments FORMS. If they are all variables, it is also tried on OTHERS."
  (let* ((variables (subseq '(a b c d e f) 0 (length forms)))
         (arguments (mapcar #'make forms))
         (use (pick *uses*))
         (call (written-call name variables forms arguments))
         (in-line (compiled variables (funcall use call)))
         (general (compiled '(&rest all) (funcall use `(apply ',(fdefinition name) all)))))
    (flet ((compare (forms arguments)
             (let ((found (observe in-line arguments))
                   (expected (observe general (mapcar #'make forms))))
               (incf *calls*)
               (when (string/= found expected)
                 (incf *faults*)
                 (format t "~s on ~s gives ~a, but APPLY gives ~a~%"
                         (funcall use call) forms found expected)))))
      (compare forms arguments)
      (when (equal (last call (length variables)) variables)
        (loop repeat 5
              do (let ((forms (pick others))) (compare forms (mapcar #'make forms))))))))

(defun check-entry (entry)
  (let ((name (entry-name entry)) (has-good nil))
    (dolist (count (entry-counts entry))
      (multiple-value-bind (good bad) (argument-lists name count)
        (when good
          (setq has-good t)
          (let ((all (append good bad)))
            (dolist (forms all) (check-call name forms all))))))
    (unless has-good
      (incf *faults*)
      (format t "~s needs good arguments among the samples or the examples~%" name))))

(defun check-open-coding (seed)
  (let ((*state* seed) (*print-pretty* nil) (entries (entries)))
    (mapc #'check-entry entries)
    (format t "~d faults in ~d calls of ~d entries~%" *faults* *calls* (length entries))))
