;;;; Opening, finding and deleting files.

(defun native-name (file)
  "Returns the name by which the system knows FILE."
  (let* ((pathname (merge-pathnames file))
         (name (namestring pathname)))
    (cond ((eq (second (pathname-directory pathname)) :home)
           (concatenate 'string (namestring (user-homedir-pathname)) (subseq name 2)))
          ((string= name "") ".")
          (t name))))

(defun file-trouble (file control &optional hint)
  "Signals a FILE-ERROR about FILE, whose name is the argument of CONTROL."
  (signal-error 'file-error control (list (namestring file))
                (list :pathname (pathname file) :hint hint)))

;;; Asking about files

(defun probe-file (file)
  "Returns the absolute pathname of FILE if it exists, and otherwise NIL."
  (let* ((name (native-name file))
         (kind (file-status name)))
    (and kind
         (pathname (format nil "~a~:[~;/~]" (or (real-file-name name) name)
                           (eq kind :directory))))))

(defun truename (file)
  "Returns the absolute pathname of FILE, which must exist."
  (or (probe-file file) (file-trouble file "there is no file ~a")))

(defun file-write-date (file)
  "Returns the universal time at which FILE was last written, or NIL if there is no such file."
  (nth-value 1 (file-status (native-name file))))

(defun matching-at-any-depth (pattern)
  "Returns the names that match the shell PATTERN, in which **/ is any number of directories."
  (let ((place (search "**/" pattern)))
    (if place
        (loop for head = (subseq pattern 0 place) then (concatenate 'string head "*/")
              while (or (string= head "") (matching-files head))
              append (matching-at-any-depth (concatenate 'string head (subseq pattern (+ place 3))))
                into names
              finally (return (sort (remove-duplicates names :test #'equal) #'string<)))
        (matching-files pattern))))

(defun directory (pattern &key resolve-symlinks)
  "Returns the pathnames of the files that match PATTERN, such as \"boards/*.txt\"."
  (declare (ignore resolve-symlinks))
  (let ((pattern (if (eq (pathname-type pattern) :wild) ; *.* matches names without a dot too
                     (make-pathname :type (and (not (eq (pathname-name pattern) :wild)) :wild)
                                    :defaults pattern)
                     pattern)))
    (remove nil (mapcar #'probe-file (matching-at-any-depth (native-name pattern))))))

;;; Changing files

(defun delete-file (file)
  "Deletes FILE."
  (remove-file (native-name file)))

(defun rename-file (file new-name)
  "Renames FILE. Returns the new name, and the absolute pathnames from before and after."
  (let ((old (truename file))
        (new (merge-pathnames new-name (truename file))))
    (move-file (native-name file) (native-name new))
    (values new old (truename new))))

(defun ensure-directories-exist (file &key verbose)
  "Creates the directories that FILE is to be in. Returns FILE, and whether any was missing."
  (let ((name (native-name file))
        (created nil))
    (dotimes (end (length name) (values file created))
      (when (and (char= (char name end) #\/) (plusp end) (not (file-status (subseq name 0 end))))
        (when verbose (format t "~&creating directory: ~a/~%" (subseq name 0 end)))
        (setq created (make-directory (subseq name 0 end)))))))

;;; Opening

(defun check-option (value choices)
  "Signals an error unless VALUE is among CHOICES."
  (unless (member value choices)
    (wrong-type value `(member ,@choices) (format nil "one of ~{~s~^, ~}" choices))))

(defun stream-encoding (element-type external-format)
  "Returns :BINARY, :LATIN-1 or :UTF-8 for these arguments of OPEN."
  (let ((format (if (consp external-format) (first external-format) external-format)))
    (check-option format '(:default :utf-8 :utf8 :ascii :us-ascii :latin-1 :latin1 :iso-8859-1))
    (cond ((member element-type '(unsigned-byte (unsigned-byte 8)) :test #'equal) :binary)
          ((check-option element-type '(character base-char standard-char :default)))
          ((member format '(:latin-1 :latin1 :iso-8859-1)) :latin-1)
          (t :utf-8))))

(defun open (file &key (direction :input) (element-type 'character) (if-exists :error)
                    (if-does-not-exist (cond ((eq direction :probe) nil)
                                             ((eq direction :input) :error)
                                             ((member if-exists '(:append :overwrite)) :error)
                                             (t :create)))
                    (external-format :default))
  "Returns a stream that reads FILE or, with :DIRECTION :OUTPUT, writes it."
  (check-option direction '(:input :output :io :probe))
  (check-option if-exists '(:error :supersede :append :overwrite :new-version :rename
                            :rename-and-delete nil))
  (check-option if-does-not-exist '(:error :create nil))
  (let* ((name (native-name file))
         (encoding (stream-encoding element-type external-format))
         (writing (member direction '(:output :io))))
    (when (if (file-status name)
              (or (not writing) (prepare-to-replace file if-exists))
              (prepare-to-create file if-does-not-exist writing))
      (let ((stream (open-file name (if writing direction :input) if-exists encoding)))
        (when (eq direction :probe) (close stream))
        stream))))

(defun prepare-to-replace (file if-exists)
  "Returns true if the existing FILE is to be opened for output."
  (case if-exists
    ((:error :new-version)
     (file-trouble file "the file ~a already exists"
                   "give :if-exists :supersede to replace it, or :if-exists :append to add to it"))
    (:rename (move-file (native-name file) (format nil "~a.bak" (native-name file))))
    (t if-exists)))

(defun prepare-to-create (file if-does-not-exist writing)
  "Returns true if FILE, which does not exist, is to be opened."
  (case if-does-not-exist
    (:error (file-trouble file "cannot open ~a: there is no such file"
                          (and writing "give :if-does-not-exist :create to create it")))
    (:create (or writing (close (open-file (native-name file) :output nil :utf-8))))))
