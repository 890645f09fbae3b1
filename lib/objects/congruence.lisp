;;;; How the lambda lists of a generic function and of its methods must fit together.

(defstruct (shape (:type list) (:copier nil))
  "What all the methods of a function share."
  required optional                     ; how many parameters there are of each kind
  open-p)                               ; whether more arguments may follow

(defun required-parameters (lambda-list)
  "Returns the required parameters of LAMBDA-LIST, as they are written."
  (lambda-list-required (parse-lambda-list lambda-list)))

(defun parameter-shape (lambda-list)
  "Returns the shape of LAMBDA-LIST."
  (let ((parsed (parse-lambda-list lambda-list)))
    (make-shape :required (length (lambda-list-required parsed))
                :optional (length (lambda-list-optionals parsed))
                :open-p (and (or (lambda-list-rest parsed) (lambda-list-has-keys parsed)) t))))

(defun congruent-p (generic-list method-list)
  "True if a generic function and a method may have these lambda lists."
  (let ((method (parse-lambda-list method-list)))
    (and (equal (parameter-shape generic-list) (parameter-shape method-list))
         (or (not (lambda-list-has-keys method))
             (lambda-list-allows-other-keys method)
             (subsetp (named-keywords (parse-lambda-list generic-list)) (named-keywords method))))))

(defun shape-text (lambda-list)
  "Returns in words what arguments a generic function with LAMBDA-LIST takes."
  (let ((shape (parameter-shape lambda-list)))
    (format nil "~d required argument~:p~@[, ~d optional~]~@[ and ~(~{~a~^ ~}~)~]"
            (shape-required shape)
            (and (plusp (shape-optional shape)) (shape-optional shape))
            (and (shape-open-p shape)
                 (cons '&key (named-keywords (parse-lambda-list lambda-list)))))))

(defun check-congruence (name generic-list method-list)
  "Signals an error unless the generic function NAME and its method may have these lambda lists."
  (unless (congruent-p generic-list method-list)
    (signal-error
     'program-error "the methods of ~s take ~a, but this one takes ~:s"
     (list name (shape-text generic-list) method-list)
     (list :hint (cond ((and (shape-open-p (parameter-shape generic-list))
                             (not (shape-open-p (parameter-shape method-list))))
                        "write &key after the parameters, even if no keyword follows")
                       ((not (original-function name))
                        (format nil "to change its parameters, start afresh with ~
                                     (fmakunbound '~(~s~))" name)))))))

(defun without-default (parameter)
  "Returns a parameter that has only the variable and the keyword of PARAMETER."
  (make-parameter (parameter-variable parameter) (parameter-keyword parameter) nil nil nil))

(defun implied-lambda-list (method-list)
  "Returns the lambda list of a generic function that is first defined by a method's METHOD-LIST."
  (let ((parsed (parse-lambda-list method-list)))
    (setf (lambda-list-optionals parsed) (mapcar #'without-default (lambda-list-optionals parsed))
          (lambda-list-keys parsed) '()
          (lambda-list-allows-other-keys parsed) nil
          (lambda-list-auxiliaries parsed) '())
    (when (lambda-list-has-keys parsed)
      (setf (lambda-list-rest parsed) nil))
    (written-lambda-list parsed)))

(defun accept-any-keys (lambda-list)
  "Returns LAMBDA-LIST, made to accept the keywords of other methods."
  (let ((parsed (parse-lambda-list lambda-list)))
    (cond ((lambda-list-has-keys parsed)
           (setf (lambda-list-allows-other-keys parsed) t)
           (written-lambda-list parsed))
          (t lambda-list))))

(defun with-keys-of (method-list generic-list)
  "Returns GENERIC-LIST, with the keywords of METHOD-LIST added if it takes keywords."
  (let ((method (parse-lambda-list method-list))
        (generic (parse-lambda-list generic-list)))
    (dolist (key (lambda-list-keys method))
      (unless (member (parameter-keyword key) (named-keywords generic))
        (setf (lambda-list-keys generic)
              (append (lambda-list-keys generic) (list (without-default key))))))
    (when (lambda-list-allows-other-keys method)
      (setf (lambda-list-allows-other-keys generic) t))
    (if (lambda-list-has-keys generic) (written-lambda-list generic) generic-list)))
