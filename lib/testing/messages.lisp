;;;; Messages between processes: Lisp data as text.
;;;;
;;;; The printer and the reader take no part. So no setting of the sender's can change a message,
;;;; and no message can make the receiver run code. Each datum is a letter and then its parts:
;;;; (1 A) is Li2;i1;Ss1;AN, a list of two elements that ends in NIL. Symbols travel by name, and
;;;; arrive in the receiver's current package, unless they are keywords or in no package.

(defstruct (stand-in (:copier nil)
                     (:print-object (lambda (object out) (princ (stand-in-text object) out))))
  "What arrives in place of an object that cannot be rebuilt here. For a structure of a type that
only the sender has, PARTS is what STRUCTURE-PARTS returned there."
  text parts)

(defun structure-parts (structure)
  "Like STRUCTURE-CONTENTS, but STRUCTURE may be a stand-in."
  (if (stand-in-p structure) (stand-in-parts structure) (structure-contents structure)))

(defun hash-table-pairs (table)
  "Returns the entries of the hash TABLE, as an association list."
  (loop for key being the hash-keys of table using (hash-value value) collect (cons key value)))

(defun encode-datum (datum out)
  "Writes DATUM, which must not be circular, to the stream OUT."
  (flet ((emit (letter &rest parts)
           (write-char letter out)
           (dolist (part parts) (encode-datum part out))))
    (typecase datum
      (null (emit #\N))
      ((eql t) (emit #\T))
      (integer (format out "i~d;" datum))
      (string (format out "s~d;" (length datum)) (write-string datum out))
      (cons (emit #\L (loop for tail on datum count t))
            (loop while (consp datum) do (encode-datum (pop datum) out))
            (encode-datum datum out))
      (keyword (emit #\K (symbol-name datum)))
      (symbol (emit (if (symbol-package datum) #\S #\G) (symbol-name datum)))
      (character (emit #\C (char-code datum)))
      (ratio (emit #\/ (numerator datum) (denominator datum)))
      (single-float (emit #\F (round (float-sign datum)) (rational datum)))
      (double-float (emit #\D (round (float-sign datum)) (rational datum)))
      (complex (emit #\Z (realpart datum) (imagpart datum)))
      (array (emit #\A (if (vectorp datum) (list (length datum)) (array-dimensions datum))
                   (position (array-element-type datum) (element-types) :test #'equal)
                   (array-has-fill-pointer-p datum) (not (typep datum 'simple-array))
                   (array-elements datum)))
      (hash-table (emit #\H (symbol-name (hash-table-test datum)) (hash-table-pairs datum)))
      (function (emit #\' (datum-text datum)))
      (pathname (emit #\P (namestring datum)))
      (stand-in (emit #\? (stand-in-text datum)))
      (structure-object (emit #\R (structure-parts datum)))
      (t (emit #\? (datum-text datum))))))

(defun encoded-text (datum)
  "Returns the text that ENCODE-DATUM writes."
  (with-output-to-string (out) (encode-datum datum out)))

(defun rebuilt-array (dimensions type-index has-fill-pointer adjustable elements)
  "Returns an array of DIMENSIONS that holds ELEMENTS, row by row. TYPE-INDEX is the place of their
type among the ELEMENT-TYPES."
  (assert (= (reduce #'* dimensions) (length elements)))
  (let ((array (make-array dimensions :element-type (nth type-index (element-types))
                                      :fill-pointer has-fill-pointer :adjustable adjustable)))
    (loop for element in elements and index from 0
          do (setf (row-major-aref array index) element))
    array))

(defun rebuilt-table (test-name entries)
  "Returns a hash table with the test TEST-NAME that holds the association list ENTRIES."
  (let ((table (make-hash-table :test (find-symbol test-name "COMMON-LISP"))))
    (loop for (key . value) in entries do (setf (gethash key table) value))
    table))

(defvar *distant-functions* '() "A pair (text . function) for each function that has arrived.")

(defun distant-function (text)
  "Returns the function that stands for one which another process printed as TEXT."
  (flet ((from-another-process (&rest arguments)
           (declare (ignore arguments))
           (signal-error 'undefined-function "~a is in another process, and cannot be called here"
                         (list text) (list :name 'from-another-process))))
    (cdr (or (assoc text *distant-functions* :test #'string=)
             (first (push (cons text #'from-another-process) *distant-functions*))))))

(defun rebuilt-structure (name slots)
  "Returns a structure of the type NAME with SLOTS, pairs of name and value; or, unless there is
just such a type here, a stand-in."
  (let* ((class (find-class name nil))
         (layout (and (typep class 'structure-class) (class-layout class))))
    (if (and layout (equal (mapcar #'car slots)
                           (mapcar #'keyword-named (layout-slot-names layout))))
        (apply #'make-structure layout (mapcar #'cdr slots))
        (make-stand-in :parts (cons name slots)
                       :text (format nil "#S(~a~:{ ~s ~a~})" name
                                     (loop for (slot . value) in slots
                                           collect (list slot (datum-text value))))))))

(defun decode-datum (text)
  "Returns the datum that ENCODE-DATUM wrote as TEXT. Any other text is an error."
  (let ((place 0)
        (uninterned '()))
    (labels ((uninterned-symbol (name)
               (or (find name uninterned :test #'string=)
                   (first (push (make-symbol name) uninterned))))
             (take (end)
               (subseq text (shiftf place end) end))
             (take-integer ()
               (prog1 (parse-integer (take (position #\; text :start place))) (incf place)))
             (next ()
               (ecase (char text (shiftf place (1+ place)))
                 (#\N nil)
                 (#\T t)
                 (#\i (take-integer))
                 (#\s (let ((length (take-integer))) (take (+ place length))))
                 (#\L (nconc (loop repeat (next) collect (next)) (next)))
                 (#\K (intern (next) "KEYWORD"))
                 (#\S (intern (next)))
                 (#\G (uninterned-symbol (next)))
                 (#\C (code-char (next)))
                 (#\/ (/ (next) (next)))
                 (#\F (float-sign (float (next) 1f0) (float (next) 1f0)))
                 (#\D (float-sign (float (next) 1d0) (float (next) 1d0)))
                 (#\Z (complex (next) (next)))
                 (#\A (rebuilt-array (next) (next) (next) (next) (next)))
                 (#\H (rebuilt-table (next) (next)))
                 (#\' (distant-function (next)))
                 (#\P (pathname (next)))
                 (#\R (let ((parts (next))) (rebuilt-structure (car parts) (cdr parts))))
                 (#\? (make-stand-in :text (next))))))
      (values (next)))))

(defun send-datum (channel datum)
  "Sends DATUM over CHANNEL. Returns NIL if the other end is not listening."
  (send-text channel (encoded-text datum)))

(defun receive-text (channel &optional (await-piece #'receive-piece))
  "Returns the next text sent over CHANNEL, or NIL if the other end has gone. AWAIT-PIECE does what
RECEIVE-PIECE does."
  (with-output-to-string (out)
    (loop (multiple-value-bind (piece last) (funcall await-piece channel)
            (unless piece (return-from receive-text nil))
            (write-string piece out)
            (when last (return))))))

(defun receive-datum (channel)
  "Returns the next datum sent over CHANNEL, or NIL if the other end has gone."
  (let ((text (receive-text channel)))
    (and text (decode-datum text))))
