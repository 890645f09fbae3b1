;;;; SUBTYPEP. It decides the named types, numeric ranges, arrays, conses and MEMBER types, and
;;;; the plainer uses of AND, OR and NOT. Of the rest it says that it cannot tell.

(defun canonical-type (type)
  "Returns TYPE as a list with no abbreviation at its head. A union of named types becomes an OR."
  (let ((type (expand-type type)))
    (case type
      ((nil) '(or))
      (null '(member nil))
      (boolean '(member nil t))
      (list '(or cons null))
      (sequence '(or list vector))
      (atom '(not cons))
      (fixnum `(integer ,most-negative-fixnum ,most-positive-fixnum))
      (bignum `(or (integer * (,most-negative-fixnum)) (integer (,most-positive-fixnum) *)))
      (t (cond ((consp type) type)
               ((or (info type :type-predicate) (layout-type-p type)) (list type))
               (t (unknown-type type)))))))

(defun type-argument (type index)
  "Returns the argument of the canonical TYPE at INDEX, from 1, or * if it is left out."
  (if (nthcdr index type) (nth index type) '*))

(defun type-bound (type index)
  "Returns the lower (INDEX 1) or upper (2) bound of TYPE; for integers, an inclusive one."
  (let ((bound (type-argument type index)))
    (if (and (eq (first type) 'integer) (consp bound))
        (+ (first bound) (if (= index 1) 1 -1))
        bound)))

(defun bound-within-p (inner outer beyond)
  "True if the bound INNER admits nothing that OUTER does not. BEYOND is < for lower bounds."
  (flet ((limit (bound) (if (consp bound) (first bound) bound)))
    (cond ((eq outer '*) t)
          ((eq inner '*) nil)
          ((= (limit inner) (limit outer)) (or (consp inner) (atom outer)))
          (t (funcall beyond (limit outer) (limit inner))))))

(defun array-subtype-p (sub super)
  "True if the element type and dimensions of the array type SUB fit those of SUPER."
  (let ((element (type-argument sub 1))
        (dimensions (type-argument sub 2)))
    (and (or (eq (type-argument super 1) '*)
             (and (not (eq element '*))
                  (equal (upgraded-array-element-type element)
                         (upgraded-array-element-type (second super)))))
         (if (eq dimensions '*)
             (eq (type-argument super 2) '*)
             (dimensions-match-p (if (integerp dimensions)
                                     (make-list dimensions :initial-element '*)
                                     dimensions)
                                 (type-argument super 2))))))

(defun simple-subtype-p (sub super)
  "True if SUB is a subtype of SUPER, where neither is built from other types by AND or the like."
  (flet ((part (type index) (if (eq (type-argument type index) '*) t (nth index type))))
    (and (member (first super) (type-ancestors (first sub)))
         (case (and (rest super) (first super))
           ((integer rational real float single-float double-float)
            (and (bound-within-p (type-bound sub 1) (type-bound super 1) #'<)
                 (bound-within-p (type-bound sub 2) (type-bound super 2) #'>)))
           ((array simple-array) (array-subtype-p sub super))
           (complex (subtypep (if (eq (part sub 1) t) 'real (second sub)) (part super 1)))
           (cons (and (subtypep (part sub 1) (part super 1))
                      (subtypep (part sub 2) (part super 2))))
           (t t))
         t)))

(defun simple-type-p (type)
  "True if the canonical TYPE is not built from other types, objects or a predicate."
  (not (member (first type) '(and or not member eql satisfies))))

(defun limited-type-p (type)
  "True if TYPE is made of named types and single objects. Two such never cover everything."
  (let ((type (canonical-type type)))
    (case (first type)
      ((t and not satisfies) nil)
      (or (every #'limited-type-p (rest type)))
      (otherwise t))))

(defun disjoint-types-p (one other)
  "True if the canonical types ONE and OTHER are known to have no object in common."
  (and (simple-type-p one)
       (simple-type-p other)
       (not (member (first one) (type-ancestors (first other))))
       (not (member (first other) (type-ancestors (first one))))
       (not (and (subtypep one 'condition) (subtypep other 'condition)))))

(defun subtype-of-all (pairs)
  "Returns SUBTYPEP's two values for the claim that in each of PAIRS the car is under the cdr."
  (let ((certain t))
    (dolist (pair pairs (values certain certain))
      (multiple-value-bind (yes sure) (subtypep (car pair) (cdr pair))
        (cond (yes)
              (sure (return (values nil t)))
              (t (setq certain nil)))))))

(defun subtypep (subtype supertype &optional environment)
  "Returns whether every object of SUBTYPE is of SUPERTYPE, and whether that answer is certain."
  (declare (ignore environment))
  (let* ((sub (canonical-type subtype))
         (super (canonical-type supertype))
         (parts (rest sub))
         (choices (rest super)))
    (cond ((or (equal sub super) (equal super '(t))) (values t t))
          ((member (first sub) '(member eql))
           (values (every (lambda (object) (typep object supertype)) parts) t))
          ((eq (first sub) 'or) (subtype-of-all (mapcar (lambda (part) (cons part super)) parts)))
          ((eq (first super) 'and)
           (subtype-of-all (mapcar (lambda (choice) (cons sub choice)) choices)))
          ((and (eq (first sub) 'and) (some (lambda (part) (subtypep part super)) parts))
           (values t t))
          ((and (eq (first sub) 'not) (limited-type-p (first parts)) (limited-type-p super))
           (values nil t))
          ((eq (first super) 'or) (subtype-of-union sub choices))
          ((eq (first super) 'not) (subtype-of-complement sub (canonical-type (first choices))))
          ((not (simple-type-p sub)) (values nil nil))
          ((simple-type-p super) (values (simple-subtype-p sub super) t))
          (t (values nil (leaves-a-gap-p sub super))))))

(defun excludes-all-p (sub super &optional but-a-few)
  "True if SUPER is known to have no object of the simple type SUB or, with BUT-A-FEW, only some
that it lists."
  (case (first super)
    ((member eql) (or but-a-few (notany (lambda (object) (typep object sub)) (rest super))))
    (or (every (lambda (choice) (excludes-all-p sub (canonical-type choice) but-a-few))
               (rest super)))
    (t (disjoint-types-p sub super))))

(defun leaves-a-gap-p (sub super)
  "True if some object of the simple type SUB is known to be outside SUPER."
  (excludes-all-p sub super (not (intersection (type-ancestors (first sub)) '(real character)))))

(defun subtype-of-union (sub choices)
  "Returns SUBTYPEP's two values for SUB and the union of the types CHOICES."
  (if (some (lambda (choice) (subtypep sub choice)) choices)
      (values t t)
      (values nil (and (simple-type-p sub) (leaves-a-gap-p sub `(or ,@choices))))))

(defun subtype-of-complement (sub excluded)
  "Returns SUBTYPEP's two values for SUB and (NOT EXCLUDED)."
  (cond ((eq (first sub) 'not) (subtypep excluded (second sub)))
        ((not (simple-type-p sub)) (values nil nil))
        ((excludes-all-p sub excluded) (values t t))
        (t (values nil (or (subtypep sub excluded) (values (subtypep excluded sub)))))))
