;;;; CHECK-SOLVER: whether a function solves boards of every depth.

(define-public "TILELISP" check-solver)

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

(defconstant +depth-within-cut-off+ 12
  "A solver that gives no count of nodes may be taken to have given up only on deeper boards.")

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
                    (if (integerp count)
                        (>= count +astar-cut-off+)
                        (> depth +depth-within-cut-off+)))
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

(defstruct (wrong-answer (:copier nil))
  "A BOARD that needs DEPTH moves, the LINES that say what the solver did there, and how many right
answers came BEFORE. MISHAP is true if it gave no answer at all."
  board depth lines mishap before)

(defun first-wrong-answer (solver cases goal timeout)
  "Returns the wrong answer for the first of CASES that SOLVER gets wrong, or NIL."
  (with-progress-line
    (loop for (board depth) in cases
          for index from 0
          do (update-progress "checking board ~d of ~d" (1+ index) (length cases))
             (multiple-value-bind (lines mishap) (solver-fault solver board depth goal timeout)
               (when lines
                 (return (make-wrong-answer :board board :depth depth :lines lines
                                            :mishap mishap :before index)))))))

(defun report-solver-verdict (wrong cases built-in)
  "Says how a solver did on CASES. WRONG is its wrong answer, and BUILT-IN its name if it is ours."
  (if built-in
      (format t "~&The built-in ~a is ~:[right~;wrong~] " (symbol-name built-in) wrong)
      (format t "~&~:[Right~;Wrong~] " wrong))
  (if wrong
      (format t "on ~a, which ~a, after ~d right answer~:p.~%~a~%"
              (printed-flat (wrong-answer-board wrong))
              (if (wrong-answer-depth wrong)
                  (format nil "needs ~d move~:p" (wrong-answer-depth wrong))
                  "is unsolvable")
              (wrong-answer-before wrong) (wrong-answer-lines wrong))
      (format t "on all ~:d boards: every depth from 0 to ~d, and ~d unsolvable.~%"
              (length cases) (second (find-if #'second cases :from-end t))
              (count nil cases :key #'second)))
  (when *given-up*
    (format t "It stopped at its cut-off on ~d board~:p, the shallowest at depth ~d.~%"
            (length *given-up*) (first (last *given-up*)))))

(defun check-solver (function &key goal (count 3) (timeout 10))
  "Tries FUNCTION, which should behave as IDA* or ASTAR does, on COUNT boards of every depth and
then on unsolvable ones, allowing TIMEOUT seconds for each. Returns T, or NIL and the first board
that it gets wrong. FUNCTION is given the goal too if it has two required parameters. The report
names any builtin that it uses, even if only as its file is loaded, since grade withholds those.
Example:
(check-solver (lambda (board) (if (solvablep board) (ida* board) \"fail\"))) ;=> T"
  (require-argument :count count '(integer 1) "a positive integer")
  (require-argument :timeout timeout '(real (0)) "a positive number of seconds")
  (let* ((function (function-argument "FUNCTION" function))
         (built-in (built-in-name function))
         (goal (chosen-goal nil goal))
         (solver (on-copies function goal))
         (cases (solver-cases goal count))
         (*changed-board* nil)
         (*path-solver* nil)
         (*given-up* '()))
    (multiple-value-bind (wrong built-ins-called)
        (built-ins-called (lambda () (first-wrong-answer solver cases goal timeout)))
      (report-solver-verdict wrong cases built-in)
      (when wrong
        (when (wrong-answer-mishap wrong)
          (report-goal-passing function))
        (report-blank-mismatch goal (lambda (goal) (solver-works-p function goal timeout))))
      (report-changed-board)
      (if built-in
          (report-built-in-solver built-in)
          (report-built-ins-used (append built-ins-called (built-ins-needed-to-load function))))
      (if wrong (values nil (wrong-answer-board wrong)) t))))
