;;;; Local nicknames.

(defpackage :long-name-of-a-library (:use :cl) (:export #:twice))
(defpackage :other-library (:use :cl) (:nicknames :other) (:export #:thrice))
(defpackage :client (:use :cl) (:local-nicknames (:lib :long-name-of-a-library)))
(defun long-name-of-a-library:twice (x) (* 2 x))

(in-package :client)
(lib:twice 4)                                            ;=> 8
(package-name (find-package :lib))                       ;=> "LONG-NAME-OF-A-LIBRARY"
(eq (intern "TWICE" "LIB") 'lib:twice)                   ;=> T
(prin1-to-string '(lib:twice lib::inner))                ;=> "(LIB:TWICE LIB::INNER)"

(in-package :cl-user)
(find-package :lib)                                      ;=> NIL
(prin1-to-string 'long-name-of-a-library:twice)          ;=> "LONG-NAME-OF-A-LIBRARY:TWICE"
(mapcar #'car (sb-ext:package-local-nicknames :client))  ;=> ("LIB")
(mapcar #'package-name (sb-ext:package-locally-nicknamed-by-list :long-name-of-a-library))
;=> ("CLIENT")
(and (member :package-local-nicknames *features*) t)     ;=> T

;;; A nickname hides a package's real name

(defpackage :swapper (:use :cl) (:local-nicknames (:other-library :long-name-of-a-library)))
(let ((*package* (find-package :swapper)))
  (package-name (symbol-package (read-from-string "other-library:twice"))))
;=> "LONG-NAME-OF-A-LIBRARY"

;;; Adding and removing

(package-name (sb-ext:add-package-local-nickname :o :other-library :client)) ;=> "CLIENT"
(package-name (sb-ext:add-package-local-nickname :o :other-library :client)) ;=> "CLIENT"
(handler-case (sb-ext:add-package-local-nickname :o :long-name-of-a-library :client)
  (package-error () :taken))
;=> :TAKEN
(handler-case (sb-ext:add-package-local-nickname :cl :other-library :client)
  (package-error () :standard))
;=> :STANDARD
(loop repeat 2 collect (and (sb-ext:remove-package-local-nickname :o :client) t)) ;=> (T NIL)

(defpackage :passing (:use))
(sb-ext:add-package-local-nickname :p :passing :client)
(delete-package :passing)
(mapcar #'car (sb-ext:package-local-nicknames :client))  ;=> ("LIB")
