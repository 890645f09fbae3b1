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
    (:package "defpackage" "define-package"))
  "Each kind of definition, with the operators that make one.")

(defvar *defining-document* nil "The document whose definitions are being gathered.")

(defun operator-definition-p (definition)
  "True if DEFINITION is of a name that can start a form."
  (member (definition-kind definition) '(:function :method :macro :accessor)))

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
                      for text = (document-line document above)
                      while (text-at-p ";" text)
                      collect (trim-white (string-left-trim ";" text)))))
    (and lines (trim-white (join-text (reverse lines) #\Newline)))))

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

(defun implied-definitions (form)
  "Returns the definitions of the functions that come with the structure or the class FORM."
  (loop for function in (implied-functions form (document-text *defining-document*))
        collect (make-definition :name (implied-name function) :kind :accessor
                                 :document *defining-document* :whole form
                                 :token (implied-token function)
                                 :parameters (implied-parameters function))))

(defun form-definitions (form)
  "Returns the definitions that the piece FORM makes, its main one first."
  (let* ((kind (defining-kind form))
         (token (and kind (defined-token form kind))))
    (and token (cons (main-definition form kind token) (implied-definitions form)))))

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

(defun definition-spelling (definition)
  "Returns the spelling of the name that DEFINITION defines."
  (text-spelling (definition-name definition) (definition-document definition)
                 (piece-start (definition-token definition))))

(defun definitions-meant (test role documents)
  "Returns the definitions in DOCUMENTS that a token may mean, given its TOKEN-TEST and its ROLE."
  (loop for document in documents
        append (remove-if-not (lambda (definition)
                                (and (funcall test (definition-spelling definition))
                                     (roles-agree-p role (definition-role definition))))
                              (document-definitions document))))

(defun definition-role (definition)
  "Returns the role, as from TOKEN-ROLE, of the tokens that may mean DEFINITION."
  (cond ((operator-definition-p definition) :operator)
        ((member (definition-kind definition) '(:variable :constant)) :variable)
        (t :any)))
