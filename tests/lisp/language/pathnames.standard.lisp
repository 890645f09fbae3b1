;;;; Pathnames.

(parse-namestring "a/b.txt")                             ;=> #p"a/b.txt" 7
(values (parse-namestring "see b.txt" nil #p"" :start 4)) ;=> #p"b.txt"
(let ((*default-pathname-defaults* #p"/course/week1/"))
  (namestring (merge-pathnames "hw.lisp")))              ;=> "/course/week1/hw.lisp"
(let ((file #p"a/b.txt"))
  (equal file (make-pathname :host (pathname-host file) :device (pathname-device file)
                             :version (pathname-version file)
                             :directory '(:relative "a") :name "b" :type "txt"))) ;=> t
(pathname-device "/a/b.txt")                             ;=> nil
(typep #p"a.txt" 'logical-pathname)                      ;=> nil
(let ((home (user-homedir-pathname)))
  (list (first (pathname-directory home)) (pathname-name home))) ;=> (:absolute nil)

;;; Parts, and putting them together

(defun parts (file) (list (pathname-directory file) (pathname-name file) (pathname-type file)))
(mapcar #'parts '("/a/b/c.lisp" "../c" "a.b.c"))
;=> (((:absolute "a" "b") "c" "lisp") ((:relative :up) "c" nil) (nil "a.b" "c"))
(mapcar #'parts '(".hidden" "a/" "" "*.txt"))
;=> ((nil ".hidden" nil) ((:relative "a") nil nil) (nil nil nil) (nil :wild "txt"))
(namestring (make-pathname :directory '(:relative "a" "b") :name "c" :type "d"))  ;=> "a/b/c.d"
(namestring (make-pathname :type "fasl" :defaults "/a/b.lisp"))  ;=> "/a/b.fasl"
(namestring (merge-pathnames "data/x" "/a/b.lisp"))  ;=> "/a/data/x.lisp"
(list (file-namestring "/a/b.c") (directory-namestring "/a/b.c") (enough-namestring "/a/b/c" "/a/"))
;=> ("b.c" "/a/" "b/c")
(list (equal #p"a/b.c" (pathname "a/b.c")) (pathnamep "a") (typep #p"a" 'pathname))  ;=> (t nil t)
(format nil "~s ~:*~a" #p"a/b.c")  ;=> "#P\"a/b.c\" a/b.c"

(pathname-directory (merge-pathnames (make-pathname :directory '(:relative :back "x")) "/a/b/"))
;=> (:absolute "a" "x")
(list (namestring (make-pathname :name "A" :type "Bc" :case :common))
      (pathname-name "a.b" :case :common) (equalp #p"a" #p"A"))  ;=> ("a.Bc" "A" nil)
