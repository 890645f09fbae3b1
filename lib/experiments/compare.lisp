;;;; COMPARE-HEURISTICS, the textbook experiment: how many nodes each heuristic costs at each depth.

(define-public "TILELISP" compare-heuristics)

;;; Running. Each row is printed as soon as it is known.

(defun printed-row (depth contests experiment)
  "Prints and returns the row for CONTESTS, which have DEPTH."
  (let ((row (contests-row depth contests experiment)))
    (print-comparison-row row experiment)
    row))

(defun compare-at-depths (experiment depths count)
  "Returns the rows of EXPERIMENT on COUNT boards at each of DEPTHS."
  (print-comparison-heading experiment count)
  (loop for depth in depths
        for boards = (boards-at-depth (experiment-goal experiment) depth count)
        collect (printed-row depth (run-contests-on boards depth experiment) experiment)))

(defun compare-from-starts (experiment starts)
  "Returns the rows of EXPERIMENT on the user's STARTS: one for each depth, and one for them all."
  (print-comparison-heading experiment nil)
  (let* ((contests (run-contests-on starts nil experiment))
         (depths (sort (remove-duplicates (remove nil (mapcar #'contest-depth contests))) #'<)))
    (append (loop for depth in depths
                  for alike = (remove depth contests :key #'contest-depth :test-not #'eql)
                  collect (printed-row depth alike experiment))
            (list (printed-row :all contests experiment)))))

;;; Arguments

(defun comparison-depths (depths goal)
  "Returns DEPTHS, checked; or else the even ones from 2 to 24 at which GOAL has boards."
  (unless (and (finite-list-p depths) (every (lambda (depth) (typep depth '(integer 1))) depths))
    (bad-argument :depths depths "a list of positive integers" 'list))
  (dolist (depth depths)
    (check-depth "each of :depths" depth goal))
  (or depths (loop for depth from 2 to (min 24 (or (greatest-depth goal) 24)) by 2 collect depth)))

(defun comparison-goal (boards goal)
  "Returns GOAL in the form of BOARDS, all of which must be able to reach it."
  (unless (and boards (finite-list-p boards))
    (bad-argument :boards boards "a list of boards" 'cons))
  (let ((first-goal (resolve-goal (first boards) goal)))
    (dolist (board boards first-goal)
      (cond ((not (equal (resolve-goal board goal) first-goal))
             (signal-board-error "~a is not written like the first board" (printed-flat board)))
            ((not (solvablep board first-goal))
             (signal-board-error "~a" (no-solution-text board first-goal)))))))

(defun board-experiment (boards boardsp size goal depths)
  "Returns an experiment on BOARDS if BOARDSP says that they were given, or else on those of SIZE."
  (when (and boardsp (or depths size))
    (error ":boards goes with neither :depths nor :size"))
  (make-experiment :goal (if boardsp (comparison-goal boards goal) (chosen-goal size goal))))

(defun problem-experiment (starts goal-p successors options board-options)
  "Returns an experiment on any problem. BOARD-OPTIONS is true if an option for boards was given."
  (unless (and starts goal-p successors (not board-options))
    (error "a problem needs :starts, :goal-p and :successors, and takes none of :boards, :goal, ~
            :size and :depths"))
  (unless (finite-list-p starts)
    (bad-argument :starts starts "a list of states" 'cons))
  (make-experiment :goal-p goal-p :successors successors :options options))

(defun try-contender (contender start experiment)
  "Gives CONTENDER next to nothing to do, so that a wrong argument shows before the table starts."
  (let ((*standard-output* (make-broadcast-stream))
        (*search-stats* nil)
        (goal (experiment-goal experiment)))
    (cond ((contender-solver contender))
          (goal (run-contender contender goal experiment))
          (t (let ((problem (contender-problem contender start experiment)))
               (setf (problem-limit problem) 0)
               (run-algorithm (contender-algorithm contender) problem))))))

(defun checked-contenders (entries algorithm start experiment)
  "Returns the contenders for ENTRIES. START is any start of a problem."
  (unless (and entries (finite-list-p entries))
    (bad-argument "HEURISTICS" entries "a list such as (:misplaced :manhattan)" 'cons))
  (loop with usual-heuristic = (if (experiment-goal experiment) :manhattan :zero)
        for entry in entries
        for number from 1
        for contender = (entry-contender entry number usual-heuristic algorithm)
        do (try-contender contender start experiment)
        collect contender))

(defun compare-heuristics (heuristics &key (algorithm :astar) size goal depths (count 100)
                                        (boards nil boardsp) show (timeout 10) csv plot
                                        starts goal-p successors cost key test)
  "Solves the same COUNT boards at each of DEPTHS, or else your BOARDS, with each of HEURISTICS, and
prints the mean nodes generated and the effective branching factor. For any other problem, give a
list of STARTS, and GOAL-P, SUCCESSORS and the rest as for FIND-PATH. An entry may be a list such as
(:heuristic h :label \"name\" :algorithm :ida* :weight 2) or (:solver f). SHOW may list :time,
:length and :frontier. A search has TIMEOUT seconds. CSV and PLOT name files to write. Returns a row
for each depth: the depth, and for each entry those two figures and a count of overlong solutions.
Example:
(mapcar #'first (compare-heuristics '(:misplaced :manhattan) :depths '(4 8))) ;=> (4 8)"
  (require-argument :count count '(integer 1) "a positive integer")
  (require-argument :timeout timeout '(or null (real (0))) "a positive number of seconds or nil")
  (unless (and (finite-list-p show) (subsetp show '(:time :length :frontier)))
    (bad-argument :show show "a list of any of :time, :length and :frontier" 'list))
  (when csv (check-picture-path csv "csv"))
  (when plot (check-picture-path plot "svg"))
  (let ((experiment (if (or starts goal-p successors cost)
                        (problem-experiment starts goal-p successors
                                            (list :cost cost :key key :test test)
                                            (or boardsp goal size depths))
                        (board-experiment boards boardsp size goal depths))))
    (setf (experiment-show experiment) show
          (experiment-timeout experiment) timeout
          (experiment-contenders experiment)
          (checked-contenders heuristics algorithm (first starts) experiment))
    (let ((rows (if (or starts boards)
                    (compare-from-starts experiment (or starts boards))
                    (compare-at-depths experiment
                                       (comparison-depths depths (experiment-goal experiment))
                                       count))))
      (when csv (write-text-file csv (comparison-csv rows (experiment-labels experiment))))
      (when plot (write-text-file plot (comparison-plot rows (experiment-labels experiment))))
      (loop for row in rows
            collect (cons (figure-row-depth row)
                          (loop for figure in (figure-row-figures row)
                                collect (figure-list figure show)))))))
