;;;; Boards in JSON. Here a single quote stands for a double one.

(load "../board-lines")

(defun lines (&rest lines) (substitute #\" #\' (format nil "~{~a~%~}" lines)))

;;; Layout does not matter, and nor does the order of the keys.

(with-goals "{'name': 'week four', 'goal': [1,2,3,0], 'boards': [[1,0,2,3], [1,2,0,3]]}")
;=> (((1 0 2 3) (1 2 3 0)) ((1 2 0 3) (1 2 3 0)))
(with-goals "{" "'boards': ['1023'," "'1203'], 'note': 'a ] and a }'," "" "'goal': 'spiral'" "}")
;=> (((1 0 2 3) :SPIRAL) ((1 2 0 3) :SPIRAL))
(with-goals "[{'start': [1,0,2,3], 'goal': [1,2,3,0]}, {'start': [1,2,0,3]}]")
;=> (((1 0 2 3) (1 2 3 0)) ((1 2 0 3) NIL))
(with-goals "{'goal': {'tiles': [1,2,3,0]}}" "{'board': '1023'}" "{'board': 1203}")
;=> (((1 0 2 3) (1 2 3 0)) ((1 2 0 3) (1 2 3 0)))

;;; Arrays

(boards "[[1,0,2],[3,4,5]]")                      ;=> (((1 0 2) (3 4 5)))
(boards "[[1,0,2,3],[4,5,6,7]]")                  ;=> (((1 0 2 3) (4 5 6 7)))
(boards "[[[1,0],[2,3]], [[1,2],[0,3]]]")         ;=> ((1 0 2 3) (1 2 0 3))
(boards "['102', '345', '678']")                  ;=> ((1 0 2 3 4 5 6 7 8))
(boards "['1', '0', '2']" "['3', '4', '5']")      ;=> (((1 0 2) (3 4 5)))
(boards "['easy', [1,0,2,3], 1]")                 ;=> ((1 0 2 3))
(boards "{'board': [1, 2, 'b', 3]}")              ;=> ((1 2 b 3))
(length (boards "{'boards': [102345678, 312045678]}")) ;=> 2

(loop for size in '(11 16 (16 15))
      for board = (random-board size)
      always (equal (boards (format nil "{'board': ~a}" (sys::json-text board))) (list board)))
;=> T

;;; What is no board is passed over, unless its key says that it is one.

(boards "{'id': 7, 'board_size': [2,2], 'board': [1,0,2,3], 'moves': [1,2,3,4], 'ok': true}")
;=> ((1 0 2 3))
(boards "{'easy': [1,0,2,3], 'size': [2,2]}")     ;=> ((1 0 2 3))
(boards "{'easy': [1,0,2,3,4,5,6,7,7]}")          ;!! tile 7 appears twice
(boards "{'board': [1,0,2]}")                     ;!! 3 elements
(boards "{'board': 'unknown'}")                   ;!! no board in "unknown"
(boards "{'board': [1,null,2,3]}")                ;!! "null" is not a tile
(boards "{'boards': ['1023', 'lost', '1203']}")   ;!! in board 2 of this JSON
(boards "" "{'boards': [[1,0,2,3,4,5,6,7,8]," "[1,1,2,3,4,5,6,7,8]]}")
;!! input:2: in board 2 of this JSON, tile 1 appears twice

;;; What only looks like JSON is read by the other rules, and its lines keep their numbers.

(boards "[[1 0 2]" " [3 4 5]]")                   ;=> (((1 0 2) (3 4 5)))
(boards "{'start': (1, 0, 2, 3),}")               ;=> ((1 0 2 3))
(boards "[[1 0]" "[2 3]]" "" "1 1 2 3")           ;!! input:4:
