;;;; What a text defines, as far as can be told without running it.
;;;;
;;;; This works on the reader's scan, so it takes no notice of spacing, case, comments or strings,
;;;; and it makes no symbols. A name here is a string, in lower case and without its package.

(defun piece-name (piece text)
  "Returns the token PIECE of TEXT in lower case and without its package, or NIL if it is no token.
A keyword keeps its colon."
  (when (and piece (eq (piece-kind piece) :token))
    (let* ((token (string-downcase (piece-text piece text)))
           (colon (position #\: token :from-end t)))
      (if (and colon (plusp colon)) (subseq token (1+ colon)) token))))

(defun piece-operator (piece text)
  "Returns the name with which the list PIECE of TEXT starts, or NIL."
  (and (list-piece-p piece)
       (piece-name (find-if-not #'comment-piece-p (piece-parts piece)) text)))

(defun name-among-p (name names)
  "True if NAME, a string or NIL, is one of the strings NAMES."
  (member name names :test #'equal))

(defun list-forms (piece)
  "Returns a piece for each element of PIECE if it is a list, and otherwise NIL."
  (and piece (list-piece-p piece) (piece-elements piece)))

(defun leading-piece (piece)
  "Returns PIECE, or its first form if it is a list. So it finds the name in X and in (X 0) alike."
  (if (and piece (list-piece-p piece)) (first (list-forms piece)) piece))

(defun head-name (piece text)
  "Returns the name that PIECE of TEXT is or, if it is a list, starts with; or NIL."
  (piece-name (leading-piece piece) text))

(defun one-line-text (piece text)
  "Returns PIECE of TEXT, with a list's comments and line breaks left out."
  (if (list-piece-p piece)
      (format nil "(~{~a~^ ~})"
              (mapcar (lambda (part) (one-line-text part text)) (piece-forms piece)))
      (piece-text piece text)))

(defun designator-text (piece text)
  "Returns the name that PIECE of TEXT gives, whether as a string or as a symbol of any kind."
  (string-trim "\"'#:" (piece-text piece text)))

(defun scanned-name (symbol)
  "Returns the name of SYMBOL as PIECE-NAME would give it."
  (string-downcase symbol))

(defun defined-names (piece text)
  "Returns the names that the form PIECE of TEXT defines, and whether each is a :FUNCTION, which
may be a macro, or a :VARIABLE."
  (let* ((elements (list-forms piece))
         (operator (piece-name (first elements) text))
         (name (piece-name (second elements) text)))
    (cond ((and name (name-among-p operator '("defun" "defmacro" "defgeneric" "defmethod")))
           (values (list name) :function))
          ((and name (name-among-p operator '("defvar" "defparameter" "defconstant")))
           (values (list name) :variable))
          (t (values (mapcar #'implied-name (implied-functions piece text)) :function)))))

(defun text-pieces (text)
  "Returns the pieces of TEXT, scanned without any reader macro of the user's."
  (with-standard-syntax (scan-pieces text)))

(defun map-definitions (function pieces text)
  "Calls FUNCTION with the name and namespace of all that the top-level PIECES of TEXT define."
  (dolist (piece (mapcar #'without-features pieces))
    (when (list-piece-p piece)
      (if (name-among-p (head-name piece text) '("progn" "eval-when" "let" "let*"))
          (map-definitions function (piece-forms piece) text)
          (multiple-value-bind (names namespace) (defined-names piece text)
            (dolist (name names)
              (funcall function name namespace)))))))

;;; Definitions that are there, but have not run

(defun comment-contents (piece text)
  "Returns what the comment PIECE of TEXT says, without the marks that start it."
  (string-left-trim ";#|" (piece-text piece text)))

(defun note-definition-lines (table text line-of)
  "Puts in TABLE the line of each definition of a function in TEXT, however deep it lies, and even
within a comment. LINE-OF gives the line of an index of TEXT."
  (map-pieces (lambda (piece)
                (multiple-value-bind (names namespace) (defined-names piece text)
                  (dolist (name (and (eq namespace :function) names))
                    (unless (gethash name table)
                      (setf (gethash name table) (funcall line-of (piece-start piece))))))
                (when (comment-piece-p piece)
                  (let* ((contents (comment-contents piece text))
                         (offset (- (piece-end piece) (length contents))))
                    (note-definition-lines table contents
                                           (lambda (index) (funcall line-of (+ offset index)))))))
              (text-pieces text)))

(defun definition-line (name source)
  "Returns the line of SOURCE that has a definition of the function NAME, or NIL."
  (unless (source-definition-lines source)
    (note-definition-lines (setf (source-definition-lines source) (make-hash-table :test #'equal))
                           (source-text source)
                           (lambda (index) (1+ (line-at index (source-starts source))))))
  (values (gethash (scanned-name name) (source-definition-lines source))))
