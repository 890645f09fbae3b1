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

;;; Exact text keeps its line ends, its byte order mark and any bytes that are not UTF-8.

(defun read-exact-text (stream &optional size)
  "Returns the text of the next SIZE bytes of STREAM, or of all the rest; or NIL if it is no text."
  (decode-utf-8 (loop for count from 0
                      for byte = (and (not (eql count size)) (read-byte stream nil))
                      while byte
                      collect byte)))

(defun write-exact-text (text stream)
  "Writes to STREAM the bytes from which READ-EXACT-TEXT would make TEXT, and returns TEXT."
  (dolist (byte (encode-utf-8 text) text)
    (write-byte byte stream)))

(defun exact-file-text (name)
  "Returns the exact text of the file NAME."
  (with-open-file (stream name)
    (or (read-exact-text stream)
        (file-trouble name "~a is not text in UTF-8; if it is in UTF-16, save it as UTF-8"))))

(defun replace-file-text (name text)
  "Makes the exact TEXT the contents of the file NAME. If that fails, the file is as it was."
  (with-open-file (stream name :direction :output :if-exists :supersede)
    (write-exact-text text stream)))
