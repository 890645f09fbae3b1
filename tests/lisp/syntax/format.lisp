;;;; What FORMAT's errors say.

(defun faulty () (format nil "~q"))
(faulty)                                  ;!! there is no directive ~q
(format nil "~a and ~a" 1)                ;!! no argument is left
(format nil "~{~a~}" 5)                   ;!! 5 is not a list
(format nil "~{a~}" '(1))                 ;!! never ends
(format nil "~{~a" '(1))                  ;!! no matching ~}
(format "~a" 1)                           ;!! format
