;;;; The functions of hash tables that need not be in C.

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
