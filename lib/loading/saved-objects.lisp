;;;; Turning the objects in compiled code into flat lists of tokens, and back.
;;;;
;;;; A token is a number, a string or a keyword. So tokens print and read alike whatever packages
;;;; and readtables a program has, and however deep or circular its objects are. An object is one of
;;;; these:
;;;;
;;;;   index                             -count element... tail      (a list)
;;;;   :NUMBER number                    :CHARACTER code
;;;;   :STRING text                      :ARRAY dimensions element-type element...
;;;;   :CODES count code...              :TABLE test count {key value}...
;;;;   :SYMBOL name package-name         :MADE form count form...   (see MAKE-LOAD-FORM)
;;;;   :UNINTERNED name
;;;;
;;;; Both sides number the objects in the order in which they begin, each cons of a list among
;;;; them. An index stands for an earlier one, so that what was one object in a file stays one.
;;;; Nearly all of a program is lists and symbols met before, so those have the shortest tokens.

;;; Saving

(defstruct (saver (:copier nil))
  "The state of the saving of one file's objects."
  (tokens '())                          ; those not yet taken, the latest first
  (indexes (make-hash-table :test #'eq))
  (unmade '())                          ; the objects whose creation forms are being saved
  (initializers '()))                   ; the forms that wait until all of those are made

(defun put-tokens (saver &rest tokens)
  "Adds TOKENS to those of SAVER."
  (setf (saver-tokens saver) (revappend tokens (saver-tokens saver))))

(defun take-tokens (saver)
  "Returns the tokens that SAVER has been given since the last call."
  (nreverse (shiftf (saver-tokens saver) '())))

(defun give-index (object saver)
  "Gives OBJECT the next index."
  (let ((indexes (saver-indexes saver)))
    (setf (gethash object indexes) (hash-table-count indexes))))

(defun save-string (string saver)
  "Saves STRING, as codes if it has a character that a text file might not keep."
  (if (every (lambda (character)
               (or (<= 32 (char-code character) #xD7FF) (member character '(#\Newline #\Tab))))
             string)
      (put-tokens saver :string (copy-seq string))
      (progn (put-tokens saver :codes (length string))
             (loop for character across string do (put-tokens saver (char-code character))))))

(defun save-symbol (symbol saver)
  "Saves SYMBOL by its name and its package's."
  (let ((package (symbol-package symbol)))
    (put-tokens saver (if package :symbol :uninterned))
    (save-object (symbol-name symbol) saver)
    (when package (save-object (package-name package) saver))))

(defun save-list (list saver)
  "Saves the conses of LIST as far as any that has been saved before, and then its tail."
  (let ((cells (cons list (loop for cell = (cdr list) then (cdr cell)
                                while (and (consp cell) (not (gethash cell (saver-indexes saver))))
                                do (give-index cell saver)
                                collect cell))))
    (put-tokens saver (- (length cells)))
    (dolist (cell cells) (save-object (car cell) saver))
    (save-object (cdr (first (last cells))) saver)))

(defun save-array (array saver)
  "Saves ARRAY as a simple one."
  (put-tokens saver :array)
  (save-object (if (vectorp array) (list (length array)) (array-dimensions array)) saver)
  (save-object (copy-tree (array-element-type array)) saver)
  (dolist (element (array-elements array)) (save-object element saver)))

(defun save-table (table saver)
  "Saves the hash TABLE."
  (put-tokens saver :table)
  (save-object (hash-table-test table) saver)
  (put-tokens saver (hash-table-count table))
  (maphash (lambda (key value) (save-object key saver) (save-object value saver)) table))

(defun forms-to-make (object)
  "Returns a form that makes an object like OBJECT, and perhaps one that then fills it."
  (typecase object
    (package `(the-package ,(package-name object)))
    (pathname `(build-pathname ',(pathname-directory object) ',(pathname-name object)
                               ',(pathname-type object)))
    (random-state `(read-from-string ,(write-to-string object :readably t)))
    ((or function stream) (error "~s cannot be saved in a compiled file" object))
    (t (make-load-form object))))

(defun save-by-forms (object saver)
  "Saves the forms that make OBJECT. A form that fills it may mention the objects that are still
being made, and so waits for the outermost of them."
  (multiple-value-bind (creator initializer) (forms-to-make object)
    (put-tokens saver :made)
    (push object (saver-unmade saver))
    (save-object creator saver)
    (pop (saver-unmade saver))
    (when initializer (push initializer (saver-initializers saver)))
    (let ((due (and (null (saver-unmade saver)) (reverse (shiftf (saver-initializers saver) '())))))
      (put-tokens saver (length due))
      (dolist (form due) (save-object form saver)))))

(defun save-object (object saver)
  "Adds the tokens of OBJECT to those of SAVER."
  (let ((index (gethash object (saver-indexes saver))))
    (cond ((numberp object) (put-tokens saver :number object))
          ((characterp object) (put-tokens saver :character (char-code object)))
          ((member object (saver-unmade saver))
           (error "the form that makes a ~s needs that very object" (type-of object)))
          (index (put-tokens saver index))
          (t (give-index object saver)
             (typecase object
               (symbol (save-symbol object saver))
               (cons (save-list object saver))
               (string (save-string object saver))
               (array (save-array object saver))
               (hash-table (save-table object saver))
               (t (save-by-forms object saver)))))))

;;; Restoring

(defstruct (restorer (:copier nil))
  "The state of the restoring of one file's objects."
  (tokens '())                          ; those still to be used
  (objects (make-array 0 :adjustable t :fill-pointer 0)))

(defun next-token (restorer)
  "Removes the next token from RESTORER, and returns it."
  (pop (restorer-tokens restorer)))

(defun restore-list (count restorer)
  "Returns a list of COUNT conses, with the elements and the tail that come next."
  (let* ((list (make-list count))
         (last-cell (last list)))
    (loop for cell on list do (vector-push-extend cell (restorer-objects restorer)))
    (loop for cell on list do (setf (car cell) (restore-object restorer)))
    (setf (cdr last-cell) (restore-object restorer))
    list))

(defun restore-empty-object (kind restorer)
  "Returns an object of KIND, as yet without the parts that may lead back to it."
  (flet ((next () (restore-object restorer)))
    (ecase kind
      (:string (next-token restorer))
      (:codes (coerce (loop repeat (next-token restorer) collect (code-char (next-token restorer)))
                      'string))
      (:symbol (values (intern (next) (the-package (next)))))
      (:uninterned (make-symbol (next)))
      (:array (make-array (next) :element-type (next)))
      (:table (make-hash-table :test (next)))
      (:made (values (eval (next)))))))

(defun restore-parts (object kind restorer)
  "Fills OBJECT, which is of KIND."
  (flet ((next () (restore-object restorer)))
    (case kind
      (:array (dotimes (index (array-total-size object))
                (setf (row-major-aref object index) (next))))
      (:table (loop repeat (next-token restorer) do (setf (gethash (next) object) (next))))
      (:made (loop repeat (next-token restorer) do (eval (next)))))))

(defun restore-object (restorer)
  "Returns the object that the next tokens of RESTORER stand for."
  (let ((token (next-token restorer))
        (objects (restorer-objects restorer)))
    (cond ((integerp token)
           (if (minusp token) (restore-list (- token) restorer) (aref objects token)))
          ((eq token :number) (next-token restorer))
          ((eq token :character) (code-char (next-token restorer)))
          (t (let* ((index (vector-push-extend nil objects))
                    (object (restore-empty-object token restorer)))
               (setf (aref objects index) object)
               (restore-parts object token restorer)
               object)))))
