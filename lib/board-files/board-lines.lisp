;;;; One line of a file of boards: its cells, the rows that they make, and the labels of those.
;;;;
;;;; A cell is an integer, a character for a single mark, or else a string: a word, three or more
;;;; digits, or nothing between two commas. Separators are ranked, and a cell belongs with the
;;;; neighbour that it is nearer to, so that "7, 1 0 2; 3 4 5" falls into 7, 1 0 2 and 3 4 5.

;;; Cells

(defconstant +bracket-rank+ 4 "The rank of the separators that always end a row.")

(defun separator-rank (character)
  "Returns how strongly CHARACTER separates cells, from 0 for a space; NIL if it is no separator."
  (case character
    ((#\Space #\' #\`) 0)
    (#\, 1)
    (#\Tab 2)
    ((#\; #\/ #\| #\│) 3)
    ((#\( #\) #\[ #\] #\{ #\} #\: #\= #\") +bracket-rank+)
    (t (and (or (white-character-p character) (find character "‘’“”")) 0))))

(defun ascii-digit-p (character)
  "Returns the value of CHARACTER if it is from 0 to 9. DIGIT-CHAR-P takes other scripts too."
  (let ((value (- (char-code character) (char-code #\0))))
    (and (>= value 0) (<= value 9) value)))

(defun word-cell (word)
  "Returns the cell for WORD. Digits such as 102 stay a string, since they may be several tiles."
  (let ((number (and (notevery #'ascii-digit-p word) (parse-decimal word)))) ; 7.0, or -1
    (cond ((= (length word) 1) (or (ascii-digit-p (char word 0)) (char word 0)))
          ((and number (= number (floor number)) (< number 100)) (floor number))
          ((and number (text-at-p ".0" word (max 0 (- (length word) 2))))
           (subseq word 0 (- (length word) 2)))
          ((and (= (length word) 2) (every #'ascii-digit-p word)) (parse-integer word))
          (t word))))

(defun word-end (line start)
  "Returns where the word at START in LINE ends. The slash in n/a does not end it."
  (loop for place from (1+ start) below (length line)
        for character = (char line place)
        until (and (separator-rank character)
                   (not (and (char= character #\/) (find (char line (1- place)) "nNV"))))
        finally (return place)))

(defun comment-at-p (line place)
  "True if a comment starts at PLACE in LINE."
  (case (char line place)
    (#\# (notany (lambda (start) (text-at-p start line (1+ place)))
                 ;; Lisp's arrays, and a spreadsheet's errors, which stand where a tile should.
                 '("(" "2A" "2a" "N/A" "DIV/0" "VALUE!" "REF!" "NAME?" "NUM!" "NULL!")))
    (#\% t)
    (#\/ (text-at-p "//" line place))
    (#\; (let ((before (find #\Space line :end place :from-end t :test #'char/=))
               (after (string-left-trim "; " (subseq line place))))
           (and (member before '(nil #\)))
                (< (count #\; after) 2)
                (not (and before (text-at-p "(" after))))))))

(defun line-tokens (line comments)
  "Returns a (rank . cell) for each cell of LINE, with the rank of the separator before it. If
COMMENTS is true, a comment ends the line."
  (let ((tokens '()) (rank +bracket-rank+) (previous nil) (place 0))
    (flet ((add (cell next) (push (cons rank cell) tokens) (setf rank 0 previous nil place next)))
      (loop until (or (= place (length line)) (and comments (comment-at-p line place)))
            do (let* ((character (char line place))
                      (strength (and (not (ascii-digit-p character)) (separator-rank character)))
                      (end (and (or (not strength) (eql character #\")) (word-end line place))))
                 (cond ((eql strength 0) (incf place))
                       ((and (eql end (1+ place)) (not strength))
                        (add (or (ascii-digit-p character) character) end))
                       ((null strength) (add (word-cell (subseq line place end)) end))
                       ((and end (eql (character-at line end) #\")) ; one word in quotes
                        (add (word-cell (subseq line (1+ place) end)) (1+ end)))
                       ((and (eql character previous) (< strength +bracket-rank+)) (add "" place))
                       (t (setf rank (max rank strength) previous character place (1+ place)))))))
    (nreverse tokens)))

(defun token-runs (tokens)
  "Returns the cells of TOKENS in lists, split wherever a separator outranks one next to it."
  (let ((runs '()) (before +bracket-rank+))
    (loop for ((rank . cell) next) on tokens
          do (if (or (= rank +bracket-rank+) (> rank before) (and next (> rank (car next))))
                 (push (list cell) runs)
                 (push cell (first runs)))
             (setf before rank))
    (nreverse (mapcar #'nreverse runs))))

;;; From rows to a board

(defun cell-values (cells)
  "Returns CELLS with numbers for digits, and for the letters of a 4x4 board in hexadecimal."
  (flet ((letter-value (cell) (and (characterp cell) (digit-char-p cell 16))))
    (loop with hexadecimal = (and (= (length cells) 16) (> (count-if #'letter-value cells) 3))
          for cell in cells
          collect (or (and hexadecimal (letter-value cell))
                      (and (stringp cell) (= (length cell) 3) (every #'ascii-digit-p cell)
                           (parse-integer cell))
                      cell))))

(defun with-blank-read (cells)
  "Returns CELLS with their blank as Lisp writes it, or else NIL and a cell that has no meaning."
  (let* ((size (length cells))
         (others (loop for cell in cells unless (and (integerp cell) (< 0 cell size)) collect cell))
         (blank (first others)))
    (cond ((and (null (rest others)) (or (characterp blank) (eql blank -1) (eql blank size)))
           (substitute (intern (if (find blank "bBxX") (string-upcase blank) "_")) blank cells))
          ((every (lambda (cell) (and (integerp cell) (>= cell 0))) others) cells)
          (t (values nil (or (find-if #'stringp others)
                             (find-if-not #'integerp others :from-end t)
                             -1))))))

(defun stray-cell-fault (cell)
  "Returns a sentence on CELL, which is neither a tile nor the only blank."
  (let ((text (abridge (princ-to-string cell) 40)))
    (cond ((string= text "") "a cell is empty: write the blank as 0")
          ((board-word-p text)
           (format nil "~a is not the nine digits of a board~:[; a spreadsheet drops a leading 0 ~
                        unless the column is text~;~]" text (find #\0 text)))
          (t (format nil "~s is not a tile: a board has the tiles from 1 up, and one blank"
                     text)))))

(defun rows-board (rows)
  "Returns the board that ROWS of cells make, flat if it is square; or else NIL and its fault."
  (multiple-value-bind (cells stray) (with-blank-read (cell-values (board-elements rows)))
    (let* ((board (if (or (null (rest rows))
                          (every (lambda (row) (= (length row) (length rows))) rows))
                      cells
                      (mapcar (lambda (row) (loop repeat (length row) collect (pop cells))) rows)))
           (fault (handler-case (if stray (stray-cell-fault stray) (and (board-tiles board) nil))
                    (board-error (condition) (error-text condition)))))
      (values (and (not fault) board) fault))))

;;; From runs of cells to rows

(defun board-word-p (cell)
  "True if CELL is meant as a whole board with a character for each tile, though one may be wrong."
  (and (stringp cell) (member (length cell) '(8 9 10 16))
       (>= (count-if (lambda (digit) (find digit cell)) "012345678")
           (if (= (length cell) 9) 7 8))))

(defun dashed-word-p (word)
  "True if WORD is tiles with dashes between them."
  (and (> (count #\- word) 2) (find-if #'ascii-digit-p word)))

(defun word-row (word)
  "Returns the cells of WORD, which has one character for each, or dashes between them."
  (cond ((dashed-word-p word) (mapcar #'word-cell (split-text word #\-)))
        ((and (board-word-p word) (member (length word) '(8 10))) (list word))
        (t (map 'list (lambda (character) (or (ascii-digit-p character) character)) word))))

(defun text-cell-p (cell)
  "True if CELL is a word, rather than tiles or what a program writes for a missing one."
  (and (stringp cell) (find-if #'alpha-char-p cell) (not (board-word-p cell))
       (not (text-at-p "#" cell))
       (not (member cell '("n/a" "na" "nan" "null" "none") :test #'string-equal))))

(defun size-word (cell)
  "Returns the row (rows :by columns) if CELL is a word such as 3x4, and otherwise NIL."
  (let ((sides (and (stringp cell) (mapcar #'word-cell (split-text (string-downcase cell) #\x)))))
    (and (typep sides '(cons (integer 2 16) (cons (integer 2 16) null)))
         (list (first sides) :by (second sides)))))

(defun run-rows (cells alone)
  "Returns the rows in a run of CELLS, which may be ALONE on its line. Words at its ends are passed
over, and so is a run with few numbers for its words."
  (let* ((start (position-if-not #'text-cell-p cells))
         (row (and start (subseq cells start (1+ (position-if-not #'text-cell-p cells
                                                                  :from-end t)))))
         (words (remove-if-not #'stringp row)))
    (flet ((wholep (word) (or (board-word-p word) (dashed-word-p word)))
           (packedp (word)
             (and (= (length word) (length (first words)))
                  (> (count-if #'ascii-digit-p word) (max 1 (- (length word) 2))))))
      (cond ((and alone (null (rest cells)) (size-word (first cells)))
             (list (size-word (first cells))))
            ((and (< (length row) 8) (some #'wholep words))
             (mapcar #'word-row (remove-if-not #'wholep words)))
            ((and (<= 1 (length words) 4) (equal words row) (< (length (first words)) 8)
                  (every #'packedp words)
                  (or (rest words) ; one word beside others may be a year, unless it is a 2x2 board
                      (and (equal row cells)
                           (or alone (not (find #\3 (first row) :test #'char<))))))
             (mapcar #'word-row words))
            ((and (or (rest row) alone)
                  (>= (count-if #'integerp (if (nthcdr 4 row) (cell-values row) row))
                      (max 1 (min 7 (* 2 (count-if #'text-cell-p cells))))))
             (list row))))))

;;; Labels

(defparameter *goal-layouts* '(:blank-first :blank-last :spiral))

(defparameter *label-words*
  '("the" "is" "state" "board" "puzzle" "configuration" "tiles" "position" "blankfirst" "blanklast"
    "spiral" "defparameter" "defvar" "setq" "setf" "list" "np" "array" "int" "const" "let" "var")
  "The words that may stand beside the word goal in its label.")

(defun letters-of (text)
  "Returns the letters of TEXT in lower case, by which goal_state and *Goal State* are alike."
  (string-downcase (remove-if-not #'alpha-char-p text)))

(defun goal-label-p (text)
  "True if TEXT says that the board after it is a goal."
  (labels ((spelt-p (letters is-goal)
             (flet ((goes-on-p (words is-goal)
                      (some (lambda (word)
                              (and (text-at-p word letters)
                                   (spelt-p (subseq letters (length word)) is-goal)))
                            words)))
               (if (string= letters "")
                   is-goal
                   (or (goes-on-p '("goal" "target" "final" "end") t)
                       (goes-on-p *label-words* is-goal))))))
    (spelt-p (letters-of text) nil)))

(defun named-layout (text)
  "Returns the usual goal whose name is in TEXT, or NIL."
  (find-if (lambda (layout) (search (letters-of (string layout)) (letters-of text)))
           *goal-layouts*))

;;; A line

(defun labelled-rows (tokens)
  "Returns a list (label row...) for each stretch of TOKENS. Words start a new one if it has rows,
or if a number has come since the last words."
  (let ((runs (token-runs tokens)) (parts (list (list ""))) (closed nil))
    (dolist (run runs (nreverse parts))
      (let ((words (subseq run 0 (position-if-not #'text-cell-p run))))
        (when (and words closed) (push (list "") parts))
        (when words (setf (caar parts) (format nil "~a~{ ~a~}" (caar parts) words)))
        (setf closed (not (equal words run))
              (cdar parts) (append (cdar parts)
                                   (if (and (rest run) (every #'integerp run))
                                       (list run)
                                       (run-rows run (null (rest runs))))))))))

(defun line-parts (line)
  "Returns LABELLED-ROWS for LINE. Beside a long row, shorter ones are remarks. A # or a % that
completes a board is its blank."
  (let* ((whole (and (find-if (lambda (character) (find character "#%")) line)
                     (line-tokens line nil)))
         (parts (labelled-rows (if (and (nthcdr 5 whole) (integerp (cdar whole))
                                        (rows-board (list (mapcar #'cdr whole))))
                                   whole
                                   (line-tokens line t)))))
    (flet ((longp (row) (or (nthcdr 7 row) (board-word-p (first row)))))
      (when (some (lambda (part) (some #'longp (rest part))) parts)
        (dolist (part parts)
          (setf (rest part) (remove-if-not #'longp (rest part))))))
    parts))

(defun plain-row (line)
  "Returns the row of a LINE that is only small numbers and spaces, or else NIL. LINE-PARTS finds
the same, but takes longer over a 3x3 board than the solver does."
  (loop with number = nil
        for character across line
        for digit = (ascii-digit-p character)
        if (and digit (or (null number) (< 0 number 10)))
          do (setf number (+ (* 10 (or number 0)) digit))
        else if (not (eql character #\Space)) return nil
        else if number collect (shiftf number nil) into row
        finally (return (if number (nconc row (list number)) row))))

(defun text-rows (text)
  "Returns all the rows on all the lines of TEXT."
  (loop for line in (split-text text #\Newline)
        append (loop for part in (line-parts line) append (rest part))))
