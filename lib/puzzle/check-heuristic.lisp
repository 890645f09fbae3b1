;;;; Checking that a heuristic is admissible and consistent.

(defconstant +heuristic-seconds+ 5
  "How long a heuristic may spend on one board.")

(defconstant +float-slack+ 1/10000
  "By how much a float may pass a bound before rounding no longer explains it.")

;;; A survey is the boards on which a heuristic is tried. Each goes by a number, so that all
;;; 181,440 need not be lists at once.

(defstruct survey
  goal
  levels                                ; element D: the numbers of the boards at depth D
  fringe                                ; the numbers of their neighbors that are in no level
  board-function                        ; from a number to its board
  number-function                       ; and back
  estimates)                            ; a vector, by number

(defun survey-board (survey number)
  "Returns the board that goes by NUMBER."
  (funcall (survey-board-function survey) number))

(defun survey-estimate (survey board)
  "Returns what the heuristic made of BOARD."
  (svref (survey-estimates survey) (funcall (survey-number-function survey) board)))

(defun survey-size (survey)
  "Returns the number of boards whose depth is known."
  (reduce #'+ (survey-levels survey) :key #'length))

(defun full-survey (goal)
  "Returns a survey of every board that can reach GOAL."
  (let ((survey (make-survey :goal goal
                             :levels (board-levels goal)
                             :fringe #()
                             :board-function (lambda (rank) (ranked-board rank goal))
                             :number-function #'board-rank)))
    ;; Half of the ranks are those of unsolvable boards.
    (setf (survey-estimates survey) (make-array (* 2 (survey-size survey))))
    survey))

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

(defun solve-into-levels (boards goal)
  "Returns a list whose element D is a vector of the places in BOARDS of those at depth D."
  (let* ((depths (loop for board in boards
                       for index from 1
                       do (update-progress "solving board ~:d of ~:d" index (length boards))
                       collect (solution-depth board goal))))
    (loop for level to (reduce #'max depths)
          collect (coerce (loop for depth in depths
                                for index from 0
                                when (= depth level) collect index)
                          'vector))))

(defun sampled-survey (goal count)
  "Returns a survey of COUNT boards, which it solves."
  (let* ((sample (sample-boards goal count))
         (boards (coerce (remove-duplicates (append sample (mapcan #'neighbors sample))
                                            :test #'equal :from-end t)
                         'vector))
         (numbers (make-hash-table :test #'equal)))
    (dotimes (number (length boards))
      (setf (gethash (aref boards number) numbers) number))
    (make-survey :goal goal
                 :levels (solve-into-levels sample goal)
                 :fringe (coerce (loop for number from count below (length boards) collect number)
                                 'vector)
                 :board-function (lambda (number) (aref boards number))
                 :number-function (lambda (board) (gethash board numbers))
                 :estimates (make-array (length boards)))))

;;; Running the heuristic

(defun heuristic-of-board (heuristic goal)
  "Returns a function from a board to its estimate. HEURISTIC is a function, a name or a keyword."
  (on-copies (case heuristic
               (:manhattan #'manhattan)
               (:misplaced #'misplaced)
               (:linear-conflict #'linear-conflict)
               (:pattern-distance #'pattern-distance)
               (:zero (constantly 0))
               (t (require-argument "HEURISTIC" heuristic '(not keyword)
                                    (format nil ":manhattan, :misplaced, :linear-conflict, ~
                                                 :pattern-distance, :zero or a function"))
                  (function-argument "HEURISTIC" heuristic)))
             goal))

(defun fill-estimates (survey heuristic)
  "Runs HEURISTIC on each board, shallowest first. Returns NIL, or a phrase that says how it failed
to give an estimate and the board."
  (let* ((numbers (apply #'concatenate 'vector
                         (append (survey-levels survey) (list (survey-fringe survey)))))
         (done 0)
         (board nil))
    ;; A time limit costs too much to set for each board, so one serves for a short spell.
    (flet ((work-a-while ()
             (loop with end = (deadline-after 1/10)
                   while (and (< done (length numbers)) (< (get-internal-real-time) end))
                   do (setf board (survey-board survey (svref numbers done)))
                      (let ((estimate (funcall heuristic board)))
                        (unless (and (realp estimate) (>= estimate 0))
                          (return (format nil "returned ~a, which is not a non-negative number."
                                          (printed-flat estimate))))
                        (setf (svref (survey-estimates survey) (svref numbers done)) estimate)
                        (incf done)))))
      (loop while (< done (length numbers))
            do (multiple-value-bind (nonsense mishap)
                   (value-or-mishap #'work-a-while +heuristic-seconds+)
                 (when (or nonsense mishap)
                   (return (values (or nonsense mishap) board))))
               (update-progress "estimating board ~:d of ~:d" done (length numbers))))))

;;; Judging the estimates

(defstruct findings
  (overestimates 0) overestimated       ; how many boards, and (board depth) for the shallowest
  (jumps 0) jumped                      ; how many moves, and (board neighbor) for the shallowest
  (estimate-sum 0) (manhattan-sum 0) (depth-sum 0))

(defun exceeds-p (amount bound)
  "True if AMOUNT is above BOUND, by more than rounding if it is a float."
  (and (> amount bound)
       (or (rationalp amount) (> (- amount bound) +float-slack+))))

(defun judge-board (findings survey number depth)
  "Adds to FINDINGS what there is to say about one board, which needs DEPTH moves."
  (let ((board (survey-board survey number))
        (estimate (svref (survey-estimates survey) number)))
    (when (and (exceeds-p estimate depth) (= (incf (findings-overestimates findings)) 1))
      (setf (findings-overestimated findings) (list board depth)))
    (dolist (next (neighbors board))
      (when (and (exceeds-p (- estimate (survey-estimate survey next)) 1)
                 (= (incf (findings-jumps findings)) 1))
        (setf (findings-jumped findings) (list board next))))
    (incf (findings-estimate-sum findings) (float (min estimate 1d300) 1d0)) ; never overflows
    (incf (findings-manhattan-sum findings) (manhattan board (survey-goal survey)))
    (incf (findings-depth-sum findings) depth)))

(defun judge-survey (survey)
  "Returns the findings for all the boards of SURVEY."
  (let ((findings (make-findings)))
    (loop for level in (survey-levels survey)
          for depth from 0
          do (update-progress "judging the boards at depth ~d" depth)
             (loop for number across level
                   do (judge-board findings survey number depth)))
    findings))

(defun report-findings (findings survey)
  "Prints the verdicts, with the shallowest board that goes against each."
  (flet ((estimate (board) (printed-flat (survey-estimate survey board)))
         (mean (sum) (/ sum (survey-size survey))))
    (format t "Admissible: ~:[yes~;no~], ~:d board~:p overestimated.~%"
            (findings-overestimated findings) (findings-overestimates findings))
    (when (findings-overestimated findings)
      (destructuring-bind (board depth) (findings-overestimated findings)
        (format t "  ~a gets ~a, but needs only ~d move~:p.~%"
                (printed-flat board) (estimate board) depth)))
    (format t "Consistent: ~:[yes~;no~], ~:d move~:p lowering the estimate by more than 1.~%"
            (findings-jumped findings) (findings-jumps findings))
    (when (findings-jumped findings)
      (destructuring-bind (board next) (findings-jumped findings)
        (format t "  ~a gets ~a, but ~a once tile ~{~d~} has moved.~%"
                (printed-flat board) (estimate board) (estimate next)
                (path-tiles (list board next)))))
    (format t "Mean estimate: ~,2f, against ~,2f for Manhattan and ~,2f for the true distance.~%"
            (mean (findings-estimate-sum findings))
            (mean (findings-manhattan-sum findings))
            (mean (findings-depth-sum findings)))))

(defun report-difference (survey other)
  "Compares the estimates of SURVEY with those of the function OTHER. Returns a list of the first
state on which they differ, or NIL."
  (let ((twin (copy-survey survey)))
    (setf (survey-estimates twin) (make-array (length (survey-estimates survey))))
    (multiple-value-bind (mishap state) (with-progress-line (fill-estimates twin other))
      (when mishap (error "on ~a the heuristic given as :same-as ~a" (printed-flat state) mishap)))
    (flet ((own (number) (svref (survey-estimates survey) number))
           (wanted (number) (svref (survey-estimates twin) number)))
      (let* ((numbers (remove-if-not (lambda (number)
                                       (exceeds-p (abs (- (own number) (wanted number))) 0))
                                     (apply #'concatenate 'list (survey-levels survey))))
             (number (first numbers)))
        (format t "Same as the other: ~:[yes~;no~], ~:d estimate~:p differing.~%"
                numbers (length numbers))
        (when number
          (format t "  ~a gets ~a, not ~a.~%" (printed-flat (survey-board survey number))
                  (printed-flat (own number)) (printed-flat (wanted number)))
          (list (survey-board survey number)))))))

(defun heuristic-works-p (heuristic goal)
  "True if HEURISTIC gives 0 for GOAL, and at most 1 for each board one move away."
  (let ((function (heuristic-of-board heuristic goal))
        (*changed-board* t))
    (value-or-mishap (lambda ()
                       (and (zerop (funcall function goal))
                            (every (lambda (board) (<= (funcall function board) 1))
                                   (neighbors goal))))
                     1)))

(defun check-board-heuristic (heuristic same-as goal count)
  "Reports on HEURISTIC for boards. Returns a list of the board that shows a fault, or NIL."
  (let* ((*changed-board* nil)
         (function (heuristic-of-board heuristic goal))
         (other (and same-as (heuristic-of-board same-as goal)))
         (survey (with-progress-line
                   (if (small-board-p goal) (full-survey goal) (sampled-survey goal count)))))
    (multiple-value-bind (mishap board) (with-progress-line (fill-estimates survey function))
      (let ((findings (and (not mishap) (with-progress-line (judge-survey survey)))))
        (cond (mishap (format t "~&On ~a the heuristic ~a~%" (printed-flat board) mishap)
                      (unless (keywordp heuristic)
                        (report-goal-passing (function-argument "HEURISTIC" heuristic))))
              (t (format t "~&Checked ~:[only a sample of~;all~] ~:d solvable ~{~dx~d~} boards, ~
                            for the goal ~a.~%"
                         (small-board-p goal) (survey-size survey) (board-shape goal)
                         (printed-flat goal))
                 (report-findings findings survey)
                 (let ((differing (and other (report-difference survey other))))
                   (setf board (first (or (findings-overestimated findings)
                                          (findings-jumped findings) differing))))))
        (when board
          (report-blank-mismatch goal (lambda (goal) (heuristic-works-p heuristic goal))))
        (report-changed-board)
        (and board (list board))))))

(defun check-heuristic (heuristic &key goal size (count 200) same-as (start nil startp)
                                    goal-p successors cost (limit 200000) key test)
  "Says whether HEURISTIC is admissible and consistent, and whether it agrees with any heuristic
given as SAME-AS. It is tried on every solvable board of up to ten cells, or else on a sample of
COUNT; or, given START, GOAL-P and SUCCESSORS as for FIND-PATH, on up to LIMIT states of a problem.
Returns T, or NIL and the state nearest a goal that is overestimated, or failing that has another
fault. A heuristic for boards is given the goal too if it has two required parameters.
Example:
(check-heuristic (lambda (board) (* 2 (misplaced board))) :size 2) ;=> NIL (1 0 2 3)"
  (require-argument :count count '(integer 1 100000) "an integer from 1 to 100000")
  (let ((faulty
          (cond ((not (or startp goal-p successors cost))
                 (check-board-heuristic heuristic same-as (chosen-goal size goal) count))
                ((and startp goal-p successors (not goal) (not size))
                 (check-problem-heuristic heuristic same-as
                                          (checked-problem start goal-p successors :cost cost
                                                           :limit limit :key key :test test)))
                (t (error "a problem needs :start, :goal-p and :successors, and takes neither ~
                           :goal nor :size")))))
    (if faulty (values nil (first faulty)) t)))
