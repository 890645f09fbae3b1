;;;; Guesses at what the user meant, for the hint under an error or a warning.
;;;;
;;;; A SITE gives the form at fault, those round it and its scope. It is NIL if there is none.

(defun form-at (site)
  "Returns the form at SITE, or NIL."
  (and site (site-form site)))

(defun brief-code (form)
  "Returns FORM as it would be typed."
  (let ((*print-case* :downcase))
    (print-briefly form t 80)))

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
       (format nil "the operator comes first: ~a"
               (brief-code (list (second form) (first form) (third form))))))

(defun unquoted-list-hint (form)
  "Returns a hint if FORM is a list such as (b 1 2), which looks like data."
  (and (typep form '(cons symbol cons)) (= (length (symbol-name (first form))) 1)
       (every #'atom form)
       (format nil "if this list is data, quote it: '~a" (brief-code form))))

;;; Undefined functions

(defun absent-name-hint (symbol)
  "Returns a hint if SYMBOL is a part of another Lisp that tilelisp leaves out."
  (cond ((member symbol '(ed logical-pathname logical-pathname-translations
                          load-logical-pathname-translations translate-logical-pathname))
         (format nil "~a is standard Common Lisp, but tilelisp leaves it out" symbol))
        ((and (eq (symbol-package symbol) (find-package "EXT"))
              (not (fboundp symbol)) (not (boundp symbol)))
         (format nil "~a is an extension of another Lisp, and tilelisp leaves it out" symbol))))

(defun own-name-hint (name)
  "Returns a hint if NAME is spelt like a function of tilelisp's that is out of reach."
  (let ((symbol (own-symbol name)))
    (cond ((null symbol) nil)
          ((fboundp symbol) (format nil "in this package, write ~(~s~)" symbol))
          (t *bare*))))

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
        ((consp name) (and (not (fboundp (second name)))
                           (undefined-function-hint (second name) nil)))
        ((fboundp name) (format nil "wrap it in a function: (lambda (x) (~(~s~) x ...))" name))
        ((null name) "NIL came where a function should; to pass one, write #' before it, as in #'+")
        ((absent-name-hint name))
        ((local-variable-hint name site))
        ((and (boundp name) (functionp (symbol-value name)))
         (format nil "~s is a variable here; call its value with (funcall ~:*~(~s~) ...)" name))
        ((and (boundp name) (not (keywordp name)))
         (format nil "~s is a variable; write it without parentheses" name))
        ((own-name-hint name))
        ((foreign-name-hint name))
        ((spelling-fix name (known-functions site)))
        (t (unquoted-list-hint (form-at site)))))

;;; Unbound variables

(defun name-shape-hint (name)
  "Returns a hint if the string NAME looks like something other than a variable."
  (flet ((holds (characters) (find-if (lambda (character) (find character characters)) name)))
    (cond ((holds "[]{}") "a list is written with parentheses, as in '(1 2 3)")
          ((or (search ".LISP" name) (search ".LSP" name) (search ".TXT" name))
           (format nil "a file's name is a string: \"~(~a~)\"" name))
          ((or (holds "+/") (text-at-p "-" name) (eql (search "-1" name) (- (length name) 2)))
           "operators come first and need spaces around them, as in (+ n 1) or (- n 1)"))))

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

(defun unbound-variable-hint (name site line)
  "Returns a hint for a use of the variable NAME at SITE, whose LINE of source is given."
  (cond ((member (form-operator (outer-form site)) '("HELP" "DESCRIBE") :test #'named-p)
         (format nil "to ask about a name, quote it: '~(~s~)" name))
        ((search "//" line) "a comment starts with a semicolon")
        ((missing-comma-hint name site))
        ((absent-name-hint name))
        ((foreign-name-hint name))
        ((special-variable-p name) (format nil "~s is declared, but has been given no value" name))
        ((and site (member name (names-bound-near site)))
         (format nil "a let gives ~s to its body only; check the parentheses, or write let* if ~
                      one binding uses another" name))
        ((or (macro-function name) (special-operator-p name))
         (format nil "~s needs a parenthesis before it: (~:*~(~s~) ...)" name))
        ((fboundp name)
         (format nil "~s is a function: call it as (~:*~(~s ...), or pass it as #'~:*~s~)" name))
        ((name-shape-hint (string name)))
        ((spelling-fix name (known-variables site)))
        ((some (lambda (form) (update-p form name)) (enclosing-forms site))
         "give it a first value, with let or defparameter")
        (t (format nil "for the symbol itself, quote it: '~(~s~)" name))))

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

(defun keyword-hint (condition)
  "If CONDITION's message refuses one keyword and lists others, suggests the nearest of those."
  (let ((culprit (find-if #'keywordp (slot-value condition 'own-message) :from-end t)))
    (and culprit
         (suggest-name culprit
                       (loop for word in (text-words (print-briefly condition nil 1000))
                             when (and (text-at-p ":" word)
                                       (find-symbol (subseq word 1) "KEYWORD"))
                               collect it)))))

(defun own-type-hint (condition)
  "Returns a hint if CONDITION is about the name BOARD-ERROR, which needs its package."
  (and (search "BOARD-ERROR is not" (print-briefly condition nil 100))
       "write tilelisp:board-error"))

;;; Any error

(defun guess-hint (condition site line)
  "Returns a hint for CONDITION, which arose at SITE, whose LINE of source is given."
  (typecase condition
    ((satisfies own-type-hint) (own-type-hint condition))
    (undefined-function (undefined-function-hint (cell-error-name condition) site))
    (undefined-type (or (absent-name-hint (cell-error-name condition))
                        (suggest-name (cell-error-name condition)
                                      (symbols-passing (lambda (name) (find-class name nil))))))
    (unbound-variable (unbound-variable-hint (cell-error-name condition) site line))
    (type-error (or (keyword-hint condition)
                    (type-error-hint (type-error-datum condition)
                                     (type-error-expected-type condition) (form-at site))))
    (program-error (keyword-hint condition))
    (file-error (and (find #\\ line)
                     "a string drops each single backslash; write / between the parts of a path"))
    (storage-condition
     (and (search "stack" (princ-to-string condition)) (in-function-p site)
          "check that the recursion has a base case, and that each call comes nearer to it"))))

(defun unreached-definition-hint (name position)
  "Returns a hint if the file that POSITION is in has a definition of the function NAME."
  (let* ((text (and (position-line-text position) (file-contents (position-source-name position))))
         (start (search (format nil "(defun ~a " name) (or text "") :test #'char-equal))
         (line (and start (1+ (count #\Newline text :end start)))))
    (cond ((or (null line) (fboundp name)) nil)
          ((and *top-level-position* (> line (position-line *top-level-position*)))
           (format nil "~s is defined further down, at line ~d; call it after that" name line))
          (t (format nil "the defun of ~s at line ~d has not run; is it inside another form, ~
                          or a comment?" name line)))))

(defun find-hint (condition position &optional site)
  "Returns the likeliest hint for CONDITION, which arose at POSITION and SITE, or NIL."
  (let ((form (form-at site))
        (line (or (and position (position-line-text position)) "")))
    (or (and (typep condition '(or undefined-function program-error))
             (or (infix-hint form) (ignore-errors (misplaced-clause-hint site))))
        (condition-hint condition)
        (and (typep condition 'undefined-function)
             (ignore-errors (unreached-definition-hint (cell-error-name condition) position)))
        (and (typep form '(cons (eql format) (cons string)))
             "the destination comes first: (format t \"...\")")
        (ignore-errors (guess-hint condition site line)))))

(defun choose-hint (condition position &optional site)
  "Returns the text of the likeliest hint for CONDITION, which arose at POSITION and SITE, or NIL."
  (hint-text (find-hint condition position site)))
