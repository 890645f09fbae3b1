;;;; Generic functions: their methods, and choosing those that apply.
;;;;
;;;; What users call is an ordinary function, the dispatcher. It looks the classes of its arguments
;;;; up in a cache, and calls the effective method that it finds: one plain function, which
;;;; combination.lisp made out of the applicable methods when those classes were first seen.
;;;;
;;;; A specializer is a class or a list (EQL object). A method that has the second kind is filed
;;;; under one of its objects, so that thousands of them slow neither loading nor calling.

(define-named-types
  (generic-function (compiled-function) (and (function-generic x) t))
  (standard-generic-function (generic-function) (and (function-generic x) t)))

(define-slot-accessors method- *method-slot-names*
  generic                               ; the one that it is in, if any
  roles                                 ; its qualifiers: METHOD-QUALIFIERS is a generic function
  specializers lambda-list documentation
  maker                                 ; takes the next method or NIL, and this; returns a function
  slot)                                 ; the name of the slot that it reads or writes, if so

(define-library-class 'method 'standard-object 'standard-class '())
(define-library-class 'standard-method 'method 'standard-class *method-slot-names*)

(defun new-method (qualifiers specializers lambda-list documentation maker &optional slot)
  "Returns a method that is in no generic function yet."
  (allocate-with-slots (class-layout (library-class standard-method))
                       (vector nil qualifiers specializers lambda-list documentation maker slot)))

(defstruct (generic (:copier nil) (:predicate nil))
  name lambda-list
  dispatcher                            ; the function that users call
  parameters                            ; the dispatcher's, of which the last may follow &REST
  (fixed-p (defining-library-p))        ; true of the library's own
  order                                 ; indices of the required arguments, the weightiest first
  (combination '(standard))             ; its name and options
  (general-methods '())                 ; those with no EQL specializer
  (inline-methods '())                  ; those that DEFGENERIC's own options gave
  cache)                                ; (columns . table), as CACHED-METHOD describes

;;; Lambda lists

(defun lambda-list-section (keyword lambda-list)
  "Returns the parameters that follow KEYWORD in LAMBDA-LIST. NIL stands for the required ones."
  (let ((start (if keyword (rest (member keyword lambda-list)) lambda-list)))
    (ldiff start (member-if (lambda (item) (member item lambda-list-keywords)) start))))

(defun lambda-list-keys (lambda-list)
  "Returns the keywords that LAMBDA-LIST names."
  (section-keys (rest (member '&key lambda-list))))

(defun parameter-shape (lambda-list)
  "Returns what all methods of a function share: how many parameters are required, how many are
optional, and whether more may follow."
  (list (length (lambda-list-section nil lambda-list))
        (length (lambda-list-section '&optional lambda-list))
        (and (intersection '(&rest &key) lambda-list) t)))

(defun unaccepted-keys (keys lambda-list)
  "Returns those of KEYS that a method with LAMBDA-LIST would not take."
  (and (member '&key lambda-list)
       (not (member '&allow-other-keys lambda-list))
       (set-difference keys (lambda-list-keys lambda-list))))

(defun congruent-p (generic-list method-list)
  "True if a generic function and a method may have these lambda lists."
  (and (equal (parameter-shape generic-list) (parameter-shape method-list))
       (not (unaccepted-keys (lambda-list-keys generic-list) method-list))))

(defun check-congruence (name generic-list method-list)
  "Signals an error unless the generic function NAME and its method may have these lambda lists."
  (destructuring-bind (required optional more) (parameter-shape generic-list)
    (unless (congruent-p generic-list method-list)
      (signal-error
       'program-error
       "the methods of ~s take ~d required argument~:p~[~:;~:*, ~d optional~]~
        ~:[~*~; and &key~{ ~(~a~)~}~], but this one takes ~:s"
       (list name required optional more (lambda-list-keys generic-list) method-list)
       (list :hint (if (and more (not (third (parameter-shape method-list))))
                       "write &key after the parameters, even if no keyword follows"
                       (and (not (original-function name))
                            (format nil "to change its parameters, start afresh with ~
                                         (fmakunbound '~(~s~))" name))))))))

;;; Filing methods

(defun eql-files (generic specializers)
  "Returns the file, a list (object method...), of each (EQL object) among SPECIALIZERS that GENERIC
has one for."
  (loop for specializer in specializers
        for column in (car (generic-cache generic))
        when (and (consp specializer) (hash-table-p column) (gethash (second specializer) column))
          collect it))

(defun candidate-methods (generic objects)
  "Returns the methods of GENERIC, but for some whose EQL specializers rule out the arguments
OBJECTS."
  (append (loop for object in objects
                for column in (car (generic-cache generic))
                when (hash-table-p column)
                  append (rest (gethash object column)))
          (generic-general-methods generic)))

(defun generic-methods (generic)
  "Returns all the methods of GENERIC."
  (append (loop for column in (car (generic-cache generic))
                when (hash-table-p column)
                  append (loop for file being the hash-values of column append (rest file)))
          (generic-general-methods generic)))

(defun same-specializer-p (one other)
  "True if ONE and OTHER are the same class, or EQL specializers of the same object."
  (if (and (consp one) (consp other)) (eql (second one) (second other)) (eq one other)))

(defun matching-method (generic qualifiers specializers)
  "Returns the method of GENERIC that has QUALIFIERS and SPECIALIZERS, or NIL."
  (flet ((search-in (methods)
           (dolist (method methods)
             (when (and (every #'same-specializer-p specializers (method-specializers method))
                        (equal qualifiers (method-roles method)))
               (return method)))))
    (if (some #'consp specializers)
        (some (lambda (file) (search-in (rest file))) (eql-files generic specializers))
        (search-in (generic-general-methods generic)))))

(defun note-specializers (generic specializers)
  "Makes the columns of GENERIC's cache tell apart the arguments that SPECIALIZERS do."
  (loop for specializer in specializers
        for columns on (car (generic-cache generic))
        do (cond ((consp specializer)
                  (unless (hash-table-p (first columns))
                    (setf (first columns) (make-hash-table)))
                  (let ((object (second specializer)))
                    (unless (gethash object (first columns))
                      (setf (gethash object (first columns)) (list object)))))
                 ((not (eq specializer (library-class t)))
                  (setf (first columns) (or (first columns) t))))))

(defun shortest-file (files)
  "Returns the one of FILES with the fewest methods, in no more time than that one takes to read."
  (do ((tails files (mapcar #'rest tails)))
      ((member nil tails) (nth (position nil tails) files))))

(defun forget-effective-methods (generic)
  "Empties the cache of GENERIC."
  (incf *definitions*)
  (setf (cdr (generic-cache generic)) nil))

(defun detach-method (generic method)
  "Takes METHOD out of GENERIC, if it is there."
  (when (eq (method-generic method) generic)
    (dolist (file (eql-files generic (method-specializers method)))
      (setf (rest file) (remove method (rest file))))
    (setf (generic-general-methods generic) (remove method (generic-general-methods generic))
          (method-generic method) nil)
    (forget-effective-methods generic)))

(defun attach-method (generic method)
  "Adds METHOD to GENERIC, in place of any with the same qualifiers and specializers."
  (check-congruence (generic-name generic) (generic-lambda-list generic)
                    (method-lambda-list method))
  (let* ((specializers (method-specializers method))
         (old (matching-method generic (method-roles method) specializers)))
    (when old
      (detach-method generic old))
    (note-specializers generic specializers)
    (if (some #'consp specializers)
        (push method (rest (shortest-file (eql-files generic specializers))))
        (push method (generic-general-methods generic))))
  (setf (method-generic method) generic)
  (advertise-keys generic (method-lambda-list method))
  (forget-effective-methods generic)
  method)

(defun advertise-keys (generic method-list)
  "Adds the keywords of METHOD-LIST to the lambda list that HELP and the warnings see for GENERIC."
  (let ((shown (function-lambda-list (generic-dispatcher generic))))
    (when (and (member '&key shown) (member '&key method-list) (not (generic-fixed-p generic)))
      (set-function-lambda-list
       (generic-dispatcher generic)
       (append (remove '&allow-other-keys shown)
               (remove-if (lambda (parameter)
                            (member (first (parameter-key parameter)) (lambda-list-keys shown)))
                          (mapcar (lambda (parameter)
                                    (if (typep parameter '(cons cons))
                                        (list (first parameter))
                                        (first (as-list parameter))))
                                  (lambda-list-section '&key method-list)))
               (and (member '&allow-other-keys (append shown method-list))
                    '(&allow-other-keys)))))))

;;; Choosing methods

(defun specializer-rank (specializer object class)
  "Returns a number that is lower the more closely SPECIALIZER fits OBJECT, whose class is CLASS.
Returns NIL if it does not fit."
  (if (consp specializer)
      (and (eql (second specializer) object) -1)
      (position specializer (class-precedence class))))

(defun ranks-before-p (ranks others)
  "True if the list of numbers RANKS is less than OTHERS at the first place where they differ."
  (and ranks
       (if (= (first ranks) (first others))
           (ranks-before-p (rest ranks) (rest others))
           (< (first ranks) (first others)))))

(defun applicable-methods (generic arguments)
  "Returns the methods of GENERIC that apply to ARGUMENTS, the most specific first."
  (let ((classes (mapcar #'class-of arguments))
        (ranked '()))
    (dolist (method (candidate-methods generic arguments))
      (let ((ranks (mapcar #'specializer-rank (method-specializers method) arguments classes)))
        (unless (member nil ranks)
          (push (cons (mapcar (lambda (index) (nth index ranks)) (generic-order generic)) method)
                ranked))))
    (mapcar #'cdr (sort ranked #'ranks-before-p :key #'car))))

(defun cacheable-p (generic arguments)
  "True unless a method of GENERIC asks what the cache cannot tell about ARGUMENTS: whether a
function is generic."
  (or (notany #'functionp arguments)
      (notany (lambda (method)
                (intersection (method-specializers method)
                              (list (library-class generic-function)
                                    (library-class standard-generic-function))))
              (generic-methods generic))))

(defun find-effective-method (generic &rest arguments)
  "Returns the function that does what GENERIC should for the required ARGUMENTS, and caches it."
  (mapc #'current-layout arguments)
  (let ((function (effective-method generic (applicable-methods generic arguments) arguments)))
    (when (cacheable-p generic arguments)
      (apply #'cache-method function (generic-cache generic) arguments))
    function))

;;; Dispatchers

(defun passing-form (generic function)
  "Returns a form that calls the value of FUNCTION with the arguments that GENERIC was given."
  (let ((parameters (generic-parameters generic)))
    `(,(if (member '&rest parameters) 'apply 'funcall) ,function ,@(remove '&rest parameters))))

(defun make-dispatcher (generic documentation)
  "Returns the function that users call as GENERIC."
  (let ((required (lambda-list-section nil (generic-parameters generic))))
    (evaluate-for-library
     `(named-lambda ,(generic-name generic) ,(generic-parameters generic)
        ,@(and documentation (list documentation))
        ,(passing-form generic `(or (cached-method ',(generic-cache generic) ,@required)
                                    (find-effective-method ',generic ,@required)))))))

(defun new-generic (name lambda-list documentation)
  "Makes NAME a generic function without methods, whatever it was before. Returns the record."
  (when (and (symbolp name) (special-operator-p name))
    (bad-syntax "~s is a special operator, so it cannot have methods; choose another name" name))
  (let* ((required (lambda-list-section nil lambda-list))
         (generic (make-generic
                   :name name :lambda-list lambda-list
                   :parameters (append (mapcar #'copy-symbol required)
                                       (and (not (equal required lambda-list))
                                            (list '&rest (make-symbol "MORE"))))
                   :order (loop for index below (length required) collect index)
                   :cache (list (make-list (length required)))))
         (dispatcher (make-dispatcher generic documentation)))
    (set-function-lambda-list dispatcher lambda-list)
    (setf (generic-dispatcher generic) dispatcher)
    (push (generic-cache generic) *method-caches*)
    (push (cons dispatcher generic) (info (function-symbol name) :generics))
    (setf (fdefinition name) dispatcher)
    generic))

(defun find-generic (name)
  "Returns the record of the generic function NAME, or NIL if NAME is now something else."
  (and (fboundp name)
       (or (consp name) (names-function-p name))
       (function-generic (fdefinition name))))
