;;;; UIOP's functions on pathnames and files.

(require :asdf)

(mapcar #'namestring
        (list (uiop:ensure-directory-pathname "a/b.c") (uiop:ensure-directory-pathname "a/b/")
              (uiop:pathname-directory-pathname "/a/b/c.d")
              (uiop:pathname-parent-directory-pathname "/a/b/c.d")
              (uiop:subpathname "/a/b.asd" "c/d.e") (uiop:subpathname "/a/" "c.d" :type "lisp")
              (uiop:subpathname "/a/" "c" :type :directory)
              (uiop:merge-pathnames* "b/c.d" "/a/")
              (uiop:parse-native-namestring "/a/b" :ensure-directory t)))
;=> ("a/b.c/" "a/b/" "/a/b/" "/a/" "/a/c/d.e" "/a/c.d.lisp" "/a/c/" "/a/b/c.d" "/a/b/")
(mapcar #'uiop:directory-pathname-p '("a/" "a/b" nil))   ;=> (T NIL NIL)
(mapcar #'uiop:absolute-pathname-p '("/a" "a"))          ;=> (#P"/a" NIL)
(uiop:native-namestring #p"a/b.c")                       ;=> "a/b.c"
(equal (uiop:directory-exists-p (uiop:getcwd)) (truename "./")) ;=> T

(defmacro with-file-of ((file control) &body body)
  `(uiop:with-temporary-file (:stream out :pathname ,file)
     (format out ,control)
     :close-stream
     ,@body))

(with-file-of (file "a (b c)~%~%3")
  (list (length (uiop:read-file-string file)) (uiop:read-file-lines file)
        (uiop:read-file-line file :at 2) (uiop:read-file-forms file)
        (uiop:read-file-form file) (uiop:read-file-form file :at '(1 1))))
;=> (10 ("a (b c)" "" "3") "3" (A (B C) 3) A C)
(with-file-of (file "a~%") (list (length (uiop:read-file-string file)) (uiop:read-file-lines file)))
;=> (2 ("a"))
(uiop:slurp-stream-lines (make-string-input-stream (format nil "a~%b~%c")) :count 2) ;=> ("a" "b")
(uiop:slurp-stream-string (make-string-input-stream "a b"))                          ;=> "a b"

(probe-file (with-file-of (file "") file))               ;=> NIL
(let ((file (uiop:with-temporary-file (:pathname file :keep t :type "txt") file)))
  (list (pathname-type file) (and (uiop:file-exists-p file) t) (uiop:directory-exists-p file)
        (and (uiop:delete-file-if-exists file) t) (uiop:delete-file-if-exists file)))
;=> ("txt" T NIL T NIL)
(with-file-of (source "new")
  (with-file-of (target "old text")
    (uiop:copy-file source target)
    (equal (uiop:read-file-string source) (uiop:read-file-string target))))
;=> T
