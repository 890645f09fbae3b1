;;;; The library's functions tell a goal from the keywords just as the builtins do.

(check-solution '(1 2 0 3) '(3) :blank-last :optimal nil) ;=> T
(check-solution '(1 0 2 3) '(1 1 1) :optimal nil) ;=> T
(check-solution '(1 0 2 3) '(1) :optimal) ;!! the keyword :OPTIMAL has no value
(check-solution '(1 0 2 3) '(1) :optiml nil) ;!! check-solution does not take :OPTIML
(check-solution '(1 0 2 3) '(1) :blank-frist) ;!! :BLANK-FRIST is not a goal
(show-solution '(1 0 2 3) :blank-first '(1)) ;!! show-solution does not take (1)
