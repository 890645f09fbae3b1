;;;; Checking a solution, and a solver, against the right answers.

;;; Running code that may be wrong in any way

(defun error-phrase (condition position)
  "Returns what to say of CONDITION, with the user's line if POSITION is known."
  (let ((*print-pretty* nil) (*print-length* 30) (*print-level* 4))
    (format nil "signalled an error: ~a~@[ (~{~a, line ~d~})~]" condition
            (and position (list (position-source-name position) (position-line position))))))

(defun value-or-mishap (thunk seconds)
  "Returns the value of THUNK; or NIL and a phrase that says how it failed to give one in SECONDS."
  (multiple-value-bind (ending result position)
      (let ((*search-stats* *search-stats*)) (call-suspect thunk :seconds seconds))
    (ecase ending
      (:ok (values (first result) nil))
      (:error (values nil (error-phrase result position)))
      (:exit (values nil "called quit instead of returning."))
      (:timeout (values nil (format nil "was still running after ~d second~:p." seconds))))))

(defvar *changed-board* nil
  "During a check, the first board for which the user's function changed an argument.")

(defun on-copies (function goal &aux (pass-goal (takes-goal-p function)))
  "Returns a function that calls FUNCTION on a copy of a board, and of GOAL if it takes that."
  (lambda (board)
    (let* ((copy (copy-tree board))
           (goal-copy (if pass-goal (copy-tree goal) goal))
           (result (if pass-goal (funcall function copy goal-copy) (funcall function copy))))
      (unless (or *changed-board* (and (equal copy board) (equal goal-copy goal)))
        (setf *changed-board* board))
      result)))

(defun report-changed-board ()
  "Mentions it if the user's function has changed an argument."
  (when *changed-board*
    (format t "Note: it changes a list that it is given, first for ~a.~%~
               It gets copies here, but another caller may need its list again.~%"
            (printed-flat *changed-board*))))

;;; One solution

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

(defun solution-fault (board answer goal &optional optimum)
  "Returns NIL if ANSWER is right for BOARD, and otherwise a sentence and the board at which things
went wrong. OPTIMUM, the length of a shortest solution, saves a search."
  (let ((goal (resolve-goal board goal)))
    (flet ((fault (control &rest arguments)
             (values (apply #'format nil control arguments) board))
           (optimum ()
             (or optimum (setf optimum (solution-depth board goal)))))
      (cond ((not (solvablep board goal))
             (unless (failure-claim-p answer)
               (fault "the board is unsolvable, so the answer is FAIL")))
            ((failure-claim-p answer)
             (fault "the board can be solved, in ~d move~:p" (optimum)))
            ((not (finite-list-p answer))
             (fault "the answer is not a list of tiles"))
            ((replay-fault board answer goal)
             (replay-fault board answer goal))
            ((> (length answer) (optimum))
             (fault "~d moves, the optimum is ~d" (length answer) (optimum)))))))

(defun check-solution (board tiles &optional goal)
  "Says whether moving TILES is legal, takes BOARD to GOAL and is as short as can be. Returns T, or
NIL and the board at which things went wrong. FAIL is right for an unsolvable board.
Example:
(check-solution '(3 1 2 6 4 5 7 8 0) '(8 7 4))
;>> Wrong: move 3: tile 4 is not next to the blank."
  (multiple-value-bind (fault where) (solution-fault board tiles goal)
    (cond (fault (format t "~&Wrong: ~a.~%" fault))
          ((listp tiles) (format t "~&Right: ~d move~:p, which is the optimum.~%" (length tiles)))
          (t (format t "~&Right: the board is unsolvable.~%")))
    (if fault (values nil where) t)))

;;; A solver

(defconstant +deepest-large-case+ 30
  "How deep the cases go when there are too many boards to know the deepest.")

(defun solver-cases (goal count)
  "Returns a list of (board depth), shallowest first, and then unsolvable boards with no depth."
  (let* ((deepest (if (small-board-p goal) (greatest-depth goal) +deepest-large-case+))
         (solvable (loop for depth from 0 to deepest
                         for wanted = (cond ((= depth 0) 1)
                                            ((= depth deepest) (max count 2))
                                            (t count))
                         nconc (loop for board in (boards-at-depth goal depth wanted)
                                     collect (list board depth)))))
    (append solvable
            (loop for (board) in solvable by (lambda (cases) (nthcdr 7 cases))
                  collect (list (with-parity-flipped board) nil)))))

(defun solver-fault (solver board depth goal timeout)
  "Returns NIL if SOLVER is right about BOARD, and otherwise the lines that say what it did."
  (multiple-value-bind (answer mishap) (value-or-mishap (lambda () (funcall solver board)) timeout)
    (let ((fault (and (not mishap) (solution-fault board answer goal depth))))
      (cond (mishap (format nil "It ~a" mishap))
            (fault (format nil "It returned ~a: ~a." (printed-flat answer) fault))))))

(defun first-solver-fault (solver cases goal timeout)
  "Returns the place in CASES of the first that SOLVER gets wrong, and what it did; or NIL."
  (with-progress-line
    (loop for (board depth) in cases
          for index from 0
          do (update-progress "checking board ~d of ~d" (1+ index) (length cases))
             (let ((fault (solver-fault solver board depth goal timeout)))
               (when fault (return (values index fault)))))))

(defun check-solver (function &key goal (count 3) (timeout 10))
  "Tries FUNCTION, which should behave as IDA* does, on COUNT boards of every depth and then on
unsolvable ones, allowing TIMEOUT seconds for each. Returns T, or NIL and the first board that it
gets wrong. FUNCTION is given the goal too if it has two required parameters.
Example:
(check-solver (lambda (board) (if (solvablep board) (ida* board) \"fail\"))) ;=> T"
  (require-argument :count count '(integer 1) "a positive integer")
  (require-argument :timeout timeout '(real (0)) "a positive number of seconds")
  (let* ((function (function-argument "FUNCTION" function))
         (goal (chosen-goal nil goal))
         (solver (on-copies function goal))
         (cases (solver-cases goal count))
         (*changed-board* nil))
    (multiple-value-bind (index fault) (first-solver-fault solver cases goal timeout)
      (destructuring-bind (&optional board depth) (and fault (nth index cases))
        (if fault
            (format t "~&Wrong on ~a, which ~:[is unsolvable~;~:*needs ~d move~:p~], ~
                       after ~d right answer~:p.~%~a~%"
                    (printed-flat board) depth index fault)
            (format t "~&Right on all ~:d boards: every depth from 0 to ~d, and ~d unsolvable.~%"
                    (length cases) (second (find-if #'second cases :from-end t))
                    (count nil cases :key #'second)))
        (report-changed-board)
        (if fault (values nil board) t)))))
