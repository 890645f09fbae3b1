;;;; The entries of COMPARE-HEURISTICS, and measuring one of them on one board.

(defconstant +most-stalls+ 3 "An entry is dropped after so many stopped searches in a row.")

(defstruct (contender (:copier nil))
  "A HEURISTIC under an ALGORITHM with its OPTIONS, or else a SOLVER of the user's."
  label heuristic algorithm options solver
  (stalls 0))

(defstruct (effort (:copier nil))
  "What one search took to find a solution. NODES and FRONTIER are NIL if they are not known."
  length nodes seconds frontier)

(defun function-label (function number)
  "Returns a name for FUNCTION, a heuristic or a solver, which is the NUMBERth in the comparison."
  (let ((name (if (functionp function) (function-name function) function)))
    (if (and name (not (member name '(goal-wrapper remembered pattern-heuristic))))
        (format nil "~(~a~)" name)
        (format nil "heuristic ~d" number))))

(defun entry-contender (entry number usual-algorithm)
  "Returns the contender for ENTRY, the NUMBERth: a heuristic, or a list of keyword arguments that
may start with one."
  (with-keywords (label (heuristic :manhattan) algorithm weight width solver)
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
     :heuristic heuristic :algorithm (or algorithm usual-algorithm)
     :options (list* :weight weight (and width (list :width width)))
     :solver (and solver (function-argument :solver solver)))))

(defun run-contender (contender board goal &rest options)
  "Returns the answer of CONTENDER for BOARD, and the nodes that it generated if that is known.
What it prints is dropped."
  (let ((*standard-output* (make-broadcast-stream))
        (*search-stats* nil)
        (*changed-board* t))
    (multiple-value-bind (answer length count)
        (if (contender-solver contender)
            (solver-values (multiple-value-list
                            (funcall (on-copies (contender-solver contender) goal) board))
                           board)
            (apply #'search-board board goal (contender-algorithm contender)
                   (contender-heuristic contender) (append options (contender-options contender))))
      (declare (ignore length))
      (values answer (getf *search-stats* :generated (and (integerp count) count))))))

(defun greatest-frontier (contender board goal)
  "Returns the most boards that ever wait to be expanded, or for a search that remembers only its
path, the most on that. It follows the trace of a second search, so that the first is not slowed."
  (let ((algorithm (contender-algorithm contender))
        (best (make-hash-table :test #'equal)) ; the least g of each board met
        (waiting (make-hash-table :test #'equal))
        (most 1))
    (flet ((note-path (state g h parent)
             (declare (ignore state h parent))
             (setf most (max most (+ g 2))))
           (note-queue (state g h parent)
             (declare (ignore h parent))
             (remhash state waiting)
             (setf (gethash state best) g)
             (dolist (next (and (not (equal state goal)) (neighbors state)))
               (when (< (1+ g) (gethash next best (+ g 2)))
                 (setf (gethash next best) (1+ g) (gethash next waiting) t)))
             (setf most (max most (hash-table-count waiting)))))
      (cond ((member algorithm *path-algorithms*)
             (run-contender contender board goal :trace #'note-path))
            ((member algorithm '(:astar :uniform-cost :breadth-first))
             (run-contender contender board goal :trace #'note-queue))
            (t (setf most nil))))
    most))

(defun within-limits (function seconds)
  "Returns a list of the values of FUNCTION, or NIL if it runs out of memory or of SECONDS."
  (handler-case (multiple-value-bind (finished values) (call-with-time-limit seconds function)
                  (and finished values))
    (storage-condition () nil)))

(defun measure-effort (contender board goal timeout frontierp)
  "Returns the effort of CONTENDER on BOARD, or NIL if it gives no right answer within TIMEOUT."
  (when (< (contender-stalls contender) +most-stalls+)
    (let* ((start (get-internal-real-time))
           (values (within-limits (lambda () (run-contender contender board goal)) timeout))
           (seconds (/ (- (get-internal-real-time) start) internal-time-units-per-second)))
      (setf (contender-stalls contender) (if values 0 (1+ (contender-stalls contender))))
      (destructuring-bind (&optional answer nodes) values
        (and values
             (not (and (or (contender-solver contender) (atom answer))
                       (solution-fault board answer goal nil)))
             (make-effort
              :length (solution-length answer) :nodes nodes :seconds seconds
              :frontier (and frontierp (not (contender-solver contender))
                             (first (within-limits
                                     (lambda () (greatest-frontier contender board goal))
                                     timeout)))))))))
