;;;; The format of a compiled file.
;;;;
;;;; Compiling a form is quick, so the file holds no instructions. It holds what only the time of
;;;; COMPILE-FILE could tell: each form as it was read, and what the user's macros made of its
;;;; parts. Loading compiles the forms with those expansions, and so needs none of the macros.
;;;;
;;;; After a line of heading come records, each a list of a keyword and tokens (saved-objects.lisp):
;;;;
;;;;   :SOURCE name text        first of all, so that an error can show its line
;;;;   :FORM form expansions line column count {cons line column}...
;;;;   :REST offset             the text from OFFSET on could not be compiled, and loads as source
;;;;   :END

(defconstant +compiled-format+ 1 "Changes whenever a record or a token does.")

(defparameter *compiled-mark* ";;; A file compiled by tilelisp "
  "What the heading of a compiled file starts with, in every version.")

(defvar *saved-expansions* nil
  "NIL, or a table from the macro calls in the form being loaded to lists of their expansions.")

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
  (flet ((save-position (position)
           (put-tokens saver (position-line position) (position-column position))))
    (save-object form saver)
    (save-object expansions saver)
    (save-position *top-level-position*)
    (put-tokens saver (hash-table-count positions))
    (maphash (lambda (cell position) (save-object cell saver) (save-position position)) positions))
  (write-record :form (take-tokens saver) stream))

;;; Reading

(defun read-records (file)
  "Returns the records of the compiled FILE, or signals that it is not whole."
  (with-open-stream (stream (open-compiled-file file))
    (let ((records (ignore-errors
                    (with-standard-io-syntax
                      (let ((*read-eval* nil))
                        (loop for record = (read stream nil) while record collect record))))))
      (unless (equal (last records) '((:end)))
        (file-trouble file "cannot load ~a: the compiled file is damaged"
                      "compile its source again with compile-file"))
      (butlast records))))

(defun call-on-saved-form (function restorer source)
  "Calls FUNCTION with the form of a :FORM record and its table of positions, which lie in SOURCE."
  (flet ((next () (restore-object restorer)))
    (let* ((form (next))
           (*saved-expansions* (next))
           (*top-level-position* (make-position source (next) (next)))
           (positions (make-hash-table :test #'eq)))
      (loop repeat (next)
            do (setf (gethash (next) positions) (make-position source (next) (next))))
      (funcall function form positions))))

(defun map-compiled-forms (function file)
  "Calls FUNCTION with each form of the compiled FILE and its table of positions. Returns T."
  (let* ((records (read-records file))
         (restorer (make-restorer :tokens (rest (first records))))
         (name (restore-object restorer))
         (text (restore-object restorer))
         (source (register-source name text)))
    (loop for (kind . tokens) in (rest records)
          do (setf (restorer-tokens restorer) tokens)
             (ecase kind
               (:form (call-on-saved-form function restorer source))
               (:rest (let ((stream (make-source-stream text source 1 1)))
                        (loop repeat (next-token restorer) do (read-char stream))
                        (map-source-forms function stream)))))
    t))
