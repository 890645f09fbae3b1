;;;; The process that runs one submission for tilelisp grade.
;;;;
;;;; It is a new tilelisp, which has never held an expected answer. It confines itself, loads the
;;;; submission and then evaluates what it is sent. The submission can change anything here, replies
;;;; included, so supervisor.lisp trusts none of it: a forged reply is one more answer to judge.

(defconstant +supervisor-channel+ 3)

(defvar *offered-files* '() "A list (name text) for each file that may be read. TEXT comes late.")
(defvar *support-names* '() "The names of those that are the teacher's.")
(defvar *own-names* '() "The standard names, as strings, that checks take from the submission.")

(defun tell-supervisor (&rest message)
  "Sends the supervisor MESSAGE."
  (send-datum +supervisor-channel+ message))

(defun ask-supervisor (&rest message)
  "Sends the supervisor MESSAGE, and returns its answer."
  (send-datum +supervisor-channel+ message)
  (receive-datum +supervisor-channel+))

;;; Files

(defun offered-file (name)
  "Returns the entry for the file NAME. Its folder and its letter case only break ties."
  (let ((namesakes (remove (last-path-part name) *offered-files*
                           :key (lambda (entry) (last-path-part (first entry)))
                           :test-not #'string-equal)))
    (or (find name namesakes :key #'first :test #'string=) (first namesakes))))

(defun open-offered-file (name direction &rest details)
  "Stands for OPEN-FILE."
  (declare (ignore details))
  (let* ((entry (and (eq direction :input) (offered-file name)))
         (text (and entry (or (second entry)
                              (setf (second entry) (ask-supervisor :file (first entry)))))))
    (unless text
      (signal-error 'file-error "cannot open ~a" (list name) (list :pathname name)))
    (make-source-stream text (register-source (first entry) text) 1 1)))

(defun offer-files (names)
  "Lets the library open the files NAMES, whose text the supervisor has. The process itself can
open nothing, so this is a convenience and not what keeps other files safe."
  (setq *offered-files* (mapcar (lambda (name) (list name nil)) names))
  (redirect-library-calls 'file-status (lambda (name) (values (and (offered-file name) :file) 0)))
  (redirect-library-calls 'real-file-name (lambda (name) (first (offered-file name))))
  (redirect-library-calls 'open-file #'open-offered-file))

;;; Errors

(defun explain-error (condition position)
  "Returns the message of CONDITION, with its line and a hint if POSITION is in the submission."
  (let* ((*print-case* :upcase) (*print-base* 10)
         (position (or (condition-position condition) position))
         (file (and position (position-source-name position)))
         (known (and file (offered-file file)))
         (name (and (typep condition 'undefined-function) (cell-error-name condition))))
    (format nil "~a~@[ (~{~@[~a, ~]line ~d~})~]~@[; hint: ~a~]"
            (if (and name (symbolp name) (eq name (find-symbol (symbol-name name)))
                     (or (not known) (not (or (fboundp name) (standard-symbol-p name)))))
                (format nil "your file does not define ~a" name)
                (error-text condition))
            (and known (list (and (not (eq known (first *offered-files*))) file)
                             (position-line position)))
            (cond ((typep condition 'file-error)
                   "a submission can only read, and only its own files and --support files")
                  (known (ignore-errors (choose-hint condition position)))))))

(defun observe-submission (function &rest options)
  "Like OBSERVE, but the outcome says more of an error."
  (multiple-value-bind (outcome condition position) (apply #'observe function options)
    (when (and condition (not (outcome-ending outcome)))
      (setf (outcome-explanation outcome) (explain-error condition position)
            (outcome-types outcome)
            (mapcar (lambda (class) (string (class-name class)))
                    (class-precedence (class-of condition)))))
    outcome))

;;; Loading

(defvar *loading* '() "(file line column) for each top-level form being evaluated.")

(defun report-load-fault (position text)
  "Tells the supervisor of TEXT, which went wrong at POSITION."
  (tell-supervisor :fault (position-source-name position) (position-line position) text))

(defun load-form (form positions)
  "Evaluates the top-level FORM if the supervisor agrees, and reports any error."
  (let* ((start *top-level-position*)
         (place (list (position-source-name start) (position-line start) (position-column start)))
         (*loading* (cons place *loading*)))
    (flet ((run () (observe-submission (lambda () (evaluate form positions) (make-outcome)))))
      (ecase (ask-supervisor :at place)
        (:skip)
        (:stop (throw 'loaded nil))
        (:go (let ((outcome (if *units* (call-noting-uses #'run form) (run))))
               (ecase (outcome-ending outcome)
                 (:exit (report-load-fault start "quit ended the loading") (throw 'loaded nil))
                 (:full (ask-supervisor :full (outcome-error outcome)))
                 ((nil) (when (outcome-error outcome)
                          (report-load-fault start (explained-error outcome)))))))))))

(defun load-past-faults (name)
  "Loads the offered file NAME, going on after errors and after text that cannot be read."
  (flet ((pass-over (condition text)
           (declare (ignore text))
           (report-load-fault (condition-position condition)
                              (format nil "~a; loading went on at the next parenthesis in the ~
                                           first column" (error-text condition)))))
    (let ((outcome (observe-submission (lambda ()
                                         (map-forms-past-faults #'load-form name #'pass-over)
                                         (make-outcome)))))
      (when (outcome-error outcome)
        (tell-supervisor :fault name nil (explained-error outcome))))))

(defun load-within-submission (source)
  "Does for the file SOURCE what LOAD does, when a top-level form of the submission calls it."
  (let ((name (first (offered-file (namestring source)))))
    (unless (assoc name *loading* :test #'string=)
      (call-in-source (lambda () (load-past-faults name)) source)
      (ask-supervisor :at (first *loading*)))
    t))

(defun report-load-warning (condition)
  "Sends the supervisor CONDITION as it would be printed."
  (tell-supervisor :warning (with-output-to-string (*error-output*) (report-warning condition))))

(defun load-submission (name)
  "Loads the submission, whose main file is NAME. The package that it ends in stays current."
  (let ((load-stream #'load-stream)
        (*on-warning* #'report-load-warning)
        (*load-pathname* (pathname name))
        (*load-truename* (pathname name)))
    (redirect-library-calls 'load-stream
                            (lambda (stream source print)
                              (if (and source *loading*)
                                  (load-within-submission source)
                                  (funcall load-stream stream source print))))
    (call-as-outermost-load (lambda () (catch 'loaded (load-past-faults name))))))

;;; Standard names in checks

(defvar *quoted-standard-names* '() "Those that the checks so far have quoted, as in :TEST 'EQUAL.")

(defun standard-namesake (symbol)
  "Returns the symbol of Common Lisp that is spelt like SYMBOL, or NIL."
  (multiple-value-bind (namesake access) (find-symbol (symbol-name symbol) "COMMON-LISP")
    (and (eq access :external) namesake)))

(defun own-name-p (symbol)
  "True if SYMBOL is standard, but means in a check what the submission has made of it."
  (member (symbol-name symbol) *own-names* :test #'string=))

(defun replaced-standard-names ()
  "Returns the standard names, as strings, that have a function of the user's in this package."
  (loop for standard being the external-symbols of "COMMON-LISP"
        for symbol = (find-symbol (symbol-name standard))
        when (and symbol (replaced-p symbol)) collect (symbol-name symbol)))

(defun with-standard-names (form)
  "Returns FORM, which is the teacher's, with the standard's symbols for any that shadow them."
  (let ((parts (subforms form)))
    (dolist (part parts)
      (when (and (defined-symbol part) (member (car part) *function-definers*))
        (push (symbol-name (defined-symbol part)) *own-names*)))
    (dolist (part parts form)
      (cond ((and (symbolp part) (not (own-name-p part)) (eq part (find-symbol (symbol-name part)))
                  (not (member (standard-namesake part) (list nil part))))
             (setq form (nsubst (standard-namesake part) part form)))
            ((typep part '(cons (eql quote) (cons symbol)))
             (pushnew (standard-namesake (second part)) *quoted-standard-names*))))))

(defun check-observer (own-forms missing)
  "Returns the value of *ON-USE* for a check whose lists are the keys of the table OWN-FORMS.
MISSING are the standard names that the student was to define, and has not."
  (lambda (kind name site)
    (when *late-names* (note-late-use kind name site own-forms))
    (cond ((eq kind :resolved)
           (and (member name *quoted-standard-names*) (not (own-name-p name))
                (replaced-p name) (not (macro-function name)) (original-function name)))
          ((and (member kind '(:call :function)) (member name missing)
                (nth-value 1 (gethash (site-form site) own-forms)))
           (signal-error 'undefined-function "the function ~s is undefined" (list name)
                         (list :name name))))))

(defvar *replaced-names* '() "The standard names, as strings, that the submission has defined.")
(defvar *missing-names* '() "The standard symbols that the reference solution alone has defined.")

(defun evaluate-check (text &optional (wrap #'identity))
  "Evaluates the form TEXT, which is the teacher's, after passing it through WRAP."
  (multiple-value-bind (form positions) (read-with-positions (open-source "<check>" text) nil)
    (let* ((form (with-standard-names form))
           (*on-use* (and (or *late-names* *replaced-names* *missing-names*)
                          (check-observer positions *missing-names*))))
      (evaluate (funcall wrap form) nil (mapcar #'find-symbol *own-names*)))))

;;; Requests

(defun portable-text (values)
  "Returns the list VALUES encoded, with a stand-in for any that is circular."
  (encoded-text (loop for value in values
                      collect (if (circular-p value)
                                  (make-stand-in :text (datum-text value))
                                  value))))

(defun answer-check (text &key value-count keep-output (input "") keep-data)
  "Returns the outcome of the form TEXT, with its first VALUE-COUNT values."
  (when *late-names* (clrhash *late-names*))
  (observe-submission
   (lambda ()
     (let ((values (loop for value in (multiple-value-list (evaluate-check text))
                         repeat value-count
                         collect value)))
       (make-outcome :values (mapcar #'datum-text values)
                     :data (and keep-data (portable-text values))
                     :doubles (eq *read-default-float-format* 'double-float))))
   :input input :keep-output keep-output))

(defun same-by-name-p (a b)
  "True if the atoms A and B are alike, but for the package of a symbol."
  (if (and (symbolp a) (symbolp b)) (string= a b) (string= (datum-text a) (datum-text b))))

(defun answer-uses (text skeleton)
  "Returns what REACHED-USES does for the check TEXT. SKELETON is a list of forms."
  (let ((form nil))
    (call-suspect (lambda ()
                    (evaluate-check text (lambda (read) `#'(lambda () ,(setq form read))))))
    (reached-uses form
                  (lambda (unit)
                    (member (position-source-name (unit-position unit)) *support-names*
                            :test #'equal))
                  (lambda (unit)
                    (and (unit-form unit)
                         (member (unit-form unit) skeleton
                                 :test (lambda (a b) (tree-equal a b :test #'same-by-name-p))))))))

(defun serve-submission ()
  "The whole life of the process: is told its settings, confines itself, and serves requests."
  (destructuring-bind (&key files support own-names rules skeleton seed memory clisp unconfined)
      (receive-datum +supervisor-channel+)
    (seed-random seed)
    (set-memory-limit memory)
    (setq *clisp* clisp *support-names* support)
    (confine-process unconfined)
    (make-bare "a submission cannot use the puzzle builtins or the search library")
    (offer-files files)
    (tell-supervisor :confined)
    (when rules (start-noting-uses))
    (load-submission (first files))
    (setq *late-names* (and rules (make-hash-table :test 'equal))
          *replaced-names* (replaced-standard-names)
          *own-names* (if (eq own-names :all) *replaced-names* own-names)
          *missing-names* (mapcar #'find-symbol
                                  (set-difference *own-names* *replaced-names* :test #'string=))
          *on-warning* (constantly nil))
    (loop for (kind . details) = (ask-supervisor :done *replaced-names*)
            then (ask-supervisor :done (if (eq kind :check)
                                           (apply #'answer-check details)
                                           (answer-uses (first details) skeleton)))
          while kind))
  (end-process 0))
