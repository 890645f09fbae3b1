;;;; Writing CSV.

(defun csv-cell (text)
  "Returns TEXT as a cell of CSV. An apostrophe keeps a spreadsheet from running it as a formula."
  (let* ((start (find-if-not #'white-character-p text))
         (inert (if (find start "=+-@＝＋－＠") (format nil "'~a" text) text)))
    (if (find-if (lambda (character) (or (find character ",;\"") (char< character #\Space))) inert)
        (format nil "\"~{~a~^\"\"~}\"" (split-text inert #\"))
        inert)))
