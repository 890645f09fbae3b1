;;;; Explaining names: hover, signatures and completion.
;;;;
;;;; A name is looked up first in the text of the document, which is never out of date; then in the
;;;; glossary from the last check, which knows what is loaded and what macros define; then among the
;;;; names of tilelisp itself; and last in the files beside the document.

(defun definition-help (definition)
  "Returns what HELP would say of DEFINITION."
  (make-help-entry (if (operator-definition-p definition)
                       (format nil "(~a~{ ~a~})" (definition-name definition)
                               (definition-parameters definition))
                       (definition-name definition))
                   (case (definition-kind definition)
                     (:accessor "function")
                     (t (string-downcase (definition-kind definition))))
                   (definition-documentation definition)))

(defun glossary-of (document)
  "Returns the glossary from the latest finished check of DOCUMENT, as from MAKE-GLOSSARY."
  (gethash (document-uri document) *glossaries*))

(defun built-in-entries (spelling)
  "Returns the help entries for the name of tilelisp's own that is written SPELLING."
  (let* ((parts (split-text (string-upcase spelling) #\:))
         (package (if (rest parts) (find-package (first parts)) *package*))
         (symbol (and package (find-symbol (first (last parts)) package))))
    (and symbol (help-entries symbol))))

(defun written-entries (document token documents)
  "Returns the help entries for TOKEN of DOCUMENT that the text of DOCUMENTS gives."
  (loop for definition in (definitions-meant (token-test document token)
                                             (token-role document token) documents)
        unless (eq (definition-kind definition) :other)
          collect (definition-help definition)))

(defun operator-entry-p (entry)
  "True if the help ENTRY is for a name that can start a form."
  (name-among-p (help-entry-kind entry) '("function" "method" "macro" "special operator")))

(defun token-entries (document token)
  "Returns the help entries for TOKEN of DOCUMENT. A local name has none."
  (let* ((spelling (string-downcase (piece-text token (document-text document))))
         (known (or (rest (assoc spelling (glossary-of document) :test #'string=))
                    (built-in-entries spelling))))
    (unless (token-binder document token)
      (or (written-entries document token (list document))
          (and (eq (token-role document token) :operator) (remove-if-not #'operator-entry-p known))
          known
          (written-entries document token (neighbours document))))))

;;; Hover

(defun fenced-text (text language)
  "Returns TEXT as a block of Markdown that is shown as it is, whatever backquotes it has."
  (let ((fence (make-string (+ 3 (count #\` text)) :initial-element #\`)))
    (format nil "~a~a~%~a~%~a~%" fence language text fence)))

(defun entry-markdown (entry)
  "Returns the help ENTRY in Markdown."
  (format nil "~a~@[~a~]"
          (fenced-text (format nil "~a  ; ~a" (help-entry-heading entry) (help-entry-kind entry))
                       "lisp")
          (and (help-entry-documentation entry)
               (fenced-text (help-entry-documentation entry) "text"))))

(defun answer-hover (document parameters)
  "Returns what HELP would say of the name under the cursor."
  (let* ((token (token-at-request document parameters))
         (entries (and token (token-entries document token))))
    (if entries
        (json-object "contents" (json-object "kind" "markdown"
                                             "value" (join-text (mapcar #'entry-markdown entries)
                                                                #\Newline))
                     "range" (piece-range document token))
        :null)))

;;; Signatures

(defun call-entry (document form)
  "Returns the help entry for the operator of FORM, a piece of DOCUMENT, or NIL."
  (let ((head (first (list-forms form))))
    (and (name-in document head)
         (eq (token-role document head) :operator)
         (find-if #'operator-entry-p (token-entries document head)))))

(defun heading-parameters (heading)
  "Returns the pieces of HEADING, such as \"(f x &optional y)\", that follow the name."
  (rest (list-forms (first (scan-pieces heading)))))

(defun active-parameter (heading count keyword)
  "Returns the piece of HEADING for the argument that comes after COUNT others, or NIL. KEYWORD is
the name of the latest keyword among the arguments, or NIL."
  (loop with section = nil
        for piece in (heading-parameters heading)
        for name = (or (head-name piece heading) "")
        do (cond ((text-at-p "&" name) (setq section name))
                 ((name-among-p section '("&rest" "&body")) (return piece))
                 ((equal section "&key")
                  (when (equal keyword (format nil ":~a" name)) (return piece)))
                 ((not (name-among-p section '(nil "&optional"))))
                 ((minusp (decf count)) (return piece)))))

(defun signature-json (entry active)
  "Returns the protocol's signature for the help ENTRY, with its piece ACTIVE, if any, picked out."
  (let ((heading (help-entry-heading entry)))
    (flet ((units (index) (reduce #'+ heading :key #'utf-16-length :end index)))
      (json-object "label" heading
                   "documentation" (or (help-entry-documentation entry) "")
                   "parameters" (and active
                                     (list (json-object "label"
                                                        (list (units (piece-start active))
                                                              (units (piece-end active))))))))))

(defun call-signature (document form index)
  "Returns the protocol's signature for FORM of DOCUMENT with the cursor at INDEX, or NIL."
  (let ((entry (call-entry document form))
        (arguments (rest (list-forms form))))
    (when (and entry (> index (piece-end (first (piece-forms form)))))
      (signature-json
       entry
       (active-parameter (help-entry-heading entry)
                         (count-if (lambda (piece) (< (piece-end piece) index)) arguments)
                         (loop for piece in (reverse arguments)
                               for name = (name-in document piece)
                               when (and name (<= (piece-start piece) index) (text-at-p ":" name))
                                 return name))))))

(defun answer-signature (document parameters)
  "Returns the parameters of the innermost call that the cursor is among the arguments of."
  (let* ((index (place-index document (json-field parameters "position")))
         (signature (loop for form in (pieces-around document index)
                          thereis (call-signature document form index))))
    (if signature
        (json-object "signatures" (list signature) "activeSignature" 0 "activeParameter" 0)
        :null)))

;;; Completion

(defstruct (completion (:constructor make-completion (name kind &optional entry)) (:copier nil))
  "A name that may be meant. KIND is :OPERATOR, :VARIABLE or :WORD, and ENTRY is its help, if any."
  name kind entry)

(defun entry-completion (name entries)
  "Returns the completion NAME, which has the help ENTRIES."
  (let ((entry (first entries)))
    (make-completion name (if (and entry (operator-entry-p entry)) :operator :variable) entry)))

(defun local-completions (document around index)
  "Returns the local names that can be seen at INDEX of DOCUMENT, within the pieces AROUND."
  (loop for local in (locals-at document around index)
        unless (eq (local-token local) (first around))
          collect (make-completion (piece-text (local-token local) (document-text document))
                                   (local-role local))))

(defun defined-completions (document token)
  "Returns the names defined in the folder of DOCUMENT, but for the one being typed as TOKEN."
  (loop for other in (neighbours document)
        append (loop for definition in (document-definitions other)
                     unless (or (eq (definition-token definition) token)
                                (member (definition-kind definition) '(:package :other)))
                       collect (entry-completion (definition-name definition)
                                                 (list (definition-help definition))))))

(defun word-completions (document form)
  "Returns the keywords that the call FORM takes, or the words of LOOP if FORM is one."
  (let* ((entry (call-entry document form))
         (heading (if entry (help-entry-heading entry) "")))
    (mapcar (lambda (name) (make-completion name :word))
            (if (equal (operator-in document form) "loop")
                *loop-clause-words*
                (loop for piece in (rest (member "&key" (heading-parameters heading)
                                                 :key (lambda (piece) (piece-name piece heading))
                                                 :test #'equal))
                      for name = (head-name piece heading)
                      until (text-at-p "&" (or name ""))
                      when name collect (format nil ":~a" name))))))

(defun loaded-completions (document prefix)
  "Returns the names in the glossary of DOCUMENT. Those with a package need a colon in PREFIX."
  (loop for (name . entries) in (glossary-of document)
        when (or (find #\: prefix) (not (find #\: name)))
          collect (entry-completion name entries)))

(defun built-in-completions (prefix)
  "Returns tilelisp's own names that start with PREFIX, shortest first, other than keywords."
  (unless (text-at-p ":" prefix)
    (loop for name in (stable-sort (sort (symbol-completions prefix) #'string<) #'< :key #'length)
          collect (entry-completion name (built-in-entries name)))))

(defun completions-at (document around index prefix)
  "Returns the completions that start with PREFIX at INDEX of DOCUMENT, the nearest first. AROUND
are the pieces that INDEX is inside."
  (loop with seen = (make-hash-table :test #'equal)
        for completion in (append (local-completions document around index)
                                  (word-completions document (find :list around :key #'piece-kind))
                                  (defined-completions document (first around))
                                  (loaded-completions document prefix)
                                  (built-in-completions prefix))
        for name = (string-downcase (completion-name completion))
        when (and (text-at-p (string-downcase prefix) name) (not (shiftf (gethash name seen) t)))
          collect completion))

(defun completion-json (completion rank range)
  "Returns the protocol's item for COMPLETION, which has RANK in the list and is to replace RANGE."
  (let ((entry (completion-entry completion)))
    (json-object "label" (completion-name completion)
                 "kind" (ecase (completion-kind completion) (:operator 3) (:variable 6) (:word 14))
                 "detail" (if entry (help-entry-heading entry) "")
                 "documentation" (or (and entry (help-entry-documentation entry)) "")
                 "sortText" (format nil "~5,'0d" rank)
                 "textEdit" (json-object "range" range "newText" (completion-name completion)))))

(defun answer-completion (document parameters)
  "Returns the names that begin as the word before the cursor does. Strings and comments have none."
  (let* ((index (place-index document (json-field parameters "position")))
         (around (pieces-around document index))
         (kind (and around (piece-kind (first around))))
         (start (if (eq kind :token) (piece-start (first around)) index))
         (range (text-range document start index)))
    (unless (member kind '(:string :comment :block-comment))
      (loop for completion in (completions-at document around index
                                              (subseq (document-text document) start index))
            for rank from 0
            collect (completion-json completion rank range)))))
