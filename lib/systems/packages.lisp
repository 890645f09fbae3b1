;;;; The packages ASDF, UIOP and QL, which are tilelisp's own, smaller versions of those libraries.
;;;;
;;;; The real ASDF refuses a Lisp that it does not know. Ours is in the image, and on offer (see
;;;; packages/offers.lisp), so it costs nothing until a program asks for it. It loads source, and
;;;; writes no file. The files of this folder follow a system on its way:
;;;;
;;;;   places.lisp, finding.lisp         from its name to its .asd file, which is loaded
;;;;   defsystem.lisp, components.lisp   from the form in that file to a tree of components
;;;;   dependencies.lisp                 from the tree to an order of systems and files
;;;;   operations.lisp                   loading those that are out of date, and running tests

(defpackage :uiop
  (:use :cl)
  (:export
   ;; uiop.lisp
   #:split-string #:string-prefix-p #:string-suffix-p #:strcat #:emptyp #:first-char #:last-char
   #:println #:ensure-list #:ensure-function #:if-let #:nest #:appendf #:while-collecting
   #:featurep #:version< #:version<= #:getenv #:getenvp #:os-unix-p #:os-macosx-p #:os-windows-p
   #:command-line-arguments #:*command-line-arguments* #:quit #:die
   ;; uiop-files.lisp
   #:getcwd #:temporary-directory #:native-namestring #:parse-native-namestring
   #:directory-pathname-p #:absolute-pathname-p #:ensure-directory-pathname
   #:pathname-directory-pathname #:pathname-parent-directory-pathname #:merge-pathnames*
   #:subpathname #:file-exists-p #:directory-exists-p #:directory-files #:subdirectories
   #:delete-file-if-exists #:copy-file #:with-temporary-file #:slurp-stream-string
   #:slurp-stream-lines #:read-file-string #:read-file-lines #:read-file-line #:read-file-forms
   #:read-file-form
   ;; uiop-packages.lisp
   #:find-symbol* #:symbol-call #:define-package))

(defpackage :asdf
  (:use :cl :uiop)
  (:export
   ;; components.lisp
   #:component #:module #:system #:package-inferred-system #:source-file #:cl-source-file
   #:cl-source-file.cl #:cl-source-file.lsp #:static-file #:doc-file #:html-file
   #:component-name #:component-version #:component-parent #:component-children #:component-system
   #:component-pathname #:source-file-type #:coerce-name #:system-description
   #:system-long-description #:system-author #:system-maintainer #:system-licence #:system-license
   #:system-homepage #:system-depends-on #:system-source-file
   ;; defsystem.lisp, places.lisp, finding.lisp and inferred.lisp
   #:defsystem #:system-definition-error #:*central-registry* #:initialize-source-registry
   #:clear-source-registry #:find-system #:find-component #:load-asd #:clear-system
   #:registered-systems #:missing-component #:system-source-directory #:system-relative-pathname
   #:register-system-packages
   ;; dependencies.lisp and operations.lisp
   #:circular-dependency #:asdf-version #:version-satisfies #:operation #:load-op #:load-source-op
   #:compile-op #:test-op #:perform #:operation-done-p #:operate #:oos #:load-system #:load-systems
   #:compile-system #:make #:test-system #:component-loaded-p #:already-loaded-systems
   ;; unheeded.lisp, which does not define these
   #:component-depends-on #:input-files #:additional-input-files #:output-files
   #:perform-with-restarts #:component-relative-pathname #:component-external-format))

(defpackage :asdf-user (:use :cl :asdf :uiop))

(defpackage :quicklisp-client
  (:nicknames :ql :quicklisp)
  (:use :cl)
  (:export #:quickload #:setup #:register-local-projects #:where-is-system #:*quicklisp-home*
           #:*local-project-directories*))

(put-on-offer (find-package :asdf-user) :companions '("ASDF"))

(put-on-offer (find-package :asdf)
              :partial t :companions '("UIOP" "ASDF-USER")
              :features '(:asdf :asdf2 :asdf3 :asdf3.1 :asdf3.2 :asdf3.3 :asdf-unicode))

(put-on-offer (find-package :uiop)
              :partial t :features '(:os-unix)
              :setup (lambda () (note-command-line)))

(put-on-offer (find-package :quicklisp-client)
              :partial t :companions '("ASDF") :features '(:quicklisp)
              :setup (lambda () (choose-quicklisp-home (quicklisp-home))))

(defmacro define-open-class (name superclasses documentation &rest slots)
  "Like DEFCLASS, for a class of the library's that programs may make and inherit from."
  `(setf (class-fixed-p (defclass ,name ,superclasses ,slots (:documentation ,documentation)))
         nil))
