;;;; Taking a list apart by a lambda list.

(destructuring-bind (a (b . c) &optional (d 4 d-p) &key (e 5)) '(1 (2 3)) (list a b c d d-p e))
;=> (1 2 (3) 4 NIL 5)
(destructuring-bind (&whole all a &rest (b c)) '(1 2 3) (list all a b c)) ;=> ((1 2 3) 1 2 3)
(destructuring-bind (a b) (list 1 2 3) (list a b)) ;!! does not fit
