;;;; How a computation ends early: by an error that nothing handles, or by EXIT.

(define-public "EXT" exit quit bye)

;;; Unhandled errors

(defvar *after-report* nil
  "NIL, or a function to call with an unhandled error and its backtrace before they are left.")

(defun call-guarded (function)
  "Calls FUNCTION. Returns :OK and the list of its values, or reports an error and returns :ERROR.
The restart ABORT gives :ERROR too."
  (let ((stream *error-output*)
        (postponed nil))
    (block guarded
      (flet ((give-up (condition)
               (let ((backtrace (capture-backtrace)))
                 ;; The report comes before the cleanup forms, unless it needs the room they free.
                 (cond ((typep condition 'storage-condition)
                        (setq postponed (list condition backtrace stream)))
                       (t (report-error condition backtrace stream)
                          (when *after-report* (funcall *after-report* condition backtrace)))))
               (return-from guarded)))
        (let ((*on-unhandled-error* #'give-up))
          (with-simple-restart (abort "Give up the computation.")
            (return-from call-guarded (values :ok (multiple-value-list (funcall function))))))))
    (when postponed
      (apply #'report-error postponed))
    :error))

;;; Leaving

(defvar *status* 0 "The exit status unless the program chooses one: 1 once a form has failed.")

(defun exit-status (arguments)
  "Returns the status that ARGUMENTS ask of EXIT, whether in SBCL's way or CLISP's."
  (let ((code (if (keywordp (first arguments))
                  (destructuring-bind (&key code unix-status abort recklessly-p timeout) arguments
                    (declare (ignore recklessly-p timeout))
                    (or code unix-status (and abort 1)))
                  (destructuring-bind (&optional code) arguments code))))
    (cond ((null code) *status*)
          ((eq code t) 1)
          ((and (integerp code) (<= -255 code 255)) (mod code 256))
          (t (wrong-type code '(integer -255 255) "an exit status from 0 to 255")))))

(defun exit (&rest arguments)
  "Leaves tilelisp, after running cleanup forms. The status is 0, or N with (exit :code N).
Example:
  (when (null '(1 0 2 3)) (exit :code 1)) ;=> NIL"
  (throw 'exit (exit-status arguments)))

(defun quit (&rest arguments)
  "Leaves tilelisp, as EXIT does.
Example:
  (unless (= (+ 1 1) 2) (quit)) ;=> NIL"
  (apply #'exit arguments))

(defun bye (&rest arguments)
  "Leaves tilelisp, as EXIT does.
Example:
  (unless (= (+ 1 1) 2) (bye)) ;=> NIL"
  (apply #'exit arguments))

(defun usage-error (control &rest arguments)
  "Complains of the command line, and exits with status 2."
  (format *error-output* "tilelisp: ~a~%Try 'tilelisp --help' for more information.~%"
          (harmless-text (format nil "~?" control arguments)))
  (exit 2))
