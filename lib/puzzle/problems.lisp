;;;; A board as a problem for FIND-PATH, and calling the user's functions on boards.

(defvar *changed-board* t
  "During a check, NIL or the first board for which the user's function changed an argument.")

(defun on-copies (function goal &aux (pass-goal (takes-goal-p function)))
  "Returns a function that calls FUNCTION on a copy of a board, and of GOAL if it takes that."
  (lambda (board)
    (let* ((copy (copy-tree board))
           (goal-copy (if pass-goal (copy-tree goal) goal)))
      (multiple-value-prog1 (if pass-goal (funcall function copy goal-copy) (funcall function copy))
        (unless (or *changed-board* (and (equal copy board) (equal goal-copy goal)))
          (setf *changed-board* board))))))

(defun heuristic-function (heuristic)
  "Returns the function for HEURISTIC, which is a function, a name or a keyword."
  (case heuristic
    (:manhattan #'manhattan)
    (:misplaced #'misplaced)
    (:linear-conflict #'linear-conflict)
    (:pattern-distance #'pattern-distance)
    (:zero (constantly 0))
    (t (require-argument "HEURISTIC" heuristic
                         '(or (not keyword)
                           (member :manhattan :misplaced :linear-conflict :pattern-distance :zero))
                         (format nil ":manhattan, :misplaced, :linear-conflict, ~
                                      :pattern-distance, :zero or a function"))
       (function-argument "HEURISTIC" heuristic))))

(defun heuristic-of-board (heuristic goal)
  "Returns a function from a board to the estimate of HEURISTIC."
  (on-copies (heuristic-function heuristic) goal))

(defun onward-moves ()
  "Returns a function from a board to its children in the builtin IDA*: those one move away, but
for the board from which this function itself made it."
  (let ((path '()))                     ; of (board . children), the deepest first
    (lambda (board)
      (loop while (and path (not (member board (cdr (first path)) :test #'eq)))
            do (pop path))
      (let* ((parent (car (first path)))
             (children (loop for tile in (movable-tiles board)
                             for child = (move-tile board tile)
                             unless (equal child parent) collect child)))
        (push (cons board children) path)
        children))))

(defun board-problem (board goal algorithm heuristic &rest options)
  "Returns the problem of solving BOARD, on which ALGORITHM takes the same steps as any builtin of
that name. OPTIONS are keyword arguments of FIND-PATH."
  (let ((ida (eq algorithm :ida*)))
    (apply #'checked-problem board (lambda (state) (equal state goal))
           (if ida (onward-moves) #'neighbors)
           :test (and ida #'eq)         ; the builtin does not notice a longer cycle
           :heuristic (heuristic-of-board (if (eq heuristic :best) :manhattan heuristic) goal)
           options)))
