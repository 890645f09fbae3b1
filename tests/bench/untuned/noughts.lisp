;;; Noughts and crosses by plain minimax, on lists, as a first course writes it.
(defparameter *rounds* 4)
(defparameter *lines* '((0 1 2) (3 4 5) (6 7 8) (0 3 6) (1 4 7) (2 5 8) (0 4 8) (2 4 6)))

(defun opponent (player) (if (eq player 'x) 'o 'x))

(defun wins-p (player board)
  (some (lambda (line) (every (lambda (place) (eq (nth place board) player)) line)) *lines*))

(defun play (player place board)
  (if (= place 0)
      (cons player (rest board))
      (cons (first board) (play player (- place 1) (rest board)))))

(defun free-places (board)
  (loop for mark in board for place from 0 when (null mark) collect place))

(defun worth (player board)
  (cond ((wins-p (opponent player) board) -1)
        ((null (free-places board)) 0)
        (t (apply #'max (mapcar (lambda (place) (- (worth (opponent player) (play player place board))))
                                (free-places board))))))

(format t "~a~%" (loop repeat *rounds*
                       collect (loop for place below 9 collect (worth 'o (play 'x place (make-list 9))))))
