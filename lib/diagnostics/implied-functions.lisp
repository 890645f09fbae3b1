;;;; The functions that come with a structure or a class, going by the text of its definition.
;;;;
;;;; As in definitions.lisp, a name is a string, and FORM, OPTION and the like are pieces of TEXT.

(defstruct (implied-function (:conc-name implied-) (:copier nil)
                             (:constructor make-implied-function (name token parameters)))
  "A constructor, a predicate, a copier or an accessor."
  name
  token                                 ; the piece that its name is, or is made from
  parameters)                           ; the text of each

;;; Structures

(defun options-named (key options text)
  "Returns those of OPTIONS that are the keyword KEY, or a list that starts with it."
  (remove-if-not (lambda (option) (equal (head-name option text) key)) options))

(defun accessor-prefix (name options text)
  "Returns what the accessors of the structure NAME start with, given its OPTIONS."
  (let* ((option (first (options-named ":conc-name" options text)))
         (given (second (list-forms option))))
    (cond ((null option) (format nil "~a-" name))
          ((or (null given) (equal (piece-name given text) "nil")) "")
          (t (string-downcase (designator-text given text))))))

(defun renamed-function (usual option text)
  "Returns the function that an OPTION such as (:constructor name parameters) puts in place of the
USUAL one, or NIL for none."
  (let* ((arguments (rest (list-forms option)))
         (name (piece-name (first arguments) text)))
    (cond ((null arguments) usual)
          ((name-among-p name '(nil "nil")) nil)
          (t (make-implied-function name (first arguments)
                                    (if (rest arguments)
                                        (loop for parameter in (list-forms (second arguments))
                                              collect (one-line-text parameter text))
                                        (implied-parameters usual)))))))

(defun structure-functions (header slots text)
  "Returns the functions of a DEFSTRUCT, whose name and options are in HEADER."
  (let* ((name (head-name header text))
         (options (rest (list-forms header)))
         (prefix (accessor-prefix name options text))
         (slots (remove-if-not (lambda (slot) (head-name slot text)) slots))
         (slot-names (mapcar (lambda (slot) (head-name slot text)) slots)))
    (flet ((optional (key control parameters)
             (let ((usual (make-implied-function (format nil control name) (leading-piece header)
                                                 parameters))
                   (given (options-named key options text)))
               (if given
                   (loop for option in given when (renamed-function usual option text) collect it)
                   (list usual)))))
      (append (optional ":constructor" "make-~a" (cons "&key" slot-names))
              (and (or (options-named ":named" options text)
                       (not (options-named ":type" options text)))
                   (optional ":predicate" "~a-p" '("object")))
              (optional ":copier" "copy-~a" (list name))
              (loop for slot in slots and slot-name in slot-names
                    collect (make-implied-function (concatenate 'string prefix slot-name)
                                                   (leading-piece slot) (list name)))))))

;;; Classes

(defun class-functions (name slots text)
  "Returns the readers and the accessors that the SLOTS of the class NAME ask for."
  (loop for slot in slots
        append (loop for (key value) on (rest (list-forms slot)) by #'cddr
                     when (and (name-among-p (piece-name key text) '(":accessor" ":reader"))
                               (piece-name value text))
                       collect (make-implied-function (piece-name value text) value (list name)))))

(defun implied-functions (form text)
  "Returns the functions that come with FORM, if it defines a structure, a class or a condition."
  (let* ((elements (list-forms form))
         (operator (piece-name (first elements) text))
         (name (head-name (second elements) text)))
    (cond ((null name) '())
          ((equal operator "defstruct")
           (structure-functions (second elements) (cddr elements) text))
          ((name-among-p operator '("defclass" "define-condition"))
           (class-functions name (list-forms (fourth elements)) text)))))
