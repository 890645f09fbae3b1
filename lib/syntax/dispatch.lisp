;;;; What the printer leaves to Lisp: by *PRINT-PPRINT-DISPATCH*, as code, or by a method.

(defstruct (dispatch-entry (:constructor make-dispatch-entry (type function priority))
                           (:copier nil) (:predicate nil))
  "FUNCTION prints the objects of TYPE, unless an entry of a higher PRIORITY applies too."
  type function priority)

(defstruct (dispatch-table (:conc-name table-) (:copier nil))
  "The user's ways of printing. The printer, in src/io/printer.c, looks at whether there are any."
  (entries '()))                        ; the highest priority first

(defvar *print-pprint-dispatch* (make-dispatch-table)
  "The table that says which function prints which type, under *PRINT-PRETTY*.")

(defun copy-pprint-dispatch (&optional (table *print-pprint-dispatch*))
  "Returns a copy of TABLE, or for NIL of the initial one."
  (make-dispatch-table :entries (and table (table-entries table))))

(defun set-pprint-dispatch (type function &optional (priority 0) (table *print-pprint-dispatch*))
  "Has FUNCTION, of a stream and an object, print the objects of TYPE. NIL takes that back."
  (check-type priority real)
  (let ((others (remove type (table-entries table) :key #'dispatch-entry-type :test #'equal)))
    (setf (table-entries table)
          (if function
              (stable-sort (cons (make-dispatch-entry type function priority) (copy-list others))
                           #'> :key #'dispatch-entry-priority)
              others))
    nil))

(defun users-printer (object table)
  "Returns the function that the user has put in TABLE for OBJECT, or NIL."
  (let ((entry (and (dispatch-table-p table)
                    (find object (table-entries table) :key #'dispatch-entry-type :test #'typep))))
    (and entry (dispatch-entry-function entry))))

(defun print-initially (stream object)
  "Prints OBJECT as the initial table has it printed."
  (let ((*print-pprint-dispatch* (make-dispatch-table)))
    (write object :stream stream)))

(defun pprint-dispatch (object &optional (table *print-pprint-dispatch*))
  "Returns the function that TABLE has for printing OBJECT, and whether it has an entry for it."
  (let ((function (users-printer object table)))
    (values (or function #'print-initially)
            (and (or function (consp object)) t))))

(defun print-array-readably (array stream)
  "Prints ARRAY as #A(dimensions type . contents) and returns true, if #( or #nA would lose a part."
  (when (and (not (stringp array)) (not (bit-vector-p array))
             (or (not (eq (array-element-type array) t))
                 (find-if #'plusp (member 0 (array-dimensions array)))))
    (labels ((contents (dimensions index)
               (if dimensions
                   (loop for offset below (first dimensions)
                         collect (contents (rest dimensions)
                                           (+ (* index (first dimensions)) offset)))
                   (row-major-aref array index))))
      (let ((dimensions (if (vectorp array) (list (length array)) (array-dimensions array))))
        (format stream "#A~w" (list* dimensions (array-element-type array) (contents dimensions 0)))
        t))))

(defun print-specially (object stream escape depth sharing)
  "Prints OBJECT and returns true, unless the printer's own way will do. Lines with no margin are
for data that is to stay on one, so there code gets no layout."
  (let* ((*print-escape* escape)
         (*print-readably* (and escape *print-readably*))
         (*print-depth* depth)
         (*print-sharing* sharing)
         (*print-labelled* object)
         (printer (and *print-pretty* (users-printer object *print-pprint-dispatch*))))
    (cond (printer (funcall printer stream object) t)
          ((consp object)
           (let ((layout (and (not (eql *print-right-margin* most-positive-fixnum))
                              (code-layout object))))
             (when layout (format stream layout object) t)))
          ((arrayp object) (and *print-readably* (print-array-readably object stream)))
          ((pathnamep object) (format stream (if escape "#P~s" "~a") (namestring object)) t)
          ((and *print-readably* (random-state-p object))
           (format stream "#.~s" `(new-random-state ,(structure-ref object 0)
                                                    ,(structure-ref object 1)))
           t)
          ((readtablep object) (print-unreadable-object (object stream :type t :identity t)) t)
          ((structure-layout object) (print-structure object stream)))))
