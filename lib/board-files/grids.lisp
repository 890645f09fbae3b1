;;;; From entries to boards: joining the rows of a grid, and setting aside sizes and ids.

;;; Rule: Grids

(defun new-row-p (row rows)
  "True if ROW is as long as the first of ROWS, and has none of their cells."
  (and (= (length row) (length (first rows)))
       (loop for old in rows
             never (loop for cell in row thereis (member cell old :test #'equal)))))

(defun mistyped-row-p (row rows)
  "True if ROW, which does not fit, still belongs to the grid of ROWS just above it: the rows are
short, the grid is not yet square, and a tile is too large for it to be finished."
  (and row
       (not (whole-row-p row))
       (not (whole-row-p (first rows)))
       (< (length rows) (max (length row) (length (first rows))))
       (let ((cells (board-elements rows)))
         (some (lambda (cell) (and (integerp cell) (>= cell (length cells))))
               (append row cells)))))

(defun blank-ahead-p (reader)
  "True if there is a 0 in the rows that follow the gap at which READER stands."
  (loop for index from 1 to +longest-side+
        while (peek-row reader index)
        thereis (member 0 (peek-row reader index))))

(defun goes-on-after-gap-p (reader rows)
  "True if the grid of ROWS goes on after the gap at which READER stands. If it is a board already,
it goes on only in rows that have no blank of their own, and a square one does not wait for them."
  (let ((finished (rows-board rows)))
    (and (not (and finished (= (length rows) (length (first rows))) (not (input-ready-p reader))))
         (new-row-p (peek-row reader 1) rows)
         (not (and finished (blank-ahead-p reader))))))

(defun grid-goes-on-p (reader rows)
  "True if the next entry has more of the grid of ROWS."
  (let ((width (length (first rows))))
    (cond ((or (= width 1) (> (length rows) +longest-side+)) nil)
          ((and (>= width +eight-puzzle-cells+) (not (input-ready-p reader))) nil)
          ((gap-p (peek-entry reader)) (goes-on-after-gap-p reader rows))
          (t (let ((row (peek-row reader)))
               (or (new-row-p row rows) (mistyped-row-p row rows)))))))

(defun take-grid (reader rows)
  "Returns ROWS, and after them those that READER has of the same grid."
  (loop while (grid-goes-on-p reader rows)
        do (setf rows (append rows (entry-rows (take-entry reader)))))
  rows)

;;; Rule: Sizes

(defun size-word-row (cell)
  "Returns the row (rows :by columns) if CELL is a word such as 3x4, and otherwise NIL."
  (let ((sides (and (stringp cell) (mapcar #'word-cell (split-text (string-downcase cell) #\x)))))
    (and (= (length sides) 2)
         (every #'side-p sides)
         (list (first sides) :by (second sides)))))

(defun row-size (row reader)
  "Returns (number) or (rows columns) if ROW, which READER has just taken, is a size."
  (and (integerp (first row))
       (case (length row)
         (1 row)
         ;; 2 3 is the top of a grid if the next row is as short, but 3 3 cannot be.
         (2 (and (every #'side-p row)
                 (or (apply #'= row)
                     (/= 2 (length (peek-row reader (if (gap-p (peek-entry reader)) 1 0)))))
                 row))
         ;; 2 x 3 could be a row with the blank in the middle, but 3 x 3 cannot.
         (3 (destructuring-bind (rows by columns) row
              (and (or (eq by :by) (and (find by "xX×") (eql rows columns)))
                   (list rows columns)))))))

(defun entry-as-size (entry reader)
  "Returns the size that ENTRY gives, which READER has just taken; or NIL if it is no size."
  (and (null (rest (entry-rows entry)))
       (not (reader-header reader))
       (row-size (first (entry-rows entry)) reader)))

(defun fills-shape-p (rows shape)
  "True if ROWS are one row, with a cell for each of a board of SHAPE. That may be NIL."
  (and shape (null (rest rows)) (= (length (first rows)) (apply #'* shape))))

(defun size-fault (board size)
  "Returns a sentence if SIZE is neither the shape of BOARD nor the number of its cells or tiles."
  (let* ((shape (board-shape board))
         (cells (apply #'* shape)))
    (unless (or (member size (list shape (reverse shape) (list cells) (list (1- cells)))
                        :test #'equal)
                (and (apply #'= shape) (equal size (rest shape))))
      (format nil "the size is given as ~{~d~^x~}, but the board is ~{~d~^x~}" size shape))))

;;; Rule: Ids

(defun has-id-p (rows reader)
  "True if ROWS are one row, with one cell more than a square board. Under a size, they must not
have fewer than that asks for: a 2x3 board that lacks a tile is no 2x2 board with an id."
  (let ((cells (1- (length (first rows)))))
    (and (null (rest rows))
         (>= cells (if (reader-shape reader) (apply #'* (reader-shape reader)) +fewest-cells+))
         (= cells (expt (isqrt cells) 2)))))

(defun number-follows-p (row)
  "True if ROW is a board without its last cell, and not without its first."
  (and (row-board (butlast row)) (not (row-board (rest row)))))

(defun board-after-id (row reader)
  "Returns the board that follows the id in ROW, or NIL and a fault if the last cell may be the one
too many. A row that can be read both ways has an id, unless its neighbours show that it has not."
  (cond ((number-follows-p row)
         (setf (reader-trailing-numbers reader) t)
         (values nil (format nil "~a follows the board: an id goes before it, and other columns ~
                                  need a header" (first (last row)))))
        ((and (row-board (butlast row))
              (or (reader-trailing-numbers reader)
                  (and (input-ready-p reader) (number-follows-p (peek-row reader)))))
         (values nil "either the first or the last number is not a tile: remove it"))
        (t (row-board (rest row)))))

;;; Boards

(defun take-board (entry reader)
  "Returns the board that starts with ENTRY, which READER has just taken; or NIL and its fault."
  (let ((rows (entry-rows entry))
        (shape (reader-shape reader)))
    (if (fills-shape-p rows shape)
        (rows-board (split-into (second shape) (first rows)))
        (let ((rows (if (reader-header reader) rows (take-grid reader rows))))
          (if (and (has-id-p rows reader) (not (eq (entry-label entry) :columns)))
              (board-after-id (first rows) reader)
              (rows-board rows))))))

(defun finish-entry (entry reader)
  "Gives ENTRY, which READER has just taken, its board or its fault. Returns ENTRY."
  (when (and (entry-rows entry) (not (entry-fault entry)))
    (setf (values (entry-board entry) (entry-fault entry)) (take-board entry reader)))
  (when (and (entry-size entry) (consp (entry-board entry)))
    (setf (entry-fault entry) (size-fault (entry-board entry) (entry-size entry))))
  entry)

(defun board-after-size (size size-entry reader)
  "Returns the finished entry for the board that follows SIZE-ENTRY, which gives SIZE."
  (setf (reader-shape reader) (and (rest size) size))
  (let ((entry (take-entry reader)))
    (cond (entry (setf (entry-size entry) size
                       (entry-label entry) (or (entry-label entry) (entry-label size-entry)))
                 (finish-entry entry reader))
          (t (faulty-entry (entry-line size-entry) "a size with no board after it")))))

(defun next-board (reader)
  "Returns the finished entry for the next board or goal, or NIL at the end."
  (let* ((entry (take-entry reader))
         (size (and entry (entry-as-size entry reader))))
    (cond (size (board-after-size size entry reader))
          (entry (finish-entry entry reader)))))
