;;;; Abbreviations that SBCL would not survive.

(deftype endless () 'endless)
(typep 1 'endless)                                        ;!! stack
