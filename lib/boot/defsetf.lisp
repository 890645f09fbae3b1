;;;; The ways to define a new kind of place, and the standard places that need them.

(defun install-setf-expander (name expander documentation)
  "Makes EXPANDER, a function of a place and an environment, expand the places (NAME ...)."
  (set-info name :setf-expander expander)
  (set-info name :setf-documentation documentation)
  name)

(defun owned-expander (expander)
  "Returns a function like EXPANDER, which takes a form and an environment. If the user is defining
it, then what it writes is the user's code, although it comes out of the library's SETF."
  (if (defining-library-p)
      expander
      (lambda (form environment)
        (values-list (as-users-code (multiple-value-list (funcall expander form environment))
                                    environment)))))

(defmacro define-setf-expander (name lambda-list &body body)
  "Defines how to set (NAME ...). BODY returns the five values of GET-SETF-EXPANSION."
  `(install-setf-expander ',name (owned-expander ,(make-expander name lambda-list body))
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
          (defsetf-expander ,(length stores)
                            (owned-expander ,(make-expander name (append stores lambda-list) body)))
          ,(nth-value 2 (parse-body body t))))
      `(install-setf-expander ',name (updater-expander ',(first definition)) ,(second definition))))

(defun updater-expander (updater)
  "Returns a setf expander that calls UPDATER on the place's arguments and the new value."
  (let ((make-call (owned-expander (lambda (arguments environment)
                                     (declare (ignore environment))
                                     (cons updater arguments)))))
    (lambda (place environment)
      (call-expansion place environment nil 1
                      (lambda (stores arguments)
                        (funcall make-call (append arguments stores) environment))))))

;;; The standard places that no function could set

(define-setf-expander values (&rest places &environment environment)
  ;; Each place gets one value. Any further store variables that it has are bound to NIL.
  (let* ((expansions (place-expansions places environment))
         (store-lists (mapcar #'expansion-stores expansions))
         (unused (apply #'append (mapcar #'rest store-lists))))
    (values (append (all-temporaries expansions) unused)
            (append (all-subforms expansions) (mapcar (constantly nil) unused))
            (mapcar (lambda (stores) (or (first stores) (gensym))) store-lists)
            `(values ,@(mapcar #'expansion-setter expansions))
            `(values ,@(mapcar #'expansion-getter expansions)))))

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
