;;;; What the programs of libraries/ share. Each is timed once its library is loaded.

(require :asdf)

(defun load-quietly (system)
  (let ((*standard-output* (make-broadcast-stream))
        (*error-output* (make-broadcast-stream)))
    (asdf:load-system system)))

(defvar *seed* 1)

(defun below (limit)
  "Returns the next of a fixed series of numbers, from 0 up to LIMIT."
  (setq *seed* (mod (+ (* *seed* 1103515245) 12345) 2147483648))
  (mod (floor *seed* 65536) limit))

(defun random-word ()
  (coerce (loop repeat (+ 2 (below 7)) collect (code-char (+ 97 (below 26)))) 'string))

(defun measure (work)
  "Prints what WORK returns, and on the error stream the seconds of CPU time that it took."
  (let* ((start (get-internal-run-time))
         (result (funcall work))
         (seconds (/ (- (get-internal-run-time) start) internal-time-units-per-second)))
    (format t "~{~d~^ ~}~%" result)
    (format *error-output* "~&~,3f~%" seconds)))
