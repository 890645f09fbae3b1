;;;; Records, for the parts of the library that are loaded before DEFSTRUCT can be defined.
;;;;
;;;; (define-record point x y) gives (MAKE-POINT x y) and the settable accessors POINT-X and
;;;; POINT-Y. A record is a plain vector, so nothing checks its type.

(defun record-accessors (name fields index)
  "Returns the definitions that read and set FIELDS of a record NAME, the first being at INDEX."
  (when fields
    (let ((accessor (intern (concatenate 'string (string name) "-" (string (car fields))))))
      `((defun ,accessor (record) (svref record ,index))
        (defun (setf ,accessor) (value record) (funcall #'(setf svref) value record ,index))
        ,@(record-accessors name (cdr fields) (+ index 1))))))

(define-flat-macro define-record (name &rest fields)
  "Defines the record NAME. Its constructor takes FIELDS in their order."
  `(progn (defun ,(intern (concatenate 'string "MAKE-" (string name))) ,fields (vector ,@fields))
          ,@(record-accessors name fields 0)))
