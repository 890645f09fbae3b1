;;;; Child processes, each with a channel for messages to and from its parent.

(defstruct (child (:copier nil))
  "A process started by this one. ENDING is set once it is gone, to what REAP-PROCESS returned."
  id channel ending)

(defun start-child (function)
  "Returns a child, a copy of this process that calls FUNCTION with its channel and then ends."
  (finish-output)
  (multiple-value-bind (id channel) (fork-process)
    (when (zerop id)
      ;; However FUNCTION is left, the copy must not go on into its parent's work.
      (let ((status 1))
        (unwind-protect (call-guarded (lambda () (funcall function channel) (setf status 0)))
          (end-process status))))
    (make-child :id id :channel channel)))

(defun stop-child (child)
  "Ends CHILD unless it has ended, and returns how it did."
  (or (child-ending child)
      (setf (child-ending child) (reap-process (child-id child) (child-channel child)))))

(defun map-in-children (function items width on-result)
  "Calls FUNCTION on each of ITEMS in a child of its own, WIDTH at a time. As each ends, calls
ON-RESULT with the item and the datum that FUNCTION returned, or NIL if it did not return."
  (let ((running '()))                  ; of (channel child item)
    (flet ((start (item)
             (let ((child (start-child (lambda (channel)
                                         (send-datum channel (funcall function item))))))
               (push (list (child-channel child) child item) running)))
           (finish (job)
             (destructuring-bind (channel child item) job
               (let ((result (receive-datum channel)))
                 (stop-child child)
                 (setf running (remove job running))
                 (funcall on-result item result)))))
      (unwind-protect
           (loop while (or items running)
                 do (if (and items (< (length running) width))
                        (start (pop items))
                        (let ((channel (ready-channel (mapcar #'first running) 1000)))
                          (when channel (finish (assoc channel running))))))
        (dolist (job running) (stop-child (second job)))))))
