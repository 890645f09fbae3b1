;;;; Reading and writing CSV.

(defun csv-fields (line delimiter &optional (next-line (constantly nil)))
  "Returns the fields of the record that starts with LINE, without the spaces round them. Within
quotes it goes on in the result of NEXT-LINE. Returns NIL if a quote is never closed."
  (let ((fields '()) (field '()) (quoted nil) (previous nil))
    (flet ((end-field () (push (trim-white (coerce (nreverse (shiftf field '())) 'string)) fields)))
      (loop (loop for character across line
                  do (cond ((and (char= character #\")
                                 (or quoted (eql previous #\") (every #'white-character-p field)))
                            (when (and (not quoted) (eql previous #\")) (push #\" field))
                            (setf quoted (not quoted)))
                           ((and (char= character delimiter) (not quoted)) (end-field))
                           (t (push character field)))
                     (setf previous character))
            (unless quoted (end-field) (return (nreverse fields)))
            (push #\Newline field)
            (setf line (or (funcall next-line) (return nil)))))))

(defun csv-cell (text)
  "Returns TEXT as a cell of CSV. An apostrophe keeps a spreadsheet from running it as a formula."
  (let* ((start (find-if-not #'white-character-p text))
         (inert (if (find start "=+-@＝＋－＠") (format nil "'~a" text) text)))
    (if (find-if (lambda (character) (or (find character ",;\"") (char< character #\Space))) inert)
        (format nil "\"~{~a~^\"\"~}\"" (split-text inert #\"))
        inert)))
