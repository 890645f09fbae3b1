;;;; Warnings. While the user's code is compiled, a review collects what the compiler has doubts
;;;; about. Most doubts depend on definitions that may yet come, and are judged when the review
;;;; ends: with the outermost load, a form at the prompt, or CHECK.
;;;;
;;;; A false alarm is worse than a miss. And a warning is not signalled, so that it cannot change
;;;; what a program does: it goes straight to *ON-WARNING*.

(define-condition code-warning (simple-warning)
  ((site :initarg :site :initform nil :accessor warning-site)
   (part :initarg :part :initform nil :reader warning-part)
   (cause :initarg :cause :initform nil :reader warning-cause)
   (once :initarg :once :initform nil :reader warning-once-p))
  (:documentation "CAUSE is the error that the code would signal, from which a hint can be made.
ONCE says that one such message is enough for a definition."))

(define-condition code-style-warning (code-warning style-warning) ())

(defstruct (doubt (:constructor make-doubt (kind datum site)) (:copier nil))
  "What an observer was told (observers.lisp), and what was in effect at the time."
  kind datum site
  (origin *top-level-position*)
  (package *package*)
  (muffled *muffled-types*)
  (handlers *handlers*))

(defstruct (review (:constructor make-review (mode &aux (completep (not (eq mode :prompt)))))
                   (:copier nil))
  "What is known of the code that is being looked over."
  mode                                  ; :PROMPT, :LOAD or :CHECK
  completep                             ; whether all the definitions will have been seen
  (early '())                           ; the doubts to judge after this top-level form
  (late '())                            ; and those to judge at the end
  (blind-calls (make-hash-table :test #'eq)) ; the calls of names that may yet become macros
  (definitions (make-hash-table :test #'equal)) ; from a function's name to its lambda lists
  (users (make-hash-table :test #'eq))  ; from a name to the definitions that mention it
  (definition nil)                      ; the name of the function that is being compiled
  (unread '())                          ; the words of the source that was not reached
  (failure nil)                         ; the position of the error that ended the load
  (said (make-hash-table :test #'equal)))

(defvar *review* nil "The review in progress.")

;;; Collecting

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

(defun keep-doubt (kind datum site &optional earlyp)
  "Has a doubt judged in time. Code that is about to run will speak for itself."
  (when (and (or (eq (review-mode *review*) :check) (in-function-p site))
             (not (expected-to-fail-p site)))
    (if (and earlyp (null (blind-operators site)))
        (push (make-doubt kind datum site) (review-early *review*))
        (push (make-doubt kind datum site) (review-late *review*)))))

(defun blind-operators (site)
  "Returns the operators round SITE that were undefined when their arguments were compiled."
  (loop for form in (rest (enclosing-forms site))
        when (gethash form (review-blind-calls *review*))
          collect (first form)))

(defun note-doubt (kind datum site)
  "The observer for *ON-DOUBT*."
  (ecase kind
    (:call (note-mention datum) (note-call datum site))
    (:local-call (let ((fault (arguments-fault datum (site-form site))))
                   (when fault (keep-doubt :fault (list fault) site t))))
    (:fault (note-fault datum site))
    (:function (note-mention datum) (unless (fboundp datum) (keep-doubt kind datum site)))
    (:quote (note-quote datum site))
    (:define (note-definition (first datum) (second datum) site))
    (:special (vouch-for datum))
    (:read (keep-doubt kind datum site))
    (:set (note-assignment datum site))))

(defun note-unread-text (text)
  "Notes that definitions may lie in TEXT, which has not been compiled, or in some :UNKNOWN text."
  (let ((words (and (stringp text) (text-words text))))
    (when (or (eq text :unknown)
              (intersection words '("LOAD" "REQUIRE") :test #'string=))
      (setf (review-completep *review*) nil))
    (setf (review-unread *review*) (append words (review-unread *review*)))))

;;; Judging

(defun code-warning (type control arguments &rest initargs)
  "Returns a warning of TYPE, whose message is the format string CONTROL with ARGUMENTS."
  (apply #'make-condition type :format-control control :format-arguments arguments initargs))

(defun fault-warning (condition)
  "Returns a warning that some code would signal CONDITION."
  (code-warning 'code-warning "~a" (list condition)
                :cause condition :position (condition-position condition)))

(defun judge-doubt (doubt)
  "Returns the warning that DOUBT deserves, or NIL."
  (let ((datum (doubt-datum doubt))
        (site (doubt-site doubt)))
    (and (every #'defined-function-p (blind-operators site))
         (ecase (doubt-kind doubt)
           (:fault (judge-fault (first datum) (rest datum) site))
           (:call (or (judge-function-name datum site) (judge-call datum site)))
           (:function (judge-function-name datum site))
           (:define (judge-definition datum))
           (:read (judge-reading datum site))
           (:set (judge-assignment datum site))
           (:warning datum)))))

(defun muffled-p (warning doubt)
  "True if the user has asked not to hear of WARNING, by a declaration or a handler for warnings."
  (some (lambda (type) (ignore-errors (and (typep warning type) (subtypep type 'warning))))
        (append (doubt-muffled doubt)
                (loop for binding in (and (doubt-site doubt) (site-bindings (doubt-site doubt)))
                      when (eq (binding-kind binding) :muffled) collect (binding-name binding))
                (loop for handler in (reduce #'append (doubt-handlers doubt))
                      when (cdr handler) collect (car handler)))))

(defun doubt-position (doubt)
  "Returns the place of DOUBT in the source."
  (or (and (doubt-site doubt) (site-position (doubt-site doubt))) (doubt-origin doubt)))

(defun warning-key (warning position)
  "Returns what tells WARNING at POSITION from others, whenever its file is read."
  (list (and position (position-label position)) (error-text warning)))

(defun give-warning (warning doubt)
  "Shows WARNING, which DOUBT led to, unless it is muffled or has been said in some other way."
  (let* ((position (or (condition-position warning) (doubt-position doubt)))
         (key (warning-key warning (if (warning-once-p warning) (doubt-origin doubt) position))))
    (setf (condition-position warning) position
          (warning-site warning) (doubt-site doubt))
    (unless (or (shiftf (gethash key (review-said *review*)) t)
                (eql position (review-failure *review*))
                (muffled-p warning doubt))
      (funcall *on-warning* warning))))

(defun judge-doubts (doubts)
  "Gives the warnings that DOUBTS, the latest first, deserve."
  (loop for (warning . doubt)
          in (stable-sort (loop for doubt in (reverse doubts)
                                for warning = (let ((*package* (doubt-package doubt)))
                                                (judge-doubt doubt))
                                when warning collect (cons warning doubt))
                          #'< :key (lambda (pair) (or (doubt-position (cdr pair)) 0)))
        do (let ((*package* (doubt-package doubt)))
             (give-warning warning doubt))))

(defun give-early-warnings ()
  "To be called after each top-level form: gives the warnings that need not wait."
  (when *review*
    (setf (review-definition *review*) nil)
    (when (review-early *review*)
      (judge-doubts (shiftf (review-early *review*) '())))))

;;; Reviews

(defun call-under-review (function mode)
  "Calls FUNCTION, and warns of the code that it has compiled, however it ends."
  (let ((*review* (make-review mode))
        (*on-doubt* #'note-doubt)
        (stream *error-output*))
    (flet ((note-failure (condition)
             (setf (review-failure *review*)
                   (or (condition-position condition) (second (first (running-frames 1)))))))
      (unwind-protect (handler-bind ((error #'note-failure)) (funcall function))
        (let ((*error-output* stream))
          (judge-doubts (append (review-late *review*) (review-early *review*))))))))

(defun call-as-outermost-load (function)
  "Calls FUNCTION, whose loads count as one for their warnings."
  (if (and *review* (eq (review-mode *review*) :load))
      (funcall function)
      (call-under-review function :load)))
