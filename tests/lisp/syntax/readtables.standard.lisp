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
