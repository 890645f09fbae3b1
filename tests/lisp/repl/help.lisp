;;;; HELP, APROPOS and DESCRIBE.

(load "../reports")

(defmacro swap (a b &key ((:using test) #'eq) (depth '(1))) "Swaps A and B." (list a b test depth))
(help 'swap)
;>> (swap a b &key ((:using test) #'eq) (depth '(1)))  [macro]
;>>   Swaps A and B.
(defvar *tile-limit* 8 "The last tile.")
(help '*tile-limit*)
;>> *tile-limit* = 8  [variable]
;>>   The last tile.
(mentions (printed (help 'if)) "(if test then &optional else)") ;=> T
(mentions (printed (help "mapcar")) "(mapcar ") ;=> T
(mentions (printed (help #'mapcar)) "(mapcar ") ;=> T
(mentions (printed (help 'mapcra)) "did you mean MAPCAR?") ;=> T
(mentions (printed (help 'ed)) "leaves it out") ;=> T
(mentions (printed (help 'board-error)) "[type]") ;=> T
(apropos "tile-lim")
;>> *TILE-LIMIT*                  variable
(apropos-list "NTHC" :cl)               ;=> (NTHCDR)
(defstruct node depth)
(describe (make-node :depth 3))
;>> #S(NODE :DEPTH 3) is of type NODE.
;>>   depth: 3
