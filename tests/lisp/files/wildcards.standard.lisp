;;;; Matching pathnames that have wildcards, and translating by them.

(mapcar (lambda (name) (and (wild-pathname-p name) t)) '("a*" "**/a" "a?" "a[12]" "a\\*" "a/b.c"))
;=> (t t t t nil nil)
(list (wild-pathname-p "a/*.b" :type) (host-namestring "a"))  ;=> (nil "")
(loop for (name pattern) in '(("a/b.c" "*.c") ("b" "*.*") ("b.c" "b") ("b.c" "**/*.c")
                              ("/a/b/x1.c" "/**/b/x[12].?") ("/a/b.c" "**/*.c") ("ab.c" "*a.c"))
      collect (pathname-match-p name pattern))  ;=> (t t t t t nil nil)
(loop for names in '(("a/b/c/d.lisp" "a/**/*.lisp" "x/**/*.fasl") ("foobar.l" "foo*.l" "baz*.x")
                     ("foobar.l" "foo*.l" "*.x") ("/u/a/h/f.l" "/u/*/h/*.l" "/v/*/b-*.*")
                     ("/u/d/f.l" "/u/d/*.l" "/v/") ("/u/dm/f.l" "/u/d*/*.l" "/u/e*/*.*"))
      collect (namestring (apply #'translate-pathname names)))
;=> ("x/b/c/d.fasl" "bazbar.x" "foobar.x" "/v/a/b-f.l" "/v/f.l" "/u/em/f.l")
(translate-pathname "/a/b.c" "/x/*.c" "/y/*.c")  ;!! does not match
