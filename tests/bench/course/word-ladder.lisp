;;; Breadth-first search among words that differ by one letter.
(defparameter *rounds* 12)
(defparameter *letters* "aeioulnrst")

(defun numbered-word (number)
  (map 'string (lambda (digit) (char *letters* (digit-char-p digit))) (format nil "~5,'0d" number)))

(defvar *words* (make-hash-table :test #'equal))
(dotimes (number 100000)
  (when (< (mod (* number number 31) 97) 9)
    (setf (gethash (numbered-word number) *words*) t)))

(defun near-words (word)
  (loop for place below (length word)
        nconc (loop for letter across *letters*
                    for other = (copy-seq word)
                    do (setf (char other place) letter)
                    when (and (string/= other word) (gethash other *words*))
                      collect other)))

(defun longest-ladder (start)
  (let ((seen (make-hash-table :test #'equal)))
    (setf (gethash start seen) t)
    (do ((steps 0 (1+ steps))
         (layer (list start)
                (loop for word in (mapcan #'near-words layer)
                      unless (gethash word seen)
                        collect word and do (setf (gethash word seen) t))))
        ((null layer) (+ steps (hash-table-count seen))))))

(format t "~d~%" (loop for round below *rounds* sum (longest-ladder (numbered-word (* 97 round)))))
