;;;; What the compiler knows of the user's code: its sites, and the frames of its running calls.

(defstruct (site (:type vector) (:constructor nil) (:copier nil))
  "A form of the user's, where it stands."
  position                              ; NIL if a program made it
  form
  scope                                 ; the environment that a macro there would get
  outer)                                ; the site of the form round it, or NIL

(defstruct (frame (:type list) (:copier nil))
  "A call of one of the user's functions that has not returned."
  function                              ; NIL for a top-level form
  position                              ; where it has got to
  arguments
  site
  bindings)                             ; the innermost first

(defstruct (binding (:type list) (:constructor nil) (:copier nil))
  "A local name. The list ends after the name if there is no value to be had."
  kind                                  ; :VARIABLE, :FUNCTION, :SYMBOL-MACRO or :MUFFLED
  name
  value
  box)                                  ; the box through which a variable can be set, if any

(defun enclosing-forms (site)
  "Returns the form at SITE and those round it, the innermost first."
  (loop for place = site then (site-outer place)
        while place
        collect (site-form place)))

(defun users-symbol-p (symbol)
  "True unless SYMBOL is one that the library's macros made up or keep to themselves."
  (not (member (symbol-package symbol) (list nil (symbol-package 'users-symbol-p)))))

(defun local-names (site kind)
  "Returns the user's local names of KIND that can be seen from SITE, the innermost first."
  (loop for binding in (and site (site-bindings site))
        when (and (eq (binding-kind binding) kind) (users-symbol-p (binding-name binding)))
          collect (binding-name binding)))
