;;;; Which symbol a spelling would be read as, going by what the documents say of their packages.
;;;;
;;;; The server makes no package and interns no symbol, since the text may be half typed and will
;;;; soon change. It makes an OUTLINE of each package instead, and follows the rules of the reader
;;;; to the HOME of a name: the package that would own the symbol. Two spellings are of one symbol
;;;; if they have the same name and the same home.

;;; Outlines

(defstruct (outline (:constructor make-outline (names)) (:copier nil))
  "What the documents say of one package."
  names                                 ; its own, and then its nicknames
  (local-nicknames '())                 ; a pair (nickname . package) for each
  (used '())
  (reexported '())                      ; the packages whose exports it exports too
  (exports '())
  (shadows '())
  (imports '()))                        ; a spelling for each

(defun note-package-option (outline document option)
  "Adds to OUTLINE what OPTION, a piece of DOCUMENT within a DEFPACKAGE, says."
  (let* ((arguments (rest (list-forms option)))
         (names (designated-names document arguments)))
    (macrolet ((add (items place) `(setf ,place (append ,place ,items))))
      (flet ((among (&rest keys) (name-among-p (operator-in document option) keys)))
        (when (among ":nicknames") (add names (outline-names outline)))
        (when (among ":use" ":mix" ":use-reexport" ":mix-reexport")
          (add names (outline-used outline)))
        (when (among ":reexport" ":use-reexport" ":mix-reexport")
          (add names (outline-reexported outline)))
        (when (among ":export") (add names (outline-exports outline)))
        (when (among ":shadow") (add names (outline-shadows outline)))
        (when (among ":import-from" ":shadowing-import-from")
          (dolist (name (rest names))
            (push (make-spelling name nil (first names)) (outline-imports outline))))
        (when (among ":local-nicknames")
          (loop for entry in arguments
                for (nickname package) = (designated-names document (list-forms entry))
                when package
                  do (push (cons nickname package) (outline-local-nicknames outline))))))))

(defvar *outlines* '() "The outlines that have been made for the comparison at hand.")

(defun known-outline (name)
  "Returns the one of *OUTLINES* that has NAME, or NIL."
  (find-if (lambda (outline) (name-among-p name (outline-names outline))) *outlines*))

(defun outline-named (name)
  "Returns the outline of the package NAME. One that no document defines is tilelisp's own, or else
is taken to use COMMON-LISP."
  (or (known-outline name)
      (let* ((own (find-package name))
             (outline (make-outline (if own
                                        (cons (package-name own) (package-nicknames own))
                                        (list name)))))
        (unless own (push "COMMON-LISP" (outline-used outline)))
        (first (push outline *outlines*)))))

(defun note-package-definition (document form)
  "Makes an outline from FORM of DOCUMENT, a DEFPACKAGE, unless its package has one already."
  (let ((name (designated-name document (second (list-forms form)))))
    (when (and name (not (known-outline name)))
      (let ((outline (first (push (make-outline (list name)) *outlines*))))
        (dolist (option (cddr (list-forms form)))
          (note-package-option outline document option))))))

(defun listed-pieces (argument)
  "Returns the pieces for the things that ARGUMENT gives: either one, or a quoted list of them."
  (let ((datum (or (and (eq (piece-kind argument) :other) (first (piece-forms argument)))
                   argument)))
    (if (list-piece-p datum) (list-forms datum) (list datum))))

(defun note-package-call (document form)
  "Adds to the outlines what FORM of DOCUMENT says, if it calls the likes of EXPORT."
  (destructuring-bind (head &optional argument package &rest others) (list-forms form)
    (declare (ignore others))
    (let ((operator (name-in document head)))
      (when (and argument (name-among-p operator '("use-package" "export" "shadow"
                                                   "import" "shadowing-import")))
        (let ((outline (outline-named (or (designated-name document package)
                                          (package-at document (piece-start form))))))
          (dolist (piece (listed-pieces argument))
            (let ((name (designated-name document piece))
                  (spelling (piece-spelling document piece)))
              (cond ((null name))
                    ((equal operator "use-package") (push name (outline-used outline)))
                    ((equal operator "export") (push name (outline-exports outline)))
                    ((equal operator "shadow") (push name (outline-shadows outline)))
                    (spelling (push spelling (outline-imports outline)))))))))))

(defun package-outlines (documents)
  "Returns the outlines that DOCUMENTS give. Of two definitions of a package, the first counts."
  (let ((*outlines* '()))
    (dolist (document documents)
      (dolist (form (top-level-lists document))
        (when (package-definition-p document form)
          (note-package-definition document form))))
    (dolist (document documents *outlines*)
      (dolist (form (top-level-lists document))
        (note-package-call document form)))))

;;; Homes. SEEN lists the outlines that have led here, since packages may use each other.

(defun own-symbol-named (name outline)
  "Does FIND-SYMBOL for NAME in the package of OUTLINE, if that is one of tilelisp's own."
  (let ((package (find-package (first (outline-names outline)))))
    (and package (find-symbol name package))))

(defun exports-name-p (outline name &optional seen)
  "True if the package of OUTLINE exports NAME."
  (and (not (member outline seen))
       (or (name-among-p name (outline-exports outline))
           (eq (nth-value 1 (own-symbol-named name outline)) :external)
           (loop for other in (outline-reexported outline)
                 thereis (exports-name-p (outline-named other) name (cons outline seen))))))

(defun name-home (name outline seen)
  "Returns the outline of the package that owns the symbol NAME, as found in that of OUTLINE."
  (let ((import (find name (outline-imports outline) :key #'spelling-name :test #'string=))
        (exporter (find-if (lambda (used) (exports-name-p used name))
                           (mapcar #'outline-named (append (outline-used outline)
                                                           (outline-reexported outline))))))
    (multiple-value-bind (own presentp) (own-symbol-named name outline)
      (cond ((member outline seen) outline)
            (import (spelling-home import (cons outline seen)))
            ((name-among-p name (outline-shadows outline)) outline)
            (exporter (name-home name exporter (cons outline seen)))
            (presentp (outline-named (package-name (symbol-package own))))
            (t outline)))))

(defun spelling-home (spelling &optional seen)
  "Returns the outline of the package that owns the symbol with SPELLING."
  (let* ((reading (outline-named (spelling-package spelling)))
         (prefix (spelling-prefix spelling))
         (nicknamed (cdr (assoc prefix (outline-local-nicknames reading) :test #'equal))))
    (name-home (spelling-name spelling)
               (if prefix (outline-named (or nicknamed prefix)) reading)
               seen)))

(defun symbol-test (document spelling)
  "Returns a function that tells whether a spelling is of the same symbol as SPELLING, which is in
DOCUMENT. The workspace is read only if two spellings of the one name differ."
  (let ((outlines :unknown))
    (flet ((same-home-p (other)
             (when (eq outlines :unknown)
               (setq outlines (package-outlines (workspace-documents document))))
             (let ((*outlines* outlines))
               (eq (spelling-home other) (spelling-home spelling)))))
      (lambda (other)
        (and other
             (string= (spelling-name other) (spelling-name spelling))
             (or (and (equal (spelling-prefix other) (spelling-prefix spelling))
                      (equal (spelling-package other) (spelling-package spelling)))
                 (same-home-p other)))))))

(defun token-test (document token)
  "Returns the SYMBOL-TEST for the symbol that the piece TOKEN of DOCUMENT stands for."
  (symbol-test document (piece-spelling document token)))
