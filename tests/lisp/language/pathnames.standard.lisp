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
