;;;; tilelisp test: runs scripts whose comments say what each form should do.

(defun test-files (options files)
  "Runs and reports the scripts FILES, and returns the exit status."
  (unless files (usage-error "test needs a file: tilelisp test FILE..."))
  (watch-if-asked options files)
  (apply-common-options options :timeout :memory)
  (flet ((prepare ()
           (seed-random (option-value options :seed +fixed-seed+))
           (apply-common-options options :clisp :bare)
           (mapc #'load (option-values options :load))))
    (let ((tally (make-test-tally :tap (option-value options :tap))))
      (dolist (file files)
        (test-script file #'prepare tally))
      (print-tally tally)
      (if (zerop (test-tally-failed tally)) 0 1))))

(define-command "test" #'test-files
  :operands "FILE..."
  :summary "check the ;=> expectations in Lisp files"
  :about "Run each FILE afresh, and check its forms against the comments after them:

  (floor 7 2)        ;=> 3 1           the values, as Lisp data
  (car 5)            ;!! not a list    an error whose message contains the text
  (princ \"hello\")    ;>> hello         the lines printed"
  :options (list (value-option :load "FILE" #'identity
                               "load FILE before each script; may be repeated" #\l)
                 (flag-option :tap "report in the Test Anything Protocol")
                 (watch-option)
                 (common-option :seed "seed for random, which is otherwise 1")
                 (common-option :timeout "stop the whole run after this long")
                 (common-option :memory)
                 (common-option :bare)
                 (common-option :clisp))
  :notes "The status is 0 if every check passed, and 1 if not.")
