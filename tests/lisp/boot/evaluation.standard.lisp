;;;; Variables, closures, lambda lists, exits and multiple values: what the compiler must get right.

;;; Arguments are evaluated from left to right, even if a later one assigns an earlier one's variable
(let ((x 1)) (+ x (progn (setq x 10) x))) ;=> 11
(let ((x 1)) (list x (setq x 2) x)) ;=> (1 2 2)
(let ((x 1)) (let ((y x)) (setq x 2) (list x y))) ;=> (2 1)
(let ((x 1)) (setq x (or nil (+ x 1) x))) ;=> 2
(let ((x 5) (y nil)) (setq x (or y x))) ;=> 5
(let ((x 1) (y 2)) (psetq x y y x) (list x y)) ;=> (2 1)
(let ((x 1)) (let ((x 2) (y x)) (list x y))) ;=> (2 1)
(let ((x 1)) (let* ((x 2) (y x)) (list x y))) ;=> (2 2)
(let ((x 3)) (< 1 x (setq x 4) 5)) ;=> T

;;; Closures
(defun make-counter (start) (list (lambda () (incf start)) (lambda () start)))
(let ((counter (make-counter 5)))
  (funcall (first counter))
  (funcall (first counter))
  (funcall (second counter))) ;=> 7
(mapcar #'funcall (let (all) (dolist (x '(1 2 3) all) (push (lambda () x) all)))) ;=> (3 2 1)
(funcall (funcall (funcall (lambda (a) (lambda (b) (lambda (c) (list a b c)))) 1) 2) 3) ;=> (1 2 3)
(labels ((even (n) (if (zerop n) t (odd (1- n))))
         (odd (n) (if (zerop n) nil (even (1- n)))))
  (list (even 10) (odd 10))) ;=> (T NIL)
(flet ((f (x) (+ x 1))) (flet ((f (x) (f (* x 2)))) (f 5))) ;=> 11
(flet (((setf head) (new list) (setf (car list) new)))
  (let ((list (list 1 2))) (setf (head list) 9) list)) ;=> (9 2)

;;; Special variables
(defvar *depth* 0)
(defun depth () *depth*)
(let ((*depth* 1) (outer (depth))) (list outer (depth))) ;=> (0 1)
(let* ((*depth* 1) (inner (depth))) inner) ;=> 1
(defun deeper (*depth*) (depth))
(list (deeper 7) (depth)) ;=> (7 0)
(list (block out (let ((*depth* 2)) (return-from out (depth)))) (depth)) ;=> (2 0)
(list (catch 'out (let ((*depth* 3)) (throw 'out (depth)))) (depth)) ;=> (3 0)
(progn (tagbody (let ((*depth* 4)) (go end)) end) (depth)) ;=> 0
(let ((x 1)) (declare (special x)) (let ((x 2)) (locally (declare (special x)) x))) ;=> 1
(progv '(*depth* fresh) '(8) (list (depth) (boundp 'fresh))) ;=> (8 NIL)

;;; Lambda lists
(defun full (a &optional (b (* a 2) b-p) &rest r &key (c (+ a b) c-p) ((:other d) 0) &aux (e (list c d)))
  (list a b b-p r c-p e))
(full 1) ;=> (1 2 NIL NIL NIL (3 0))
(full 1 5 :other 6 :c nil) ;=> (1 5 T (:OTHER 6 :C NIL) T (NIL 6))
(full 1 5 :c 1 :c 2) ;=> (1 5 T (:C 1 :C 2) T (1 0))
(full 1 5 :z 1 :allow-other-keys t) ;=> (1 5 T (:Z 1 :ALLOW-OTHER-KEYS T) NIL (6 0))
(apply #'full '(1 5 :z 1)) ;!! :z
(apply #'full '(1 5 :c)) ;!! pairs
(apply #'full '()) ;!! at least 1 argument
(funcall (lambda (&optional (f (lambda () 1)) (n (funcall f))) n)) ;=> 1
(apply #'+ 1 2 '(3 4)) ;=> 10
(apply #'apply #'list 1 '((2 3))) ;=> (1 2 3)
(length (apply #'list (make-list 70000))) ;=> 70000

;;; Exits
(defun find-even (list) (mapc (lambda (x) (when (evenp x) (return-from find-even x))) list) 'none)
(list (find-even '(1 4 6)) (find-even '(1))) ;=> (4 NONE)
(let ((n 0))
  (tagbody again (incf n) (mapc (lambda (limit) (when (< n limit) (go again))) '(5)))
  n) ;=> 5
(let (trail)
  (catch 'a
    (unwind-protect (catch 'b (unwind-protect (throw 'a 0) (push 1 trail))) (push 2 trail)))
  trail) ;=> (2 1)
(block outer (unwind-protect (return-from outer 1) (return-from outer 2))) ;=> 2
(block outer (list (catch 'tag (return-from outer 'left)))) ;=> LEFT
(throw 'nobody 1) ;!! no catch

;;; Multiple values
(defun three () (values 1 2 3))
(multiple-value-list (let ((*depth* 1)) (three))) ;=> (1 2 3)
(multiple-value-list (unwind-protect (three) (floor 7 2))) ;=> (1 2 3)
(multiple-value-list (catch 'tag (unwind-protect (throw 'tag (three)) (values)))) ;=> (1 2 3)
(multiple-value-list (or (three) 4)) ;=> (1)
(multiple-value-list (or nil (three))) ;=> (1 2 3)
(multiple-value-list (let ((x (three))) x)) ;=> (1)
(multiple-value-list (progn (three) (car '(a)))) ;=> (A)
(multiple-value-list (mapcar #'floor '(7) '(2))) ;=> ((3))
(multiple-value-list (eval '(values))) ;=> NIL
(multiple-value-bind (a b c d) (three) (list a b c d)) ;=> (1 2 3 NIL)
(multiple-value-bind (a b) (values) (list a b)) ;=> (NIL NIL)
(multiple-value-call #'list (three) (values) (floor 7 2)) ;=> (1 2 3 3 1)
(multiple-value-prog1 (three) (values 4 5)) ;=> 1 2 3
(list (nth-value 2 (three)) (nth-value 5 (three))) ;=> (3 NIL)

;;; Instructions for fixnums give way to the general case
(defun arithmetic (a b) (list (+ a b) (- a b) (* a b) (values (floor a b)) (mod a b) (abs a)))
(arithmetic -7 2) ;=> (-5 -9 -14 -4 1 7)
(arithmetic 7 -2) ;=> (5 9 -14 -4 -1 7)
(arithmetic -4611686018427387904 -1)
;=> (-4611686018427387905 -4611686018427387903 4611686018427387904 4611686018427387904 0
;=>  4611686018427387904)
(arithmetic 1/2 0.25) ;=> (0.75 0.25 0.125 2 0.0 1/2)
(arithmetic 1 0) ;!! zero
(arithmetic 'a 1) ;!! not a number

;;; Macros
(defmacro swap (a b) (let ((old (gensym))) `(let ((,old ,a)) (setq ,a ,b ,b ,old))))
(let ((x 1) (y 2)) (swap x y) (list x y)) ;=> (2 1)
(macrolet ((twice (form) `(* 2 ,form))) (macrolet ((four (form) `(twice (twice ,form)))) (four 3)))
;=> 12
(let ((cell (list 1))) (symbol-macrolet ((head (car cell))) (setq head 2) (list head cell)))
;=> (2 (2))
(defmacro expansion-of (form &environment scope) `',(macroexpand form scope))
(macrolet ((local () 42)) (expansion-of (local))) ;=> 42
(progn (defmacro just-defined () 1) (just-defined)) ;=> 1

;;; EVAL of formulas, which it does not compile
(defvar *formula-x* 3)
(define-symbol-macro formula-y (* 2 *formula-x*))
(eval '(+ *formula-x* formula-y (if (> *formula-x* 5) 100 (length '(a b))))) ;=> 11
(mapcar #'eval '((and) (or) (and 1 2) (and nil (error "no")) (or nil 3 (error "no")) (if nil 1)))
;=> (T NIL 2 NIL 3 NIL)
(mapcar (lambda (form) (multiple-value-list (eval form)))
        '((or (floor 7 2) 0) (and t (floor 7 2)) (if t (values)) (list (values) (floor 7 2))))
;=> ((3) (3 1) NIL ((NIL 3)))
(eval '(list (setq *formula-x* 4) *formula-x* (let ((*formula-x* 5)) formula-y))) ;=> (4 4 10)
(mapcar (lambda (form) (eval (macroexpand form))) '((or nil 2) (multiple-value-list (floor 7 2))))
;=> (2 (3 1))
(handler-case (eval '(+ 1 formula-z)) (unbound-variable (c) (cell-error-name c))) ;=> FORMULA-Z
(eval '(if)) ;!! if
(eval '(quote a b)) ;!! quote
(stringp (lisp-implementation-type)) ;=> T

;;; The forms under a top-level test see the definitions made just before them
(unless (fboundp 'twice-over)
  (defmacro twice-over (form) `(list ,form ,form))
  (twice-over 1)) ;=> (1 1)
(cond ((values) (error "no"))
      ((floor 7 2) (defvar *late* 1) (let ((*late* 2)) (symbol-value '*late*)))) ;=> 2

(define-compiler-macro documented (x) "Does nothing." x)
(documentation 'documented 'compiler-macro) ;=> "Does nothing."

;;; A LET that a program has made
(defvar *walked* 1)
(defun walked () *walked*)
(eval '(let ((x 1) (y '(a))) (let ((x y) (y x)) (let* ((x (cons y x)) (y x)) (list x y)))))
;=> ((1 A) (1 A))
(eval '(let ((x 1)) (incf x) (if (> x 1) (floor 7 x))))      ;=> 3 1
(eval '(let ((x 2)) (let ((*walked* x)) (walked))))          ;=> 2
(eval '(symbol-macrolet ((y (incf x))) (let ((x 1)) y x)))   ;=> 2

;;; A binding under EVAL hides a global of the same name.
(setf (symbol-value 'loose) 1)
(eval '(let ((loose 2)) (list loose)))                   ;=> (2)
(eval '(let* ((loose 2) (next (1+ loose))) (list loose next))) ;=> (2 3)

;;; NOTINLINE keeps a compiler macro from being used, and INLINE allows it again.
(defun route () :function)
(define-compiler-macro route () :macro)
(defun declared-here () (declare (notinline route)) (route))
(declared-here)                                          ;=> :function
(declaim (notinline route))
(defun declared-everywhere () (list (route) (locally (declare (inline route)) (route))))
(declared-everywhere)                                    ;=> (:function :macro)

;;; Functions and symbols
(mapcar (complement #'evenp) '(1 2))                     ;=> (t nil)
(funcall (constantly 7) 1 2 3)                           ;=> 7
(list (functionp #'car) (functionp 'car) (functionp '(lambda ()))) ;=> (t nil nil)
(list (compiled-function-p #'car) (compiled-function-p 'car)) ;=> (t nil)
(typep #'car 'compiled-function)                         ;=> t
(nth-value 2 (function-lambda-expression #'car))         ;=> car
(list (symbolp nil) (symbolp "a") (keywordp :a) (keywordp 'a) (keywordp 1)) ;=> (t nil t nil nil)
(defconstant +dozen+ 12)                                 ;=> +dozen+
(mapcar #'constantp '(+dozen+ 1 :a 'x "s" pi x (f)))     ;=> (t t t t t t nil nil)
(set '+dozen+ 13)                                        ;!! constant
(list (set 'fleeting 5) (makunbound 'fleeting) (boundp 'fleeting)) ;=> (5 fleeting nil)
(setf (symbol-function 'fleeting) #'1+ (fdefinition '(setf fleeting)) #'list)
(list (fleeting 1) (setf (fleeting 1) 2))                ;=> (2 (2 1))
(list (fmakunbound 'fleeting) (fboundp 'fleeting))       ;=> (fleeting nil)
(handler-case (fdefinition 'fleeting) (undefined-function (e) (cell-error-name e))) ;=> fleeting
(setf (get 'original 'colour) 'red (symbol-value 'original) 1)
(let ((copy (copy-symbol 'original t)))
  (list (symbol-package copy) (symbol-value copy) (get copy 'colour))) ;=> (nil 1 red)
(boundp (copy-symbol 'original))                         ;=> nil
(let ((*gensym-counter* 41)) (list (symbol-name (gensym "N")) *gensym-counter*)) ;=> ("N41" 42)
(mapcar (lambda (name) (and (special-operator-p name) t)) '(if progv when car)) ;=> (t t nil nil)
(setf (macro-function 'quoted) (lambda (form environment) environment `',(rest form)))
(quoted a b)                                             ;=> (a b)
(list (macro-function 'car) (compiler-macro-function 'quoted)) ;=> (nil nil)
(funcall (compiler-macro-function 'route) '(route) nil)  ;=> :macro
(macrolet ((hidden-p (&environment environment)
             (null (compiler-macro-function 'route environment))))
  (list (hidden-p) (flet ((route () 1)) (hidden-p))))    ;=> (nil t)
(funcall (lambda (&key a &allow-other-keys) a) :b 1 :a 2) ;=> 2
(subsetp '(&optional &rest &key &aux &body &whole &environment) lambda-list-keywords) ;=> t
(list (>= call-arguments-limit 50) (>= lambda-parameters-limit 50)) ;=> (t t)
(length (multiple-value-list (values-list (make-list (min 500 (1- multiple-values-limit))))))
;=> 500

;;; Declarations that are true change no result.
(proclaim '(declaration author))
(proclaim '(special proclaimed))
(declaim (ftype (function (list &optional t) fixnum) declared))
(defun declared (items &optional spare)
  (declare (author "us") (ignorable spare)
           (optimize (speed 1) (safety 3) (space 0) (debug 2) (compilation-speed 0)))
  (let ((copy (list items items)) (proclaimed 10))
    (declare (dynamic-extent copy))
    (+ (length copy) (symbol-value 'proclaimed))))
(declared '(a))                                          ;=> 12

;;; A textbook's compatibility file supplies its own version of whatever is not fbound.
(remove-if #'fboundp '(with-simple-restart destructuring-bind defmethod))  ;=> nil

;;; Each expansion goes through the hook.
(defmacro one () 1)
(let ((*macroexpand-hook* (lambda (expander form environment)
                            (list 'hooked (funcall expander form environment)))))
  (macroexpand-1 '(one)))  ;=> (hooked 1) t
