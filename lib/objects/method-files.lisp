;;;; Where a generic function keeps its methods, so that thousands of them slow neither loading
;;;; nor calling.
;;;;
;;;; A file is a list (key method...), for one specializer of one required argument. A method goes
;;;; into the shortest file that it fits, and only the files that fit a call's arguments are
;;;; searched. The first few methods without an EQL specializer need no file, and stay loose.
;;;;
;;;; The tables of the EQL specializers' files are also the columns of the cache.

(defconstant +most-loose-methods+ 8)

(defun eql-tables (generic)
  "Returns, for each required argument of GENERIC, its table of files by object if it has one."
  (car (generic-cache generic)))

(defun filed-methods (key table)
  "Returns the methods in the file for KEY. TABLE is a hash table, or else has no files."
  (and (hash-table-p table) (rest (gethash key table))))

(defun specializer-files (generic specializers)
  "Returns the files that GENERIC has for SPECIALIZERS."
  (loop for specializer in specializers
        for by-object in (eql-tables generic)
        for by-class in (generic-class-files generic)
        for table = (if (consp specializer) by-object by-class)
        when (and (hash-table-p table) (gethash (file-key specializer) table))
          collect it))

(defun file-key (specializer)
  "Returns the key of the file for SPECIALIZER."
  (if (consp specializer) (second specializer) (class-number specializer)))

(defun candidate-methods (generic arguments)
  "Returns methods of GENERIC, among which are all that apply to the required ARGUMENTS."
  (append (loop for argument in arguments
                for by-object in (eql-tables generic)
                for by-class in (generic-class-files generic)
                append (filed-methods argument by-object)
                when by-class
                  append (loop for class in (class-precedence (class-of argument))
                               append (filed-methods (class-number class) by-class)))
          (generic-loose-methods generic)))

(defun generic-methods (generic)
  "Returns all the methods of GENERIC, with the earliest ones last."
  (append (loop for table in (append (eql-tables generic) (generic-class-files generic))
                when (hash-table-p table)
                  append (loop for file being the hash-values of table append (rest file)))
          (generic-loose-methods generic)))

(defun same-specializer-p (one other)
  "True if ONE and OTHER are the same class, or EQL specializers of the same object."
  (if (and (consp one) (consp other)) (eql (second one) (second other)) (eq one other)))

(defun matching-method (generic qualifiers specializers)
  "Returns the method of GENERIC that has QUALIFIERS and SPECIALIZERS, or NIL."
  (flet ((search-in (methods)
           (dolist (method methods)
             (when (and (every #'same-specializer-p specializers (method-specializers method))
                        (equal qualifiers (method-roles method)))
               (return method)))))
    (or (search-in (generic-loose-methods generic))
        (some (lambda (file) (search-in (rest file))) (specializer-files generic specializers)))))

(defun open-file-for (specializer tables)
  "Returns the file for SPECIALIZER in the first of the list TABLES, having made what was missing."
  (unless (hash-table-p (first tables))
    (setf (first tables) (make-hash-table)))
  (let ((key (file-key specializer)))
    (or (gethash key (first tables))
        (setf (gethash key (first tables)) (list key)))))

(defun open-files (generic specializers)
  "Returns the files that a new method with SPECIALIZERS may go into. Makes the columns of the cache
tell apart the arguments that SPECIALIZERS do."
  (loop with crowded = (nthcdr (1- +most-loose-methods+) (generic-loose-methods generic))
        for specializer in specializers
        for by-object on (eql-tables generic)
        for by-class on (generic-class-files generic)
        if (consp specializer)
          collect (open-file-for specializer by-object)
        else unless (eq specializer (library-class t))
               do (setf (first by-object) (or (first by-object) t))
               and when crowded
                     collect (open-file-for specializer by-class)))

(defun shortest-file (files)
  "Returns the one of FILES with the fewest methods, in no more time than that one takes to read."
  (do ((tails files (mapcar #'rest tails)))
      ((member nil tails) (nth (position nil tails) files))))

(defun forget-effective-methods (generic)
  "Empties the cache of GENERIC."
  (incf *definitions*)
  (setf (cdr (generic-cache generic)) nil))

(defun detach-method (generic method)
  "Takes METHOD out of GENERIC, if it is there."
  (when (eq (method-generic method) generic)
    (dolist (file (specializer-files generic (method-specializers method)))
      (setf (rest file) (remove method (rest file))))
    (setf (generic-loose-methods generic) (remove method (generic-loose-methods generic))
          (method-generic method) nil)
    (forget-effective-methods generic)))

(defun attach-method (generic method)
  "Adds METHOD to GENERIC, in place of any with the same qualifiers and specializers."
  (check-congruence (generic-name generic) (generic-lambda-list generic)
                    (method-lambda-list method))
  (let* ((specializers (method-specializers method))
         (old (matching-method generic (method-roles method) specializers)))
    (when old
      (detach-method generic old))
    (let ((files (open-files generic specializers)))
      (if files
          (push method (rest (shortest-file files)))
          (push method (generic-loose-methods generic)))))
  (setf (method-generic method) generic)
  (advertise-keys generic (method-lambda-list method))
  (forget-effective-methods generic)
  method)

(defun advertise-keys (generic method-list)
  "Adds the keywords of METHOD-LIST to the lambda list that HELP and the warnings see for GENERIC."
  (let ((dispatcher (generic-dispatcher generic)))
    (unless (generic-fixed-p generic)
      (set-function-lambda-list dispatcher
                                (with-keys-of method-list (function-lambda-list dispatcher))))))
