;;;; --roster: from the CSV that a Canvas gradebook exports to one that it imports.
;;;;
;;;; Canvas takes an empty cell as an order to erase a mark, and a header that it does not know as a
;;;; new assignment. So the cells and the header that the gradebook has are kept wherever we have
;;;; nothing to put in their place, and the columns of other assignments are left out.

(defstruct (roster (:copier nil))
  "A gradebook. Each of its rows is a list of strings."
  file header
  identifying                           ; how many columns at the start say who a student is
  column                                ; the index of this assignment's column, if it has one
  points-row                            ; the row of the points possible, if there is one
  rows)                                 ; those of the students

(defun roster-cell (row index)
  "Returns the cell of ROW at INDEX, which is empty if either is NIL or the row is too short."
  (or (and index (nth index row)) ""))

(defun gradebook-column (name header)
  "Returns the index of the column NAME in HEADER, or NIL."
  (position name header :test #'string-equal))

;;; Reading

(defun csv-rows (file lines delimiter)
  "Returns the records in LINES, which are those of FILE."
  (loop while lines
        collect (or (csv-fields (pop lines) delimiter (lambda () (pop lines)))
                    (usage-error "--roster: a quote in ~a is never closed" file))))

(defun gradebook-header-p (header)
  "True if HEADER has the columns of a Canvas gradebook, which end their first part with Section."
  (let ((id (gradebook-column "ID" header))
        (section (gradebook-column "Section" header)))
    (and id section (< 0 id section))))

(defun column-title (heading)
  "Returns the title in a HEADING such as Week 1 (4711), or NIL if it is not an assignment's."
  (values (split-copy-number heading " (" ")")))

(defun assignment-column (file header title)
  "Returns the index of the column for the assignment TITLE in the HEADER of FILE, or NIL."
  (flet ((matching (test)
           (remove-if-not (lambda (heading)
                            (and (column-title heading)
                                 (funcall test (column-title heading) (trim-white title))))
                          header)))
    (let ((headings (or (matching #'string=) (matching #'string-equal))))
      (when (rest headings)
        (usage-error "--roster: ~a has more than one column for this assignment: ~{~a~^, ~}"
                     file headings))
      (and headings (position (first headings) header)))))

(defun read-roster (file title)
  "Returns the gradebook in FILE, as it bears on the assignment TITLE."
  (let* ((lines (split-text (handler-case (file-contents file)
                              (error (condition) (usage-error "--roster: ~a" condition)))
                            #\Newline))
         (delimiter (or (find-if (lambda (delimiter)
                                   (gradebook-header-p (csv-fields (first lines) delimiter)))
                                 ",;")
                        (usage-error "--roster: ~a is not a gradebook as Canvas exports it, whose ~
                                      first line has the columns Student, ID and Section" file))))
    (destructuring-bind (header &rest rows) (csv-rows file lines delimiter)
      (let ((identifying (1+ (gradebook-column "Section" header))))
        (flet ((points-row-p (row) (string-equal (first row) "Points Possible"))
               (nobody-p (row)
                 (loop for index below identifying always (string= (roster-cell row index) ""))))
          (make-roster :file file :header header :identifying identifying
                       :column (assignment-column file header title)
                       :points-row (find-if #'points-row-p rows)
                       :rows (remove-if #'points-row-p (remove-if #'nobody-p rows))))))))

;;; Matching

(defun student-rows (roster student)
  "Returns the rows of ROSTER that have the id of STUDENT, in a column where that belongs."
  (let ((id (student-id student))
        (indexes (loop for name in (student-roster-columns student)
                       collect (gradebook-column name (roster-header roster)))))
    (remove-if-not (lambda (row)
                     (loop for index in indexes
                           thereis (and id index (string-equal id (roster-cell row index)))))
                   (roster-rows roster))))

(defun match-students (roster students)
  "Returns a pair (row . student) for each of STUDENTS who has a row of ROSTER and shares it with no
other. Complains of the rest."
  (let ((claims (loop for student in students collect (student-rows roster student))))
    (loop for student in students and rows in claims
          for fault = (cond ((null rows) "matches nobody in")
                            ((rest rows) "matches more than one row of")
                            ((> (count (first rows) claims :test #'member) 1)
                             "matches the same row as another submission in"))
          if fault
            do (complain (student-name student) "error" "this submission~@[, of the id ~a,~] ~a ~a"
                         (student-id student) fault (roster-file roster))
          else
            collect (cons (first rows) student))))

;;; Writing

(defun gradebook-number (cell)
  "Returns the number in CELL, which may have a decimal comma, or NIL."
  (parse-decimal (substitute #\. #\, cell)))

(defun gradebook-cell (text)
  "Returns TEXT as a cell of CSV. A negative mark is no formula, and must stay as it is."
  (cond ((not (gradebook-number text)) (csv-cell (harmless-text text)))
        ((find #\, text) (format nil "\"~a\"" text))
        (t text)))

(defun print-roster-row (roster row last-cell)
  "Prints the identifying cells of ROW and then LAST-CELL."
  (let ((cells (loop for index below (roster-identifying roster) collect (roster-cell row index))))
    (write-line (join-text (mapcar #'gradebook-cell (append cells (list last-cell))) #\,))))

(defun note-roster-changes (roster assignment)
  "Says what importing will do to the gradebook ROSTER besides giving marks for ASSIGNMENT."
  (let ((old (gradebook-number (roster-cell (roster-points-row roster) (roster-column roster))))
        (new (score-text (assignment-points assignment))))
    (cond ((null (roster-column roster))
           (complain (roster-file roster) "note" "no column is called ~s, so Canvas will offer to ~
                                                  add one" (assignment-title assignment)))
          ((and old (string/= (score-text old) new))
           (complain (roster-file roster) "note" "the points possible will change from ~a to ~a"
                     (score-text old) new)))))

(defun print-roster (roster assignment students all-marks)
  "Prints ROSTER with the marks of STUDENTS. Returns true if each of them has a row."
  (let ((matches (match-students roster students))
        (column (roster-column roster)))
    (note-roster-changes roster assignment)
    (print-roster-row roster (roster-header roster)
                      (if column (nth column (roster-header roster)) (assignment-title assignment)))
    (print-roster-row roster '("    Points Possible") (score-text (assignment-points assignment)))
    (dolist (row (roster-rows roster))
      (let* ((student (cdr (assoc row matches)))
             (marks (and student (nth (position student students) all-marks))))
        (print-roster-row roster row (if (and marks (not (marks-excuse marks)))
                                         (score-text (total-score assignment marks))
                                         (roster-cell row column)))))
    (= (length matches) (length students))))
