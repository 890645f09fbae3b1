;;;; Scanning: where the forms and the comments of a text are, without making anything of them.
;;;;
;;;; The reader does the work, much as when #+ leaves a form out. So a scan follows *READTABLE* and
;;;; *FEATURES*, but needs no package and evaluates no #. form.
;;;;
;;;; This file is portable Common Lisp but for SCAN-ITEM, so scripts/check-with-sbcl can use it.

(defstruct (span (:type list) (:copier nil))
  "A piece of text that the reader takes as one thing."
  kind                                  ; :LIST, :STRING, :TOKEN, :COMMENT (after a semicolon),
                                        ; :BLOCK-COMMENT, :SKIPPED (by #+ or #-) or :OTHER
  depth                                 ; how many spans it lies within
  start                                 ; the index of its first character
  end)                                  ; the index after its last, or NIL if the text ends first

(defun scan-form (stream)
  "Passes over the next form or comment of the string STREAM. Returns its span and then those of
all its parts, in the order in which they start, or NIL if only white space is left. Where the
reader cannot go on, as at a stray parenthesis, the spans end and the second value is true."
  (let ((spans (list :spans))
        (faulty nil))
    (handler-case (scan-item stream spans)
      (end-of-file ())
      (error ()
        (setq faulty t)
        (dolist (span (rest spans))
          (unless (span-end span)
            (setf (span-end span) (file-position stream))))))
    (values (nreverse (rest spans)) faulty)))

;;; The whole of a text as a tree. Any text has one, however unbalanced or half typed it is.

(defstruct (piece (:copier nil))
  "A span, with the pieces that lie directly within it. A quote, #' and the like is a piece of the
kind :OTHER, whose part is the form after it. #+ and #- have two: the feature and the form."
  kind                                  ; that of a span, or :STRAY for a ) that closes nothing
  start
  end                                   ; the length of the text, if the piece is unfinished
  unfinished                            ; true if the text ends before the piece does
  parent                                ; the piece around it, or NIL at top level
  parts)                                ; in order, comments among them

(defmethod print-object ((piece piece) stream)
  (print-unreadable-object (piece stream :type t)
    (format stream "~s ~d ~d" (piece-kind piece) (piece-start piece) (piece-end piece))))

(defun spans-piece (spans end)
  "Returns the tree of the SPANS that SCAN-FORM has found in a text that stops at END."
  (labels ((take-piece (parent)
             (let* ((span (pop spans))
                    (piece (make-piece :kind (span-kind span)
                                       :start (span-start span)
                                       :end (or (span-end span) end)
                                       :unfinished (null (span-end span))
                                       :parent parent)))
               (setf (piece-parts piece)
                     (loop while (and spans (> (span-depth (first spans)) (span-depth span)))
                           collect (take-piece piece)))
               piece)))
    (take-piece nil)))

(defun scan-piece (stream text &optional (end (length text)))
  "Passes over the next form, comment or stray parenthesis of STREAM, which reads TEXT as far as
END. Returns its piece, or NIL if only white space is left."
  (let* ((spans (scan-form stream))
         (piece (and spans (spans-piece spans end))))
    (when (and piece (char= (char text (piece-start piece)) #\)))
      (setf (piece-kind piece) :stray))
    piece))

(defun scan-pieces (text &key (start 0) (end (length text)))
  "Returns the pieces at the top level of TEXT, from START to END."
  (let ((stream (make-string-input-stream text 0 end)))
    (file-position stream start)
    (loop for piece = (scan-piece stream text end)
          while piece
          collect piece)))

(defun piece-text (piece text)
  "Returns the part of TEXT that PIECE covers."
  (subseq text (piece-start piece) (piece-end piece)))

(defun comment-piece-p (piece)
  "True if PIECE is a comment of either kind."
  (member (piece-kind piece) '(:comment :block-comment)))

(defun list-piece-p (piece)
  "True if PIECE is a list in parentheses."
  (eq (piece-kind piece) :list))

(defun piece-forms (piece)
  "Returns the parts of PIECE that are not comments."
  (remove-if #'comment-piece-p (piece-parts piece)))

(defun outer-pieces (piece)
  "Returns the pieces around PIECE, the innermost first."
  (loop for outer = (piece-parent piece) then (piece-parent outer)
        while outer
        collect outer))

(defun map-pieces (function pieces)
  "Calls FUNCTION on each of PIECES and on all within them, in the order in which they start."
  (dolist (piece pieces)
    (funcall function piece)
    (map-pieces function (piece-parts piece))))

(defun piece-at (index pieces)
  "Returns the innermost piece, among PIECES and their parts, that has the character at INDEX.
An unfinished piece has the end of the text too. Returns NIL if INDEX is between top-level pieces."
  (let ((piece (find-if (lambda (piece)
                          (and (<= (piece-start piece) index)
                               (or (< index (piece-end piece)) (piece-unfinished piece))))
                        pieces :from-end t)))
    (and piece (or (piece-at index (piece-parts piece)) piece))))

;;; Lines

(defun line-starts (text)
  "Returns a vector of the index at which each line of TEXT starts. LF, CR LF or CR ends a line."
  (flet ((ends-line-p (index)
           (case (char text index)
             (#\Newline t)
             (#\Return (or (= (1+ index) (length text))
                           (char/= (char text (1+ index)) #\Newline))))))
    (coerce (cons 0 (loop for index below (length text)
                          when (ends-line-p index) collect (1+ index)))
            'vector)))

(defun line-at (index starts)
  "Returns the number, from 0, of the line that has INDEX, given the LINE-STARTS of its text."
  (let ((low 0)
        (high (length starts)))
    (loop while (> (- high low) 1)
          do (let ((middle (floor (+ low high) 2)))
               (if (<= (aref starts middle) index)
                   (setq low middle)
                   (setq high middle))))
    low))

(defun line-end (text index)
  "Returns the index at which the line of TEXT that has INDEX ends, before its line break."
  (or (position-if (lambda (character) (member character '(#\Newline #\Return))) text :start index)
      (length text)))
