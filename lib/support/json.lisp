;;;; JSON and YAML as Lisp data. Jansson and libyaml do the reading, and JSON-TEXT the writing.
;;;;
;;;;   an array               a list
;;;;   an object              (:object ("key" . value) ...)
;;;;   true, false and null   :TRUE, :FALSE and :NULL
;;;;   a string or a number   itself. In YAML every scalar is read as a string.

(define-condition malformed-text (parse-error)
  ((problem :initarg :problem :reader malformed-text-problem)
   (line :initarg :line :reader malformed-text-line)
   (column :initarg :column :reader malformed-text-column))
  (:documentation "The error for text that is not JSON, or not YAML.")
  (:report (lambda (condition stream)
             (format stream "~a, at line ~d, column ~d" (malformed-text-problem condition)
                     (malformed-text-line condition) (malformed-text-column condition)))))

(defun decode-text (decoder text)
  "Returns what the builtin DECODER makes of TEXT, or signals MALFORMED-TEXT."
  (multiple-value-bind (datum problem line column) (funcall decoder text)
    (when problem
      (error 'malformed-text :problem problem :line line :column column))
    datum))

(defun parse-json (text)
  "Returns the datum that the JSON TEXT spells."
  (decode-text #'decode-json text))

(defun parse-yaml (text)
  "Returns the datum that the first document of the YAML TEXT spells."
  (decode-text #'decode-yaml text))

(defun json-object (&rest keys-and-values)
  "Returns the object with these keys, which are strings, and values."
  (cons :object (loop for (key value) on keys-and-values by #'cddr
                      collect (cons key value))))

(defun json-object-p (datum)
  "True if DATUM stands for an object."
  (and (consp datum) (eq (first datum) :object)))

(defun json-members (datum)
  "Returns the pairs (key . value) of DATUM in their order, or NIL if it is no object."
  (and (json-object-p datum) (rest datum)))

(defun json-field (datum &rest keys)
  "Returns what is reached from DATUM by following KEYS, or NIL if one of them is missing."
  (dolist (key keys datum)
    (setf datum (cdr (assoc key (json-members datum) :test #'equal)))))

(defun json-boolean (truth)
  "Returns :TRUE or :FALSE."
  (if truth :true :false))
