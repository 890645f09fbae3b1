;;;; Looking over whole programs, for `tilelisp check` and for editors: the files that were named,
;;;; and those that they load. CHECK-SOURCES and CHECK-TEXT are the two ways in.

(defvar *checked-files* '() "The FILE-IDENTITY of each file that this check has begun.")
(defvar *unsaved-files* '() "A pair (name . text) for each file that an editor has open.")
(defvar *named-files* '() "The files that the check was asked for, as they were named.")
(defvar *packages-unknown* nil "True once code that was not run may have made or exported names.")
(defvar *in-background* nil "True while files are checked only for what they define.")
(defvar *background-names* '() "The names, as positions have them, of the files checked so.")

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
    (cond (unsaved (open-source (car unsaved) (cdr unsaved)))
          ;; A pipe cannot be read again, to show a line or to go on after a fault.
          ((eq (file-status (native-name file)) :special)
           (open-source (namestring file) (file-contents file)))
          (t (open file)))))

(defun start-of-file (file)
  "Returns the position of the first character of FILE."
  (with-open-stream (stream (open-to-check file))
    (next-position stream)))

;;; Files

(defun prefixed-name-at-p (position)
  "True if a name with a package prefix stands at POSITION."
  (let* ((source (source-at position))
         (piece (and source (piece-from source (source-index source position)))))
    (and piece (eq (piece-kind piece) :token) (find #\: (piece-text piece (source-text source))))))

(defun mistake-in-text-p (condition)
  "True if CONDITION, which has kept a form from being read, is the text's fault. It is not if a #.
form needs a value that the check has not worked out, or a name an export that it has not run."
  (not (or (typep condition 'cell-error)
           (and *packages-unknown* (prefixed-name-at-p (condition-position condition))))))

(defun checked-p (file)
  "True if this check has begun on FILE."
  (member (file-identity file) *checked-files* :test #'equal))

(defconstant +most-unreadable-forms+ 100
  "How many forms of a file may fail to be read. Each unclosed one is read to the end of the file.")

(defun give-up-reading (position)
  "Warns that the text from POSITION on is not checked."
  (note-unread-text :unknown)
  (warn-here (code-warning 'code-warning "the check stops here, after ~d forms that cannot be read"
                           (list +most-unreadable-forms+) :position position)))

(defun check-forms-of-stream (stream)
  "Looks over the forms of STREAM, until it ends or too many of them cannot be read."
  (let ((faults 0))
    (flet ((note-unreadable (condition text)
             (note-unread-text text)
             (cond ((not (mistake-in-text-p condition)))
                   ((<= (incf faults) +most-unreadable-forms+)
                    (warn-here (fault-warning condition)))
                   (t (give-up-reading (condition-position condition))
                      (return-from check-forms-of-stream)))))
      (map-stream-past-faults #'check-top-level-form stream #'note-unreadable))))

(defun check-stream (stream)
  "Looks over the forms of STREAM, and then their indentation."
  (let ((start (next-position stream))
        (*names-defined* (make-hash-table :test #'equal)))
    (when *in-background*
      (push (position-source-name start) *background-names*))
    (check-forms-of-stream stream)
    (let ((source (and (not *in-background*) (source-at start))))
      (when source (check-indentation source)))))

(defun check-file (file)
  "Looks over FILE, unless that has been done."
  (unless (checked-p file)
    (let* ((identity (file-identity file))
           (named (find identity *named-files* :key #'file-identity :test #'equal))
           (*in-background* (and *in-background* (not named)))
           (*load-pathname* (pathname (or named file)))
           (*load-truename* identity)
           (*package* *package*)
           (*readtable* *readtable*))
      (push identity *checked-files*)
      (with-open-stream (stream (open-to-check (or named file)))
        (check-stream stream)))))

(defun background-warning-p (warning)
  "True if WARNING is about a file that was checked only for what it defines."
  (let ((position (condition-place warning (capture-backtrace))))
    (and position (member (position-source-name position) *background-names* :test #'equal))))

(defun check-sources (files)
  "Looks over FILES as one program, and returns a list of FINDINGs. It makes their definitions and
runs their macros, so it belongs in a process that is thrown away."
  (let* ((findings '())
         (*on-warning* (lambda (warning)
                         (unless (background-warning-p warning)
                           (push (warning-finding warning) findings))))
         (*named-files* files)
         (*checked-files* '())
         (*background-names* '())
         (*packages-unknown* nil)
         (*names-used* (make-hash-table :test #'equal))
         (*macro-trusted* #'self-contained-p)
         (*standard-output* (make-broadcast-stream)))
    (call-with-warnings (lambda ()
                          (let ((*on-use* #'note-checked-use))
                            (mapc #'check-named-file files)))
                        :check)
    (sort-findings (reverse findings))))

(defun check-text (name text &optional unsaved)
  "Like CHECK-SOURCES, for TEXT as the contents of the file NAME, which need not exist. UNSAVED has
a pair (name . text) for each other file that is not to be read from the disk."
  (let ((*unsaved-files* (acons name text unsaved)))
    (check-sources (list (pathname name)))))
