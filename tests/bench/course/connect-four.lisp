;;; A game search: Connect Four by negamax with alpha-beta pruning, on a two-dimensional array.

(defvar *board* (make-array '(6 7) :initial-element nil))
(defvar *nodes* 0)

(defun opponent (player) (if (eq player 'x) 'o 'x))

(defun landing-row (column)
  (loop for row from 0 below 6 when (null (aref *board* row column)) return row))

(defun run-length (row column down across player)
  (do ((r (+ row down) (+ r down)) (c (+ column across) (+ c across)) (n 0 (1+ n)))
      ((not (and (array-in-bounds-p *board* r c) (eq (aref *board* r c) player))) n)))

(defun wins-p (row column player)
  (some (lambda (way)
          (destructuring-bind (down across) way
            (>= (+ (run-length row column down across player)
                   (run-length row column (- down) (- across) player))
                3)))
        '((0 1) (1 0) (1 1) (1 -1))))

(defun worth (player)
  (let ((sum 0))
    (dotimes (row 6 sum)
      (dotimes (column 7)
        (let ((piece (aref *board* row column))
              (value (- 7 (abs (- column 3)) (abs (- row 2)))))
          (cond ((eq piece player) (incf sum value))
                (piece (decf sum value))))))))

(defun negamax (player depth alpha beta)
  (incf *nodes*)
  (if (zerop depth)
      (worth player)
      (let ((best nil))
        (dolist (column '(3 2 4 1 5 0 6) (values alpha best))
          (let ((row (landing-row column)))
            (when row
              (setf (aref *board* row column) player)
              (let ((score (if (wins-p row column player)
                               (+ 1000 depth)
                               (- (negamax (opponent player) (1- depth) (- beta) (- alpha))))))
                (setf (aref *board* row column) nil)
                (when (> score alpha) (setf alpha score best column))
                (when (>= alpha beta) (return (values alpha best))))))))))

(print (loop for player = 'x then (opponent player)
             repeat 12
             for column = (nth-value 1 (negamax player 8 -9999 9999))
             do (setf (aref *board* (landing-row column) column) player)
             collect column))
(print *nodes*)
