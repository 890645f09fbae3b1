;;;; The states on which a heuristic is judged: those of any problem, and boards.

(load "../reports")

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

;;; Boards get the same verdict as boards and as a problem like any other.

(defun both-verdicts (heuristic)
  (let ((goal (goal-board '(2 3))))
    (list (check-heuristic heuristic :goal goal)
          (check-heuristic heuristic :start goal :successors #'neighbors
                                     :goal-p (lambda (board) (equal board goal))))))
(both-verdicts (lambda (board) (linear-conflict board))) ;=> (T T)
(both-verdicts (lambda (board) (if (eql (caar board) 3) 0 (manhattan board)))) ;=> (NIL NIL)

;; No goal can be reached from 9, so no estimate is too high there. The step from it still counts.
(check-heuristic (lambda (n) (if (= n 9) 100 0))
                 :start 1 :goal-p #'zerop :successors (lambda (n) (case n (1 '(0 9)) (9 '(8)))))
;>> Checked all 4 states that can be reached.
;>> Admissible: yes, 0 states overestimated.
;>> Consistent: no, 1 step lowering the estimate by more than the cost.
;>>   9 gets 100, but 8, at a cost of 1, gets 0.
;=> NIL 9
