;;; A STRIPS planner for the blocks world: breadth first, with states as sets of facts.
(defparameter *rounds* 3)
(defparameter *blocks* '(a b c d e f))

(defstruct action needs adds deletes)

(defun move-action (block from to)
  (make-action :needs `((on ,block ,from) (clear ,block) ,@(unless (eq to 'table) `((clear ,to))))
               :adds `((on ,block ,to) ,@(unless (eq from 'table) `((clear ,from))))
               :deletes `((on ,block ,from) (clear ,to))))

(defvar *actions*
  (loop for block in *blocks*
        for places = (cons 'table (remove block *blocks*))
        append (loop for from in places
                     append (loop for to in (remove from places) collect (move-action block from to)))))

(defun successors (state)
  (loop for action in *actions*
        when (subsetp (action-needs action) state :test #'equal)
          collect (union (action-adds action)
                         (set-difference state (action-deletes action) :test #'equal)
                         :test #'equal)))

(defun state-key (state)
  (mapcar (lambda (block) (third (find-if (lambda (fact) (and (eq (first fact) 'on) (eq (second fact) block)))
                                          state)))
          *blocks*))

(defun tower (blocks)
  (cons `(clear ,(first blocks))
        (loop for (block below) on blocks collect `(on ,block ,(or below 'table)))))

(defun plan-length (start goal)
  (let ((seen (make-hash-table :test #'equal)))
    (loop for steps from 0
          for layer = (list start)
            then (loop for state in (mapcan #'successors layer)
                       unless (shiftf (gethash (state-key state) seen) t) collect state)
          when (some (lambda (state) (subsetp goal state :test #'equal)) layer)
            return steps)))

(format t "~d~%" (loop repeat *rounds* sum (plan-length (tower *blocks*) (tower '(a b c d f e)))))
