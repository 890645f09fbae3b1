;;;; Ways of writing that the code of the AI textbooks depends on.

;;; A compatibility file supplies its own version of whatever is not fbound.

(remove-if #'fboundp '(with-simple-restart destructuring-bind defmethod))  ;=> nil
(with-simple-restart (skip "Skip ~a." 1) (values 1 2))                      ;=> 1 2
