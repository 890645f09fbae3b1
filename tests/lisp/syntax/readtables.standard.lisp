;;;; Readtables.

(list (readtablep *readtable*) (readtablep nil) (typep *readtable* 'readtable)) ;=> (t nil t)
(let ((*readtable* (copy-readtable nil)))
  (set-syntax-from-char #\! #\')
  (set-syntax-from-char #\, #\Space)
  (values (read-from-string "(a,!b)")))                  ;=> (a 'b)
(let ((*readtable* (copy-readtable nil)))
  (make-dispatch-macro-character #\$)
  (set-dispatch-macro-character #\$ #\v (get-dispatch-macro-character #\# #\())
  (list (read-from-string "$3v1 2)") (get-dispatch-macro-character #\$ #\w))) ;=> (#(1 2 2) nil)
(with-input-from-string (in "a b")
  (list (read-preserving-whitespace in) (read-char in))) ;=> (a #\Space)
(let ((*print-base* 2) (*read-base* 16))
  (with-standard-io-syntax (list (prin1-to-string 5) (read-from-string "10") *print-pretty*)))
;=> ("5" 10 nil)
(handler-case (read-from-string "#<a>")
  (reader-error (e) (list (typep e 'parse-error) (typep e 'stream-error)))) ;=> (t t)
(handler-case (parse-integer "12x") (parse-error () :refused)) ;=> :refused

;;; Macro characters and letter case, in reading and printing

(let ((*readtable* (copy-readtable nil)))
  (set-macro-character #\] (get-macro-character #\)))
  (set-macro-character #\[ (lambda (in open) (declare (ignore open)) (cons :v (read-delimited-list #\] in t))))
  (set-dispatch-macro-character #\# #\? (lambda (in letter n) (list letter n (read in t nil t))))
  (prin1 (read-from-string "([1 [2]] #3?x)")))
;>> ((:V 1 (:V 2)) (#\? 3 X))
(dolist (mode '(:upcase :downcase :preserve :invert))
  (let ((*readtable* (copy-readtable nil)))
    (setf (readtable-case *readtable*) mode)
    (format t "~s ~s~%" '(|AB| |ab| |Ab|) (mapcar #'string (read-from-string "(AB ab Ab)")))))
;>> (AB |ab| |Ab|) ("AB" "AB" "AB")
;>> (|AB| AB |Ab|) ("ab" "ab" "ab")
;>> (AB ab Ab) ("AB" "ab" "Ab")
;>> (ab AB Ab) ("ab" "AB" "Ab")
(let ((bits (make-array '(1 2) :element-type 'bit :initial-element 1)))
  (prin1 (array-element-type (read-from-string (write-to-string bits :readably t)))))
;>> BIT
