;;;; From one line of a file to its cells.
;;;;
;;;; A cell is an integer, a character for a single mark, or else a string: a word, three or more
;;;; digits, or nothing between two commas.

(defconstant +fewest-cells+ 4 "The cells of the smallest board, which is 2x2.")
(defconstant +eight-puzzle-cells+ 9)
(defconstant +fifteen-puzzle-cells+ 16)

;;; Rule: Numbers

(defun ascii-digit-p (character)
  "Returns the value of CHARACTER if it is from 0 to 9. DIGIT-CHAR-P takes other scripts too."
  (let ((value (- (char-code character) (char-code #\0))))
    (and (>= value 0) (<= value 9) value)))

(defun character-cell (character)
  "Returns the cell for a CHARACTER that stands alone."
  (or (ascii-digit-p character) character))

(defun digits-cell (digits)
  "Returns the cell for a string of DIGITS. Three or more stay a string: 102 may be three tiles."
  (if (<= (length digits) 2) (parse-integer digits) digits))

(defun word-cell (word)
  "Returns the cell for WORD. A whole number such as 7.0 counts as its digits do."
  (cond ((string= word "") word)
        ((= (length word) 1) (character-cell (char word 0)))
        ((every #'ascii-digit-p word) (digits-cell word))
        (t (let ((number (parse-decimal word))
                 (fraction (position #\. word)))
             (cond ((null number) word)
                   ((and (< number 100) (= number (floor number))) (floor number))
                   ((and fraction (string= ".0" word :start2 fraction)) (subseq word 0 fraction))
                   (t word))))))

;;; Rule: Missing values

(defparameter *missing-values*
  '("n/a" "na" "nan" "null" "none" "#N/A" "#DIV/0!" "#VALUE!" "#REF!" "#NAME?" "#NUM!" "#NULL!")
  "What programs write where they have no number. Each stands for a tile, and so spoils its board.")

(defun missing-value-p (word)
  "True if WORD is one of the *MISSING-VALUES*."
  (member word *missing-values* :test #'string-equal))

(defun missing-value-end (line start)
  "Returns where a missing value at START in LINE ends, or NIL. Its # or / is part of it."
  (loop for value in *missing-values*
        for end = (+ start (length value))
        when (and (<= end (length line))
                  (string-equal value line :start2 start :end2 end)
                  (or (= end (length line)) (separator-strength (char line end))))
          return end))

;;; Rule: Comments

(defun semicolon-comment-p (line place)
  "True if the semicolon at PLACE starts a comment as in Lisp: it begins LINE or follows a closing
parenthesis, and what comes after it is neither further cells nor another row."
  (let ((before (find #\Space line :end place :from-end t :test #'char/=))
        (after (string-left-trim "; " (subseq line place))))
    (and (member before '(nil #\)))
         (<= (count #\; after) 1)
         (not (and before (text-at-p "(" after))))))

(defun lisp-array-at-p (line place)
  "True if the # at PLACE in LINE starts one of Lisp's arrays."
  (some (lambda (start) (text-at-p start line place)) '("#(" "#2A" "#2a")))

(defun comment-at-p (line place)
  "True if a comment starts at PLACE in LINE."
  (case (char line place)
    (#\# (not (or (lisp-array-at-p line place) (missing-value-end line place))))
    (#\% t)
    (#\/ (text-at-p "//" line place))
    (#\; (semicolon-comment-p line place))))

;;; Rule: Separators

(defconstant +space-strength+ 0 "The strength of the weakest separators.")
(defconstant +bracket-strength+ 4 "The strength of the separators that always end a row.")

(defun separator-strength (character)
  "Returns how strongly CHARACTER separates cells, or NIL if it is no separator."
  (case character
    ((#\Space #\' #\` #\‘ #\’ #\“ #\”) +space-strength+)
    (#\, 1)
    (#\Tab 2)
    ((#\; #\/ #\| #\│) 3)
    ((#\( #\) #\[ #\] #\{ #\} #\: #\= #\") +bracket-strength+)
    (t (and (white-character-p character) +space-strength+))))

(defstruct (cell-token (:constructor make-cell-token (cell strength)) (:copier nil))
  "A CELL, and the STRENGTH of the strongest separator just before it."
  cell strength)

(defun word-end (line start)
  "Returns where the word that begins at START in LINE ends."
  (or (missing-value-end line start)
      (position-if #'separator-strength line :start start)
      (length line)))

(defun quoted-word-end (line place)
  "Returns the place of the closing quote, if LINE has one word in double quotes at PLACE."
  (and (char= (char line place) #\")
       (let ((end (word-end line (1+ place))))
         (and (eql (character-at line end) #\") end))))

(defun line-tokens (line &key (comments t))
  "Returns a token for each cell of LINE. Unless COMMENTS is false, a comment ends the line."
  (let ((tokens '())
        (place 0)
        (strength +bracket-strength+)   ; of the separators since the last cell
        (separator nil))                ; and the last of them, spaces aside
    (flet ((add (start end next)
             (push (make-cell-token (word-cell (subseq line start end)) strength) tokens)
             (setf strength +space-strength+ separator nil place next)))
      (loop until (or (= place (length line)) (and comments (comment-at-p line place)))
            do (let* ((character (char line place))
                      (own (separator-strength character))
                      (end (if own (quoted-word-end line place) (word-end line place))))
                 (cond ((null own) (add place end end))
                       (end (add (1+ place) end (1+ end)))
                       ((= own +space-strength+) (incf place))
                       ((and (eql character separator) (< own +bracket-strength+))
                        (add place place place)) ; an empty cell, as between two commas
                       (t (setf strength (max strength own) separator character)
                          (incf place))))))
    (nreverse tokens)))
