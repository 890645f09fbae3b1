;;;; What a name in the user's code may have meant.

(defun standard-name-p (symbol)
  "True if SYMBOL is one of Common Lisp's."
  (eq (symbol-package symbol) (symbol-package 'car)))

(defun own-symbol (name)
  "Returns the public symbol of tilelisp's that is spelt like NAME, or NIL."
  (dolist (package '("TILELISP" "EXT"))
    (multiple-value-bind (symbol access) (find-symbol (string name) package)
      (when (eq access :external) (return symbol)))))

(defconstant +most-spelling-searches+ 100
  "How many unknown names of a pass are compared with all the known ones. A program with more
lacks a file, rather than a letter, and to compare them all would take quadratic time.")

(defun known-names (site kind test)
  "Returns the local names of KIND at SITE, which may be NIL, and the global ones that pass TEST."
  (append (local-names site kind)
          (and (or (not *giving-warnings*)
                   (<= (incf (pass-spelling-searches *pass*)) +most-spelling-searches+))
               (symbols-passing test))))

(defun known-functions (site)
  "Returns the names that can be called from SITE, which may be NIL."
  (known-names site :function #'fboundp))

(defun known-variables (site)
  "Returns the variables that can be read from SITE, which may be NIL."
  (known-names site :variable #'boundp))

(defun marked-with-p (character name)
  "True if the symbol NAME starts and ends with CHARACTER, as *goal* and +width+ do."
  (let ((text (symbol-name name)))
    (and (> (length text) 2)
         (char= character (char text 0) (char text (1- (length text)))))))
