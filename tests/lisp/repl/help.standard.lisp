;;;; Finding symbols by a part of their names.

(defpackage :zoo (:use) (:intern "ZEBRA-CROSSING"))
(sort (mapcar (lambda (symbol) (package-name (symbol-package symbol)))
              (apropos-list (symbol-name :zebra-crossing)))
      #'string<)                                         ;=> ("KEYWORD" "ZOO")
(mapcar #'symbol-name (apropos-list "zebra" :zoo))       ;=> ("ZEBRA-CROSSING")

(defun shows-p (text function)
  (let ((*standard-input* (make-string-input-stream "q"))
        #+tilelisp (sys::*on-break* (constantly nil))) ; each leaves INSPECT's prompt at once
    (and (search text (with-output-to-string (*standard-output*) (funcall function))) t)))
(defun zebra-count () 0)
(shows-p "ZEBRA-COUNT" (lambda () (apropos "bra-cou")))  ;=> t
(defstruct zebra stripes)
(shows-p "STRIPES" (lambda () (inspect (make-zebra :stripes 26)))) ;=> t
