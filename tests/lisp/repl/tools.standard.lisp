;;;; Watching a program run.

(defun next (n) (1+ n))
(let* ((result :unset)
       (text (with-output-to-string (*standard-output*) (setq result (disassemble 'next)))))
  (list (char (string-left-trim '(#\Newline) text) 0) result)) ;=> (#\; nil)

(let ((file (format nil "dribble-~d.txt" (random 1000000 (make-random-state t)))))
  (dribble file)
  (dribble)
  (and (probe-file file) (delete-file file)))            ;=> t
