;;;; The process that runs one submission for tilelisp grade.
;;;;
;;;; It is a new tilelisp, which has never held an expected answer. It confines itself, loads the
;;;; submission and then evaluates what it is sent. The submission can change anything here, replies
;;;; included, so supervisor.lisp trusts none of it: a forged reply is one more answer to judge.

(defstruct (setup (:type list) (:copier nil))
  "What the process is told as it starts."
  main students-files teachers-files    ; the names of the files that it may read
  preload                               ; those of the teacher's to load first
  systems system-folders
  has-rules skeleton
  own-names                             ; see *OWN-NAMES*; :ALL for the reference solution
  seed memory clisp unconfined)

;;; Standard names in checks

(defvar *own-names* '() "The standard names, as strings, that checks take from the submission.")
(defvar *replaced-names* '() "The standard names, as strings, that the submission has defined.")
(defvar *missing-names* '() "The standard symbols that the reference solution alone has defined.")
(defvar *quoted-standard-names* '() "Those that the checks so far have quoted, as in :TEST 'EQUAL.")

(defun own-name-p (symbol)
  "True if SYMBOL is standard, but means in a check what the submission has made of it."
  (member (symbol-name symbol) *own-names* :test #'string=))

(defun replaced-standard-names ()
  "Returns the standard names, as strings, that have a function of the user's in this package."
  (loop for standard being the external-symbols of "COMMON-LISP"
        for symbol = (find-symbol (symbol-name standard))
        when (and symbol (replaced-p symbol)) collect (symbol-name symbol)))

(defun settle-standard-names (own-names)
  "Notes which standard names the submission has defined, and which of OWN-NAMES it has not."
  (setq *replaced-names* (replaced-standard-names)
        *own-names* (if (eq own-names :all) *replaced-names* own-names)
        *missing-names* (mapcar #'find-symbol
                                (set-difference *own-names* *replaced-names* :test #'string=))))

(defun defined-operator (form)
  "Returns the symbol that FORM makes a function or a macro of, if any. For (setf name), NAME."
  (when (typep form '(cons (member defun defmacro defgeneric defmethod) cons))
    (find-if (lambda (part) (and (symbolp part) (not (eq part 'setf)))) (subforms (second form)))))

(defun with-standard-names (form)
  "Returns FORM, which is the teacher's, with the standard's symbols for any that shadow them."
  (let ((parts (subforms form)))
    (dolist (name (remove nil (mapcar #'defined-operator parts)))
      (push (symbol-name name) *own-names*))
    (dolist (part parts form)
      (cond ((and (symbolp part) (not (own-name-p part)) (eq part (find-symbol (symbol-name part)))
                  (not (member (standard-namesake part) (list nil part))))
             (setq form (nsubst (standard-namesake part) part form)))
            ((typep part '(cons (eql quote) (cons symbol)))
             (pushnew (standard-namesake (second part)) *quoted-standard-names*))))))

(defun check-observer (own-forms)
  "Returns the value of *ON-USE* for a check whose lists are the keys of the table OWN-FORMS."
  (lambda (kind name site)
    (let ((answer (and (noting-uses-p) (note-use kind name site))))
      (cond ((eq kind :resolved)
             (and (member name *quoted-standard-names*) (not (own-name-p name))
                  (replaced-p name) (not (macro-function name)) (original-function name)))
            ((and (member kind '(:call :function)) (member name *missing-names*)
                  (nth-value 1 (gethash (site-form site) own-forms)))
             (signal-error 'undefined-function "the function ~s is undefined" (list name)
                           (list :name name)))
            (t answer)))))

(defun evaluate-check (text)
  "Evaluates the form TEXT, which is the teacher's. The rules know that by its positions."
  (multiple-value-bind (form positions) (read-with-positions (open-source "<check>" text) nil)
    (let ((form (with-standard-names form))
          (*on-code* nil)
          (*on-use* (and (or (noting-uses-p) *replaced-names* *missing-names*)
                         (check-observer positions))))
      (evaluate form (and (noting-uses-p) positions) (mapcar #'find-symbol *own-names*)))))

;;; Requests

(defun portable-text (values)
  "Returns the list VALUES encoded, with a stand-in for any that is circular."
  (encoded-text (loop for value in values
                      collect (if (circular-p value)
                                  (make-stand-in :text (datum-text value))
                                  value))))

(defun answer-check (text &key value-count keep-output (input "") keep-data)
  "Returns the outcome of the form TEXT, with its first VALUE-COUNT values."
  (observe-submission
   (lambda ()
     (let* ((all (multiple-value-list (call-noting-runs (lambda () (evaluate-check text)))))
            (values (subseq all 0 (min value-count (length all)))))
       (make-outcome :values (mapcar #'datum-text values)
                     :data (and keep-data (portable-text values))
                     :doubles (eq *read-default-float-format* 'double-float))))
   :input input :keep-output keep-output))

(defun answer-breaches (text rules)
  "Returns the breaches of RULES by the check TEXT, which has just been run. It is compiled once
more, as a function, since it names functions in the branches that were not taken too."
  (multiple-value-bind (ending values)
      (call-contained (lambda () (evaluate-check (format nil "#'(cl:lambda () ~a~%)" text))))
    (check-breaches (and (eq ending :ok) (first values)) rules)))

(defun serve-requests ()
  "Tells the supervisor that loading is done, and then answers it until it has gone."
  (loop for reply = *replaced-names*
          then (ecase kind
                 (:check (apply #'answer-check details))
                 (:breaches (apply #'answer-breaches details)))
        for (kind . details) = (ask-supervisor :done reply)
        while kind))

;;; The life of the process

(defun offer-files (setup)
  "Makes a list of the files that SETUP names. The teacher's come before the student's other ones."
  (flet ((files (names teachers)
           (loop for name in names collect (make-named-file :name name :teachers teachers))))
    (setq *offered-files* (append (files (list (setup-main setup)) nil)
                                  (files (setup-teachers-files setup) t)
                                  (files (setup-students-files setup) nil)))))

(defun confine-and-preload (setup)
  "Confines this process, and runs the teacher's code that SETUP asks for. Only the systems are
loaded while the process can still open files."
  (load-listed-systems (setup-systems setup) (setup-system-folders setup))
  (confine-process (setup-unconfined setup))
  (use-offered-files)
  (mapc #'load (setup-preload setup)))

(defun serve-submission ()
  "The whole life of the process: is told its settings, confines itself, and serves requests."
  (let ((setup (receive-datum +supervisor-channel+)))
    (set-memory-limit (setup-memory setup))
    (setq *clisp* (setup-clisp setup)
          *skeleton* (setup-skeleton setup)
          *look-next-door* nil
          *on-warning* (constantly nil))
    (make-bare "a submission cannot use the puzzle builtins or the search library")
    (offer-files setup)
    (when (setup-has-rules setup) (start-noting-uses))
    (seed-random (setup-seed setup))
    (let ((outcome (observe-effects (lambda () (confine-and-preload setup)))))
      (when (outcome-error outcome)
        (tell-supervisor :unready (explained-error outcome))
        (end-process 1)))
    (tell-supervisor :ready (nth-value 1 (heap-usage)))
    (load-submission (setup-main setup))
    (settle-standard-names (setup-own-names setup))
    (serve-requests))
  (end-process 0))
