(defsystem "word-ladder"
  :description "Turns one word into another, a letter at a time."
  :depends-on ("alexandria")
  :serial t
  :components ((:file "package")
               (:file "ladder")
               (:static-file "words.txt"))
  :in-order-to ((test-op (test-op "word-ladder/tests"))))

(defsystem "word-ladder/tests"
  :depends-on ("word-ladder" "fiveam")
  :components ((:file "tests"))
  :perform (test-op (operation system) (symbol-call :word-ladder/tests :run-tests)))
