;;;; Packages that are on offer, such as ASDF: they are in the image, but do not exist for a program
;;;; until it asks for them.
;;;;
;;;; A program asks with REQUIRE, or by naming the package where it would be an error for there to
;;;; be none, as in (ql:quickload :fiveam). Until then FIND-PACKAGE does not find the package and
;;;; its features are absent. So a program that has a package of its own by that name keeps it, and
;;;; one that tests #+asdf takes the path for a Lisp without ASDF.

(defstruct (offer (:copier nil) (:predicate nil))
  "A package that a program may ask for."
  package
  names                                 ; its name, and then its nicknames
  companions                            ; the names of the offered packages that come with it
  features                              ; the keywords that it adds to *FEATURES*
  setup)                                ; NIL, or a function to call when the offer is accepted

(defvar *offers* '() "The offers that have not been accepted.")

(defun put-on-offer (package &key companions features setup partial)
  "Takes PACKAGE off the list of packages, and puts it on offer. If it is only a PARTIAL version of
another Lisp's package, any name may follow its prefix, and is an error only once it is used."
  (push (make-offer :package package
                    :names (cons (package-name package) (package-nicknames package))
                    :companions companions :features features :setup setup)
        *offers*)
  (when partial
    (make-package-partial package))
  (forget-package package))

(defun find-offer (name)
  "Returns the offer of a package called NAME, or NIL."
  (find-if (lambda (offer) (member name (offer-names offer) :test #'string=)) *offers*))

(defun accept-offer (name)
  "Makes the offered package NAME exist, under those of its names that the program has not taken.
Does nothing if there is a package called NAME."
  (let ((offer (and (not (find-global-package name)) (find-offer name))))
    (when offer
      (setq *offers* (remove offer *offers*))
      (let ((names (remove-if #'find-global-package (offer-names offer))))
        (set-package-names (offer-package offer) (first names) (rest names)))
      (restore-package (offer-package offer))
      (dolist (feature (offer-features offer))
        (pushnew feature *features*))
      (mapc #'accept-offer (offer-companions offer))
      (when (offer-setup offer)
        (funcall (offer-setup offer))))))

(defun offered-package (name)
  "Returns the offered package NAME or NIL, where there is no package of that name but one is
needed. The library's own use of such a package leaves it on offer."
  (let ((offer (find-offer name)))
    (when offer
      (unless (defining-library-p)
        (accept-offer name))
      (offer-package offer))))
