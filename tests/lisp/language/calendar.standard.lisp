;;;; The clocks.

(let* ((before (get-universal-time))
       (decoded (multiple-value-list (get-decoded-time)))
       (after (get-universal-time)))
  (loop for time from before to after
        thereis (equal decoded (multiple-value-list (decode-universal-time time))))) ;=> t
(> (get-universal-time) (encode-universal-time 0 0 0 1 1 2020 0)) ;=> t
(loop with start = (get-internal-run-time)
      until (> (get-internal-run-time) start)
      finally (return (typep start '(integer 0))))       ;=> t
