;;;; Which parts of a form are indented how far. The figures are those of Emacs with SLIME.
;;;;
;;;; A layout lists a slot for each part of a form after the first, and its last slot serves for all
;;;; the rest. A slot says where its part goes when that starts a line:
;;;;
;;;;   a number        so many columns to the right of the form's parenthesis
;;;;   NIL             in line with the parts before it, as the arguments of a call are
;;;;   :BODY           two columns in for the first form of a body, and in line for the others
;;;;   (place shape)   at such a place; and if the part is a list, it has that shape

(defparameter *operator-layouts*
  '((("progn" "return" "with-standard-io-syntax") :body)
    (("block" "catch" "eval-when" "locally" "multiple-value-call" "multiple-value-prog1" "prog1"
      "throw" "unless" "when" "with-compilation-unit")
     4 :body)
    (("prog2" "progv") 4 4 :body)
    (("return-from") nil :body)
    (("unwind-protect") 5 :body)
    (("if") nil)
    (("cond") (:body :test-clause))
    (("case" "ccase" "ecase" "typecase" "ctypecase" "etypecase") 4 (2 :data))
    (("handler-case" "restart-case") 4 (2 :handler))
    (("let" "let*" "symbol-macrolet" "handler-bind" "restart-bind") (4 :bindings) 2)
    (("flet" "labels" "macrolet") (4 :functions) 2)
    (("multiple-value-bind" "with-slots" "with-accessors") (6 :data) 4 2)
    (("destructuring-bind") (4 :parameters) 4 2)
    (("dolist" "dotimes") (4 :range) 2)
    (("do" "do*") (nil :steps) (nil :data) 2)
    (("prog" "prog*") (4 :parameters) :statement)
    (("tagbody") :statement)
    (("lambda") (4 :parameters) 2)
    (("defun" "defmacro" "defgeneric" "deftype" "define-compiler-macro" "define-modify-macro"
      "define-setf-expander")
     4 (4 :parameters) 2)
    (("defvar" "defparameter" "defconstant" "defpackage" "defsystem" "multiple-value-setq"
      "pprint-logical-block" "with-output-to-string")
     4 2)
    (("defsetf") 4 (4 :parameters) 2)
    (("defstruct") (4 :structure-options) (:body :data))
    (("defclass" "define-condition") 6 (4 :data) (2 :data)))
  "The names of the operators that are not laid out as calls, with the layout of each.")

(defparameter *top-level-macros* '(("question" . 2) ("test" . 1))
  "Like the result of MACROS-IN-TEXT, for the macros of assignments and of FiveAM. No file beside
the user's defines them, and anywhere but at top level their names are more likely a function's.")

(defparameter *shape-layouts*
  '((:data 1)
    (:test-clause nil)
    (:handler (4 :parameters) 2)
    (:binding 2)
    (:function (4 :parameters) 2)
    (:range 1 nil)
    (:structure-options (nil :data)))
  "The layouts of the lists that are parts of other forms, and are not forms themselves.")

(defparameter *element-shapes* '((:bindings . :binding) (:functions . :function) (:steps . :step))
  "The shapes of the lists whose elements are all alike, with the shape of those.")

(defun body-layout (count)
  "Returns the layout of a form that has COUNT arguments and then a body."
  (append (make-list count :initial-element 4) (if (zerop count) '(:body) '(2))))

(defun layout-slot (layout index)
  "Returns the slot in LAYOUT for part number INDEX of a form, whose first part is number 0."
  (nth (1- (min index (length layout))) layout))

(defun slot-place (slot) (if (consp slot) (first slot) slot))
(defun slot-shape (slot) (and (consp slot) (second slot)))

;;; Learning from macros

(defun parameters-before-body (parameters text)
  "Returns how many arguments come before &BODY in the lambda list PARAMETERS, a piece of TEXT.
Returns NIL if it has no &BODY."
  (loop with count = 0
        for part in (piece-forms parameters)
        for name = (piece-name part text)
        do (cond ((equal name "&body") (return count))
                 ((name-among-p name '("&whole" "&environment")) (decf count))
                 ((not (equal name "&optional")) (incf count)))))

(defun macros-in-text (text &optional (pieces (scan-pieces text)))
  "Returns (name . count) for each macro that TEXT defines. COUNT is the number of its arguments
before &BODY, or NIL if it has none. PIECES are those of TEXT."
  (let ((macros '()))
    (map-pieces (lambda (piece)
                  (when (equal (piece-operator piece text) "defmacro")
                    (destructuring-bind (&optional name parameters &rest body)
                        (rest (piece-forms piece))
                      (declare (ignore body))
                      (when (and parameters (piece-name name text))
                        (push (cons (piece-name name text) (parameters-before-body parameters text))
                              macros)))))
                pieces)
    macros))

(defun macros-in-folder (folder)
  "Returns what MACROS-IN-TEXT does for all the source files in FOLDER that can be read."
  (loop for file in (folder-sources folder)
        append (macros-in-text (or (ignore-errors (exact-file-text file)) ""))))

;;; The layout of a form

(defun method-layout (arguments)
  "Returns the layout of a method whose parts after the operator are the pieces ARGUMENTS.
Any number of qualifiers may come before its parameters."
  (let ((count (or (position :list arguments :key #'piece-kind :start (min 1 (length arguments)))
                   (length arguments))))
    (append (make-list count :initial-element 4) '((4 :parameters) 2))))

(defun guessed-layout (name)
  "Returns the layout that the NAME of an unknown operator suggests, or NIL."
  (cond ((text-at-p "default" name) nil)
        ((text-at-p "def" name) (body-layout 2))
        ((some (lambda (prefix) (text-at-p prefix name)) '("with-" "without-" "do-"))
         (body-layout 1))))

(defun operator-layout (name form macros)
  "Returns the layout of the piece FORM, which starts with NAME, or NIL if it is that of a call.
MACROS are as from MACROS-IN-TEXT. Those defined in this process count too."
  (let* ((macro (or (assoc name macros :test #'string=)
                    (and (null (piece-parent form))
                         (assoc name *top-level-macros* :test #'string=))))
         (count (if macro (cdr macro) (body-position (find-symbol (string-upcase name))))))
    (cond ((string= name "defmethod") (method-layout (rest (piece-forms form))))
          ((string= name ":method") (rest (method-layout (piece-forms form))))
          ((rest (assoc name *operator-layouts* :test #'name-among-p)))
          (count (body-layout count))
          (t (guessed-layout name)))))
