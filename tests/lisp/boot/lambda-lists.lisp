;;;; Taking lambda lists apart, and putting them together again.

(defun round-trip (written) (sys::written-lambda-list (sys::parse-lambda-list written)))

(round-trip '(&whole w a (b c) &optional d (e nil) (f 1 f-p) &body g))
;=> (&WHOLE W A (B C) &OPTIONAL D (E NIL) (F 1 F-P) &BODY G)
(round-trip '(&rest r &key a ((b b)) ((:c d) 1) &allow-other-keys &aux (x 1)))
;=> (&REST R &KEY A ((B B)) ((:C D) 1) &ALLOW-OTHER-KEYS &AUX (X 1))
(round-trip '(a &environment e . more)) ;=> (&ENVIRONMENT E A &REST MORE)
(sys::lambda-list-variables (sys::parse-lambda-list '(a &optional (b 1 c) &key ((:k d)) &aux (e 1))))
;=> (A B C D E)
(round-trip '(&key a &optional b)) ;!! (&OPTIONAL B) is out of place
(round-trip '(&rest a b)) ;!! (B) is out of place
