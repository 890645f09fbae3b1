;;;; The cases that tilelisp grade runs: those of the two assignments, or of a test script.
;;;;
;;;; Most boards have several shortest solutions, so an answer is replayed, never compared.

;;; Answers

(defun read-answer (text)
  "Returns the datum that a submission printed as TEXT. No right answer has a #, and without one
the reader cannot be made to run code or to build a circle. Throws a fault to BAD-ANSWER."
  (let ((data (and (not (find #\# text)) (ignore-errors (read-all-data text)))))
    (unless (= (length data) 1)
      (throw 'bad-answer (format nil "returned ~a" (abridge text 100))))
    (first data)))

(defun call-case (name arguments judge &optional (value-count 1))
  "Returns the case that calls the function NAME on ARGUMENTS. JUDGE gets VALUE-COUNT values at
most, and returns NIL or what is wrong with them."
  (make-grade-case
   :text (format nil "(~a~(~{ '(~{~a~^ ~})~}~))" name arguments)
   :value-count value-count
   :judge (lambda (outcome)
            (if (or (outcome-error outcome) (null (outcome-values outcome)))
                (describe-outcome outcome)
                (catch 'bad-answer
                  (apply judge (loop for text in (outcome-values outcome)
                                     repeat value-count
                                     collect (read-answer text))))))))

(defun equal-case (name arguments expected)
  "Returns the case in which the function NAME must return EXPECTED for ARGUMENTS."
  (call-case name arguments
             (lambda (answer)
               (unless (equalp answer expected) ; so 4.0 passes for 4
                 (format nil "returned ~a, not ~a" (datum-text answer) (datum-text expected))))))

;;; Boards

(defun board-sampler (goal)
  "Returns a function from a depth to a random board so far from GOAL, and new if any is left."
  (let* ((levels (coerce (ranks-by-depth goal) 'vector))
         (unused (copy-seq levels)))
    (lambda (depth)
      (let* ((ranks (or (aref unused depth) (aref levels depth)))
             (rank (random-element ranks)))
        (setf (aref unused depth) (remove rank ranks))
        (ranked-board rank goal)))))

;;; The IDA* assignment

(defun ida-depths ()
  "Returns every depth, twice over from 7 on: a heuristic that overestimates often gets by."
  (loop for depth from 0 to 31
        append (if (or (= depth 7) (< depth 6)) (list depth) (list depth depth))))

(defun manhattan-with-blank (board)
  "Returns the commonest wrong heuristic: Manhattan, with the blank counted as a tile."
  (multiple-value-bind (row column) (floor (position 0 board) 3)
    (+ (manhattan board) row column)))

(defun misleads-ida-p (board goal depth)
  "Returns true if IDA* with MANHATTAN-WITH-BLANK and a random order of moves takes more than DEPTH
moves for BOARD. About one board in fifty is like that."
  (> (nth-value 1 (find-path board (lambda (state) (equal state goal))
                             (lambda (state) (shuffled (neighbors state)))
                             :algorithm :ida* :heuristic #'manhattan-with-blank))
     depth))

(defun ida-board (sample depth goal)
  "Returns a board of DEPTH. Where it is quick to find, it is one that shows up a wrong heuristic."
  (loop for tries from 1
        for board = (funcall sample depth)
        when (or (not (<= 8 depth 13)) (> tries 1000) (misleads-ida-p board goal depth))
          return board))

(defun ida-cases ()
  "Returns the cases for (ida* board), the easy boards first and the unsolvable ones last."
  (let* ((goal (goal-board 3 :blank-first))
         (sample (board-sampler goal))
         (unsolvable (mapcar #'with-parity-flipped (mapcar sample '(0 13 22))))
         (solvable (loop for depth in (ida-depths) collect (ida-board sample depth goal))))
    (loop for board in (append solvable unsolvable)
          collect (let ((board board))
                    (call-case "ida*" (list board)
                               (lambda (answer) (solution-fault board answer goal)))))))

;;; The A* assignment

(defconstant +astar-cut-off+ 2000)

(defun astar-path-fault (path state goal optimum)
  "Returns NIL if PATH is the states of OPTIMUM moves from STATE to GOAL, or else what is wrong."
  (cond ((not (and path (finite-list-p path)))
         (format nil "returned ~a for the path" (datum-text path)))
        ((not (equal (first path) state)) "the path does not start with the start state")
        ((loop for (this next) on path
               for step from 1 below (length path)
               unless (member next (neighbors this) :test #'equal)
                 return (format nil "state ~d of the path, ~a, is not one move from state ~d"
                                (1+ step) (datum-text next) step)))
        ((not (equal (first (last path)) goal)) "the path does not end with the goal")
        ((/= (1- (length path)) optimum)
         (format nil "~d moves, the optimum is ~d" (1- (length path)) optimum))))

(defun astar-answer-fault (answer state goal optimum)
  "Returns NIL if ANSWER is a list of a shortest path, its length and a count; else what is wrong."
  (destructuring-bind (&optional path moves count &rest more) answer
    (declare (ignore more))
    (cond ((< (length answer) 3) "expected a path, its length and a count of nodes")
          ((astar-path-fault path state goal optimum))
          ((not (eql moves optimum))
           (format nil "the length is given as ~a, but the path has ~d move~:p"
                   (datum-text moves) optimum))
          ((not (and (integerp count) (<= 0 count +astar-cut-off+)))
           (format nil "the count of nodes is ~a, not a number up to ~d"
                   (datum-text count) +astar-cut-off+)))))

(defun astar-case (state goal optimum)
  "Returns the case for (astar STATE GOAL), whose answer is three values or a list of three."
  (call-case "astar" (list state goal)
             (lambda (&rest answer)
               (let* ((first (first answer))
                      (listed (and (finite-list-p first) (rest first) (atom (second first)))))
                 (astar-answer-fault (if listed first answer) state goal optimum)))
             3))

(defun most-expansions (board goal moves)
  "Returns the most nodes that any A* expands for BOARD, MOVES from GOAL: with the weaker
heuristic, the worst ties and no check for repeated states."
  (if (> (h1 board goal) moves)
      0
      (1+ (loop for next in (neighbors board) sum (most-expansions next goal (1- moves))))))

(defun misleads-astar-p (board goal depth &rest options)
  "Returns true if A* with OPTIONS takes more than DEPTH moves for BOARD, whatever its ties."
  (loop for ties in '(:oldest :deepest)
        always (> (nth-value 1 (apply #'astar board goal :ties ties :limit nil options)) depth)))

(defun astar-board (sample depth goal telling-p)
  "Returns a board of DEPTH that every A* solves within the cut-off, and is TELLING-P if it can."
  (loop for tries from 1
        for board = (funcall sample depth)
        when (and (or (> tries 1000) (< depth 7) (funcall telling-p board depth))
                  (< (most-expansions board goal depth) +astar-cut-off+))
          return board))

(defun astar-search-cases (sample goal)
  "Returns the cases for astar. The last catches a slight overestimate, and the rest a greedy one."
  (labels ((h1-plus-h2 (board) (+ (h1 board goal) (h2 board goal)))
           (shows-greed-p (board depth) (misleads-astar-p board goal depth :weight 50))
           (shows-excess-p (board depth)
             (and (misleads-astar-p board goal depth :weight 2)
                  (misleads-astar-p board goal depth :heuristic #'h1-plus-h2)))
           (make-case (depth telling-p)
             (astar-case (astar-board sample depth goal telling-p) goal depth)))
    (let ((last (make-case 12 #'shows-excess-p))) ; before the others use up its few boards
      (append (loop for depth in '(0 1 2 3 4 5 6 7 8 8 9 9 10 10 11 11 12 12)
                    collect (make-case depth #'shows-greed-p))
              (list last)))))

(defun astar-cases ()
  "Returns the cases for neighbor, h1, h2 and astar."
  (let* ((blank (intern "B"))
         (goal (substitute blank 0 (goal-board 3 :blank-last)))
         (sample (board-sampler goal))
         (states (loop for cell below 9 ; one with the blank in each cell
                       collect (loop for state = (funcall sample (+ 16 (random 8)))
                                     when (eq (nth cell state) blank) return state)))
         (scored (append (list goal (funcall sample 1)) states)))
    (append (loop for state in states
                  collect (equal-case "neighbor" (list state) (neighbors state)))
            (loop for state in scored collect (equal-case "h1" (list state goal) (h1 state goal)))
            (loop for state in scored collect (equal-case "h2" (list state goal) (h2 state goal)))
            (astar-search-cases sample goal))))

;;; Test scripts

(defun squeeze-datum-text (text)
  "Returns TEXT as the printer would space it, in capitals but for its strings."
  (let ((parts (loop for part in (split-text text #\")
                     for quoted = nil then (not quoted)
                     collect (if quoted part (squeeze-spaces (string-upcase part))))))
    (trim-white (join-text parts #\"))))

(defun squeeze-spaces (text)
  "Returns TEXT with one space for each run of white space, and none just inside a parenthesis."
  (with-output-to-string (out)
    (loop for place below (length text)
          for character = (char text place)
          for next = (character-at text (1+ place))
          do (cond ((not (white-character-p character)) (write-char character out))
                   ((and next (or (white-character-p next) (char= next #\)))))
                   ((not (eql #\( (find-if-not #'white-character-p text :end place :from-end t)))
                    (write-char #\Space out))))))

(defun scripted-mismatch (trial outcome)
  "Compares as TRIAL-MISMATCH does. But data such as #S(...) can be read only where the submission
is loaded, and no expected answer may go there, so those are compared as text."
  (if (or (null (trial-values trial)) (expected-value-texts trial))
      (trial-mismatch trial outcome)
      (let ((expected (squeeze-datum-text (join-text (trial-values trial) #\Space)))
            (actual (squeeze-datum-text (describe-outcome outcome))))
        (if (and (not (outcome-error outcome))
                 (text-at-p (format nil "~a " expected) (format nil "~a " actual)))
            (and (trial-output trial) (output-mismatch trial outcome))
            (list expected (describe-outcome outcome))))))

(defun scripted-case (trial setup)
  "Returns the case for TRIAL, which comes after the forms of SETUP."
  (make-grade-case
   :setup setup :text (trial-text trial) :keeps-output (and (trial-output trial) t)
   :value-count (cond ((trial-errors trial) 1)
                      ((null (trial-values trial)) 0)
                      ((expected-value-texts trial) (length (expected-value-texts trial)))
                      (t t))
   :judge (lambda (outcome)
            (let ((mismatch (scripted-mismatch trial outcome)))
              (and mismatch (format nil "expected ~a, got ~a"
                                    (abridge (first mismatch) 180) (second mismatch)))))))

(defun trial-removed-p (trial)
  "Returns true if #+ or #- leaves nothing of the form of TRIAL."
  (let ((text (trial-text trial)))
    (and (or (text-at-p "#+" text) (text-at-p "#-" text))
         (eq trial (ignore-errors (read-from-string text nil trial))))))

(defun scripted-cases (file)
  "Returns a case for each form that has an expectation in the test script FILE."
  (let ((setup '()) (cases '()))
    (dolist (trial (parse-script (argument-file-contents "tests" file)))
      (cond ((trial-fault trial)
             (usage-error "~a:~d: ~a" file (trial-line trial) (trial-fault trial)))
            ((trial-unfinished trial)
             (usage-error "~a:~d: this form is never closed" file (trial-line trial)))
            ((trial-removed-p trial))
            ((trial-checked-p trial)
             (push (scripted-case trial (reverse (shiftf setup '()))) cases))
            (t (push (trial-text trial) setup))))
    (or (nreverse cases) (usage-error "~a has no expectation, so it can grade nothing" file))))

(defun argument-file-contents (option file)
  "Returns the text of FILE, which was given with the OPTION of that name."
  (handler-case (file-contents file)
    (error (condition) (usage-error "--~a: ~a" option condition))))
