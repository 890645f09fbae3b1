;;;; Names that are undefined only because the file next door has not been loaded.
;;;;
;;;; The other Lisp files of the folder are scanned, and never run. All the warnings that one of
;;;; them would put right are given as one.

(defvar *look-next-door* t "NIL where the files beside a source are none of its business.")

(defconstant +most-neighbor-bytes+ 2000000
  "How much of a folder is scanned. One with more Lisp than this is not one program.")

(defstruct (neighbor (:copier nil))
  "A Lisp file in the folder of a source."
  file
  (names (make-hash-table :test #'equal))) ; has (name . namespace) for all that it defines

(defun scan-neighbor (file)
  "Returns the neighbor for FILE."
  (let ((neighbor (make-neighbor :file file))
        (text (file-contents file)))
    (map-definitions (lambda (name namespace)
                       (setf (gethash (cons name namespace) (neighbor-names neighbor)) t))
                     (text-pieces text) text)
    neighbor))

(defun source-file-name-p (name)
  "True if NAME is that of a Lisp source file, by its ending."
  (has-type-p name "lisp" "lsp" "cl" "asd"))

(defun folder-sources (folder)
  "Returns the names of the Lisp source files directly in FOLDER, which ends in a slash, in order."
  (loop for entry in (sort (ignore-errors (directory-entries folder)) #'string<)
        for file = (concatenate 'string folder entry)
        when (and (source-file-name-p entry) (eq (file-status file) :file))
          collect file))

(defun scan-neighbors (file)
  "Returns the neighbors of FILE. Those that cannot be read are left out."
  (loop with room = +most-neighbor-bytes+
        with folder = (folder-of file)
        for other in (remove (concatenate 'string folder (file-namestring file))
                             (folder-sources folder) :test #'string=)
        for size = (ignore-errors (with-open-file (stream other) (file-length stream)))
        when (and size (<= size room) (decf room size) (ignore-errors (scan-neighbor other)))
          collect it))

(defun neighbors-at (position)
  "Returns the neighbors of the file that POSITION is in. A pass scans them only once."
  (let* ((file (and *look-next-door* position (position-source-name position)))
         (known (and *pass* (assoc file (pass-neighbors *pass*) :test #'equal))))
    (cond ((or (null file) (not (file-source-name-p file))) '())
          (known (cdr known))
          (t (let ((neighbors (scan-neighbors file)))
               (when *pass* (push (cons file neighbors) (pass-neighbors *pass*)))
               neighbors)))))

(defun namesake (name test)
  "Returns a symbol of another package that is spelt like NAME and passes TEST, or NIL."
  (loop for package in (list-all-packages)
        for symbol = (find-symbol (symbol-name name) package)
        when (and symbol (not (eq symbol name)) (users-symbol-p symbol) (funcall test symbol))
          return symbol))

(defun defining-neighbors (condition position)
  "Returns the neighbors of POSITION that define the name whose lack CONDITION tells of. If it is
defined in another package, then that is the trouble, and its file has been loaded."
  (let* ((name (and (typep condition '(or undefined-function unbound-variable))
                    (cell-error-name condition)))
         (symbol (if (consp name) (second name) name))
         (namespace (if (typep condition 'undefined-function) :function :variable)))
    (and symbol
         (let ((neighbors (remove-if-not (lambda (neighbor)
                                           (gethash (cons (scanned-name symbol) namespace)
                                                    (neighbor-names neighbor)))
                                         (neighbors-at position))))
           (and neighbors
                (not (namesake symbol (if (eq namespace :function) #'fboundp #'boundp)))
                neighbors)))))

(defun neighbor-label (neighbor)
  "Returns the name of the file of NEIGHBOR, fit to be shown."
  (harmless-line (file-namestring (neighbor-file neighbor))))

(defun neighbor-hint (condition position)
  "Returns a hint if a neighbor of POSITION defines the name whose lack CONDITION tells of."
  (let ((neighbor (first (defining-neighbors condition position))))
    (and neighbor
         (format nil "~a defines ~s: load it first"
                 (neighbor-label neighbor) (cell-error-name condition)))))

;;; One warning for each file

(defun missing-name (candidate)
  "Returns the name that the warning of CANDIDATE finds undefined."
  (cell-error-name (warning-cause (candidate-warning candidate))))

(defun neighbor-warning (neighbor candidates)
  "Returns the one warning for CANDIDATES, whose names NEIGHBOR defines."
  (let ((names (remove-duplicates (mapcar #'missing-name candidates) :test #'equal :from-end t))
        (first-warning (candidate-warning (first candidates))))
    (code-warning (type-of first-warning) "~a defines ~s~@[ and ~d more~]: load it first"
                  (list (neighbor-label neighbor) (first names)
                        (and (rest names) (length (rest names))))
                  :part (warning-part first-warning)
                  :cause (warning-cause first-warning)
                  :hint (format nil "write (load ~s) at the top of this file"
                                (neighbor-label neighbor)))))

(defun gather-by-neighbor (candidates)
  "Returns the judged CANDIDATES, with only the first of those that one neighbor would put right.
Where several files define a name, it goes to the one that accounts for the most."
  (let ((uses (make-hash-table :test #'eq)) ; from a neighbor to its candidates, the latest first
        (gathered (make-hash-table :test #'eq)))
    (dolist (candidate candidates)
      (dolist (neighbor (defining-neighbors (warning-cause (candidate-warning candidate))
                                            (candidate-position candidate)))
        (push candidate (gethash neighbor uses))))
    (dolist (neighbor (stable-sort (loop for neighbor being the hash-keys of uses collect neighbor)
                                   #'> :key (lambda (neighbor) (length (gethash neighbor uses)))))
      (let ((own (reverse (remove-if (lambda (candidate) (gethash candidate gathered))
                                     (gethash neighbor uses)))))
        (when own
          (dolist (candidate own)
            (setf (gethash candidate gathered) (if (eq candidate (first own)) :first :later)))
          (setf (candidate-warning (first own)) (neighbor-warning neighbor own)))))
    (remove :later candidates :key (lambda (candidate) (gethash candidate gathered)))))
