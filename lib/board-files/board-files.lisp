;;;; Files of boards as people write them. docs/commands.md gives the rules.
;;;;
;;;; Lines become entries (READ-ENTRIES), entries that are the rows of one grid are joined
;;;; (NEXT-BOARD), and boards meet their goals (MAP-BOARDS-WITH-GOALS). Each stage looks only a
;;;; little way ahead, so that a file of any length takes the same memory.

(define-public "TILELISP" parse-board read-boards)

(defstruct (entry (:constructor make-entry (line label rows &optional fault)) (:copier nil))
  "What starts at a LINE: at first its ROWS of cells, and in the end its BOARD or its FAULT."
  line rows board fault
  label                                 ; NIL, :GOAL, :OTHER, :COLUMNS of a table, or :GAP
  size                                  ; from the line before, as (number) or (rows columns)
  goal)                                 ; another entry, whose board may be a layout's name

(defstruct (board-reader (:conc-name reader-) (:copier nil)
                         (:constructor make-board-reader (stream name &optional pairs)))
  "The state of reading STREAM, which is the file NAME. With PAIRS, a line may have two boards."
  stream name pairs header
  (line 0) peeked                       ; the next line, once it has been looked at; T at the end
  (ahead '())                           ; the entries made and not yet taken
  label                                 ; one that is still waiting for its board
  trailing-numbers)                     ; whether a line has had a number after its board

(defun line-place (name line)
  "Returns the place of LINE in the file NAME. A board on the command line has no NAME."
  (if name (format nil "~a:~d" name line) "tilelisp"))

;;; Lines

(defun peek-line (reader)
  "Returns the next line of READER, or NIL at the end."
  (let ((line (or (reader-peeked reader)
                  (setf (reader-peeked reader) (or (read-loose-line (reader-stream reader)) t)))))
    (and (stringp line) line)))

(defun take-line (reader)
  "Returns the next line of READER and moves past it, or returns NIL at the end."
  (when (peek-line reader)
    (incf (reader-line reader))
    (shiftf (reader-peeked reader) nil)))

(defun input-ready-p (reader)
  "True if looking further ahead would not mean waiting, as for someone who is typing."
  (let ((stream (reader-stream reader)))
    (or (notevery #'gap-p (reader-ahead reader)) (reader-peeked reader) (listen stream)
        (let ((next (read-char-no-hang stream nil t)))
          (when (characterp next) (unread-char next stream))
          next))))

;;; From lines to entries

(defun goal-entry (line rows text)
  "Returns the finished entry for the goal that ROWS are or TEXT names."
  (let ((entry (make-entry line :goal '())))
    (setf (values (entry-board entry) (entry-fault entry))
          (or (named-layout text) (rows-board (or rows `((,text))))))
    entry))

(defun part-entries (reader line text rows)
  "Returns the entries for ROWS with the label TEXT: one, unless they are whole boards."
  (let ((label (cond ((string= text "") (reader-label reader))
                     ((goal-label-p text) :goal)
                     (t :other))))
    (setf (reader-label reader) nil)
    (cond ((and (eq label :goal) (null rows) (named-layout text)) (list (goal-entry line '() text)))
          ((null rows) (setf (reader-label reader) label) '())
          ((and (rest rows) (nthcdr 7 (first rows)) (not (rows-board rows))
                (rows-board (list (first rows))))
           (mapcar (lambda (row) (make-entry line label (list row))) rows))
          (t (list (make-entry line label rows))))))

(defun list-goes-on-p (text next)
  "True if TEXT opens a flat list that goes on in the line NEXT: with a tile on each line, as JSON
is laid out, or after more tiles than a row can have, as Lisp prints a large board."
  (let ((start (position-if (lambda (character) (find character "()[]")) text :from-end t)))
    (and start next (find (char text start) "([") (not (find #\[ next))
         (let ((tiles (line-tokens (subseq text start) t)))
           (if tiles
               (nthcdr 16 tiles)
               (<= 1 (length (string-trim '(#\Space #\Tab #\, #\") next)) 3))))))

(defun text-entries (reader text line)
  "Returns the entries for the TEXT of a LINE."
  (when (and (> (count #\( (substitute #\( #\[ text)) (count #\) (substitute #\) #\] text)))
             (list-goes-on-p text (peek-line reader)))
    (loop for more = (take-line reader)
          do (setf text (format nil "~a ~@[~a~]" text more))
          until (or (null more) (find #\] more) (find #\) more))))
  (let ((entries (loop for (label . rows) in (line-parts text)
                       nconc (part-entries reader line label rows))))
    (when (and entries (eq (reader-label reader) :other)) ; a remark after a row labels nothing
      (setf (reader-label reader) nil))
    (flet ((note (message) (complain (line-place (reader-name reader) line) "note" message)))
      (cond ((or (eq (reader-label reader) :goal) (some #'goal-entry-p entries)))
            ((and (find #\o text :test #'char-equal) (search "goal" text :test #'char-equal))
             (note "no goal is read from this line: to give one, write goal: and a board"))
            ((and (null entries) (> (count-if #'ascii-digit-p text) 5)
                  (notany (lambda (mark) (find mark text)) "-/#;%")) ; a date or a comment
             (note "no board was found in this line, so it is skipped"))))
    (if (and (> (count-if-not #'goal-entry-p entries) 1) (notany #'goal-entry-p entries)
             (not (reader-pairs reader)))
        (list (make-entry line nil '() (format nil "~d boards on one line: give each its own, or ~
                                                    use --pairs" (length entries))))
        entries)))

(defun row-entries (reader text line)
  "Returns the entry for the row of a table that starts with TEXT, at LINE, unless it is empty."
  (let* ((header (reader-header reader))
         (fields (csv-fields text (header-delimiter header) (lambda () (take-line reader))))
         (goal (header-goal header))
         (goal-text (format nil "~{~@[~a~]~}" (mapcar (lambda (place) (nth place fields)) goal)))
         (rows (if (header-board header)
                   (column-rows (header-board header) fields)
                   (text-rows (format nil "~{\"~a\"~^,~}"
                                      (loop for field in fields and place from 0
                                            unless (member place goal)
                                              collect (remove #\# field))))))
         (entry (make-entry line (if (rest (header-board header)) :columns :other) rows)))
    (setf (entry-goal entry) (and (string/= goal-text "")
                                  (goal-entry line (column-rows goal fields) goal-text))
          (entry-fault entry)
          (cond ((null fields) "a quote that opens here is never closed")
                ((find "" (nthcdr (length (header-names header)) fields) :test #'string/=)
                 "this row has more cells than the header: quote a board that has commas")
                ((null rows) (format nil "no board in this row: ~a" (abridge text 60)))))
    (unless (and fields (or (every (lambda (field) (every (lambda (c) (find c "-:")) field)) fields)
                            (and (null (rest fields)) (null (line-tokens text t)))))
      (list entry))))

(defun read-entries (reader)
  "Reads a line, and returns its entries. A header has none, and a line with no rows has a gap."
  (let* ((text (take-line reader))
         (line (reader-line reader))
         (row (and (not (reader-header reader)) (plain-row text)))
         (header (and (not row) (line-header text (lambda () (peek-line reader))))))
    (cond (row (part-entries reader line "" (list row)))
          ((and header (or (null (reader-header reader))
                           (equal (header-names header) (header-names (reader-header reader)))
                           (and (header-board header) (notany #'ascii-digit-p text))))
           (setf (reader-header reader) header)
           '())
          ((reader-header reader) (row-entries reader text line))
          ((text-entries reader text line))
          (t (list (make-entry line :gap '()))))))

(defun gap-p (entry)
  "True if ENTRY stands for lines with no rows."
  (and entry (eq (entry-label entry) :gap)))

(defun goal-entry-p (entry)
  "True if ENTRY is labelled as a goal."
  (eq (entry-label entry) :goal))

(defun peek-entry (reader &optional (index 0))
  "Returns the entry INDEX places ahead, or NIL. Several gaps count as one."
  (loop until (or (nth index (reader-ahead reader)) (not (peek-line reader)))
        do (let ((entries (read-entries reader)) (ahead (reader-ahead reader)))
             (unless (and (gap-p (first entries)) (gap-p (first (last ahead))))
               (setf (reader-ahead reader) (nconc ahead entries)))))
  (nth index (reader-ahead reader)))

(defun take-entry (reader)
  "Returns the next entry that is no gap, and moves past it; or returns NIL at the end."
  (loop while (peek-entry reader)
        thereis (let ((entry (pop (reader-ahead reader)))) (and (not (gap-p entry)) entry))))

(defun peek-row (reader &optional (index 0))
  "Returns the first row of the entry INDEX places ahead, unless a label sets it apart."
  (let ((entry (peek-entry reader index)))
    (and entry (not (entry-label entry)) (first (entry-rows entry)))))

;;; Grids

(defun new-row-p (row rows)
  "True if ROW is as long as the first of ROWS, and has none of their cells."
  (and (= (length row) (length (first rows)))
       (loop for old in rows never (loop for cell in row thereis (member cell old :test #'equal)))))

(defun faulty-row-p (row rows)
  "True if ROW, which does not fit, still belongs to the grid of ROWS just above it: they are short,
the grid is not yet square, and a tile is too large for it to be finished."
  (let ((width (length (first rows))) (cells (board-elements rows)))
    (and row (<= (max width (length row)) 6) (< (length rows) (max width 3))
         (some (lambda (cell) (and (integerp cell) (>= cell (length cells)))) (append row cells)))))

(defun grid-goes-on-p (reader rows)
  "True if the next entry has more of the grid of ROWS. After a gap, a finished board goes on only
in rows that have no blank of their own."
  (let ((width (length (first rows))))
    (cond ((or (< width 2) (> (length rows) 16) (and (> width 8) (not (input-ready-p reader)))) nil)
          ((not (gap-p (peek-entry reader)))
           (or (new-row-p (peek-row reader) rows) (faulty-row-p (peek-row reader) rows)))
          ((and (= width (length rows)) (rows-board rows)
                (not (rest (reader-ahead reader))) (not (listen (reader-stream reader))))
           nil)
          (t (and (new-row-p (peek-row reader 1) rows)
                  (not (and (rows-board rows)
                            (loop for index from 1 to 16
                                  while (peek-row reader index)
                                  thereis (member 0 (peek-row reader index))))))))))

;;; Ids and sizes

(defun numbered-board-in (reader row)
  "Returns the board that follows the id in ROW, or NIL and a fault if the last cell may be the
one too many."
  (flet ((trailing-p (row) (and (rows-board (list (butlast row)))
                                (not (rows-board (list (rest row)))))))
    (cond ((trailing-p row)
           (setf (reader-trailing-numbers reader) t)
           (values nil (format nil "~a follows the board: an id goes before it, and other columns ~
                                    need a header" (first (last row)))))
          ((and (rows-board (list (butlast row)))
                (or (reader-trailing-numbers reader)
                    (and (input-ready-p reader) (trailing-p (peek-row reader)))))
           (values nil "either the first or the last number is not a tile: remove it"))
          (t (rows-board (list (rest row)))))))

(defun entry-as-size (reader entry)
  "Returns (number) or (rows columns) if ENTRY, which has just been taken, is a size line."
  (destructuring-bind (&optional first second third &rest more) (first (entry-rows entry))
    (cond ((or more (rest (entry-rows entry)) (reader-header reader) (not (integerp first))) nil)
          ((null second) (list first))
          ((or (eq second :by) (and (find second "xX×") (eql first third))) (list first third))
          ((and (null third) (typep second '(integer 2)) (> first 1)
                (or (= first second)
                    (/= 2 (length (peek-row reader (if (gap-p (peek-entry reader)) 1 0))))))
           (list first second)))))

(defun size-fault (board size)
  "Returns a sentence if SIZE is neither the shape of BOARD nor the number of its cells or tiles."
  (let* ((shape (board-shape board))
         (cells (apply #'* shape)))
    (unless (or (member size (list shape (reverse shape) (list cells) (list (1- cells)))
                        :test #'equal)
                (and (apply #'= shape) (equal size (rest shape))))
      (format nil "the size is given as ~{~d~^x~}, but the board is ~{~d~^x~}" size shape))))

;;; Boards

(defun finish-entry (reader entry)
  "Gives ENTRY, which has just been taken, its board or its fault."
  (let ((rows (entry-rows entry)) (size (entry-size entry)))
    (loop while (and (not (reader-header reader)) (grid-goes-on-p reader rows))
          do (setf rows (append rows (entry-rows (take-entry reader)))))
    (let ((length (if (rest rows) 0 (length (first rows)))))
      (setf (values (entry-board entry) (entry-fault entry))
            (cond ((and (rest size) (= length (apply #'* size)))
                   (rows-board (split-into (second size) (first rows))))
                  ((and (> length 4) (= (1- length) (expt (isqrt length) 2))
                        (not (eq (entry-label entry) :columns)))
                   (numbered-board-in reader (first rows)))
                  (t (rows-board rows)))))
    (when (and size (entry-board entry))
      (setf (entry-fault entry) (size-fault (entry-board entry) size)))))

(defun next-board (reader)
  "Returns the finished entry for the next board or goal, or NIL at the end."
  (let* ((entry (take-entry reader))
         (size (and entry (entry-as-size reader entry)))
         (next (if size (take-entry reader) entry)))
    (when (and size next)
      (setf (entry-size next) size
            (entry-label next) (or (entry-label next) (entry-label entry))))
    (when (and next (entry-rows next) (not (entry-fault next)))
      (finish-entry reader next))
    (or next (and size (make-entry (entry-line entry) nil '() "a size with no board after it")))))

(defun map-boards-with-goals (function reader)
  "Calls FUNCTION with the entry of each board of READER, which has its goal if the file gives one.
If a goal comes first, each is for the boards after it; and otherwise for those before. Those wait
for it until there are 10,000, or the next line is slow to come."
  (let ((waiting '()) (count 0) (goal nil) (leads nil) (answered nil))
    (flet ((release ()
             (dolist (entry (nreverse (shiftf waiting '())))
               (setf (entry-goal entry) (or (entry-goal entry) goal))
               (funcall function entry))
             (setf count 0)))
      (loop for entry = (next-board reader)
            while entry
            do (cond ((not (goal-entry-p entry))
                      (push entry waiting)
                      (when (or leads (> (incf count) 10000) (not (input-ready-p reader)))
                        (setf answered (not leads))
                        (release)))
                     (t (when (shiftf answered nil)
                          (funcall function
                                   (make-entry (entry-line entry) nil '()
                                               "this goal comes too late: put it first")))
                        (setf leads (or leads (not (or goal waiting))) goal entry)
                        (release))))
      (release))))

;;; In Lisp

(defun stream-boards (stream name)
  "Returns the boards in STREAM. A bad one signals a BOARD-ERROR, which gives its line in NAME."
  (loop with reader = (make-board-reader stream name)
        for entry = (next-board reader)
        while entry
        when (entry-fault entry)
          do (signal-board-error "~@[~{~a:~d: ~}~]~a"
                                 (and name (list name (entry-line entry))) (entry-fault entry))
        unless (goal-entry-p entry)
          collect (entry-board entry)))

(defun parse-board (string)
  "Returns the board written in STRING, in any of the forms that `tilelisp solve' reads. A square
board is a flat list and any other a list of rows. The blank is 0, b or x as written, or else _.
Example:
(parse-board \"[1 2 3; 4 5 b]\") ;=> ((1 2 3) (4 5 b))"
  (require-argument "the text" string 'string "a string")
  (let ((boards (stream-boards (make-string-input-stream string) nil)))
    (unless (= (length boards) 1)
      (signal-board-error "~s has ~[no board~:;~:*~d boards, not one~]"
                          (abridge string 60) (length boards)))
    (first boards)))

(defun read-boards (path)
  "Returns a list of the boards in the file PATH, each as PARSE-BOARD would give it, without any
that is labelled as a goal. PATH may also be a stream. A bad board signals a BOARD-ERROR.
Example:
(with-input-from-string (in \"724506831\") (read-boards in)) ;=> ((7 2 4 5 0 6 8 3 1))"
  (typecase path
    (stream (stream-boards path "input"))
    ((or string pathname) (with-open-file (stream path) (stream-boards stream path)))
    (t (bad-argument "the path" path "the name of a file"))))
