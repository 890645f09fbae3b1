;;;; As a problem for FIND-PATH, a board is searched in the very steps that the builtins take.

(defun builtin-steps (search board heuristic &rest options)
  (let ((boards '()))
    (apply search board :heuristic heuristic
           :trace (lambda (board &rest more) (declare (ignore more)) (push board boards))
           options)
    boards))

(defun library-steps (algorithm board heuristic &rest options)
  (let ((problem (apply #'sys::board-problem board (sys::resolve-goal board nil)
                        algorithm heuristic options))
        (boards '()))
    (setf (sys::problem-observer problem)
          (lambda (event node) (when (eq event :expanded) (push (sys::node-state node) boards))))
    (sys::run-algorithm algorithm problem)
    boards))

;; With no heuristic, 13 moves are enough to go round a cycle of 12.
(loop for (size depth heuristic weight) in '((3 20 :manhattan 1) (3 20 h1 2) ((2 3) 13 :zero 1))
      for board = (random-board size :depth depth)
      collect (equal (builtin-steps #'ida* board heuristic :weight weight)
                     (library-steps :ida* board heuristic :weight weight))
      collect (equal (builtin-steps #'astar board heuristic :weight weight :limit nil)
                     (library-steps :astar board heuristic :weight weight)))
;=> (T T T T T T)
