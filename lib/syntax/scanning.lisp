;;;; Scanning: where the forms and the comments of a text are, without making anything of them.
;;;;
;;;; The reader does the work, much as when #+ leaves a form out. So a scan follows *READTABLE* and
;;;; *FEATURES*, but needs no package and evaluates no #. form.

(defstruct (span (:type list) (:copier nil))
  "A piece of text that the reader takes as one thing."
  kind                                  ; :LIST, :STRING, :TOKEN, :COMMENT (after a semicolon),
                                        ; :BLOCK-COMMENT, :SKIPPED (by #+ or #-) or :OTHER
  depth                                 ; how many spans it lies within
  start                                 ; the index of its first character
  end)                                  ; the index after its last, or NIL if the text ends first

(defun scan-form (stream)
  "Passes over the next form or comment of the string STREAM. Returns its span and then those of
all its parts, in the order in which they start, or NIL if only white space is left. Where the
reader cannot go on, as at a stray parenthesis, the spans end and the second value is true."
  (let ((spans (list :spans))
        (faulty nil))
    (handler-case (scan-item stream spans)
      (end-of-file ())
      (error ()
        (setq faulty t)
        (dolist (span (rest spans))
          (unless (span-end span)
            (setf (span-end span) (file-position stream))))))
    (values (nreverse (rest spans)) faulty)))
