;;;; The variables that govern reading and printing, and PRINT-UNREADABLE-OBJECT.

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
