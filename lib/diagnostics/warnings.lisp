;;;; How a warning comes about.
;;;;
;;;; As the compiler works on the user's code, it tells OBSERVE-CODE what it meets (observers.lisp).
;;;; Whatever may prove a mistake is kept as a CANDIDATE. Few can be judged on the spot: the call of
;;;; an undefined function is no mistake if the function is defined further down. So candidates wait
;;;; for the end of the PASS over the code: the outermost load, one form at the prompt, or a check.
;;;; Then each is judged, and those that deserve it become warnings. Each kind of mistake has a
;;;; NOTE- function, which keeps candidates, and often a JUDGE- function, in a file of its subject.
;;;;
;;;; Two rules hold throughout. A false alarm is worse than a miss. And a warning cannot change what
;;;; a program does, so it goes straight to *ON-WARNING*. Only COMPILE signals it from there.

(define-condition code-warning (simple-warning)
  ((site :initarg :site :initform nil :accessor warning-site)
   (part :initarg :part :initform nil :reader warning-part)
   (cause :initarg :cause :initform nil :reader warning-cause)
   (once :initarg :once :initform nil :reader warning-once))
  (:documentation "PART is what is at fault within the form at SITE: a symbol, the cons whose car
it is, the number of an element from 0, or NIL for the whole form. CAUSE is the error that the code
would signal, from which a hint can be made. ONCE is :FILE or :DEFINITION if one such message is
enough for that."))

(define-condition code-style-warning (code-warning style-warning) ())

(defvar *handlers-muffle* t
  "True if a handler for warnings, which will not be called, counts as a wish not to hear them.")

(defstruct (candidate (:constructor make-candidate (kind datum site)) (:copier nil))
  "Something that may deserve a warning, and what was in effect when the compiler met it."
  kind                                  ; says which JUDGE- function is to decide
  datum
  site
  (origin *top-level-position*)
  (package *package*)
  (muffled *muffled-types*)
  (handlers (and *handlers-muffle* *handlers*))
  (warning nil))                        ; the verdict, once it has been judged

(defstruct (pass (:constructor make-pass (mode &aux (completep (not (eq mode :prompt)))))
                 (:copier nil))
  "The candidates that are judged together, and what is known of the code that they come from."
  mode                                  ; :PROMPT, :LOAD or :CHECK
  completep                             ; whether all the definitions will have been seen
  (early '())                           ; the candidates to judge after this top-level form
  (late '())                            ; and those to judge at the end
  (blind-calls (make-hash-table :test #'eq)) ; the calls of names that may yet become macros
  (definitions (make-hash-table :test #'equal)) ; from a function's name to its lambda lists
  (users (make-hash-table :test #'eq))  ; from a name to the definitions that mention it
  (builtins '())                        ; those of the names that are tilelisp's own functions
  (definition nil)                      ; the name of the function that is being compiled
  (malformed (make-hash-table))         ; has the position of each top-level form with a fault
  (unread nil)                          ; a table of the names in source that was not reached
  (neighbors '())                       ; a pair for each folder that has been searched
  (spelling-searches 0)
  (failure nil)                         ; the position of the error that ended the load
  (said (make-hash-table :test #'equal))) ; the WARNING-KEY of each warning so far

(defvar *pass* nil "The pass in progress.")
(defvar *giving-warnings* nil "True while the candidates of the pass are judged and shown.")

(defun checking-p ()
  "True if the code is only being looked over, as by `tilelisp check`."
  (eq (pass-mode *pass*) :check))

;;; Collecting

(defun observe-code (kind datum site)
  "The observer for *ON-CODE*."
  (ecase kind
    (:form (note-form datum site))
    (:call (note-mention datum) (note-call datum site))
    (:local-call (note-local-call datum site))
    (:function (note-mention datum)
               (unless (global-function-p datum) (keep-candidate kind datum site)))
    (:dropped (note-dropped-value site))
    (:read (keep-candidate kind datum site))
    (:set (note-assignment datum site))
    (:quote (note-quote datum site))
    (:special (vouch-for datum))
    (:define (note-definition (first datum) (second datum) site))
    (:fault (note-fault datum site))))

(defun note-form (operator site)
  "Looks at the form at SITE, which starts with OPERATOR, for mistakes that show in its shape."
  (note-changed-constant operator site)
  (note-place-calls operator site)
  (when (checking-p)
    (note-float-index operator site)
    (note-style operator site)))

(defun written-site (site)
  "Returns the innermost site, from SITE outward, whose form stands in a source; or NIL."
  (loop for place = site then (site-outer place)
        while place
        when (written-p place)
          return place))

(defun in-function-p (site)
  "True if the code at SITE is a part of a function, and so may not run at once."
  (enclosing-site site '(defun defmethod defgeneric defmacro lambda)))

(defun expected-to-fail-p (site)
  "True if the form at SITE is there to have its error caught."
  (let ((outer (site-outer site)))
    (case (form-operator (outer-form site))
      (ignore-errors t)
      (handler-case (eq (second (site-form outer)) (site-form site)))
      (progn (expected-to-fail-p outer)))))

(defun blind-operators (site)
  "Returns the operators round SITE that were undefined when their arguments were compiled."
  (loop for form in (rest (enclosing-forms site))
        when (gethash form (pass-blind-calls *pass*))
          collect (first form)))

(defun keep-candidate (kind datum site &optional earlyp)
  "Has a candidate judged at the end of the pass or, if EARLYP, after this top-level form.
Code that is about to run is left to speak for itself."
  (when (and (or (checking-p) (in-function-p site))
             (not (expected-to-fail-p site)))
    (if (and earlyp (null (blind-operators site)))
        (push (make-candidate kind datum site) (pass-early *pass*))
        (push (make-candidate kind datum site) (pass-late *pass*)))))

(defun code-warning (type control arguments &rest initargs)
  "Returns a warning of TYPE, whose message is the format string CONTROL with ARGUMENTS."
  (apply #'make-condition type :format-control control :format-arguments arguments initargs))

(defun warn-at (site control arguments &rest initargs)
  "Has a warning of style given for SITE, of something that no later definition can put right."
  (keep-candidate :warning
                  (apply #'code-warning 'code-style-warning control arguments initargs)
                  site))

(defun warn-here (warning)
  "Has WARNING given for the top-level form at hand, unless it has a position of its own."
  (push (make-candidate :warning warning nil) (pass-late *pass*)))

;;; Judging

(defun judge-candidate (candidate)
  "Returns the warning that CANDIDATE deserves, or NIL."
  (let ((datum (candidate-datum candidate))
        (site (candidate-site candidate)))
    (and (every #'defined-function-p (blind-operators site))
         (ecase (candidate-kind candidate)
           (:fault (judge-fault (car datum) (cdr datum) site))
           (:call (or (judge-function-name datum site) (judge-call datum site)))
           (:function (or (judge-function-name datum site) (judge-macro-as-function datum)))
           (:place (judge-place datum site))
           (:dropped (and (not (gethash (candidate-origin candidate) (pass-malformed *pass*)))
                          (judge-dropped-value site)))
           (:define (judge-definition datum))
           (:read (judge-reading datum site))
           (:set (judge-assignment datum site))
           (:warning datum)))))

(defun candidate-position (candidate)
  "Returns the place of CANDIDATE in the source, or NIL."
  (or (and (candidate-warning candidate) (condition-position (candidate-warning candidate)))
      (and (candidate-site candidate) (site-position (candidate-site candidate)))
      (candidate-origin candidate)))

(defun muffled-p (candidate)
  "True if the user has asked not to hear CANDIDATE's warning, by a declaration or by a handler."
  (let ((site (candidate-site candidate)))
    (some (lambda (type)
            (ignore-errors (and (typep (candidate-warning candidate) type)
                                (subtypep type 'warning))))
          (append (candidate-muffled candidate)
                  (loop for binding in (and site (site-bindings site))
                        when (eq (binding-kind binding) :muffled) collect (binding-name binding))
                  (loop for handler in (reduce #'append (candidate-handlers candidate))
                        when (cdr handler) collect (car handler))))))

(defun deserves-warning-p (candidate)
  "Judges CANDIDATE, and returns true if it has a warning that the user would want to hear."
  (let ((*package* (candidate-package candidate)))
    (and (setf (candidate-warning candidate) (judge-candidate candidate))
         (not (muffled-p candidate)))))

;;; Telling

(defun warning-key (candidate)
  "Returns what is EQUAL for all the candidates whose warnings would say the same thing."
  (let* ((warning (candidate-warning candidate))
         (position (candidate-position candidate))
         (scope (if (and (eq (warning-once warning) :definition)
                         (not (in-function-p (candidate-site candidate))))
                    :file
                    (warning-once warning))))
    (cons (error-text warning)
          (and position
               (ecase scope
                 (:file (position-source-name position))
                 (:definition (candidate-origin candidate))
                 ((nil) (position-label position)))))))

(defun give-warning (candidate)
  "Shows the warning of CANDIDATE, unless that has been said already, or by an error."
  (let ((*package* (candidate-package candidate))
        (warning (candidate-warning candidate))
        (position (candidate-position candidate)))
    (setf (condition-position warning) position
          (warning-site warning) (candidate-site candidate))
    (unless (or (shiftf (gethash (warning-key candidate) (pass-said *pass*)) t)
                (eql position (pass-failure *pass*)))
      (funcall *on-warning* warning))))

(defun give-warnings (candidates)
  "Gives the warnings that CANDIDATES, the latest first, deserve, in the order of the source."
  (let* ((*giving-warnings* t)
         (deserving (stable-sort (remove-if-not #'deserves-warning-p (reverse candidates))
                                 #'< :key (lambda (one) (or (candidate-position one) 0)))))
    (mapc #'give-warning (gather-by-neighbor deserving))))

(defun give-early-warnings ()
  "To be called after each top-level form: gives the warnings that need not wait."
  (when *pass*
    (setf (pass-definition *pass*) nil)
    (when (pass-early *pass*)
      (give-warnings (shiftf (pass-early *pass*) '())))))

;;; Passes

(defun call-with-warnings (function mode)
  "Calls FUNCTION as a pass of MODE, and warns of the code that it has compiled, however it ends."
  (let ((*pass* (make-pass mode))
        (*on-code* #'observe-code)
        (stream *error-output*))
    (flet ((note-failure (condition)
             (setf (pass-failure *pass*)
                   (or (condition-position condition)
                       (frame-position (first (running-frames 1)))))))
      (unwind-protect (handler-bind ((error #'note-failure)) (funcall function))
        (let ((*error-output* stream))
          (give-warnings (append (pass-late *pass*) (pass-early *pass*))))))))

(defun call-as-outermost-load (function)
  "Calls FUNCTION, whose loads count as one for their warnings."
  (if (and *pass* (eq (pass-mode *pass*) :load))
      (funcall function)
      (call-with-warnings function :load)))
