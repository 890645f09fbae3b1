;;;; TRACE.

(defun halve (n) (/ n 2))
(defun traced-call ()
  (with-output-to-string (*trace-output*) (funcall 'halve 10)))
(trace halve)                                            ;=> (halve)
(trace)                                                  ;=> (halve)
(let ((text (traced-call)))
  (list (and (search "0: (HALVE 10)" text) t) (and (search "returned 5" text) t))) ;=> (t t)
(untrace halve)
(list (trace) (traced-call))                             ;=> (nil "")
