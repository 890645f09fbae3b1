;;;; The macros that open and close streams, and asking the user a question.

(defmacro with-open-stream ((variable stream) &body body)
  "Runs BODY with VARIABLE bound to STREAM, and closes it however BODY is left."
  (multiple-value-bind (forms declarations) (parse-body body)
    (with-gensyms (opened failed)
      `(let* ((,opened ,stream) (,failed t))
         (unwind-protect
              (multiple-value-prog1 (let ((,variable ,opened)) ,@declarations ,@forms)
                (setq ,failed nil))
           (when ,opened (close ,opened :abort ,failed)))))))

(defmacro with-open-file ((variable file &rest options) &body body)
  "Runs BODY with VARIABLE bound to what OPEN makes of FILE and OPTIONS, and then closes it."
  `(with-open-stream (,variable (open ,file ,@options)) ,@body))

(defmacro with-input-from-string ((variable string &key index (start 0) end) &body body)
  "Runs BODY with VARIABLE reading STRING. The place INDEX is then set to where it stopped."
  (with-gensyms (stream)
    `(let ((,stream (make-string-input-stream ,string ,start ,end)))
       (multiple-value-prog1 (let ((,variable ,stream)) ,@body)
         ,@(and index `((setf ,index (file-position ,stream))))))))

(defun extend-string (string text)
  "Adds TEXT to the end of STRING, which must have a fill pointer."
  (dotimes (i (length text))
    (vector-push-extend (char text i) string)))

(defmacro with-output-to-string ((variable &optional string &key element-type) &body body)
  "Returns what BODY writes to the stream VARIABLE; or adds that to STRING, if given."
  (with-gensyms (stream target)
    `(let ((,target ,string)
           (,stream (make-string-output-stream :element-type ,element-type)))
       ,(if string
            `(unwind-protect (let ((,variable ,stream)) ,@body)
               (extend-string ,target (get-output-stream-string ,stream)))
            `(progn (let ((,variable ,stream)) ,@body)
                    (get-output-stream-string ,stream))))))

(defmacro formatter (control)
  "Returns a function of a stream and arguments that formats them as CONTROL directs."
  `(lambda (stream &rest arguments) (format stream "~?" ,control arguments)))

;;; Whole sequences

(defun read-sequence (sequence stream &key (start 0) end)
  "Fills SEQUENCE from STREAM, and returns the index of the first element that was not set."
  (let ((read (if (eq (stream-element-type stream) 'character) #'read-char #'read-byte))
        (items (make-array (length (subseq sequence start end)) :fill-pointer 0)))
    (dotimes (i (array-total-size items))
      (vector-push (or (funcall read stream nil) (return)) items))
    (replace sequence items :start1 start)
    (+ start (length items))))

(defun write-sequence (sequence stream &key (start 0) end)
  "Writes the characters or the bytes of SEQUENCE to STREAM."
  (map nil (lambda (item) (if (integerp item) (write-byte item stream) (write-char item stream)))
       (subseq sequence start end))
  sequence)

;;; Questions

(defun ask-until-answered (yes no control arguments)
  "Asks the question that CONTROL and ARGUMENTS make until the answer is YES or NO."
  (format *query-io* "~&~:[~*~;~:*~? ~](~a or ~a) " control arguments yes no)
  (finish-output *query-io*)
  (let* ((line (string-trim '(#\Space #\Tab) (read-line *query-io*)))
         (answer (if (> (length yes) 1) line (subseq line 0 (min 1 (length line))))))
    (cond ((string-equal answer yes) t)
          ((string-equal answer no) nil)
          (t (unless (string= line "")
               (format *query-io* "~&Please type ~s for yes or ~s for no.~%" yes no))
             (ask-until-answered yes no control arguments)))))

(defun y-or-n-p (&optional control &rest arguments)
  "Asks the question that FORMAT makes of the arguments. True for y, false for n."
  (ask-until-answered "y" "n" control arguments))

(defun yes-or-no-p (&optional control &rest arguments)
  "Asks the question that FORMAT makes of the arguments. True for yes, false for no."
  (ask-until-answered "yes" "no" control arguments))
