;;;; Writing into a folder that may hold other people's files, for --feedback and --package.
;;;;
;;;; A hidden file there lists what we have written, each with a checksum. The invariant: a file is
;;;; replaced or removed only if it is on that list and still has its checksum. The list is JSON:
;;;;
;;;;   {"format": 1, "files": {"ada.txt": 1234567}}

(defconstant +written-list-format+ 1)
(defparameter *feedback-list-name* ".tilelisp-feedback")
(defparameter *package-list-name* ".tilelisp-package")

(defstruct (output-folder (:copier nil))
  "The folder at PATH. WRITTEN is a table from the name of each of our files there to its checksum."
  path list-name written
  (fresh '()))                          ; the names that this run has written

(defun file-octets (path)
  "Returns the contents of the file at PATH, as a vector of bytes."
  (with-open-file (stream path :element-type '(unsigned-byte 8))
    (let ((octets (make-array (file-length stream) :element-type '(unsigned-byte 8))))
      (subseq octets 0 (read-sequence octets stream)))))

(defun file-checksum (path)
  "Returns a number that any ordinary edit of the file at PATH changes: its bytes as the digits of
a number in base 257, modulo a prime that is small enough for JSON."
  (let ((prime (- (expt 2 53) 111))
        (sum 0))
    (loop for octet across (file-octets path)
          do (setf sum (mod (+ (* sum 257) octet 1) prime)))
    sum))

;;; The list

(defun output-path (folder name)
  "Returns the path of the file NAME in the output FOLDER."
  (path-in (output-folder-path folder) name))

(defun read-written-list (path)
  "Returns a table of the files and checksums that are listed in the file at PATH, if there is one."
  (let ((table (make-hash-table :test #'equal)))
    (when (file-status path)
      (let ((list (handler-case (parse-json (file-contents path)) (parse-error () nil))))
        (unless (eql (json-field list "format") +written-list-format+)
          (usage-error "~a is damaged, or from a later version of tilelisp; name a new folder"
                       path))
        (loop for (name . checksum) in (json-members (json-field list "files"))
              unless (member ".." (split-text name #\/) :test #'string=)
                do (setf (gethash name table) checksum))))
    table))

(defun save-written-list (folder)
  "Writes down which files in the output FOLDER are ours."
  (let ((files (sort (hash-table-pairs (output-folder-written folder)) #'string< :key #'car)))
    (write-text-file (output-path folder (output-folder-list-name folder))
                     (format nil "~a~%" (json-text (json-object "format" +written-list-format+
                                                                "files" (cons :object files))
                                                   :pretty t)))))

(defun our-file-p (folder name)
  "True if the file NAME in the output FOLDER is just as we wrote it."
  (let ((path (output-path folder name)))
    (and (eq (file-status path) :file)
         (eql (gethash name (output-folder-written folder)) (file-checksum path)))))

;;; Writing

(defun refuse-to-overwrite (folder names)
  "Ends the program, and names them, if any of NAMES in the output FOLDER are not ours to replace."
  (let ((taken (remove-if (lambda (name)
                            (or (not (file-status (output-path folder name)))
                                (our-file-p folder name)))
                          names)))
    (dolist (name taken)
      (complain (output-path folder name) "error" "this would be overwritten, and ~a"
                (if (gethash name (output-folder-written folder))
                    "it has been edited since tilelisp wrote it"
                    "it is not among the files that tilelisp has written here")))
    (when taken
      (complain "tilelisp" "note" "move away what is named above, or name another folder")
      (exit 2))))

(defun write-output (folder name writer)
  "Calls WRITER with the path of the file NAME in the output FOLDER, which it is to write."
  (let ((path (output-path folder name)))
    (refuse-to-overwrite folder (list name)) ; grading a class takes long enough for an edit
    (funcall writer (ensure-directories-exist path))
    (setf (gethash name (output-folder-written folder)) (file-checksum path))
    (push name (output-folder-fresh folder))))

(defun remove-stale-files (folder)
  "Removes our files from the output FOLDER, but for those that this run has written."
  (loop for (name) in (hash-table-pairs (output-folder-written folder))
        for path = (output-path folder name)
        unless (member name (output-folder-fresh folder) :test #'string=)
          do (cond ((our-file-p folder name) (delete-file path))
                   ((file-status path)
                    (complain path "note" "this is out of date, but is kept since it was edited")))
             (unless (file-status path)
               (remhash name (output-folder-written folder)))))

(defun call-with-output-folder (path list-name names function &key remove-stale)
  "Calls FUNCTION with the output folder at PATH, to which it may write the files NAMES. If one of
those is not ours to replace, nothing is written. Our files there are listed in LIST-NAME."
  (let ((folder (make-output-folder :path path :list-name list-name
                                    :written (read-written-list (path-in path list-name)))))
    (refuse-to-overwrite folder names)
    (ensure-directories-exist (path-in path ""))
    (unwind-protect (multiple-value-prog1 (funcall function folder)
                      (when remove-stale (remove-stale-files folder)))
      (save-written-list folder))))
