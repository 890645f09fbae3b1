;;;; The figures of COMPARE-HEURISTICS: contests, and what those of one depth come to.

(define-public "TILELISP" effective-branching-factor)

(defun tree-nodes (branching depth)
  "Returns 1 + b + ... + b^DEPTH, the size of a tree whose every node has BRANCHING children."
  (let ((sum 1))
    (dotimes (level depth sum)
      (setf sum (1+ (* sum branching))))))

(defun effective-branching-factor (nodes depth)
  "Returns the b for which a uniform tree of DEPTH has NODES nodes: 1 + b + ... + b^DEPTH.
Example:
(round (effective-branching-factor 15 3)) ;=> 2"
  (require-argument "NODES" nodes '(real 1) "a number of at least 1")
  (require-argument "DEPTH" depth '(integer 1) "a positive integer")
  (let ((low 0d0)
        (high (expt (float nodes 1d0) (/ depth))))
    (loop repeat 40
          do (let ((middle (/ (+ low high) 2)))
               (if (< (tree-nodes middle depth) nodes)
                   (setf low middle)
                   (setf high middle))))
    (float high 1.0)))

(defstruct (contest (:copier nil))
  "The EFFORTS from one start, with NIL for each contender that failed. The best solution known has
DEPTH steps and the least COST. Those are NIL if none is known."
  depth cost efforts)

(defun run-contest (start depth experiment)
  "Returns the contest of START. If its DEPTH is NIL, and it is no board small enough to be solved
at no cost, the cheapest solution that any contender finds stands for the best."
  (let* ((goal (experiment-goal experiment))
         (depth (or depth (and goal (small-board-p goal) (solution-depth start goal))))
         (efforts (loop for contender in (experiment-contenders experiment)
                        collect (measure-effort contender start experiment)))
         (best (first (stable-sort (remove nil (copy-list efforts)) #'< :key #'effort-cost))))
    (make-contest :efforts efforts
                  :depth (or depth (and best (effort-length best)))
                  :cost (or depth (and best (effort-cost best))))))

(defun run-contests-on (starts depth experiment)
  "Returns a contest for each of STARTS, which have DEPTH if that is not NIL."
  (with-progress-line
    (loop for start in starts
          for index from 1
          do (update-progress "~@[depth ~d: ~]~:[start~;board~] ~d of ~d"
                              depth (experiment-goal experiment) index (length starts))
          collect (run-contest start depth experiment))))

(defstruct (figure (:copier nil))
  "What some contests come to for one contender. NODES, SECONDS and LENGTH are means over those that
it solved. Any may be NIL, if it is not known."
  nodes branching too-long seconds length frontier unsolved)

(defstruct (figure-row (:copier nil))
  "The FIGURES of the contenders at one DEPTH, which may be :ALL."
  depth figures)

(defun column-figure (contests column depth)
  "Returns the figure for the efforts in COLUMN of CONTESTS, which have DEPTH."
  (flet ((effort (contest) (nth column (contest-efforts contest))))
    (let* ((solved (remove-if-not #'effort contests))
           (efforts (mapcar #'effort solved)))
      (flet ((mean (key)
               (and efforts (every key efforts)
                    (/ (reduce #'+ efforts :key key) (length efforts))))
             (too-long-p (contest)
               (exceeds-p (effort-cost (effort contest)) (contest-cost contest))))
        (let ((nodes (mean #'effort-nodes)))
          (make-figure
           :nodes nodes :seconds (mean #'effort-seconds) :length (mean #'effort-length)
           :branching (and nodes (>= nodes 1) (typep depth '(integer 1))
                           (effective-branching-factor nodes depth))
           :frontier (and (mean #'effort-frontier) (reduce #'max efforts :key #'effort-frontier))
           :too-long (count-if #'too-long-p solved)
           :unsolved (- (length contests) (length solved))))))))

(defun contests-row (depth contests experiment)
  "Returns the row for CONTESTS, which have DEPTH."
  (make-figure-row :depth depth
                   :figures (loop for column below (length (experiment-contenders experiment))
                                  collect (column-figure contests column depth))))
