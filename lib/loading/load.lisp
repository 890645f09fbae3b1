;;;; Loading source files.

(defvar *load-pathname* nil "The file that is being loaded, as it was named.")
(defvar *load-truename* nil "The absolute pathname of the file that is being loaded.")
(defvar *load-verbose* nil "True if LOAD names each file.")
(defvar *load-print* nil "True if LOAD prints the value of each form.")
(defvar *compile-file-pathname* nil "Always NIL, since files are compiled as they are loaded.")
(defvar *compile-file-truename* nil "Always NIL, since files are compiled as they are loaded.")
(defvar *compile-verbose* nil "Has no effect in tilelisp.")
(defvar *compile-print* nil "Has no effect in tilelisp.")

(defun source-spellings (file)
  "Returns the names under which the source FILE, which may be a symbol, might be saved."
  (if (symbolp file)
      (append (source-spellings (string-downcase file)) (source-spellings (string file)))
      (let ((name (namestring (if (member (pathname-type file) '("fasl" "fas") :test #'equal)
                                  (make-pathname :type nil :defaults file)
                                  file))))
        (list name (format nil "~a.lisp" name) (format nil "~a.lsp" name)))))

(defun find-source (file)
  "Returns the pathname of the source FILE, here or beside the file being loaded, or NIL."
  (let* ((names (source-spellings file))
         (beside (mapcan (lambda (loading)
                           (and loading
                                (mapcar (lambda (name)
                                          (merge-pathnames name (directory-namestring loading)))
                                        names)))
                         (list *load-pathname* *load-truename*))))
    (find-if (lambda (name) (member (file-status (native-name name)) '(:file :special)))
             (append (mapcar #'merge-pathnames names) beside))))

(defun missing-source (file)
  "Signals that the source FILE cannot be found."
  (let ((name (if (symbolp file) (string-downcase file) file)))
    (file-trouble name (if (file-status (native-name name))
                           "cannot load ~a: it is a directory"
                           "cannot load ~a: there is no such file"))))

(defun map-source-forms (function stream)
  "Calls FUNCTION with each form of STREAM and its table of positions. Returns T."
  (let ((*top-level-position* *top-level-position*))
    (loop (multiple-value-bind (form positions start) (read-with-positions stream stream)
            (when (eq form stream) (return t))
            (setq *top-level-position* start)
            (funcall function form positions)
            (give-early-warnings)))))

(defun stream-after-fault (position)
  "Returns a stream for the source of POSITION from its next parenthesis in the first column on,
or NIL if there is none; and the text of the definition that POSITION is in."
  (let* ((name (position-source-name position))
         (lines (split-text (file-contents name) #\Newline))
         (line (min (position-line position) (length lines))))
    (flet ((openerp (text) (text-at-p "(" text)))
      (let ((start (or (position-if #'openerp lines :end line :from-end t) 0))
            (end (position-if #'openerp lines :start line)))
        (values (and end (open-source name (join-text (fill (copy-list lines) "" :end end)
                                                      #\Newline)))
                (join-text (subseq lines start end) #\Newline))))))

(defun map-forms-past-faults (function file on-fault)
  "Like MAP-SOURCE-FORMS for FILE, but goes on at the next definition after an error in reading.
ON-FAULT is called with the condition and the text that is passed over."
  (with-open-file (whole file)
    (loop with stream = whole
          while stream
          do (let ((fault (block reading
                            (handler-bind
                                (((or reader-error end-of-file)
                                   (lambda (condition)
                                     (when (and (eq (stream-error-stream condition) stream)
                                                (condition-position condition))
                                       (return-from reading condition)))))
                              (return (map-source-forms function stream))))))
               (multiple-value-bind (next skipped) (stream-after-fault (condition-position fault))
                 (funcall on-fault fault skipped)
                 (setq stream next))))))

(defun call-in-source (function source)
  "Calls FUNCTION with the variables that LOAD binds for the file SOURCE, which is NIL for none."
  (let ((*package* *package*)
        (*readtable* *readtable*)
        (*load-pathname* (or source *load-pathname*))
        (*load-truename* (if source (truename source) *load-truename*)))
    (funcall function)))

(defun load-stream (stream source print)
  "Evaluates the forms of STREAM in turn. SOURCE is its file, or NIL."
  (flet ((run (form positions)
           (let ((values (multiple-value-list (evaluate form positions))))
             (when print (format t "~&; ~{~s~^, ~}~%" values)))))
    (call-as-outermost-load
     (lambda ()
       (let ((finished nil))
         (unwind-protect
              (setq finished (call-in-source (lambda () (map-source-forms #'run stream)) source))
           (unless finished (note-unread-stream stream source))))))))

(defun note-unread-stream (stream source)
  "Tells the review what a load that is cut short has left of STREAM, whose file is SOURCE."
  (note-unread-text
   (or (and source (eq (file-status (native-name source)) :file)
            (ignore-errors (stream-contents stream)))
       :unknown)))

(defun load (file &key (verbose *load-verbose*) (print *load-print*) (if-does-not-exist t)
                    (external-format :default))
  "Evaluates the forms in FILE, which may lack its .lisp and may lie beside the loading file."
  (let ((source (and (not (streamp file)) (find-source file))))
    (cond (source (when verbose (format t "~&; loading ~s~%" (truename source)))
                  (with-open-file (stream source :external-format external-format)
                    (load-stream stream source print)))
          ((streamp file) (load-stream file nil print))
          (if-does-not-exist (missing-source file)))))

(defun load-together (files)
  "Loads FILES in turn, as one program for their warnings."
  (call-as-outermost-load (lambda ()
                            (unwind-protect (loop while files do (load (pop files)))
                              (when files (note-unread-text :unknown))))))

(defmacro with-compilation-unit ((&key override) &body body)
  "Evaluates BODY, whose loads count as one program for their warnings."
  `(progn ,override (call-as-outermost-load (lambda () ,@body))))

;;; Modules

(defvar *modules* '() "The names of the modules that have been provided.")

(defun provide (module)
  "Notes that MODULE has been loaded."
  (pushnew (string module) *modules* :test #'string=)
  t)

(defun require (module &optional files)
  "Loads FILES, or the file named after MODULE, unless MODULE has been provided."
  (unless (member (string module) *modules* :test #'string=)
    (let ((before *modules*))
      (mapc #'load (if (consp files) files (list (or files module))))
      (set-difference *modules* before))))
