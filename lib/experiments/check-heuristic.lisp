;;;; CHECK-HEURISTIC: whether a heuristic is admissible and consistent on the states of a survey.

(define-public "TILELISP" check-heuristic)

(defconstant +heuristic-seconds+ 5
  "How long a heuristic may spend on one state.")

(defconstant +float-slack+ 1/10000
  "By how much a float may pass a bound before rounding no longer explains it.")

;;; Running the heuristic

(defun survey-estimates (survey heuristic)
  "Runs HEURISTIC on each state of SURVEY, the nearest first. Returns a vector of the estimates by
number; or NIL, a phrase that says how it failed to give one, and the state."
  (let ((numbers (concatenate 'vector (survey-numbers survey) (survey-fringe survey)))
        (estimates (make-array (length (survey-distances survey))))
        (done 0)
        (state nil))
    ;; A time limit costs too much to set for each state, so one serves for a short spell.
    (flet ((work-a-while ()
             (loop with end = (deadline-after 1/10)
                   while (and (< done (length numbers)) (< (get-internal-real-time) end))
                   do (setf state (survey-state survey (svref numbers done)))
                      (let ((estimate (funcall heuristic state)))
                        (unless (and (realp estimate) (>= estimate 0))
                          (return (format nil "returned ~a, which is not a non-negative number."
                                          (printed-flat estimate))))
                        (setf (svref estimates (svref numbers done)) estimate)
                        (incf done)))))
      (with-progress-line
        (loop while (< done (length numbers))
              do (multiple-value-bind (nonsense mishap)
                     (value-or-mishap #'work-a-while +heuristic-seconds+)
                   (when (or nonsense mishap)
                     (return (values nil (or nonsense mishap) state))))
                 (update-progress "estimating ~:[state~;board~] ~:d of ~:d"
                                  (survey-goal survey) done (length numbers))
              finally (return estimates))))))

;;; Judging the estimates. Each judge counts the faults, and returns the one nearest a goal too.

(defun exceeds-p (amount bound)
  "True if AMOUNT is above BOUND, by more than rounding if it is a float."
  (and (> amount bound)
       (or (rationalp amount) (> (- amount bound) +float-slack+))))

(defun faulty-states (survey faulty-p)
  "Returns for how many numbers of SURVEY the function FAULTY-P is true, and the first or NIL."
  (values (count-if faulty-p (survey-numbers survey))
          (find-if faulty-p (survey-numbers survey))))

(defun overestimates (survey estimates)
  "Returns how many ESTIMATES are above the true distance, and the number of the first state."
  (faulty-states survey (lambda (number)
                          (let ((distance (survey-distance survey number)))
                            (and distance (exceeds-p (svref estimates number) distance))))))

(defstruct (steep-step (:copier nil))
  "A step between two numbered states, on which the estimate falls by more than the COST."
  from to cost)

(defun steep-steps (survey estimates)
  "Returns on how many steps the ESTIMATES fall by more than the cost, and the first such step."
  (let ((count 0) (first nil))
    (with-progress-line
      (loop for from across (survey-numbers survey)
            for done from 0
            do (when (zerop (mod done 1000)) ; looking at the clock costs as much as the judging
                 (update-progress "judging the estimates: ~:d so far" done))
               (loop for (to . cost) in (survey-steps survey from)
                     when (exceeds-p (- (svref estimates from) (svref estimates to)) cost)
                       do (incf count)
                          (setf first (or first (make-steep-step :from from :to to :cost cost))))))
    (values count first)))

;;; The verdicts. Each returns the number of the state that goes against it, or NIL.

(defun print-estimate (survey estimates number)
  "Starts a line that gives the estimate of the state NUMBER."
  (format t "  ~a gets ~a"
          (printed-flat (survey-state survey number)) (printed-flat (svref estimates number))))

(defun report-admissibility (survey estimates)
  "Says whether no estimate is above the true distance."
  (multiple-value-bind (count number) (overestimates survey estimates)
    (if (survey-goal survey)
        (format t "Admissible: ~:[yes~;no~], ~:d board~:p overestimated.~%" number count)
        (format t "Admissible: ~:[yes~;no~], ~:d state~:p overestimated.~%" number count))
    (when number
      (print-estimate survey estimates number)
      (let ((distance (survey-distance survey number)))
        (if (survey-goal survey)
            (format t ", but needs only ~d move~:p.~%" distance)
            (format t ", but a goal can be reached for ~a.~%" (printed-flat distance)))))
    number))

(defun print-steep-step (survey estimates step)
  "Prints the line that shows the estimates at both ends of STEP."
  (let ((from (survey-state survey (steep-step-from step)))
        (to (survey-state survey (steep-step-to step)))
        (lower (printed-flat (svref estimates (steep-step-to step)))))
    (print-estimate survey estimates (steep-step-from step))
    (if (survey-goal survey)
        (format t ", but ~a once tile ~d has moved.~%" lower (first (path-tiles (list from to))))
        (format t ", but ~a, at a cost of ~a, gets ~a.~%"
                (printed-flat to) (printed-flat (steep-step-cost step)) lower))))

(defun report-consistency (survey estimates)
  "Says whether no step lowers the estimate by more than its cost."
  (multiple-value-bind (count step) (steep-steps survey estimates)
    (format t "Consistent: ~:[yes~;no~], " step)
    (if (survey-goal survey)
        (format t "~:d move~:p lowering the estimate by more than 1.~%" count)
        (format t "~:d step~:p lowering the estimate by more than the cost.~%" count))
    (when step
      (print-steep-step survey estimates step)
      (steep-step-from step))))

(defun report-difference (survey estimates other)
  "Says whether the function OTHER gives the same ESTIMATES."
  (multiple-value-bind (wanted mishap state) (survey-estimates survey other)
    (when mishap
      (error "on ~a the heuristic given as :same-as ~a" (printed-flat state) mishap))
    (multiple-value-bind (count number)
        (faulty-states survey
                       (lambda (number)
                         (exceeds-p (abs (- (svref estimates number) (svref wanted number))) 0)))
      (format t "Same as the other: ~:[yes~;no~], ~:d estimate~:p differing.~%" number count)
      (when number
        (print-estimate survey estimates number)
        (format t ", not ~a.~%" (printed-flat (svref wanted number))))
      number)))

(defun report-means (survey estimates)
  "Says how near the ESTIMATES of a survey of boards come to the truth."
  (flet ((mean (function)
           (/ (reduce #'+ (survey-numbers survey) :key function) (length (survey-numbers survey))))
         (estimate (number)
           (float (min (svref estimates number) 1d300) 1d0)) ; so that the sum never overflows
         (manhattan-estimate (number)
           (manhattan (survey-state survey number) (survey-goal survey))))
    (format t "Mean estimate: ~,2f, against ~,2f for Manhattan and ~,2f for the true distance.~%"
            (mean #'estimate) (mean #'manhattan-estimate)
            (mean (lambda (number) (survey-distance survey number))))))

(defun report-extent (survey built-in)
  "Says what SURVEY covers. BUILT-IN is the name of the heuristic, if it is one of ours."
  (let ((count (length (survey-numbers survey)))
        (goal (survey-goal survey)))
    (format t "~&Checked ~@[the built-in ~a on ~]" (and built-in (symbol-name built-in)))
    (if goal
        (format t "~:[all~;only a sample of~] ~:d solvable ~{~dx~d~} boards, for the goal ~a.~%"
                (survey-partial survey) count (board-shape goal) (printed-flat goal))
        (format t "~:[all~;only the first~] ~:d state~:p that can be reached.~%"
                (survey-partial survey) count))))

(defun report-on-heuristic (survey heuristic other built-in)
  "Prints the verdicts on the function HEURISTIC, and compares it with OTHER unless that is NIL.
Returns NIL, or else :MISHAP or :FAULT and the state that shows it."
  (multiple-value-bind (estimates mishap state) (survey-estimates survey heuristic)
    (when mishap
      (format t "~&On ~a the ~:[heuristic~;built-in ~]~@[~a~] ~a~%"
              (printed-flat state) built-in (and built-in (symbol-name built-in)) mishap)
      (return-from report-on-heuristic (values :mishap state)))
    (report-extent survey built-in)
    (let ((overestimated (report-admissibility survey estimates))
          (inconsistent (report-consistency survey estimates)))
      (when (survey-goal survey)
        (report-means survey estimates))
      (let* ((differing (and other (report-difference survey estimates other)))
             (number (or overestimated inconsistent differing)))
        (and number (values :fault (survey-state survey number)))))))

;;; Boards, and any problem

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
  "Reports on HEURISTIC for boards, and returns what REPORT-ON-HEURISTIC does."
  (let ((*changed-board* nil)
        (function (heuristic-function heuristic))
        (other (and same-as (heuristic-of-board same-as goal))))
    (multiple-value-bind (failure board)
        (report-on-heuristic (with-progress-line (board-survey goal count))
                             (on-copies function goal) other (built-in-name function))
      (when (eq failure :mishap)
        (report-goal-passing function))
      (when failure
        (report-blank-mismatch goal (lambda (goal) (heuristic-works-p heuristic goal))))
      (report-changed-board)
      (values failure board))))

(defun check-problem-heuristic (heuristic same-as problem)
  "Reports on HEURISTIC for PROBLEM, and returns what REPORT-ON-HEURISTIC does."
  (require-argument :limit (problem-limit problem) '(or null (integer 1))
                    "a positive integer or nil")
  (let ((function (function-argument "HEURISTIC" heuristic))
        (other (and same-as (function-argument :same-as same-as))))
    (report-on-heuristic (with-progress-line (problem-survey problem))
                         function other (built-in-name function))))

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
  (multiple-value-bind (failure state)
      (cond ((not (or startp goal-p successors cost))
             (check-board-heuristic heuristic same-as (chosen-goal size goal) count))
            ((and startp goal-p successors (not goal) (not size))
             (check-problem-heuristic heuristic same-as
                                      (checked-problem start goal-p successors :cost cost
                                                       :limit limit :key key :test test)))
            (t (error "a problem needs :start, :goal-p and :successors, and takes neither ~
                       :goal nor :size")))
    (if failure (values nil state) t)))
