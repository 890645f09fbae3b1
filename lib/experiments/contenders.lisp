;;;; The entries of COMPARE-HEURISTICS, and measuring one of them from one start.

(defconstant +most-stalls+ 3 "An entry is dropped after so many stopped searches in a row.")

(defstruct (contender (:copier nil))
  "A HEURISTIC under an ALGORITHM with its OPTIONS, or else a SOLVER of the user's."
  label heuristic algorithm options solver
  (stalls 0))

(defstruct (experiment (:copier nil))
  "What is compared, and on what: on boards, which have a GOAL, or on any other problem."
  contenders show timeout
  goal
  goal-p successors options)            ; the problem's, as FIND-PATH takes them

(defstruct (effort (:copier nil))
  "What one search took to find a solution of LENGTH steps, and what that COST. NODES and FRONTIER
are NIL if they are not known."
  length cost nodes seconds frontier)

;;; Entries

(defun function-label (function number)
  "Returns a name for FUNCTION, a heuristic or a solver, which is the NUMBERth in the comparison."
  (let ((name (if (functionp function) (function-name (untraced function)) function)))
    (if (and name (not (member name '(goal-wrapper remembered pattern-heuristic))))
        (format nil "~(~a~)" name)
        (format nil "heuristic ~d" number))))

(defun entry-contender (entry number usual-heuristic usual-algorithm)
  "Returns the contender for ENTRY, the NUMBERth: a heuristic, or a list of keyword arguments that
may start with one."
  (with-keywords (label (heuristic usual-heuristic) algorithm weight width solver)
      (compare-heuristics (cond ((or (atom entry) (member (first entry) '(function lambda quote)))
                                 (list :heuristic entry))
                                ((oddp (length entry)) (cons :heuristic entry))
                                (t entry)))
    (unless (keywordp heuristic) (function-argument "each of HEURISTICS" heuristic))
    (make-contender
     :label (harmless-line (if label
                               (princ-to-string label)
                               (format nil "~a~@[ ~(~a~)~]~@[ x~a~]"
                                       (function-label (or solver heuristic) number)
                                       algorithm weight)))
     :heuristic heuristic :algorithm (and (not solver) (or algorithm usual-algorithm))
     :options (list* :weight (or weight 1) (and width (list :width width)))
     :solver (and solver (function-argument :solver solver)))))

(defun contender-problem (contender start experiment)
  "Returns the problem that CONTENDER has to solve from START."
  (let ((heuristic (contender-heuristic contender)))
    (if (experiment-goal experiment)
        (apply #'board-problem start (experiment-goal experiment) (contender-algorithm contender)
               heuristic (contender-options contender))
        (apply #'checked-problem start
               (experiment-goal-p experiment) (experiment-successors experiment)
               :heuristic (if (eq heuristic :zero) nil heuristic)
               (append (contender-options contender) (experiment-options experiment))))))

;;; Running a search. Each of these returns its answer, and the nodes generated if that is known.

(defun run-builtin (contender board goal &rest options)
  "Runs the builtin ASTAR or IDA* for CONTENDER. OPTIONS are further keyword arguments."
  (let ((options (list* :heuristic (contender-heuristic contender)
                        (append options (contender-options contender)))))
    (values (ecase (contender-algorithm contender)
              (:astar (apply #'astar board goal :limit nil options))
              (:ida* (apply #'ida* board goal options)))
            (getf *search-stats* :generated))))

(defun run-solver (solver start goal)
  "Runs the user's SOLVER. GOAL is NIL unless START is a board."
  (multiple-value-bind (answer length count)
      (solver-values (multiple-value-list (funcall (if goal (on-copies solver goal) solver) start))
                     start)
    (declare (ignore length))
    (values answer (getf *search-stats* :generated (and (integerp count) count)))))

(defun uses-builtin-p (contender experiment)
  "True if a builtin can do the work of CONTENDER, which is much quicker than FIND-PATH."
  (and (experiment-goal experiment) (member (contender-algorithm contender) '(:astar :ida*))))

(defun run-contender (contender start experiment)
  "Runs CONTENDER from START, by the quickest means."
  (cond ((contender-solver contender)
         (run-solver (contender-solver contender) start (experiment-goal experiment)))
        ((uses-builtin-p contender experiment)
         (run-builtin contender start (experiment-goal experiment)))
        (t (let* ((problem (contender-problem contender start experiment))
                  (outcome (run-algorithm (contender-algorithm contender) problem)))
             (setf *search-stats* (list :expanded (problem-expanded problem)))
             (values (if (node-p outcome) (node-path outcome) :fail)
                     (problem-generated problem))))))

(defun within-limits (function experiment)
  "Returns a list of the values of FUNCTION, or NIL if it runs out of memory or of the time that
EXPERIMENT allows. What it prints is dropped."
  (let ((*standard-output* (make-broadcast-stream)))
    (handler-case (multiple-value-bind (finished values)
                      (call-with-time-limit (experiment-timeout experiment) function)
                    (and finished values))
      (storage-condition () nil))))

;;; What only a second search can show. It is watched, so that the timed one need not be.

(defun watch-contender (contender start experiment observer)
  "Runs CONTENDER from START, and calls OBSERVER with the problem, each event and its node."
  (let ((problem (contender-problem contender start experiment)))
    (setf (problem-observer problem) (lambda (event node) (funcall observer problem event node)))
    (run-algorithm (contender-algorithm contender) problem)))

(defun longest-path (contender start experiment)
  "Returns the most nodes on the path of a search that remembers nothing else."
  (let ((most 1))
    (flet ((note-expansion (depth)
             (setf most (max most (+ depth 2))))) ; the start, DEPTH more, and a child
      (if (uses-builtin-p contender experiment)
          (run-builtin contender start (experiment-goal experiment)
                       :trace (lambda (board g h parent)
                                (declare (ignore board h parent))
                                (note-expansion g)))
          (watch-contender contender start experiment
                           (lambda (problem event node)
                             (declare (ignore problem))
                             (when (eq event :expanded)
                               (note-expansion (node-depth node)))))))
    most))

(defun longest-queue (contender start experiment)
  "Returns the most nodes that ever wait to be expanded."
  (let ((waiting (make-hash-table :test #'eq))
        (most 1))
    (watch-contender contender start experiment
                     (lambda (problem event node)
                       (declare (ignore problem))
                       (case event
                         (:queued (setf (gethash node waiting) t
                                        most (max most (hash-table-count waiting))))
                         ((:expanded :replaced :dropped) (remhash node waiting)))))
    most))

(defun longest-builtin-queue (contender board goal)
  "Returns the same for the builtin ASTAR, whose queue it works out from the trace."
  (let ((least-g (make-hash-table :test #'equal))
        (waiting (make-hash-table :test #'equal))
        (most 1))
    (flet ((note-expansion (state g h parent)
             (declare (ignore h parent))
             (remhash state waiting)
             (setf (gethash state least-g) g)
             (dolist (next (and (not (equal state goal)) (neighbors state)))
               (when (< (1+ g) (gethash next least-g most-positive-fixnum))
                 (setf (gethash next least-g) (1+ g)
                       (gethash next waiting) t)))
             (setf most (max most (hash-table-count waiting)))))
      (run-builtin contender board goal :trace #'note-expansion))
    most))

(defun greatest-frontier (contender start experiment)
  "Returns the figure for :FRONTIER."
  (cond ((member (contender-algorithm contender) '(:ida* :iterative-deepening :rbfs))
         (longest-path contender start experiment))
        ((uses-builtin-p contender experiment)
         (longest-builtin-queue contender start (experiment-goal experiment)))
        (t (longest-queue contender start experiment))))

;;; The move back. IDA* and iterative deepening never generate a node's parent again, and the
;;; others do. Where a table has both kinds, the others' counts are given without those nodes.

(defun generates-move-back-p (contender)
  "True if CONTENDER is known to count the way back to a node's parent among the nodes generated."
  (not (member (contender-algorithm contender) '(nil :ida* :iterative-deepening))))

(defun mixes-counts-p (experiment)
  "True if some of the algorithms in EXPERIMENT generate the move back, and some do not."
  (let ((contenders (remove-if #'contender-solver (experiment-contenders experiment))))
    (and (some #'generates-move-back-p contenders)
         (notevery #'generates-move-back-p contenders))))

(defun watched-moves-back (contender start experiment)
  "Returns how many of the nodes that CONTENDER generates go back to their parent's parent."
  (let ((count 0))
    (watch-contender contender start experiment
                     (lambda (problem event node)
                       (when (and (member event '(:queued :repeated))
                                  (>= (node-depth node) 2)
                                  (funcall (problem-test problem) (node-key node)
                                           (node-key (node-parent (node-parent node)))))
                         (incf count))))
    count))

(defun board-moves-back (contender expanded)
  "Returns the same for a board, from the nodes EXPANDED. Each has one move back, but for the start
and for the goal, which all but RBFS count as expanded."
  (max 0 (- expanded (if (eq (contender-algorithm contender) :rbfs) 1 2))))

;;; Measuring

(defun path-cost (problem path)
  "Returns the cost of PATH if it is a list of states that solves PROBLEM, and otherwise NIL."
  (flet ((matching-node (state nodes)
           (find (state-key problem state) nodes :key #'node-key :test (problem-test problem))))
    (and (consp path) (finite-list-p path)
         (loop for state in path
               for node = (matching-node state (list (start-node problem)))
                 then (matching-node state (children problem node))
               always node
               finally (return (and (goal-node-p problem node) (node-g node)))))))

(defun answer-effort (answer contender start experiment)
  "Returns an effort with the length and the cost of ANSWER, or NIL if it is no solution."
  (let ((goal (experiment-goal experiment)))
    (if goal
        (and (not (solution-fault start answer goal nil))
             (make-effort :length (solution-length answer) :cost (solution-length answer)))
        (let ((cost (path-cost (contender-problem contender start experiment) answer)))
          (and cost (make-effort :length (1- (length answer)) :cost cost))))))

(defun fair-nodes (generated contender start experiment)
  "Returns the nodes GENERATED by the search that has just ended, as the table counts them."
  (cond ((not (and (generates-move-back-p contender) (mixes-counts-p experiment))) generated)
        ((experiment-goal experiment)
         (- generated (board-moves-back contender (getf *search-stats* :expanded))))
        (t (let ((*standard-output* (make-broadcast-stream)))
             (- generated (watched-moves-back contender start experiment))))))

(defun measure-effort (contender start experiment)
  "Returns the effort of CONTENDER from START, or NIL if it gives no right answer in time."
  (when (< (contender-stalls contender) +most-stalls+)
    (let* ((*search-stats* nil)
           (started (get-internal-real-time))
           (results (within-limits (lambda () (run-contender contender start experiment))
                                   experiment))
           (seconds (seconds-since started))
           (effort (and results (answer-effort (first results) contender start experiment))))
      (setf (contender-stalls contender) (if results 0 (1+ (contender-stalls contender))))
      (when effort
        (setf (effort-seconds effort) seconds
              (effort-nodes effort) (fair-nodes (second results) contender start experiment))
        (when (and (member :frontier (experiment-show experiment)) (contender-algorithm contender))
          (setf (effort-frontier effort)
                (first (within-limits (lambda () (greatest-frontier contender start experiment))
                                      experiment)))))
      effort)))
