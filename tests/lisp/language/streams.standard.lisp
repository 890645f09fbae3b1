;;;; String streams, and streams made of others.

;;; Strings

(with-output-to-string (out)
  (write-string "abcd" out :start 1 :end 3)
  (write-char #\! out)
  (princ 12 out))  ;=> "bc!12"
(progn (princ "a") (fresh-line) (fresh-line) (write-line "b") (terpri) (print 'c) (pprint 'd))
;>> a
;>> b
;>> 
;>> 
;>> C
;>> D
(let ((out (make-string-output-stream)))
  (princ "a" out)
  (list (get-output-stream-string out) (get-output-stream-string out)))  ;=> ("a" "")
(let ((text (make-array 9 :element-type 'character :fill-pointer 0)))
  (list (with-output-to-string (out text) (princ "ab" out) :value) text))  ;=> (:value "ab")
(with-input-from-string (in (format nil "one~%~%two"))
  (loop repeat 4 collect (multiple-value-list (read-line in nil :end))))
;=> (("one" nil) ("" nil) ("two" t) (:end t))
(with-input-from-string (in "  ab-c")
  (list (peek-char t in) (read-char in) (unread-char #\a in) (read-char in) (peek-char #\c in)
        (listen in) (read-char in) (listen in) (read-char in nil :end)))
;=> (#\a #\a nil #\a #\c t #\c nil :end)
(let ((index 0))
  (list (with-input-from-string (in "1 22 333" :start 2 :index index) (read in)) index))
;=> (22 5)
(with-input-from-string (in "abc")
  (let ((text (make-string 5 :initial-element #\.)))
    (list (read-sequence text in :start 1) text)))  ;=> (4 ".abc.")
(handler-case (read-char (make-string-input-stream "")) (end-of-file () :end))  ;=> :end

;;; Streams made of others

(let ((a (make-string-output-stream)) (b (make-string-output-stream)))
  (princ 'both (make-broadcast-stream a b))
  (princ 'lost (make-broadcast-stream))
  (mapcar #'get-output-stream-string (list a b)))  ;=> ("BOTH" "BOTH")
(with-output-to-string (*standard-output*) (princ 1 (make-synonym-stream '*standard-output*)))
;=> "1"
(let ((*query-io* (make-two-way-stream (make-string-input-stream (format nil "what~%y~%no~%"))
                                       (make-broadcast-stream))))
  (list (y-or-n-p "Play ~a?" 'again) (yes-or-no-p)))  ;=> (t nil)
(let ((in (make-string-input-stream "a")))
  (list (streamp in) (input-stream-p in) (output-stream-p in) (open-stream-p in)
        (progn (close in) (open-stream-p in))))  ;=> (t t nil t nil)

;;; Corners

(with-input-from-string (in "abcdef" :start 2)
  (list (read-char in) (file-position in) (progn (file-position in :start) (read-char in))))
;=> (#\c 1 #\c)
(let ((text (make-array 2 :element-type 'character :adjustable t :fill-pointer 2
                          :initial-element #\a)))
  (with-output-to-string (out text) (list (fresh-line out) (princ "b" out) (length text))))
;=> (t "b" 4)
(let ((nowhere (make-broadcast-stream)))
  (list (file-position nowhere) (file-length nowhere) (file-string-length nowhere "abc")
        (stream-external-format nowhere) (stream-element-type nowhere) (write-byte 7 nowhere)))
;=> (0 0 1 :default t 7)

;;; Echo and concatenated streams

(defun reading (text) (make-string-input-stream text))
(let* ((out (make-string-output-stream))
       (echo (make-echo-stream (reading "ab (c) d") out)))
  (list (peek-char nil echo) (get-output-stream-string out)
        (read-char echo) (unread-char #\a echo) (read-line echo) (princ 1 echo)
        (get-output-stream-string out) (eq out (echo-stream-output-stream echo))))
;=> (#\a "" #\a nil "ab (c) d" 1 "ab (c) d1" t)
(let ((all (make-concatenated-stream (reading "ab") (reading "") (reading "c (d") (reading ")"))))
  (list (read all) (length (concatenated-stream-streams all)) (read all) (read-char all nil :end)
        (concatenated-stream-streams all) (typep all 'concatenated-stream) (output-stream-p all)))
;=> (abc 2 (d) :end nil t nil)
(let* ((first (reading "ab")) (all (make-concatenated-stream first)))
  (list (peek-char nil all) (read-char first) (read-char all)))  ;=> (#\a #\a #\b)
(make-concatenated-stream (make-string-output-stream))  ;!! input stream
(let* ((in (reading "")) (out (make-string-output-stream)) (both (make-two-way-stream in out)))
  (list (eq in (two-way-stream-input-stream both)) (eq out (two-way-stream-output-stream both))
        (equal (list out) (broadcast-stream-streams (make-broadcast-stream out)))
        (synonym-stream-symbol (make-synonym-stream '*query-io*))))  ;=> (t t t *query-io*)
(echo-stream-input-stream (reading ""))  ;!! echo-stream

;;; Kinds of stream
(defvar *target* (make-string-output-stream))
(let ((in (make-string-input-stream "")))
  (loop for stream in (list (make-broadcast-stream) (make-echo-stream in *target*)
                            (make-synonym-stream '*target*) (make-two-way-stream in *target*))
        collect (loop for type in '(broadcast-stream echo-stream synonym-stream file-stream)
                      when (typep stream type) collect type)))
;=> ((broadcast-stream) (echo-stream) (synonym-stream) ())
(typep (make-two-way-stream (make-string-input-stream "") *target*) 'two-way-stream) ;=> t
(interactive-stream-p (make-string-input-stream ""))     ;=> nil
(let ((kept nil))
  (list (with-open-stream (in (setq kept (make-string-input-stream "ab"))) (read-char-no-hang in))
        (open-stream-p kept)))                           ;=> (#\a nil)
(read-char-no-hang (make-string-input-stream "") nil :end) ;=> :end
(let ((in (make-string-input-stream "a"))) (list (clear-input in) (read-char in))) ;=> (nil #\a)
(list (write-sequence '(#\a #\b #\c) *target* :start 1) (write-sequence "xyz" *target* :end 1)
      (force-output *target*) (finish-output *target*) (get-output-stream-string *target*)
      (clear-output *target*))                           ;=> ((#\a #\b #\c) "xyz" nil nil "bcx" nil)
(let ((in (make-string-input-stream "")))
  (handler-case (read-char in) (stream-error (e) (eq (stream-error-stream e) in)))) ;=> t

;;; The standard streams are variables.
(let ((*standard-input* (make-string-input-stream "42"))) (read)) ;=> 42
(with-output-to-string (out)
  (let ((*terminal-io* (make-two-way-stream (make-string-input-stream "7") out)))
    (princ (read t) t)))                                 ;=> "7"
(let ((report (with-output-to-string (*error-output*) (warn "mind the ~a" "gap"))))
  (and (search "mind the gap" report) t))                ;=> t
(list (input-stream-p *debug-io*) (output-stream-p *debug-io*)) ;=> (t t)
