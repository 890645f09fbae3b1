;;;; The confined process's channel to its supervisor, and the files that it reads through that.

(defconstant +supervisor-channel+ 3)

(defvar *offered-files* '() "The files that may be read, the submission's main one first.")
(defparameter *working-folder* "/submission" "What a submission is told if it asks where it is.")

(defun tell-supervisor (&rest message)
  "Sends the supervisor MESSAGE."
  (send-datum +supervisor-channel+ message))

(defun ask-supervisor (&rest message)
  "Sends the supervisor MESSAGE, and returns its answer."
  (send-datum +supervisor-channel+ message)
  (receive-datum +supervisor-channel+))

(defun offered-file (name)
  "Returns the file that the submission means by NAME, or NIL. The folder and the letter case only
break ties, and a second copy of a student's file, such as helpers-1.lisp, will do for the first."
  (or (file-named name *offered-files*)
      (find-if (lambda (file)
                 (string-equal (last-path-part (named-file-name file)) (last-path-part name)))
               *offered-files*)
      (find-if (lambda (file) (copy-of-p (named-file-name file) name))
               (remove-if #'named-file-teachers *offered-files*))))

(defun students-file-p (name)
  "True if NAME, that of a source, is one of the files that the student handed in."
  (let ((file (file-named name *offered-files*)))
    (and file (not (named-file-teachers file)))))

(defun offered-text (file)
  "Returns the text of the offered FILE, or NIL if the supervisor cannot read it."
  (or (named-file-text file)
      (setf (named-file-text file) (ask-supervisor :file (named-file-name file)))))

(defun open-offered-file (name direction &rest details)
  "Stands for OPEN-FILE."
  (declare (ignore details))
  (let* ((file (and (eq direction :input) (offered-file name)))
         (text (and file (offered-text file))))
    (unless text
      (signal-error 'file-error "cannot open ~a" (list name) (list :pathname name)))
    (make-source-stream text (register-source (named-file-name file) text) 1 1)))

(defun working-folder-p (name)
  "True if NAME is that of the folder in which the submission seems to run."
  (member (string-right-trim "/" name) (list "." *working-folder*) :test #'string=))

(defun offered-status (name)
  "Stands for FILE-STATUS."
  (values (cond ((working-folder-p name) :directory) ((offered-file name) :file)) 0))

(defun offered-real-name (name)
  "Stands for REAL-FILE-NAME."
  (cond ((working-folder-p name) *working-folder*)
        ((offered-file name) (named-file-name (offered-file name)))))

(defun use-offered-files ()
  "Lets the library open the offered files. The process itself can open nothing, so this is a
convenience and not what keeps other files safe."
  (redirect-library-calls 'file-status #'offered-status)
  (redirect-library-calls 'real-file-name #'offered-real-name)
  (redirect-library-calls 'open-file #'open-offered-file))
