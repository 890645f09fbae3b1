;;;; The tree of a text, which need not be finished or balanced.

(defun shape (piece text)
  (if (sys::piece-parts piece)
      (cons (sys::piece-kind piece)
            (mapcar (lambda (part) (shape part text)) (sys::piece-parts piece)))
      (sys::piece-text piece text)))

(defun shapes (text)
  (mapcar (lambda (piece) (shape piece text)) (sys::scan-pieces text)))

(shapes "(a \"b)\" #\\( ; c)
 'd) #| e |#")
;=> ((:LIST "a" "\"b)\"" "#\\(" "; c)" (:OTHER "d")) "#| e |#")
(shapes "#(1) #+(or) (a) #-(or) b")
;=> ((:OTHER (:LIST "1")) (:SKIPPED (:LIST "or") (:LIST "a")) (:OTHER (:LIST "or") "b"))
(shapes "(no-package:a #.(error \"run\"))")
;=> ((:LIST "no-package:a" (:OTHER (:LIST "error" "\"run\""))))

;;; Half typed

(shapes "(a (b \"c") ;=> ((:LIST "a" (:LIST "b" "\"c")))
(shapes "(a #+(o) b ') c") ;=> ((:LIST "a" (:OTHER (:LIST "o") "b") "'") "c")
(mapcar #'sys::piece-kind (sys::scan-pieces "(a)) b")) ;=> (:LIST :STRAY :TOKEN)
(mapcar #'sys::piece-unfinished (sys::scan-pieces "(a) (b")) ;=> (NIL T)

(loop with pieces = (sys::scan-pieces "(ab c) (d ")
      for index in '(0 2 3 6 10)
      for piece = (sys::piece-at index pieces)
      collect (and piece (sys::piece-start piece)))
;=> (0 1 0 NIL 7)

;;; Lines

(defparameter *starts* (sys::line-starts (format nil "a~%b~c~%c~cd" #\Return #\Return)))
(coerce *starts* 'list) ;=> (0 2 5 7)
(loop for index to 8 collect (sys::line-at index *starts*)) ;=> (0 0 1 1 1 2 2 3 3)
