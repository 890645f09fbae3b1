;;;; PARSE-BOARD and READ-BOARDS: what tilelisp solve reads, for Lisp programs.

(define-public "TILELISP" parse-board read-boards)

(defun stream-boards (stream name)
  "Returns the boards in STREAM. A bad one signals a BOARD-ERROR, which gives its line in NAME."
  (loop with reader = (make-board-reader stream name)
        for entry = (next-board reader)
        while entry
        when (entry-fault entry)
          do (signal-board-error "~@[~a: ~]~a" (and name (line-place name (entry-line entry)))
                                 (entry-fault entry))
        unless (goal-entry-p entry)
          collect (entry-board entry)))

(defun parse-board (string)
  "Returns the board written in STRING, in any of the forms that `tilelisp solve' reads. A square
board is a flat list and any other a list of rows. The blank is 0, b or x as written, or else _.
Example:
(parse-board \"[1 2 3; 4 5 b]\") ;=> ((1 2 3) (4 5 b))"
  (require-argument "the text" string 'string "a string")
  (let ((boards (stream-boards (make-string-input-stream string) nil)))
    (cond ((null boards) (signal-board-error "~s has no board" (abridge string 60)))
          ((rest boards) (signal-board-error "~s has ~d boards, not one"
                                             (abridge string 60) (length boards)))
          (t (first boards)))))

(defun read-boards (path)
  "Returns a list of the boards in the file PATH, each as PARSE-BOARD would give it, without any
that is labelled as a goal. PATH may also be a stream. A bad board signals a BOARD-ERROR.
Example:
(with-input-from-string (in \"724506831\") (read-boards in)) ;=> ((7 2 4 5 0 6 8 3 1))"
  (typecase path
    (stream (stream-boards path "input"))
    ((or string pathname) (with-open-file (stream path) (stream-boards stream path)))
    (t (bad-argument "the path" path "the name of a file"))))
