;;;; The clocks, and dates.

(let* ((before (get-universal-time))
       (decoded (multiple-value-list (get-decoded-time)))
       (after (get-universal-time)))
  (loop for time from before to after
        thereis (equal decoded (multiple-value-list (decode-universal-time time))))) ;=> t
(> (get-universal-time) (encode-universal-time 0 0 0 1 1 2020 0)) ;=> t
(loop with start = (get-internal-run-time)
      until (> (get-internal-run-time) start)
      finally (return (typep start '(integer 0))))       ;=> t

;;; Dates and times

(decode-universal-time 0 0)  ;=> 0 0 0 1 1 1900 0 nil 0
(decode-universal-time 3160857599 -2)  ;=> 59 59 1 1 3 2000 2 nil -2
(encode-universal-time 1 2 3 29 2 2024 5)  ;=> 3918182521
(loop for time from 100000 below 8000000000 by 9999991
      always (= time (multiple-value-bind (second minute hour date month year)
                         (decode-universal-time time 0)
                       (encode-universal-time second minute hour date month year 0))))  ;=> t
(let ((start (get-internal-real-time)))
  (sleep 0.03)
  (>= (- (get-internal-real-time) start) (/ internal-time-units-per-second 50)))  ;=> t
(encode-universal-time 0 0 0 1 13 2000 0)  ;!! month
