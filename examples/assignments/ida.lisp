;;;; The IDA* assignment, which tilelisp grade has built in as --assignment ida.
;;;;
;;;; (ida* board) returns a shortest list of tiles to move, or FAIL. Most boards have several such
;;;; lists, so an answer is replayed. Outside a check's form, IDA* is tilelisp's own solver.

(assignment "IDA* for the 8-puzzle")

(defparameter *goal* (goal-board 3 :blank-first))

;;; Judging an answer

(defun says-fail-p (answer)
  (and (typep answer '(or symbol string)) (string-equal answer "FAIL")))

(defun moves-fault (board tiles optimum)
  "Returns NIL if moving TILES solves BOARD in OPTIMUM moves, and otherwise what is wrong."
  (handler-case
      (let ((end (apply-moves board tiles)))
        (cond ((not (equal end *goal*))
               (format nil "after ~d move~:p the board is ~a, which is not the goal"
                       (length tiles) end))
              ((> (length tiles) optimum)
               (format nil "~d moves, the optimum is ~d" (length tiles) optimum))))
    (tilelisp:board-error (condition) (princ-to-string condition))))

(defun answer-fault (board answer)
  "Returns NIL if ANSWER is right for BOARD, and otherwise what is wrong."
  (cond ((not (solvablep board))
         (unless (says-fail-p answer) "the board is unsolvable, so the answer is FAIL"))
        ((says-fail-p answer)
         (format nil "the board can be solved, in ~d move~:p" (length (ida* board))))
        ((not (listp answer)) "the answer is not a list of tiles")
        (t (moves-fault board answer (length (ida* board))))))

(defparameter *boards-checked* 0)

(defun check-board (board)
  "With --seed, every other board is hidden, so that a trial run does not give them all away."
  (check `(ida* ',board)
         :hidden (and (seed-given-p) (evenp (incf *boards-checked*)))
         :satisfies (lambda (answer)
                      (let ((fault (answer-fault board answer)))
                        (values (not fault) fault)))))

;;; Choosing boards

(defparameter *unused* (make-array 32 :initial-element '()) "The boards not yet drawn, by depth.")

(defun draw-board (depth)
  "Returns a random board that needs DEPTH moves, and is new if any such is left."
  (let* ((boards (or (aref *unused* depth) (boards-of-depth depth *goal*)))
         (board (nth (random (length boards)) boards)))
    (setf (aref *unused* depth) (remove board boards))
    board))

(defun shuffled (list)
  (let ((pool (coerce list 'vector)))
    (loop for index below (length pool)
          do (rotatef (aref pool index) (aref pool (+ index (random (- (length pool) index)))))
          collect (aref pool index))))

(defun manhattan-with-blank (board)
  "Returns the commonest wrong heuristic: Manhattan, with the blank counted as a tile."
  (multiple-value-bind (row column) (floor (position 0 board) 3)
    (+ (manhattan board) row column)))

(defun misleading-p (board depth)
  "True if IDA* with MANHATTAN-WITH-BLANK and a random order of moves takes more than DEPTH moves
for BOARD. About one board in fifty is like that."
  (> (nth-value 1 (find-path board (lambda (state) (equal state *goal*))
                             (lambda (state) (shuffled (neighbors state)))
                             :algorithm :ida* :heuristic #'manhattan-with-blank))
     depth))

(defun telling-board (depth)
  "Returns a board of DEPTH. Where it is quick to find, it is one that shows up a wrong heuristic."
  (loop for tries from 1
        for board = (draw-board depth)
        when (or (not (<= 8 depth 13)) (> tries 1000) (misleading-p board depth))
          return board))

(defun unsolvable-board (depth)
  "Returns a board of DEPTH with two of its tiles exchanged."
  (sublis '((1 . 2) (2 . 1)) (draw-board depth)))

;;; Every depth, and most of them twice: a heuristic that overestimates often gets by.

(question "ida*" ()
  (let ((unsolvable (mapcar #'unsolvable-board '(0 13 22))))
    (loop for depth from 0 to 31
          do (loop repeat (if (or (< depth 6) (= depth 7)) 1 2)
                   do (check-board (telling-board depth))))
    (mapc #'check-board unsolvable)))
