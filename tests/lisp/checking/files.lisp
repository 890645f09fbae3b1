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
;=> ((:ERROR (1 39) (1 49)))
