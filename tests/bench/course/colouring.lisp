;;; A constraint solver: forward checking with the fewest values first, counting graph colourings.

(defstruct csp variables neighbors constraint)

(defun ring-csp (size)
  (let ((neighbors (make-hash-table)))
    (dotimes (a size)
      (dolist (step '(1 2 5))
        (let ((b (mod (+ a step) size)))
          (pushnew b (gethash a neighbors))
          (pushnew a (gethash b neighbors)))))
    (make-csp :variables (loop for a below size collect a) :neighbors neighbors
              :constraint (lambda (x y) (not (eql x y))))))

(defun most-constrained (domains)
  (reduce (lambda (a b) (if (< (length (cdr b)) (length (cdr a))) b a)) domains))

(defun forward-check (csp variable value domains)
  (loop with neighbors = (gethash variable (csp-neighbors csp))
        for (other . values) in domains
        for left = (if (member other neighbors)
                       (remove-if-not (lambda (v) (funcall (csp-constraint csp) value v)) values)
                       values)
        unless left return :failure
        collect (cons other left)))

(defun count-solutions (csp domains)
  (cond ((eq domains :failure) 0)
        ((null domains) 1)
        (t (let* ((entry (most-constrained domains))
                  (others (remove entry domains)))
             (loop for value in (cdr entry)
                   sum (count-solutions csp (forward-check csp (car entry) value others)))))))

(let ((csp (ring-csp 13)))
  (print (count-solutions csp (mapcar (lambda (v) (list v 'red 'green 'blue 'white 'black))
                                      (csp-variables csp)))))
