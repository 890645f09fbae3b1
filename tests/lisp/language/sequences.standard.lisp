;;;; The sequence functions, on lists, vectors and strings.

(list (elt '(a b) 1) (elt "ab" 0) (subseq '(a b c) 1) (subseq "hello" 1 3) (subseq #(1 2) 2))
;=> (b #\a (b c) "el" #())
(list (reverse "abc") (reverse #(1 2)) (nreverse (list 1 2 3)) (copy-seq #*101))
;=> ("cba" #(2 1) (3 2 1) #*101)
(list (concatenate 'string "a" '(#\b) #(#\c)) (concatenate 'list "a" #(1)) (concatenate 'vector))
;=> ("abc" (#\a 1) #())
(list (make-sequence 'list 2) (make-sequence '(vector t 2) 2 :initial-element 'a))
;=> ((nil nil) #(a a))
(list (fill (list 1 2 3) 0 :start 1) (fill (copy-seq "abc") #\x :end 2)) ;=> ((1 0 0) "xxc")
(let ((x (list 1 2 3 4))) (replace x x :start1 1))          ;=> (1 1 2 3)
(let ((x (vector 1 2 3 4))) (replace x x :start1 1))        ;=> #(1 1 2 3)
(let ((x (copy-seq "hello"))) (setf (subseq x 1 3) "ABCD") x) ;=> "hABlo"
(elt '(a b) 2)
;!! index 2 is out of range for a list of length 2
(subseq "abc" 1 5)
;!! end 5 is out of range for a sequence of length 3
(subseq '(a b c) 4)
;!! start 4 is out of range for a sequence of length 3
(subseq '(a b c) 2 1)                                       ;!! start 2 comes after end 1
(length 5)                                                  ;!! 5 is not a sequence
(concatenate 'string '(1))                                  ;!! 1 is not a character
(concatenate 'symbol "a")                                   ;!! not a type of sequence

;;; Searching
(list (position 0 '(1 0 2 0)) (position 0 '(1 0 2 0) :from-end t) (position 0 #(0 1) :start 1))
;=> (1 3 nil)
(list (find 2 '((1 a) (2 b) (2 c)) :key #'car :from-end t) (find-if #'oddp #(2 4))) ;=> ((2 c) nil)
(list (count #\l "hello") (count-if #'oddp '(1 2 3) :end 2) (count 2 '(1 2 3) :test #'<=))
;=> (2 1 2)
(list (search "lo" "hello lo") (search "lo" "hello lo" :from-end t) (search '() '(1))) ;=> (3 6 0)
(list (mismatch "abc" "abd") (mismatch '(1) #(1)) (mismatch "ab" "abc")) ;=> (2 nil 2)
(mismatch "xbc" "abc" :from-end t)                          ;=> 1

;;; Removing and substituting
(list (remove 1 '(1 2 1 3)) (remove 1 '(1 2 1 3) :count 1 :from-end t) (remove 1 '(1) :count -1))
;=> ((2 3) (1 2 3) (1))
(list (remove-if #'oddp #(1 2 3) :start 1) (remove-if-not #'alpha-char-p "a1b")) ;=> (#(1 2) "ab")
(let ((x (list 1 2 3))) (list (delete 2 x) x))              ;=> ((1 3) (1 3))
(let ((x (make-array 3 :fill-pointer t :initial-contents '(1 2 3)))) (list (delete 2 x) x))
;=> (#(1 3) #(1 3))
(list (remove-duplicates '(a b a c b)) (remove-duplicates '(a b a c b) :from-end t))
;=> ((a c b) (a b c))
(remove-duplicates "aAbBa" :test #'char-equal :end 4)       ;=> "ABa"
(remove-duplicates (loop for n below 100 collect (list (mod n 7))) :test #'equal)
;=> ((2) (3) (4) (5) (6) (0) (1))
(remove-duplicates (loop for n below 100 collect n) :key (lambda (n) (mod n 3)) :from-end t)
;=> (0 1 2)
(list (substitute 0 1 '(1 2 1) :count 1 :from-end t) (substitute-if #\- #'upper-case-p "aB"))
;=> ((1 2 0) "a-")

;;; Mapping and reducing
(list (map 'vector #'+ '(1 2) #(10 20 30)) (map 'string #'char-upcase "ab") (map nil #'+ '(1)))
;=> (#(11 22) "AB" nil)
(let ((x (make-array 3 :fill-pointer 0))) (map-into x #'1+ '(1 2))) ;=> #(2 3)
(list (some #'identity '(nil 2)) (every #'< '(1 2) #(2 3)) (notany #'oddp "") (notevery #'+ '(1)))
;=> (2 t t nil)
(list (reduce #'list '(1 2 3)) (reduce #'list #(1 2 3) :from-end t :initial-value 0))
;=> (((1 2) 3) (1 (2 (3 0))))
(list (reduce #'+ '()) (reduce #'max '((1) (5)) :key #'car) (reduce #'- '(9 5 1) :start 1))
;=> (0 5 4)

;;; Sorting
(list (sort (list 3 1 2) #'<) (sort (vector 1.5 1 2) #'>) (sort (copy-seq "cab") #'char<))
;=> ((1 2 3) #(2 1.5 1) "abc")
(stable-sort (list '(2 a) '(1 b) '(2 c) '(1 d)) #'< :key #'first) ;=> ((1 b) (1 d) (2 a) (2 c))
(sort (list '(2 a) '(1 b) '(2 c) '(1 d)) #'<= :key #'first) ;=> ((1 d) (1 b) (2 c) (2 a))
(merge 'list (list '(1 a) '(3 a)) (list '(1 b) '(2 b)) #'< :key #'first)
;=> ((1 a) (1 b) (2 b) (3 a))
(merge 'string (copy-seq "ad") (list #\b #\c) #'char<)      ;=> "abcd"
(sort (list 1 'a) #'<)                                      ;!! a is not a number

;;; The -IF-NOT forms, and those that may reuse their argument
(count-if-not #'evenp #(1 2 3 5) :start 1)               ;=> 2
(find-if-not #'evenp '(2 3 5) :from-end t)               ;=> 5
(position-if-not #'alpha-char-p "ab1c2" :start 3)        ;=> 4
(delete-if #'evenp (list 2 1 4 6) :count 2 :from-end t)  ;=> (2 1)
(delete-if-not #'evenp (vector 1 2 3 4) :end 2)          ;=> #(2 3 4)
(delete-duplicates (list 'a 'b 'a 'c 'b))                ;=> (a c b)
(delete-duplicates (copy-seq "abAc") :test #'char-equal :from-end t) ;=> "abc"
(substitute-if-not 0 #'evenp '(1 2 3) :count 1)          ;=> (0 2 3)
(nsubstitute #\- #\a (copy-seq "banana") :count 2 :from-end t) ;=> "ban-n-"
(nsubstitute-if 'x #'zerop (list '(0) '(1)) :key #'car)  ;=> (x (1))
(nsubstitute-if-not 0 #'plusp (vector -1 1 -2) :start 1) ;=> #(-1 1 0)
