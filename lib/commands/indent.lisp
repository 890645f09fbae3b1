;;;; tilelisp indent

(defun report-indentation (file text macros)
  "Says which lines of TEXT, from FILE, would move. Returns true if none would."
  (let ((shifts (indentation-shifts text :macros macros)))
    (dolist (shift shifts (null shifts))
      (complain (format nil "~a:~d" file (1+ (shift-line shift))) "indentation"
                "this line should start with ~d space~:p" (shift-column shift)))))

(defun indent-file (file action folder-macros)
  "Carries out ACTION, which is :PRINT, :WRITE or :CHECK, on FILE. Returns true if all is well.
FOLDER-MACROS is a function that does what MACROS-IN-FOLDER does."
  (let ((text (exact-file-text file))
        (macros (funcall folder-macros (folder-of file))))
    (ecase action
      (:check (report-indentation file text macros))
      (:print (write-exact-text (indent-text text :macros macros) *standard-output*))
      (:write (let ((indented (indent-text text :macros macros)))
                (or (string= indented text) (replace-file-text file indented)))))))

(defun run-indent-command (options files)
  "Indents FILES, and returns the exit status."
  (unless files
    (usage-error "indent needs a file"))
  (when (and (option-value options :write) (option-value options :check))
    (usage-error "give --write or --check, but not both"))
  (let ((action (or (find-if (lambda (name) (option-value options name)) '(:write :check)) :print))
        (macros (make-hash-table :test #'equal))
        (status 0))
    (flet ((folder-macros (folder)
             (multiple-value-bind (known knownp) (gethash folder macros)
               (if knownp known (setf (gethash folder macros) (macros-in-folder folder))))))
      (dolist (file files status)
        (unless (handler-case (indent-file file action #'folder-macros)
                  (file-error (condition)
                    (complain "tilelisp" "error" "~a" condition)
                    nil))
          (setq status 1))))))

(define-command "indent" #'run-indent-command
  :operands "FILE..."
  :summary "indent Lisp files as Emacs does"
  :about "Prints each FILE with its lines indented to show how its parentheses nest.
Nothing else changes, and nothing is run."
  :options (list (flag-option :write "replace each FILE, and print nothing")
                 (flag-option :check "only name the lines that would move"))
  :notes "Exit status: 0 success, 1 an error or --check found a line, 2 wrong usage.
Example: tilelisp indent --write homework.lisp")
