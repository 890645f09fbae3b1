;;; A packrat parser for arithmetic, with variables and calls.
(load (merge-pathnames "../measured.lisp" *load-truename*))
(load-quietly "esrap")

(esrap:defrule blank (* (or #\Space #\Tab)) (:constant nil))
(esrap:defrule numeral (+ (digit-char-p character))
  (:lambda (digits) (parse-integer (esrap:text digits))))
(esrap:defrule name (+ (alpha-char-p character)) (:text t) (:function length))
(esrap:defrule group (and #\( sum #\)) (:function second))
(esrap:defrule call (and name group) (:destructure (name value) (+ name value)))
(esrap:defrule factor (and blank (or numeral call name group) blank) (:function second))
(esrap:defrule product (and factor (* (and #\* factor)))
  (:destructure (first others) (mod (reduce #'* others :key #'second :initial-value first) 9973)))
(esrap:defrule sum (and product (* (and (or #\+ #\-) product)))
  (:destructure (first others) (reduce #'+ others :key #'second :initial-value first)))

(defun formula (depth)
  (case (if (zerop depth) (below 2) (+ 2 (below 4)))
    (0 (format nil "~d" (below 1000)))
    (1 (random-word))
    (2 (format nil "~a(~a)" (random-word) (formula (1- depth))))
    (3 (format nil "(~a) * ~a" (formula (1- depth)) (formula (1- depth))))
    (t (format nil "~a + ~a" (formula (1- depth)) (formula (1- depth))))))

(defparameter *formulas* (loop repeat 200 collect (formula 5)))

(defun work ()
  (list (loop repeat 25 sum (loop for text in *formulas* sum (esrap:parse 'sum text)))))

(measure #'work)
