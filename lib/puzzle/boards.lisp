;;;; Making boards, and following moves on them.

(define-public "TILELISP"
  goal-board random-board random-boards boards-of-depth apply-moves directions all-solutions)

;;; Shapes and goals

(defconstant +longest-side+ 16 "The most cells that a row or a column of a board can have.")

(defparameter *goal-layouts* '(:blank-first :blank-last :spiral) "The goals that have a name.")

(defun side-p (object)
  "True if OBJECT could be the number of rows or of columns of a board."
  (and (integerp object) (<= 2 object +longest-side+)))

(defun board-p (object)
  "True if OBJECT is a board."
  (and (consp object)
       (handler-case (and (board-tiles object) t)
         (board-error () nil))))

(defun board-shape (board)
  "Returns the list (rows columns) for BOARD."
  (rest (multiple-value-list (board-tiles board))))

(defun split-into (length list)
  "Returns the elements of LIST in lists of LENGTH, of which the last may be shorter."
  (loop while list
        collect (loop repeat length while list collect (pop list))))

(defun shaped-like (model elements)
  "Returns the flat list ELEMENTS, split into rows if the board MODEL is."
  (if (consp (first model))
      (split-into (length (first model)) elements)
      elements))

(defun board-elements (board)
  "Returns a fresh flat list of the tiles and the blank, as BOARD writes them."
  (if (consp (first board))
      (mapcan #'copy-list board)
      (copy-list board)))

(defun numbered-board (size name)
  "Returns a board of SIZE that counts up from 0. NAME is what an error calls SIZE."
  (flet ((numbers (count) (loop for number below count collect number)))
    (cond ((side-p size) (numbers (* size size)))
          ((and (finite-list-p size) (= (length size) 2) (every #'side-p size))
           (split-into (second size) (numbers (* (first size) (second size)))))
          (t (signal-board-error "~a must be a width or a list (rows columns), each from 2 to 16, ~
                                  not ~s"
                                 name size)))))

(defun goal-board (size &optional (layout :blank-first))
  "Returns the solved board. SIZE is a width, or (rows columns) for a list of rows. LAYOUT is
:blank-first, :blank-last or :spiral.
Example:
(goal-board 3 :spiral) ;=> (1 2 3 8 0 4 7 6 5)"
  (unless (member layout *goal-layouts*)
    (signal-board-error "LAYOUT must be :blank-first, :blank-last or :spiral, not ~s" layout))
  (resolve-goal (numbered-board size "SIZE") layout))

(defun chosen-goal (size goal)
  "Returns the goal board for the arguments SIZE and GOAL, either of which may be NIL. A GOAL that
is a board keeps its form and its blank."
  (let ((model (if (and (null size) (consp goal))
                   goal
                   (numbered-board (or size 3) "SIZE"))))
    (resolve-goal model goal)
    (if (consp goal)
        (copy-tree goal)
        (resolve-goal model goal))))

;;; Moves

(defun boards-along (board tiles)
  "Returns BOARD and each board that moving TILES in turn leads to."
  (board-tiles board)
  (unless (finite-list-p tiles)
    (signal-board-error "TILES must be a list of the tiles to move, not ~a" (printed-flat tiles)))
  (cons (copy-tree board)
        (loop for tile in tiles
              for number from 1
              do (let ((fault (move-fault board tile number)))
                   (when fault (signal-board-error "~a" fault)))
              collect (setf board (move-tile board tile)))))

(defun move-fault (board tile number)
  "Returns NIL if TILE can move on BOARD, and otherwise a sentence about the move NUMBER."
  (cond ((member tile (movable-tiles board)) nil)
        ((member tile (remove 0 (board-tiles board)))
         (format nil "move ~d: tile ~d is not next to the blank" number tile))
        (t (format nil "move ~d: ~a is not a tile" number (printed-flat tile)))))

(defun apply-moves (board tiles)
  "Returns the board reached from BOARD by moving each of TILES in turn.
Example:
(apply-moves '(3 1 2 6 4 5 7 8 0) '(8 7)) ;=> (3 1 2 6 4 5 0 7 8)"
  (first (last (boards-along board tiles))))

(defun path-fault (board path)
  "Returns NIL if PATH is a list of boards from BOARD on, each one move from the last. Otherwise
returns a sentence, and the board at which things went wrong."
  (if (and (finite-list-p path) (equal (first path) board))
      (loop for (this . later) on path
            for step from 1
            when (and later (not (member (first later) (neighbors this) :test #'equal)))
              return (values (format nil "board ~d of the path, ~a, is not one move from board ~d"
                                     (1+ step) (printed-flat (first later)) step)
                             this))
      (values "the path does not start with the board" board)))

(defun blank-direction (board next)
  "Returns the way that the blank goes from BOARD to NEXT."
  (let ((change (- (position 0 (board-tiles next)) (position 0 (board-tiles board)))))
    (cond ((= change -1) :left)
          ((= change 1) :right)
          ((minusp change) :up)
          (t :down))))

(defun directions (board tiles)
  "Returns the way that the blank goes at each of the moves TILES: :up, :down, :left or :right.
Example:
(directions '(3 1 2 6 4 5 7 8 0) '(8 7 6 3)) ;=> (:left :left :up :up)"
  (let ((boards (boards-along board tiles)))
    (mapcar #'blank-direction boards (rest boards))))

;;; Shortest solutions

(defun shortest-solution (board goal)
  "Returns what IDA* does, by the quickest means and without disturbing SEARCH-STATS."
  (let ((*search-stats* nil))
    (ida* board goal :heuristic :best)))

(defun solution-depth (board goal)
  "Returns the least number of moves from BOARD, which is solvable, to GOAL."
  (length (shortest-solution board goal)))

(defun all-solutions (board &optional goal)
  "Returns a list of every shortest solution of BOARD, that of IDA* first; NIL if it has none.
Example:
(all-solutions '(3 2 1 0)) ;=> ((2 3 1 2 3 1) (1 3 2 1 3 2))"
  (let* ((goal (resolve-goal board goal))
         (depth (memoize (lambda (board) (solution-depth board goal)))))
    (labels ((solutions (board)
               (if (equal board goal)
                   (list '())
                   (loop for tile in (movable-tiles board)
                         for next = (move-tile board tile)
                         when (< (funcall depth next) (funcall depth board))
                           nconc (loop for rest in (solutions next) collect (cons tile rest))))))
      (and (solvablep board goal) (solutions board)))))

;;; Small boards. With at most ten cells, every board can be listed by its depth.

(defun small-board-p (board)
  "True if all the boards of BOARD's shape can be listed."
  (<= (length (board-tiles board)) 10))

(defvar *known-levels* nil
  "The last goal given to BOARD-LEVELS, and the result.")

(defun board-levels (goal)
  "Returns a list whose element D is a vector of the ranks of all boards D moves from GOAL."
  (unless (equal goal (first *known-levels*))
    (setf *known-levels*
          (cons (copy-tree goal)
                (mapcar (lambda (ranks) (coerce ranks 'vector)) (ranks-by-depth goal)))))
  (rest *known-levels*))

(defun greatest-depth (goal)
  "Returns a depth that no board exceeds for GOAL, or NIL if none is known."
  (cond ((small-board-p goal) (1- (length (board-levels goal))))
        ((equal (board-shape goal) '(4 4)) 80)))

(defun check-depth (name depth goal)
  "Signals an error about the argument NAME unless some board may be DEPTH moves from GOAL."
  (require-argument name depth '(integer 0) "a non-negative integer")
  (let ((greatest (greatest-depth goal)))
    (when (and greatest (> depth greatest))
      (bad-argument name depth
                    (format nil "at most ~d (no ~{~dx~d~} board needs more moves for this goal)"
                            greatest (board-shape goal))))))

(defun boards-of-depth (depth &optional goal)
  "Returns every board whose shortest solution has DEPTH moves. GOAL, which is 3x3 unless it is a
board, may have ten cells at most.
Example:
(boards-of-depth 1) ;=> ((1 0 2 3 4 5 6 7 8) (3 1 2 0 4 5 6 7 8))"
  (let ((goal (chosen-goal nil goal)))
    (require-argument "DEPTH" depth '(integer 0) "a non-negative integer")
    (unless (small-board-p goal) (bad-argument "GOAL" goal "a board of at most ten cells"))
    (map 'list (lambda (rank) (ranked-board rank goal)) (nth depth (board-levels goal)))))

;;; Random boards

(defun random-element (sequence)
  "Returns any element of SEQUENCE."
  (elt sequence (random (length sequence))))

(defun shuffled (list)
  "Returns the elements of LIST in random order, each order as likely as the next."
  (let ((pool (coerce list 'vector)))
    (loop for index below (length pool)
          do (rotatef (aref pool index) (aref pool (+ index (random (- (length pool) index)))))
          collect (aref pool index))))

(defun with-parity-flipped (board)
  "Returns BOARD with tiles 1 and 2 exchanged, which is solvable just when BOARD is not."
  (sublis '((1 . 2) (2 . 1)) (copy-tree board)))

(defun shuffled-board (goal)
  "Returns any of the boards that can reach GOAL, each as likely as the next."
  (let ((board (shaped-like goal (shuffled (board-elements goal)))))
    (if (solvablep board goal) board (with-parity-flipped board))))

(defun scrambled-board (board steps)
  "Returns the board after STEPS random moves, none of which undoes the one before."
  (let ((tile nil))
    (loop repeat steps
          do (setf tile (random-element (remove tile (movable-tiles board)))
                   board (move-tile board tile)))
    board))

(defun walk-to-depth (goal depth)
  "Returns a board exactly DEPTH moves from GOAL. It wanders outwards until it is far enough, and
then comes back along a shortest solution, where each move is exactly one nearer."
  (let ((board goal) (solution '()))
    (with-progress-line
      (loop for tries from 1
            while (< (length solution) depth)
            do (when (> tries 2000)
                 (error "no ~{~dx~d~} board of :depth ~d turned up; the deepest needed ~d moves"
                        (board-shape goal) depth (length solution)))
               (update-progress "looking for a board of depth ~d: ~d so far"
                                depth (length solution))
               (let* ((next (scrambled-board board (+ (- depth (length solution)) (random 8))))
                      (next-solution (shortest-solution next goal)))
                 (when (>= (length next-solution) (length solution))
                   (setf board next solution next-solution)))))
    (apply-moves board (butlast solution depth))))

(defun random-board (size &key goal depth moves)
  "Returns a random solvable board of SIZE, a width or (rows columns). With DEPTH, its shortest
solution has exactly that many moves; with MOVES, it is where a random walk of that many ends. If
GOAL is a board, the result is written as GOAL is.
Example:
(length (ida* (random-board 3 :depth 20))) ;=> 20"
  (numbered-board size "SIZE")
  (require-argument :moves moves '(or null (integer 0)) "a non-negative integer")
  (when (and depth moves) (error "give either :depth or :moves, not both"))
  (let ((goal (chosen-goal size goal)))
    (when depth (check-depth :depth depth goal))
    (cond (moves (scrambled-board goal moves))
          ((null depth) (shuffled-board goal))
          ((small-board-p goal)
           (ranked-board (random-element (nth depth (board-levels goal))) goal))
          (t (walk-to-depth goal depth)))))

(defun random-boards (count size &key goal depth moves)
  "Returns a list of COUNT different boards, each made as RANDOM-BOARD does.
Example:
(mapcar #'manhattan (random-boards 2 3 :moves 1)) ;=> (1 1)"
  (require-argument "COUNT" count '(integer 0) "a non-negative integer")
  (let ((seen (make-hash-table :test #'equal))
        (repeats 0))
    (loop for board = (random-board size :goal goal :depth depth :moves moves)
          while (< (hash-table-count seen) count)
          unless (shiftf (gethash board seen) t)
            collect board and do (setf repeats 0)
          do (when (> (incf repeats) (+ 1000 (* 30 (hash-table-count seen))))
               (error "~:d different boards were asked for, but only ~:d of that kind turned up"
                      count (hash-table-count seen))))))

;;; Samples that are the same every time

(defmacro with-fixed-sample ((seed) &body body)
  "Runs BODY with the same random numbers every time, and leaves the user's own as they were."
  `(let ((*random-state* (make-random-state)))
     (seed-random ,seed)
     ,@body))

(defun evenly-spaced (count vector)
  "Returns a list of the middle elements of COUNT equal parts of VECTOR, or of all if it has fewer."
  (let ((count (min count (length vector))))
    (loop for part below count
          collect (aref vector (floor (* (+ part 1/2) (length vector)) count)))))

(defun boards-at-depth (goal depth count)
  "Returns COUNT boards that are DEPTH moves from GOAL, the same ones every time. Small boards do
not repeat, so there are fewer if fewer exist."
  (if (small-board-p goal)
      (loop for rank in (evenly-spaced count (nth depth (board-levels goal)))
            collect (ranked-board rank goal))
      (with-fixed-sample (depth)
        (loop repeat count collect (walk-to-depth goal depth)))))
