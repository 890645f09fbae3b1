;;;; Work whose cost should grow in step with its size. Usage: scaling.lisp NAME SIZE FOLDER

(defun numbered-board (n)
  "Returns a different list of 16 digits for each N. They differ only near the end."
  (loop for place from 15 downto 0 collect (mod (floor n (expt 10 place)) 10)))

(defun scattered-numbers (size)
  (loop for i below size collect (mod (* i 7919) size)))

(defun write-functions (count callee)
  "Returns a file of COUNT functions. CALLEE gives the name that the function of a number calls."
  (let ((path (format nil "~a/long.lisp" (third *args*))))
    (with-open-file (out path :direction :output :if-exists :supersede)
      (dotimes (i count path)
        (format out "(defun f~d (x)~%  (if (< x ~d) (list x) (~a (1- x))))~%"
                i i (funcall callee i))))))

(defun long-file (size)
  (load (write-functions (floor size 20) (constantly "f0"))))

(defun undefined-names (size)
  (load (write-functions (floor size 400) (lambda (i) (format nil "missing-~36r" i)))))

(defun checked-file (size)
  (sys::check-sources (list (write-functions (floor size 200) (constantly "f0")))))

(defun many-classes (size)
  (dotimes (i (floor size 200))
    (let ((name (intern (format nil "CLASS-~d" i))))
      (eval `(defclass ,name () ((weight :initform ,i :accessor weight))))
      (eval `(defmethod load-of ((thing ,name)) (weight thing)))
      (eval `(load-of (make-instance ',name))))))

(defun board-table (size)
  (let ((table (make-hash-table :test #'equal)))
    (dotimes (i (floor size 4))
      (setf (gethash (numbered-board i) table) i))))

(defun string-output (size)
  (with-output-to-string (out)
    (dotimes (i size) (format out "~d " i))))

(defun duplicates (size)
  (remove-duplicates (append (scattered-numbers size) (scattered-numbers size))))

(defun sets (size)
  (let ((some (scattered-numbers size))
        (others (mapcar #'1+ (scattered-numbers size))))
    (list (union some others) (intersection some others) (set-difference some others))))

(defun sorting (size)
  (sort (scattered-numbers size) #'<))

(funcall (intern (string-upcase (first *args*))) (parse-integer (second *args*)))
