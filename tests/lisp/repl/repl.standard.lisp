;;;; The variables in which a REPL keeps its last forms and values are special, and always bound.

(every #'boundp '(* ** *** + ++ +++ / // ///))           ;=> t
(let ((** 1) (*** 2) (++ 3) (+++ 4) (// '(5)) (/// '(6)))
  (mapcar #'symbol-value '(** *** ++ +++ // ///)))       ;=> (1 2 3 4 (5) (6))
