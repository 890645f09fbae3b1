;;;; The textbook experiment: how many nodes each heuristic costs at each depth.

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

;;; A trial is a list (depth effort...) for one board, with an effort or NIL for each contender.
;;; A figure is what the trials of one row come to for one contender.

(defstruct (figure (:copier nil))
  "NODES, SECONDS and LENGTH are means over the boards solved. Any may be NIL, if it is not known."
  nodes branching too-long seconds length frontier unsolved)

(defun column-figure (trials column depth)
  "Returns the figure for the efforts in COLUMN of TRIALS. DEPTH is theirs, or :ALL."
  (let* ((solved (remove nil trials :key (lambda (trial) (nth column trial))))
         (efforts (mapcar (lambda (trial) (nth column trial)) solved)))
    (flet ((mean (key)
             (and efforts (every key efforts) (/ (reduce #'+ efforts :key key) (length efforts)))))
      (let ((nodes (mean #'effort-nodes)))
        (make-figure
         :nodes nodes :seconds (mean #'effort-seconds) :length (mean #'effort-length)
         :branching (and nodes (>= nodes 1) (typep depth '(integer 1))
                         (effective-branching-factor nodes depth))
         :frontier (and (mean #'effort-frontier) (reduce #'max efforts :key #'effort-frontier))
         :too-long (count t (mapcar (lambda (trial effort) (> (effort-length effort) (first trial)))
                                    solved efforts))
         :unsolved (- (length trials) (length solved)))))))

(defun trials-row (depth trials contenders)
  "Returns a row: DEPTH, and then the figure of each of CONTENDERS in TRIALS."
  (cons depth (loop for column from 1 to (length contenders)
                    collect (column-figure trials column depth))))

(defun run-trials-on (boards depth contenders goal timeout frontierp)
  "Returns a trial for each of BOARDS. If their DEPTH is NIL and they are too large to be solved at
no cost, the shortest solution that any of CONTENDERS finds stands for it."
  (with-progress-line
    (loop for board in boards
          for index from 1
          for efforts = (loop for contender in contenders
                              do (update-progress "~@[depth ~d, ~]~a: board ~d of ~d" depth
                                                  (contender-label contender) index (length boards))
                              collect (measure-effort contender board goal timeout frontierp))
          for lengths = (mapcar #'effort-length (remove nil efforts))
          collect (cons (cond (depth)
                              ((small-board-p goal) (solution-depth board goal))
                              (lengths (reduce #'min lengths)))
                        efforts))))

;;; Output

(defun shown-figure (figure name)
  "Returns the part of FIGURE for NAME, which is one of the list :SHOW."
  (ecase name
    (:time (and (figure-seconds figure) (float (figure-seconds figure))))
    (:length (and (figure-length figure) (float (figure-length figure))))
    (:frontier (figure-frontier figure))))

(defun figure-list (figure show)
  "Returns FIGURE as COMPARE-HEURISTICS does."
  (append (list (and (figure-nodes figure) (float (figure-nodes figure)))
                (figure-branching figure) (figure-too-long figure))
          (loop for name in show nconc (list name (shown-figure figure name)))
          (and (plusp (figure-unsolved figure)) (list :unsolved (figure-unsolved figure)))))

(defun print-comparison-heading (contenders width count show)
  "Prints the lines above the table. COUNT is the number of boards a depth, or NIL for the user's."
  (let ((algorithms (mapcar (lambda (contender)
                              (and (not (contender-solver contender))
                                   (contender-algorithm contender)))
                            contenders)))
    (format t "~&~:[M~;~:*~a: m~]ean nodes generated on ~:[the boards given~;~:*up to ~:d board~:p ~
               a depth~]. Each # is a doubling.~%depth  ~va       nodes    b*~{ ~9@a~}~%"
            (and (first algorithms) (null (rest (remove-duplicates algorithms)))
                 (algorithm-title (first algorithms)))
            count width "heuristic"
            (sublis '((:time . "ms") (:length . "moves") (:frontier . "frontier")) show))))

(defun print-comparison-row (row labels width show)
  "Prints a line for each contender at one depth, with LABELS padded to WIDTH."
  (flet ((cell (control number) (if number (format nil control number) "-")))
    (loop for figure in (rest row)
          for label in labels
          for nodes = (figure-nodes figure)
          for depth = (format nil "~(~d~)" (first row)) then ""
          do (format t "~5@a  ~va ~11@a ~5@a~{ ~9@a~}  ~v,,,'#a~
                        ~[~:;~:*  (~d not shortest)~]~[~:;~:*  (~d unsolved)~]~%"
                     depth width label (cell "~:d" (and nodes (round nodes)))
                     (cell "~,2f" (figure-branching figure))
                     (loop for name in show
                           for value = (shown-figure figure name)
                           collect (cell (if (eq name :frontier) "~:d" "~,2f")
                                         (and value (if (eq name :time) (* 1000 value) value))))
                     (round (log (max 1 (or nodes 1)) 2)) ""
                     (figure-too-long figure) (figure-unsolved figure)))))

(defun comparison-csv (rows labels)
  "Returns the text of a CSV file with a line for each of LABELS in each of ROWS."
  (with-output-to-string (out)
    (write-line "depth,heuristic,nodes,branching,seconds,length,frontier,too_long,unsolved" out)
    (dolist (row rows)
      (loop for figure in (rest row)
            for label in labels
            do (format out "~(~d~),~a,~@[~,2f~],~@[~,4f~],~@[~,6f~],~@[~,2f~],~@[~d~],~d,~d~%"
                       (first row) (csv-cell label)
                       (and (figure-nodes figure) (float (figure-nodes figure) 1d0))
                       (figure-branching figure) (figure-seconds figure) (figure-length figure)
                       (figure-frontier figure) (figure-too-long figure)
                       (figure-unsolved figure))))))

(defun comparison-plot (rows labels)
  "Returns the text of an SVG file for ROWS. A mean that leaves out some boards is not plotted."
  (with-output-to-string (*standard-output*)
    (print-plot labels
                (loop for column below (length labels)
                      collect (loop for (depth . figures) in rows
                                    for figure = (nth column figures)
                                    when (and (integerp depth) (figure-nodes figure)
                                              (zerop (figure-unsolved figure)))
                                      collect (list depth (figure-nodes figure)))))))

(defun print-comparison (contenders goal boards depths count show timeout)
  "Runs CONTENDERS on BOARDS, or else on COUNT boards at each of DEPTHS. Prints each row as soon as
it is known, and returns them all."
  (let* ((labels (mapcar #'contender-label contenders))
         (width (reduce #'max labels :key #'length :initial-value (length "heuristic"))))
    (flet ((run (boards depth)
             (run-trials-on boards depth contenders goal timeout (member :frontier show)))
           (row (depth trials)
             (let ((row (trials-row depth trials contenders)))
               (print-comparison-row row labels width show)
               row)))
      (print-comparison-heading contenders width (and (null boards) count) show)
      (if boards
          (loop with trials = (run boards nil)
                for depth in (sort (remove-duplicates (remove nil (mapcar #'first trials))) #'<)
                collect (row depth (remove depth trials :key #'first :test-not #'eql)) into rows
                finally (return (append rows (list (row :all trials)))))
          (loop for depth in depths
                collect (row depth (run (boards-at-depth goal depth count) depth)))))))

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

(defun checked-contenders (entries algorithm goal)
  "Returns the contenders for ENTRIES. Each has tried GOAL, so that a wrong argument shows early."
  (unless (and entries (finite-list-p entries))
    (bad-argument "HEURISTICS" entries "a list such as (:misplaced :manhattan)" 'cons))
  (loop for entry in entries
        for number from 1
        for contender = (entry-contender entry number algorithm)
        unless (contender-solver contender) do (run-contender contender goal goal)
        collect contender))

(defun compare-heuristics (heuristics &key (algorithm :astar) size goal depths (count 100)
                                        (boards nil boardsp) show (timeout 10) csv plot)
  "Solves the same COUNT boards at each of DEPTHS, or else your BOARDS, with each of HEURISTICS, and
prints the mean nodes generated and the effective branching factor. An entry may be a list such as
(:heuristic h :label \"name\" :algorithm :ida* :weight 2) or (:solver f). SHOW may list :time,
:length and :frontier. A search has TIMEOUT seconds. CSV and PLOT name files to write. Returns a row
for each depth: the depth, and for each entry those two figures and a count of overlong solutions.
Example:
(mapcar #'first (compare-heuristics '(:misplaced :manhattan) :depths '(4 8))) ;=> (4 8)"
  (require-argument :count count '(integer 1) "a positive integer")
  (require-argument :timeout timeout '(or null (real (0))) "a positive number of seconds or nil")
  (unless (and (finite-list-p show) (subsetp show '(:time :length :frontier)))
    (bad-argument :show show "a list of any of :time, :length and :frontier" 'list))
  (when (and boardsp (or depths size)) (error ":boards goes with neither :depths nor :size"))
  (when csv (check-picture-path csv "csv"))
  (when plot (check-picture-path plot "svg"))
  (let* ((goal (if boardsp (comparison-goal boards goal) (chosen-goal size goal)))
         (contenders (checked-contenders heuristics algorithm goal))
         (rows (print-comparison contenders goal boards (comparison-depths depths goal) count
                                 show timeout))
         (labels (mapcar #'contender-label contenders)))
    (when csv (write-text-file csv (comparison-csv rows labels)))
    (when plot (write-text-file plot (comparison-plot rows labels)))
    (loop for (depth . figures) in rows
          collect (cons depth (mapcar (lambda (figure) (figure-list figure show)) figures)))))
