;;;; The A* exercise, which tilelisp grade has built in as --assignment astar.
;;;;
;;;; Outside a check's form, H1, H2 and ASTAR are tilelisp's own.

(assignment "A* for the 8-puzzle")

(defparameter *goal* '(1 2 3 4 5 6 7 8 b))
(defparameter *cut-off* 2000 "The most nodes that a search may expand.")

(defparameter *states-checked* '() "Those that the checks have been given so far, in order.")

(defun hidden-p (state)
  "With --seed, every other state is hidden, so that a trial run does not give them all away."
  (unless (member state *states-checked* :test #'equal)
    (setf *states-checked* (append *states-checked* (list state))))
  (and (seed-given-p) (oddp (position state *states-checked* :test #'equal))))

;;; Judging an answer of ASTAR

(defun path-fault (path start optimum)
  "Returns NIL if PATH is the states of OPTIMUM moves from START to the goal, or what is wrong."
  (cond ((atom path) (format nil "returned ~s for the path" path))
        ((not (equal (first path) start)) "the path does not start with the start state")
        ((loop for (this next) on path
               for step from 1 below (length path)
               unless (member next (neighbors this) :test #'equal)
                 return (format nil "state ~d of the path, ~s, is not one move from state ~d"
                                (1+ step) next step)))
        ((not (equal (first (last path)) *goal*)) "the path does not end with the goal")
        ((/= (1- (length path)) optimum)
         (format nil "~d moves, the optimum is ~d" (1- (length path)) optimum))))

(defun answer-fault (answer start optimum)
  "Returns NIL if ANSWER is a list of a shortest path, its length and a count, or what is wrong."
  (let ((moves (second answer))
        (count (third answer)))
    (cond ((< (length answer) 3) "expected a path, its length and a count of nodes")
          ((path-fault (first answer) start optimum))
          ((not (eql moves optimum))
           (format nil "the length is given as ~s, but the path has ~d move~:p" moves optimum))
          ((not (and (integerp count) (<= 0 count *cut-off*)))
           (format nil "the count of nodes is ~s, not a number up to ~d" count *cut-off*)))))

(defun check-search (start optimum)
  "The answer may be three values, or a list of three."
  (check `(astar ',start ',*goal*)
         :hidden (hidden-p start)
         :values 3
         :satisfies (lambda (first &rest others)
                      (let* ((listed (and (consp first) (rest first) (atom (second first))))
                             (fault (answer-fault (if listed first (cons first others))
                                                  start optimum)))
                        (values (not fault) fault)))))

;;; Choosing states

(defparameter *unused* (make-array 32 :initial-element '()) "The states not yet drawn, by depth.")

(defun draw-state (depth)
  "Returns a random state that needs DEPTH moves, and is new if any such is left."
  (let* ((states (or (aref *unused* depth) (boards-of-depth depth *goal*)))
         (state (nth (random (length states)) states)))
    (setf (aref *unused* depth) (remove state states))
    state))

(defun most-expansions (state moves)
  "Returns the most nodes that any A* expands for STATE, MOVES from the goal: with the weaker
heuristic, the worst ties and no check for repeated states."
  (if (> (h1 state *goal*) moves)
      0
      (1+ (loop for next in (neighbors state) sum (most-expansions next (1- moves))))))

(defun misleads-p (state depth &rest options)
  "True if A* with OPTIONS takes more than DEPTH moves for STATE, whatever its ties."
  (loop for ties in '(:oldest :deepest)
        always (> (nth-value 1 (apply #'astar state *goal* :ties ties :limit nil options)) depth)))

(defun shows-greed-p (state depth)
  (misleads-p state depth :weight 50))

(defun shows-excess-p (state depth)
  "True if even a slight overestimate gives a longer path."
  (and (misleads-p state depth :weight 2)
       (misleads-p state depth
                   :heuristic (lambda (state) (+ (h1 state *goal*) (h2 state *goal*))))))

(defun telling-state (depth tellingp)
  "Returns a state of DEPTH that every A* solves within the cut-off, and is TELLINGP if it can."
  (loop for tries from 1
        for state = (draw-state depth)
        when (and (or (> tries 1000) (< depth 7) (funcall tellingp state depth))
                  (< (most-expansions state depth) *cut-off*))
          return state))

;;; The questions

(defparameter *states*
  (loop for cell below 9
        collect (loop for state = (draw-state (+ 16 (random 8)))
                      when (eq (nth cell state) 'b) return state))
  "One with the blank in each cell.")

(defparameter *scored* (list* *goal* (draw-state 1) *states*))

(question "neighbor" ()
  (dolist (state *states*)
    (check `(neighbor ',state) :is (neighbors state) :hidden (hidden-p state))))

(question "h1" ()
  (dolist (state *scored*)
    (check `(h1 ',state ',*goal*) :is (h1 state *goal*) :hidden (hidden-p state)
                                  :tolerance 0))) ; so 4.0 passes for 4

(question "h2" ()
  (dolist (state *scored*)
    (check `(h2 ',state ',*goal*) :is (h2 state *goal*) :hidden (hidden-p state)
                                  :tolerance 0)))

(question "astar" ()
  (let ((hardest (telling-state 12 #'shows-excess-p))) ; before the others use up its few states
    (dolist (depth '(0 1 2 3 4 5 6 7 8 8 9 9 10 10 11 11 12 12))
      (check-search (telling-state depth #'shows-greed-p) depth))
    (check-search hardest 12)))
