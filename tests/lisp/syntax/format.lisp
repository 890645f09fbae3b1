;;;; What FORMAT's errors say.

(defun faulty () (format nil "~q"))
(faulty)                                  ;!! there is no directive ~q
(format nil "~a and ~a" 1)                ;!! no argument is left
(format nil "~{~a~}" 5)                   ;!! 5 is not a list
(format nil "~{a~}" '(1))                 ;!! never ends
(format nil "~{~a" '(1))                  ;!! no matching ~}
(format "~a" 1)                           ;!! format

;;; What needs the end of a list refuses one that has none.
(format nil "~{~a~}" '#1=(1 2 . #1#))                    ;!! circular
(format nil "~1{~#[~;a~]~}" '#1=(1 2 . #1#))             ;!! circular
(format nil "~2{~a~}" '(1 . 2))                          ;!! 2 is not a list

;;; Skipping does not need it.
(format nil "~2{~a~3*~a~:*~}" '#1=(1 2 3 . #1#))         ;=> "1223"
