;;; ID3: a decision tree from examples that are association lists.
(defparameter *rounds* 25)
(defparameter *attributes* '(outlook wind humidity season hour company mood health))

(defstruct example answers label)

(defun numbered-example (number)
  (let ((digits (loop for index below 8 collect (mod (floor (* number 7919) (expt 3 index)) 3))))
    (make-example :answers (pairlis *attributes* (mapcar (lambda (d) (nth d '(low mid high))) digits))
                  :label (if (> (+ (* (first digits) (third digits)) (apply #'+ digits)) 9) 'yes 'no))))

(defun entropy (examples)
  (loop for label in '(yes no)
        for share = (/ (count label examples :key #'example-label) (length examples))
        unless (zerop share) sum (- (* share (log (float share 1d0) 2)))))

(defun split (examples attribute)
  (loop for value in '(low mid high)
        when (remove-if-not (lambda (example)
                              (eq (cdr (assoc attribute (example-answers example))) value))
                            examples)
          collect it))

(defun remainder (examples attribute)
  (round (* 1000 (reduce #'+ (split examples attribute)
                         :key (lambda (part) (* (length part) (entropy part)))))))

(defun learn (examples attributes)
  (if (or (null attributes) (zerop (entropy examples)))
      (example-label (first examples))
      (let ((best (first (stable-sort (copy-list attributes) #'<
                                      :key (lambda (attribute) (remainder examples attribute))))))
        (cons best (mapcar (lambda (part) (learn part (remove best attributes)))
                           (split examples best))))))

(defun leaves (tree)
  (if (atom tree) 1 (reduce #'+ (mapcar #'leaves (rest tree)))))

(format t "~d~%" (loop for round below *rounds*
                       sum (leaves (learn (loop for n below 2000 collect (numbered-example (+ n round)))
                                          *attributes*))))
