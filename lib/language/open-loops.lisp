;;;; Compiler macros that turn calls such as (mapcar (lambda (x) ...) list) into loops. The lambda
;;;; then costs no closure and no call, and a RETURN-FROM within it is a jump.
;;;;
;;;; The loops are made of special forms, which takes the compiler least time.

(defun written-function-p (form)
  "True if FORM, which gives a function, can as well be evaluated for each call."
  (and (consp form) (consp (cdr form))
       (or (eq (car form) 'lambda)
           (and (eq (car form) 'function)
                (or (consp (cadr form)) (and (symbolp (cadr form)) (fboundp (cadr form))))))))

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

(defun collecting-loop (bindings end-test write-step)
  "Like PLAIN-LOOP, for a loop that makes a list. WRITE-STEP gets a function that makes the form to
add a value to it."
  (let ((head (gensym)) (tail (gensym)))
    (plain-loop `(,@bindings (,head nil) (,tail nil)) end-test
                (lambda (block)
                  (declare (ignore block))
                  (funcall write-step
                           (lambda (value)
                             (let ((cell (gensym)))
                               `(let ((,cell (cons ,value nil)))
                                  (if ,tail (setf (cdr ,tail) ,cell) (setq ,head ,cell))
                                  (setq ,tail ,cell))))))
                head)))

;;; Lists

(define-compiler-macro mapcar (&whole call &optional function &rest lists)
  (if (or (null lists) (cddr lists))
      call
      (with-function function
        (lambda (function checks)
          (let ((rests (mapcar (lambda (list) (list (gensym) list)) lists)))
            (collecting-loop (append rests checks)
                             `(or ,@(mapcar (lambda (rest) `(endp ,(car rest))) rests))
                             (lambda (adding)
                               (funcall adding `(funcall ,function
                                                         ,@(mapcar #'pop-form
                                                                   (mapcar #'car rests)))))))))))

(define-compiler-macro mapc (&whole call &rest arguments)
  (if (/= (length arguments) 2)
      call
      (with-function (first arguments)
        (lambda (function checks)
          (let ((list (gensym)) (rest (gensym)))
            (plain-loop `((,list ,(second arguments)) (,rest ,list) ,@checks) `(endp ,rest)
                        (constantly `(funcall ,function ,(pop-form rest)))
                        list))))))

;;; Any sequence

(defun searching-loop (call write-step write-result)
  "Returns a loop for CALL, if that is of a function and one sequence. WRITE-STEP makes its body, of
forms for the element and for the function's answer, a variable that counts from 0, and the block."
  (if (/= (length call) 3)
      call
      (destructuring-bind (function sequence) (rest call)
        (with-function function
          (lambda (function checks)
            ;; REST is what is left of a list. For a vector it is the whole, and END is its length.
            (with-gensyms (rest index end element count)
              (plain-loop `((,rest ,sequence)
                            ,@checks
                            (,end (if (listp ,rest) nil (length ,rest)))
                            (,index 0)
                            (,count 0))
                          `(if ,end (>= ,index ,end) (endp ,rest))
                          (lambda (block)
                            `(let ((,element (if ,end
                                                 (aref ,rest (- (setq ,index (+ ,index 1)) 1))
                                                 ,(pop-form rest))))
                               ,(funcall write-step element `(funcall ,function ,element) count
                                         block)))
                          (funcall write-result count))))))))

(defmacro define-searches (&body rows)
  "Each row has a function's name, and the forms that make its loop's step and result."
  `(progn ,@(mapcar (lambda (row)
                      (destructuring-bind (name step result) row
                        `(define-compiler-macro ,name (&whole call &rest arguments)
                           (declare (ignore arguments))
                           (searching-loop call
                                           (lambda (element answer count block) ,step)
                                           (lambda (count) ,result)))))
                    rows)))

(define-searches
  (some `(let ((,element ,answer)) (if ,element (return-from ,block ,element))) nil)
  (every `(if ,answer nil (return-from ,block nil)) t)
  (notany `(if ,answer (return-from ,block nil)) t)
  (find-if `(if ,answer (return-from ,block ,element)) nil)
  (count-if `(if ,answer (setq ,count (+ ,count 1))) count))

;;; These loop over a list, and leave a vector, or a function's name, to the function itself.

(defun list-loop (call write-loop)
  "Returns a form for CALL, of a function, a sequence and further forms. For a list, it is what
WRITE-LOOP makes of variables for all these."
  (let ((variables (mapcar (lambda (form) (if (keywordp form) form (gensym))) (rest call))))
    `(let ,(remove-if #'keywordp (mapcar #'list variables (rest call)) :key #'first)
       (if (and (consp ,(second variables)) (functionp ,(first variables)))
           ,(apply write-loop variables)
           (funcall #',(first call) ,@variables)))))

(defun filtering-loop (call keeps)
  "Returns a form for CALL, which keeps the elements for which its function's truth is KEEPS."
  (if (or (/= (length call) 3) (some #'keywordp (rest call)))
      call
      (list-loop call
                 (lambda (function list)
                   (let ((element (gensym)))
                     (collecting-loop '() `(endp ,list)
                                      (lambda (adding)
                                        `(let ((,element ,(pop-form list)))
                                           (,(if keeps 'when 'unless) (funcall ,function ,element)
                                            ,(funcall adding element))))))))))

(define-compiler-macro remove-if (&whole call &rest arguments)
  (declare (ignore arguments))
  (filtering-loop call nil))

(define-compiler-macro remove-if-not (&whole call &rest arguments)
  (declare (ignore arguments))
  (filtering-loop call t))

(defun reducing-loop (function list &key key (initial-value nil has-initial-value))
  "Returns a loop that does the work of REDUCE. Its arguments are variables, and LIST holds a cons."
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
             (notany #'keywordp (list (first arguments) (second arguments) (getf options :key))))
        (list-loop call #'reducing-loop)
        call)))

;;; A short list that is written out is searched by comparisons.

(defun short-quoted-list-p (form)
  "True if FORM quotes a list that has from 1 to 21 elements, and no dot."
  (and (typep form '(cons (eql quote) (cons cons null)))
       (do ((rest (second form) (cdr rest))
            (count 0 (1+ count)))
           ((or (atom rest) (> count 20)) (null rest)))))

(define-compiler-macro member (&whole call &optional item list &rest options)
  (if (and (null options) (short-quoted-list-p list))
      (with-gensyms (sought)
        `(let ((,sought ,item))
           (cond ,@(maplist (lambda (tail) `((eql ,sought ',(first tail)) ',tail)) (second list)))))
      call))

;;; Machine code does MEMBER in line, so PUSHNEW needs no call either.

(define-compiler-macro adjoin (&whole call &rest arguments)
  (if (= (length arguments) 2)
      (with-gensyms (item list)
        `(let ((,item ,(first arguments)) (,list ,(second arguments)))
           (if (member ,item ,list) ,list (cons ,item ,list))))
      call))
