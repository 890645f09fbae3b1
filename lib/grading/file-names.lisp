;;;; The files that students hand in, and what their names say. The names are plain strings, as in
;;;; files/plain-names.lisp.

(defstruct (named-file (:copier nil))
  "A file that a submission knows by NAME, and the grader by PATH. Its TEXT is read when needed."
  name path text
  teachers)                             ; true unless the student handed it in

(defun file-named (name files)
  "Returns the one of FILES that has just this NAME, or NIL."
  (find name files :key #'named-file-name :test #'equal))

;;; Types

(defun lisp-file-p (name)
  "True if NAME is that of Lisp source. Some editors add .txt, and Canvas may make that -1.txt."
  (or (has-type-p name "lisp" "lsp" "cl" "l")
      (and (has-type-p name "txt")
           (lisp-file-p (without-type (or (before-canvas-copy name) name))))))

(defun archive-p (name)
  "True if NAME is that of packed files."
  (has-type-p name "zip" "tar" "gz" "tgz" "bz2" "xz" "7z" "rar"))

(defun file-stem (name)
  "Returns NAME without its folder and its type. Both parts of .lisp.txt and .tar.gz are the type."
  (let ((stem (without-type (last-path-part name))))
    (if (or (and (has-type-p name "txt") (lisp-file-p name))
            (and (archive-p name) (has-type-p stem "tar")))
        (without-type stem)
        stem)))

;;; Copies

(defun without-uuid (stem)
  "Returns STEM without the dash and the UUID at its end, or NIL if it has none."
  (let* ((group-lengths '(8 4 4 4 12))
         (parts (split-text stem #\-))
         (groups (last (rest parts) (length group-lengths))))
    (and (equal (mapcar #'length groups) group-lengths)
         (every (lambda (group) (every (lambda (digit) (digit-char-p digit 16)) group)) groups)
         (join-text (ldiff parts groups) #\-))))

(defun split-copy-number (stem opener closer)
  "If STEM ends in a number between the strings OPENER and CLOSER, returns what comes before that
and the number."
  (let* ((end (- (length stem) (length closer)))
         (start (and (plusp end) (search opener stem :from-end t :end2 end)))
         (digits (and start (subseq stem (+ start (length opener)) end))))
    (and digits (digits-p digits) (text-at-p closer stem end)
         (values (trim-white (subseq stem 0 start)) (parse-integer digits)))))

(defun before-canvas-copy (name)
  "If Canvas has put -1 or a UUID before the last dot of NAME, returns the name without that. The
second value is the number of the copy, or 0."
  (let ((stem (without-type name)))
    (multiple-value-bind (numbered number) (split-copy-number stem "-" "")
      (let ((original (or (without-uuid stem) numbered)))
        (and original
             (values (concatenate 'string original (subseq name (length stem))) (or number 0)))))))

(defun before-browser-copy (name)
  "If a browser has put (1) before the type of NAME, returns the name without that, and the number."
  (let ((stem (file-stem name)))
    (multiple-value-bind (original number) (split-copy-number stem "(" ")")
      (and original (values (concatenate 'string original (subseq name (length stem))) number)))))

(defun copy-number (name)
  "Returns the number that the file NAME has as a copy, or 0."
  (let ((name (last-path-part name)))
    (or (nth-value 1 (before-browser-copy name)) (nth-value 1 (before-canvas-copy name)) 0)))

(defun former-names (name)
  "Returns NAME without its folder, and then each name that it had before it was copied. For
hw1 (2)-1.lisp those are hw1 (2).lisp and hw1.lisp. A mark of Canvas's is always the last."
  (let* ((own (last-path-part name))
         (uploaded (before-canvas-copy own)))
    (append (and uploaded (list own))
            (loop for former = (or uploaded own) then (before-browser-copy former)
                  while former
                  collect former))))

(defun original-name (name)
  "Returns the first name that the file NAME had, without its folder."
  (first (last (former-names name))))

(defun copy-of-p (name original)
  "True if the file NAME is ORIGINAL or a copy of it, in whatever folder or letter case."
  (member (last-path-part original) (former-names name) :test #'string-equal))

;;; Listing

(defvar *private-files* '() "The real names of files and folders that are no student's.")

(defun litter-p (name path)
  "True if NAME, at PATH, is something that a system or an editor leaves behind."
  (let ((first (char name 0))
        (last (char name (1- (length name)))))
    (or (char= first #\.)
        (member name '("__MACOSX" "Thumbs.db" "desktop.ini") :test #'string-equal)
        (and (or (char= last #\~) (char= first last #\#))
             (not (folder-p path))))))

(defun listed-names (folder)
  "Returns the names in FOLDER in order, but for litter and private files."
  (sort (remove-if (lambda (name)
                     (let ((path (path-in folder name)))
                       (or (litter-p name path)
                           (member (real-file-name path) *private-files* :test #'equal))))
                   (directory-entries folder))
        #'string<))

(defun files-under (folder &optional (prefix ""))
  "Returns the files in FOLDER, and then those below it, with PREFIX before their names. Links are
left out."
  (loop for name in (listed-names folder)
        for path = (path-in folder name)
        for kind = (and (equal (real-file-name path) (path-in (real-file-name folder) name))
                        (file-status path))
        when (eq kind :file)
          collect (make-named-file :name (concatenate 'string prefix name) :path path) into here
        when (eq kind :directory)
          append (files-under path (format nil "~a~a/" prefix name)) into below
        finally (return (append here below))))
