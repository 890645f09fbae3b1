;;;; Guesses at what the user meant, for the hint under an error or a warning.
;;;;
;;;; A SITE gives the form at fault, those round it and its scope. It is NIL if there is none. Each
;;;; guess is a function that returns NIL, a string or a FIX (fixes.lisp), and FIND-HINT tries them
;;;; from the most particular to the most general. They go by the slots of the condition, the forms
;;;; and the reader's scan of the source, and never by the wording of a message.

(defun form-at (site)
  "Returns the form at SITE, or NIL."
  (and site (site-form site)))

(defun line-has-piece-p (position test)
  "True if TEST holds of the kind and the text of some piece on the line of POSITION."
  (let ((line (or (and position (position-line-text position)) "")))
    (map-pieces (lambda (piece)
                  (when (funcall test (piece-kind piece) (piece-text piece line))
                    (return-from line-has-piece-p t)))
                (text-pieces line))
    nil))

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

;;; Lists that are no calls

(defun misplaced-clause-hint (site)
  "Returns a hint if the form at SITE is like a clause of a COND or a CASE."
  (let* ((operator (form-operator (form-at site)))
         (owner (and site (enclosing-site (site-outer site) '(cond case ecase typecase)))))
    (cond ((and owner (or (member operator '(t otherwise))
                          (and (consp operator) (rest (form-at site))
                               (eq (first (site-form owner)) 'cond)
                               (not (member (form-at site) (mapcar #'form-operator
                                                                   (rest (site-form owner))))))))
           (format nil "this looks like a clause of the ~(~a~) that the clause before it has ~
                        swallowed; that one lacks a )" (first (site-form owner))))
          ((member operator '(t otherwise))
           "this looks like a clause outside its cond or case; check the parentheses before it"))))

(defun infix-hint (form)
  "Returns a hint if FORM is a list such as (x + 1)."
  (and (typep form '(cons atom (cons (member + - * / = < > <= >= /=) (cons t null))))
       (not (member (first form) '(apply funcall mapcar reduce)))
       (rewriting-fix "the operator comes first: ~a"
                      (list (second form) (first form) (third form)))))

(defun unquoted-list-hint (form)
  "Returns a hint if FORM is a list such as (b 1 2), which looks like data."
  (and (typep form '(cons symbol cons)) (= (length (symbol-name (first form))) 1)
       (every #'atom form)
       (rewriting-fix "if this list is data, quote it: ~a" `',form)))

(defun illegal-call-hint (form)
  "Returns a hint for the list FORM, which does not start with the name of a function."
  (let ((operator (first form)))
    (cond ((symbolp operator) nil)
          ((quoted-name-p operator)
           (rewriting-fix "drop the quote: ~a" (cons (second operator) (rest form))))
          ((and (member operator '(1 -1)) (typep (rest form) '(cons (or symbol cons) null)))
           (rewriting-fix "the sign comes after the 1: ~a"
                          (cons (if (= operator 1) '1+ '1-) (rest form))))
          ((and (atom operator) (null (rest form)))
           (make-fix (format nil "for the value itself, drop the parentheses; for a list of it, ~
                                  write ~a" (brief-code `',form))
                     (code-text operator) :form))
          ((atom operator) (rewriting-fix "for the list itself, quote it: ~a" `',form))
          (t (format nil "there may be one pair of parentheses too many~@[; ~a~]; or, for the ~
                          list itself, quote it: '~a"
                     (and (rest form) "to do several things in turn, write (progn ...)")
                     (brief-code form))))))

(defun bare-clause-hint (form &optional name)
  "Returns a hint if FORM is a COND, as in (cond (null l) 0), in which a test stands in place of a
clause. If NAME is given, it must be the function that the test calls."
  (and (eq (form-operator form) 'cond)
       (finite-list-p form)
       (loop for (test result) on (rest form)
             for operator = (form-operator test)
             when (and (consp test) (symbolp operator) (fboundp operator)
                       (or (null name) (eq operator name)))
               return (format nil "each clause needs parentheses round its test and its result: ~a"
                              (brief-code (list test result))))))

(defun malformed-hint (form)
  "Returns a hint for FORM, which could not be compiled."
  (cond ((bare-binding-p form) (bare-binding-fix form))
        ((bare-clause-hint form))
        ((typep form '(cons (eql if) (cons t (cons t (cons t cons)))))
         "to do several things in one branch, write (progn ...); or is a ) missing before this?")))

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

;;; Wrong arguments

(defun wants-integer-p (type)
  "True if TYPE takes small integers, and no floats."
  (and (or (typep 0 type) (typep 1 type)) (not (typep 1.0 type))))

(defun inexact-index-hint (number)
  "Returns a hint for a ratio or a float, NUMBER, that came where an integer was needed."
  (cond ((rationalp number) "/ gives a fraction; (floor a b) gives a whole number")
        ((or *clisp* (/= number (round number))) "round or floor makes an integer of a float")
        (t "use isqrt or round; or run with --clisp, under which (sqrt 9) is the integer 3")))

(defun type-error-hint (datum type form)
  "Returns a hint for a DATUM that is not of TYPE, in the call FORM."
  (cond ((and (typep datum '(or float ratio)) (wants-integer-p type)) (inexact-index-hint datum))
        ((typep datum '(cons (eql lambda))) "write (lambda ...) with no quote before it")
        ((typep datum '(cons (eql function))) "#' is idle in a quoted list: use (list #'f ...)")
        ((and datum (eq datum (find-symbol "FAIL")))
         "a search found no solution; check its result with listp")
        ((and (eq (form-operator form) 'nth)
              (if (listp datum) (wants-integer-p type) (integerp datum)))
         "the index comes first: (nth 0 list)")))

(defun type-keywords (type)
  "Returns the keywords that TYPE lists by name."
  (case (form-operator type)
    (member (remove-if-not #'keywordp (rest type)))
    (or (mapcan #'type-keywords (copy-list (rest type))))))

(defun keyword-hint (given choices)
  "Suggests the nearest of the keywords CHOICES, if what was GIVEN is a keyword too."
  (and (keywordp given) (spelling-fix given choices)))

(defun undefined-type-hint (name)
  "Returns a hint for NAME, which stands where the name of a type or a class should."
  (let ((own (own-symbol name)))
    (cond ((and own (find-class own nil)) (format nil "write ~(~s~)" own))
          ((absent-name-hint name))
          (t (suggest-name name (symbols-passing (lambda (other) (find-class other nil))))))))

;;; Any error

(defun guess-hint (condition position site)
  "Returns a hint for CONDITION, which arose at POSITION and SITE, by its type."
  (typecase condition
    (undefined-function (or (unreached-definition-hint (cell-error-name condition) position)
                            (neighbor-hint condition position)
                            (undefined-function-hint (cell-error-name condition) site)))
    (undefined-type (undefined-type-hint (cell-error-name condition)))
    (unbound-variable (or (neighbor-hint condition position)
                          (unbound-variable-hint (cell-error-name condition) site position)))
    (type-error (let ((datum (type-error-datum condition))
                      (type (type-error-expected-type condition)))
                  (or (keyword-hint datum (type-keywords type))
                      (type-error-hint datum type (form-at site)))))
    (unknown-keyword (keyword-hint (unknown-keyword-given condition)
                                   (unknown-keyword-choices condition)))
    (illegal-call (illegal-call-hint (illegal-call-form condition)))
    (program-error (malformed-hint (form-at site)))
    (file-error (and (line-has-piece-p position (lambda (kind text)
                                                  (and (eq kind :string) (find #\\ text))))
                     "a string drops each single backslash; write / between the parts of a path"))
    (stack-overflow
     (and (in-function-p site)
          "check that the recursion has a base case, and that each call comes nearer to it"))))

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

(defun find-hint (condition position &optional site)
  "Returns the likeliest hint for CONDITION, which arose at POSITION and SITE, or NIL.
A guess may fail on a form of any shape, and then there is no hint."
  (let ((form (form-at site)))
    (or (and (typep condition '(or undefined-function program-error))
             (ignore-errors (or (infix-hint form) (misplaced-clause-hint site))))
        (condition-hint condition)
        (and (typep form '(cons (eql format) (cons string)))
             "the destination comes first: (format t \"...\")")
        (ignore-errors (guess-hint condition position site)))))

(defun choose-hint (condition position &optional site)
  "Returns the text of the likeliest hint for CONDITION, which arose at POSITION and SITE, or NIL."
  (hint-text (find-hint condition position site)))
