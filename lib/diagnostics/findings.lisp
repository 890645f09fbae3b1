;;;; Findings: warnings in their final form, with all that a terminal or an editor shows of them.

(defstruct (finding (:copier nil))
  "Something that is wrong with a stretch of source."
  severity                              ; :ERROR if the code fails when it is reached, or :WARNING
  start                                 ; the position of the word or form at fault, or NIL
  end                                   ; the position just after it
  message
  hint                                  ; a string, or NIL
  replacement)                          ; what the hint proposes, or NIL

(defstruct (replacement (:copier nil))
  "An edit that puts TEXT in place of the source from the position START to just before END."
  start
  end
  text)

;;; Where a warning points

(defun piece-bounds (piece source)
  "Returns the positions at which PIECE starts and ends. An unfinished one ends with its line."
  (values (source-position-at source (piece-start piece))
          (source-position-at source (if (piece-unfinished piece)
                                         (line-end (source-text source) (piece-start piece))
                                         (piece-end piece)))))

(defun part-bounds (position form part)
  "Returns where PART of the FORM at POSITION starts and ends, and then true. PART is as in a
CODE-WARNING. If it cannot be found, returns the bounds of all of FORM, and then NIL."
  (let* ((source (source-at position))
         (whole (and source (piece-from source (source-index source position)))))
    (if whole
        (let ((piece (find-part part form (without-features whole))))
          (multiple-value-bind (start end) (piece-bounds (or piece whole) source)
            (values start end (and piece t))))
        (values position position nil))))

(defun warning-bounds (warning position)
  "Returns where the fault that WARNING tells of starts and ends, and whether that is certain.
POSITION is that of the form which it lies in."
  (let ((site (written-site (warning-site warning))))
    (part-bounds position
                 (and site (eql (site-position site) position) (site-form site))
                 (warning-part warning))))

;;; Findings

(defun warning-hint (warning)
  "Returns a hint for the CODE-WARNING WARNING: a string, a FIX or NIL."
  (or (condition-hint warning)
      (and (warning-cause warning)
           (find-hint (warning-cause warning) (condition-position warning)
                      (warning-site warning)))))

(defun fix-replacement (fix warning position)
  "Returns the edit that FIX proposes for WARNING at POSITION, or NIL if its place is not certain."
  (multiple-value-bind (start end certainp)
      (let ((site (warning-site warning))
            (target (fix-target fix)))
        (cond ((eq target :blamed) (warning-bounds warning position))
              ((and site (written-p site))
               (part-bounds (site-position site) (site-form site)
                            (if (eq target :form) nil target)))))
    (and certainp (make-replacement :start start :end end :text (fix-text fix)))))

(defun warning-finding (warning)
  "Returns the finding for WARNING, which may also be one that a program has signalled."
  (let* ((position (condition-place warning (capture-backtrace)))
         (oursp (typep warning 'code-warning))
         (hint (and oursp (warning-hint warning))))
    (multiple-value-bind (start end)
        (if (and oursp position) (warning-bounds warning position) (values position position))
      (make-finding :severity (if (and oursp (warning-cause warning)) :error :warning)
                    :start start
                    :end end
                    :message (print-briefly warning nil 2000)
                    :hint (hint-text hint)
                    :replacement (and position (fix-p hint)
                                      (fix-replacement hint warning position))))))

(defun finding-file (finding)
  "Returns the name of the source that FINDING is in, or NIL."
  (and (finding-start finding) (position-source-name (finding-start finding))))

(defun earlier-in-text-p (finding other)
  "True if FINDING starts before OTHER, which is in the same file."
  (let ((start (finding-start finding))
        (other-start (finding-start other)))
    (and start
         (if (= (position-line start) (position-line other-start))
             (< (position-column start) (position-column other-start))
             (< (position-line start) (position-line other-start))))))

(defun sort-findings (findings)
  "Returns FINDINGS file by file, each file's in the order of its text."
  (loop for file in (remove-duplicates (mapcar #'finding-file findings) :test #'equal :from-end t)
        append (stable-sort (loop for finding in findings
                                  when (equal (finding-file finding) file) collect finding)
                            #'earlier-in-text-p)))

(defun show-finding (finding stream)
  "Prints FINDING as a warning, with its line of source and its hint."
  (show-diagnostic "warning" :yellow (finding-message finding) (finding-start finding) stream)
  (show-hint (finding-hint finding) stream))

(defun report-warning (condition)
  "Prints CONDITION as a warning on standard error."
  (show-finding (warning-finding condition) *error-output*))
