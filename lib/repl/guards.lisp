;;;; How a computation ends early: by an error that nothing handles, or by wrong usage.

;;; Unhandled errors

(defvar *after-report* nil
  "NIL, or a function to call with an unhandled error and its backtrace before they are left.")

(defvar *errors-are-fatal* nil "True if an unhandled error ends the process, even at a prompt.")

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
    (when *errors-are-fatal*
      (exit 1))
    :error))

;;; Wrong usage

(defun usage-error (control &rest arguments)
  "Complains of the command line, and exits with status 2."
  (format *error-output* "tilelisp: ~a~%Try 'tilelisp --help' for more information.~%"
          (harmless-text (format nil "~?" control arguments)))
  (exit 2))
