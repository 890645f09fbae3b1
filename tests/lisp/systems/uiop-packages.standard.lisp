;;;; UIOP's functions on symbols and packages.

(require :asdf)

(uiop:symbol-call :cl '#:+ 1 2)                          ;=> 3
(uiop:find-symbol* '#:car "CL")                          ;=> CAR :EXTERNAL
(uiop:find-symbol* '#:nonesuch :cl nil)                  ;=> NIL NIL
(uiop:find-symbol* '#:car :nowhere nil)                  ;=> NIL NIL
(uiop:symbol-call :cl '#:nonesuch)                       ;!! NONESUCH

(defun exports (package)
  (sort (loop for symbol being the external-symbols of package
              collect (format nil "~a:~a" (package-name (symbol-package symbol)) symbol))
        #'string<))

(uiop:define-package :left (:use :cl) (:export #:shared #:l))
(uiop:define-package :right (:use :cl) (:export #:shared #:r))
(uiop:define-package :whole (:use-reexport :left) (:export #:own))
(exports :whole)                                         ;=> ("LEFT:L" "LEFT:SHARED" "WHOLE:OWN")
(find-symbol "CAR" :whole)                               ;=> NIL NIL

(uiop:define-package :mixed (:mix :right :left) (:reexport :left))
(exports :mixed)                                         ;=> ("LEFT:L" "RIGHT:SHARED")

(intern "STALE" :left)
(uiop:define-package :left (:use :cl) (:export #:shared #:l) (:unintern #:stale))
(find-symbol "STALE" :left)                              ;=> NIL NIL
