;;;; Characters and strings.

(list (char-code #\a) (code-char 65))                       ;=> (97 #\A)
(list (string-upcase "éß") (string-downcase "Σ"))           ;=> ("Éß" "σ")
(list (alpha-char-p #\λ) (alpha-char-p #\1) (upper-case-p #\A) (both-case-p #\ß)) ;=> (t nil t nil)
(list (digit-char-p #\7) (digit-char-p #\f 16) (digit-char-p #\8 8) (digit-char 11 16))
;=> (7 15 nil #\B)
(list (char< #\a #\b #\c) (char= #\a #\A) (char-equal #\a #\A) (char/= #\a #\b #\a))
;=> (t nil t nil)
(list (char-lessp #\a #\B) (char-lessp #\_ #\A) (character "x") (graphic-char-p #\Newline))
;=> (t t #\x nil)
(mapcar #'char-name (list #\Space #\Tab #\Linefeed (code-char 0) (code-char 127) #\λ))
;=> ("Space" "Tab" "Newline" "Nul" "Rubout" "GREEK_SMALL_LETTER_LAMDA")
(mapcar #'name-char '("tab" "U+41" "greek_small_letter_alpha" "no such name"))
;=> (#\Tab #\A #\GREEK_SMALL_LETTER_ALPHA nil)
(char-upcase "a")                                           ;!! "a" is not a character

(list (string 'abc) (string #\a) (make-string 2 :initial-element #\x) (char "abc" 1))
;=> ("ABC" "a" "xx" #\b)
(list (string= "abc" 'abc) (string-equal "abc" 'abc) (string= "xab" "ab" :start1 1)) ;=> (nil t t)
(list (string< "abc" "abd") (string< "ab" "abc") (string< "b" "a") (string<= "ab" "ab"))
;=> (2 2 nil 2)
(list (string> "b" "a") (string/= "abc" "abd") (string-lessp "a" "B") (string>= "a" "b"))
;=> (0 2 0 nil)
(list (string-upcase "hello" :start 1 :end 3) (string-downcase 'abc)) ;=> ("hELlo" "abc")
(string-capitalize "it's 3D foo-bar")                       ;=> "It'S 3d Foo-Bar"
(list (string-trim " x" "  xax ") (string-left-trim '(#\a) "aba") (string-right-trim "a" "aa"))
;=> ("a" "ba" "")
(char "abc" 3)
;!! index 3 is out of range for a string of length 3
(string 5)
;!! 5 is not a string, a symbol or a character

(parse-integer "  -12  ")                                   ;=> -12 7
(parse-integer "12 tiles" :junk-allowed t)                  ;=> 12 2
(parse-integer " -" :junk-allowed t)                        ;=> nil 2
(parse-integer "xFFx" :start 1 :end 3 :radix 16)            ;=> 255 3
(parse-integer "123456789012345678901234567890")            ;=> 123456789012345678901234567890 30
(parse-integer "1.5")                                       ;!! does not spell an integer
(parse-integer "")                                          ;!! does not spell an integer
(parse-integer (map 'string #'code-char '(#x661 #x662)))  ;=> 12 2

;;; Comparing without regard to case gives the index of the first difference.
(list (string-greaterp "abD" "ABc") (string-greaterp "a" "A")) ;=> (2 nil)
(list (string-not-equal "abc" "ABD") (string-not-equal 'abc "abc")) ;=> (2 nil)
(list (string-not-greaterp "ab" "AB") (string-not-lessp "xb" "A" :start1 1)) ;=> (2 1)

;;; Changing a string in place
(let ((text (copy-seq "one two"))) (nstring-upcase text :start 4) text) ;=> "one TWO"
(let ((text (copy-seq "ONE TWO"))) (nstring-downcase text :end 2) text) ;=> "onE TWO"
(nstring-capitalize (copy-seq "it's 3RD-rate"))          ;=> "It'S 3rd-Rate"
(let ((text (copy-seq "cat"))) (setf (schar text 0) (schar text 2)) text) ;=> "tat"
(list (simple-string-p "a")
      (simple-string-p (make-array 1 :element-type 'character :fill-pointer 0)))
;=> (t nil)
(let ((text (make-string 2 :element-type 'base-char)))
  (list (typep text 'base-string) (typep text '(simple-base-string 2))
        (typep text '(base-string 3))))
;=> (t t nil)

;;; A weight may be of any size.
(list (digit-char (expt 2 70)) (digit-char (expt 2 70) 36)) ;=> (nil nil)
