;;;; The generic functions that the real ASDF calls as it works, and ours does not.
;;;;
;;;; A system may give them methods, since those are often meant for some part that is never loaded.
;;;; It is an error only to operate on a component for which the real ASDF would call such a method.

(defparameter *unheeded-of-actions*
  '(asdf:component-depends-on asdf:input-files asdf:additional-input-files asdf:output-files
    asdf:perform-with-restarts asdf:operate)
  "Those that take an operation and a component.")

(defparameter *unheeded-of-components*
  '(asdf:component-relative-pathname asdf:component-external-format)
  "Those that take a component alone.")

(defun refuse-unheeded-methods (component &rest operations)
  "Signals an error if a method that tilelisp never calls applies to COMPONENT, alone or with one
of OPERATIONS, which are names of classes."
  (flet ((refuse (name &rest arguments)
           (when (and (find-generic name) (compute-applicable-methods (fdefinition name) arguments))
             (system-fault "a method of ~(~a~) applies to ~s, but tilelisp would never call it; ~
                            its ASDF is only a part of the real one"
                           name (asdf:component-name component)))))
    (dolist (name *unheeded-of-components*)
      (refuse name component))
    (dolist (operation (mapcar #'make-instance operations))
      (dolist (name *unheeded-of-actions*)
        (refuse name operation component)))))
