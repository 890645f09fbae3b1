;;;; Loading an assignment's file, or one of the two that are built in.

(defparameter *built-in-assignments*
  (loop for name in '("ida" "astar")
        collect (cons name (file-contents (format nil "~a/../examples/assignments/~a.lisp"
                                                  *library-folder* name))))
  "The name and the text of each.")

(defun built-in-assignment (name)
  "Returns the text of the assignment NAME, or NIL if it is none of ours."
  (cdr (assoc name *built-in-assignments* :test #'string-equal)))

(defun load-assignment-source (name)
  "Evaluates the forms of the assignment NAME. The package that it ends in stays current."
  (flet ((run (stream) (call-as-outermost-load (lambda () (map-source-forms #'evaluate stream)))))
    (if (built-in-assignment name)
        (run (open-source (format nil "~a.lisp" name) (built-in-assignment name)))
        (with-open-file (stream name)
          (let* ((*load-pathname* (truename stream))
                 (*load-truename* *load-pathname*)
                 (*default-pathname-defaults* (pathname (directory-namestring *load-pathname*))))
            (run stream))))))

(defun load-assignment (name seed-given)
  "Returns the assignment in the file NAME, or built in under it. A fault there ends the program.
SEED-GIVEN is true if the command line has --seed."
  (unless (or (built-in-assignment name) (member (file-status name) '(:file :special)))
    (usage-error "--assignment takes ida, astar or a file, and there is no file ~a" name))
  (setf (fdefinition (intern "ASSIGNMENT")) #'assignment
        (fdefinition (intern "CHECK")) #'check
        (fdefinition (intern "SEED-GIVEN-P")) (lambda () seed-given)
        (macro-function (intern "QUESTION")) (macro-function 'question-macro))
  (let ((*assignment* nil)
        (*package* *package*)
        (*standard-output* *error-output*)) ; what the file prints is no part of the report
    (unless (eq (call-guarded (lambda () (load-assignment-source name))) :ok) (exit 2))
    (unless (and *assignment* (assignment-questions *assignment*))
      (usage-error "~a has no (~:[assignment~;question~] ...); for a test script, use --tests"
                   name *assignment*))
    (setf (assignment-package *assignment*) *package*)
    *assignment*))
