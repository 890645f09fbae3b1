;;;; Telling tilelisp's own functions from the student's.
;;;;
;;;; A student's IDA* that is misnamed, or that failed to load, leaves the name to the builtin. And
;;;; one that calls a builtin works here, but not under grade. The checkers say so in both cases.

(defun built-in-name (function)
  "Returns the public name of FUNCTION if it is one of ours that grade withholds, or else NIL."
  (let* ((function (untraced function))
         (name (function-name function)))
    (and (withheld-function-p function)
         (symbolp name)
         (eq (nth-value 1 (find-symbol (symbol-name name) "TILELISP")) :external)
         name)))

(defun symbols-in-reach ()
  "Returns the symbols by which the user's code is likely to reach a builtin."
  (let ((symbols (make-hash-table :test #'eq)))
    (dolist (package (list *package* "COMMON-LISP-USER" "TILELISP"))
      (do-symbols (symbol package)
        (setf (gethash symbol symbols) t)))
    (loop for symbol being the hash-keys of symbols collect symbol)))

(defun names-built-in-p (symbol)
  "True if the function SYMBOL is a builtin."
  (and (names-function-p symbol) (built-in-name (fdefinition symbol))))

(defun holds-built-in-p (symbol)
  "True if the value of the variable SYMBOL is a builtin."
  (and (boundp symbol) (not (constantp symbol))
       (functionp (symbol-value symbol)) (built-in-name (symbol-value symbol))))

(defun call-watching-built-ins (watcher function)
  "Calls FUNCTION. Meanwhile WATCHER is given each builtin that the user's code calls, by a name or
through a global variable."
  (let* ((symbols (symbols-in-reach))
         (variables (remove-if-not #'holds-built-in-p symbols)))
    (labels ((watch (name definition arguments)
               (declare (ignore name))
               (funcall watcher definition)
               (apply definition arguments))
             (watched-value (variable)
               (let ((definition (symbol-value variable)))
                 (standing-in-for definition
                                  (lambda (&rest arguments)
                                    (watch variable definition arguments))))))
      (progv variables (mapcar #'watched-value variables)
        (call-watching (remove-if-not #'names-built-in-p symbols) #'watch function)))))

(defun built-ins-called (function)
  "Calls FUNCTION. Returns its value, and the builtins that the user's code called meanwhile."
  (let ((called '()))
    (values (call-watching-built-ins (lambda (built-in) (pushnew built-in called)) function)
            (reverse called))))

(defun report-built-in-solver (name)
  "Says that the solver just checked is our own NAME."
  (format t "Note: this is tilelisp's own ~a, and no function of yours.~%~
             If you meant yours, check its name, and that its file has loaded.~%"
          (symbol-name name)))

(defun report-built-ins-used (built-ins)
  "Says that the user's function depends on the functions BUILT-INS, if there are any."
  (let ((names (remove nil (mapcar #'built-in-name built-ins))))
    (when names
      (format t "Note: it uses the built-in ~{~a~#[~; and ~:;, ~]~}, ~
                 which tilelisp grade withholds.~%~
                 Write your own before you hand it in. tilelisp --bare runs without the builtins.~%"
              (mapcar #'symbol-name (remove-duplicates names :from-end t))))))
