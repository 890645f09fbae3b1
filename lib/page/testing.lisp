;;;; The site's Test button. A browser cannot fork, so the page gives each script a tilelisp of its
;;;; own, and the script runs in that.

(defun test-in-this-process (file)
  "Runs and reports the script FILE as `tilelisp test` does. Returns a list of (line . kind), where
each kind is :PASS, :FAIL or :SKIP."
  (let* ((text (file-contents file))
         (source (register-source file text))
         (*load-pathname* (pathname file))
         (*load-truename* (truename file))
         ;; A break is an error, since nobody is there to answer it.
         (*on-break* (lambda (condition) (funcall *on-unhandled-error* condition)))
         (tally (make-test-tally))
         (marks '()))
    (seed-random +fixed-seed+)
    (map-trials (lambda (trial)
                  (let ((verdict (trial-verdict trial source))
                        (line (trial-line trial)))
                    (when verdict
                      (record-verdict verdict (format nil "~a:~d" file line) "" tally)
                      (push (cons line (first verdict)) marks))))
                text)
    (unless marks
      (record-no-expectation tally file))
    (print-tally tally)
    (reverse marks)))
