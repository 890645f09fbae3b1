;;;; Looking over whole programs, for `tilelisp check` and for editors: the files that were named,
;;;; and those that they load. CHECK-SOURCES and CHECK-TEXT are the two ways in.

(defvar *checked-files* '() "The FILE-IDENTITY of each file that this check has begun.")
(defvar *unsaved-files* '() "A pair (name . text) for each file that an editor has open.")
(defvar *loads-met* '() "The sites of the calls of LOAD and REQUIRE in this top-level form.")

;;; Files that may not have been saved

(defun file-identity (file)
  "Returns what is EQUAL for all the names of FILE, which need not exist."
  (or (probe-file file) (merge-pathnames file)))

(defun unsaved-file (file)
  "Returns the entry of *UNSAVED-FILES* for FILE, or NIL."
  (and *unsaved-files*
       (assoc (file-identity file) *unsaved-files*
              :key #'file-identity :test #'equal)))

(defun find-source-to-check (file)
  "Like FIND-SOURCE, but also finds a file that an editor has yet to save."
  (or (find-source file)
      (find-if #'unsaved-file (places-to-look (spellings file '("lisp" "lsp"))))))

(defun open-to-check (file)
  "Returns a stream that reads FILE as its editor has it, or else as it is saved."
  (let ((unsaved (unsaved-file file)))
    (if unsaved
        (open-source (car unsaved) (cdr unsaved))
        (open file))))

;;; Following loads

(defun follow-load (site top-level-form)
  "Checks the file that the call at SITE, within TOP-LEVEL-FORM, would load, if that can be told."
  (let* ((argument (second (site-form site)))
         (argument (if (eq (form-operator argument) 'compile-file) (second argument) argument))
         (file (and (harmless-p argument) (ignore-errors (eval argument))))
         (source (and file (ignore-errors (find-source-to-check file)))))
    (cond (source (check-file source))
          (t (note-unread-text :unknown)
             (when (and file (equal top-level-form (list 'load argument)))
               (warn-here (fault-warning (nth-value 1 (ignore-errors (missing-source file))))))))))

(defun note-checked-use (kind datum site)
  "The observer for *ON-USE* during a check."
  (when (and (eq kind :call) (member datum '(load require))
             (ignore-errors (> (list-length (site-form site)) 1)))
    (if (in-function-p site) (note-unread-text :unknown) (push site *loads-met*)))
  (note-style kind datum site))

;;; Files

(defun check-top-level-form (form positions)
  "Looks over FORM, and then the files that it would load."
  (let ((*loads-met* '()))
    (check-form form positions)
    (dolist (site (reverse *loads-met*))
      (follow-load site form))))

(defun note-unreadable-form (condition text)
  "Warns of CONDITION, which has kept the TEXT of a form from being read."
  (warn-here (fault-warning condition))
  (note-unread-text text))

(defun check-file (file)
  "Looks over FILE, unless that has been done."
  (let ((identity (file-identity file)))
    (unless (member identity *checked-files* :test #'equal)
      (push identity *checked-files*)
      (let ((*checked-names* (make-hash-table :test #'equal))
            (*load-pathname* (pathname file))
            (*load-truename* identity)
            (*package* *package*)
            (*readtable* *readtable*))
        (with-open-stream (stream (open-to-check file))
          (map-stream-past-faults #'check-top-level-form stream #'note-unreadable-form))))))

(defun check-sources (files)
  "Looks over FILES as one program, and returns a list of FINDINGs. It makes their definitions and
runs their macros, so it belongs in a process that is thrown away."
  (let* ((findings '())
         (*on-warning* (lambda (warning) (push (warning-finding warning) findings)))
         (*checked-files* '())
         (*standard-output* (make-broadcast-stream)))
    (call-under-review (lambda ()
                         (let ((*on-use* #'note-checked-use))
                           (mapc #'check-file files)))
                       :check)
    (sort-findings (reverse findings))))

(defun check-text (name text &optional unsaved)
  "Like CHECK-SOURCES, for TEXT as the contents of the file NAME, which need not exist. UNSAVED has
a pair (name . text) for each other file that is not to be read from the disk."
  (let ((*unsaved-files* (acons name text unsaved)))
    (check-sources (list (pathname name)))))
