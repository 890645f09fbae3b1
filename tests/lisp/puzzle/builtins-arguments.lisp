;;;; What the puzzle builtins accept, and how they name what they refuse.

(defmacro board-fault (form)
  `(handler-case ,form (tilelisp:board-error (condition) (princ-to-string condition))))

;;; Forms and blanks are kept, and results are fresh
(move-tile '((1 2) (x 3)) 1) ;=> ((x 2) (1 3))
(move-tile '(1 :b 2 3) 1) ;=> (:b 1 2 3)
(move-tile '(1 |b| 2 3) 1) ;=> (|b| 1 2 3)
(astar '((1 2) (_ 3)) '(1 2 3 0)) ;=> (((1 2) (_ 3)) ((1 2) (3 _))) 1 2
(let ((board (list 0 1 2 3))) (eq (first (astar board)) board)) ;=> NIL
(ida* (move-tile (goal-board 16) 16)) ;=> (16)
(ida* (move-tile (goal-board '(2 16) :blank-last) 31) :blank-last) ;=> (31)
(manhattan '((1 2 3 4) (10 11 0 5) (9 8 7 6)) :spiral) ;=> 0
(path-tiles '()) ;=> NIL
(path-tiles '((1 0 2 3) ((b 1) (2 3)))) ;=> (1)

;;; Bad boards
(board-fault (ida* '(1 1 2 3 4 5 6 7 0))) ;=> "tile 1 appears twice and 8 is missing"
(board-fault (ida* '(1 1 1 0))) ;=> "tile 1 appears 3 times and 2 is missing"
(board-fault (ida* '(1 2 3 3))) ;=> "tile 3 appears twice and the blank is missing"
(board-fault (ida* '(1 2 b 0) :spiral)) ;=> "the blank appears twice and 3 is missing"
(ida* (first '('(1 0 2 3)))) ;!! a quote too many
(board-fault (ida* '(1 0 2 3 4 5 6 7))) ;=> "8 elements do not make a square board"
(board-fault (ida* '((1 0 2) (3 4)))) ;=> "row 2 has length 2, but row 1 has length 3"
(board-fault (ida* '((1 0) 2 3))) ;=> "row 2 is 2, which is not a list"
(board-fault (ida* '(1 0 2 3) '(1 1 2 3)))
;=> "in the goal, tile 1 appears twice and the blank is missing"
(board-fault (ida* '((1 0 2) (3 4 5)) '((0 1) (2 3) (4 5))))
;=> "the goal is 3x2, but the board is 2x3"
(ida* '(1 2 3 4)) ;!! 4 is not a tile: the tiles are 1 to 3
(ida* '(1 2 3 -1)) ;!! -1 is not a tile
(ida* '(1 2 3.0 0)) ;!! 3.0 is not a tile
(ida* '(1 2 3 nil)) ;!! NIL is not a tile
(ida* '(1 2 3 256)) ;!! 256 is not a tile
(ida* '(1 (2) 3 0)) ;!! a list stands where a tile should be
(ida* '(0)) ;!! smallest board
(ida* '((1 0 2 3))) ;!! 1x4
(ida* '((1) (0))) ;!! 2x1
(ida* (list (loop for i below 17 collect i) (loop for i from 17 below 34 collect i))) ;!! 2x17
(ida* (loop for i below 289 collect i)) ;!! largest board
(ida* '()) ;!! NIL is not a board
(ida* #(1 0 2 3)) ;!! is not a board
(ida* "1023") ;!! is not a board
(ida* '((1 0) (2 3) . 4)) ;!! dot
(let ((board (list 1 0 2 3))) (ida* (nconc board board))) ;!! largest board
(let ((board (list (list 1 0)))) (ida* (nconc board board))) ;!! largest board
(ida* '(1 0 2 3) :blank-frist) ;!! :BLANK-FRIST is not a goal
(ida* '(1 0 2 3) nil) ;!! NIL is not a goal
(manhattan '(1 _ 2 3)) ;!! :blank-first
(move-tile '(1 0 2 3) 0) ;!! 0 is not a tile
(move-tile '(1 0 2 3) 257) ;!! 257 is not a tile
(path-tiles 'fail) ;!! FAIL is not a path
(path-tiles '((1 0 2 3) (0 1 2 3) (0 1 2 3))) ;!! boards 2 and 3
(pattern-distance (goal-board 6)) ;!! up to 25 cells
(ida* (goal-board 6) :heuristic #'pattern-distance) ;!! up to 25 cells

;;; The goal is told from the keywords
(ida* '(1 2 0 3) :blank-last :heuristic :zero :threads 2) ;=> (3)
(ida* '(1 0 2 3) :heuristic :zero :heuristic :nonsense) ;=> (1)
(ida* '(1 0 2 3) :heuristic) ;!! :HEURISTIC has no value
(ida* '(1 0 2 3) :huristic :zero) ;!! does not take :HURISTIC
(ida* '(1 0 2 3) :limit 5) ;!! does not take :LIMIT
(ida* '(1 0 2 3) :blank-first #'manhattan) ;!! does not take

;;; Options
(ida* '(1 0 2 3) :heuristic :euclid) ;!! :heuristic must be
(ida* '(1 0 2 3) :heuristic 5) ;!! :heuristic must be
(ida* '(1 0 2 3) :heuristic 'nowhere) ;!! nowhere is undefined
(ida* '(1 0 2 3) :threads 0) ;!! :threads must be
(ida* '(1 0 2 3) :trace 5) ;!! :trace must be
(astar '(1 0 2 3) :limit -1) ;!! :limit must be
(astar '(1 0 2 3) :ties :newest) ;!! :ties must be
(astar '(1 0 2 3) :weight 1/2) ;!! :weight must be
(astar '(1 0 2 3) :limit 0) ;=> FAIL NIL 0 :LIMIT
(astar '(1 0 2 3) :limit (expt 10 30) :weight 3/2) ;=> ((1 0 2 3) (0 1 2 3)) 1 2
(search "f = 17976" (with-output-to-string (*standard-output*) ; the largest float, not infinity
                      (astar '(3 2 1 0) :weight 1d308 :limit 1 :trace t))) ;=> 14
(astar '(0 2 1 3)) ;=> FAIL NIL 12 :UNSOLVABLE

;;; FAIL is the symbol that the caller would write
(defpackage :homework (:use :common-lisp))
(in-package :homework)
(eq (tilelisp:ida* '(0 2 1 3)) 'fail) ;=> T
