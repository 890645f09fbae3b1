;;;; Watching a program run: TRACE, TIME and DRIBBLE.

;;; TRACE puts a wrapper in the user's function cell, so the library's own calls do not show.

(defvar *trace-depth* 0 "The number of traced calls under way.")
(defvar *tracing* t "NIL while a line of the trace is printed, which may call traced functions.")

(defun show-trace-line (control name objects)
  "Prints CONTROL for NAME and the list OBJECTS on one line, indented by the depth of the call."
  (let ((*tracing* nil)
        (*print-circle* (or *print-circle* (maybe-circular-p objects)))
        (*print-right-margin* most-positive-fixnum))
    (format *trace-output* "~&~v@t~d: ~?~%" (* 2 (1+ (mod *trace-depth* 30))) *trace-depth*
            control (list name objects))))

(defun call-traced (name function arguments)
  "Applies FUNCTION to ARGUMENTS, and prints the call and its values."
  (show-trace-line "(~s~{ ~s~})" name arguments)
  (let ((values (let ((*trace-depth* (1+ *trace-depth*)))
                  (multiple-value-list (apply function arguments)))))
    (show-trace-line "~s returned~{ ~s~}" name values)
    (values-list values)))

(defun trace-function (name)
  "Starts tracing the function NAME."
  (when (and (symbolp name) (or (special-operator-p name) (macro-function name)))
    (error "~s is no function, so it cannot be traced" name))
  (let* ((function (untraced-function name))
         (wrapper (standing-in-for function (lambda (&rest arguments)
                                              (if *tracing*
                                                  (call-traced name function arguments)
                                                  (apply function arguments))))))
    (setq *traces* (cons (list name wrapper function)
                         (remove name *traces* :key #'first :test #'equal)))
    (replace-function name wrapper)))

(defun untrace-function (name)
  "Stops tracing the function NAME."
  (when (and (assoc name *traces* :test #'equal) (fboundp name))
    (replace-function name (untraced-function name)))
  (setq *traces* (remove name *traces* :key #'first :test #'equal)))

(defun traced-names ()
  "Returns the names of the traced functions, oldest first."
  (reverse (mapcar #'first *traces*)))

(defun keep-tracing (name)
  "Keeps the function NAME traced, if it was before its new definition."
  (when (and (assoc name *traces* :test #'equal) (not (and (symbolp name) (macro-function name))))
    (trace-function name)))

(defun unquoted-names (names)
  "Returns NAMES without the quotes that a beginner may have given them."
  (mapcar (lambda (name) (if (typep name '(cons (member quote function))) (second name) name))
          names))

(defmacro trace (&rest names)
  "Prints each later call of the functions NAMES, and its values. With none, lists those traced."
  (if names `(mapc #'trace-function ',(unquoted-names names)) '(traced-names)))

(defmacro untrace (&rest names)
  "Stops tracing the functions NAMES, or all functions if there are none."
  `(progn (mapc #'untrace-function ,(if names `',(unquoted-names names) '(traced-names))) t))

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
