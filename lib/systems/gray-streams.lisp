;;;; Gray streams, as the built-in system trivial-gray-streams: classes to inherit from, and generic
;;;; functions that READ-CHAR, FORMAT and the rest call when they are given an instance.
;;;;
;;;; A class need only have methods for the few functions that have no default here. The C side is
;;;; described in src/io/gray_stream.h, and comes back through GRAY-OPERATION.

(defpackage :trivial-gray-streams
  (:use :cl)
  (:export #:fundamental-stream #:fundamental-input-stream #:fundamental-output-stream
           #:fundamental-character-stream #:fundamental-binary-stream
           #:fundamental-character-input-stream #:fundamental-character-output-stream
           #:fundamental-binary-input-stream #:fundamental-binary-output-stream
           #:trivial-gray-stream-mixin
           #:stream-read-char #:stream-unread-char #:stream-read-char-no-hang #:stream-peek-char
           #:stream-listen #:stream-read-line #:stream-clear-input #:stream-read-byte
           #:stream-read-sequence
           #:stream-write-char #:stream-line-column #:stream-start-line-p #:stream-write-string
           #:stream-terpri #:stream-fresh-line #:stream-advance-to-column #:stream-finish-output
           #:stream-force-output #:stream-clear-output #:stream-write-byte #:stream-write-sequence
           #:stream-file-position))

(add-package-local-nickname :gray :trivial-gray-streams) ; until the end of this file

;;; Classes

(define-open-class gray:fundamental-stream ()
  "A stream whose methods do its work."
  (still-open :initform t)
  (stand-in))

;;; DEFCLASS does not let a class inherit from a built-in one. Without a layout, as T has, STREAM
;;; would also count as a superclass that has yet to be defined.
(let ((stream (find-class 'stream)))
  (setf (class-layout stream) (make-instance-layout 'stream '() (class-precedence stream)))
  (link-class (find-class 'gray:fundamental-stream) (list (find-class 'standard-object) stream)))

(define-open-class gray:fundamental-input-stream (gray:fundamental-stream)
  "A Gray stream that can be read.")

(define-open-class gray:fundamental-output-stream (gray:fundamental-stream)
  "A Gray stream that can be written.")

(define-open-class gray:fundamental-character-stream (gray:fundamental-stream)
  "A Gray stream of characters.")

(define-open-class gray:fundamental-binary-stream (gray:fundamental-stream)
  "A Gray stream of integers.")

(define-open-class gray:fundamental-character-input-stream
    (gray:fundamental-input-stream gray:fundamental-character-stream)
  "Needs methods for STREAM-READ-CHAR and STREAM-UNREAD-CHAR.")

(define-open-class gray:fundamental-character-output-stream
    (gray:fundamental-output-stream gray:fundamental-character-stream)
  "Needs a method for STREAM-WRITE-CHAR.")

(define-open-class gray:fundamental-binary-input-stream
    (gray:fundamental-input-stream gray:fundamental-binary-stream)
  "Needs methods for STREAM-READ-BYTE and STREAM-ELEMENT-TYPE.")

(define-open-class gray:fundamental-binary-output-stream
    (gray:fundamental-output-stream gray:fundamental-binary-stream)
  "Needs methods for STREAM-WRITE-BYTE and STREAM-ELEMENT-TYPE.")

(define-open-class gray:trivial-gray-stream-mixin ()
  "Adds nothing. Older libraries inherit from it.")

;;; Input

(defgeneric gray:stream-read-char (stream)
  (:documentation "Returns the next character of STREAM, or :EOF."))

(defgeneric gray:stream-unread-char (stream character)
  (:documentation "Puts back CHARACTER, which was the last one read from STREAM."))

(defgeneric gray:stream-read-byte (stream)
  (:documentation "Returns the next integer of STREAM, or :EOF."))

(defgeneric gray:stream-read-char-no-hang (stream)
  (:documentation "Like STREAM-READ-CHAR, but returns NIL if no character is ready.")
  (:method ((stream gray:fundamental-character-input-stream))
    (gray:stream-read-char stream)))

(defun put-back (character stream)
  "Puts CHARACTER back on the Gray STREAM if it is one, and not :EOF or NIL. Returns it."
  (when (characterp character)
    (gray:stream-unread-char stream character))
  character)

(defgeneric gray:stream-peek-char (stream)
  (:documentation "Returns the next character of STREAM, or :EOF, and leaves it unread.")
  (:method ((stream gray:fundamental-character-input-stream))
    (put-back (gray:stream-read-char stream) stream)))

(defgeneric gray:stream-listen (stream)
  (:documentation "True if a character can be read from STREAM at once.")
  (:method ((stream gray:fundamental-character-input-stream))
    (characterp (put-back (gray:stream-read-char-no-hang stream) stream))))

(defgeneric gray:stream-read-line (stream)
  (:documentation "Returns the next line of STREAM, and true if it ended without a newline.")
  (:method ((stream gray:fundamental-character-input-stream))
    (loop for character = (gray:stream-read-char stream)
          until (member character '(:eof #\Newline))
          collect character into line
          finally (return (values (coerce line 'string) (eq character :eof))))))

(defgeneric gray:stream-clear-input (stream)
  (:documentation "Drops any input that STREAM is holding.")
  (:method ((stream gray:fundamental-input-stream)) nil))

(defgeneric gray:stream-read-sequence (stream sequence start end &key &allow-other-keys)
  (:documentation "Fills SEQUENCE from START up to END, and returns the first index not filled.")
  (:method ((stream gray:fundamental-input-stream) sequence start end &key)
    (read-elements (if (typep stream 'gray:fundamental-character-stream) #'read-char #'read-byte)
                   sequence stream start end)))

;;; Output

(defgeneric gray:stream-write-char (stream character)
  (:documentation "Writes CHARACTER to STREAM."))

(defgeneric gray:stream-write-byte (stream integer)
  (:documentation "Writes INTEGER to STREAM."))

(defgeneric gray:stream-line-column (stream)
  (:documentation "Returns the column, from 0, of the next character written, or NIL if unknown.")
  (:method ((stream gray:fundamental-output-stream)) nil))

(defgeneric gray:stream-start-line-p (stream)
  (:documentation "True if STREAM is known to be at the start of a line.")
  (:method ((stream gray:fundamental-character-output-stream))
    (eql (gray:stream-line-column stream) 0)))

(defgeneric gray:stream-write-string (stream string &optional start end)
  (:documentation "Writes the characters of STRING from START up to END.")
  (:method ((stream gray:fundamental-character-output-stream) string &optional (start 0) end)
    (loop for index from start below (or end (length string))
          do (gray:stream-write-char stream (char string index)))
    string))

(defgeneric gray:stream-terpri (stream)
  (:documentation "Writes a newline to STREAM.")
  (:method ((stream gray:fundamental-output-stream))
    (gray:stream-write-char stream #\Newline)
    nil))

(defgeneric gray:stream-fresh-line (stream)
  (:documentation "Writes a newline unless STREAM is at the start of a line, and says if it did.")
  (:method ((stream gray:fundamental-character-output-stream))
    (unless (gray:stream-start-line-p stream)
      (terpri stream)
      t)))

(defgeneric gray:stream-advance-to-column (stream column)
  (:documentation "Writes spaces up to COLUMN. Returns NIL if the present column is unknown.")
  (:method ((stream gray:fundamental-character-output-stream) column)
    (let ((present (gray:stream-line-column stream)))
      (when present
        (loop repeat (- column present) do (gray:stream-write-char stream #\Space))
        t))))

(defgeneric gray:stream-finish-output (stream)
  (:documentation "Sends on the output that STREAM is holding, and waits until it has arrived.")
  (:method ((stream gray:fundamental-output-stream)) nil))

(defgeneric gray:stream-force-output (stream)
  (:documentation "Starts to send on the output that STREAM is holding.")
  (:method ((stream gray:fundamental-output-stream)) nil))

(defgeneric gray:stream-clear-output (stream)
  (:documentation "Drops the output that STREAM is holding.")
  (:method ((stream gray:fundamental-output-stream)) nil))

(defgeneric gray:stream-write-sequence (stream sequence start end &key &allow-other-keys)
  (:documentation "Writes the elements of SEQUENCE from START up to END.")
  (:method ((stream gray:fundamental-output-stream) sequence start end &key)
    (write-elements sequence stream start end)))

;;; Positions

(defgeneric gray:stream-file-position (stream)
  (:documentation "Returns the position of STREAM, or NIL if it has none.")
  (:method (stream) (declare (ignore stream)) nil))

(defgeneric (setf gray:stream-file-position) (position stream)
  (:documentation "Moves STREAM to POSITION, and returns true if it could.")
  (:method (position stream) (declare (ignore position stream)) nil))

;;; Six standard functions take methods too. Each has a generic version here, which takes its place
;;; for the user's code once Gray streams are asked for. Until then (defmethod close ...) defines a
;;; function of the program's own, as it does with any other standard name.

(defgeneric gray-close (stream &key abort)
  (:documentation "Closes STREAM. With ABORT, a file that it was to supersede is left as it was.")
  (:method (stream &key abort) (close stream :abort abort))
  (:method ((stream gray:fundamental-stream) &key abort)
    (declare (ignore abort))
    (setf (slot-value stream 'still-open) nil)
    t))

(defgeneric gray-open-stream-p (stream)
  (:documentation "True if STREAM has not been closed.")
  (:method (stream) (open-stream-p stream))
  (:method ((stream gray:fundamental-stream)) (slot-value stream 'still-open)))

(defgeneric gray-input-stream-p (stream)
  (:documentation "True if STREAM can be read.")
  (:method (stream) (input-stream-p stream))
  (:method ((stream gray:fundamental-stream)) (typep stream 'gray:fundamental-input-stream)))

(defgeneric gray-output-stream-p (stream)
  (:documentation "True if STREAM can be written.")
  (:method (stream) (output-stream-p stream))
  (:method ((stream gray:fundamental-stream)) (typep stream 'gray:fundamental-output-stream)))

(defgeneric gray-interactive-stream-p (stream)
  (:documentation "True if STREAM is a terminal.")
  (:method (stream) (interactive-stream-p stream))
  (:method ((stream gray:fundamental-stream)) nil))

(defgeneric gray-stream-element-type (stream)
  (:documentation "Returns the type of the things that STREAM carries.")
  (:method (stream) (stream-element-type stream))
  (:method ((stream gray:fundamental-stream))
    (if (typep stream 'gray:fundamental-character-stream) 'character '(unsigned-byte 8))))

(defun make-stream-functions-generic ()
  "Puts the generic versions in place of the standard functions that the user has not redefined."
  (let ((*on-warning* (constantly nil)))
    (loop for (name generic) on (list 'close #'gray-close
                                      'open-stream-p #'gray-open-stream-p
                                      'input-stream-p #'gray-input-stream-p
                                      'output-stream-p #'gray-output-stream-p
                                      'interactive-stream-p #'gray-interactive-stream-p
                                      'stream-element-type #'gray-stream-element-type)
            by #'cddr
          when (and (fboundp name) (eq (untraced (fdefinition name)) (original-function name)))
            do (setf (fdefinition name) generic))))

;;; What C calls

(defun gray-stand-in (object)
  "Returns the built-in stream that stands in for OBJECT, or NIL if that is not a Gray stream."
  (cond ((not (typep object 'gray:fundamental-stream)) nil)
        ((slot-boundp object 'stand-in) (slot-value object 'stand-in))
        (t (setf (slot-value object 'stand-in) (make-stand-in-stream object)))))

(defun gray-operation (operation stream &rest arguments)
  "Calls the generic function for OPERATION with the Gray STREAM and ARGUMENTS."
  (case operation
    (:read-line (multiple-value-bind (line unfinished) (gray:stream-read-line stream)
                  (cons line unfinished)))
    (:set-position (setf (gray:stream-file-position stream) (first arguments)))
    (:close (gray-close stream :abort (first arguments)))
    (t (apply (ecase operation
                (:read-char #'gray:stream-read-char)
                (:write-char #'gray:stream-write-char)
                (:read-byte #'gray:stream-read-byte)
                (:write-byte #'gray:stream-write-byte)
                (:write-string #'gray:stream-write-string)
                (:unread-char #'gray:stream-unread-char)
                (:peek-char #'gray:stream-peek-char)
                (:read-char-no-hang #'gray:stream-read-char-no-hang)
                (:listen #'gray:stream-listen)
                (:clear-input #'gray:stream-clear-input)
                (:read-sequence #'gray:stream-read-sequence)
                (:write-sequence #'gray:stream-write-sequence)
                (:line-column #'gray:stream-line-column)
                (:terpri #'gray:stream-terpri)
                (:fresh-line #'gray:stream-fresh-line)
                (:finish-output #'gray:stream-finish-output)
                (:force-output #'gray:stream-force-output)
                (:clear-output #'gray:stream-clear-output)
                (:position #'gray:stream-file-position)
                (:open-p #'gray-open-stream-p)
                (:input-p #'gray-input-stream-p)
                (:output-p #'gray-output-stream-p)
                (:interactive-p #'gray-interactive-stream-p)
                (:element-type #'gray-stream-element-type))
              stream arguments))))

(put-on-offer (find-package :gray) :setup #'make-stream-functions-generic)
(remove-package-local-nickname :gray)
