;;;; Finding the students in a class's folder.
;;;;
;;;; One platform is chosen for the whole folder: the one whose way of naming fits most of what is
;;;; there. Whatever it does not account for is a student's own folder or file, or gets a note.

;;; Choosing the platform

(defun platform-uploads (platform folder names)
  "Returns the uploads that PLATFORM finds among the NAMES in FOLDER."
  (funcall (platform-reader platform) names folder))

(defun platform-evidence (platform folder names)
  "Returns how many of the NAMES in FOLDER speak for PLATFORM. A folder that is named like a file
does not: it is an archive that was unpacked, or else a student's own."
  (count-if-not (lambda (upload)
                  (and (upload-file upload) (folder-p (path-in folder (upload-entry upload)))))
                (platform-uploads platform folder names)))

(defun choose-platform (folder names)
  "Returns the platform that the NAMES in FOLDER were downloaded from, or NIL."
  (let* ((counts (loop for platform in *platforms*
                       collect (platform-evidence platform folder names)))
         (most (reduce #'max counts)))
    (and (plusp most) (nth (position most counts) *platforms*))))

;;; The students of a download

(defun upload-files (upload folder)
  "Returns the files of UPLOAD, which is in FOLDER."
  (let ((path (path-in folder (upload-entry upload)))
        (name (upload-file upload)))
    (cond ((folder-p path) (files-under path (if name (format nil "~a/" name) "")))
          (name (list (make-named-file :name name :path path))))))

(defun platform-student (platform uploads folder assignment)
  "Returns the student who has made UPLOADS to PLATFORM. Only the latest attempt counts."
  (let* ((attempt (reduce #'max uploads :key #'upload-attempt))
         (counted (stable-sort (copy-list (remove attempt uploads :key #'upload-attempt
                                                                  :test #'/=))
                               #'> :key (lambda (upload) (or (upload-number upload) 0))))
         (latest (first counted))
         (files (loop for upload in counted append (upload-files upload folder)))
         (student (make-student :name (upload-name latest) :id (upload-id latest)
                                :late (upload-late latest)
                                :roster-columns (platform-roster-columns platform))))
    (give-files student files assignment :latest-first (upload-number latest))
    (when (and (null (student-files student)) (student-note student)
               (< (length counted) (length uploads)))
      (setf (student-note student)
            (format nil "in the latest attempt, which alone counts, ~a" (student-note student))))
    student))

(defun uploads-by-person (uploads)
  "Returns a list of UPLOADS for each student."
  (loop for person in (remove-duplicates (mapcar #'upload-person uploads) :test #'equal)
        collect (remove person uploads :key #'upload-person :test-not #'equal)))

;;; The others

(defun plain-student (folder entry assignment)
  "Returns the student whose own folder or file in FOLDER is ENTRY. The name may well be an id."
  (let* ((path (path-in folder entry))
         (name (if (folder-p path) entry (file-stem entry))))
    (student-at path
                (make-student :name name :id name
                              :roster-columns '("ID" "SIS User ID" "SIS Login ID"))
                entry assignment)))

(defun holds-work-p (path)
  "True if PATH is a folder with Lisp or an archive somewhere in it."
  (and (folder-p path)
       (loop for name in (mapcar #'named-file-name (files-under path))
             thereis (or (lisp-file-p name) (archive-p name)))))

(defun our-folder-p (path)
  "True if PATH is a folder that --package has written, or one of feedback with no work in it."
  (or (file-status (path-in path *package-list-name*))
      (and (file-status (path-in path *feedback-list-name*)) (not (holds-work-p path)))))

(defun reason-to-pass-over (folder name)
  "Says why NAME in FOLDER is no student's own folder or file, or returns NIL if it is one."
  (let ((path (path-in folder name)))
    (cond ((folder-p path) (and (our-folder-p path) "tilelisp has written it"))
          ((lisp-file-p name) nil)
          ((not (archive-p name)) "it is neither Lisp nor a student's folder")
          ((folder-p (path-in folder (file-stem name))) "the folder of that name is graded"))))

(defun plain-students (folder names assignment)
  "Returns a student for each of NAMES in FOLDER that can be one. The others get a note."
  (loop for name in names
        for reason = (reason-to-pass-over folder name)
        if reason
          do (complain (path-in folder name) "note" "passed over: ~a" reason)
        else
          collect (plain-student folder name assignment)))

;;; The class

(defun tell-namesakes-apart (students)
  "Returns STUDENTS in the order of their names, which now differ. Namesakes get their ids added."
  (let ((names (mapcar #'student-name students)))
    (dolist (student students)
      (let ((name (student-name student))
            (id (student-id student)))
        (when (and id (string/= id name) (> (count name names :test #'string-equal) 1))
          (setf (student-name student) (format nil "~a_~a" name id))))))
  (let ((sorted (stable-sort students #'string-lessp :key #'student-name)))
    (loop for student in sorted
          for name in (distinct-names (mapcar #'student-name sorted))
          do (setf (student-name student) name))
    sorted))

(defun wrapped-download (folder names)
  "If the NAMES in FOLDER hold no work but one folder, which is a platform's download, returns the
name of that. Unpacking a download often gives such a folder."
  (let ((work (remove-if-not (lambda (name)
                               (or (lisp-file-p name) (folder-p (path-in folder name))))
                             names)))
    (and (= (length work) 1)
         (not (choose-platform folder names))
         (let ((inner (path-in folder (first work))))
           (and (folder-p inner) (choose-platform inner (listed-names inner)) (first work))))))

(defun describe-class (folder platform downloaded plain)
  "Says how FOLDER was read: as the students DOWNLOADED from PLATFORM, and the PLAIN ones."
  (cond ((null platform)
         (complain folder "note" "read as a folder or a file for each of ~d student~:p"
                   (length plain)))
        (t (complain folder "note" "read as a ~a download of ~d student~:p~@[, and ~d more with a ~
                                    folder or a file each~]"
                     (platform-name platform) (length downloaded) (and plain (length plain))))))

(defun folder-students (folder names assignment)
  "Returns the students who have the NAMES in FOLDER."
  (let* ((platform (choose-platform folder names))
         (uploads (and platform (platform-uploads platform folder names)))
         (taken (cons (and platform (platform-index platform)) (mapcar #'upload-entry uploads)))
         (others (remove-if (lambda (name) (member name taken :test #'equal)) names))
         (downloaded (loop for own in (uploads-by-person uploads)
                           collect (platform-student platform own folder assignment)))
         (plain (plain-students folder others assignment)))
    (unless (or downloaded plain)
      (usage-error "--class: there are no submissions in ~a" folder))
    (describe-class folder platform downloaded plain)
    (tell-namesakes-apart (append downloaded plain))))

(defun class-students (folder assignment)
  "Returns the students of the class in FOLDER, by name, with their work for ASSIGNMENT."
  (let* ((names (and (folder-p folder) (listed-names folder)))
         (only (cond ((null names) folder)
                     ((null (rest names)) (path-in folder (first names)))))
         (inner (wrapped-download folder names)))
    (cond ((and only (archive-p only) (not (folder-p only)) (not (choose-platform folder names)))
           (usage-error "please unpack ~a, and give --class the folder" only))
          (inner (dolist (name (remove inner names))
                   (complain (path-in folder name) "note" "passed over: the class is in ~a" inner))
                 (class-students (path-in folder inner) assignment))
          (t (folder-students folder names assignment)))))

(defun chosen-students (students names)
  "Returns those of STUDENTS who have one of NAMES, as a name in the report or else as an id."
  (flet ((called (name)
           (or (find name students :key #'student-name :test #'string-equal)
               (find name students :key #'student-id :test #'equalp)
               (usage-error "--student: nobody in the class has the name or the id ~a" name))))
    (let ((chosen (mapcar #'called names)))
      (remove-if-not (lambda (student) (member student chosen)) students))))
