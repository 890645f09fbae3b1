;;;; Local nicknames, where tilelisp has its own words or does more than SBCL.

(defpackage :first-library (:use :cl) (:nicknames :first) (:export #:one))
(defpackage :second-library (:use :cl))
(defpackage :client (:use :cl) (:local-nicknames (:first-library :second-library)))

;; The printer avoids a name that a nickname hides.
(let ((*package* (find-package :client))) (prin1-to-string 'first-library:one)) ;=> "FIRST:ONE"

;; Evaluating DEFPACKAGE again replaces the nicknames.
(defpackage :client (:use :cl) (:local-nicknames (:lib :second-library)))
(defpackage :client (:use :cl) (:local-nicknames (:lib :first-library)))
(package-name (cdr (first (package-local-nicknames :client))))  ;=> "FIRST-LIBRARY"
(length (package-local-nicknames :client))                      ;=> 1

(defpackage :flat (:local-nicknames :lib :first-library))       ;!! (nickname package)
(defpackage :absent (:local-nicknames (:lib :nowhere)))         ;!! no package named NOWHERE
