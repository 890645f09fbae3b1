;;;; ASDF, UIOP and QL exist only once they are asked for, and all that they export is defined.

(defun present ()
  (remove-if-not #'find-package '(:asdf :uiop :asdf-user :ql :trivial-gray-streams)))
(list (present) (intersection '(:asdf :quicklisp) *features*))     ;=> (NIL NIL)
(read-from-string "(#+asdf asdf:load-system #+nil ql:quickload)")  ;=> NIL 44
(present)                                                          ;=> NIL

(uiop:emptyp "")                                                   ;=> T
(present)                                                          ;=> (:UIOP)
(defpackage :definitions (:use :cl :asdf))
(present)                                                          ;=> (:ASDF :UIOP :ASDF-USER)
(ql:quickload '(:trivial-gray-streams "UIOP"))
;=> (:TRIVIAL-GRAY-STREAMS "UIOP")
(list (length (present)) (length (intersection '(:asdf :quicklisp) *features*))) ;=> (5 2)

;; Any name may follow these prefixes, so a slip in the library would make an internal symbol.
;; Only the generic functions that we know of and never call are left undefined.
(loop for package in (present)
      append (loop for symbol being the present-symbols of package
                   unless (and (eq (nth-value 1 (find-symbol (string symbol) package)) :external)
                               (or (documentation symbol 'function) (documentation symbol 'type)
                                   (documentation symbol 'variable)
                               (member symbol sys::*unheeded-of-actions*)
                               (member symbol sys::*unheeded-of-components*)))
                     collect symbol))
;=> NIL

;; A name that is lacking is an error only when it is reached.
(defpackage :runner (:use :cl) (:import-from :uiop #:launch-program))
(defun shell-or-not (shell) (if shell (uiop:run-program "ls") :not))
(shell-or-not nil)                                                 ;=> :NOT
(shell-or-not t)                                                   ;!! RUN-PROGRAM is undefined
