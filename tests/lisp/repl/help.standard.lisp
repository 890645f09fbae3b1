;;;; Finding symbols by a part of their names.

(defpackage :zoo (:use) (:intern "ZEBRA-CROSSING"))
(sort (mapcar (lambda (symbol) (package-name (symbol-package symbol)))
              (apropos-list (symbol-name :zebra-crossing)))
      #'string<)                                         ;=> ("KEYWORD" "ZOO")
(mapcar #'symbol-name (apropos-list "zebra" :zoo))       ;=> ("ZEBRA-CROSSING")
