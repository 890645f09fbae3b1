;;;; The number of jobs allows for memory. The command itself is tested in tests/cli/grade*.sh.

(defun jobs-for (mebibytes)
  (sys::default-jobs (sys::make-grading :memory mebibytes)))

(defparameter *free* (floor (sys::available-memory) (* 1024 1024)))

(jobs-for (* 2 *free*))                   ;=> 1
(jobs-for (floor (* 3/4 *free*)))         ;=> 1
(<= 1 (jobs-for 1) (sys::available-cores)) ;=> T
