;;;; Which functions a search gives the goal to.

(defun takes-goal-p (given &aux (function (untraced given)))
  "True if GIVEN, a heuristic or a solver, is to be given the goal after the board."
  (or (= (function-required-count function) 2)
      (and (library-function-p function)
           (member (function-name function)
                   '(ida* astar quick-solution manhattan h2 misplaced h1 linear-conflict
                     pattern-distance pattern-heuristic goal-wrapper)))))

(defun standing-in-for (function wrapper)
  "Returns a function like WRAPPER, which a search gives the goal if it would give FUNCTION it."
  (if (takes-goal-p function)
      (named-lambda goal-wrapper (&rest arguments) (apply wrapper arguments))
      wrapper))
