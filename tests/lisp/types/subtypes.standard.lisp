;;;; SUBTYPEP.

(deftype tile (&optional (cells 9)) `(integer 0 (,cells)))

(subtypep 'fixnum 'number) ;=> t t
(subtypep 'number 'fixnum) ;=> nil t
(subtypep 'tile '(unsigned-byte 4)) ;=> t t
(subtypep '(integer 0 16) '(unsigned-byte 4)) ;=> nil t
(subtypep '(or null cons) 'sequence) ;=> t t
(subtypep 'string '(array * (*))) ;=> t t
(subtypep 'symbol 'list) ;=> nil t
(subtypep '(member 1 2) 'integer) ;=> t t
(subtypep 'integer '(not symbol)) ;=> t t
(subtypep 'atom 'list) ;=> nil t
(subtypep 'division-by-zero 'error) ;=> t t

;;; Combined types

(subtypep '(cons integer symbol) '(cons number t)) ;=> t t
(subtypep '(cons number t) '(cons integer t)) ;=> nil t
(subtypep '(cons (or integer symbol) t) '(or (cons integer t) (cons symbol t))) ;=> t t
(subtypep '(cons nil t) nil) ;=> t t
(subtypep '(and list (not null)) 'cons) ;=> t t
(subtypep '(integer 0 10) '(or (integer 0 4) (integer 5 10))) ;=> t t
(subtypep '(rational 0 10) '(or (rational 0 4) (rational 5 10))) ;=> nil t
(subtypep '(not number) '(not integer)) ;=> t t
(subtypep '(and symbol integer) nil) ;=> t t
(subtypep '(and integer (satisfies evenp)) 'number) ;=> t t
(subtypep 'integer '(satisfies evenp)) ;=> nil nil
