;;;; A maze from a text file, with FIND-PATH.
;;;;
;;;; In the file, # is a wall, S the start and G the goal. A state is a place: (row column).

;; Returns the lines of the file at PATH.
(defun read-maze (path)
  (with-open-file (stream path)
    (loop for line = (read-line stream nil)
          while line
          collect line)))

;; Returns the place of MARK in MAZE.
(defun find-mark (mark maze)
  (loop for line in maze
        for row from 0
        when (find mark line)
          return (list row (position mark line))
        finally (error "the maze has no ~a" mark)))

;; Returns true if PLACE is inside MAZE and is no wall.
(defun open-p (place maze)
  (destructuring-bind (row column) place
    (and (< -1 row (length maze))
         (< -1 column (length (nth row maze)))
         (char/= (char (nth row maze) column) #\#))))

;; Returns the open places one step from PLACE.
(defun steps-from (place maze)
  (loop for step in '((-1 0) (0 1) (0 -1) (1 0))
        for next = (mapcar #'+ place step)
        when (open-p next maze) collect next))

;; Returns the steps between two places if there were no walls.
(defun grid-distance (from to)
  (reduce #'+ (mapcar #'abs (mapcar #'- from to))))

;; Returns the places along a shortest way through MAZE, and the number of steps.
(defun solve-maze (maze)
  (let ((goal (find-mark #\G maze)))
    (find-path (find-mark #\S maze)
               (lambda (place) (equal place goal))
               (lambda (place) (steps-from place maze))
               :heuristic (lambda (place) (grid-distance place goal)))))

;; Prints MAZE with a dot on each empty place of PATH, and returns NIL.
(defun print-maze (maze path)
  (let ((lines (mapcar #'copy-seq maze)))
    (loop for (row column) in (butlast (rest path))
          do (setf (char (nth row lines) column) #\.))
    (format t "~{~a~%~}" lines)))

(defparameter *maze* (read-maze (merge-pathnames "maze.txt" *load-truename*)))

(nth-value 1 (solve-maze *maze*))       ;=> 36
(print-maze *maze* (solve-maze *maze*))
;>> #####################
;>> #S....#.......#.....#
;>> # ###.#.#####.#.###.#
;>> #   #...#   #...#...#
;>> ### ##### # #####.###
;>> #   #     #     #...#
;>> # ### ######### ###.#
;>> #             #    G#
;>> #####################
