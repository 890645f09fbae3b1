;;;; What the code of a submission uses, and who wrote each use, for the rules of an assignment.
;;;;
;;;; The compiler tells *ON-USE* of each function that it compiles and each global name in it. So
;;;; every function, method and closure gets a USAGE, which lists what is written in it and is
;;;; marked whenever the function runs. Nothing here works out what a form defines: reach.lisp looks
;;;; at the functions that the names have when a check is made.
;;;;
;;;; An AUTHOR is one of three things:
;;;;   a position   the student wrote it there
;;;;   :TEACHER     it is in a check, in a file of the teacher's or in the unchanged skeleton
;;;;   NIL          the running program made it out of data

(defstruct (name-use (:copier nil))
  "One use of the global NAME. KIND is :CALL, :FUNCTION, :PLACE, :VARIABLE or :RESOLVED."
  kind name author site)

(defstruct (usage (:copier nil))
  "What is written in one function, whose text is at SITE."
  site author
  (parts '())                           ; its uses, and the usages of the functions within it
  ran                                   ; set by the function itself, and cleared before each check
  ran-earlier)

(defstruct (taking (:copier nil))
  "A place where a function is taken as a value. It is in the top-level FORM, and perhaps in the
function that has USAGE. FORM is NIL unless the name is written there."
  author form usage)

(defvar *usages-marked* '() "The usages whose RAN is set, the latest to be set first.")
(defvar *written-uses* '() "Every use so far, latest first, but for those in *RUN-TIME-USAGE*.")
(defvar *run-time-usage* nil "During a check, the one usage for all code that is made from data.")
(defvar *takings* nil "A table from the name of a function to its takings, the latest first.")
(defvar *top-level-parts* nil "A table from a form outside any function to the parts within it.")
(defvar *initial-forms* nil "A table from a global variable to the form that defined it.")
(defvar *list-authors* nil
  "A table from each list that a macro has made, or that is quoted, to its author. One that was only
passed to a macro has :ARGUMENT.")
(defvar *teachers-functions* nil "A table of the names that a file of the teacher's last defined.")
(defvar *in-library-macro* nil "True while a macro such as SETF looks names up for itself.")
(defvar *skeleton-positions* '() "Where the top-level forms are that the student has not changed.")

(defun noting-uses-p ()
  "True if the assignment has rules, so that uses are being noted."
  (and *top-level-parts* t))

;;; Authors

(defun student-wrote-p (author)
  "True if AUTHOR is a position in the student's own text."
  (integerp author))

(defun outermost-site (site)
  "Returns the site of the top-level form that SITE is in."
  (if (site-outer site) (outermost-site (site-outer site)) site))

(defun position-author (position top-level-position)
  "Returns the author of the text at POSITION, in the form that starts at TOP-LEVEL-POSITION."
  (cond ((not (known-position-p position)) nil)
        ((member top-level-position *skeleton-positions*) :teacher)
        ((students-file-p (position-source-name position)) position)
        (t :teacher)))

(defun own-position-p (site)
  "True if the form at SITE was read there. Any other has the position of the form round it."
  (and (site-outer site) (not (eql (site-position site) (site-position (site-outer site))))))

(defun site-author (site)
  "Returns the author of the form at SITE. What a macro has added is by the author of the macro."
  (let ((author (gethash (site-form site) *list-authors* :argument)))
    (if (or (eq author :argument) (own-position-p site))
        (position-author (site-position site) (site-position (outermost-site site)))
        author)))

(defun credit-lists (form author)
  "Gives AUTHOR to each list in FORM that has none yet."
  (loop while (and (consp form) (not (nth-value 1 (gethash form *list-authors*))))
        do (setf (gethash form *list-authors*) author)
           (credit-lists (pop form) author)))

(defun credit-expansion (form expansion author)
  "Gives AUTHOR to the lists that EXPANSION has added. Those that were in FORM keep theirs. What a
check makes from data gets none: there may be no end of it, and the table would keep it all."
  (when (or (not *run-time-usage*) *load-truename*)
    (credit-lists form :argument)
    (credit-lists expansion author)))

(defun expand-and-credit (expander form environment)
  "The value of *MACROEXPAND-HOOK*."
  (let* ((usage (function-usage expander))
         (expansion (let ((*in-library-macro* (not usage)))
                      (funcall expander form environment))))
    (when usage
      (credit-expansion form expansion (usage-author usage)))
    expansion))

(defun credit-setf-expanders ()
  "Has what a new place expands into credited to the author of its definition."
  (let ((owned-expander #'owned-expander))
    (redirect-library-calls
     'owned-expander
     (lambda (expander)
       (let ((author (position-author *top-level-position* *top-level-position*)))
         (funcall owned-expander
                  (lambda (form environment)
                    (let ((parts (multiple-value-list (funcall expander form environment))))
                      (credit-expansion form parts author)
                      (values-list parts)))))))))

(defun credit-slot-defaults (site)
  "Keeps the author of the slots in the DEFSTRUCT at SITE. Their defaults will be compiled again in
any structure that includes this one, which someone else may have written."
  (credit-lists (rest (site-form site)) (site-author site)))

(defun note-definitions (definer)
  "Has the builtin DEFINER, which takes a name first, keep *TEACHERS-FUNCTIONS* up to date."
  (let ((define (original-function definer)))
    (redirect-library-calls
     definer
     (lambda (name &rest definition)
       (prog1 (apply define name definition)
         (setf (gethash name *teachers-functions*)
               (eq (position-author *top-level-position* nil) :teacher)))))))

;;; Filing uses

(defun made-during-check-p (site)
  "True if the code at SITE has been made from data while a check runs."
  (and *run-time-usage* (not (site-position site))))

(defun file-part (part site)
  "Files PART under the function that SITE is in or, if there is none, under each form round it."
  (let ((usage (site-usage site)))
    (if usage
        (push part (usage-parts usage))
        (dolist (form (enclosing-forms site))
          (push part (gethash form *top-level-parts*))))))

(defun file-run-time-use (kind name author)
  "Files a use in *RUN-TIME-USAGE*, once only: a program may make the same one a million times."
  (unless (loop for use in (usage-parts *run-time-usage*)
                thereis (and (eq (name-use-name use) name)
                             (eq (name-use-kind use) kind)
                             (eql (name-use-author use) author)))
    (push (make-name-use :kind kind :name name :author author) (usage-parts *run-time-usage*))))

(defun file-use (kind name site)
  "Files the use of NAME at SITE, unless it is made from data outside any function and any check."
  (let ((author (site-author site)))
    (cond ((made-during-check-p site) (file-run-time-use kind name author))
          ((or author (site-usage site))
           (let ((use (make-name-use :kind kind :name name :author author :site site)))
             (push use *written-uses*)
             (file-part use site))))))

(defun mark-usage (usage)
  "Notes that the function of USAGE has run. Keeping a list spares each check a look at all usages."
  (push usage *usages-marked*)
  (setf (usage-ran usage) t))

(defun note-lambda (site)
  "Returns a usage for the function at SITE, and the form that marks it, as *ON-USE* should."
  (let ((usage *run-time-usage*))
    (unless (made-during-check-p site)
      (setf usage (make-usage :site site :author (site-author site)))
      (file-part usage site))
    (cons usage `(unless (usage-ran ',usage) (mark-usage ',usage)))))

(defun note-places (site)
  "Files the accessors of the places in the form at SITE. The compiler never sees them as calls."
  (loop with locals = (local-names site :function)
        for (argument) on (rest (site-form site))
        for accessor = (form-operator argument)
        when (and accessor (symbolp accessor) (not (member accessor locals)))
          do (file-use :place accessor site)))

(defun note-initial-form (form)
  "Notes FORM, which is at top level and about to run, if it gives a global its initial value."
  (flet ((note (name &key anew)
           (when (and (symbolp name) (or anew (not (boundp name))))
             (setf (gethash name *initial-forms*) form))))
    (case (first form)
      ((defparameter defconstant) (note (second form) :anew t))
      (defvar (note (second form)))
      ((setq setf) (loop for name in (rest form) by #'cddr do (note name))))))

(defun note-datum (datum site)
  "Notes DATUM, which is quoted at SITE. It may yet be evaluated, or taken for a function."
  (if (symbolp datum)
      (note-taking datum site)
      (credit-lists datum (site-author site))))

(defun note-operator-use (name site)
  "Files the form at SITE, which starts with NAME."
  (file-use :call name site)
  (when (finite-list-p (site-form site))
    (when (member name '(setq setf psetf incf decf push pushnew pop remf rotatef shiftf))
      (note-places site))
    (when (eq name 'defstruct)
      (credit-slot-defaults site))
    (when (and (member name '(quote load-time-value)) (site-position site))
      (note-datum (second (site-form site)) site))
    (unless (or (site-usage site) (made-during-check-p site))
      (note-initial-form (site-form site)))))

(defun note-resolved (name)
  "Files that the running program has taken the symbol NAME for a function."
  (cond (*in-library-macro*)
        (*run-time-usage* (file-run-time-use :resolved name nil))
        (t (note-taking name nil))))

(defun note-taking (name site)
  "Notes that the function NAME is taken as a value by #' or ' at SITE or, if that is NIL, through
a symbol just now. Any such place may have stored the function where a check later finds it."
  (let ((author (or (and site (site-author site))
                    (position-author *top-level-position* *top-level-position*)))
        (latest (first (gethash name *takings*))))
    (unless (and latest (eql (taking-author latest) author))
      (push (make-taking :author author
                         :form (and site (site-form (outermost-site site)))
                         :usage (and site (site-usage site)))
            (gethash name *takings*)))))

(defun note-function (name site)
  "Files the #'NAME at SITE."
  (cond ((consp name) (file-use :place (second name) site))
        (t (file-use :function name site)
           (note-taking name site))))

(defun note-use (kind name site)
  "The value of *ON-USE* in a submission that is held to rules."
  (case kind
    (:call (note-operator-use name site))
    (:function (note-function name site))
    (:variable (when (and site (symbol-package name)) (file-use :variable name site)))
    (:resolved (note-resolved name)))
  (and (eq kind :lambda) (note-lambda site)))

;;; Starting, and running a check

(defun start-noting-uses ()
  "Has all code from now on noted as it is compiled."
  (setq *top-level-parts* (make-hash-table :test 'eq)
        *takings* (make-hash-table :test 'eq)
        *initial-forms* (make-hash-table :test 'eq)
        *list-authors* (make-hash-table :test 'eq)
        *teachers-functions* (make-hash-table :test 'eq)
        *macroexpand-hook* #'expand-and-credit
        *on-use* #'note-use)
  (credit-setf-expanders)
  (mapc #'note-definitions '(define-function define-macro)))

(defvar *usages-run* '() "The usages of the functions that the last check ran.")

(defun call-noting-runs (function)
  "Calls FUNCTION, which evaluates a check, and sets *USAGES-RUN* however it ends."
  (dolist (usage (shiftf *usages-marked* '()))
    (setf (usage-ran usage) nil
          (usage-ran-earlier usage) t))
  (let ((*run-time-usage* (make-usage)))
    (mark-usage *run-time-usage*)
    (unwind-protect (funcall function)
      (setq *usages-run* *usages-marked*))))
