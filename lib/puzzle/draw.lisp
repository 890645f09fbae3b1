;;;; Pictures in files: a solution as an SVG strip, and a search tree for Graphviz.

(defparameter *tile-colour* "#e3e9f2")
(defparameter *marked-colour* "#f7b643")

(defun write-picture (path text)
  "Writes TEXT to the file PATH, and returns PATH."
  (with-open-file (stream path :direction :output :if-exists :supersede)
    (write-string text stream))
  path)

(defun check-picture-path (path)
  "Signals an error unless PATH can name a file."
  (require-argument "PATH" path '(or string pathname) "a file name in double quotes"))

;;; A solution

(defconstant +cell-pixels+ 30)
(defconstant +margin-pixels+ 16)
(defconstant +caption-pixels+ 22)
(defconstant +strip-pixels+ 980 "The width at which a strip goes on in another row.")

(defun print-svg-tile (tile x y colour)
  "Prints TILE in the cell whose top left corner is at X and Y."
  (let ((side (- +cell-pixels+ 2)))
    (format t "<rect x=\"~d\" y=\"~d\" width=\"~d\" height=\"~d\" rx=\"4\" fill=\"~a\"/>~
               <text x=\"~d\" y=\"~d\">~d</text>~%"
            (1+ x) (1+ y) side side colour (+ x (floor +cell-pixels+ 2)) (+ y 20) tile)))

(defun print-svg-board (board moved caption x y)
  "Prints BOARD at X and Y with CAPTION below it, and the tile MOVED marked."
  (multiple-value-bind (tiles rows columns) (board-tiles board)
    (let ((width (* columns +cell-pixels+))
          (height (* rows +cell-pixels+)))
      (format t "<g transform=\"translate(~d ~d)\">~%" x y)
      (format t "<rect x=\"-2\" y=\"-2\" width=\"~d\" height=\"~d\" rx=\"6\" fill=\"#46536a\"/>~%"
              (+ width 4) (+ height 4))
      (loop for tile in tiles
            for cell from 0
            unless (zerop tile)
              do (print-svg-tile tile
                                 (* +cell-pixels+ (mod cell columns))
                                 (* +cell-pixels+ (floor cell columns))
                                 (if (eql tile moved) *marked-colour* *tile-colour*)))
      (format t "<text x=\"~d\" y=\"~d\" font-size=\"12\">~a</text>~%</g>~%"
              (floor width 2) (+ height 18) caption))))

(defun print-svg-strip (board tiles)
  "Prints an SVG document that shows BOARD and the board after each of the moves TILES."
  (destructuring-bind (rows columns) (board-shape board)
    (let* ((count (1+ (length tiles)))
           (step-width (+ (* columns +cell-pixels+) +margin-pixels+))
           (step-height (+ (* rows +cell-pixels+) +caption-pixels+ +margin-pixels+))
           (abreast (min count (floor +strip-pixels+ step-width)))
           (width (+ (* abreast step-width) +margin-pixels+))
           (height (+ (* (ceiling count abreast) step-height) 8)))
      (format t "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"~d\" height=\"~d\" ~
                 viewBox=\"0 0 ~d ~d\" font-family=\"sans-serif\" font-size=\"14\" ~
                 text-anchor=\"middle\" fill=\"#1d2433\">~%~
                 <title>A sliding puzzle solved in ~d move~:p</title>~%~
                 <rect width=\"100%\" height=\"100%\" fill=\"white\"/>~%"
              width height width height (length tiles))
      (loop for step in (boards-along board tiles)
            for moved in (cons nil tiles)
            for index from 0
            do (print-svg-board step moved (if moved (format nil "move ~d" index) "start")
                                (+ +margin-pixels+ (* step-width (mod index abreast)))
                                (+ +margin-pixels+ (* step-height (floor index abreast)))))
      (format t "</svg>~%"))))

(defun draw-solution (path board &optional goal)
  "Writes a shortest solution of BOARD to the file PATH as an SVG strip of boards, with the tile
just moved marked on each. Returns PATH.
Example:
(draw-solution \"solution.svg\" '(3 1 2 6 4 5 7 8 0)) ;=> \"solution.svg\""
  (check-picture-path path)
  (let* ((goal (resolve-goal board goal))
         (tiles (shortest-solution board goal)))
    (unless (listp tiles)
      (signal-board-error "~a" (no-solution-text board goal)))
    (write-picture path (with-output-to-string (*standard-output*)
                          (print-svg-strip board tiles)))))

;;; A search tree

(defstruct (expansion (:constructor make-expansion (number board g h parent)))
  number board g h parent
  (on-solution nil))

(defun run-traced (algorithm board goal heuristic trace)
  "Runs a search that calls TRACE on every node it expands and, last of all, on the goal."
  (if (eq algorithm :astar)
      (astar board goal :heuristic heuristic :limit nil :trace trace)
      (let ((tiles (ida* board goal :heuristic heuristic :trace trace)))
        (when (listp tiles)             ; IDA* does not count the goal as expanded
          (funcall trace goal (length tiles) 0
                   (and tiles (apply-moves board (butlast tiles))))))))

(defun record-expansions (algorithm board goal heuristic limit)
  "Returns the first LIMIT expansions of a search in order, those on the solution marked."
  (let ((expansions '())
        (count 0)
        (latest (make-hash-table :test #'equal))) ; from (g . board) to its expansion
    (block search
      (run-traced algorithm board goal heuristic
                  (lambda (board g h parent)
                    (when (eql count limit)
                      (return-from search))
                    (push (make-expansion (incf count) board g h
                                          (gethash (cons (1- g) parent) latest))
                          expansions)
                    (setf (gethash (cons g board) latest) (first expansions))))
      (loop for step = (first expansions) then (expansion-parent step)
            while step
            do (setf (expansion-on-solution step) t)))
    (nreverse expansions)))

(defun print-dot-node (expansion)
  "Prints EXPANSION as a table, its number above the board and its f = g + h below."
  (multiple-value-bind (tiles rows columns) (board-tiles (expansion-board expansion))
    (declare (ignore rows))
    (let ((colour (if (expansion-on-solution expansion) *marked-colour* *tile-colour*))
          (g (expansion-g expansion))
          (h (expansion-h expansion)))
      (format t "  n~d [label=<<table border=\"0\" cellspacing=\"1\" cellpadding=\"2\">~%    ~
                 <tr><td colspan=\"~d\"><b>#~d</b></td></tr>~%"
              (expansion-number expansion) columns (expansion-number expansion))
      (dolist (row (split-into columns tiles))
        (format t "    <tr>~:{<td width=\"22\" bgcolor=\"~a\">~d</td>~}</tr>~%"
                (loop for tile in row
                      collect (if (zerop tile) '("white" " ") (list colour tile)))))
      (format t "    <tr><td colspan=\"~d\">~a = ~d + ~a</td></tr></table>>];~%"
              columns (plain-number (+ g h)) g (plain-number h)))))

(defun print-dot-edge (expansion)
  "Prints the arrow to EXPANSION from its parent, labelled with the tile moved."
  (let ((parent (expansion-parent expansion)))
    (format t "  n~d -> n~d [label=\" ~{~d~}\"~:[~;, color=\"#c77700\", penwidth=3~]];~%"
            (expansion-number parent) (expansion-number expansion)
            (path-tiles (list (expansion-board parent) (expansion-board expansion)))
            (expansion-on-solution expansion))))

(defun print-dot-graph (algorithm expansions)
  "Prints a Graphviz document for EXPANSIONS."
  (format t "digraph search {~%  ~
               graph [fontname=\"sans-serif\", labelloc=t, ordering=out, ranksep=0.3,~%    ~
                      label=\"~a: ~d node~:p, ~:[stopped at the limit~;solved~]. ~
                              Above each board its turn, below it f = g + h.\"];~%  ~
               node [shape=plain, fontname=\"sans-serif\", fontsize=11];~%  ~
               edge [fontname=\"sans-serif\", fontsize=11, color=\"#8a94a6\"];~%"
          (if (eq algorithm :astar) "A*" "IDA*") (length expansions)
          (some #'expansion-on-solution expansions))
  (dolist (expansion expansions)
    (print-dot-node expansion)
    (when (expansion-parent expansion)
      (print-dot-edge expansion)))
  (format t "}~%"))

(defun search-algorithm-argument (algorithm)
  "Returns ALGORITHM if it names one of the two builtin searches."
  (require-argument :algorithm algorithm '(member :astar :ida*) ":astar or :ida*"))

(defun draw-search (path board &key goal (algorithm :astar) (heuristic :manhattan) (limit 200))
  "Writes the tree of the first LIMIT nodes that a search expands to the file PATH, for Graphviz:
each board with its turn and its f = g + h, and the solution marked. ALGORITHM is :astar, or :ida*
for a tree for each bound. Returns PATH.
Example:
(draw-search \"tree.dot\" '(1 4 2 6 3 5 7 0 8) :heuristic :misplaced) ;=> \"tree.dot\""
  (check-picture-path path)
  (search-algorithm-argument algorithm)
  (require-argument :limit limit '(or null (integer 1)) "a positive integer or nil")
  (let ((goal (resolve-goal board goal)))
    (unless (solvablep board goal)
      (signal-board-error "~a" (no-solution-text board goal)))
    (let ((expansions (record-expansions algorithm board goal heuristic limit)))
      (write-picture path (with-output-to-string (*standard-output*)
                            (print-dot-graph algorithm expansions))))))
