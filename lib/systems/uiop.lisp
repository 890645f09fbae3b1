;;;; UIOP's everyday functions on strings, lists, versions and the process.

;;; Strings

(defun uiop:split-string (string &key max (separator '(#\Space #\Tab)))
  "Returns the parts of STRING between the characters of SEPARATOR. If there would be more than MAX
parts, the first is left unsplit."
  (let ((parts '())
        (end (length string)))
    (loop for count from 1
          for place = (position-if (lambda (character) (find character separator)) string
                                   :end end :from-end t)
          while (and place (or (null max) (< count max)))
          do (push (subseq string (1+ place) end) parts)
             (setq end place))
    (and (plusp (length string))
         (cons (subseq string 0 end) parts))))

(defun uiop:string-prefix-p (prefix string)
  "True if STRING begins with PREFIX."
  (text-at-p (string prefix) (string string)))

(defun uiop:string-suffix-p (string suffix)
  "True if STRING ends with SUFFIX."
  (let ((start (- (length (string string)) (length (string suffix)))))
    (and (>= start 0) (string= string suffix :start1 start))))

(defun uiop:strcat (&rest strings)
  "Returns STRINGS joined into one. A character or NIL may be among them."
  (with-output-to-string (out)
    (dolist (part strings)
      (etypecase part
        (null)
        (character (write-char part out))
        (string (write-string part out))))))

(defun uiop:emptyp (object)
  "True if OBJECT is NIL, or a string or another vector with no elements."
  (or (null object) (and (vectorp object) (zerop (length object)))))

(defun uiop:first-char (string)
  "Returns the first character of STRING, or NIL if it has none."
  (and (stringp string) (plusp (length string)) (char string 0)))

(defun uiop:last-char (string)
  "Returns the last character of STRING, or NIL if it has none."
  (and (stringp string) (plusp (length string)) (char string (1- (length string)))))

(defun uiop:println (object &optional (stream *standard-output*))
  "Writes OBJECT as PRINC does, and then a newline. Returns no values."
  (princ object stream)
  (terpri stream)
  (finish-output stream)
  (values))

;;; Lists and control

(defun uiop:ensure-list (object)
  "Returns OBJECT if it is a list, and otherwise a list of it."
  (listify object))

(defun uiop:ensure-function (designator &key (package :cl))
  "Returns the function that DESIGNATOR stands for. That may be a function, its name, a lambda
expression, a list of a function and its first arguments, a string to be read in PACKAGE, or a
constant for the function to return."
  (etypecase designator
    (function designator)
    ((or boolean keyword character number pathname) (constantly designator))
    (symbol (fdefinition designator))
    ((cons (eql lambda)) (eval designator))
    (cons (let ((function (uiop:ensure-function (first designator) :package package)))
            (lambda (&rest arguments) (apply function (append (rest designator) arguments)))))
    (string (uiop:ensure-function (let ((*package* (the-package package)))
                                    (read-from-string designator))))))

(defmacro uiop:if-let (bindings then &optional else)
  "Binds variables as LET does, and evaluates THEN if all are true and otherwise ELSE. A single
binding needs no list round it."
  (let ((bindings (if (typep bindings '(cons symbol)) (list bindings) bindings)))
    `(let ,bindings
       (if (and ,@(mapcar #'first bindings)) ,then ,else))))

(defmacro uiop:nest (&rest forms)
  "Puts each of FORMS inside the one before it, as its last part."
  (reduce (lambda (outer inner) `(,@outer ,inner)) forms :from-end t))

(define-modify-macro uiop:appendf (&rest lists) append
  "Adds the elements of LISTS to the end of the list in a place.")

(defmacro uiop:while-collecting ((&rest collectors) &body body)
  "Evaluates BODY, in which each of COLLECTORS is a function of one argument. Returns a list for
each, of the arguments that it was given."
  (let ((lists (mapcar (lambda (name) (make-symbol (string name))) collectors)))
    `(let ,lists
       (flet ,(loop for collector in collectors
                    for list in lists
                    collect `(,collector (item) (push item ,list) (values)))
         ,@body
         (values ,@(loop for list in lists collect `(reverse ,list)))))))

;;; Features and versions

(defun uiop:featurep (expression &optional (*features* *features*))
  "True if the feature EXPRESSION, such as (:or :sbcl :tilelisp), holds."
  (if (atom expression)
      (and (member expression *features*) t)
      (ecase (first expression)
        (:not (not (uiop:featurep (second expression))))
        (:or (some #'uiop:featurep (rest expression)))
        (:and (every #'uiop:featurep (rest expression))))))

(defun version-numbers (version)
  "Returns the numbers of VERSION, such as (1 4 2) for \"1.4.2\", or NIL if it is not like that."
  (let ((parts (and (stringp version) (split-text version #\.))))
    (and (every #'digits-p parts)
         (mapcar #'parse-integer parts))))

(defun uiop:version< (version other)
  "True if VERSION, a string such as \"1.4.2\", is earlier than OTHER."
  (let* ((numbers (version-numbers version))
         (others (version-numbers other))
         (place (mismatch numbers others)))
    (and place
         (< (or (nth place numbers) -1) (or (nth place others) -1)))))

(defun uiop:version<= (version other)
  "True unless the string VERSION is later than OTHER."
  (not (uiop:version< other version)))

;;; The process

(defun uiop:getenv (name)
  "Returns the value of the environment variable NAME, or NIL if it is not set."
  (getenv name))

(defun uiop:getenvp (name)
  "Returns the value of the environment variable NAME, or NIL if it is not set or is empty."
  (environment-variable name))

(defun uiop:os-unix-p ()
  "True on Linux, macOS and other systems like Unix."
  (uiop:featurep :unix))

(defun uiop:os-macosx-p ()
  "True on macOS."
  (string= (software-type) "Darwin"))

(defun uiop:os-windows-p ()
  "True on a system that is not like Unix. Under WSL it is false."
  (not (uiop:os-unix-p)))

(defvar uiop:*command-line-arguments* '() "The strings that follow the script's name.")

(defun uiop:command-line-arguments ()
  "Returns the strings that follow the script's name on the command line."
  (rest *posix-argv*))

(defun note-command-line ()
  "Gives *COMMAND-LINE-ARGUMENTS* its value."
  (setq uiop:*command-line-arguments* (uiop:command-line-arguments)))

(defun uiop:quit (&optional (code 0) (finish-output t))
  "Leaves tilelisp with the exit status CODE. Pending output is always written."
  (declare (ignore finish-output))
  (exit code))

(defun uiop:die (code control &rest arguments)
  "Writes a message on standard error as FORMAT does, and leaves with the exit status CODE."
  (format *error-output* "~&~?~&" control arguments)
  (exit code))
