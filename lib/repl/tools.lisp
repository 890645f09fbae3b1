;;;; Watching a program run: TIME, DRIBBLE and DISASSEMBLE.

;;; TIME

(defun last-search ()
  "Returns the statistics of the last search, or NIL if there is none."
  (and (not *bare*) (search-stats)))

(defun show-search-counts (statistics)
  "Prints the node counts among the STATISTICS of a search."
  (format *trace-output* "; ~:d node~:p generated and ~:d expanded by ~(~a~)~%"
          (getf statistics :generated) (getf statistics :expanded) (getf statistics :algorithm)))

(defun call-timed (function)
  "Calls FUNCTION, prints what that cost, and returns its values."
  (let ((search (last-search))
        (bytes (bytes-allocated))
        (run (get-internal-run-time))
        (real (get-internal-real-time)))
    (flet ((seconds (ticks) (/ ticks (float internal-time-units-per-second 1d0))))
      (multiple-value-prog1 (funcall function)
        (format *trace-output*
                "~&; ~,3f s of real time, ~,3f s of processor time, ~:d KiB allocated~%"
                (seconds (- (get-internal-real-time) real))
                (seconds (- (get-internal-run-time) run))
                (round (- (bytes-allocated) bytes) 1024))
        (unless (equal search (last-search))
          (show-search-counts (last-search)))))))

(defmacro time (form)
  "Returns the values of FORM, having printed its time, its memory and the nodes of its search."
  `(call-timed (lambda () ,form)))

;;; DRIBBLE

(defun dribble (&optional file)
  "Adds all that is typed and printed from now on to FILE. With no FILE, stops doing so."
  (let ((old *transcript*)
        (new (and file (open file :direction :output :if-exists :append
                                  :if-does-not-exist :create))))
    (set-transcript (setq *transcript* new))
    (when old
      (close old))
    (values)))

;;; DISASSEMBLE

(defun operand-text (letter value)
  "Returns an operand as it is shown. src/vm/instruction.h says what each LETTER means."
  (case letter
    (#\= "<-")
    (#\K (print-briefly value t 40))
    (#\J (format nil "to ~d" value))
    (#\b (format nil "~d" value))
    (t (format nil (if (eql letter #\R) "(~{r~d~^ ~})" "~{r~d~}")
               (loop for register from (car value) below (cdr value) collect register)))))

(defun disassemble (function)
  "Prints the bytecode of FUNCTION, which may be a name or a lambda expression."
  (let ((instructions (instructions-of (untraced (coerce function 'function)))))
    (format t "~&~:[; This function is written in C.~%~;~]" instructions)
    (loop for (name . operands) in instructions
          for index from 0
          do (format t "; ~3d  ~(~a~)~{~^ ~28t~@{~a~^ ~}~}~%" index name
                     (loop for (letter . value) in operands collect (operand-text letter value))))))
