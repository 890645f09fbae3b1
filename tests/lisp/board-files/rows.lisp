;;;; The short cut for plain lines finds the rows that the general rules do.

(defun random-line (characters length)
  (coerce (loop repeat length collect (char characters (random (length characters)))) 'string))
(defun compare-scanners (lines)
  (let ((plain (remove-if-not #'sys::plain-row lines)))
    (values (remove-if (lambda (line) (equal (list (sys::plain-row line)) (sys::text-rows line)))
                       plain)
            (> (length plain) 100))))

(compare-scanners (loop repeat 3000 collect (random-line "0123456789       " (random 24))))
;=> NIL T
(compare-scanners (loop repeat 40000 collect (random-line "0123456789" 9))) ;=> NIL T
