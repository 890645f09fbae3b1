;;;; DRAW-CALLS: the calls of the user's own functions, as a tree in the viewer.

(define-public "TILELISP" draw-calls)

(defstruct (drawn-call (:copier nil))
  "A call of the function NAME, made within the call PARENT. ARGUMENTS and VALUES are already in the
viewer's form, since the function may change them. VALUES is :NULL until it returns."
  number parent name parameters arguments
  (values :null))

(defstruct (call-record (:copier nil))
  "The first LIMIT calls, and a pair (kind . call) for the start and the end of each."
  limit
  (calls (make-array 16 :adjustable t :fill-pointer 0))
  (events '())                          ; the latest first
  (complete t)
  (error nil))                          ; one that no handler of the form took

(defvar *drawn-call* nil "The innermost recorded call that is under way.")
(defvar *drawing-calls* t "NIL while values are printed, which may call the watched functions.")

(defun data-json (data)
  "Returns the list DATA as the viewer takes it."
  (let ((*drawing-calls* nil))
    (mapcar #'datum-json data)))

(defun required-parameter-names (function)
  "Returns the names of the required parameters of FUNCTION, as strings."
  (loop for parameter in (required-parameters (function-lambda-list (untraced function)))
        collect (string-downcase (printed-flat parameter))))

(defun call-recorded (record name function arguments)
  "Applies FUNCTION, which is called NAME, to ARGUMENTS, and puts the call in RECORD."
  (let ((call (make-drawn-call :number (length (call-record-calls record)) :parent *drawn-call*
                               :name name :parameters (required-parameter-names function)
                               :arguments (data-json arguments))))
    (vector-push-extend call (call-record-calls record))
    (push (cons "call" call) (call-record-events record))
    (unwind-protect (let ((values (let ((*drawn-call* call))
                                    (multiple-value-list (apply function arguments)))))
                      (setf (drawn-call-values call) (data-json values))
                      (values-list values))
      (push (cons "end" call) (call-record-events record)))))

(defun record-calls (record names function)
  "Calls FUNCTION, and puts the calls of NAMES in RECORD until that is full."
  (flet ((watch (name definition arguments)
           (cond ((not *drawing-calls*) (apply definition arguments))
                 ((eql (length (call-record-calls record)) (call-record-limit record))
                  (setf (call-record-complete record) nil)
                  (apply definition arguments))
                 (t (call-recorded record name definition arguments)))))
    (let ((*drawn-call* nil))
      (handler-bind ((serious-condition (lambda (condition)
                                          (setf (call-record-error record) condition))))
        (call-watching names #'watch function))
      (setf (call-record-error record) nil))))

(defun drawn-call-json (call)
  "Returns CALL as the viewer takes it."
  (let ((parent (drawn-call-parent call)))
    (json-object "parent" (if parent (drawn-call-number parent) :null)
                 "name" (harmless-line (printed-flat (drawn-call-name call)))
                 "parameters" (drawn-call-parameters call)
                 "arguments" (drawn-call-arguments call)
                 "values" (drawn-call-values call))))

(defun calls-json (record form)
  "Returns RECORD, of the calls in FORM, as the viewer takes it."
  (let ((error (call-record-error record)))
    (json-object "kind" "calls"
                 "form" (harmless-line (write-to-string form :escape t :pretty t :length 20 :level 5
                                                             :right-margin most-positive-fixnum))
                 "complete" (json-boolean (call-record-complete record))
                 "error" (if error (harmless-line (error-text error)) :null)
                 "calls" (map 'list #'drawn-call-json (call-record-calls record))
                 "events" (loop for (kind . call) in (reverse (call-record-events record))
                                collect (json-object "kind" kind
                                                     "call" (drawn-call-number call))))))

(defun draw-calls-of (path form function names &key (limit +most-nodes-in-viewer+))
  "Does the work of DRAW-CALLS. FUNCTION evaluates FORM."
  (check-picture-path path "html" "htm")
  (require-argument :limit limit '(or null (integer 1)) "a positive integer or nil")
  (let ((record (make-call-record :limit limit)))
    (unwind-protect (record-calls record names function)
      (when (call-record-events record)
        (write-viewer path (calls-json record form))))
    (unless (call-record-events record)
      (error "there is nothing to draw: the form never called ~{~s~#[~; or ~:;, ~]~}" names))
    path))

(defmacro draw-calls (path form &rest names-and-options)
  "(draw-calls path form name... &key limit)
Evaluates FORM, and writes the first LIMIT calls of the functions named to the HTML file PATH, as a
tree with their arguments and values. As in TRACE, the names need no quote. The file is written even
if FORM fails or is interrupted. Returns PATH.
Example:
(defun fib (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))
(draw-calls \"calls.html\" (fib 5) fib) ;=> \"calls.html\""
  (let* ((options (member-if #'keywordp names-and-options))
         (names (mapcar #'unquoted (ldiff names-and-options options))))
    (unless names
      (bad-syntax "draw-calls needs the name of a function after the form, as in ~
                   (draw-calls \"calls.html\" (fib 5) fib)"))
    `(draw-calls-of ,path ',form (lambda () ,form) ',(remove-duplicates names :test #'equal)
                    ,@options)))
