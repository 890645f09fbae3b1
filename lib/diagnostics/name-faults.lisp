;;;; Warnings of names: functions and variables that nothing defines, and likely misspellings.
;;;;
;;;; A variable needs no declaration, so one is blamed only if it is never given a first value, or
;;;; never read. What shows that a name is meant is kept in its INFO, and outlasts the pass.

;;; Signs that a name is meant

(defun vouch-for (name)
  "Notes that NAME may get a definition in some way that the compiler cannot follow."
  (set-info name :vouched-for t))

(defun note-mention (name)
  "Notes that the definition being compiled, or the top level, mentions NAME."
  (unless (or (consp name) (standard-name-p name))
    (when (and (null (gethash name (pass-users *pass*))) (built-in-p name))
      (push name (pass-builtins *pass*)))
    (push (pass-definition *pass*) (gethash name (pass-users *pass*)))))

(defun reflects-on-p (form name)
  "True if FORM asks about the definition of NAME, or may set it."
  (and (member (form-operator form)
               '(boundp fboundp set symbol-value symbol-function fdefinition compile))
       (consp (rest form))
       (equal (second form) `',name)))

(defun note-quote (name site)
  "Notes that NAME is quoted at SITE, or by the macro there."
  (let ((operator (form-operator (site-form site)))
        (outer (outer-form site)))
    (unless (eq operator 'defun) (note-mention name))
    (when (if (eq operator 'quote)
              (or (reflects-on-p outer name)
                  (and (eq (form-operator outer) 'setf) (reflects-on-p (second outer) name)))
              (and (not (eq operator 'defun))
                   (symbolp operator) (text-at-p "DEF" (symbol-name operator))))
      (vouch-for name))))

(defun note-definition (name lambda-list site)
  "Notes that the code at SITE gives the function NAME a definition with LAMBDA-LIST."
  (setf (pass-definition *pass*) name)
  (when (listp lambda-list)
    (push lambda-list (gethash name (pass-definitions *pass*))))
  (when (and (symbolp name) (eq (form-operator (site-form site)) 'defun)
             (not (eq (pass-mode *pass*) :prompt)))
    (keep-candidate :define name site)))

(defun update-p (form name)
  "True if FORM, which assigns the variable NAME, needs its old value."
  (case (form-operator form)
    ((incf decf pop) (eq (second form) name))
    ((push pushnew) (eq (third form) name))
    ((setq setf) (let ((value (ignore-errors (getf (rest form) name))))
                   (and (consp value) (symbolp (first value)) (names-function-p (first value))
                        (ignore-errors (member name (rest value))))))))

(defun note-assignment (name site)
  "Notes that the form at SITE assigns the undeclared variable NAME."
  (cond ((update-p (site-form site) name))
        ((in-function-p site) (set-info name :assigned t) (keep-candidate :set name site))
        (t (vouch-for name))))

;;; When not all the definitions are known

(defun variant-p (name other)
  "True if the symbols NAME and OTHER are one stem, told apart by a number or a star."
  (flet ((stem (symbol) (string-right-trim "-*0123456789" (symbol-name symbol))))
    (string= (stem name) (stem other))))

(defun near-known-name-p (name known)
  "True if NAME is likely to be a slip for one of KNOWN. Many short words are near built-in ones."
  (some (lambda (other)
          (let ((distance (name-distance (symbol-name name) (symbol-name other))))
            (and distance (not (variant-p name other))
                 (or (not (or (standard-name-p other) (own-symbol other)))
                     (<= (* 5 distance) (length (symbol-name name)))))))
        known))

(defun note-unread-text (text)
  "Notes that definitions may lie in TEXT, which has not been compiled, or in some :UNKNOWN text."
  (if (eq text :unknown)
      (setf (pass-completep *pass*) nil)
      (map-pieces (lambda (piece) (note-unread-piece piece text)) (text-pieces text))))

(defun note-unread-piece (piece text)
  "Notes the names that PIECE of the unread TEXT is or defines, and whether it loads yet more."
  (let ((unread (or (pass-unread *pass*)
                    (setf (pass-unread *pass*) (make-hash-table :test #'equal)))))
    (dolist (name (cons (piece-name piece text) (defined-names piece text)))
      (setf (gethash name unread) t))
    (when (name-among-p (piece-operator piece text) '("load" "require" "quickload" "load-system"))
      (note-unread-text :unknown))))

(defun unread-p (name)
  "True if source that was not reached mentions NAME, or has a structure that defines it."
  (and (pass-unread *pass*) (gethash (scanned-name name) (pass-unread *pass*))))

(defun blameworthy-p (name site list-known)
  "True if nothing unseen can excuse NAME at SITE. LIST-KNOWN gives the names known at a site."
  (and (not (info name :vouched-for))
       (symbol-package name)
       (not (unread-p name))
       (or (pass-completep *pass*) (near-known-name-p name (funcall list-known site)))))

;;; Verdicts

(defun judge-function-name (name site)
  "Returns a warning if the function NAME, which SITE mentions, is undefined."
  (let ((symbol (if (consp name) (second name) name)))
    (and (not (fboundp name))
         (not (macro-function symbol))
         (not (gethash name (pass-definitions *pass*)))
         (blameworthy-p symbol site #'known-functions)
         (code-warning 'code-style-warning "the function ~s is undefined" (list name)
                       :cause (make-condition 'undefined-function :name name)
                       :part symbol :once :file))))

(defun judge-macro-as-function (name)
  "Returns a warning if NAME, which is written after #', is a macro or a special operator."
  (and (symbolp name) (fboundp name) (not (defined-function-p name))
       (handler-case (and (designated-function name) nil)
         (error (condition)
           (code-warning 'code-warning "~a" (list condition) :cause condition :part name)))))

(defun declared-p (name)
  "True if NAME has been declared a variable, or a symbol macro."
  (or (special-variable-p name) (constantp name) (nth-value 1 (macroexpand-1 name))))

(defun judge-reading (name site)
  "Returns a warning if the variable NAME, which is read at SITE, is never given a first value."
  (and (not (or (boundp name) (info name :assigned) (declared-p name)))
       (blameworthy-p name site #'known-variables)
       (code-warning 'code-warning "the variable ~s is never given a value" (list name)
                     :cause (make-condition 'unbound-variable :name name)
                     :part name :once :definition)))

(defun declared-look-alike (name)
  "Returns a variable that the user has declared and that NAME, if it has stars, is a slip for."
  (let ((other (and (marked-with-p #\* name)
                    (nearest-name name (remove-if (lambda (known)
                                                    (or (standard-name-p known)
                                                        (not (special-variable-p known))))
                                                  (known-variables nil))))))
    (and other
         (<= (name-distance (symbol-name name) (symbol-name other)) 1)
         (not (variant-p name other))
         other)))

(defun judge-assignment (name site)
  "Returns a warning if the variable NAME, which is assigned at SITE, is not likely to be meant."
  (flet ((warning (control hint)
           (code-warning 'code-warning control (list name)
                         :hint hint :part name :once :definition)))
    (cond ((or (declared-p name) (not (blameworthy-p name site #'known-variables))) nil)
          ((not (was-read-p name))
           (warning "the undeclared variable ~s is set, but nothing reads it"
                    (or (spelling-fix name (known-variables site))
                        "bind it with let, or declare it with defvar")))
          (t (let ((other (declared-look-alike name)))
               (and other
                    (warning "~s is set, but is not the variable that was declared"
                             (spelling-fix name (list other)))))))))

(defun used-outside-p (name definition)
  "True if NAME is mentioned anywhere but in the function DEFINITION."
  (notevery (lambda (user) (eq user definition)) (gethash name (pass-users *pass*))))

(defun judge-definition (name)
  "Returns a warning if the function NAME is unused, and a builtin spelt almost alike is used."
  (let ((builtin (and (pass-builtins *pass*)
                      (not (used-outside-p name name))
                      (not (own-symbol name))
                      (nearest-name name (builtins-used-outside name)))))
    (and builtin (not (variant-p name builtin)) (not (unread-p name))
         (code-warning 'code-warning "~s is never used, and the built-in ~s is called instead"
                       (list name builtin)
                       :part name
                       :hint (rewriting-fix "to replace the built-in, name yours ~a"
                                            builtin :blamed)))))

(defun builtins-used-outside (definition)
  "Returns tilelisp's own functions that code other than DEFINITION mentions."
  (loop for name in (pass-builtins *pass*)
        when (and (used-outside-p name definition)
                  (built-in-p name)
                  (eq (nth-value 1 (find-symbol (symbol-name name) "TILELISP")) :external))
          collect name))
