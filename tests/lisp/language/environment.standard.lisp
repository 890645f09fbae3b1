;;;; What a program can ask about the Lisp that runs it.

(and (find-if #'digit-char-p (lisp-implementation-version)) t) ;=> t
