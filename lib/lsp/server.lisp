;;;; The language server: what it offers, and its loop.
;;;;
;;;; Each request is answered at once, from the text alone. Checking goes on in a child meanwhile,
;;;; and the loop hears that child only when the editor has nothing more to say.

(defparameter *document-requests*
  `(("textDocument/completion" . ,#'answer-completion)
    ("textDocument/hover" . ,#'answer-hover)
    ("textDocument/signatureHelp" . ,#'answer-signature)
    ("textDocument/definition" . ,#'answer-definition)
    ("textDocument/references" . ,#'answer-references)
    ("textDocument/documentSymbol" . ,#'answer-symbols)
    ("textDocument/selectionRange" . ,#'answer-selection-ranges)
    ("textDocument/codeAction" . ,#'answer-code-actions)
    ("textDocument/formatting" . ,#'answer-formatting)
    ("textDocument/rangeFormatting" . ,#'answer-formatting)
    ("textDocument/onTypeFormatting" . ,#'answer-new-line))
  "The requests about a document, each with the function of that and the parameters that answers.")

(defparameter *server-capabilities*
  (json-object "textDocumentSync" (json-object "openClose" :true "change" 1 "save" :true)
               "completionProvider" (json-object "triggerCharacters" '(":"))
               "hoverProvider" :true
               "signatureHelpProvider" (json-object "triggerCharacters" '(" "))
               "definitionProvider" :true
               "referencesProvider" :true
               "documentSymbolProvider" :true
               "selectionRangeProvider" :true
               "codeActionProvider" (json-object "codeActionKinds" '("quickfix"))
               "documentFormattingProvider" :true
               "documentRangeFormattingProvider" :true
               "documentOnTypeFormattingProvider" (json-object "firstTriggerCharacter"
                                                               (string #\Newline)))
  "What the server tells the editor that it can do. A change of 1 asks for whole texts.")

(defvar *server-state* :new "Then :RUNNING once initialized, and :SHUT-DOWN.")

;;; Requests

(define-condition refused-request (simple-error)
  ((code :initarg :code :reader refused-request-code))
  (:documentation "A request that has no answer. CODE is the protocol's number for the reason."))

(defun refuse-request (reason control &rest arguments)
  "Signals that the request has no answer, for REASON."
  (error 'refused-request :format-control control :format-arguments arguments
                          :code (ecase reason
                                  (:not-json -32700)
                                  (:out-of-turn -32600)
                                  (:unknown-method -32601)
                                  (:bad-parameters -32602)
                                  (:not-initialized -32002))))

(defun initialize-server (parameters)
  "Notes which folders the editor has open, and returns what the server can do."
  (let ((folders (json-field parameters "workspaceFolders")))
    (setq *server-state* :running
          *workspace-folders*
          (loop for uri in (if (consp folders)
                               (mapcar (lambda (folder) (json-field folder "uri")) folders)
                               (list (json-field parameters "rootUri")))
                for name = (uri-file uri)
                when name collect (format nil "~a/" (string-right-trim "/" name)))))
  (json-object "capabilities" *server-capabilities*
               "serverInfo" (json-object "name" "tilelisp"
                                         "version" (lisp-implementation-version))))

(defun answer-request (method parameters)
  "Returns the result of the request METHOD."
  (let ((answerer (cdr (assoc method *document-requests* :test #'equal)))
        (uri (json-field parameters "textDocument" "uri")))
    (cond ((equal method "initialize") (initialize-server parameters))
          ((eq *server-state* :new) (refuse-request :not-initialized "initialize must come first"))
          ((eq *server-state* :shut-down) (refuse-request :out-of-turn "the server is shut down"))
          ((equal method "shutdown") (setq *server-state* :shut-down) :null)
          ((null answerer) (refuse-request :unknown-method "there is no method ~a" method))
          ((open-document uri) (funcall answerer (open-document uri) parameters))
          (t (refuse-request :bad-parameters "~a is not open" uri)))))

(defun write-failure (id condition)
  "Tells the editor that CONDITION has kept its request ID from being answered."
  (write-message "id" id
                 "error" (json-object "code" (if (typep condition 'refused-request)
                                                 (refused-request-code condition)
                                                 -32603)
                                      "message" (error-text condition))))

;;; Notifications

(defun replace-document (uri document)
  "Makes DOCUMENT the open one for URI, or closes that if DOCUMENT is NIL."
  (setq *open-documents* (remove (open-document uri) *open-documents*))
  (when document (push document *open-documents*))
  (check-afresh))

(defun take-notification (method parameters)
  "Acts on the notification METHOD. Those that mean nothing to the server are passed over."
  (let ((uri (json-field parameters "textDocument" "uri"))
        (version (json-field parameters "textDocument" "version")))
    (flet ((is (name) (equal method name))
           (take-text (holder)
             (replace-document uri (make-document uri (the string (json-field holder "text"))
                                                  version))))
      (cond ((is "exit") (exit (if (eq *server-state* :shut-down) 0 1)))
            ((not (eq *server-state* :running)))
            ((is "textDocument/didOpen") (take-text (json-field parameters "textDocument")))
            ((is "textDocument/didChange")
             (take-text (first (last (json-field parameters "contentChanges")))))
            ((is "textDocument/didClose")
             (replace-document uri nil)
             (remhash uri *glossaries*)
             (notify-editor "textDocument/publishDiagnostics" "uri" uri "diagnostics" '()))
            ((or (is "textDocument/didSave") (is "workspace/didChangeWatchedFiles"))
             (check-afresh))))))

;;; The loop

(defun take-message (text)
  "Acts on the message whose JSON is TEXT. No fault in it, or in the answering, ends the server."
  (let ((id :null))
    (handler-case
        (let* ((message (handler-case (parse-json text)
                          (parse-error (condition) (refuse-request :not-json "~a" condition))))
               (method (json-field message "method"))
               (parameters (json-field message "params")))
          (setq id (json-field message "id"))
          (cond ((null method))         ; an answer, although the server asks nothing
                (id (write-message "id" id "result" (answer-request method parameters)))
                (t (take-notification method parameters))))
      ((or error storage-condition) (condition)
        (if id
            (write-failure id condition)
            (complain "tilelisp" "error" "~a" (error-text condition)))))))

(defun await-editor ()
  "Gets on with the checks until the editor has something to say."
  (loop until (message-waiting-p)
        do (start-next-analysis)
           (let* ((channel (and *analysis* (child-channel (analysis-child *analysis*))))
                  (ready (ready-channel (remove nil (list 0 channel)) (if channel 100 60000))))
             (cond ((null ready) (hide-stale-findings))
                   ((eql ready channel) (hear-analysis))))))

(defun serve-editor ()
  "Speaks the protocol on standard input and output until the editor leaves."
  (unwind-protect (loop (await-editor)
                        (take-message (or (read-message-text) (return))))
    (end-analysis)))
