;;;; Combinations of methods, both built in and defined by a program.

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

;;; The built-in ones, the short form, and options

(defgeneric price (x) (:method-combination +)
  (:method + ((x integer)) 1)
  (:method + ((x number)) 2)
  (:method :around ((x (eql 5))) (* 10 (call-next-method))))
(mapcar #'price '(0 1.5 5)) ;=> (3 2 30)

(defgeneric valid-p (x) (:method-combination and :most-specific-last)
  (:method and ((x list)) (consp x))
  (:method and ((x null)) (error "not reached")))
(valid-p nil) ;=> nil

(define-method-combination product :operator * :identity-with-one-argument t)
(defgeneric factor (x) (:method-combination product)
  (:method product ((x integer)) 3)
  (:method product ((x t)) 5))
(factor 1) ;=> 15

(define-method-combination guarded (&optional (otherwise nil))
    ((guards (:guard)) (primaries () :required t))
  (:arguments object)
  `(if (and ,@(mapcar (lambda (guard) `(call-method ,guard)) guards))
       (call-method ,(first primaries) ,(rest primaries))
       (list ',otherwise ,object)))
(defgeneric root (x) (:method-combination guarded refused)
  (:method :guard ((x real)) (>= x 0))
  (:method ((x integer)) (isqrt x)))
(list (root 9) (root -1)) ;=> (3 (refused -1))
