;;;; What a program can ask about the Lisp that runs it.

(and (find-if #'digit-char-p (lisp-implementation-version)) t) ;=> t

(every (lambda (function) (typep (funcall function) '(or null string)))
       '(machine-instance machine-version software-version short-site-name long-site-name))  ;=> t
(and (member (software-type) '("Linux" "Darwin" "Emscripten") :test #'string=)
     (stringp (machine-type)))  ;=> t
(and (search " us" (with-output-to-string (*standard-output*) (room))) t)  ;=> t
