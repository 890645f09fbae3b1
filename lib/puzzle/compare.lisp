;;;; The textbook experiment: how many nodes each heuristic costs at each depth.

(defun tree-nodes (branching depth)
  "Returns 1 + b + ... + b^DEPTH, the size of a tree whose every node has BRANCHING children."
  (let ((sum 1))
    (dotimes (level depth sum)
      (setf sum (1+ (* sum branching))))))

(defun effective-branching-factor (nodes depth)
  "Returns the branching of a uniform tree that has NODES nodes down to DEPTH, by bisection."
  (let ((low 0d0)
        (high (expt (float nodes 1d0) (/ depth))))
    (loop repeat 40
          do (let ((middle (/ (+ low high) 2)))
               (if (< (tree-nodes middle depth) nodes)
                   (setf low middle)
                   (setf high middle))))
    (float high 1.0)))

(defun heuristic-label (heuristic number)
  "Returns a name for HEURISTIC, which is the NUMBERth in the comparison."
  (let ((name (if (functionp heuristic) (function-name heuristic) heuristic)))
    (if (and name (not (member name '(goal-wrapper remembered))))
        (format nil "~(~a~)" name)
        (format nil "heuristic ~d" number))))

(defun quiet-search (algorithm board goal heuristic)
  "Runs a search with no cut-off, dropping whatever HEURISTIC prints. Returns its SEARCH-STATS."
  (let ((*standard-output* (make-broadcast-stream))
        (*search-stats* nil))
    (if (eq algorithm :astar)
        (astar board goal :heuristic heuristic :limit nil)
        (ida* board goal :heuristic heuristic))
    *search-stats*))

(defun measure-heuristic (heuristic label algorithm boards goal depth)
  "Returns a list of the mean nodes generated on BOARDS, the effective branching factor, and how
many of the solutions were longer than DEPTH."
  (loop for board in boards
        for index from 1
        for stats = (quiet-search algorithm board goal heuristic)
        do (update-progress "depth ~d, ~a: board ~d of ~d" depth label index (length boards))
        sum (getf stats :generated) into total
        count (> (getf stats :length) depth) into too-long
        finally (let ((mean (/ total (length boards))))
                  (return (list (float mean) (effective-branching-factor mean depth) too-long)))))

(defun nodes-bar (nodes)
  "Returns a bar with one mark for each doubling of NODES."
  (make-string (round (log nodes 2)) :initial-element #\#))

(defun print-comparison-row (row labels width)
  "Prints a line for each heuristic at one depth, with LABELS padded to WIDTH."
  (loop for (nodes branching too-long) in (rest row)
        for label in labels
        for depth = (plain-number (first row)) then ""
        do (format t "~5@a  ~va ~11:d ~5,2f  ~a~[~:;~:*  (~d not shortest)~]~%"
                   depth width label (round nodes) branching (nodes-bar nodes) too-long)))

(defun default-depths (goal)
  "Returns the even depths from 2 to 24, or as many of them as GOAL has boards at."
  (loop for depth from 2 to (min 24 (or (greatest-depth goal) 24)) by 2 collect depth))

(defun check-comparison (heuristics algorithm depths count goal)
  "Signals an error if an argument of COMPARE-HEURISTICS is wrong, before anything is printed."
  (unless (and heuristics (finite-list-p heuristics))
    (bad-argument "HEURISTICS" heuristics "a list such as (:misplaced :manhattan)" 'cons))
  (dolist (heuristic heuristics)
    (unless (keywordp heuristic)
      (function-argument "each of HEURISTICS" heuristic))
    (quiet-search :astar goal goal heuristic))
  (search-algorithm-argument algorithm)
  (require-argument :count count '(integer 1) "a positive integer")
  (unless (and (finite-list-p depths) (every (lambda (depth) (typep depth '(integer 1))) depths))
    (bad-argument :depths depths "a list of positive integers" 'list))
  (dolist (depth depths)
    (check-depth "each of :depths" depth goal)))

(defun compare-heuristics (heuristics &key (algorithm :astar) size goal depths (count 100))
  "Solves the same COUNT boards at each of DEPTHS with each of HEURISTICS, by :astar or :ida*, and
prints the mean nodes generated and the effective branching factor. Returns a row for each depth:
the depth, and then for each heuristic those two figures and the number of overlong solutions.
Example:
(mapcar #'first (compare-heuristics '(:misplaced :manhattan) :depths '(4 8))) ;=> (4 8)"
  (let* ((goal (chosen-goal size goal))
         (depths (or depths (default-depths goal))))
    (check-comparison heuristics algorithm depths count goal)
    (let* ((labels (loop for heuristic in heuristics
                         for number from 1
                         collect (heuristic-label heuristic number)))
           (width (reduce #'max labels :key #'length :initial-value (length "heuristic"))))
      (format t "~&~a: mean nodes generated on up to ~:d board~:p a depth. Each # is a doubling.~%~
                 depth  ~va       nodes    b*~%"
              (if (eq algorithm :astar) "A*" "IDA*") count width "heuristic")
      (loop for depth in depths
            for boards = (boards-at-depth goal depth count)
            for row = (with-progress-line
                        (cons depth (mapcar (lambda (heuristic label)
                                              (measure-heuristic heuristic label algorithm
                                                                 boards goal depth))
                                            heuristics labels)))
            do (print-comparison-row row labels width)
            collect row))))
