;;;; Files of boards as people write them: a board to a line, or grids, with or without their size.
;;;;
;;;; The reader looks only a few lines ahead, so a file of any length takes the same memory.

(define-public "TILELISP" parse-board read-boards)

(defstruct (board-line (:constructor make-board-line (number kind content)) (:copier nil))
  "A line's number, and its KIND and CONTENT as CLASSIFY-LINE gives them."
  number kind content)

(defstruct (board-reader (:constructor make-board-reader (stream name assumes-goal)) (:copier nil))
  "The state of reading boards from STREAM, which is the file NAME."
  stream name
  assumes-goal                          ; whether a line that mentions a goal deserves a note
  (line-count 0)
  (ahead '())                           ; the lines read and not yet taken
  ended
  table-width                           ; of the last header with a column for boards
  tile-columns column-count             ; from the last header that numbered its columns
  trailing-numbers)                     ; whether a line has had a number after its board

;;; Lines

(defun line-place (name line)
  "Returns the place of LINE in the file NAME. A board on the command line has no NAME."
  (if name (format nil "~a:~d" name line) "tilelisp"))

(defun note-doubts (reader line text)
  "Says so if LINE, which was read from TEXT, may hold a board or a goal that is being passed over."
  (flet ((note (message)
           (complain (line-place (board-reader-name reader) (board-line-number line))
                     "note" message)))
    (when (and (eq (board-line-kind line) :title) (>= (count-if #'ascii-digit-p text) 6)
               (not (tile-columns (board-line-content line)))
               (notany (lambda (mark) (find mark text)) "-/")) ; those of a date
      (note "no board was found in this line, so it is skipped as a title"))
    (when (and (board-reader-assumes-goal reader) (search "goal" text :test #'char-equal))
      (setf (board-reader-assumes-goal reader) nil)
      (note "a goal in a file is not read; the answers are for --goal blank-first"))))

(defun column-names (text)
  "Returns the parts of TEXT between its tabs, or else its semicolons, or else its commas."
  (mapcar (lambda (name) (string-trim " \"" name))
          (split-text text (or (find #\Tab text) (find #\; text) #\,))))

(defun board-header-p (text words)
  "Returns true if TEXT, a title with WORDS, heads a table that has columns for boards."
  (or (tile-columns words)
      (intersection (column-names text) '("board" "state" "puzzle" "start" "tiles")
                    :test #'string-equal)))

(defun index-header-p (text)
  "Returns true if TEXT is ,0,1,2 and so on, which pandas writes above an index and a board."
  (let ((names (column-names text)))
    (and (string= (first names) "") (square-size-p (length (rest names)))
         (loop for name in (rest names) and number from 0
               always (eql (parse-decimal name) number)))))

(defun boardless-row-p (text kind content width)
  "Returns true if TEXT, which CLASSIFY-LINE takes for KIND and CONTENT, is a row of a table of
WIDTH columns, with words or nothing where its board should be."
  (and (or (eq kind :title) (and (eq kind :cells) (< (length content) 4)))
       (let ((names (column-names text)))
         (and (<= 2 width (length names))
              (or (eq kind :title) (member "" names :test #'string=))))))

(defun classify-in-context (reader text)
  "Returns what CLASSIFY-LINE does for TEXT. But a row of a table is never taken for a title or a
size, as the answers would no longer line up with the rows."
  (multiple-value-bind (kind content) (classify-line text)
    (let ((width (board-reader-table-width reader)))
      (cond ((and (zerop (board-reader-line-count reader)) (index-header-p text)) :title)
            ((and (eq kind :title) (board-header-p text content))
             (setf (board-reader-table-width reader) (length (column-names text)))
             (values kind content))
            ((and width (boardless-row-p text kind content width))
             (values :fault (format nil "no board in this row of the table: ~a" (abridge text 60))))
            (t (values kind content))))))

(defun fetch-line (reader)
  "Reads one more line ahead. Returns NIL at the end."
  (let ((text (and (not (board-reader-ended reader))
                   (read-loose-line (board-reader-stream reader)))))
    (if text
        (multiple-value-bind (kind content) (classify-in-context reader text)
          (let ((line (make-board-line (incf (board-reader-line-count reader)) kind content))
                (ahead (board-reader-ahead reader)))
            (unless (and (eq kind :cells) (integerp (first content)))
              (note-doubts reader line text))
            (or (and (eq kind :gap) ahead (eq (board-line-kind (first (last ahead))) :gap))
                (setf (board-reader-ahead reader) (nconc ahead (list line))))))
        (not (setf (board-reader-ended reader) t)))))

(defun peek-line (reader &optional (index 0))
  "Returns the line INDEX places ahead, or NIL. A run of empty lines counts as one."
  (loop (let ((line (nth index (board-reader-ahead reader))))
          (when (or line (not (fetch-line reader)))
            (return line)))))

(defun take-line (reader)
  "Returns the next line and moves past it."
  (when (or (board-reader-ahead reader) (fetch-line reader))
    (pop (board-reader-ahead reader))))

(defun peek-cells (reader &optional (index 0))
  "Returns the cells of the line INDEX places ahead, or NIL if it is of another kind."
  (let ((line (peek-line reader index)))
    (and line (eq (board-line-kind line) :cells) (board-line-content line))))

(defun gap-ahead-p (reader)
  "Returns true if the next line is empty."
  (let ((line (peek-line reader)))
    (and line (eq (board-line-kind line) :gap))))

(defun line-ready-p (reader)
  "Returns true if looking at the next line would not mean waiting for it."
  (or (board-reader-ahead reader) (listen (board-reader-stream reader))))

;;; Grids

(defconstant +widest-lenient-row+ 6
  "A longer line is more likely a board than a row, so it joins a grid only if it fits perfectly.")

(defun new-row-p (row width cells)
  "Returns true if ROW has WIDTH cells and none of them is among CELLS."
  (and (= (length row) width)
       (loop for cell in row never (member cell cells))))

(defun faulty-row-p (row width cells)
  "Returns true if ROW, which does not fit, still belongs to the grid of CELLS just above it."
  (let ((size (length cells)))
    (and row
         (<= (max width (length row)) +widest-lenient-row+)
         (not (and (cells-below-p size cells) (cells-below-p size row)))
         (not (and (> width 2) (>= size (* width width)))))))

(defun blank-in-paragraph-p (reader)
  "Returns true if the rows after the empty line ahead have a blank."
  (loop for index from 1 to 16
        for row = (peek-cells reader index)
        while row
          thereis (find 0 row :key #'cell-number)))

(defun grid-goes-on-p (reader width cells)
  "Returns true if the next line belongs to the grid of CELLS, passing an empty line if it does."
  (cond ((> (length cells) 256) nil)
        ((not (gap-ahead-p reader))
         (let ((row (peek-cells reader)))
           (or (new-row-p row width cells) (faulty-row-p row width cells))))
        ((= (length cells) (* width width)) nil)
        ((and (new-row-p (peek-cells reader 1) width cells)
              (not (and (all-tiles-once-p cells) (blank-in-paragraph-p reader))))
         (take-line reader))))

(defun stands-alone-p (reader cells)
  "Returns true if CELLS, enough for a whole board, are not the first row of a wide grid. It does
not wait for the next line, since someone who types a board expects an answer first."
  (or (not (line-ready-p reader))
      (member (second (peek-cells reader)) cells))) ; the first may be an id

(defun take-grid (reader first-row)
  "Returns FIRST-ROW and the rows that follow it in one grid."
  (let ((width (length first-row)) (cells first-row) (rows (list first-row)))
    (unless (and (>= width 9) (stands-alone-p reader first-row))
      (loop while (grid-goes-on-p reader width cells)
            do (push (board-line-content (take-line reader)) rows)
               (setf cells (append (first rows) cells))))
    (nreverse rows)))

;;; A board on one line

(defun numbered-column (name place)
  "Returns (prefix number PLACE) for a column's NAME such as c1 or tile7, and otherwise NIL."
  (let ((start (and (stringp name) (position-if #'ascii-digit-p name))))
    (and start (plusp start) (every #'ascii-digit-p (subseq name start))
         (list (subseq name 0 start) (parse-integer name :start start) place))))

(defun tile-columns (header)
  "Returns the places in HEADER of a series such as c1 to c9, in the order of its numbers; or NIL."
  (let ((columns (loop for name in header and place from 0
                       when (numbered-column name place) collect it)))
    (loop for (prefix) in columns
          for series = (remove prefix columns :key #'first :test-not #'string-equal)
          when (>= (length series) 8)
            return (mapcar #'third (sort (copy-list series) #'< :key #'second)))))

(defun cells-under-header (cells places)
  "Returns the CELLS at PLACES, or NIL and a fault."
  (if (< (reduce #'max places) (length cells))
      (mapcar (lambda (place) (nth place cells)) places)
      (values nil "a cell is empty: the row is shorter than its header")))

(defun trailing-number-p (cells)
  "Returns true if CELLS are a board and one more number, which cannot be an id before a board."
  (and (not (flat-board-p (rest cells))) (flat-board-p (butlast cells))))

(defun drop-id (reader cells)
  "Returns CELLS without their first, an id; or NIL and a fault if the last may be the odd one."
  (cond ((typep (first cells) '(integer 256)) (rest cells)) ; the quick way, for a long file
        ((trailing-number-p cells)
         (setf (board-reader-trailing-numbers reader) t)
         (values nil (format nil "~a follows the board: an id goes before it, and other columns ~
                                  need the board in a cell of its own" (first (last cells)))))
        ((and (eql (first cells) (first (last cells)))
              (or (board-reader-trailing-numbers reader)
                  (and (line-ready-p reader) (trailing-number-p (peek-cells reader)))))
         (values nil (format nil "either the first or the last ~a is not a tile: remove it"
                             (first cells))))
        (t (rest cells))))

(defun one-line-board (reader cells)
  "Returns the board that CELLS make alone, or NIL and a fault."
  (let ((places (board-reader-tile-columns reader)))
    (if (and places (<= (length cells) (board-reader-column-count reader)))
        (cells-under-header cells places)
        (let ((cells (if (has-word-p cells) (strip-labels cells) cells)))
          (if (and (square-size-p (1- (length cells))) (not (has-word-p (rest cells))))
              (drop-id reader cells)
              cells)))))

;;; Size lines

(defun line-size (reader cells)
  "Returns (size) or (rows columns) if CELLS, the line just taken, give the next board's size."
  (let ((first (first cells)) (second (second cells)) (third (third cells)))
    (cond ((or (cdddr cells) (not (typep first '(integer 1)))) nil)
          ((null second) cells)
          ((and third (symbolp second) (string= second "X") (eql first third)) (list first third))
          ((or third (not (typep second '(integer 2))) (= first 1)) nil)
          ((or (= first second)
               (/= 2 (length (peek-cells reader (if (gap-ahead-p reader) 1 0)))))
           cells))))

(defun board-of-size (board size)
  "Returns BOARD in the shape that SIZE gives, or NIL and a fault if it does not have that size."
  (let* ((count (length (board-elements board)))
         (flat (atom (first board)))
         (shape (if flat
                    (list (isqrt count) (isqrt count))
                    (list (length board) (length (first board))))))
    (cond ((and flat (rest size) (= count (apply #'* size)))
           (rows-as-board (split-into (second size) board)))
          ((or (and flat (not (square-size-p count))) ; a fault that others name better
               (member size (list shape (reverse shape) (list count) (list (1- count)))
                       :test #'equal)
               (and flat (equal size (rest shape))))
           board)
          (t (values nil (format nil "the size is given as ~{~d~^x~}, but the board is ~{~d~^x~}"
                                 size shape))))))

;;; Boards

(defun take-board (reader line)
  "Returns the board that starts at LINE, which has just been taken; or NIL and a fault."
  (let ((content (board-line-content line)))
    (ecase (board-line-kind line)
      (:board content)
      (:fault (values nil content))
      (:cells (let ((rows (take-grid reader content)))
                (if (rest rows) (rows-as-board rows) (one-line-board reader content)))))))

(defun take-content-line (reader)
  "Returns the next line that is neither empty nor a title, or NIL."
  (loop (let ((line (take-line reader)))
          (case (and line (board-line-kind line))
            (:gap)
            (:title (let* ((header (board-line-content line))
                           (places (tile-columns header)))
                      (when places
                        (setf (board-reader-tile-columns reader) places
                              (board-reader-column-count reader) (length header)))))
            (t (return line))))))

(defun next-board (reader)
  "Returns the number of the line where the next board starts, or NIL at the end. Then come the
board, which may have the wrong tiles; or else NIL and a fault; and whether its size was given."
  (let* ((line (take-content-line reader))
         (size (and line (eq (board-line-kind line) :cells)
                    (line-size reader (board-line-content line))))
         (start (if size (take-content-line reader) line)))
    (cond ((null line) nil)
          ((null start) (values (board-line-number line) nil "a size with no board after it"))
          (t (multiple-value-bind (board fault) (take-board reader start)
               (when (and board size)
                 (setf (values board fault) (board-of-size board size)))
               (values (board-line-number start) board fault size))))))

(defun lacks-only-blank-p (board)
  "Returns true if a blank would complete the tiles of BOARD, and make it a square."
  (let ((cells (cons 0 (board-elements board))))
    (and (every #'integerp cells) (flat-board-p cells))))

(defun board-fault (board)
  "Returns a sentence on what is wrong with BOARD, or NIL."
  (let ((word (find-if #'stringp (board-elements board))))
    (if word
        (format nil "~s is not a tile: a tile is a whole number, and the blank is 0, b, _ or x"
                (abridge word 40))
        (handler-case (and (board-tiles board) nil)
          (board-error (condition)
            (format nil "~a~:[~;; write the blank as 0, not as an empty cell~]"
                    (error-text condition) (lacks-only-blank-p board)))))))

(defun stream-boards (stream name)
  "Returns the boards in STREAM. A bad one signals a BOARD-ERROR, which gives its line in NAME."
  (loop with reader = (make-board-reader stream name nil)
        for (line board fault) = (multiple-value-list (next-board reader))
        while line
        do (let ((fault (or fault (board-fault board))))
             (when fault
               (signal-board-error "~@[~{~a:~d: ~}~]~a" (and name (list name line)) fault)))
        collect board))

(defun parse-board (string)
  "Returns the board written in STRING, in any of the forms that `tilelisp solve' reads. A square
board is a flat list and any other a list of rows. A letter for the blank stays a symbol.
Example:
(parse-board \"[1 2 3; 4 5 b]\") ;=> ((1 2 3) (4 5 b))"
  (require-argument "the text" string 'string "a string")
  (let ((boards (stream-boards (make-string-input-stream string) nil)))
    (unless (= (length boards) 1)
      (signal-board-error "~s has ~[no board~:;~:*~d boards, not one~]"
                          (abridge string 60) (length boards)))
    (first boards)))

(defun read-boards (path)
  "Returns a list of the boards in the file PATH, each as PARSE-BOARD would give it. PATH may also
be a stream. A bad board signals a BOARD-ERROR that gives its line.
Example:
(with-input-from-string (in \"724506831\") (read-boards in)) ;=> ((7 2 4 5 0 6 8 3 1))"
  (typecase path
    (stream (stream-boards path "input"))
    ((or string pathname) (with-open-file (stream path) (stream-boards stream path)))
    (t (bad-argument "the path" path "the name of a file"))))
