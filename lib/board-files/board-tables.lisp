;;;; Boards in a table with a header. It is read as CSV, and the header says which columns count.

(defstruct (header (:copier nil))
  "The DELIMITER and the NAMES of a table, and the places of the columns that hold the BOARD and the
GOAL. Each has one column or one for every tile, or none if the header does not name it."
  delimiter names board goal)

(defun numbered-columns (names goal)
  "Returns the places among NAMES of a series such as c1 to c9, in the order of its numbers. It is
for a goal just if GOAL is true. Bare numbers must count from 0, as those that pandas writes do."
  (let ((columns (loop for name in names and place from 0
                       for prefix = (string-right-trim "0123456789" name)
                       when (string/= prefix name)
                         collect (list prefix (parse-integer name :start (length prefix)) place))))
    (loop for (prefix) in columns
          for series = (remove prefix columns :key #'first :test-not #'string-equal)
          when (and (nthcdr 3 series) (eq goal (or (string-equal prefix "g") (goal-label-p prefix)))
                    (or (string/= prefix "")
                        (loop for (nil number) in series and count from 0 always (= number count))))
            return (mapcar #'third (sort (copy-list series) #'< :key #'second)))))

(defun board-column (names row)
  "Returns a list of the place of the board's column, by NAMES and the first ROW; or NIL."
  (let ((places (loop for word in '("board" "start" "initial" "state" "puzzle" "tiles")
                      append (loop for name in names and place from 0
                                   when (and (search word (letters-of name))
                                             (not (goal-label-p name)))
                                     collect place))))
    (flet ((boardp (place) (rows-board (text-rows (or (nth place row) ""))))
           (plainp (place) (every #'alpha-char-p (nth place names))))
      (let ((place (or (find-if #'boardp places) (find-if #'plainp places))))
        (and place (list place))))))

(defun header-with (delimiter line below)
  "Returns the header that LINE is, with its columns apart by DELIMITER, or NIL. BELOW is the next."
  (let* ((names (csv-fields line delimiter))
         (row (csv-fields below delimiter (constantly "\"")))
         (series (numbered-columns names nil))
         (board (or (and (nthcdr 7 series) series) (board-column names row) series))
         (goal (position-if #'goal-label-p names)))
    (and (cond ((and (rest board) (parse-decimal (nth (first board) names)))
                (or (string= (first names) "")
                    (some (lambda (name cell) (and (text-cell-p name) (parse-decimal cell)))
                          names row)))
               ((text-rows line) nil)
               ((null (rest names))
                (and (string-equal (first names) "board") (rows-board (text-rows below))))
               (board (rest row))
               ((oddp (count #\" below)) (rest row)) ; the record goes on in the next line
               (t (and (= (length row) (length names)) (rows-board (text-rows below)))))
         (make-header :delimiter delimiter :names names :board board
                      :goal (or (numbered-columns names t) (and goal (list goal)))))))

(defun line-header (line next-line)
  "Returns the header that LINE is, or NIL. NEXT-LINE is a function that returns the line below."
  (and (or (find-if #'alpha-char-p line) (text-at-p "," line))
       (line-tokens line (not (text-at-p "#," line)))
       (header-with (or (find-if (lambda (delimiter) (find delimiter line)) '(#\Tab #\; #\, #\|))
                        #\,)
                    line (or (funcall next-line) ""))))

(defun column-rows (places fields)
  "Returns the rows of cells that FIELDS have at PLACES."
  (if (rest places)
      (list (mapcar (lambda (place) (word-cell (or (nth place fields) ""))) places))
      (text-rows (or (nth (first places) fields) ""))))
