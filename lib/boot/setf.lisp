;;;; Places: SETF, the macros that read and then change a place, and the ways to define one.
;;;;
;;;; A place with no expander of its own is set by calling the function (SETF name).

;;; Taking a place apart

(defun plain-variable-p (form environment)
  "True if FORM is a symbol, and not a symbol macro."
  (and (symbolp form) (eq form (macroexpand-1 form environment))))

(defun harmless-forms-p (forms environment)
  "True if evaluating FORMS is known to change no variable and no place."
  (dolist (form forms t)
    (unless (cond ((symbolp form) (plain-variable-p form environment))
                  ((atom form) t)
                  (t (case (first form)
                       (quote t)
                       ((+ - * 1+ 1- car cdr first rest cons list aref svref not)
                        (harmless-forms-p (rest form) environment)))))
      (return nil))))

(defun name-subforms (forms environment steady)
  "Returns temporary variables, the forms that they stand for, and FORMS with them put in.
Constants need none. Nor do variables, if STEADY promises that no later form will assign them."
  (if (endp forms)
      (values '() '() '())
      (multiple-value-bind (temporaries subforms arguments)
          (name-subforms (rest forms) environment steady)
        (let ((form (first forms)))
          (if (if (symbolp form)
                  (or (keywordp form) (and steady (harmless-forms-p forms environment)))
                  (or (atom form) (eq (first form) 'quote)))
              (values temporaries subforms (cons form arguments))
              (let ((temporary (gensym)))
                (values (cons temporary temporaries)
                        (cons form subforms)
                        (cons temporary arguments))))))))

(defun redefined-p (name)
  "True if the user has replaced the library's function NAME. A call that a library macro writes
means the original, so a place must then ask for the user's by name."
  (and (original-function name)
       (fboundp name)
       (not (eq (original-function name) (fdefinition name)))))

(defun call-expansion (place environment steady store-count make-store-form)
  "Expands PLACE, a call. MAKE-STORE-FORM gets the store variables and the arguments."
  (multiple-value-bind (temporaries subforms arguments)
      (name-subforms (rest place) environment steady)
    (let ((stores '()))
      (dotimes (i store-count)
        (setq stores (cons (gensym "NEW") stores)))
      (values temporaries subforms stores
              (funcall make-store-form stores arguments)
              (if (redefined-p (first place))
                  `(funcall (fdefinition ',(first place)) ,@arguments)
                  (cons (first place) arguments))))))

(defun setf-function-expansion (place environment steady)
  "Returns the expansion of the PLACE (name ...) that calls the function (SETF name)."
  (let* ((name `(setf ,(first place)))
         (writer (if (redefined-p (first place)) `(fdefinition ',name) `#',name)))
    (call-expansion place environment steady 1
                    (lambda (stores arguments) `(funcall ,writer ,@stores ,@arguments)))))

(defun place-expansion (place environment steady)
  "Does the work of GET-SETF-EXPANSION. STEADY is as for NAME-SUBFORMS."
  (cond ((plain-variable-p place environment)
         (with-gensyms (new)
           (values '() '() (list new) `(setq ,place ,new) place)))
        ((symbolp place)
         (place-expansion (macroexpand-1 place environment) environment steady))
        ((or (atom place) (not (symbolp (first place))))
         (bad-syntax "~s cannot be assigned to: it is not a variable or a place such as (car x)"
                     place))
        ((info (first place) :setf-expander)
         (funcall (info (first place) :setf-expander) place environment))
        ((eq (first place) 'quote)
         (bad-syntax "~s cannot be assigned to: write the variable without a quote" place))
        (t (multiple-value-bind (expansion macrop) (macroexpand-1 place environment)
             (if macrop
                 (place-expansion expansion environment steady)
                 (setf-function-expansion place environment steady))))))

(defun get-setf-expansion (place &optional environment)
  "Returns five values that say how to use PLACE: temporary variables, the forms to bind them to,
variables for the new values, a form that stores those, and a form that reads the place."
  (place-expansion place environment nil))

;;; Putting it together again

(defun bind-in-order (variables forms body)
  "Returns a form that binds VARIABLES to FORMS one by one, and evaluates the form BODY."
  (if variables
      `(let* ,(mapcar #'list variables forms) ,body)
      body))

(defun bind-stores (stores form body)
  "Returns a form that binds the variables STORES to the values of FORM, and evaluates BODY."
  (if (and stores (null (rest stores)))
      `(let ((,(first stores) ,form)) ,body)
      `(multiple-value-bind ,stores ,form ,body)))

(defun store-values (stores form setter)
  "Like BIND-STORES, but writes FORM straight into a SETTER that starts by using its value."
  (if (and (consp setter)
           (case (first setter)
             (setq (null (cdddr setter)))
             (funcall (and (consp (second setter)) (eq (first (second setter)) 'function))))
           (equal stores (list (third setter)))
           (dolist (argument (cdddr setter) t)
             (when (or (consp argument) (eq argument (first stores)))
               (return nil))))
      (list* (first setter) (second setter) form (cdddr setter))
      (bind-stores stores form setter)))

(defun update-place (place before after environment make-value)
  "Returns a form that evaluates the forms BEFORE, the subforms of PLACE and the forms AFTER, and
then stores a new value. MAKE-VALUE makes its form from the place's reader, BEFORE and AFTER."
  (let ((steady (harmless-forms-p after environment)))
    (multiple-value-bind (temporaries subforms stores setter getter)
        (place-expansion place environment steady)
      (multiple-value-bind (early early-forms before)
          (if (symbolp getter)
              (values '() '() before)
              (name-subforms before environment (and steady (null temporaries))))
        (multiple-value-bind (late late-forms after)
            (if steady (values '() '() after) (name-subforms after environment nil))
          (bind-in-order (append early temporaries late)
                         (append early-forms subforms late-forms)
                         (store-values stores (funcall make-value getter before after) setter)))))))

(defun place-pairs (operator arguments)
  "Returns the ARGUMENTS of OPERATOR as a list of (place form)."
  (cond ((null arguments) '())
        ((null (rest arguments))
         (bad-syntax "~(~a~) takes pairs of a place and a value, but ~s has no value"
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

(defun place-expansions (places environment)
  "Returns, for each of PLACES, the list of the five values of its expansion."
  (mapcar (lambda (place) (multiple-value-list (place-expansion place environment nil))) places))

(defun bind-all-subforms (expansions body)
  "Returns a form that evaluates the subforms of all the EXPANSIONS, and then BODY."
  (bind-in-order (apply #'append (mapcar #'first expansions))
                 (apply #'append (mapcar #'second expansions))
                 body))

(defun store-in-parallel (expansions forms)
  "Returns a form that evaluates FORMS, then stores their values in the places, and returns NIL."
  (let ((body `(progn ,@(mapcar #'fourth expansions) nil)))
    (dolist (pair (reverse (mapcar #'list expansions forms)) body)
      (setq body (bind-stores (third (first pair)) (second pair) body)))))

(defun expansion-getters (expansions)
  "Returns the forms that read the places of EXPANSIONS."
  (mapcar (lambda (expansion) (first (cddddr expansion))) expansions))

(defmacro psetf (&rest places-and-values &environment environment)
  "Like SETF, but works out all the values before it stores any. Returns NIL."
  (let* ((pairs (place-pairs 'psetf places-and-values))
         (expansions (place-expansions (mapcar #'first pairs) environment))
         (body `(progn ,@(mapcar #'fourth expansions) nil)))
    (dolist (step (reverse (mapcar #'cons (mapcar #'second pairs) expansions)) body)
      (destructuring-bind (form temporaries subforms stores &rest forms) step
        (declare (ignore forms))
        (setq body (bind-in-order temporaries subforms (bind-stores stores form body)))))))

(defmacro rotatef (&rest places &environment environment)
  "Gives each place the value of the next, and the last that of the first: two places swap."
  (let* ((expansions (place-expansions places environment))
         (getters (expansion-getters expansions)))
    (bind-all-subforms expansions
                       (store-in-parallel expansions
                                          (append (rest getters) (list (first getters)))))))

(defmacro shiftf (place next &rest more &environment environment)
  "Gives each place the value of the next argument. Returns the old value of the first."
  (let* ((backwards (reverse (list* place next more)))
         (expansions (place-expansions (reverse (rest backwards)) environment))
         (getters (expansion-getters expansions)))
    (bind-all-subforms
     expansions
     `(multiple-value-prog1 ,(if (rest (third (first expansions)))
                                 (first getters)
                                 `(values ,(first getters)))
        ,(store-in-parallel expansions (append (rest getters) (list (first backwards))))))))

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

;;; Defining places

(defun install-setf-expander (name expander documentation)
  "Makes EXPANDER, a function of a place and an environment, expand the places (NAME ...)."
  (set-info name :setf-expander expander)
  (set-info name :setf-documentation documentation)
  name)

(defmacro define-setf-expander (name lambda-list &body body)
  "Defines how to set (NAME ...). BODY returns the five values of GET-SETF-EXPANSION."
  `(install-setf-expander ',name ,(make-expander name lambda-list body)
                          ,(nth-value 2 (parse-body body t))))

(defun defsetf-expander (store-count make-store-form)
  "Returns a setf expander. MAKE-STORE-FORM gets the stores, the arguments and the environment."
  (lambda (place environment)
    (call-expansion place environment nil store-count
                    (lambda (stores arguments)
                      (funcall make-store-form (list* (first place) (append stores arguments))
                               environment)))))

(defmacro defsetf (name &rest definition)
  "Defines how to set (NAME ...): (defsetf name updater), where UPDATER takes the new value last,
or (defsetf name lambda-list (new-value) . body), where BODY returns a form that stores it."
  (if (listp (first definition))
      (destructuring-bind (lambda-list stores &body body) definition
        `(install-setf-expander
          ',name
          (defsetf-expander ,(length stores) ,(make-expander name (append stores lambda-list) body))
          ,(nth-value 2 (parse-body body t))))
      `(install-setf-expander ',name (updater-expander ',(first definition)) ,(second definition))))

(defun updater-expander (updater)
  "Returns a setf expander that calls UPDATER on the place's arguments and the new value."
  (defsetf-expander 1 (lambda (form environment)
                        (declare (ignore environment))
                        `(,updater ,@(cddr form) ,(second form)))))

;;; The standard places that no function could set

(define-setf-expander values (&rest places &environment environment)
  (let* ((expansions (place-expansions places environment))
         (stores (mapcar (lambda (expansion) (or (first (third expansion)) (gensym))) expansions))
         (unused (apply #'append (mapcar (lambda (expansion) (rest (third expansion)))
                                         expansions))))
    (values (append (apply #'append (mapcar #'first expansions)) unused)
            (append (apply #'append (mapcar #'second expansions)) (mapcar (constantly nil) unused))
            stores
            `(values ,@(mapcar #'fourth expansions))
            `(values ,@(expansion-getters expansions)))))

(define-setf-expander apply (function &rest arguments &environment environment)
  (unless (and (consp function) (eq (first function) 'function) (symbolp (second function)))
    (bad-syntax "(apply ~s ...) is a place only if the function is written as #'name" function))
  (multiple-value-bind (temporaries subforms arguments) (name-subforms arguments environment nil)
    (with-gensyms (new)
      (values temporaries subforms (list new)
              `(apply #'(setf ,(second function)) ,new ,@arguments)
              `(apply ,function ,@arguments)))))

(defun part-expansion (reader writer before place after environment)
  "Expands (READER ,@BEFORE PLACE ,@AFTER), a part of the value in PLACE. WRITER takes the new
part and the same arguments, and returns the new whole."
  (multiple-value-bind (temporaries subforms stores setter getter)
      (place-expansion place environment nil)
    (multiple-value-bind (early early-forms before) (name-subforms before environment nil)
      (multiple-value-bind (late late-forms after) (name-subforms after environment nil)
        (with-gensyms (new)
          (values (append early temporaries late)
                  (append early-forms subforms late-forms)
                  (list new)
                  `(progn ,(store-values stores `(,writer ,new ,@before ,getter ,@after) setter)
                          ,new)
                  `(,reader ,@before ,getter ,@after)))))))

(defun plist-with (value plist indicator &optional default)
  "Returns PLIST, changed or extended so that INDICATOR has VALUE."
  (declare (ignore default))
  (do ((tail plist (cddr tail)))
      ((endp tail) (list* indicator value plist))
    (when (eq (first tail) indicator)
      (rplaca (rest tail) value)
      (return plist))))

(define-setf-expander getf (place indicator &rest default &environment environment)
  (part-expansion 'getf 'plist-with '() place (cons indicator default) environment))

(define-setf-expander ldb (byte place &environment environment)
  (part-expansion 'ldb 'dpb (list byte) place '() environment))

(define-setf-expander mask-field (byte place &environment environment)
  (part-expansion 'mask-field 'deposit-field (list byte) place '() environment))
