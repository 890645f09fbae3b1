;;;; Gray streams. The results are those of SBCL with the real trivial-gray-streams.

(asdf:load-system :trivial-gray-streams)
(defpackage :own-streams (:use :cl :trivial-gray-streams))
(in-package :own-streams)

;;; Output

(defclass shouting (fundamental-character-output-stream)
  ((target :initform (make-string-output-stream) :reader target)
   (column :initform 0 :accessor column)
   (events :initform '() :accessor events)))

(defmethod stream-write-char ((stream shouting) character)
  (setf (column stream) (if (char= character #\Newline) 0 (1+ (column stream))))
  (write-char (char-upcase character) (target stream)))

(defmethod stream-line-column ((stream shouting)) (column stream))
(defmethod stream-finish-output ((stream shouting)) (push :finish (events stream)))
(defmethod stream-force-output ((stream shouting)) (push :force (events stream)))
(defmethod stream-clear-output ((stream shouting)) (push :clear (events stream)))
(defmethod close :before ((stream shouting) &key abort) (push (list :close abort) (events stream)))

(defmacro shouted ((stream) &body body)
  `(let ((,stream (make-instance 'shouting)))
     ,@body
     (substitute #\/ #\Newline (get-output-stream-string (target ,stream)))))

(shouted (out) (format out "~a and ~s~%" "one" "two"))             ;=> "ONE AND \"TWO\"/"
(shouted (out) (write-string "abcde" out :start 1 :end 3))         ;=> "BC"
(shouted (out) (write-line "a" out) (terpri out))                  ;=> "A//"
(shouted (out) (format out "~&a~&~&b~4tc"))                        ;=> "A/B   C"
(shouted (out) (write-sequence '(#\a #\b #\c) out :start 1))       ;=> "BC"
(shouted (out) (princ "a" out) (stream-advance-to-column out 3))   ;=> "A  "
(shouted (*standard-output*) (princ '(1 "a")))                     ;=> "(1 A)"
(shouted (out) (princ "a" (make-broadcast-stream out out)))        ;=> "AA"
(shouted (out) (write '(aaa bbb ccc) :stream out :pretty t :right-margin 10))
;=> "(AAA BBB/ CCC)"

(let ((out (make-instance 'shouting)))
  (finish-output out)
  (force-output out)
  (clear-output out)
  (list (open-stream-p out) (progn (with-open-stream (s out) (princ 1 s)) (open-stream-p out))
        (reverse (events out))))
;=> (T NIL (:FINISH :FORCE :CLEAR (:CLOSE NIL)))

(defstruct probe)
(defmethod print-object ((probe probe) stream) (princ (type-of stream) stream))
(shouted (out) (write (make-probe) :stream out :pretty nil))       ;=> "SHOUTING"

;;; What kind of thing it is

(defparameter *out* (make-instance 'shouting))
(defmethod kind ((thing stream)) :stream)
(defmethod kind (thing) :other)
(list (streamp *out*) (typep *out* 'stream) (kind *out*) (kind (make-probe)) (streamp (make-probe)))
;=> (T T :STREAM :OTHER NIL)
(subtypep 'shouting 'stream)                                       ;=> T T
(list (input-stream-p *out*) (output-stream-p *out*) (interactive-stream-p *out*)
      (stream-element-type *out*) (file-position *out*))
;=> (NIL T NIL CHARACTER NIL)
(with-input-from-string (in "") (list (input-stream-p in) (close in) (open-stream-p in)))
;=> (T T NIL)

;;; Input

(defclass letters (fundamental-character-input-stream)
  ((text :initarg :text :reader text)
   (place :initform 0 :accessor place)))

(defmethod stream-read-char ((stream letters))
  (if (< (place stream) (length (text stream)))
      (char (text stream) (1- (incf (place stream))))
      :eof))

(defmethod stream-unread-char ((stream letters) character) (decf (place stream)) nil)
(defmethod stream-file-position ((stream letters)) (place stream))
(defmethod (setf stream-file-position) (place (stream letters)) (setf (place stream) place) t)

(defun letters (control) (make-instance 'letters :text (format nil control)))

(let ((in (letters "(a \"b\") 12 c")))
  (list (read in) (read in) (read in) (read in nil :end)))
;=> ((A "b") 12 C :END)
(let ((in (letters "one~%two")))
  (loop repeat 3 collect (multiple-value-list (read-line in nil :end))))
;=> (("one" NIL) ("two" T) (:END T))
(let ((in (letters "  xy")))
  (list (peek-char t in) (listen in) (read-char-no-hang in) (read-char in) (listen in)
        (peek-char nil in nil :end)))
;=> (#\x T #\x #\y NIL :END)
(let ((in (letters "abc")))
  (list (read-char in) (file-position in) (file-position in 2) (read-char in)))
;=> (#\a 1 T #\c)
(let ((buffer (make-string 4 :initial-element #\-)))
  (list (read-sequence buffer (letters "ab") :start 1) buffer))
;=> (3 "-ab-")
(read-line (make-concatenated-stream (letters "ab") (make-string-input-stream "cd")))
;=> "abcd" T
(let ((in (letters "")))
  (handler-case (read-char in) (end-of-file (fault) (eq (stream-error-stream fault) in))))
;=> T
(let ((*readtable* (copy-readtable)))
  (set-macro-character #\! (lambda (stream character)
                             (list (type-of stream) (read stream t nil t))))
  (read (letters "!x")))
;=> (LETTERS X)

;;; Bytes

(defclass pipe (fundamental-binary-input-stream fundamental-binary-output-stream)
  ((bytes :initform '() :accessor bytes)))

(defmethod stream-element-type ((stream pipe)) '(unsigned-byte 16))
(defmethod stream-read-byte ((stream pipe)) (or (pop (bytes stream)) :eof))
(defmethod stream-write-byte ((stream pipe) byte)
  (setf (bytes stream) (append (bytes stream) (list byte))))

(let ((pipe (make-instance 'pipe))
      (buffer (list 0 0 0)))
  (write-byte 300 pipe)
  (write-sequence #(1 2) pipe)
  (list (stream-element-type pipe) (read-byte pipe) (read-sequence buffer pipe) buffer
        (read-byte pipe nil :end)))
;=> ((UNSIGNED-BYTE 16) 300 2 (1 2 0) :END)

;;; Mistakes

(write-char #\a (letters ""))                                      ;!! stream-write-char
(defclass confused (fundamental-character-input-stream) ())
(defmethod stream-read-char ((stream confused)) 7)
(read-char (make-instance 'confused))                              ;!! 7 is not a character
(read-char (make-instance 'standard-object))                       ;!! is not a stream
