;;;; Reading the source of a LOOP, an item at a time, from *LOOP-SOURCE*.
;;;;
;;;; A word such as FOR is known by its name alone, whatever package it was read into.

(defun loop-error (control &rest arguments)
  "Signals an error in the clause being parsed."
  (apply #'loop-error-at *loop-clause* control arguments))

(defun loop-error-at (cell control &rest arguments)
  "Like LOOP-ERROR, but blames the car of CELL."
  (bad-syntax-at cell "in the loop clause ~{~s~^ ~}: ~?"
                 (or (ldiff *loop-clause* *loop-source*) (list (first *loop-clause*)))
                 control arguments))

(defun loop-variable-error (control pattern)
  "Like LOOP-ERROR, but blames PATTERN, which stands where a variable should."
  (loop-error-at (or (member pattern *loop-clause*) (list pattern)) control pattern))

(defun loop-word ()
  "Returns the next item as a keyword, if it is a symbol that might be a word of LOOP."
  (let ((item (first *loop-source*)))
    (and item (symbolp item) (values (find-symbol (symbol-name item) :keyword)))))

(defun loop-word-p (item &rest words)
  "True if ITEM is a symbol with the name of one of WORDS."
  (and (symbolp item) (member item words :test #'string=)))

(defun loop-accept (&rest words)
  "If the next item is one of WORDS, skips it and returns that keyword."
  (let ((word (first (member (loop-word) words))))
    (when word
      (pop *loop-source*))
    word))

(defun loop-expect (&rest words)
  "Like LOOP-ACCEPT, but any other item is an error."
  (or (apply #'loop-accept words)
      (loop-error-at (or *loop-source* *loop-clause*)
                     "expected ~{~a~#[~; or ~:;, ~]~} but found ~:[nothing~;~s~]"
                     words *loop-source* (first *loop-source*))))

(defun loop-form ()
  "Takes the next item, which must be there."
  (if *loop-source*
      (pop *loop-source*)
      (loop-error-at (last *loop-clause*) "something must follow ~a" (first (last *loop-clause*)))))

(defun loop-value-form ()
  "Takes a form, which may be IT: the value of the test in the conditional around this clause."
  (if (and *loop-it* (loop-accept :it))
      (or (car *loop-it*) (setf (car *loop-it*) (gensym "IT")))
      (loop-form)))

(defun loop-statement-next-p ()
  "True if the next item is a form for DO. A variable counts only at the very end of the loop,
where it cannot be a misspelt word."
  (let ((item (first *loop-source*)))
    (and *loop-source*
         (or (not (symbolp item))
             (member item '(nil t))
             (and (null (rest *loop-source*)) (not (loop-word-p item :end)))))))

(defun loop-compound-forms ()
  "Takes the forms up to the next clause."
  (when (and *loop-source* (not (loop-statement-next-p)))
    (loop-error-at *loop-source* "a form in parentheses must follow, not ~s" (first *loop-source*)))
  (do ((forms '() (cons (pop *loop-source*) forms)))
      ((not (loop-statement-next-p)) (nreverse forms))))

(defun loop-type ()
  "Takes the type after a variable, if there is one, and returns it."
  (cond ((loop-accept :of-type) (loop-form))
        ((or (consp (first *loop-source*)) (member (first *loop-source*) '(fixnum float t nil)))
         (pop *loop-source*))))
