;;;; From lines to entries. READ-ENTRIES, at the end, decides which rules a line falls under.

;;; Rule: Long lists

(defun opening-bracket-p (character)
  "True if CHARACTER opens a list."
  (find character "(["))

(defun closing-bracket-p (character)
  "True if CHARACTER closes a list."
  (find character ")]"))

(defun list-goes-on-p (text reader)
  "True if TEXT leaves open a flat list that goes on in the next line of READER: either with a tile
on each line, or after more tiles than a row can have, as Lisp prints a large board."
  (let ((start (position-if #'opening-bracket-p text :from-end t)))
    (and start
         (not (find-if #'closing-bracket-p text :start start))
         (peek-line reader)
         (not (find #\[ (peek-line reader)))
         (let ((tiles (line-tokens (subseq text start)))
               (next (line-tokens (peek-line reader))))
           (if tiles
               (> (length tiles) +longest-side+)
               (and next (null (rest next))
                    (not (board-word-p (cell-token-cell (first next))))))))))

(defun with-rest-of-list (text reader)
  "Returns TEXT, joined to the lines of READER that finish a list which it leaves open."
  (if (list-goes-on-p text reader)
      (join-text (cons text (loop for line = (take-line reader)
                                  while line
                                  collect line
                                  until (find-if #'closing-bracket-p line)))
                 #\Space)
      text))

;;; Rule: One to a line

(defun separate-grids (rows)
  "Returns a list of ROWS; or if they are each meant as a whole board, a list of one row for each."
  (if (and (rest rows)
           (not (rows-board rows))
           (if (whole-row-p (first rows)) (some #'row-board rows) (every #'row-board rows)))
      (mapcar #'list rows)
      (list rows)))

(defun one-to-a-line (entries reader line)
  "Returns the ENTRIES of a LINE, or a fault if they are several boards that might be meant as a
start and its goal."
  (if (and (rest entries) (notany #'goal-entry-p entries) (not (reader-pairs reader)))
      (list (faulty-entry line (format nil "~d boards on one line: give each its own, or ~
                                            use --pairs" (length entries))))
      entries))

;;; Rule: Notes

(defconstant +digits-worth-a-note+ 6
  "A title seldom has so many digits, so a line with them may be a board that was misread.")

(defun note-what-is-skipped (entries reader text line)
  "Tells the user if TEXT, which gave ENTRIES, seems to hold a goal or a board that was not read."
  (flet ((note (message) (complain (line-place (reader-name reader) line) "note" message)))
    (cond ((or (eq (reader-label reader) :goal) (some #'goal-entry-p entries)))
          ((search "goal" text :test #'char-equal)
           (note "no goal is read from this line: to give one, write goal: and a board"))
          ((and (null entries)
                (>= (count-if #'ascii-digit-p text) +digits-worth-a-note+)
                (notany (lambda (mark) (find mark text)) "-/#;%")) ; a date or a comment
           (note "no board was found in this line, so it is skipped")))))

;;; A line

(defun part-entries (part reader line)
  "Returns the entries for one PART of a LINE. A label with no rows waits for the next that come."
  (let* ((text (join-text (line-part-words part) #\Space))
         (rows (line-part-rows part))
         (label (cond ((string= text "") (reader-label reader))
                      ((goal-label-p text) :goal)
                      (t :other))))
    (setf (reader-label reader) nil)
    (cond (rows (loop for grid in (separate-grids rows) collect (make-entry line label grid)))
          ((and (eq label :goal) (named-layout text)) (list (goal-entry line '() text)))
          (t (setf (reader-label reader) label)
             '()))))

(defun text-entries (reader first-line line)
  "Returns the entries for FIRST-LINE, which is neither JSON nor part of a table; or else a gap."
  (let* ((text (with-rest-of-list first-line reader))
         (entries (loop for part in (line-parts text) nconc (part-entries part reader line))))
    (when (and entries (eq (reader-label reader) :other)) ; a remark after a row labels nothing
      (setf (reader-label reader) nil))
    (note-what-is-skipped entries reader text line)
    (or (one-to-a-line entries reader line)
        (list (make-entry line :gap '())))))

(defun read-entries (reader)
  "Takes a line, and any that belong with it, and returns their entries."
  (let* ((text (take-line reader))
         (line (reader-line reader))
         (in-table (reader-header reader)))
    (flet ((give (entries) (return-from read-entries entries)))
      (let ((row (and (not in-table) (plain-row text))))
        (when row
          (give (list (make-entry line (shiftf (reader-label reader) nil) (list row))))))
      (when (and (not in-table) (> line (reader-not-json-until reader)) (json-start-p text))
        (let ((datum (take-json reader text)))
          (unless (eq datum :none)
            (give (document-entries reader datum line)))))
      (let ((header (line-header text reader)))
        (when (and header (replaces-header-p header in-table text))
          (setf (reader-header reader) header)
          (give '())))
      (if in-table
          (record-entries reader text line)
          (text-entries reader text line)))))
