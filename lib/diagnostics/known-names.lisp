;;;; What a name in the user's code may have meant.

(defun standard-name-p (symbol)
  "True if SYMBOL is one of Common Lisp's."
  (eq (symbol-package symbol) (symbol-package 'car)))

(defun own-symbol (name)
  "Returns the public symbol of tilelisp's that is spelt like NAME, or NIL."
  (dolist (package '("TILELISP" "EXT"))
    (multiple-value-bind (symbol access) (find-symbol (string name) package)
      (when (eq access :external) (return symbol)))))

(defun known-functions (site)
  "Returns the names that can be called from SITE, which may be NIL."
  (append (local-names site :function) (symbols-passing #'fboundp)))

(defun known-variables (site)
  "Returns the variables that can be read from SITE, which may be NIL."
  (append (local-names site :variable) (symbols-passing #'boundp)))

(defun text-words (text)
  "Returns the words of the Lisp TEXT, in upper case."
  (flet ((delimiterp (character) (or (char<= character #\Space) (find character "()'`,;\"#"))))
    (loop with end = 0
          for start = (position-if-not #'delimiterp text :start end)
          while start
          do (setq end (or (position-if #'delimiterp text :start start) (length text)))
          collect (string-upcase (subseq text start end)))))
