;;;; IDA* against a breadth-first table that shares no code with it, on every 3x3 board.

;; A board is packed into an integer, four bits a cell, the first cell lowest.
(defun tile-at (code cell) (logand (ash code (* -4 cell)) 15))
(defun unpack (code) (loop for cell below 9 collect (tile-at code cell)))
(defun slide (code blank cell)
  (let ((tile (tile-at code cell)))
    (+ code (ash tile (* 4 blank)) (- (ash tile (* 4 cell))))))

(defparameter *next-to*
  #((1 3) (0 2 4) (1 5) (0 4 6) (1 3 5 7) (2 4 8) (3 7) (4 6 8) (5 7)))

;; The first shortest solution of each board, as (length . tiles): the first move, in ascending
;; order of cell, that leads one level nearer, and then the solution from there.
(defparameter *answers* (make-hash-table))

(defun first-answer (code blank depth)
  (dolist (cell (svref *next-to* blank))
    (let ((nearer (gethash (slide code blank cell) *answers*)))
      (when (and nearer (= (first nearer) (1- depth)))
        (return (list* depth (tile-at code cell) (rest nearer)))))))

(defun next-level (level depth)
  (loop for (code . blank) in level
        nconc (loop for cell in (svref *next-to* blank)
                    for next = (slide code blank cell)
                    unless (gethash next *answers*)
                      do (setf (gethash next *answers*) (first-answer next cell depth))
                      and collect (cons next cell))))

(setf (gethash #x876543210 *answers*) (list 0))
(loop for depth from 1
      for level = (next-level (or level (list (cons #x876543210 0))) depth)
      while level
      finally (return (list (hash-table-count *answers*) (1- depth))))
;=> (181440 31)

;; Returns how many of the table's boards satisfy TEST, given each with its solution.
(defun count-boards (test)
  (loop for code being the hash-keys of *answers* using (hash-value answer)
        count (funcall test (unpack code) (rest answer))))

(count-boards (lambda (board tiles) (equal (ida* board) tiles)))                  ;=> 181440
(count-boards (lambda (board tiles) (equal (ida* board :heuristic :best) tiles))) ;=> 181440

;; Exchanging two tiles pairs the solvable boards off with all the others.
(count-boards (lambda (board tiles)
                (declare (ignore tiles))
                (eq (ida* (mapcar (lambda (tile) (case tile (1 2) (2 1) (t tile))) board)) 'fail)))
;=> 181440
