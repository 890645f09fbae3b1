;;;; parse-board and read-boards: the ways people write boards, and the faults that they can have.

(load "../board-lines")

(defun tabs (string) (substitute #\Tab #\> string))

;;; One board in many spellings: this lists any that is read as something else.

(remove '(1 0 2 3 4 5 6 7 8)
        (list "102345678" "1 0 2 3 4 5 6 7 8" "1,0,2,3,4,5,6,7,8," "1, 0, 2, 3, 4, 5, 6, 7, 8"
              "1;0;2;3;4;5;6;7;8" "1|0|2|3|4|5|6|7|8" "1-0-2-3-4-5-6-7-8" (tabs "1>0>2>3>4>5>6>7>8")
              "'(1 0 2 3 4 5 6 7 8)" "#(1 0 2 3 4 5 6 7 8)" "((1 0 2) (3 4 5) (6 7 8))"
              "[[1,0,2],[3,4,5],[6,7,8]]" "[1 0 2; 3 4 5; 6 7 8]" "{1, 0, 2, 3, 4, 5, 6, 7, 8}"
              "102/345/678" "102 345 678" "1 0 2 / 3 4 5 / 6 7 8" "01 00 02 03 04 05 06 07 08"
              "1.0 0.0 2.0 3. 4.000e+00 5E+00 6 7 8" "['1','0','2','3','4','5','6','7','8']"
              "\"1\",\"0\",\"2\",\"3\",\"4\",\"5\",\"6\",\"7\",\"8\"" "\"102345678\""
              "7 1 0 2 3 4 5 6 7 8" "8 1 0 2 3 4 5 6 7 8" "12345 1 0 2 3 4 5 6 7 8" "7. 102345678"
              "7: 1 0 2 3 4 5 6 7 8" "easy,1,0,2,3,4,5,6,7,8,checked" "Board 3 1 0 2 3 4 5 6 7 8"
              "7,\"1, 0, 2, 3, 4, 5, 6, 7, 8\",1" (tabs "7>1 0 2 3 4 5 6 7 8>1>2 3") "102345678,1"
              "7,102345678" "7;\"[1, 0, 2, 3, 4, 5, 6, 7, 8]\"" "1 (1 0 2 3 4 5 6 7 8)"
              "1 0 2 3 4 5 6 7 8,1" "start = [[1, 0, 2], [3, 4, 5], [6, 7, 8]]"
              "x = [1, 0, 2, 3, 4, 5, 6, 7, 8];" "(ida* '(1 0 2 3 4 5 6 7 8)) ;=> (1)"
              "1 0 2 3 4 5 6 7 8 # 9" "1 0 2 3 4 5 6 7 8 // 9" "1 0 2 3 4 5 6 7 8 % 9"
              (lines ";; 3 1 2 0 4 5 6 7 8" "1 0 2 ; top row" "3 4 5" "6 7 8")
              (lines "A = [1 0 2" "3 4 5" "6 7 8];")
              (lines "(setq b '((1 0 2)" "(3 4 5)" "(6 7 8)))")
              (lines "x = np.array([[1, 0, 2]," "[3, 4, 5]," "[6, 7, 8]])")
              (lines "int a[3][3] = {{1,0,2}," "{3,4,5}," "{6,7,8}};") "102345678 (easy"
              (lines "102" "345" "678") (lines "1 0 2" "" "3 4 5" "" "" "6 7 8")
              (lines "1 0 2" "3 4 5" " " "6 7 8") (lines "[[1, 0, 2]," " [3, 4, 5]," " [6, 7, 8]]")
              (lines "+---+---+---+" "| 1 | 0 | 2 |" "+---+---+---+" "| 3 | 4 | 5 |"
                     "+---+---+---+" "| 6 | 7 | 8 |" "+---+---+---+")
              (lines "3" "" "1 0 2" "3 4 5" "6 7 8") (lines "3 3" "1 0 2" "3 4 5" "6 7 8")
              (lines "3x3" "1 0 2 3 4 5 6 7 8") (lines "8" "1 0 2 3 4 5 6 7 8")
              (lines "```" "8 puzzle, week 4" "Saved 2024-01-05 10:30" "2024-01-05"
                     "102345678" "```")
              (lines "c9,c8,c7,c6,c5,c4,c3,c2,c1" "8,7,6,5,4,3,2,0,1")
              (lines "name,t1,t2,t3,t4,t5,t6,t7,t8,t9,moves,note" "easy,1,0,2,3,4,5,6,7,8,1,"))
        :key (lambda (text) (ignore-errors (parse-board text))) :test #'equal)
;=> NIL

;;; Shapes and blanks

(parse-board "1 2 3 4 x 5 7 8 6")                 ;=> (1 2 3 4 x 5 7 8 6)
(parse-board "1234_5786")                         ;=> (1 2 3 4 _ 5 7 8 6)
(eq (fourth (parse-board "1 2 3 B")) 'b)          ;=> T
(mapcar #'parse-board '("1 2 * 3" "1 2 -1 3" "1 2 4 3")) ;=> ((1 2 _ 3) (1 2 _ 3) (1 2 _ 3))
(parse-board "1 2 3 4 # 5 7 8 6")                 ;=> (1 2 3 4 _ 5 7 8 6)
(parse-board "123456789ABCDEF0")                  ;=> (1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0)
(boards "Goal state:" "1 2" "3 0" "Start" "1023") ;=> ((1 0 2 3))
(parse-board "1023")                              ;=> (1 0 2 3)
(parse-board "((1 0) (2 3) (4 5))")               ;=> ((1 0) (2 3) (4 5))
(boards "1 0" "2 3" "4 5")                        ;=> (((1 0) (2 3) (4 5)))
(boards "2 3" "1 0 2 3 4 5")                      ;=> (((1 0 2) (3 4 5)))
(boards "2 3" "1 0")                              ;=> ((2 3 1 0))

;;; Faults, and text that could mean two things

(parse-board "1 1 2 3 4 5 6 7 0")                 ;!! tile 1 appears twice and 8 is missing
(parse-board "12345678")                          ;!! a spreadsheet drops a leading 0
(boards "id,board" "1,102345678" "2,32415678")    ;!! input:3: 32415678 is not the nine digits
(boards "easy,1023456788,20" "102345678")         ;!! input:1: 1023456788 is not the nine digits
(boards "12345678 1 0 2 3 4 5 6 7 8")             ;=> ((1 0 2 3 4 5 6 7 8))
(parse-board "1 0 2 3 q 5 6 7 8")                 ;!! "q" is not a tile
(boards "hard: 10234567q")                        ;!! "q" is not a tile
(parse-board "1 0٣2 3 4 5 6 7 8")                 ;!! not a tile
(boards "c٣" "1023")                              ;=> ((1 0 2 3))
(parse-board "1 -1 2 0 4 5 6 7 8")                ;!! "-1" is not a tile
(boards "8,1,0,2,3,4,5,6,7,NaN")                  ;!! NaN follows the board
(parse-board "((1 0 2 3) (4 5) (6 7 8))")         ;!! row 2 has length 2
(parse-board "1 0 2 3 4 5 6 7 8 26")              ;!! 26 follows the board
(parse-board "102345678,012345678")               ;!! 2 boards on one line
(parse-board "")                                  ;!! no board
(parse-board (lines "1023" "1023"))               ;!! 2 boards
(parse-board 102345678)                           ;!! must be a string
(boards "1 0 2" "3 4 5" "6 q 8")                  ;!! not a tile
(boards "1,0,2" "3,4,5" "n/a,7,8")                ;!! "n/a" is not a tile
(boards "id,t1,t2,t3,t4,t5,t6,t7,t8,t9" "1,,0,2,3,4,5,6,7,8") ;!! a cell is empty
(boards "id,t1,t2,t3,t4,t5,t6,t7,t8" "8,1,0,2,3,4,5,6,7")     ;!! 8 elements
(boards "4" "1 0 2" "3 4 5" "6 7 8")              ;!! the size is given as 4
(boards "1023" "3")                               ;!! input:2: a size with no board
(boards "1 0 2 3 4 5 6 7 8 1" "3 1 2 6 4 5 7 8 0 4") ;!! input:1: either the first or the last
(read-boards 5)                                   ;!! the path
(handler-case (parse-board "1 2 3") (tilelisp:board-error () 'refused)) ;=> REFUSED
