;;;; CHECK-SOLUTION: whether one answer is right.

(define-public "TILELISP" check-solution)

(defun failure-claim-p (answer)
  "True if ANSWER says that there is no solution: it is a symbol or a string that spells FAIL."
  (and (or (symbolp answer) (stringp answer)) (string-equal answer "FAIL")))

(defun replay-fault (board tiles goal)
  "Returns NIL if moving TILES takes BOARD to GOAL, and otherwise a sentence and the board at which
things went wrong."
  (loop for tile in tiles
        for number from 1
        for fault = (move-fault board tile number)
        when fault
          do (return-from replay-fault (values fault board))
        do (setf board (move-tile board tile)))
  (unless (equal board goal)
    (values (format nil "after ~d move~:p the board is ~a, which is not the goal"
                    (length tiles) (printed-flat board))
            board)))

(defun solution-fault (board answer goal optimum)
  "Returns NIL if ANSWER, a list of tiles or of boards, is right for BOARD; and otherwise a sentence
and the board at which things went wrong. OPTIMUM is the length of a shortest solution, T to have
that found, or NIL if any length will do."
  (let ((goal (resolve-goal board goal)))
    (flet ((fault (control &rest arguments)
             (values (apply #'format nil control arguments) board))
           (optimum ()
             (if (eq optimum t) (setf optimum (solution-depth board goal)) optimum)))
      (cond ((not (solvablep board goal))
             (unless (failure-claim-p answer)
               (fault "the board is unsolvable, so the answer is FAIL")))
            ((failure-claim-p answer)
             (fault "the board can be solved~@[, in ~d move~:p~]" (optimum)))
            ((not (finite-list-p answer))
             (fault "the answer is not a list of tiles"))
            ((consp (first answer))
             (multiple-value-bind (fault where) (path-fault board answer)
               (if fault
                   (values fault where)
                   (solution-fault board (path-tiles answer) goal optimum))))
            ((replay-fault board answer goal)
             (replay-fault board answer goal))
            ((and optimum (> (length answer) (optimum)))
             (fault "~d moves, the optimum is ~d" (length answer) (optimum)))))))

(defun solution-length (answer)
  "Returns the number of moves in ANSWER, a list of tiles or of boards."
  (if (consp (first answer)) (1- (length answer)) (length answer)))

(defun check-solution (board tiles &rest arguments)
  "(check-solution board tiles [goal] &key optimal)
Says whether moving TILES is legal, takes BOARD to GOAL and, unless OPTIMAL is NIL, is as short as
can be. TILES may be a path of boards, and FAIL is right for an unsolvable board. Returns T, or NIL
and the board at which things went wrong.
Example:
(check-solution '(3 1 2 6 4 5 7 8 0) '(8 7 4))
;>> Wrong: move 3: tile 4 is not next to the blank."
  (with-goal-and-keywords (goal (optimal t)) (check-solution arguments)
    (multiple-value-bind (fault where) (solution-fault board tiles goal (and optimal t))
      (cond (fault (format t "~&Wrong: ~a.~%" fault))
            ((listp tiles) (format t "~&Right: ~d move~:p~:[~;, which is the optimum~].~%"
                                   (solution-length tiles) optimal))
            (t (format t "~&Right: the board is unsolvable.~%")))
      (if fault (values nil where) t))))
