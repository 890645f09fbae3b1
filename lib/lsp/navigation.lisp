;;;; Finding one's way: definitions, references, the outline of a document, and the forms around a
;;;; place.

(defun piece-location (document piece)
  "Returns the protocol's location of PIECE in DOCUMENT."
  (json-object "uri" (document-uri document) "range" (piece-range document piece)))

(defun token-at-request (document parameters)
  "Returns the token of DOCUMENT at the position that the request's PARAMETERS give, or NIL."
  (token-at document (place-index document (json-field parameters "position"))))

(defun symbol-at-request (document parameters)
  "Like TOKEN-AT-REQUEST, but also finds a piece such as the #:solve in (:export #:solve)."
  (or (token-at-request document parameters)
      (let ((index (place-index document (json-field parameters "position"))))
        (loop for place in (list index (1- index))
              for piece = (piece-at place (document-pieces document))
              when (and piece (piece-spelling document piece))
                return piece))))

(defun nearest-definitions (document token)
  "Returns the definitions that TOKEN may mean in DOCUMENT; failing that, those in its folder; and
failing that, those in its workspace."
  (let ((test (token-test document token))
        (role (token-role document token)))
    (or (definitions-meant test role (list document))
        (definitions-meant test role (neighbours document))
        (definitions-meant test role (workspace-documents document)))))

(defun answer-definition (document parameters)
  "Returns the locations at which the name under the cursor is defined."
  (let* ((token (symbol-at-request document parameters))
         (binder (and token (token-binder document token))))
    (cond (binder (list (piece-location document binder)))
          (token (loop for definition in (nearest-definitions document token)
                       collect (piece-location (definition-document definition)
                                               (definition-token definition)))))))

(defun tokens-meaning (document test role binder)
  "Returns the pieces of DOCUMENT whose symbol passes the TOKEN-TEST TEST, which are in ROLE, and
which are bound by the piece BINDER or, if that is NIL, by none."
  (let ((tokens '()))
    (map-pieces (lambda (piece)
                  (when (and (funcall test (piece-spelling document piece))
                             (roles-agree-p role (token-role document piece))
                             (eq (token-binder document piece) binder))
                    (push piece tokens)))
                (document-pieces document))
    (nreverse tokens)))

(defun answer-references (document parameters)
  "Returns the locations at which the name under the cursor is used."
  (let* ((token (or (symbol-at-request document parameters) (return-from answer-references '())))
         (test (token-test document token))
         (role (token-role document token))
         (binder (token-binder document token))
         (with-definitions (eq (json-field parameters "context" "includeDeclaration") :true)))
    (loop for other in (if binder (list document) (workspace-documents document))
          append (loop for use in (tokens-meaning other test role binder)
                       when (or with-definitions
                                (not (or (eq use binder)
                                         (find use (document-definitions other)
                                               :key #'definition-token))))
                         collect (piece-location other use)))))

(defparameter *symbol-kind-codes*
  '(:package 4 :class 5 :method 6 :function 12 :macro 12 :variable 13 :constant 14 :other 19
    :structure 23 :type 26)
  "The protocol's number for each kind of definition that an outline shows.")

(defun answer-symbols (document parameters)
  "Returns the outline of DOCUMENT."
  (declare (ignore parameters))
  (loop for definition in (document-definitions document)
        for code = (getf *symbol-kind-codes* (definition-kind definition))
        when code
          collect (json-object
                   "name" (definition-name definition)
                   "detail" (join-text (definition-parameters definition) #\Space)
                   "kind" code
                   "range" (piece-range document (definition-whole definition))
                   "selectionRange" (piece-range document (definition-token definition)))))

(defun nested-ranges (document pieces)
  "Returns the protocol's selection range for PIECES, each of which lies within the next."
  (apply #'json-object "range" (piece-range document (first pieces))
         (and (rest pieces) (list "parent" (nested-ranges document (rest pieces))))))

(defun answer-selection-ranges (document parameters)
  "Returns for each position the forms around it, or else the one that ends there."
  (loop for place in (json-field parameters "positions")
        for index = (place-index document place)
        for piece = (or (token-at document index)
                        (piece-at index (document-pieces document))
                        (piece-at (1- index) (document-pieces document)))
        collect (if piece
                    (nested-ranges document (cons piece (outer-pieces piece)))
                    (json-object "range" (text-range document index index)))))
