;;;; Surveys: the states on which a heuristic is tried, each with its true distance from a goal.
;;;;
;;;; There are three kinds: every board of a small puzzle, a sample of a large one, and the states
;;;; of any problem. In all of them a state goes by a number, so that the 181,440 boards of the
;;;; 8-puzzle need not be lists at once.

(defstruct (survey (:copier nil))
  goal                                  ; a board, or NIL for any other problem
  partial                               ; true if some states are left out
  numbers                               ; a vector of those to be judged, the nearest first
  (fringe #())                          ; and of those that are only one step from them
  distances                             ; a vector by number, with NIL where none is known
  state-function                        ; from a number to its state
  steps-function)                       ; and to a pair (number . cost) for each step from there

(defun survey-state (survey number)
  "Returns the state that goes by NUMBER."
  (funcall (survey-state-function survey) number))

(defun survey-steps (survey number)
  "Returns a pair (number . cost) for each step from the state that goes by NUMBER."
  (funcall (survey-steps-function survey) number))

(defun survey-distance (survey number)
  "Returns the least cost from the state that goes by NUMBER to a goal, or NIL if there is no way."
  (svref (survey-distances survey) number))

(defun numbers-between (start end)
  "Returns a vector of the integers from START to just below END."
  (coerce (loop for number from start below end collect number) 'vector))

;;; Boards

(defun moves-to (numbers)
  "Returns the steps to the boards that go by NUMBERS. Each costs one move."
  (loop for number in numbers collect (cons number 1)))

(defun full-survey (goal)
  "Returns a survey of every board that can reach GOAL. A board's number is its rank."
  (let* ((levels (board-levels goal))
         (ranks (apply #'concatenate 'vector levels))
         ;; The other half of the ranks are those of unsolvable boards.
         (distances (make-array (* 2 (length ranks)) :initial-element nil)))
    (loop for level in levels
          for depth from 0
          do (loop for rank across level
                   do (setf (svref distances rank) depth)))
    (make-survey :goal goal :numbers ranks :distances distances
                 :state-function (lambda (rank) (ranked-board rank goal))
                 :steps-function (lambda (rank) (moves-to (neighbor-ranks rank goal))))))

(defun sample-boards (goal count)
  "Returns COUNT different boards: GOAL, and the ends of ever longer random walks from it."
  (let ((longest (if (<= (length (board-tiles goal)) 16) 120 50)) ; so that they can be solved
        (seen (make-hash-table :test #'equal)))
    (with-fixed-sample (0)
      (loop for index below count
            for board = (scrambled-board goal (ceiling (* index longest) count))
            do (loop while (gethash board seen)
                     do (setf board (scrambled-board board 1)))
            collect (setf (gethash board seen) board)))))

(defun sampled-survey (goal count)
  "Returns a survey of COUNT boards, which it solves."
  (let* ((sample (sample-boards goal count))
         (boards (coerce (remove-duplicates (append sample (mapcan #'neighbors sample))
                                            :test #'equal :from-end t)
                         'vector))
         (numbers (make-hash-table :test #'equal))
         (distances (make-array (length boards) :initial-element nil)))
    (dotimes (number (length boards))
      (setf (gethash (aref boards number) numbers) number))
    (dotimes (number count)
      (update-progress "solving board ~:d of ~:d" (1+ number) count)
      (setf (svref distances number) (solution-depth (aref boards number) goal)))
    (flet ((board (number) (aref boards number))
           (number-of (board) (gethash board numbers))
           (distance (number) (svref distances number)))
      (make-survey :goal goal :partial t :distances distances :state-function #'board
                   :numbers (stable-sort (numbers-between 0 count) #'< :key #'distance)
                   :fringe (numbers-between count (length boards))
                   :steps-function (lambda (number)
                                     (moves-to (mapcar #'number-of (neighbors (board number)))))))))

(defun board-survey (goal count)
  "Returns a survey of all the boards for GOAL, or of COUNT if they are too many."
  (if (small-board-p goal) (full-survey goal) (sampled-survey goal count)))

;;; Any problem: list the states that can be reached, and then search backwards from the goals.

(defstruct (vertex (:constructor make-vertex (number state)) (:copier nil))
  "A state. STEPS has a pair (number . cost) for each step from it, and ARRIVALS for each to it."
  number state steps arrivals)

(defun reachable-vertices (problem)
  "Returns a vector of the states of PROBLEM, breadth first; and true if its limit left some out."
  (let ((vertices (make-array 16 :adjustable t :fill-pointer 0))
        (known (make-hash-table :test (problem-test problem)))
        (partial nil))
    (flet ((vertex (state key)
             (cond ((gethash key known))
                   ((eql (length vertices) (problem-limit problem)) (setf partial t) nil)
                   (t (vector-push-extend (make-vertex (length vertices) state) vertices)
                      (setf (gethash key known) (aref vertices (1- (length vertices))))))))
      (vertex (problem-start problem) (state-key problem (problem-start problem)))
      (loop for number from 0
            while (< number (length vertices))
            do (let ((from (aref vertices number)))
                 (update-progress "listing state ~:d" number)
                 (dolist (child (children problem (make-node (vertex-state from) nil nil 0 0)))
                   (let ((to (vertex (node-state child) (node-key child))))
                     (when to
                       (push (cons (vertex-number to) (node-g child)) (vertex-steps from))
                       (push (cons number (node-g child)) (vertex-arrivals to))))))))
    (values vertices partial)))

(defun goal-distances (vertices problem)
  "Returns a vector of the distance of each of VERTICES from a goal, by Dijkstra's algorithm; and a
list of the numbers of those that have one, the nearest first."
  (let ((distances (make-array (length vertices) :initial-element nil))
        (queue (make-heap :key #'cdr))  ; of (number . distance)
        (settled '()))
    (loop for vertex across vertices
          when (funcall (problem-goal-p problem) (vertex-state vertex))
            do (heap-push (cons (vertex-number vertex) 0) queue))
    (loop until (heap-empty-p queue)
          do (destructuring-bind (number . distance) (heap-pop queue)
               (unless (svref distances number)
                 (setf (svref distances number) distance)
                 (push number settled)
                 (loop for (from . cost) in (vertex-arrivals (aref vertices number))
                       do (heap-push (cons from (+ distance cost)) queue)))))
    (values distances (nreverse settled))))

(defun problem-survey (problem)
  "Returns a survey of the states that can be reached in PROBLEM, up to its limit."
  (multiple-value-bind (vertices partial) (reachable-vertices problem)
    (multiple-value-bind (distances nearest-first) (goal-distances vertices problem)
      (unless nearest-first
        (error "no goal is among the ~:d state~:p ~:[that can be reached~;within :limit~], so the ~
                heuristic cannot be judged" (length vertices) partial))
      (let ((dead-ends (loop for number below (length vertices)
                             unless (svref distances number) collect number)))
        (make-survey :partial partial :distances distances
                     :numbers (concatenate 'vector nearest-first dead-ends)
                     :state-function (lambda (number) (vertex-state (aref vertices number)))
                     :steps-function (lambda (number)
                                       (reverse (vertex-steps (aref vertices number)))))))))
