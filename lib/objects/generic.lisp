;;;; Generic functions: choosing the methods that apply to a call.
;;;;
;;;; What users call is an ordinary function, the dispatcher. Choosing and combining methods is
;;;; slow, so it is done once for each kind of arguments that occurs:
;;;;
;;;; 1. The dispatcher looks the classes of its arguments up in the generic function's cache. Once
;;;;    the dispatcher is hot, src/native turns that into a few comparisons.
;;;; 2. If they are new, APPLICABLE-METHODS finds and sorts the methods, combination.lisp makes one
;;;;    plain function of them, the effective method, and that goes into the cache.
;;;; 3. The dispatcher calls the effective method.
;;;;
;;;; The invariant: whatever could change the choice empties the cache. A change of methods empties
;;;; that of one generic function, and the redefinition of a class empties them all.
;;;;
;;;; A specializer is a class or a list (EQL object).

(define-named-types
  (generic-function (compiled-function) (and (function-generic x) t))
  (standard-generic-function (generic-function) (and (function-generic x) t)))

(define-slot-accessors method- *method-slot-names*
  generic                               ; the one that it is in, if any
  roles                                 ; its qualifiers: METHOD-QUALIFIERS is a generic function
  specializers lambda-list documentation
  maker                                 ; returns its function: see CHAIN-METHODS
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
  (loose-methods '())                   ; those that are in no file: see method-files.lisp
  class-files                           ; NIL or a table, for each required argument
  (inline-methods '())                  ; those that DEFGENERIC's own options gave
  cache)                                ; (columns . table), as CACHED-METHOD describes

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
  "Returns a form that calls the value of FUNCTION with the arguments that GENERIC was given.
Most calls give only the required ones, and then no list needs to be spread."
  (let* ((parsed (parse-lambda-list (generic-parameters generic)))
         (required (lambda-list-required parsed))
         (more (and (lambda-list-rest parsed) (parameter-variable (lambda-list-rest parsed)))))
    (if more
        `(if ,more (apply ,function ,@required ,more) (funcall ,function ,@required))
        `(funcall ,function ,@required))))

(defun make-dispatcher (generic documentation)
  "Returns the function that users call as GENERIC."
  (let ((required (required-parameters (generic-parameters generic))))
    (evaluate-for-library
     `(named-lambda ,(generic-name generic) ,(generic-parameters generic)
        ,@(and documentation (list documentation))
        ,(passing-form generic `(or (cached-method ',(generic-cache generic) ,@required)
                                    (find-effective-method ',generic ,@required)))))))

(defun new-generic (name lambda-list documentation)
  "Makes NAME a generic function without methods, whatever it was before. Returns the record."
  (when (and (symbolp name) (special-operator-p name))
    (bad-syntax "~s is a special operator, so it cannot have methods; choose another name" name))
  (let* ((required (required-parameters lambda-list))
         (generic (make-generic
                   :name name :lambda-list lambda-list
                   :parameters (append (mapcar #'copy-symbol required)
                                       (and (not (equal required lambda-list))
                                            (list '&rest (make-symbol "MORE"))))
                   :order (loop for index below (length required) collect index)
                   :class-files (make-list (length required))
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
