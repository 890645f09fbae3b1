;;;; Loading source files.

(defvar *load-pathname* nil "The file that is being loaded, as it was named.")
(defvar *load-truename* nil "The absolute pathname of the file that is being loaded.")
(defvar *load-verbose* nil "True if LOAD names each file.")
(defvar *load-print* nil "True if LOAD prints the value of each form.")
(defvar *compile-file-pathname* nil "Always NIL, since files are compiled as they are loaded.")
(defvar *compile-file-truename* nil "Always NIL, since files are compiled as they are loaded.")
(defvar *compile-verbose* nil "Has no effect in tilelisp.")
(defvar *compile-print* nil "Has no effect in tilelisp.")
(defvar *top-level-position* nil "Where the top-level form that is being evaluated starts.")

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

(defun load-stream (stream print)
  "Evaluates the forms of STREAM in turn."
  (let ((*package* *package*)
        (*top-level-position* *top-level-position*))
    (do () (nil)
      (multiple-value-bind (form positions start) (read-with-positions stream stream)
        (when (eq form stream) (return t))
        (setq *top-level-position* start)
        (let ((values (multiple-value-list (evaluate form positions))))
          (when print (format t "~&; ~{~s~^, ~}~%" values)))))))

(defun load (file &key (verbose *load-verbose*) (print *load-print*) (if-does-not-exist t)
                    (external-format :default))
  "Evaluates the forms in FILE, which may lack its .lisp and may lie beside the loading file."
  (let ((source (and (not (streamp file)) (find-source file))))
    (cond (source (when verbose (format t "~&; loading ~s~%" (truename source)))
                  (with-open-file (stream source :external-format external-format)
                    (let ((*load-pathname* source)
                          (*load-truename* (truename source)))
                      (load-stream stream print))))
          ((streamp file) (load-stream file print))
          (if-does-not-exist (missing-source file)))))

(defun compile-file-pathname (file &key &allow-other-keys)
  "Returns the file to load after COMPILE-FILE, which is the source itself."
  (or (find-source file) (merge-pathnames file)))

(defun compile-file (file &key output-file verbose print external-format)
  "Returns the source FILE for LOAD, which compiles as it goes. Writes nothing."
  (declare (ignore output-file verbose print external-format))
  (values (truename (or (find-source file) (missing-source file))) nil nil))

(defmacro with-compilation-unit ((&key override) &body body)
  "Evaluates BODY. A call is compiled alike whether its function is defined before it or later."
  `(progn ,override nil ,@body))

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
