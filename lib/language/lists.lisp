;;;; The list, sequence and hash table functions that need not be in C.

(defvar *clisp* nil
  "True under --clisp: roots are exact if they can be, sets keep their order, new arrays hold NIL.")

;;; Lists

(defun copy-alist (alist)
  "Returns a copy of the association list ALIST and of each of its entries."
  (mapcar (lambda (entry) (if (consp entry) (cons (car entry) (cdr entry)) entry))
          (copy-list alist)))

(defun pairlis (keys values &optional alist)
  "Returns ALIST with an entry added for each of KEYS and the matching one of VALUES."
  (unless (eql (list-length keys) (list-length values))
    (error "there are ~d key~:p but ~d value~:p" (length keys) (length values)))
  (nreconc (mapcar #'cons keys values) alist))

(defun tailp (object list)
  "Returns true if OBJECT is LIST itself or one of its cdrs."
  (let ((end (last list 0)))
    (do ((tail list (cdr tail)))
        ((or (eql tail object) (eq tail end)) (eql tail object)))))

(defun ldiff (list tail)
  "Returns a copy of the part of LIST that comes before its TAIL."
  (let ((end (last list 0)))
    (do ((rest list (cdr rest))
         (reversed '() (cons (car rest) reversed)))
        ((or (eql rest tail) (eq rest end))
         (nreconc reversed (if (eql rest tail) '() rest))))))

(defun get-properties (plist keys)
  "Finds the first key in PLIST that is one of KEYS. Returns it, its value and that tail of PLIST."
  (when (oddp (length plist))
    (wrong-type plist nil "a property list, with a value after each key"))
  (do ((tail plist (cddr tail)))
      ((or (null tail) (member (first tail) keys :test #'eq))
       (values (first tail) (second tail) tail))))

;;; Sequences

(defun (setf subseq) (new sequence start &optional end)
  "Copies the elements of NEW over those of SEQUENCE from START to END."
  (replace sequence new :start1 start :end1 end)
  new)

(defun sequence-element-type (type)
  "Returns the element type of the vectors of TYPE, or NIL if it is a type of lists."
  (let ((expanded (expand-type type)))
    (case (type-head expanded)
      ((list cons null) nil)
      ((array simple-array)
       (let ((element (type-argument (if (consp expanded) expanded (list expanded)) 1)))
         (if (eq element '*) t (or element t))))
      (t (cond ((subtypep type 'list) nil)
               ((subtypep type 'string) 'character)
               ((subtypep type 'bit-vector) 'bit)
               ((subtypep type '(vector t)) t)
               (t (wrong-type type nil "a type of sequence, such as list, vector or string")))))))

(defun make-sequence (type size &key (initial-element nil initial-element-p))
  "Returns a new sequence of TYPE, such as 'list or 'vector, with SIZE elements."
  (let* ((element (sequence-element-type type))
         (sequence (if element (make-array (list size) :element-type element) (make-list size))))
    (unless (typep sequence type)
      (signal-error 'type-error "a sequence of type ~s cannot have ~d element~:p" (list type size)
                    (list :datum sequence :expected-type type)))
    (if initial-element-p (fill sequence initial-element) sequence)))

;;; Hash tables

(defun hash-table-rehash-size (table)
  "Returns the factor by which TABLE grows when it is full."
  (hash-table-size table)               ; refuses what is no table
  2.0)

(defun hash-table-rehash-threshold (table)
  "Returns the part of its size that TABLE fills before it grows."
  (hash-table-size table)
  1.0)

(defun hash-table-iterator (table)
  "Returns a function that gives T, a key and its value for each entry of TABLE, and then NIL."
  (let ((cursor 0))
    (lambda ()
      (multiple-value-bind (next key value) (hash-table-next table cursor)
        (when next
          (setq cursor next)
          (values t key value))))))

(defmacro with-hash-table-iterator ((name table) &body body)
  "Evaluates BODY, in which each (NAME) returns T, a key and a value of TABLE, and at last NIL."
  (with-gensyms (iterator)
    `(let ((,iterator (hash-table-iterator ,table)))
       (macrolet ((,name () '(funcall ,iterator)))
         ,@body))))
