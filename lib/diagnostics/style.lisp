;;;; Matters of style: code that runs, but seldom as it was meant to. Only CHECK looks for these.

(defun style-doubt (site hint control &rest arguments)
  "Has a warning of style given for SITE, with HINT and a message as for FORMAT."
  (keep-doubt :warning (code-warning 'code-style-warning control arguments :hint hint) site))

(defun note-unused (name site)
  "Notes that nothing uses the local NAME that is bound at SITE."
  (when (and (users-symbol-p name) (not (text-at-p "_" (symbol-name name))))
    (style-doubt site (format nil "if that is meant, write (declare (ignore ~(~s~)))" name)
                 "~s is never used" name)))

(defun fresh-data-p (form)
  "True if the value of FORM is a list or a string that nothing else is likely to be EQ to."
  (if (literal-p form)
      (typep (literal-value form) '(or cons string))
      (and (member (form-operator form) '(list cons copy-list copy-seq)) (rest form))))

(defun note-comparison (site)
  "Looks at the call of EQ or EQL at SITE."
  (when (some #'fresh-data-p (rest (site-form site)))
    (style-doubt site "equal compares lists and strings by their contents"
                 "~s asks whether two lists or strings are the very same object"
                 (first (site-form site)))))

(defun note-clauses (site catch-alls clauses)
  "Looks for one of the CLAUSES at SITE that comes after a test among CATCH-ALLS."
  (let ((tail (member-if (lambda (clause) (member (form-operator clause) catch-alls)) clauses)))
    (when (rest tail)
      (style-doubt site (format nil "the ~(~a~) clause goes last" (first (first tail)))
                   "the clause ~s comes after ~s, and is never reached"
                   (second tail) (first (first tail))))))

(defun note-discarded (form site)
  "Notes that the value of the call FORM, at SITE, is dropped."
  (when (and (member (form-operator form)
                     '(sort stable-sort remove remove-if remove-if-not remove-duplicates delete
                       delete-if delete-if-not reverse nreverse append cons adjoin substitute
                       subst union set-difference butlast))
             (built-in-p (first form))
             (written-p site))
    (style-doubt site (format nil "to keep it, write (setf variable (~(~s~) ...))" (first form))
                 "the result of ~s is thrown away" (first form))))

(defun note-style (kind datum site)
  "The observer for *ON-USE*."
  (case kind
    (:unused (note-unused datum site))
    (:discarded (note-discarded datum site))
    (:call (when (and (written-p site) (ignore-errors (list-length (site-form site))))
             (case datum
               ((eq eql) (note-comparison site))
               (cond (note-clauses site '(t) (rest (site-form site))))
               (case (note-clauses site '(t otherwise) (cddr (site-form site)))))))))
