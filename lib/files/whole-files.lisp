;;;; Reading and writing a text file all at once.

(defun stream-contents (stream)
  "Returns the rest of the text of STREAM."
  (format nil "~{~a~%~}" (loop for line = (read-loose-line stream) while line collect line)))

(defun file-contents (name)
  "Returns the text of the file NAME."
  (with-open-file (stream name)
    (stream-contents stream)))

(defun write-text-file (name text)
  "Makes TEXT the contents of the file NAME, and returns NAME."
  (with-open-file (stream name :direction :output :if-exists :supersede)
    (write-string text stream))
  name)
