;;;; Names that are nearly the same, for "did you mean".

(defun edit-distance (a b)
  "Returns how many characters must be added, dropped, changed or swapped to turn A into B."
  (let ((table (make-array (list (1+ (length a)) (1+ (length b))))))
    (flet ((same (i j) (and (plusp i) (plusp j) (char-equal (char a (1- i)) (char b (1- j))))))
      (dotimes (i (1+ (length a)) (aref table (length a) (length b)))
        (dotimes (j (1+ (length b)))
          (setf (aref table i j)
                (cond ((or (zerop i) (zerop j)) (+ i j))
                      ((same i j) (aref table (1- i) (1- j)))
                      ((and (same i (1- j)) (same (1- i) j)) (1+ (aref table (- i 2) (- j 2))))
                      (t (1+ (min (aref table (1- i) j) (aref table i (1- j))
                                  (aref table (1- i) (1- j))))))))))))

(defun name-distance (name other)
  "Returns how far the string OTHER is from NAME, or NIL if it is too far to be what was meant."
  (flet ((letters (string) (remove-if (lambda (character) (find character "*-_?")) string)))
    (let ((tolerance (min 2 (floor (length name) 3))))
      (cond ((> (abs (- (length name) (length other))) 3) nil)
            ((or (string= name other) (> (length name) 60)) nil)
            ((and (plusp (length (letters name))) (string= (letters name) (letters other))) 0)
            (t (let ((distance (edit-distance name other)))
                 (and (<= distance tolerance) distance)))))))

(defun nearest-name (name candidates)
  "Returns the first of the CANDIDATES, symbols or strings, that is nearest to NAME, or NIL."
  (loop with best and least
        for candidate in candidates
        for distance = (name-distance (string name) (string candidate))
        when (and distance (or (null least) (< distance least)))
          do (setq best candidate least distance)
        finally (return best)))

(defun symbols-passing (test &optional (package *package*))
  "Returns the symbols of PACKAGE that pass TEST, its own before those it inherits."
  (remove-if-not test (reverse (visible-symbols (the-package package)))))

(defun suggest-name (name candidates)
  "Returns a hint that names the nearest of CANDIDATES, or NIL."
  (let ((nearest (nearest-name name candidates)))
    (and nearest (format nil "did you mean ~s?" nearest))))
