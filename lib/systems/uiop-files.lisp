;;;; UIOP's everyday functions on pathnames and files.

;;; Pathnames

(defun uiop:getcwd ()
  "Returns the working directory."
  (let ((*default-pathname-defaults* (pathname "")))
    (truename "./")))

(defun uiop:temporary-directory ()
  "Returns the directory for temporary files: that of TMPDIR, or else /tmp/."
  (uiop:ensure-directory-pathname (or (environment-variable "TMPDIR") "/tmp/")))

(defun uiop:native-namestring (file)
  "Returns the name by which the operating system knows FILE, or NIL for NIL."
  (and file
       (let ((*default-pathname-defaults* (pathname "")))
         (native-name file))))

(defun uiop:parse-native-namestring (string &key ensure-directory)
  "Returns the pathname that STRING spells, or NIL for NIL. ENSURE-DIRECTORY makes it a directory."
  (and string (if ensure-directory (uiop:ensure-directory-pathname string) (pathname string))))

(defun uiop:directory-pathname-p (file)
  "True if FILE is spelt as a directory, with no name after its last slash."
  (and file (string= (file-namestring file) "")))

(defun uiop:absolute-pathname-p (file)
  "Returns the pathname of FILE if it starts from the root or from the home, and otherwise NIL."
  (and file (eq (first (pathname-directory file)) :absolute) (pathname file)))

(defun uiop:ensure-directory-pathname (file)
  "Returns FILE as the pathname of a directory, so that \"a/b\" gives a/b/."
  (pathname (if (uiop:directory-pathname-p file) file (format nil "~a/" (namestring file)))))

(defun uiop:pathname-directory-pathname (file)
  "Returns the directory that FILE is in, or NIL for NIL."
  (and file (make-pathname :name nil :type nil :defaults file)))

(defun uiop:pathname-parent-directory-pathname (file)
  "Returns the directory above the one that FILE is in, or NIL for NIL."
  (and file
       (make-pathname :directory (merge-directories '(:relative :back) (pathname-directory file)))))

(defun uiop:merge-pathnames* (file &optional (defaults *default-pathname-defaults*))
  "Like MERGE-PATHNAMES, but either argument may be NIL."
  (if (and file defaults) (merge-pathnames file defaults) (or file defaults)))

(defun uiop:subpathname (base name &key type)
  "Returns the pathname of NAME within the directory of BASE. TYPE is a file type to add to a string
NAME, or :DIRECTORY."
  (merge-pathnames (cond ((pathnamep name) name)
                         ((null name) "")
                         ((symbolp name) (uiop:subpathname nil (string-downcase name) :type type))
                         ((eq type :directory) (uiop:ensure-directory-pathname name))
                         (t (format nil "~a~@[.~a~]" name type)))
                   (or (uiop:pathname-directory-pathname base) "")))

;;; Asking about files

(defun uiop:file-exists-p (file)
  "Returns the absolute pathname of FILE if it exists and is not a directory, and otherwise NIL."
  (let ((found (and file (probe-file file))))
    (and (not (uiop:directory-pathname-p found)) found)))

(defun uiop:directory-exists-p (file)
  "Returns the absolute pathname of FILE if it is a directory, and otherwise NIL."
  (let ((found (and file (probe-file file))))
    (and (uiop:directory-pathname-p found) found)))

(defun folder-contents (folder)
  "Returns the absolute pathnames of all that is in FOLDER, in order. Links keep their own names."
  (let ((folder (uiop:directory-exists-p folder)))
    (loop for name in (and folder (sort (directory-entries (native-name folder)) #'string<))
          for file = (uiop:subpathname folder name)
          collect (if (uiop:directory-exists-p file) (uiop:ensure-directory-pathname file) file))))

(defun uiop:directory-files (folder &optional (pattern "*.*"))
  "Returns the files in FOLDER that match PATTERN, such as \"*.txt\", without its directories."
  (remove-if (lambda (file)
               (or (uiop:directory-pathname-p file) (not (pathname-match-p file pattern))))
             (folder-contents folder)))

(defun uiop:subdirectories (folder)
  "Returns the directories in FOLDER."
  (remove-if-not #'uiop:directory-pathname-p (folder-contents folder)))

;;; Changing files

(defun uiop:delete-file-if-exists (file)
  "Deletes FILE and returns true, or returns NIL if there is no such file."
  (and file (probe-file file) (delete-file file)))

(defun uiop:copy-file (source target)
  "Makes the file TARGET a copy of SOURCE, byte for byte."
  (with-open-file (in source :element-type '(unsigned-byte 8))
    (with-open-file (out target :element-type '(unsigned-byte 8)
                                :direction :output :if-exists :supersede)
      (loop for byte = (read-byte in nil) while byte do (write-byte byte out)))))

(defun open-temporary-file (&key (directory (uiop:temporary-directory)) (prefix "tmp") suffix
                              (type "tmp") (direction :io) (element-type 'character)
                              (external-format :default))
  "Returns a stream on a new file in DIRECTORY, with a random name between PREFIX and SUFFIX."
  (loop with state = (make-random-state t)
        for name = (format nil "~a~36r~@[~a~]" prefix (random (expt 36 12) state) suffix)
        thereis (open (uiop:subpathname (truename directory) name :type type)
                      :direction direction :if-exists nil :if-does-not-exist :create
                      :element-type element-type :external-format external-format)))

(defmacro uiop:with-temporary-file ((&rest options &key stream pathname keep &allow-other-keys)
                                    &body body)
  "Runs BODY with the variables given as :STREAM and :PATHNAME bound to a new file, which is then
deleted unless KEEP is true. The forms after :CLOSE-STREAM in BODY run once the stream is closed."
  (let ((closed-part (if (or stream (member :close-stream body)) (member :close-stream body) body))
        (stream (or stream (make-symbol "STREAM")))
        (pathname (or pathname (make-symbol "PATHNAME")))
        (open-options (loop for (key value) on options by #'cddr
                            unless (member key '(:stream :pathname :keep))
                              append (list key value))))
    `(let* ((,stream (open-temporary-file ,@open-options))
            (,pathname (pathname ,stream)))
       (unwind-protect (progn ,@(ldiff body closed-part)
                              ,@(and closed-part `((close ,stream) ,@closed-part)))
         (close ,stream)
         (unless ,keep (uiop:delete-file-if-exists ,pathname))))))

;;; Reading whole files

(defun uiop:slurp-stream-string (stream)
  "Returns the rest of the text of STREAM."
  (with-output-to-string (out)
    (loop (multiple-value-bind (line unfinished) (read-line stream nil "")
            (write-string line out)
            (if unfinished (return) (terpri out))))))

(defun uiop:slurp-stream-lines (stream &key count)
  "Returns a list of the remaining lines of STREAM, or of the next COUNT."
  (loop for number from 1
        for line = (and (or (null count) (<= number count)) (read-line stream nil))
        while line
        collect line))

(defun uiop:read-file-string (file &key (external-format :default))
  "Returns the text of FILE."
  (with-open-file (stream file :external-format external-format)
    (uiop:slurp-stream-string stream)))

(defun uiop:read-file-lines (file &key count (external-format :default))
  "Returns a list of the lines of FILE, or of the first COUNT."
  (with-open-file (stream file :external-format external-format)
    (uiop:slurp-stream-lines stream :count count)))

(defun uiop:read-file-line (file &key (at 0) (external-format :default))
  "Returns the line of FILE whose number, from 0, is AT."
  (nth at (uiop:read-file-lines file :count (1+ at) :external-format external-format)))

(defun uiop:read-file-forms (file &key count (external-format :default))
  "Returns a list of the forms in FILE, or of the first COUNT."
  (with-open-file (stream file :external-format external-format)
    (loop for number from 1
          for form = (if (and count (> number count)) stream (read stream nil stream))
          until (eq form stream)
          collect form)))

(defun uiop:read-file-form (file &key (at 0) (external-format :default))
  "Returns the form of FILE whose number, from 0, is AT. A list such as (1 2) goes on into the form,
and gives element 2 of form 1."
  (let ((path (listify at)))
    (reduce (lambda (form index) (elt form index))
            path
            :initial-value (uiop:read-file-forms file :count (1+ (first path))
                                                      :external-format external-format))))
