;;;; Gives functions and macros seeded arguments of every kind. Any error is fine; a crash is not.
;;;; Run by wrong-arguments.sh as: tilelisp --seed N wrong-arguments.lisp CALLS [BUILTIN...]
;;;;
;;;; A call may change packages, definitions and much else. So each name is tried in a process of
;;;; its own, with a seed of its own, and what happens to it depends on no other name.

(defstruct point x y)

(defun ring (&rest items)
  "Returns a circular list of ITEMS."
  (let ((list (copy-list items)))
    (setf (cdr (last list)) list)))

(defmacro makers (&rest forms)
  "Returns a vector of (form . function), so that each call gets fresh data."
  `(vector ,@(loop for form in forms collect `(cons ',form (lambda () ,form)))))

(defparameter *makers*
  (makers nil nil t 0 0 1 1 2 3 -1 17 255 65536 most-positive-fixnum most-negative-fixnum
          (expt 2 62) (- (expt 10 30)) 1/2 -7/3 0.0 -1.5 3e38 1d300 -1d-320
          #\a #\Newline (code-char 0) (code-char #x10FFFF)
          (make-symbol "FRESH") (make-symbol "") 'list 'string 'vector 'point 'double-float
          :blank-last :spiral :manhattan :output :up
          (copy-seq "") (copy-seq "word") (copy-seq "12 (x") (copy-seq "~a~v@{~:*")
          (copy-seq "1 0 2 3") (string (code-char 0))
          (list 1) (list 3 1 2) (cons 1 2) (list* 1 2 3) (list (cons 1 2) (list 3 4)) (list nil)
          (list 1 0 2 3) (list (list 1 2 3) (list 4 'b 5)) (list 0 2 1 3) (list #\a #\b) (list 2 2)
          (list 'integer 0 5) (list 'vector t 2) (list 'lambda (list 'x) 'x) (list 'setf (gensym))
          (list :test 1) (vector) (vector 1 0 2) (make-array '(2 2) :initial-element 1)
          (make-array '() :initial-element 1) (make-array '(0 3))
          (make-array 3 :fill-pointer 1 :adjustable t :initial-element 0)
          (make-array 3 :element-type 'character :fill-pointer 2 :initial-element #\z)
          (make-array 2 :displaced-to (vector 1 2 3) :displaced-index-offset 1)
          (make-hash-table) (make-point :x 1) (make-condition 'error) (make-random-state)
          (make-string-input-stream "a (b") (make-string-output-stream) (make-broadcast-stream)
          (let ((stream (make-string-input-stream "a"))) (close stream) stream)
          (pathname "word.txt") (or (find-package "SCRATCH") (make-package "SCRATCH" :use '()))
          #'identity #'< #'list (lambda (&rest any) (declare (ignore any)) (values))
          (if (zerop (random 8)) (ring 1 2) 4)))

(defun random-element (sequence)
  (elt sequence (random (length sequence))))

(defun keywords-of (function)
  "Returns the keywords that FUNCTION's lambda list names."
  (loop for parameter in (rest (member '&key (sys::function-lambda-list function)))
        for name = (if (consp parameter) (first parameter) parameter)
        when (symbolp name) collect (intern (string name) "KEYWORD")))

(defun random-call (function)
  "Returns makers for about as many arguments as FUNCTION takes."
  (let ((keywords (keywords-of function))
        (count (sys::function-required-count function)))
    (append (loop repeat (if (or keywords (zerop (random 2))) count (+ count (random 4)))
                  collect (random-element *makers*))
            (loop repeat (if keywords (random 3) 0)
                  for keyword = (random-element keywords)
                  collect (cons keyword (constantly keyword))
                  collect (random-element *makers*)))))

(defparameter *definers*
  '(fmakunbound makunbound set compile proclaim (setf fdefinition) (setf symbol-function)
    (setf macro-function) (setf symbol-value) (setf symbol-plist) sys::define-function
    sys::define-macro sys::make-special sys::make-constant sys::set-info sys::publish-symbol
    sys::set-symbol-package sys::structure-set unintern)
  "These get copies of symbols and pathnames, since this program itself needs the originals.")

(defun make-arguments (name makers)
  (loop for (nil . maker) in makers
        for value = (funcall maker)
        collect (cond ((not (member name *definers* :test #'equal)) value)
                      ((symbolp value) (copy-symbol value))
                      ((pathnamep value) (copy-structure value))
                      (t value))))

(defun attempt (function arguments)
  "Calls FUNCTION quietly and for a short time, and prints its values or its error to nowhere."
  (let* ((*standard-input* (make-string-input-stream "y"))
         (*standard-output* (make-broadcast-stream))
         (*error-output* *standard-output*)
         (*trace-output* *standard-output*)
         (*terminal-io* (make-two-way-stream *standard-input* *standard-output*))
         (*query-io* *terminal-io*)
         (*package* (find-package "CL-USER"))
         (*readtable* (copy-readtable nil))
         (*print-pprint-dispatch* (copy-pprint-dispatch nil))
         (*print-length* 5)
         (*print-level* 3))
    (sys::call-with-time-limit
     1/50 (lambda ()
            (catch 'sys::exit
              (sys::call-guarded
               (lambda ()
                 (handler-case (prin1 (multiple-value-list (apply function arguments)))
                   (error (condition) (princ condition))))))))))

(defun operatorp (symbol)
  (or (macro-function symbol) (special-operator-p symbol)))

(defun public-symbols ()
  (let ((symbols '()))
    (dolist (package '("CL" "EXT" "TILELISP") (sort symbols #'string<))
      (do-external-symbols (symbol package) (push symbol symbols)))))

(defun function-names (builtins)
  "Returns the names of all public functions, SETF functions included, and those in BUILTINS."
  (remove-duplicates
   (append (loop for symbol in (public-symbols)
                 when (and (fboundp symbol) (not (operatorp symbol))) collect symbol
                 when (fboundp `(setf ,symbol)) collect `(setf ,symbol))
           (let ((*package* (find-package "SYSTEM")))
             (mapcar #'read-from-string builtins)))
   :test #'equal))

(defun random-code (depth)
  "Returns a part of a form, most likely a malformed one."
  (case (random (if (plusp depth) 7 4))
    (0 (random-element '(nil x y &rest &key &optional &body :test for in declare special)))
    (1 (make-symbol "FRESH"))
    ((2 3) (let ((value (funcall (cdr (random-element *makers*)))))
             (if (symbolp value) (copy-symbol value) value)))
    (t (loop repeat (random 4) collect (random-code (1- depth))))))

(defun note (call)
  "Logs CALL before it is made, so that the last line of the log names a crash."
  (write call :stream *error-output* :pretty nil :length 8 :level 6)
  (terpri *error-output*))

(defun try-function (name)
  (let ((makers (random-call (fdefinition name))))
    (note (cons name (mapcar #'car makers)))
    (attempt (fdefinition name) (make-arguments name makers))))

(defun try-operator (operator)
  (let ((form (cons operator (loop repeat (random 4) collect (random-code 2)))))
    (note form)
    (attempt #'macroexpand (list form))
    (unless (eql (search "DE" (string operator)) 0) ; a definition could break this program
      (attempt #'eval (list form)))))

(defun try-each (try names calls)
  "Calls TRY on each of NAMES, CALLS times. It is an error if that ends the name's process."
  (let ((seed (random 1000000)))
    (sys::map-in-children (lambda (name)
                            (sys::seed-random (+ seed (sxhash (princ-to-string name))))
                            (dotimes (i calls t) (funcall try name)))
                          names 1
                          (lambda (name survived)
                            (unless survived (error "the calls of ~s ended their process" name))))))

(let ((calls (parse-integer (first *args*)))
      (names (function-names (rest *args*))))
  (try-each #'try-function names calls)
  (try-each #'try-operator (remove-if-not #'operatorp (public-symbols)) calls)
  (format t "~d functions survived~%" (length names)))
