;;;; What the searches in Lisp and the builtins share: errors, statistics, traces and progress.

(define-public "TILELISP"
  board-error search-stats find-path make-heap heap-push heap-pop heap-empty-p memoize)

;;; Errors

(define-condition board-error (simple-error) ()
  (:documentation "The error for a board, a goal or a move that is not valid.
Example:
  (handler-case (manhattan '(0 1 1 3)) (tilelisp:board-error () :bad)) ;=> :BAD"))

(defun signal-board-error (control &rest arguments)
  "Signals a BOARD-ERROR whose message is CONTROL formatted with ARGUMENTS."
  (signal-error 'board-error control arguments '()))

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
