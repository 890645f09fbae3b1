;;;; Asking about files, and making folders.

(defun refusal (step)
  (handler-case (ensure-directories-exist (make-pathname :directory (list :relative step)))
    (file-error () :refused)))
(mapcar #'refusal '(:wild :wild-inferiors))              ;=> (:refused :refused)
