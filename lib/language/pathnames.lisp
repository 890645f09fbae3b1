;;;; Pathnames: a file's name taken apart into a directory, a name and a type.

(defvar *pathname-layout* (make-layout 'pathname '(directory name type) '(pathname)))

(defun build-pathname (directory name type)
  "Returns a pathname with these parts."
  (make-structure *pathname-layout* directory name type))

(defvar *default-pathname-defaults* (build-pathname nil nil nil)
  "Supplies the parts that a pathname lacks. Empty, it stands for the working directory.")

(defun pathnamep (object)
  "True if OBJECT is a pathname."
  (eq (structure-layout object) *pathname-layout*))

;;; From text

(defun parse-path-part (text)
  "Returns TEXT, or the keyword that it stands for."
  (cond ((string= text "*") :wild)
        ((string= text "**") :wild-inferiors)
        (t text)))

(defun directory-steps (text start)
  "Returns the parts of TEXT from START on that have a slash after them."
  (let ((steps '()))
    (do ((slash (position #\/ text :start start) (position #\/ text :start start)))
        ((null slash) (nreverse steps))
      (let ((step (subseq text start slash)))
        (cond ((string= step "..") (push :up steps))
              ((string/= step "") (push (parse-path-part step) steps))))
      (setq start (1+ slash)))))

(defun parse-directory (text)
  "Returns the directory of the file name TEXT, as in (:ABSOLUTE \"home\" \"ann\")."
  (case (position #\/ text)
    ((nil) nil)
    (0 (cons :absolute (directory-steps text 1)))
    (t (if (string= text "~/" :end1 2)
           (list* :absolute :home (directory-steps text 2))
           (cons :relative (directory-steps text 0))))))

(defun parse-file-name (text)
  "Returns the pathname that TEXT spells."
  (let* ((file (subseq text (1+ (or (position #\/ text :from-end t) -1))))
         (dot (and (> (length file) 1) (position #\. file :start 1 :from-end t))))
    (build-pathname (parse-directory text)
                    (and (string/= file "") (parse-path-part (subseq file 0 dot)))
                    (and dot (parse-path-part (subseq file (1+ dot)))))))

(defun pathname (file)
  "Returns the pathname of FILE: a string, a pathname or a file stream."
  (cond ((pathnamep file) file)
        ((stringp file) (parse-file-name file))
        ((and (streamp file) (stream-file-name file)) (parse-file-name (stream-file-name file)))
        (t (wrong-type file '(or string pathname file-stream) "the name of a file"))))

(defun parse-namestring (thing &optional host defaults &key (start 0) end junk-allowed)
  "Returns the pathname that THING spells from START up to END, and where it ended."
  (declare (ignore host defaults junk-allowed))
  (if (stringp thing)
      (values (pathname (subseq thing start end)) (or end (length thing)))
      (values (pathname thing) start)))

;;; Parts

(defun in-case (part case)
  "Returns PART, or a list of parts. If CASE is :COMMON, one that is all in one case has the other."
  (cond ((not (eq case :common)) part)
        ((listp part) (mapcar (lambda (step) (in-case step case)) part))
        ((not (stringp part)) part)
        ((notany #'upper-case-p part) (string-upcase part))
        ((notany #'lower-case-p part) (string-downcase part))
        (t part)))

(defun pathname-directory (file &key case)
  "Returns the directory of FILE as a list, such as (:RELATIVE \"data\"), or NIL."
  (in-case (structure-ref (pathname file) 0) case))

(defun pathname-name (file &key case)
  "Returns the name of FILE without its directory and its type, or NIL."
  (in-case (structure-ref (pathname file) 1) case))

(defun pathname-type (file &key case)
  "Returns what follows the last dot in the name of FILE, or NIL."
  (in-case (structure-ref (pathname file) 2) case))

(defun pathname-host (file &key case)
  "Returns NIL: files have no host."
  (declare (ignore case))
  (and (pathname file) nil))

(defun pathname-device (file &key case)
  "Returns NIL: files have no device."
  (pathname-host file :case case))

(defun pathname-version (file)
  "Returns NIL: files have no version."
  (pathname-host file))

;;; To text

(defun path-part-text (part)
  "Returns the text for one PART of a pathname."
  (case part
    ((nil :unspecific) "")
    (:wild "*")
    (:wild-inferiors "**")
    ((:up :back) "..")
    (:home "~")
    (t (if (stringp part) part (wrong-type part 'string "a part of a file's name")))))

(defun directory-namestring (file)
  "Returns the directory of FILE as text that ends in a slash, or an empty string."
  (let ((directory (pathname-directory file)))
    (format nil "~:[~;/~]~{~a/~}"
            (and (eq (first directory) :absolute) (not (eq (second directory) :home)))
            (mapcar #'path-part-text (rest directory)))))

(defun file-namestring (file)
  "Returns the name and the type of FILE as text."
  (let ((type (pathname-type file)))
    (format nil "~a~@[.~a~]" (path-part-text (pathname-name file))
            (and type (not (eq type :unspecific)) (path-part-text type)))))

(defun host-namestring (file)
  "Returns an empty string: files have no host."
  (path-part-text (pathname-host file)))

(defun namestring (file)
  "Returns the whole name of FILE as text."
  (concatenate 'string (directory-namestring file) (file-namestring file)))

(defun enough-namestring (file &optional (defaults *default-pathname-defaults*))
  "Returns the name of FILE as text, without the directory of DEFAULTS if it starts with that."
  (let ((name (namestring file))
        (prefix (directory-namestring defaults)))
    (if (eql (search prefix name) 0) (subseq name (length prefix)) name)))

;;; Building

(defun merge-directories (directory default)
  "Returns DIRECTORY, which if it is relative starts from DEFAULT."
  (cond ((null directory) default)
        ((and default (eq (first directory) :relative))
         (let ((steps (reverse default)))
           (dolist (step (rest directory) (nreverse steps))
             (if (and (eq step :back) (stringp (first steps))) (pop steps) (push step steps)))))
        (t directory)))

(defun directory-list (directory)
  "Returns the list that the :DIRECTORY argument of MAKE-PATHNAME stands for."
  (cond ((stringp directory) (list :absolute directory))
        ((eq directory :wild) (list :absolute :wild-inferiors))
        ((or (null directory)
             (and (consp directory) (member (first directory) '(:absolute :relative))))
         (copy-list directory))
        (t (wrong-type directory '(or string list) "a directory such as (:relative \"data\")"))))

(defun make-pathname (&key host device (directory nil directory-p) (name nil name-p)
                        (type nil type-p) version (defaults "") case)
  "Returns a pathname with the given parts, and the others from DEFAULTS."
  (declare (ignore host device version))
  (let ((pathname (build-pathname
                   (if directory-p
                       (in-case (directory-list directory) case)
                       (pathname-directory defaults))
                   (if name-p (in-case name case) (pathname-name defaults))
                   (if type-p (in-case type case) (pathname-type defaults)))))
    (namestring pathname)               ; refuses parts that are not text
    pathname))

(defun merge-pathnames (file &optional (defaults *default-pathname-defaults*) default-version)
  "Returns the pathname of FILE, with the parts that it lacks taken from DEFAULTS."
  (declare (ignore default-version))
  (build-pathname (merge-directories (pathname-directory file) (pathname-directory defaults))
                  (or (pathname-name file) (pathname-name defaults))
                  (or (pathname-type file) (pathname-type defaults))))

(defun user-homedir-pathname (&optional host)
  "Returns the user's home directory."
  (declare (ignore host))
  (pathname (format nil "~@[~a~]/" (environment-variable "HOME"))))
