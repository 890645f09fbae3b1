;;;; One student: which of the files handed in is the one to load.

(defstruct (student (:copier nil))
  "Someone who has handed something in."
  name
  id                                    ; the platform's, if any
  roster-columns                        ; the columns of a Canvas gradebook that may hold that id
  late
  files                                 ; those that may be read, the one to load first; or none
  note                                  ; on anything unusual, for both student and teacher
  excuse)                               ; why there can be no score, if that is not their fault

(defun version-of-p (name wanted)
  "True if the file NAME is WANTED, or is Lisp that differs only in its type or by being a copy."
  (or (string-equal (last-path-part name) wanted)
      (and (lisp-file-p name) (same-stem-p name wanted))))

(defun same-stem-p (name wanted)
  "True if NAME has the stem of WANTED, or is a copy of a file that has."
  (member (file-stem wanted) (list (file-stem name) (original-stem name)) :test #'string-equal))

(defun likeliest-first (names wanted)
  "Returns NAMES with any that is WANTED itself first, and then the copies from the last one down."
  (flet ((exact-p (name) (string-equal (last-path-part name) wanted)))
    (append (remove-if-not #'exact-p names)
            (stable-sort (copy-list (remove-if #'exact-p names)) #'>
                         :key (lambda (name) (nth-value 1 (original-stem name)))))))

(defun main-candidates (names wanted latest-first)
  "Returns those of NAMES that may be the file to load, the likeliest first. The second value is
true if that one can be taken. WANTED is the assignment's :FILE, which may be NIL."
  (if wanted
      (let ((versions (remove-if-not (lambda (name) (version-of-p name wanted)) names)))
        (values (if latest-first versions (likeliest-first versions wanted)) versions))
      (let* ((lisp (remove-if-not #'lisp-file-p names))
             (different (remove-duplicates lisp :key (if latest-first #'original-stem #'identity)
                                                :test #'string-equal)))
        (values lisp (= (length different) 1)))))

(defun unpacked-p (archive names)
  "True if some of NAMES lie in a folder that is named after ARCHIVE, beside it."
  (let ((folder (format nil "~a~a/" (folder-part archive) (file-stem archive))))
    (some (lambda (name) (text-at-p folder name)) names)))

(defun awaited-archive (names main latest-first)
  "Returns an archive among NAMES that must be unpacked first: any, if there is no MAIN file, and
otherwise one that is a later upload of that file."
  (find-if (lambda (name)
             (and (archive-p name)
                  (not (unpacked-p name names))
                  (or (null main)
                      (and latest-first (string-equal (original-stem name) (original-stem main))))))
           (ldiff names (member main names))))

(defun unpacking-request (archive)
  "Returns the words that ask the teacher to unpack the file ARCHIVE."
  (let ((path (named-file-path archive)))
    (format nil "please unpack ~a into the folder ~a~a, and grade again"
            (last-path-part (named-file-name archive)) (folder-part path) (file-stem path))))

(defun choice-note (main rivals wanted latest-first)
  "Returns a note that MAIN is graded, if it has RIVALS or another name than WANTED."
  (let ((own-name (if latest-first (original-name main) (last-path-part main))))
    (and (or rivals
             (and wanted (string-not-equal own-name wanted)
                  (string-not-equal (last-path-part main) wanted)))
         (format nil "~a is graded~@[, and not ~{~a~^ or ~}~]" main rivals))))

(defun give-files (student files wanted &key latest-first)
  "Returns STUDENT, who has handed in FILES, of which WANTED is the one to load. LATEST-FIRST is
true if they are in the order of their upload."
  (let ((names (mapcar #'named-file-name files)))
    (multiple-value-bind (candidates clear) (main-candidates names wanted latest-first)
      (let* ((main (and clear (first candidates)))
             (archive (awaited-archive names main latest-first)))
        (cond (archive
               (setf (student-excuse student) (unpacking-request (file-named archive files))))
              (main
               (let ((file (file-named main files)))
                 (setf (student-files student) (cons file (remove file files))
                       (student-note student)
                       (choice-note main (rest candidates) wanted latest-first))))
              (t (setf (student-note student) (absence-note names candidates wanted)))))))
  student)

(defun absence-note (names candidates wanted)
  "Returns a note on why none of NAMES is loaded: there are several CANDIDATES, or none."
  (if candidates
      (format nil "it is not clear which to load: ~{~a~^, ~}" candidates)
      (format nil "there is no ~a~@[, only ~{~a~^, ~}~]" (or wanted "Lisp file") names)))

(defun student-at (path student file-name wanted)
  "Returns STUDENT with the folder or the single file at PATH. Such a file goes by FILE-NAME, and is
loaded whatever the assignment has WANTED."
  (let ((file (make-named-file :name file-name :path path)))
    (cond ((folder-p path) (give-files student (files-under path) wanted))
          ((archive-p path) (give-files student (list file) wanted))
          (t (setf (student-files student) (list file))
             student))))

(defun operand-student (path wanted)
  "Returns the student whose file or folder is PATH, on the command line."
  (student-at path (make-student :name path) path wanted))

(defun distinct-names (names)
  "Returns NAMES, with a number added to each that an earlier one has in any letter case."
  (let ((taken (make-hash-table :test #'equalp)))
    (loop for name in names
          collect (loop for number from 1
                        for attempt = name then (format nil "~a (~d)" name number)
                        unless (shiftf (gethash attempt taken) t) return attempt))))
