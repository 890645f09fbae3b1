;;;; When two states of a problem are the same.

(defun state-contents (state)
  "Returns STATE with a list in place of each array and structure, so that EQUAL sees into them."
  (typecase state
    (cons (let ((parts (loop while (consp state) collect (state-contents (pop state)))))
            (nconc parts (state-contents state))))
    ((or string hash-table) state)
    (array (cons (array-dimensions state) (mapcar #'state-contents (array-elements state))))
    (structure-object (state-contents (structure-contents state)))
    (t state)))

(defun representative-finder (key test)
  "Returns a function from a state to the first KEY that it met of all those alike by TEST.
No table can serve an unknown TEST, so it looks at each in turn."
  (let ((known '()))
    (lambda (state)
      (let ((key (funcall key state)))
        (first (or (member key known :test test) (push key known)))))))

(defun state-identity (start key test)
  "Returns a function from a state to its key, and the test of a hash table for such keys. KEY and
TEST are the user's, or NIL. If START is part of a linked graph, its structures stay as they are."
  (let* ((own-key (function-argument :key (or key #'identity)))
         (sample (funcall own-key start))
         (test (and test (function-argument :test test))))
    (cond ((member test (list #'eq #'eql #'equal #'equalp)) (values own-key test))
          (test (values (representative-finder own-key test) #'eql))
          ((or (circular-p sample) (equal sample (state-contents sample))) (values own-key #'equal))
          (t (values (lambda (state) (state-contents (funcall own-key state))) #'equal)))))
