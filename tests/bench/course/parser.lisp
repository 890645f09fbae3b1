;;; A chart parser: the likeliest reading of a sentence, by the CYK algorithm with probabilities.

(defparameter *rules*
  '((s np vp 1.0) (np det noun 0.6) (np np pp 0.4) (vp verb np 0.7) (vp vp pp 0.3)
    (pp prep np 1.0)))

(defparameter *words*
  '(("the" . det) ("a" . det) ("robot" . noun) ("tile" . noun) ("board" . noun) ("moves" . verb)
    ("on" . prep) ("with" . prep)))

(defun words (text)
  (loop for start = 0 then (1+ end)
        for end = (position #\Space text :start start)
        collect (subseq text start end)
        while end))

(defun parse (text)
  (let* ((words (words text))
         (size (length words))
         (chart (make-array (list size (1+ size)) :initial-element '())))
    (loop for word in words and at from 0
          do (push (list (cdr (assoc word *words* :test #'string-equal)) 1d0 word)
                   (aref chart at (1+ at))))
    (loop for span from 2 to size
          do (loop for from from 0 to (- size span)
                   for to = (+ from span)
                   do (loop for middle from (1+ from) below to
                            do (dolist (rule *rules*)
                                 (combine rule chart from middle to)))))
    (assoc 's (aref chart 0 size))))

(defun combine (rule chart from middle to)
  (destructuring-bind (head first second chance) rule
    (let ((left (find first (aref chart from middle) :key #'first))
          (right (find second (aref chart middle to) :key #'first)))
      (when (and left right)
        (let ((chance (* chance (second left) (second right)))
              (old (assoc head (aref chart from to))))
          (when (or (null old) (> chance (second old)))
            (setf (aref chart from to)
                  (cons (list head chance left right) (remove old (aref chart from to))))))))))

(print (loop for phrases from 1 to 36
             for text = (format nil "the robot moves a tile~v@{ ~a~:*~}" phrases "on the board")
             sum (round (- (log (second (parse text)))))))
