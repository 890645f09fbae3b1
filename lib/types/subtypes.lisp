;;;; SUBTYPEP. A is a subtype of B if no object is in A and outside B, so it searches for one.
;;;;
;;;; The search takes AND, OR and NOT apart, until it has a list of plain types that the object must
;;;; be IN and a list that it must be OUT of. Among numbers and characters it then tries samples.
;;;; Any other kind of object is so plentiful that only a single type of OUT can rule it out.
;;;; Each step answers T if there is such an object, NIL if not, and :MAYBE if SATISFIES decides.

(defun canonical-type (type)
  "Returns TYPE as a list with no abbreviation at its head, which is a symbol or a class."
  (let ((type (expand-type type)))
    (case type
      ((nil) '(or))
      ((t *) '(and))
      (null '(member nil))
      (boolean '(member nil t))
      (list '(or cons null))
      (sequence '(or list vector))
      (atom '(not cons))
      (number '(or real complex))
      (t (cond ((type-class type) (list (type-class type)))
               ((or (member (type-head type) '(and or not member eql satisfies))
                    (info (type-head type) :type-predicate))
                (as-list type))
               (t (unknown-type type)))))))

(defun type-argument (type index)
  "Returns the argument of the canonical TYPE at INDEX, from 1, or * if it is left out."
  (if (nthcdr index type) (nth index type) '*))

(defun lineage (type)
  "Returns the head of the canonical TYPE, and the names or classes of all the types above it."
  (let ((head (first type)))
    (if (symbolp head)
        (cons head (mapcan (lambda (above) (lineage (list above))) (info head :supertypes)))
        (mapcar (lambda (class) (if (built-in-class-p class) (class-label class) class))
                (class-precedence head)))))

(defun best-answer (function choices)
  "Returns the most hopeful answer that FUNCTION gives for any of CHOICES."
  (let ((best nil))
    (dolist (choice choices best)
      (let ((answer (funcall function choice)))
        (when (eq answer t) (return t))
        (setq best (or best answer))))))

;;; Numbers and characters

(defun mentioned-numbers (types)
  "Returns as rationals, in order, the numbers at which TYPES and the named types begin or end."
  (let ((numbers (list 0 most-negative-fixnum most-positive-fixnum)))
    (dolist (type types (sort (remove-duplicates numbers) #'<))
      (dolist (argument (rest type))
        (let ((bound (if (consp argument) (first argument) argument)))
          (when (realp bound)
            (push (rational bound) numbers)))))))

(defun number-samples (types)
  "Returns real numbers of each kind at, between and beyond all the bounds that TYPES mention."
  (let* ((bounds (mentioned-numbers types))
         (ends (append (list (* 2 (first bounds))) bounds (list (* 2 (first (last bounds))))))
         (samples (list -0.0 -0d0)))
    (flet ((add (number)
             (push number samples)
             (when (<= (abs number) most-positive-single-float) (push (float number 1.0) samples))
             (when (<= (abs number) most-positive-double-float) (push (float number 1d0) samples))))
      (mapc (lambda (low high)
              (let ((middle (/ (+ low high) 2)))
                (mapc #'add (list low middle (if (integerp middle) (+ middle 1/3) middle)
                                  (1+ (floor low))))))
            ends (rest ends)))
    samples))

(defun character-samples (types)
  "Returns the base characters, and more of the others than TYPES list."
  (let ((samples '()))
    (dotimes (code (+ 129 (reduce #'+ types :key #'length)) samples)
      (push (code-char code) samples))))

(defun sample-fits-p (object in out)
  "True if OBJECT is of all the canonical types IN, and of none of OUT."
  (flet ((of-type-p (type) (typep object (if (symbolp (first type)) type (first type)))))
    (and (every #'of-type-p in) (notany #'of-type-p out))))

;;; The other kinds

(defun type-parts (types index)
  "Returns the argument at INDEX of each of TYPES."
  (mapcar (lambda (type) (type-argument type index)) types))

(defun find-cons (heads tails out)
  "Is there a cons with its car in all HEADS and its cdr in all TAILS, and in no cons type of OUT?"
  (let* ((head (find-object heads '() '()))
         (tail (and head (find-object tails '() '()))))
    (cond ((null tail) nil)
          ((null out) (if (eq head t) tail head))
          (t (best-answer (lambda (parts) (find-cons (first parts) (second parts) (rest out)))
                          `((((not ,(type-argument (first out) 1)) ,@heads) ,tails)
                            (,heads ((not ,(type-argument (first out) 2)) ,@tails))))))))

(defun find-complex (parts out)
  "Is there a complex number with its parts in all of PARTS, and in no complex type of OUT?"
  (best-answer (lambda (kind)
                 (let ((part `(and ,kind ,@parts)))
                   (and (notany (lambda (other) (subtypep part other)) (type-parts out 1))
                        (find-object (list part) '() '()))))
               '(rational single-float double-float)))

(defun array-traits (type)
  "Returns what the array TYPE says of an array, as a list of (trait . value)."
  (let ((element (type-argument type 1))
        (dimensions (type-argument type 2))
        (axis -1))
    (append (and (eq (first type) 'simple-array) '((:simple . t)))
            (and (not (eq element '*)) `((:element . ,(upgraded-array-element-type element))))
            (and (integerp dimensions) `((:rank . ,dimensions)))
            (and (listp dimensions)
                 (acons :rank (length dimensions)
                        (remove '* (mapcar (lambda (size) (cons (incf axis) size)) dimensions)
                                :key #'cdr))))))

(defun find-array (in out)
  "Is there an array of all the array types IN, and of none of OUT?"
  (let ((traits (apply #'append (mapcar #'array-traits in))))
    (flet ((holds-p (trait) (equal trait (assoc (car trait) traits))))
      (and (every #'holds-p traits)
           (notany (lambda (type) (every #'holds-p (array-traits type))) out)))))

(defun mixable-p (types)
  "True if a program could define a class that inherits from all of TYPES."
  (let ((classes (mapcar #'first types)))
    (and (every #'classp classes)
         (every (lambda (class) (eq (class-of class) (class-of (first classes)))) classes)
         (not (eq (class-of (first classes)) (library-class structure-class))))))

(defun find-named (in out)
  "Is there an object of all the named types and classes IN, and of none of OUT?"
  (let ((lineages (mapcar #'lineage in)))
    (and (or (some (lambda (lineage) (subsetp (mapcar #'first in) lineage)) lineages)
             (mixable-p in))
         (not (intersection (mapcar #'first out) (apply #'append lineages))))))

;;; The search

(defun type-kind (type)
  "Returns the kind of the objects of the plain TYPE: REAL, CHARACTER, CONS, COMPLEX, ARRAY or NIL."
  (first (intersection (lineage type) '(real character cons complex array))))

(defun find-in-plain-types (in out)
  "Is there an object of all the types IN and of none of OUT? None of them is a SATISFIES."
  (let ((kind (and in (type-kind (first in)))))
    (flet ((of-kind-p (type) (eq (type-kind type) kind))
           (any-fits-p (samples) (some (lambda (object) (sample-fits-p object in out)) samples)))
      (let ((rivals (remove-if-not #'of-kind-p out)))
        (cond ((null in) t)
              ((notevery #'of-kind-p in) nil)
              (t (ecase kind
                   (real (any-fits-p (number-samples (append in out))))
                   (character (any-fits-p (character-samples out)))
                   (cons (find-cons (type-parts in 1) (type-parts in 2) rivals))
                   (complex (find-complex (type-parts in 1) rivals))
                   (array (find-array in rivals))
                   ((nil) (find-named in rivals)))))))))

(defun find-in-types (in out)
  "Is there an object of all the canonical types IN and of none of OUT? None is AND, OR or NOT."
  (let ((listed (or (assoc 'member in) (assoc 'eql in))))
    (cond (listed (some (lambda (object) (sample-fits-p object in out)) (rest listed)))
          ((intersection in out :test #'tree-equal) nil)
          ((or (assoc 'satisfies in) (assoc 'satisfies out))
           (and (find-in-plain-types (remove 'satisfies in :key #'first)
                                     (remove 'satisfies out :key #'first))
                :maybe))
          (t (find-in-plain-types in out)))))

(defun find-object (types in out)
  "Is there an object of all of TYPES, and of all the canonical types IN, and of none of OUT?"
  (if (null types)
      (find-in-types in out)
      (let* ((whole (canonical-type (first types)))
             (negated (eq (first whole) 'not))
             (type (if negated (canonical-type (second whole)) whole))
             (parts (if negated (mapcar (lambda (part) `(not ,part)) (rest type)) (rest type))))
        (cond ((eq (first type) 'not) (find-object (cons (second type) (rest types)) in out))
              ((eq (first type) (if negated 'or 'and))
               (find-object (append parts (rest types)) in out))
              ((member (first type) '(and or))
               (best-answer (lambda (part) (find-object (cons part (rest types)) in out)) parts))
              (negated (find-object (rest types) in (cons type out)))
              (t (find-object (rest types) (cons type in) out))))))

(defun subtypep (subtype supertype &optional environment)
  "Returns whether every object of SUBTYPE is of SUPERTYPE, and whether that answer is certain."
  (declare (ignore environment))
  (let ((answer (find-object `(,subtype (not ,supertype)) '() '())))
    (values (not answer) (not (eq answer :maybe)))))
