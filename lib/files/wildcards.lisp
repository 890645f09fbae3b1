;;;; Pathnames with wildcards: matching them, translating by them, and finding their files.
;;;;
;;;; In a part of a pathname, * is any text, ? any character and [a-c] one of those; \ makes the
;;;; next character plain. As a directory, ** is any number of them. A part is kept as it was typed,
;;;; and only the functions here look for wildcards in it. So OPEN can open "hw[1].lisp".

;;; Patterns

(defun pattern-items (part)
  "Returns PART as a list of characters, :ANY for *, :ONE for ?, and a string for each [...]."
  (loop with text = (path-part-text part)
        with place = 0
        for character = (character-at text place)
        for close = (and (eql character #\[) (position #\] text :start place))
        while character
        collect (cond ((char= character #\*) :any)
                      ((char= character #\?) :one)
                      (close (subseq text (1+ (shiftf place close)) close))
                      ((char= character #\\) (or (character-at text (incf place)) character))
                      (t character))
        do (incf place)))

(defun in-bracket-p (character bracket)
  "True if CHARACTER is one of those that BRACKET lists, as in \"a-c\", or in \"!a-c\" leaves out."
  (if (find (character-at bracket 0) "!^")
      (not (in-bracket-p character (subseq bracket 1)))
      (loop for place below (length bracket)
            for low = (char bracket place)
            for high = (and (eql (character-at bracket (1+ place)) #\-)
                            (character-at bracket (+ place 2)))
            thereis (char<= low character (or high low))
            do (when high (incf place 2)))))

(defun match-items (items text start)
  "Returns what each wildcard among ITEMS stands for in TEXT from START on, or :NO."
  (destructuring-bind (&optional item &rest others) items
    (flet ((try (end)
             (let ((pieces (match-items others text end)))
               (unless (eq pieces :no)
                 (return-from match-items
                   (if (characterp item) pieces (cons (subseq text start end) pieces)))))))
      (let ((next (character-at text start)))
        (cond ((null item) (unless next (return-from match-items '())))
              ((eq item :any) (loop for end from start to (length text) do (try end)))
              ((null next))
              ((if (stringp item) (in-bracket-p next item) (member item (list :one next)))
               (try (1+ start))))
        :no))))

(defun wild-part-p (part)
  "True if PART of a pathname has a wildcard."
  (notevery #'characterp (pattern-items part)))

(defun match-part (part pattern)
  "Returns what each wildcard of PATTERN stands for in PART, or :NO. NIL is a wildcard too, and any
pattern matches its own text."
  (cond ((member pattern '(nil :wild)) (list part))
        ((equal part pattern) (and (wild-part-p part) (list part)))
        ((stringp part) (match-items (pattern-items pattern) part 0))
        (t :no)))

(defun match-steps (steps patterns)
  "Returns an entry for each wild one of PATTERNS, or :NO if the directories STEPS do not match.
That of a ** lists its directories, and any other is what MATCH-PART returns."
  (flet ((try (entries steps)
           (let ((others (match-steps steps (rest patterns))))
             (unless (eq others :no) (return-from match-steps (append entries others))))))
    (cond ((null patterns) (unless steps (return-from match-steps '())))
          ((eq (first patterns) :wild-inferiors)
           (loop for count from 0 to (length steps)
                 do (try (list (subseq steps 0 count)) (nthcdr count steps))))
          (steps (let ((pieces (match-part (first steps) (first patterns))))
                   (unless (eq pieces :no) (try (and pieces (list pieces)) (rest steps))))))
    :no))

(defun match-directory (file pattern)
  "Does as MATCH-STEPS for the directories of FILE and PATTERN."
  (let ((directory (or (pathname-directory file) '(:relative)))
        (wanted (pathname-directory pattern)))
    (cond ((null wanted) '())
          ((eq (first directory) (first wanted)) (match-steps (rest directory) (rest wanted)))
          (t :no))))

(defun wild-pathname-p (file &optional part)
  "True if FILE has a wildcard, or has one in its PART: :DIRECTORY, :NAME or :TYPE."
  (check-option part '(nil :host :device :directory :name :type :version))
  (some #'wild-part-p
        (append (and (member part '(nil :directory)) (rest (pathname-directory file)))
                (and (member part '(nil :name)) (list (pathname-name file)))
                (and (member part '(nil :type)) (list (pathname-type file))))))

(defun pathname-match-p (file pattern)
  "True if FILE matches PATTERN, such as \"boards/**/*.txt\", in each part that PATTERN has."
  (not (member :no (list (match-directory file pattern)
                         (match-part (pathname-name file) (pathname-name pattern))
                         (match-part (pathname-type file) (pathname-type pattern))))))

;;; Translating

(defun fill-pattern (pattern pieces)
  "Returns the text of PATTERN with the PIECES in place of its wildcards."
  (format nil "~{~a~}" (loop for item in (pattern-items pattern)
                             collect (cond ((characterp item) item)
                                           (pieces (path-part-text (pop pieces)))
                                           (t (error "~s has too many wildcards" pattern))))))

(defun translate-part (part from to)
  "Returns what becomes of the name or type PART, which matches FROM, by the pattern TO."
  (cond ((member to '(nil :wild)) part)
        ((wild-part-p to) (fill-pattern to (or (match-part part from) (list part))))
        (t to)))

(defun translate-directory (file from to)
  "Returns what becomes of the directory of FILE, which matches FROM, by the pattern TO."
  (let ((directory (pathname-directory to))
        (entries (match-directory file from)))
    (if directory
        (cons (first directory)
              (loop for step in (rest directory)
                    append (cond ((not (wild-part-p step)) (list step))
                                 ((null entries) (error "~s has too many wild directories" to))
                                 ((keywordp step) (pop entries))
                                 (t (list (fill-pattern step (pop entries)))))))
        (pathname-directory file))))

(defun translate-pathname (file from to &key)
  "Returns the pattern TO, filled in with what the wildcards of the pattern FROM match in FILE."
  (unless (pathname-match-p file from)
    (error "~s does not match ~s" (namestring file) (namestring from)))
  (flet ((translate (part) (apply #'translate-part (mapcar part (list file from to)))))
    (build-pathname (translate-directory file from to)
                    (translate #'pathname-name) (translate #'pathname-type))))

;;; Finding files

(defun matching-entries (folder pattern)
  "Returns the names in FOLDER that match PATTERN. As in a shell, a leading dot must be given."
  (loop for name in (directory-entries folder)
        unless (or (and (char= (char name 0) #\.) (not (text-at-p "." pattern)))
                   (eq (match-part name pattern) :no))
          collect name))

(defun real-folder (folder name)
  "Returns the true name of NAME in FOLDER, with a slash at its end, or NIL if it is no directory."
  (let ((path (concatenate 'string folder name)))
    (and (eq (file-status path) :directory)
         (format nil "~a/" (string-right-trim "/" (real-file-name path))))))

(defun matching-subfolders (folder pattern)
  "Returns the true names of the directories in FOLDER that match PATTERN."
  (loop for name in (matching-entries folder pattern)
        when (real-folder folder name) collect it))

(defun folders-at-any-depth (top)
  "Returns the folder TOP and all below it that can be listed, each once, wherever links may lead."
  (let ((seen (make-hash-table :test #'equal)))
    (labels ((visit (folder)
               (unless (shiftf (gethash folder seen) t)
                 (handler-case (matching-subfolders folder "*")
                   (file-error () '())
                   (:no-error (others) (cons folder (mapcan #'visit others)))))))
      (visit top))))

(defun folders-after-step (folder step)
  "Returns the folders to which STEP, a part of a pathname's directory, leads from FOLDER."
  (cond ((eq step :wild-inferiors) (folders-at-any-depth folder))
        ((wild-part-p step) (matching-subfolders folder (path-part-text step)))
        (t (listify (real-folder folder (path-part-text step))))))

(defun matching-folders (pattern)
  "Returns the true names of the directories that match that of the pathname PATTERN."
  (let* ((name (native-name (directory-namestring pattern)))
         (folders (listify (real-folder "" (if (text-at-p "/" name) "/" ".")))))
    (dolist (step (directory-steps name 0) folders)
      (setq folders (mapcan (lambda (folder) (folders-after-step folder step)) folders)))))

(defun matching-names (folder pattern)
  "Returns the names in FOLDER that may match the name and type of PATTERN. The type * may be none."
  (let ((name (file-namestring pattern)))
    (append (and (eq (pathname-type pattern) :wild)
                 (remove-if #'pathname-type
                            (matching-entries folder (path-part-text (pathname-name pattern)))))
            (if (wild-part-p name) (matching-entries folder name) (list name)))))

(defun directory (pattern &key resolve-symlinks)
  "Returns the true names of the files that match PATTERN, such as \"boards/*.txt\", in order."
  (declare (ignore resolve-symlinks))
  (let* ((pattern (merge-pathnames pattern))
         (*default-pathname-defaults* (pathname ""))
         (files (loop for folder in (matching-folders pattern)
                      nconc (loop for name in (matching-names folder pattern)
                                  when (probe-file (concatenate 'string folder name)) collect it))))
    (loop for (file next) on (sort files #'string< :key #'namestring)
          unless (equal file next) collect file)))
