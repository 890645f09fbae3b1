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

(defun binding-has-value-p (binding)
  "True if the value of BINDING can be had, which a closure's is not unless the closure uses it."
  (and (cddr binding) t))

(defvar *top-level-position* nil "Where the top-level form that is being evaluated starts.")

(defun capture-backtrace ()
  "Returns the innermost frames of the user's code, the number left out if any, and the top level."
  (multiple-value-bind (frames total) (backtrace 200)
    (append frames
            (and (> total (length frames)) (list (- total (length frames))))
            (list (make-frame :position *top-level-position*)))))

(defun backtrace-frames (backtrace)
  "Returns what CAPTURE-BACKTRACE has made, without the number of the frames left out."
  (remove-if #'integerp backtrace))

(defun form-operator (form)
  "Returns the first element of FORM, or NIL if it is an atom."
  (and (consp form) (first form)))

(defun outer-form (site)
  "Returns the form round the one at SITE, or NIL."
  (and site (site-outer site) (site-form (site-outer site))))

(defun enclosing-site (site operators)
  "Returns the innermost site, from SITE outward, whose form starts with one of OPERATORS."
  (loop for place = site then (site-outer place)
        while place
        when (member (form-operator (site-form place)) operators)
          return place))

(defun written-p (site)
  "True if the form at SITE stands in a source as it is, and was not made by a macro."
  (and (site-position site)
       (not (and (site-outer site) (eql (site-position site) (site-position (site-outer site)))))))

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
