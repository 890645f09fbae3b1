;;;; Finding the students in a folder, and the files of each.

(defstruct (student (:copier nil))
  "FILES has a list (name path) for each file that the submission may read, the one to load first.
It is empty if there is none to load. NOTE says so, or anything else unusual."
  name files note)

(defvar *private-files* '() "The real names of files and folders that are no student's.")

;;; Names of files

(defun last-path-part (name)
  "Returns what follows the last slash or backslash in NAME."
  (subseq name (1+ (or (position-if (lambda (c) (find c "/\\")) name :from-end t) -1))))

(defun path-in (folder name)
  "Returns the path of NAME within FOLDER."
  (format nil "~a/~a" (string-right-trim "/" folder) name))

(defun has-type-p (name &rest types)
  "True if NAME ends in a dot and one of TYPES."
  (let ((dot (position #\. name :from-end t)))
    (and dot (member (subseq name (1+ dot)) types :test #'string-equal))))

(defun lisp-file-p (name)
  "True if NAME is that of Lisp source. Some editors add .txt."
  (or (has-type-p name "lisp" "lsp" "cl" "l")
      (and (has-type-p name "txt") (lisp-file-p (subseq name 0 (- (length name) 4))))))

(defun archive-p (name)
  "True if NAME is that of packed files."
  (has-type-p name "zip" "tar" "gz" "tgz" "7z" "rar"))

(defun file-stem (name)
  "Returns NAME without its folder and its type."
  (let ((name (last-path-part name)))
    (subseq name 0 (position #\. name :from-end t
                                      :end (and (has-type-p name "txt") (lisp-file-p name)
                                                (- (length name) 4))))))

(defun without-copy-number (name)
  "Returns NAME without the -1 or (1) that a second upload or download gets, and then the number."
  (let* ((stem (file-stem name))
         (digits (string-right-trim ")" stem))
         (mark (string-right-trim "0123456789" digits))
         (rest (string-right-trim "-( " mark)))
    (if (and (string/= mark digits) (find-if (lambda (c) (find c "-(")) mark :start (length rest)))
        (values (concatenate 'string rest (subseq (last-path-part name) (length stem)))
                (parse-integer digits :start (length mark)))
        (values (last-path-part name) 0))))

;;; One student

(defun listed-names (folder)
  "Returns the names in FOLDER in order, but for those that a system or an editor leaves behind."
  (sort (remove-if (lambda (name)
                     (or (find (char name 0) ".#") (char= (char name (1- (length name))) #\~)
                         (member name '("__MACOSX" "Thumbs.db" "desktop.ini") :test #'string-equal)
                         (member (real-file-name (path-in folder name)) *private-files*
                                 :test #'equal)))
                   (directory-entries folder))
        #'string<))

(defun files-under (folder &optional (prefix ""))
  "Returns (name path) for each file in FOLDER, and then in those below it. Links are left out."
  (loop for name in (listed-names folder)
        for path = (path-in folder name)
        for kind = (and (equal (real-file-name path) (path-in (real-file-name folder) name))
                        (file-status path))
        when (eq kind :file)
          collect (list (concatenate 'string prefix name) path) into here
        when (eq kind :directory)
          append (files-under path (format nil "~a~a/" prefix name)) into below
        finally (return (append here below))))

(defun main-files (files wanted)
  "Returns those of FILES that come nearest to being named WANTED; or if that is NIL, all the Lisp."
  (flet ((those (predicate) (remove-if-not predicate files :key #'first)))
    (if wanted
        (or (those (lambda (name) (string-equal (last-path-part name) wanted)))
            (those (lambda (name)
                     (and (lisp-file-p name)
                          (member (file-stem wanted)
                                  (list (file-stem name) (file-stem (without-copy-number name)))
                                  :test #'string-equal)))))
        (those #'lisp-file-p))))

(defun student-with (name files wanted)
  "Returns the student NAME, who has handed in FILES, of which WANTED is the one to load."
  (let* ((mains (main-files files wanted))
         (main (and (or wanted (null (rest mains))) (first mains)))
         (names (mapcar #'first files))
         (archive (find-if #'archive-p names)))
    (make-student
     :name name :files (and main (cons main (remove main files)))
     :note (cond ((and main (or (rest mains)
                                (and wanted
                                     (string-not-equal (last-path-part (first main)) wanted))))
                  (format nil "~a is graded~@[, and not ~{~a~^ or ~}~]"
                          (first main) (mapcar #'first (rest mains))))
                 (main nil)
                 (archive (format nil "please unpack ~a, and grade again" archive))
                 (mains (format nil "it is not clear which to load: ~{~a~^, ~}" names))
                 (t (format nil "there is no ~:[Lisp file~;~:*~a~]~@[, only ~{~a~^, ~}~]"
                            wanted names))))))

(defun operand-student (name wanted)
  "Returns the student whose file or folder is NAME, on the command line."
  (cond ((eq (file-status name) :directory) (student-with name (files-under name) wanted))
        ((archive-p name) (student-with name (list (list name name)) wanted))
        (t (make-student :name name :files (list (list name name))))))

;;; Downloads

(defun canvas-parts (file)
  "For a FILE such as ada_LATE_11_22_hw1-1.lsp, returns the student's name and id, the name of the
file as it was handed in, and the id of that upload. For any other, returns NIL."
  (flet ((idp (part) (and (string/= part "") (every #'digit-char-p part))))
    (loop with parts = (split-text file #\_)
          for tail on (rest parts)
          when (and (cddr tail) (idp (first tail)) (idp (second tail)))
            return (values (join-text (remove "LATE" (ldiff parts tail) :start 1
                                                                        :test #'string-equal)
                                      #\_)
                           (first tail) (join-text (cddr tail) #\_)
                           (parse-integer (second tail))))))

(defun canvas-students (folder names wanted)
  "Returns the students who have the files NAMES of a Canvas download. Their last upload counts."
  (let ((students '()))                 ; of ((name id) file...)
    (dolist (file (stable-sort (copy-list names) #'<
                               :key (lambda (name) (nth-value 3 (canvas-parts name)))))
      (multiple-value-bind (name id own-name) (canvas-parts file)
        (let ((entry (or (assoc (list name id) students :test #'equal)
                         (first (push (list (list name id)) students)))))
          ;; The -1 of part-1.lsp may be the student's own, so the file goes by both names.
          (dolist (own-name (list own-name (without-copy-number own-name)))
            (setf (rest entry) (cons (list own-name (path-in folder file))
                                     (remove own-name (rest entry) :key #'first
                                                                   :test #'string-equal)))))))
    (loop for ((name id) . files) in students
          collect (student-with (if (> (count name students :key #'caar :test #'string=) 1)
                                    (format nil "~a_~a" name id)
                                    name)
                                (if wanted
                                    files
                                    (remove-duplicates files :key #'second :test #'string=
                                                             :from-end t))
                                wanted))))

(defun gradescope-submitters (folder)
  "Returns a list (subfolder name...) for each submission that an export in FOLDER describes."
  (let ((file (path-in folder "submission_metadata.yml")) (entries '()) (mark "  - :name: "))
    (dolist (line (and (file-status file) (split-text (file-contents file) #\Newline)) entries)
      (cond ((text-at-p "submission_" line) (push (list (string-right-trim ": " line)) entries))
            ((and entries (text-at-p mark line) (not (text-at-p "!" line (length mark))))
             (push (string-trim "\"' " (subseq line (length mark))) (rest (first entries))))))))

;;; A class

(defun folder-students (folder names wanted)
  "Returns the students who have the subfolders NAMES of FOLDER."
  (loop with submitters = (gradescope-submitters folder)
        for name in names
        append (loop for who in (or (rest (assoc name submitters :test #'string=)) (list name))
                     collect (student-with who (files-under (path-in folder name)) wanted))))

(defun loose-students (folder names taken)
  "Returns a student for each of NAMES in FOLDER, such as ada.lisp, that may be a submission.
The subfolders TAKEN are students already."
  (loop for name in names
        for path = (path-in folder name)
        if (lisp-file-p name)
          collect (make-student :name (file-stem name) :files (list (list name path)))
        else if (and (archive-p name) (not (member (file-stem name) taken :test #'string=)))
          collect (student-with (file-stem name) (list (list name path)) nil)
        else if (not (or (archive-p name) (string= name "submission_metadata.yml")))
          do (complain path "note" "passed over: it is neither Lisp nor a student's folder")))

(defun with-distinct-names (students)
  "Returns STUDENTS, with a number added to each name that an earlier one has in any letter case."
  (let ((taken (make-hash-table :test #'equalp)))
    (dolist (student students students)
      (loop with name = (student-name student)
            for number from 2
            while (gethash (student-name student) taken)
            do (setf (student-name student) (format nil "~a (~d)" name number)))
      (setf (gethash (student-name student) taken) t))))

(defun class-students (folder wanted)
  "Returns the students of the class in FOLDER, by name. WANTED is the file to load, if it is set."
  (let* ((names (and (eq (file-status folder) :directory) (listed-names folder)))
         (folders (remove :directory names :key (lambda (name) (file-status (path-in folder name)))
                                           :test-not #'eq))
         (files (remove-if (lambda (name) (member name folders)) names))
         (archive (if names
                      (and (null (rest names)) files (not (canvas-parts (first files)))
                           (first files))
                      folder)))
    (cond ((and archive (archive-p archive))
           (usage-error "please unpack ~a, and give --class the folder" archive))
          ((and folders (null (rest folders))
                (gradescope-submitters (path-in folder (first folders))))
           (class-students (path-in folder (first folders)) wanted))
          (t (let ((students
                     (append (folder-students folder folders wanted)
                             (canvas-students folder (remove-if-not #'canvas-parts files) wanted)
                             (loose-students folder (remove-if #'canvas-parts files) folders))))
               (unless students (usage-error "--class: there are no submissions in ~a" folder))
               (with-distinct-names (stable-sort students #'string-lessp :key #'student-name)))))))
