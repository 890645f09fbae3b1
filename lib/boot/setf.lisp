;;;; SETF, and the other macros that change a place. places.lisp takes the places apart for them.

(defun place-pairs (operator arguments)
  "Returns the ARGUMENTS of OPERATOR as a list of (place form)."
  (cond ((null arguments) '())
        ((null (rest arguments))
         (bad-syntax-at arguments "~(~a~) takes pairs of a place and a value, but ~s has no value"
                        operator (first arguments)))
        (t (cons (list (first arguments) (second arguments))
                 (place-pairs operator (cddr arguments))))))

(defun assignment-form (place form environment)
  "Returns a form that stores the values of FORM in PLACE."
  (if (plain-variable-p place environment)
      `(setq ,place ,form)
      (multiple-value-bind (temporaries subforms stores setter)
          (place-expansion place environment (harmless-forms-p (list form) environment))
        (bind-in-order temporaries subforms (store-values stores form setter)))))

(defmacro setf (&rest places-and-values &environment environment)
  "Stores each value in the place before it, such as x, (car x) or (aref a i). Returns the last."
  (let ((forms (mapcar (lambda (pair) (assignment-form (first pair) (second pair) environment))
                       (place-pairs 'setf places-and-values))))
    (if (rest forms) `(progn ,@forms) (first forms))))

;;; Several places at once

(defmacro psetf (&rest places-and-values &environment environment)
  "Like SETF, but works out all the values before it stores any. Returns NIL."
  (let* ((pairs (place-pairs 'psetf places-and-values))
         (expansions (place-expansions (mapcar #'first pairs) environment))
         (body (setters-form expansions)))
    (mapc (lambda (expansion form)
            (setq body (bind-subforms (list expansion)
                                      (bind-stores (expansion-stores expansion) form body))))
          (reverse expansions) (reverse (mapcar #'second pairs)))
    body))

(defmacro rotatef (&rest places &environment environment)
  "Gives each place the value of the next, and the last that of the first: two places swap."
  (let* ((expansions (place-expansions places environment))
         (getters (mapcar #'expansion-getter expansions))
         (new-values (and getters (append (rest getters) (list (first getters))))))
    (bind-subforms expansions (store-in-parallel expansions new-values))))

(defmacro shiftf (place next &rest more &environment environment)
  "Gives each place the value of the next argument. Returns the old value of the first."
  (let* ((arguments (list* place next more))
         (expansions (place-expansions (butlast arguments) environment))
         (getters (mapcar #'expansion-getter expansions))
         (new-values (append (rest getters) (last arguments)))
         (old-value (if (rest (expansion-stores (first expansions)))
                        (first getters)
                        `(values ,(first getters)))))
    (bind-subforms expansions
                   `(multiple-value-prog1 ,old-value ,(store-in-parallel expansions new-values)))))

;;; Reading and then changing

(defun modify-place (place function arguments environment)
  "Returns a form that sets PLACE to FUNCTION of its old value and ARGUMENTS."
  (update-place place '() arguments environment
                (lambda (getter before after)
                  (declare (ignore before))
                  `(,function ,getter ,@after))))

(defmacro define-modify-macro (name lambda-list function &optional documentation)
  "Defines a macro like INCF, which sets a place to FUNCTION of its value and other arguments."
  (let* ((parsed (parse-lambda-list lambda-list))
         (arguments (append (lambda-list-required parsed)
                            (mapcar #'parameter-variable (lambda-list-optionals parsed))))
         (more (and (lambda-list-rest parsed) (parameter-variable (lambda-list-rest parsed)))))
    `(defmacro ,name (place ,@lambda-list &environment environment)
       ,@(and documentation (list documentation))
       (modify-place place ',function (list* ,@arguments ,more) environment))))

(define-modify-macro incf (&optional (delta 1)) +
  "Adds DELTA to the number in PLACE, and returns the sum.")

(define-modify-macro decf (&optional (delta 1)) -
  "Subtracts DELTA from the number in PLACE, and returns the difference.")

(defmacro push (item place &environment environment)
  "Puts ITEM on the front of the list in PLACE, and returns the new list."
  (update-place place (list item) '() environment
                (lambda (getter before after)
                  (declare (ignore after))
                  `(cons ,@before ,getter))))

(defmacro pushnew (item place &rest options &environment environment)
  "Like PUSH, unless ITEM is in the list already. Takes :TEST, :TEST-NOT and :KEY."
  (with-gensyms (new)
    `(let ((,new ,item))
       ,(update-place place '() options environment
                      (lambda (getter before after)
                        (declare (ignore before))
                        `(adjoin ,new ,getter ,@after))))))

(defmacro pop (place &environment environment)
  "Takes the first element off the list in PLACE, and returns it."
  (multiple-value-bind (temporaries subforms stores setter getter)
      (place-expansion place environment t)
    (with-gensyms (old head)
      `(let* (,@(mapcar #'list temporaries subforms) (,old ,getter) (,head (car ,old)))
         ,(store-values stores `(cdr ,old) setter)
         ,head))))

(defun plist-without (plist indicator)
  "Cuts INDICATOR and its value out of PLIST. Returns what is left, and whether it was there."
  (do ((previous nil (cdr tail))
       (tail plist (cddr tail)))
      ((endp tail) (values plist nil))
    (when (eq (first tail) indicator)
      (when previous
        (rplacd previous (cddr tail)))
      (return (values (if previous plist (cddr tail)) t)))))

(defmacro remf (place indicator &environment environment)
  "Removes a property from the property list in PLACE. Returns true if it was there."
  (multiple-value-bind (temporaries subforms stores setter getter)
      (place-expansion place environment nil)
    (with-gensyms (key plist found)
      `(let* (,@(mapcar #'list temporaries subforms) (,key ,indicator))
         (multiple-value-bind (,plist ,found) (plist-without ,getter ,key)
           ,(store-values stores plist setter)
           ,found)))))
