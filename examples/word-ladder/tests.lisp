(defpackage :word-ladder/tests
  (:use :cl :fiveam :word-ladder))

(in-package :word-ladder/tests)

(def-suite* :word-ladder)

(test neighbours
  (is (neighbour-p "cold" "cord"))
  (is (not (neighbour-p "cold" "card"))))

(test ladders
  (is (= 5 (length (ladder "cold" "warm"))))
  (is (null (ladder "cold" "maze"))))

(defun run-tests ()
  (unless (run! :word-ladder)
    (error "Some tests failed.")))
