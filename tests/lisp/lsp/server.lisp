;;;; What the language server answers about a text. A ¦ marks the cursor.
;;;; tests/cli/lsp.sh has the protocol itself, the checking, and programs of several files.

(defun field (datum &rest keys) (apply #'sys::json-field datum keys))
(defun lines (&rest lines) (format nil "~{~a~^~%~}" lines))

(defvar *document*)

(defun ask (method text)
  (let ((cursor (position #\¦ text)))
    (setq *document* (sys::make-document "untitled:1" (remove #\¦ text)))
    (let ((place (sys::index-place *document* (or cursor 0))))
      (funcall (cdr (assoc (format nil "textDocument/~a" method) sys::*document-requests*
                           :test #'string=))
               *document*
               (sys::json-object "position" place "positions" (list place)
                                 "context" (sys::json-object "includeDeclaration" :true))))))

(defun start-of (located) (sys::place-index *document* (field located "range" "start")))
(defun text-of (located)
  (subseq (sys::document-text *document*) (start-of located)
          (sys::place-index *document* (field located "range" "end"))))

(defun marked (method text)
  "Returns TEXT with a » before each location in the answer."
  (let ((starts (mapcar #'start-of (ask method text))))
    (with-output-to-string (out)
      (loop for character across (sys::document-text *document*)
            for index from 0
            do (when (member index starts) (write-char #\» out))
               (write-char character out)))))

;;; Definitions

(marked "definition" "(defun f (x) x) (F¦ 1)") ;=> "(defun »f (x) x) (F 1)"
(marked "definition" "(defvar n) (defun n ()) (+ ¦n)") ;=> "(defvar »n) (defun n ()) (+ n)"
(marked "definition" "(defun f ()) (g #'¦f)") ;=> "(defun »f ()) (g #'f)"
(marked "definition" "(defun f (x) (let ((x x¦)) x))") ;=> "(defun f (»x) (let ((x x)) x))"
(marked "definition" "(defun f (x) (let ((x x)) x¦))") ;=> "(defun f (x) (let ((»x x)) x))"
(marked "definition" "(let* ((a 1) (b a¦)))") ;=> "(let* ((»a 1) (b a)))"
(marked "definition" "(labels ((g (n) (g¦ n))))") ;=> "(labels ((»g (n) (g n))))"
(marked "definition" "(loop for (a b) in c do b¦)") ;=> "(loop for (a »b) in c do b)"
(marked "definition" "(defstruct node (g 0)) (node-g¦ n)") ;=> "(defstruct node (»g 0)) (node-g n)"
(marked "definition" "(defstruct (n (:conc-name x-)) g) (x-g¦ n)")
;=> "(defstruct (n (:conc-name x-)) »g) (x-g n)"
(marked "definition" "(defclass c () ((s :reader r))) (r¦ c)")
;=> "(defclass c () ((s :reader »r))) (r c)"
(ask "definition" "(defun f ()) ; f¦") ;=> NIL

;;; References

(marked "references" "(defun f¦ (f) (f f \"f\" 'f #'f)) ; f")
;=> "(defun »f (f) (»f f \"f\" '»f #'»f)) ; f"
(marked "references" "(defun f (x¦) (cond (x 1)) (lambda (x) x)) x")
;=> "(defun f (»x) (cond (»x 1)) (lambda (x) x)) x"

(defun mismarked (&rest texts)
  "Returns, as the server marks their references, those of TEXTS whose » are not where it has them."
  (loop for text in texts
        for result = (marked "references" (remove #\» text))
        unless (string= result (remove #\¦ text)) collect result))

;; A variable, a slot or a key is not the function of that name.
(mismarked "(defun »f¦ ()) (handler-case (»f) (error (f) f)) (do ((f 1)) (f f) (»f))"
           "(defun »f¦ ()) (defgeneric g (f) (:method ((f list)) (»f f)))"
           "(defun »f¦ ()) (defmacro m (((f) a) &key ((:k f) (»f))) f)"
           "(defun »f¦ ()) (case x (f (»f)) ((f g) 1)) (defstruct s (f (»f))) (defclass c () ((f)))"
           "(defun f ()) (lambda (&optional (a 1 »f)) (f »f¦))"
           "(defvar »*a*¦) (let ((»*a* 1)) »*a*)"
           "(flet ((»f (x) (f x))) (»f¦ f))")                          ;=> ()

;;; Packages

(marked "definition" "(in-package :a) (defun f ()) (in-package :b) (defun f ()) (f¦)")
;=> "(in-package :a) (defun f ()) (in-package :b) (defun »f ()) (f)"
(marked "definition" "(in-package :a) (defstruct s x) (in-package :b) (defun s-x ()) (a::s-x¦)")
;=> "(in-package :a) (defstruct s »x) (in-package :b) (defun s-x ()) (a::s-x)"
(marked "definition" "(defpackage a (:export #:f¦)) (defun f ()) (defun a:f ())")
;=> "(defpackage a (:export #:f)) (defun f ()) (defun »a:f ())"

(mismarked
 "(in-package #:a) (defun »f¦ ()) (»a:f) (in-package \"B\") (defun f ()) (»A::F) (b::f) :f '#:f"
 "(defun »f¦ ()) (»cl-user::f) (»|F|) (|f|) (»\\F) (|cl-user:F|) (in-package :a) (f)"
 "(defpackage a (:use cl)) (in-package a) (»car¦ x) (in-package b) (»cl:car x) (»car x)"
 "(let ((»x 1)) (list »x¦ a::x »cl-user::x))")                         ;=> ()

;; What a package inherits, imports and shadows
(mismarked
 "(defpackage a (:export »#:f)) (defpackage b (:use a)) (in-package b) (»f¦) (»a:f)"
 "(defpackage a) (defpackage b (:use a)) (in-package b) (»f¦) (a::f)"
 "(defpackage a (:export »:f)) (defpackage b (:use a) (:shadow :f)) (in-package b) (f) (»a:f¦)"
 "(defpackage b (:import-from :a »\"F\") (:export »f)) (in-package b) (»f¦) (»a::f) (c::f)"
 "(defpackage a (:nicknames n)) (defpackage b (:local-nicknames (l a))) (l::f)
  (in-package b) (»l::f¦) (»n::f) (f)"
 "(in-package a) (export '(»f)) (in-package b) (use-package :a) (»f¦) (in-package c) (import '»a:f)
  (»f) (in-package d) (f)"
 "(defpackage a (:export »f)) (uiop:define-package b (:use-reexport a)) (defpackage c (:use b))
  (»c::f¦) (»a:f)"
 "(defpackage a (:use b) (:export »f)) (defpackage b (:use a)) (»a:f¦) (»b::f)"
 "(defpackage a (:use b) (:export f)) (defpackage b (:use a) (:export f)) (»g¦ a:f b:f)") ;=> ()

;; Half-typed text
(mismarked (lines "(defpackage :a (:export »#:f" "(in-package :a" "(defun »f¦ (x) (»f"
                  "(in-package" "(»a:f a: a::" "(in-package :b)" "(f |a"))  ;=> ()

;;; The outline goes on past a form that is not closed, and past a stray parenthesis.

(mapcar (lambda (symbol) (field symbol "name"))
        (ask "documentSymbol" (lines "(defun a (x) (print \"x" "(defvar *b*))"
                                     "(let () (defun c ()))" "(defstruct (d) e)" "'(defun no ())"
                                     "(defun (setf f) (x))" "(defun")))
;=> ("a" "*b*" "c" "d" "(setf f)")

;;; Hover

(defun hover (text) (write-string (field (ask "hover" text) "contents" "value")) (values))

(hover (lines "(defun f (a ; first" "  &optional (b 1)) \"Has ``` in it.\" a) (f¦"))
;>> ```lisp
;>> (f a &optional (b 1))  ; function
;>> ```
;>> ``````text
;>> Has ``` in it.
;>> ``````
(hover (lines "; Doubles N." "(defun DOUBLE¦ (N))"))
;>> ```lisp
;>> (DOUBLE N)  ; function
;>> ```
;>> ```text
;>> Doubles N.
;>> ```
(and (search "(cons " (field (ask "hover" "(cl:co¦ns 1 2)") "contents" "value")) t) ;=> T
(search "variable" (field (ask "hover" "(+¦ 1 2)") "contents" "value")) ;=> NIL
(ask "hover" "(defun f (list) list¦)") ;=> :NULL

;;; Signatures

(defun parameter (call)
  (let* ((signature (first (field (ask "signatureHelp"
                                       (lines "(defun f (a &optional b &key c (d 1)))"
                                              "(defmacro m (a &body b))" call))
                                  "signatures")))
         (bounds (field (first (field signature "parameters")) "label")))
    (and bounds (apply #'subseq (field signature "label") bounds))))

(mapcar #'parameter
        '("(f ¦" "(f 1¦)" "(f (+ 1 2) ¦)" "(f 1 2 :d ¦" "(m 1 2 3 ¦)" "(f '(1 ¦))" "(f¦"))
;=> ("a" "a" "b" "(d 1)" "b" "a" NIL)

;;; Completion

(defun completions (text) (mapcar (lambda (item) (field item "label")) (ask "completion" text)))

(completions "(defun zig-zag (zig) (let ((zigs 1)) zi¦") ;=> ("zigs" "zig" "zig-zag")
(completions "(defstruct zone (a 1)) (zo¦)") ;=> ("zone" "zone-p" "zone-a")
(completions "(mapca¦") ;=> ("mapcan" "mapcar")
(completions "(MAPCAR¦") ;=> ("MAPCAR")
(completions "(defun f (&key test tries)) (f :t¦)") ;=> (":test" ":tries")
(completions "(loop for x in y collecti¦)") ;=> ("collecting")
(completions "(f \"mapca¦\")") ;=> NIL
(completions "; mapca¦") ;=> NIL
(text-of (field (first (ask "completion" "(list '*print-ba¦)")) "textEdit")) ;=> "*print-ba"

;;; The forms around the cursor

(defun forms (text)
  (loop for range = (first (ask "selectionRange" text)) then (field range "parent")
        while range
        collect (text-of range)))

(forms "(a '(b¦ \")\")) (c)") ;=> ("b" "(b \")\")" "'(b \")\")" "(a '(b \")\"))")
(forms "(a)¦ (c)") ;=> ("(a)")

;;; A new line

(defun new-line (text) (length (field (first (ask "onTypeFormatting" text)) "newText")))

(new-line (lines "(defun f (x)" "¦")) ;=> 2
(new-line (lines "(defun f (x)" "  (if x" "  ¦))")) ;=> 6

;;; Every request has an answer at every place in a text that is being typed.

(let ((text (lines "(defstruct (n (:constructor m (a)) (:conc-name)) \"D\" a (b 1))"
                   "(defclass c () ((s :reader r))) (defpackage #:p (:export #:r))"
                   "(in-package \"P\") (import '(q:|f|) :p) (cl-user::r p:r)"
                   "(defmethod f :after ((x c) &key (y #\\()) #+(or) z #|é|#"
                   "  (flet ((g (z) `(,z))) (let* (q (w 1)) (loop for i in '(1) do (g i)))))")))
  (loop for end to (length text)
        do (dolist (method '("completion" "hover" "signatureHelp" "definition" "references"
                             "documentSymbol" "selectionRange" "formatting" "onTypeFormatting"))
             (sys::json-text (ask method (format nil "~a¦" (subseq text 0 end)))))
        count t into places
        finally (return (= places (1+ (length text))))))
;=> T
