;;;; The variables that govern reading and printing, and the parts of the printer that are Lisp.

(defvar *print-array* t "True if arrays are printed with their elements.")
(defvar *print-base* 10 "The radix in which integers and ratios are printed.")
(defvar *print-case* :upcase "How symbols are printed: :UPCASE, :DOWNCASE or :CAPITALIZE.")
(defvar *print-circle* nil "True if shared and circular data are printed with #n= and #n#.")
(defvar *print-escape* t "True if WRITE prints objects so that they can be read back.")
(defvar *print-gensym* t "True if symbols without a package are printed with #:.")
(defvar *print-length* nil "How many elements of a list or an array are printed, or NIL for all.")
(defvar *print-level* nil "How many levels of nesting are printed, or NIL for all.")
(defvar *print-lines* nil "How many lines *PRINT-PRETTY* gives an object, or NIL for all.")
(defvar *print-miser-width* nil "NIL, or how near the margin a block is laid out narrowly.")
(defvar *print-pretty* t "True if long lists, arrays and structures are broken into lines.")
(defvar *print-radix* nil "True if integers and ratios are printed with their radix.")
(defvar *print-readably* nil "True if printing what cannot be read back is an error.")
(defvar *print-right-margin* nil "The width of the lines of *PRINT-PRETTY*, or NIL for 80.")

(defvar *print-depth* 0 "Within a method or a logical block, how deeply its object is nested.")
(defvar *print-sharing* nil "Within a method or a logical block, what *PRINT-CIRCLE* has found.")
(defvar *print-labelled* nil "The object whose method is running. It has had its #n= already.")

(defvar *read-base* 10 "The radix in which integers and ratios are read.")
(defvar *read-default-float-format* 'single-float "The type of a float that is written as 1.5.")
(defvar *read-eval* t "True if the reader may evaluate the form after #.")
(defvar *read-suppress* nil "True if the reader skips forms without making anything of them.")

(defvar *features* '(:tilelisp :common-lisp :ansi-cl :ieee-floating-point :unicode :64-bit :unix
                     :package-local-nicknames)
  "The keywords that #+ and #- test for.")

;;; Objects that cannot be read back

(defun print-unreadably (object stream type identity print-details)
  "Does the work of PRINT-UNREADABLE-OBJECT. PRINT-DETAILS is a function or NIL."
  (when *print-readably*
    (signal-error 'print-not-readable "a ~s cannot be printed so as to be read back"
                  (list (type-of object)) (list :object object)))
  (write-string "#<" stream)
  (when type
    (write (type-of object) :stream stream :circle nil :length nil :level nil)
    (write-char #\Space stream))
  (when print-details (funcall print-details))
  (when identity
    (when (or print-details (not type)) (write-char #\Space stream))
    (write-string (format nil "{~x}" (object-address object)) stream))
  (write-char #\> stream)
  nil)

(defmacro print-unreadable-object ((object stream &key type identity) &body body)
  "Prints #<...> around what BODY prints, with the TYPE and the IDENTITY of OBJECT if wanted."
  `(print-unreadably ,object ,stream ,type ,identity ,(and body `(lambda () ,@body))))

;;; FORMAT's numbers in words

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
