;;;; FIND-PATH: nine classic searches, for any problem.
;;;;
;;;; Seven of them share two loops. BEST-FIRST-SEARCH remembers every state and keeps a queue;
;;;; ITERATIVE-SEARCH remembers only the current path and starts over with a growing bound. What
;;;; tells the algorithms apart is how they rank nodes: see RUN-ALGORITHM.
;;;;
;;;; To experiment, copy this file, change it and LOAD it: your FIND-PATH replaces this one.

;;; A problem is the caller's arguments, and the counts of the search so far.

(defstruct problem
  start goal-p successors heuristic cost weight limit width
  observer                              ; NIL, or a function that is told what happens
  key test                              ; two states are the same if their keys satisfy TEST
  (generated 0) (expanded 0) (bounds '()))

(defun checked-amount (source amount)
  "Returns AMOUNT, which the caller's function SOURCE returned, if it is not negative."
  (if (and (realp amount) (>= amount 0))
      amount
      (error "the ~(~s~) function returned ~s, which is not a non-negative number" source amount)))

(defun expand-state (problem state)
  "Returns the states one step from STATE."
  (let ((states (funcall (problem-successors problem) state)))
    (if (listp states)
        states
        (error "SUCCESSORS returned ~s, which is not a list of states, for ~s" states state))))

;;; A node is a state, its KEY, and the way there: DEPTH steps, which cost G in all. F is what the
;;; search ranks it by, which for A* is g + h.

(defstruct (node (:constructor make-node (state key parent depth g)))
  state key parent depth g f)

(defun state-key (problem state)
  "Returns what STATE is known by."
  (funcall (problem-key problem) state))

(defun start-node (problem)
  "Returns the node where every path begins."
  (incf (problem-generated problem))
  (make-node (problem-start problem) (state-key problem (problem-start problem)) nil 0 0))

(defun child-node (problem parent state key)
  "Returns the node that reaches STATE, which has KEY, in one step from the node PARENT."
  (let ((cost (checked-amount :cost (funcall (problem-cost problem) (node-state parent) state))))
    (incf (problem-generated problem))
    (make-node state key parent (1+ (node-depth parent)) (+ (node-g parent) cost))))

(defun node-h (problem node)
  "Returns the estimate of the cost from NODE to a goal."
  (checked-amount :heuristic (funcall (problem-heuristic problem) (node-state node))))

(defun note-event (problem event node)
  "Tells the observer, which may be tracing or drawing the search, that NODE has been:
  :QUEUED     put among those that wait     :REPEATED   passed over, as its state was met before
  :EXPANDED   chosen, to get its children   :REPLACED   outdated by a cheaper way to its state
  :CUT-OFF    found to be over the bound    :DROPPED    left out of the beam
  :BACKED-UP  given a new F, or NIL         :BOUND      made the start of a search with a new bound"
  (when (problem-observer problem)
    (funcall (problem-observer problem) event node)))

(defun queue-node (problem node f queue)
  "Gives NODE its F, and puts it in QUEUE."
  (setf (node-f node) f)
  (note-event problem :queued node)
  (heap-push node queue))

(defun count-expansion (problem node)
  "Counts NODE as expanded, or ends the search if the limit is used up."
  (when (eql (problem-expanded problem) (problem-limit problem))
    (throw 'give-up :limit))
  (incf (problem-expanded problem))
  (note-event problem :expanded node))

(defun goal-node-p (problem node)
  "True if NODE ends the search."
  (funcall (problem-goal-p problem) (node-state node)))

(defun node-path (node)
  "Returns the states from the start to NODE."
  (nreverse (loop for step = node then (node-parent step)
                  while step
                  collect (node-state step))))

(defun on-path-p (problem key node)
  "True if the way to NODE passes through the state that has KEY."
  (loop for step = node then (node-parent step)
        while step
        thereis (funcall (problem-test problem) key (node-key step))))

(defun children (problem node)
  "Returns a node for each successor of NODE."
  (loop for state in (expand-state problem (node-state node))
        collect (child-node problem node state (state-key problem state))))

;;; The loops. Each returns a goal node, or :EXHAUSTED if there is nothing left to try.

(defun best-first-search (problem rank &key reopen)
  "Expands the queued node of least RANK, the oldest of equals, until that node is a goal.
A state is queued once only, or with REOPEN whenever a cheaper way to it turns up."
  (let ((queue (make-heap :key #'node-f))
        (best (make-hash-table :test (problem-test problem)))) ; each state's latest queued node
    (flet ((consider (node)
             (let ((rival (gethash (node-key node) best)))
               (cond ((or (null rival) (and reopen (< (node-g node) (node-g rival))))
                      (when rival (note-event problem :replaced rival))
                      (setf (gethash (node-key node) best) node)
                      (queue-node problem node (funcall rank node) queue))
                     (t (note-event problem :repeated node)))))
           (outdated-p (node)
             (not (eq node (gethash (node-key node) best)))))
      (consider (start-node problem))
      (loop
        (when (heap-empty-p queue)
          (return :exhausted))
        (let ((node (heap-pop queue)))
          (unless (outdated-p node)
            (count-expansion problem node)
            (when (goal-node-p problem node)
              (return node))
            (mapc #'consider (children problem node))))))))

(defun iterative-search (problem rank)
  "Searches depth first among the nodes whose RANK is within a bound. If no goal is there, it
starts again with the least rank that it turned away as the bound."
  (let* ((start (start-node problem))
         (bound (funcall rank start))
         (next-bound nil))
    (labels ((visit (node)              ; returns a goal at or below NODE, or NIL
               (let ((f (setf (node-f node) (funcall rank node))))
                 (cond ((> f bound)
                        (note-event problem :cut-off node)
                        (setf next-bound (min f (or next-bound f)))
                        nil)
                       ((goal-node-p problem node) node)
                       (t (count-expansion problem node)
                          (loop for state in (expand-state problem (node-state node))
                                for key = (state-key problem state)
                                thereis (and (not (on-path-p problem key node))
                                             (visit (child-node problem node state key)))))))))
      (loop
        (push bound (problem-bounds problem))
        (note-event problem :bound start)
        (let ((goal (visit start)))
          (cond (goal (return goal))
                (next-bound (shiftf bound next-bound nil))
                (t (return :exhausted))))))))

(defun recursive-best-first-search (problem rank)
  "Korf's RBFS. It follows the child of least RANK for as long as no other branch looks better.
On leaving a branch it forgets all of it but its F, which becomes the least turned away below."
  (labels ((visit (node bound)          ; returns a goal, NODE's new F, or NIL at a dead end
             (when (goal-node-p problem node)
               (return-from visit node))
             (count-expansion problem node)
             (loop with branches = (branches node)
                   for best = (heap-pop branches)
                   while best
                   do (when (and bound (> (node-f best) bound))
                        (return (node-f best)))
                      (let ((outcome (visit best (next-best branches bound))))
                        (when (node-p outcome)
                          (return outcome))
                        (setf (node-f best) outcome)
                        (note-event problem :backed-up best)
                        (when outcome
                          (heap-push best branches)))))
           (branches (node)
             (let ((branches (make-heap :key #'node-f)))
               (dolist (child (children problem node) branches)
                 (if (on-path-p problem (node-key child) node)
                     (note-event problem :repeated child)
                     (queue-node problem child (max (node-f node) (funcall rank child))
                                 branches)))))
           (next-best (branches bound)
             (if (heap-empty-p branches)
                 bound
                 (let ((f (node-f (heap-push (heap-pop branches) branches))))
                   (min f (or bound f))))))
    (let ((start (start-node problem)))
      (setf (node-f start) (funcall rank start))
      (note-event problem :queued start)
      (or (visit start nil) :exhausted))))

(defun beam-search (problem rank)
  "Searches breadth first, but keeps of each depth only the WIDTH new states of least RANK.
Returns :WIDTH in place of :EXHAUSTED if it has dropped any."
  (let ((seen (make-hash-table :test (problem-test problem)))
        (candidates (make-heap :key #'node-f))
        (failure :exhausted))
    (flet ((add-candidate (node)
             (queue-node problem node (funcall rank node) candidates))
           (select-beam ()
             (loop with room = (problem-width problem)
                   for node = (heap-pop candidates)
                   while node
                   if (gethash (node-key node) seen)
                     do (note-event problem :dropped node)
                   else if (minusp (decf room))
                     do (note-event problem :dropped node)
                        (setf failure :width)
                   else
                     collect (setf (gethash (node-key node) seen) node))))
      (add-candidate (start-node problem))
      (loop for beam = (select-beam)
            while beam
            do (dolist (node beam)
                 (count-expansion problem node)
                 (when (goal-node-p problem node)
                   (return-from beam-search node))
                 (mapc #'add-candidate (children problem node))))
      failure)))

;;; The nine algorithms

(defun run-algorithm (algorithm problem)
  "Returns a goal node, or the reason why ALGORITHM found none."
  (labels ((h (node)
             (node-h problem node))
           (f (node)
             (+ (node-g node) (* (problem-weight problem) (h node))))
           (minus-depth (node)
             (- (node-depth node))))
    (catch 'give-up
      (case algorithm
        (:breadth-first       (best-first-search problem #'node-depth))
        (:depth-first         (best-first-search problem #'minus-depth))
        (:greedy              (best-first-search problem #'h))
        (:uniform-cost        (best-first-search problem #'node-g :reopen t))
        (:astar               (best-first-search problem #'f :reopen t))
        (:iterative-deepening (iterative-search problem #'node-depth))
        (:ida*                (iterative-search problem #'f))
        (:rbfs                (recursive-best-first-search problem #'f))
        (:beam                (beam-search problem #'f))
        (t (sys::bad-argument :algorithm algorithm
                              (format nil ":astar, :ida*, :rbfs, :breadth-first, :depth-first, ~
                                           :iterative-deepening, :uniform-cost, :greedy or ~
                                           :beam")))))))

;;; Arguments and results

(defun tracing-observer (problem trace)
  "Returns the observer for the argument TRACE, which is T or a function."
  (let ((function (and (not (eq trace t)) (sys::function-argument :trace trace))))
    (lambda (event node)
      (when (eq event :expanded)
        (let ((state (node-state node))
              (h (node-h problem node))
              (parent (node-parent node)))
          (if function
              (funcall function state (node-g node) h (and parent (node-state parent)))
              (sys::print-traced-expansion (problem-expanded problem) state
                                           (node-f node) (node-g node) h)))))))

(defun checked-problem (start goal-p successors
                        &key heuristic cost (weight 1) limit (width 100) key test)
  "Returns the problem that the arguments of FIND-PATH describe, with defaults for those left out."
  (multiple-value-bind (key test) (sys::state-identity start key test)
    (make-problem
     :start start :key key :test test
     :goal-p (sys::function-argument "GOAL-P" goal-p)
     :successors (sys::function-argument "SUCCESSORS" successors)
     :heuristic (sys::function-argument :heuristic (or heuristic (constantly 0)))
     :cost (sys::function-argument :cost (or cost (constantly 1)))
     :weight (sys::require-argument :weight weight '(real 1) "a number of at least 1")
     :width (sys::require-argument :width width '(integer 1) "a positive integer")
     :limit (sys::require-argument :limit limit '(or null (integer 0))
                                   "a non-negative integer or nil"))))

(defun problem-stats (problem outcome started)
  "Returns the counts for SEARCH-STATS of a search that began at the internal time STARTED."
  (append (list :length (and (node-p outcome) (node-depth outcome))
                :generated (problem-generated problem)
                :expanded (problem-expanded problem)
                :seconds (float (sys::seconds-since started)))
          (and (problem-bounds problem)
               (list :bounds (reverse (problem-bounds problem))))))

(defun find-path (start goal-p successors
                  &key (algorithm :astar) heuristic cost (weight 1) limit (width 100)
                    trace key test)
  "Returns the states from START to one that satisfies GOAL-P, the cost of that path and the nodes
expanded; or FAIL, NIL, the nodes expanded and the reason. SUCCESSORS maps a state to a list of
states, HEURISTIC a state to an estimate (0) and COST two states to a step's cost (1). States
compare by their contents, or by KEY and TEST. ALGORITHM is :astar, :ida*, :rbfs, :breadth-first,
:depth-first, :iterative-deepening, :uniform-cost, :greedy, or :beam with WIDTH.
Example:
(find-path 1 (lambda (n) (= n 10)) (lambda (n) (list (+ n 1) (* n 2)))) ;=> (1 2 4 5 10) 4"
  (let ((problem (checked-problem start goal-p successors
                                  :heuristic heuristic :cost cost :weight weight :limit limit
                                  :width width :key key :test test))
        (started (get-internal-real-time)))
    (when trace
      (setf (problem-observer problem) (tracing-observer problem trace)))
    (let ((outcome (run-algorithm algorithm problem)))
      (setf sys::*search-stats* (list* :algorithm algorithm :heuristic (or heuristic :zero)
                                       (problem-stats problem outcome started)))
      (if (node-p outcome)
          (values (node-path outcome) (node-g outcome) (problem-expanded problem))
          (values (sys::failure-symbol) nil (problem-expanded problem) outcome)))))
