#!/usr/bin/env bash
# Machine code chooses methods and finds slots in line. SBCL gives the right results.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"
needs sbcl

cat >choice.lisp <<'LISP'
(defclass animal () ((legs :initform 4) (kind :initform 1 :allocation :class)))
(defclass winged () ((span :initform 30) (legs :initform 2)))
(defclass bird (winged animal) ())
(defclass bat (animal winged) ((span)))
(defclass snake (animal) ((legs :initform 0)))
(defclass fish (animal) ((fins :initform 7) (legs :allocation :class :initform 9)))
(defclass dog (animal) ())
(defvar *rex* (make-instance 'dog))
(defvar *animals* (cons *rex* (mapcar #'make-instance '(bird bat snake fish dog animal))))
(defvar *things* (list* :add :other nil t 0 1 #\a #\b (expt 2 70) 2.5d0 '(1) *animals*))

(defmethod rank ((a (eql :add)) b) 1)
(defmethod rank ((a (eql nil)) (b (eql 0))) 2)
(defmethod rank ((a symbol) (b integer)) 3)
(defmethod rank ((a (eql #\a)) (b symbol)) 4)
(defmethod rank ((a (eql (expt 2 70))) b) 5)
(defmethod rank ((a (eql 2.5d0)) b) 6)
(defmethod rank ((a (eql *rex*)) (b animal)) 7)
(defmethod rank ((a animal) (b (eql 1))) 8)
(defmethod rank (a b) 9)

(defun checksum (function items)
  (let ((sum 0))
    (dotimes (round 300 sum)
      (dolist (item items)
        (setf sum (mod (+ (* 31 sum) (funcall function item)) 1000003))))))

;; The cache grows by one kind of argument at a time, beneath code that is already hot.
(defun survey ()
  (dolist (things (reverse (maplist #'identity *things*)))
    (print (checksum (lambda (a) (+ (rank a 0) (* 10 (rank a (first things))))) things)))
  (print (checksum (lambda (animal) (+ (incf (slot-value animal 'legs)) (slot-value animal 'kind)))
                   *animals*)))

(survey)
(defmethod rank ((a (eql :other)) b) 10)
(defclass animal () ((tail :initform 1) (legs :initform 4) (kind :initform 1 :allocation :class)))
(survey)
(slot-makunbound *rex* 'legs)
(print (handler-case (survey) (unbound-slot (condition) (cell-error-name condition))))
LISP
sbcl --script choice.lisp >expected 2>/dev/null
check "SBCL reaches the end" grep -q LEGS expected
for mode in never always ''; do
    TILELISP_NATIVE=$mode run choice.lisp
    expect_status 0
    check "mode '$mode' agrees with SBCL" test "$output" = "$(cat expected)"
done
finish
