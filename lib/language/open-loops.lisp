;;;; Compiler macros that turn calls such as (mapcar (lambda (x) ...) list) into loops. The lambda
;;;; then costs no closure and no call, and a RETURN-FROM within it is a jump.
;;;;
;;;; The loops are made of special forms, which takes the compiler least time.

(defun written-function-p (form)
  "True if FORM, which gives a function, can as well be evaluated for each call."
  (and (consp form) (consp (cdr form))
       (or (eq (car form) 'lambda)
           (and (eq (car form) 'function)
                (or (consp (cadr form))
                    (and (symbolp (cadr form)) (names-function-p (cadr form))))))))

(defun with-function (form write-body)
  "Returns what WRITE-BODY makes of a form for the function that FORM gives, which it uses once, and
of a list of bindings to follow its own. Those refuse what is no function, even for an empty loop."
  (if (written-function-p form)
      (funcall write-body form '())
      (let ((function (gensym)))
        `(let ((,function ,form))
           ,(funcall write-body function
                     `((,function (if (functionp ,function)
                                      ,function
                                      (designated-function ,function)))))))))

(defun plain-loop (bindings end-test write-step result)
  "Returns a loop that gives RESULT once END-TEST is true. WRITE-STEP makes its body, of the name of
a block that can be left earlier."
  (let ((block (gensym)) (again (gensym)))
    `(let* ,bindings
       (block ,block
         (tagbody ,again (if ,end-test nil (progn ,(funcall write-step block) (go ,again))))
         ,result))))

(defun pop-form (variable)
  "Returns a form that takes the first element off the list in VARIABLE."
  (let ((element (gensym)))
    `(let ((,element (car ,variable))) (setq ,variable (cdr ,variable)) ,element)))

(defun adding-form (value head tail)
  "Returns a form that adds VALUE to the list in the variable HEAD, whose last cons is in TAIL."
  (let ((cell (gensym)))
    `(let ((,cell (cons ,value nil)))
       (if ,tail (setf (cdr ,tail) ,cell) (setq ,head ,cell))
       (setq ,tail ,cell))))

;;; Lists

(define-compiler-macro mapcar (&whole call &optional function &rest lists)
  (if (or (null lists) (cddr lists))
      call
      (with-function function
        (lambda (function checks)
          (with-gensyms (head tail)
            (let ((rests (mapcar (lambda (list) (declare (ignore list)) (gensym)) lists)))
              (plain-loop `(,@(mapcar #'list rests lists) ,@checks (,head nil) (,tail nil))
                          `(or ,@(mapcar (lambda (rest) `(endp ,rest)) rests))
                          (constantly (adding-form `(funcall ,function ,@(mapcar #'pop-form rests))
                                                   head tail))
                          head)))))))

(define-compiler-macro mapc (&whole call &rest arguments)
  (if (/= (length arguments) 2)
      call
      (with-function (first arguments)
        (lambda (function checks)
          (let ((list (gensym)) (rest (gensym)))
            (plain-loop `((,list ,(second arguments)) (,rest ,list) ,@checks) `(endp ,rest)
                        (constantly `(funcall ,function ,(pop-form rest)))
                        list))))))

(define-compiler-macro mapcan (&whole call &rest arguments)
  (if (/= (length arguments) 2)
      call
      (with-function (first arguments)
        (lambda (function checks)
          ;; The results are joined behind a dummy first cons.
          (with-gensyms (rest head tail result)
            (plain-loop `((,rest ,(second arguments)) ,@checks (,head (list nil)) (,tail ,head))
                        `(endp ,rest)
                        (constantly `(let ((,result (funcall ,function ,(pop-form rest))))
                                       (if ,result (rplacd (setq ,tail (last ,tail)) ,result))))
                        `(cdr ,head)))))))

;;; Hash tables

(define-compiler-macro maphash (&whole call &rest arguments)
  (if (/= (length arguments) 2)
      call
      (with-function (first arguments)
        (lambda (function checks)
          (with-gensyms (table cursor key value)
            (plain-loop `((,table ,(second arguments)) ,@checks (,cursor 0) (,key nil) (,value nil))
                        `(not (multiple-value-setq (,cursor ,key ,value)
                                (hash-table-next ,table ,cursor)))
                        (constantly `(funcall ,function ,key ,value))
                        nil))))))

;;; REDUCE loops over a list, and leaves a vector, or a function's name, to the function itself.

(defun repeatable-argument-p (form)
  "True if FORM, being a keyword or a function's name, is better written twice than kept."
  (or (keywordp form)
      (and (written-function-p form) (eq (first form) 'function) (symbolp (second form)))))

(defun list-loop (call write-loop)
  "Returns a form for CALL, of a function, a sequence and further forms. For a list, it is what
WRITE-LOOP makes of forms for all these, which it may use more than once."
  (let ((forms (mapcar (lambda (form) (if (repeatable-argument-p form) form (gensym)))
                       (rest call))))
    `(let ,(remove-if #'repeatable-argument-p (mapcar #'list forms (rest call)) :key #'first)
       (if (and (consp ,(second forms)) (functionp ,(first forms)))
           ,(apply write-loop forms)
           ,(real-call (first call) forms)))))

(defun reducing-loop (function list &key key (initial-value nil has-initial-value))
  "Returns a loop that does the work of REDUCE. LIST is a variable, and holds a cons."
  (flet ((next-element ()
           (if key
               (with-gensyms (element)
                 `(let ((,element ,(pop-form list))) (if ,key (funcall ,key ,element) ,element)))
               (pop-form list))))
    (with-gensyms (total)
      (plain-loop `((,total ,(if has-initial-value initial-value (next-element)))) `(endp ,list)
                  (constantly `(setq ,total (funcall ,function ,total ,(next-element))))
                  total))))

(define-compiler-macro reduce (&whole call &rest arguments)
  (let ((options (cddr arguments)))
    (if (and (rest arguments) (evenp (length options))
             (subsetp (do ((tail options (cddr tail)) (keys '() (cons (first tail) keys)))
                          ((null tail) keys))
                      '(:key :initial-value))
             (notany #'keywordp (list (first arguments) (getf options :key)))
             (not (repeatable-argument-p (second arguments))))
        (list-loop call #'reducing-loop)
        call)))
