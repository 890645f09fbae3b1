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
  (let ((running '()))                  ; a pair (child . item) for each
    (labels ((start (item)
               (push (cons (start-child (lambda (channel)
                                          (send-datum channel (funcall function item))))
                           item)
                     running))
             (channel-of (job)
               (child-channel (car job)))
             (finish (job)
               (destructuring-bind (child . item) job
                 (let ((result (receive-datum (child-channel child))))
                   (stop-child child)
                   (setf running (remove job running))
                   (funcall on-result item result)))))
      (unwind-protect
           (loop while (or items running)
                 do (if (and items (< (length running) width))
                        (start (pop items))
                        (let ((channel (ready-channel (mapcar #'channel-of running) 1000)))
                          (when channel (finish (find channel running :key #'channel-of))))))
        (loop for (child) in running do (stop-child child))))))

(defun retry-without-culprits (attempt &key left-out most-attempts)
  "A form that hangs, crashes or fills the heap costs its process. So this calls ATTEMPT, which
starts a new one and runs all but the forms in the list that it is given, until it returns NIL and
not one more form to leave out. That list starts as LEFT-OUT, grows at its front, and is returned."
  (loop for count from 1
        for culprit = (funcall attempt left-out)
        while culprit
        do (push culprit left-out)
        until (eql count most-attempts))
  left-out)
