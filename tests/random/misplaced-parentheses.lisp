;;;; Makes versions of a file that each have one parenthesis in the wrong place.
;;;; Usage: misplaced-parentheses.lisp SEED FILE FOLDER
;;;;
;;;; In each function of more than one line, one closing parenthesis goes from the end of a line to
;;;; the end of another, and the indentation stays. Each version whose structure differs from the
;;;; original's is written as FOLDER/LINE/NAME, where LINE is that of the function.

(defvar *state* (parse-integer (first *args*)))

(defun choose (list)
  "Returns an element of LIST, by a generator that is the same in every Lisp."
  (setq *state* (mod (+ (* *state* 1103515245) 12345) (expt 2 31)))
  (nth (mod (ash *state* -8) (length list)) list))

(defun line-ends (function text)
  "Returns the index just after the last code on each line of the piece FUNCTION of TEXT."
  (let ((starts (sys::line-starts text))
        (ends (make-hash-table)))
    (labels ((note (piece)
               (let* ((end (sys::piece-end piece))
                      (line (sys::line-at (1- end) starts)))
                 (setf (gethash line ends) (max end (gethash line ends 0))))
               (when (eq (sys::piece-kind piece) :string)
                 (let ((line (sys::line-at (sys::piece-start piece) starts)))
                   (when (< line (sys::line-at (1- (sys::piece-end piece)) starts))
                     (remhash line ends))))
               (mapc #'note (sys::piece-forms piece))))
      (note function))
    (sort (loop for end being the hash-values of ends collect end) #'<)))

(defun list-ends (piece)
  "Returns the index just after each list within PIECE."
  (append (and (eq (sys::piece-kind piece) :list) (list (sys::piece-end piece)))
          (mapcan #'list-ends (sys::piece-forms piece))))

(defun move-parenthesis (text from to)
  "Returns TEXT with the parenthesis just before the index FROM put at the index TO."
  (if (< to from)
      (concatenate 'string (subseq text 0 to) ")" (subseq text to (1- from)) (subseq text from))
      (concatenate 'string (subseq text 0 (1- from)) (subseq text from to) ")" (subseq text to))))

(defun structure-of (text)
  "Returns the nesting of the forms in TEXT."
  (labels ((nesting (piece) (mapcar #'nesting (sys::piece-forms piece))))
    (mapcar #'nesting (sys::scan-pieces text))))

(defun misplace (function text)
  "Returns TEXT with a parenthesis of the piece FUNCTION moved, or NIL if it has only one line."
  (let* ((ends (line-ends function text))
         (from (choose (intersection ends (list-ends function)))))
    (and (rest ends)
         (move-parenthesis text from (choose (remove from ends))))))

(destructuring-bind (file folder) (rest *args*)
  (let* ((text (sys::file-contents file))
         (original (structure-of text)))
    (dolist (piece (sys::scan-pieces text))
      (let ((version (and (member (sys::piece-operator piece text) '("defun" "defmacro" "defmethod")
                                  :test #'equal)
                          (misplace piece text)))
            (line (1+ (count #\Newline text :end (sys::piece-start piece)))))
        (when (and version (not (equal (structure-of version) original)))
          (sys::write-text-file (ensure-directories-exist
                                 (format nil "~a/~d/~a" folder line (file-namestring file)))
                                version))))))
