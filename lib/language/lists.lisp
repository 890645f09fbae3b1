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

;;; Mapping in line, which saves a closure and, for each element, a call from C.

(defun plain-lambda (form)
  "Returns the lambda expression in FORM, with or without #', if its parameters are all required."
  (let ((expression (if (and (consp form) (eq (first form) 'function)) (second form) form)))
    (and (consp expression)
         (eq (first expression) 'lambda)
         (consp (rest expression))
         (listp (second expression))
         (every #'symbolp (second expression))
         (not (intersection (second expression) lambda-list-keywords))
         expression)))

(defun mapping-loop (function lists collects)
  "Returns a loop that calls the form FUNCTION on the elements of the forms LISTS. It returns a list
of the results if COLLECTS, and otherwise the first list."
  (with-gensyms (callee first last next)
    (let* ((tails (mapcar (lambda (list) (declare (ignore list)) (gensym)) lists))
           (elements (mapcar (lambda (tail) `(car ,tail)) tails))
           (lambda (plain-lambda function))
           (inline (and lambda (= (length (second lambda)) (length lists))))
           (call (if inline `(,lambda ,@elements) `(funcall ,callee ,@elements)))
           (more `(not (or ,@(mapcar (lambda (tail) `(endp ,tail)) tails)))))
      `(let* ((,callee ,(if inline nil function))
              ,@(mapcar #'list tails lists)
              (,first ,(if collects '(cons nil nil) (first tails)))
              (,last ,first))
         (when ,more
           (tagbody
              ,next
              ,(if collects `(setq ,last (funcall #'(setf cdr) (cons ,call nil) ,last)) call)
              (setq ,@(mapcan (lambda (tail) (list tail `(cdr ,tail))) tails))
              (if ,more (go ,next))))
         ,(if collects `(cdr ,first) first)))))

(defun function-form-p (form)
  "True if FORM is a LAMBDA or a FUNCTION form, and so sure to give a function."
  (and (consp form) (member (first form) '(function lambda))))

(define-compiler-macro mapcar (&whole call &optional function &rest lists)
  (if (and lists (function-form-p function)) (mapping-loop function lists t) call))

(define-compiler-macro mapc (&whole call &optional function &rest lists)
  (if (and lists (function-form-p function)) (mapping-loop function lists nil) call))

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
