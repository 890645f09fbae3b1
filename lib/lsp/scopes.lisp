;;;; What a token means where it stands: an operator or a variable, and a local one or not.
;;;;
;;;; This goes by the text alone, and so knows the binding forms of the standard but not a user's.

(defstruct (local (:constructor make-local (token role)) (:copier nil))
  "A local variable or function. TOKEN is the piece that binds it, and ROLE is as from TOKEN-ROLE."
  token role)

(defun roles-agree-p (one other)
  "True if tokens with the roles ONE and OTHER may mean the same thing."
  (or (eq one other) (eq one :any) (eq other :any)))

;;; The names that a form binds

(defun binding-tokens (bindings)
  "Returns the pieces that give the names in BINDINGS, a list as in LET or FLET."
  (mapcar #'leading-piece (list-forms bindings)))

(defun pattern-tokens (pattern)
  "Returns all the pieces at any depth of PATTERN that are not lists."
  (if (and pattern (list-piece-p pattern))
      (mapcan #'pattern-tokens (copy-list (piece-forms pattern)))
      (list pattern)))

(defun loop-variable-tokens (document arguments)
  "Returns the pieces that name the variables of a LOOP with ARGUMENTS."
  (loop for (word next) on arguments
        when (name-among-p (name-in document word) '("for" "as" "with" "into"))
          append (pattern-tokens next)))

(defun lambda-list-tokens (document parameters &optional destructuring)
  "Returns the pieces that name the variables in the lambda list PARAMETERS. A list among the
required ones is a pattern if DESTRUCTURING, and otherwise a method's variable and its class."
  (loop with section = nil
        for item in (list-forms parameters)
        for name = (or (name-in document item) "")
        append (cond ((text-at-p "&" name) (setq section name) '())
                     ((not (list-piece-p item)) (list item))
                     ((name-among-p section '("&optional" "&key" "&aux"))
                      (let ((parts (list-forms item))) ; the variable, its default and its flag
                        (cons (third parts) (pattern-tokens (first parts)))))
                     (destructuring (lambda-list-tokens document item t))
                     (t (list (leading-piece item))))))

(defun local-function-p (document form)
  "True if FORM is one of the definitions in a FLET or the like."
  (let* ((definitions (piece-parent form))
         (outer (and definitions (piece-parent definitions))))
    (and (name-among-p (operator-in document outer) '("flet" "labels" "macrolet"))
         (eq definitions (second (piece-forms outer))))))

(defun clause-p (document form operators first-index)
  "True if FORM is an element, from FIRST-INDEX on, of a list that starts with one of OPERATORS."
  (let ((outer (and form (piece-parent form))))
    (and (name-among-p (operator-in document outer) operators)
         (member form (nthcdr first-index (piece-forms outer))))))

(defun variable-tokens (document form)
  "Returns the pieces that may name variables which the list FORM binds."
  (let ((operator (or (operator-in document form) ""))
        (arguments (rest (piece-forms form))))
    (flet ((among (&rest names) (name-among-p operator names))
           (first-list (pieces) (find :list pieces :key #'piece-kind)))
      (cond ((or (among "lambda") (local-function-p document form)
                 (clause-p document form '("handler-case" "restart-case") 2))
             (lambda-list-tokens document (first arguments) t))
            ((among "let" "let*" "do" "do*" "prog" "prog*" "symbol-macrolet"
                    "multiple-value-bind" "with-slots" "with-accessors")
             (binding-tokens (first arguments)))
            ((among "defun" "defmethod" "defgeneric")
             (lambda-list-tokens document (first-list (rest arguments))))
            ((among ":method") (lambda-list-tokens document (first-list arguments)))
            ((among "defmacro" "define-compiler-macro" "define-modify-macro" "deftype"
                    "define-setf-expander" "defsetf")
             (lambda-list-tokens document (second arguments) t))
            ((among "destructuring-bind") (lambda-list-tokens document (first arguments) t))
            ((among "loop") (loop-variable-tokens document arguments))
            ((among "dolist" "dotimes" "do-symbols" "do-external-symbols" "do-all-symbols"
                    "with-open-file" "with-open-stream" "with-output-to-string"
                    "with-input-from-string")
             (list (first (list-forms (first arguments)))))))))

(defun form-locals (document form)
  "Returns the locals that the piece FORM binds, in order."
  (flet ((locals (tokens role)
           (loop for token in tokens
                 for name = (name-in document token)
                 when (and name (not (find (char name 0) "&*:.")))
                   collect (make-local token role))))
    (cond ((not (list-piece-p form)) '())
          ((name-among-p (operator-in document form) '("flet" "labels" "macrolet"))
           (locals (binding-tokens (second (piece-forms form))) :operator))
          (t (locals (variable-tokens document form) :variable)))))

(defun local-reaches-p (document local form index)
  "True if LOCAL, which FORM binds, can be seen at INDEX, which is within FORM."
  (let ((token (local-token local))
        (operator (operator-in document form))
        (bindings (second (piece-forms form))))
    (cond ((<= (piece-start token) index (piece-end token)))
          ((name-among-p operator '("labels" "do" "do*")))
          ((name-among-p operator '("let" "flet" "dolist" "dotimes"))
           (>= index (piece-end bindings)))
          ((and (equal operator "let*") (not (eq (piece-parent token) bindings)))
           (>= index (piece-end (piece-parent token))))
          (t (> index (piece-start token))))))

(defun locals-at (document pieces index)
  "Returns the locals that can be seen at INDEX of DOCUMENT, the innermost first. PIECES are those
around INDEX, the innermost first."
  (loop for form in pieces
        append (remove-if-not (lambda (local) (local-reaches-p document local form index))
                              (reverse (form-locals document form)))))

;;; Tokens

(defun case-key-p (document token)
  "True if TOKEN is a key or a type in a clause of CASE or the like."
  (flet ((keys-p (piece)
           (let ((clause (and piece (piece-parent piece))))
             (and (clause-p document clause '("case" "ecase" "ccase" "typecase" "etypecase"
                                              "ctypecase" "handler-case" "restart-case")
                            2)
                  (eq piece (first (piece-forms clause)))))))
    (or (keys-p token) (keys-p (piece-parent token)))))

(defun slot-name-p (document token)
  "True if TOKEN names a slot in the definition of a structure or a class."
  (flet ((slot-p (piece)
           (let* ((slots (piece-parent piece))
                  (class (and slots (piece-parent slots))))
             (or (clause-p document piece '("defstruct") 2)
                 (and (name-among-p (operator-in document class) '("defclass" "define-condition"))
                      (eq slots (fourth (piece-forms class))))))))
    (let ((parent (piece-parent token)))
      (or (slot-p token) (and (eq token (first (list-forms parent))) (slot-p parent))))))

(defun starts-with-test-p (document form)
  "True if the list FORM starts with a form to evaluate, as a clause of COND does."
  (let ((outer (piece-parent form)))
    (or (clause-p document form '("cond") 1)
        (and (name-among-p (operator-in document outer) '("do" "do*"))
             (eq form (third (piece-forms outer)))))))

(defun token-role (document token)
  "Returns :OPERATOR if TOKEN names a function or a macro, :VARIABLE if it names a variable, :WORD
if it names neither, as a slot does, and :ANY if that cannot be told, as when it is quoted."
  (let ((parent (piece-parent token))
        (outer (outer-pieces token))
        (definition (find token (document-definitions document) :key #'definition-token)))
    (flet ((prefixed-p (prefix piece)
             (text-at-p prefix (document-text document) (piece-start piece)))
           (binds-p (form)
             (and (list-piece-p form) (member token (variable-tokens document form)))))
      (cond ((package-listing document token) :any)
            ((some #'binds-p outer) :variable)
            ((slot-name-p document token) :word)
            (definition (definition-role definition))
            ((null parent) :variable)
            ((prefixed-p "#'" parent) :operator)
            ((some (lambda (piece) (prefixed-p "'" piece)) outer) :any)
            ((case-key-p document token) :word)
            ((not (eq token (first (list-forms parent)))) :variable)
            ((starts-with-test-p document parent) :variable)
            (t :operator)))))

(defun token-binder (document token)
  "Returns the piece that binds the local name TOKEN, or NIL if it is not local."
  (let ((test (token-test document token))
        (role (token-role document token)))
    (loop for local in (locals-at document (outer-pieces token) (piece-start token))
          when (and (eq role (local-role local))
                    (funcall test (piece-spelling document (local-token local))))
            return (local-token local))))
