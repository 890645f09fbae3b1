;;;; Reading and writing CSV.

(defun csv-fields (line delimiter &optional (next-line (constantly nil)))
  "Returns the fields of the record that starts with LINE, without the spaces round them. Within
quotes it goes on in the result of NEXT-LINE. Returns NIL if a quote is never closed."
  (let ((fields '())
        (field '())                     ; the characters so far, the latest first
        (quoted nil)
        (previous nil))
    (labels ((end-field ()
               (push (trim-white (coerce (nreverse field) 'string)) fields)
               (setf field '()))
             (take-quote ()
               (cond (quoted (setf quoted nil))
                     ((eql previous #\") ; the second of a pair, which stands for one
                      (push #\" field)
                      (setf quoted t))
                     ((every #'white-character-p field) (setf quoted t))
                     (t (push #\" field))))
             (take (character)
               (cond ((char= character #\") (take-quote))
                     ((and (char= character delimiter) (not quoted)) (end-field))
                     (t (push character field)))
               (setf previous character)))
      (loop (map nil #'take line)
            (unless quoted
              (end-field)
              (return (nreverse fields)))
            (push #\Newline field)
            (setf line (or (funcall next-line) (return nil)))))))

(defun csv-cell (text)
  "Returns TEXT as a cell of CSV. An apostrophe keeps a spreadsheet from running it as a formula."
  (let* ((start (find-if-not #'white-character-p text))
         (inert (if (find start "=+-@＝＋－＠") (format nil "'~a" text) text)))
    (if (find-if (lambda (character) (or (find character ",;\"") (char< character #\Space))) inert)
        (format nil "\"~{~a~^\"\"~}\"" (split-text inert #\"))
        inert)))
