;;;; Asking about files, and making folders.

(defun refusal (step)
  (handler-case (ensure-directories-exist (make-pathname :directory (list :relative step)))
    (file-error () :refused)))
(mapcar #'refusal '(:wild :wild-inferiors))              ;=> (:refused :refused)

(defvar *stem* (format nil "files-~d" (random 1000000 (make-random-state t))))
(defun named (type) (make-pathname :name *stem* :type type))
(with-open-file (out (named "one") :direction :output :element-type '(unsigned-byte 8))
  (write-sequence #(1 255) out)
  (typep out 'file-stream))                              ;=> t
(with-open-file (in (named "one") :element-type '(unsigned-byte 8))
  (list (read-byte in) (read-byte in) (read-byte in nil :end))) ;=> (1 255 :end)
(< (abs (- (file-write-date (named "one")) (get-universal-time))) 3600) ;=> t
(typep (file-author (named "one")) '(or string null))    ;=> t
(list (equal (probe-file (named "one")) (truename (named "one")))
      (first (pathname-directory (truename (named "one"))))) ;=> (t :absolute)
(mapcar #'pathname-type (multiple-value-list (rename-file (named "one") (named "two"))))
;=> ("two" "one" "two")
(mapcar #'pathname-type (directory (named :wild)))       ;=> ("two")
(list (delete-file (named "two")) (probe-file (named "two"))) ;=> (t nil)
(handler-case (truename (named "two"))
  (file-error (e) (pathname-type (file-error-pathname e)))) ;=> "two"
