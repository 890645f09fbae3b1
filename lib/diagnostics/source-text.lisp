;;;; From a position to the text that is there.
;;;;
;;;; The compiler knows where each form starts, and no more. To underline a word, or to offer a
;;;; replacement for it, we go back to the text and have the reader scan that one form. Its pieces
;;;; (lib/syntax/scanning.lisp) stand in the same order as the elements of the form, so a part of
;;;; the one can be found by walking both together.

(defstruct (source (:constructor make-source (origin text &aux (starts (line-starts text))))
                   (:copier nil))
  "The text of a file, or of whatever else forms were read from."
  origin                                ; the position of its first character
  text
  starts                                ; the index at which each line starts
  (stream nil)                          ; reads the text, for PIECE-FROM
  (definition-lines nil))               ; a table that DEFINITION-LINE makes when it is first asked

(defvar *latest-source* nil
  "The source that was last asked for. Many warnings about a file should read it only once.")

(defun source-at (position)
  "Returns the source that POSITION is in, or NIL if its text is not to be had."
  (let ((origin (position-at-line position 1))
        (line (position-line position))
        (latest *latest-source*))
    ;; What is typed at the prompt grows, so the last line that we have may be unfinished.
    (if (and latest (eql (source-origin latest) origin) (< line (length (source-starts latest))))
        latest
        (let* ((text (position-source-text position))
               (source (and text (make-source origin text))))
          (and source (<= line (length (source-starts source)))
               (setq *latest-source* source))))))

(defun file-source-name-p (name)
  "True if NAME is that of a file, and not one such as <stdin> that stands in for it."
  (not (text-at-p "<" name)))

(defun line-start (source line)
  "Returns the index at which LINE of SOURCE starts. Lines count from 1."
  (aref (source-starts source) (1- line)))

(defun source-index (source position)
  "Returns the index that POSITION has in the text of SOURCE."
  (min (+ (line-start source (position-line position)) (max 0 (1- (position-column position))))
       (length (source-text source))))

(defun source-position-at (source index)
  "Returns the position of the character at INDEX in SOURCE."
  (let ((line (1+ (line-at index (source-starts source)))))
    (position-at-line (source-origin source) line (1+ (- index (line-start source line))))))

(defun position-line-text (position)
  "Returns the text of the line that POSITION is on, or NIL."
  (let* ((source (source-at position))
         (start (and source (line-start source (position-line position)))))
    (and source (subseq (source-text source) start (line-end (source-text source) start)))))

;;; Pieces

(defmacro with-standard-syntax (&body body)
  "Evaluates BODY so that a scan runs no reader macro of the user's."
  `(let ((*readtable* (copy-readtable nil)))
     ,@body))

(defun piece-from (source index)
  "Returns the piece of SOURCE that starts at INDEX, or NIL if there is only white space."
  (let ((stream (or (source-stream source)
                    (setf (source-stream source) (make-string-input-stream (source-text source))))))
    (file-position stream index)
    (with-standard-syntax (scan-piece stream (source-text source)))))

(defun without-features (piece)
  "Returns the piece that is read in place of PIECE, which may be a #+ or #- that keeps its form."
  (let ((forms (and (eq (piece-kind piece) :other) (piece-forms piece))))
    (if (= (length forms) 2)
        (without-features (second forms))
        piece)))

(defun piece-elements (piece)
  "Returns a piece for each element of the list that PIECE is read as. In 'x, the first is PIECE."
  (let ((forms (mapcar #'without-features (remove :skipped (piece-forms piece) :key #'piece-kind))))
    (if (list-piece-p piece)
        forms
        (and forms (cons piece forms)))))

(defun part-piece (cell form piece)
  "Returns the piece of the car of CELL, where CELL is a cons within FORM, which was read from
PIECE. Returns NIL if it is not there, or if a reader macro has made the two differ."
  (let ((elements (piece-elements piece)))
    (and (finite-list-p form)
         (= (length form) (length elements))
         (loop for tail on form
               for element in elements
               thereis (cond ((eq tail cell) element)
                             ((eq element piece) nil)
                             (t (part-piece cell (first tail) element)))))))

(defun find-tail (test form)
  "Returns a cons within FORM that passes TEST, the least deeply nested if there are several.
Quoted data is left out, and so is whatever lies deeper than code does."
  (loop for lists = (list form)
          then (remove-duplicates (loop for list in lists append (remove-if #'atom list))
                                  :test #'eq :from-end t)
        repeat 30
        do (setq lists (remove-if (lambda (list)
                                    (or (not (finite-list-p list)) (eq (first list) 'quote)))
                                  lists))
        thereis (some (lambda (list) (loop for tail on list when (funcall test tail) return tail))
                      lists)))

(defun find-cell (object form)
  "Returns the cons within FORM whose car is OBJECT, as FIND-TAIL looks for it."
  (find-tail (lambda (tail) (eql (car tail) object)) form))

(defun find-part (part form piece)
  "Returns the piece of PART, as a CODE-WARNING gives it, of the FORM that was read from PIECE."
  (cond ((and form (symbolp form))
         ;; A name that comes first in a list has the position of that list's parenthesis.
         (if (list-piece-p piece) (first (piece-elements piece)) piece))
        ((null part) piece)
        ((integerp part) (nth part (piece-elements piece)))
        ((consp part) (part-piece part form piece))
        (t (let ((cell (find-cell part form)))
             (and cell (part-piece cell form piece))))))
