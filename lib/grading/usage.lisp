;;;; Which functions and macros a check can reach in a submission, for the rules of an assignment.
;;;;
;;;; The compiler tells *ON-USE* of each global name in the student's code. As the submission
;;;; loads, those uses are filed under the definition that they stand in. After each top-level form,
;;;; the names whose function has changed are tied to the definitions that changed it: so one that
;;;; was replaced, or never ran, counts for nothing. A check's uses are then a walk of that graph.
;;;;
;;;; A quoted symbol is data, until the running program takes it for a function.

(defstruct (unit (:copier nil))
  "A definition: a defining form, or else what a top-level form holds outside all such."
  form position
  uses                                  ; of ((kind . name) position), and a #'name's meaning then
  quotations)                           ; of (datum position)

(defvar *units* nil "A table from a defining or top-level form to its definition.")
(defvar *meanings* nil "A table from (kind . name) to the definitions that give NAME its meaning.")
(defvar *known-functions* nil "A table from a symbol to its function when last looked at.")
(defvar *remainder* nil "The definition for the rest of the top-level form that is being loaded.")
(defvar *claims* '() "A list (name definition...) for each function that this form may define.")
(defvar *late-names* nil "A table of the names that the last check used: :CHECK or :RUN for each.")

(defparameter *function-definers* '(defun defmacro defgeneric defmethod))
(defparameter *variable-definers* '(defvar defparameter defconstant define-symbol-macro))
(defparameter *place-changers* '(setq setf psetf incf decf push pushnew pop rotatef shiftf))

;;; Names

(defun standard-symbol-p (symbol)
  "True if SYMBOL is Common Lisp's, or one of the library's own."
  (member (symbol-package symbol) (list (symbol-package 'car) (symbol-package 'unit))))

(defun operator-of (symbol)
  "Returns the function or the macro's expander that SYMBOL names, or NIL."
  (let ((*on-use* nil))
    (if (names-function-p symbol) (fdefinition symbol) (macro-function symbol))))

(defun replaced-p (symbol)
  "True if the user's code has given SYMBOL a function other than any that it was built with."
  (let ((operator (operator-of symbol)))
    (and operator (not (eq operator (original-function symbol))))))

(defun subforms (datum)
  "Returns DATUM and all that lies within its lists, or nothing if it is circular."
  (let ((found '()))
    (labels ((visit (part)
               (push part found)
               (loop while (consp part) do (visit (pop part)))))
      (unless (circular-p datum) (visit datum)))
    found))

(defun defined-symbol (form)
  "Returns the symbol that FORM defines, if it is a defining form. For (setf name), that is NAME."
  (and (consp form)
       (or (member (car form) *function-definers*) (member (car form) *variable-definers*))
       (consp (cdr form))
       (find-if (lambda (part) (and (symbolp part) (not (eq part 'setf)))) (subforms (cadr form)))))

(defmacro meaning (kind name)
  "The definitions of NAME as a :FUNCTION or a :VARIABLE. It is a place."
  `(gethash (cons ,kind ,name) *meanings*))

;;; While the submission loads

(defun site-place (site)
  "Returns the position of SITE, or else that of the top-level form."
  (or (site-position site) *top-level-position*))

(defun owner-of (site)
  "Returns the definition that the form at SITE belongs to."
  (let* ((forms (reverse (enclosing-forms site)))
         (definer (find-if #'defined-symbol forms)))
    (cond ((null definer) (gethash (first forms) *units* *remainder*))
          ((gethash definer *units*))
          (t (let ((definition (make-unit :form definer :position (site-place site))))
               (claim-name definition (ldiff forms (member definer forms)))
               (setf (gethash definer *units*) definition))))))

(defun claim-name (definition outer-forms)
  "Notes that DEFINITION gives its name a meaning. OUTER-FORMS, such as a LET, are a part of that."
  (let* ((form (unit-form definition))
         (name (defined-symbol form))
         (parts (if (every (lambda (outer) (member (car outer) '(progn eval-when))) outer-forms)
                    (list definition)
                    (list definition *remainder*))))
    (cond ((member (car form) *variable-definers*)
           (setf (meaning :variable name) (append parts (meaning :variable name))))
          ((or (eq (car form) 'defmethod) (consp (cadr form)))
           (setf (meaning :function name) (append parts (meaning :function name))))
          (t (push (cons name parts) *claims*)))))

(defun place-accessors (site)
  "Returns the global names that the places in the form at SITE may start with."
  (loop with locals = (local-names site :function)
        for (part) on (cdr (site-form site))
        when (and (consp part) (symbolp (car part)) (not (member (car part) locals)))
          collect (car part)))

(defun file-call (name site)
  "Files the form at SITE, which starts with NAME."
  (let ((owner (owner-of site))
        (place (site-place site)))
    (when (member name '(quote quasiquote))
      (push (list (cdr (site-form site)) place) (unit-quotations owner)))
    (dolist (used (cons name (and (member name *place-changers*) (place-accessors site))))
      (push (list (cons :function used) place) (unit-uses owner)))))

(defun note-function (symbol owner place)
  "Files a #'SYMBOL. Outside a function it is evaluated at once, and keeps the meaning of now."
  (push (list (cons :function symbol) place
              (and (not (member (car (unit-form owner)) *function-definers*))
                   (or (meaning :function symbol) (and (standard-symbol-p symbol) :standard))))
        (unit-uses owner)))

(defun quoting-place (symbol definition)
  "Returns the position at which DEFINITION quotes SYMBOL, or NIL."
  (second (find-if (lambda (datum) (member symbol (subforms datum)))
                   (unit-quotations definition) :key #'first :from-end t)))

(defun note-loading-use (kind name site)
  "The value of *ON-USE* while the submission loads."
  (case kind
    (:call (file-call name site))
    (:function (note-function (if (consp name) (second name) name) (owner-of site)
                              (site-place site)))
    (:variable (when site
                 (push (list (cons :variable name) nil) (unit-uses (owner-of site)))))
    (:resolved (let ((place (quoting-place name *remainder*)))
                 (when place (note-function name *remainder* place)))))
  nil)

(defun changed-functions ()
  "Returns the symbols of the current package whose function has changed since the last call."
  (let ((changed '()))
    (do-symbols (symbol *package* changed)
      (let ((operator (operator-of symbol)))
        (unless (eq operator (gethash symbol *known-functions*))
          (setf (gethash symbol *known-functions*) operator)
          (when (replaced-p symbol) (push symbol changed)))))))

(defun note-stored-functions (form)
  "If the top-level FORM stores a function in a variable, or in what one holds, it defines that."
  (when (and (consp form) (member (car form) *place-changers*)
             (intersection '(function lambda) (subforms form)))
    (dolist (part (subforms (cdr form)))
      (when (and (symbolp part) (boundp part) (not (constantp part)))
        (push *remainder* (meaning :variable part))))))

(defun start-noting-uses ()
  "Makes ready for CALL-NOTING-USES."
  (setq *units* (make-hash-table :test 'eq)
        *meanings* (make-hash-table :test 'equal)
        *known-functions* (make-hash-table :test 'eq))
  (changed-functions))

(defun call-noting-uses (function form)
  "Calls FUNCTION, which evaluates the top-level FORM, and files what that defines and uses."
  (let ((*remainder* (make-unit :position *top-level-position*))
        (*claims* '()))
    (unless (defined-symbol form)
      (setf (gethash form *units*) *remainder*))
    (unwind-protect (let ((*on-use* #'note-loading-use)) (funcall function))
      (note-stored-functions form)
      (dolist (symbol (changed-functions))
        (setf (meaning :function symbol)
              (append (or (rest (assoc symbol *claims*)) (list *remainder*))
                      (remove-if-not #'adds-to-function-p (meaning :function symbol))))))))

(defun adds-to-function-p (definition)
  "True if DEFINITION is a method or a setf function, which no later one replaces."
  (let ((form (unit-form definition)))
    (and form (or (eq (car form) 'defmethod) (consp (cadr form))))))

;;; What a check reaches

(defun note-late-use (kind name site own-forms)
  "Notes a use during a check, whose lists are the keys of the table OWN-FORMS."
  (when (and (symbolp name) (member kind '(:call :function :resolved :variable)))
    (let ((key (cons (if (eq kind :variable) :variable :function) name)))
      (if (and site (nth-value 1 (gethash (site-form site) own-forms)))
          (unless (gethash key *late-names*) (setf (gethash key *late-names*) :check))
          (setf (gethash key *late-names*) :run)))))

(defun reached-definitions ()
  "Returns the definitions that can be reached from those of *LATE-NAMES*."
  (let ((reached '()))
    (labels ((reach (definitions)
               (dolist (definition definitions)
                 (unless (member definition reached)
                   (push definition reached)
                   (loop for (key nil then) in (unit-uses definition)
                         do (reach (gethash key *meanings*))
                            (when (listp then) (reach then)))))))
      (loop for key being the hash-keys of *late-names* do (reach (gethash key *meanings*))))
    reached))

(defun reached-uses (check-form support-p unchanged-p)
  "Returns the uses that the last check, CHECK-FORM, reached of what the student has not defined.
Each is (name file line needs-leave): the last is true if an :ALLOW list must have the name.
The two predicates tell the definitions that are the teacher's, in a support file or a skeleton."
  (let* ((reached (reached-definitions))
         (students (remove-if unchanged-p (remove-if support-p reached)))
         (found '()))
    (flet ((add (symbol place &optional then)
             (when (or (eq then :standard) (every support-p (meaning :function symbol)))
               (pushnew (list (if (eq symbol 'quasiquote) "QUOTE" (symbol-name symbol))
                              (and place (position-source-name place))
                              (and place (position-line place))
                              (and place (standard-symbol-p symbol)
                                   (not (member symbol '(defun quote quasiquote function)))))
                        found :test #'equal)))
           (quoted-in (definitions symbol)
             (some (lambda (definition) (quoting-place symbol definition)) definitions)))
      (dolist (definition students)
        (loop for ((kind . name) place then) in (unit-uses definition)
              when (eq kind :function) do (add name place then)))
      (loop for (kind . name) being the hash-keys of *late-names* using (hash-value origin)
            when (and (eq kind :function) (eq origin :run))
              do (cond ((quoted-in students name) (add name (quoted-in students name)))
                       ((or (quoted-in reached name) (member name (subforms check-form))))
                       (t (add name nil)))))
    found))
