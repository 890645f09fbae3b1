;;;; What draw-calls records. tests/cli/search.sh has its files, and tests/web the page.

(defun recorded (names function &optional limit)
  (let ((record (sys::make-call-record :limit limit)))
    (ignore-errors (sys::record-calls record names function))
    (sys::calls-json record 'form)))
(defun calls (json)
  (flet ((texts (data)
           (if (listp data) (mapcar (lambda (datum) (sys::json-field datum "text")) data) data)))
    (loop for call in (sys::json-field json "calls")
          collect (list (sys::json-field call "parent")
                        (texts (sys::json-field call "arguments"))
                        (texts (sys::json-field call "values"))))))

(defun fib (n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))
(calls (recorded '(fib) (lambda () (fib 3))))
;=> ((:null ("3") ("2")) (0 ("2") ("1")) (1 ("1") ("1")) (1 ("0") ("0")) (0 ("1") ("1")))

;; Past the limit the form goes on, so the calls that were recorded still get their values.
(let ((json (recorded '(fib) (lambda () (fib 20)) 2)))
  (list (calls json) (sys::json-field json "complete")))
;=> (((:null ("20") ("6765")) (0 ("19") ("4181"))) :false)

;; Arguments are kept as they were at the call, and all values are.
(defun spoil (list) (values (fill list 0) :done))
(calls (recorded '(spoil) (lambda () (spoil (list 1 2))))) ;=> ((:null ("(1 2)") ("(0 0)" ":DONE")))

;; An error leaves calls with no values, and an endless recursion shows how it began.
(defun down (n) (+ (/ n n) (down (- n 1))))
(let ((json (recorded '(down) (lambda () (down 1)))))
  (list (calls json) (stringp (sys::json-field json "error"))))
;=> (((:null ("1") :null) (0 ("0") :null)) T)
(defun forever (n) (1+ (forever (1+ n))))
(let ((record (sys::make-call-record :limit 5000)))
  (handler-case (sys::record-calls record '(forever) (lambda () (forever 0)))
    (storage-condition () (length (sys::call-record-events record)))))
;=> 10000

;; Tracing is left as it was.
(trace fib)
(length (calls (recorded '(fib spoil) (lambda () (fib 2))))) ;=> 3
(trace) ;=> (FIB)
(untrace)

(draw-calls "calls.html" (fib 2)) ;!! needs the name of a function
(draw-calls "calls.html" (fib 2) nowhere) ;!! NOWHERE is undefined
(draw-calls "calls.html" (fib 2) when) ;!! cannot be traced
(draw-calls "calls.html" (fib 2) spoil 'down) ;!! never called SPOIL or DOWN
(draw-calls "calls.html" (fib 2) fib :limit 0) ;!! :limit must be
(draw-calls "calls.dot" (fib 2) fib) ;!! would hold HTML, not DOT
