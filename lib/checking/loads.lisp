;;;; Following the calls with which a checked file would load other files, and systems.

(defparameter *system-loaders*
  '(ql:quickload asdf:load-system asdf:load-systems asdf:compile-system asdf:test-system asdf:make
    asdf:operate asdf:oos)
  "The functions that load the systems that their arguments name.")

(defun note-checked-use (kind datum site)
  "The observer for *ON-USE* during a check."
  (when (and (eq kind :call)
             (or (member datum '(load require asdf:load-asd)) (member datum *system-loaders*))
             (finite-list-p (site-form site))
             (rest (site-form site)))
    (if (in-function-p site) (note-unread-text :unknown) (push site *loads-met*)))
  (when (and (eq kind :call) (member datum '(export make-package rename-package))
             (not (harmless-p (site-form site))))
    (setq *packages-unknown* t))
  (note-name-used kind datum)
  (note-style-of-use kind datum site))

(defun plain-value (form)
  "Returns the value of FORM if that can be had without running anything of the user's, or NIL."
  (and (harmless-p form) (ignore-errors (eval form))))

(defun named-systems (call)
  "Returns the systems that CALL, of one of *SYSTEM-LOADERS*, names. NIL stands for any unknown."
  (case (first call)
    (asdf:load-systems (mapcar #'plain-value (rest call)))
    ((asdf:operate asdf:oos) (list (plain-value (third call))))
    (t (or (listify (plain-value (second call))) '(nil)))))

(defun follow-file (form)
  "Checks the file that FORM names, and returns true; or NIL if there is no telling which it is."
  (let* ((file (plain-value (if (eq (form-operator form) 'compile-file) (second form) form)))
         (source (and file (find-source-to-check file))))
    (cond (source (check-file source) t)
          (file (missing-source file)))))

(defun follow-require (call)
  "Looks over what the CALL of REQUIRE would load. Returns NIL if there is no telling what it is."
  (let* ((module (plain-value (second call)))
         (system (and module (null (cddr call)) (not (find-source-to-check module))
                      (module-system module))))
    (if system
        (follow-system system)
        (follow-file (or (third call) (second call))))))

(defun follow-call (call)
  "Looks over what CALL would load. Returns NIL if there is no telling what all of it is."
  (case (first call)
    (load (follow-file (second call)))
    (require (follow-require call))
    (asdf:load-asd (let ((file (plain-value (second call))))
                     (and file (adopt-definition-file file))))
    (t (let ((names (named-systems call)))
         (dolist (name (remove nil names))
           (follow-system (string-downcase (asdf:coerce-name name))))
         (notany #'null names)))))

(defun sure-to-run-p (site)
  "True if the form at SITE is at top level, as those in a PROGN or an EVAL-WHEN there are too."
  (null (written-site (site-outer site))))

(defun follow-load (site)
  "Looks over what the call at SITE would load, and warns if that is sure to be missing."
  (unless (handler-case (follow-call (site-form site))
            (error (condition)
              (when (and (sure-to-run-p site) (null (cddr (site-form site))))
                (keep-candidate :warning
                                (code-warning 'code-warning "~a" (list condition)
                                              :cause condition :part 1)
                                site))
              nil))
    (note-unread-text :unknown)))

(defun check-top-level-form (form positions)
  "Looks over FORM, and then all that it would load."
  (when (named-p (form-operator form) "ASSIGNMENT") ; `grade` gives such a file more functions
    (note-unread-text :unknown))
  (let ((*loads-met* '()))
    (check-form form positions)
    (mapc #'follow-load (reverse *loads-met*))))
