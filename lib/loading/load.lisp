;;;; Finding files of Lisp, and loading them.

(defvar *load-pathname* nil "The file that is being loaded, as it was named.")
(defvar *load-truename* nil "The absolute pathname of the file that is being loaded.")
(defvar *load-verbose* nil "True if LOAD names each file.")
(defvar *load-print* nil "True if LOAD prints the value of each form.")

(defconstant +deepest-load+ 20 "How many loads of one file may be in progress at once.")
(defvar *files-being-loaded* '() "The truename of the file of each load in progress.")

;;; Finding files

(defun compiled-name-p (file)
  "True if FILE has the type that this or another Lisp gives to compiled files."
  (and (not (symbolp file)) (member (pathname-type file) '("fasl" "fas") :test #'equal)))

(defun spellings (file types)
  "Returns the name FILE, which may be a symbol, as it is and with each of TYPES added."
  (if (symbolp file)
      (append (spellings (string-downcase file) types) (spellings (string file) types))
      (let ((name (namestring file)))
        (cons name (mapcar (lambda (type) (format nil "~a.~a" name type)) types)))))

(defun places-to-look (names)
  "Returns pathnames for NAMES in the working folder, and then beside the file being loaded."
  (append (mapcar #'merge-pathnames names)
          (loop for loading in (list *load-pathname* *load-truename*)
                when loading
                  append (loop for name in names
                               collect (merge-pathnames name (directory-namestring loading))))))

(defun readable-file-p (pathname)
  "True if PATHNAME names a file or a pipe, and not a folder."
  (member (file-status (native-name pathname)) '(:file :special)))

(defun find-source (file)
  "Returns the pathname of the source FILE, here or beside the file being loaded, or NIL.
The name of a compiled file stands for its source."
  (let ((stem (if (compiled-name-p file) (make-pathname :type nil :defaults file) file)))
    (find-if #'readable-file-p (places-to-look (spellings stem '("lisp" "lsp"))))))

(defun find-compiled (file)
  "Returns the pathname of a compiled file that FILE may mean, whichever Lisp made it, or NIL."
  (find-if (lambda (pathname) (or (unwritten-text pathname) (readable-file-p pathname)))
           (places-to-look (spellings file '("fasl")))))

(defun find-named-compiled (file)
  "Returns the pathname of FILE if that is the very name of a file that this version compiled."
  (and (compiled-name-p file) (find-if #'own-compiled-file-p (places-to-look (list file)))))

(defun find-file-to-load (file)
  "Returns the pathname or the stream that LOAD takes FILE to mean, or NIL. The source is preferred,
unless FILE names a compiled file that can be used."
  (cond ((not (streamp file))
         (or (find-named-compiled file) (find-source file) (find-compiled file)))
        ((and (stream-file-name file) (compiled-file-maker (pathname file))) (pathname file))
        (t file)))

(defun missing-source (file)
  "Signals that the source FILE cannot be found."
  (let ((name (if (symbolp file) (string-downcase file) file)))
    (file-trouble name (case (file-status (native-name name))
                         ((nil) "cannot load ~a: there is no such file")
                         (:directory "cannot load ~a: it is a directory")
                         (t "~a is a compiled file, and its source is not beside it")))))

;;; Reading sources

(defun map-source-forms (function stream)
  "Calls FUNCTION with each form of STREAM and its table of positions, which is good only until
FUNCTION returns. Returns T."
  (let ((*top-level-position* *top-level-position*)
        (table (make-hash-table :test #'eq)))
    (loop (multiple-value-bind (form positions start)
              (read-with-positions stream stream (clrhash table))
            (when (eq form stream) (return t))
            (setq *top-level-position* start)
            (funcall function form positions)
            (give-early-warnings)))))

(defun check-load-depth (truename)
  "Signals an error if the file TRUENAME is being loaded so many times that it must load itself."
  (when (>= (count truename *files-being-loaded* :test #'equal) +deepest-load+)
    (signal-error 'file-error "~a loads itself without end: stopped after ~d nested loads"
                  (list (file-namestring truename) +deepest-load+)
                  (list :pathname truename
                        :hint "take out the load that leads back to this file"))))

;;; Loading

(defun call-in-source (function source)
  "Calls FUNCTION with the variables that LOAD binds for the file SOURCE, which is NIL for none."
  (let ((truename (and source (if (unwritten-text source) source (truename source)))))
    (when truename (check-load-depth truename))
    (let ((*package* *package*)
          (*readtable* *readtable*)
          (*load-pathname* (or source *load-pathname*))
          (*load-truename* (or truename *load-truename*))
          (*files-being-loaded* (cons truename *files-being-loaded*)))
      (funcall function))))

(defun form-evaluator (print)
  "Returns a function that evaluates a form with its positions, and shows the values if PRINT."
  (lambda (form positions)
    (let ((values (multiple-value-list (evaluate form positions))))
      (when print (format t "~&; ~{~s~^, ~}~%" values)))))

(defun load-forms (function stream source)
  "Calls FUNCTION on each form of STREAM and its positions, as a load of the file SOURCE or NIL."
  (call-as-outermost-load
   (lambda ()
     (let ((*on-code* #'observe-code)    ; even if it is a compiled file that loads this one
           (finished nil))
       (unwind-protect
            (setq finished (call-in-source (lambda () (map-source-forms function stream)) source))
         (unless finished (note-unread-stream stream source)))))))

(defun load-stream (stream source print)
  "Evaluates the forms of STREAM in turn. SOURCE is its file, or NIL."
  (load-forms (form-evaluator print) stream source))

(defun note-unread-stream (stream source)
  "Tells the warnings what a load that is cut short has left of STREAM, whose file is SOURCE."
  (note-unread-text
   (or (and source (eq (file-status (native-name source)) :file)
            (ignore-errors (stream-contents stream)))
       :unknown)))

(defun load-compiled (file print)
  "Evaluates the forms of the compiled FILE. Their warnings were given when it was compiled."
  (call-as-outermost-load
   (lambda ()
     (let ((*on-code* nil))
       (call-in-source (lambda () (map-compiled-forms (form-evaluator print) file)) file)))))

(defun load-file (file print external-format)
  "Loads FILE, which exists. Its contents tell whether it is compiled, whatever its name."
  (let ((maker (compiled-file-maker file)))
    (cond ((eq maker :this-version) (load-compiled file print))
          ((or maker (compiled-name-p file))
           (file-trouble file (if maker
                                  "cannot load ~a: another version of tilelisp compiled it"
                                  "cannot load ~a: tilelisp did not compile it")
                         "load its source, or compile that again with compile-file"))
          (t (with-open-file (stream file :external-format external-format)
               (load-stream stream file print))))))

(defvar *last-loaded* nil "The file that RELOAD is to load, or NIL.")

(defvar *loaded-sources* '()
  "A pair for each file that LOAD has been given, the latest first: the truename of its source, and
the package in which the load began. CHECK-SOLVER reads those again.")

(defun note-source-loaded (file)
  "Puts the source of FILE first among *LOADED-SOURCES*, if there is one that can be read twice."
  (let ((source (if (compiled-name-p file) (find-source file) file)))
    (when (and source (eq (file-status (native-name source)) :file))
      (let ((truename (truename source)))
        (setq *loaded-sources*
              (acons truename *package*
                     (remove truename *loaded-sources* :key #'car :test #'equal)))))))

(defun note-loaded (file)
  "Notes that FILE is being loaded, unless it defines a system. It becomes the one for RELOAD,
unless another file is loading it."
  (unless (equal (pathname-type file) "asd")
    (note-source-loaded file)
    (unless *load-truename*
      (setq *last-loaded* file))))

(defun load (file &key (verbose *load-verbose*) (print *load-print*) (if-does-not-exist t)
                    (external-format :default))
  "Evaluates the forms in FILE, which may lack its .lisp and may lie beside the loading file."
  (let ((found (find-file-to-load file)))
    (when (and found verbose)
      (format t "~&; loading ~s~%" (or (and (pathnamep found) (probe-file found)) found)))
    (cond ((streamp found) (load-stream found nil print))
          (found (note-loaded found) (load-file found print external-format))
          (if-does-not-exist (missing-source file)))))

(define-public "EXT" reload)

(defun reload ()
  "Loads again the last file that you loaded, even if that ended in an error.
Example:
  (reload) ;!! no file has been loaded yet
  ;; But after (load \"homework.lisp\") at the prompt, it loads homework.lisp again."
  (load (or *last-loaded* (error "no file has been loaded yet"))))

(defun load-together (files)
  "Loads FILES in turn, as one program for their warnings."
  (call-as-outermost-load (lambda ()
                            (unwind-protect (loop while files do (load (pop files)))
                              (when files (note-unread-text :unknown))))))

(defvar *in-compilation-unit* nil "True if a file being compiled may use what a later one defines.")

(defmacro with-compilation-unit ((&key override) &body body)
  "Evaluates BODY. The files that it loads or compiles count as one program for their warnings."
  `(let ((*in-compilation-unit* t))
     ,override
     (call-as-outermost-load (lambda () (progn ,@body)))))
