;;;; Gradescope: the report results.json, and the folder that becomes an autograder when zipped.

;;; Gradescope's own defaults are ten minutes and 768 MB, past which a student gets nothing.

(defconstant +gradescope-seconds+ 540)
(defconstant +gradescope-mebibytes+ 384)

;;; The report

(defun json-string (text)
  "Returns TEXT as a string of JSON."
  (with-output-to-string (out)
    (write-char #\" out)
    (loop for character across text
          for code = (char-code character)
          do (cond ((find character "\"\\") (format out "\\~c" character))
                   ((< code 32) (format out "\\u~4,'0x" code))
                   ((<= #xD800 code #xDFFF) (write-string "\\uFFFD" out))
                   (t (write-char character out))))
    (write-char #\" out)))

(defun gradescope-test (question case fault breaches)
  "Returns the object in results.json for CASE, which passed unless there is a FAULT."
  (let ((cases (length (question-cases question))))
    (format nil "{\"name\": ~a, \"score\": ~a, \"max_score\": ~a, ~
                 \"status\": \"~:[passed~;failed~]\", \"output\": ~a, ~
                 \"visibility\": \"~:[visible~;hidden~]\"}"
            (json-string (case-title question case))
            (score-text (/ (question-score question (list fault) breaches) cases) 6)
            (score-text (/ (question-points question) cases) 6)
            (or fault breaches)
            (json-string (cond (fault (fault-line case fault))
                               (breaches (format nil "right, but a broken rule costs ~a"
                                                 (breach-cost question)))
                               (t "")))
            (grade-case-hidden case))))

(defun gradescope-summary (assignment marks)
  "Returns the text above the tests. It tells nothing of the hidden ones."
  (let ((faults (loop for case in (assignment-cases assignment)
                      for fault in (reduce #'append (marks-faults marks))
                      unless (grade-case-hidden case) collect fault)))
    (harmless-text
     (format nil "~d of ~d cases passed.~{~%While loading: ~a~}~:{~%Rule broken in ~a: ~a~}~
                  ~@[~%~%~{~a~}~]"
             (count nil faults) (length faults) (marks-load-faults marks)
             (loop for question in (assignment-questions assignment)
                   for breaches in (marks-breaches marks)
                   append (loop for breach in breaches
                                collect (list (question-name question) breach)))
             (marks-warnings marks)))))

(defun print-gradescope-report (assignment marks)
  "Prints results.json. All text is marked as plain, so that none is rendered as HTML."
  (format t "{~%  \"score\": ~a,~%  \"output\": ~a,~%"
          (score-text (reduce #'+ (question-scores assignment marks)) 6)
          (json-string (gradescope-summary assignment marks)))
  (format t "~{  \"~a_format\": \"text\",~%~}" '("output" "test_output" "test_name"))
  (format t "  \"tests\": [~%~{    ~a~^,~%~}~%  ]~%}~%"
          (loop for question in (assignment-questions assignment)
                for faults in (marks-faults marks) and breaches in (marks-breaches marks)
                append (loop for case in (question-cases question) and fault in faults
                             collect (gradescope-test question case fault breaches)))))

;;; The package

(defparameter *package-mark* "# Written by tilelisp grade --package.")

(defparameter *setup-script* "#!/usr/bin/env bash
~a Gradescope runs it once, to build its image.
set -euo pipefail
bash /autograder/source/tilelisp/scripts/run --version
")

(defparameter *run-script* "#!/usr/bin/env bash
~a Gradescope runs it for each submission.
results=/autograder/results/results.json
cd /autograder/source || exit
tilelisp/build/tilelisp grade --format gradescope~{ ~a~} \\
    /autograder/submission >\"$results.new\"
# Status 1 is a lost point. After a fault of the grader there is no report, and so no score.
[[ $? -le 1 && -s $results.new ]] && mv \"$results.new\" \"$results\"
")

(defun call-noting-files (function on-file)
  "Calls FUNCTION, and meanwhile ON-FILE with the name of each file that is opened for reading."
  (let ((open-file #'open-file))
    (flet ((open-and-note (name direction &rest details)
             (prog1 (apply open-file name direction details)
               (when (eq direction :input)
                 (funcall on-file name)))))
      (redirect-library-calls 'open-file #'open-and-note)
      (unwind-protect (funcall function)
        (redirect-library-calls 'open-file open-file)))))

(defun shell-word (text)
  "Returns TEXT quoted for a shell."
  (format nil "'~{~a~^'\\''~}'" (split-text text #\')))

(defun folder-part (file)
  "Returns the name of the folder that FILE is in."
  (subseq file 0 (1+ (or (position #\/ file :from-end t) -1))))

(defun absolute-name (file)
  "Returns the name of FILE from the root. It may itself be a link."
  (path-in (real-file-name (format nil "~a." (folder-part file)))
           (subseq file (length (folder-part file)))))

(defun copy-file (from to)
  "Makes the file TO, in whatever folders it needs, a copy of FROM."
  (ensure-directories-exist to)
  (with-open-file (in from :element-type '(unsigned-byte 8))
    (with-open-file (out to :element-type '(unsigned-byte 8) :direction :output
                            :if-exists :supersede)
      (loop for byte = (read-byte in nil) while byte do (write-byte byte out)))))

(defun source-folder ()
  "Returns the folder with the sources of this program, whether or not it has been installed."
  (or (loop for place in '("../share/tilelisp" ".." ".")
            for folder = (concatenate 'string (folder-part (or (program-path) "")) place)
            when (file-status (path-in folder "scripts/setup.sh")) return folder)
      (usage-error "--package needs tilelisp's sources: run the program where it was built, or ~
                    where make install put it")))

(defun copy-sources (target)
  "Copies to the folder TARGET all that scripts/run needs."
  (let ((root (source-folder)))
    (dolist (name (append '("configure.ac" "Makefile.am" "scripts/run" "scripts/setup.sh")
                          (loop for folder in '("src/" "lib/" "examples/assignments/")
                                append (mapcar #'first
                                               (files-under (path-in root folder) folder)))))
      (unless (has-type-p name "o")
        (copy-file (path-in root name) (path-in target name))))))

(defun copy-teachers-files (files target)
  "Copies FILES below TARGET, placed as they are to each other. Returns a function from one of them
to the name of its copy there."
  (let* ((paths (mapcar #'absolute-name files))
         (common (reduce (lambda (a b) (folder-part (subseq a 0 (mismatch a b)))) paths
                         :initial-value (folder-part (or (first paths) "")))))
    (flet ((new-name (file) (path-in "assignment" (subseq (absolute-name file) (length common)))))
      (dolist (path paths #'new-name)
        (copy-file path (path-in target (new-name path)))))))

(defun write-package (folder options files)
  "Writes to FOLDER an autograder that grades with OPTIONS. FILES are all that those lead to."
  (let ((run (path-in folder "run_autograder")) (setup (path-in folder "setup.sh")))
    (when (and (directory-entries folder)
               (not (and (file-status run) (search *package-mark* (file-contents run)))))
      (usage-error "--package: ~a holds other files; name a new folder" folder))
    (copy-sources (path-in folder "tilelisp"))
    (let* ((new-name (copy-teachers-files files folder))
           (words (loop for (name . value) in options
                        when (member name '(:assignment :tests :support :timeout :budget :memory
                                            :seed :clisp))
                          collect (format nil "--~(~a~)~@[=~a~]" name
                                          (cond ((and (stringp value)
                                                      (not (and (eq name :assignment)
                                                                (built-in-assignment value))))
                                                 (shell-word (funcall new-name value)))
                                                ((not (eq value t)) value))))))
      (write-text-file setup (format nil *setup-script* *package-mark*))
      (write-text-file run (format nil *run-script* *package-mark* words)))
    (mapc #'make-executable (list setup run))))
