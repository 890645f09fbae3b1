(defpackage :word-ladder
  (:use :cl)
  (:local-nicknames (:a :alexandria))
  (:export #:ladder #:neighbour-p))
