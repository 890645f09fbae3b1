;;;; tilelisp check

(defun check-limit-options ()
  "Returns the options that APPLY-CHECK-LIMITS heeds."
  (list (common-option :timeout (format nil "give a check up after this long (default: ~d)"
                                        *check-seconds*))
        (common-option :memory (format nil "limit a check's heap (default: ~d)"
                                       *check-mebibytes*))))

(defun apply-check-limits (options)
  "Makes the --timeout and --memory among OPTIONS the limits of each check."
  (setq *check-seconds* (option-value options :timeout *check-seconds*)
        *check-mebibytes* (option-value options :memory *check-mebibytes*)))

(defun run-check-command (options files)
  "Looks over FILES, and returns the exit status."
  (unless files
    (usage-error "check needs a file"))
  (watch-if-asked options files)
  (apply-common-options options :bare :clisp)
  (apply-check-limits options)
  (let* ((missing (remove-if #'find-source files))
         (sources (remove nil (mapcar #'find-source files)))
         (findings (check-protected (lambda () (check-sources sources)))))
    (dolist (file missing)
      (complain "tilelisp" "error" "~a" (nth-value 1 (ignore-errors (missing-source file)))))
    (dolist (finding findings)
      (show-finding finding *error-output*))
    (if (or missing findings) 1 0)))

(define-command "check" #'run-check-command
  :operands "FILE..."
  :summary "find mistakes in Lisp files without running them"
  :about "Warns of faults and matters of style in the FILEs, which are taken as one program.
Makes their definitions, follows their loads and their project's .asd file, and runs only what
a compiler would, such as macros. Those cannot write, rename or delete a file."
  :options (list* (watch-option) (common-option :bare) (common-option :clisp) (check-limit-options))
  :notes "Exit status: 0 nothing found, 1 something found, 2 wrong usage.
Example: tilelisp check homework.lisp")
