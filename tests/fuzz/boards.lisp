;;;; Takes any text as a file of boards. A bad board must be described, never end in an error.

(defun reads-back-p (board)
  (let ((rows (if (consp (first board)) board (list board))))
    (equal board (parse-board (format nil "~{~{~a~^ ~}~%~}" rows)))))

(defun scanners-agree-p (line)
  "True unless the quick scanner and the general one find different rows on LINE."
  (let ((row (plain-row line)))
    (or (null row) (equal (list row) (text-rows line)))))

(defun check-board-text (text)
  (unless (every #'scanners-agree-p (split-text text #\Newline)) (fuzz-failure))
  (map-boards-with-goals
   (lambda (entry)
     (unless (or (stringp (entry-fault entry)) (reads-back-p (entry-board entry)))
       (fuzz-failure)))
   (make-board-reader (make-string-input-stream text) nil)))

(defun fuzz-one (file)
  (let ((text (file-contents file)))
    (handler-case (check-board-text text)
      (error () (fuzz-failure)))))
