;;;; Compiler macros that reduce calls to those which have instructions (src/compiler/primitives.c).

(defmacro define-synonyms (&body rows)
  "For each row (name (parameter...) form), rewrites calls of NAME as FORM, which must use each
parameter once and in order."
  `(progn ,@(mapcar (lambda (row)
                      (destructuring-bind (name parameters form) row
                        `(define-compiler-macro ,name (&whole call &rest arguments)
                           (if (= (length arguments) ,(length parameters))
                               (fill-in ',form (mapcar #'cons ',parameters arguments))
                               call))))
                    rows)))

(defun fill-in (form replacements)
  "Returns a copy of FORM with the symbols that the alist REPLACEMENTS has replaced."
  (cond ((consp form) (cons (fill-in (car form) replacements) (fill-in (cdr form) replacements)))
        ((assoc form replacements) (cdr (assoc form replacements)))
        (t form)))

(define-synonyms
  (first (x) (car x))
  (second (x) (cadr x))
  (third (x) (cadr (cdr x)))
  (fourth (x) (cadr (cdr (cdr x))))
  (fifth (x) (cadr (cdddr x)))
  (acons (key value list) (cons (cons key value) list))
  (rest (x) (cdr x))
  (caar (x) (car (car x)))
  (cdar (x) (cdr (car x)))
  (cddr (x) (cdr (cdr x)))
  (cadar (x) (cadr (car x)))
  (caadr (x) (car (cadr x)))
  (cdadr (x) (cdr (cadr x)))
  (caddr (x) (cadr (cdr x)))
  (cdddr (x) (cdr (cddr x)))
  (cadddr (x) (cadr (cddr x)))
  (1+ (x) (+ x 1))
  (1- (x) (- x 1))
  (zerop (x) (= x 0))
  (plusp (x) (> x 0))
  (minusp (x) (< x 0)))

(defun nest-leftwards (operator arguments)
  "Returns calls of OPERATOR with two arguments each: (+ a b c) as (+ (+ a b) c)."
  (if (cdr arguments)
      (nest-leftwards operator (cons (list operator (car arguments) (cadr arguments))
                                     (cddr arguments)))
      (car arguments)))

(defun all-comparisons (tests)
  "Like AND for the forms TESTS. After one has failed the rest still run, to refuse what they must."
  (if (cdr tests)
      `(if ,(car tests) ,(all-comparisons (cdr tests)) (progn ,@(cdr tests) nil))
      (car tests)))

(defun chain-comparisons (operator arguments)
  "Returns a form that compares each of ARGUMENTS with the next, as (< a b c) does."
  (let ((variables (mapcar (lambda (argument) (declare (ignore argument)) (gensym)) arguments)))
    `(let ,(mapcar #'list variables arguments)
       ,(all-comparisons (mapcar (lambda (a b) (list operator a b)) variables (cdr variables))))))

(defmacro define-reductions (function &rest operators)
  "Has FUNCTION rewrite each call of OPERATORS that has from three to eight arguments."
  `(progn ,@(mapcar (lambda (operator)
                      `(define-compiler-macro ,operator (&whole call &rest arguments)
                         (if (and (cddr arguments) (null (nthcdr 8 arguments)))
                             (,function ',operator arguments)
                             call)))
                    operators)))

(define-reductions nest-leftwards + - * / min max logand logior logxor)
(define-reductions chain-comparisons = < > <= >= char= char< char> char<= char>=)

(defun nest-conses (forms)
  "Returns calls of CONS that do what (LIST* . FORMS) does."
  (if (cdr forms) `(cons ,(car forms) ,(nest-conses (cdr forms))) (car forms)))

(define-compiler-macro list (&whole call &rest forms)
  (if (nthcdr 8 forms) call (nest-conses (append forms '(nil)))))

(define-compiler-macro list* (&whole call &rest forms)
  (if (or (null (cdr forms)) (nthcdr 8 forms)) call (nest-conses forms)))

(defun real-call (name arguments)
  "Returns a call of NAME that its compiler macro is not shown."
  `(locally (declare (notinline ,name)) (,name ,@arguments)))

(define-compiler-macro coerce (&whole call &optional object type &rest others)
  (let ((one (cdr (assoc type '(('single-float . 1f0) ('double-float . 1d0)) :test #'equal)))
        (value (gensym)))
    (if (and one (null others))
        `(let ((,value ,object))
           (if (realp ,value) (float ,value ,one) ,(real-call 'coerce (list value type))))
        call)))
