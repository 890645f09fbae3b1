;;;; The findings of a text, as editors get them.

(defun lines (&rest lines)
  (format nil "~{~a~%~}" lines))

(defun place (position)
  (list (sys::position-line position) (sys::position-column position)))

(defun summary (finding)
  "Returns the severity of FINDING, where it starts and ends, and any replacement."
  (let ((replacement (sys::finding-replacement finding)))
    (list* (sys::finding-severity finding)
           (place (sys::finding-start finding))
           (place (sys::finding-end finding))
           (and replacement (list (place (sys::replacement-start replacement))
                                  (place (sys::replacement-end replacement))
                                  (sys::replacement-text replacement))))))

(defun findings (text &rest unsaved)
  (mapcar #'summary (sys::check-text "/no/such/folder/new.lisp" text unsaved)))

(findings "(defun sound (x) (1+ x))") ;=> NIL
(findings "") ;=> NIL
(findings (lines "(defun misspelt (x)" "  (lenght x))"))
;=> ((:ERROR (2 4) (2 10) (2 4) (2 10) "length"))
(findings "(defun idle (x y) x)") ;=> ((:WARNING (1 16) (1 17)))
(findings "(defun idler (x y) y)") ;=> ((:WARNING (1 15) (1 16)))
(findings "(defun idlest () (let ((x 1)) (flet ((g () 1)) 2)))")
;=> ((:WARNING (1 25) (1 26)) (:WARNING (1 39) (1 40)))

(let ((finding (first (sys::check-text "new.lisp" "(defun worded (x) (lenght x))"))))
  (list (sys::finding-file finding) (sys::finding-message finding) (sys::finding-hint finding)))
;=> ("new.lisp" "the function LENGHT is undefined" "did you mean LENGTH?")

;;; Columns count characters, and a line may end in CR LF.

(findings (format nil "(defun accented (x)~c~%  (list \"é~c\" #+nil y ; z~%  #| |# (lenght x)))"
                  #\Return (code-char #x1F600)))
;=> ((:ERROR (3 10) (3 16) (3 10) (3 16) "length"))

;;; A malformed form is underlined at the part that spoils it, though the same word may come twice.

(defun underlined (text)
  "Returns what each finding underlines in TEXT, which is one line, and the column of that."
  (loop for (nil (nil start) (nil end)) in (findings text)
        collect (subseq text (1- start) (1- end))
        collect start))

(underlined "(defun bad-1 (a 2) 2)")                                    ;=> ("2" 17)
(underlined "(defun bad-2 x x)")                                        ;=> ("x" 14)
(underlined "(defun bad-3 ((a b)) a)")                                  ;=> ("(a b)" 15)
(underlined "(defun bad-4 (a . b) a)")                                  ;=> ("(a . b)" 14)
(underlined "(defun bad-5 (a &rest) a)")                                ;=> ("&rest" 17)
(underlined "(defun (bad-6 x) x)")                                      ;=> ("(bad-6 x)" 8)
(underlined "(defmacro bad-7 (a 2) a)")                                 ;=> ("2" 20)
(underlined "(defstruct bad-8 (a 1 2))")                                ;=> ("(a 1 2)" 18)
(underlined "(lambda (l) (mapcar (lambda x x) l))")                     ;=> ("x" 29)
(underlined "(let ((a t) (t 1)) (list a t))")                           ;=> ("t" 14)
(underlined "(let x 1 x)")                                              ;=> ("x" 6)
(underlined "(multiple-value-bind a (floor 1) a)")                      ;=> ("a" 22)
(underlined "(dolist x '(1) (print x))")                                ;=> ("x" 9)
(underlined "(do (i 0 (1+ i)) ((> i 3)))")                              ;=> ("0" 8)
(underlined "(setf *print-level* 2 2)")                                 ;=> ("2" 23)
(underlined "(incf 3)")                                                 ;=> ("3" 7)
(underlined "(case 1 (t 1) (2 3))")                                     ;=> ("(t 1)" 9)
(underlined "(loop for x in '(1) colect x)")                            ;=> ("colect" 21)
(underlined "(loop for x inn '(1) collect x)")                          ;=> ("inn" 13)
(underlined "(loop for x in '(1) (print x))")                           ;=> ("(print x)" 21)
(underlined "(loop for x in '(1) for x in '(2))")                       ;=> ("x" 25)

;; A count in the message is no part of the form.
(underlined "(cons 1)")                                                 ;=> ("cons" 2)
(underlined "(if 1)")                                                   ;=> ("if" 2)

;; A definition that is malformed hides no other mistake, and its name is not called undefined.
(underlined "(defun bad-9 x x) (defun user (y) (bad-9 y) (nowhere y))") ;=> ("x" 14 "nowhere" 46)

;;; Half-typed text

(findings (lines "(defun open-one (x)" "  (list x" "(defun after-it (y) (lenght (open-one y)))"))
;=> ((:ERROR (1 1) (1 20)) (:ERROR (3 22) (3 28) (3 22) (3 28) "length"))

(let ((text (lines "(defmacro twice (form) `(progn ,form ,form))"
                   "(defstruct (cell (:conc-name c-)) (value #(1 2)))"
                   "(defun typed (a &key (b #'car)) \"Says \\\"so\\\".\" #| why |#"
                   "  (let ((c '(1 . 2))) #+nil (x) (twice (cond ((eq a #\\() (funcall b c))))))")))
  (loop for end from 0 to (length text)
        always (every #'sys::finding-start (sys::check-text "new.lisp" (subseq text 0 end)))))
;=> T

;;; Other files that are open count as they stand.

(findings "(load \"tools\") (defun user-of-tool () (tool 1 2))"
          '("/no/such/folder/tools.lisp" . "(defun tool (x) x)"))
;=> ((:ERROR (1 47) (1 48)))
