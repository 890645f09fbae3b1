;;; Splitting strings, vectors and lists, by an item and by a predicate.
(load (merge-pathnames "../measured.lisp" *load-truename*))
(load-quietly "split-sequence")

(defparameter *rows*
  (loop repeat 1000
        collect (format nil "~{~a~^,~}"
                        (loop repeat 12
                              collect (if (zerop (below 5))
                                          ""
                                          (format nil "~a ~d" (random-word) (below 99)))))))

(defun total (function sequences)
  (loop repeat 60 sum (loop for sequence in sequences sum (length (funcall function sequence)))))

(defun work ()
  (let ((lists (loop repeat 500 collect (loop repeat 80 collect (below 8)))))
    (list (total (lambda (row) (split-sequence:split-sequence #\, row)) *rows*)
          (total (lambda (row) (split-sequence:split-sequence #\, row :from-end t :count 5)) *rows*)
          (total (lambda (row)
                   (split-sequence:split-sequence-if-not #'alpha-char-p row
                                                         :remove-empty-subseqs t))
                 *rows*)
          (total (lambda (list) (split-sequence:split-sequence 0 list)) lists)
          (total (lambda (vector) (split-sequence:split-sequence-if #'zerop vector))
                 (mapcar (lambda (list) (coerce list 'vector)) lists)))))

(measure #'work)
