;;;; Which of the uses in usage.lisp count against a check, and break its rules.
;;;;
;;;; The walk starts from the check's own form and from each function that it ran. A name leads to
;;;; the function that it has now, so a draft that was replaced counts for nothing, and a global
;;;; variable leads to its initial form. Two kinds of use are written nowhere along that walk, and
;;;; are traced back to the student's text: a symbol that was called as the program ran, and a
;;;; function that other code had stored.

(defstruct (rules (:type list) (:copier nil))
  "ALLOW and FORBID are lists of strings, and ALLOW is :ALL if any standard name may be used."
  (allow :all) (forbid '()))

(defstruct (breach (:type list) (:copier nil))
  "The use of NAME, a string, at LINE of FILE. The RULE that it breaks is :FORBID or :ALLOW."
  name rule file line)

;;; The walk

(defun own-operator-uses (site)
  "Returns the uses of the operator at SITE, such as DEFUN, which stands outside any function."
  (remove-if-not (lambda (part)
                   (and (name-use-p part) (eq (site-form (name-use-site part)) (site-form site))))
                 (gethash (site-form site) *top-level-parts*)))

(defun closed-over-parts (site)
  "Returns the parts in the initial forms of the variables that the function at SITE mentions, and
that a LET at top level has bound round it."
  (loop with mentioned = (subforms (site-form site))
        for form in (rest (enclosing-forms site))
        when (member (form-operator form) '(let let*))
          append (loop for binding in (second form)
                       when (and (consp binding) (member (first binding) mentioned))
                         append (gethash (second binding) *top-level-parts*))))

(defun usage-successors (usage)
  "Returns what is written in the function of USAGE, and in the definition that it comes from."
  (let ((site (usage-site usage)))
    (append (usage-parts usage)
            (and site
                 (not (site-usage site))
                 (append (own-operator-uses site) (closed-over-parts site))))))

(defun function-successors (function)
  "Returns the usage of FUNCTION, its methods, and the functions that it has closed over."
  (let ((generic (function-generic function)))
    (append (list (function-usage function))
            (and generic (mapcar #'method-maker (generic-methods generic)))
            (remove-if-not #'functionp (captured-values function)))))

(defun used-object (use)
  "Returns the function or the value that the name of USE has now, or NIL."
  (let ((name (name-use-name use)))
    (if (eq (name-use-kind use) :variable)
        (and (boundp name) (symbol-value name))
        (operator-of name))))

(defun literal-functions (use)
  "If USE is outside any function, returns the functions that #. has put into its form."
  (let ((site (name-use-site use)))
    (and site (not (site-usage site)) (remove-if-not #'functionp (subforms (site-form site))))))

(defun use-successors (use)
  "Returns the functions that USE names. For a variable or a LOAD-TIME-VALUE, it adds the parts of
the form that gave the value."
  (let ((name (name-use-name use))
        (object (used-object use)))
    (append (and (functionp object) (list object))
            (literal-functions use)
            (case (name-use-kind use)
              (:variable (gethash (gethash name *initial-forms*) *top-level-parts*))
              (:call (and (eq name 'load-time-value) (name-use-site use)
                          (gethash (second (site-form (name-use-site use))) *top-level-parts*)))
              (:place (list (operator-of (function-symbol `(setf ,name)))))))))

(defun reached-uses (starts)
  "Returns the uses that can be reached from STARTS, which are functions and usages."
  (let ((seen (make-hash-table :test 'eq))
        (uses '()))
    (loop while starts
          for item = (pop starts)
          when (and item (not (shiftf (gethash item seen) t)))
            do (when (name-use-p item) (push item uses))
               (setf starts (append (etypecase item
                                      (usage (usage-successors item))
                                      (function (function-successors item))
                                      (name-use (use-successors item)))
                                    starts)))
    uses))

;;; The rules

(defun rule-against (name rules)
  "Returns :FORBID or :ALLOW if that one of RULES is broken by using what tilelisp or the teacher
has defined as the symbol NAME."
  (flet ((listed-p (names) (member (shown-operator name) names :test #'string=)))
    (cond ((listed-p (rules-forbid rules)) :forbid)
          ((and (listp (rules-allow rules))
                (standard-symbol-p name)
                (fboundp name)
                (not (member name '(defun quote quasiquote function)))
                (not (listed-p (rules-allow rules))))
           :allow))))

(defun shown-operator (name)
  "Returns the name, as a string, by which students and teachers know the operator NAME."
  (if (eq name 'quasiquote) "QUOTE" (symbol-name name)))

(defun broken-rule (name rules)
  "Like RULE-AGAINST, but for what NAME means now. The student's own functions break no rule, and
the teacher's need no leave."
  (let ((rule (rule-against name rules)))
    (and (or (not (replaced-p name))
             (and (eq rule :forbid) (gethash name *teachers-functions*)))
         rule)))

(defun breach-at (position name rule)
  "Returns the breach of RULE by the use of NAME at POSITION."
  (make-breach :name (shown-operator name) :rule rule
               :file (position-source-name position)
               :line (position-line position)))

;;; Symbols that were called as the program ran

(defparameter *symbol-makers*
  '(intern find-symbol find-all-symbols apropos-list do-symbols do-external-symbols do-all-symbols
    read read-from-string read-preserving-whitespace read-delimited-list
    make-string-input-stream with-input-from-string)
  "The operators that can come by a symbol which is written nowhere.")

(defun quotes-p (use symbol)
  "True if SYMBOL is among the literal data in the form of USE."
  (let ((form (and (name-use-site use) (site-form (name-use-site use)))))
    (member symbol (subforms (if (member (name-use-name use) '(quote quasiquote))
                                 form
                                 (remove-if-not #'simple-vector-p (subforms form)))))))

(defun feeds-p (use reached)
  "True if the top-level form that USE is in mentions a global variable that REACHED reads."
  (loop with mentioned = (subforms (site-form (outermost-site (name-use-site use))))
        for other in reached
        thereis (and (eq (name-use-kind other) :variable)
                     (member (name-use-name other) mentioned))))

(defun symbol-origin (symbol reached)
  "Returns the position at which the student's code came by SYMBOL, or NIL if it had that from the
teacher or from tilelisp. REACHED are the uses that the check has reached."
  (flet ((quoting (uses) (remove-if-not (lambda (use) (quotes-p use symbol)) uses))
         (making (uses) (remove-if-not (lambda (use) (member (name-use-name use) *symbol-makers*))
                                       uses))
         (students (uses) (find-if #'student-wrote-p (mapcar #'name-use-author uses))))
    (let ((quotations (quoting (reverse *written-uses*))))
      (cond ((students (quoting reached)))
            ((find :teacher quotations :key #'name-use-author) nil)
            ((function-generic (original-function symbol)) nil) ; tilelisp looks those up by name
            ((students (making reached)))
            ((students (remove-if-not (lambda (use) (feeds-p use reached)) quotations)))
            ((students quotations))
            ((students (making *written-uses*)))))))

(defun written-breaches (reached rules)
  "Returns the breaches of RULES among the uses REACHED."
  (loop for use in reached
        for name = (name-use-name use)
        for rule = (and (not (eq (name-use-kind use) :variable)) (broken-rule name rules))
        for author = (and rule (or (name-use-author use) (symbol-origin name reached)))
        when (student-wrote-p author)
          collect (breach-at author name rule)))

;;; Functions that were stored, as by (setf (symbol-function 'my-reverse) #'reverse)

(defun object-contents (object)
  "Returns the objects that OBJECT holds."
  (typecase object
    (cons (list (car object) (cdr object)))
    ((array t) (array-elements object))
    (hash-table (hash-table-pairs object))
    (function (captured-values object))
    (structure-object (mapcar #'cdr (rest (structure-contents object))))
    (class '())
    (standard-object (loop for slot in (class-slots (class-of object))
                           when (slot-boundp object (slot-name slot))
                             collect (slot-value object (slot-name slot))))))

(defun symbol-contents (symbol operators)
  "Returns what code that uses OPERATORS can get out of SYMBOL."
  (append (and (intersection '(get symbol-plist) operators) (list (symbol-plist symbol)))
          (and (member 'symbol-value operators) (boundp symbol) (not (standard-symbol-p symbol))
               (list (symbol-value symbol)))))

(defun map-stored-functions (function reached)
  "Calls FUNCTION on each function in the data that the uses REACHED can read, and on its holder:
the name by which they get at that data or, if it is in the student's code itself, the position of
that. What a symbol holds counts only if one of the uses reads that."
  (let ((seen (make-hash-table :test 'eq))
        (names (mapcar #'name-use-name reached)))
    (labels ((search-from (holder objects)
               (loop while objects
                     for object = (pop objects)
                     unless (or (numberp object) (shiftf (gethash object seen) t))
                       do (when (functionp object) (funcall function object holder))
                          (when (symbolp object)
                            (search-from object (symbol-contents object names)))
                          (setf objects (append (object-contents object) objects)))))
      (dolist (use reached)
        (when (student-wrote-p (name-use-author use))
          (search-from (name-use-author use) (literal-functions use)))
        (let ((name (name-use-name use)))
          (cond ((and (eq name 'quote) (name-use-site use))
                 (search-from nil (rest (site-form (name-use-site use)))))
                ((or (replaced-p name)
                     (and (eq (name-use-kind use) :variable) (not (standard-symbol-p name))))
                 (search-from name (list (used-object use))))))))))

(defun evaluated-p (taking)
  "True unless TAKING is in a function that has never run."
  (let ((usage (taking-usage taking)))
    (or (null usage) (usage-ran usage) (usage-ran-earlier usage))))

(defun storing-position (name holder)
  "Returns where the student has stored the function NAME that the symbol HOLDER leads to, or NIL if
that may well have been the teacher."
  (let* ((takings (reverse (remove-if-not #'evaluated-p (gethash name *takings*))))
         (students (remove-if-not #'student-wrote-p takings :key #'taking-author))
         (taking (or (and holder
                          (find holder students :key (lambda (taking)
                                                       (subforms (taking-form taking)))
                                                :test #'member))
                     (and (not (find :teacher takings :key #'taking-author))
                          (or (find-if #'taking-form students) (first students))))))
    (and taking (taking-author taking))))

(defun barred-functions (rules)
  "Returns a pair (function . name) for each function that the student takes as a value somewhere,
and that RULES bar."
  (loop for name being the hash-keys of *takings* using (hash-value takings)
        for function = (or (original-function name)
                           (and (gethash name *teachers-functions*) (operator-of name)))
        when (and function (rule-against name rules)
                  (find-if #'student-wrote-p takings :key #'taking-author))
          collect (cons function name)))

(defun stored-breaches (reached rules)
  "Returns the breaches of RULES by the functions that are stored where the uses REACHED lead."
  (let ((barred (barred-functions rules))
        (breaches '()))
    (when barred
      (map-stored-functions
       (lambda (function holder)
         (let* ((name (cdr (assoc function barred)))
                (position (cond ((null name) nil)
                                ((student-wrote-p holder) holder)
                                (t (storing-position name holder)))))
           (when position
             (push (breach-at position name (rule-against name rules)) breaches))))
       reached))
    breaches))

(defun check-breaches (check-function rules)
  "Returns the breaches of RULES by the last check, whose form is the body of CHECK-FUNCTION."
  (let* ((*on-use* nil)
         (reached (reached-uses (cons check-function *usages-run*))))
    (remove-duplicates (append (written-breaches reached rules) (stored-breaches reached rules))
                       :test #'equal)))
