;;;; --watch: doing a command again whenever one of its files is saved.
;;;;
;;;; The watcher itself runs nothing, so each copy of it is as fresh as a new tilelisp. A copy goes
;;;; on with the command as if there were no --watch, and tells the watcher of each file that it
;;;; opens or fails to find. A file that a run writes is not watched, or a program that keeps a
;;;; score would never stop.

(defconstant +watch-milliseconds+ 100 "The time between two looks at the files.")

(defstruct (watched-run (:conc-name run-) (:copier nil))
  "One run of the command."
  child
  (stamps (make-hash-table :test #'equal)) ; the FILE-WRITE-STAMP of each file as it was read
  (written '()))                           ; the names of the files that it has written

(defun watch-option ()
  "Returns the option --watch."
  (flag-option :watch "run again whenever a file that was read is saved"))

;;; In a run

(defun report-files-used (channel)
  "From now on, sends over CHANNEL (:READ name stamp) or (:WRITE name) before a file is used.
A file that is looked for in vain counts as read, with NIL for its stamp."
  (let ((open-file #'open-file)
        (move-file #'move-file)
        (file-status #'file-status))
    (flet ((report-and-open (name direction &rest details)
             (send-datum channel (if (eq direction :input)
                                     (list :read name (file-write-stamp name))
                                     (list :write name)))
             (apply open-file name direction details))
           (report-and-move (name new-name)
             (send-datum channel (list :write new-name))
             (funcall move-file name new-name))
           (report-if-missing (name)
             (let ((status (multiple-value-list (funcall file-status name))))
               (unless (first status)
                 (send-datum channel (list :read name nil)))
               (values-list status))))
      (redirect-library-calls 'file-status #'report-if-missing)
      (redirect-library-calls 'open-file #'report-and-open)
      (redirect-library-calls 'move-file #'report-and-move))))

;;; In the watcher

(defun say-while-watching (control &rest arguments)
  "Writes a line of the watcher's own on standard error."
  (format *error-output* "~a~%"
          (paint (harmless-line (format nil "[~?]" control arguments)) :dim *error-output*)))

(defun hear-run (run milliseconds)
  "Takes a message from RUN, or finds that it has ended. Returns NIL if neither happens within
MILLISECONDS."
  (let* ((child (run-child run))
         (channel (ready-channel (and (not (child-ending child)) (list (child-channel child)))
                                 milliseconds)))
    (when channel
      (destructuring-bind (&optional use name stamp) (receive-datum channel)
        (ecase use
          (:read (unless (nth-value 1 (gethash name (run-stamps run)))
                   (setf (gethash name (run-stamps run)) stamp)))
          (:write (pushnew name (run-written run) :test #'string=))
          ((nil) (stop-child child))))
      t)))

(defun saved-file (run)
  "Returns the name of a file that has been saved since RUN read it, and not by RUN; or NIL."
  (let ((changed (loop for name being the hash-keys of (run-stamps run) using (hash-value stamp)
                       unless (equal stamp (file-write-stamp name)) collect name)))
    (loop while (and changed (hear-run run 0))) ; it tells of a write before it does one
    (find-if-not (lambda (name)
                   (member (or (real-file-name name) name) (run-written run)
                           :key (lambda (written) (or (real-file-name written) written))
                           :test #'string=))
                 changed)))

(defun await-saved-file (run)
  "Returns the name of a file of RUN, when one has been saved. Meanwhile says when RUN ends."
  (loop with told = nil
        do (hear-run run +watch-milliseconds+)
           (let ((ending (child-ending (run-child run))))
             (when (and ending (not told))
               (setq told t)
               (say-while-watching "~a; save a file to run again, or press Ctrl-C"
                                   (cond ((eql ending 0) "finished")
                                         ((integerp ending) (format nil "status ~d" ending))
                                         (t ending)))))
        thereis (saved-file run)))

(defun await-whole-file (name)
  "Waits until the file NAME has stopped changing, since an editor may save it in several steps."
  (loop for before = (file-write-stamp name)
        do (sleep (/ +watch-milliseconds+ 2000))
        until (equal before (file-write-stamp name))))

(defun end-run (run)
  "Stops RUN if it is still going, with time to put back any file that it was replacing."
  (let ((child (run-child run)))
    (unless (child-ending child)
      (ask-process-to-end (child-id child))
      (loop with deadline = (deadline-after 2)
            until (or (child-ending child) (> (get-internal-real-time) deadline))
            do (hear-run run +watch-milliseconds+))
      (stop-child child))))

(defun supervise-run (child files)
  "Follows the run CHILD until one of FILES, or of those that it reads, is saved; and ends it."
  (let ((run (make-watched-run :child child)))
    (loop for (name . stamp) in files
          do (setf (gethash name (run-stamps run)) stamp))
    (let ((saved (unwind-protect (await-saved-file run) (end-run run))))
      (await-whole-file saved)
      (say-while-watching "~a was saved" saved))))

(defun watch-if-asked (options files)
  "Returns at once unless OPTIONS have --watch. If they do, this process becomes the watcher, and
the call returns in each run. FILES are watched even if they are missing."
  (loop while (option-value options :watch)
        do (let ((stamps (loop for file in (append (option-values options :load) files)
                               for name = (native-name (or (find-source file) file))
                               collect (cons name (file-write-stamp name)))))
             (multiple-value-bind (id channel) (fork-process)
               (when (zerop id)
                 (return (report-files-used channel)))
               (supervise-run (make-child :id id :channel channel) stamps)))))
