;;; Regular expressions on the lines of a log: scanning, registers, splitting and replacing.
(load (merge-pathnames "../measured.lisp" *load-truename*))
(load-quietly "cl-ppcre")

(defparameter *lines*
  (loop repeat 2000
        collect (format nil "~d.~d.~d.~d - ~a@~a.org [20~2,'0d-~2,'0d-~2,'0d] ~
                             \"GET /~a/~a.html\" ~d"
                        (below 256) (below 256) (below 256) (below 256) (random-word) (random-word)
                        (below 30) (below 13) (below 29) (random-word) (random-word) (below 600))))

(defun address-sum (line)
  (or (ppcre:register-groups-bind ((#'parse-integer a b c d))
          ("^(\\d+)\\.(\\d+)\\.(\\d+)\\.(\\d+)" line)
        (+ a b c d))
      0))

(defun total (function)
  (loop repeat 12 sum (loop for line in *lines* sum (funcall function line))))

(defun work ()
  (list (total #'address-sum)
        (total (lambda (line) (or (ppcre:scan "[\\w.]+@\\w+\\.(com|org|net)" line) 0)))
        (total (lambda (line) (length (ppcre:all-matches "(?i)[aeiou]\\w*?[st]\\b" line))))
        (total (lambda (line) (length (ppcre:split "\\s+" line))))
        (total (lambda (line)
                 (length (ppcre:regex-replace-all "(\\d{4})-(\\d\\d)-(\\d\\d)" line "\\3/\\2"))))
        (loop repeat 3000
              count (ppcre:scan (format nil "(~a|[a-f]{3})+.*html" (random-word))
                                (first *lines*)))))

(measure #'work)
