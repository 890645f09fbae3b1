;;;; Hints for a function that is undefined, and for a variable that has no value. See hints.lisp.

;;; Names from other languages

(defparameter *scheme-names*
  '(("DEFINE" . "(defun name (parameters) ...) for a function, or defparameter for a variable")
    ("SET!" . "setf") ("BEGIN" . "progn") ("DISPLAY" . "princ") ("NEWLINE" . "terpri")
    ("NULL?" . "null") ("EMPTY?" . "null") ("PAIR?" . "consp") ("ATOM?" . "atom")
    ("EQ?" . "eq") ("EQV?" . "eql") ("EQUAL?" . "equal") ("LIST?" . "listp")
    ("NUMBER?" . "numberp") ("SYMBOL?" . "symbolp") ("STRING?" . "stringp") ("ZERO?" . "zerop")
    ("EVEN?" . "evenp") ("ODD?" . "oddp") ("POSITIVE?" . "plusp") ("NEGATIVE?" . "minusp")
    ("LETREC" . "labels") ("FILTER" . "remove-if-not") ("FOR-EACH" . "mapc or dolist")
    ("FOLDL" . "reduce") ("FOLD-LEFT" . "reduce") ("LIST-REF" . "nth or elt")
    ("LIST-TAIL" . "nthcdr") ("MODULO" . "mod") ("REMAINDER" . "rem") ("QUOTIENT" . "truncate")
    ("SET-CAR!" . "(setf (car x) ...)") ("SET-CDR!" . "(setf (cdr x) ...)")
    ("MAKE-VECTOR" . "make-array") ("VECTOR-REF" . "aref") ("VECTOR-SET!" . "(setf (aref v i) ...)")
    ("STRING-APPEND" . "(concatenate 'string ...)") ("STRING-LENGTH" . "length")
    ("DEFINE-SYNTAX" . "defmacro") ("DEFINE-STRUCT" . "defstruct") ("ADD1" . "1+") ("SUB1" . "1-")
    ("ELSE" . "t in the last clause of a cond")))

(defparameter *foreign-names*
  '(("WHILE" . "(loop while test do ...)") ("FOR" . "dolist, dotimes or (loop for ...)")
    ("==" . "= for numbers and equal for lists") ("!=" . "/= or (not (equal ...))")
    ("%" . "mod") ("&&" . "and") ("LEN" . "length") ("PRINTLN" . "print or format")
    ("PRINTF" . "format") ("DEF" . "defun") ("DEFN" . "defun") ("POW" . "expt")
    ("TRUE" . "t") ("FALSE" . "nil") ("NONE" . "nil")))

(defun foreign-name-hint (symbol)
  "Returns a hint if SYMBOL is what another language would call something."
  (let ((scheme (assoc symbol *scheme-names* :test #'string=))
        (other (assoc symbol *foreign-names* :test #'string=)))
    (cond (scheme (format nil "~(~a~) is Scheme; Common Lisp has ~a" symbol (cdr scheme)))
          (other (format nil "for ~(~a~), Common Lisp has ~a" symbol (cdr other))))))

;;; Undefined functions

(defun absent-name-hint (symbol)
  "Returns a hint if SYMBOL is a part of another Lisp that tilelisp leaves out."
  (cond ((member symbol '(ed logical-pathname logical-pathname-translations
                          load-logical-pathname-translations translate-logical-pathname))
         (format nil "~a is standard Common Lisp, but tilelisp leaves it out" symbol))
        ((and (eq (symbol-package symbol) (find-package "EXT"))
              (not (fboundp symbol)) (not (boundp symbol)))
         (format nil "~a is an extension of another Lisp, and tilelisp leaves it out" symbol))
        ((and (partial-package-p (symbol-package symbol))
              (not (fboundp symbol)) (not (boundp symbol)))
         (format nil "tilelisp has only a part of ~a, and ~a is not in it~@[; ~a~]"
                 (package-name (symbol-package symbol)) symbol
                 (suggest-name symbol (symbols-passing #'fboundp (symbol-package symbol)))))))

(defun partial-use-hint (symbol)
  "Returns a hint if the package of SYMBOL uses some of which tilelisp has only a part."
  (let ((partial (and (symbol-package symbol)
                      (remove (find-package "EXT")
                              (remove-if-not #'partial-package-p
                                             (package-use-list (symbol-package symbol)))))))
    (and partial
         (format nil "if it is meant to come from ~{~a~^ or ~}: tilelisp has only a part of that"
                 (mapcar #'package-name partial)))))

(defun own-name-hint (name)
  "Returns a hint if NAME is spelt like a function that is out of reach."
  (let ((symbol (own-symbol name)))
    (cond ((and symbol (not (fboundp symbol))) *bare*)
          ((setq symbol (or symbol (namesake name #'fboundp)))
           (rewriting-fix "in this package, write ~a" symbol :blamed)))))

(defun local-variable-hint (name site)
  "Returns a hint if the undefined function NAME is a local variable at SITE."
  (and (member name (local-names site :variable))
       (if (eq (form-operator (form-at site)) 'function)
           (format nil "~s is a variable here; write it without #'" name)
           (called-variable-hint name))))

(defun undefined-function-hint (name site)
  "Returns a hint for a call of NAME at SITE."
  (cond ((and (consp name) (slot-reader-p (second name)))
         (format nil "~s only reads its slot; write :accessor in place of :reader" (second name)))
        ((and (consp name) (info (second name) :read-only))
         (format nil "the slot that ~s reads is :read-only" (second name)))
        ((consp name) (and (not (fboundp (second name)))
                           (undefined-function-hint (second name) nil)))
        ((fboundp name) (format nil "wrap it in a function: (lambda (x) (~(~s~) x ...))" name))
        ((null name) "NIL came where a function should; to pass one, write #' before it, as in #'+")
        ((absent-name-hint name))
        ((local-variable-hint name site))
        ((and (boundp name) (functionp (symbol-value name)))
         (format nil "~s is a variable here; call its value with (funcall ~(~s~) ...)" name name))
        ((and (boundp name) (not (keywordp name)))
         (format nil "~s is a variable; write it without parentheses" name))
        ((own-name-hint name))
        ((foreign-name-hint name))
        ((spelling-fix name (known-functions site)))
        ((unquoted-list-hint (form-at site)))
        (t (partial-use-hint name))))

(defun unreached-definition-hint (name position)
  "Returns a hint if the source that POSITION is in has a definition of the function NAME."
  (let* ((source (and position (symbolp name) (not (fboundp name)) (source-at position)))
         (line (and source (file-source-name-p (position-source-name position))
                    (definition-line name source))))
    (cond ((or (null line) (namesake name #'fboundp)) nil)
          ((and *top-level-position* (not *giving-warnings*)
                (> line (position-line *top-level-position*)))
           (format nil "~s is defined further down, at line ~d; call it after that" name line))
          (t (format nil "the definition of ~s at line ~d has not run; is it inside another form, ~
                          or a comment?" name line)))))

;;; Unbound variables

(defun name-shape-hint (name)
  "Returns a hint if the string NAME looks like something other than a variable."
  (flet ((holds (characters) (find-if (lambda (character) (find character characters)) name))
         (ends-with (end) (text-at-p end name (max 0 (- (length name) (length end))))))
    (cond ((holds "[]{}") "a list is written with parentheses, as in '(1 2 3)")
          ((some #'ends-with '(".LISP" ".LSP" ".TXT"))
           (rewriting-fix "a file's name is a string: ~a" (string-downcase name) :blamed))
          ((or (holds "+/") (text-at-p "-" name) (ends-with "-1"))
           "operators come first and need spaces around them, as in (+ n 1) or (- n 1)"))))

(defun global-name-hint (name site)
  "Returns a hint if the variable NAME, at SITE, is spelt as global variables and constants are."
  (let ((text (symbol-name name)))
    (and (or (marked-with-p #\+ name) (string/= text (string-trim "*" text)))
         (or (spelling-fix name (known-variables site))
             (cond ((marked-with-p #\+ name) "define it first, with defconstant")
                   ((marked-with-p #\* name) "define it first, with defvar or defparameter")
                   (t "a global variable has a star at each end, and is defined with defvar"))))))

(defun tree-holds-p (tree symbol)
  "True if SYMBOL is anywhere in TREE."
  (or (eq tree symbol)
      (and (consp tree) (or (tree-holds-p (car tree) symbol) (tree-holds-p (cdr tree) symbol)))))

(defun missing-comma-hint (name site)
  "Returns a hint if the code at SITE was made by a macro of the user's with the parameter NAME."
  (loop for place = site then (site-outer place)
        while place
        do (let* ((operator (form-operator (site-form place)))
                  (expander (and (symbolp operator) (macro-function operator))))
             (when (and expander (not (library-function-p expander))
                        (tree-holds-p (function-lambda-list expander) name))
               (return (format nil "~s is a parameter of the macro ~s; within its backquote it ~
                                    needs a comma: ,~(~s~)" name operator name))))
        until (written-p place)))

(defun unbound-variable-hint (name site position)
  "Returns a hint for a use of the variable NAME at SITE and POSITION."
  (cond ((member (form-operator (outer-form site)) '("HELP" "DESCRIBE") :test #'named-p)
         (rewriting-fix "to ask about a name, quote it: ~a" `',name :blamed))
        ((line-has-piece-p position (lambda (kind text)
                                      (and (eq kind :token) (text-at-p "//" text))))
         "a comment starts with a semicolon")
        ((and (named-p name "TILELISP") (null (outer-form site)))
         "tilelisp is a command for the shell; to get back there, type exit")
        ((bare-clause-hint (form-at site) name))
        ((missing-comma-hint name site))
        ((absent-name-hint name))
        ((foreign-name-hint name))
        ((special-variable-p name) (format nil "~s is declared, but has been given no value" name))
        ((and site (member name (names-bound-near site)))
         (format nil "a let gives ~s to its body only; check the parentheses, or write let* if ~
                      one binding uses another" name))
        ((or (macro-function name) (special-operator-p name))
         (format nil "~s needs a parenthesis before it: (~(~s~) ...)" name name))
        ((fboundp name)
         (format nil "~s is a function: call it as (~(~s~) ...), or pass it as #'~(~s~)"
                 name name name))
        ((global-name-hint name site))
        ((name-shape-hint (string name)))
        ((spelling-fix name (known-variables site)))
        ((some (lambda (form) (update-p form name)) (enclosing-forms site))
         "give it a first value, with let or defparameter")
        (t (rewriting-fix "for the symbol itself, quote it: ~a" `',name :blamed))))

(defun named-p (object name)
  "True if OBJECT is a symbol called NAME."
  (and (symbolp object) (string= object name)))
