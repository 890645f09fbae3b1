;;;; tilelisp solve: shortest solutions for boards on the command line, in files or on a pipe.

(defstruct (batch (:copier nil))
  "The options of one run of solve, and what has happened in it. GOAL is NIL unless given."
  goal pairs algorithm heuristic weight effort threads format
  shows-progress (count 0) (status 0))

;;; Options

(defun parse-goal (text)
  "Returns the keyword or the board that TEXT spells, or else NIL and what --goal takes."
  (or (find (string-left-trim ":" text) *goal-layouts* :test #'string-equal)
      (handler-case (parse-board text)
        (board-error (condition)
          (values nil (format nil "blank-first, blank-last, spiral or a board (~a)" condition))))))

(defun goal-option (help)
  "Returns the option --goal, which HELP describes."
  (value-option :goal (format nil "~(~{~a|~}~)BOARD" *goal-layouts*) #'parse-goal help))

(defun refuse-idle-options (options names)
  "Ends the program if OPTIONS have any of NAMES, which the chosen algorithm would ignore."
  (dolist (name names)
    (when (option-value options name)
      (usage-error "--~(~a does not go with --algorithm ~a~)"
                   name (option-value options :algorithm :ida)))))

(defun batch-from-options (options)
  "Returns the batch that OPTIONS describe."
  (refuse-idle-options options (if (eq (option-value options :algorithm) :quick)
                                   '(:heuristic :weight)
                                   '(:effort)))
  (make-batch :goal (option-value options :goal)
              :pairs (option-value options :pairs)
              :algorithm (option-value options :algorithm :ida)
              :heuristic (option-value options :heuristic :best)
              :weight (option-value options :weight)
              :effort (option-value options :effort)
              :threads (option-value options :threads)
              :format (option-value options :format (if (terminal-p 1) :text :lisp))
              :shows-progress (and (terminal-p 2) (not (terminal-p 1)))))

;;; Output

(defun print-text-result (board goal tiles)
  "Prints BOARD, GOAL, the steps of the solution TILES and the counts, for people to read."
  (format t "Start:~%")
  (show board)
  (format t "Goal:~%")
  (show (resolve-goal board goal))
  (cond ((null tiles) (format t "Solved already.~%"))
        ((atom tiles) (format t "No solution: moves cannot turn this start into this goal.~%"))
        (t (format t "~d move~:p:~{ ~d~}~%" (length tiles) tiles)
           (print-steps board tiles)
           (destructuring-bind (&key generated expanded seconds &allow-other-keys) (search-stats)
             (format t "~:d node~:p generated, ~:d expanded, ~,3f seconds~%"
                     generated expanded seconds)))))

(defun print-csv-result (board tiles)
  "Prints the row for BOARD and its solution TILES. No cell has a character that needs quoting."
  (destructuring-bind (&key length generated expanded seconds &allow-other-keys) (search-stats)
    (format t "~(~{~{~a~^ ~}~^ / ~}~),~@[~d~],~{~a~^ ~},~d,~d,~,6f~%"
            (if (consp (first board)) board (list board))
            length (if (listp tiles) tiles (list tiles)) generated expanded seconds)))

(defun print-result (batch board goal tiles)
  "Prints the solution TILES in the format of BATCH."
  (ecase (batch-format batch)
    (:lisp (prin1 tiles) (terpri))
    (:csv (print-csv-result board tiles))
    (:text (when (> (batch-count batch) 1) (terpri))
           (print-text-result board goal tiles))))

(defun report-bad-board (batch place fault)
  "Says what is wrong with a board, and prints ERROR where its solution would have been."
  (setf (batch-status batch) 1)
  (complain place "error" "~a" fault)
  (write-line (if (eq (batch-format batch) :csv) ",,ERROR,,," "ERROR")))

(defun note-other-goals (board place)
  "Says for which of the usual goals BOARD, which has no solution for its own, has one."
  (let ((goals (remove-if-not (lambda (goal) (solvablep board goal)) *goal-layouts*)))
    (when goals
      (complain place "note" "unsolvable for this goal, but solvable with~(~{ --goal ~a~^ or~}~)"
                goals))))

;;; Solving

(defun solution-tiles (batch board goal)
  "Returns the tiles to move from BOARD to GOAL as IDA* does, by the algorithm of BATCH."
  (let ((heuristic (batch-heuristic batch))
        (weight (batch-weight batch))
        (threads (batch-threads batch)))
    (ecase (batch-algorithm batch)
      (:ida (ida* board goal :heuristic heuristic :weight weight :threads threads))
      (:astar (let ((path (astar board goal :heuristic heuristic :weight weight :limit nil)))
                (if (listp path) (path-tiles path) path)))
      (:quick (quick-solution board goal :effort (batch-effort batch) :threads threads)))))

(defun demand-goal (entry name)
  "Stops the command if ENTRY, from the file NAME, is in a format whose users do not mean the
default goal."
  (when (or (entry-size entry) (not (member 0 (board-elements (entry-board entry)))))
    (complain (line-place name (entry-line entry)) "error"
              "~:[a blank other than 0~;a size line~] usually means a goal with the blank last: ~
               say which with --goal blank-last, blank-first, spiral or a board"
              (entry-size entry))
    (exit 2)))

(defun solve-entry (batch entry name)
  "Solves and prints the board of ENTRY, from the file NAME. Returns NIL, or else its fault."
  (let* ((board (entry-board entry))
         (own (and (not (batch-goal batch)) (entry-goal entry)))
         (goal (or (batch-goal batch) (and own (entry-board own)))))
    (cond ((entry-fault entry))
          ((and own (entry-fault own))
           (format nil "in the goal at line ~d: ~a" (entry-line own) (entry-fault own)))
          (t (unless goal (demand-goal entry name))
             (let ((tiles (handler-case (solution-tiles batch board (or goal :blank-first))
                            ((or board-error storage-condition) (condition)
                              (return-from solve-entry (error-text condition))))))
               (print-result batch board (or goal :blank-first) tiles)
               (unless (listp tiles) (note-other-goals board (line-place name (entry-line entry))))
               nil)))))

(defun start-and-goal-p (entries)
  "True if ENTRIES are two boards with no goal, of which the second is a usual goal."
  (and (= (length entries) 2) (notany #'entry-fault entries) (notany #'entry-goal entries)
       (let ((boards (mapcar #'entry-board entries)))
         (and (equal (board-shape (first boards)) (board-shape (second boards)))
              (some (lambda (layout) (equal (second boards) (resolve-goal (second boards) layout)))
                    *goal-layouts*)))))

(defun surely-small-p (board)
  "True if BOARD is a flat list of no more cells than the 8-puzzle has, and so is solved at once."
  (and (atom (first board)) (null (nthcdr +eight-puzzle-cells+ board))))

(defun answer-entry (batch entry name)
  "Prints the solution of ENTRY, from the file NAME, or else says what is wrong with it."
  (incf (batch-count batch))
  (unless (surely-small-p (entry-board entry))
    (force-output))
  (let ((fault (solve-entry batch entry name)))
    (when fault
      (report-bad-board batch (line-place name (entry-line entry)) fault))))

(defun solve-stream (batch stream name)
  "Solves each board in STREAM, and returns how many there were. The answers are written out before
anything that may take time: a search of a large board, or reading from what is not a file."
  (let ((count 0)
        (first-entries '())
        (filep (and name (eq (file-status name) :file))))
    (flet ((answer (entry)
             (when (<= (incf count) 2)
               (setf first-entries (append first-entries (list entry))))
             (answer-entry batch entry name)
             (unless filep
               (force-output))
             (when (batch-shows-progress batch)
               (update-progress "~:d board~:p" (batch-count batch)))))
      (funcall (if (batch-pairs batch) #'map-pairs #'map-boards-with-goals)
               #'answer (make-board-reader stream name (batch-pairs batch))))
    (force-output)
    (when (and (= count 2) (start-and-goal-p first-entries))
      (complain (line-place name (entry-line (second first-entries))) "note"
                "if this is the goal of the board before it, use --pairs"))
    count))

;;; Arguments

(defun board-argument-p (argument)
  "Returns true if ARGUMENT is meant as a board rather than as the name of a file."
  (and (not (ignore-errors (probe-file argument)))
       (find-if #'digit-char-p argument)
       (or (find-if (lambda (character) (find character "([,;")) argument)
           (notany (lambda (character) (find character ".")) argument))
       (text-rows argument)))

(defun solve-argument (batch argument)
  "Solves the boards that ARGUMENT is or names. What cannot be read makes the status 1."
  (flet ((fail (control &rest arguments)
           (setf (batch-status batch) 1)
           (apply #'complain "tilelisp" "error" control arguments)
           (return-from solve-argument)))
    (handler-bind (((or file-error stream-error)
                     (lambda (condition)
                       (unless (and (typep condition 'stream-error)
                                    (eq (stream-error-stream condition) *standard-output*))
                         (fail "~a" condition)))))
      (when (zerop (cond ((string= argument "-") (solve-stream batch *standard-input* "<stdin>"))
                         ((board-argument-p argument)
                          (solve-stream batch (make-string-input-stream argument) nil))
                         (t (with-open-file (stream argument)
                              (solve-stream batch stream argument)))))
        (fail "no boards in ~a" (if (string= argument "-") "standard input" argument))))))

(defun join-loose-tiles (arguments)
  "Returns ARGUMENTS, or a list of one if they are the tiles of a board typed without quotes."
  (if (and (rest arguments)
           (every (lambda (argument) (<= (length (string-trim "[]," argument)) 2)) arguments)
           (notany #'probe-file arguments))
      (list (join-text arguments #\Space))
      arguments))

(defun solve-boards (options arguments)
  "Solves the boards that ARGUMENTS give, and returns the exit status."
  (unless arguments
    (usage-error "solve needs a board, a file or - for standard input: tilelisp solve 724506831"))
  (apply-common-options options :timeout :memory)
  (let ((batch (batch-from-options options))
        (*print-pretty* nil))
    (when (eq (batch-format batch) :csv)
      (write-line "board,length,tiles,generated,expanded,seconds"))
    (with-progress-line
      (dolist (argument (join-loose-tiles arguments))
        (solve-argument batch argument)))
    (batch-status batch)))

(define-command "solve" #'solve-boards
  :operands "BOARD|FILE|-..."
  :summary "find shortest solutions"
  :about "Find a shortest solution for each board. A board may be written 724506831,
7,2,4,5,0,6,8,3,1, [[7,2,4],[5,0,6],[8,3,1]] and so on; a file has one to a line,
grids or a table. - is standard input."
  :options
  (list (goal-option "the default is the file's own goal, or blank-first")
        (flag-option :pairs "take the boards in turn as start and goal")
        (choice-option :algorithm '(:ida :astar :quick)
                       "ida is the default; quick finds a short solution
                        for a board of any size, in seconds")
        (choice-option :heuristic
                       '(:best :manhattan :misplaced :linear-conflict :pattern-distance :zero)
                       "best is the default")
        (number-option :weight "W" '(real 1) "a number of at least 1"
                       "multiply the heuristic by W: quicker, but a solution
                        may be up to W times too long")
        (number-option :effort "E" '(real (0)) "a positive number"
                       "scale the work of --algorithm quick (default: 1)")
        (count-option :threads "N" "the most threads (default: one for each core)")
        (choice-option :format '(:text :lisp :csv)
                       "text: the boards step by step (the default on a terminal)
                        lisp: the tiles to move, NIL if solved, FAIL if unsolvable
                        csv:  board,length,tiles,generated,expanded,seconds")
        (common-option :timeout)
        (common-option :memory))
  :notes "A bad board prints ERROR in its place and makes the status 1.
Example: tilelisp solve --goal blank-last '1 2 3 4 x 5 7 8 6'")
