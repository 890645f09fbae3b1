;;;; Components: a system is a tree, with modules for its branches and files for its leaves.
;;;;
;;;; They are classes, since .asd files define methods on them and inherit from them. Each option
;;;; of DEFSYSTEM is the initarg of a slot here.

(define-open-class asdf:component ()
  "A part of a system, or the system itself."
  (name :initarg :name :reader asdf:component-name)
  (parent :initarg :parent :initform nil :reader asdf:component-parent)
  (version :initarg :version :initform nil :accessor asdf:component-version)
  (description :initarg :description :initform nil :accessor asdf:system-description)
  (long-description :initarg :long-description :initform nil
                    :accessor asdf:system-long-description)
  (properties :initarg :properties)
  (location :initarg :pathname :initform nil :reader component-location)
  (depends-on :initarg :depends-on :initform '() :reader asdf:system-depends-on)
  (in-order-to :initarg :in-order-to :initform '() :reader component-in-order-to)
  (if-feature :initarg :if-feature :initform '(:and) :reader component-if-feature)
  (encoding :initarg :encoding :initform nil :reader component-encoding)
  (around-compile :initarg :around-compile :reader component-around-compile)
  ;; When it was last loaded, by the count of *LOADS*, or NIL if it has to be loaded.
  (loaded-at :initform nil :accessor component-loaded-at))

(define-open-class asdf:module (asdf:component)
  "A group of components, most often the files of a directory."
  (children :initform '() :accessor asdf:component-children)
  (serial :initarg :serial :initform nil :reader module-serial-p)
  (default-class :initarg :default-component-class :initform nil :reader module-default-class))

(define-open-class asdf:system (asdf:module)
  "A library or a program, as DEFSYSTEM describes it."
  (long-name :initarg :long-name)
  (author :initarg :author :initform nil :accessor asdf:system-author)
  (maintainer :initarg :maintainer :initform nil :accessor asdf:system-maintainer)
  (licence :initarg :licence :initarg :license :initform nil
           :accessor asdf:system-licence :accessor asdf:system-license)
  (homepage :initarg :homepage :initform nil :accessor asdf:system-homepage)
  (mailto :initarg :mailto)
  (bug-tracker :initarg :bug-tracker)
  (source-control :initarg :source-control)
  (build-operation :initarg :build-operation :initform nil :reader system-build-operation)
  (build-pathname :initarg :build-pathname)
  (entry-point :initarg :entry-point)
  (defsystem-depends-on :initarg :defsystem-depends-on :initform '() :reader system-definers)
  (weakly-depends-on :initarg :weakly-depends-on :initform '() :reader system-weak-dependencies)
  ;; The file that defines it, or NIL; the directory of that; and other files that it read.
  (definition-file :initform nil :accessor system-definition-file)
  (home :initform nil :accessor system-home)
  (data-files :initform '() :accessor system-data-files)
  ;; The methods that its options :PERFORM and :OPERATION-DONE-P have defined.
  (inline-methods :initform '() :accessor system-inline-methods))

(define-open-class asdf:package-inferred-system (asdf:system)
  "A system in which each file is a system too, and depends on the packages that it uses.")

(define-open-class asdf:source-file (asdf:component)
  "A file of a system."
  (type :initarg :type :initform nil)
  (stamp :initform nil :accessor source-file-stamp)) ; its FILE-STAMP when it was last loaded

(define-open-class asdf:cl-source-file (asdf:source-file)
  "A file of Lisp, which is what (:file name) gives."
  (type :initform "lisp"))

(define-open-class asdf:cl-source-file.cl (asdf:cl-source-file)
  "A file of Lisp whose name ends in .cl."
  (type :initform "cl"))

(define-open-class asdf:cl-source-file.lsp (asdf:cl-source-file)
  "A file of Lisp whose name ends in .lsp."
  (type :initform "lsp"))

(define-open-class asdf:static-file (asdf:source-file)
  "A file that belongs to a system, and is not loaded.")

(define-open-class asdf:doc-file (asdf:static-file)
  "A file of documentation.")

(define-open-class asdf:html-file (asdf:doc-file)
  "A file of documentation whose name ends in .html."
  (type :initform "html"))

(defmethod print-object ((component asdf:component) stream)
  (print-unreadable-object (component stream :type t)
    (prin1 (asdf:component-name component) stream)))

;;; Names and the tree

(defun asdf:coerce-name (designator)
  "Returns the name that DESIGNATOR stands for: a component's, a string, or a symbol in lower case."
  (typecase designator
    (asdf:component (asdf:component-name designator))
    (symbol (string-downcase designator))
    (string designator)
    (t (wrong-type designator '(or string symbol asdf:component)
                   "the name of a system or a file"))))

(defun component-lineage (component)
  "Returns COMPONENT, its parent, and so on up to its system."
  (and component (cons component (component-lineage (asdf:component-parent component)))))

(defun asdf:component-system (component)
  "Returns the system that COMPONENT is a part of."
  (first (last (component-lineage component))))

(defun component-parts (component)
  "Returns the children of COMPONENT, which only a module has."
  (and (typep component 'asdf:module) (asdf:component-children component)))

(defun find-child (module name)
  "Returns the child of MODULE that is called NAME, or NIL."
  (find (asdf:coerce-name name) (component-parts module)
        :key #'asdf:component-name :test #'string=))

;;; Files

(defgeneric asdf:source-file-type (file parent)
  (:documentation "Returns the type that is added to the name of FILE, a child of PARENT, or NIL.")
  (:method ((file asdf:source-file) parent)
    (declare (ignore parent))
    (slot-value file 'type)))

(defgeneric asdf:component-pathname (component)
  (:documentation "Returns the file of COMPONENT, or the directory of a module or a system.")
  (:method ((system asdf:system))
    (uiop:subpathname (system-home system) (component-location system) :type :directory))
  (:method ((module asdf:module))
    (pathname-within-parent module :directory))
  (:method ((file asdf:source-file))
    (pathname-within-parent file (asdf:source-file-type file (asdf:component-parent file)))))

(defun pathname-within-parent (component type)
  "Returns the pathname of COMPONENT, given a TYPE as for UIOP:SUBPATHNAME."
  (uiop:subpathname (asdf:component-pathname (asdf:component-parent component))
                    (or (component-location component) (asdf:component-name component))
                    :type type))

(defparameter *largest-hashed-file* 1000000 "In bytes. Files that people edit are smaller.")

(defun file-stamp (file)
  "Returns what changes whenever FILE does, or NIL if there is no such file. It has a hash of the
text, since the date alone would miss a second change within the same second."
  (and (eq (file-status (native-name file)) :file)
       (with-open-file (stream file :external-format :latin-1)
         (list (file-write-date file)
               (if (> (file-length stream) *largest-hashed-file*)
                   (file-length stream)
                   (sxhash (uiop:slurp-stream-string stream)))))))
