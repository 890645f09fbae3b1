;;;; The functions of sequences that need not be in C.

(defun (setf subseq) (new sequence start &optional end)
  "Copies the elements of NEW over those of SEQUENCE from START to END."
  (replace sequence new :start1 start :end1 end)
  new)

(defun sequence-element-type (type)
  "Returns the element type of the vectors of TYPE, or NIL if it is a type of lists."
  (let ((expanded (expand-type type)))
    (case (type-head expanded)
      ((list cons null) nil)
      ((array simple-array)
       (let ((element (type-argument (if (consp expanded) expanded (list expanded)) 1)))
         (if (eq element '*) t (or element t))))
      (t (cond ((subtypep type 'list) nil)
               ((subtypep type 'string) 'character)
               ((subtypep type 'bit-vector) 'bit)
               ((subtypep type '(vector t)) t)
               (t (wrong-type type nil "a type of sequence, such as list, vector or string")))))))

(defun make-sequence (type size &key (initial-element nil initial-element-p))
  "Returns a new sequence of TYPE, such as 'list or 'vector, with SIZE elements."
  (let* ((element (sequence-element-type type))
         (sequence (if element (make-array (list size) :element-type element) (make-list size))))
    (unless (typep sequence type)
      (signal-error 'type-error "a sequence of type ~s cannot have ~d element~:p" (list type size)
                    (list :datum sequence :expected-type type)))
    (if initial-element-p (fill sequence initial-element) sequence)))
