;;;; A hint is a string. One that names the very code to write is a FIX, which an editor can apply.

(defstruct (fix (:constructor make-fix (advice text &optional (target :blamed))) (:copier nil))
  "A hint that proposes a replacement."
  advice                                ; the sentence for people
  text                                  ; the new code
  target)                               ; what it replaces: :BLAMED for what the warning points at,
                                        ; :FORM for the whole form, or the cons that holds a part

(defun hint-text (hint)
  "Returns the sentence of HINT, which is a string, a fix or NIL."
  (if (fix-p hint) (fix-advice hint) hint))

(defun code-dispatch-table ()
  "Returns a table for the pretty printer by which '() is printed so, and not as 'nil."
  (let ((table (copy-pprint-dispatch nil)))
    (set-pprint-dispatch '(cons (eql quote) (cons null null))
                         (lambda (stream form) (declare (ignore form)) (write-string "'()" stream))
                         0 table)
    table))

(defun code-text (form)
  "Returns FORM as it would be typed, on one line."
  (write-to-string form :escape t :readably nil :case :downcase :base 10 :radix nil
                        :circle t :length nil :level nil
                        :pretty t :right-margin most-positive-fixnum
                        :pprint-dispatch (code-dispatch-table)))

(defun brief-code (form)
  "Returns FORM as it would be typed, cut short if it is long."
  (let ((*print-case* :downcase)
        (*print-pprint-dispatch* (code-dispatch-table)))
    (print-briefly form t 80)))

(defun rewriting-fix (control form &optional (target :form))
  "Returns a fix that puts FORM in place of TARGET. The format string CONTROL is given its text."
  (make-fix (format nil control (brief-code form)) (code-text form) target))

(defun spelling-fix (name candidates)
  "Returns a fix that puts the nearest of the symbols CANDIDATES in place of NAME, or NIL."
  (let ((nearest (nearest-name name candidates)))
    (and nearest (make-fix (format nil "did you mean ~s?" nearest) (code-text nearest)))))
