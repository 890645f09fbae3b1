;;;; Integers in English words and in Roman numerals, for FORMAT's ~R.

(defparameter *small-numbers*
  #("zero" "one" "two" "three" "four" "five" "six" "seven" "eight" "nine" "ten" "eleven" "twelve"
    "thirteen" "fourteen" "fifteen" "sixteen" "seventeen" "eighteen" "nineteen"))

(defparameter *tens*
  #(nil nil "twenty" "thirty" "forty" "fifty" "sixty" "seventy" "eighty" "ninety"))

(defparameter *powers-of-thousand*
  #(nil "thousand" "million" "billion" "trillion" "quadrillion" "quintillion" "sextillion"
    "septillion" "octillion" "nonillion" "decillion" "undecillion" "duodecillion" "tredecillion"
    "quattuordecillion" "quindecillion" "sexdecillion" "septendecillion" "octodecillion"
    "novemdecillion" "vigintillion"))

(defun cardinal-words (number)
  "Returns the integer NUMBER in English, as in \"forty-two\"."
  (flet ((in-units-of (size name)
           (multiple-value-bind (count rest) (floor number size)
             (format nil "~r ~a~@[ ~r~]" count name (and (plusp rest) rest)))))
    (cond ((minusp number) (format nil "negative ~r" (- number)))
          ((< number 20) (svref *small-numbers* number))
          ((< number 100)
           (multiple-value-bind (tens ones) (floor number 10)
             (format nil "~a~@[-~r~]" (svref *tens* tens) (and (plusp ones) ones))))
          ((< number 1000) (in-units-of 100 "hundred"))
          ((>= number (expt 1000 (length *powers-of-thousand*)))
           (error "this number is too large for ~~r to put into words"))
          (t (let ((power (floor (1- (length (format nil "~d" number))) 3)))
               (in-units-of (expt 1000 power) (svref *powers-of-thousand* power)))))))

(defun ordinal-words (number)
  "Returns the integer NUMBER as an English ordinal, as in \"forty-second\"."
  (let ((words (cardinal-words number)))
    (dolist (ending '(("one" . "first") ("two" . "second") ("three" . "third") ("five" . "fifth")
                      ("eight" . "eighth") ("nine" . "ninth") ("twelve" . "twelfth")
                      ("y" . "ieth") ("" . "th")))
      (let ((stem (- (length words) (length (car ending)))))
        (when (and (>= stem 0) (string= (car ending) words :start2 stem))
          (return (concatenate 'string (subseq words 0 stem) (cdr ending))))))))

(defun number-words (number colon at)
  "Returns the integer NUMBER as ~R has it, with the flags COLON and AT."
  (cond (at (roman-numeral number colon))
        (colon (ordinal-words number))
        (t (cardinal-words number))))

(defun roman-numeral (number old-style)
  "Returns NUMBER as a Roman numeral. The OLD-STYLE has IIII for IV."
  (unless (< 0 number (if old-style 5000 4000))
    (error "~d cannot be written as a Roman numeral" number))
  (let ((letters '()))
    (dolist (entry '((1000 . "M") (900 . "CM") (500 . "D") (400 . "CD") (100 . "C") (90 . "XC")
                     (50 . "L") (40 . "XL") (10 . "X") (9 . "IX") (5 . "V") (4 . "IV") (1 . "I")))
      (unless (and old-style (= (length (cdr entry)) 2))
        (dotimes (i (floor number (car entry)))
          (setq letters (cons (cdr entry) letters)))
        (setq number (mod number (car entry)))))
    (format nil "~{~a~}" (reverse letters))))
