;;;; Runs one library's own tests, in tilelisp or in SBCL, and writes a line for each to a file:
;;;;
;;;;     tilelisp own-tests.lisp LIBRARY FILE
;;;;
;;;; A line is "passed NAME" or "failed NAME". Each function below returns (name . passed) pairs.

(require :asdf)

(defpackage :own-tests (:use :cl))

;;; yason's tests are written for a library that Debian does not have. This is all that they use.
(defpackage :unit-test (:use :cl) (:export #:deftest #:test-equal))

(in-package :own-tests)

(defvar *unit-tests* '() "A pair (name . function) for each use of UNIT-TEST:DEFTEST.")

(defmacro unit-test:deftest (group name &body body)
  (declare (ignore group))
  `(push (cons ,name (lambda () ,@body)) *unit-tests*))

(defun unit-test:test-equal (expected actual &key (test #'equal))
  (assert (funcall test expected actual)))

(defun yason-results ()
  (asdf:load-system "yason")
  (load (asdf:system-relative-pathname "yason" "test.lisp"))
  (loop for (name . function) in *unit-tests*
        collect (cons name (ignore-errors (funcall function) t))))

(defun fiveam-results (system suite-name suite-package)
  "Runs a suite of FiveAM. A test has a pair for each of its checks."
  (asdf:load-system system)
  (loop for result in (uiop:symbol-call :fiveam :run (uiop:find-symbol* suite-name suite-package))
        for test = (uiop:symbol-call :fiveam :test-case result)
        collect (cons (uiop:symbol-call :fiveam :name test)
                      (typep result (uiop:find-symbol* :test-passed :fiveam)))))

(defun rt-results (system)
  "Runs the tests of the library RT, both through EVAL and through COMPILE."
  (asdf:load-system system)
  (let* ((rt #+sbcl :sb-rt #-sbcl :rtest)
         (names (uiop:symbol-call rt :pending-tests)))
    (loop for compiled in '(nil t)
          append (progv (list (uiop:find-symbol* :*compile-tests* rt)) (list compiled)
                   (loop for name in names
                         collect (cons name (uiop:symbol-call rt :do-test name)))))))

(defun suite-results (package &rest suites)
  "Calls the functions SUITES of PACKAGE, each of which is true if all its many cases pass."
  (loop for suite in suites
        collect (cons suite (uiop:symbol-call package suite))))

(defun ppcre-results ()
  (asdf:load-system "cl-ppcre/test")
  (suite-results :cl-ppcre-test :perl-test :test-optimized-test-functions :simple-tests))

(defun flexi-streams-results ()
  (asdf:load-systems "flexi-streams" "flexi-streams-test")
  (set (uiop:find-symbol* :*tmp-dir* :flexi-streams-test) (uiop:getcwd))
  (suite-results :flexi-streams-test :compare-files :string-tests :sequence-tests
                 :error-handling-tests :unread-char-tests :column-tests :make-external-format-tests
                 :peek-byte-tests :in-memory-stream-tests))

(defun gray-streams-results ()
  (asdf:load-system "trivial-gray-streams-test")
  (loop for result in (uiop:symbol-call :trivial-gray-streams-test :run-tests)
        collect (cons (uiop:symbol-call :trivial-gray-streams-test :name result)
                      (not (uiop:symbol-call :trivial-gray-streams-test :failed-p result)))))

(defun library-results (library)
  (ecase (intern (string-upcase library) :keyword)
    (:alexandria (rt-results "alexandria-tests"))
    (:iterate (rt-results "iterate/tests"))
    (:fiveam (fiveam-results "fiveam/test" :it.bese.fiveam :keyword))
    (:split-sequence (fiveam-results "split-sequence/tests" :split-sequence :keyword))
    (:esrap (fiveam-results "esrap/tests" :esrap :esrap-tests))
    (:cl-ppcre (ppcre-results))
    (:flexi-streams (flexi-streams-results))
    (:trivial-gray-streams (gray-streams-results))
    (:yason (yason-results))))

(destructuring-bind (library file) (uiop:command-line-arguments)
  (let ((results (let ((*package* (find-package :cl-user))) (library-results library))))
    (with-open-file (out file :direction :output)
      (dolist (name (remove-duplicates (mapcar #'car results) :test #'equal))
        (format out "~:[passed~;failed~] ~(~a~)~%"
                (member (cons name nil) results :test #'equal) name)))))
