;;;; For the scripts of board-files/: what is read from a file that has some lines.

(defun lines (&rest lines)
  "Returns the text of a file of LINES."
  (format nil "~{~a~%~}" lines))

(defun boards (&rest lines)
  "Returns the boards in a file of LINES."
  (read-boards (make-string-input-stream (apply #'lines lines))))

(defun with-goals (&rest lines)
  "Returns a list (board goal) for each board in a file of LINES. A goal is NIL if none is given."
  (let ((found '()))
    (sys::map-boards-with-goals
     (lambda (entry)
       (let ((goal (sys::entry-goal entry)))
         (push (list (sys::entry-board entry) (and goal (sys::entry-board goal))) found)))
     (sys::make-board-reader (make-string-input-stream (apply #'lines lines)) nil))
    (reverse found)))
