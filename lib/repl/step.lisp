;;;; STEP. While it runs, the user's functions are compiled again, each form inside a STEPPING.
;;;; So code that is not being stepped pays nothing.

(defvar *stepping* nil "While T, the compiler wraps the user's forms.")

(defvar *step-depth* 0 "How many stepped forms are being evaluated.")

(defvar *step-limit* 0 "Forms are shown if they are no deeper than this, or all if it is NIL.")

(defvar *step-asks* t "NIL once the input has ended, after which forms are shown without a wait.")

(defmacro stepping (site form)
  "Evaluates FORM, which is at SITE, and shows it and its values."
  (if (and (written-p site) (not (member (first form) '(quote function lambda step))))
      `(let ((*step-depth* (1+ *step-depth*)))
         (multiple-value-call #'step-out (step-in ,site) ,form))
      form))

(defun show-step (text)
  "Prints TEXT on a line, indented by the depth of the form."
  (format *trace-output* "~&~v@t~a~%" (* 2 (mod (1- *step-depth*) 20))
          (substitute #\Space #\Newline text)))

(defun step-commands ()
  "Returns the commands of the prompt before a form."
  (let ((depth *step-depth*))
    (flet ((going-on (limit)
             (lambda () (leave-prompt (lambda () (setq *step-limit* limit))))))
      (list* (stop-command :step (going-on nil) "go into this form, as Enter does")
             (stop-command :next (going-on depth) "evaluate this form without showing its parts")
             (stop-command :continue (going-on 0) "finish without showing any more")
             (looking-commands)))))

(defun ask-for-step ()
  "Waits for the word to go on."
  (let* ((commands (step-commands))
         (stop (make-stop :frames (backtrace 200) :restarts (compute-restarts) :commands commands)))
    (unless (run-stop stop "step> " (stop-command-action (first commands)))
      (setq *step-asks* nil *step-limit* nil))))

(defun step-in (site)
  "Shows the form at SITE, which is about to be evaluated. Returns it, or NIL if it is not shown."
  (when (and *stepping* (not *stop*) (or (null *step-limit*) (<= *step-depth* *step-limit*)))
    (let ((*stepping* nil)
          (position (site-position site)))
      (show-step (format nil "~a   ; ~a:~d" (brief-code (site-form site))
                         (position-source-name position) (position-line position)))
      (when *step-asks* (ask-for-step)))
    (site-form site)))

(defun step-out (shown &rest values)
  "Returns VALUES, having printed them if their form was SHOWN and stepping goes on."
  (when (and shown (not (eql *step-limit* 0)))
    (let ((*stepping* nil))
      (show-step (format nil "=>~{ ~a~}"
                         (mapcar (lambda (value) (print-briefly value t 100)) values)))))
  (values-list values))

(defun recompile-everything ()
  "Compiles all the user's functions again, as *STEPPING* now has it."
  (let ((*on-code* nil) (*on-use* nil) (*step-limit* 0))
    (recompile-callers t)))

(defun call-stepping (function)
  "Calls FUNCTION a form at a time."
  (when (reading-terminal-p)
    (format *error-output* "~&Enter goes into a form and :next over it; :help lists the rest.~%"))
  (unwind-protect (let ((*stepping* t) (*step-limit* nil) (*step-asks* t) (*step-depth* 0)
                        (*stop* nil))
                    (recompile-everything)
                    (funcall function))
    (recompile-everything)))

(defmacro step (form)
  "Evaluates FORM a part at a time, your functions included, showing each part and its value."
  `(call-stepping (lambda () ,form)))
