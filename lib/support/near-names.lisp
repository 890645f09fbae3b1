;;;; Names that are nearly the same, for "did you mean".

(defun edits-within-p (most a b &optional (i 0) (j 0))
  "True if A, from index I on, becomes B, from J on, when at MOST so many characters are added,
dropped, changed or swapped."
  (flet ((same (i j) (and (< i (length a)) (< j (length b)) (char-equal (char a i) (char b j)))))
    (loop while (same i j)
          do (incf i) (incf j))
    (let ((a-left (- (length a) i))
          (b-left (- (length b) j)))
      (cond ((> (abs (- a-left b-left)) most) nil)
            ((or (zerop a-left) (zerop b-left)) t)
            ((zerop most) nil)
            (t (or (edits-within-p (1- most) a b (1+ i) (1+ j))
                   (edits-within-p (1- most) a b (1+ i) j)
                   (edits-within-p (1- most) a b i (1+ j))
                   (and (same i (1+ j)) (same (1+ i) j)
                        (edits-within-p (1- most) a b (+ i 2) (+ j 2)))))))))

(defun same-letters-p (a b)
  "True if the strings A and B have letters, and differ only in stars, hyphens and the like."
  (flet ((next-letter (string start)
           (loop for index from start below (length string)
                 unless (member (char string index) '(#\* #\- #\_ #\?)) return index)))
    (loop for i = (next-letter a 0) then (next-letter a (1+ i))
          for j = (next-letter b 0) then (next-letter b (1+ j))
          for matched from 0
          while (and i j (char= (char a i) (char b j)))
          finally (return (and (null i) (null j) (plusp matched))))))

(defun name-distance (name other)
  "Returns how far the string OTHER is from NAME, or NIL if it is too far to be what was meant."
  (let ((tolerance (min 2 (floor (length name) 3))))
    (cond ((or (> (abs (- (length name) (length other))) 3) (string= name other)) nil)
          ((same-letters-p name other) 0)
          ((edits-within-p tolerance name other)
           (loop for distance from 0
                 when (edits-within-p distance name other) return distance)))))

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
