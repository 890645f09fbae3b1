;;;; How each learning platform names the files and folders in its download.
;;;;
;;;; To add a platform, write a function that takes one name apart, and give it a row in
;;;; *PLATFORMS* and in docs/grading-a-class.md.

(defstruct (upload (:copier nil))
  "What the name of one file or folder in a download says."
  entry                                 ; that name
  name id                               ; of the student; an anonymous one has no id
  person                                ; EQUAL for the uploads of one student, and for no others
  file                                  ; the name under which it was handed in, if it has one
  (attempt 0)                           ; only a student's highest attempt counts
  number                                ; if there is one, the higher of two uploads is the later
  late)

(defstruct (platform (:copier nil))
  "READER takes the names in a folder and its path, and returns their uploads. INDEX names the
platform's own file there. ROSTER-COLUMNS are those of a Canvas gradebook that hold its ids."
  name reader index roster-columns)

(defun each-name (parser)
  "Returns a reader that calls PARSER on each name. That returns an upload or NIL."
  (lambda (names folder)
    (declare (ignore folder))
    (remove nil (mapcar parser names))))

(defun underscored (parts)
  "Returns PARTS with underscores between them, or NIL if that comes to nothing."
  (let ((text (join-text parts #\_)))
    (and (string/= text "") text)))

;;; Canvas: doeann_LATE_11_22_hw1-1.lisp, LATE_anon_k2WWe_22_hw1.lisp, doeann_11_text.html
;;; The 11 is the student's id, and the 22 that of the file.

(defun late-mark-p (part)
  "True if PART of a name is Canvas's mark for late work."
  (string-equal part "LATE"))

(defun canvas-upload-of (entry after-id &rest student)
  "Returns the upload ENTRY, if AFTER-ID are the parts that follow a student's id in such a name.
STUDENT are further arguments for MAKE-UPLOAD."
  (cond ((and (rest after-id) (digits-p (first after-id)))
         (apply #'make-upload :entry entry :number (parse-integer (first after-id))
                              :file (underscored (rest after-id)) student))
        ((member after-id '(("text.html") ("link.html")) :test #'equal)
         (apply #'make-upload :entry entry :number 0 :file (first after-id) student))))

(defun anonymous-canvas-upload (entry parts)
  "Returns the upload ENTRY, whose name has PARTS, if it is from an anonymous assignment."
  (let ((late (late-mark-p (first parts))))
    (destructuring-bind (&optional mark code &rest after-id) (if late (rest parts) parts)
      (and (equal mark "anon")
           (canvas-upload-of entry after-id :name code :person (list :anonymous code)
                                            :late late)))))

(defun canvas-upload (entry)
  "Returns the upload that Canvas would name ENTRY, or NIL."
  (let ((parts (split-text entry #\_)))
    (or (anonymous-canvas-upload entry parts)
        (loop for tail on (rest parts)
              for (id . after-id) = tail
              for before = (ldiff parts tail)
              for late = (and (rest before) (late-mark-p (first (last before))))
              thereis (and (digits-p id)
                           (canvas-upload-of entry after-id
                                             :name (join-text (if late (butlast before) before) #\_)
                                             :id id :person id :late late))))))

;;; Blackboard: Week 1_adoe_attempt_2026-10-05-12-00-00_hw1.lisp
;;; Each attempt also has a receipt, whose name ends in the time and .txt.

(defun blackboard-time (part)
  "Returns as one number the year, month, day, hour, minute and second in PART, or NIL."
  (let ((fields (split-text (without-type part) #\-)))
    (and (equal (mapcar #'length fields) '(4 2 2 2 2 2))
         (every #'digits-p fields)
         (parse-integer (remove #\- (without-type part))))))

(defun blackboard-upload (entry)
  "Returns the upload that Blackboard would name ENTRY, or NIL. Its person is a list of the parts of
the title and the username, and it has no name yet."
  (loop with parts = (split-text entry #\_)
        for tail on (cddr parts)
        for (word time . file) = tail
        when (and (string= word "attempt") time (blackboard-time time))
          return (make-upload :entry entry :person (ldiff parts tail) :file (underscored file)
                              :attempt (blackboard-time time))))

(defun blackboard-uploads (names folder)
  "Returns the uploads among NAMES. Both the title and a username may have underscores, so the title
is taken to be the parts that all the names share."
  (let* ((uploads (funcall (each-name #'blackboard-upload) names folder))
         (title-length (loop with model = (and uploads (upload-person (first uploads)))
                             for upload in uploads
                             for parts = (upload-person upload)
                             minimize (min (1- (length parts))
                                           (or (mismatch model parts :test #'string=)
                                               (length parts))))))
    (dolist (upload uploads uploads)
      (let ((username (join-text (nthcdr title-length (upload-person upload)) #\_)))
        (setf (upload-name upload) username
              (upload-id upload) username)))))

;;; Brightspace: the folder 7001-300 - Ann Doe - Oct 4, 2026 905 AM, or a file that has
;;; " - hw1.lisp" after that. The 7001 is the student's id.

(defun split-at-dashes (text)
  "Returns the parts of TEXT between the dashes that have a space on each side."
  (loop with separator = " - "
        for start = 0 then (+ end (length separator))
        for end = (search separator text :start2 start)
        collect (subseq text start end)
        while end))

(defun month-number (word)
  "Returns the number, from 0, of the month whose English name starts like WORD; or NIL."
  (position-if (lambda (month) (text-at-p month (string-downcase word)))
               '("jan" "feb" "mar" "apr" "may" "jun" "jul" "aug" "sep" "oct" "nov" "dec")))

(defun day-time (clock half)
  "Returns the time CLOCK, such as 905, on a clock of 24 hours. HALF is AM, PM or anything else."
  (cond ((equalp half "AM") (mod clock 1200))
        ((equalp half "PM") (+ (mod clock 1200) 1200))
        (t clock)))

(defun brightspace-time (text)
  "Returns a number that grows with the time TEXT, such as Oct 4, 2026 905 AM; or NIL if it is none.
The day may come before the month."
  (let* ((spaced (substitute-if-not #\Space #'alphanumericp (remove #\: text)))
         (words (remove "" (split-text spaced #\Space) :test #'string=)))
    (destructuring-bind (&optional (month "") (day "") (year "") (clock "") half &rest more) words
      (declare (ignore more))
      (when (digits-p month) (rotatef month day))
      (and (month-number month)
           (every #'digits-p (list day year clock))
           (parse-integer (format nil "~a~2,'0d~2,'0d~4,'0d" year (month-number month)
                                  (parse-integer day) (day-time (parse-integer clock) half)))))))

(defun brightspace-upload (entry)
  "Returns the upload that Brightspace would name ENTRY, or NIL."
  (let* ((parts (split-at-dashes entry))
         (ids (split-text (first parts) #\-))
         (tail (member-if #'brightspace-time (cddr parts))))
    (and tail (= (length ids) 2) (every #'digits-p ids)
         (make-upload :entry entry :id (first ids) :person ids
                      :name (format nil "~{~a~^ - ~}" (ldiff (rest parts) tail))
                      :file (and (rest tail) (format nil "~{~a~^ - ~}" (rest tail)))
                      :attempt (brightspace-time (first tail))))))

;;; Moodle: the folder Ann Doe_5001_assignsubmission_file, or a file that has _hw1.lisp after that.
;;; In place of "file" there may be "onlinetext" or another kind of submission.

(defun moodle-upload (entry)
  "Returns the upload that Moodle would name ENTRY, or NIL."
  (let* ((parts (split-text entry #\_))
         (tail (member "assignsubmission" (rest parts) :test #'string=))
         (person (ldiff parts tail))
         (id (find-if #'digits-p (last (rest person)))))
    (and tail
         (make-upload :entry entry :id id :person person
                      :name (join-text (if id (butlast person) person) #\_)
                      :file (underscored (cddr tail))))))

;;; Gradescope: the folder submission_123, whose submitters are listed in a file of YAML

(defparameter *gradescope-index* "submission_metadata.yml")

(defun gradescope-upload (entry submitter)
  "Returns the upload ENTRY as that of SUBMITTER, an object in the index."
  (flet ((field (key)
           (let ((value (json-field submitter key)))
             (and (stringp value) (string/= value "") value))))
    (make-upload :entry entry :name (or (field ":name") entry)
                 :id (or (field ":sid") (field ":email"))
                 :person (or (field ":email") (list (field ":name") (or (field ":sid") entry)))
                 :file (and (find #\. entry) entry)
                 :attempt (or (parse-integer (remove-if-not #'digit-char-p entry) :junk-allowed t)
                              0))))

(defun gradescope-uploads (names folder)
  "Returns an upload for each submitter of each of NAMES that the index in FOLDER describes."
  (let* ((file (path-in folder *gradescope-index*))
         (index (and (file-status file)
                     (handler-case (parse-yaml (file-contents file))
                       (parse-error (condition)
                         (usage-error "~a is not YAML: ~a" file condition))))))
    (loop for entry in names
          for submitters = (json-field index entry ":submitters")
          when (listp submitters)
            append (loop for submitter in submitters
                         collect (gradescope-upload entry submitter)))))

;;; The table

(defparameter *platforms*
  (list (make-platform :name "Gradescope" :reader #'gradescope-uploads :index *gradescope-index*
                       :roster-columns '("SIS User ID" "SIS Login ID"))
        (make-platform :name "Blackboard" :reader #'blackboard-uploads
                       :roster-columns '("SIS User ID" "SIS Login ID"))
        (make-platform :name "Brightspace" :reader (each-name #'brightspace-upload)
                       :index "index.html")
        (make-platform :name "Moodle" :reader (each-name #'moodle-upload))
        (make-platform :name "Canvas" :reader (each-name #'canvas-upload) :roster-columns '("ID")))
  "Those with the most telling names come first, and win if two platforms fit equally well.")
