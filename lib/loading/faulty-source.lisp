;;;; Reading on past text that cannot be read, so that one slip does not hide the rest of a file.
;;;;
;;;; The scan is of no use here, since a missing parenthesis or quote is just what misleads it.
;;;; Like the editors, we take a parenthesis in the first column to start a top-level form.

(defun opening-line-p (source line)
  "True if LINE of SOURCE starts with a parenthesis."
  (eql (character-at (source-text source) (line-start source line)) #\())

(defun stream-after-fault (position)
  "Returns a stream for the source of POSITION from its next top-level form on, or NIL if there is
none; and the text of the top-level form that POSITION is in, or :UNKNOWN."
  (let ((source (source-at position)))
    (if (null source)
        (values nil :unknown)
        (let ((text (source-text source))
              (start (loop for line from (position-line position) downto 1
                           when (or (= line 1) (opening-line-p source line))
                             return (line-start source line)))
              (end (loop for line from (1+ (position-line position))
                           to (length (source-starts source))
                         when (opening-line-p source line)
                           return (line-start source line))))
          (values (and end (open-source-at source end))
                  (subseq text start end))))))

(defun open-source-at (source index)
  "Returns a stream that reads SOURCE from INDEX on, and counts its lines from the start."
  (let ((stream (open-source (position-source-name (source-origin source)) (source-text source))))
    (dotimes (i index stream)
      (read-char stream))))

(defun locate-fault (condition stream)
  "Makes CONDITION have a position in STREAM: that which reading has reached, if it has no better."
  (unless (and (typep condition 'stream-error)
               (eq (stream-error-stream condition) stream)
               (condition-position condition))
    (let ((next (next-position stream)))
      (setf (condition-position condition)
            (position-at-line next (position-line next) (max 1 (1- (position-column next))))))))

(defun map-forms-until-fault (function stream)
  "Like MAP-SOURCE-FORMS, but returns NIL at the end, or else the error that reading has met. That
may be an error in the code of a #. form or of a reader macro."
  (let ((readingp t))
    (handler-bind ((error (lambda (condition)
                            (when (and readingp (next-position stream))
                              (locate-fault condition stream)
                              (return-from map-forms-until-fault condition)))))
      (map-source-forms (lambda (form positions)
                          (setq readingp nil)
                          (funcall function form positions)
                          (setq readingp t))
                        stream)
      nil)))

(defun map-stream-past-faults (function stream on-fault)
  "Like MAP-SOURCE-FORMS, but goes on at the next top-level form after an error in reading.
ON-FAULT is called with the condition and the text that is passed over."
  (loop for fault = (and stream (map-forms-until-fault function stream))
        while fault
        do (multiple-value-bind (next skipped) (stream-after-fault (condition-position fault))
             (funcall on-fault fault skipped)
             (setq stream next))))

(defun map-forms-past-faults (function file on-fault)
  "Does what MAP-STREAM-PAST-FAULTS does, for FILE."
  (with-open-file (stream file)
    (map-stream-past-faults function stream on-fault)))
