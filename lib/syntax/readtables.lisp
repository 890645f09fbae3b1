;;;; Readtables.
;;;;
;;;; A readtable holds only what differs from the standard syntax. The syntax of a character is a
;;;; cons (model . action). The model is the standard character that it acts as: a letter, a space,
;;;; a backslash, a bar or a macro character. The action is NIL, or else takes the model's place:
;;;; a function, or the hash table of a dispatching character. Then the model is ' if the character
;;;; ends a token, and # if it does not. The reader looks at all this in src/io/readtable.h.

(defconstant +case-slot+ 0 "Where a readtable keeps its index into *LETTER-CASES*.")
(defconstant +changes-slot+ 1 "Where a readtable keeps its table of changes.")

(defun new-readtable (case-index changes)
  "Returns a readtable. CHANGES is NIL, or a hash table from a character to its syntax."
  (make-structure (load-time-value (make-layout 'readtable '(case-index changes) '(readtable)))
                  case-index changes))

(defvar *readtable* (new-readtable 0 nil) "The syntax that the reader follows.")

(defun readtablep (object)
  "True if OBJECT is a readtable."
  (structure-typep object 'readtable))

(defun checked-readtable (object)
  "Returns OBJECT, which must be a readtable."
  (if (readtablep object) object (wrong-type object 'readtable "a readtable")))

(defun readtable-changes (readtable)
  "Returns the table of what READTABLE changes, or NIL. A READTABLE of NIL is the standard one."
  (and readtable (structure-ref (checked-readtable readtable) +changes-slot+)))

;;; Case

(defparameter *letter-cases* '(:upcase :downcase :preserve :invert)
  "What the reader can do to letters, in the order of LetterCase in src/io/readtable.h.")

(defun readtable-case (readtable)
  "Returns what READTABLE does to the letters of symbols: :UPCASE, :DOWNCASE, :PRESERVE or :INVERT."
  (nth (structure-ref (checked-readtable readtable) +case-slot+) *letter-cases*))

(defun (setf readtable-case) (mode readtable)
  "Says what READTABLE is to do to the letters of symbols."
  (structure-set (checked-readtable readtable) +case-slot+
                 (or (position mode *letter-cases*)
                     (wrong-type mode `(member ,@*letter-cases*)
                                 ":upcase, :downcase, :preserve or :invert")))
  mode)

;;; The syntax of characters

(defun character-syntax (character readtable)
  "Returns the syntax of CHARACTER in READTABLE."
  (unless (characterp character)
    (wrong-type character 'character "a character"))
  (let ((changes (readtable-changes readtable)))
    (or (and changes (gethash character changes))
        (list character))))

(defun change-syntax (character readtable model action)
  "Gives CHARACTER the syntax (MODEL . ACTION) in READTABLE, and returns T."
  (character-syntax character (checked-readtable readtable))
  (unless (readtable-changes readtable)
    (structure-set readtable +changes-slot+ (make-hash-table)))
  (setf (gethash character (readtable-changes readtable)) (cons model action))
  t)

(defun copy-action (action)
  "Returns ACTION, or a copy of it if it is the table of a dispatching character."
  (if (hash-table-p action)
      (let ((copy (make-hash-table)))
        (maphash (lambda (letter function) (setf (gethash letter copy) function)) action)
        copy)
      action))

(defun set-syntax-from-char (to-character from-character &optional (to *readtable*) from)
  "Makes TO-CHARACTER act in the readtable TO as FROM-CHARACTER does in FROM, or as standard."
  (destructuring-bind (model . action) (character-syntax from-character from)
    (change-syntax to-character to model (copy-action action))))

(defun copy-readtable (&optional (from *readtable*) to)
  "Copies the readtable FROM, or for NIL the standard one, into TO or a new one. Returns the copy."
  (let ((changes (readtable-changes from))
        (copy (if to (checked-readtable to) (new-readtable 0 nil))))
    (setf (readtable-case copy) (if from (readtable-case from) :upcase))
    (structure-set copy +changes-slot+ nil)
    (when changes
      (maphash (lambda (character syntax)
                 (change-syntax character copy (car syntax) (copy-action (cdr syntax))))
               changes))
    copy))

;;; Macro characters

(defparameter *standard-macros*
  (map 'list (lambda (model)
               (cons model (lambda (stream character)
                             (read-standard-macro stream character model))))
       "()'\";`,#")
  "Each standard macro character, with a function that reads what follows it.")

(defun checked-macro-function (function)
  "Returns FUNCTION, which must be a function or the name of one."
  (if (and function (or (functionp function) (symbolp function)))
      function
      (wrong-type function '(or function (and symbol (not null))) "a function")))

(defun set-macro-character (character function &optional non-terminating-p (readtable *readtable*))
  "Has the reader call FUNCTION with the stream and CHARACTER when it meets that. What FUNCTION
returns is the object read, and no values mean none. If NON-TERMINATING-P, CHARACTER may still
stand within a symbol's name."
  (change-syntax character readtable (if non-terminating-p #\# #\')
                 (checked-macro-function function)))

(defun get-macro-character (character &optional (readtable *readtable*))
  "Returns the function of the macro CHARACTER or NIL, and whether it may stand within a name."
  (destructuring-bind (model . action) (character-syntax character readtable)
    (values (if (and action (not (hash-table-p action)))
                action
                (cdr (assoc (if action #\# model) *standard-macros*)))
            (eql model #\#))))

;;; Dispatching characters

(defparameter *standard-sharps*
  (map 'list (lambda (model)
               (cons model (lambda (stream letter number)
                             (declare (ignore letter))
                             (read-standard-sharp stream model number))))
       "|!'\\(*:+-BOXR=#.ACPS")
  "Each character that has a meaning after #, with a function that reads what follows it.")

(defun dispatch-table (character readtable)
  "Returns the table of the dispatching CHARACTER, which is a new one for the standard #.
There each character that keeps its standard meaning stands for itself."
  (destructuring-bind (model . action) (character-syntax character readtable)
    (cond ((hash-table-p action) action)
          ((and (eql model #\#) (null action))
           (let ((table (make-hash-table)))
             (dolist (entry *standard-sharps* table)
               (setf (gethash (car entry) table) (car entry)))))
          (t (error "~s is not a dispatching character: first call make-dispatch-macro-character"
                    character)))))

(defun make-dispatch-macro-character (character &optional non-terminating-p
                                                  (readtable *readtable*))
  "Makes CHARACTER one like #, whose meaning depends on the character after it."
  (change-syntax character readtable (if non-terminating-p #\# #\') (make-hash-table)))

(defun set-dispatch-macro-character (character letter function &optional (readtable *readtable*))
  "Has the reader call FUNCTION when it meets the dispatching CHARACTER and then LETTER. FUNCTION
gets the stream, LETTER, and the number written between the two or NIL."
  (when (digit-char-p letter)
    (error "~s cannot follow a dispatching character, since digits there make a number" letter))
  (let ((table (dispatch-table character readtable)))
    (setf (gethash (char-upcase letter) table) (and function (checked-macro-function function)))
    (change-syntax character readtable (car (character-syntax character readtable)) table)))

(defun get-dispatch-macro-character (character letter &optional (readtable *readtable*))
  "Returns the function for LETTER after the dispatching CHARACTER, or NIL."
  (let ((action (gethash (char-upcase letter) (dispatch-table character readtable))))
    (if (characterp action) (cdr (assoc action *standard-sharps*)) action)))

(defmacro with-standard-io-syntax (&body body)
  "Runs BODY with the standard settings of the reader and the printer."
  `(let ((*package* (find-package "COMMON-LISP-USER"))
         (*print-array* t)
         (*print-base* 10)
         (*print-case* :upcase)
         (*print-circle* nil)
         (*print-escape* t)
         (*print-gensym* t)
         (*print-length* nil)
         (*print-level* nil)
         (*print-lines* nil)
         (*print-miser-width* nil)
         (*print-pprint-dispatch* (copy-pprint-dispatch nil))
         (*print-pretty* nil)
         (*print-radix* nil)
         (*print-readably* t)
         (*print-right-margin* nil)
         (*read-base* 10)
         (*read-default-float-format* 'single-float)
         (*read-eval* t)
         (*read-suppress* nil)
         (*readtable* (copy-readtable nil)))
     ,@body))
