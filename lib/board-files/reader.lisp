;;;; The state of reading a file of boards: its lines, and the entries made from them.
;;;;
;;;; Each stage looks only a little way ahead. So a file of any length takes the same memory, and a
;;;; board that is typed in gets its answer before the next is asked for.

(defstruct (entry (:constructor make-entry (line label rows &optional fault)) (:copier nil))
  "What starts at a LINE: at first its ROWS of cells, and in the end its BOARD or its FAULT."
  line rows board fault
  label                                 ; NIL, :GOAL, :OTHER, :COLUMNS of a table, or :GAP
  size                                  ; from the line before, as (number) or (rows columns)
  goal)                                 ; another entry, whose board may be a layout's name

(defstruct (board-reader (:conc-name reader-) (:copier nil)
                         (:constructor make-board-reader (stream name &optional pairs)))
  "The state of reading STREAM, which is the file NAME. With PAIRS, a line may have two boards."
  stream name pairs
  (line 0)                              ; the number of the last line taken
  (peeked '())                          ; the lines that have been read but not taken
  ended                                 ; whether the stream has run out
  (ahead '())                           ; the entries that have been made but not taken
  label                                 ; one that is still waiting for its board
  header                                ; of the table that the lines are in
  (not-json-until 0)                    ; the last line of something that only looked like JSON
  shape                                 ; the last size given as (rows columns)
  trailing-numbers)                     ; whether a line has had a number after its board

(defun line-place (name line)
  "Returns the place of LINE in the file NAME. A board on the command line has no NAME."
  (if name (format nil "~a:~d" name line) "tilelisp"))

;;; Lines

(defun peek-line (reader)
  "Returns the next line of READER, or NIL at the end."
  (unless (or (reader-peeked reader) (reader-ended reader))
    (let ((line (read-loose-line (reader-stream reader))))
      (if line
          (push line (reader-peeked reader))
          (setf (reader-ended reader) t))))
  (first (reader-peeked reader)))

(defun take-line (reader)
  "Returns the next line of READER and moves past it, or returns NIL at the end."
  (when (peek-line reader)
    (incf (reader-line reader))
    (pop (reader-peeked reader))))

(defun put-back-lines (reader lines)
  "Undoes the taking of LINES."
  (decf (reader-line reader) (length lines))
  (setf (reader-peeked reader) (append lines (reader-peeked reader))))

(defun input-ready-p (reader)
  "True if looking further ahead would not mean waiting, as for someone who is typing."
  (let ((stream (reader-stream reader)))
    (or (loop for entry in (reader-ahead reader) thereis (not (gap-p entry)))
        (reader-peeked reader)
        (reader-ended reader)
        (listen stream)
        (let ((next (read-char-no-hang stream nil t)))
          (when (characterp next) (unread-char next stream))
          next))))

;;; Entries

(defun faulty-entry (line fault)
  "Returns an entry that stands for no board, but for a FAULT."
  (make-entry line nil '() fault))

(defun finished-entry (line label rows)
  "Returns an entry that has the board or the fault of ROWS already."
  (let ((entry (make-entry line label '())))
    (setf (values (entry-board entry) (entry-fault entry)) (rows-board rows))
    entry))

(defun gap-p (entry)
  "True if ENTRY stands for lines with no rows."
  (and entry (eq (entry-label entry) :gap)))

(defun peek-entry (reader &optional (index 0))
  "Returns the entry INDEX places ahead, or NIL. Several gaps count as one."
  (loop until (or (nth index (reader-ahead reader)) (not (peek-line reader)))
        do (let ((entries (read-entries reader))
                 (ahead (reader-ahead reader)))
             (unless (and (gap-p (first entries)) (gap-p (first (last ahead))))
               (setf (reader-ahead reader) (nconc ahead entries)))))
  (nth index (reader-ahead reader)))

(defun take-entry (reader)
  "Returns the next entry that is no gap, and moves past it; or returns NIL at the end."
  (loop while (peek-entry reader)
        do (let ((entry (pop (reader-ahead reader))))
             (unless (gap-p entry)
               (return entry)))))

(defun peek-row (reader &optional (index 0))
  "Returns the first row of the entry INDEX places ahead, unless a label sets it apart."
  (let ((entry (peek-entry reader index)))
    (and entry (not (entry-label entry)) (first (entry-rows entry)))))
