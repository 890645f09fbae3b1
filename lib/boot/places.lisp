;;;; Places: taking one apart, and building the form that stores into it.
;;;;
;;;; (incf (aref v (next))) must call NEXT only once. So a place is first expanded into five parts:
;;;;
;;;;   temporaries  (#:v #:i)     variables that are bound first, in order,
;;;;   subforms     (v (next))    to these forms;
;;;;   stores       (#:new)       variables for the new values;
;;;;   setter       (funcall #'(setf aref) #:new #:v #:i)
;;;;   getter       (aref #:v #:i)
;;;;
;;;; The setter and the getter may then be used in any order. A place with no expander of its own,
;;;; as here, is set by calling the function (SETF name).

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

(defun starts-with-store-p (setter store)
  "True if the form SETTER uses the variable STORE once, before it does anything else. It is then
(setq variable STORE), or (funcall #'writer STORE argument...) with arguments that are no calls."
  (and (or (form-of-p setter 'setq) (form-of-p setter 'funcall))
       (destructuring-bind (operator &optional target value &rest arguments) setter
         (and (if (eq operator 'setq) (null arguments) (form-of-p target 'function))
              (eq value store)
              (dolist (argument arguments t)
                (when (or (consp argument) (eq argument store))
                  (return nil)))))))

(defun store-values (stores form setter)
  "Like BIND-STORES, but writes FORM straight into a SETTER that starts by using its value."
  (if (and stores (null (rest stores)) (starts-with-store-p setter (first stores)))
      (destructuring-bind (operator target store &rest arguments) setter
        (declare (ignore store))
        `(,operator ,target ,form ,@arguments))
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

;;; Several places at once

(define-record expansion temporaries subforms stores setter getter)

(defun place-expansions (places environment)
  "Returns the expansion of each of PLACES, as a record."
  (mapcar (lambda (place)
            (multiple-value-call #'make-expansion (place-expansion place environment nil)))
          places))

(defun all-temporaries (expansions)
  "Returns the temporary variables of all the EXPANSIONS, in order."
  (apply #'append (mapcar #'expansion-temporaries expansions)))

(defun all-subforms (expansions)
  "Returns the forms to which ALL-TEMPORARIES are bound."
  (apply #'append (mapcar #'expansion-subforms expansions)))

(defun bind-subforms (expansions body)
  "Returns a form that evaluates the subforms of all the EXPANSIONS, and then BODY."
  (bind-in-order (all-temporaries expansions) (all-subforms expansions) body))

(defun setters-form (expansions)
  "Returns a form that runs the setters of all the EXPANSIONS, and returns NIL."
  `(progn ,@(mapcar #'expansion-setter expansions) nil))

(defun store-in-parallel (expansions forms)
  "Returns a form that evaluates FORMS, then stores their values in the places, and returns NIL."
  (let ((body (setters-form expansions)))
    (mapc (lambda (expansion form)
            (setq body (bind-stores (expansion-stores expansion) form body)))
          (reverse expansions) (reverse forms))
    body))
