;;;; For the scripts that look for some words in what a form prints.

(defmacro printed (&body body)
  "Returns what BODY prints, with what TRACE and TIME print meanwhile."
  `(with-output-to-string (*standard-output*)
     (let ((*trace-output* *standard-output*)) ,@body)))

(defun mentions (text &rest parts)
  "True if TEXT has each of PARTS."
  (every (lambda (part) (search part text)) parts))

(defmacro reports (form &rest parts)
  "Returns T if FORM prints each of PARTS, or else all that it prints; and then FORM's values."
  `(let* ((results '())
          (text (with-output-to-string (*standard-output*)
                  (setf results (multiple-value-list ,form)))))
     (values-list (cons (or (mentions text ,@parts) text) results))))

(defmacro says (form &rest parts)
  "Returns only the first value of REPORTS."
  `(values (reports ,form ,@parts)))
