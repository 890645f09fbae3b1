;;;; Opening, asking about and deleting files.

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

(defun file-author (file)
  "Returns the name of the user who owns FILE, or NIL if that user has none."
  (file-owner (native-name (truename file))))

;;; Changing files

(defun delete-file (file)
  "Deletes FILE."
  (remove-file (native-name file)))

(defun rename-file (file new-name)
  "Renames FILE. Returns the new name, and the absolute pathnames from before and after."
  (let ((old (truename file))
        (new (merge-pathnames new-name (merge-pathnames (native-name file) (truename "./")))))
    (move-file (native-name file) (native-name new))
    (values new old (truename new))))

(defun ensure-directories-exist (file &key verbose)
  "Creates the directories that FILE is to be in. Returns FILE, and whether any was missing."
  (when (intersection '(:wild :wild-inferiors) (pathname-directory (merge-pathnames file)))
    (file-trouble file "cannot create the folders of ~a, since * stands for any folder"))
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

(defun stream-encoding (external-format)
  "Returns :ASCII, :LATIN-1 or :UTF-8 for this argument of OPEN."
  (let ((format (if (consp external-format) (first external-format) external-format)))
    (check-option format '(:default :utf-8 :utf8 :ascii :us-ascii :latin-1 :latin1 :iso-8859-1))
    (case format
      ((:latin-1 :latin1 :iso-8859-1) :latin-1)
      ((:ascii :us-ascii) :ascii)
      (t :utf-8))))

(defun element-layout (type)
  "Returns the bits of an element of TYPE in a file, or 0 for text, and whether it has a sign."
  (cond ((or (member type '(character :default)) (subtypep type 'character)) (values 0 nil))
        ((member type '(unsigned-byte signed-byte)) (values 8 (eq type 'signed-byte)))
        (t (dolist (bits '(8 16 32 64))
             (dolist (kind '(unsigned-byte signed-byte))
               (when (subtypep type (list kind bits))
                 (return-from element-layout (values bits (eq kind 'signed-byte))))))
           (error "a file holds characters, or integers of up to 64 bits, and not ~s" type))))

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
         (encoding (stream-encoding external-format))
         (layout (multiple-value-list (element-layout element-type)))
         (writing (member direction '(:output :io))))
    (when (if (file-status name)
              (or (not writing) (prepare-to-replace file if-exists))
              (prepare-to-create file if-does-not-exist writing))
      (let ((stream (apply #'open-file name (if writing direction :input) if-exists encoding
                           layout)))
        (when (eq direction :probe) (close stream))
        stream))))

(defun prepare-to-replace (file if-exists)
  "Returns true if the existing FILE is to be opened for output."
  (case if-exists
    ((:error :new-version)
     (file-trouble file "the file ~a already exists"
                   "give :if-exists :supersede to replace it, or :if-exists :append to add to it"))
    (t if-exists)))

(defun prepare-to-create (file if-does-not-exist writing)
  "Returns true if FILE, which does not exist, is to be opened."
  (case if-does-not-exist
    (:error (file-trouble file "cannot open ~a: there is no such file"
                          (and writing "give :if-does-not-exist :create to create it")))
    (:create (or writing (close (open-file (native-name file) :output nil :utf-8 0 nil))))))

(defun file-string-length (stream text)
  "Returns how many bytes the string or character TEXT takes in the file STREAM."
  (case (stream-external-format stream)
    (:default 1)
    (:utf-8 (loop for character across (string text)
                  sum (count-if (lambda (code) (>= (char-code character) code))
                                '(0 #x80 #x800 #x10000))))
    (t (length (string text)))))
