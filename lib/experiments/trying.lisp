;;;; Trying a user's function that may be wrong in any way, and notes on why it may have failed.

(defun value-or-mishap (thunk seconds)
  "Returns the value of THUNK; or NIL and a phrase that says how it failed to give one in SECONDS."
  (multiple-value-bind (ending result position)
      (let ((*search-stats* *search-stats*)) (call-contained thunk :seconds seconds))
    (ecase ending
      (:ok (values (first result) nil))
      (:error (values nil (error-phrase result position)))
      (:exit (values nil "called quit instead of returning."))
      (:timeout (values nil (format nil "was still running after ~d second~:p." seconds))))))

(defun report-changed-board ()
  "Mentions it if the user's function has changed an argument."
  (when *changed-board*
    (format t "Note: it changes a list that it is given, first for ~a.~%~
               It gets copies here, but another caller may need its list again.~%"
            (printed-flat *changed-board*))))

(defun report-goal-passing (function)
  "After FUNCTION has failed to answer, says so if it was given the goal as a second argument."
  (when (and (takes-goal-p function) (not (library-function-p (untraced function))))
    (format t "Note: it has two required parameters, so it is given the goal as the second.~%~
               If that is meant for something else, wrap it in a lambda of one parameter.~%")))

(defun report-blank-mismatch (goal works-p)
  "After a fault, says so if it may come of the blank being 0. WORKS-P is a function of a goal that
tells whether the user's function is right at that goal and one move away."
  (let* ((b (intern "B"))
         (better (loop for zero in (list goal (resolve-goal goal :blank-last))
                       for other = (subst b 0 zero)
                       when (and (not (equal zero other))
                                 (funcall works-p other) (not (funcall works-p zero)))
                         return other)))
    (when better
      (format t "Note: the blank is given as 0, but the function seems to expect b.~%~
                 Try it with :goal '~(~a~).~%" (printed-flat better)))))
