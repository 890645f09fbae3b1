;;;; From the cells of one line to its rows, and the words that label them.

(defstruct (line-part (:copier nil))
  "Some ROWS of cells, and the WORDS before them."
  (words '())
  (rows '()))

;;; Rule: Rows

(defun token-runs (tokens)
  "Returns the cells of TOKENS in runs. A cell belongs with the neighbour from which the weaker
separator parts it, so that 7, 1 0 2; 3 4 5 falls into 7, and 1 0 2, and 3 4 5."
  (let ((runs '())
        (before +bracket-strength+))
    (loop for (token next) on tokens
          for strength = (cell-token-strength token)
          do (if (or (= strength +bracket-strength+)
                     (> strength before)
                     (and next (> strength (cell-token-strength next))))
                 (push (list (cell-token-cell token)) runs)
                 (push (cell-token-cell token) (first runs)))
             (setf before strength))
    (nreverse (mapcar #'nreverse runs))))

;;; Rule: Words

(defun text-cell-p (cell)
  "True if CELL is a word, rather than tiles or what a program writes for a missing one."
  (and (stringp cell)
       (find-if #'alpha-char-p cell)
       (not (packed-board-p cell))
       (not (miscounted-board-p cell))
       (not (missing-value-p cell))))

(defun without-outer-words (run)
  "Returns the cells of RUN without the words at its ends."
  (let ((start (position-if-not #'text-cell-p run)))
    (and start (subseq run start (1+ (position-if-not #'text-cell-p run :from-end t))))))

(defun prose-p (run)
  "True if RUN is a title or the like: it has fewer than two numbers for each word, and is not a
whole board's worth of numbers either, with allowance for a blank and a mistake."
  (let* ((row (without-outer-words run))
         (numbers (count-if #'integerp (if (> (length row) +fewest-cells+) (cell-values row) row))))
    (or (zerop numbers)
        (and (< numbers (* 2 (count-if #'text-cell-p run)))
             (< numbers (- +eight-puzzle-cells+ 2))))))

(defun run-rows (run alone)
  "Returns the rows in a RUN of cells, which may be ALONE on its line."
  (let ((row (without-outer-words run)))
    (cond ((and alone (null (rest run)) (size-word-row (first run)))
           (list (size-word-row (first run))))
          ((null row) '())
          ((and (not (whole-row-p row)) (some #'board-word-p row))
           (mapcar #'unpacked (remove-if-not #'board-word-p row)))
          ((and (packed-rows-p row alone) (or (rest row) (equal row run)))
           (mapcar #'unpacked row))
          ((and (or (rest row) alone) (not (prose-p run)))
           (list row)))))

(defun labelled-parts (tokens)
  "Returns the parts that TOKENS make. Words start a new part, unless only words came before."
  (let ((runs (token-runs tokens))
        (parts (list (make-line-part)))
        (only-words t))
    (dolist (run runs (nreverse parts))
      (let ((words (subseq run 0 (position-if-not #'text-cell-p run))))
        (when (and words (not only-words))
          (push (make-line-part) parts))
        (let ((part (first parts)))
          (setf (line-part-words part) (append (line-part-words part) words)
                (line-part-rows part) (append (line-part-rows part)
                                              (run-rows run (null (rest runs))))
                only-words (equal words run)))))))

;;; Rule: Remarks

(defun without-remarks (parts)
  "Returns PARTS. If they have a whole board in one row, it drops the shorter rows beside that."
  (flet ((board-row-p (row) (or (whole-row-p row) (miscounted-board-p (first row)))))
    (when (some (lambda (part) (some #'board-row-p (line-part-rows part))) parts)
      (dolist (part parts)
        (setf (line-part-rows part) (remove-if-not #'board-row-p (line-part-rows part))))))
  parts)

;;; A line

(defun tokens-with-marked-blank (line)
  "Returns the tokens of LINE if it is a whole board whose blank is a # or a %, which would
otherwise start a comment."
  (and (find-if (lambda (character) (find character "#%")) line)
       (let* ((tokens (line-tokens line :comments nil))
              (row (mapcar #'cell-token-cell tokens)))
         (and (whole-row-p row) (integerp (first row)) (row-board row) tokens))))

(defun line-parts (line)
  "Returns the parts of LINE."
  (without-remarks (labelled-parts (or (tokens-with-marked-blank line) (line-tokens line)))))

(defun text-rows (text)
  "Returns all the rows on all the lines of TEXT."
  (loop for line in (split-text text #\Newline)
        append (loop for part in (line-parts line) append (line-part-rows part))))

;;; The two commonest kinds of line have a short cut, since LINE-PARTS takes longer over a 3x3 board
;;; than the solver does. tests/lisp/board-files/rows.lisp holds it to the same rows.

(defun spaced-row (line)
  "Returns the row of a LINE that has only spaces and numbers of one or two digits, or else NIL."
  (let ((row '())
        (number nil))
    (loop for character across line
          for digit = (ascii-digit-p character)
          do (cond ((and digit (null number)) (setf number digit))
                   ((and digit (< 0 number 10)) (setf number (+ (* 10 number) digit)))
                   ((char/= character #\Space) (return-from spaced-row nil))
                   (number (push (shiftf number nil) row))))
    (nreverse (if number (cons number row) row))))

(defun nine-digit-row (line)
  "Returns the row of a LINE that is nine different digits, or else NIL."
  (and (= (length line) +eight-puzzle-cells+)
       (loop with seen = 0              ; a bit for each digit
             for character across line
             for digit = (ascii-digit-p character)
             unless (and digit (not (logbitp digit seen)))
               return nil
             do (setf seen (logior seen (ash 1 digit)))
             collect digit)))

(defun plain-row (line)
  "Returns the one row of LINE if a short cut finds it, or else NIL."
  (or (nine-digit-row line) (spaced-row line)))
