;;;; What a program can ask about the machine that it runs on, and about how it was started.

(defun software-type ()
  "Returns the name of the operating system, such as \"Linux\"."
  (getf (system-names) :system))

(defun software-version ()
  "Returns the release of the operating system."
  (getf (system-names) :release))

(defun machine-instance ()
  "Returns the name of this computer."
  (getf (system-names) :host))

(defun machine-type ()
  "Returns the kind of processor, such as \"x86_64\"."
  (getf (system-names) :processor))

(defun machine-version ()
  "Returns NIL, which is the standard's answer for a model that is not known."
  nil)

(defun short-site-name ()
  "Returns NIL, which is the standard's answer for a site that is not known."
  nil)

(defun long-site-name ()
  "Returns NIL, as SHORT-SITE-NAME does."
  (short-site-name))

(defun room (&optional (detail :default))
  "Prints how much of the heap is in use and, unless DETAIL is NIL, what has been allocated in all."
  (multiple-value-bind (used limit collections) (heap-usage)
    (format t "~&; ~:d KiB of the heap in use, of at most ~:d MiB~%"
            (ceiling used 1024) (floor limit (* 1024 1024)))
    (when detail
      (format t "; ~:d KiB allocated since the start, with ~:d garbage collection~:p~%"
              (ceiling (bytes-allocated) 1024) collections))
    (values)))

;;; The command line

(define-public "EXT" *args* *posix-argv*)

(defvar *args* '() "The strings that follow the script's name on the command line.
Example:
  (every #'stringp *args*) ;=> T")

(defvar *posix-argv* '("tilelisp") "As in SBCL, the program's name followed by *ARGS*.
Example:
  (equal (rest *posix-argv*) *args*) ;=> T")
