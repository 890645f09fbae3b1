;;;; Ways into the debugger that a program can see.

(defun hooked (function)
  "Returns the message of the condition with which FUNCTION reaches *DEBUGGER-HOOK*."
  (block hooked
    (let (#+sbcl (sb-ext:*invoke-debugger-hook* nil)
          (*debugger-hook* (lambda (condition hook)
                             (return-from hooked (list (princ-to-string condition)
                                                       (functionp hook) *debugger-hook*)))))
      (funcall function))))
(hooked (lambda () (invoke-debugger (make-condition 'simple-error :format-control "direct"))))
;=> ("direct" t nil)
(hooked (lambda () (error "unhandled")))                 ;=> ("unhandled" t nil)

(handler-case (break "look ~a" "here") (error () 'caught)) ;!! look here
(signal "look here")                                     ;=> nil
(let ((*break-on-signals* 'simple-condition)) (signal "look here")) ;!! look here
