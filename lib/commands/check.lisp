;;;; tilelisp check

(defun run-check-command (options files)
  "Looks over FILES, and returns the exit status."
  (unless files
    (usage-error "check needs a file"))
  (apply-common-options options :timeout :memory :bare :clisp)
  (let* ((missing (remove-if #'find-source files))
         (findings (check-sources (remove nil (mapcar #'find-source files)))))
    (dolist (file missing)
      (complain "tilelisp" "error" "~a" (nth-value 1 (ignore-errors (missing-source file)))))
    (dolist (finding findings)
      (show-finding finding *error-output*))
    (if (or missing findings) 1 0)))

(define-command "check" #'run-check-command
  :operands "FILE..."
  :summary "find mistakes in Lisp files without running them"
  :about "Warns of faults and matters of style in the FILEs, which are taken as one program.
Makes their definitions and follows their loads, but runs nothing else."
  :options (list (common-option :bare))
  :notes "Exit status: 0 nothing found, 1 something found, 2 wrong usage.
Example: tilelisp check homework.lisp")
