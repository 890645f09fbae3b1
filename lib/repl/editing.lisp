;;;; What the line editor asks about text that is still being typed.

(defun scan-text (text)
  "Returns the spans of the last form or comment in TEXT, and whether the reader has found a fault."
  (loop with stream = (make-string-input-stream text) and last = '()
        do (multiple-value-bind (spans faulty) (scan-form stream)
             (when (or faulty (null spans))
               (return (values (or spans last) faulty)))
             (setq last spans))))

(defun finished-text-p (text)
  "True if the reader has all that it needs to make forms of TEXT, or an error."
  (multiple-value-bind (spans faulty) (scan-text text)
    (or faulty (every #'span-end spans))))

;;; The parts of this vector are those of State in src/cli/editor.c, in the same order.
(defun editing-state (text margin)
  "Returns a vector that tells of the end of TEXT: whether its forms are finished there; whether it
is in a string; the text before the parenthesis that a ) would close, or NIL; and the indentation."
  (let* ((spans (scan-text text))
         (unfinished (reverse (remove-if #'span-end spans)))
         (inner (and unfinished (span-kind (first unfinished))))
         (list (find-if (lambda (span)
                          (or (eq (span-kind span) :list) (text-at-p "#(" text (span-start span))))
                        unfinished))
         (last (first (last spans)))
         (in-comment (and last (eq (span-kind last) :comment) (eql (span-end last) (length text))))
         (before-opener (and list (eq list (first unfinished)) (not in-comment)
                             (subseq text 0 (position #\( text :start (span-start list))))))
    (vector (finished-text-p text)
            (eq inner :string)
            before-opener
            (or (next-line-indentation text :margin margin) 0))))

(defun symbol-completions (prefix)
  "Returns the names that start with PREFIX, in its letter case, for the Tab key."
  (let* ((colon (position #\: prefix :from-end t))
         (start (if colon (1+ colon) 0))
         (qualifier (string-upcase (string-right-trim ":" (subseq prefix 0 start))))
         (package (if colon (find-package (if (= colon 0) "KEYWORD" qualifier)) *package*))
         (stem (string-upcase (subseq prefix start))))
    (flet ((offerp (symbol)
             (and (or (fboundp symbol) (boundp symbol) (special-operator-p symbol))
                  (text-at-p stem (string symbol))
                  (or (not colon) (search "::" prefix)
                      (eq (nth-value 1 (find-symbol (string symbol) package)) :external))))
           (spell (symbol)
             (let ((ending (subseq (string symbol) (length stem))))
               (concatenate 'string prefix
                            (if (some #'upper-case-p prefix) ending (string-downcase ending))))))
      (and package (mapcar #'spell (symbols-passing #'offerp package))))))
