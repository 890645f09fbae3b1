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

(defun same-stem-p (name wanted)
  "True if NAME has the stem of WANTED, or is a copy of a file that has."
  (member (file-stem wanted) (former-names name) :key #'file-stem :test #'string-equal))

(defun version-of-p (name wanted)
  "True if the file NAME is WANTED or a copy of it, or is Lisp that differs only in its type."
  (or (copy-of-p name wanted) (and (lisp-file-p name) (same-stem-p name wanted))))

(defun likeliest-first (names wanted)
  "Returns NAMES with any that is WANTED itself first, and then the copies from the last one down."
  (flet ((exact-p (name) (string-equal (last-path-part name) wanted)))
    (append (remove-if-not #'exact-p names)
            (stable-sort (copy-list (remove-if #'exact-p names)) #'> :key #'copy-number))))

(defun own-lisp-files (names assignment)
  "Returns those of NAMES that are Lisp. Students often hand the teacher's files of ASSIGNMENT back
with their own, so those are left out, unless there is nothing else."
  (let ((lisp (remove-if-not #'lisp-file-p names)))
    (or (remove-if (lambda (name) (member name (teachers-files assignment) :test #'copy-of-p)) lisp)
        lisp)))

(defun main-candidates (names assignment latest-first)
  "Returns those of NAMES that may be the file to load for ASSIGNMENT, the likeliest first. The
second value is true if that one can be taken."
  (let ((wanted (assignment-file assignment)))
    (if wanted
        (let ((versions (remove-if-not (lambda (name) (version-of-p name wanted)) names)))
          (values (if latest-first versions (likeliest-first versions wanted)) versions))
        (let ((lisp (own-lisp-files names assignment)))
          (values lisp
                  (and lisp
                       (or (null (rest lisp))
                           (and latest-first
                                (every (lambda (name) (same-upload-p name (first lisp)))
                                       (rest lisp))))))))))

(defun same-upload-p (name other)
  "True if the files NAME and OTHER differ only in their types, or by being copies."
  (same-stem-p name (original-name other)))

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
                      (and latest-first (same-upload-p name main)))))
           (ldiff names (member main names))))

(defun unpacking-request (archive)
  "Returns the words that ask the teacher to unpack the file ARCHIVE."
  (let ((path (named-file-path archive)))
    (format nil "please unpack ~a into the folder ~a~a, and grade again"
            (last-path-part (named-file-name archive)) (folder-part path) (file-stem path))))

(defun choice-note (main rivals wanted latest-first)
  "Returns a note that MAIN is graded, if it has RIVALS or the student did not name it WANTED."
  (let* ((name (last-path-part main))
         (uploaded (and latest-first (before-canvas-copy name))))
    (and (or rivals (and wanted (not (member wanted (list name uploaded) :test #'equalp))))
         (format nil "~a is graded~@[, and not ~{~a~^ or ~}~]" main rivals))))

(defun without-superseded (files)
  "Returns FILES, the latest first, without those that a later one is a new upload of."
  (let ((later-names '()))
    (loop for file in files
          for name = (named-file-name file)
          unless (member name later-names :test #'string-equal)
            collect file
          do (dolist (former (former-names name))
               (push (concatenate 'string (folder-part name) former) later-names)))))

(defun give-files (student files assignment &key latest-first)
  "Returns STUDENT, who has handed in FILES for ASSIGNMENT. LATEST-FIRST is true if they are in the
order of their upload."
  (let ((names (mapcar #'named-file-name files))
        (wanted (assignment-file assignment)))
    (multiple-value-bind (candidates clear) (main-candidates names assignment latest-first)
      (let* ((main (and clear (first candidates)))
             (archive (awaited-archive names main latest-first)))
        (cond (archive
               (setf (student-excuse student) (unpacking-request (file-named archive files))))
              (main
               (let ((file (file-named main files))
                     (current (if latest-first (without-superseded files) files)))
                 (setf (student-files student) (cons file (remove file current))
                       (student-note student)
                       (choice-note main (remove main candidates :test #'string=) wanted
                                    latest-first))))
              (t (setf (student-note student) (absence-note names candidates wanted)))))))
  student)

(defun absence-note (names candidates wanted)
  "Returns a note on why none of NAMES is loaded: there are several CANDIDATES, or none."
  (if candidates
      (format nil "it is not clear which to load: ~{~a~^, ~}" candidates)
      (format nil "there is no ~a~@[, only ~{~a~^, ~}~]" (or wanted "Lisp file") names)))

(defun student-at (path student file-name assignment)
  "Returns STUDENT with the folder or the single file at PATH. Such a file goes by FILE-NAME, and is
loaded whatever name ASSIGNMENT asks for."
  (let ((file (make-named-file :name file-name :path path)))
    (cond ((folder-p path) (give-files student (files-under path) assignment))
          ((archive-p path) (give-files student (list file) assignment))
          (t (setf (student-files student) (list file))
             student))))

(defun operand-student (path assignment)
  "Returns the student whose file or folder is PATH, on the command line."
  (student-at path (make-student :name path) path assignment))

(defun distinct-names (names)
  "Returns NAMES, with a number added to each that an earlier one has in any letter case."
  (let ((taken (make-hash-table :test #'equalp)))
    (loop for name in names
          collect (loop for number from 1
                        for attempt = name then (format nil "~a (~d)" name number)
                        unless (shiftf (gethash attempt taken) t) return attempt))))
