;;;; Checking a heuristic for any problem: list the states that can be reached, find the true
;;;; distance of each by searching backwards from the goals, and compare.

(defstruct (vertex (:constructor make-vertex (number state)) (:copier nil))
  "A state. ARRIVALS has a list (vertex cost) for each step to it. DISTANCE is NIL for a dead end."
  number state arrivals distance)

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
                     (when to (push (list from (node-g child)) (vertex-arrivals to))))))))
    (values vertices partial)))

(defun nearest-first (vertices problem)
  "Gives VERTICES their distances, by Dijkstra's algorithm, and returns them in that order."
  (let ((queue (make-heap :key #'second)))
    (loop for vertex across vertices
          when (funcall (problem-goal-p problem) (vertex-state vertex))
            do (heap-push (list vertex 0) queue))
    (append (loop for (vertex distance) = (heap-pop queue)
                  while vertex
                  unless (vertex-distance vertex)
                    collect vertex
                    and do (setf (vertex-distance vertex) distance)
                           (loop for (from cost) in (vertex-arrivals vertex)
                                 do (heap-push (list from (+ distance cost)) queue)))
            (remove-if #'vertex-distance (coerce vertices 'list)))))

(defun report-vertex-faults (vertices estimates)
  "Prints the verdicts on the ESTIMATES of VERTICES, which come nearest first. Returns a list of the
state that shows a fault, or NIL."
  (flet ((estimate (vertex) (svref estimates (vertex-number vertex)))
         (text (vertex) (printed-flat (vertex-state vertex))))
    (let* ((over (remove-if-not (lambda (vertex)
                                  (and (vertex-distance vertex)
                                       (exceeds-p (estimate vertex) (vertex-distance vertex))))
                                vertices))
           (jumps (loop for to in vertices
                        nconc (loop for (from cost) in (vertex-arrivals to)
                                    when (exceeds-p (- (estimate from) (estimate to)) cost)
                                      collect (list from to cost))))
           (jump (first (stable-sort (copy-list jumps) (lambda (a b) (and a (or (null b) (< a b))))
                                     :key (lambda (jump) (vertex-distance (first jump)))))))
      (format t "Admissible: ~:[yes~;no~], ~:d state~:p overestimated.~%" over (length over))
      (when over
        (format t "  ~a gets ~a, but a goal can be reached for ~a.~%" (text (first over))
                (printed-flat (estimate (first over)))
                (printed-flat (vertex-distance (first over)))))
      (format t "Consistent: ~:[yes~;no~], ~:d step~:p lowering the estimate by more than the ~
                 cost.~%" jumps (length jumps))
      (when jump
        (destructuring-bind (from to cost) jump
          (format t "  ~a gets ~a, but ~a, at a cost of ~a, gets ~a.~%"
                  (text from) (printed-flat (estimate from)) (text to) (printed-flat cost)
                  (printed-flat (estimate to)))))
      (and (or over jump) (list (vertex-state (first (or over jump))))))))

(defun check-problem-heuristic (heuristic same-as problem)
  "Reports on HEURISTIC for PROBLEM. Returns a list of the state that shows a fault, or NIL."
  (require-argument :limit (problem-limit problem) '(or null (integer 1))
                    "a positive integer or nil")
  (multiple-value-bind (vertices partial) (with-progress-line (reachable-vertices problem))
    (let* ((ordered (nearest-first vertices problem))
           (survey (make-survey :levels (list (map 'vector #'vertex-number ordered)) :fringe #()
                                :board-function (lambda (at) (vertex-state (aref vertices at)))
                                :estimates (make-array (length vertices)))))
      (unless (vertex-distance (first ordered))
        (error "no goal is among the ~:d state~:p ~:[that can be reached~;within :limit~], so the ~
                heuristic cannot be judged" (length vertices) partial))
      (multiple-value-bind (mishap state)
          (with-progress-line (fill-estimates survey (function-argument "HEURISTIC" heuristic)))
        (cond (mishap (format t "~&On ~a the heuristic ~a~%" (printed-flat state) mishap)
                      (list state))
              (t (format t "~&Checked ~:[all~;only the first~] ~:d state~:p that can be reached.~%"
                         partial (length vertices))
                 (let ((faulty (report-vertex-faults ordered (survey-estimates survey)))
                       (differing (and same-as (report-difference
                                                survey (function-argument :same-as same-as)))))
                   (or faulty differing))))))))
