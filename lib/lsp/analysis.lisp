;;;; Checking the open documents, one at a time, each in a child process.
;;;;
;;;; A check runs the user's macros, so the server never does one itself. The child sends two
;;;; messages: the findings, and then a glossary of the names that the document has defined or
;;;; loaded. Any edit ends the child unheard, so whatever is published is about the present text.

(defconstant +seconds-until-stale+ 1
  "How long the findings for an earlier text may stay on show while a slow check goes on.")

(defstruct (analysis (:copier nil))
  "A check that is going on."
  document
  child
  (stale-at (deadline-after +seconds-until-stale+)) ; NIL once the old findings are off the screen
  published)                                        ; true once its own findings are on it

(defstruct (diagnosis (:copier nil))
  "A finding, in terms of the indexes of a document. If it has a fix, that puts FIX-TEXT in place of
the text from FIX-START to FIX-END."
  severity start end message hint fix-start fix-end fix-text)

(defvar *analysis* nil "The check that is going on, or NIL.")
(defvar *unchecked-documents* '() "The open documents that are waiting for a check, in order.")
(defvar *glossaries* (make-hash-table :test #'equal)
  "A table from a URI to the glossary from its latest finished check.")

;;; In the child

(defun checked-name (document)
  "Returns the file name under which DOCUMENT is checked."
  (or (document-file document) "untitled.lisp"))

(defun plain-lines (document)
  "Returns the text of DOCUMENT with a newline for each line break, as a file would be read."
  (join-text (loop for line below (length (document-starts document))
                   collect (document-line document line))
             #\Newline))

(defun position-index (document position)
  "Returns the index in DOCUMENT of the reader's POSITION."
  (multiple-value-bind (start end) (line-limits document (1- (position-line position)))
    (min end (+ start (max 0 (1- (position-column position)))))))

(defun finding-diagnosis (document finding)
  "Returns FINDING as a diagnosis of DOCUMENT. One that has no place in it goes at the start."
  (let ((fix (finding-replacement finding)))
    (flet ((index (position)
             (if (and position (equal (position-source-name position) (checked-name document)))
                 (position-index document position)
                 0)))
      (make-diagnosis :severity (finding-severity finding)
                      :start (index (finding-start finding))
                      :end (index (finding-end finding))
                      :message (finding-message finding)
                      :hint (finding-hint finding)
                      :fix-start (and fix (index (replacement-start fix)))
                      :fix-end (and fix (index (replacement-end fix)))
                      :fix-text (and fix (replacement-text fix))))))

(defun diagnose (document)
  "Checks DOCUMENT, and returns the diagnoses that concern it and not the files that it loads."
  (let* ((name (checked-name document))
         (*default-pathname-defaults* (pathname (folder-of name)))
         (unsaved (loop for other in (remove document *open-documents*)
                        when (document-file other)
                          collect (cons (document-file other) (plain-lines other)))))
    (multiple-value-bind (findings finished)
        (check-protected (lambda () (check-text name (plain-lines document) unsaved)))
      (loop for finding in findings
            when (or (not finished) (member (finding-file finding) (list nil name) :test #'equal))
              collect (finding-diagnosis document finding)))))

(defun document-package (document)
  "Returns the package that the last IN-PACKAGE of DOCUMENT names, or else the present one."
  (or (find-package (package-at document (length (document-text document)))) *package*))

(defun make-glossary (document new-packages)
  "Returns (name . help entries) for each name that DOCUMENT can use, now that it has been checked,
leaving out the standard ones. NEW-PACKAGES are those that the check has made."
  (let ((homes (cons *package* new-packages))
        (glossary '()))
    (flet ((note (name symbol)
             (let ((entries (and (member (symbol-package symbol) homes)
                                 (ignore-errors (help-entries symbol)))))
               (when entries (push (cons (string-downcase name) entries) glossary)))))
      (dolist (symbol (visible-symbols (document-package document)))
        (note symbol symbol))
      (dolist (package new-packages glossary)
        (do-external-symbols (symbol package)
          (dolist (prefix (cons (package-name package) (package-nicknames package)))
            (note (format nil "~a:~a" prefix symbol) symbol)))))))

(defun analyse (document channel)
  "Does all the work of the child that checks DOCUMENT."
  (detach-standard-streams)
  (let ((old-packages (list-all-packages)))
    (send-datum channel (cons :diagnoses (diagnose document)))
    ;; Showing a variable's value may run a printer of the user's.
    (call-contained (lambda ()
                      (let ((new (set-difference (list-all-packages) old-packages)))
                        (send-datum channel (cons :glossary (make-glossary document new)))))
                    :seconds *check-seconds*)))

;;; In the server

(defun diagnosis-json (document diagnosis)
  "Returns the protocol's diagnostic for DIAGNOSIS of DOCUMENT."
  (json-object "range" (text-range document (diagnosis-start diagnosis) (diagnosis-end diagnosis))
               "severity" (if (eq (diagnosis-severity diagnosis) :error) 1 2)
               "source" "tilelisp"
               "message" (format nil "~a~@[~%hint: ~a~]"
                                 (diagnosis-message diagnosis) (diagnosis-hint diagnosis))))

(defun publish (document diagnoses)
  "Has the editor show DIAGNOSES for DOCUMENT, in place of all that it showed."
  (setf (document-diagnoses document) diagnoses)
  (notify-editor "textDocument/publishDiagnostics"
                 "uri" (document-uri document)
                 "version" (document-version document)
                 "diagnostics" (mapcar (lambda (diagnosis) (diagnosis-json document diagnosis))
                                       diagnoses)))

(defun end-analysis ()
  "Ends the check that is going on, if any. Returns how its child ended."
  (and *analysis* (stop-child (analysis-child (shiftf *analysis* nil)))))

(defun check-afresh ()
  "Has all the open documents checked again, since each may load the one that has changed."
  (end-analysis)
  (setq *unchecked-documents* *open-documents*))

(defun start-next-analysis ()
  "Starts to check the first document that is waiting, unless a check is going on."
  (when (and *unchecked-documents* (null *analysis*))
    (let ((document (pop *unchecked-documents*)))
      (setq *analysis*
            (make-analysis :document document
                           :child (start-child (lambda (channel) (analyse document channel))))))))

(defun hear-analysis ()
  "Takes the next message of the check that is going on, or finds that it has ended."
  (let* ((analysis *analysis*)
         (document (analysis-document analysis))
         (message (let ((*package* (symbol-package 'diagnosis)))
                    (ignore-errors (receive-datum (child-channel (analysis-child analysis)))))))
    (case (form-operator message)
      (:diagnoses
       (publish document (rest message))
       (setf (analysis-published analysis) t
             (analysis-stale-at analysis) nil))
      (:glossary
       (setf (gethash (document-uri document) *glossaries*) (rest message))
       (end-analysis))
      (t (let ((ending (end-analysis)))
           (unless (analysis-published analysis)
             (publish document
                      (list (make-diagnosis :severity :error :start 0 :end 0
                                            :message (format nil "the check of this file ended ~
                                                                  unexpectedly (~a)"
                                                             ending))))))))))

(defun hide-stale-findings ()
  "Takes the findings for an earlier text off the screen, if the present check has been slow."
  (let ((deadline (and *analysis* (analysis-stale-at *analysis*))))
    (when (and deadline (> (get-internal-real-time) deadline))
      (setf (analysis-stale-at *analysis*) nil)
      (publish (analysis-document *analysis*) '()))))

;;; Quick fixes

(defun fix-action (document diagnosis)
  "Returns the protocol's action that carries out the fix of DIAGNOSIS in DOCUMENT."
  (let ((start (diagnosis-fix-start diagnosis))
        (end (diagnosis-fix-end diagnosis))
        (text (diagnosis-fix-text diagnosis)))
    (json-object "title" (format nil "Change ~a to ~a"
                                 (harmless-line (subseq (document-text document) start end) 30)
                                 (harmless-line text 40))
                 "kind" "quickfix"
                 "isPreferred" :true
                 "diagnostics" (list (diagnosis-json document diagnosis))
                 "edit" (json-object "changes" (json-object (document-uri document)
                                                            (list (text-edit document start end
                                                                             text)))))))

(defun answer-code-actions (document parameters)
  "Returns the fixes for the findings that touch the request's range."
  (loop with start = (place-index document (json-field parameters "range" "start"))
        with end = (place-index document (json-field parameters "range" "end"))
        for diagnosis in (document-diagnoses document)
        when (and (diagnosis-fix-text diagnosis)
                  (<= (diagnosis-start diagnosis) end)
                  (<= start (diagnosis-end diagnosis)))
          collect (fix-action document diagnosis)))
