;;;; LOAD and REQUIRE.

(defvar *file* (format nil "load-~d.lisp" (random 1000000 (make-random-state t))))
(defvar *seen* '())
(with-open-file (out *file* :direction :output)
  (print '(push (list *load-pathname* *load-truename*) *seen*) out)
  (print '(provide :sample) out)
  (print '(in-package :keyword) out)
  (print 12345 out))
(list (load *file*) (package-name *package*))            ;=> (t "COMMON-LISP-USER")
(equal *seen* (list (list (merge-pathnames *file*) (truename *file*)))) ;=> t
(defun loading-text () (with-output-to-string (*standard-output*) (load *file*)))
(loading-text)                                           ;=> ""
(let ((*load-verbose* t)) (and (search *file* (loading-text)) t)) ;=> t
(let ((*load-print* t)) (and (search "12345" (loading-text)) t)) ;=> t
(load "no-such-file" :if-does-not-exist nil)             ;=> nil

(let ((*modules* '()) (*seen* '()))
  (require :sample *file*)
  (require :sample *file*)
  (list *modules* (length *seen*)))                      ;=> (("SAMPLE") 1)
(delete-file *file*)                                     ;=> t

;;; A compilation unit returns the values of its body.
(with-compilation-unit (:override t) (values 1 2))  ;=> 1 2
