;;;; Compiler macros that turn searches and filters into the loops of open-loops.lisp.
;;;;
;;;; A search for an item becomes a search by a predicate: (find x list :key #'first) is
;;;; (find-if (lambda (element) (eql x (first element))) list). That in turn becomes a loop.

(defun written-options-p (options keywords)
  "True if OPTIONS are some of KEYWORDS, each at most once, and each with a written function."
  (or (null options)
      (and (member (first options) keywords)
           (written-function-p (second options))
           (written-options-p (cddr options) (remove (first options) keywords)))))

(defun plain-search-p (call keywords)
  "True if CALL has two arguments, and then only written functions for KEYWORDS."
  (and (cddr call) (written-options-p (cdddr call) keywords)))

(defun key-form (call element)
  "Returns a form for what the :KEY of CALL, if it has one, makes of ELEMENT."
  (let ((key (getf (cdddr call) :key)))
    (if key `(funcall ,key ,element) element)))

;;; By a predicate, in any sequence

(define-record walk                     ; the forms that every loop over a sequence needs
  bindings
  end-test
  next                                  ; takes the next element
  element                               ; the variable that a step should keep that in
  answer                                ; what the predicate says of it
  vector)                               ; the sequence if it is a vector, else NIL

(defun sequence-loop (call keywords write-loop)
  "Returns what WRITE-LOOP makes of a walk for CALL, if that is of a predicate, one sequence and
written functions for KEYWORDS. Otherwise returns CALL."
  (if (plain-search-p call keywords)
      (with-function (second call)
        (lambda (predicate checks)
          ;; REST is what is left of a list. For a vector it is the whole, and END is its length.
          (with-gensyms (rest index end element)
            (funcall write-loop
                     (make-walk `((,rest ,(third call))
                                  ,@checks
                                  (,end (if (listp ,rest) nil (length ,rest)))
                                  (,index 0))
                                `(if ,end (>= ,index ,end) (endp ,rest))
                                `(if ,end
                                     (aref ,rest (- (setq ,index (+ ,index 1)) 1))
                                     ,(pop-form rest))
                                element
                                `(funcall ,predicate ,(key-form call element))
                                `(if ,end ,rest))))))
      call))

(defun walk-loop (walk bindings write-step result)
  "Like PLAIN-LOOP, for a loop that takes WALK, with the further BINDINGS."
  (plain-loop (append (walk-bindings walk) bindings)
              (walk-end-test walk)
              (lambda (block)
                `(let ((,(walk-element walk) ,(walk-next walk)))
                   ,(funcall write-step block)))
              result))

(defmacro define-search (name keywords step result)
  "Has calls of NAME made into loops. STEP and RESULT make forms, out of those for the ELEMENT, the
predicate's ANSWER, a variable COUNT that starts at 0, and the name of the loop's BLOCK."
  `(define-compiler-macro ,name (&whole call &rest arguments)
     (declare (ignore arguments))
     (sequence-loop call ',keywords
                    (lambda (walk)
                      (let ((element (walk-element walk))
                            (answer (walk-answer walk))
                            (count (gensym)))
                        (walk-loop walk (list (list count 0)) (lambda (block) ,step) ,result))))))

(define-search some () `(let ((,element ,answer)) (if ,element (return-from ,block ,element))) nil)
(define-search every () `(if ,answer nil (return-from ,block nil)) t)
(define-search notany () `(if ,answer (return-from ,block nil)) t)
(define-search find-if (:key) `(if ,answer (return-from ,block ,element)) nil)
(define-search count-if (:key) `(if ,answer (setq ,count (+ ,count 1))) count)
(define-search position-if (:key)
  `(if ,answer (return-from ,block ,count) (setq ,count (+ ,count 1)))
  nil)

(defun elements-like (vector list)
  "Returns the elements of LIST in a new vector of the same kind as VECTOR, which is no shorter."
  (replace (subseq vector 0 (length list)) list))

(defun filtering-loop (call conditional)
  "Returns a form for CALL, which keeps the elements that CONDITIONAL, WHEN or UNLESS, lets by."
  (sequence-loop call '(:key)
                 (lambda (walk)
                   (with-gensyms (head tail)
                     (walk-loop walk `((,head nil) (,tail nil))
                                (constantly `(,conditional ,(walk-answer walk)
                                               ,(adding-form (walk-element walk) head tail)))
                                `(if ,(walk-vector walk)
                                     (elements-like ,(walk-vector walk) ,head)
                                     ,head))))))

(define-compiler-macro remove-if (&whole call &rest arguments)
  (declare (ignore arguments))
  (filtering-loop call 'unless))

(define-compiler-macro remove-if-not (&whole call &rest arguments)
  (declare (ignore arguments))
  (filtering-loop call 'when))

;;; By a predicate, in a list

(define-compiler-macro member-if (&whole call &optional predicate list &rest options)
  (declare (ignore options))
  (if (plain-search-p call '(:key))
      (with-function predicate
        (lambda (predicate checks)
          (with-gensyms (rest)
            (plain-loop `((,rest ,list) ,@checks) `(endp ,rest)
                        (lambda (block)
                          `(if (funcall ,predicate ,(key-form call `(car ,rest)))
                               (return-from ,block ,rest)
                               (setq ,rest (cdr ,rest))))
                        nil))))
      call))

;;; For an item

(defun search-by-predicate (call name)
  "Returns CALL, which seeks an item, as a call of NAME, which takes a predicate. It stays as it is
if the builtin would have no function to call."
  (if (plain-search-p call '(:key :test))
      (destructuring-bind (item sequence &key key (test '#'eql)) (rest call)
        (if (or key (not (member (second test) '(eq eql equal equalp))))
            (with-gensyms (sought element)
              `(let ((,sought ,item))
                 (,name (lambda (,element) (funcall ,test ,sought ,(key-form call element)))
                        ,sequence)))
            call))
      call))

(defmacro define-item-search (name by-predicate)
  "Has calls of NAME made into calls of BY-PREDICATE."
  `(define-compiler-macro ,name (&whole call &rest arguments)
     (declare (ignore arguments))
     (search-by-predicate call ',by-predicate)))

(define-item-search find find-if)
(define-item-search position position-if)
(define-item-search count count-if)
(define-item-search remove remove-if)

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
      (search-by-predicate call 'member-if)))

;;; Machine code does MEMBER in line, so PUSHNEW needs no call either.

(define-compiler-macro adjoin (&whole call &rest arguments)
  (if (= (length arguments) 2)
      (with-gensyms (item list)
        `(let ((,item ,(first arguments)) (,list ,(second arguments)))
           (if (member ,item ,list) ,list (cons ,item ,list))))
      call))
