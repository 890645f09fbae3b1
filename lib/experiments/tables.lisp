;;;; The results of COMPARE-HEURISTICS: as a table, as CSV, as a plot, and as Lisp data.

(defun experiment-labels (experiment)
  "Returns the label of each contender in EXPERIMENT."
  (mapcar #'contender-label (experiment-contenders experiment)))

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

;;; The table

(defun label-width (experiment)
  "Returns the width of the column of labels."
  (reduce #'max (experiment-labels experiment) :key #'length :initial-value (length "heuristic")))

(defun print-comparison-title (experiment count)
  "Says what the table shows. COUNT is the number of boards a depth, or NIL for the user's own."
  (let ((algorithms (remove-duplicates
                     (mapcar #'contender-algorithm (experiment-contenders experiment)))))
    (if (and (first algorithms) (null (rest algorithms)))
        (format t "~&~a: mean nodes generated " (algorithm-title (first algorithms)))
        (format t "~&Mean nodes generated "))
    (cond (count (format t "on up to ~:d board~:p a depth" count))
          ((experiment-goal experiment) (format t "on the boards given"))
          (t (format t "from the starts given")))
    (when (mixes-counts-p experiment)
      (format t ",~%leaving out the move back for every algorithm"))
    (format t ". Each # is a doubling.~%")))

(defun print-comparison-heading (experiment count)
  "Prints the lines above the rows."
  (print-comparison-title experiment count)
  (format t "depth  ~va       nodes    b*~{ ~9@a~}~%" (label-width experiment) "heuristic"
          (loop for name in (experiment-show experiment)
                collect (ecase name (:time "ms") (:length "moves") (:frontier "frontier")))))

(defun figure-cell (control number)
  "Returns NUMBER formatted by CONTROL, or a dash if it is not known."
  (if number (format nil control number) "-"))

(defun shown-cell (figure name)
  "Returns the cell of FIGURE in the column for NAME, which is one of the list :SHOW."
  (let ((value (shown-figure figure name)))
    (ecase name
      (:time (figure-cell "~,2f" (and value (* 1000 value))))
      (:length (figure-cell "~,2f" value))
      (:frontier (figure-cell "~:d" value)))))

(defun print-figure (figure experiment)
  "Prints the cells of FIGURE, its bar and any remarks, and ends the line."
  (let ((nodes (figure-nodes figure)))
    (format t " ~11@a ~5@a" (figure-cell "~:d" (and nodes (round nodes)))
            (figure-cell "~,2f" (figure-branching figure)))
    (dolist (name (experiment-show experiment))
      (format t " ~9@a" (shown-cell figure name)))
    (format t "  ~a" (make-string (round (log (max 1 (or nodes 1)) 2)) :initial-element #\#))
    (when (plusp (figure-too-long figure))
      (format t "  (~d not ~:[cheapest~;shortest~])"
              (figure-too-long figure) (experiment-goal experiment)))
    (when (plusp (figure-unsolved figure))
      (format t "  (~d unsolved)" (figure-unsolved figure)))
    (terpri)))

(defun print-comparison-row (row experiment)
  "Prints a line for each contender at the depth of ROW."
  (loop for figure in (figure-row-figures row)
        for label in (experiment-labels experiment)
        for depth = (format nil "~(~d~)" (figure-row-depth row)) then ""
        do (format t "~5@a  ~va" depth (label-width experiment) label)
           (print-figure figure experiment)))

;;; Files

(defun comparison-csv (rows labels)
  "Returns the text of a CSV file with a line for each of LABELS in each of ROWS."
  (with-output-to-string (out)
    (write-line "depth,heuristic,nodes,branching,seconds,length,frontier,too_long,unsolved" out)
    (dolist (row rows)
      (loop for figure in (figure-row-figures row)
            for label in labels
            do (format out "~(~d~),~a,~@[~,2f~],~@[~,4f~],~@[~,6f~],~@[~,2f~],~@[~d~],~d,~d~%"
                       (figure-row-depth row) (csv-cell label)
                       (and (figure-nodes figure) (float (figure-nodes figure) 1d0))
                       (figure-branching figure) (figure-seconds figure) (figure-length figure)
                       (figure-frontier figure) (figure-too-long figure)
                       (figure-unsolved figure))))))

(defun column-points (rows column)
  "Returns a list (depth nodes) for each of ROWS whose mean in COLUMN leaves out no board."
  (loop for row in rows
        for figure = (nth column (figure-row-figures row))
        when (and (integerp (figure-row-depth row)) (figure-nodes figure)
                  (zerop (figure-unsolved figure)))
          collect (list (figure-row-depth row) (figure-nodes figure))))

(defun comparison-plot (rows labels)
  "Returns the text of an SVG file for ROWS."
  (with-output-to-string (*standard-output*)
    (print-plot labels (loop for column below (length labels)
                             collect (column-points rows column)))))
