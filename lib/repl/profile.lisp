;;;; --profile. Many times a second, the processor time since the last look is charged to the calls
;;;; that are running. A builtin's time goes to the function of the user's that called it.

(defstruct (account (:constructor make-account (name position)) (:copier nil) (:predicate nil))
  "The time that one function has taken: its OWN, in TOTAL with those it called, and by line."
  name position (own 0) (total 0) (lines '()))

(defun frame-account (frame accounts)
  "Returns the account for FRAME among ACCOUNTS. A lambda counts as the function round it."
  (let* ((owner (enclosing-site (frame-site frame) '(defun defmethod defgeneric defmacro)))
         (name (or (and (frame-function frame) (function-name (frame-function frame)))
                   (and owner (second (site-form owner)))))
         (position (and owner (site-position owner)))
         (key (cons name position)))
    (or (gethash key accounts)
        (setf (gethash key accounts) (make-account name position)))))

(defun charge (time frames accounts)
  "Charges TIME to the running FRAMES."
  (let ((charged '()))
    (dolist (frame frames)
      (pushnew (frame-account frame accounts) charged))
    (dolist (account charged)
      (incf (account-total account) time)))
  (when frames
    (let ((account (frame-account (first frames) accounts))
          (position (frame-position (first frames))))
      (incf (account-own account) time)
      (when position
        (incf (getf (account-lines account) (position-at-line position (position-line position)) 0)
              time)))))

(defun busiest-line (account)
  "Returns the position of the line at which ACCOUNT's function spent most time, or NIL."
  (loop with best and most = 0
        for (position time) on (account-lines account) by #'cddr
        when (> time most) do (setq best position most time)
        finally (return best)))

(defun show-account (account whole stream)
  "Prints the row of ACCOUNT, with its times as shares of WHOLE."
  (let* ((busiest (busiest-line account))
         (position (or (account-position account) busiest)))
    (format stream "~5,1f% ~5,1f%  ~a~@[ at ~{~a:~d~}~]~@[, most at line ~d~]~%"
            (/ (* 100 (account-own account)) whole) (/ (* 100 (account-total account)) whole)
            (if (account-name account) (print-briefly (account-name account) t 60) "the top level")
            (and (known-position-p position)
                 (list (position-source-name position) (position-line position)))
            (and busiest (account-position account) (position-line busiest)))))

(defun show-profile (accounts whole stream)
  "Prints the ACCOUNTS that took most of the time WHOLE."
  (let ((rows (loop for account being the hash-values of accounts
                    when (or (account-name account) (plusp (account-own account)))
                      collect account)))
    (format stream "~&tilelisp: ~,2f s of processor time~:[, too little to profile~;~
                    ~%   own  total  function~]~%" (/ whole internal-time-units-per-second) rows)
    (loop for account in (sort (sort rows #'> :key #'account-total) #'> :key #'account-own)
          repeat 25
          do (show-account account whole stream))))

(defun call-profiled (function)
  "Calls FUNCTION, and then prints where its time went, however it ends."
  (let ((accounts (make-hash-table :test #'equal))
        (stream *error-output*)
        (last (get-internal-run-time))
        (whole 0))
    (flet ((sample ()
             (let ((*on-tick* nil)
                   (time (- (get-internal-run-time) last)))
               (incf whole time)
               (charge time (running-frames 500) accounts)
               (setq last (get-internal-run-time)))))
      (unwind-protect (let ((*on-tick* #'sample))
                        (set-ticks t)
                        (funcall function))
        (set-ticks nil)
        (show-profile accounts (max whole 1) stream)))))
