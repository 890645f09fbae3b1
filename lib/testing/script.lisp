;;;; Taking a test script apart into forms and the comments that say what to expect of them.
;;;;
;;;; The forms stay as text, since each may be readable only once those before it have run. This
;;;; file is portable Common Lisp, so that scripts/check-with-sbcl can use it.

(defstruct (trial (:copier nil))
  "A top-level form of a script, with the lines of its markers; or else a fault in the script."
  text line (column 1)
  values                                ; the lines after ;=>
  errors                                ; the lines after ;!!
  output                                ; the lines after ;>>
  unfinished                            ; true if the script ends within it
  fault)

(defun trial-checked-p (trial)
  "Returns true if something is expected of TRIAL."
  (or (trial-values trial) (trial-errors trial) (trial-output trial)))

;;; Finding the end of a form. Each function takes a place in TEXT and returns a later one.

(defvar *script-comments*)              ; the places of the semicolons passed, latest first

(defun skip-to-line-end (text place)
  "Skips the rest of the line."
  (or (position #\Newline text :start place) (length text)))

(defun skip-block-comment (text place)
  "Skips the rest of a #| comment, and those within it."
  (loop (cond ((>= place (length text)) (throw 'unfinished-form nil))
              ((text-at-p "|#" text place) (return (+ place 2)))
              ((text-at-p "#|" text place) (setf place (skip-block-comment text (+ place 2))))
              (t (incf place)))))

(defun skip-white-and-comments (text place)
  "Skips white space and comments, noting each semicolon that starts one."
  (loop for character = (character-at text place)
        do (cond ((null character) (return place))
                 ((white-character-p character) (incf place))
                 ((char= character #\;)
                  (push place *script-comments*)
                  (setf place (skip-to-line-end text place)))
                 ((text-at-p "#|" text place) (setf place (skip-block-comment text (+ place 2))))
                 (t (return place)))))

(defun skip-quoted (text place quote)
  "Skips the rest of a string or a |name|, which ends at the character QUOTE."
  (loop for character = (character-at text place)
        do (cond ((null character) (throw 'unfinished-form nil))
                 ((char= character quote) (return (1+ place)))
                 (t (incf place (if (char= character #\\) 2 1))))))

(defun skip-token (text place)
  "Skips a symbol or a number."
  (loop for character = (character-at text place)
        until (or (null character) (white-character-p character) (find character "()'`,\";"))
        do (setf place (case character
                         (#\\ (+ place 2))
                         (#\| (skip-quoted text (1+ place) #\|))
                         (t (1+ place))))
        finally (return (min place (length text)))))

(defun skip-list (text place)
  "Skips the rest of a list."
  (loop (setf place (skip-white-and-comments text place))
        (case (character-at text place)
          ((nil) (throw 'unfinished-form nil))
          (#\) (return (1+ place)))
          (t (setf place (skip-form text place))))))

(defun skip-sharp (text place)
  "Skips what follows a #."
  (let ((letter (or (position-if-not #'digit-char-p text :start place) (length text))))
    (case (character-at text letter)
      (#\( (skip-form text letter))
      ((#\+ #\-) (skip-form text (skip-form text (1+ letter))))
      ((#\' #\. #\= #\a #\A #\c #\C #\p #\P #\s #\S) (skip-form text (1+ letter)))
      (t (skip-token text letter)))))

(defun skip-form (text place)
  "Skips one form, and any white space and comments before it."
  (setf place (skip-white-and-comments text place))
  (case (character-at text place)
    (#\( (skip-list text (1+ place)))
    (#\" (skip-quoted text (1+ place) #\"))
    ((#\' #\` #\,) (skip-form text (1+ place)))
    (#\# (skip-sharp text (1+ place)))
    (t (skip-token text place))))

;;; Markers

(defun comment-marker (comment)
  "Returns the marker that COMMENT starts with, or NIL."
  (and (not (text-at-p ";>>>" comment))
       (not (text-at-p ";!!!" comment))
       (find-if (lambda (marker) (text-at-p marker comment)) '(";=>" ";!!" ";>>"))))

(defun near-miss-p (comment)
  "Returns true if COMMENT, which has no marker, looks as if it was meant to."
  (let ((rest (string-left-trim '(#\; #\Space #\Tab) comment)))
    (and (string/= "" (string-trim ">!= " rest)) ; not a mere ruled line
         (or (some (lambda (start) (text-at-p start rest))
                   '("=>" ">>" "!!" "==>" "= >" "->" "-->" "⇒" "→"))
             (some (lambda (start) (text-at-p start comment)) '(";= " ";> " ";! "))))))

(defun add-expectation (trial marker comment)
  "Adds to TRIAL the text of COMMENT after MARKER and one space."
  (let ((text (subseq comment (if (text-at-p " " comment 3) 4 3))))
    (cond ((string= marker ";=>") (push text (trial-values trial)))
          ((string= marker ";!!") (push (trim-white text) (trial-errors trial)))
          (t (push text (trial-output trial))))))

(defun comment-fault (comment trial within-form on-last-line)
  "Returns what is wrong with COMMENT, or NIL. TRIAL is the last form before it, if any."
  (let ((marker (comment-marker comment)))
    (cond ((null marker)
           (when (or (near-miss-p comment) (and on-last-line (search ";=>" comment)))
             (format nil "~s is nearly a marker: write ;=> or ;!! or ;>> exactly"
                     (abridge (trim-white comment) 40))))
          (within-form (format nil "~a is inside a form: put it after a top-level one" marker))
          ((null trial) (format nil "~a has no form before it" marker))
          ((and (string/= marker ";>>") (string= marker (trim-white comment)))
           (format nil "~a has nothing to expect" marker)))))

(defun finish-trial (trial)
  "Puts the expected lines of TRIAL in order, and notes if they cannot be met."
  (let ((values (setf (trial-values trial) (reverse (trial-values trial))))
        (errors (setf (trial-errors trial) (reverse (trial-errors trial))))
        (output (setf (trial-output trial) (reverse (trial-output trial)))))
    (cond ((and values errors)
           (setf (trial-fault trial) "one form has both ;=> and ;!!"))
          ((and output (every (lambda (line) (string= "" (trim-white line))) output))
           (setf (trial-fault trial) ";>> has nothing to expect"))))
  trial)

;;; Scripts

(defun line-counter (text)
  "Returns a function from a place in TEXT to its line. The places must not go backward."
  (let ((line 1) (counted 0))
    (lambda (place)
      (incf line (count #\Newline text :start (shiftf counted place) :end place)))))

(defun column-at (text place)
  "Returns the column of PLACE in TEXT, from 1."
  (- place (or (position #\Newline text :end place :from-end t) -1)))

(defun skip-or-fail (function text place)
  "Returns the place that FUNCTION skips to, the comments passed, and whether the text ran out."
  (let* ((*script-comments* '())
         (end (catch 'unfinished-form (funcall function text place))))
    (if end
        (values end (reverse *script-comments*) nil)
        (values (length text) '() t))))

(defun parse-script (text)
  "Returns the trials of the script TEXT, in order."
  (let ((line-at (line-counter text))
        (place (if (text-at-p "#!" text) (skip-to-line-end text 0) 0))
        (trials '())
        (trial nil))
    (labels ((add-fault (at fault)
               (push (make-trial :line (funcall line-at at) :fault fault) trials))
             (take-comment (at within-form)
               (let* ((comment (subseq text at (skip-to-line-end text at)))
                      (adjacent (and trial (not within-form)
                                     (not (find #\Newline text :start place :end at))))
                      (fault (comment-fault comment trial within-form adjacent)))
                 (cond (fault (add-fault at fault))
                       ((comment-marker comment)
                        (add-expectation trial (comment-marker comment) comment)))))
             (advance (function within-form)
               (multiple-value-bind (end comments open) (skip-or-fail function text place)
                 (dolist (at comments) (take-comment at within-form))
                 (when (and open (not within-form))
                   (add-fault place "a #| comment is never closed"))
                 (setf place end)
                 open))
             (take-form (start)
               (let ((next (make-trial :line (funcall line-at start)
                                       :column (column-at text start))))
                 (setf (trial-unfinished next) (advance #'skip-form t)
                       place (max place (1+ start)) ; a stray parenthesis
                       (trial-text next) (subseq text start place)
                       trial next)
                 (push next trials))))
      (loop do (advance #'skip-white-and-comments nil)
            while (< place (length text))
            do (take-form place))
      (mapcar #'finish-trial (reverse trials)))))
