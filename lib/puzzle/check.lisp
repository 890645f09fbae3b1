;;;; Checking a solution, and a solver, against the right answers.

;;; Running code that may be wrong in any way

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
           (goal-copy (if pass-goal (copy-tree goal) goal)))
      (multiple-value-prog1 (if pass-goal (funcall function copy goal-copy) (funcall function copy))
        (unless (or *changed-board* (and (equal copy board) (equal goal-copy goal)))
          (setf *changed-board* board))))))

(defun report-changed-board ()
  "Mentions it if the user's function has changed an argument."
  (when *changed-board*
    (format t "Note: it changes a list that it is given, first for ~a.~%~
               It gets copies here, but another caller may need its list again.~%"
            (printed-flat *changed-board*))))

(defun report-goal-passing (function)
  "After FUNCTION has failed to answer, says so if it was given the goal as a second argument."
  (when (and (functionp function) (takes-goal-p function) (not (library-function-p function)))
    (format t "Note: it has two required parameters, so it is given the goal as the second.~%~
               If that is meant for something else, wrap it in a lambda of one parameter.~%")))

(defun report-blank-mismatch (goal works-p)
  "After a fault, says so if it may come of the blank being 0. WORKS-P is a function of a goal that
tells whether the user's function is right at that goal and one move away."
  (let* ((b (intern "B"))
         (better (loop for zero in (list goal (resolve-goal goal :blank-last))
                       for other = (subst b 0 zero)
                       when (and (not (equal zero other))
                                 (funcall works-p other) (not (funcall works-p zero)))
                         return other)))
    (when better
      (format t "Note: the blank is given as 0, but the function seems to expect b.~%~
                 Try it with :goal '~(~a~).~%" (printed-flat better)))))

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
  (multiple-value-bind (goal options) (split-goal arguments)
    (with-keywords ((optimal t)) (check-solution options)
      (multiple-value-bind (fault where) (solution-fault board tiles goal (and optimal t))
        (cond (fault (format t "~&Wrong: ~a.~%" fault))
              ((listp tiles) (format t "~&Right: ~d move~:p~:[~;, which is the optimum~].~%"
                                     (solution-length tiles) optimal))
              (t (format t "~&Right: the board is unsolvable.~%")))
        (if fault (values nil where) t)))))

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

(defconstant +astar-cut-off+ 2000 "The nodes after which the A* exercise gives up.")

(defvar *path-solver* nil "During a check, true once the solver has given a path of boards.")
(defvar *given-up* '() "And the depths of the boards on which it has stopped at its cut-off.")

(defun solver-values (values board)
  "Returns the answer, its length and the count of nodes, from a solver's VALUES for BOARD. The A*
exercise may give the three as a list."
  (let ((first (first values)))
    (values-list (if (and (consp first) (finite-list-p first)
                          (or (failure-claim-p (first first))
                              (and (consp (first first)) (equal (caar first) board))))
                     first
                     values))))

(defun solver-fault (solver board depth goal timeout)
  "Returns NIL if SOLVER is right about BOARD. Otherwise returns the lines that say what it did, and
whether it failed to answer at all."
  (multiple-value-bind (values mishap)
      (value-or-mishap (lambda () (multiple-value-list (funcall solver board))) timeout)
    (multiple-value-bind (answer length count) (solver-values values board)
      (when (and (consp answer) (consp (first answer))) (setf *path-solver* t))
      (let* ((answer (or answer (and *path-solver* :fail)))
             (fault (and (not mishap) (solution-fault board answer goal depth))))
        (cond (mishap (values (format nil "It ~a" mishap) t))
              ((and fault *path-solver* (failure-claim-p answer)
                    (if (integerp count) (>= count +astar-cut-off+) (> depth 12)))
               (push depth *given-up*)
               nil)
              (fault (format nil "It returned ~a: ~a." (printed-flat (first values)) fault))
              ((and *path-solver* depth (integerp length) (/= length depth))
               (format nil "It gives the length as ~d, but its path has ~d move~:p."
                       length depth)))))))

(defun solver-works-p (function goal timeout)
  "True if FUNCTION is right for GOAL itself, and for each board one move away."
  (let ((*path-solver* nil) (*changed-board* t))
    (loop for board in (cons goal (neighbors goal))
          for depth = 0 then 1
          never (solver-fault (on-copies function goal) board depth goal (min timeout 1)))))

(defun first-solver-fault (solver cases goal timeout)
  "Returns the place in CASES of the first that SOLVER gets wrong, and what SOLVER-FAULT does."
  (with-progress-line
    (loop for (board depth) in cases
          for index from 0
          do (update-progress "checking board ~d of ~d" (1+ index) (length cases))
             (multiple-value-bind (fault mishap) (solver-fault solver board depth goal timeout)
               (when fault (return (values index fault mishap)))))))

(defun check-solver (function &key goal (count 3) (timeout 10))
  "Tries FUNCTION, which should behave as IDA* or ASTAR does, on COUNT boards of every depth and
then on unsolvable ones, allowing TIMEOUT seconds for each. Returns T, or NIL and the first board
that it gets wrong. FUNCTION is given the goal too if it has two required parameters.
Example:
(check-solver (lambda (board) (if (solvablep board) (ida* board) \"fail\"))) ;=> T"
  (require-argument :count count '(integer 1) "a positive integer")
  (require-argument :timeout timeout '(real (0)) "a positive number of seconds")
  (let* ((function (function-argument "FUNCTION" function))
         (goal (chosen-goal nil goal))
         (solver (on-copies function goal))
         (cases (solver-cases goal count))
         (*changed-board* nil)
         (*path-solver* nil)
         (*given-up* '()))
    (multiple-value-bind (index fault mishap) (first-solver-fault solver cases goal timeout)
      (destructuring-bind (&optional board depth) (and fault (nth index cases))
        (if fault
            (format t "~&Wrong on ~a, which ~:[is unsolvable~;~:*needs ~d move~:p~], ~
                       after ~d right answer~:p.~%~a~%"
                    (printed-flat board) depth index fault)
            (format t "~&Right on all ~:d boards: every depth from 0 to ~d, and ~d unsolvable.~%"
                    (length cases) (second (find-if #'second cases :from-end t))
                    (count nil cases :key #'second)))
        (when *given-up*
          (format t "It stopped at its cut-off on ~d board~:p, the shallowest at depth ~d.~%"
                  (length *given-up*) (first (last *given-up*))))
        (when mishap (report-goal-passing function))
        (when fault
          (report-blank-mismatch goal (lambda (goal) (solver-works-p function goal timeout))))
        (report-changed-board)
        (if fault (values nil board) t)))))
