;;;; The macros that open and close streams, the parts of streams, and asking the user a question.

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
  (with-gensyms (text from stream)
    `(let* ((,text ,string) (,from ,start) (,stream (make-string-input-stream ,text ,from ,end)))
       (multiple-value-prog1 (let ((,variable ,stream)) ,@body)
         ,@(and index `((setf ,index (+ ,from (file-position ,stream)))))))))

(defun extend-string (string text)
  "Adds TEXT to the end of STRING, which must have a fill pointer."
  (dotimes (i (length text))
    (vector-push-extend (char text i) string)))

(defmacro with-output-to-string ((variable &optional string &key element-type) &body body)
  "Returns what BODY writes to the stream VARIABLE; or adds that to STRING, if given."
  (if string
      `(let ((,variable (make-filling-stream ,string))) ,@body)
      (with-gensyms (stream)
        `(let ((,stream (make-string-output-stream :element-type ,element-type)))
           (let ((,variable ,stream)) ,@body)
           (get-output-stream-string ,stream)))))

;;; Streams that are made of others

(defmacro define-stream-reader (name type part documentation)
  "Defines NAME to return what the function PART makes of the parts of a stream of TYPE."
  `(defun ,name (stream)
     ,documentation
     (unless (typep stream ',type)
       (wrong-type stream ',type ,(format nil "a stream of the type ~a" type)))
     (,part (stream-parts stream))))

(define-stream-reader broadcast-stream-streams broadcast-stream identity
  "Returns the streams to which the broadcast STREAM writes.")
(define-stream-reader concatenated-stream-streams concatenated-stream identity
  "Returns the streams that the concatenated STREAM has yet to read to their ends.")
(define-stream-reader two-way-stream-input-stream two-way-stream first
  "Returns the stream from which the two-way STREAM reads.")
(define-stream-reader two-way-stream-output-stream two-way-stream second
  "Returns the stream to which the two-way STREAM writes.")
(define-stream-reader echo-stream-input-stream echo-stream first
  "Returns the stream from which the echo STREAM reads.")
(define-stream-reader echo-stream-output-stream echo-stream second
  "Returns the stream to which the echo STREAM writes.")
(define-stream-reader synonym-stream-symbol synonym-stream identity
  "Returns the symbol for whose value the synonym STREAM stands.")

;;; Whole sequences

(defun sequence-end (sequence start end)
  "Returns END, or the length of SEQUENCE for NIL. It is an error if they are not its bounds."
  (let ((end (or end (length sequence))))
    (unless (and (integerp start) (integerp end) (<= 0 start end (length sequence)))
      (subseq sequence start end))      ; says what is wrong
    end))

(defun read-elements (reader sequence stream start end)
  "Fills SEQUENCE from START up to END by calling READER, READ-CHAR or READ-BYTE, on STREAM.
Returns the index of the first element that was not set."
  (do ((index start (1+ index))
       (tail (and (listp sequence) (nthcdr start sequence)) (rest tail)))
      ((= index end) end)
    (let ((element (or (funcall reader stream nil) (return index))))
      (if tail
          (setf (first tail) element)
          (setf (aref sequence index) element)))))

(defun write-elements (sequence stream start end)
  "Writes the characters or the bytes of SEQUENCE from START up to END. Returns SEQUENCE."
  (if (stringp sequence)
      (write-string sequence stream :start start :end end)
      (map nil (lambda (item)
                 (if (integerp item) (write-byte item stream) (write-char item stream)))
           (subseq sequence start end)))
  sequence)

(defun read-sequence (sequence stream &key (start 0) end)
  "Fills SEQUENCE from STREAM, and returns the index of the first element that was not set."
  (let ((end (sequence-end sequence start end)))
    (cond ((gray-stream-p stream) (pass-gray-sequence :read-sequence stream sequence start end))
          ((member (stream-element-type stream) '(character base-char t))
           (read-elements #'read-char sequence stream start end))
          (t (read-elements #'read-byte sequence stream start end)))))

(defun write-sequence (sequence stream &key (start 0) end)
  "Writes the characters or the bytes of SEQUENCE to STREAM."
  (let ((end (sequence-end sequence start end)))
    (if (gray-stream-p stream)
        (pass-gray-sequence :write-sequence stream sequence start end)
        (write-elements sequence stream start end))
    sequence))

;;; Questions

(defun ask-until-answered (yes no control arguments)
  "Asks the question that CONTROL and ARGUMENTS make until the answer is YES or NO."
  (fresh-line *query-io*)
  (when control
    (format *query-io* "~? " control arguments))
  (format *query-io* "(~a or ~a) " yes no)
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
