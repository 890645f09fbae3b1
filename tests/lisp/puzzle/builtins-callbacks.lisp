;;;; Heuristics and traces written in Lisp, and search-stats.

(defparameter *board* '(7 2 4 5 0 6 8 3 1))
(defun stats (&rest keys) (mapcar (lambda (key) (getf (search-stats) key)) keys))
(defun counts (&rest arguments) (apply #'ida* arguments) (stats :generated :expanded))

;;; A Lisp heuristic searches exactly as the builtin one does
(counts *board* :heuristic (lambda (board) (manhattan board))) ;=> (6289 3837)
(counts *board* :heuristic (lambda (board goal) (linear-conflict board goal))) ;=> (3658 2204)
(counts *board* :heuristic (memoize (lambda (board goal) (manhattan board goal)))) ;=> (6289 3837)
(defmethod by-method ((board list) goal) (manhattan board goal))
(counts *board* :heuristic #'by-method) ;=> (6289 3837)
(defun watched (board goal) (manhattan board goal))
(trace watched)
(let ((*trace-output* (make-broadcast-stream))) (ida* '(1 0 2 3) :heuristic 'watched)) ;=> (1)
(defun mine (board &optional (scale 1)) (* scale (manhattan board)))
(counts *board* :heuristic 'mine) ;=> (6289 3837)
(eq (getf (search-stats) :heuristic) #'mine) ;=> T
(progn (astar *board* :heuristic #'h1) (stats :algorithm :heuristic :length :expanded :bounds))
;=> (:ASTAR :MISPLACED NIL 2000 NIL)
(progn (ida* (goal-board 4)) (stats :heuristic :length)) ;=> (:BEST 0)
(progn (ida* '(1 0 2 3) :heuristic (lambda (board) (/ (manhattan board) 2))) (stats :bounds))
;=> ((0.5 1))

;;; It sees the caller's form, in lists of its own
(block seen
  (astar '((1 2) (b 3)) '(1 2 3 0)
         :heuristic (lambda (board goal) (return-from seen (list board goal)))))
;=> (((1 2) (b 3)) ((1 2) (3 b)))
(counts *board* :heuristic (lambda (board goal)
                             (prog1 (manhattan board goal) (fill board 0) (fill goal 0))))
;=> (6289 3837)

;;; It may fail, leave or search
(ida* *board* :heuristic (lambda (board) (declare (ignore board)) -1)) ;!! returned -1
(astar *board* :heuristic (lambda (board) (first (last board 0)))) ;!! returned NIL
(ida* *board* :heuristic (lambda (board) (error "no idea about ~a" board))) ;!! no idea
(loop repeat 2000
      count (catch 'out (astar *board* :heuristic (lambda (board) (throw 'out board)))))
;=> 2000
(progn (ida* *board* :heuristic (lambda (board) (length (ida* board)))) (stats :length :expanded))
;=> (26 26)
(defun bottomless (board) (length (ida* board :heuristic #'bottomless)))
(handler-case (bottomless *board*) (storage-condition () 'stopped)) ;=> STOPPED
(ida* *board* :heuristic (constantly 1d300)) ;!! overestimate
(counts *board*) ;=> (6289 3837)

;;; Traces
(astar '(1 2 3 4 b 5 7 8 6) :blank-last :trace t)
;>> 1: (1 2 3 4 B 5 7 8 6)  f = 2, g = 0, h = 2
;>> 2: (1 2 3 4 5 B 7 8 6)  f = 2, g = 1, h = 1
;>> 3: (1 2 3 4 5 6 7 8 B)  f = 2, g = 2, h = 0
(ida* '(1 0 2 3) :heuristic :zero :trace t)
;>> bound 0: 3 generated, 1 expanded
;>> bound 1: 1 generated, 1 expanded
(defun traced (search &rest arguments)
  (let ((calls '()))
    (apply search (append arguments (list :trace (lambda (&rest call) (push call calls)))))
    (reverse calls)))
(traced #'astar '(1 b 2 3) :blank-first) ;=> (((1 b 2 3) 0 1 NIL) ((b 1 2 3) 1 0 (1 b 2 3)))
(length (traced #'ida* *board*)) ;=> 3837
(length (traced #'astar *board* :blank-last)) ;=> 283

;;; Fractions tie as exact arithmetic has them, which is what FIND-PATH uses.

(defun two-thirds (board) (* 2/3 (manhattan board)))
(defun exact-counts (board &rest options)
  (apply #'find-path board (lambda (state) (zerop (misplaced state))) #'neighbors options)
  (getf (search-stats) :expanded))
(loop for depth from 4 to 16
      for board = (random-board 3 :depth depth)
      always (and (= (nth-value 2 (astar board :heuristic #'two-thirds :limit nil))
                     (exact-counts board :heuristic #'two-thirds))
                  (= (nth-value 2 (astar board :weight 4/3))
                     (exact-counts board :heuristic #'manhattan :weight 4/3))))
;=> T
(length (ida* '(6 4 2 3 0 1 7 8 5) :heuristic #'two-thirds)) ;=> 14
(getf (search-stats) :generated)                             ;=> 2930

;;; A builtin behind MEMOIZE or TRACE is still told the goal.

(ida* '(1 2 3 4 b 5 7 8 6) :blank-last :heuristic (memoize (memoize #'manhattan))) ;=> (5 6)
(funcall (memoize #'manhattan) '(1 0 2 3))                                         ;=> 1
(trace misplaced)
(ida* '(1 2 3 4 b 5 7 8 6) :blank-last :heuristic #'misplaced) ;=> (5 6)
(untrace)
