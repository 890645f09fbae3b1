;;;; The pretty printer's macros and ready-made layouts. src/io/pretty.c breaks the lines.

(defmacro pprint-logical-block ((stream list &key (prefix nil prefixp) (suffix "")
                                               (per-line-prefix nil per-line-p))
                                &body body)
  "Runs BODY as a block of output, within which PPRINT-NEWLINE and PPRINT-INDENT have an effect.
PPRINT-POP takes the elements of LIST, heeding *PRINT-LENGTH*, *PRINT-CIRCLE* and a dotted end."
  (when (and prefixp per-line-p)
    (bad-syntax "pprint-logical-block takes :prefix or :per-line-prefix, but not both"))
  (let ((variable (case stream ((nil) '*standard-output*) ((t) '*terminal-io*) (t stream)))
        (rest (gensym))
        (index (gensym))
        (name (gensym))
        (pretty (gensym)))
    `(call-in-logical-block
      (lambda (,pretty ,rest &aux (,index -1))
        (block ,name
          (macrolet ((pprint-pop ()
                       '(if (block-goes-on-p ,pretty ,rest (incf ,index))
                            (pop ,rest)
                            (return-from ,name)))
                     (pprint-exit-if-list-exhausted ()
                       '(unless ,rest (return-from ,name))))
            (let ((,variable ,pretty)) ,@body))))
      ,variable ,list ,(cond (prefixp prefix) (per-line-p per-line-prefix) (t "")) ,per-line-p
      ,suffix)))

(defmacro pprint-pop ()
  "Within PPRINT-LOGICAL-BLOCK, returns the next element of its list, or ends the block."
  (bad-syntax "pprint-pop belongs inside pprint-logical-block"))

(defmacro pprint-exit-if-list-exhausted ()
  "Within PPRINT-LOGICAL-BLOCK, ends the block if its list has no more elements."
  (bad-syntax "pprint-exit-if-list-exhausted belongs inside pprint-logical-block"))

(defun print-list-with (separator stream list parentheses &optional tab-size)
  "Prints the elements of LIST in a block, with the format string SEPARATOR between them."
  (pprint-logical-block (stream list :prefix (if parentheses "(" "")
                                     :suffix (if parentheses ")" ""))
    (pprint-exit-if-list-exhausted)
    (loop (write (pprint-pop) :stream stream)
          (pprint-exit-if-list-exhausted)
          (format stream separator tab-size))))

(defun pprint-fill (stream list &optional (parentheses t) at)
  "Prints LIST with as many elements on each line as fit."
  (declare (ignore at))
  (print-list-with " ~:_" stream list parentheses))

(defun pprint-linear (stream list &optional (parentheses t) at)
  "Prints LIST on one line if it fits, and otherwise with an element on each."
  (declare (ignore at))
  (print-list-with " ~_" stream list parentheses))

(defun pprint-tabular (stream list &optional (parentheses t) at tab-size)
  "Prints LIST as a table, whose columns are TAB-SIZE wide, or by default 16."
  (declare (ignore at))
  (print-list-with " ~0,v:@t~:_" stream list parentheses (or tab-size 16)))

(defmacro formatter (control)
  "Returns a function of a stream and arguments that formats them as the string CONTROL directs,
and returns those that it has not used."
  `(lambda (stream &rest arguments) (apply #'format-some stream ,control arguments)))
