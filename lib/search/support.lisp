;;;; The public names of the search library, and what its parts and the builtins share.

(define-public "TILELISP"
  board-error search-stats
  goal-board random-board random-boards boards-of-depth
  apply-moves directions all-solutions
  show show-solution animate draw-solution draw-search
  check-solution check-heuristic check-solver compare-heuristics effective-branching-factor
  find-path make-heap heap-push heap-pop heap-empty-p memoize)

;;; Errors

(define-condition board-error (simple-error) ()
  (:documentation "The error for a board, a goal or a move that is not valid.
Example:
  (handler-case (manhattan '(0 1 1 3)) (tilelisp:board-error () :bad)) ;=> :BAD"))

(defun signal-board-error (control &rest arguments)
  "Signals a BOARD-ERROR whose message is CONTROL formatted with ARGUMENTS."
  (signal-error 'board-error control arguments '()))

(defun bad-argument (name value description &optional (type t))
  "Signals that the argument NAME, a string or a keyword, is VALUE instead of DESCRIPTION."
  (signal-error 'type-error "~a must be ~a, not ~s"
                (list (if (keywordp name) (format nil "~(~s~)" name) name) description value)
                (list :datum value :expected-type type)))

(defun require-argument (name value type description)
  "Returns VALUE if it is of TYPE. Otherwise the error calls it NAME and asks for DESCRIPTION."
  (if (typep value type)
      value
      (bad-argument name value description type)))

(defun function-argument (name value)
  "Returns the function that VALUE is or names. NAME is the argument's name, for an error."
  (cond ((functionp value) value)
        ((and (symbolp value) (fboundp value)
              (not (macro-function value)) (not (special-operator-p value)))
         (symbol-function value))
        (t (bad-argument name value "a function or the name of one" 'function))))

(defmacro with-keywords ((&rest parameters) (name arguments) &body body)
  "Binds the keyword PARAMETERS from the list ARGUMENTS. An error blames the function NAME."
  `(apply (named-lambda ,name (&key ,@parameters) ,@body) ,arguments))

(defun split-goal (arguments)
  "Returns the goal or NIL, and the rest, for ARGUMENTS that have the form [goal] &key ...."
  (if (oddp (length arguments))
      (values (first arguments) (rest arguments))
      (values nil arguments)))

(defun finite-list-p (object)
  "True if OBJECT is a list that is neither dotted nor circular."
  (and (listp object) (ignore-errors (list-length object)) t))

;;; Statistics and traces

(defvar *search-stats* '()
  "What SEARCH-STATS returns. Each search sets it as it ends.")

(defun search-stats ()
  "Returns a property list about the last search: :algorithm, :heuristic, :length, :generated,
:expanded, :seconds and, for IDA*, :bounds.
Example:
(progn (ida* '(7 2 4 5 0 6 8 3 1)) (getf (search-stats) :bounds)) ;=> (18 20 22 24 26)"
  *search-stats*)

(defvar *search-cut-short* nil
  "The internal real time at which IDA* or ASTAR was last stopped on a large board, or NIL.")

(defun plain-number (number)
  "Returns NUMBER as text for people: an integer in full, anything else to two places."
  (if (integerp number)
      (format nil "~d" number)
      (format nil "~,2f" number)))

(defun printed-flat (object)
  "Returns OBJECT printed on one line, in decimal, and cut short if it is huge or circular."
  (write-to-string object :escape t :readably nil :pretty nil :base 10 :radix nil
                          :length 256 :level 2))

(defun print-traced-bound (bound generated expanded)
  "Prints the line of (ida* board :trace t) for one iteration."
  (format t "~&bound ~a: ~:d generated, ~:d expanded~%" (plain-number bound) generated expanded))

(defun print-traced-expansion (number board f g h)
  "Prints the line of (astar board :trace t) for one node."
  (format t "~&~d: ~a  f = ~a, g = ~a, h = ~a~%"
          number (printed-flat board) (plain-number f) (plain-number g) (plain-number h)))

;;; Progress

(defvar *progress-due* 0
  "The internal real time before which the progress line is left alone.")

(defmacro with-progress-line (&body body)
  "Runs BODY, which may call UPDATE-PROGRESS, and erases the line however BODY ends."
  `(let ((*progress-due* (deadline-after 1/2)))
     (unwind-protect (progn ,@body)
       (clear-progress))))

(defun update-progress (control &rest arguments)
  "Formats the progress line, unless the work has only just begun or the line is fresh."
  (when (>= (get-internal-real-time) *progress-due*)
    (setf *progress-due* (deadline-after 1/10))
    (show-progress (apply #'format nil control arguments))))
