;;;; Symbols as they are written: the name, the package before it, and the package that is current.
;;;;
;;;; Names here are strings, in the case that the reader would give them. packages.lisp tells which
;;;; spellings are of one symbol.

;;; Taking a token apart

(defstruct (spelling (:constructor make-spelling (name prefix package)) (:copier nil))
  "A symbol as it is written."
  name
  prefix                                ; the name of the package before its colon, or NIL
  package)                              ; the name of the package in which it is read

(defun read-name (text)
  "Returns the name that the reader makes of TEXT, which is a symbol without a package."
  (or (and (find-if (lambda (character) (find character "|\\")) text)
           (ignore-errors (symbol-name (read-from-string (format nil "#:~a" text)))))
      (string-upcase text)))

(defun package-marker (text)
  "Returns the index of the first colon in the token TEXT that is not escaped, or NIL."
  (loop with between-bars = nil
        for index from 0 below (length text)
        do (case (char text index)
             (#\\ (incf index))
             (#\| (setq between-bars (not between-bars)))
             (#\: (unless between-bars (return index))))))

(defun token-parts (text)
  "Returns the name in the token TEXT, and that of the package before it or NIL."
  (let ((colon (package-marker text)))
    (if colon
        (values (read-name (string-left-trim ":" (subseq text colon)))
                (if (zerop colon) "KEYWORD" (read-name (subseq text 0 colon))))
        (values (read-name text) nil))))

(defun designated-name (document piece)
  "Returns the name that PIECE of DOCUMENT gives, as a string or a symbol of any kind; or NIL."
  (let ((text (document-text document)))
    (case (and piece (piece-kind piece))
      (:token (values (token-parts (piece-text piece text))))
      (:string (string-trim "\"" (piece-text piece text)))
      (:other (cond ((text-at-p "#:" text (piece-start piece))
                     (read-name (subseq text (+ (piece-start piece) 2) (piece-end piece))))
                    ((text-at-p "'" text (piece-start piece))
                     (designated-name document (first (piece-forms piece)))))))))

(defun designated-names (document pieces)
  "Returns the names that PIECES of DOCUMENT give."
  (loop for piece in pieces when (designated-name document piece) collect it))

;;; The package at a place

(defun top-level-lists (document &optional (pieces (document-pieces document)))
  "Returns the lists at the top level of DOCUMENT, with those in a PROGN or an EVAL-WHEN there."
  (loop for piece in (mapcar #'without-features pieces)
        for operator = (operator-in document piece)
        if (name-among-p operator '("progn" "eval-when"))
          append (top-level-lists document (list-forms piece))
        else if operator
               collect piece))

(defun package-changes (document)
  "Returns a pair (index . name) for each IN-PACKAGE of DOCUMENT, the last first."
  (when (eq (document-known-package-changes document) :unknown)
    (setf (document-known-package-changes document)
          (loop for form in (reverse (top-level-lists document))
                for name = (and (equal (operator-in document form) "in-package")
                                (designated-name document (second (list-forms form))))
                when name collect (cons (piece-end form) name))))
  (document-known-package-changes document))

(defun package-at (document index)
  "Returns the name of the package in which DOCUMENT is read at INDEX."
  (or (cdr (assoc index (package-changes document) :test #'>=)) "COMMON-LISP-USER"))

(defun package-definition-p (document form)
  "True if FORM, a piece of DOCUMENT or NIL, defines a package."
  (name-among-p (operator-in document form) '("defpackage" "define-package")))

(defun package-listing (document piece)
  "If PIECE is among the symbols in an option of DEFPACKAGE, returns the name of their package."
  (let* ((option (piece-parent piece))
         (definition (and option (piece-parent option)))
         (elements (and (package-definition-p document definition) (list-forms option)))
         (key (name-in document (first elements))))
    (cond ((name-among-p key '(":export" ":shadow" ":intern"))
           (and (member piece (rest elements))
                (designated-name document (second (list-forms definition)))))
          ((name-among-p key '(":import-from" ":shadowing-import-from"))
           (and (member piece (cddr elements)) (designated-name document (second elements)))))))

(defun text-spelling (text document index)
  "Returns the spelling of the token TEXT, as if it stood at INDEX of DOCUMENT."
  (multiple-value-bind (name prefix) (token-parts text)
    (make-spelling name prefix (package-at document index))))

(defun piece-spelling (document piece)
  "Returns the spelling of the symbol that PIECE of DOCUMENT stands for, or NIL if there is none.
In (:export #:solve), that is the SOLVE of the package that is being defined."
  (let ((listing (package-listing document piece))
        (name (designated-name document piece)))
    (cond ((and listing name) (make-spelling name nil listing))
          ((eq (piece-kind piece) :token)
           (text-spelling (piece-text piece (document-text document))
                          document (piece-start piece))))))
