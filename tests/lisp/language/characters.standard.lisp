;;;; Characters.

(list (characterp #\a) (characterp "a") (char-int #\A) char-code-limit) ;=> (t nil 65 1114112)
(map 'string #'char-downcase "AÉ1z")                     ;=> "aé1z"
(map 'list #'lower-case-p "aAé1")                        ;=> (t nil t nil)
(map 'list (lambda (c) (and (alphanumericp c) t)) "a7é_ ") ;=> (t t t nil nil)
(mapcar #'standard-char-p '(#\a #\~ #\Newline #\Tab #\é)) ;=> (t t t nil nil)
(list (char<= #\a #\a #\b) (char> #\c #\b #\a) (char> #\b #\b) (char>= #\b #\b #\c))
;=> (t t nil nil)
(list (char-greaterp #\B #\a) (char-not-greaterp #\a #\A #\b) (char-not-lessp #\a #\B))
;=> (t t nil)
(list (char-not-equal #\a #\b #\c) (char-not-equal #\a #\b #\A)) ;=> (t nil)
(list (typep #\a 'base-char) (typep #\a 'extended-char)) ;=> (t nil)
(subtypep 'extended-char 'character)                     ;=> t t
