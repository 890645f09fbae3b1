;;;; How errors and warnings look: place, message, source line, hint and backtrace.

;;; Colour

(defparameter *colour-codes* '(:bold 1 :dim 2 :red "1;31" :green 32 :yellow "1;33" :cyan 36))

(defvar *transcript* nil "The stream to which DRIBBLE is copying the session, if any.")

(defun capable-terminal-p ()
  "True unless the terminal is one that only prints lines, as within Emacs."
  (not (member (environment-variable "TERM") '(nil "dumb") :test #'equal)))

(defun paint (text colour stream)
  "Returns TEXT in COLOUR if STREAM is a terminal on which colour is welcome, else as it is."
  (if (and (terminal-stream-p stream) (capable-terminal-p)
           (not (environment-variable "NO_COLOR")) (not *transcript*))
      (format nil "~c[~am~a~c[0m" (code-char 27) (getf *colour-codes* colour) text (code-char 27))
      text))

;;; Data of any size, in a few words

(defvar *print-briefly* nil "While true, the printer cuts long strings and integers short.")

(defun print-briefly (object escape limit)
  "Returns OBJECT printed in about LIMIT characters, even if it is circular, huge or unprintable."
  (let ((*print-briefly* t) (*print-length* 32) (*print-level* 4) (*print-circle* nil)
        (*print-pretty* t) (*print-right-margin* most-positive-fixnum)
        (*print-readably* nil) (*print-base* 10) (*print-radix* nil))
    (handler-case (abridge (write-to-string object :escape escape) limit)
      (serious-condition () (format nil "#<unprintable ~a>" (type-of object))))))

;;; Places

(defun column-index (position line)
  "Returns the index that POSITION has in its LINE."
  (min (max 0 (1- (position-column position))) (length line)))

(defun show-source-line (position stream)
  "Prints the line at POSITION with a caret under its column. Of a long line, prints that part."
  (let ((line (position-line-text position)))
    (when line
      (let* ((column (column-index position line))
             (start (if (> column 100) (- column 50) 0))
             (lead (if (plusp start) "..." ""))
             (gutter (format nil "~5d" (position-line position))))
        (format stream "~a | ~a~a~%" gutter lead (abridge (subseq line start) 120))
        (format stream "~a | ~a~a~%" (blank-out gutter)
                (blank-out (concatenate 'string lead (subseq line start column)))
                (paint "^" :red stream))))))

(defun blank-out (text)
  "Returns white space as wide as TEXT."
  (with-output-to-string (out)
    (dotimes (i (length text))
      (if (char= (char text i) #\Tab)
          (write-char #\Tab out)
          (dotimes (column (character-width (char text i))) (write-char #\Space out))))))

;;; Backtraces, as CAPTURE-BACKTRACE makes them

(defun called-function (frame)
  "Returns the function of FRAME, or NIL if it is no call."
  (and (consp frame) (frame-function frame)))

(defun expansion-frame-p (frame)
  "True if FRAME is that of a macro, at work on a form."
  (let ((name (and (called-function frame) (function-name (frame-function frame)))))
    (and name (symbolp name) (eq (frame-function frame) (macro-function name)))))

(defun note-expansion-frames (condition)
  "Keeps in CONDITION the calls that a macro of the user's had made, since the compiler puts the
error off until the form is reached."
  (let* ((frames (backtrace 50))
         (last (position-if #'expansion-frame-p frames)))
    (when last
      (setf (condition-expansion-frames condition) (subseq frames 0 (1+ last))))))

(push (cons 'error #'note-expansion-frames) *deferring-handlers*)

(defun backtrace-position (backtrace)
  "Returns the innermost known position in BACKTRACE, or NIL."
  (find-if #'known-position-p (mapcar #'frame-position (backtrace-frames backtrace))))

(defun frame-name (frame)
  "Returns the name of FRAME's function."
  (or (function-name (frame-function frame)) 'lambda))

(defun call-text (frame)
  "Returns FRAME as the call that made it."
  (let ((arguments (frame-arguments frame)))
    (if (expansion-frame-p frame)
        (format nil "the expansion of ~a" (print-briefly (first arguments) t 100))
        (format nil "(~a~{ ~a~}~:[~; ...~])" (print-briefly (frame-name frame) t 60)
                (loop for value in arguments repeat 12 collect (print-briefly value t 70))
                (nthcdr 12 arguments)))))

(defun show-frame (frame stream)
  "Prints FRAME as a call, and the place that it had reached."
  (format stream "  in ~a~@[ ~a~]~%" (abridge (substitute #\Space #\Newline (call-text frame)) 160)
          (and (known-position-p (frame-position frame))
               (paint (format nil "at ~a" (position-label (frame-position frame))) :dim stream))))

(defun repeating-run (frames)
  "Returns the length of the cycle of calls that FRAMES start with, and how many frames it covers."
  (loop for period from 1 to 4
        for repeats = (loop for frame in frames
                            for later in (nthcdr period frames)
                            while (equal (frame-name frame) (frame-name later))
                            count t)
        when (>= repeats (+ (* 2 period) 2))
          return (values period (+ period repeats))))

(defun shown-variables (frame)
  "Returns the bindings of the user's variables that can be seen in FRAME, the outermost first."
  (remove-if-not (lambda (binding)
                   (and (eq (binding-kind binding) :variable) (binding-has-value-p binding)
                        (users-symbol-p (binding-name binding))))
                 (remove-duplicates (reverse (frame-bindings frame))
                                    :key (lambda (binding)
                                           (cons (binding-kind binding) (binding-name binding)))
                                    :test #'equal)))

(defun show-variables (frame stream &optional (limit 12))
  "Prints the innermost LIMIT local variables of FRAME."
  (dolist (binding (last (shown-variables frame) limit))
    (format stream "    ~a = ~a~%" (print-briefly (binding-name binding) t 60)
            (substitute #\Space #\Newline (print-briefly (binding-value binding) t 100)))))

(defun show-frames (frames unseen detailed stream)
  "Prints about ten of FRAMES, with recursion folded, and the variables of the one that is
DETAILED. UNSEEN more lie beyond them."
  (loop with room = 10
        while (and frames (plusp room))
        do (multiple-value-bind (period length) (repeating-run frames)
             (let ((shown (subseq frames 0 (if period (max period 3) 1))))
               (dolist (frame shown)
                 (show-frame frame stream)
                 (when (eq frame detailed) (show-variables frame stream)))
               (decf room (length shown))
               (setq frames (nthcdr (or length 1) frames))
               (when period
                 (format stream "  ... ~:d more call~:p of ~{~s~^, ~}~%"
                         (+ (- length (length shown)) (if frames 0 (shiftf unseen 0)))
                         (remove-duplicates (mapcar #'frame-name shown) :from-end t))))))
  (when (or frames (plusp unseen))
    (format stream "  ... ~:d more call~:p~%" (+ (length frames) unseen))))

(defun origin-frame-p (frame)
  "True if FRAME is that of a top-level form in a source, and not of one that went through EVAL."
  (and (consp frame) (not (frame-function frame))
       (or (null (frame-site frame)) (site-position (frame-site frame)))))

(defun show-backtrace (backtrace stream)
  "Prints the calls in BACKTRACE, innermost first, and the form in a file that began them."
  (let ((calls (remove-if-not #'called-function backtrace))
        (origin (backtrace-position (remove-if-not #'origin-frame-p backtrace)))
        (innermost (first backtrace)))
    (unless (called-function innermost)
      (show-variables innermost stream))
    (show-frames calls (or (find-if #'integerp backtrace) 0)
                 (and (not (expansion-frame-p innermost)) innermost) stream)
    (when (and calls origin (file-source-name-p (position-source-name origin)))
      (format stream "  from the top level ~a~%"
              (paint (format nil "at ~a" (position-label origin)) :dim stream)))))

;;; Reports

(defun show-diagnostic (kind colour message position stream)
  "Prints a MESSAGE of the given KIND in the form that editors jump to, then its source line."
  (fresh-line stream)
  (when (and (terminal-stream-p stream) (terminal-stream-p *standard-output*))
    (fresh-line *standard-output*))
  (format stream "~a ~a ~a~%"
          (paint (format nil "~a:" (if position (position-label position) "tilelisp")) :bold stream)
          (paint (format nil "~a:" kind) colour stream)
          message)
  (when position
    (show-source-line position stream)))

(defun condition-place (condition backtrace)
  "Returns the position to blame for CONDITION, or NIL."
  (if (known-position-p (condition-position condition))
      (condition-position condition)
      (backtrace-position backtrace)))

(defun show-hint (hint stream)
  "Prints HINT, unless it is NIL."
  (when hint
    (format stream "~a ~a~%" (paint "hint:" :cyan stream) (abridge hint 500))))

(defun show-error (condition position stream &optional site)
  "Prints CONDITION, which arose at POSITION and SITE, and a hint if there is one."
  (show-diagnostic "error" :red (print-briefly condition nil 2000)
                   (fault-position condition position site) stream)
  (show-hint (choose-hint condition position site) stream))

(defun report-error (condition backtrace stream)
  "Prints CONDITION to STREAM, with its place, a hint if there is one, and BACKTRACE."
  (let ((backtrace (append (condition-expansion-frames condition) backtrace))
        (*print-base* 10) (*print-radix* nil) (*print-pretty* nil))
    (handler-case
        (progn (show-error condition (condition-place condition backtrace) stream
                           (frame-site (first backtrace)))
               (show-backtrace backtrace stream))
      (serious-condition (trouble)
        (ignore-errors
         (format stream "~&tilelisp: error: ~a~%" (print-briefly trouble nil 200)))))))
