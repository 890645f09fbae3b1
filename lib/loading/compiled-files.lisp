;;;; The format of a compiled file.
;;;;
;;;; Compiling a form is quick, so the file holds no instructions. It holds what only the time of
;;;; COMPILE-FILE could tell: each form as it was read, and what the user's macros made of its
;;;; parts. Loading compiles the forms with those expansions, and so needs none of the macros.
;;;;
;;;; After a line of heading come records, each a list of a keyword and tokens (saved-objects.lisp):
;;;;
;;;;   :SOURCE name text        first of all, so that an error can show its line
;;;;   :FORM form expansions line column {back lines column}...
;;;;   :REST offset             the text from OFFSET on could not be compiled, and loads as source
;;;;   :END
;;;;
;;;; A form's record ends with the position of each of its conses. To keep the numbers short, the
;;;; cons is counted BACK from the latest object, and its line as so many LINES below the form's.

(defconstant +compiled-format+ 3 "Changes whenever a record or a token does.")

(defparameter *compiled-mark* ";;; A file compiled by tilelisp "
  "What the heading of a compiled file starts with, in every version.")

(defvar *unwritten-files* '()
  "A pair (name . text) for each compiled file that is kept in memory, as it could not be written.")

(defun compiled-heading ()
  "Returns the first line of the files that this version compiles. An expansion may mention the
library's own names, so no other version's file will do."
  (format nil "~a~a, format ~d" *compiled-mark* (lisp-implementation-version) +compiled-format+))

;;; Where the text is kept

(defun unwritten-text (file)
  "Returns the text that is kept in memory for FILE, or NIL."
  (and *unwritten-files* (cdr (assoc (native-name file) *unwritten-files* :test #'string=))))

(defun store-compiled-file (file text)
  "Writes TEXT to FILE or, where that cannot be done, keeps it for LOAD. Returns FILE's pathname."
  (setq *unwritten-files* (remove (native-name file) *unwritten-files* :key #'car :test #'string=))
  (handler-case (truename (write-text-file file text))
    (file-error (condition)
      (format *error-output* "~&; ~a~%; the compiled file is kept in memory, for load~%" condition)
      (push (cons (native-name file) text) *unwritten-files*)
      file)))

(defun open-compiled-file (file)
  "Returns a stream that reads the compiled FILE."
  (let ((text (unwritten-text file)))
    (if text (make-string-input-stream text) (open file))))

(defun compiled-file-maker (file)
  "Returns :THIS-VERSION or :OTHER-VERSION if tilelisp compiled FILE, and otherwise NIL."
  (when (or (unwritten-text file) (eq (file-status (native-name file)) :file))
    (let ((line (with-open-stream (stream (open-compiled-file file))
                  (or (read-loose-line stream) ""))))
      (and (text-at-p *compiled-mark* line)
           (if (string= line (compiled-heading)) :this-version :other-version)))))

(defun own-compiled-file-p (file)
  "True if FILE exists, and this version of tilelisp compiled it."
  (eq (compiled-file-maker file) :this-version))

;;; Writing

(defun write-record (kind tokens stream)
  "Writes a record of KIND with TOKENS to STREAM."
  (with-standard-io-syntax
    (write (cons kind tokens) :stream stream :readably nil)
    (terpri stream)))

(defun write-opening (name text saver stream)
  "Begins the compiled form of the source called NAME, which holds TEXT."
  (write-line (compiled-heading) stream)
  (save-object name saver)
  (save-object text saver)
  (write-record :source (take-tokens saver) stream))

(defun write-form (form positions expansions saver stream)
  "Writes the record of the top-level FORM. EXPANSIONS is a table as for *SAVED-EXPANSIONS*."
  (save-object form saver)
  (save-object expansions saver)
  (let ((line (position-line *top-level-position*))
        (indexes (saver-indexes saver)))
    (put-tokens saver line (position-column *top-level-position*))
    (loop for cell being the hash-keys of positions using (hash-value position)
          for index = (gethash cell indexes)
          when index
            do (put-tokens saver (- (hash-table-count indexes) index)
                           (- (position-line position) line) (position-column position))))
  (write-record :form (take-tokens saver) stream))

;;; Reading

(defun refuse-damaged (file)
  "Signals that the compiled FILE is not as it was written."
  (file-trouble file "cannot load ~a: the compiled file is damaged"
                "compile its source again with compile-file"))

(defun read-record (stream)
  "Returns the next record of STREAM, or NIL if what comes next is none."
  (let ((record (ignore-errors
                 (with-standard-io-syntax
                   (let ((*read-eval* nil)) (read stream))))))
    (and (consp record) record)))

(defun ends-well-p (file)
  "True unless the compiled FILE has been cut short. That is best known before any of it has run."
  (or (unwritten-text file)
      (with-open-file (stream file)
        (let ((last-line-length (+ (length "(:END)") 2))) ; a line's end takes one byte or two
          (file-position stream (max 0 (- (file-length stream) last-line-length))))
        (equal (read-record stream) '(:end)))))

(defun call-on-saved-form (function restorer source positions)
  "Calls FUNCTION with the form of a :FORM record and the table POSITIONS, filled for SOURCE."
  (flet ((next () (restore-object restorer)))
    (let* ((form (next))
           (*saved-expansions* (next))
           (line (next-token restorer))
           (*top-level-position* (make-position source line (next-token restorer)))
           (objects (restorer-objects restorer)))
      (loop for (back lines column) on (restorer-tokens restorer) by #'cdddr
            do (setf (gethash (aref objects (- (length objects) back)) positions)
                     (make-position source (+ line lines) column)))
      (funcall function form positions))))

(defun map-compiled-forms (function file)
  "Calls FUNCTION as MAP-SOURCE-FORMS does, with each form of the compiled FILE. Returns T."
  (unless (ends-well-p file) (refuse-damaged file))
  (with-open-stream (stream (open-compiled-file file))
    (let ((restorer (make-restorer))
          (positions (make-hash-table :test #'eq))
          text source)
      (loop (let ((record (read-record stream)))
              (setf (restorer-tokens restorer) (rest record))
              (case (first record)
                (:source (let ((name (restore-object restorer)))
                           (setq text (restore-object restorer)
                                 source (register-source name text))))
                (:form (call-on-saved-form function restorer source (clrhash positions)))
                (:rest (let ((rest (make-source-stream text source 1 1)))
                         (loop repeat (next-token restorer) do (read-char rest))
                         (map-source-forms function rest)))
                (:end (return t))
                (t (refuse-damaged file))))))))
