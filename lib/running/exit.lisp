;;;; Leaving tilelisp. The command line's code catches the throw, so that cleanup forms run first.

(define-public "EXT" exit quit bye)

(defvar *status* 0 "The exit status unless the program chooses one: 1 once a form has failed.")

(defun exit-status (arguments)
  "Returns the status that ARGUMENTS ask of EXIT, whether in SBCL's way or CLISP's."
  (let ((code (if (keywordp (first arguments))
                  (destructuring-bind (&key code unix-status abort recklessly-p timeout) arguments
                    (declare (ignore recklessly-p timeout))
                    (or code unix-status (and abort 1)))
                  (destructuring-bind (&optional code) arguments code))))
    (cond ((null code) *status*)
          ((eq code t) 1)
          ((and (integerp code) (<= -255 code 255)) (mod code 256))
          (t (wrong-type code '(integer -255 255) "an exit status from 0 to 255")))))

(defun exit (&rest arguments)
  "Leaves tilelisp, after running cleanup forms. The status is 0, or N with (exit :code N).
Example:
  (when (null '(1 0 2 3)) (exit :code 1)) ;=> NIL"
  (throw 'exit (exit-status arguments)))

(defun quit (&rest arguments)
  "Leaves tilelisp, as EXIT does.
Example:
  (unless (= (+ 1 1) 2) (quit)) ;=> NIL"
  (apply #'exit arguments))

(defun bye (&rest arguments)
  "Leaves tilelisp, as EXIT does.
Example:
  (unless (= (+ 1 1) 2) (bye)) ;=> NIL"
  (apply #'exit arguments))
