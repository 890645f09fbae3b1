;;;; Boards as text: a grid, the steps of a solution side by side, and playback in place.

(define-public "TILELISP" show show-solution animate)

(defun board-lines (board)
  "Returns a string for each row of BOARD, with the columns aligned and _ for the blank."
  (multiple-value-bind (tiles rows columns) (board-tiles board)
    (let ((width (length (format nil "~d" (1- (* rows columns))))))
      (flet ((cell (tile) (format nil "~v@a" width (if (zerop tile) "_" (plain-number tile)))))
        (loop for row in (split-into columns tiles)
              collect (format nil "~{~a~^ ~}" (mapcar #'cell row)))))))

(defun show (board)
  "Prints BOARD as a grid, and returns no values.
Example:
(show '((1 2 3) (4 0 5)))
;>> 1 2 3
;>> 4 _ 5"
  (format t "~&~{~a~%~}" (board-lines board))
  (values))

(defun step-captions (tiles)
  "Returns a caption for the start, and for the board after each of the moves TILES."
  (cons "start" (loop for tile in tiles
                      for number from 1
                      collect (format nil "~d: ~d" number tile))))

(defun print-side-by-side (panels width)
  "Prints PANELS, which are equally long lists of lines, each in a column of WIDTH."
  (dotimes (row (length (first panels)))
    (let ((pieces (loop for panel in panels collect (format nil "~va" width (nth row panel)))))
      (write-line (string-right-trim " " (format nil "~{~a~}" pieces))))))

(defun print-steps (board tiles)
  "Prints BOARD and the board after each of the moves TILES, as many abreast as fit in 80 columns."
  (let* ((panels (mapcar (lambda (caption board) (cons caption (board-lines board)))
                         (step-captions tiles) (boards-along board tiles)))
         (width (+ 3 (loop for (caption line) in panels
                           maximize (max (length caption) (length line))))))
    (fresh-line)
    (loop for (band . more) on (split-into (max 1 (floor 83 width)) panels)
          do (print-side-by-side band width)
             (when more (terpri)))))

(defun no-solution-text (board goal)
  "Returns the sentence that says that BOARD is unsolvable."
  (format nil "~a is unsolvable: no moves lead to the goal ~a"
          (printed-flat board) (printed-flat goal)))

(defun moves-to-picture (board arguments)
  "Returns the tiles that a picture of BOARD is to move, given ARGUMENTS of the form
[goal] &key tiles path; or else a sentence that says that there is no solution. The second value is
the goal."
  (with-goal-and-keywords (goal (tiles nil tilesp) (path nil pathp)) (show-solution arguments)
    (let ((goal (resolve-goal board goal)))
      (values (cond ((and tilesp pathp) (error "give either :tiles or :path, not both"))
                    (tilesp (boards-along board tiles) tiles)
                    (pathp (let ((fault (path-fault board path)))
                             (when fault (signal-board-error "~a" fault))
                             (path-tiles path)))
                    ((solvablep board goal) (shortest-solution board goal))
                    (t (no-solution-text board goal)))
              goal))))

(defun show-solution (board &rest arguments)
  "(show-solution board [goal] &key tiles path)
Prints a shortest solution of BOARD, each step under its number and the tile moved; or else your
own list of TILES to move, or PATH of boards.
Example:
(show-solution '(1 3 2 0))
;>> start   1: 3    2: 1
;>> 1 3     1 _     _ 1
;>> 2 _     2 3     2 3"
  (let ((tiles (moves-to-picture board arguments)))
    (if (listp tiles)
        (print-steps board tiles)
        (format t "~&~a~%" tiles)))
  (values))

(defun play-steps (board tiles)
  "Draws BOARD on the terminal, and then each of the moves TILES over it."
  (fresh-line)
  (loop for (step . more) on (boards-along board tiles)
        for number from 0
        for lines = (board-lines step)
        do (format t "~{~a~%~}move ~d of ~d~%" lines number (length tiles))
           (finish-output)
           (when more
             (sleep 0.3)
             (format t "~c[~dA" (code-char 27) (1+ (length lines)))))) ; moves the cursor up

(defun animate (board &rest arguments)
  "(animate board [goal] &key tiles path)
Plays in place the steps that SHOW-SOLUTION prints. Off a terminal it does what that does.
Example:
(animate '(1 0 2 3))
;>> start   1: 1
;>> 1 _     _ 1
;>> 2 3     2 3"
  (let ((tiles (moves-to-picture board arguments)))
    (cond ((stringp tiles) (format t "~&~a~%" tiles))
          ((interactive-stream-p *standard-output*) (play-steps board tiles))
          (t (print-steps board tiles))))
  (values))
