;;;; From rows of cells to a board, or to a sentence that says why they make none.

(defun whole-row-p (row)
  "True if ROW is meant as a whole board: it has the cells of a 3x3 board, or lacks only one."
  (>= (length row) (1- +eight-puzzle-cells+)))

;;; Rule: Packed tiles

(defun digits-absent (word)
  "Returns how many of the digits of a 3x3 board are not in WORD."
  (count-if-not (lambda (digit) (find digit word)) "012345678"))

(defun packed-board-p (cell)
  "True if CELL is a 3x3 or a 4x4 board with a character for each tile. The 0 may be absent, since
the blank has other marks; and in a 3x3 board so may one more digit, which is then reported."
  (and (stringp cell)
       (cond ((= (length cell) +eight-puzzle-cells+) (<= (digits-absent cell) 2))
             ((= (length cell) +fifteen-puzzle-cells+) (<= (digits-absent cell) 1)))))

(defun miscounted-board-p (cell)
  "True if CELL is a packed 3x3 board that has lost or gained a character. A date or a serial number
of that length hardly ever has so many different digits."
  (and (stringp cell)
       (= (abs (- (length cell) +eight-puzzle-cells+)) 1)
       (<= (digits-absent cell) 1)))

(defun dashed-board-p (cell)
  "True if CELL is tiles with dashes between them. A date has too few dashes."
  (and (stringp cell)
       (>= (1+ (count #\- cell)) +fewest-cells+)
       (find-if #'ascii-digit-p cell)))

(defun board-word-p (cell)
  "True if CELL is one word that is meant as a whole board."
  (or (packed-board-p cell) (miscounted-board-p cell) (dashed-board-p cell)))

(defun packed-row-p (cell)
  "True if CELL could be a short row with a character for each tile: digits, but for the blank."
  (and (stringp cell)
       (not (whole-row-p cell))
       (>= (count-if #'ascii-digit-p cell) (max 2 (1- (length cell))))))

(defun packed-rows-p (cells alone)
  "True if CELLS are packed rows of one board, as in 724 506 831. A single one that is not ALONE on
its line may be a year, so it must have no digit too large for a 2x2 board."
  (and (every #'packed-row-p cells)
       (<= (length cells) (isqrt +fifteen-puzzle-cells+))
       (apply #'= (mapcar #'length cells))
       (or (rest cells)
           alone
           (notany (lambda (character) (char> character #\3)) (first cells)))))

(defun unpacked (word)
  "Returns the row that WORD stands for. A miscounted board stays whole, to be reported."
  (cond ((dashed-board-p word) (mapcar #'word-cell (split-text word #\-)))
        ((miscounted-board-p word) (list word))
        (t (map 'list #'character-cell word))))

(defun letter-value (cell)
  "Returns the number from 10 to 15 for a CELL that is a letter from A to F, and otherwise NIL."
  (and (characterp cell) (digit-char-p cell 16)))

(defun hexadecimal-p (cells)
  "True if CELLS are a 4x4 board with most of the letters A to F for its tiles from 10 up."
  (and (= (length cells) +fifteen-puzzle-cells+)
       (> (count-if #'letter-value cells) (/ (length "ABCDEF") 2))))

(defun cell-values (cells)
  "Returns the CELLS of a board with numbers for any hexadecimal letters, and for the tiles from 100
up, which are now known not to be packed rows."
  (loop with hexadecimal = (hexadecimal-p cells)
        for cell in cells
        collect (or (and hexadecimal (letter-value cell))
                    (and (stringp cell) (= (length cell) (length "100"))
                         (every #'ascii-digit-p cell) (parse-integer cell))
                    cell)))

;;; Rule: The blank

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
                             (find-if #'minusp others)))))))

;;; A board

(defun stray-cell-fault (cell)
  "Returns a sentence on CELL, which is neither a tile nor the only blank."
  (let ((text (abridge (princ-to-string cell) 40)))
    (cond ((string= text "") "a cell is empty: write the blank as 0")
          ((miscounted-board-p text)
           (format nil "~a is not the nine digits of a board~:[; a spreadsheet drops a leading 0 ~
                        unless the column is text~;~]" text (find #\0 text)))
          (t (format nil "~s is not a tile: a board has the tiles from 1 up, and one blank"
                     text)))))

(defun arranged-like (rows cells)
  "Returns the flat list CELLS, split as ROWS are unless those are one row or a square."
  (if (or (null (rest rows))
          (every (lambda (row) (= (length row) (length rows))) rows))
      cells
      (loop for row in rows
            collect (loop repeat (length row) collect (pop cells)))))

(defun rows-board (rows)
  "Returns the board that ROWS of cells make, flat if it is square; or else NIL and its fault."
  (multiple-value-bind (cells stray) (with-blank-read (cell-values (board-elements rows)))
    (if stray
        (values nil (stray-cell-fault stray))
        (let ((board (arranged-like rows cells)))
          (handler-case (progn (board-tiles board) board)
            (board-error (condition) (values nil (error-text condition))))))))

(defun row-board (row)
  "Returns what ROWS-BOARD does for the one ROW, or NIL if that is empty."
  (and row (rows-board (list row))))
