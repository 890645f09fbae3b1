;;;; Running code that may be wrong in any way. The checkers, test and grade all do it here.

(defconstant +discarded-output-allowance+ (* 64 1024 1024)
  "How many characters contained code may print when they are thrown away.")

(defconstant +kept-output-allowance+ (* 1024 1024)
  "How many characters contained code may print when they are kept.")

(defun call-with-console (function input output)
  "Calls FUNCTION with the string INPUT to read. All that would reach standard output goes to the
stream OUTPUT, or nowhere if that is NIL. Standard error goes nowhere."
  (let* ((*error-output* (make-metered-stream +discarded-output-allowance+))
         (*standard-output* (if output
                                (make-metered-stream +kept-output-allowance+ output)
                                *error-output*))
         (*standard-input* (make-string-input-stream input))
         (*trace-output* *standard-output*)
         (*terminal-io* (make-two-way-stream *standard-input* *standard-output*))
         (*query-io* *terminal-io*)
         (*debug-io* *terminal-io*))
    (funcall function)))

(defun call-contained (function &key seconds (input "") output)
  "Calls FUNCTION, with INPUT and OUTPUT as for CALL-WITH-CONSOLE, and returns how it ended:
  :OK and the list of its values;
  :ERROR, a condition that none of its own handlers took, and the user's position or NIL;
  :EXIT, if it called EXIT; or
  :TIMEOUT, if it was still running after SECONDS."
  (flet ((attempt ()
           (catch 'exit
             (let ((*handlers* '())
                   (*on-unhandled-error*
                     (lambda (condition)
                       (return-from attempt
                         (values :error condition (frame-position (first (backtrace 1))))))))
               (return-from attempt
                 (values :ok (multiple-value-list (call-with-console function input output))))))
           :exit))
    (multiple-value-bind (finished results) (call-with-time-limit seconds #'attempt)
      (if finished (values-list results) :timeout))))
