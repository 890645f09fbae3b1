;;;; Taking a test script apart into forms and the comments that say what to expect of them.
;;;;
;;;; The forms stay as text, since each may be readable only once those before it have run. This
;;;; file is portable Common Lisp, so that scripts/check-with-sbcl can use it.

(defstruct (trial (:copier nil))
  "A top-level form of a script, with the lines of its markers; or else a fault in the script."
  text line column
  values                                ; the lines after ;=>
  errors                                ; the lines after ;!!
  output                                ; the lines after ;>>
  skipped                               ; true if #+ or #- leaves the form out
  unfinished                            ; true if the script ends within it
  fault)

(defun trial-checked-p (trial)
  "Returns true if something is expected of TRIAL."
  (or (trial-values trial) (trial-errors trial) (trial-output trial)))

(defun trial-values-text (trial)
  "Returns the lines after ;=> in TRIAL, as one text."
  (join-text (trial-values trial) #\Newline))

;;; Markers

(defparameter *markers* '(";=>" ";!!" ";>>"))

(defun leading-marker (comment)
  "Returns the marker that COMMENT starts with, or NIL."
  (and (not (text-at-p ";>>>" comment))
       (not (text-at-p ";!!!" comment))
       (find-if (lambda (marker) (text-at-p marker comment)) *markers*)))

(defun holds-marker-p (comment)
  "Returns true if there is a marker anywhere in COMMENT."
  (loop for start = (position #\; comment) then (position #\; comment :start (1+ start))
        while start
        thereis (leading-marker (subseq comment start (min (+ start 4) (length comment))))))

(defun near-miss-p (comment)
  "Returns true if COMMENT, which starts with no marker, looks as if it was meant to."
  (let ((rest (string-left-trim '(#\; #\Space #\Tab) comment)))
    (and (string/= "" (string-trim ">!= " rest)) ; not a mere ruled line
         (or (some (lambda (start) (text-at-p start rest))
                   '("=>" ">>" "!!" "==>" "= >" "->" "-->" "⇒" "→"))
             (some (lambda (start) (text-at-p start comment)) '(";= " ";> " ";! "))))))

(defun comment-fault (comment where)
  "Returns what is wrong with COMMENT, or NIL. WHERE it stands is :BEFORE any form, :INSIDE one,
or :AFTER one."
  (let ((marker (leading-marker comment))
        (quoted (abridge (trim-white (first (split-text comment #\Newline))) 40)))
    (cond ((null marker)
           (cond ((near-miss-p comment)
                  (format nil "~s is nearly a marker: write ;=> or ;!! or ;>> exactly" quoted))
                 ((holds-marker-p comment)
                  (format nil "~s is nearly a marker: a marker must start its comment; to leave ~
                               a check out, put #+nil before its form" quoted))))
          ((eq where :inside)
           (format nil "~a is inside a form: put it after a top-level one" marker))
          ((eq where :before) (format nil "~a has no form before it" marker))
          ((and (string/= marker ";>>") (string= marker (trim-white comment)))
           (format nil "~a has nothing to expect" marker)))))

(defun add-expectation (trial comment)
  "Adds to TRIAL the text of COMMENT after its marker and one space."
  (let ((marker (leading-marker comment))
        (text (subseq comment (if (text-at-p " " comment 3) 4 3))))
    (macrolet ((add (place line) `(setf ,place (append ,place (list ,line)))))
      (cond ((string= marker ";=>") (add (trial-values trial) text))
            ((string= marker ";!!") (add (trial-errors trial) (trim-white text)))
            (t (add (trial-output trial) text))))))

(defun comments-among (pieces)
  "Returns the comments that are among PIECES or within them, in order."
  (loop for piece in pieces
        append (if (comment-piece-p piece) (list piece) (comments-among (piece-parts piece)))))

(defun marker-among-data-p (text)
  "Returns true if TEXT, which is Lisp data, has a comment that holds a marker."
  (and (holds-marker-p text)
       (some (lambda (comment) (holds-marker-p (piece-text comment text)))
             (comments-among (scan-pieces text)))))

(defun expectation-fault (trial)
  "Returns why the expectations of TRIAL cannot be met, or NIL."
  (cond ((and (trial-values trial) (trial-errors trial)) "one form has both ;=> and ;!!")
        ((marker-among-data-p (trial-values-text trial))
         "there is a second marker after ;=>: give each a line of its own")
        ((and (trial-output trial)
              (every (lambda (line) (string= "" (trim-white line))) (trial-output trial)))
         ";>> has nothing to expect")))

;;; Scripts

(defun place-finder (text)
  "Returns a function from an index in TEXT to its line and column. Indexes must not go backward."
  (let ((line 1) (counted 0))
    (lambda (index)
      (values (incf line (count #\Newline text :start (shiftf counted index) :end index))
              (- index (or (position #\Newline text :end index :from-end t) -1))))))

(defun comment-next-p (stream text)
  "Passes over white space in STREAM, which reads TEXT. Returns true if a comment comes next."
  (and (peek-char t stream nil)
       (some (lambda (start) (text-at-p start text (file-position stream))) '(";" "#|"))))

(defun form-trial (piece text find-place)
  "Returns the trial for the form PIECE of TEXT. FIND-PLACE is from PLACE-FINDER."
  (multiple-value-bind (line column) (funcall find-place (piece-start piece))
    (make-trial :text (piece-text piece text) :line line :column column
                :skipped (and (eq (piece-kind piece) :skipped) (not (piece-unfinished piece)))
                :unfinished (piece-unfinished piece))))

(defun map-trials (function text)
  "Calls FUNCTION on each trial of the script TEXT. A form is not looked at until FUNCTION is done
with the one before, which may change *READTABLE* or *FEATURES*."
  (let ((stream (make-string-input-stream text))
        (find-place (place-finder text))
        (faults '()))
    (labels ((take-comment (piece where &optional trial)
               (let* ((comment (piece-text piece text))
                      (fault (if (piece-unfinished piece)
                                 "a #| comment is never closed"
                                 (comment-fault comment where))))
                 (cond (fault (push (make-trial :line (funcall find-place (piece-start piece))
                                                :fault fault)
                                    faults))
                       ((leading-marker comment) (add-expectation trial comment)))))
             (take-form (piece)
               (let ((trial (form-trial piece text find-place)))
                 (unless (piece-unfinished piece)
                   (dolist (comment (comments-among (piece-parts piece)))
                     (take-comment comment :inside)))
                 (loop while (comment-next-p stream text)
                       do (take-comment (scan-piece stream text) :after trial))
                 (setf (trial-fault trial) (expectation-fault trial))
                 trial)))
      (loop for piece = (scan-piece stream text)
            while piece
            do (if (comment-piece-p piece)
                   (take-comment piece :before)
                   (funcall function (take-form piece)))
               (mapc function (reverse (shiftf faults '())))))))
