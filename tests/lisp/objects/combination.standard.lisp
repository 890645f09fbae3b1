;;;; Combinations of methods that a program defines.

(define-method-combination wrapped () ((outer (:outer)) (inner ()) (strays *))
  (when strays (invalid-method-error (first strays) "it has a stray qualifier"))
  (when (rest outer) (method-combination-error "there are ~d outer methods" (length outer)))
  (let ((all `(list ,@(mapcar (lambda (method) `(call-method ,method)) inner))))
    (if outer `(call-method ,(first outer) ((make-method ,all))) all)))
(defgeneric kinds (x) (:method-combination wrapped)
  (:method ((x number)) 'number)
  (:method ((x integer)) 'integer)
  (:method :outer ((x rational)) (cons :outer (call-next-method))))
(kinds 1)                                                ;=> (:outer integer number)
(defgeneric twice-wrapped (x) (:method-combination wrapped)
  (:method :outer ((x number)) 1)
  (:method :outer ((x integer)) 2))
(twice-wrapped 1)                                        ;!! there are 2 outer methods
(defgeneric astray (x) (:method-combination wrapped) (:method :stray (x) x))
(astray 1)                                               ;!! it has a stray qualifier
(list (class-name (find-class 'method-combination)) (typep #'kinds 'method-combination))
;=> (method-combination nil)
