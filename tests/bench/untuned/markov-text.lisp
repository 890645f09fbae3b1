;;; Counting the word pairs of a text, and finding the likeliest word after each.
(defparameter *rounds* 60)
(defparameter *words* #("the" "a" "robot" "plan" "goal" "finds" "moves" "block" "to" "red" "and" "stops"))

(defun make-text (length)
  (with-output-to-string (out)
    (loop for i below length
          for index = 0 then (mod (+ (* index index) (floor (* i i) 7)) (length *words*))
          do (format out "~a " (aref *words* index)))))

(defun split-words (text)
  (loop for start = 0 then (1+ end)
        for end = (position #\Space text :start start)
        while end
        collect (intern (string-upcase (subseq text start end)))))

(defun count-pairs (words)
  (let ((table (make-hash-table)))
    (loop for (word next) on words while next do (incf (getf (gethash word table) next 0)))
    table))

(defun best-count (counts)
  (loop for (nil count) on counts by #'cddr maximize count))

(format t "~d~%" (loop repeat *rounds*
                       sum (loop for counts being the hash-values of (count-pairs (split-words (make-text 30000)))
                                 sum (best-count counts))))
