;;;; What a document defines, going by its text alone. Nothing is run, and it may be half typed.

(defstruct (definition (:copier nil))
  name                                  ; as it is written, or as a DEFSTRUCT would make it
  kind                                  ; one of those in *DEFINING-FORMS*, or :ACCESSOR or :OTHER
  document
  whole                                 ; the piece for the whole definition
  token                                 ; the piece within it that gives the name
  parameters                            ; the text of each, if the name is an operator's
  documentation)

(defparameter *defining-forms*
  '((:function "defun" "defgeneric")
    (:method "defmethod")
    (:macro "defmacro" "define-modify-macro")
    (:variable "defvar" "defparameter" "define-symbol-macro")
    (:constant "defconstant")
    (:structure "defstruct")
    (:class "defclass" "define-condition")
    (:type "deftype")
    (:package "defpackage"))
  "Each kind of definition, with the operators that make one.")

(defvar *defining-document* nil "The document whose definitions are being gathered.")

(defun operator-definition-p (definition)
  "True if DEFINITION is of a name that can start a form."
  (member (definition-kind definition) '(:function :method :macro :accessor)))

(defun list-forms (piece)
  "Returns the forms within PIECE if it is a list, and otherwise NIL."
  (and piece (eq (piece-kind piece) :list) (piece-forms piece)))

(defun leading-piece (piece)
  "Returns PIECE, or its first form if it is a list. So it finds the name in X and in (X 0) alike."
  (if (and piece (eq (piece-kind piece) :list)) (first (piece-forms piece)) piece))

(defun one-line-text (piece text)
  "Returns PIECE of TEXT, with a list's comments and line breaks left out."
  (if (eq (piece-kind piece) :list)
      (format nil "(~{~a~^ ~})"
              (mapcar (lambda (part) (one-line-text part text)) (piece-forms piece)))
      (piece-text piece text)))

(defun designator-text (piece text)
  "Returns the name that PIECE of TEXT gives, whether as a string or as a symbol of any kind."
  (string-trim "\"'#:" (piece-text piece text)))

(defun written-text (piece)
  "Returns the ONE-LINE-TEXT of PIECE, which is part of the defining document."
  (one-line-text piece (document-text *defining-document*)))

(defun string-piece-value (piece)
  "Returns the string that PIECE of the defining document spells, or NIL if it is no whole string."
  (and piece (eq (piece-kind piece) :string) (not (piece-unfinished piece))
       (remove #\Return (read-from-string (written-text piece)))))

(defun comment-above (form)
  "Returns the lines of comment just above FORM without their semicolons, or NIL if there are none.
Many courses ask for these in place of docstrings."
  (let* ((document *defining-document*)
         (line (line-at (piece-start form) (document-starts document)))
         (lines (loop for above from (1- line) downto 0
                      for text = (multiple-value-call #'subseq (document-text document)
                                                      (line-limits document above))
                      while (text-at-p ";" text)
                      collect (trim-white (string-left-trim ";" text)))))
    (and lines (trim-white (join-text (reverse lines) #\Newline)))))

(defun accessor-definition (name form token &rest parameters)
  "Returns the definition of the function NAME, which FORM makes for its part TOKEN."
  (make-definition :name name :kind :accessor :document *defining-document*
                   :whole form :token token :parameters parameters))

;;; The functions that come with a structure or a class

(defun option-named (name options)
  "Returns the piece among OPTIONS that is the keyword NAME, or a list that starts with it."
  (find name options :test #'equal
                     :key (lambda (option) (name-in *defining-document* (leading-piece option)))))

(defun structure-accessor-prefix (name options)
  "Returns what the accessors of the structure NAME start with, given its OPTIONS."
  (let* ((option (option-named ":conc-name" options))
         (given (second (list-forms option))))
    (cond ((null option) (format nil "~a-" name))
          ((or (null given) (equal (name-in *defining-document* given) "nil")) "")
          (t (designator-text given (document-text *defining-document*))))))

(defun structure-function (option-name usual-name form token parameters)
  "Returns the definition of a function that comes with the DEFSTRUCT FORM, whose name is TOKEN; or
NIL if it has none. The function has USUAL-NAME and PARAMETERS unless OPTION-NAME says otherwise."
  (let* ((options (rest (list-forms (second (piece-forms form)))))
         (arguments (rest (list-forms (option-named option-name options))))
         (given (first arguments)))
    (unless (equal (name-in *defining-document* given) "nil")
      (apply #'accessor-definition (if given (written-text given) usual-name) form (or given token)
             (if (rest arguments)
                 (mapcar #'written-text (list-forms (second arguments)))
                 parameters)))))

(defun structure-functions (form token)
  "Returns the definitions of the functions that the DEFSTRUCT FORM makes. TOKEN is its name."
  (let* ((name (written-text token))
         (prefix (structure-accessor-prefix name (rest (list-forms (second (piece-forms form))))))
         (slots (remove-if-not (lambda (slot) (name-in *defining-document* slot))
                               (mapcar #'leading-piece (cddr (piece-forms form))))))
    (remove nil (list* (structure-function ":constructor" (format nil "make-~a" name) form token
                                           (cons "&key" (mapcar #'written-text slots)))
                       (structure-function ":predicate" (format nil "~a-p" name) form token
                                           '("object"))
                       (structure-function ":copier" (format nil "copy-~a" name) form token
                                           (list name))
                       (loop for slot in slots
                             collect (accessor-definition
                                      (concatenate 'string prefix (written-text slot))
                                      form slot name))))))

(defun class-functions (form token)
  "Returns the definitions of the readers that the DEFCLASS FORM makes. TOKEN is its name."
  (loop for slot in (list-forms (fourth (piece-forms form)))
        append (loop for (option value) on (rest (list-forms slot)) by #'cddr
                     when (and value (name-among-p (name-in *defining-document* option)
                                                   '(":reader" ":accessor")))
                       collect (accessor-definition (written-text value) form value
                                                    (written-text token)))))

;;; Definitions

(defun defining-kind (form)
  "Returns the kind of definition that the piece FORM makes, or NIL. At top level, so does a use of
any macro such as DEFTEST."
  (let ((operator (operator-in *defining-document* form)))
    (cond ((null operator) nil)
          ((first (find-if (lambda (row) (name-among-p operator (rest row))) *defining-forms*)))
          ((and (null (piece-parent form)) (text-at-p "def" operator)) :other))))

(defun defined-token (form kind)
  "Returns the piece that gives the name in FORM, a definition of KIND; or NIL if it has none yet."
  (let ((piece (second (piece-forms form))))
    (cond ((null piece) nil)
          ((eq kind :structure) (leading-piece piece))
          ((or (name-in *defining-document* piece) (eq kind :package)
               (equal (operator-in *defining-document* piece) "setf"))
           piece))))

(defun main-definition (form kind token)
  "Returns the definition of the name TOKEN that FORM, of KIND, makes."
  (let* ((later (cddr (piece-forms form)))
         (from-list (and (member kind '(:function :method :macro))
                         (member :list later :key #'piece-kind)))
         (docstring (cond (from-list (second from-list))
                          ((eq kind :structure) (first later))
                          (t (second later)))))
    (make-definition :name (written-text token) :kind kind :document *defining-document*
                     :whole form :token token
                     :parameters (mapcar #'written-text (list-forms (first from-list)))
                     :documentation (or (string-piece-value docstring) (comment-above form)))))

(defun form-definitions (form)
  "Returns the definitions that the piece FORM makes, its main one first."
  (let* ((kind (defining-kind form))
         (token (and kind (defined-token form kind))))
    (and token
         (cons (main-definition form kind token)
               (case kind
                 (:structure (structure-functions form token))
                 (:class (class-functions form token)))))))

(defun definitions-among (pieces)
  "Returns the definitions made by PIECES, or within them as by a LET around a DEFUN."
  (loop for piece in pieces
        unless (find (char (document-text *defining-document*) (piece-start piece)) "'`")
          append (or (form-definitions piece) (definitions-among (piece-parts piece)))))

(defun document-definitions (document)
  "Returns the definitions that DOCUMENT makes, in order."
  (when (eq (document-known-definitions document) :unknown)
    (setf (document-known-definitions document)
          (let ((*defining-document* document))
            (definitions-among (document-pieces document)))))
  (document-known-definitions document))

(defun definitions-named (name role documents)
  "Returns the definitions of NAME in DOCUMENTS that a token may mean whose TOKEN-ROLE is ROLE."
  (loop for document in documents
        append (remove-if-not (lambda (definition)
                                (and (string-equal name (definition-name definition))
                                     (roles-agree-p role (definition-role definition))))
                              (document-definitions document))))

(defun definition-role (definition)
  "Returns the role, as from TOKEN-ROLE, of the tokens that may mean DEFINITION."
  (cond ((operator-definition-p definition) :operator)
        ((member (definition-kind definition) '(:variable :constant)) :variable)
        (t :any)))
