;;;; Boards in a table with a header. It is read as CSV, and the header says which columns count.

(defstruct (header (:copier nil))
  "The DELIMITER and the NAMES of a table, and the places of the columns that hold the BOARD and the
GOAL. Each has one column or one for every tile, or none if the header does not name it."
  delimiter names board goal)

(defun text-board-p (text)
  "True if TEXT, which may be NIL, spells a board."
  (and text (rows-board (text-rows text)) t))

;;; Rule: Columns

(defparameter *board-names* '("board" "start" "initial" "state" "puzzle" "tiles")
  "The words that mark a column, or a key in JSON, as a board's. The likeliest come first.")

(defun board-name-p (name &optional (words *board-names*))
  "True if NAME has one of WORDS in it, and is not the label of a goal."
  (and (some (lambda (word) (search word (letters-of name))) words)
       (not (goal-label-p name))))

(defun named-board-column (names row)
  "Returns a list of the place of the board's column among NAMES, or NIL. Where several have a
fitting name, as board_id and board do, the first ROW decides."
  (let* ((places (loop for word in *board-names*
                       append (loop for name in names
                                    for place from 0
                                    when (board-name-p name (list word)) collect place)))
         (place (or (find-if (lambda (place) (text-board-p (nth place row))) places)
                    (find-if (lambda (place) (every #'alpha-char-p (nth place names))) places))))
    (and place (list place))))

(defstruct (numbered-column (:conc-name column-) (:copier nil))
  "The column at PLACE, whose name is a PREFIX and a NUMBER, as c7 is."
  prefix number place)

(defun numbered-columns (names)
  "Returns a numbered column for each of NAMES that ends in digits."
  (loop for name in names
        for place from 0
        for prefix = (string-right-trim "0123456789" name)
        when (string/= prefix name)
          collect (make-numbered-column :prefix prefix :place place
                                        :number (parse-integer name :start (length prefix)))))

(defun tile-series-p (series)
  "True if SERIES, numbered columns with one prefix, has a column for each tile. Bare numbers must
count from 0, as those that pandas writes do, or else they are the tiles of a board."
  (and (>= (length series) +fewest-cells+)
       (or (string/= (column-prefix (first series)) "")
           (loop for column in series
                 for count from 0
                 always (= (column-number column) count)))))

(defun series-places (names for-goal)
  "Returns the places among NAMES of a series such as c1 to c9, in the order of its numbers; or NIL.
If FOR-GOAL is true, it looks for one such as g1 to g9 or goal1 to goal9 instead."
  (loop with columns = (numbered-columns names)
        for prefix in (mapcar #'column-prefix columns)
        for series = (remove prefix columns :key #'column-prefix :test-not #'string-equal)
        when (and (eq for-goal (or (string-equal prefix "g") (goal-label-p prefix)))
                  (tile-series-p series))
          return (mapcar #'column-place (sort (copy-list series) #'< :key #'column-number))))

(defun board-columns (names row)
  "Returns the places of the columns that hold the board. A short series, such as h1 to h4, gives
way to a column with a fitting name."
  (let ((series (series-places names nil)))
    (or (and (whole-row-p series) series)
        (named-board-column names row)
        series)))

(defun goal-columns (names)
  "Returns the places of the columns that hold the goal."
  (let ((place (position-if #'goal-label-p names)))
    (or (series-places names t) (and place (list place)))))

;;; Rule: Tables

(defun numbers-are-names-p (names row)
  "True if NAMES, which count 0, 1, 2 and so on, are a header above ROW and not the solved board:
the first is empty, as pandas leaves it, or a word stands above a number."
  (or (string= (first names) "")
      (some (lambda (name cell) (and (text-cell-p name) (parse-decimal cell))) names row)))

(defun heads-table-p (header line below row)
  "True if LINE really is HEADER. BELOW is the next line, and ROW its fields."
  (let ((names (header-names header))
        (board (header-board header)))
    (cond ((and (rest board) (parse-decimal (nth (first board) names)))
           (numbers-are-names-p names row))
          ((text-rows line) nil)
          ((null (rest names)) (and (string-equal (first names) "board") (text-board-p below)))
          ((or board (oddp (count #\" below))) (rest row)) ; or a quoted field goes on below that
          (t (and (= (length row) (length names)) (text-board-p below))))))

(defun line-header (line reader)
  "Returns the header that LINE is, or NIL. READER has just taken it."
  (when (and (or (find-if #'alpha-char-p line) (text-at-p "," line))
             (or (line-tokens line) (text-at-p "#," line))) ; a first column may be called #
    (let* ((delimiter (or (find-if (lambda (mark) (find mark line)) '(#\Tab #\; #\, #\|)) #\,))
           (below (or (peek-line reader) ""))
           (names (csv-fields line delimiter))
           (row (csv-fields below delimiter (constantly "\"")))
           (header (make-header :delimiter delimiter :names names
                                :board (board-columns names row) :goal (goal-columns names))))
      (and (heads-table-p header line below row) header))))

(defun replaces-header-p (new old line)
  "True if the header NEW, read from LINE, is no mere row of the table that has the header OLD."
  (or (null old)
      (equal (header-names new) (header-names old))
      (and (header-board new) (notany #'ascii-digit-p line))))

(defun column-rows (places fields)
  "Returns the rows of cells that FIELDS have at PLACES."
  (if (rest places)
      (list (mapcar (lambda (place) (word-cell (or (nth place fields) ""))) places))
      (text-rows (or (nth (first places) fields) ""))))

(defun record-rows (header fields)
  "Returns the rows of the board in FIELDS. If HEADER names no column, any but the goal's will do."
  (if (header-board header)
      (column-rows (header-board header) fields)
      (text-rows (format nil "~{\"~a\"~^,~}"
                         (loop for field in fields
                               for place from 0
                               unless (member place (header-goal header))
                                 collect (remove #\# field))))))

(defun record-goal (header fields line)
  "Returns the entry for the goal in FIELDS, or NIL if they give none."
  (let* ((places (header-goal header))
         (text (format nil "~{~a~}" (mapcar (lambda (place) (or (nth place fields) "")) places))))
    (and (string/= text "") (goal-entry line (column-rows places fields) text))))

(defun empty-record-p (fields text)
  "True if FIELDS, read from TEXT, are empty, a ruled line as in Markdown, or a comment."
  (or (every (lambda (field) (string= (string-trim "-:" field) "")) fields)
      (and (null (rest fields)) (null (line-tokens text)))))

(defun record-entries (reader text line)
  "Returns the entry for the row of a table that starts with TEXT, at LINE, unless it is empty."
  (let* ((header (reader-header reader))
         (fields (csv-fields text (header-delimiter header) (lambda () (take-line reader))))
         (rows (record-rows header fields))
         (entry (make-entry line (if (rest (header-board header)) :columns :other) rows)))
    (setf (entry-goal entry) (record-goal header fields line)
          (entry-fault entry)
          (cond ((null fields) "a quote that opens here is never closed")
                ((find "" (nthcdr (length (header-names header)) fields) :test #'string/=)
                 "this row has more cells than the header: quote a board that has commas")
                ((null rows) (format nil "no board in this row: ~a" (abridge text 60)))))
    (unless (and fields (empty-record-p fields text))
      (list entry))))
