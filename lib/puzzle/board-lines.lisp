;;;; One line of a file of boards: its cells, and what they could be.
;;;;
;;;; A cell is an integer, a symbol for a blank written as a letter, or a string for anything else.
;;;; Separators are ranked, so that "1 2 3; 4 5 0" falls into rows and 7,"1 0 2 3" into fields.

;;; Cells

(defun separator-rank (character)
  "Returns how strongly CHARACTER separates cells, from 0 for a space; NIL if it is no separator."
  (case character
    ((#\Space #\' #\` #\│) 0)
    (#\, 1)
    (#\Tab 2)
    ((#\; #\/ #\| #\: #\=) 3)
    ((#\( #\) #\[ #\] #\{ #\}) 4)
    (#\" 5)
    (t (and (or (white-character-p character) (find character "‘’“”")) 0))))

(defconstant +bracket-rank+ 4)

(defun semicolon-comment-p (line place)
  "Returns true if the semicolon at PLACE in LINE starts a comment rather than ends a cell."
  (let* ((before (position #\Space line :end place :from-end t :test #'char/=))
         (after (or (position #\; line :start place :test #'char/=) (length line)))
         (next (find #\Space line :start after :test #'char/=)))
    (and (< (count #\; line :start after) 2)
         (or (null before)
             (and (char= (char line before) #\)) (not (eql next #\()))
             (and (< (1+ before) place) next (alpha-char-p next) (not (find next "bBxX")))))))

(defun comment-at-p (line place)
  "Returns true if a comment starts at PLACE in LINE."
  (case (char line place)
    (#\# (notany (lambda (start) (text-at-p start line (1+ place)))
                 ;; Lisp's arrays, and a spreadsheet's errors, which stand where a tile should.
                 '("(" "2A" "2a" "N/A" "DIV/0" "VALUE!" "REF!" "NAME?" "NUM!" "NULL!")))
    (#\% t)
    (#\/ (text-at-p "//" line place))
    (#\; (semicolon-comment-p line place))))

(defun ascii-digit-p (character)
  "Returns the value of CHARACTER if it is from 0 to 9. DIGIT-CHAR-P takes other scripts too."
  (position character "0123456789"))

(defun blank-letter (character)
  "Returns the symbol for CHARACTER if it can stand for the blank."
  (and (find character "bBxX_") (values (intern (string (char-upcase character))))))

(defun word-cell (word)
  "Returns the cell for WORD. Digits such as 102 stay a string, since they may be several tiles."
  (let ((number (and (or (< (length word) 3) (notevery #'ascii-digit-p word))
                     (parse-decimal word))))
    (cond ((and number (< -1 number 256) (= number (floor number))) (values (floor number)))
          ((and (= (length word) 1) (blank-letter (char word 0))))
          ((and (> (length word) 9) (text-at-p ".0" word (- (length word) 2))) ; stored as a float
           (subseq word 0 (- (length word) 2)))
          (t word))))

(defun word-end (line start)
  "Returns where the word at START in LINE ends. A slash does not end one such as n/a."
  (loop for place from (1+ start)
        for character = (character-at line place)
        until (case character
                ((nil #\#) t)
                (#\/ (find (char line (1- place)) "0123456789bBxX_"))
                (t (separator-rank character)))
        finally (return place)))

(defun left-open-p (line place)
  "Returns true if a bracket opens at PLACE in LINE, and the line ends before it is closed."
  (loop for character across (subseq line place)
        sum (case character ((#\( #\[ #\{) 1) ((#\) #\] #\}) -1) (t 0)) into depth
        always (plusp depth)))

(defun line-tokens (line)
  "Returns a (rank . cell) for each cell of LINE, with the rank of the separator before it."
  (let ((tokens '()) (rank 0) (place 0))
    (loop until (or (= place (length line)) (comment-at-p line place))
          do (let ((separator (separator-rank (char line place))))
               ;; Before a list that goes on in the next line stands its label: A = [1 0 2
               (when (and tokens (eql separator +bracket-rank+) (not (nthcdr 8 tokens))
                          (left-open-p line place) (not (nthcdr 8 (token-cells tokens))))
                 (setf tokens '()))
               (if separator
                   (setf rank (max rank separator) place (1+ place))
                   (let ((word (subseq line place (setf place (word-end line place)))))
                     (dolist (part (if (dashed-row-p word) (split-text word #\-) (list word)))
                       (push (cons (shiftf rank 0) (word-cell part)) tokens))))))
    (nreverse tokens)))

(defun dashed-row-p (word)
  "Returns true if WORD is like 1-0-2, and not like a date or a negative number."
  (and (find #\- word)
       (every (lambda (part) (and (<= 1 (length part) 2) (tile-cell-p (word-cell part))))
              (split-text word #\-))))

;;; Lists of cells

(defun tile-cell-p (cell)
  "Returns true if CELL is a number or a blank."
  (not (stringp cell)))

(defun has-word-p (cells)
  "Returns true if one of CELLS is neither a number nor a blank."
  (loop for cell in cells thereis (and (not (integerp cell)) (stringp cell))))

(defun cell-number (cell)
  "Returns the tile that CELL stands for, 0 for a blank, or NIL for a word."
  (cond ((integerp cell) cell) ((symbolp cell) 0)))

(defun cells-below-p (limit cells)
  "Returns true if none of CELLS is a tile of LIMIT or more."
  (loop for cell in cells never (and (integerp cell) (>= cell limit))))

(defun all-tiles-once-p (cells)
  "Returns true if CELLS are the blank and the tiles from 1 up, once each."
  (let* ((size (length cells))
         (seen (make-list size)))
    (dolist (cell cells t)
      (let* ((tile (if (integerp cell) cell (cell-number cell)))
             (mark (and tile (nthcdr tile seen))))
        (if (and mark (not (car mark)))
            (setf (car mark) t)
            (return nil))))))

(defun square-size-p (size)
  "Returns true if SIZE cells make a square board."
  (member size '(9 16 4 25 36 49 64 81 100 121 144 169 196 225 256)))

(defun flat-board-p (cells)
  "Returns true if CELLS are a square board."
  (and (square-size-p (length cells)) (all-tiles-once-p cells)))

(defun packed-cells (cell)
  "Returns the cells of a string with one character for each, such as 7245x6831; else NIL."
  (and (stringp cell)
       (loop for character across cell
             for tile = (ascii-digit-p character)
             collect (or tile (blank-letter character) (return nil)))))

(defun unpack-cell (cell)
  "Returns what CELL stands for among others: a whole 8-puzzle, a tile from 100 up, or itself."
  (let ((packed (packed-cells cell)))
    (cond ((= (length packed) 9) packed)
          ((and (= (length packed) 3) (every #'integerp packed)) (list (parse-integer cell)))
          (t (list cell)))))

(defun token-cells (tokens)
  "Returns the cells of TOKENS, with any string of digits taken apart."
  (let ((cells (mapcar #'cdr tokens)))
    (or (and (null (rest cells)) (packed-cells (first cells)))
        (mapcan #'unpack-cell cells))))

;;; Lines

(defun strongest-rank (tokens)
  "Returns the highest rank of the separators between TOKENS."
  (reduce #'max (rest tokens) :key #'car :initial-value 0))

(defun token-fields (tokens)
  "Returns TOKENS as lists, split at their strongest separators."
  (let ((rank (strongest-rank tokens)) (fields '()))
    (dolist (token tokens (nreverse (mapcar #'reverse fields)))
      (if (and fields (< (car token) rank))
          (push token (first fields))
          (push (list token) fields)))))

(defun rectangle-p (rows)
  "Returns true if there are several ROWS, all of one length above 1."
  (and (rest rows) (rest (first rows))
       (every (lambda (row) (= (length row) (length (first rows)))) rows)))

(defun rows-as-board (rows)
  "Returns ROWS as a board, which is flat if it is square."
  (if (and (rectangle-p rows) (= (length rows) (length (first rows))))
      (reduce #'append rows :from-end t)
      rows))

(defun exact-board (tokens)
  "Returns the board that TOKENS make with nothing left over, or NIL."
  (let* ((rows (mapcar #'token-cells (token-fields tokens)))
         (cells (token-cells tokens)))
    (cond ((and (rectangle-p rows) (all-tiles-once-p (board-elements rows))) (rows-as-board rows))
          ((and (flat-board-p cells) (< (strongest-rank tokens) +bracket-rank+)) cells))))

(defun boards-among (tokens)
  "Returns the boards in TOKENS, which may have other fields, such as an id or a remark."
  (let ((board (exact-board tokens))
        (fields (token-fields tokens)))
    (cond (board (and (> (length (board-elements board)) 4) (list board)))
          ((null (rest fields)) '())
          ((mapcan #'boards-among fields))
          ;; A label before rows in brackets, as in: start = [[1, 0, 2], [3, 4, 5]]
          ((and (>= (strongest-rank tokens) +bracket-rank+)
                (or (null (rest (first fields))) (has-word-p (token-cells (first fields)))))
           (let ((board (exact-board (reduce #'append (rest fields)))))
             (and board (list board)))))))

(defun title-p (cells)
  "Returns true if CELLS are mainly words, as in a title or a header, and so not a faulty board."
  (let* ((words (count-if (lambda (cell) (or (stringp cell) (> (cell-number cell) 255))) cells))
         (tiles (- (length cells) words)))
    (cond ((and (= words 1) (zerop tiles) (stringp (first cells)))
           (let ((word (first cells)))
             (or (< (count-if #'ascii-digit-p word) 6) (notevery #'alphanumericp word))))
          (t (or (>= words tiles) (and (>= words 2) (< tiles 7)))))))

(defun garbled-board-p (cell)
  "Returns true if CELL is an 8-puzzle's nine digits but for one lost, added or mistyped."
  (and (stringp cell) (<= 8 (length cell) 10) (notany (lambda (mark) (find mark cell)) ".-")
       (>= (count-if (lambda (digit) (find digit cell)) "012345678") 8)
       (/= (length (packed-cells cell)) 9)))

(defun strip-labels (cells)
  "Returns CELLS without the words before and after them, if that leaves a board or one and an id."
  (let* ((start (position-if #'tile-cell-p cells))
         (middle (and start (subseq cells start (position-if #'stringp cells :start start)))))
    (if (and (>= (length middle) 9) (or (flat-board-p middle) (flat-board-p (rest middle))))
        middle
        cells)))

(defun classify-tokens (tokens)
  "Returns what TOKENS are: :board and the board, :fault and why, :cells and the cells, or :title
and, if it could be a header with one word to a column, those words."
  (let* ((boards (boards-among tokens))
         (rows (mapcar #'token-cells (token-fields tokens)))
         (cells (token-cells tokens))
         (tiles (strip-labels cells))
         (garbled (find-if #'garbled-board-p (mapcar #'cdr tokens))))
    (cond ((rest boards)
           (values :fault (format nil "~d boards on one line: give each its own, and a goal with ~
                                       --goal" (length boards))))
          ((and boards (not (equal (first boards) tiles))) (values :board (first boards)))
          ((and garbled (or (null (rest tokens)) (< (count-if #'tile-cell-p cells) 9)))
           (values :fault (format nil "~a is not the nine digits of a board~:[; a spreadsheet ~
                                       drops a leading 0 unless the column is text~;~]"
                                  garbled (find-if-not (lambda (c) (find c "123456789")) garbled))))
          ((title-p tiles) (values :title (and (notany #'rest rows) cells)))
          ((and (rest rows) (>= (strongest-rank tokens) 3) (every #'rest rows)
                (not (has-word-p cells)))
           (values :board (rows-as-board rows)))
          (t (values :cells cells)))))

(defun classify-line (line)
  "Returns what CLASSIFY-TOKENS does for LINE, or :gap if it has no letter or digit."
  (let ((cells (plain-cells line)))
    (if cells
        (values :cells cells)
        (let ((tokens (line-tokens line)))
          (cond ((notany (lambda (token) (or (tile-cell-p (cdr token))
                                             (some #'alphanumericp (cdr token))))
                         tokens)
                 :gap)
                ((> (length tokens) 1000) (values :fault "the line has too many cells for a board"))
                ((and (null (rest tokens)) (packed-cells (cdar tokens))
                      (not (garbled-board-p (cdar tokens))))
                 (values :cells (packed-cells (cdar tokens))))
                (t (classify-tokens tokens)))))))
