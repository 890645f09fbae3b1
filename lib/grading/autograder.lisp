;;;; --package: the folder that becomes an autograder for Gradescope when it is zipped.
;;;;
;;;;   setup.sh         builds tilelisp, and installs the libraries that it needs
;;;;   run_autograder   grades one submission
;;;;   tilelisp/        our sources
;;;;   assignment/      the teacher's files, placed as they are to each other
;;;;   systems/         the same for the files of the assignment's :SYSTEMS

(defparameter *setup-script* "#!/usr/bin/env bash
# Written by tilelisp grade --package. Gradescope runs it once, to build its image.
# It installs each library that tilelisp needs, and builds it.
set -euo pipefail
bash /autograder/source/tilelisp/scripts/run --version
")

(defparameter *run-script* "#!/usr/bin/env bash
# Written by tilelisp grade --package. Gradescope runs it for each submission.
results=/autograder/results/results.json
cd /autograder/source || exit
export CL_SOURCE_REGISTRY=$PWD/systems//:$PWD/assignment//
tilelisp/build/tilelisp grade --format gradescope~{ ~a~} \\
    /autograder/submission >\"$results.new\"
# Status 1 is a lost point. After a fault of the grader there is no report, and so no score.
[[ $? -le 1 && -s $results.new ]] && mv \"$results.new\" \"$results\"
")

;;; What to copy. Each copy is a NAMED-FILE: the name in the package, and the path of the original.

(defun absolute-name (file)
  "Returns the name of FILE from the root. It may itself be a link."
  (path-in (real-file-name (format nil "~a." (folder-part file)))
           (subseq file (length (folder-part file)))))

(defun source-folder ()
  "Returns the folder with the sources of this program, whether or not it has been installed."
  (or (loop for place in '("../share/tilelisp" ".." ".")
            for folder = (concatenate 'string (folder-part (or (program-path) "")) place)
            when (file-status (path-in folder "scripts/setup.sh")) return folder)
      (usage-error "--package needs tilelisp's sources: run the program where it was built, or ~
                    where make install put it")))

(defun source-copies ()
  "Returns the copies of all that scripts/run needs."
  (let ((root (source-folder)))
    (append (loop for name in '("configure.ac" "Makefile.am" "scripts/run" "scripts/setup.sh")
                  collect (make-named-file :name (path-in "tilelisp" name)
                                           :path (path-in root name)))
            (loop for folder in '("src/" "lib/" "examples/assignments/")
                  append (remove-if (lambda (file) (build-product-p (named-file-name file)))
                                    (files-under (path-in root folder)
                                                 (path-in "tilelisp" folder)))))))

(defun build-product-p (name)
  "True if the file NAME, among the sources, was put there by a build."
  (or (has-type-p name "o") (member "node_modules" (split-text name #\/) :test #'string=)))

(defun copies-below (folder files)
  "Returns copies of FILES below FOLDER, placed as they are to each other."
  (let* ((paths (remove-duplicates (mapcar #'absolute-name files) :test #'string=))
         (common (reduce (lambda (one other) (folder-part (subseq one 0 (mismatch one other))))
                         paths :initial-value (folder-part (or (first paths) "")))))
    (loop for path in paths
          collect (make-named-file :name (path-in folder (subseq path (length common)))
                                   :path path))))

(defun system-copies (assignment)
  "Returns the copies of the systems of ASSIGNMENT: the files that they list, and any others in
their folders that they read as they load."
  (let* ((names (assignment-systems assignment))
         (folders (system-folders names)))
    (copies-below "systems"
                  (append (mapcar #'native-name (loop for name in names
                                                      append (required-files name)))
                          (loop for file in (assignment-system-files assignment)
                                when (some (lambda (folder) (text-at-p folder (absolute-name file)))
                                           folders)
                                  collect file)))))

(defun teachers-copies (assignment files-read)
  "Returns the copies of the files that ASSIGNMENT names, and of the FILES-READ as it loaded."
  (copies-below "assignment"
                (append (and (assignment-reference assignment)
                             (list (assignment-reference assignment)))
                        (teachers-files assignment)
                        (set-difference files-read (assignment-system-files assignment)))))

;;; The scripts

(defun shell-word (text)
  "Returns TEXT quoted for a shell."
  (format nil "'~{~a~^'\\''~}'" (split-text text #\')))

(defun packaged-option (name value copies)
  "Returns the word for run_autograder that gives the option NAME its VALUE, or NIL if it has no
place there. A file is named by its copy among COPIES."
  (flet ((word (text) (format nil "--~(~a~)=~a" name text)))
    (case name
      (:clisp "--clisp")
      ((:timeout :budget :memory :seed) (word value))
      ((:assignment :tests :support)
       (if (and (eq name :assignment) (built-in-assignment value))
           (word value)
           (word (shell-word (named-file-name (find (absolute-name value) copies
                                                    :key #'named-file-path :test #'string=)))))))))

(defun run-script-text (options copies)
  "Returns the text of run_autograder, which grades with OPTIONS."
  (format nil *run-script* (loop for (name . value) in options
                                 when (packaged-option name value copies) collect it)))

;;; Writing

(defun write-copy (folder copy)
  "Writes COPY in the output FOLDER."
  (write-output folder (named-file-name copy)
                (lambda (path)
                  (with-open-file (out path :element-type '(unsigned-byte 8) :direction :output
                                            :if-exists :supersede)
                    (write-sequence (file-octets (named-file-path copy)) out)))))

(defun write-script (folder name text)
  "Writes the shell script NAME, with TEXT, in the output FOLDER."
  (write-output folder name (lambda (path) (make-executable (write-text-file path text)))))

(defun write-package (path options assignment files-read)
  "Writes at PATH an autograder for ASSIGNMENT that grades with OPTIONS. FILES-READ are the files
that were opened as the assignment loaded."
  (when (and (listed-names path) (not (file-status (path-in path *package-list-name*))))
    (usage-error "--package: ~a holds other files (~a); name a new folder"
                 path (abridge (format nil "~{~a~^, ~}" (listed-names path)) 200)))
  (let* ((teachers (teachers-copies assignment files-read))
         (copies (append (source-copies) teachers (system-copies assignment))))
    (call-with-output-folder
     path *package-list-name*
     (list* "setup.sh" "run_autograder" (mapcar #'named-file-name copies))
     (lambda (folder)
       (dolist (copy copies) (write-copy folder copy))
       (write-script folder "setup.sh" *setup-script*)
       (write-script folder "run_autograder" (run-script-text options teachers)))
     :remove-stale t)))
