;;;; The operators that signal a condition and offer a restart with it.

(let ((seen 0))
  (handler-bind ((warning (lambda (c) (incf seen) (muffle-warning c))))
    (list (warn "one") (warn "two") seen))) ;=> (nil nil 2)
(handler-bind ((error #'continue)) (list (cerror "Go on." "x") 'after)) ;=> (nil after)

(assert (= 1 1)) ;=> nil
(assert (= 1 2)) ;!! (= 1 2)
(assert (= 1 2) () "~a is wrong" 2) ;!! 2 is wrong

(let ((x 1)) (check-type x integer)) ;=> nil
(let ((x 1)) (check-type x string)) ;!! x is 1

;;; Going on with another value
(let ((n 0)) (handler-bind ((error (lambda (c) (incf n) (continue c)))) (assert (> n 2))) n) ;=> 3
(let ((x "a"))
  (handler-bind ((type-error (lambda (c) (store-value 3 c)))) (check-type x integer))
  x) ;=> 3
(let ((v (vector 'z)) (i -1))
  (handler-bind ((type-error (lambda (c) (store-value 'b c))))
    (list (ccase (aref v (incf i)) (a 1) (b 2)) v i))) ;=> (2 #(b) 0)
(let ((x 'a))
  (handler-bind ((type-error (lambda (c) (store-value "s" c))))
    (ctypecase x (integer 1) (string x)))) ;=> "s"

;;; The errors about packages can be continued

(defmacro going-on (form) `(handler-bind ((package-error #'continue)) ,form))
(defparameter *base* (make-package "BASE" :use '()))
(defparameter *client* (make-package "CLIENT" :use '("BASE")))
(going-on (delete-package "NO-SUCH-PACKAGE")) ;=> nil
(going-on (export 'going-on *base*)) ;=> t
(find-symbol "GOING-ON" *client*) ;=> going-on :inherited
(list (going-on (delete-package *base*)) (package-use-list *client*)) ;=> (t nil)
