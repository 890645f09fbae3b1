;;;; Guesses at what the user meant, for the hint under an error.


;;; Near names

(defun edit-distance (a b)
  "Returns how many characters must be added, dropped, changed or swapped to turn A into B."
  (let ((table (make-array (list (1+ (length a)) (1+ (length b))))))
    (flet ((same (i j) (and (plusp i) (plusp j) (char-equal (char a (1- i)) (char b (1- j))))))
      (dotimes (i (1+ (length a)) (aref table (length a) (length b)))
        (dotimes (j (1+ (length b)))
          (setf (aref table i j)
                (cond ((or (zerop i) (zerop j)) (+ i j))
                      ((same i j) (aref table (1- i) (1- j)))
                      ((and (same i (1- j)) (same (1- i) j)) (1+ (aref table (- i 2) (- j 2))))
                      (t (1+ (min (aref table (1- i) j) (aref table i (1- j))
                                  (aref table (1- i) (1- j))))))))))))

(defun name-distance (name other)
  "Returns how far the string OTHER is from NAME, or NIL if it is too far to be what was meant."
  (flet ((letters (string) (remove-if (lambda (character) (find character "*-_?")) string)))
    (let ((tolerance (min 2 (floor (length name) 3))))
      (cond ((or (string= name other) (> (length name) 60)) nil)
            ((> (abs (- (length name) (length other))) 3) nil)
            ((and (plusp (length (letters name))) (string= (letters name) (letters other))) 0)
            (t (let ((distance (edit-distance name other)))
                 (and (<= distance tolerance) distance)))))))

(defun nearest-name (name candidates)
  "Returns the first of the CANDIDATES, symbols or strings, that is nearest to NAME, or NIL."
  (loop with best and least
        for candidate in candidates
        for distance = (name-distance (string name) (string candidate))
        when (and distance (or (null least) (< distance least)))
          do (setq best candidate least distance)
        finally (return best)))

(defun symbols-passing (test &optional (package *package*))
  "Returns the symbols of PACKAGE that pass TEST, its own before those it inherits."
  (remove-if-not test (reverse (visible-symbols (the-package package)))))

(defun suggest-name (name candidates)
  "Returns a hint that names the nearest of CANDIDATES, or NIL."
  (let ((nearest (nearest-name name candidates)))
    (and nearest (format nil "did you mean ~s?" nearest))))

;;; The source around an error, in upper case

(defun source-before (position)
  "Returns the text from the start of the top-level form up to POSITION, but at most 40 lines."
  (loop with lines = '()
        for number from (if position (position-line position) 0) downto 1
        for line = (or (position-line-text (position-at-line position number)) "")
        repeat 40
        do (push (if lines line (subseq line 0 (column-index position line))) lines)
        until (text-at-p "(" line)
        finally (return (string-upcase (join-text lines #\Newline)))))

(defun source-at (position)
  "Returns the rest of the line from POSITION on."
  (let ((line (and position (position-line-text position))))
    (if line (string-upcase (subseq line (column-index position line))) "")))

(defun source-words (text)
  "Returns the words of TEXT, or of its end if it is long."
  (flet ((delimiterp (character) (or (char<= character #\Space) (find character "()'`,;\"#"))))
    (loop with end = (max 0 (- (length text) 4000))
          for start = (position-if-not #'delimiterp text :start end)
          while start
          do (setq end (or (position-if #'delimiterp text :start start) (length text)))
          collect (subseq text start end))))

(defun source-symbols (source)
  "Returns the user's own symbols in the text SOURCE, the last first."
  (remove-if #'standard-name-p (mapcar #'find-symbol (reverse (source-words source)))))

(defun flat-list-at (source)
  "Returns the list that SOURCE starts with, as text, if it is closed and holds no other list."
  (let ((end (and (text-at-p "(" source)
                  (position-if (lambda (character) (find character "()")) source :start 1))))
    (and end (char= (char source end) #\)) (subseq source 0 (1+ end)))))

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

(defun standard-name-p (symbol)
  "True if SYMBOL is one of Common Lisp's."
  (eq (symbol-package symbol) (symbol-package 'car)))

(defun absent-name-hint (symbol)
  "Returns a hint that the standard SYMBOL is left out."
  (format nil "~a is standard Common Lisp, but tilelisp leaves it out" symbol))

(defun absent-operator-p (symbol)
  "True if SYMBOL is standard, and not known to be other than a function or a macro."
  (and (standard-name-p symbol) (not (boundp symbol)) (not (member symbol lambda-list-keywords))
       (not (type-name-p symbol))))

(defun type-name-p (symbol)
  "True if SYMBOL names a type."
  (ignore-errors (typep nil symbol) t))

(defun misplaced-clause-hint (source)
  "Returns a hint if SOURCE starts as the last clause of a COND or a CASE does."
  (and (member (first (source-words source)) '("T" "OTHERWISE") :test #'equal)
       "this looks like a clause outside its cond or case; check the parentheses before it"))

(defun infix-hint (source)
  "Returns a hint if SOURCE starts with a list such as (x + 1)."
  (destructuring-bind (&optional left operator right &rest more)
      (source-words (or (flat-list-at source) ""))
    (and right (not more)
         (member operator '("+" "-" "*" "/" "=" "<" ">" "<=" ">=" "/=") :test #'string=)
         (format nil "the operator comes first: ~((~a ~a ~a)~)" operator left right))))

(defun unquoted-list-hint (source)
  "Returns a hint if SOURCE starts with a list such as (b 1 2), which looks like data."
  (let ((list (flat-list-at source)))
    (and list (eql (position #\Space list) 2)
         (format nil "if this list is data, quote it: '~(~a~)" list))))

(defun own-symbol (name)
  "Returns the public symbol of tilelisp's that is spelt like NAME, or NIL."
  (dolist (package '("TILELISP" "EXT"))
    (multiple-value-bind (symbol access) (find-symbol (string name) package)
      (when (eq access :external) (return symbol)))))

(defun own-name-hint (name)
  "Returns a hint if NAME is spelt like a function of tilelisp's that is out of reach."
  (let ((symbol (own-symbol name)))
    (cond ((null symbol) nil)
          ((fboundp symbol) (format nil "in this package, write ~(~s~)" symbol))
          (*bare* "--bare leaves out the puzzle builtins and the library"))))

(defun function-candidates (before)
  "Returns the names that a call may have meant, given the source BEFORE it."
  (append (and (or (search "(FLET" before) (search "(LABELS" before)) (source-symbols before))
          (symbols-passing #'fboundp)))

(defun undefined-function-hint (name before source)
  "Returns a hint for a call of NAME, given the source BEFORE it and the SOURCE from it on."
  (cond ((and (consp name) (slot-reader-p (second name)))
         (format nil "~s only reads its slot; write :accessor in place of :reader" (second name)))
        ((consp name) (and (not (fboundp (second name)))
                           (undefined-function-hint (second name) before "")))
        ((fboundp name) (format nil "wrap it in a function: (lambda (x) (~(~s~) x ...))" name))
        ((null name) "NIL came where a function should; to pass one, write #' before it, as in #'+")
        ((absent-operator-p name) (or (misplaced-clause-hint source) (absent-name-hint name)))
        ((and (boundp name) (functionp (symbol-value name)))
         (format nil "~s is a variable here; call its value with (funcall ~:*~(~s~) ...)" name))
        ((and (boundp name) (not (keywordp name)))
         (format nil "~s is a variable; write it without parentheses" name))
        ((own-name-hint name))
        ((foreign-name-hint name))
        ((suggest-name name (function-candidates before)))
        ((and (text-at-p "#'" source) (member name (source-symbols before)))
         (format nil "if ~s is a variable that holds a function, write it without #'" name))
        (t (unquoted-list-hint source))))

;;; Unbound variables

(defun name-shape-hint (name)
  "Returns a hint if the string NAME looks like something other than a variable."
  (flet ((holds (characters) (find-if (lambda (character) (find character characters)) name)))
    (cond ((holds "[]{}") "a list is written with parentheses, as in '(1 2 3)")
          ((or (search ".LISP" name) (search ".LSP" name) (search ".TXT" name))
           (format nil "a file's name is a string: \"~(~a~)\"" name))
          ((or (holds "+/") (text-at-p "-" name) (eql (search "-1" name) (- (length name) 2)))
           "operators come first and need spaces around them, as in (+ n 1) or (- n 1)"))))

(defun out-of-scope-hint (name before)
  "Returns a hint if the source BEFORE a use of NAME seems to bind it with LET."
  (and (search "(LET" before)
       (search (format nil "(~a " name) before :start2 (search "(LET" before))
       (format nil "a let gives ~s to its body only; check the parentheses, or write let* if ~
                    one binding uses another" name)))

(defun unbound-variable-hint (name before)
  "Returns a hint for a use of the variable NAME, given the source BEFORE it."
  (cond ((member (first (last (source-words before))) '("HELP" "DESCRIBE") :test #'equal)
         (format nil "to ask about a name, quote it: '~(~s~)" name))
        ((search "//" (subseq before (or (position #\Newline before :from-end t) 0)))
         "a comment starts with a semicolon")
        ((foreign-name-hint name))
        ((special-variable-p name) (format nil "~s is declared, but has been given no value" name))
        ((and (standard-name-p name) (text-at-p "*" (string name))) (absent-name-hint name))
        ((or (macro-function name) (special-operator-p name))
         (format nil "~s needs a parenthesis before it: (~:*~(~s~) ...)" name))
        ((fboundp name)
         (format nil "~s is a function: call it as (~:*~(~s ...), or pass it as #'~:*~s~)" name))
        ((name-shape-hint (string name)))
        ((out-of-scope-hint name before))
        ((some (lambda (set) (search (format nil "(~a ~a " set name) before)) '("SETQ" "SETF"))
         "give it a first value, with let or defparameter")
        ((suggest-name name (append (remove-if #'fboundp (source-symbols before))
                                    (symbols-passing #'boundp))))
        (t (format nil "for the symbol itself, quote it: '~(~s~)" name))))

;;; Wrong arguments

(defun wants-integer-p (type)
  "True if TYPE takes small integers, and no floats."
  (and (or (typep 0 type) (typep 1 type)) (not (typep 1.0 type))))

(defun inexact-index-hint (number)
  "Returns a hint for a ratio or a float, NUMBER, that came where an integer was needed."
  (cond ((rationalp number) "/ gives a fraction; (floor a b) gives a whole number")
        ((or *clisp* (/= number (round number))) "round or floor makes an integer of a float")
        (t "use isqrt or round; or run with --clisp, under which (sqrt 9) is the integer 3")))

(defun type-error-hint (datum type source)
  "Returns a hint for a DATUM that is not of TYPE, given the SOURCE from the call on."
  (cond ((and (typep datum '(or float ratio)) (wants-integer-p type)) (inexact-index-hint datum))
        ((typep datum '(cons (eql lambda))) "write (lambda ...) with no quote before it")
        ((typep datum '(cons (eql function))) "#' is idle in a quoted list: use (list #'f ...)")
        ((and datum (eq datum (find-symbol "FAIL")))
         "a search found no solution; check its result with listp")
        ((and (listp datum) (text-at-p "(NTH " source)) "the index comes first: (nth 0 list)")))

(defun keyword-hint (condition)
  "If CONDITION's message refuses one keyword and lists others, suggests the nearest of those."
  (let ((culprit (find-if #'keywordp (slot-value condition 'own-message) :from-end t)))
    (and culprit
         (suggest-name culprit
                       (loop for word in (source-words (print-briefly condition nil 1000))
                             when (and (text-at-p ":" word)
                                       (find-symbol (string-upcase (subseq word 1)) "KEYWORD"))
                               collect it)))))

(defun own-type-hint (condition)
  "Returns a hint if CONDITION is about the name BOARD-ERROR, which needs its package."
  (and (search "BOARD-ERROR is not" (print-briefly condition nil 100))
       "write tilelisp:board-error"))

;;; Any error

(defun guess-hint (condition before source)
  "Returns a hint for CONDITION, given the source BEFORE its place and the SOURCE from there on."
  (typecase condition
    ((satisfies own-type-hint) (own-type-hint condition))
    (undefined-function (undefined-function-hint (cell-error-name condition) before source))
    (undefined-type (suggest-name (cell-error-name condition)
                                  (symbols-passing (lambda (name) (find-class name nil)))))
    (unbound-variable (unbound-variable-hint (cell-error-name condition) before))
    (type-error (or (keyword-hint condition)
                    (type-error-hint (type-error-datum condition)
                                     (type-error-expected-type condition) source)))
    (program-error (or (keyword-hint condition) (misplaced-clause-hint source)))
    (file-error (and (find #\\ source)
                     "a string drops each single backslash; write / between the parts of a path"))
    (storage-condition
     (and (search "stack" (princ-to-string condition)) (search "(DEFUN" before)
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

(defun choose-hint (condition position)
  "Returns the likeliest hint for CONDITION, which arose at POSITION, or NIL."
  (let ((source (source-at position)))
    (or (and (typep condition '(or undefined-function program-error)) (infix-hint source))
        (condition-hint condition)
        (and (typep condition 'undefined-function)
             (ignore-errors (unreached-definition-hint (cell-error-name condition) position)))
        (and (text-at-p "(FORMAT \"" source) "the destination comes first: (format t \"...\")")
        (ignore-errors (guess-hint condition (source-before position) source)))))
