;;;; The texts that the server knows, and places in them.
;;;;
;;;; A document never changes: an edit makes a new one. So whatever has been worked out for a
;;;; document is true of it for good, and a result is stale just when its document is not open.

(defstruct (document (:constructor make-document
                      (uri text &optional version &aux (file (uri-file uri))
                                                    (starts (line-starts text))))
                     (:copier nil))
  uri
  file                                  ; NIL if it has never been saved
  text
  version                               ; the editor's number for it, or its FILE-WRITE-STAMP
  starts                                ; as from LINE-STARTS
  (known-pieces :unknown)
  (known-definitions :unknown)
  (known-package-changes :unknown)
  (diagnoses '()))                      ; what its check has found

(defvar *open-documents* '() "The documents that the editor has open, the latest edited first.")
(defvar *saved-documents* (make-hash-table :test #'equal)
  "A table from a file's name to its document, as last read from disk.")
(defvar *workspace-folders* '() "The names of the folders that the editor has open.")

(defun open-document (uri)
  "Returns the open document with URI, or NIL."
  (find uri *open-documents* :key #'document-uri :test #'equal))

(defun forgiving-pieces (text start)
  "Returns the pieces of TEXT from START on. A form that is never closed is taken to end before the
next parenthesis that starts a line, so that it does not swallow the rest."
  (let* ((pieces (scan-pieces text :start start))
         (last (first (last pieces)))
         (next (and last (piece-unfinished last) (not (comment-piece-p last))
                    (search (format nil "~%(") text :start2 (piece-start last)))))
    (if next
        (append (butlast pieces)
                (scan-pieces text :start (piece-start last) :end next)
                (forgiving-pieces text (1+ next)))
        pieces)))

(defun document-pieces (document)
  "Returns the pieces at the top level of DOCUMENT."
  (when (eq (document-known-pieces document) :unknown)
    (setf (document-known-pieces document) (forgiving-pieces (document-text document) 0)))
  (document-known-pieces document))

(defun name-in (document piece)
  "Returns the PIECE-NAME of PIECE, which is part of DOCUMENT or is NIL."
  (piece-name piece (document-text document)))

(defun operator-in (document piece)
  "Returns the PIECE-OPERATOR of PIECE, which is part of DOCUMENT or is NIL."
  (and piece (piece-operator piece (document-text document))))

(defun token-at (document index)
  "Returns the token of DOCUMENT that a cursor at INDEX touches, or NIL."
  (loop for place in (list index (1- index))
        for piece = (piece-at place (document-pieces document))
        when (and piece (eq (piece-kind piece) :token))
          return piece))

(defun pieces-around (document index)
  "Returns the pieces of DOCUMENT that a cursor at INDEX is inside, the innermost first."
  (loop for piece = (piece-at (1- index) (document-pieces document)) then (piece-parent piece)
        while piece
        when (or (< index (piece-end piece)) (piece-unfinished piece)
                 (member (piece-kind piece) '(:token :comment)))
          collect piece))

;;; Places. The protocol counts lines from 0, and columns in the 16-bit units of UTF-16.

(defun utf-16-length (character)
  "Returns how many units CHARACTER takes in UTF-16."
  (if (> (char-code character) #xFFFF) 2 1))

(defun line-limits (document line)
  "Returns where LINE of DOCUMENT starts, and where it ends before its line break."
  (let* ((text (document-text document))
         (starts (document-starts document))
         (start (if (< line (length starts)) (aref starts line) (length text))))
    (values start (line-end text start))))

(defun document-line (document line)
  "Returns the text of LINE of DOCUMENT, without its line break."
  (multiple-value-bind (start end) (line-limits document line)
    (subseq (document-text document) start end)))

(defun place-index (document place)
  "Returns the index in DOCUMENT of the protocol's PLACE."
  (multiple-value-bind (index end) (line-limits document (json-field place "line"))
    (loop with units = (json-field place "character")
          while (and (plusp units) (< index end))
          do (decf units (utf-16-length (char (document-text document) index)))
             (incf index))
    index))

(defun index-place (document index)
  "Returns the protocol's place for INDEX of DOCUMENT."
  (let* ((starts (document-starts document))
         (line (line-at index starts)))
    (json-object "line" line
                 "character" (reduce #'+ (document-text document)
                                     :key #'utf-16-length :start (aref starts line) :end index))))

(defun text-range (document start end)
  "Returns the protocol's range for the text of DOCUMENT from START to END."
  (json-object "start" (index-place document start) "end" (index-place document end)))

(defun piece-range (document piece)
  "Returns the protocol's range for PIECE of DOCUMENT."
  (text-range document (piece-start piece) (piece-end piece)))

(defun text-edit (document start end text)
  "Returns the protocol's edit that puts TEXT in place of DOCUMENT from START to END."
  (json-object "range" (text-range document start end) "newText" text))

;;; The other files of a program

(defconstant +most-folders-searched+ 500 "A workspace may be somebody's whole home.")

(defparameter *byte-order-mark* (string (code-char #xFEFF)) "Editors do not count it as text.")

(defun saved-document (file)
  "Returns the document for FILE as it is saved, or NIL if it cannot be read."
  (let ((known (gethash file *saved-documents*))
        (stamp (file-write-stamp file)))
    (if (and known (equal (document-version known) stamp))
        known
        (let ((text (ignore-errors (string-left-trim *byte-order-mark* (exact-file-text file)))))
          (setf (gethash file *saved-documents*)
                (and text (make-document (file-uri file) text stamp)))))))

(defun file-document (file)
  "Returns the document for FILE: as the editor has it, or else as it is saved; or NIL."
  (or (find file *open-documents* :key #'document-file :test #'equal)
      (saved-document file)))

(defun subfolders (folder)
  "Returns the folders directly in FOLDER, but for hidden ones and links."
  (loop with real = (real-file-name folder)
        for entry in (sort (ignore-errors (directory-entries folder)) #'string<)
        for name = (concatenate 'string folder entry "/")
        when (and (not (text-at-p "." entry)) (string/= entry "node_modules")
                  (eq (file-status name) :directory)
                  (equal (real-file-name name) (format nil "~a/~a" real entry)))
          collect name))

(defun folders-within (root)
  "Returns the folder ROOT and those within it, the outermost first."
  (loop with waiting = (list root)
        repeat +most-folders-searched+
        while waiting
        collect (first waiting)
        do (setq waiting (append (rest waiting) (subfolders (first waiting))))))

(defun folder-documents (folder)
  "Returns the documents for the source files directly in FOLDER."
  (remove nil (mapcar #'file-document (folder-sources folder))))

(defun neighbours (document)
  "Returns DOCUMENT, and then the others in its folder."
  (let ((file (document-file document)))
    (cons document (and file (remove document (folder-documents (folder-of file)))))))

(defun workspace-documents (document)
  "Returns the NEIGHBOURS of DOCUMENT, and then the rest of the workspace that it is in."
  (let* ((file (document-file document))
         (root (and file (find-if (lambda (folder) (text-at-p folder file)) *workspace-folders*))))
    (append (neighbours document)
            (loop for folder in (and root (folders-within root))
                  unless (string= folder (folder-of file))
                    append (folder-documents folder)))))
