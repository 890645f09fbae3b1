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

(defun parameter-tokens (parameters)
  "Returns the pieces that name the variables in the lambda list PARAMETERS."
  (mapcar #'leading-piece (list-forms parameters)))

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

(defun local-function-p (document form)
  "True if FORM is one of the definitions in a FLET or the like."
  (let* ((definitions (piece-parent form))
         (outer (and definitions (piece-parent definitions))))
    (and (name-among-p (operator-in document outer) '("flet" "labels" "macrolet"))
         (eq definitions (second (piece-forms outer))))))

(defun variable-tokens (document form)
  "Returns the pieces that may name variables which the list FORM binds."
  (let ((operator (or (operator-in document form) ""))
        (arguments (rest (piece-forms form))))
    (flet ((among (&rest names) (name-among-p operator names)))
      (cond ((or (local-function-p document form)
                 (among "lambda" "let" "let*" "do" "do*" "prog" "prog*" "symbol-macrolet"
                        "multiple-value-bind" "with-slots" "with-accessors"))
             (parameter-tokens (first arguments)))
            ((among "defun" "defmacro" "defmethod")
             (parameter-tokens (find :list (rest arguments) :key #'piece-kind)))
            ((among "destructuring-bind") (pattern-tokens (first arguments)))
            ((among "loop") (loop-variable-tokens document arguments))
            ((among "dolist" "dotimes" "with-open-file" "with-open-stream" "with-output-to-string"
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
           (locals (parameter-tokens (second (piece-forms form))) :operator))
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

(defun token-role (document token)
  "Returns :OPERATOR if TOKEN names a function or a macro, :VARIABLE if it names a variable, and
:ANY if that cannot be told, as when it is quoted."
  (let* ((parent (piece-parent token))
         (outer (outer-pieces token))
         (local (loop for form in outer
                      thereis (find token (form-locals document form) :key #'local-token)))
         (definition (find token (document-definitions document) :key #'definition-token)))
    (flet ((prefixed-p (prefix piece)
             (text-at-p prefix (document-text document) (piece-start piece))))
      (cond (local (local-role local))
            (definition (definition-role definition))
            ((null parent) :variable)
            ((prefixed-p "#'" parent) :operator)
            ((some (lambda (piece) (prefixed-p "'" piece)) outer) :any)
            ((not (eq token (first (list-forms parent)))) :variable)
            ((equal (operator-in document (piece-parent parent)) "cond") :variable)
            (t :operator)))))

(defun token-binder (document token)
  "Returns the piece that binds the local name TOKEN, or NIL if it is not local."
  (let ((name (name-in document token))
        (role (token-role document token)))
    (loop for local in (locals-at document (outer-pieces token) (piece-start token))
          when (and (eq role (local-role local))
                    (equal name (name-in document (local-token local))))
            return (local-token local))))
