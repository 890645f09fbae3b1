;;;; Experiments: samples of boards, more searches, checkers for any problem, reports and pictures.

(defmacro says (form &rest parts)
  `(let ((text (with-output-to-string (*standard-output*) ,form)))
     (or (every (lambda (part) (search part text)) ',parts) text)))

;;; Samples. There are 12 solvable 2x2 boards, and 4, 8 and 16 3x3 boards at depths 2, 3 and 4.

(length (remove-duplicates (random-boards 12 2) :test #'equal)) ;=> 12
(random-boards 13 2) ;!! only 12
(mapcar (lambda (depth) (length (boards-of-depth depth))) '(2 3 4 31 32)) ;=> (4 8 16 2 0)
(set-exclusive-or (random-boards 16 3 :depth 4) (boards-of-depth 4) :test #'equal) ;=> NIL
(loop for board in (random-boards 20 4 :moves 9 :goal :blank-last)
      always (member (length (ida* board :blank-last)) '(1 3 5 7 9))) ;=> T
(random-board 3 :depth 2 :moves 2) ;!! not both

;;; RBFS and beam search, against the builtin's optimum

(defun solve (board &rest options)
  (apply #'find-path board (lambda (state) (equal state (goal-board 3))) #'neighbors
         :heuristic #'manhattan options))
(loop for board in (random-boards 15 3 :depth 18)
      always (= 18 (nth-value 1 (solve board :algorithm :rbfs))
                (nth-value 1 (solve board :algorithm :beam :width 5000)))) ;=> T
(defun forks (n) (and (< n 8) (list (* 2 n) (1+ (* 2 n)))))
(find-path 1 (lambda (n) (= n 15)) #'forks :algorithm :beam :width 1) ;=> FAIL NIL 4 :WIDTH
(find-path 1 (lambda (n) (= n 99)) #'forks :algorithm :beam) ;=> FAIL NIL 15 :EXHAUSTED
(nth-value 3 (find-path 1 (lambda (n) (= n 99)) #'forks :algorithm :rbfs)) ;=> :EXHAUSTED
(find-path 1 (lambda (n) (= n 3)) #'forks :trace t)
;>> 1: 1  f = 0, g = 0, h = 0
;>> 2: 2  f = 1, g = 1, h = 0
;>> 3: 3  f = 1, g = 1, h = 0

;;; A ring of five states has no goal, however they are written.

(defstruct dial at)
(defun ends (start next &rest options)
  (loop for algorithm in '(:astar :ida* :rbfs :beam :depth-first)
        always (eq :exhausted (nth-value 3 (apply #'find-path start (constantly nil)
                                                  (lambda (state) (list (funcall next state)))
                                                  :algorithm algorithm :limit 99 options)))))
(defun turn (dial) (make-dial :at (mod (1+ (dial-at dial)) 5)))
(ends (make-dial :at 0) #'turn) ;=> T
(ends (make-dial :at 0) #'turn :key #'dial-at) ;=> T
(ends (make-dial :at 0) #'turn :test #'equalp) ;=> T
(ends (make-dial :at 0) #'turn :test 'eq) ;=> NIL
(ends (list (vector 0)) (lambda (state) (list (vector (mod (1+ (aref (car state) 0)) 5))))) ;=> T
(ends 0 #'1+ :test (lambda (a b) (= (mod a 5) (mod b 5)))) ;=> T
(let ((ring (make-dial))) (setf (dial-at ring) (make-dial :at ring)) (ends ring #'dial-at)) ;=> T
(nth-value 1 (find-path #(#\a) (lambda (state) (eql (aref state 0) #\A))
                        (constantly (list (vector #\A))))) ;=> 1

;;; A heuristic for any problem: walking down to 0, at a cost of 2 a step

(defun check-walk (heuristic &rest options)
  (apply #'check-heuristic heuristic :start 9 :goal-p #'zerop :cost (constantly 2)
         :successors (lambda (n) (and (plusp n) (list (1- n)))) options))
(check-walk (lambda (n) (* 2 n))) ;=> T
(check-walk (lambda (n) (* n n))) ;=> NIL 3
(check-walk (lambda (n) (if (= n 4) 0 (* 2 n)))) ;=> NIL 5
(check-walk (lambda (n) (/ 0 (- n 7)))) ;=> NIL 7
(check-walk (lambda (n) (min n 5)) :same-as #'identity) ;=> NIL 6
(check-walk #'identity :limit 5) ;!! no goal
(says (check-heuristic #'abs :start 0 :goal-p #'zerop :limit 50
                             :successors (lambda (n) (list (1- n) (1+ n))))
      "only the first 50") ;=> T
(check-heuristic #'abs :start 0) ;!! :goal-p
(check-heuristic (constantly 0) :size 2 :same-as :manhattan) ;=> NIL (1 0 2 3)
(check-heuristic #'h2 :size 2 :same-as #'manhattan) ;=> T

;;; Solutions and solvers

(check-solution '(1 0 2 3) '(1 1 1) :optimal nil) ;=> T
(check-solution '(1 2 0 3) '(3 3) :blank-last :optimal nil) ;=> NIL
(check-solution '(1 0 2 3) '((1 0 2 3) (0 1 2 3))) ;=> T
(defparameter *goal* '(1 2 3 4 5 6 7 8 b))
(says (check-solver #'astar :goal *goal*) "Right on all" "cut-off") ;=> T
(check-solver (lambda (state goal) (multiple-value-list (astar state goal)))) ;=> T
(says (check-solver (lambda (state) (let ((path (astar state))) (values path (length path)))))
      "gives the length as 1") ;=> T
(says (check-solver (lambda (state) (astar state :limit 5))) "Wrong") ;=> T
(says (check-solver (lambda (state) (reverse (astar state)))) "does not start") ;=> T
(says (check-solver (lambda (state goal) (+ (position 'b state)) (astar state goal)))
      "expect b") ;=> T
(says (check-heuristic (lambda (state)
                         (loop for tile in state and home in *goal*
                               count (not (or (eq tile 'b) (eql tile home))))))
      ":goal '(1 2 3 4 5 6 7 8 b)") ;=> T
(says (check-heuristic (lambda (board depth) (+ depth (h2 board)))) "the goal as the second") ;=> T
(eq t (says (check-heuristic (lambda (board) (* 2 (h2 board))) :size 2) "Note")) ;=> NIL

;;; Comparisons. The textbook gives 1.92 for 52 nodes besides the root, at depth 5.

(round (effective-branching-factor 53 5) 1/100) ;=> 192
(defun stuck (board) (loop while board))
(defparameter *rows*
  (compare-heuristics '(:manhattan (:manhattan :algorithm :ida* :weight 3) (:solver stuck)
                        (:solver quick-solution :label "=quick") (:solver reverse))
                      :boards '((1 0 2 3) (1 3 2 0) (2 1 0 3)) :show '(:length :frontier)
                      :timeout 0.1))
(mapcar #'first *rows*) ;=> (1 2 :ALL)
(mapcar (lambda (cell) (getf (cdddr cell) :unsolved 0)) (rest (third *rows*))) ;=> (0 0 3 0 3)
(cdddr (second (first *rows*))) ;=> (:LENGTH 1.0 :FRONTIER 2)
(compare-heuristics '(:manhattan) :boards '((2 1 3 0) (0 2 1 3))) ;!! unsolvable
(compare-heuristics '(:manhattan) :plot "plot.png") ;!! end its name in .svg
(compare-heuristics '((:manhattan :wieght 2))) ;!! :wieght

;;; Pictures

(show-solution '(1 0 2 3) :tiles '(3))
;>> start   1: 3
;>> 1 _     1 3
;>> 2 3     2 _
(says (animate '(1 0 2 3) :blank-first :path '((1 0 2 3) (1 3 2 0))) "1: 3") ;=> T
(show-solution '(1 0 2 3) :tiles '(2)) ;!! not next to the blank
(show-solution '(1 0 2 3) :path '((1 0 2 3) (1 0 2 3))) ;!! not one move
(draw-solution "s.png" '(1 0 2 3)) ;!! would hold SVG, not PNG
(draw-search "s.svg" '(1 0 2 3)) ;!! would hold DOT, not SVG
