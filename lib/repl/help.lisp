;;;; Asking about names: HELP, APROPOS and DESCRIBE.

(define-public "EXT" help)

(defparameter *overview* "Type a form, such as (+ 1 2), and press Enter. It may span several lines.

  (load \"homework.lisp\")   load a file          (reload)     load it again
  (help 'mapcar)           explain a name       (time form)  measure FORM
  (apropos \"string\")       search for names     (break)      pause a program
  (trace f)                show the calls of F  (untrace)    stop tracing
  (dribble \"log.txt\")      record the session   (dribble)    stop recording
  (step form)              go form by form      exit         leave
  *  **  ***               the last values

Tab completes a name, Up recalls a form, and Ctrl-C stops a computation.
In the shell, `tilelisp check homework.lisp` finds mistakes without running the file.")

(defparameter *special-operators*
  '((block (name &body forms) "Evaluates FORMS, which RETURN-FROM NAME can leave.")
    (catch (tag &body forms) "Evaluates FORMS, which a THROW to TAG can leave.")
    (eval-when (situations &body forms) "Evaluates FORMS if SITUATIONS include :EXECUTE.")
    (flet (definitions &body forms) "Evaluates FORMS with local functions, each like a DEFUN.")
    (function (name) "Returns the function that NAME names. Written #'name.")
    (go (tag) "Jumps to TAG in a TAGBODY around it.")
    (if (test then &optional else) "Evaluates THEN if TEST is not NIL, and otherwise ELSE.")
    (labels (definitions &body forms) "Like FLET, but the functions may call one another.")
    (let (bindings &body forms) "Evaluates FORMS with a variable for each (name value) binding.")
    (let* (bindings &body forms) "Like LET, but each binding can use those before it.")
    (load-time-value (form &optional read-only) "Evaluates FORM once, when the code is loaded.")
    (locally (&body forms) "Evaluates FORMS, which may start with declarations.")
    (macrolet (definitions &body forms) "Evaluates FORMS with local macros.")
    (multiple-value-call (function &rest forms) "Calls FUNCTION with all the values of FORMS.")
    (multiple-value-prog1 (form &body forms) "Evaluates all, and returns the values of FORM.")
    (progn (&body forms) "Evaluates FORMS in order, and returns the values of the last.")
    (progv (symbols values &body forms) "Evaluates FORMS with SYMBOLS bound dynamically to VALUES.")
    (quote (object) "Returns OBJECT without evaluating it. Written 'object.")
    (return-from (name &optional value) "Leaves the block or function NAME with VALUE.")
    (setq (variable value &rest more) "Gives each VARIABLE its VALUE, and returns the last.")
    (symbol-macrolet (definitions &body forms) "Evaluates FORMS with symbols that stand for forms.")
    (tagbody (&rest tags-and-forms) "Evaluates the forms in order; GO jumps to a tag among them.")
    (the (type form) "Returns the values of FORM, which the programmer says are of TYPE.")
    (throw (tag value) "Leaves the innermost CATCH of TAG with VALUE.")
    (unwind-protect (form &body cleanup) "Evaluates FORM, then CLEANUP however FORM was left."))
  "The lambda list and the description of each special operator.")

(defun lambda-list-text (object)
  "Returns OBJECT, a lambda list or a part of one, in lower case and without package prefixes."
  (typecase object
    ((cons (eql quote) (cons t null)) (format nil "'~a" (lambda-list-text (second object))))
    ((cons (eql function) (cons t null)) (format nil "#'~a" (lambda-list-text (second object))))
    (cons (format nil "(~{~a~^ ~}~@[ . ~a~])"
                  (loop for part in (ldiff object (cdr (last object)))
                        collect (lambda-list-text part))
                  (and (cdr (last object)) (lambda-list-text (cdr (last object))))))
    (symbol (format nil "~:[~;:~]~(~a~)" (keywordp object) object))
    (t (print-briefly object t 60))))

(defstruct (help-entry (:constructor make-help-entry (heading kind documentation)) (:copier nil))
  "One meaning of a name."
  heading                               ; such as (mapcar function list &rest more), or *x* = 3
  kind                                  ; such as "function"
  documentation)                        ; a string, or NIL

(defun function-entry (name function kind)
  "Returns the entry for FUNCTION. Its docstring may begin with a better lambda list."
  (let* ((text (documentation function t))
         (end (and text (library-function-p function) (text-at-p (format nil "(~(~a~) " name) text)
                   (position #\Newline text))))
    (if end
        (make-help-entry (subseq text 0 end) kind (subseq text (1+ end)))
        (make-help-entry (lambda-list-text (cons name (function-lambda-list function)))
                         kind text))))

(defun with-example (entry name)
  "Returns ENTRY, which is for the standard operator NAME, with any example of that added."
  (when (info name :example)
    (setf (help-entry-documentation entry)
          (format nil "~a~%Example:~{~%~a~}"
                  (help-entry-documentation entry) (info name :example))))
  entry)

(defun special-operator-entry (name lambda-list description)
  "Returns the entry for a row of *SPECIAL-OPERATORS*."
  (make-help-entry (lambda-list-text (cons name lambda-list)) "special operator" description))

(defun operator-entry (name)
  "Returns the entry for what NAME means at the head of a form, or NIL if it means nothing there."
  (let ((special (assoc name *special-operators*))
        (function (or (macro-function name) (and (names-function-p name)
                                                 (untraced (fdefinition name))))))
    (cond (special (with-example (apply #'special-operator-entry special) name))
          (function (let ((entry (function-entry name function
                                                 (if (macro-function name) "macro" "function"))))
                      (if (library-function-p function) (with-example entry name) entry))))))

(defun variable-entry (name)
  "Returns the entry for the variable NAME, with its value, or NIL if it is none."
  (and (or (boundp name) (special-variable-p name))
       (make-help-entry (format nil "~a~@[ = ~a~]" (lambda-list-text name)
                                (and (boundp name) (print-briefly (symbol-value name) t 200)))
                        (if (constantp name) "constant" "variable")
                        (info name :documentation))))

(defun type-entry (name)
  "Returns the entry for the type NAME, or NIL if it is none."
  (and (ignore-errors (typep nil name) t)
       (make-help-entry (lambda-list-text name) "type" (documentation name 'type))))

(defun help-entries (name)
  "Returns an entry for each thing that the symbol NAME stands for."
  (or (remove nil (list (operator-entry name) (variable-entry name)))
      (remove nil (list (type-entry name)))))

(defun show-entry (entry)
  "Prints ENTRY, with its documentation indented, and any example further still."
  (format t "~&~a  ~a~%" (paint (help-entry-heading entry) :bold *standard-output*)
          (paint (format nil "[~a]" (help-entry-kind entry)) :dim *standard-output*))
  (flet ((indentation (line) (or (position #\Space line :test #'char/=) 0)))
    (let* ((text (help-entry-documentation entry))
           (lines (and text (split-text text #\Newline)))
           (example (rest (member "Example:" lines :test #'string=))))
      (format t "~{  ~a~%~}" (ldiff lines example))
      (dolist (line example)
        (let ((margin (min (indentation (first example)) (indentation line))))
          (format t "    ~a~%" (subseq line margin)))))))

(defun show-meanings (name)
  "Prints all that the symbol NAME stands for. Returns NIL if that is nothing."
  (mapc #'show-entry (help-entries name)))

(defun show-overview ()
  "Prints how to use the REPL, and the names of the puzzle functions."
  (format t "~&~a~%" *overview*)
  (let ((names '()))
    (do-external-symbols (symbol "TILELISP")
      (when (fboundp symbol) (push (string-downcase symbol) names)))
    (when names
      (format t "~%For puzzles and search, as in (ida* '(1 0 2 3 4 5 6 7 8)):~%")
      (format t " ~{~<~% ~1,78:; ~a~>~}~%" (sort names #'string<)))))

(defun help (&optional (name nil name-given))
  "Shows the lambda list and the documentation of NAME, or with no NAME, how to use the REPL.
Example:
  (progn (defun twice (x) \"Doubles X.\" (* 2 x)) (help 'twice))
  ;>> (twice x)  [function]
  ;>>   Doubles X."
  (cond ((not name-given) (show-overview))
        ((stringp name) (help (intern (string-upcase name))))
        ((not (symbolp name)) (describe name))
        ((show-meanings name))
        ((show-meanings (or (own-symbol name) name)))
        (t (format t "~&~s names no function or variable~@[; ~a~]~%" name
                   (hint-text (undefined-function-hint name nil)))))
  (values))

(defun apropos-list (text &optional package)
  "Returns the symbols of PACKAGE, or by default of any package, whose names contain TEXT."
  (let ((part (string text)))
    (flet ((matches (package)
             (symbols-passing (lambda (symbol) (search part (string symbol) :test #'char-equal))
                              package)))
      (sort (remove-duplicates (mapcan #'matches (if package (list package) (list-all-packages))))
            #'string<))))

(defun worth-listing-p (symbol)
  "True unless SYMBOL is a keyword, or one of tilelisp's own that cannot be typed without a prefix."
  (or (and (eq symbol (find-symbol (symbol-name symbol))) (not (keywordp symbol)))
      (not (member (package-name (symbol-package symbol)) '("KEYWORD" "SYSTEM" "TILELISP" "EXT")
                   :test #'string=))))

(defun apropos (text &optional package)
  "Lists the functions, macros and variables whose names contain TEXT, in any letter case."
  (dolist (symbol (apropos-list text package) (values))
    (let ((kind (cond ((special-operator-p symbol) "special operator")
                      ((macro-function symbol) "macro")
                      ((fboundp symbol) "function")
                      ((boundp symbol) (if (constantp symbol) "constant" "variable")))))
      (when (and kind (or package (worth-listing-p symbol)))
        (format t "~&~s ~30t~a~%" symbol kind)))))

(defun object-details (object)
  "Returns a list of (label value) for the parts of OBJECT, or (label) for an unbound slot."
  (typecase object
    (symbol (and (symbol-plist object) `(("properties" ,(symbol-plist object)))))
    (hash-table `(("test" ,(hash-table-test object)) ("count" ,(hash-table-count object))))
    (array `(("dimensions" ,(array-dimensions object))))
    (class `(("precedence" ,(mapcar #'class-label (class-precedence object)))
             ("slots" ,(class-slot-names object))))
    (generic-function (loop for method in (reverse (generic-methods (function-generic object)))
                            collect (list "method" method)))
    (method '())
    (character `(("code" ,(char-code object))))
    (t (loop for name in (slot-names object)
             collect (cons name (and (slot-boundp object name) (list (slot-value object name))))))))

(defgeneric describe-object (object stream)
  (:documentation "Does the work of DESCRIBE. A method changes how a class is described.")
  (:method (object stream)
    (let ((*standard-output* stream))
      (format t "~&~a is of type ~s.~%" (print-briefly object t 200) (type-of object))
      (loop for (label . value) in (object-details object)
            do (format t "  ~(~a~): ~a~%"
                       label (if value (print-briefly (first value) t 200) "unbound")))
      (typecase object
        (symbol (show-meanings object))
        (function (show-entry (function-entry (or (function-name object) 'lambda) object
                                              "function")))))))

(defun describe (object &optional stream)
  "Prints what OBJECT is: its type and parts or, for a symbol, what it names."
  (describe-object object (case stream ((nil) *standard-output*) ((t) *terminal-io*) (t stream)))
  (values))
