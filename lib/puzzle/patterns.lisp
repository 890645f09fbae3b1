;;;; Pattern databases of the user's own design.

(define-public "TILELISP" make-pattern-heuristic)

(defun width-for-groups (groups)
  "Returns the width of the smallest square, from 3 to 5, that has all the tiles in GROUPS."
  (let ((greatest (loop for group in groups
                        maximize (loop for tile in group maximize (if (integerp tile) tile 0)))))
    (cond ((< greatest 9) 3)
          ((< greatest 16) 4)
          (t 5))))

(defun make-pattern-heuristic (groups &key size goal)
  "Returns a heuristic, a function of a board and an optional goal, that adds up the moves which
each of GROUPS needs to bring its own tiles home. GROUPS are lists of tiles, and no tile may be in
two. SIZE is a width or (rows columns); by default it is that of GOAL, or else the smallest square
from 3x3 up that has the tiles. The tables are built now, unless the cache has them.
Example:
(funcall (make-pattern-heuristic '((1 2 3 4) (5 6 7 8))) '(3 1 2 6 4 5 7 8 0)) ;=> 4"
  (unless (and (consp groups) (finite-list-p groups)
               (every (lambda (group) (and (consp group) (finite-list-p group))) groups))
    (signal-board-error "GROUPS must be a list of lists of tiles, as in ((1 2 3) (4 5)), not ~a"
                        (printed-flat groups)))
  (grouped-heuristic (mapcar #'copy-list groups)
                     (chosen-goal (or size (and (atom goal) (width-for-groups groups))) goal)))
